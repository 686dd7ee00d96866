"""The outlines that bodies are drawn to."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from systems.render.geometry import Span

Curve = Sequence[Span]  # a figure against height, or against a share of the width
# The plan of an end: the share of its depth, at a share of the half width
ROUND: Curve = ((0.3, 0.0), (0.62, 0.1), (0.84, 0.32), (0.96, 0.65), (1.0, 1.0))
BOWED: Curve = ((0.15, 0.0), (0.55, 0.14), (0.9, 0.45), (1.0, 1.0))
CHAMFERED: Curve = ((0.62, 0.0), (1.0, 1.0))
PROW: Curve = ((0.04, 0.0), (0.92, 0.62), (1.0, 1.0))
_SLIGHT_RAD = 0.06  # a corner that turns by less than this is left alone


def value_at(curve: Curve, place: float) -> float:
    if place <= curve[0][0]:
        return curve[0][1]
    for (low, start), (high, end) in pairwise(curve):
        if place <= high:
            return start + (end - start) * (place - low) / (high - low)
    return curve[-1][1]


def rounded(path: Sequence[Sequence[float]], reach: float) -> list[Any]:
    """Each corner gives way to a curve, which begins up to `reach` before it."""
    points = [tuple(path[0])]
    for before, at, after in zip(path, path[1:], path[2:], strict=False):
        back, on = math.dist(before, at), math.dist(at, after)
        along = sum((b - a) * (c - b) for a, b, c in zip(before, at, after, strict=True))
        turn = math.acos(max(min(along / (back * on or 1.0), 1.0), -1.0))
        if turn < _SLIGHT_RAD or not back * on:
            points.append(tuple(at))
            continue
        first, last = min(reach / back, 0.42), min(reach / on, 0.42)
        steps = 1 + int(turn / 0.45)
        for share in (step / steps for step in range(steps + 1)):
            start, end = first * (1 - share) ** 2, last * share**2
            points.append(
                tuple(
                    b + (a - b) * start + (c - b) * end
                    for a, b, c in zip(before, at, after, strict=True)
                )
            )
    return [*points, tuple(path[-1])]


def arched(floor: float, eaves: float, top: float, half_width: float, tuck: float = 0.0) -> Curve:
    """Upright sides under a curved roof. `tuck` turns the foot of the sides under."""
    rise = top - eaves
    foot = (
        ((floor, half_width - tuck), (floor + 0.5, half_width)) if tuck else ((floor, half_width),)
    )
    roof = ((0.0, 1.0), (0.45, 0.9), (0.8, 0.64), (1.0, 0.25))
    return (*foot, *((eaves + rise * up, half_width * out) for up, out in roof))
