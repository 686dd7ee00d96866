"""A tile's draw buffers, divided into cells so that only those in sight are drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np

from components.columns import Table
from systems.render.drawable import Drawable
from systems.render.runs import DrawPart
from systems.render.stage import View
from systems.scenery.sieves import sift
from systems.scenery.squares import RATIO, Square

ALIKE = 1e-3  # two vertices whose figures differ by less are one


@dataclass
class ChosenCells:
    """What an index buffer holds."""

    index: Any
    drawable: Drawable
    cells: Sequence[int] = ()
    count: int = 0

    def hold(self, cells: Sequence[int], corners: Table) -> None:
        self.cells, self.count = cells, corners.size
        if corners.size:
            self.index.orphan(corners.nbytes)
            self.index.write(corners)


class CulledMesh:
    """`corners` has a row of vertex numbers for each thing, and `low` and `high` its box.

    The cells of a coarse square are the finer squares that may take its place.
    """

    def __init__(
        self,
        content: list[tuple[Any, ...]],
        corners: Table,
        low: Table,
        high: Table,
        square: Square,
        mode: int = moderngl.TRIANGLES,
        facets: Table | None = None,
    ) -> None:
        """With `facets`, as `sieves.py` makes them, each thing in a cell is looked at too."""
        self._content, self._mode, cell_m = content, mode, square.size_m / RATIO
        cells = np.floor((low[:, :2] + high[:, :2]) / (2 * cell_m) + RATIO / 2).astype(int)
        cells = cells.clip(0, RATIO - 1) if square.level else cells.clip(-RATIO, 2 * RATIO)
        numbers = (cells[:, 1] * 100 + cells[:, 0]).astype(np.int16)
        order = np.argsort(numbers, kind="stable")
        starts = np.flatnonzero(np.diff(numbers[order], prepend=-1000))
        self._spans = np.column_stack([starts, np.append(starts[1:], len(order))])
        self._corners, cells = corners.take(order, axis=0).astype(np.int32), cells[order[starts]]
        self._facets = None if facets is None else facets.take(order, axis=0)
        low = np.minimum.reduceat(low.take(order, axis=0), starts)
        high = np.maximum.reduceat(high.take(order, axis=0), starts)
        middles = (cells + 0.5 - RATIO / 2) * cell_m
        # By cell: a sphere round its things, their reach in plan, and the cell's own middle
        radii = np.linalg.norm(high - low, axis=1) / 2, np.hypot(*(high - low)[:, :2].T) / 2
        self.cells = np.column_stack([(low + high) / 2, *radii, middles])
        first = np.multiply(square[1:], RATIO)
        self.squares = [Square(square.level - 1, *at) for at in (cells + first).tolist()]
        self._chosen: dict[tuple[int, bool], ChosenCells] = {}  # by shadow map and turn

    def part(
        self,
        view: View,
        cells: list[int],
        origin: Sequence[float],
        indoors: bool,
        gone_m: float,
        rigid_m: float,
    ) -> DrawPart:
        """Some cells, in the order given. The last three arguments are those of `sift`."""
        if (chosen := self._chosen.get(key := (view.shadow, view.findings.turn))) is None:
            index = view.stage.context.buffer(reserve=4, dynamic=True)
            drawable = Drawable(self._content, index, self._mode)
            chosen = self._chosen[key] = ChosenCells(index, drawable)
        rows, spans = self._corners, self._spans.take(cells, axis=0)
        if self._facets is not None:
            x, y, z = view.offset(origin)
            gone_m = math.inf if rows.shape[1] == 3 else gone_m  # or a solid would be torn
            passed = np.empty_like(rows)
            count = sift(
                self._facets, rows, spans, (-x, -y, -z), view.planes, view.pixels_per_rad,
                indoors, gone_m, rigid_m, passed,
            )  # fmt: skip
            chosen.hold(cells, passed[:count])
        elif cells != chosen.cells:
            chosen.hold(cells, np.concatenate([rows[start:end] for start, end in spans.tolist()]))
        return DrawPart(chosen.drawable, origin, chosen.count)


def shared(vertices: Table) -> tuple[Table, Table]:
    """From three vertices for each triangle: fewer of them, and each triangle's corners.

    The second triangle of a quad has the first one's first and last corners.
    """
    triangles, second = (
        vertices.reshape(-1, 3, vertices.shape[1]),
        np.zeros(len(vertices) // 3, bool),
    )
    gaps = np.abs(triangles[1:, :2] - triangles[:-1, ::2]).reshape(-1, 2 * vertices.shape[1])
    second[1:] = gaps.max(axis=1) < ALIKE
    second[1:] &= ~second[:-1]
    kept = np.ones((len(second), 3), bool)
    kept[second, :2] = False
    corners, which = kept.cumsum().reshape(-1, 3) - 1, np.flatnonzero(second)
    corners[which, :2] = corners[which - 1, ::2]
    return vertices.compress(kept.ravel(), axis=0), corners


def boxes_of(points: Table) -> tuple[Table, Table]:
    """The low and high corners round each shape. `points` is by shape, corner and axis."""
    low, high = points[:, 0], points[:, 0]
    for corner in range(1, points.shape[1]):
        low, high = np.minimum(low, points[:, corner]), np.maximum(high, points[:, corner])
    return low, high
