"""Which of the tracks laid so far pass close to some points on the ground."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.content.laying.clothoids import Floats
from game.content.laying.track_plans import OUTLINE_STEP_M, TrackPlan, TrackPlans
from systems.core.remembering import RecentAnswers

Ground = NDArray[np.complex128]
CELL_M = 120.0  # more than a segment, so a track that is near has a spot in a touching square
_AT_ONCE = 2_000_000  # distances
_ABREAST = RecentAnswers(1024)


class Abreast(NamedTuple):
    """The points that have a track beside them, and for each the nearest place on it."""

    track_plan: TrackPlan
    rows: NDArray[np.int64]
    at_m: Floats
    left_m: Floats  # of the track, that the point is
    heading: Floats
    z: Floats
    cant: Floats


def near(points: Ground, others: Ground) -> NDArray[np.bool_]:
    """Which points are in the same square of a grid as one of the others, or a touching one."""

    def cells(places: Ground) -> NDArray[np.int64]:
        column, row = (np.floor(n / CELL_M).astype(np.int64) for n in (places.real, places.imag))
        return (column << 32) + row

    if not len(others):
        return np.zeros(len(points), bool)
    around = [(column << 32) + row for column in (-1, 0, 1) for row in (-1, 0, 1)]
    own, known = cells(points), np.sort(np.unique(cells(others))[:, None] + around, axis=None)
    return np.asarray(known[np.searchsorted(known[:-1], own)] == own)


def neighbours(track_plans: TrackPlans, points: Ground, within_m: float) -> Iterator[Abreast]:
    plans = list(track_plans.all)
    if network := track_plans.network:
        segments = network.spans.segments
        close = segments["track"][near(segments["x"] + 1j * segments["y"], points)]
        plans += [track_plans.of_network(number) for number in np.unique(close).tolist()]
    circle, spots = _circle_round(points), points.tobytes()
    for plan in dict.fromkeys(plans):
        if stretch_m := plan.stretch_near(*circle):
            inputs = plan.figures(*stretch_m), spots, within_m
            found = _ABREAST.get(inputs, partial(_abreast_figures, plan, points, within_m))
            if len(found[0]):
                yield Abreast(plan, *found)


def _abreast_figures(track_plan: TrackPlan, points: Ground, within_m: float) -> tuple[Any, ...]:
    return abreast(track_plan, points, within_m)[1:]


def _circle_round(points: Ground) -> tuple[complex, float]:
    middle = complex(points.mean())
    return middle, float(np.abs(points - middle).max()) + 3 * CELL_M


def _nearest(points: Ground, others: Ground) -> NDArray[np.int64]:
    gaps = points[:, None] - others
    return np.asarray((gaps.real**2 + gaps.imag**2).argmin(axis=1))


def abreast(track_plan: TrackPlan, points: Ground, within_m: float) -> Abreast:
    posts_m, outline = track_plan.outline(*_circle_round(points))
    if len(posts_m):
        close = near(outline, points)
        posts_m, outline = posts_m[close], outline[close]
    rows = np.flatnonzero(near(points, outline))
    batches = np.array_split(rows, 1 + len(rows) * len(outline) // _AT_ONCE) if len(rows) else []
    nearest = np.concatenate([rows[:0], *(_nearest(points[batch], outline) for batch in batches)])
    close = np.abs(points[rows] - outline[nearest]) < within_m + 2 * OUTLINE_STEP_M
    rows, at_m = rows[close], posts_m[nearest[close]]
    if not len(rows):
        return Abreast(track_plan, rows, *np.empty((5, 0)))
    line, gap = track_plan.line, np.zeros(len(rows), complex)
    for _ in range(4):  # each step moves along the track to where the point seems abreast
        at_m = at_m + gap.real / line.plan.scale_at(at_m)
        at_m = np.clip(at_m, track_plan.from_m, track_plan.to_m)
        (x, y, heading), z, _, cant = line.beside(at_m, track_plan.offset)
        gap = (points[rows] - x - 1j * y) * np.exp(-1j * heading)
    keep = (np.abs(gap.imag) < within_m) & (np.abs(gap.real) < 0.1)
    return Abreast(track_plan, rows[keep], *(a[keep] for a in (at_m, gap.imag, heading, z, cant)))
