"""Lessons, in the window."""

from game.screens.lessons.chooser import LessonList
from game.screens.lessons.coach import Coach, resume_lesson
from game.ui.events import GameAdopted, Updating
from game.ui.shell import Shell


def install(shell: Shell) -> None:
    def choose() -> None:
        shell.open(LessonList(shell))

    def follow(_: Updating) -> None:
        if coach := shell.panels.find(Coach):
            coach.follow()

    def switch_hints() -> None:
        if coach := shell.panels.find(Coach):
            coach.hints = not coach.hints

    shell.menus.add_start_entry("Lessons", "Learn each kind of train in a few minutes", choose)
    shell.menus.add("lessons", "Help/Lessons", choose)
    shell.menus.add(
        "lesson_hints",
        "Help/Lesson Hints",
        switch_hints,
        key="f3",
        enabled=lambda: shell.panels.find(Coach),
        checked=lambda: getattr(shell.panels.find(Coach), "hints", False),
    )
    shell.on(GameAdopted, lambda _: resume_lesson(shell))
    shell.on(Updating, follow)
