"""What is to come for one train: the whole railway is run on from now, as point masses.

It works on copies, a step at a time, and changes nothing in the world.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import esper
import numpy as np

from components.consist import TrainPlan
from components.motion import Motion
from components.railway import Movement, SignalBox
from components.route import Route
from components.sessions import Berth, Duty, Instruction, Service, Session, WorkingSpec
from components.train import Train
from components.vehicle import Car, CarPlan
from components.world import Clock
from systems.core.entities import by_id, resource
from systems.performance.train import performance_of
from systems.signalling.centre import SignalCentre
from systems.signalling.layout import Layout
from systems.track.geometry import place_at, pose_on
from systems.traffic.masses import PointMass
from systems.traffic.point_mass import STEP_S, PointMassRailway
from systems.traffic.rehearsal import Rehearsals, rehearse_run

LONGEST_S = 8 * 3600.0
AT_PLACE_M, AT_LOOP_M, BESIDE_M = 130.0, 2500.0, 400.0
WAITS_S = 30.0  # a shorter stand is only a check
CopiedTrain = tuple[Duty, Movement, list[CarPlan]]


@dataclass
class Passing:
    """A train's time at a station, loop or junction."""

    place: str
    km: float
    gone_m: float  # from where the forecast began
    depart_s: float
    arrive_s: float | None = None  # None if it runs through
    meets: list[str] = field(default_factory=list)  # "Crosses 9E31"


class TrainForecast:
    def __init__(self, centre: SignalCentre, train: int, for_s: float = LONGEST_S) -> None:
        self.train, self.made_s, self.is_done = train, resource(Clock).time_s, False
        self.away_s: float | None = None  # when nothing holds it any more
        self.passings: dict[str, Passing] = {}
        self._layout, self._until_s = centre.layout, self.made_s + for_s
        self._sides: dict[str, bool] = {}  # whether each other train was ahead
        self._gone_m = self._stood_s = 0.0
        self._steps = self._run(centre, *self._copies(centre))

    def step(self) -> None:
        self.is_done = self.is_done or next(self._steps, True) is True

    def _copies(self, centre: SignalCentre) -> tuple[Session, SignalBox, list[CopiedTrain]]:
        now, duties = resource(Session), {}
        for _, duty in by_id(esper.get_component(Duty)):
            if duty.finished_s is None or duty.train not in duties:
                duties[duty.train] = duty
        due = [replace(s) for s in now.services if (s.due_s or 0.0) < self._until_s]
        session = Session(now.kind, services=due, started={*now.started}, finished={*now.finished})
        trains = [
            (_duty_of(centre.layout, m, duties.get(m.key)), _copy_of(m), _plans_of(m.key))
            for m in centre.dispatcher.interlocking.movements
        ]
        box = centre.dispatcher.box
        box = replace(box, lie=[*box.lie], wishes={}, moving={**box.moving}, at_stop={*box.at_stop})
        return session, box, trains

    def _run(
        self, centre: SignalCentre, session: Session, box: SignalBox, trains: list[CopiedTrain]
    ) -> Iterator[None]:
        masses = []
        for duty, movement, cars in trains:
            service = Service(duty.symbol, WorkingSpec(None, (), 1, duty.instructions))
            performance = performance_of(TrainPlan(duty.symbol, cars))
            masses.append(PointMass(service, duty, movement, performance, cars))
            yield
        own = next((mass for mass in masses if mass.movement.key == self.train), None)
        if own is None:
            return
        chance, rules = np.random.default_rng(0), centre.dispatcher.rules
        railway = PointMassRailway(self._layout, rules, session, self.made_s, chance)
        railway.carry_on_from(box, masses)
        self._places = _timing_places(self._layout.route)
        self._spots = np.array([spot for _, _, spot in self._places], complex)
        yield
        paths = railway.dispatcher.paths
        for duty, movement, _ in trains:
            step = duty.step + (duty.arrived_s is not None)
            yield from rehearse_run(paths, movement, duty.instructions, step)
        rehearsals = Rehearsals(paths)
        while railway.now_s < self._until_s and own.duty.finished_s is None:
            while rehearsals.step(session, railway.now_s):
                yield
            yield from railway.step_in_parts()
            if railway.report.faults or own not in railway.masses:
                return
            self._note(railway, own.movement)
            yield

    def _note(self, railway: PointMassRailway, movement: Movement) -> None:
        now_s, at = railway.now_s, self._layout.pose_of(movement.head_point)
        if self.away_s is None and not (movement.hold or movement.ready_in_s):
            self.away_s = now_s
        self._gone_m += movement.speed_mps * STEP_S
        self._stood_s = 0.0 if movement.speed_mps else self._stood_s + STEP_S
        if not self._places:
            return
        here, way = complex(at.x, at.y), complex(math.cos(at.heading), math.sin(at.heading))
        gaps_m = np.abs(self._spots - here)
        name, km, spot = self._places[int(gaps_m.argmin())]
        meets, waits = list(self._meets(railway, movement, here, way)), self._stood_s >= WAITS_S
        if gaps_m.min() > (AT_LOOP_M if meets or waits else AT_PLACE_M):
            return
        gone_m = self._gone_m + ((spot - here) / way).real
        passing = self.passings.setdefault(name, Passing(name, km, gone_m, now_s))
        if abs(gone_m - passing.gone_m) > 2 * AT_LOOP_M:  # it has come round again
            return
        passing.meets += [words for words in meets if words not in passing.meets]
        if waits:
            passing.arrive_s = passing.arrive_s or now_s - self._stood_s
        if waits or (passing.arrive_s is None and gone_m > self._gone_m):
            passing.depart_s = now_s

    def _meets(
        self, railway: PointMassRailway, movement: Movement, here: complex, way: complex
    ) -> Iterator[str]:
        """On double track, only a train that goes the same way is worth a mention."""
        single = not self._layout.sections[movement.held[movement.head]].running
        for other in (mass.movement for mass in railway.masses):
            if other is movement or not other.goals:
                continue
            at = self._layout.pose_of(other.head_point)
            away = (complex(at.x, at.y) - here) / way
            was, self._sides[other.name] = self._sides.get(other.name), away.real > 0
            if was == (away.real <= 0) and abs(away) < BESIDE_M:
                if (complex(math.cos(at.heading), math.sin(at.heading)) / way).real > 0:
                    yield f"{'Overtakes' if was else 'Lets by'} {other.name}"
                elif single:
                    yield f"Crosses {other.name}"


def _timing_places(route: Route) -> list[tuple[str, float, complex]]:
    names = {run.location for run in route.tracks if run.kind == "loop"}
    names |= {platform.name for platform in route.platforms}
    return [
        (m.name, m.km, complex(*pose_on(route, place_at(route, m.km, m.track))[:2]))
        for m in route.landmarks
        if m.name in names or m.kind in ("station", "junction", "loop")
    ]


def _copy_of(movement: Movement) -> Movement:
    speed_mps = max(movement.speed_mps, 0.0) * (movement.speed_mps > 0.05)
    return replace(
        movement, held=[*movement.held], speed_mps=speed_mps, manual=False, roaming=False
    )


def _duty_of(layout: Layout, movement: Movement, duty: Duty | None) -> Duty:
    """A train with the freedom of the line is taken to go where it is heading."""
    if duty and (duty.finished_s is None or not movement.goals):
        return replace(duty, planned=False, timetable=None)
    marks = [goal.marks[0] for goal in movement.goals[-1:] if goal.marks]
    ends = ((layout.sections[layout.section_at(at)].track, layout.km_at(at)) for at in marks)
    listed = tuple(Instruction("go to", "", (Berth(track, km, km),)) for track, km in ends)
    return Duty(movement.name, movement.key, listed)


def _plans_of(entity: int) -> list[CarPlan]:
    """From its up end."""
    train = esper.component_for_entity(entity, Train)
    plans = []
    for number in train.cars[:: train.heading]:
        car = esper.component_for_entity(number, Car)
        flip = esper.component_for_entity(number, Motion).facing < 0
        plans.append(CarPlan(car.vehicle, flip, dict(car.attributes)))
    return plans
