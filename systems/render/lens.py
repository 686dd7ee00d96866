"""Projections: the camera's, through the cab's windows, and the sun's."""

import math

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components.view import Camera, Vector, Viewport

Table = NDArray[np.float64]
Axes = tuple[Vector, Vector, Vector]
Box = tuple[int, int, int, int]
NEAR_M, FAR_M = 0.5, 60_000.0
SHADOW_DEPTH_M = 700.0  # towards the sun and away from it
_FACING_AWAY = glm.scale(glm.vec3(1, 1, -1))  # OpenGL looks along -z


def axes(yaw: float, pitch: float, roll: float = 0.0) -> Axes:
    """Rows for right, up and forward. Positive roll leans to the right."""
    cy, sy, cp, sp = math.cos(yaw), math.sin(yaw), math.cos(pitch), math.sin(pitch)
    cr, sr = math.cos(roll), math.sin(roll)
    return (
        (sy * cr + sp * cy * sr, -cy * cr + sp * sy * sr, -cp * sr),
        (sy * sr - sp * cy * cr, -cy * sr - sp * sy * cr, cp * cr),
        (cp * cy, cp * sy, sp),
    )


def window_box(viewport: Viewport, size: tuple[int, int]) -> Box:
    """The pixels that the world shows in, as OpenGL's x, y, width and height."""
    left, top, right, bottom = (min(max(edge, 0.0), 1.0) for edge in viewport.bounds)
    x, y = math.floor(left * size[0]), math.floor((1 - bottom) * size[1])
    return x, y, max(math.ceil(right * size[0]) - x, 1), max(math.ceil((1 - top) * size[1]) - y, 1)


def focal_length_px(camera: Camera, size: tuple[int, int]) -> float:
    return size[1] / 2 / math.tan(camera.fov_rad / 2)


def turning(rows: Axes) -> glm.mat4:
    """From the world, with the eye at its origin, to right, up and forward."""
    right, up, forward = rows
    return glm.transpose(glm.mat4(*right, 0, *up, 0, *forward, 0, 0, 0, 0, 1))


def perspective(focal_px: float, box: Box, vanishing_px: tuple[float, float]) -> glm.mat4:
    """From right, up and forward to clip space."""
    x, y, width, height = box
    left, bottom, scale = x - vanishing_px[0], y - vanishing_px[1], NEAR_M / focal_px
    sides = left * scale, (left + width) * scale, bottom * scale, (bottom + height) * scale
    return glm.frustumRH_NO(*sides, NEAR_M, FAR_M) * _FACING_AWAY


def sun_box(rows: Axes, eye: Table, middle: Table, radius_m: float, side_px: int) -> glm.mat4:
    """A shadow cascade round `middle`. It moves by whole texels, so that edges do not crawl."""
    texel_m = 2 * radius_m / side_px
    snapped = np.round(rows @ middle / texel_m) * texel_m
    scale = glm.scale(glm.vec3(1 / radius_m, 1 / radius_m, 1 / SHADOW_DEPTH_M))
    return scale * glm.translate(glm.vec3(*(rows @ eye - snapped))) * turning(rows)


def side_planes(matrix: glm.mat4) -> Table:
    """The four sides of what a projection sees, facing inward."""
    across, up, _, depth = glm.transpose(matrix)
    planes = depth + across, depth - across, depth + up, depth - up
    # Not `to_tuple`, which leaks its floats.
    return np.array([tuple(plane / glm.length(plane.xyz)) for plane in planes])
