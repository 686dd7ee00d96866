"""Projections: the camera's, through the cab's windows, and the sun's."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from components.view import Camera, Viewport

Matrix = NDArray[np.float64]
Box = tuple[int, int, int, int]
NEAR_M, FAR_M = 0.5, 60_000.0
SHADOW_DEPTH_M = 700.0  # towards the sun and away from it


def axes(yaw: float, pitch: float, roll: float = 0.0) -> Matrix:
    """Rows for right, up and forward. Positive roll leans to the right."""
    cy, sy, cp, sp = math.cos(yaw), math.sin(yaw), math.cos(pitch), math.sin(pitch)
    cr, sr = math.cos(roll), math.sin(roll)
    return np.array(
        (
            (sy * cr + sp * cy * sr, -cy * cr + sp * sy * sr, -cp * sr),
            (sy * sr - sp * cy * cr, -cy * sr - sp * sy * cr, cp * cr),
            (cp * cy, cp * sy, sp),
        )
    )


def window_box(viewport: Viewport, size: tuple[int, int]) -> Box:
    """The pixels that the world shows in, as OpenGL's x, y, width and height."""
    left, top, right, bottom = (min(max(edge, 0.0), 1.0) for edge in viewport.bounds)
    x, y = math.floor(left * size[0]), math.floor((1 - bottom) * size[1])
    return x, y, max(math.ceil(right * size[0]) - x, 1), max(math.ceil((1 - top) * size[1]) - y, 1)


def focal_length_px(camera: Camera, size: tuple[int, int]) -> float:
    return size[1] / 2 / math.tan(camera.fov_rad / 2)


@lru_cache(maxsize=1)
def perspective(
    focal_px: float, box: Box, vanishing_px: tuple[float, float]
) -> tuple[Matrix, Matrix]:
    """From right, up and forward to clip space, and the planes of its sides."""
    x, y, width, height = box
    matrix = np.zeros((4, 4))
    matrix[0, 0], matrix[0, 2] = 2 * focal_px / width, 2 * (vanishing_px[0] - x) / width - 1
    matrix[1, 1], matrix[1, 2] = 2 * focal_px / height, 2 * (vanishing_px[1] - y) / height - 1
    matrix[2, 2], matrix[3, 2] = (FAR_M + NEAR_M) / (FAR_M - NEAR_M), 1.0
    matrix[2, 3] = -2 * FAR_M * NEAR_M / (FAR_M - NEAR_M)
    return matrix, side_planes(matrix)


def sun_box(rows: Matrix, eye: Matrix, middle: Matrix, radius_m: float, side_px: int) -> Matrix:
    """A shadow cascade round `middle`. It moves by whole texels, so that edges do not crawl."""
    texel_m = 2 * radius_m / side_px
    snapped = np.round(rows @ middle / texel_m) * texel_m
    scale = np.array((1 / radius_m, 1 / radius_m, 1 / SHADOW_DEPTH_M))
    matrix = np.eye(4)
    matrix[:3, :3] = rows * scale[:, None]
    matrix[:3, 3] = (rows @ eye - snapped) * scale
    return matrix


_SIDES = np.array(((1.0, 0, 0, 1), (-1, 0, 0, 1), (0, 1, 0, 1), (0, -1, 0, 1)))


def side_planes(matrix: Matrix) -> Matrix:
    planes = _SIDES @ matrix
    return planes / np.sqrt((planes[:, :3] ** 2).sum(axis=1, keepdims=True))
