"""The logbook: every drive, the newest first, and the debrief of any of them."""

import datetime
from contextlib import suppress

from imgui_bundle import imgui

from game.formats.lessons import LESSON_SUFFIX, read_lesson
from game.formats.logbook import LoggedDrive
from game.play.setup import Setup
from game.screens.drive_report import DriveReport, ending_of, score_colour
from game.screens.lessons.coach import start_lesson
from game.screens.ticks import open_logbook, totals_of_book
from game.ui import theme, widgets
from game.ui.panels import Panel
from game.ui.shell import Shell
from game.ui.theme import em

COLUMNS_EM = {
    "When": 7.8,
    "Drive": 0,
    "Route": 0,
    "Train": 0,
    "Distance": 4.2,
    "Time": 3.6,
    "Score": 2.6,
    "": 9,
}
_TABLE = imgui.TableFlags_.scroll_y | imgui.TableFlags_.row_bg | imgui.TableFlags_.pad_outer_x


class LogbookScreen(Panel):
    title = "Logbook"
    full = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.book, self.units = open_logbook(shell), shell.units
        self.bests = {id(drive) for drive in self.book.bests()}
        self.totals = totals_of_book(self.book, self.units)
        self.search, self.rows = "", self.book.drives[::-1]
        self.report: DriveReport | None = None

    def escape(self) -> None:
        if self.report:
            self.report = None
        else:
            self.close()

    def draw(self) -> None:
        if widgets.button("Back to the list" if self.report else "Close", primary=True):
            self.escape()
        imgui.same_line()
        if self.report:
            self._debrief(self.report)
            return
        imgui.set_next_item_width(em(13))
        changed, self.search = imgui.input_text_with_hint("##Search", "Search", self.search)
        if changed:
            words = self.search.casefold()
            drives = reversed(self.book.drives)
            self.rows = [d for d in drives if words in f"{d.name} {d.route} {d.train}".casefold()]
        imgui.same_line(spacing=em(1.2))
        with theme.font(bold=True):
            imgui.text("Logbook")
        imgui.same_line(spacing=em(0.9))
        widgets.note(self.totals)
        imgui.separator()
        if self.rows:
            self._table()
        else:
            widgets.note("Nothing matches." if self.search else "Each drive is entered as it ends.")

    def _debrief(self, report: DriveReport) -> None:
        shell, drive = self.shell, report.drive
        path = shell.library.content.find(drive.task) if drive.task else None
        gone = "Its file is no longer there" if drive.task else "It was not an activity or a lesson"
        if widgets.button("Drive it again", enabled=bool(path), help=gone * (not path)) and path:
            if path.suffix.lower() == LESSON_SUFFIX:
                start_lesson(shell, read_lesson(path))
            else:
                shell.game.start(Setup(file=str(path), train=drive.symbol))
            self.close()
        imgui.same_line(spacing=em(1.2))
        with theme.font(bold=True):
            imgui.text_unformatted(drive.name)
        imgui.same_line(spacing=em(0.9))
        widgets.note("  ·  ".join((drive.route, drive.train, _when(drive))))
        imgui.separator()
        report.draw()

    def _table(self) -> None:
        if not imgui.begin_table("drives", len(COLUMNS_EM), _TABLE):
            return
        for title, width in COLUMNS_EM.items():
            flags = imgui.TableColumnFlags_.width_fixed if width else imgui.TableColumnFlags_.none
            imgui.table_setup_column(title, flags, em(width))
        imgui.table_setup_scroll_freeze(0, 1)
        imgui.table_headers_row()
        for row in widgets.visible_rows(len(self.rows)):
            self._row(row, self.rows[row])
        imgui.end_table()

    def _row(self, row: int, drive: LoggedDrive) -> None:
        best = id(drive) in self.bests
        imgui.table_next_column()
        if imgui.selectable(
            f"{_when(drive)}##{row}", False, imgui.SelectableFlags_.span_all_columns
        )[0]:
            self.report = DriveReport(drive, self.units, "Your best" * best)
        counts = drive.complete and not drive.assisted
        score = f"{drive.score:.0f}" if drive.ended else ""  # one that was left has earned none
        remark = ending_of(drive, "Left") + ", assisted" * drive.assisted + ", best" * best
        for words, colour in (
            (drive.name, theme.TEXT),
            (drive.route, theme.MUTED),
            (drive.train, theme.MUTED),
            (self.units.text(drive.distance_m, "km", 1), theme.TEXT),
            (f"{max(1, round(drive.duration_s / 60))} min", theme.TEXT),
            (score, score_colour(drive.score / 100) if counts else theme.MUTED),
            (remark, theme.DANGER if drive.wrecked else theme.GOOD if best else theme.MUTED),
        ):
            imgui.table_next_column()
            imgui.text_colored(colour, widgets.elided(words, imgui.get_content_region_avail().x))


def _when(drive: LoggedDrive) -> str:
    with suppress(ValueError):
        return f"{datetime.datetime.fromisoformat(drive.when):%d %b %Y  %H:%M}"
    return drive.when
