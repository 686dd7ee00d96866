"""All of a route's roads, mapped and generated, by place."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np
import shapely

from components.maps import LandUse, RouteMap, WayKind
from systems.scenery.land import Land
from systems.scenery.map_shapes import Bounds, Column, ShapeIndex, grown, points_of, spots_of
from systems.scenery.mapped import line_roads
from systems.scenery.mapped.index import MapIndex
from systems.scenery.mapped.roads import Roads, centre_lines, laid, laying, road_rows
from systems.scenery.mapped.streets import DISTRICT_M, WANDER_M, Districts
from systems.scenery.mapped.towns import Towns
from systems.scenery.mapped.track_lines import TrackLines
from systems.scenery.mapped.tramways import fit_to_tramways

KEPT_DISTRICTS = 128
SHORE_M = 4.0


class RoadNetwork:
    """Roads in tunnels are left out. It is whole when its `steps` have ended."""

    def __init__(self, land: Land, index: MapIndex, towns: Towns, tracks: TrackLines) -> None:
        self._land, self._districts = land, Districts(land, index, towns, tracks)
        self.steps = self._lay(index, towns, tracks)

    def _lay(self, index: MapIndex, towns: Towns, tracks: TrackLines) -> Iterator[None]:
        land = self._land
        own = index.ways.rows[_open_roads(land.plan.map)]
        rows = road_rows(own["kind"], own["lanes"], own["one_way"], own["width_dm"] / 10)
        rows["bridge"] = own["bridge"]
        lines, rows = _on_dry_land(index, _road_lines(land.plan.map).copy(), rows)
        yield
        mapped = Roads(lines, rows, np.full(len(lines), None, object))
        yield from laying(mapped, tracks)
        yield
        fit_to_tramways(mapped, tracks)
        yield
        self._lasting = Roads.joined([mapped, _from_the_route(land, index, towns, tracks)])
        self._tree = shapely.STRtree(self._lasting.lines)
        self.district = lru_cache(KEPT_DISTRICTS)(self._district)
        self.grid = lru_cache(KEPT_DISTRICTS)(self._districts.planned)

    def lasting(self, bounds: Bounds) -> Roads:
        """All but the generated streets, which cost too much to work out for distant land."""
        return self._lasting.only(np.sort(self._tree.query(shapely.box(*bounds))))

    def within(self, bounds: Bounds) -> Roads:
        """Each road whose own bounds meet these, whole."""
        streets = Roads.joined(self.district(*key) for key in self.districts(bounds))
        near = shapely.intersects(shapely.envelope(streets.lines), shapely.box(*bounds))
        return Roads.joined([self.lasting(bounds), streets.only(near)])

    def planned(self, bounds: Bounds) -> Roads:
        """As `within`, for distant land: streets are not yet fitted to the ground or the line."""
        grids = (self.grid(*key) for key in self.districts(bounds))
        return Roads.joined([self.lasting(bounds), *grids])

    def districts(self, bounds: Bounds) -> list[tuple[int, int]]:
        west, south, east, north = (math.floor(m / DISTRICT_M) for m in grown(bounds, WANDER_M))
        return list(product(range(west, east + 1), range(south, north + 1)))

    def centre_lines(self, roads: Roads, step_m: float = 8.0) -> list[Column]:
        """Each road's x, y and z."""
        return centre_lines(roads, lambda spots: self._land.heights(points_of(spots)), step_m)

    def _district(self, column: int, row: int) -> Roads:
        west, south = column * DISTRICT_M, row * DISTRICT_M
        bounds = grown((west, south, west + DISTRICT_M, south + DISTRICT_M), WANDER_M)
        return self._districts.streets(column, row, self.lasting(bounds).lines)


def _open_roads(route_map: RouteMap) -> Column:
    ways = route_map.ways.rows
    return np.flatnonzero((ways["kind"] <= WayKind.PATH) & (ways["tunnel"] == 0))


@lru_cache(maxsize=1)  # each edit of a route makes a new land on the same map
def _road_lines(route_map: RouteMap) -> Column:
    return ShapeIndex(route_map.ways).lines(_open_roads(route_map))


def _on_dry_land(index: MapIndex, lines: Column, rows: Column) -> tuple[Column, Column]:
    """Water that was painted over a road ends it at the shore, unless it is a bridge."""
    lakes = index.painted[index.painted_uses == LandUse.LAKE]
    if not (len(lakes) and len(lines)):
        return lines, rows
    water = shapely.union_all(lakes).buffer(SHORE_M)
    wet = shapely.intersects(water, lines) & ~rows["bridge"]
    parts, owners = shapely.get_parts(shapely.difference(lines[wet], water), return_index=True)
    some = shapely.length(parts) > 1
    return np.append(lines[~wet], parts[some]), np.append(rows[~wet], rows[wet][owners[some]])


def _from_the_route(land: Land, index: MapIndex, towns: Towns, tracks: TrackLines) -> Roads:
    found = list(line_roads.under_trams(tracks, ~towns.has_roads(spots_of(tracks.points[:, 0]))))
    if not index.exists:
        found += line_roads.beside_the_line(land, tracks)
        found += line_roads.at_crossings(land)
        found += line_roads.over_cuttings(land, tracks)
    rows = road_rows(np.array([kind for _, kind, _ in found], int))
    rows["bridge"] = [bridge for _, _, bridge in found]
    lines = np.array([shapely.linestrings(points_of(spots)) for spots, _, _ in found], object)
    return laid(lines, rows, tracks)
