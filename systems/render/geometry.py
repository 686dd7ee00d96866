"""Arithmetic on many points, faces and grids at once."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Span = tuple[float, float]
QUAD = [0, 1, 2, 0, 2, 3]  # its corners, as two triangles
_NEXT, _LAST = np.array((1, 2, 0)), np.array((2, 0, 1))  # of each axis


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + 1e-12)


def cross(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """`np.cross`, without its 20 µs of set-up."""
    return a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)


def facing_and_size(points: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each triangle's normal, and the side of a square as large. `points` is by triangle first."""
    normals = face_normals(points)
    twice_m2 = np.sqrt(np.einsum("ta,ta->t", normals, normals))
    return normals / (twice_m2[:, None] + 1e-9), np.sqrt(twice_m2 / 2)


@cache
def grid_indexes(rows: int, columns: int) -> NDArray[np.int32]:
    """The six corners of each cell of a grid whose points are numbered row by row."""
    first = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return (first + np.array([0, 1, columns + 1, columns])[QUAD]).astype(np.int32)


def grid_triangles(grid: NDArray[Any]) -> NDArray[Any]:
    rows, columns, width = grid.shape
    return grid.reshape(-1, width)[grid_indexes(rows, columns).ravel()]


def quads_over(grid: NDArray[Any]) -> NDArray[Any]:
    """The four corners of each cell of a grid."""
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)


def spaced(start: float, end: float, pitch: float) -> list[float]:
    """The middles of equal bays, each about `pitch` long."""
    count = max(1, round(abs(end - start) / pitch))
    return [start + (end - start) * (index + 0.5) / count for index in range(count)]


def around(centre: float, size: float) -> Span:
    return centre - size / 2, centre + size / 2


def face_normals(corners: NDArray[Any]) -> NDArray[Any]:
    """Of triangles or quads; each as long as twice its face's area."""
    return cross(corners[..., 2, :] - corners[..., 0, :], corners[..., -1, :] - corners[..., 1, :])


def ring_round(axis: NDArray[Any], sides: int) -> NDArray[Any]:
    """A unit circle, anticlockwise seen from the tip of `axis`, with a flat side on top."""
    x, y, z = axis / math.hypot(*axis)
    level = math.hypot(x, y)
    across = (-y / level, x / level, 0.0) if level > 1e-6 else (0.0, 1.0, 0.0)
    up = (-z * across[1], z * across[0], x * across[1] - y * across[0])
    angles = [math.pi / 2 + (2 * index + 1) * math.pi / sides for index in range(sides)]
    return np.array([(math.cos(a), math.sin(a)) for a in angles]) @ np.array([across, up])
