"""The gradient profile of the marker's line as a graph, whose corners can be dragged."""

import itertools
from dataclasses import astuple, replace

import numpy as np
from imgui_bundle import imgui

from components.units import round_step
from game.content.laying.alignments import Alignment
from game.editors.route import gradients
from game.editors.route.tools import DRAG_PX, REACH_PX
from game.editors.route.workspace import ProfileCorner, RouteWorkspace
from game.ui import theme
from game.ui.canvas import ZOOM_STEP, Axes, CanvasPointer
from game.ui.pen import Pen
from game.ui.theme import em

LEAST_RANGE_M = 40.0
MOST_CORNERS = 150
HINT = "Double-click to add a change of grade; drag it to move. The wheel zooms."


class ProfileGraph:
    def __init__(self, workspace: RouteWorkspace) -> None:
        self.workspace = workspace
        self._shown = (0.0, 1.0)  # as shares of the line's length
        self._held: int | None = None
        self._followed: object = None  # the map's view, and the line
        self.axes = Axes()  # of metres along the line, and of height

    def draw(self, pointer: CanvasPointer, pen: Pen, corner: complex, size: complex) -> None:
        pen.box(corner, corner + size, theme.NIGHT)
        track = self.workspace.laid.track_plan(self.workspace.line)
        if track is None:
            pen.label(corner + size / 2, "The gradient profile shows here.", theme.MUTED)
            return
        inset, margins = complex(em(2.8), em(0.3)), complex(em(3.6), em(1.4))
        self.axes = replace(self.axes, corner=corner + inset, size=size - margins)
        self._follow_map()
        if pointer.over or imgui.is_item_active():
            self._navigate(pointer)
        length_m = track.to_m - track.from_m
        along_m = track.from_m + self._shown[0] * length_m, track.from_m + self._shown[1] * length_m
        at_m = np.linspace(*along_m, max(2, int(self.axes.size.real / 4)))
        z = track.line.heights.at(at_m)[0]
        half_m = max(float(np.ptp(z)) * 0.7, LEAST_RANGE_M / 2)
        middle_m = float(z.max() + z.min()) / 2
        self.axes = replace(self.axes, across=along_m, up=(middle_m - half_m, middle_m + half_m))
        with theme.font(0.8):
            self._grid(pen)
            name = f"Profile of {self.workspace.line}"
            pen.label(self.axes.corner + self.axes.size.real, name, theme.TEXT, -1 + 0.6j)
            pen.path(map(self.axes.pixel, at_m.tolist(), z.tolist()), theme.GOOD, 2)
            self._corners(pointer, pen, track.line)
            self._cursor(pointer, pen, track.line)

    def _follow_map(self) -> None:
        """Whenever the map moves, the graph shows the stretch that is on it."""
        view, track = self.workspace.view, self.workspace.drawing.of(self.workspace.line)
        if track is None or self._followed == (astuple(view), track.name):
            return
        self._followed, which = (astuple(view), track.name), track.samples(view)
        seen_m = track.at_m[which[view.shows(view.on_screen(track.ground(view, which)))]]
        ends_m = seen_m[[0, -1]] if len(seen_m) > 1 else track.at_m[[0, -1]]
        low, high = ((ends_m - track.from_m) / (track.to_m - track.from_m)).tolist()
        self._shown = low, high

    def _navigate(self, pointer: CanvasPointer) -> None:
        low, high = self._shown
        share = (pointer.at - self.axes.corner).real / self.axes.size.real
        width = min(max((high - low) / ZOOM_STEP ** imgui.get_io().mouse_wheel, 1e-4), 1.0)
        low += share * (high - low - width)
        if imgui.is_item_active() and self._held is None and not pointer.pressed:
            low -= pointer.moved.real / self.axes.size.real * width
        low = min(max(low, 0.0), 1 - width)
        self._shown = low, low + width

    def _grid(self, pen: Pen) -> None:
        (left, right), (low, high) = self.axes.across, self.axes.up
        step_m = round_step((right - left) * 70 / self.axes.size.real)
        for at_m in np.arange(np.ceil(left / step_m) * step_m, right, step_m).tolist():
            pen.line(self.axes.pixel(at_m, low), self.axes.pixel(at_m, high), theme.PANEL)
            pen.label(self.axes.pixel(at_m, low) - 5j, f"{at_m / 1000 + 0.0:g}", theme.MUTED, 1j)
        step_m = round_step((high - low) * 24 / self.axes.size.imag)
        for height_m in np.arange(np.ceil(low / step_m) * step_m, high, step_m).tolist():
            pen.line(self.axes.pixel(left, height_m), self.axes.pixel(right, height_m), theme.PANEL)
            pen.label(self.axes.pixel(left, height_m) + 3, f"{height_m + 0.0:g} m", theme.MUTED, -1)

    def _corners(self, pointer: CanvasPointer, pen: Pen, line: Alignment) -> None:
        workspace, heights = self.workspace, self.workspace.heights
        left, right = self.axes.across
        shown = [i for i, (at_m, _) in enumerate(heights) if left - 1 <= at_m <= right + 1]
        places = (
            {i: self.axes.pixel(*heights[i]) for i in shown} if len(shown) <= MOST_CORNERS else {}
        )
        at_m, height_m = self.axes.value(pointer.at)
        wanted = round(min(max(at_m, line.ends_m[0]), line.ends_m[1]), -1), round(height_m, 1)
        if pointer.pressed:
            self._press(places, pointer.at, wanted)
        held = self._held if self._held in places else None
        if held is not None and abs(pointer.dragged) > DRAG_PX:
            if abs(pointer.dragged.real) <= 2 * DRAG_PX:  # meant as straight up or down
                wanted = heights[held][0], wanted[1]
            self._drag(held, heights, wanted, pointer, pen)
        self._held = self._held if pointer.held else None
        for index, place in places.items():
            colour = theme.ACCENT if ProfileCorner(index) == workspace.selected else theme.INFO
            pen.handle(place, colour, 3 if len(places) < MOST_CORNERS / 4 else 1.5)
        for (a, start), (b, end) in itertools.pairwise(places.items()):
            if end.real - start.real > em(3.2):
                pen.label((start + end) / 2, grade_text(heights[a], heights[b]), theme.MUTED, -1j)

    def _press(self, places: dict[int, complex], at: complex, wanted: tuple[float, float]) -> None:
        workspace = self.workspace
        nearest = min(places, key=lambda index: abs(places[index] - at), default=None)
        if nearest is not None and abs(places[nearest] - at) <= REACH_PX:
            self._held, workspace.selected = nearest, ProfileCorner(nearest)
        elif not imgui.is_mouse_double_clicked(0):
            workspace.watch(workspace.line, wanted[0])
        elif workspace.attempt(gradients.set_height, None, wanted, workspace.line):
            after = workspace.heights
            workspace.selected = ProfileCorner(sum(at_m < wanted[0] - 1 for at_m, _ in after))

    def _drag(
        self,
        index: int,
        heights: list[tuple[float, float]],
        to: tuple[float, float],
        pointer: CanvasPointer,
        pen: Pen,
    ) -> None:
        """A corner stays between its neighbours."""
        before, after = heights[max(index - 1, 0) : index], heights[index + 1 : index + 2]
        at_m = max([to[0], *(m + 2 * gradients.CLOSEST_M for m, _ in before)])
        to = min([at_m, *(m - 2 * gradients.CLOSEST_M for m, _ in after)]), to[1]
        pen.label(self.axes.pixel(*to), f"km {to[0] / 1000:.2f}, {to[1]:.1f} m", theme.ACCENT, 1j)
        for a, b in itertools.pairwise([*before, to, *after]):
            pen.line(self.axes.pixel(*a), self.axes.pixel(*b), theme.ACCENT, 2)
            pen.label(
                (self.axes.pixel(*a) + self.axes.pixel(*b)) / 2, grade_text(a, b), theme.ACCENT, -1j
            )
        if pointer.released:
            self.workspace.attempt(gradients.set_height, index, to, self.workspace.line)

    def _cursor(self, pointer: CanvasPointer, pen: Pen, line: Alignment) -> None:
        workspace, (low, high) = self.workspace, self.axes.up
        if self.axes.across[0] <= workspace.watched_m <= self.axes.across[1]:
            foot = self.axes.pixel(workspace.watched_m, low)
            pen.line(foot, foot - 8j, theme.DANGER, 3)
        if pointer.over:
            workspace.pointed_m = min(
                max(self.axes.value(pointer.at)[0], line.ends_m[0]), line.ends_m[1]
            )
        if (
            workspace.pointed_m is not None
            and self.axes.across[0] <= workspace.pointed_m <= self.axes.across[1]
        ):
            ends = (self.axes.pixel(workspace.pointed_m, height_m) for height_m in (low, high))
            pen.path(ends, theme.faded(theme.ACCENT, 0.6), 1)


def grade_text(a: tuple[float, float], b: tuple[float, float]) -> str:
    grade = abs((b[1] - a[1]) / max(b[0] - a[0], 1.0))
    return f"1 in {1 / grade:.0f}" if grade > 2e-4 else "level"
