"""Building triangle meshes from simple shapes. Models face +x, with +y to the left and +z up."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vertices = NDArray[np.float32]
VERTEX_FORMAT = "3f 3f 3f 2f 4f 1f"
VERTEX_NAMES = ("in_position", "in_normal", "in_colour", "in_uv", "in_finish", "in_open")
POSITION, NORMAL, COLOUR, UV, FINISH = (
    slice(*ends) for ends in ((0, 3), (3, 6), (6, 9), (9, 11), (11, 15))
)
LAMP, OPEN, COLUMNS = 13, 15, 16
NOTHING: Vertices = np.zeros((0, COLUMNS), np.float32)
_QUAD = [0, 1, 2, 0, 2, 3]
_CORNERS = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
_FACES = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (1, 5, 7, 3), (0, 2, 6, 4)]
)
_BOX = _CORNERS[_FACES[:, _QUAD]].reshape(-1, 3, 3)  # the last two triangles are the underside


class Pattern(IntEnum):
    """What a surface is made of: a channel of the pattern texture."""

    PLAIN = 0
    RIBBED = 1  # corrugated iron, or boards
    MASONRY = 2
    WINDOWS = 3  # a storey every 3.2 m, some of them lit after dark


@dataclass(frozen=True, slots=True)
class Paint:
    colour: str  # as #rrggbb
    gloss: float = 0.0
    glow: float = 0.0  # its own light
    lamp: float = 0.0  # its own light after dark
    pattern: Pattern = Pattern.PLAIN


def rgb(colour: str) -> tuple[int, int, int]:
    """The bytes of `#rgb` or `#rrggbb`."""
    digits = colour.lstrip("#")
    red, green, blue = bytes.fromhex("".join(2 * d for d in digits) if len(digits) == 3 else digits)
    return red, green, blue


@cache
def linear(colour: str) -> tuple[float, float, float]:
    """The light that a colour reflects. The shaders take gamma to be 2."""
    red, green, blue = ((channel / 255) ** 2 for channel in rgb(colour))
    return red, green, blue


class Mesh:
    """Collects shapes. A face is seen from the side where its corners run anticlockwise."""

    def __init__(self) -> None:
        self._faces: list[NDArray[Any]] = []
        self._paints: list[tuple[float, ...]] = []
        self._finished: list[Vertices] = []

    def add(self, vertices: Vertices) -> None:
        self._finished.append(vertices)

    def triangles(self, corners: ArrayLike, paint: Paint) -> None:
        self._faces.append(np.reshape(corners, (-1, 3, 3)))
        self._paints.append(_figures(paint))

    def polygon(self, points: ArrayLike, paint: Paint, both_sides: bool = False) -> None:
        """A convex one."""
        corners = np.asarray(points, float)
        fan = corners[[(0, at, at + 1) for at in range(1, len(corners) - 1)], :]
        self.triangles(np.concatenate([fan, fan[:, ::-1]]) if both_sides else fan, paint)

    def box(self, centre: ArrayLike, size: ArrayLike, paint: Paint, underside: bool = True) -> None:
        self.triangles(_BOX[: 12 if underside else 10] * size + centre, paint)

    def loft(self, rings: ArrayLike, paint: Paint, smooth: bool = False) -> None:
        """Skins rows of points. A row that runs anticlockwise, seen from the next, faces out.

        Repeat a row's first point at its end to close it.
        """
        grid = np.asarray(rings, float)
        if not smooth:
            self.triangles(grid_triangles(grid), paint)
            return
        across = np.gradient(grid, axis=1)
        if np.allclose(grid[:, 0], grid[:, -1]):
            across[:, 0] = across[:, -1] = grid[:, 1] - grid[:, -2]
        vertices = _faceted(grid_triangles(grid).reshape(-1, 3, 3), np.array(_figures(paint)))
        vertices[:, NORMAL] = grid_triangles(unit(cross(across, np.gradient(grid, axis=0))))
        self.add(vertices)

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

    def vertices(self) -> Vertices:
        parts = [NOTHING, *self._finished]
        if self._faces:
            figures = np.repeat(self._paints, [3 * len(faces) for faces in self._faces], axis=0)
            parts.append(_faceted(np.concatenate(self._faces), figures))
        return np.concatenate(parts)


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + 1e-12)


def cross(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """`np.cross`, without its 20 µs of set-up."""
    return a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]


@cache
def grid_indexes(rows: int, columns: int) -> NDArray[np.int32]:
    """The six corners of each cell of a grid whose points are numbered row by row."""
    first = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return (first + np.array([0, 1, columns + 1, columns])[_QUAD]).astype(np.int32)


def grid_triangles(grid: NDArray[Any]) -> NDArray[Any]:
    rows, columns, width = grid.shape
    return grid.reshape(-1, width)[grid_indexes(rows, columns).ravel()]


def placed(vertices: Vertices, at: ArrayLike, yaw: float = 0.0, scale: float = 1.0) -> Vertices:
    """A copy, turned anticlockwise about z, scaled and moved."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    turn = np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)], np.float32)
    moved = vertices.copy()
    moved[:, POSITION] = vertices[:, POSITION] @ (turn * scale) + np.asarray(at, np.float32)
    moved[:, NORMAL] = vertices[:, NORMAL] @ turn
    return moved


def _figures(paint: Paint) -> tuple[float, ...]:
    return (*linear(paint.colour), paint.gloss, paint.glow, paint.lamp, float(paint.pattern))


def _faceted(faces: NDArray[Any], figures: NDArray[Any]) -> Vertices:
    """Flat-shaded vertices, with patterns laid out in metres along and up each face."""
    normals = unit(cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0]))
    along = unit(normals[:, [1, 0, 2]] * (-1, 1, 0) + (1e-5, 0, 0))
    vertices = np.ones((3 * len(faces), COLUMNS), np.float32)
    vertices[:, POSITION] = faces.reshape(-1, 3)
    vertices[:, NORMAL] = np.repeat(normals, 3, axis=0)
    vertices[:, UV] = (faces @ np.stack([along, cross(normals, along)], axis=2)).reshape(-1, 2)
    vertices[:, COLOUR], vertices[:, FINISH] = figures[..., :3], figures[..., 3:]
    return vertices
