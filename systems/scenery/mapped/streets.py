"""The streets of a town that no map shows: districts, each a grid that is square to its railway."""

import numpy as np
import shapely

from components.maps import WayKind
from systems.scenery.land import Land
from systems.scenery.map_shapes import Column, any_within, chance_at, points_of, spots_of
from systems.scenery.mapped.index import MapIndex
from systems.scenery.mapped.line_roads import BESIDE_M
from systems.scenery.mapped.roads import RoadPoints, Roads, laid, road_rows
from systems.scenery.mapped.towns import TOWN, Towns
from systems.scenery.mapped.track_lines import TrackLines

DISTRICT_M, WANDER_M = 560.0, 110.0  # between corners, and how far each strays from its place
BLOCK_M = (104.0, 66.0)  # along the railway, and across
STEP_M = 11.0
EDGE_M = 14.0  # a street along the railway keeps this far from the edge of its district
FENCE_M = 15.0  # a street stops this far from a track
SPAN_M, LONGEST_SPAN_M = 42.0, 190.0  # a bridge starts this far from the track
STEEPEST = 0.2


class Districts:
    """A district is worked out alone, so it is the same whichever tile asks first."""

    def __init__(self, land: Land, index: MapIndex, towns: Towns, tracks: TrackLines) -> None:
        self._land, self._index, self._towns, self._tracks = land, index, towns, tracks

    def streets(self, column: int, row: int, others: Column) -> Roads:
        """Those inside a district, and the main roads along its south and west sides."""
        corners = _corners(column, row)
        if self._is_open_country(corners):
            return Roads.joined([])
        sides = shapely.linestrings(points_of(corners[[[0, 1], [3, 0]]]))
        blocks, lengthwise = self._blocks(corners)
        blocks = blocks[~(lengthwise & any_within(blocks, others, 20.0))]
        points = RoadPoints.along(np.concatenate([sides, blocks]), STEP_M)
        wanted = self._wanted(points.spot)
        if not wanted.any():
            return Roads.joined([])
        land = self._land.sample(points_of(points.spot))
        rise = abs(np.diff(land.natural, prepend=0)) * (points.along_m > 0) / STEP_M
        good = wanted & (land.track_m > FENCE_M) & (land.depth < -0.5) & (rise < STEEPEST)
        runs = []
        for road in range(len(sides)):
            near = (points.road == road) & (land.track_m < SPAN_M)
            for run in _runs(near, points.road):
                span = np.arange(run[0] - 1, min(run[-1] + 2, len(good)))
                if self._may_bridge(points, span, good, land.natural - land.rail_z):
                    runs.append((span, WayKind.SECONDARY, True))
                    good[run] = False
        for run in _runs(good, points.road):
            main = points.road[run[0]] < len(sides)
            if len(run) > 2:
                runs.append((run, WayKind.SECONDARY if main else WayKind.STREET, False))
        ends = np.array([points.spot[run[[0, -1]]] for run, _, _ in runs]).reshape(-1, 2)
        rows = road_rows(np.array([kind for _, kind, _ in runs], int))
        rows["bridge"] = [bridge for _, _, bridge in runs]
        return laid(shapely.linestrings(points_of(ends)), rows, self._tracks)

    def planned(self, column: int, row: int) -> Roads:
        """The streets of its grid, before any is fitted to the ground or the line."""
        blocks = self._blocks(_corners(column, row))[0]
        starts = spots_of(shapely.get_coordinates(shapely.get_point(blocks, 0)))
        blocks = blocks[~self._towns.has_roads(starts)]
        rows = road_rows(np.full(len(blocks), WayKind.STREET))
        return Roads(blocks, rows, np.full(len(blocks), None, object))

    def _blocks(self, corners: Column) -> tuple[Column, Column]:
        """As `_grid`, cut off at the district's edges."""
        blocks, lengthwise = self._grid(complex(corners.mean()), corners[1] - corners[0])
        outline = shapely.polygons(points_of(corners))
        inner = outline.buffer(-EDGE_M)
        shapely.prepare([outline, inner])
        whole = shapely.contains(inner, blocks)
        cut = ~whole & ~lengthwise & shapely.intersects(outline, blocks)
        blocks[cut] = shapely.intersection(blocks[cut], outline)
        keep = (whole | cut) & (shapely.length(blocks) > 2 * STEP_M)
        return blocks[keep], lengthwise[keep]

    def _is_open_country(self, corners: Column) -> bool:
        """A quick look, which will do where all that is built follows the smooth country."""
        if self._index.exists or len(self._index.painted):
            return False
        steps = np.linspace(0, 1, 14)
        south, north = (a + (b - a) * steps for a, b in (corners[:2], corners[:1:-1]))
        spots = south + (north - south) * steps[:, None]
        return bool(self._towns.at(spots.ravel()).built.max() < TOWN / 2)

    def _wanted(self, spots: Column) -> Column:
        wanted = ~self._towns.has_roads(spots)
        if wanted.any():
            wanted &= self._towns.at(spots, self._index.land_use(spots)).wanting > TOWN
        return wanted

    def _grid(self, middle: complex, side: complex) -> tuple[Column, Column]:
        """The lines between crossroads, and which of them run along the railway."""
        origin, way = self._tracks.nearest(middle, DISTRICT_M) or (middle, side / abs(side))
        own, reach_m = (middle - origin) / way, 0.72 * DISTRICT_M + WANDER_M
        x = np.arange(own.real - reach_m, own.real + reach_m, BLOCK_M[0])
        y = BESIDE_M + BLOCK_M[1] * np.arange(2 * DISTRICT_M // BLOCK_M[1])
        y = np.concatenate([-y[::-1], y])
        nodes = origin + way * (x + 1j * y[abs(y - own.imag) < reach_m, None])
        along = np.stack([nodes[:, :-1], nodes[:, 1:]], axis=-1).reshape(-1, 2)
        across = np.stack([nodes[:-1], nodes[1:]], axis=-1).reshape(-1, 2)
        across = across[chance_at(across.mean(axis=1), 3) > 0.2]
        ends = np.concatenate([along, across])
        return shapely.linestrings(points_of(ends)), np.arange(len(ends)) < len(along)

    def _may_bridge(self, points: RoadPoints, span: Column, good: Column, cut_m: Column) -> bool:
        ends, tracks = span[[0, -1]], self._tracks
        if np.ptp(points.road[ends]) or not good[ends].all() or cut_m[span].min() < -3.5:
            return False
        line = shapely.linestrings(points_of(points.spot[ends]))
        crossed = tracks.tree.query(line, "intersects")
        plain = not (tracks.bridge | tracks.tunnel | tracks.street)[crossed].any()
        return plain and len(crossed) > 0 and line.length < LONGEST_SPAN_M


def _corners(column: int, row: int) -> Column:
    corners = (complex(column, row) + np.array((0, 1, 1 + 1j, 1j))) * DISTRICT_M
    strays = chance_at(corners, 1) - 0.5 + 1j * (chance_at(corners, 2) - 0.5)
    return corners + WANDER_M * 2 * strays


def _runs(marked: Column, road: Column) -> list[Column]:
    at = np.flatnonzero(marked)
    breaks = (np.diff(at) > 1) | (np.diff(road[at]) != 0)
    return np.split(at, np.flatnonzero(breaks) + 1) if len(at) else []
