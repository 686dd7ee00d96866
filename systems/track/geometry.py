"""Where a place on the track is, and how to get from it to another."""

import math

import numpy as np
from numpy.typing import NDArray

from components.columns import Table
from components.route import END, Links, Place, Pose, Route
from systems.core.entities import resource
from systems.core.kernel import kernel

# Three-point Gauss-Legendre on 0..1: under a millimetre out over a 100 m easement.
_NODES = (0.5 - math.sqrt(0.15), 0.5, 0.5 + math.sqrt(0.15))
_WEIGHTS = (5 / 18, 8 / 18, 5 / 18)


@kernel
def pose_at(segments: Table, index: int, offset_m: float) -> tuple[float, ...]:
    """The fields of a `Pose`. An offset beyond the segment's ends continues its curve."""
    s = segments[index]
    bend = (s.curvature1 - s.curvature0) / s.length_m
    x, y = s.x, s.y
    for node in range(3):
        along = _NODES[node] * offset_m
        heading = s.heading + (s.curvature0 + 0.5 * bend * along) * along
        x += _WEIGHTS[node] * offset_m * math.cos(heading)
        y += _WEIGHTS[node] * offset_m * math.sin(heading)
    part = offset_m / s.length_m
    grade = s.grade0 + (s.grade1 - s.grade0) * part
    return (
        x,
        y,
        s.z + 0.5 * (s.grade0 + grade) * offset_m,
        s.heading + (s.curvature0 + 0.5 * bend * offset_m) * offset_m,
        grade,
        s.cant0 + (s.cant1 - s.cant0) * part,
        s.curvature0 + bend * offset_m,
    )


@kernel
def walk(segments: Table, links: Table, index: int, offset_m: float) -> tuple[int, float]:
    """Follows the links until the offset lies within a segment, or past a buffer stop."""
    while offset_m > segments[index].length_m and links[index, 1] != END:
        offset_m -= segments[index].length_m
        index = links[index, 1]
    while offset_m < 0 and links[index, 0] != END:
        index = links[index, 0]
        offset_m += segments[index].length_m
    return index, offset_m


@kernel
def poses_at(
    segments: Table, links: Table, indexes: NDArray[np.int64], offsets_m: NDArray[np.float64]
) -> NDArray[np.float64]:
    """A row of `Pose` fields for each place; offsets may reach into linked segments."""
    poses = np.empty((len(indexes), 7))
    for row in range(len(indexes)):
        index, offset_m = walk(segments, links, indexes[row], offsets_m[row])
        fields = pose_at(segments, index, offset_m)
        for column in range(7):
            poses[row, column] = fields[column]
    return poses


def pose(place: Place) -> Pose:
    return Pose(*pose_at(resource(Route).segments, place.segment, float(place.offset_m)))


def advance(place: Place, distance_m: float) -> Place:
    """The place `distance_m` further up (or, if negative, down), as the points lie now."""
    segments, links = resource(Route).segments, resource(Links).table
    return Place(*walk(segments, links, place.segment, float(place.offset_m + distance_m)))


def overrun_m(place: Place) -> float:
    """How far beyond a buffer stop a place is; 0 on the track."""
    length_m = float(resource(Route).segments["length_m"][place.segment])
    return max(0.0, -place.offset_m, place.offset_m - length_m)


def km_at(route: Route, place: Place) -> float:
    segment = route.segments[place.segment]
    part = place.offset_m / segment["length_m"]
    return float(segment["km0"] + (segment["km1"] - segment["km0"]) * part)


def km_range(route: Route, track: int = 0) -> tuple[float, float]:
    run = route.tracks[track]
    return float(route.segments["km0"][run.first]), float(route.segments["km1"][run.last])


def place_at(route: Route, km: float, track: int = 0) -> Place:
    """The place on a track beside a kilometre post, or the track's nearer end."""
    run = route.tracks[track]
    ends = route.segments["km1"][run.first : run.last + 1]
    index = run.first + min(int(np.searchsorted(ends, km)), run.last - run.first)
    segment = route.segments[index]
    part = (km - segment["km0"]) / (segment["km1"] - segment["km0"])
    return Place(index, float(min(max(part, 0.0), 1.0) * segment["length_m"]))


@kernel
def _path(
    segments: Table, links: Table, index: int, offset_m: float, direction: int, reach_m: float
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    found, edges = [index], [-offset_m if direction > 0 else offset_m - segments[index].length_m]
    while True:
        edges.append(edges[-1] + segments[index].length_m)
        index = links[index, 1 if direction > 0 else 0]
        if index == END or edges[-1] >= reach_m:
            return np.array(found), np.array(edges)
        found.append(index)


def path_ahead(
    place: Place, direction: int, reach_m: float
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The segments from `place` onward as the points lie, and the distance to each one's edges.

    There is one more edge than segments. The first is behind `place`; a last edge short of
    `reach_m` is a buffer stop.
    """
    segments, links = resource(Route).segments, resource(Links).table
    return _path(segments, links, place.segment, float(place.offset_m), direction, float(reach_m))
