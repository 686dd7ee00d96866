"""Plants as pictures: where each is in the atlas, and its vertices.

A far plant is one picture that turns to face the eye. A *deep* one stands still: three crossed
pictures, with sprays of leaves round its crown.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.render.drawable import Drawable

SHEET_PX = 2048  # the atlas is two square sheets side by side: plants.png, then trees.png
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
    "oak": ((2048, 0, 512, 512, 1.1), (2560, 0, 512, 512, 1.1)),
    "beech": ((3072, 0, 512, 512, 0.8),),
    "maple": ((3584, 0, 512, 512, 0.9),),
    "bare oak": ((2048, 512, 512, 512, 1.1),),
    "bare beech": ((2560, 512, 384, 512, 0.8),),
    "bare poplar": ((2944, 512, 128, 512, 0.24),),
    "spruce": ((3072, 512, 256, 512, 0.4), (3328, 512, 256, 512, 0.36)),
    "larch": ((3584, 512, 256, 512, 0.42),),
    "bare larch": ((3840, 512, 256, 512, 0.42),),
    "birch": ((2048, 1024, 256, 512, 0.48),),
    "bare birch": ((2304, 1024, 256, 512, 0.48),),
    "poplar": ((2560, 1024, 128, 512, 0.24),),
    "cypress": ((2688, 1024, 128, 512, 0.19),),
    "scots-pine": ((2816, 1024, 256, 512, 0.5),),
    "coconut": ((3072, 1024, 384, 512, 0.68),),
    "date-palm": ((3456, 1024, 256, 512, 0.7),),
    "stone-pine": ((3712, 1024, 384, 512, 0.95),),
    "olive": ((2048, 1536, 256, 256, 1.2),),
    "fruit": ((2304, 1536, 256, 256, 1.15),),
    "banana": ((2560, 1536, 256, 256, 1.05),),
    "bramble": ((2816, 1536, 256, 256, 2.2),),
    "fern": ((3072, 1536, 256, 256, 1.9),),
    "vine": ((3328, 1536, 512, 128, 3.3),),
    "bare vine": ((3328, 1664, 512, 128, 3.3),),
    "spray": ((3840, 1536, 256, 256, 1.25),),
    "conifer-grove": ((2048, 1792, 256, 256, 1.4),),
    "conifer-line": ((2304, 1792, 512, 256, 5.0),),
    "bare grove": ((2816, 1792, 384, 256, 2.0),),
    "bare line": ((3200, 1792, 512, 256, 6.0),),
    "palm-grove": ((3712, 1792, 384, 256, 2.2),),
}
GROVES = {  # a few trees, and a long line of them
    "broadleaf": ("grove", "tree-line"),
    "gum": ("gum-grove", "tree-line"),
    "conifer": ("conifer-grove", "conifer-line"),
    "palm": ("palm-grove", "tree-line"),
    "bare": ("bare grove", "bare line"),
}
SPRAYED = ("gum", "ironbark", "broadleaf", "bottle", "oak", "beech", "maple", "birch", "fruit",
           "olive", "scots-pine", "stone-pine")  # fmt: skip
SPRAYS = 12
BUSH_M = 3.9  # crossed pictures of anything lower look like a star from the cab
FIRST_CELL = dict(zip(CELLS, np.cumsum([0, *map(len, CELLS.values())]).tolist(), strict=False))
_TABLE = np.array([cell for cells in CELLS.values() for cell in cells])
FAINT = 8  # of 255: less cover than this is left out of a plant's rectangles
FOOTING, HEADROOM = 0.25, 1.2  # in pixels of the cover; they keep the neighbouring pictures out

# A plant is a row: x, y, z, the z of the coarser land, cell, height, leaf colour, bark, mirror.
COARSE_Z, CELL, HEIGHT, LEAF, BARK, MIRROR = 3, 4, 5, slice(6, 9), 9, 10
COLUMNS = 11
FORMAT = "4f 4f 4f 2f", "in_foot", "in_corner", "in_leaf", "in_mirror_height"  # of a vertex
# A mirror is 1 or -1. In `plants.glsl` one of these, plus a yaw, is a picture that stands still:
FIXED, FIRST_CROSSED, CROSSED, SPRAY = 10.0, 20.0, 30.0, 40.0
SPRAY_LEAN = 0.8  # as in `plants.glsl`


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
        solid, step = np.asarray(cover) > FAINT, SHEET_PX // cover.height
        self._corners = np.array([_outline(solid, step, cell) for cell in _TABLE], np.float32)
        self._crowns = np.zeros((len(_TABLE), SPRAYS, 3))
        for name in SPRAYED:
            for number, cell in enumerate(CELLS[name], FIRST_CELL[name]):
                self._crowns[number] = _crown(np.asarray(cover), step, cell)

    def content(self, vertices: NDArray[Any]) -> list[tuple[Any, ...]]:
        return [(self.context.buffer(vertices), *FORMAT)]

    def vertices(self, plants: NDArray[Any]) -> NDArray[np.float32]:
        corners = self._corners[plants[:, CELL].astype(int)]
        tall, mirror = plants[:, HEIGHT, None], np.sign(plants[:, MIRROR, None])
        vertices = np.empty((len(plants), 8, 14), np.float32)
        vertices[..., :4] = plants[:, None, :4]
        vertices[..., 4] = corners[..., 0] * (tall * mirror)
        vertices[..., 5] = corners[..., 1] * tall
        vertices[..., 6:8] = corners[..., 2:]
        vertices[..., 8:13] = plants[:, None, LEAF.start :]
        vertices[..., 13] = tall
        return vertices

    def deep_vertices(self, plants: NDArray[Any]) -> NDArray[np.float32]:
        """Eight for each picture. Bushes, and plants that stand still, are left as they are."""
        still = (plants[:, MIRROR] > 1) | (plants[:, HEIGHT] < BUSH_M)
        free = plants[~still]
        yaws = (free[:, HEIGHT] * 97.3 + free[:, BARK] * 311.7) % math.tau
        crossed = np.repeat(free[:, None], 3, axis=1)
        turns = (yaws[:, None] + np.arange(3) * math.tau / 3) % math.tau
        crossed[..., MIRROR] = turns + np.array((FIRST_CROSSED, CROSSED, CROSSED))
        pictures = self.vertices(np.vstack([plants[still], crossed.reshape(-1, COLUMNS)]))
        return np.concatenate([pictures, self._sprays(free, yaws)])

    def _sprays(self, plants: NDArray[Any], yaws: NDArray[Any]) -> NDArray[np.float32]:
        crowns = self._crowns[plants[:, CELL].astype(int)] * plants[:, HEIGHT, None, None]
        turns = (yaws[:, None] + 2.4 * np.arange(SPRAYS)) % math.tau
        which, spot = np.nonzero(crowns[..., 2])
        (out_m, up_m, size_m), turns, rows = (
            crowns[which, spot].T,
            turns[which, spot],
            plants[which],
        )
        tall = rows[:, HEIGHT].copy()
        rows[:, CELL], rows[:, HEIGHT], rows[:, MIRROR] = FIRST_CELL["spray"], size_m, SPRAY + turns
        rows[:, LEAF] *= (0.6 + 0.5 * up_m / tall)[:, None]  # the lower ones are in shade
        out_m = out_m + SPRAY_LEAN * up_m  # the shader leans it in about the ground
        rows[:, :2] += np.column_stack([np.sin(turns), -np.cos(turns)]) * out_m[:, None]
        vertices = self.vertices(rows)
        vertices[..., 5] += (up_m - size_m / 2)[:, None]
        vertices[..., 13] = tall[:, None]
        return vertices

    def drawable(self, plants: NDArray[Any], deep: bool = False) -> Drawable | None:
        if not len(plants):
            return None
        vertices = self.deep_vertices(plants) if deep else self.vertices(plants)
        return Drawable(self.content(vertices), self.context.buffer(plant_indexes(len(vertices))))


def _crown(cover: NDArray[Any], step: int, cell: Any) -> NDArray[Any]:
    """Where a picture's sprays go: how far out and up, and their size, all in heights."""
    left, top, width, height = (int(figure) // step for figure in cell[:4])
    rows = cover[top : top + height, left : left + width][::-1] / 255
    spread = rows.sum(axis=1) / width * cell[4] / 2
    leafy = np.cumsum(spread**1.5 * (spread > 0.3 * spread.max()))
    at = np.searchsorted(leafy, np.linspace(0.12, 0.97, SPRAYS) * leafy[-1]).clip(0, height - 1)
    return np.column_stack([0.8 * spread[at], at / height, np.full(SPRAYS, 0.75 * spread.max())])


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
            u, v = (left + x) * step / SHEET_PX / 2, 1 - (top + height - y) * step / SHEET_PX
            corners.append(((x / width - 0.5) * cell[4], y / height, u, v))
    return corners
