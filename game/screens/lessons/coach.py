"""The panel that teaches a lesson, over the running game."""

import math
import re

from imgui_bundle import imgui

from game.formats.lessons import KEY_MARK, Lesson
from game.lessons import LessonRun, list_lessons, record_finished
from game.shell import theme, widgets
from game.shell.panels import Panel
from game.shell.shell import Shell
from game.shell.theme import em, packed
from systems.cab.pointer import Pointer
from systems.core.models import Cab, player_cab

RING_EM, PULSES_PER_S = 1.9, 0.8
_PIECES = re.compile(r"(\s*)(\{[^{}]*\}|\S[^\s{]*)")  # a key's mark or a word, and the space before


def start_lesson(shell: Shell, lesson: Lesson) -> None:
    def begin() -> None:
        if old := shell.panels.find(Coach):
            old.close()
        if shell.app:
            shell.app.do("vigilance", lesson.heading.vigilance)  # whatever the options say
            shell.open(Coach(shell, LessonRun(shell.app, lesson)))

    shell.start(lesson.setup, then=begin)


class Coach(Panel):
    size = (21, 0)
    anchor = (1, 0.06)
    needs_game = True
    closable = False
    flags = imgui.WindowFlags_.no_focus_on_appearing | imgui.WindowFlags_.no_nav

    def __init__(self, shell: Shell, run: LessonRun) -> None:
        super().__init__(shell)
        self.run, self.title = run, run.lesson.heading.name
        self.hints = True  # whether it rings the control in the cab

    def follow(self) -> None:
        if self.shell.app is not self.run.app:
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
        widgets.heading(f"{run.index + 1} of {len(steps)}: {step.title}", 1.1)
        self._say(step.say)
        if cab and self.shell.app is run.app:
            self._goals(cab)
        if step.hold_s and run.held_s:
            widgets.note(f"Keep it so for {math.ceil(step.hold_s - run.held_s)} s")
        if imgui.small_button("Start again"):
            start_lesson(self.shell, run.lesson)
        imgui.same_line()
        if imgui.small_button("Leave the lesson"):
            self.close()

    def _say(self, words: str) -> None:
        """Wrapped text, with the player's own keys drawn as keys."""
        space = imgui.calc_text_size(" ").x
        right = imgui.get_cursor_screen_pos().x + imgui.get_content_region_avail().x
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, em(0.12)))
        for index, (gap, piece) in enumerate(_PIECES.findall(words)):
            mark = KEY_MARK.fullmatch(piece)
            key = self.shell.key_text(mark[1]) if mark else ""
            shown = key or ("the mouse" if mark else piece)
            width = imgui.calc_text_size(shown).x + em(1.2) * bool(key)
            if index and (not gap or imgui.get_item_rect_max().x + space + width < right):
                imgui.same_line(spacing=space * bool(gap))
            (widgets.key_cap if key else imgui.text_unformatted)(shown)
        imgui.pop_style_var()
        imgui.spacing()

    def _goals(self, cab: Cab) -> None:
        pending = [goal for goal in self.run.goals if not goal.is_met(cab)]
        for goal in self.run.goals:
            if goal in pending:
                widgets.text(f"•  {goal.wanted(cab)}  (now {goal.now(cab)})", theme.ACCENT)
            else:
                widgets.text(f"✓  {goal.wanted(cab)}", theme.GOOD)
        if self.hints and pending and (at := Pointer(self.run.app).place_of(pending[0].model.name)):
            swell = 1 + 0.12 * math.sin(imgui.get_time() * math.tau * PULSES_PER_S)
            ring = imgui.get_background_draw_list().add_circle
            ring(at, em(RING_EM) * swell, packed(theme.ACCENT, 0.9), 48, em(0.16))

    def _ending(self) -> None:
        widgets.heading("✓ Lesson complete", 1.1)
        widgets.text(self.run.lesson.heading.ending)
        if widgets.button("Next lesson", primary=True):
            lessons = list_lessons(self.shell.content)[0]
            ids = [lesson.id for lesson in lessons]
            after = ids.index(self.run.lesson.id) + 1 if self.run.lesson.id in ids else 0
            start_lesson(self.shell, lessons[after % len(lessons)])
        imgui.same_line()
        if widgets.button("Keep driving"):
            self.close()
