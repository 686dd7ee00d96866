"""From a train's instructions to the goals that the dispatcher routes it by."""

import math
from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from components.railway import Goal, Movement
from components.sessions import Berth, Instruction
from systems.signalling.interlocking import trim
from systems.signalling.layout import Layout
from systems.signalling.paths import DETOUR_M, Paths
from systems.signalling.search import Reached, Search, cost_of
from systems.traffic.journeys import Start, best_journey
from systems.traffic.loading import drawn_past
from systems.traffic.marks import REVERSAL_LENGTHS, REVERSAL_M, marks_of, to_last_board_m

BEHIND_M = 60.0  # a mark that is no further behind the train than this counts as reached
MOST_HOPS = 20_000  # that are remembered
COUPLING_VERBS = ("pick up", "attach")
FindCars = Callable[[Instruction], Movement | None]  # the other train that has its cars


class DutyPosition(NamedTuple):
    """A train as it would stand, and what it costs to get it there."""

    cost: float
    direction: int
    under: tuple[int, ...]
    head_point: float
    tail_point: float

    def turned(self, layout: Layout, cost: float) -> "DutyPosition":
        under = tuple(layout.turned(self.under))
        return DutyPosition(
            self.cost + cost, -self.direction, under, -self.tail_point, -self.head_point
        )


def position_of(movement: Movement) -> DutyPosition:
    under = tuple(movement.held[: movement.head + 1])
    return DutyPosition(0.0, movement.direction, under, movement.head_point, movement.tail_point)


def arrivals(
    layout: Layout,
    starts: Sequence[DutyPosition],
    marks: Sequence[float],
    length_m: float,
    most: float = math.inf,
) -> list[DutyPosition]:
    """A train at each of the marks that it can reach about as well as the best, the best first.

    The search goes no further than a cost of `most`.
    """
    by_section = {layout.section_at(mark): mark for mark in marks}
    found, seeds = [], []
    for number, start in enumerate(starts):
        lead = layout.sections[start.under[-1]]
        for index, section in enumerate(start.under):
            if (mark := by_section.get(section)) is not None:
                ahead_m = mark - layout.sections[section].entry - (start.head_point - lead.entry)
                ahead_m -= layout.length_of(start.under[index:-1])
                if ahead_m > -BEHIND_M - to_last_board_m(layout, mark):
                    found.append(
                        _at(layout, start, start.under[: index + 1], mark, length_m, ahead_m)
                    )
        for link in lead.links:
            cost = start.cost + lead.exit - start.head_point + cost_of(layout, link)
            seeds.append(Reached(cost, link.section, 0.0, -1 - number))
    under = {section for start in starts[:1] for section in start.under}
    search, wanted = Search(layout, seeds), [s for s in by_section if s not in under]
    beyond_m = max((layout.sections[s].exit - by_section[s] for s in wanted), default=0.0)
    at_most = min(found).cost + DETOUR_M if found else most + beyond_m
    if at_most < math.inf:
        reached = list(filter(None, (search.reach(section, at_most) for section in wanted)))
    else:
        reached = search.nearest(wanted, 2 * DETOUR_M)
    for end in reached:
        trail, mark = search.trail(end), by_section[end.section]
        start = starts[-1 - trail[0].via]
        sections = (*start.under, *(step.section for step in trail))
        cost = end.cost - start.cost - (layout.sections[end.section].exit - mark)
        found.append(_at(layout, start, sections, mark, length_m, cost))
    return sorted(found)


def _at(
    layout: Layout,
    start: DutyPosition,
    trail: Sequence[int],
    mark: float,
    length_m: float,
    cost: float,
) -> DutyPosition:
    rear, tail_point = trim(layout, trail, mark, length_m)
    cost = start.cost + max(cost, 0.0)
    return DutyPosition(cost, start.direction, tuple(trail[rear:]), mark, tail_point)


def plan_goals(
    paths: Paths,
    movement: Movement,
    instructions: Sequence[Instruction],
    step: int,
    find_cars: FindCars,
) -> tuple[tuple[Goal, ...], int | None]:
    """Goals as far as they can be known, and the number of an instruction with no road to it.

    A train keeps its direction where it can, and reverses at a goal if the next lies behind it.
    Where it must run on to reverse, that place is a goal too, before its instruction's own.
    """
    steps = planning(paths, movement, instructions, step, find_cars)
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return done.value  # type: ignore[no-any-return]


def planning(
    paths: Paths,
    movement: Movement,
    instructions: Sequence[Instruction],
    step: int,
    find_cars: FindCars,
) -> Generator[None, None, tuple[tuple[Goal, ...], int | None]]:
    """The work of `plan_goals`. It yields after each hop that it has had to search for."""
    layout, length_m, goals = paths.layout, movement.length_m, list[Goal]()
    positions: tuple[DutyPosition, ...] = (position_of(movement),)
    hops = layout.memo.setdefault(("hops",), {})
    if len(hops) > MOST_HOPS:
        hops.clear()
    for order in range(step, len(instructions)):
        instruction = instructions[order]
        partner = find_cars(instruction) if instruction.verb in COUPLING_VERBS else None
        if instruction.verb in COUPLING_VERBS and partner is None:
            break
        if not (partner or instruction.berths):
            continue
        cars = (partner.tail_point, -partner.head_point) if partner else None
        hop = positions, instruction.berths, cars, length_m, bool(instruction.creep_mps)
        if (known := hops.get(hop)) is None:
            known = hops[hop] = _hop(layout, *hop)
            yield
        found, positions = known
        if not found:
            return tuple(goals), order
        key = partner.key if partner else 0
        goals += [Goal(g.direction, g.sections, g.marks, order, key) for g in found]
    return tuple(goals), None


def is_turning(goals: Sequence[Goal], index: int = 0) -> bool:
    """Whether a goal is only a place to reverse, on the way to its instruction's."""
    return index + 1 < len(goals) and 0 <= goals[index].order == goals[index + 1].order


def _hop(
    layout: Layout,
    starts: tuple[DutyPosition, ...],
    berths: tuple[Berth, ...],
    cars: tuple[float, float] | None,
    length_m: float,
    through: bool,
) -> tuple[list[Goal], tuple[DutyPosition, ...]]:
    """The goals that lead to some berths or cars, or `through` them, and how the train stands."""
    pairs = [cars] if cars else marks_of(layout, berths, length_m)
    if through:
        pairs = [
            (drawn_past(layout, a, length_m), drawn_past(layout, b, length_m)) for a, b in pairs
        ]
    goal, positions, cost = _direct(layout, starts, pairs, length_m)
    best = [goal] if goal else [], positions
    imported = layout.route.signalling in ("mixed", "sight")
    if cars or (goal and not (imported and _is_roundabout(layout, starts[0], positions[0], cost))):
        return best
    both = (*starts, *(at.turned(layout, _reversal_m(length_m)) for at in starts))
    usable = {berth: 0.0 for berth in berths if berth.track < len(layout.route.tracks)}
    firsts = [Start(at.head_point, at.under, at.cost) for at in both]
    journey = best_journey(layout, firsts, usable, length_m)
    goals, positions, total = list[Goal](), starts, 0.0
    for marks in [*([(at, at)] for at in journey.reversals), pairs] if journey else ():
        goal, positions, more = _direct(layout, positions, marks, length_m)
        if goal is None:
            return best
        goals, total = [*goals, goal], total + more
    return (goals, positions) if goals and total < cost else best


def _is_roundabout(layout: Layout, start: DutyPosition, end: DutyPosition, cost: float) -> bool:
    ends = (layout.pose_of(at.head_point)[:2] for at in (start, end))
    return cost > 2 * math.dist(*ends) + DETOUR_M


def _reversal_m(length_m: float) -> float:
    return REVERSAL_M + REVERSAL_LENGTHS * length_m


def _direct(
    layout: Layout,
    starts: Sequence[DutyPosition],
    pairs: list[tuple[float, float]],
    length_m: float,
) -> tuple[Goal | None, tuple[DutyPosition, ...], float]:
    """With no reversal but at the start. The cost is taken off the positions, so hops recur."""
    turned = [at.turned(layout, _reversal_m(length_m)) for at in starts]
    reached = arrivals(layout, [*starts, *turned], [m for pair in pairs for m in pair], length_m)
    if not reached:
        return None, (), math.inf
    best = reached[0]
    marks = {layout.section_at(m): m for m in _alike(layout, pairs, best.head_point)}
    alike = (at for at in reached if at.direction == best.direction and at.under[-1] in marks)
    positions = tuple(at._replace(cost=round(at.cost - best.cost, -1)) for at in alike)
    return (
        Goal(best.direction, tuple(marks), tuple(marks.values())),
        positions or (best,),
        best.cost,
    )


def _alike(layout: Layout, pairs: list[tuple[float, float]], chosen: float) -> list[float]:
    """Of each berth's two marks, the one for a train that points the same way as at `chosen`."""

    def heading(pair: tuple[float, float]) -> float:
        return layout.pose_of((pair[0] - pair[1]) / 2).heading

    if len(pairs) == 1:
        return [chosen]
    own = next(pair for pair in pairs if chosen in pair)
    way = own.index(chosen)
    return [pair[way ^ (math.cos(heading(pair) - heading(own)) < 0)] for pair in pairs]
