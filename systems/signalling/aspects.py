"""What the signals along an authority show."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from components.railway import AspectRules, Movement
from components.signal_systems import shown_as
from components.signals import AspectSpec
from systems.signalling.layout import Layout, SignalPost

ROOM_TO_STOP = 0.95  # of the braking distance, which a distant signal stands at exactly
LONG_BLOCK = 2.0  # braking distances: it counts as two blocks


class Indication(NamedTuple):
    """The state of the line beyond a signal."""

    signal: int
    to_end_m: float  # of the authority
    blocks: int = 0
    road: str = "straight"
    parts_at: int = -1  # the section after which the route first diverges
    parts_to: int = -1
    leads_to: int = -1  # the last section of the block
    speed_mps: float = math.inf  # through the points of its block, if they slow a train
    points_m: float = 0.0  # from it to the last of them
    next_mps: float = math.inf  # the next main signal's `speed_mps`
    junction_in: int = 0  # signals further on, where the road diverges through such points
    passable: bool = False  # it has failed at stop, and a train has authority to pass it


def indications(layout: Layout, movement: Movement, occupied: bool = False) -> list[Indication]:
    """For each signal from the end of a train's authority back to the train.

    Blocks that are too short to stop in count as one, so the first caution always leaves room.
    `occupied` says that cars stand beyond the authority, before any further signal.
    """
    held = movement.held[: max(len(movement.held) - movement.uncleared, movement.head + 1)]
    found: list[Indication] = []
    ahead = Indication(-1, 0.0)  # the signal after this one, or the end of the authority
    road = "occupied" if (occupied or movement.call_on) and not movement.uncleared else "straight"
    parting = -1, -1
    leads_to, exit_m = held[-1], 0.0
    for index in range(len(held) - 1, movement.head - 1, -1):
        section = layout.sections[held[index]]
        for number in reversed(section.signals):
            post = layout.posts[number]
            to_end_m = exit_m + abs(section.exit - post.point)
            if post.kind != "main":
                ahead = Indication(number, to_end_m, _blocks(post, to_end_m, ahead), ahead.road)
            elif index == len(held) - 1:
                ahead = Indication(number, 0.0)
            else:
                blocks = 1 if road == "occupied" else _blocks(post, to_end_m, ahead)
                ahead = Indication(number, to_end_m, blocks, road, *parting, leads_to)
                road, parting, leads_to = "straight", (-1, -1), held[index]
            found.append(ahead)
        exit_m += section.length_m
        if index > movement.head and layout.sections[held[index - 1]].links[0][0] != held[index]:
            road, parting = road.replace("straight", "diverging"), (held[index - 1], held[index])
    return found


def _blocks(post: SignalPost, to_end_m: float, ahead: Indication) -> int:
    if ahead.road == "occupied" or ahead.to_end_m < ROOM_TO_STOP * post.braking_m:
        return 1
    return ahead.blocks + 1 + (to_end_m - ahead.to_end_m > LONG_BLOCK * post.braking_m)


def with_speeds(
    layout: Layout, movement: Movement, found: list[Indication], steps_mps: tuple[float, ...]
) -> list[Indication]:
    """Adds what a train's `indications` say of speed, each rounded down to one of `steps_mps`."""
    held = movement.held[movement.head :]
    starts = {layout.sections[number].guard: index for index, number in enumerate(held)}
    done, next_mps, junction_in = [], math.inf, 0
    for one in found:
        own_mps, points_m = math.inf, 0.0
        onward = held[starts.get(one.signal, len(held)) :]
        if one.leads_to in onward:
            block = tuple(onward[: onward.index(one.leads_to) + 1])
            own_mps, points_m = through_points(layout, block)
        if steps_mps and own_mps < math.inf:
            own_mps = shown_as(own_mps, steps_mps)
        done.append(
            one._replace(
                speed_mps=own_mps, points_m=points_m, next_mps=next_mps, junction_in=junction_in
            )
        )
        if layout.posts[one.signal].kind == "main":
            next_mps = own_mps
            diverges = one.road == "diverging" and own_mps < math.inf
            junction_in = 1 if diverges else junction_in + bool(junction_in)
        else:
            next_mps, junction_in = math.inf, junction_in + bool(junction_in)
    return done


def through_points(layout: Layout, block: tuple[int, ...]) -> tuple[float, float]:
    """`block` starts with the section that ends at its signal."""
    if (key := ("points speed", block)) not in layout.memo:
        turned, slowest_mps, gone_m, points_m = False, math.inf, 0.0, 0.0
        for before, number in pairwise(block):
            section = layout.sections[number]
            turned = turned or any(lie for _, lie in layout.link(before, number).settings)
            gone_m += section.length_m
            if section.fouled:
                slowest_mps, points_m = min(slowest_mps, section.limit_mps), gone_m
        fastest_mps = max((layout.sections[number].limit_mps for number in block), default=0.0)
        slows = turned and slowest_mps < fastest_mps - 1
        layout.memo[key] = (slowest_mps, points_m) if slows else (math.inf, 0.0)
    speed_and_reach: tuple[float, float] = layout.memo[key]
    return speed_and_reach


def aspect_of(rules: AspectRules, kind: str, found: Indication, head: str = "") -> AspectSpec:
    """The first rule that fits. A main signal with a clear block never falls back to stop."""
    blocks, road = found.blocks, found.road
    fitting = (
        aspect
        for aspect in (*rules.aspects, *AspectRules().aspects)
        if aspect.kind == kind and aspect.blocks <= blocks and aspect.road in ("any", road)
        if aspect.blocks or not blocks or kind != "main"
        if (not aspect.heads or head in aspect.heads)
        and aspect.junction_in in (0, found.junction_in)
        if aspect.speed_mps is None or found.speed_mps <= aspect.speed_mps + 0.01
        if aspect.next_mps is None or found.next_mps <= aspect.next_mps + 0.01
    )
    return next(fitting)


def warning_m(layout: Layout, rules: AspectRules, movement: Movement) -> float:
    """How far before the end of a train's authority the signals begin to warn of it."""
    movement = replace(movement, uncleared=0) if movement.uncleared else movement
    best = max(aspect.blocks for aspect in rules.aspects)
    return max((i.to_end_m for i in indications(layout, movement) if i.blocks < best), default=0.0)
