"""Who should wait for whom. This only ever delays a train; `safety` keeps the line alive."""

from collections.abc import Iterator
from typing import NamedTuple

from components.railway import Movement
from systems.railway.interlocking import STANDING_MPS, authority_m
from systems.railway.roads import Roads, Stand

PACE = 0.75  # of the limit: a train's mean speed, with its stops and starts
STARTING_S = 60.0
OVERTAKEN_WITHIN_S = 360.0  # a train is not held for a faster one that is further behind than this


class Exposure(NamedTuple):
    """A train's run from one refuge to the next, during which nothing can get past it."""

    from_km: float
    to_km: float
    speed_mps: float  # the line's mean limit
    two_way: bool
    clear_in_s: float


def exposure(roads: Roads, movement: Movement, stand: Stand) -> Exposure:
    layout, direction = roads.layout, stand.direction
    start = layout.sections[stand.berth[-1]]
    end, length_m, time_s, two_way = start, 1.0, 0.1, False
    while stand.direction == direction and (moves := roads.moves(stand)):
        block, stand = next((move for move in moves if move[1].beside), moves[0])
        for end in (layout.sections[section] for section in block.sections):
            length_m, time_s = length_m + end.length_m, time_s + end.length_m / end.limit_mps
            two_way |= not end.turnouts and not layout.route.tracks[end.track].direction
        if stand.beside:
            break
    speed_mps = length_m / time_s
    running_s = (authority_m(layout, movement) + length_m) / min(speed_mps, movement.top_mps) / PACE
    from_km, to_km = (section.km_at(section.exit(direction)) for section in (start, end))
    return Exposure(from_km, to_km, speed_mps, two_way, STARTING_S + running_s)


def gives_way_to(
    roads: Roads, movement: Movement, stand: Stand, movements: list[Movement]
) -> Movement | None:
    """A train of a higher class that this one would hold up by leaving the refuge at `stand`."""
    rivals = [
        other
        for other in movements
        if other.priority < movement.priority and other.goals
        if not (other.why and other.speed_mps < STANDING_MPS)  # it may be waiting for this one
    ]
    if not rivals or stand.beside is None:
        return None
    run = exposure(roads, movement, stand)
    for other, along_km in _sharing(roads, run, stand.direction, rivals):
        speed_mps = min(other.top_mps, run.speed_mps) * PACE
        run_km = abs(run.to_km - run.from_km)
        if other.direction != stand.direction:
            due_s = other.ready_in_s + max(along_km - run_km, 0.0) * 1000 / speed_mps
            if run.two_way and along_km > 0 and due_s < run.clear_in_s:
                return other
        elif along_km < 0:
            due_s = other.ready_in_s - along_km * 1000 / speed_mps
            if due_s < OVERTAKEN_WITHIN_S and due_s + run_km * 1000 / speed_mps < run.clear_in_s:
                return other
    return None


def will_wait(roads: Roads, movement: Movement, stand: Stand, movements: list[Movement]) -> bool:
    """Whether a train will have to stop in a refuge, and so should leave the main line free."""
    if stand.beside is None or stand.leg is None:
        return False
    run = exposure(roads, movement, stand)
    opposing = [other for other in movements if other.goals and other.direction != stand.direction]
    met = any(
        run.two_way and 0 < along_km < abs(run.to_km - run.from_km)
        for _, along_km in _sharing(roads, run, stand.direction, opposing)
    )
    return met or gives_way_to(roads, movement, stand, movements) is not None


def _sharing(
    roads: Roads, run: Exposure, direction: int, others: list[Movement]
) -> Iterator[tuple[Movement, float]]:
    """The trains whose journeys reach into a run, each with its distance beyond the run's start."""
    layout = roads.layout
    for other in others:
        last = other.goals[0]
        for goal in other.goals:
            if goal.direction != other.direction:
                break
            last = goal
        end_km = layout.km_at(last.marks[0] - last.direction * 1e-3)
        entry_km = run.from_km if other.direction == direction else run.to_km
        if other.direction * (end_km - entry_km) > 0:
            yield other, direction * (layout.km_at(other.head_point) - run.from_km)
