"""Building meshes from simple shapes. They face +x, with +y to the left and +z up."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from systems.render.geometry import (
    QUAD,
    Span,
    cross,
    face_normals,
    grid_triangles,
    quads_over,
    ring_round,
    unit,
)

Point = tuple[float, float, float]
Vertices = NDArray[np.float32]
Faces = NDArray[np.float32]  # face, corner, column

# The columns of a vertex. Scenery, which neither moves nor wears a livery, keeps the first 16.
POSITION, NORMAL, COLOUR, UV = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 11)
GLOSS, GLOW, LAMP, PATTERN, OPEN, SLOT, LAYER, LINKAGE, NODE = range(11, 20)
PIVOT, ALPHA, COLUMNS, SOLID_COLUMNS = slice(20, 23), 23, 24, 16
SECOND_UV = slice(20, 22)  # a model from a file has no linkages, and so no pivots
PAINT = slice(COLOUR.start, SLOT + 1)
VERTEX_FORMAT = "3f 3f 3f 2f 4f 1f"
VERTEX_NAMES = ("in_position", "in_normal", "in_colour", "in_uv", "in_finish", "in_open")
NOTHING: Vertices = np.zeros((0, SOLID_COLUMNS), np.float32)

FAR, MIDDLE, NEAR = range(3)  # levels of detail
CREASE = math.cos(math.radians(42))  # faces of a skin that meet at less than this are shaded as one
_BOX_FACES = np.array(
    [(1, 3, 7, 5), (0, 4, 6, 2), (2, 6, 7, 3), (0, 1, 5, 4), (4, 5, 7, 6), (0, 2, 3, 1)]
)  # +x, -x, +y, -y, top, bottom; of corners numbered x + 2y + 4z
_CORNERS = np.array([(x, y, z) for z in (-0.5, 0.5) for y in (-0.5, 0.5) for x in (-0.5, 0.5)])
_BOX = _CORNERS[_BOX_FACES[:, QUAD]].reshape(-1, 3, 3)


class Pattern(IntEnum):
    """What a surface is made of. `solid.glsl` draws the first four and the last."""

    PLAIN = 0
    RIBBED = 1  # corrugated iron, or boards
    MASONRY = 2
    WINDOWS = 3  # a storey every 3.2 m, some of them lit after dark
    GLASS = 4
    SALOON = 5  # glass that is lit from within after dark
    HEADLAMP = 6
    TAIL_LAMP = 7
    LUMPS = 8  # coal, ore or stone
    # Of vehicles alone; `paintwork.glsl` draws them. Those below CLEAR get dirty.
    METAL = 20
    FLUTED = 21  # along the car
    CORRUGATED = 22  # upright
    LOUVRED = 23
    NETTED = 24
    PLANKED = 25
    RIVETED = 26
    CLEAR = 27  # glass that can be seen through
    OPENING = 28  # a hole in a wall
    INDOORS = 29
    CLOTHES = 30  # a colour of each passenger's own


class Linkage(IntEnum):
    """How `model.glsl` moves a part of a generated body, and what its pivot's figures mean."""

    FIXED = 0
    BOGIE = 1  # -, x of the bogie, -
    WHEEL = 2  # x of the axle, x of the bogie, radius
    ROD = 3  # crank throw along, upward, the wheel's radius (negative: a quarter turn late)
    LOAD = 4  # least load that shows it; when empty, the share it shortens and how far it sinks
    PANTOGRAPH = 5  # from folded to raised
    DOOR = 6  # how far it slides, -, -
    MARKER = 7  # shown only at the end of a train
    DRIVER = 8  # shown only at its front: 1 if either end of the car will do
    PASSENGER = 9  # a number from 0 to 1, which with the car's own decides if the seat is taken


class Paint(NamedTuple):
    """How a surface looks."""

    colour: str | Point  # sRGB, as #rrggbb or from 0 to 1
    gloss: float = 0.0  # 0 is matt, and 1 polished
    glow: float = 0.0  # its own light
    lamp: float = 0.0  # its own light after dark
    pattern: Pattern = Pattern.PLAIN  # laid over the colour; 0 is plain
    slot: int = 0  # the colour of a car's livery that multiplies it

    def shade(self, by: float) -> "Paint":
        red, green, blue = (math.sqrt(light) * by for light in linear(self.colour))
        return self._replace(colour=(red, green, blue))

    def columns(self) -> tuple[float, ...]:
        """The `PAINT` of a vertex."""
        return (*linear(self.colour), 0.0, 0.0, *self[1:5], 1.0, self.slot)


class ModelMark(NamedTuple):
    """A place where something else is drawn: text, a lamp's glow or smoke."""

    # number, lettering, board, display, headlamp, tail lamp, exhaust, chimney, valve or cocks
    kind: str
    at: Point
    facing: Point = (0.0, 0.0, 1.0)
    size_m: float = 0.0


def rgb(colour: str) -> tuple[int, int, int]:
    """The bytes of `#rgb` or `#rrggbb`."""
    digits = colour.lstrip("#")
    red, green, blue = bytes.fromhex("".join(2 * d for d in digits) if len(digits) == 3 else digits)
    return red, green, blue


@lru_cache(maxsize=4096)
def linear(colour: str | Point) -> Point:
    """The light that a colour reflects. The shaders take gamma to be 2."""
    red, green, blue = (c / 255 for c in rgb(colour)) if isinstance(colour, str) else colour
    return red**2, green**2, blue**2


class Mesh:
    """Collects shapes. A face is seen from the side where its corners run anticlockwise.

    A method that returns its faces lets the caller go on to change their columns.
    """

    def __init__(self, detail: int = NEAR) -> None:
        self.detail = detail
        self.near, self.middle = detail >= NEAR, detail >= MIDDLE
        self.marks: list[ModelMark] = []
        self._parts: dict[int, list[Faces]] = {3: [], 4: []}  # by their number of corners
        self._finished: list[Vertices] = []
        self._linkage: tuple[float, ...] = (Linkage.FIXED, 0, 0, 0, 0)

    @property
    def pieces(self) -> int:
        """Goes up with each shape that is added."""
        return len(self._finished) + len(self._parts[3]) + len(self._parts[4])

    def vertices(self) -> Vertices:
        """Three for each triangle, as scenery is drawn."""
        parts = [NOTHING, *self._finished]
        if self._parts[3]:
            parts.append(self._faces(3).reshape(-1, COLUMNS)[:, :SOLID_COLUMNS])
        if self._parts[4]:
            vertices = self._faces(4).reshape(-1, COLUMNS)
            parts.append(vertices[_quad_triangles(vertices).ravel(), :SOLID_COLUMNS])
        return np.concatenate(parts)

    def indexed(self) -> tuple[Vertices, NDArray[np.uint32]]:
        """Whole vertices and the triangles between them, as a model's primitive holds them."""
        quads, triangles = (self._faces(corners).reshape(-1, COLUMNS) for corners in (4, 3))
        finished = np.pad(np.concatenate([NOTHING, *self._finished]), ((0, 0), (0, 8)))
        finished[:, ALPHA] = 1.0
        vertices = np.concatenate([quads, triangles, finished])
        rest = np.arange(len(quads), len(vertices)).reshape(-1, 3)
        return vertices, np.concatenate([_quad_triangles(quads), rest]).astype(np.uint32)

    def add(self, vertices: Vertices) -> None:
        self._finished.append(vertices)

    def mark(self, kind: str, at: Point, facing: Point = (0, 0, 1), size_m: float = 0.0) -> None:
        self.marks.append(ModelMark(kind, at, facing, size_m))

    def triangles(self, corners: ArrayLike, paint: Paint) -> Faces:
        return self._painted(np.reshape(corners, (-1, 3, 3)), paint, 0)

    def quads(self, corners: ArrayLike, paint: Paint, layer: int = 0) -> Faces:
        """One in a higher `layer` shows over another in the same plane."""
        return self._painted(np.reshape(corners, (-1, 4, 3)), paint, layer)

    def polygon(
        self, points: ArrayLike, paint: Paint, layer: int = 0, *, both_sides: bool = False
    ) -> None:
        """A convex one."""
        corners = np.asarray(points, float)
        last = len(corners) - 1
        fan = corners[[(0, at, at + 1, min(at + 2, last)) for at in range(1, last, 2)], :]
        self.quads(np.concatenate([fan, fan[:, (0, 3, 2, 1)]]) if both_sides else fan, paint, layer)

    def box(self, centre: ArrayLike, size: ArrayLike, paint: Paint, underside: bool = True) -> None:
        """One of this length, width and height about its centre."""
        self.triangles(_BOX[: 12 if underside else 10] * size + centre, paint)

    def block(self, x: Span, y: Span, z: Span, paint: Paint, taper: Span = (0.0, 0.0)) -> Faces:
        """A box by its edges. `taper` draws the top in. Only a near one has an underside."""
        (x0, x1), (y0, y1), (dx, dy) = sorted(x), sorted(y), taper
        corners = [(a, b, z[0]) for b in (y0, y1) for a in (x0, x1)]
        corners += [(a, b, z[1]) for b in (y0 + dy, y1 - dy) for a in (x0 + dx, x1 - dx)]
        return self.quads(np.array(corners)[_BOX_FACES[: 5 + self.near]], paint)

    def slab(self, x: Span, half_width: float, z: Span, paint: Paint, **more: Span) -> Faces:
        """A block across the centre line."""
        return self.block(x, (-half_width, half_width), z, paint, **more)

    def bar(self, start: Point, end: Point, thickness: float, paint: Paint) -> Faces:
        """A rail or rod with open ends. Corners 0 and 1 of each quad are at `start`."""
        ring = ring_round(np.subtract(end, start), 4)[[0, 1, 2, 3, 0]] * (thickness * 0.7)
        return self.quads(quads_over(np.array([ring + start, ring + end])), paint)

    def plate(self, outline: Sequence[Span], y: Span, paint: Paint) -> None:
        """A convex outline in x and z, clockwise with x to the right, given a thickness."""
        outer, inner = ([(x, at, z) for x, z in outline] for at in (max(y), min(y)))
        self.polygon(outer, paint)
        if self.near:
            edges = range(len(outline))
            self.quads([(outer[i], outer[i - 1], inner[i - 1], inner[i]) for i in edges], paint)

    def disc(
        self, centre: Point, facing: Point, radius: float, paint: Paint, layer: int = 1
    ) -> None:
        sides = (14 if radius > 0.25 else 10) if self.near else 8
        self.polygon(ring_round(np.array(facing, float), sides) * radius + centre, paint, layer)

    def loft(self, rings: ArrayLike, paint: Paint, smooth: bool = False) -> None:
        """Joins rows of points. A row that runs anticlockwise, seen from the next, faces out.

        Repeat a row's first point at its end to close it.
        """
        grid = np.asarray(rings, float)
        part = self.triangles(grid_triangles(grid), paint)
        if smooth:
            across = np.gradient(grid, axis=1)
            if np.allclose(grid[:, 0], grid[:, -1]):
                across[:, 0] = across[:, -1] = grid[:, 1] - grid[:, -2]
            normals = unit(cross(across, np.gradient(grid, axis=0)))
            part[..., NORMAL] = grid_triangles(normals).reshape(-1, 3, 3)

    def skin(self, grid: NDArray[Any], paint: Paint) -> Faces:
        """A smooth loft that keeps its creases, at several times the cost."""
        corners = quads_over(grid)
        faces = face_normals(corners)
        rows, columns = faces.shape[:2]
        padded = np.zeros((rows + 2, columns + 2, 3))
        padded[1:-1, 1:-1] = faces
        if np.allclose(grid[:, 0], grid[:, -1]):
            padded[1:-1, 0], padded[1:-1, -1] = faces[:, -1], faces[:, 0]
        near = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (0, 1))
        lengths = np.linalg.norm(near, axis=2)
        smooth = np.einsum("rcx,rcxij->rcij", unit(faces), near) >= CREASE * lengths
        near = near * smooth[:, :, None]
        blocks = ((0, 0), (0, 1), (1, 1), (1, 0))
        normals = np.stack([near[..., i : i + 2, j : j + 2].sum((3, 4)) for i, j in blocks], 2)
        part = self.quads(corners, paint)
        part[:, :, NORMAL] = unit(normals).reshape(-1, 4, 3)
        return part

    def lathe(
        self, origin: Point, axis: Point, profile: Sequence[Span], paint: Paint, sides: int = 12
    ) -> None:
        """Turns a profile of (distance along the axis, radius). It has fewer sides from afar."""
        sides = max(5, sides * (self.detail + 2) // 4)
        ring = ring_round(np.array(axis, float), sides)[[*range(sides), 0]]
        along, radius = np.array(profile, float).T[:, :, None, None]
        self.skin(origin + along * np.array(axis) + radius * ring, paint)

    def tube(
        self,
        start: ArrayLike,
        end: ArrayLike,
        radius: float,
        paint: Paint,
        sides: int = 6,
        end_radius: float | None = None,
        caps: bool = True,
    ) -> None:
        """A cylinder or cone; with more than six sides it is shaded as round."""
        first, last = np.asarray(start, float), np.asarray(end, float)
        axis = unit(last - first)
        across = unit(cross(axis, np.array((1.0, 0, 0) if abs(axis[2]) > 0.99 else (0, 0, 1.0))))
        angles = (np.arange(sides + 1)[:, None] + 0.5) * (math.tau / sides)
        ring = np.cos(angles) * across + np.sin(angles) * cross(axis, across)
        rings = first + ring * radius, last + ring * (radius if end_radius is None else end_radius)
        self.loft(rings, paint, smooth=sides > 6)
        if caps:
            self.polygon(rings[0][:0:-1], paint)
            self.polygon(rings[1][:-1], paint)

    @contextmanager
    def moving(self, linkage: Linkage, *pivot: float) -> Iterator[None]:
        outer, self._linkage = self._linkage, (linkage, 0, *pivot, 0, 0, 0)[:5]
        yield
        self._linkage = outer

    def both_sides(self) -> Any:
        """What is built `with` this is mirrored onto the right side too."""
        return self._mirrored(1)

    def both_ends(self) -> Any:
        """What is built `with` this, which must not move, is mirrored onto the rear too."""
        return self._mirrored(0)

    @contextmanager
    def _mirrored(self, axis: int) -> Iterator[None]:
        firsts, first_mark = [len(parts) for parts in self._parts.values()], len(self.marks)
        yield
        for parts, first in zip(self._parts.values(), firsts, strict=True):
            if parts[first:]:
                parts.append(np.concatenate(parts[first:])[:, ::-1].copy())
                parts[-1][:, :, (axis, NORMAL.start + axis)] *= -1
        for mark in self.marks[first_mark:]:
            at, facing = (((-x, y, z), (x, -y, z))[axis] for x, y, z in (mark.at, mark.facing))
            self.marks.append(mark._replace(at=at, facing=facing))

    def _painted(self, points: NDArray[Any], paint: Paint, layer: int) -> Faces:
        part = np.empty((*points.shape[:2], COLUMNS), np.float32)
        part[:] = _vertex(paint, layer, self._linkage)
        part[:, :, POSITION] = points
        self._parts[points.shape[1]].append(part)
        return part

    def _faces(self, corners: int) -> Faces:
        """Flat where no normals were set, with patterns laid out in metres along and up each."""
        faces = np.concatenate([np.zeros((0, corners, COLUMNS), np.float32), *self._parts[corners]])
        points = faces[..., POSITION].astype(float)
        normals = unit(face_normals(points))
        flat = np.count_nonzero(faces[:, 0, NORMAL], axis=1) == 0
        np.copyto(faces[..., NORMAL], normals[:, None], "same_kind", flat[:, None, None])
        along = unit(normals[:, [1, 0, 2]] * (-1, 1, 0) + (1e-5, 0, 0))
        faces[..., UV] = points @ np.stack([along, cross(normals, along)], axis=2)
        return faces


def placed(vertices: Vertices, at: ArrayLike, yaw: float = 0.0, scale: float = 1.0) -> Vertices:
    """A copy, turned anticlockwise about z, scaled and moved."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    turn = np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)], np.float32)
    moved = vertices.copy()
    moved[:, POSITION] = vertices[:, POSITION] @ (turn * scale) + np.asarray(at, np.float32)
    moved[:, NORMAL] = vertices[:, NORMAL] @ turn
    return moved


@lru_cache(maxsize=4096)
def _vertex(paint: Paint, layer: int, linkage: tuple[float, ...]) -> Vertices:
    return np.array((*[0] * 6, *paint.columns(), layer, *linkage, 1), np.float32)


def _quad_triangles(vertices: Vertices) -> NDArray[Any]:
    """Two for each four vertices, less those that have no area."""
    triangles = (np.arange(0, len(vertices), 4)[:, None] + QUAD).reshape(-1, 3)
    areas = face_normals(vertices[:, POSITION][triangles])
    return triangles[np.abs(areas).max(axis=1, initial=0) > 1e-9]
