"""A layout as arrays, for the thousands of searches that a timetable needs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.sessions import Berth
from systems.signalling.layout import Layout
from systems.signalling.refuges import refuge_at
from systems.signalling.search import cost_of
from systems.track.geometry import poses_at
from systems.traffic.marks import mark_of

Floats = NDArray[np.float64]
RUNNING_KINDS = ("main", "second", "branch")
USUAL_LENGTH_M = 30.0  # of a train, before one is chosen


class Halt(NamedTuple):
    """One way of standing in a berth."""

    station: str
    berth: Berth
    way: int
    mark: float
    section: int


class PathTree(NamedTuple):
    """The dispatcher's cheapest paths between the exits of sections."""

    costs: Floats
    before: NDArray[np.int32]  # negative at a start, and where there is no path

    def trail(self, section: int) -> list[int]:
        """From a start to the section."""
        trail = [section]
        while (section := self.before.item(section)) >= 0:
            trail.append(section)
        return trail[::-1]

    def totals(self, values: Floats) -> Floats:
        """For each section, the sum of the values along its trail."""
        totals, above = np.r_[values, 0.0], np.r_[np.maximum(self.before, -1), -1]
        while (live := np.flatnonzero(above >= 0)).size:
            totals[live] += totals[above[live]]
            above[live] = above[above[live]]
        return totals[:-1]


class SectionGraph:
    def __init__(self, layout: Layout, shows_speeds: bool = False) -> None:
        from scipy.sparse import csr_matrix

        self.shows_speeds = shows_speeds  # the limit over points then holds from the signal before
        self.layout, self.route, sections = layout, layout.route, layout.sections
        links = [
            (number, link.section, cost_of(layout, link))
            for number, section in enumerate(sections)
            for link in section.links
        ]
        starts, ends, costs = np.array(links).reshape(-1, 3).T
        pairs, shape = (starts.astype(np.int32), ends.astype(np.int32)), (len(sections),) * 2
        self._on = csr_matrix((costs, pairs), shape)
        self._back = self._on.T.tocsr()
        self._starts = np.array(layout.starts)
        self.exits = np.array([section.exit for section in sections])
        self.lengths_m = self.exits - np.array([section.entry for section in sections])
        self.wrong_m = self.lengths_m * np.array([section.running < 0 for section in sections])
        self.spots = self.spots_at(self.exits - 0.01)
        rows = self.route.segments[self.segments_at(self.exits - self.lengths_m / 2)]
        self._is_rail = np.array([track.mode == "rail" for track in self.route.tracks])[
            rows["track"]
        ]
        self._is_live = rows["wired"] | rows["conductor"]
        running = [track.kind in RUNNING_KINDS for track in self.route.tracks]
        self.line_ends = np.array(
            [
                n
                for n, section in enumerate(sections)
                if not section.links and running[section.track]
            ],
            int,
        )

    def tree(
        self, starts: Sequence[int], most: float = math.inf, backward: bool = False
    ) -> PathTree:
        from scipy.sparse.csgraph import dijkstra

        matrix = self._back if backward else self._on
        found = dijkstra(matrix, True, list(starts), True, limit=most, min_only=True)
        return PathTree(found[0], found[1])

    def segments_at(self, points: Floats) -> NDArray[np.int64]:
        found = np.searchsorted(self._starts, np.abs(points), "right") - 1
        return np.clip(found, 0, len(self.route.segments) - 1)

    def spots_at(self, points: Floats) -> NDArray[np.complex128]:
        """On the ground."""
        segments = self.segments_at(points)
        table = self.route.segments
        links = np.column_stack([table["link0"], table["link1"]])
        poses = poses_at(table, links, segments, np.abs(points) - self._starts[segments])
        return np.asarray(poses[:, 0] + 1j * poses[:, 1])

    def halts_in(self, station: str, berth: Berth) -> list[Halt]:
        marks = {way: mark_of(self.layout, berth, way, USUAL_LENGTH_M) for way in (1, -1)}
        return [
            Halt(station, berth, way, mark, self.layout.section_at(mark))
            for way, mark in marks.items()
        ]

    def is_against(self, halt: Halt) -> bool:
        return self.layout.sections[halt.section].running < 0

    def suits_no_train(self, trail: list[int]) -> bool:
        """It joins an electric tramway or metro to a main line that has no current."""
        rail, live = self._is_rail[trail], self._is_live[trail]
        return bool((rail & ~live).any() and (live & ~rail).any())

    def is_single_line(self, number: int) -> bool:
        """Whether a section is plain two-way track where trains cannot pass."""
        section = self.layout.sections[number]
        if section.piece is None or section.running:
            return False
        refuge = refuge_at(self.layout, number)
        return not (refuge and refuge.opposing)

    def length_m(self, trail: Sequence[int], from_point: float, to_point: float) -> float:
        whole_m = self.layout.length_of(trail[1:]) - (self.exits[trail[-1]] - to_point)
        return float(whole_m + self.exits[trail[0]] - from_point)

    def points_along(self, trail: Sequence[int], from_point: float, along_m: Floats) -> Floats:
        """Those that lie some way on from a point in the first section of a trail."""
        exits = self.exits[list(trail)]
        ends_m = np.cumsum(np.r_[exits[0] - from_point, self.lengths_m[list(trail[1:])]])
        within = np.minimum(np.searchsorted(ends_m, along_m), len(trail) - 1)
        return np.asarray(exits[within] - np.maximum(ends_m[within] - along_m, 0.01))
