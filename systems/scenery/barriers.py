"""The booms and flashing lights of level crossings, which work while a train is on its way."""

import math
from dataclasses import dataclass

import esper

from components.motion import Motion
from components.route import Place, Route
from components.scenery import WorldPlan
from components.train import Train
from components.world import Clock
from systems.core.entities import resource
from systems.render.drawable import Drawable
from systems.render.mesh import Mesh, Paint, Vertices
from systems.render.solids import draw_solid, solid_drawable
from systems.render.stage import View
from systems.scenery.lineside.crossings import HALF_ROAD_M, LAMPS
from systems.scenery.site import Placement
from systems.scenery.streaming import SceneryStreaming
from systems.track.geometry import path_ahead
from systems.train.formation import end_of, length_of, speed_of

REACH_M = 450.0
WARNING_S, CLEAR_M = 30.0, 40.0  # they work this long before a train, and this near to one
FARTHEST_M, LONGEST_CAR_M = 4000.0, 30.0  # no train further off can be about to reach one
LOOK_AGAIN_S = 0.5
LOWERING_S, FLASH_S = 7.0, 0.55
RAISED_RAD = 1.45
PIVOT_M = 0.9
FLASH = (1.0, 0.06, 0.03)
Places = tuple[Place, ...]  # of one crossing, on each of its tracks


@dataclass
class Booms:
    """The pair at one crossing."""

    gates: list[Placement]
    lowered: float
    guarding: bool


def guarded(crossings: list[Places]) -> set[Places]:
    """Those that a train is on, or will soon reach as the points lie. All are near together."""
    found: set[Places] = set()
    segments = resource(Route).segments
    near = segments[[places[0].segment for places in crossings[:1]]]
    for entity, train in esper.get_component(Train) if crossings else ():
        first = segments[esper.component_for_entity(train.cars[0], Motion).segment]
        away_m = math.hypot(first["x"] - near["x"][0], first["y"] - near["y"][0])
        if away_m > FARTHEST_M + LONGEST_CAR_M * len(train.cars):
            continue
        speed_mps = speed_of(entity)
        for end in (1, -1):
            ahead_m = CLEAR_M + max(end * speed_mps, 0) * WARNING_S
            head = end_of(entity, end)
            for start, reach_m in ((head, ahead_m), (head.facing(-1), length_of(entity) / 2)):
                path = path_ahead(start, reach_m).by_segment()
                found.update(c for c in crossings if any(_within(path, p, reach_m) for p in c))
    return found


def _within(path: dict[int, tuple[float, int]], place: Place, reach_m: float) -> bool:
    start_m, way = path.get(place.segment, (math.inf, 0))
    return 0 <= start_m + way * place.offset_m <= reach_m


def _boom() -> Vertices:
    """Lies along +x from its pivot."""
    mesh, bands = Mesh(), 6
    band_m = (2 * HALF_ROAD_M + 0.6) / bands
    for band in range(bands):
        paint = Paint(("#f2f0e8", "#c0281c")[band % 2], glow=0.05)
        mesh.box(((band + 0.5) * band_m, 0, 0), (band_m, 0.07, 0.17), paint)
    mesh.box((-0.4, 0, 0), (0.8, 0.2, 0.34), Paint("#303234"))
    return mesh.vertices()


class Barriers:
    def __init__(self, surroundings: SceneryStreaming) -> None:
        self._surroundings = surroundings
        self._boom: Drawable | None = None
        self._waited_s = 0.0
        self.booms: dict[Places, Booms] = {}  # of the crossings that are near

    def _near(self, view: View) -> dict[Places, Booms]:
        near = {
            places: gates
            for tile in self._surroundings.tiles.values()
            for places, gates in tile.gates.items()
            if math.dist(gates[0].foot, view.eye) < REACH_M
        }
        closed, old = guarded(list(near)), self.booms
        self.booms = {
            places: old.get(places) or Booms(gates, places in closed, False)
            for places, gates in near.items()
        }
        for places, booms in self.booms.items():
            booms.gates, booms.guarding = near[places], places in closed
        return self.booms

    def draw(self, view: View) -> None:
        near = view.kept(self._near)
        if not near:
            return
        self._boom = self._boom or solid_drawable(view.stage.context, _boom())
        self._waited_s += view.frame.sim_dt_s
        if self._waited_s >= LOOK_AGAIN_S:
            self._waited_s, closed = 0.0, guarded(list(near))
            for places, booms in near.items():
                booms.guarding = places in closed
        step, lamp = (
            view.frame.sim_dt_s / LOWERING_S,
            LAMPS[int(resource(Clock).elapsed_s / FLASH_S) % 2],
        )
        across = math.pi / 2 * (1 if resource(WorldPlan).region.rules.roads == "left" else -1)
        for booms in near.values():
            booms.lowered += min(max(booms.guarding - booms.lowered, -step), step)
            for gate in booms.gates:
                pivot, tilt = gate.point((-0.35, 0, PIVOT_M)), RAISED_RAD * (1 - booms.lowered)
                draw_solid(view, self._boom, pivot, gate.facing + across, tilt=tilt)
                if booms.guarding:
                    view.stage.glare(gate.point(lamp), FLASH, 0.4)
