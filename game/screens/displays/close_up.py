"""The track monitor zoomed in, for the last metres to cars, a buffer stop or a mark."""

from imgui_bundle import ImVec4

from components.signals import LAMP_COLOURS
from components.world import Clock
from game.screens.displays.ahead import profile_from
from game.screens.displays.obstructions import Obstruction
from game.screens.displays.sketch import CENTRE, RIGHT, Sketch
from game.screens.displays.stop_board import BOARD, draw_board
from game.ui import theme
from game.ui.units import Units
from systems.consist.damage import GENTLE_MPS
from systems.consist.points import points_beyond, road_of
from systems.core.entities import resource
from systems.signalling.lookout import signals_ahead
from systems.train.formation import end_of, speed_of, top_speed_of

REACHES = (25, 50, 100, 250)  # metres or yards
SLOW_MPS = 27 / 3.6
FILLS = 0.85  # of the reach, at the most
BRAKING_MPS2 = 0.25  # gentle
_LEFT, _OWN, _RIGHT = 0.7, 2.2, 16.3
_ROOF, _RAIL, _FLOOR = 4.1, 5.6, 7.3
_SMALL = 0.78


def close_reach(found: list[Obstruction], speed_mps: float, units: Units) -> int:
    """In the player's units; 0 for the usual view. A signal alone is no cause to zoom."""
    near = (units.value(one.distance_m, "m") for one in found if one.kind != "signal")
    far = next(near, REACHES[-1]) if speed_mps < SLOW_MPS else REACHES[-1]
    return next((reach for reach in REACHES if far < FILLS * reach), 0)


class CloseUp:
    def __init__(self, sketch: Sketch, reach: int, units: Units) -> None:
        self.sketch, self.reach, self.units = sketch, reach, units
        self.reach_m = reach / units.value(1.0, "m")

    def _x(self, distance_m: float) -> float:
        return _OWN + (_RIGHT - _OWN) * min(max(distance_m / self.reach_m, 0.0), 1.0)

    def draw(self, train: int, end: int, found: list[Obstruction]) -> None:
        sketch, units = self.sketch, self.units
        for step in range(1, 6):
            x = self._x(self.reach_m * step / 5)
            sketch.box((x, 2.6, x + 0.06, _FLOOR), theme.TEXT, 0.1)
            words = f"{self.reach * step // 5}" + f" {units.name('m')}" * (step == 5)
            align = RIGHT if step == 5 else CENTRE
            sketch.text(x, _FLOOR + 0.2, words, theme.MUTED, _SMALL, align=align)
        sketch.text(_LEFT, _FLOOR + 0.2, "Ahead" if end > 0 else "Behind", theme.MUTED, _SMALL)
        sketch.box((_LEFT, _RAIL, _RIGHT, _RAIL + 0.12), theme.MUTED)
        self._car(_LEFT, _OWN, theme.ACCENT)
        self._lineside(train, end)
        for one in found:
            if one.distance_m <= self.reach_m:
                self._obstruction(one)
        self._stopping(abs(speed_of(train)), found[0])

    def _car(self, left: float, right: float, colour: ImVec4) -> None:
        self.sketch.box((left, _ROOF, right - 0.05, _RAIL - 0.3), colour, 1, 0.12)
        for x in (left + 0.35, right - 0.4) if right - left > 1.2 else ():
            self.sketch.dot(x, _RAIL - 0.2, 0.2, theme.TEXT)

    def _obstruction(self, one: Obstruction) -> None:
        sketch, x = self.sketch, self._x(one.distance_m)
        for near_m, far_m in one.cars:
            if near_m < self.reach_m * 0.98:
                self._car(self._x(near_m), self._x(far_m), theme.INFO)
        if one.kind in ("buffer", "wreck"):
            sketch.box((x, _ROOF + 0.4, x + 0.3, _RAIL), theme.DANGER)
        elif one.kind == "mark" and one.name.startswith(BOARD):
            draw_board(sketch, x, _ROOF - 1.1, _RAIL, one.name)
        elif one.kind == "mark":
            sketch.box((x - 0.04, _ROOF - 0.9, x + 0.04, _RAIL), theme.GOOD)
            sketch.box((x, _ROOF - 0.9, x + 0.6, _ROOF - 0.4), theme.GOOD)

    def _lineside(self, train: int, end: int) -> None:
        sketch = self.sketch
        for distance_m, signal in signals_ahead(train, self.reach_m, end):
            x = self._x(distance_m)
            sketch.box((x - 0.04, _ROOF - 0.5, x + 0.04, _RAIL), theme.MUTED)
            for index, lamp in enumerate(reversed(signal.shown(resource(Clock).time_s))):
                sketch.dot(x, _ROOF - 0.6 - 0.55 * index, 0.25, ImVec4(*LAMP_COLOURS[lamp], 1))
        profile = profile_from(end_of(train, end), self.reach_m)
        for distance_m, limit_mps in profile.limit_changes(top_speed_of(train))[1:]:
            x, figure = self._x(distance_m), self.units.figure(limit_mps, "km/h")
            sketch.text(x, 2.5, figure, theme.WARNING, 0.82, bold=True, align=CENTRE)
        facing = [p for p in points_beyond(train, end) if p.facing and p.distance_m < self.reach_m]
        for ahead in facing:
            x = self._x(ahead.distance_m)
            sketch.line([(x, _RAIL + 0.06), (min(x + 0.9, _RIGHT), _RAIL + 0.5)], theme.MUTED)
        for ahead in facing[-1:]:  # the last say where the train will end up
            words = f"Set for {road_of(ahead.points)}"[:36]
            x = min(self._x(ahead.distance_m), _RIGHT - sketch.measure(words, _SMALL).x)
            sketch.text(x, _RAIL + 0.6, words, theme.TEXT, _SMALL)

    def _stopping(self, speed_mps: float, first: Obstruction) -> None:
        """A bar as long as the train needs to stop gently, or to slow for coupling."""
        couples = first.kind == "cars"
        needs_m = (speed_mps**2 - (GENTLE_MPS * couples) ** 2) / (2 * BRAKING_MPS2)
        fast = needs_m > first.distance_m
        colour = theme.DANGER if fast else theme.GOOD
        if needs_m > 0:
            self.sketch.box((_OWN, _RAIL - 0.05, self._x(needs_m), _RAIL + 0.17), colour)
        gentle = f"Couple at under {self.units.text(GENTLE_MPS, 'km/h')}" * couples
        words = "Too fast: brake now" if fast else gentle
        self.sketch.text(_LEFT, 1.45, words, colour if fast else theme.MUTED, _SMALL)
