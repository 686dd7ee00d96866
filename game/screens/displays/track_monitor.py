"""The next 2000 m as a plot: limits and signals above, the grade and named places below."""

import math

import esper
import numpy as np
from imgui_bundle import ImVec4

from components.route import Route
from components.signals import LAMP_COLOURS
from components.trouble import Trouble
from components.world import Clock
from game.screens.displays.ahead import Profile, profile_from
from game.screens.displays.close_up import CloseUp, close_reach
from game.screens.displays.obstructions import Obstruction, obstructions
from game.screens.displays.sketch import CENTRE, RIGHT, Sketch
from game.screens.displays.stop_board import BOARD, draw_board, passengers_line
from game.ui import theme
from game.ui.units import Units
from systems.consist.points import going_end
from systems.core.entities import WORLD, resource
from systems.signalling.lookout import signals_ahead
from systems.track.temporary_limits import limited_segments
from systems.train.formation import end_of, speed_of, top_speed_of

REACH_M = 2000.0
WIDTH, HEIGHT = 17.0, 8.6
_LEFT, _RIGHT = 0.7, WIDTH - 0.7
_LIMITS, _GROUND, _FLOOR = (2.5, 4.0), (5.6, 7.0), 7.3  # each band's top and bottom
_SMALL = 0.78
HEADLINE_EM = 12.5
LEAST_RELIEF_M = 25.0  # so that a gentle grade looks gentle
GRADE_STRETCHES = 4
RULED_EVERY = 500  # metres or yards
MOVING_MPS = 0.3


def draw_monitor(sketch: Sketch, train: int, units: Units) -> None:
    end = going_end(train, MOVING_MPS)
    profile = profile_from(end_of(train, end), REACH_M)
    sketch.card(WIDTH, HEIGHT)
    found = obstructions(train, end, REACH_M)
    sketch.text(_RIGHT, 1.3, passengers_line(train), theme.GOOD, _SMALL, align=RIGHT)
    if reach := close_reach(found, abs(speed_of(train)), units):
        CloseUp(sketch, reach, units).draw(train, end, found)
        _headline(sketch, profile, [_event_of(found[0])], units)
        return
    per_m = units.value(1.0, "m")
    for far in range(0, round(REACH_M * per_m) + 1, RULED_EVERY):
        x = _x(far / per_m)
        sketch.box((x, _LIMITS[0] - 0.3, x + 0.06, _FLOOR), theme.TEXT, 0.1)
        if far and not far % (2 * RULED_EVERY):
            align = RIGHT if x > _RIGHT - 1 else CENTRE
            words = f"{far} {units.name('m')}"
            sketch.text(x, _FLOOR + 0.2, words, theme.MUTED, _SMALL, align=align)
    sketch.text(_LEFT, _FLOOR + 0.2, "Ahead" if end > 0 else "Behind", theme.MUTED, _SMALL)
    temporary = _temporary_limits(sketch, profile)
    changes = profile.limit_changes(top_speed_of(train))
    _limits(sketch, profile, changes, abs(speed_of(train)), units)
    _ground(sketch, profile)
    signals = signals_ahead(train, REACH_M)
    for distance_m, signal in signals:
        lit = signal.shown(resource(Clock).time_s)
        x = _x(distance_m)
        sketch.box((x - 0.04, _LIMITS[1], x + 0.04, _LIMITS[1] + 0.65), theme.MUTED)
        for index, lamp in enumerate(reversed(lit)):
            sketch.dot(x, _LIMITS[1] - 0.55 * index, 0.34, theme.NIGHT)
            sketch.dot(x, _LIMITS[1] - 0.55 * index, 0.25, ImVec4(*LAMP_COLOURS[lamp], 1))
        if signal.speed_mps < math.inf:
            figure = units.figure(signal.speed_mps, "km/h")
            sketch.text(x + 0.42, _LIMITS[1] - 0.4, figure, theme.TEXT, _SMALL, bold=True)
    events = [(d, f"Limit {units.figure(limit, 'km/h')}", theme.TEXT) for d, limit in changes[1:]]
    events = [
        (d, w.replace("Limit", "Temporary limit") if d in temporary else w, c) for d, w, c in events
    ]
    for distance_m, signal in signals:
        colour = theme.WARNING if signal.warns else theme.GOOD
        words = f"{signal.aspect[:1].upper()}{signal.aspect[1:]} signal"
        events.append((distance_m, words, colour if signal.proceed else theme.DANGER))
    for one in found:
        x = _x(one.distance_m)
        if one.kind in ("buffer", "wreck"):
            sketch.box((x - 0.08, _LIMITS[0], x + 0.08, _FLOOR), theme.DANGER)
        elif one.kind == "cars":
            right = max(_x(min(one.cars[-1][1], REACH_M)), x + 0.25)
            sketch.box((x, _LIMITS[1] + 0.15, right, _LIMITS[1] + 0.65), theme.INFO, 1, 0.1)
        if is_board := one.kind == "mark" and one.name.startswith(BOARD):
            draw_board(sketch, x, _LIMITS[1] - 0.75, _LIMITS[1] + 0.65, one.name)
        if is_board or one.kind in ("buffer", "cars", "wreck"):
            events.append(_event_of(one))
    _headline(sketch, profile, events, units)


def _event_of(one: Obstruction) -> tuple[float, str, ImVec4]:
    colour = {"cars": theme.INFO, "mark": theme.GOOD}.get(one.kind, theme.DANGER)
    return one.distance_m, one.name[:24], colour


def _temporary_limits(sketch: Sketch, profile: Profile) -> list[float]:
    """Shades a session's own, and returns the distance to the start of each segment in one."""
    trouble, starts_m = esper.try_component(WORLD, Trouble), []
    for limit in trouble.limits if trouble else ():
        under = np.isin(profile.ahead.segments, limited_segments(resource(Route), limit))
        for at in np.flatnonzero(under).tolist():
            from_m, to_m = np.clip(profile.edges_m[at : at + 2], 0, REACH_M).tolist()
            sketch.box(
                (_x(from_m), _LIMITS[0] - 0.3, _x(to_m), _LIMITS[1] + 0.65), theme.WARNING, 0.3
            )
            starts_m.append(from_m)
    return starts_m


def _x(distance_m: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * distance_m / REACH_M


def _headline(
    sketch: Sketch, profile: Profile, events: list[tuple[float, str, ImVec4]], units: Units
) -> None:
    if events:
        distance_m, what, colour = min(events, key=lambda event: event[0])
        words = f"{what} in {units.text(distance_m, 'm', int(distance_m < 9.95))}"
        size = min(0.9, HEADLINE_EM / sketch.measure(words, bold=True).x)
        sketch.text(_LEFT, 0.4, words, colour, round(size, 2), bold=True)
    else:
        sketch.text(_LEFT, 0.4, "No change ahead", theme.MUTED, 0.9, bold=True)
    grade = (profile.heights_m[1] - profile.heights_m[0]) / np.ptp(profile.edges_m[:2])
    sketch.text(_RIGHT, 0.4, _grade_text(grade), theme.INFO, 0.9, align=RIGHT)


def _grade_text(grade: float) -> str:
    return f"{'↑' if grade > 0 else '↓'} {abs(grade):.1%}" if abs(grade) >= 0.0005 else "level"


def _limits(
    sketch: Sketch,
    profile: Profile,
    changes: list[tuple[float, float]],
    speed_mps: float,
    units: Units,
) -> None:
    top_mps = max(speed_mps, *(limit for _, limit in changes))

    def y(value_mps: float) -> float:
        return _LIMITS[1] + 0.5 - (_LIMITS[1] + 0.5 - _LIMITS[0]) * value_mps / top_mps

    ends = [*(start for start, _ in changes[1:]), profile.length_m]
    steps, free_x, before = [], 0.0, changes[0][1]
    for (start_m, limit), end_m in zip(changes, ends, strict=True):
        steps += [(_x(start_m), y(limit)), (_x(end_m), y(limit))]
        x = _x(start_m) + 0.15
        x -= 1.3 * (x > _RIGHT - 0.9)  # before its step, if there is no room after
        if x >= free_x or limit < before:
            x, colour = max(x, free_x), theme.WARNING if limit < before else theme.TEXT
            figure = units.figure(limit, "km/h")
            free_x = x + 0.2 + sketch.text(x, y(limit) - 0.9, figure, colour, 0.82, bold=True).x
        before = limit
    sketch.line(steps, theme.ACCENT, 0.11)
    colour = theme.DANGER if speed_mps > changes[0][1] + MOVING_MPS else theme.GOOD
    sketch.dot(_LEFT, y(speed_mps), 0.2, colour)


def _ground(sketch: Sketch, profile: Profile) -> None:
    along_m = np.linspace(0, profile.length_m, 21)
    heights_m = profile.height_at(along_m)
    relief_m = max(LEAST_RELIEF_M, float(np.ptp(heights_m)))
    middle_m, (top, bottom) = (heights_m.max() + heights_m.min()) / 2, _GROUND
    ys = (top + bottom) / 2 - (heights_m - middle_m) / relief_m * (bottom - top)
    points = [(_x(d), y) for d, y in zip(along_m.tolist(), ys.tolist(), strict=True)]
    sketch.ground(points, _FLOOR, theme.INFO)
    stretch_m = REACH_M / GRADE_STRETCHES
    for start_m in np.arange(0, profile.length_m - stretch_m + 1, stretch_m).tolist():
        grade = (profile.height_at(start_m + stretch_m) - profile.height_at(start_m)) / stretch_m
        if abs(grade) >= 0.0005:
            y = float(np.interp(start_m + stretch_m / 2, along_m, ys))
            y += 0.15 if y < _FLOOR - 0.95 else -1.0
            x = _x(start_m + stretch_m / 2)
            sketch.text(x, y, _grade_text(grade), theme.TEXT, _SMALL, align=CENTRE)
    free_x = 0.0
    for distance_m, name in profile.places():
        x, width = _x(distance_m), sketch.measure(name[:30], _SMALL).x
        left = max(_LEFT, min(x - width / 2, _RIGHT - width))
        sketch.dot(x, float(np.interp(distance_m, along_m, ys)), 0.16, theme.TEXT)
        if left >= free_x:
            sketch.text(left, top - 0.95, name[:30], theme.MUTED, _SMALL)
            free_x = left + width + 0.4
