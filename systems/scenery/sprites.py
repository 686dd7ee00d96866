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
    "grass": ((0, 1792, 256, 256, 1.9), (256, 1792, 256, 256, 2.3)),
    "grove": ((512, 1792, 512, 256, 2.4),),
    "tree-line": ((1024, 1792, 1024, 256, 7.5),),
}
FIRST_CELL = dict(zip(CELLS, np.cumsum([0, *map(len, CELLS.values())]).tolist(), strict=False))
_TABLE = np.array([cell for cells in CELLS.values() for cell in cells])
FAINT = 8  # of 255: less cover than this is left out of a plant's rectangles
FOOTING, HEADROOM = 0.25, 1.2  # in pixels of the cover; they keep the neighbouring pictures out

# A plant is a row: x, y, z, the z of the coarser land, cell, height, leaf colour, bark, mirror.
COARSE_Z, CELL, HEIGHT, LEAF, BARK, MIRROR = 3, 4, 5, slice(6, 9), 9, 10
COLUMNS = 11


def cell_of(name: str, look: Any) -> Any:
    """The number of one of a plant's pictures; `look` is from 0 up to 1."""
    return FIRST_CELL[name] + np.floor(look * len(CELLS[name]))


def plant_indexes(count: int) -> NDArray[np.int32]:
    """A row for each plant."""
    quads = 4 * np.arange(2 * count)[:, None] + (0, 1, 2, 0, 2, 3)
    return quads.reshape(count, -1).astype(np.int32)


class Sprites:
    """A plant is two rectangles, crown and trunk, since a clear pixel costs as much as a leaf."""

    def __init__(self, context: Any, cover: Any) -> None:
        self.context = context
        solid, step = np.asarray(cover) > FAINT, ATLAS_PX // cover.width
        self._corners = np.array([_outline(solid, step, cell) for cell in _TABLE], np.float32)

    def content(self, plants: NDArray[Any]) -> list[tuple[Any, ...]]:
        corners = self._corners[plants[:, CELL].astype(int)]
        tall, mirror = plants[:, HEIGHT, None], plants[:, MIRROR, None]
        vertices = np.empty((len(plants), 8, 14), np.float32)
        vertices[..., :4] = plants[:, None, :4]
        vertices[..., 4] = corners[..., 0] * (tall * mirror)
        vertices[..., 5] = corners[..., 1] * tall
        vertices[..., 6:8] = corners[..., 2:]
        vertices[..., 8:13] = plants[:, None, LEAF.start :]
        vertices[..., 13] = tall
        names = ("in_foot", "in_corner", "in_leaf", "in_mirror_height")
        return [(self.context.buffer(vertices), "4f 4f 4f 2f", *names)]

    def drawable(self, plants: NDArray[Any]) -> Drawable | None:
        if not len(plants):
            return None
        return Drawable(self.content(plants), self.context.buffer(plant_indexes(len(plants))))


def _outline(solid: NDArray[Any], step: int, cell: Any) -> list[tuple[float, ...]]:
    """The two rectangles' corners: sideways and up in heights, then the place in the atlas."""
    left, top, width, height = (int(figure) // step for figure in cell[:4])
    rows = solid[top : top + height, left : left + width][::-1]  # from the foot up
    starts = np.where(rows.any(axis=1), rows.argmax(axis=1), width // 2)
    ends = np.where(rows.any(axis=1), width - rows[:, ::-1].argmax(axis=1), width // 2)
    below = np.minimum.accumulate(starts), np.maximum.accumulate(ends)
    above = np.minimum.accumulate(starts[::-1])[::-1], np.maximum.accumulate(ends[::-1])[::-1]
    under = np.arange(height)
    waist = int(np.argmin((below[1] - below[0]) * under + (above[1] - above[0]) * (height - under)))
    corners: list[tuple[float, ...]] = []
    for (lefts, rights), low, high in ((above, waist, height - HEADROOM), (below, FOOTING, waist)):
        first, last, low = max(lefts[waist] - 0.5, 0.3), rights[waist] + 0.5, max(low, FOOTING)
        last, high = min(last, width - 0.3), max(high, low)
        for x, y in ((first, low), (last, low), (last, high), (first, high)):
            u, v = (left + x) * step / ATLAS_PX, 1 - (top + height - y) * step / ATLAS_PX
            corners.append(((x / width - 0.5) * cell[4], y / height, u, v))
    return corners
