"""Drawing a mesh from `mesh.py` with the stock shader."""

import math
from bisect import bisect_left
from typing import Any

import numpy as np

from systems.render.drawable import Drawable
from systems.render.geometry import facing_and_size
from systems.render.mesh import VERTEX_FORMAT, VERTEX_NAMES, Vertices
from systems.render.runs import DrawGroup, DrawPart
from systems.render.shaders import set_uniform
from systems.render.stage import View

UPRIGHT = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)
EVERYWHERE = (1e6, 2e6)
LEAST_PX = 0.5  # on `low`: the side of a square as large as a dwindling solid's smallest triangle


def solid_drawable(context: Any, vertices: Vertices) -> Drawable:
    return Drawable([(context.buffer(vertices), VERTEX_FORMAT, *VERTEX_NAMES)])


def solid_run(
    view: View, parts: list[DrawPart], fade_m: tuple[float, float], texture: Any = None
) -> DrawGroup:
    """Things sink out of sight between the two distances of `fade_m`."""
    program = view.program("solid", "TEXTURED") if texture else view.program("solid")
    return DrawGroup(program, parts, texture, rotation=UPRIGHT, fade=fade_m)


def draw_solid(
    view: View,
    drawable: Drawable,
    position: Any,
    yaw: float = 0.0,
    fade_m: tuple[float, float] = EVERYWHERE,
    tilt: float = 0.0,
    vertices: int = -1,
) -> None:
    """`tilt` raises the model's +x axis."""
    program = view.program("solid")
    set_uniform(program, "fade", fade_m)
    cos, sin = math.cos(yaw), math.sin(yaw)
    level, rise = math.cos(tilt), math.sin(tilt)
    ahead, up = (cos * level, sin * level, rise), (-cos * rise, -sin * rise, level)
    set_uniform(program, "rotation", (*ahead, -sin, cos, 0.0, *up))
    set_uniform(program, "offset", view.offset(position))
    drawable.draw(program, vertices)


class DwindlingSolid:
    """Its largest triangles come first, so that from afar the rest can be left out."""

    def __init__(self, context: Any, vertices: Vertices) -> None:
        triangles = vertices.reshape(-1, 3, vertices.shape[1])
        sides_m = facing_and_size(triangles[..., :3])[1]
        order = np.argsort(-sides_m, kind="stable")
        self._drawable, self._sides_m = solid_drawable(context, triangles[order]), sorted(sides_m)

    def draw(self, view: View, position: Any, yaw: float, range_m: float) -> None:
        least_m = 0 if view.preset.detail else LEAST_PX * range_m / view.pixels_per_rad
        if shown := len(self._sides_m) - bisect_left(self._sides_m, least_m):
            draw_solid(view, self._drawable, position, yaw, vertices=3 * shown)
