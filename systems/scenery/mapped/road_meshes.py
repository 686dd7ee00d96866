"""A tile's roads, as strips that `roads.glsl` marks out, with their banks and lamps."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import shapely

from components.maps import WayKind
from systems.render.mesh import Mesh, Paint, Vertices, placed
from systems.scenery.chords import FAR_M
from systems.scenery.earthworks import CUTTING_M
from systems.scenery.map_shapes import Column, any_within, grown, inside, points_of
from systems.scenery.mapped.designs import picked
from systems.scenery.mapped.faces import faces
from systems.scenery.mapped.land_map import map_of
from systems.scenery.mapped.road_bridges import RoadStrips, between, build_banks, build_bridges
from systems.scenery.mapped.roads import FOOTWAY_M, UNDER_RAIL_M, RoadPoints, Roads, surface_heights
from systems.scenery.mapped.towns import TOWN
from systems.scenery.mapped.tramways import HALF_M
from systems.scenery.site import TileSite, TileWorks

SURFACES = (
    "#4a4c51", "#484a4f", "#4a4c51", "#4f5156", "#54565a", "#595a5d", "#706c6c", "#706c64",
    "#6a6866",
)  # fmt: skip
PAVED_AS = WayKind.PEDESTRIAN  # in a town, a path or farm track is paved like this
REACH_M = (130.0, 450.0, 900.0)  # from the track, by detail; further off, roads are only painted
STEP_M, NEAR_TRACK_STEP_M = (9.0, 6.0, 5.0), 3.0
JUNCTION_M = 7.0  # markings stop this short of one
TRACK_M = 3.2  # from a track to the middle of a footway, at least
SUNK_M, BROW_M = 1.2, 0.6  # the most that a road is lowered under rails, and an edge is raised
LAMP_M, LAMP_REACH_M = 36.0, (60.0, 140.0, 200.0)
POST = Paint("#7c8082")


def build_roads(site: TileSite, works: TileWorks) -> Iterator[None]:
    land_map = map_of(site.land)
    roads = land_map.roads.within(grown(site.bounds, 10.0))
    minor = (roads.rows["kind"] == WayKind.PATH) & (site.detail == 0)
    roads = roads.only(~minor | roads.rows["bridge"])
    if not len(roads.lines) or not len((strips := _strips(site, roads)).road):
        return
    yield
    rows, middle = roads.rows[strips.road], strips.middle + complex(*site.origin[:2])
    built = land_map.towns.at(middle).built > TOWN
    built |= roads.beside_tramway()[strips.road] & (rows["width_m"] >= 2 * HALF_M[0] - 0.1)
    town = built & (rows["kind"] > WayKind.MOTORWAY) & (rows["kind"] <= WayKind.LANE)
    ends_m = np.column_stack(
        [strips.along_m[:, 0], shapely.length(roads.lines)[strips.road] - strips.along_m[:, 1]]
    )
    at_junction = ((ends_m < JUNCTION_M - 2) & rows["junctions"]).any(axis=1) & ~rows["bridge"]
    gap_m = site.clearance(points_of(strips.middle), LAMP_REACH_M[site.detail])
    wanted = town | (rows["bridge"] & (rows["kind"] < WayKind.LANE))
    footways = _footways(site, strips, roads, wanted)
    strips = strips.widened(rows["width_m"] / 2 + FOOTWAY_M * footways.any(axis=1))
    keep = ~strips.fouls(site, 0.0, 0.0)
    strips, rows = strips.only(keep), rows[keep]
    town, at_junction, gap_m, built = town[keep], at_junction[keep], gap_m[keep], built[keep]
    banked = (strips.raised_m > 0.3) & ~roads.beside_tramway()[strips.road]
    footways = footways[keep] | banked[:, None]
    works.roads.add(_surface(strips, rows, footways, town, at_junction, built))
    yield
    spanning = rows["bridge"] | ((strips.raised_m > 2.5) & (gap_m < 9))
    build_bridges(site, works, strips.only(spanning), roads)
    yield
    build_banks(site, works, strips.only(~spanning & (strips.raised_m > 0.3)))
    lit = town & ~at_junction & footways[:, 0] & (gap_m < LAMP_REACH_M[site.detail])
    _lamps(site, works, strips.only(lit), roads)


def _footways(site: TileSite, strips: RoadStrips, roads: Roads, wanted: Column) -> Column:
    """On the right of each, and on the left: not across another road, nor on a track."""
    found = np.zeros((len(wanted), 2), bool)
    if wanted.any():
        own, rows = strips.only(wanted), roads.rows
        out = own.left * ((rows["width_m"][own.road] + FOOTWAY_M) / 2)[:, None]
        spots = np.stack([own.spot - out, own.spot + out], axis=1)  # strip, side and end
        others = roads.only((rows["kind"] <= WayKind.LANE) & ~rows["bridge"])
        lines = shapely.linestrings(points_of(spots.reshape(-1, 2)) + site.origin[:2])
        blocked = any_within(lines, others.lines, others.rows["width_m"] / 2).reshape(-1, 2)
        blocked |= site.clearance(points_of(spots.mean(axis=2)), TRACK_M + 1) < TRACK_M
        raised = (rows["bridge"][own.road] | (own.raised_m > 2)) & ~roads.beside_tramway()[own.road]
        found[wanted] = ~blocked | raised[:, None]
    return found


def _strips(site: TileSite, roads: Roads) -> RoadStrips:
    """Those whose middles are in the tile."""
    origin, raised = complex(*site.origin[:2]), roads.levels.astype(bool)
    crossing = np.array([bool(each and each.crossings) for each in roads.levels])
    points = RoadPoints.along(
        roads.lines, np.where(crossing, NEAR_TRACK_STEP_M, STEP_M[site.detail])
    )
    first = np.flatnonzero(np.diff(points.road) == 0)
    first = first[inside((points.spot[first] + points.spot[first + 1]) / 2, site.bounds)]
    near = map_of(site.land).tracks.away_m(points.spot[first]) < REACH_M[site.detail]
    first = first[near | raised[points.road[first]]]
    used, pairs = np.unique(np.column_stack([first, first + 1]), return_inverse=True)
    points, pairs = points.only(used), pairs.reshape(-1, 2)
    half_m = roads.rows["width_m"][points.road] / 2 + FOOTWAY_M / 2
    spots = points.spot[:, None] - origin + np.outer(points.left * half_m, (1, 0, -1))
    ground = site.ground(points_of(spots.ravel())).reshape(-1, 3)
    z = surface_heights(roads, points, ground[:, 1], lambda at: site.land.heights(points_of(at)))
    # It leans with the ground as far as it lies on it, and rides over any hump in the middle.
    tramway = roads.beside_tramway()[points.road]
    away_m, rail_z, _ = site.land.tracks.nearest(points_of(spots + origin), 20.0)
    tramway &= away_m[:, 1] < half_m
    lying = np.clip(1 - (z - ground[:, 1]), 0, 1) * ~tramway
    hump_m = ground[:, 1] - (ground[:, 0] + ground[:, 2]) / 2
    rise_m = (ground[:, 0] - ground[:, 2]) / 2
    # It does not follow one edge down into a cutting, whose brow would come through it.
    rise_m -= np.clip(rise_m, *np.outer((-1, 1), np.clip(hump_m, 0, BROW_M)))
    lean = rise_m / half_m * lying
    z += np.clip(-hump_m, 0, 0.25) * lying
    # Across or along rails it stays under their heads, and leans as they climb.
    left_z, middle_z, right_z = rail_z.T - UNDER_RAIL_M
    tops = z + abs(lean) * half_m - rail_z.min(axis=1)
    on_rails = (away_m[:, 1] < np.maximum(half_m, CUTTING_M)) & (tops > -UNDER_RAIL_M)
    on_rails &= z < middle_z + SUNK_M
    on_rails &= (away_m.max(axis=1) < FAR_M) & (np.ptp(rail_z, axis=1) < SUNK_M)
    z = np.where(on_rails, np.minimum(z, np.minimum(middle_z, (left_z + right_z) / 2)), z)
    lean = np.where(on_rails, (left_z - right_z) / (2 * half_m), lean)
    own = spots[:, 1], points.left, points.along_m, z, lean
    road = points.road[pairs[:, 0]]
    raised_m = (z - np.where(tramway, ground.min(axis=1), ground[:, 1]))[pairs].max(
        axis=1, initial=0
    )
    return RoadStrips._make((road, *(each[pairs] for each in own), raised_m, half_m[pairs[:, 0]]))


def _surface(
    strips: RoadStrips,
    rows: Column,
    footways: Column,
    town: Column,
    at_junction: Column,
    built: Column,
) -> Vertices:
    marked = (rows["kind"] <= WayKind.SECONDARY) & ~at_junction
    # Where roads overlap, the lesser lies under the greater.
    up_m = 0.004 * (WayKind.PATH - rows["kind"].astype(int))
    halves_m = np.where(footways, strips.half_m[:, None], rows["width_m"][:, None] / 2)
    right, left = (strips.widened(half_m) for half_m in halves_m.T)
    corners = between(right.edge(-1, 0, up_m), left.edge(1, 0, up_m))
    across_m = halves_m[:, (0, 0, 1, 1)] * (-1, -1, 1, 1)
    uv = np.stack([across_m, strips.along_m[:, (0, 1, 1, 0)]], axis=-1)
    kinds = np.minimum(rows["kind"], np.where(built, PAVED_AS, WayKind.PATH))
    colour = picked(SURFACES, (kinds + 0.5) / len(SURFACES))
    lanes = np.where(marked, rows["lanes"], 1)
    return faces(corners, uv, colour, rows["width_m"] / 2, lanes, town, marked & ~town)


@cache
def _street_lamp() -> Vertices:
    mesh = Mesh()
    mesh.tube((0, 0, -1), (0, 0, 7.5), 0.09, POST, 3, 0.06, caps=False)
    mesh.tube((0, 0, 7.5), (0, 0.8, 7.7), 0.05, POST, 3, caps=False)
    mesh.tube((0, 0.7, 7.66), (0, 1.4, 7.7), 0.13, Paint("#d8cdb8", lamp=5.0), 3, caps=False)
    return mesh.vertices()


def _lamps(site: TileSite, works: TileWorks, strips: RoadStrips, roads: Roads) -> None:
    start, end = strips.along_m.T
    share = (np.ceil(start / LAMP_M) * LAMP_M - start) / np.maximum(end - start, 1e-6)
    left = strips.left[:, 0]
    spots = strips.spot[:, 0] + np.diff(strips.spot)[:, 0] * share - left * (strips.half_m - 0.4)
    own = np.flatnonzero(share < 1)
    own = own[site.clearance(points_of(spots[own])) > 3.5]
    feet = shapely.points(points_of(spots[own]) + site.origin[:2])
    for at in own[~any_within(feet, roads.lines, roads.rows["width_m"] / 2)].tolist():
        foot = (spots[at].real, spots[at].imag, strips.z[at, 0])
        lamp = placed(_street_lamp(), foot, float(np.angle(left[at] / 1j)))
        if site.is_clear(lamp):
            works.details.add(lamp)
            works.lamps.append(lamp[-18:, :3].mean(axis=0))
