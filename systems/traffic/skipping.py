"""Takes a busy day's earlier trains up near where they should be by now, to save running them."""

import math
from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from components.railway import Movement
from components.sessions import Berth, Instruction, Service, Session, WorkingSpec
from systems.signalling.paths import Paths
from systems.signalling.priority import running_s
from systems.traffic import services
from systems.traffic.goals import plan_goals

LONG_AWAY_S = 600.0  # a train that left its last stop longer ago starts on the line beyond it


def skip_ahead(paths: Paths, session: Session, until_s: float) -> None:
    """Each train that bears on no other starts at the last stop that it should have left."""
    linked = services.linked_symbols(session.services)
    for service in services.due(session, until_s):
        working, listed = service.working, service.working.instructions
        if service.symbol in linked or working.start_s is None or not working.consist:
            continue
        shift_s = (service.due_s or 0.0) - working.start_s  # its random delay too
        gone = [n for n, i in enumerate(listed) if i.berths and _away_s(i) + shift_s <= until_s]
        if gone and gone[-1] == len(listed) - 1 - listed[-1].exits:
            services.note_start(session, service)
            session.finished.add(service.symbol)
        elif gone:
            rest = listed[gone[-1] :]
            later = replace(
                working, berths=rest[0].berths, heading=0, instructions=rest, speed_mps=0.0
            )
            if start := _start_of(paths, later):
                service.working, service.due_s = later, _away_s(rest[0]) + shift_s - rest[0].dwell_s
                away_s = until_s - shift_s - _away_s(rest[0])
                if away_s > LONG_AWAY_S and (further := _under_way(paths, later, start, away_s)):
                    service.working, service.due_s = further, until_s


def _away_s(instruction: Instruction) -> float:
    time_s = instruction.arrive_s if instruction.depart_s is None else instruction.depart_s
    return math.inf if time_s is None or instruction.verb == "pass" else time_s


def _start_of(paths: Paths, working: WorkingSpec) -> Movement | None:
    assert working.consist
    length_m = working.consist.root.longest_m
    return next(services.starting_places(paths.layout, Service("", working), length_m), None)


def _under_way(
    paths: Paths, working: WorkingSpec, start: Movement, away_s: float
) -> WorkingSpec | None:
    """From the end of the last block that its times would have it reach, on its way to a stop."""
    left, bound_for = working.instructions[:2]
    due_s = bound_for.depart_s if bound_for.arrive_s is None else bound_for.arrive_s
    if due_s is None or not away_s < (run_s := due_s - _away_s(left)):
        return None
    layout, road = paths.layout, _road(paths, start, bound_for)
    times_s = [*accumulate(running_s(layout, start, [section]) for section in road)]
    reached = bisect_left(times_s, away_s / run_s * times_s[-1]) if road else 0
    for section in (layout.sections[number] for number in reversed(road[:reached])):
        if section.ends_block and section.piece and section.links:
            berth = Berth(section.track, *sorted((section.entry_km, section.exit_km)))
            way, rest = section.direction, working.instructions[1:]
            further = replace(working, berths=(berth,), heading=way, instructions=rest)
            there = _start_of(paths, further)
            has_road = there and plan_goals(paths, there, rest[:1], 0, lambda _: None)[1] is None
            return further if has_road else None
    return None


def _road(paths: Paths, start: Movement, bound_for: Instruction) -> list[int]:
    """The sections of a train's best path, with any reversals. Empty if there is none."""
    goals, _ = plan_goals(paths, start, [bound_for], 0, lambda _: None)
    at, direction, leg, road = start.held[start.head], start.direction, paths.leg_of(goals), []
    while leg:
        if leg.goal.direction != direction:
            at, direction = paths.layout.back(at), leg.goal.direction
        if (found := leg.search.reach(at)) is None:
            return []
        road += [step.section for step in reversed(leg.search.trail(found))]
        at, leg = road[-1], leg.then
    return road
