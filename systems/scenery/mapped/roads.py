"""Roads as centre lines, and how high each point of them lies."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import shapely

from components.maps import WayKind
from systems.scenery.map_shapes import Column, points_of, spots_of, unit_spots
from systems.scenery.mapped.track_lines import TrackLines

WIDTHS_M = np.array((8.5, 7.4, 6.4, 5.6, 4.8, 3.2, 6.0, 2.8, 1.7))  # by WayKind
LANE_M, FOOTWAY_M = 3.2, 1.8
OVER_RAIL_M = 7.6  # of the road on a bridge, whose soffit clears the wires
UNDER_RAIL_M = 0.07  # of the road at a level crossing
SURFACE_M = 0.06  # above the ground
RAMP, RAMP_M = 0.07, 170.0
ABOVE_WATER_M = 4.0
ROAD = np.dtype(
    [("kind", "u1"), ("width_m", "f4"), ("lanes", "u1"), ("one_way", "?"), ("bridge", "?"),
     ("junctions", "?", 2)]
)  # fmt: skip
Heights = Callable[[Column], Column]  # of the ground at some spots
CROSSINGS_A_STEP = 100


class RoadCrossing(NamedTuple):
    """Where a road, or one that it leads to, crosses a track on the level or on a bridge."""

    along_m: float  # outside the road's own length for one that it leads to
    z: float
    segment: int
    level: bool


@dataclass
class RoadLevels:
    # Each a RoadCrossing, as a plain tuple: a city's 12,000 then cost the garbage collector nothing
    crossings: list[tuple[float, float, int, bool]] = field(default_factory=list)
    abutments: list[complex] = field(default_factory=list)  # of the whole bridge that it is part of
    tramway: tuple[Column, Column] | None = None  # metres along it, and heights, beside one


class Roads(NamedTuple):
    """Those that meet share an end."""

    lines: Column  # shapely's
    rows: Column  # of ROAD
    levels: Column  # RoadLevels, or None for one that only follows the ground

    @classmethod
    def joined(cls, parts: Iterable["Roads"]) -> "Roads":
        none = np.zeros(0, object), np.zeros(0, ROAD), np.zeros(0, object)
        return cls(*(np.concatenate(columns) for columns in zip(none, *parts, strict=True)))

    def only(self, chosen: Column) -> "Roads":
        return Roads(*(column[chosen] for column in self))

    def beside_tramway(self) -> Column:
        return np.array([bool(each and each.tramway) for each in self.levels], bool)


class RoadPoints(NamedTuple):
    """Points along roads, one road after another."""

    road: Column
    spot: Column
    along_m: Column
    left: Column  # a spot that is a metre to the left, or more at a bend

    @classmethod
    def along(cls, lines: Column, step_m: Any) -> "RoadPoints":
        points, road = shapely.get_coordinates(shapely.segmentize(lines, step_m), return_index=True)
        spot, first = spots_of(points), np.diff(road, prepend=-1) != 0
        step = np.diff(spot, prepend=0) * ~first
        run_m = np.cumsum(abs(step))
        before = unit_spots(step)
        way = unit_spots(before + (after := np.roll(before, -1)))
        bend = np.maximum((way * before.conj()).real, (way * after.conj()).real)
        return cls(road, spot, run_m - run_m[first][road], 1j * way / np.maximum(bend, 0.7))

    def only(self, chosen: Column) -> "RoadPoints":
        return RoadPoints(*(column[chosen] for column in self))


def road_rows(kinds: Any, lanes: Any = 0, one_way: Any = False, width_m: Any = 0.0) -> Column:
    """A figure that is 0 follows from the kind."""
    rows = np.zeros(len(kinds), ROAD)
    rows["kind"], rows["one_way"] = kinds, one_way
    single = rows["one_way"] & (rows["kind"] > WayKind.MOTORWAY)
    rows["lanes"] = np.where(lanes, lanes, np.where(single | (rows["kind"] > WayKind.LANE), 1, 2))
    main = rows["kind"] <= WayKind.SECONDARY
    usual_m = np.where(main & (rows["lanes"] != 2), rows["lanes"] * LANE_M + 1, WIDTHS_M[kinds])
    rows["width_m"] = np.where(np.greater(width_m, usual_m / 2), width_m, usual_m)
    return rows


def laid(lines: Column, rows: Column, tracks: TrackLines) -> Roads:
    roads = Roads(lines, rows, np.full(len(lines), None, object))
    for _ in laying(roads, tracks):
        pass
    return roads


def laying(roads: Roads, tracks: TrackLines) -> Iterator[None]:
    """Finds their junctions, bridges and crossings, in short steps."""
    lines, rows, _ = roads
    if not len(lines):
        return
    counts = shapely.get_num_coordinates(lines)
    ends = _spots(lines)[np.column_stack([counts.cumsum() - counts, counts.cumsum() - 1])]
    spots, nodes = np.unique(ends.round(1), return_inverse=True)
    nodes = nodes.reshape(-1, 2)
    wide = rows["kind"] <= WayKind.PEDESTRIAN
    rows["junctions"] = np.bincount(nodes[wide].ravel(), minlength=len(spots))[nodes] > 2
    graph = _RoadGraph(roads, nodes, spots)
    for road in np.flatnonzero(rows["bridge"]).tolist():
        graph.find_abutments(road)
    yield
    which, segments = tracks.tree.query(lines, "intersects")
    keep = ~(tracks.tunnel | tracks.bridge | tracks.street)[segments]
    which, segments = which[keep], segments[keep]
    met = shapely.point_on_surface(shapely.intersection(lines[which], tracks.lines[segments]))
    which, segments, met = (column[~shapely.is_empty(met)] for column in (which, segments, met))
    level = ~rows["bridge"][which]
    z = tracks.heights(segments, met) + np.where(level, -UNDER_RAIL_M, OVER_RAIL_M)
    figures = shapely.line_locate_point(lines[which], met), z, segments, level
    crossings = zip(*(each.tolist() for each in (which, *figures)), strict=True)
    for number, (road, *crossing) in enumerate(crossings):
        if not number % CROSSINGS_A_STEP:
            yield
        graph.spread(road, RoadCrossing(*crossing))


def surface_heights(roads: Roads, points: RoadPoints, ground: Column, heights: Heights) -> Column:
    """The least height of the road at each point, given that of the ground under it."""
    z = ground + SURFACE_M
    for road in np.unique(points.road[roads.levels[points.road].astype(bool)]).tolist():
        levels, own = roads.levels[road], slice(*np.searchsorted(points.road, (road, road + 1)))
        if levels.tramway:
            z[own] = np.maximum(z[own], np.interp(points.along_m[own], *levels.tramway))
            continue
        if levels.abutments:
            abutments = np.array(levels.abutments)
            away_m = abs(points.spot[own, None] - abutments) + 1e-3
            deck = (heights(abutments) / away_m).sum(axis=1) / (1 / away_m).sum(axis=1)
            hump_m = np.minimum(0.7 * RAMP * away_m.min(axis=1), ABOVE_WATER_M)
            z[own] = np.maximum(z[own] + hump_m * (not levels.crossings), deck + SURFACE_M)
        for crossing in map(RoadCrossing._make, levels.crossings):
            away_m = np.maximum(abs(points.along_m[own] - crossing.along_m) - 4, 0)
            drop_m = (
                RAMP * away_m + 0.004 * np.maximum(away_m - (10 if crossing.level else 80), 0) ** 2
            )
            z[own] = np.maximum(z[own], crossing.z - drop_m)
    return z


def centre_lines(roads: Roads, heights: Heights, step_m: float = 8.0) -> list[Column]:
    """Each road's x, y and z, at most `step_m` apart."""
    if not len(roads.lines):
        return []
    points = RoadPoints.along(roads.lines, step_m)
    z = surface_heights(roads, points, heights(points.spot), heights)
    return np.split(points_of(points.spot, z), np.flatnonzero(np.diff(points.road)) + 1)


def _spots(points: Column) -> Column:
    return spots_of(shapely.get_coordinates(points))


class _RoadGraph:
    def __init__(self, roads: Roads, nodes: Column, spots: Column) -> None:
        self._roads, self._nodes, self._spots = roads, nodes, spots
        self._lengths = shapely.length(roads.lines)
        self._order = np.argsort(nodes.ravel(), kind="stable")
        self._firsts = np.searchsorted(nodes.ravel()[self._order], np.arange(len(spots) + 1))

    def _meeting(self, node: int) -> list[tuple[int, int]]:
        """Each road at a node, and which of its ends is there."""
        ends = self._order[self._firsts[node] : self._firsts[node + 1]].tolist()
        return [divmod(end, 2) for end in ends]

    def _levels(self, road: int) -> RoadLevels:
        levels = self._roads.levels[road] = self._roads.levels[road] or RoadLevels()
        return levels

    def find_abutments(self, first: int) -> None:
        if self._roads.levels[first]:
            return
        bridge, abutments, seen = self._roads.rows["bridge"], self._levels(first).abutments, set()
        waiting = self._nodes[first].tolist()
        while waiting:
            if (node := waiting.pop()) in seen:
                continue
            seen.add(node)
            meeting = self._meeting(node)
            if len(meeting) == 1 or not all(bridge[road] for road, _ in meeting):
                abutments.append(complex(self._spots[node]))
            for road, end in meeting:
                if bridge[road]:
                    self._levels(road).abutments = abutments
                    waiting.append(int(self._nodes[road, 1 - end]))

    def spread(self, first: int, crossing: RoadCrossing) -> None:
        """Tells the roads that its ramps reach."""
        self._levels(first).crossings.append(crossing[:])
        reach_m = 25.0 if crossing.level else RAMP_M
        aways = crossing.along_m, self._lengths[first] - crossing.along_m
        waiting = sorted(
            (away_m, node, first)
            for away_m, node in zip(aways, self._nodes[first].tolist(), strict=True)
        )
        seen: set[int] = set()
        while waiting:
            away_m, node, came = heapq.heappop(waiting)
            if away_m > reach_m or node in seen:
                continue
            seen.add(node)
            for road, end in self._meeting(node):
                if road != came:
                    length_m = self._lengths[road]
                    along_m = length_m + away_m if end else -away_m
                    self._levels(road).crossings.append((along_m, *crossing[1:]))
                    heapq.heappush(
                        waiting, (away_m + length_m, int(self._nodes[road, 1 - end]), road)
                    )
