"""Who should wait for whom. This only ever delays a train; `safety` keeps the line alive."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from components.railway import Movement
from systems.signalling.interlocking import STANDING_MPS, is_held
from systems.signalling.layout import DEAD_END, NOTHING, Layout, Mask
from systems.signalling.paths import Paths, Standing
from systems.signalling.refuges import refuge_at

PACE = 0.85  # of the limit: a train's mean speed, with its stops and starts
HEAVY_PACE = 0.65
HEAVY_M = 1000.0
STARTING_S = 60.0
HEADWAY_S = 120.0  # a train that is closer than this behind another sees cautions
LONGEST_WAIT_TO_BE_PASSED_S = 600.0
HORIZON_S = 5400.0  # how far ahead a train's path is foreseen


class Exposure(NamedTuple):
    """A train's run from one refuge to the next, during which nothing can get past it."""

    sections: list[int]  # those that are in no refuge
    starts_in_s: float
    clear_in_s: float


class Forecast:
    """When a train will reach each section of its path, if nothing holds it up."""

    def __init__(self, paths: Paths, movement: Movement) -> None:
        layout, self.movement = paths.layout, movement
        head, *ahead = movement.held[movement.head :]
        left = (layout.sections[head].exit - movement.head_point) / layout.sections[head].length_m
        self._held = {head: 0.0}
        self.end_s = movement.ready_in_s + left * running_s(layout, movement, [head])
        for section in ahead:
            self._held.setdefault(section, self.end_s)
            self.end_s += running_s(layout, movement, [section])
        self._paths = paths

    @cached_property
    def _beyond(self) -> dict[int, float]:
        return _timeline(self._paths, self.movement, self._paths.stand_of(self.movement))

    def due_in_s(self, sections: Iterable[int]) -> list[float]:
        """At each of these sections that its path takes."""
        return [
            self._held[section] if section in self._held else self.end_s + self._beyond[section]
            for section in sections
            if section in self._held or section in self._beyond
        ]

    def is_in(self, sections: Iterable[int]) -> bool:
        return self.movement.held[self.movement.head] in sections


def running_s(layout: Layout, movement: Movement, sections: Iterable[int]) -> float:
    pace = HEAVY_PACE if movement.length_m > HEAVY_M else PACE
    parts, lengths_m, top_mps = layout.sections, layout.lengths_m, movement.top_mps
    return sum([lengths_m[n] / min(parts[n].limit_mps, top_mps) for n in sections]) / pace


def _timeline(paths: Paths, movement: Movement, stand: Standing) -> dict[int, float]:
    """From the end of its authority until it next turns round."""
    if movement.top_mps not in stand.timelines:
        times: dict[int, float] = {}
        time_s, at = 0.0, stand
        while at.direction == movement.direction and time_s < HORIZON_S and paths.moves(at):
            block, at = paths.moves(at)[0]
            for section in block.sections:
                times.setdefault(section, time_s)
                time_s += running_s(paths.layout, movement, [section])
        stand.timelines[movement.top_mps] = times
    return stand.timelines[movement.top_mps]


def exposure(paths: Paths, movement: Movement, stand: Standing, others: list[Movement]) -> Exposure:
    """It looks on past any loop that will have no room, since other trains are to wait there."""
    layout, direction, run = paths.layout, stand.direction, list[int]()
    taken, lead_in = _taken(paths, movement, others), stand.berth[-1] not in movement.held
    starts_in_s = Forecast(paths, movement).end_s
    starts_in_s += running_s(layout, movement, stand.berth) if lead_in else 0.0
    clear_in_s = starts_in_s + STARTING_S
    while stand.direction == direction and clear_in_s < HORIZON_S and (moves := paths.moves(stand)):
        free = [move for move in moves if move[1].refuge and move[1].mask.isdisjoint(taken)]
        block, stand = (free or moves)[0]
        run += [section for section in block.sections if not refuge_at(layout, section)]
        clear_in_s += running_s(layout, movement, block.sections)
        if free:
            break
    return Exposure(run, starts_in_s, clear_in_s)


def _taken(paths: Paths, movement: Movement, others: list[Movement]) -> Mask:
    """The refuges that trains are parked or held in, with the ways past them that leaves needed."""
    taken = NOTHING
    for other in others:
        if other is not movement and (not other.goals or other.hold):
            stand = paths.stand_of(other)
            if stand.refuge and len(stand.refuge.ways_past) == 1:
                taken |= stand.mask | stand.refuge.ways_past[0] if not other.goals else stand.mask
    return taken


def _two_way(layout: Layout, run: Exposure) -> list[int]:
    """The run's single line, as a train that comes the other way would take it."""
    parts = ((number, layout.sections[number]) for number in run.sections)
    return [layout.back(number) for number, part in parts if not (part.running or part.fouled)]


def gives_way_to(
    paths: Paths, movement: Movement, stand: Standing, movements: list[Movement]
) -> Movement | None:
    """A train of a higher class that this one would hold up by leaving the refuge at `stand`."""
    if stand.refuge is None or _is_on_through_line(paths, stand):
        return None
    standing = movement.speed_mps < STANDING_MPS
    rivals = [
        other
        for other in movements
        if other.priority < movement.priority and other.goals
        if not (standing and is_held(paths.layout, other))  # it may be waiting for this one
    ]
    if not rivals:
        return None
    run = exposure(paths, movement, stand, movements)
    single, until_s = _two_way(paths.layout, run), run.clear_in_s + HEADWAY_S
    either_way = {*single, *run.sections}
    for other in rivals:
        beyond = _timeline(paths, other, paths.stand_of(other))
        if either_way.isdisjoint(other.held) and beyond.keys().isdisjoint(either_way):
            continue
        forecast = Forecast(paths, other)
        if min(forecast.due_in_s(single), default=until_s) < until_s:
            return other
        following = [] if forecast.is_in(run.sections) else forecast.due_in_s(run.sections)
        if following and following[-1] < until_s:
            wait_s = following[0] - run.starts_in_s
            if wait_s < max(LONGEST_WAIT_TO_BE_PASSED_S, run.clear_in_s - following[-1]):
                return other
    return None


def _is_on_through_line(paths: Paths, stand: Standing) -> bool:
    """Waiting there, on a double line, would only send the other train round by the loop."""
    section = paths.layout.sections[stand.berth[-1]]
    return bool(section.running) and stand.refuge != DEAD_END


def will_wait(paths: Paths, movement: Movement, stand: Standing, movements: list[Movement]) -> bool:
    """Whether a train will have to stop in a refuge, and so should leave the main line free."""
    if stand.refuge is None or stand.leg is None:
        return False
    run = exposure(paths, movement, stand, movements)
    single = set(_two_way(paths.layout, run))
    for other in movements:
        if other.goals and other.held[other.head] in single:
            clears_in_s = max(Forecast(paths, other).due_in_s(paths.layout.turned(run.sections)))
            if other.priority <= movement.priority or clears_in_s > run.starts_in_s:
                return True
    return gives_way_to(paths, movement, stand, movements) is not None
