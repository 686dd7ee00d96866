"""Building a body out of quads. Axes are x to the front, y to the left and z up from the rail."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from systems.bodies.paints import Joint, Paint

Point = tuple[float, float, float]
Span = tuple[float, float]
Quads = NDArray[np.float32]  # quad, corner (anticlockwise from outside), column

# The columns of a vertex
POSITION, NORMAL, COLOUR = slice(0, 3), slice(3, 6), slice(6, 9)
SLOT, FINISH, LAYER, JOINT = range(9, 13)
PIVOT, COLUMNS = slice(13, 16), 16
UV = slice(13, 15)  # of a model, which has no use for pivots
FAR, MIDDLE, NEAR = range(3)  # levels of detail
CREASE = math.cos(math.radians(42))  # faces that meet at less than this are shaded as one
_BOX_FACES = np.array(
    [(1, 3, 7, 5), (0, 4, 6, 2), (2, 6, 7, 3), (0, 1, 5, 4), (4, 5, 7, 6), (0, 2, 3, 1)]
)  # +x, -x, +y, -y, top, bottom; of corners numbered x + 2y + 4z


class Mark(NamedTuple):
    """A place on a body where something else is drawn: text, a lamp's glow or smoke."""

    # number, lettering, board, display, headlamp, tail lamp, exhaust, chimney, valve or cocks
    kind: str
    at: Point
    facing: Point = (0.0, 0.0, 1.0)
    size_m: float = 0.0


@dataclass
class Mesh:
    quads: Quads
    marks: list[Mark] = field(default_factory=list)
    texture: Any = None  # a model's RGBA Pillow image

    def texels(self, uv: NDArray[Any]) -> NDArray[Any]:
        """The image's colours from 0 to 1 at these places; white if there is no image."""
        if self.texture is None:
            return np.ones((*uv.shape[:-1], 4))
        at = (uv * self.texture.size).astype(int) % self.texture.size
        return np.asarray(np.asarray(self.texture)[::-1][at[..., 1], at[..., 0]] / 255)


class Builder:
    def __init__(self, detail: int) -> None:
        self.detail = detail
        self.near, self.middle = detail >= NEAR, detail >= MIDDLE
        self.marks: list[Mark] = []
        self._parts: list[Quads] = []
        self._joint: tuple[float, ...] = (Joint.FIXED, 0, 0, 0)

    def finish(self) -> Mesh:
        quads = np.concatenate([np.zeros((0, 4, COLUMNS), np.float32), *self._parts])
        flat = ~quads[:, 0, NORMAL].any(axis=1)
        quads[flat, :, NORMAL] = unit(_face_normals(quads[flat, :, POSITION]))[:, None]
        return Mesh(quads, self.marks)

    def add(self, corners: ArrayLike, paint: Paint, layer: int = 0) -> Quads:
        """Quads of one paint. One in a higher `layer` shows over another in the same plane."""
        points = np.reshape(corners, (-1, 4, 3))
        part = np.empty((len(points), 4, COLUMNS), np.float32)
        part[:] = (*[0] * 6, *paint.colour, paint.slot, paint.finish, layer, *self._joint)
        part[:, :, POSITION] = points
        self._parts.append(part)
        return part

    def mark(self, kind: str, at: Point, facing: Point = (0, 0, 1), size_m: float = 0.0) -> None:
        self.marks.append(Mark(kind, at, facing, size_m))

    def polygon(self, points: Sequence[Point], paint: Paint, layer: int = 0) -> None:
        """A convex face, given anticlockwise."""
        last = len(points) - 1
        fan = [(0, at, at + 1, min(at + 2, last)) for at in range(1, last, 2)]
        self.add(np.array(points)[np.array(fan)], paint, layer)

    def box(self, x: Span, y: Span, z: Span, paint: Paint, taper: Span = (0.0, 0.0)) -> Quads:
        """`taper` draws the top in, along x and y. Only a near box has an underside."""
        (x0, x1), (y0, y1), (dx, dy) = sorted(x), sorted(y), taper
        corners = [(a, b, z[0]) for b in (y0, y1) for a in (x0, x1)]
        corners += [(a, b, z[1]) for b in (y0 + dy, y1 - dy) for a in (x0 + dx, x1 - dx)]
        return self.add(np.array(corners)[_BOX_FACES[: 5 + self.near]], paint)

    def slab(self, x: Span, half_width: float, z: Span, paint: Paint, **more: Span) -> Quads:
        """A box across the centre line."""
        return self.box(x, (-half_width, half_width), z, paint, **more)

    def bar(self, start: Point, end: Point, thickness: float, paint: Paint) -> Quads:
        """A rail or rod with open ends. Corners 0 and 1 of each quad are at `start`."""
        ring = _ring(np.subtract(end, start), 4) * (thickness * 0.7)
        turned = ring[[1, 2, 3, 0]]
        return self.add(
            np.stack([ring + start, turned + start, turned + end, ring + end], 1), paint
        )

    def plate(self, outline: Sequence[Span], y: Span, paint: Paint) -> None:
        """A convex outline in x and z, clockwise with x to the right, given a thickness."""
        outer, inner = ([(x, at, z) for x, z in outline] for at in (max(y), min(y)))
        self.polygon(outer, paint)
        if self.near:
            edges = range(len(outline))
            self.add([(outer[i], outer[i - 1], inner[i - 1], inner[i]) for i in edges], paint)

    def lathe(
        self, origin: Point, axis: Point, profile: Sequence[Span], paint: Paint, sides: int = 12
    ) -> None:
        """Turns a profile of (distance along the axis, radius). It has fewer sides from afar."""
        sides = max(5, sides * (self.detail + 2) // 4)
        ring = _ring(np.array(axis, float), sides)[[*range(sides), 0]]
        along, radius = np.array(profile, float).T[:, :, None, None]
        self.skin(origin + along * np.array(axis) + radius * ring, paint)

    def disc(
        self, centre: Point, facing: Point, radius: float, paint: Paint, layer: int = 1
    ) -> None:
        sides = (14 if radius > 0.25 else 10) if self.near else 8
        self.polygon(
            (_ring(np.array(facing, float), sides) * radius + centre).tolist(), paint, layer
        )

    def skin(self, grid: NDArray[Any], paint: Paint) -> Quads:
        """A smooth surface over rows of points. From outside, rows go up and columns go right."""
        corners = quads_over(grid)
        faces = _face_normals(corners)
        rows, columns = faces.shape[:2]
        padded = np.zeros((rows + 2, columns + 2, 3))
        padded[1:-1, 1:-1] = faces
        if np.allclose(grid[:, 0], grid[:, -1]):
            padded[1:-1, 0], padded[1:-1, -1] = faces[:, -1], faces[:, 0]
        around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (0, 1))
        lengths = np.linalg.norm(around, axis=2)
        smooth = np.einsum("rcx,rcxij->rcij", unit(faces), around) >= CREASE * lengths
        around = around * smooth[:, :, None]
        blocks = ((0, 0), (0, 1), (1, 1), (1, 0))
        normals = np.stack([around[..., i : i + 2, j : j + 2].sum((3, 4)) for i, j in blocks], 2)
        part = self.add(corners, paint)
        part[:, :, NORMAL] = unit(normals).reshape(-1, 4, 3)
        return part

    @contextmanager
    def moving(self, joint: Joint, *pivot: float) -> Iterator[None]:
        outer, self._joint = self._joint, (joint, *pivot, 0, 0, 0)[:4]
        yield
        self._joint = outer

    @contextmanager
    def both_sides(self) -> Iterator[None]:
        """What is built inside is mirrored onto the right side too."""
        with self._mirrored(1):
            yield

    @contextmanager
    def both_ends(self) -> Iterator[None]:
        """What is built inside, which must not move, is mirrored onto the rear too."""
        with self._mirrored(0):
            yield

    @contextmanager
    def _mirrored(self, axis: int) -> Iterator[None]:
        first_part, first_mark = len(self._parts), len(self.marks)
        yield
        if self._parts[first_part:]:
            copy = np.concatenate(self._parts[first_part:])[:, ::-1].copy()
            copy[:, :, (axis, NORMAL.start + axis)] *= -1
            self._parts.append(copy)
        for mark in self.marks[first_mark:]:
            at, facing = (_flipped(point, axis) for point in (mark.at, mark.facing))
            self.marks.append(mark._replace(at=at, facing=facing))


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def quads_over(grid: NDArray[Any]) -> NDArray[Any]:
    """The four corners of each cell of a grid."""
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)


def spaced(start: float, end: float, pitch: float) -> list[float]:
    """The middles of equal bays, each about `pitch` long."""
    count = max(1, round(abs(end - start) / pitch))
    return [start + (end - start) * (index + 0.5) / count for index in range(count)]


def around(centre: float, size: float) -> Span:
    return centre - size / 2, centre + size / 2


def _flipped(point: Point, axis: int) -> Point:
    x, y, z = point
    return (x, -y, z) if axis else (-x, y, z)


def _face_normals(corners: NDArray[Any]) -> NDArray[Any]:
    """Each as long as twice its quad's area."""
    a, b = corners[..., 2, :] - corners[..., 0, :], corners[..., 3, :] - corners[..., 1, :]
    return np.asarray(a[..., (1, 2, 0)] * b[..., (2, 0, 1)] - a[..., (2, 0, 1)] * b[..., (1, 2, 0)])


def _ring(axis: NDArray[Any], sides: int) -> NDArray[Any]:
    """A unit circle, anticlockwise seen from the tip of `axis`, with a flat side on top."""
    x, y, z = axis / math.hypot(*axis)
    level = math.hypot(x, y)
    across = (-y / level, x / level, 0.0) if level > 1e-6 else (0.0, 1.0, 0.0)
    up = (-z * across[1], z * across[0], x * across[1] - y * across[0])
    angles = [math.pi / 2 + (2 * index + 1) * math.pi / sides for index in range(sides)]
    return np.array([(math.cos(angle), math.sin(angle)) for angle in angles]) @ np.array(
        [across, up]
    )
