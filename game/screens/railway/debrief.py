"""The debrief of the drive in hand, with a way back to just before each penalty."""

from pathlib import Path

from imgui_bundle import imgui

from components.scoring import Scorecard
from components.sessions import Beginning, Session
from components.world import TICK_S, Origin
from game.formats.logbook import LoggedDrive
from game.play.drive_record import drive_so_far
from game.play.logbook import best_of
from game.play.sessions import is_made_job
from game.screens.drive_report import DriveReport
from game.screens.railway import next_working
from game.screens.railway.chooser import Activities
from game.screens.railway.new_job import NewJob
from game.screens.railway.watching import watch
from game.screens.retry import retry
from game.screens.ticks import open_logbook
from game.ui import theme, widgets
from game.ui.panels import Panel
from game.ui.shell import Shell
from game.ui.theme import em
from systems.core.entities import resource
from systems.traffic.scoring import minutes

WATCH_FROM_S = 20.0  # before a penalty


def beside_the_best(drive: LoggedDrive, drives: list[LoggedDrive]) -> str:
    """`drives` are those of its activity, with or without this one."""
    before = best_of([other for other in drives if other.id != drive.id])
    if drive.task and best_of([*filter(None, [before]), drive]) is drive:
        return (
            f"A new best: it was {before.score:.0f}" if before else "Your first score for this job"
        )
    return f"Your best is {before.score:.0f}" if before else ""


class Debrief(Panel):
    title = "Debrief"
    full = True
    needs_game = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shell.messages.toasts.keep_warnings()
        drive, units = drive_so_far(), shell.units
        drives = open_logbook(shell).drives_of(drive.task, drive.symbol)
        record = "" if shell.trials.current else beside_the_best(drive, drives)
        self.report = DriveReport(drive, units, record, "So far", self._buttons)
        self.task = drive.task
        self.next = None if shell.trials.current else next_working.next_working()
        self.penalties = sorted(resource(Scorecard).penalties, key=lambda penalty: penalty.tick)

    def draw(self) -> None:
        self._toolbar()
        imgui.separator()
        self.report.draw()

    def _toolbar(self) -> None:
        shell = self.shell
        if self.next:
            label = widgets.plain(f"Next working: {next_working.in_words(self.next)}")
            if widgets.button(label, primary=True):
                self.close()
                shell.game.start(next_working.setup_of(self.next))
            imgui.same_line()
        if widgets.button("Back to the cab", primary=not self.next):
            self.close()
        imgui.same_line()
        if widgets.button("Watch the replay", enabled=not shell.trials.current):
            self.close()
            watch(shell)
        imgui.same_line()
        if widgets.button("Start again"):
            self.close()
            retry(shell, 0, resource(Beginning).tick)
        imgui.same_line()
        if widgets.button("Another job", enabled=not shell.trials.current):
            self.close()
            shell.open(NewJob(shell) if is_made_job(Path(self.task)) else Activities(shell))
        imgui.same_line()
        if widgets.button("Start screen", enabled=not shell.trials.current):
            self.close()
            shell.later(shell.menus.actions["start_screen"].call)
        imgui.same_line(spacing=em(1.2))
        with theme.font(bold=True):
            imgui.text(f"Debrief: {resource(Session).name or resource(Origin).name}".strip(": "))

    def _buttons(self, number: int) -> None:
        shell, penalty = self.shell, self.penalties[number]
        recorded = penalty.tick > resource(Beginning).tick
        tip = f"Drive again from {minutes(penalty.lead_s)} before"
        tip = tip if recorded else "The recording restarted when a file was reloaded"
        if widgets.button("Retry", enabled=recorded, help=tip):
            self.close()
            retry(shell, penalty.lead_s, penalty.tick)
        imgui.same_line()
        if widgets.button("Watch", enabled=recorded and not shell.trials.current):
            self.close()
            watch(shell, penalty.tick - round(WATCH_FROM_S / TICK_S))
