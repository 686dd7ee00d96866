"""Moves all that lives round the camera, in steps of half a second of the game's time."""

import math
import random
from collections import defaultdict

import esper

from components.regions import side_of
from components.view import Ambience, Camera
from components.world import TICK_S, Clock
from systems.core.entities import resource
from systems.core.phases import Frame
from systems.life.drawing import SMALL_REACH_M, VEHICLE_REACH_M, FigureDrawing, FigureRows
from systems.life.platforms import PlatformCrowds
from systems.life.road_traffic import RoadTraffic
from systems.life.roaming import Beast, Stroller, strollers_on
from systems.life.streets import RailCrossing, Streets
from systems.scenery.barriers import LOWERING_S, Places, guarded
from systems.scenery.site import SiteInputs
from systems.scenery.squares import TILE_M, Square, square_at
from systems.scenery.streaming import JUMP_M, SceneryStreaming
from systems.traffic.demand import busyness

STEP_TICKS, STEP_PHASE = 10, 4  # out of step with the railway's own busy ticks
STEP_S = STEP_TICKS * TICK_S
LONGEST_STEP_S = 1.0  # in faster time, road traffic falls behind rather than cost more
LOOK_AGAIN_M = 40.0  # while the game is paused
SETTLING_STEPS = 20  # after a jump, so that a closed crossing has its queue
MARGIN_M, KEEP_M = 30.0, 50.0
ONE_CROSSING_M = 30.0  # between a road's place on the tracks and its gates
EARSHOT_M = 150.0


class Neighbourhood:
    """The life on one land, which is begun again whenever its scenery is."""

    def __init__(self, site: SiteInputs, surroundings: SceneryStreaming) -> None:
        self.site, self._surroundings, land = site, surroundings, site.terrain.land
        self.streets, self.platforms = Streets(site.terrain), PlatformCrowds(land)
        side, sight_m = side_of(land.plan.region.rules.roads), VEHICLE_REACH_M[site.detail]
        self.traffic = RoadTraffic(self.streets, side, site.detail, sight_m)
        self._strollers: dict[Square, list[Stroller]] = {}
        self.beasts: dict[int, Beast] = {}  # by the id of its prop
        self._opens_s: dict[Places, float] = {}  # when each crossing's booms will be up again
        self.bells: list[tuple[float, ...]] = []

    def learn(self, now_s: float, most: float) -> None:
        """Takes in some of the tiles that have come within reach, and drops those that left it."""
        surroundings, detail = self._surroundings, self.site.detail
        reach_m, ranges = VEHICLE_REACH_M[detail] + MARGIN_M, surroundings.ranges
        for square in [s for s in self._strollers if ranges.get(s, math.inf) > reach_m + KEEP_M]:
            self.streets.forget(square)
            del self._strollers[square]
            self.traffic.leave(square)
        for square, tile in surroundings.tiles.items():
            if square.level or ranges[square] > reach_m or not most:
                break
            if tile.built and square not in self._strollers:
                chance, most = random.Random(f"{self.site.seed} {square}"), most - 1
                pieces, busy = self.streets.learn(square), busyness(now_s) ** 0.6
                self.traffic.populate(pieces, busy, chance)
                strollers = strollers_on(pieces, busy**1.5, detail, chance)
                tracks = self.site.terrain.land.tracks
                self._strollers[square] = [one for one in strollers if one.keeps_off(tracks)]

    def closed_crossings(self, now_s: float) -> set[RailCrossing]:
        """One that has gates is closed for as long as they are, and its bells ring."""
        tiles = self._surroundings.tiles
        gates = {p: g[0].foot for s in self._strollers for p, g in tiles[s].gates.items()}
        places = {}
        for crossing in self.streets.crossings:
            near = (
                p for p, f in gates.items() if abs(complex(*f[:2]) - crossing.spot) < ONE_CROSSING_M
            )
            places[crossing] = next(near, crossing.places)
        closed = guarded(list({*gates, *places.values()}))
        self.bells = [tuple(foot) for key, foot in gates.items() if key in closed]
        self._opens_s = {k: s for k, s in self._opens_s.items() if now_s < s <= now_s + LOWERING_S}
        self._opens_s |= {key: now_s + (LOWERING_S if key in gates else STEP_S) for key in closed}
        return {crossing for crossing, key in places.items() if key in self._opens_s}

    def rows(self, eye: complex, now_s: float, dt_s: float) -> FigureRows:
        rows: FigureRows = defaultdict(list)
        reach_m, tiles = SMALL_REACH_M[self.site.detail] + MARGIN_M, self._surroundings.tiles
        self.traffic.add_rows(rows)
        rows["person"] = self.platforms.step(eye, reach_m, now_s, dt_s)
        known, self.beasts = self.beasts, {}
        for square, strollers in self._strollers.items():
            if self._surroundings.ranges[square] > reach_m:
                continue
            near = (one for one in strollers if abs(one.middle - eye) < reach_m + MARGIN_M)
            rows["person"] += [stroller.row(now_s, dt_s) for stroller in near]
            for prop in tiles[square].roaming:
                beast = known.get(id(prop))
                if beast is None or beast.position != prop.position:
                    beast = Beast(prop, self.site.terrain)
                self.beasts[id(prop)] = beast
        rows["cow"] = [
            beast.row(now_s, dt_s)
            for beast in self.beasts.values()
            if abs(beast.spot - eye) < reach_m
        ]
        return rows

    def ambience(self, eye: complex) -> Ambience:
        land, own = self.site.terrain.land, square_at(0, (eye.real, eye.imag))
        weights = {
            s: max(1 - abs(complex(s.column + 0.5, s.row + 0.5) - eye / TILE_M) / 1.3, 0.0)
            for s in self.streets.built
        }
        town = sum(self.streets.built[s] * weight for s, weight in weights.items())
        town = min(1.6 * town / max(sum(weights.values()), 1e-6), 1.0)
        heard = Ambience(town, 1 - town, land.plan.region.ground.green < 0.3, bells=self.bells)
        if own in self._strollers:
            heard.woods = float(self.site.terrain.cover([(eye.real, eye.imag)]).woods[0])
        moving = (v for v in self.traffic.vehicles if abs(v.spot - eye) < EARSHOT_M and v.speed_mps)
        nearest = sorted(moving, key=lambda vehicle: abs(vehicle.spot - eye))[:2]
        heard.vehicles = [(id(v), v.pose[:3], v.speed_mps) for v in nearest]
        for crowd in self.platforms.crowds.values():
            if people := (*crowd.waiting, *crowd.leaving):
                person = min(people, key=lambda p: abs(complex(*p.pose[:2]) - eye))
                heard.crowds.append((person.pose[:3], len(people)))
        herd = (beast for beast in self.beasts.values() if abs(beast.spot - eye) < EARSHOT_M)
        heard.cattle = [beast.position for beast in herd]
        return heard


class LinesideLife(esper.Processor):
    """It reads the simulation and changes nothing there. Its chance is its own."""

    def __init__(self, surroundings: SceneryStreaming, drawing: FigureDrawing) -> None:
        self._surroundings, self._drawing = surroundings, drawing
        self.here: Neighbourhood | None = None
        self._step, self._eye = -1, complex(math.inf)
        self._last_eye = self._eye

    def process(self, frame: Frame) -> None:
        clock, camera, site = resource(Clock), resource(Camera), self._surroundings.setting.site
        step, within = divmod(clock.ticks - STEP_PHASE, STEP_TICKS)
        eye = complex(*camera.eye[:2])
        jumped, self._last_eye = abs(eye - self._last_eye) > JUMP_M, eye
        self._drawing.blend = (within + frame.alpha) / STEP_TICKS
        fresh = self.here is None or self.here.site is not site or jumped or step < self._step
        if self.here is None or fresh:
            self.here = Neighbourhood(site, self._surroundings)
        elif step == self._step and (frame.sim_dt_s or abs(eye - self._eye) < LOOK_AGAIN_M):
            return
        here, dt_s = self.here, STEP_S if fresh else (step - self._step) * STEP_S
        now_s, self._step, self._eye = clock.time_s, step, eye
        here.learn(now_s, math.inf if fresh or not frame.sim_dt_s else math.ceil(dt_s))
        here.traffic.eye = eye
        closed = here.closed_crossings(now_s)
        for _ in range(SETTLING_STEPS if fresh else 0):
            here.traffic.step(LONGEST_STEP_S, closed)
        if dt_s:
            here.traffic.step(min(dt_s, LONGEST_STEP_S), closed)
            here.traffic.top_up()
        self._drawing.show(here.rows(eye, now_s, dt_s), camera.eye)
        vars(resource(Ambience)).update(vars(here.ambience(eye)))  # a new one would drop queries
