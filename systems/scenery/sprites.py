"""Plants as pictures that turn to face the eye: where each is in the atlas, and its vertices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.render.drawable import Drawable

ATLAS_PX = 2048
Cell = tuple[int, int, int, int, float]  # left, top, width and height, then the plant's own aspect
CELLS: dict[str, tuple[Cell, ...]] = {
    "gum": tuple((512 * n, 0, 512, 512, aspect) for n, aspect in enumerate((0.9, 0.9, 0.9, 0.9))),
    "ironbark": ((0, 512, 512, 512, 0.6), (512, 512, 512, 512, 0.6)),
    "broadleaf": ((1024, 512, 512, 512, 1.1), (1536, 512, 512, 512, 1.1)),
    "pine": ((0, 1024, 512, 512, 0.5),),
    "palm": ((512, 1024, 512, 512, 0.6),),
    "bottle": ((1024, 1024, 512, 512, 0.8),),
    "dead": ((1536, 1024, 512, 512, 0.9),),
    "shrub": ((0, 1536, 256, 256, 1.5), (256, 1536, 256, 256, 1.5), (512, 1536, 256, 256, 1.5)),
    "grass-tree": ((768, 1536, 256, 256, 0.6),),
    "gum-grove": ((1024, 1536, 512, 256, 2.2), (1536, 1536, 512, 256, 2.2)),
    "grass": ((0, 1792, 256, 256, 1.7), (256, 1792, 256, 256, 1.7)),
    "grove": ((512, 1792, 512, 256, 2.4),),
    "tree-line": ((1024, 1792, 1024, 256, 7.5),),
}
FIRST_CELL = dict(zip(CELLS, np.cumsum([0, *map(len, CELLS.values())]).tolist(), strict=False))
_TABLE = np.array([cell for cells in CELLS.values() for cell in cells])
_SIDEWAYS, _UPWARD = np.array((-0.5, 0.5, 0.5, -0.5)), np.array((0.0, 0.0, 1.0, 1.0))
_INSET_PX, _HEADROOM_PX = 2, 12  # keep the neighbouring pictures out of the mipmaps

# A plant is a row: x, y, z, the z of the coarser land, cell, height, leaf colour, bark, mirror.
FOOT, COARSE_Z, CELL, HEIGHT, LEAF, BARK, MIRROR = slice(0, 3), 3, 4, 5, slice(6, 9), 9, 10
COLUMNS = 11


def cell_of(name: str, look: Any) -> Any:
    """The number of one of a plant's pictures; `look` is from 0 up to 1."""
    return FIRST_CELL[name] + np.floor(look * len(CELLS[name]))


def quad_indexes(numbers: NDArray[Any]) -> NDArray[np.int32]:
    return (4 * numbers[:, None] + (0, 1, 2, 0, 2, 3)).astype(np.int32)


def sprite_content(context: Any, plants: NDArray[Any]) -> list[tuple[Any, ...]]:
    left, top, width, height, aspect = _TABLE[plants[:, CELL].astype(int)].T[..., None]
    tall, mirror = plants[:, HEIGHT, None], plants[:, MIRROR, None]
    vertices = np.empty((len(plants), 4, 14), np.float32)
    vertices[..., :4] = plants[:, None, :4]
    vertices[..., 4] = _SIDEWAYS * tall * aspect
    vertices[..., 5] = _UPWARD * tall
    vertices[..., 6] = (left + width / 2 + _SIDEWAYS * mirror * (width - _INSET_PX)) / ATLAS_PX
    vertices[..., 7] = 1 - (top + height - _INSET_PX - _UPWARD * (height - _HEADROOM_PX)) / ATLAS_PX
    vertices[..., 8:13] = plants[:, None, LEAF.start :]
    vertices[..., 13] = tall
    names = ("in_foot", "in_corner", "in_leaf", "in_mirror_height")
    return [(context.buffer(vertices), "4f 4f 4f 2f", *names)]


def sprite_drawable(context: Any, plants: NDArray[Any]) -> Drawable | None:
    if not len(plants):
        return None
    index = context.buffer(quad_indexes(np.arange(len(plants))))
    return Drawable(sprite_content(context, plants), index)
