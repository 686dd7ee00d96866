"""Ballast, rails and buffer stops. The sleepers are painted on the ballast by its shader."""

import math
from functools import cache, lru_cache

import numpy as np

from components.columns import Table
from components.route import END, Route
from systems.render.geometry import grid_triangles
from systems.render.mesh import OPEN, Mesh, Paint, Vertices
from systems.scenery.land import beside
from systems.scenery.site import TileWorks, at_pose
from systems.scenery.track_site import TrackSite
from systems.track.geometry import place_of_end, pose_on
from systems.track.junctions import Turnout, turnouts_of

RAIL_M, HEAD_M = 0.17, 0.07  # a rail's height, and the width of its head
SHOULDER_M, TOE_M = 1.05, 2.05  # from a rail to the top and the foot of the ballast's slope
NARROW_M = 0.55, 0.7  # and where there is no room for those
DEEPEST_M = 3.0  # that the ballast reaches below the rail
SLEEPER_M = 0.65
BLADE_M = 9.0
CHORD_ERROR_M = (0.012, 0.006, 0.003)  # by detail
BALLAST_SLACK = 3.0  # times that: its edges are ragged, and a yard has a great deal of it
STEEL, RUST = Paint("#a5a3a2", gloss=1.0), Paint("#4c392e")
BALLAST_FORMAT = ("3f 3f 4f", "in_position", "in_normal", "in_place")
BALLAST_OPEN = 8  # the column of its share of the daylight


def stations(
    site: TrackSite, start_m: float = 0.0, end_m: float = math.inf, slack: float = 1.0
) -> Table:
    """Offsets close enough together for the segment's curves."""
    row, end_m = site.segment, min(end_m, site.length_m)
    bend = max(abs(row["curvature0"]), abs(row["curvature1"]), 1e-6)
    step_m = min(
        math.sqrt(8 * slack * CHORD_ERROR_M[site.detail] / bend), 10 if site.tunnel else 25
    )
    return np.linspace(start_m, end_m, math.ceil((end_m - start_m) / max(step_m, 2.0)) + 1)


def ballast(site: TrackSite, works: TileWorks) -> None:
    """Vertices of position, normal, and place: across, along in sleepers, openness and gauge."""
    if site.paved:
        return
    offsets = stations(site, slack=BALLAST_SLACK)
    track, half_m = int(site.segment["track"]), site.gauge_m / 2
    across = np.array((half_m + TOE_M, half_m + SHOULDER_M, -half_m - SHOULDER_M, -half_m - TOE_M))
    # Where two tracks' ballast overlaps, at points, the later track's lies under the other's.
    top_m = -RAIL_M - 0.004 * min(track, 1) - 0.003 * (track % 8)
    poses = site.poses(offsets)
    vertices = np.empty((len(offsets), 4, 10), np.float32)
    vertices[..., :3] = beside(poses, across, top_m, canted=True)
    vertices[:, [0, 3], 2] = poses[:, 2:3] - (0.82 if site.tunnel or site.bridge else 0.95)
    vertices[..., 3:6] = beside(poses, (0.6, 0.1, -0.1, -0.6), 1.0) - poses[:, None, :3]
    vertices[..., 6] = across
    sleepers = max(round(site.length_m / SLEEPER_M), 1)
    vertices[..., 7] = (offsets / site.length_m * sleepers)[:, None]
    vertices[..., BALLAST_OPEN], vertices[..., 9] = site.daylight(offsets)[:, None], site.gauge_m
    if not site.is_clear(bed := grid_triangles(vertices)):  # a lower track is close by
        across = (half_m + np.array(NARROW_M)[[1, 0, 0, 1]]) * np.sign(across)
        vertices[..., :2], vertices[..., 6] = beside(poses, across)[..., :2], across
        bed = site.cleared(grid_triangles(vertices))
    works.ballast.append(bed)
    if not (site.tunnel or site.bridge):  # beside a lower track, it goes on down to the ground
        toes = beside(site.poses(np.linspace(0, site.length_m, 13)), across[[0, 3]], -0.95)
        for side in np.flatnonzero((toes[..., 2] - site.ground(toes)).max(axis=0) > 0.05):
            face = vertices[:, [3 * side, 3 * side]]
            face[:, side, 2] -= DEEPEST_M - 0.95
            face[:, side, 6] *= 1.6
            works.ballast.append(site.cleared(grid_triangles(face)))


def rail(poses: Table, middle_m: float, heads_m: Table | float = HEAD_M) -> Vertices:
    """One rail along some poses: its two sides, then its head."""
    mesh, half = Mesh(), np.reshape(heads_m, (-1, 1)) / 2
    edges = middle_m + half * (0.5, 1, -1, -0.5) + np.zeros((len(poses), 1))
    section = beside(poses, edges, (-RAIL_M - 0.02, 0, 0, -RAIL_M - 0.02), canted=True)
    mesh.loft(section[:, :2], RUST)
    mesh.loft(section[:, 2:], RUST)
    mesh.loft(section[:, 1:3], STEEL)
    return mesh.vertices()


def rails(site: TrackSite, works: TileWorks) -> None:
    """Both, less the lengths that are the blades of points."""
    for side in (1, -1):
        ends = [0.0, site.length_m]
        for end, inward in ((0, 1), (1, -1)):
            if (2 * site.index + end, side) in _blades(site.route):
                ends[end] += inward * min(BLADE_M, site.length_m)
        if ends[1] - ends[0] > 0.01:
            offsets = stations(site, *ends)
            vertices = rail(site.poses(offsets), side * (site.gauge_m + HEAD_M) / 2)
            if site.tunnel:
                light = np.repeat(site.daylight(offsets), 2).reshape(-1, 2, 1)
                vertices[:, OPEN] = np.tile(grid_triangles(light).ravel(), 3)
            works.rails.add(vertices)


def diverging_side(route: Route, turnout: Turnout) -> int:
    """+1 if the reverse leg lies to the left of the normal one, looking from the toe."""
    legs = (place_of_end(route, end) for end in (turnout.normal, turnout.reverse))
    one, other = (
        pose_on(route, leg._replace(offset_m=leg.offset_m + 15.0 * leg.direction)) for leg in legs
    )
    leftward = (other.y - one.y) * math.cos(one.heading) - (other.x - one.x) * math.sin(one.heading)
    return 1 if leftward > 0 else -1


@lru_cache(maxsize=2)
def _blades(route: Route) -> set[tuple[int, int]]:
    """The end at which each blade lies, and its side looking up that segment."""
    return {
        (end, hand * diverging_side(route, turnout) * place_of_end(route, end).direction)
        for junction in route.junctions
        for turnout in turnouts_of(junction)
        for end, hand in ((turnout.normal, 1), (turnout.reverse, -1))
    }


@cache
def _buffer_stop(gauge_m: float) -> Vertices:
    mesh, frame = Mesh(), Paint("#3c3a38")
    for y in (-gauge_m / 2, gauge_m / 2):
        mesh.box((0.35, y, 0.3), (0.16, 0.14, 2.0), frame)
        mesh.tube((0.35, y, 1.15), (2.6, y, -0.75), 0.09, frame, 4)
    mesh.box((0.15, 0, 1.0), (0.3, gauge_m + 1.1, 0.38), Paint("#b5271d"))
    mesh.box((0.14, 0, 1.0), (0.3, 0.7, 0.3), Paint("#eeeae0"))
    mesh.box((0.25, 0, 1.42), (0.16, 0.18, 0.18), Paint("#ff3020", glow=0.3, lamp=2.0))
    return mesh.vertices()


def buffer_stops(site: TrackSite, works: TileWorks) -> None:
    row = site.segment
    for link, offset_m, turn in (("link0", 0.0, math.pi), ("link1", row["length_m"], 0.0)):
        if row[link] == END:
            pose = site.poses([offset_m])[0]
            works.solids.add(at_pose(_buffer_stop(site.gauge_m), pose, turn=turn))
