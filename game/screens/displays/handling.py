"""Train handling: coupler force, pipe and cylinder along the train, over the ground beneath it."""

import esper
import numpy as np
from imgui_bundle import ImVec4, imgui

from components.brakes import AirBrake
from components.motion import Coupler, Motion
from components.traction import PowerUnit
from components.train import Train
from components.world import Player
from game.screens.displays.ahead import Floats, profile_from
from game.screens.displays.handles import pressure_unit
from game.screens.displays.panel import DisplayPanel
from game.screens.displays.sketch import RIGHT, Redrawn, Sketch
from game.ui import theme
from game.ui.shell import Shell
from game.ui.units import Units
from systems.core.entities import resource
from systems.train.formation import column, end_of, mass_of

LABELS_EM = 7.4
LOOK_AHEAD = 0.25  # of the train's length
FORCE_SCALES_N = (100e3, 250e3, 500e3, 1000e3, 2000e3, 4000e3)
NEAR_BREAKING = 0.7
LEAST_RELIEF = 0.012  # of the length shown
MOST_POINTS = 120
_SMALL = 0.85


def coupler_forces(train: int) -> Floats:
    """From the front; draft is positive. A car's row holds the coupler on its down side."""
    forces = column(train, Coupler, "force_n")
    return forces[:-1] if esper.component_for_entity(train, Train).heading > 0 else forces[1:]


class TrainHandling(DisplayPanel):
    title = "Train handling"
    size = (28, 15)
    shapes = ((28, 15), (22, 14), (18, 14))
    anchor = (0.0, 1.0)
    flags = DisplayPanel.flags | imgui.WindowFlags_.no_scrollbar

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._plot = Redrawn(self._sketch, 0.1)

    def draw(self) -> None:
        if resource(Player).train:
            place = *imgui.get_cursor_screen_pos(), *imgui.get_content_region_avail()
            self._plot.draw(imgui.get_window_draw_list(), place)

    def _sketch(self) -> Sketch:
        at, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        size = max(LABELS_EM + 2, room.x / theme.em()), max(8.0, room.y / theme.em())
        plot = _Plot(Sketch((at.x, at.y)), size, self.shell.units)
        plot.couplers(0.0, 0.29)
        plot.air("Brake pipe", "pipe_pa", "charged_to_pa", theme.GOOD, 0.32, 0.5)
        plot.air("Cylinders", "cylinder_pa", "full_cylinder_pa", theme.WARNING, 0.53, 0.71)
        plot.ground(0.74, 1.0)
        return plot.sketch


class _Plot:
    """The rear is on the left. Each strip is given its top and bottom as shares of the height."""

    def __init__(self, sketch: Sketch, size: tuple[float, float], units: Units) -> None:
        self.sketch, self.units, (self.width, self.height) = sketch, units, size
        self.train = resource(Player).train
        lengths_m = column(self.train, Motion, "length_m")
        self.length_m = float(lengths_m.sum())
        self.em_per_m = (self.width - LABELS_EM) / (self.length_m * (1 + LOOK_AHEAD))
        self.edges_m = self.length_m - np.concatenate(([0.0], np.cumsum(lengths_m)))
        self.edges = LABELS_EM + self.edges_m * self.em_per_m  # of the cars, from the front

    def _strip(self, name: str, reading: str, top: float, bottom: float) -> tuple[float, float]:
        top, bottom = top * self.height, bottom * self.height
        self.sketch.box((LABELS_EM, top, self.width, bottom), theme.NIGHT, corner=0.2)
        self.sketch.text(0, top, name, theme.TEXT, _SMALL, bold=True)
        self.sketch.text(0, top + 0.95, reading, theme.MUTED, _SMALL)
        return top, bottom

    def _scale(self, y: float, words: str, colour: ImVec4 = theme.MUTED) -> None:
        self.sketch.text(self.width - 0.3, y, words, colour, 0.75, align=RIGHT)

    def couplers(self, top: float, bottom: float) -> None:
        forces, units = coupler_forces(self.train), self.units
        draft, buff = forces.max(initial=0.0), -forces.min(initial=0.0)
        reading = f"Draft {units.text(draft, 'kN')}\nBuff {units.text(buff, 'kN')}"
        top, bottom = self._strip("Couplers", reading, top, bottom)
        scale = next((s for s in FORCE_SCALES_N if s >= max(draft, buff)), max(draft, buff))
        middle, reach = (top + bottom) / 2, (bottom - top) / 2 - 0.1
        self._scale(top + 0.1, f"draft {units.figure(scale, 'kN')}", theme.INFO)
        self._scale(bottom - 0.85, f"buff {units.figure(scale, 'kN')}", theme.ACCENT)
        self.sketch.box((LABELS_EM, middle, self.width, middle + 0.05), theme.LINE)
        worry_n = NEAR_BREAKING * column(self.train, Coupler, "strength_n").min()
        half = min(0.4, (self.edges[0] - self.edges[-1]) / len(self.edges) * 0.55)
        for x, force in zip(self.edges[1:-1].tolist(), forces.tolist(), strict=True):
            colour = theme.DANGER if force > worry_n else theme.INFO if force > 0 else theme.ACCENT
            low, high = sorted((middle, middle - reach * force / scale))
            if high - low > 0.02:
                self.sketch.box((x - half, low, x + half, high), colour)

    def air(
        self, name: str, field: str, full: str, colour: ImVec4, top: float, bottom: float
    ) -> None:
        pressures, unit = column(self.train, AirBrake, field), pressure_unit()
        front, rear = (self.units.figure(pressures[at], unit) for at in (0, -1))
        name = f"{name}, {self.units.name(unit)}"
        top, bottom = self._strip(name, f"Rear {rear}, front {front}", top, bottom)
        scale = max(1e4, column(self.train, AirBrake, full).max(), pressures.max())
        self._scale(top + 0.1, self.units.figure(scale, unit))
        ys = (bottom - 0.15 - (bottom - top - 0.35) * pressures / scale).tolist()
        centres = ((self.edges[:-1] + self.edges[1:]) / 2).tolist()
        points = list(zip(centres, ys, strict=True))[:: 1 + len(ys) // MOST_POINTS]
        self.sketch.line([(self.edges[0], ys[0]), *points, (self.edges[-1], ys[-1])], colour, 0.11)

    def ground(self, top: float, bottom: float) -> None:
        train, units = esper.component_for_entity(self.train, Train), self.units
        reading = f"{units.text(mass_of(self.train), 't')}, {units.text(self.length_m, 'm')}"
        top, bottom = self._strip(
            f"{len(train.cars)} cars" if train.cars[1:] else "1 car", reading, top, bottom
        )
        reach_m = self.length_m * (1 + LOOK_AHEAD)
        profile = profile_from(end_of(self.train, -1).facing(-1), reach_m)
        along_m = np.linspace(0, profile.length_m, 40)
        heights_m = profile.height_at(along_m)
        relief_m = max(float(np.ptp(heights_m)), LEAST_RELIEF * reach_m)

        def points(distances_m: Floats, lift: float = 0) -> list[tuple[float, float]]:
            shares = (profile.height_at(distances_m) - heights_m.min()) / relief_m
            xs = LABELS_EM + distances_m * self.em_per_m
            ys = bottom - 0.4 - lift - shares * (bottom - top - 1.2)
            return list(zip(xs.tolist(), ys.tolist(), strict=True))

        self.sketch.ground(points(along_m), bottom, theme.INFO)
        self._scale(top + 0.1, "ahead →")
        self.sketch.line(points(np.linspace(0, self.length_m, 32), 0.25), theme.TEXT, 0.26)
        for index, car in enumerate(train.cars):
            if esper.has_component(car, PowerUnit):
                self.sketch.line(points(self.edges_m[index : index + 2], 0.3), theme.ACCENT, 0.45)
