"""A train's path through its instructions, and its running time to each point of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from components.railway import Goal, Movement
from components.sessions import Instruction, Service
from components.signal_systems import shown_as
from game.editors.timetable.cuts import Cut, TaggedCar
from systems.performance.running import run_over
from systems.performance.train import Performance
from systems.signalling.layout import Layout
from systems.signalling.paths import Paths
from systems.signalling.refuges import refuge_at
from systems.signalling.trails import ends_between, signalled_speeds, trail_to
from systems.traffic.briefing import PROPELLING_MPS
from systems.traffic.goals import COUPLING_VERBS, plan_goals
from systems.traffic.services import starting_places

STEP_M, MOST_STEPS = 20.0, 2500  # of a run from one stand to the next
CHANGING_ENDS_S = 15.0
PerformanceOf = Callable[[Sequence[TaggedCar]], Performance]


@dataclass(eq=False)
class TimedJourney:
    """The arrays have a row for each sample. Time at a stand is not counted."""

    start: Movement
    points: np.ndarray  # of the leading end
    run_s: np.ndarray
    gone_m: np.ndarray
    runs: list[list[int]]  # the path from each reversal to the next
    reached: dict[int, int] = field(default_factory=dict)  # the sample, by instruction
    known: int = 0  # how many instructions it covers
    # Each claim that it needs to itself, from and until a sample
    claims: np.ndarray = field(default_factory=lambda: np.zeros((0, 3), int))
    # By instruction: cars that stand there for others to couple to, and those that it takes
    left: dict[int, Cut] = field(default_factory=dict)
    taken: dict[int, Cut] = field(default_factory=dict)
    work_j: float = 0.0
    fault: str = ""


def places_of_points(layout: Layout, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Segments and offsets."""
    lengths_m = layout.route.segments["length_m"]
    starts = np.cumsum(lengths_m) - lengths_m
    segments = (np.searchsorted(starts, np.abs(points), "right") - 1).clip(0)
    return segments, np.abs(points) - starts[segments]


def first_stands(
    layout: Layout, service: Service, cars: tuple[TaggedCar, ...], length_m: float
) -> tuple[list[Cut], str]:
    """Where a train may start, and the fault if it fits in none of them."""
    places = list(starting_places(layout, service, length_m))
    fault = "" if places else f"is {length_m:.0f} m long, and does not fit where it starts"
    return [Cut(at, cars) for at in places or starting_places(layout, service, 1.0)], fault


class JourneyWalk:
    """Follows the cheapest path from goal to goal, and times it from each stand to the next."""

    def __init__(
        self,
        paths: Paths,
        service: Service,
        performance_of: PerformanceOf,
        standing: list[Cut],
        shown_mps: tuple[float, ...],
    ) -> None:
        """`standing` are the cars of other trains that it may be told to couple to.

        `shown_mps` are the speeds that the route's signals can show, fastest first.
        """
        self.shown_mps = shown_mps
        self.paths, self.layout, self.working = paths, paths.layout, service.working
        self.performance_of, self.standing = performance_of, list(standing)
        self.speed_mps, self.delay_s = service.working.speed_mps, 0.0
        self.pieces: list[tuple[float, float]] = []  # from and to a point, since the last stand
        self.trail: list[int] = []  # the sections that `pieces` lie in
        self.passes: dict[int, float] = {}  # how far along `pieces`, by instruction
        self.uses: list[tuple[int, float, float]] = []  # a section, from and until metres gone
        self.choices: set[int] = set()  # sections that it may share or do without

    def follow(self, starts: list[Cut], fault: str = "") -> TimedJourney:
        self.cut = max(starts, key=lambda cut: len(self._goals(cut, 0)[0]))
        start, instructions = self.cut.movement, self.working.instructions
        under = ends_between(self.layout, [(start.head_point - 0.01, start.head_point)])
        samples = np.array([start.head_point]), np.zeros(1), np.zeros(1)
        journey = self.journey = TimedJourney(start, *samples, [under], fault=fault)
        self.choices.update(start.held if len(starts) > 1 else ())
        self._use(start.held, 0.0)
        while journey.known < len(instructions) and self._work_on():
            pass
        if journey.known == len(instructions) and not (
            instructions and instructions[-1].verb == "attach"
        ):
            journey.left[len(instructions)] = self.cut
        journey.claims = self._claims()
        return journey

    def _find(self, wanted: Instruction) -> Cut | None:
        tags = list(filter(None, (wanted.tag, wanted.owner)))
        return next((cut for cut in reversed(self.standing) if all(map(cut.has, tags))), None)

    def _goals(self, cut: Cut, step: int) -> tuple[tuple[Goal, ...], int | None]:
        def find(wanted: Instruction) -> Movement | None:
            return found.movement if (found := self._find(wanted)) else None

        return plan_goals(self.paths, cut.movement, self.working.instructions, step, find)

    def _work_on(self) -> bool:
        """Up to and including the next instruction about cars. False if it cannot get so far."""
        journey, instructions = self.journey, self.working.instructions
        orders = range(journey.known, len(instructions))
        last = next((order for order in orders if instructions[order].tag), orders[-1])
        goals, lost = self._goals(self.cut, journey.known)
        for number, goal in enumerate(goal for goal in goals if goal.order <= last):
            self._run_to(goals[number:])
            if instructions[goal.order].verb != "pass":
                self.choices.update(self.cut.movement.held if len(goal.sections) > 1 else ())
                self._stand(instructions[goal.order].creep_mps)
                if instructions[goal.order].creep_mps:
                    self.cut = self.cut.past_plant(instructions[goal.order])
        self._stand()
        if lost is not None and lost <= last:
            place = instructions[lost].place or instructions[lost].tag
            journey.fault = f"has no road to {place}: add a “go to” where it can reverse"
            journey.known = lost
            return False
        journey.known = last + self._work_cars(last, instructions[last])
        return journey.known > last

    def _work_cars(self, order: int, instruction: Instruction) -> bool:
        if instruction.verb in COUPLING_VERBS:
            if (other := self._find(instruction)) is None:
                return self.cut.has(instruction.tag)
            self.standing.remove(other)
            self.choices.update(other.movement.held, self.layout.turned(other.movement.held))
            self.journey.taken[order], self.cut = other, self.cut.joined(self.layout, other)
        elif instruction.verb == "wait" and instruction.tag:
            self.journey.left[order] = self.cut
        elif instruction.tag and (parts := self.cut.parted(self.layout, instruction.tag)):
            self.cut, self.journey.left[order] = parts
            self.standing.append(parts[1])
        return True

    def _run_to(self, goals: tuple[Goal, ...]) -> None:
        layout, goal, journey = self.layout, goals[0], self.journey
        if goal.direction != self.cut.movement.direction:
            self._stand()
            self.cut, self.delay_s = self.cut.turned(layout), CHANGING_ENDS_S
            journey.runs.append([])
        at, before_m = self.cut.movement, sum(end - start for start, end in self.pieces)
        trail = [*at.held, *trail_to(self.paths, at.held, goals)]
        ahead = [layout.sections[number] for number in trail[at.head :]]
        mark = dict(zip(goal.sections, goal.marks, strict=True)).get(trail[-1], at.head_point)
        froms = [at.head_point, *(section.entry for section in ahead[1:])]
        tos = [*(section.exit for section in ahead[:-1]), max(mark, froms[-1])]
        pieces = list(zip(froms, tos, strict=True))
        run_m = sum(tos) - sum(froms)
        self._use(trail, float(journey.gone_m[-1]) + before_m, run_m)
        self.trail += trail[at.head + bool(self.pieces) :]
        self.pieces += pieces
        self.passes[goal.order] = before_m + run_m
        journey.runs[-1] += [
            e for e in ends_between(layout, pieces) if e not in journey.runs[-1][-1:]
        ]
        self.cut = self.cut.moved(layout, trail, tos[-1])

    def _use(self, trail: list[int], from_m: float, run_m: float = 0.0) -> None:
        """A section is the train's from when its front enters until its rear has left."""
        at, sections = self.cut.movement, self.layout.sections
        entry_m = sections[at.held[-1]].entry - at.head_point - self.layout.length_of(at.held[:-1])
        for number in trail:
            exit_m = entry_m + sections[number].length_m
            until_m = from_m + min(exit_m + at.length_m, run_m + 0.01)
            self.uses.append((number, from_m + max(entry_m, 0.0), until_m))
            entry_m = exit_m

    def _claims(self) -> np.ndarray:
        """Those of every section that has no loop beside it."""
        spells: dict[int, list[list[float]]] = {}
        for number, from_m, until_m in self.uses:
            section = self.layout.sections[number]
            refuge = refuge_at(self.layout, number)
            chosen = number in self.choices or self.layout.back(number) in self.choices
            if not (chosen or (refuge and any(refuge.ways_past))):
                for claim in section.mask:
                    own = spells.setdefault(claim, [])
                    if own and from_m <= own[-1][2]:
                        own[-1][2] = max(own[-1][2], until_m)
                    else:
                        own.append([claim, from_m, until_m])
        rows = np.reshape([spell for own in spells.values() for spell in own], (-1, 3))
        samples = np.searchsorted(self.journey.gone_m, rows[:, 1:] - 1e-3)
        return np.column_stack([rows[:, 0].astype(int), samples])

    def _stand(self, creep_mps: float = 0.0) -> None:
        """With `creep_mps`, the whole train has passed a loader or a dump station."""
        journey, first = self.journey, len(self.journey.points) - 1
        length_m = sum(end - start for start, end in self.pieces)
        count = min(max(math.ceil(length_m / STEP_M), 4), MOST_STEPS) if length_m > 1e-3 else 0
        if count:
            self._time(np.linspace(0, length_m, count + 1), creep_mps)
        for order, along_m in self.passes.items():
            journey.reached[order] = first + round(count * along_m / (length_m or 1))
        self.pieces, self.trail, self.passes = [], [], {}

    def _keep_to_signals(self, limits_mps: np.ndarray, along_m: np.ndarray) -> None:
        slowed = signalled_speeds(self.layout, self.trail, self.pieces[0][0])
        for from_m, to_m, speed_mps in slowed if self.shown_mps else ():
            within = (from_m <= along_m) & (along_m <= to_m)
            limits_mps[within] = limits_mps[within].clip(max=shown_as(speed_mps, self.shown_mps))

    def _time(self, along_m: np.ndarray, creep_mps: float) -> None:
        journey, step_m, cars = self.journey, float(along_m[1]), self.cut.cars
        starts, ends = np.array([piece for piece in self.pieces if piece[1] > piece[0]]).T
        edges = np.r_[0.0, np.cumsum(ends - starts)]
        piece = (np.searchsorted(edges, along_m, "right") - 1).clip(0, len(starts) - 1)
        points = (starts[piece] + along_m - edges[piece]).clip(
            starts[piece] + 1e-4, ends[piece] - 1e-4
        )
        if along_m[-1] > 1:
            at = self.layout.route.segments[places_of_points(self.layout, points)[0]]
            grades = np.sign(points) * (at["grade0"] + at["grade1"]) / 2
            road = np.c_[at["limit_mps"], grades, (at["curvature0"] + at["curvature1"]) / 2]
            self._keep_to_signals(road[:, 0], along_m)
            train = self.performance_of(cars)
            behind = round(train.length_m / step_m)
            road = np.concatenate([np.repeat(road[:1], behind, axis=0), road])
            if creep_mps:
                road[-1 - behind, 0] = creep_mps + min(creep_mps, train.margin_mps)
            top_mps = self.working.max_speed_mps or math.inf
            top_mps = top_mps if cars[0].plan.vehicle.engine else min(top_mps, PROPELLING_MPS)
            run = run_over(train, road, step_m, behind, self.speed_mps, top_mps)
            if run.stalls_at is not None and not journey.fault:
                km = self.layout.km_at(float(points[run.stalls_at]))
                journey.fault = f"is too heavy for its engines, and stalls at km {km:.1f}"
            times_s, journey.work_j = run.times_s[1:], journey.work_j + run.work_j
        else:
            times_s = np.zeros(len(along_m) - 1)
        journey.run_s = np.r_[journey.run_s, journey.run_s[-1] + self.delay_s + times_s]
        journey.gone_m = np.r_[journey.gone_m, journey.gone_m[-1] + along_m[1:]]
        journey.points = np.r_[journey.points, points[1:]]
        self.speed_mps = self.delay_s = 0.0
