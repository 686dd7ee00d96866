"""Effort against speed, with points to drag."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from imgui_bundle import ImVec2, ImVec4, imgui

from components.traction import DynamicBrakeSpec, TractionCurveSpec
from components.transmission import MotorSpec
from components.units import round_step
from components.vehicle import PhysicsSpec, Vehicle
from game.editors.vehicle.curve import KMH, SECTION, Curve, top_speed_mps
from game.editors.vehicle.document import Document
from game.editors.vehicle.haulage import adhesion_n
from game.shell import theme, widgets
from game.shell.theme import em, packed
from systems.train.effort import dynamic_effort_n, full_effort_n, rated_force_n

SAMPLES = 100
HEADROOM = 1.12
HINT = "Double-click adds a point, and right-click removes one."
Line = tuple[str, ImVec4, float, list[tuple[float, float]]]  # name, colour, width in em, points


@dataclass(frozen=True, slots=True)
class Axes:
    low: ImVec2
    high: ImVec2
    most_mps: float
    most_n: float

    def place(self, speed_mps: float, force_n: float) -> ImVec2:
        x = self.low.x + (self.high.x - self.low.x) * speed_mps / self.most_mps
        return ImVec2(x, self.high.y - (self.high.y - self.low.y) * force_n / self.most_n)

    def at(self, point: ImVec2) -> tuple[float, float]:
        """The speed and force at a place, kept within the plot."""
        across = (point.x - self.low.x) / (self.high.x - self.low.x)
        up = (self.high.y - point.y) / (self.high.y - self.low.y)
        return min(max(across, 0), 1) * self.most_mps, min(max(up, 0), 1) * self.most_n


class EffortPlot:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._lines: tuple[Vehicle | None, list[Line]] = None, []
        self._range = 1.0, 1.0
        self._dragging = False  # the scales hold still meanwhile

    def draw(self, vehicle: Vehicle, height: float, speed_mps: float | None = None) -> None:
        """`speed_mps` marks where a running train is on its curve."""
        if self._lines[0] is not vehicle:
            self._lines = vehicle, _lines(vehicle)
        curve, lines = Curve.of(vehicle), self._lines[1]
        if not self._dragging:
            forces = (*curve.forces, *(force for _, force in lines[-2][3]))
            self._range = (
                max(top_speed_mps(vehicle), curve.speeds[-1]) * 1.06,
                max(forces) * HEADROOM,
            )
        corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        far = ImVec2(corner.x + max(width, em(8)), corner.y + max(height, em(6)))
        low = ImVec2(corner.x + em(2.6), corner.y + em(1.6))
        axes = Axes(low, ImVec2(far.x - em(0.6), far.y - em(1.5)), *self._range)
        draw = imgui.get_window_draw_list()
        draw.add_rect_filled(corner, far, packed(theme.NIGHT), em(0.3))
        _draw_scales(draw, axes)
        _draw_lines(draw, axes, lines)
        if speed_mps is not None and speed_mps < axes.most_mps:
            top, foot = axes.place(speed_mps, axes.most_n), axes.place(speed_mps, 0)
            draw.add_line(top, foot, packed(theme.TEXT, 0.7), em(0.08))
        edited = self._handles(axes, curve)
        imgui.set_cursor_screen_pos(corner)
        imgui.invisible_button("Effort plot", (far.x - corner.x, far.y - corner.y))
        if imgui.is_item_hovered() and imgui.is_mouse_double_clicked(0):
            edited = curve.added(*axes.at(imgui.get_mouse_pos()))
        if edited != curve:
            self.document.set(SECTION, edited.entries(), gesture="curve")

    def _handles(self, axes: Axes, curve: Curve) -> Curve:
        draw, reach, edited = imgui.get_window_draw_list(), em(0.45), curve
        self._dragging = False
        for index, (speed_mps, force_n) in enumerate(zip(curve.speeds, curve.forces, strict=True)):
            at = axes.place(speed_mps, force_n)
            imgui.set_cursor_screen_pos((at.x - reach, at.y - reach))
            imgui.invisible_button(f"Point {index + 1}", (2 * reach, 2 * reach))
            held, hovered = imgui.is_item_active(), imgui.is_item_hovered()
            self._dragging = self._dragging or held
            if held and imgui.is_mouse_dragging(0, 2):
                edited = curve.moved(index, *axes.at(imgui.get_mouse_pos()))
            elif imgui.is_item_clicked(1):
                edited = curve.removed(index)
            draw.add_circle_filled(at, em(0.34 if held or hovered else 0.25), packed(theme.ACCENT))
            draw.add_circle_filled(at, em(0.13), packed(theme.NIGHT))
            if held or hovered:
                power = f"{speed_mps * force_n / 1e3:,.0f} kW"
                imgui.set_tooltip(f"{force_n / 1e3:.1f} kN at {speed_mps / KMH:.0f} km/h: {power}")
        return edited

    def source(self, vehicle: Vehicle) -> None:
        """A line that says where the curve comes from."""
        if vehicle.find(TractionCurveSpec) is None:
            widgets.note("An estimate: drag a point to give it a curve of its own.")
            return
        own = "tractioncurve" in self.document.own
        if widgets.button("Use the estimate", enabled=own, help="" if own else "It is inherited"):
            self.document.remove_section(SECTION)
        imgui.same_line()
        imgui.align_text_to_frame_padding()
        widgets.note(HINT)


def _lines(vehicle: Vehicle) -> list[Line]:
    """The last is the effort, and the one before it sets the scale with it."""
    physics, curve = vehicle[PhysicsSpec], vehicle.find(TractionCurveSpec)
    top_mps = top_speed_mps(vehicle)
    speeds = sorted(
        {top_mps * n / SAMPLES for n in range(SAMPLES + 1)} | {*Curve.of(vehicle).speeds}
    )

    def line(
        name: str, colour: ImVec4, force: Callable[[float], float], width: float = 0.08
    ) -> Line:
        return name, colour, width, [(v, force(v)) for v in speeds if v <= top_mps * 1.001]

    lines = []
    if (motors := vehicle.find(MotorSpec)) and (continuous_n := motors.continuous_n):
        rated_n = min(continuous_n, rated_force_n(physics, curve))
        lines.append(line("continuous", theme.DANGER, lambda _: rated_n))
    if brake := vehicle.find(DynamicBrakeSpec):
        lines.append(
            line("dynamic brake", theme.INFO, lambda v: dynamic_effort_n(physics, curve, brake, v))
        )
    most_n = 1.5 * rated_force_n(physics, curve)
    grip = line("dry adhesion", theme.GOOD, lambda v: adhesion_n(physics, v))
    lines.append((*grip[:3], [point for point in grip[3] if point[1] <= most_n]))
    return [*lines, line("effort", theme.ACCENT, lambda v: full_effort_n(vehicle, v), 0.15)]


def _draw_scales(draw: imgui.ImDrawList, axes: Axes) -> None:
    grid, ink = packed(theme.LINE, 0.45), packed(theme.MUTED)
    with theme.font(0.85):
        step = round_step(axes.most_mps / KMH * em(3) / (axes.high.x - axes.low.x))
        for index in range(int(axes.most_mps / KMH / step) + 1):
            foot, words = axes.place(index * step * KMH, 0), f"{index * step:g}"
            draw.add_line(foot, (foot.x, axes.low.y), grid)
            left = foot.x - imgui.calc_text_size(words).x / 2
            draw.add_text((left, foot.y + em(0.3)), ink, words + " km/h" * (not index))
        step = round_step(axes.most_n / 1e3 * em(1.6) / (axes.high.y - axes.low.y))
        for index in range(int(axes.most_n / 1e3 / step) + 1):
            side, words = axes.place(0, index * step * 1e3), f"{index * step:g}"
            draw.add_line(side, (axes.high.x, side.y), grid)
            left = side.x - em(0.5) - imgui.calc_text_size(words).x
            draw.add_text((left, side.y - em(0.45)), ink, words)
        draw.add_text((axes.low.x - em(1.5), axes.low.y - em(1.3)), ink, "kN")


def _draw_lines(draw: imgui.ImDrawList, axes: Axes, lines: list[Line]) -> None:
    left = axes.low.x + em(0.3)
    with theme.font(0.85):
        for name, colour, _, points in reversed(lines):
            if points:
                draw.add_text((left, axes.low.y - em(1.3)), packed(colour), name)
                left += imgui.calc_text_size(name).x + em(0.9)
    draw.push_clip_rect(axes.low, (axes.high.x, axes.high.y + 1), True)
    for _, colour, width, points in lines:
        places = [axes.place(*point) for point in points]
        for start, end in pairwise(places):
            draw.add_line(start, end, packed(colour), em(width))
    draw.pop_clip_rect()
