"""A session's trains as point masses with a length, under the game's own dispatcher and signals.

A day takes seconds. It proves timetables, and brings one up to the time of the player's train.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from components.consist import ConsistSpec, TrainPlan
from components.railway import AspectRules, Hold, Movement, SignalBox
from components.sessions import PASSING_VERBS, Duty, Instruction, Service, Session
from systems.consist.expansion import with_plain_keys
from systems.performance.train import Performance, likeliest_plan, performance_of
from systems.signalling.dispatcher import Dispatcher
from systems.signalling.interlocking import STANDING_MPS, authority_m, distance_to, trim, turn_round
from systems.signalling.layout import Layout
from systems.signalling.paths import Paths
from systems.traffic import services
from systems.traffic.duties import Crew, goal_in_hand, stopping_room_m, to_mark_m, work
from systems.traffic.forming import next_duty
from systems.traffic.goals import is_turning
from systems.traffic.loading import after_plant, creeping_limit_mps, to_plant_m
from systems.traffic.mass_faults import accidents, stuck_for_good
from systems.traffic.masses import PointMass, couple, part, with_tags

STEP_S = 4.0
CRAWL_MPS = 4.0  # no train is so overloaded that it stalls
DEADLOCK_S = 3600.0  # with a train kept waiting and none moving
DWELL_DELAY = 0.05  # the mean delay at a stop, as a share of that at the start


@dataclass
class DayReport:
    faults: list[str] = field(default_factory=list)  # collisions, passed reds and deadlocks
    late_s: dict[str, float] = field(default_factory=dict)  # by symbol, at its last timed place
    calls: list[tuple[str, str, float]] = field(default_factory=list)  # symbol, place and time
    most_trains: int = 0
    formed: int = 0  # services that were run by an earlier one's train
    stuck: dict[str, str] = field(default_factory=dict)  # by symbol, why it can never finish


class _Timekeeper(Crew):
    def __init__(self, railway: "PointMassRailway") -> None:
        self.railway = railway

    def clear_m(self, movement: Movement) -> float:
        return (
            self.railway.dispatcher.interlocking.obstacle(movement)[0]
            if movement.call_on
            else math.inf
        )

    def _carriers(self, instruction: Instruction) -> list[PointMass]:
        return [mass for mass in self.railway.masses if mass.meant(instruction)]

    def find_cars(self, duty: Duty, instruction: Instruction) -> Movement | None:
        others = [mass.movement for mass in self._carriers(instruction) if mass.duty is not duty]
        return others[0] if others and not others[0].speed_mps else None

    def cars_are_placed(self, duty: Duty, instruction: Instruction) -> bool:
        own = [mass.duty is duty for mass in self._carriers(instruction)]
        return bool(own) and (
            not any(own) if instruction.verb in ("drop off", "detach") else all(own)
        )

    def work_cars(self, duty: Duty, instruction: Instruction) -> None:
        railway = self.railway
        mass = next(mass for mass in railway.masses if mass.duty is duty)
        if instruction.verb != "wait" and (
            left := part(railway.layout, mass, instruction, railway.new_key())
        ):
            railway.masses.append(left)

    def completed(self, duty: Duty, instruction: Instruction) -> None:
        session = self.railway.session
        for mass in self.railway.masses if instruction.creep_mps else ():
            if mass.duty is duty and mass.cars:
                mass.cars = after_plant(mass.cars, instruction)
                mass.performance = performance_of(TrainPlan(duty.symbol, mass.leading_first()))
        for service in [s for s in session.services if s.symbol == instruction.becomes]:
            mass = self._carriers(instruction)[0]
            mass.service, mass.duty = service, services.duty_of(service, mass.movement.key)
            mass.movement.name, mass.movement.priority = service.symbol, service.working.priority
            services.note_start(session, service)

    def arrived(self, duty: Duty, instruction: Instruction, beyond_m: float) -> None:
        railway = self.railway
        railway.report.calls.append((duty.symbol, instruction.place, railway.now_s))
        if instruction.verb == "stop" and railway.session.delay_s:
            duty.extra_dwell_s = float(
                railway.chance.exponential(DWELL_DELAY * railway.session.delay_s)
            )

    def lost(self, duty: Duty, instruction: Instruction) -> None:
        self.railway.report.faults.append(f"{duty.symbol} has no road to {instruction.place}")


class PointMassRailway:
    """Runs `session` on, taking its services from it as they start."""

    def __init__(
        self,
        layout: Layout,
        rules: AspectRules,
        session: Session,
        now_s: float,
        chance: np.random.Generator,
        draw: Callable[[ConsistSpec], TrainPlan] = lambda consist: likeliest_plan(consist.root),
        paths: Paths | None = None,
    ) -> None:
        """`draw` gives a train its cars, in a session where some couple, uncouple or load.

        `paths` are those of a dispatcher that is to have the use of what this one finds.
        """
        listed = (i for service in session.services for i in service.working.instructions)
        shunts = any(i.tag or i.creep_mps for i in listed)
        self._draw = draw if shunts else None
        self._performances: dict[int, Performance] = {}  # by the consist's id
        self.layout, self.session, self.now_s, self.chance = layout, session, now_s, chance
        box = SignalBox([0] * len(layout.route.junctions))
        self.dispatcher = Dispatcher(layout, box, rules, paths)
        self.masses: list[PointMass] = []
        self.report = DayReport()
        self._crew, self._moved_s, self._count = _Timekeeper(self), now_s, 0

    def run(self, until_s: float = math.inf) -> DayReport:
        """Until the time, a fault, or the last train has finished."""
        while self.now_s < until_s and not self.report.faults:
            if not any(mass.duty.finished_s is None or mass.duty.leaves for mass in self.masses):
                starts = [s.due_s for s in self.session.services if s.due_s is not None]
                if not starts or min(starts) >= until_s:
                    break
                if min(starts) > self.now_s:
                    self.now_s = self._moved_s = min(starts)
            self.step()
        return self.report

    def carry_on_from(self, box: SignalBox, masses: list[PointMass]) -> None:
        """Takes over trains that are on the line already, in the order of their keys."""
        self.dispatcher = Dispatcher(self.layout, box, self.dispatcher.rules)
        self.masses, self._count = masses, max(mass.movement.key for mass in masses)

    def new_key(self) -> int:
        self._count += 1
        return self._count

    def start_due(self) -> None:
        for _ in self._starting():
            pass

    def _starting(self) -> Iterator[None]:
        session, running = self.session, ((d.duty.symbol, d.movement) for d in self.masses)
        services.set_off_triggers(self.layout, session, dict(running), self.now_s, STEP_S)
        for mass in self.masses:
            if mass.duty.finished_s is not None and mass.duty.leaves:
                self._form_next(mass)
        for service in services.due(session, self.now_s):
            self._start(service)
            yield

    def step(self) -> None:
        for _ in self.step_in_parts():
            pass

    def step_in_parts(self) -> Iterator[None]:
        """It yields after each thing that it does for a train: a city's step fills a frame."""
        yield from self._starting()
        for mass in list(self.masses):
            self._work(mass)
            yield
        self.dispatcher.take_charge([mass.movement for mass in self.masses])
        yield from self.dispatcher.dispatch_in_parts(STEP_S)
        shared = self.dispatcher.interlocking.claims().shared if self._draw else None
        for mass in list(self.masses):
            shares = shared and not shared.isdisjoint(self.layout.mask_of(mass.movement.held))
            self._drive(mass, mass.movement.call_on or bool(shares))
            yield
        self.now_s += STEP_S
        self._look_for_faults()

    def _form_next(self, mass: PointMass) -> None:
        self.dispatcher.take_charge([other.movement for other in self.masses])
        if formed := next_duty(self.dispatcher, self.session, mass.duty, mass.movement, self.now_s):
            mass.service, mass.duty = formed
            services.note_start(self.session, mass.service)
            self.report.formed += 1

    def _start(self, service: Service) -> None:
        if service.working.consist is None:
            return
        root = service.working.consist.root
        self.dispatcher.take_charge([mass.movement for mass in self.masses])
        movement = services.find_room(self.dispatcher, service, root.longest_m, self.now_s)
        if movement:
            if id(root) not in self._performances:
                self._performances[id(root)] = performance_of(likeliest_plan(root))
            performance, movement.key = self._performances[id(root)], self.new_key()
            movement.top_mps = min(performance.top_mps, service.working.max_speed_mps or math.inf)
            services.enter(self.dispatcher, movement)
            services.note_start(self.session, service)
            duty = services.duty_of(service, movement.key)
            self.masses.append(mass := PointMass(service, duty, movement, performance, []))
            if self._draw:
                cars = with_plain_keys(self._draw(service.working.consist).cars)
                mass.make_up(self.layout, with_tags(cars, service))
            if service.working.speed_mps:
                services.clear_road(self.dispatcher, service, movement)
            self.report.most_trains = max(self.report.most_trains, len(self.masses))

    def _work(self, mass: PointMass) -> None:
        duty, movement = mass.duty, mass.movement
        work(self.dispatcher.paths, self._crew, duty, movement, self.now_s)
        if movement.goals and movement.goals[0].direction != movement.direction:
            if duty.arrived_s is None and not movement.speed_mps:
                turn_round(self.layout, movement)
        elif duty.finished_s is not None:
            if not movement.speed_mps:
                self.dispatcher.interlocking.give_up(movement)
            self.session.finished.add(duty.symbol)
            self.report.late_s[duty.symbol] = duty.late_s
            if services.is_leaving(self.layout, duty, movement, self.now_s):
                self.masses.remove(mass)

    def _couple(self, mass: PointMass, key: int) -> None:
        other = next(other for other in self.masses if other.movement.key == key)
        ends = other
        if mass.duty.instructions[mass.duty.step].verb == "attach":
            ends = PointMass(mass.service, mass.duty, mass.movement, mass.performance, [])
            mass.service, mass.duty = other.service, other.duty
            mass.duty.leaves &= mass.duty.finished_s is None
        self.session.finished.add(ends.duty.symbol)
        mass.duty.train, mass.duty.planned = mass.movement.key, False
        mass.movement.name, mass.movement.goals = mass.duty.symbol, ()
        couple(self.layout, mass, other)
        self.masses.remove(other)
        self.dispatcher.take_charge([mass.movement for mass in self.masses])

    def _room_m(self, mass: PointMass, shares: bool) -> float:
        """How far it may go. One that has reached the cars that it came for couples to them."""
        layout, movement = self.layout, mass.movement
        goal = goal_in_hand(mass.duty, movement)
        if mass.duty.arrived_s is not None or not goal or goal.direction != movement.direction:
            return 0.0
        spare_m = stopping_room_m(layout, movement)
        room_m = authority_m(layout, movement) - spare_m
        if shares and (found := self.dispatcher.interlocking.obstacle(movement))[1]:
            if found[1].key != goal.partner:
                movement.hold = Hold("blocked", found[1].name) if found[0] < 3 * spare_m else None
                room_m = min(room_m, found[0] - spare_m)
            elif (room_m := found[0] - 0.5) < 1.5:
                self._couple(mass, goal.partner)
                return 0.0
        for index, goal in enumerate(movement.goals):
            if mass.duty.instructions[goal.order].verb not in PASSING_VERBS or is_turning(
                movement.goals, index
            ):
                marks = (distance_to(layout, movement, mark) for mark in goal.marks)
                return min([room_m, *(mark_m for mark_m in marks if mark_m is not None)])
        return room_m

    def _drive(self, mass: PointMass, shares: bool) -> None:
        layout, movement, room_m = self.layout, mass.movement, self._room_m(mass, shares)
        speed_mps = movement.speed_mps
        if room_m < 0.5 and speed_mps < mass.performance.braking_mps2 * STEP_S:
            movement.speed_mps = 0.0
            return
        under = [layout.sections[section] for section in movement.held[: movement.head + 1]]
        limit_mps = min(movement.top_mps, *(section.limit_mps for section in under))
        goal = goal_in_hand(mass.duty, movement)
        if goal and (instruction := mass.duty.instructions[goal.order]).creep_mps:
            plant_m = to_plant_m(
                to_mark_m(self.dispatcher.paths, movement, goal), movement.length_m
            )
            braking_mps2 = mass.performance.planned_mps2
            limit_mps = min(limit_mps, creeping_limit_mps(instruction, plant_m, braking_mps2))
        pull_mps2 = mass.performance.accel_mps2(speed_mps, under[-1].grade)
        pull_mps2 = max(pull_mps2, 0.02) if speed_mps < CRAWL_MPS else pull_mps2
        step_mps = mass.performance.planned_mps2 * STEP_S
        stopping_mps = math.sqrt(step_mps**2 + 2 * step_mps * max(room_m, 0.0) / STEP_S) - step_mps
        wanted_mps = min(limit_mps, stopping_mps, speed_mps + pull_mps2 * STEP_S)
        movement.speed_mps = max(
            wanted_mps, speed_mps - mass.performance.braking_mps2 * STEP_S, 0.0
        )
        self._advance(movement, movement.speed_mps * STEP_S)

    def _advance(self, movement: Movement, distance_m: float) -> None:
        layout, held = self.layout, movement.held
        while distance_m >= (
            left_m := layout.sections[held[movement.head]].exit - movement.head_point
        ):
            if movement.head + 1 >= len(held) - movement.uncleared:
                km = layout.km_at(movement.head_point)
                self.report.faults.append(f"{movement.name} passed a red at km {km:.2f}")
                return
            movement.head, distance_m = movement.head + 1, distance_m - left_m
            movement.head_point = layout.sections[held[movement.head]].entry + 1e-6
        movement.head_point += distance_m
        under = held[: movement.head + 1]
        rear, movement.tail_point = trim(layout, under, movement.head_point, movement.length_m)
        movement.held, movement.head, self._moved_s = held[rear:], movement.head - rear, self.now_s

    def _look_for_faults(self) -> None:
        self.report.faults += dict.fromkeys(accidents(self.dispatcher))
        if any(m.movement.ready_in_s and m.movement.speed_mps < STANDING_MPS for m in self.masses):
            self._moved_s = self.now_s
        if self.now_s - self._moved_s > DEADLOCK_S:
            waiting = services.due(self.session, self.now_s)
            self.report.stuck = stuck_for_good(self.dispatcher, self.masses, waiting, self.now_s)
            self.report.faults += self.report.stuck.values()
            self._moved_s = self.now_s
