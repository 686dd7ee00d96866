"""A route's foulings, indexed by segment, so that a train asks only about the track under it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar

import numpy as np

from components.columns import Table
from components.route import Place, Route
from systems.core.entities import resource
from systems.core.remembering import RecentAnswers
from systems.track.fouling import Fouling, find_foulings
from systems.track.geometry import path_ahead
from systems.track.network import starts_of

# Fouling number n has the sides 2n and 2n + 1. A piece is the part of one side on one segment.
PIECE = np.dtype([("segment", "i8"), ("side", "i8"), ("low_m", "f8"), ("high_m", "f8")])
_FOULINGS = RecentAnswers(2)


@dataclass
class FouledTrack:
    """The pieces on segment `s` are `pieces[firsts[s] : firsts[s + 1]]`."""

    transient: ClassVar[bool] = True  # follows from the route
    route: Route | None = None
    pieces: Table = field(default_factory=lambda: np.zeros(0, PIECE))
    firsts: Table = field(default_factory=lambda: np.zeros(1, np.int64))


@lru_cache(maxsize=2)  # the signals and the collisions both ask, with a warm-up between
def foulings_of(route: Route) -> list[Fouling]:
    """An editor's next route most often has the same track."""
    return _FOULINGS.get(route.segments.tobytes(), lambda: find_foulings(route))


def fouled_track() -> FouledTrack:
    fouled, route = resource(FouledTrack), resource(Route)
    if fouled.route is not route:
        starts = starts_of(route.segments)
        lows, highs = np.array(foulings_of(route), float).reshape(-1, 2).T
        firsts = np.searchsorted(starts[1:-1], lows + 1e-6)
        counts = np.maximum(np.searchsorted(starts[1:-1], highs - 1e-6) + 1 - firsts, 0)
        sides = np.repeat(np.arange(len(lows)), counts)
        at = np.arange(len(sides)) + (firsts + counts - np.cumsum(counts))[sides]
        pieces = np.zeros(len(sides), PIECE)
        pieces["segment"], pieces["side"] = at, sides
        pieces["low_m"] = np.maximum(lows[sides], starts[at]) - starts[at]
        pieces["high_m"] = np.minimum(highs[sides], starts[at + 1]) - starts[at]
        fouled.route, fouled.pieces = route, pieces[np.argsort(at, kind="stable")]
        fouled.firsts = np.searchsorted(fouled.pieces["segment"], np.arange(len(starts)))
    return fouled


def track_fouled_by(place: Place, length_m: float) -> Iterator[tuple[Place, float]]:
    """The start and length of each stretch that a train on this track would be in the way of."""
    pieces = fouled_track().pieces
    for segment, (start_m, way) in path_ahead(place, length_m).by_segment().items():
        for _, side, *offsets_m in pieces[pieces["segment"] == segment].tolist():
            near_m, far_m = sorted(start_m + way * offset_m for offset_m in offsets_m)
            if near_m < length_m and far_m > 0:
                for other, _, low_m, high_m in pieces[pieces["side"] == side ^ 1].tolist():
                    yield Place(other, low_m), high_m - low_m
