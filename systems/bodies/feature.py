"""Trains seen from outside as one feature."""

from components.events import Restored, TrainLeaving
from components.problems import AssetChanged
from components.route import RouteChanged, SegmentsEdited
from systems.bodies.cars import CarPlacing
from systems.bodies.drawing import Bodies
from systems.bodies.livery_cache import LiveryCache
from systems.bodies.pouring import FallingLoads
from systems.bodies.seats import SeatFinding
from systems.bodies.smoke import Smoke
from systems.core.app import App
from systems.core.entities import resource
from systems.core.phases import Phase
from systems.render.stage import PASSES, DrawOrder, DrawPass, RenderResources, add_pass


def install(app: App) -> None:
    stage, placed = resource(RenderResources), CarPlacing()
    liveries = LiveryCache(app, stage.context, placed)
    bodies = Bodies(stage, placed, liveries)
    app.system(SeatFinding(), Phase.CAB)
    app.system(placed, Phase.SCENERY)
    app.on(RouteChanged, placed.forget)
    app.on(SegmentsEdited, placed.forget)
    app.on(Restored, placed.forget)
    app.on(TrainLeaving, bodies.lingering.keep)
    for change in (RouteChanged, SegmentsEdited, Restored):
        app.on(change, bodies.lingering.forget)
    app.on(AssetChanged, liveries.reload)
    app.register(PASSES, "trains", DrawPass(bodies.draw, DrawOrder.TRAINS, shadows=True))
    app.register(PASSES, "train markings", DrawPass(bodies.draw_blended, DrawOrder.BLENDED))
    add_pass(app, "smoke", Smoke(stage.context, placed), DrawOrder.BLENDED)
    add_pass(app, "falling loads", FallingLoads(stage.context, placed), DrawOrder.BLENDED)
