"""Draws the figures. They are moved twice a second, and the graphics card fills in between."""

import math
from typing import Any

import numpy as np

from components.columns import Table
from systems.life.figures import FIGURE_SHAPES, LAMP_HEIGHT_M
from systems.render.drawable import Drawable
from systems.render.mesh import VERTEX_FORMAT, VERTEX_NAMES
from systems.render.shaders import set_uniform
from systems.render.stage import View

# A figure's row: x, y, z and heading a step ago, and now; its colour and a chance of its own;
# its scale, its pitch, its stride (or how hard it brakes) and how far indoors or head-down it is.
COLUMNS = 16
FigureRow = tuple[float, ...]
FigureRows = dict[str, list[FigureRow]]  # by shape
_INSTANCE = "4f 4f 4f 4f/i", "in_before", "in_now", "in_own", "in_state"
VEHICLE_REACH_M, SMALL_REACH_M = (330.0, 450.0, 520.0), (170.0, 260.0, 340.0)  # by detail
CLOSE_M = (16.0, 50.0, 70.0)  # of people who are drawn in full
SMALL = ("person", "cow")
HEAD_GLARE, TAIL_GLARE = (1.0, 0.9, 0.7, 0.42), (0.6, 0.03, 0.02, 0.22)  # colour, and metres
MOST_GLARING = 20


class FigureDrawing:
    def __init__(self) -> None:
        self.blend = 1.0  # how far the picture is from the step before to the latest
        self._tables: dict[str, Table] = {}
        self._origin = np.zeros(3)
        self._meshes: dict[str, Any] = {}
        self._batches: dict[tuple[str, int], tuple[Drawable, Any]] = {}
        self._seen: dict[int, tuple[object, list[tuple[Drawable, int, float]]]] = {}  # by shadow
        self._glares: list[list[float]] = []  # where each was, how far it goes, and its look

    def show(self, rows: FigureRows, origin: tuple[float, ...]) -> None:
        """`origin` is somewhere near, so that single precision will do."""
        self._origin, self._tables, self._seen = np.array(origin), {}, {}
        for name, figures in rows.items():
            if figures:
                table = self._tables[name] = np.array(figures)
                table[:, :3] -= self._origin
                table[:, 4:7] -= self._origin

    def _glance(self, _: View) -> object:
        return object()

    def draw(self, view: View) -> None:
        if not self._tables or view.shadow > 1:
            return
        glance = view.kept(self._glance)
        if self._seen.get(view.shadow, (None,))[0] is not glance:
            self._seen[view.shadow] = glance, self._choose(view)
        if batches := self._seen[view.shadow][1]:
            program = view.program("figures")
            set_uniform(program, "offset", view.offset(self._origin.tolist()))
            set_uniform(program, "blend", self.blend)
            for drawable, count, reach_m in batches:
                set_uniform(program, "reach", reach_m)
                drawable.draw(program, instances=count)
        if self._glares and not view.shadow:
            at = self.blend
            view.stage.glares += [
                (x + at * dx, y + at * dy, z + at * dz, *look)
                for x, y, z, dx, dy, dz, *look in self._glares
            ]

    def rehearse(self, view: View) -> None:
        drawable, buffer = self._batch(view, "person")
        buffer.write(bytes(4 * COLUMNS))
        drawable.draw(view.program("figures"), 3)
        self._seen = {}

    def _choose(self, view: View) -> list[tuple[Drawable, int, float]]:
        """Sends those that may be in sight to the graphics card."""
        batches, lit, eye = [], [], view.eye - self._origin
        for name, table in self._tables.items():
            reach_m = (SMALL_REACH_M if name in SMALL else VEHICLE_REACH_M)[view.preset.detail]
            ranges_m = np.hypot(table[:, 4] - eye[0], table[:, 5] - eye[1])
            seen = (ranges_m < reach_m + 15) & view.visible(table[:, 4:7] + self._origin, 8.0)
            if not seen.any():
                continue
            close = seen & (ranges_m < CLOSE_M[view.preset.detail] * (name == "person"))
            for shape, chosen in ((name, seen & ~close), ("close person", close)):
                if len(rows := table[chosen].astype(np.float32)):
                    drawable, buffer = self._batch(view, shape)
                    buffer.orphan(rows.nbytes)
                    buffer.write(rows)
                    batches.append((drawable, len(rows), reach_m))
            if name not in SMALL and view.night > 0.3 and not view.shadow:
                found = zip(ranges_m[seen].tolist(), table[seen].tolist(), strict=True)
                lit += [(range_m, name, row) for range_m, row in found]
        if not view.shadow:
            nearest = sorted(lit)[:MOST_GLARING]
            self._glares = [g for _, name, row in nearest for g in self._lamps(name, row, eye)]
        return batches

    def _lamps(self, name: str, row: list[float], eye: Table) -> list[list[float]]:
        """The pair at the end of a vehicle that faces the eye."""
        shape, x0, y0, z0 = FIGURE_SHAPES[name], *self._origin.tolist()
        ways = [complex(math.cos(row[at]), math.sin(row[at])) for at in (3, 7)]
        spots = complex(*row[0:2]), complex(*row[4:6])
        to_eye = complex(eye[0], eye[1]) - spots[1]
        facing = (to_eye / ways[1]).real / max(abs(to_eye), 0.1)
        *colour, size_m = HEAD_GLARE if facing > 0 else TAIL_GLARE
        look = [*(channel * min(0.15 + abs(facing), 1.0) for channel in colour), size_m]
        lamps = []
        for side in (1, -1):
            end_m = math.copysign(shape.length_m / 2 + 0.1, facing)
            own = complex(end_m, side * (shape.width_m / 2 - 0.25))
            start = spots[0] + own * ways[0]
            step = spots[1] + own * ways[1] - start
            z = z0 + row[2] + LAMP_HEIGHT_M + end_m * row[13]
            lamps.append(
                [start.real + x0, start.imag + y0, z, step.real, step.imag, row[6] - row[2], *look]
            )
        return lamps

    def _batch(self, view: View, name: str) -> tuple[Drawable, Any]:
        context = view.stage.context
        if name not in self._meshes:
            self._meshes[name] = context.buffer(np.concatenate(FIGURE_SHAPES[name].build()))
        if (name, view.shadow) not in self._batches:
            buffer = context.buffer(reserve=4 * COLUMNS, dynamic=True)
            content = [(self._meshes[name], VERTEX_FORMAT, *VERTEX_NAMES), (buffer, *_INSTANCE)]
            self._batches[name, view.shadow] = Drawable(content), buffer
        return self._batches[name, view.shadow]
