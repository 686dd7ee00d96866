"""The panel that teaches a lesson, over the running game."""

import math
import re

from imgui_bundle import imgui

from game.formats.lessons import KEY_MARK, Lesson
from game.play.lessons import LessonRun, lesson_setup, list_lessons, record_finished, resumed_lesson
from game.ui import theme, widgets
from game.ui.card_panel import CardPanel
from game.ui.cards import CardRank
from game.ui.shell import Shell
from game.ui.theme import em, packed
from systems.cab.pointer import CabMouse
from systems.core.models import Cab, player_cab

RING_EM, PULSES_PER_S = 1.9, 0.8
BUTTONS_EM = 8.0


def start_lesson(shell: Shell, lesson: Lesson) -> None:
    def begin() -> None:
        if shell.game.app:
            shell.game.app.do("vigilance", lesson.heading.vigilance)  # whatever the options say
            _teach(shell, LessonRun(shell.game.app, lesson))

    shell.game.start(lesson_setup(lesson), then=begin)


def resume_lesson(shell: Shell) -> None:
    if shell.game.app and not shell.trials.current and (run := resumed_lesson(shell.game.app)):
        _teach(shell, run)


def _teach(shell: Shell, run: LessonRun) -> None:
    if old := shell.panels.find(Coach):
        old.close()
    shell.open(Coach(shell, run))


class Coach(CardPanel):
    size = (27, 0)
    shapes = ((27, 6.5), (17, 9))
    rank = CardRank.TASK
    anchor = (1, 0)
    needs_game = True
    closable = False
    flags = (
        imgui.WindowFlags_.no_focus_on_appearing
        | imgui.WindowFlags_.no_move
        | imgui.WindowFlags_.no_nav
        | imgui.WindowFlags_.no_title_bar
    )

    def __init__(self, shell: Shell, run: LessonRun) -> None:
        super().__init__(shell)
        self.run, self.title = run, run.lesson.heading.name
        self.hints = True  # whether it rings the control in the cab

    def follow(self) -> None:
        if self.shell.game.app is not self.run.app:
            self.close()
        elif self.run.update() and self.run.finished:
            record_finished(self.run.lesson)

    def draw(self) -> None:
        run, cab = self.run, player_cab()
        steps = run.lesson.steps
        imgui.progress_bar(run.index / len(steps), (-1, em(0.25)), "")
        if run.finished:
            self._ending()
            return
        step = steps[run.index]
        imgui.push_text_wrap_pos(imgui.get_window_width() - em(BUTTONS_EM))
        with theme.font(1.05, bold=True):
            imgui.text_unformatted(self._worded(f"{run.index + 1} of {len(steps)}: {step.title}"))
        imgui.pop_text_wrap_pos()
        imgui.same_line(imgui.get_window_width() - em(BUTTONS_EM))
        if imgui.small_button("Restart"):
            start_lesson(self.shell, run.lesson)
        imgui.same_line()
        if imgui.small_button("Leave"):
            run.leave()
            self.close()
        widgets.marked_text(KEY_MARK.sub(self._key_cap, self._worded(step.say)))
        if cab and self.shell.game.app is run.app:
            self._goals(cab)
        if step.hold_s and run.held_s:
            widgets.note(f"Keep it so for {math.ceil(step.hold_s - run.held_s)} s")

    def _worded(self, text: str) -> str:
        return self.shell.units.reworded(text, distances=True)

    def _key_cap(self, mark: re.Match[str]) -> str:
        key = self.shell.bindings.key_text(mark[1])
        return f"`{key}`" if key else "the mouse"

    def _goals(self, cab: Cab) -> None:
        pending = [goal for goal in self.run.goals if not goal.is_met(cab)]
        for goal in self.run.goals:
            if goal in pending:
                widgets.text(
                    self._worded(f"•  {goal.wanted(cab)}  (now {goal.now(cab)})"), theme.ACCENT
                )
            else:
                widgets.text(self._worded(f"✓  {goal.wanted(cab)}"), theme.GOOD)
        if (
            self.hints
            and pending
            and (at := CabMouse(self.run.app).place_of(pending[0].model.name))
        ):
            swell = 1 + 0.12 * math.sin(imgui.get_time() * math.tau * PULSES_PER_S)
            ring = imgui.get_background_draw_list().add_circle
            ring(at, em(RING_EM) * swell, packed(theme.ACCENT, 0.9), 48, em(0.16))

    def _ending(self) -> None:
        widgets.heading(f"✓ Lesson complete: {self.title}", 1.1)
        widgets.text(self._worded(self.run.lesson.heading.ending))
        if widgets.button("Next lesson", primary=True):
            lessons = list_lessons(self.shell.library.content)[0]
            ids = [lesson.id for lesson in lessons]
            after = ids.index(self.run.lesson.id) + 1 if self.run.lesson.id in ids else 0
            start_lesson(self.shell, lessons[after % len(lessons)])
        imgui.same_line()
        if widgets.button("Keep driving"):
            self.close()
