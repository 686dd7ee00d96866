"""A mesh with a fourth level of detail, and the shapes that a vehicle's small parts are made of."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from systems.bodies.curves import rounded
from systems.bodies.stepping import pause
from systems.render.geometry import Span, cross, quads_over, unit
from systems.render.mesh import (
    LINKAGE,
    NEAR,
    NORMAL,
    PIVOT,
    POSITION,
    Faces,
    Linkage,
    Mesh,
    Paint,
    Point,
    Vertices,
)

CLOSE = NEAR + 1
FACES_A_STEP = 1500
_ASIDES = unit(np.array([(0, 1, 0), (1, 0, 0), (0, 0, 1), (1, 1, 0), (1, -1, 0), (1, 0, 1)], float))


def _bevelled_box() -> tuple[NDArray[Any], NDArray[Any]]:
    """For each corner of each quad: which corner of the box it is at, and its normal."""
    ring = [(1, -1, 1, 0), (1, 1, 1, 0), (1, 1, 0, 1), (-1, 1, 0, 1)]
    ring += [(-x, -y, -u, -v) for x, y, u, v in ring]
    rows = [
        [(x, y, z, u * (not cap), v * (not cap), z * cap) for x, y, u, v in (*ring, ring[0])]
        for z, cap in ((-1, 1), (-1, 0), (1, 0), (1, 1))
    ]
    caps = [[rows[3][at] for at in (0, 1, 3, 5)], [rows[0][at] for at in (5, 3, 1, 0)]]
    quads = np.concatenate([quads_over(np.array(rows, float)).reshape(-1, 4, 6), np.array(caps)])
    return quads[..., :3], quads[..., 3:]


_BOX_CORNERS, _BOX_NORMALS = _bevelled_box()


class BodyMesh(Mesh):
    """Short of `close`, most of these shapes fall back on plain bars and blocks."""

    def __init__(self, detail: int) -> None:
        super().__init__(detail)
        self.close = detail >= CLOSE

    def case(self, x: Span, y: Span, z: Span, paint: Paint, bevel: float = 0.02) -> Faces:
        """A block with rounded edges, which catch the light."""
        if not self.close:
            return self.block(x, y, z, paint)
        edges = np.array([x, y, z])
        half = np.abs(edges[:, 1] - edges[:, 0]) / 2
        bevel = min(bevel, 0.95 * half.min())
        corners = edges.mean(axis=1) + _BOX_CORNERS * (half - bevel) + _BOX_NORMALS * bevel
        part = self.quads(corners, paint)
        part[..., NORMAL] = _BOX_NORMALS
        return part

    def pipe(
        self, path: Sequence[Point], radius: float, paint: Paint, bend: float = 0.0, sides: int = 6
    ) -> Faces:
        """A round one through some points, with open ends. Its bends begin `bend` before each."""
        points = np.array(rounded(path, bend) if bend else path, float)
        steps = unit(np.diff(points, axis=0))
        ways = unit(np.vstack([steps[:1], steps[:-1] + steps[1:], steps[-1:]]))
        first = unit(cross(ways, _ASIDES[np.abs(ways @ _ASIDES.T).max(axis=0).argmin()]))
        angles = np.arange(sides + 1)[:, None] * (math.tau / sides)
        normals = np.cos(angles) * first[:, None] + np.sin(angles) * cross(ways, first)[:, None]
        part = self.quads(quads_over(points[:, None] + radius * normals), paint)
        part[..., NORMAL] = quads_over(normals).reshape(-1, 4, 3)
        return part

    def rod(self, start: Point, end: Point, thickness: float, paint: Paint) -> Faces:
        """A bar that is round from close by. Corners 0 and 1 of each quad are at `start`."""
        if self.close:
            return self.pipe(
                (start, end), thickness / 2, paint, sides=6 if thickness < 0.07 else 10
            )
        return self.bar(start, end, thickness, paint)

    def coil(self, x: float, y: float, z: Span, radius: float, paint: Paint) -> None:
        """An upright spring."""
        turns = max(2, round((z[1] - z[0]) / 0.068))
        along = np.linspace(0, 1, 7 * turns + 1)
        angles = along * turns * math.tau
        helix = x + radius * np.cos(angles), y + radius * np.sin(angles), z[0] + along * np.ptp(z)
        self.pipe(np.transpose(helix).tolist(), 0.019, paint, sides=4)

    def drum(self, start: Point, axis: Point, length: float, radius: float, paint: Paint) -> None:
        """A closed cylinder."""
        edge = min(0.3 * radius, 0.2 * length) * self.close
        sides = ((edge, radius), (length - edge, radius))
        rims = ((0, radius - edge), *sides, (length, radius - edge)) if edge else sides
        self.lathe(start, axis, ((0, 0), *rims, (length, 0)), paint, 8 if radius < 0.2 else 12)

    def girder(self, stations: Sequence[Point], y: Span, paint: Paint) -> None:
        """A beam along the car. Each station is its x, and the heights of its bottom and top."""
        (y0, y1), e = sorted(y), min(0.015, abs(y[1] - y[0]) / 3)
        outline = ((y0, 0, 0), (y1 - e, 0, 0), (y1, 0, e), (y1, 1, -e), (y1 - e, 1, 0), (y0, 1, 0))
        rings = np.array(
            [
                [(x, at, heights[edge] + dz) for at, edge, dz in (*outline, outline[0])]
                for x, *heights in sorted(stations)
            ]
        )
        self.quads(quads_over(rings), paint)
        self.polygon(rings[0, :0:-1], paint)
        self.polygon(rings[-1, :-1], paint)

    def studs(self, places: ArrayLike, facing: Point, radius: float, paint: Paint) -> None:
        """The heads of bolts or rivets, on a side or an end."""
        if self.close:
            out, up = np.array(facing, float), np.array((0.0, 0.0, 1.0))
            ring = np.array([cross(up, out), up, cross(out, up), -up, cross(up, out)]) * radius
            stud = np.stack([ring[:-1], ring[1:], np.tile(out * radius, (4, 1))], axis=1)
            self.triangles(np.reshape(places, (-1, 1, 1, 3)) + stud, paint)

    def beading(self, grid: NDArray[Any], radius: float, paint: Paint) -> None:
        """Round the edge of a panel."""
        edge = np.vstack([grid[0], grid[1:, -1], grid[-1, -2::-1], grid[-2::-1, 0]])
        apart = np.abs(np.diff(edge, axis=0)).max(axis=1) > 1e-4
        if apart.sum() > 2:
            self.pipe(np.vstack([edge[:1], edge[1:][apart]]).tolist(), radius, paint, sides=4)

    def patch(self, x: Span, y: float, z: Span, paint: Paint, layer: int = 1) -> None:
        """A rectangle that faces left."""
        (x0, x1), (z0, z1) = sorted(x), z
        self.quads([(x1, y, z0), (x0, y, z0), (x0, y, z1), (x1, y, z1)], paint, layer)

    def level(self, x: Span, y: Span, z: float, paint: Paint, layer: int = 0) -> None:
        """A rectangle that faces up."""
        (x0, x1), (y0, y1) = sorted(x), sorted(y)
        self.quads([(x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z)], paint, layer)

    def lathe(
        self, origin: Point, axis: Point, profile: Sequence[Span], paint: Paint, sides: int = 12
    ) -> None:
        super().lathe(origin, axis, profile, paint, sides * 4 // 3 if self.close else sides)

    def disc(
        self, centre: Point, facing: Point, radius: float, paint: Paint, layer: int = 1
    ) -> None:
        if not self.close:
            return super().disc(centre, facing, radius, paint, layer)
        out = unit(np.array(facing, float))
        first = unit(cross(out, _ASIDES[np.abs(_ASIDES @ out).argmin()]))
        angles = np.linspace(0, math.tau, 26 if radius > 0.25 else 16, endpoint=False)[:, None]
        ring = np.cos(angles) * first + np.sin(angles) * cross(out, first)
        return self.polygon(ring * radius + centre, paint, layer)

    @contextmanager
    def repeated(self, places: Sequence[float]) -> Iterator[None]:
        """What is built `with` this, round x = 0, stands at each of these places instead."""
        firsts = [len(parts) for parts in self._parts.values()]
        yield
        for parts, first in zip(self._parts.values(), firsts, strict=True):
            built, parts[first:] = parts[first:], []
            one = np.concatenate(built) if built else None
            for x in places if one is not None else ():
                parts.append(copy := np.array(one))
                copy[..., POSITION.start] += x
                copy[..., PIVOT.start] += (copy[..., LINKAGE] == Linkage.PASSENGER) * (
                    x * 0.618 % 1
                )

    def indexed(self) -> tuple[Vertices, NDArray[np.uint32]]:
        """A piece at a time, so that it can pause."""
        pieces, size = [Mesh()], 0
        for corners, parts in self._parts.items():
            for part in parts:
                if size > FACES_A_STEP:
                    pieces, size = [*pieces, Mesh()], 0
                pieces[-1]._parts[corners].append(part)
                size += len(part)
        vertices, triangles, first = [], [], 0
        for piece in pieces:
            own, between = piece.indexed()
            vertices.append(own)
            triangles.append(between + first)
            first += len(own)
            pause()
        return np.concatenate(vertices), np.concatenate(triangles)

    def _painted(self, points: NDArray[Any], paint: Paint, layer: int) -> Faces:
        pause()
        return super()._painted(points, paint, layer)
