"""Drawing the world as one feature."""

from components.problems import AssetChanged
from components.route import RouteChanged
from components.view import Canvas
from systems.core.app import App
from systems.core.entities import resource, set_resource
from systems.core.phases import Phase
from systems.render.drawing import WorldDrawing, WorldShowing
from systems.render.sky import Glares, Precipitation, Sky
from systems.render.stage import PASSES, REHEARSALS, DrawOrder, DrawPass, RenderResources, add_pass
from systems.render.things import Things, rehearse_props


def install(app: App) -> None:
    context = resource(Canvas).context
    stage = RenderResources(context, app.content)
    set_resource(stage)
    for library in (stage.shaders, stage.models, stage.textures):
        app.on(AssetChanged, library.reload)
    app.on(AssetChanged, lambda _: stage.glance.clear())  # kept runs hold their programs
    drawing = WorldDrawing(app, stage)
    app.system(drawing, Phase.RENDER)
    app.system(WorldShowing(drawing), Phase.RENDER)
    add_pass(app, "sky", Sky(context), DrawOrder.SKY)
    add_pass(app, "shower", Precipitation(context), DrawOrder.BLENDED)
    add_pass(app, "glares", Glares(context), DrawOrder.GLARE)
    app.register(REHEARSALS, "things", DrawPass(rehearse_props, shadows=True))
    things = Things(app)
    app.on(RouteChanged, things.forget)
    app.register(PASSES, "things", DrawPass(things.draw_solid, shadows=True))
    app.register(PASSES, "blended things", DrawPass(things.draw_blended, DrawOrder.BLENDED))
