"""What a GPX, GeoJSON or KML file or a survey table holds: lines and named points."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tags = dict[str, str]


@dataclass(frozen=True, eq=False)
class Shape:
    """A line, or a single point. Its tags are OpenStreetMap's, where the file has any."""

    points: NDArray[np.float64]  # rows of x, y, z and a survey's radius; NaN where none is given
    tags: Tags


@dataclass(eq=False)
class MapFile:
    file: str
    in_degrees: bool = True
    ways: list[Shape] = field(default_factory=list)
    spots: list[Shape] = field(default_factory=list)
    outlines: list[Shape] = field(default_factory=list)
    links: list[str] = field(default_factory=list)  # to other files, which are not followed
    is_survey: bool = False  # its heights are then the rail's own
    notes: list[str] = field(default_factory=list)

    def add(self, positions: Iterable[Sequence[Any]], tags: Tags) -> None:
        rows = _rows(positions)
        if self.in_degrees and len(rows) > 2:
            rows = _without_lost_fixes(rows)
        if rows:
            (self.ways if len(rows) > 1 else self.spots).append(Shape(np.array(rows, float), tags))

    def add_outline(self, positions: Iterable[Sequence[Any]], tags: Tags) -> None:
        if rows := _rows(positions):
            self.outlines.append(Shape(np.array(rows, float), tags))


def _rows(positions: Iterable[Sequence[Any]]) -> list[tuple[Any, ...]]:
    return [
        (p[0], p[1], math.nan if len(p) < 3 or p[2] is None else p[2], math.nan)
        for p in positions
        if len(p)
    ]


def _without_lost_fixes(rows: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """A logger with no fix writes 0, 0."""
    reach = np.abs(np.array(rows, float)[:, :2]).max(axis=1)
    return list(compress(rows, reach != 0)) if np.median(reach) > 1 else rows
