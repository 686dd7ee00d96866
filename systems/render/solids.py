"""Drawing a mesh from `mesh.py` with the stock shader."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.render.drawable import Drawable
from systems.render.mesh import VERTEX_FORMAT, VERTEX_NAMES, Vertices
from systems.render.shaders import set_uniform
from systems.render.stage import View

UPRIGHT = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)
EVERYWHERE = (1e6, 2e6)


def solid_drawable(context: Any, vertices: Vertices) -> Drawable:
    return Drawable([(context.buffer(vertices), VERTEX_FORMAT, *VERTEX_NAMES)])


def image_texture(context: Any, image: Any, smallest_mipmap: int = 1000) -> Any:
    texture = context.texture(image.size, 4, image.tobytes("raw", "RGBA", 0, -1))
    texture.build_mipmaps(max_level=smallest_mipmap)
    return texture


def solid_program(view: View, texture: Any = None, fade_m: tuple[float, float] = EVERYWHERE) -> Any:
    """Ready but for `offset`. Things sink out of sight between the two distances of `fade_m`."""
    program = view.program("solid", "TEXTURED") if texture else view.program("solid")
    if texture:
        texture.use(0)
    set_uniform(program, "rotation", UPRIGHT)
    set_uniform(program, "fade", fade_m)
    return program


def draw_solid(
    view: View,
    drawable: Drawable,
    position: Any,
    rotation: NDArray[Any] | None = None,
    texture: Any = None,
    fade_m: tuple[float, float] = EVERYWHERE,
) -> None:
    """The columns of `rotation` are the model's axes in the world."""
    program = solid_program(view, texture, fade_m)
    if rotation is not None:
        set_uniform(program, "rotation", tuple(np.ravel(rotation, order="F").tolist()))
    set_uniform(program, "offset", tuple((position - view.eye).tolist()))
    drawable.draw(program)
