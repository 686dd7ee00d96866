"""The train's timetable, with its passing times and crossings. Without one, the named places."""

import math
from typing import NamedTuple

from imgui_bundle import imgui

from components.route import Timetable
from components.sessions import Session
from components.world import Player
from game.formats.values import format_time
from game.screens.displays.calls import CallAhead, calls_ahead
from game.screens.displays.forecasts import expected_passings
from game.screens.displays.panel import DisplayPanel
from game.ui import theme, widgets
from game.ui.shell import Shell
from systems.core.entities import count_of, resource
from systems.traffic.forecast import Passing

EVERY_S = 1.0
MOST_ROWS = 5
TABLE = imgui.TableFlags_.scroll_y | imgui.TableFlags_.pad_outer_x
EXPECTED = "~"  # before a time that is not booked
COLUMNS_EM = {"km": 2.4, "Place": 0.0, "Arrive": 2.8, "Depart": 2.8, "To go": 2.4}  # 0 stretches


class TimetableLine(NamedTuple):
    place: str
    km: float = math.nan  # NaN for a note on the line above
    arrive: str = ""
    depart: str = ""
    to_go_m: float = math.nan
    is_passed: bool = False


def timetable_lines(
    calls: list[CallAhead], passings: list[tuple[float, Passing]]
) -> list[TimetableLine]:
    """The booked calls, and between them the places for which there is only a forecast."""
    booked = {row.call.location for row in calls if not row.is_passed}
    expected = {passing.place: passing for _, passing in passings}
    between, lines = [row for row in passings if row[1].place not in booked], list[TimetableLine]()
    for call, is_passed, to_go_m, passes in calls:
        while between and not is_passed and between[0][0] < to_go_m:
            lines += _expected_lines(*between.pop(0))
        passing = None if is_passed else expected.pop(call.location, None)
        arrive, depart = (
            "" if t is None else format_time(t) for t in (call.arrive_s, call.depart_s)
        )
        if passing and not (arrive or depart):
            lines += _expected_lines(to_go_m, passing)
            continue
        times = ("pass", depart or arrive) if passes and (arrive or depart) else (arrive, depart)
        to_go_m = math.nan if is_passed else to_go_m
        lines.append(TimetableLine(call.location, call.km, *times, to_go_m, is_passed))
        lines += [TimetableLine(words) for words in passing.meets] if passing else []
    return lines


def _expected_lines(to_go_m: float, passing: Passing) -> list[TimetableLine]:
    arrive = "pass" if passing.arrive_s is None else EXPECTED + format_time(passing.arrive_s)
    depart = EXPECTED + format_time(passing.depart_s)
    line = TimetableLine(passing.place, passing.km, arrive, depart, to_go_m)
    return [line, *map(TimetableLine, passing.meets)]


def _columns(lines: list[TimetableLine]) -> list[str]:
    """Those with something in them. The kilometres give way to a long name."""
    empty = {
        "Arrive": not any(line.arrive for line in lines),
        "Depart": not any(line.depart for line in lines),
    }
    columns, style = [name for name in COLUMNS_EM if not empty.get(name)], imgui.get_style()
    taken_px = sum(theme.em(COLUMNS_EM[name]) + 2 * style.cell_padding.x for name in columns)
    longest = max((line.place for line in lines), key=len)
    room_px = imgui.get_content_region_avail().x - taken_px - style.scrollbar_size
    return columns if imgui.calc_text_size(longest).x <= room_px else columns[1:]


class TimetableDisplay(DisplayPanel):
    title = "Timetable"
    size = (23, 0)
    shapes = ((23, 5), (18.5, 5))
    anchor = (1, 0.6)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scrolled_to, self._due_s = -1.0, 0.0
        self._lines: list[TimetableLine] = []

    def draw(self) -> None:
        train = resource(Player).train
        at_work = train and (resource(Session).kind or count_of(Timetable))
        passings = expected_passings(train) if at_work else []
        if imgui.get_time() >= self._due_s:
            self._lines = timetable_lines(calls_ahead(train), passings) if train else []
            self._due_s = imgui.get_time() + EVERY_S
        if self._lines:
            self._table(self._lines)
        else:
            widgets.note("This train has no timetable, and there is no named place on its way.")

    def _table(self, lines: list[TimetableLine]) -> None:
        units, following = self.shell.units, sum(n.is_passed for n in lines)
        columns = _columns(lines)
        row_px = theme.em() + 2 * imgui.get_style().cell_padding.y
        size = 0, row_px * (1 + min(MOST_ROWS, len(lines)))
        if not imgui.begin_table(f"calls {columns}", len(columns), TABLE, size):
            return
        flags = imgui.TableColumnFlags_
        for name in columns:
            imgui.table_setup_column(
                units.name("km") if name == "km" else name,
                flags.width_fixed if COLUMNS_EM[name] else flags.width_stretch,
                theme.em(COLUMNS_EM[name]),
            )
        imgui.table_setup_scroll_freeze(0, 1)
        imgui.table_headers_row()
        for index in widgets.visible_rows(len(lines)):
            line = lines[index]
            km, to_go = (
                "" if math.isnan(far_m) else units.figure(far_m, "km", 1)
                for far_m in (line.km * 1000, line.to_go_m)
            )
            colour = theme.MUTED if index < following else theme.TEXT if km else theme.INFO
            cells = dict(
                zip(COLUMNS_EM, (km, line.place, line.arrive, line.depart, to_go), strict=True)
            )
            for name in columns:
                imgui.table_next_column()
                shown = cell = cells[name]
                if name == "Place":
                    shown = widgets.elided(cell, imgui.get_content_region_avail().x)
                imgui.text_colored(theme.ACCENT if index == following else colour, shown)
                widgets.tip(cell * (shown != cell))
                widgets.tip("Expected, as the trains are running" * cell.startswith(EXPECTED))
        top_px = max(0, following - 1) * row_px
        if top_px != self._scrolled_to and not imgui.is_window_appearing():
            self._scrolled_to = top_px
            imgui.set_scroll_y(top_px)
        imgui.end_table()
