"""The land, the line and what stands beside it, as one feature."""

from components.events import Restored
from components.route import Jumped, RouteChanged, SegmentsEdited
from systems.core.app import App
from systems.core.phases import Phase
from systems.render.camera import CameraPlacing
from systems.render.stage import LAND, PASSES, REHEARSALS, DrawOrder, DrawPass
from systems.scenery.barriers import Barriers
from systems.scenery.blades import Blades
from systems.scenery.passes import TilePasses
from systems.scenery.plant_models import MODELS
from systems.scenery.rehearsal import rehearse_solids, rehearse_wires
from systems.scenery.signals import Signals
from systems.scenery.streaming import SceneryAhead, SceneryStreaming


def install(app: App) -> None:
    surroundings = SceneryStreaming()
    cameras = CameraPlacing(surroundings.ground)
    line, blades = TilePasses(surroundings), Blades(surroundings)
    app.register(LAND, "ground", surroundings.ground)
    app.system(cameras, Phase.CAMERA)
    app.system(surroundings, Phase.SCENERY)
    app.system(SceneryAhead(surroundings), Phase.RENDER)
    app.on(Jumped, cameras.restart)
    app.on(SegmentsEdited, blades.forget)
    for renew in (cameras.restart, surroundings.forget, blades.forget):
        app.on(RouteChanged, renew)
        app.on(Restored, renew)
    passes = {
        "lineside": DrawPass(line.solids, DrawOrder.SOLID, shadows=True),
        "signals": DrawPass(Signals(surroundings).draw, DrawOrder.SOLID, shadows=True),
        "blades": DrawPass(blades.draw, DrawOrder.SOLID),
        "crossings": DrawPass(Barriers(surroundings).draw, DrawOrder.SOLID),
        "ground": DrawPass(line.ground, DrawOrder.GROUND, shadows=True),
        "plants": DrawPass(line.plants, DrawOrder.PLANTS, shadows=True),
        "terrain": DrawPass(line.distance, DrawOrder.DISTANCE),
        "wires": DrawPass(line.wires, DrawOrder.BLENDED),
    }
    for name, entry in passes.items():
        app.register(PASSES, name, entry)
    app.register(REHEARSALS, "lineside", DrawPass(rehearse_solids, shadows=True))
    app.register(REHEARSALS, "wires", DrawPass(rehearse_wires, DrawOrder.BLENDED))
    for name, build in MODELS.items():
        app.shape(name, build)
