"""Listing lessons, fitting one to the player's train, and recording those that are done."""

from contextlib import suppress

import esper

from components.lessons import LessonPlace
from components.problems import ContentError, Problem, raise_any
from game.content.home import user_folder
from game.formats.ini import read_ini, set_value
from game.formats.lessons import (
    KEY_MARK,
    LESSON_SUFFIX,
    LESSONS_FOLDER,
    Condition,
    Lesson,
    read_lesson,
)
from game.formats.text import fold, read_text, suggest, write_atomic
from game.formats.values import parse_number
from game.play.setup import Setup
from systems.core.app import App
from systems.core.content import Content, content_key
from systems.core.entities import WORLD, set_resource
from systems.core.models import Cab, SimModel, player_cab
from systems.lessons.progress import LessonProgress, StepGoal, StepGoals

PROGRESS_FILE = "lessons-done.ini"


class LessonRun(LessonProgress):
    """Raises ContentError if the lesson asks for what the player's train does not have."""

    def __init__(self, app: App, lesson: Lesson, saved_step: int | None = None) -> None:
        self.app, self.lesson = app, lesson
        app.activate()
        super().__init__(_fit(app, lesson))
        if saved_step is None:
            self._set_signals()
        else:
            self.index = saved_step
        set_resource(LessonPlace(lesson.id, self.index))

    def _set_signals(self) -> None:
        try:
            for name in filter(None, (step.clears for step in self.lesson.steps)):
                self.app.do("hold signal", name, False)
            if self.lesson.heading.held:
                self.app.do("hold signal", self.lesson.heading.held, True)
        except ValueError as error:
            raise ContentError(self.lesson.file, 0, str(error)) from None

    def update(self) -> bool:
        if not super().update():
            return False
        set_resource(LessonPlace(self.lesson.id, self.index))
        if not self.finished and (signal := self.lesson.steps[self.index].clears):
            self.app.do("hold signal", signal, False)
        return True

    def leave(self) -> None:
        """The drive goes on as an ordinary one."""
        self.app.activate()
        set_resource(LessonPlace())


def resumed_lesson(app: App) -> LessonRun | None:
    """That of a game saved in the middle of one, unless its file has gone or no longer fits."""
    app.activate()
    place = esper.try_component(WORLD, LessonPlace)
    if not (place and place.lesson):
        return None
    for lesson in list_lessons(app.content)[0]:
        if lesson.id == place.lesson and 0 <= place.step < len(lesson.steps):
            with suppress(ContentError):
                return LessonRun(app, lesson, place.step)
    return None


def lesson_setup(lesson: Lesson) -> Setup:
    heading = lesson.heading
    return Setup(
        route=heading.route,
        train=heading.train,
        km=heading.km,
        speed_mps=heading.speed_mps,
        weather=heading.weather,
        cold=heading.cold,
        vigilance=heading.vigilance,
        name=heading.name,
    )


def lesson_task(lesson: Lesson) -> str:
    """What the logbook knows it by."""
    return content_key(f"{LESSONS_FOLDER}/{lesson.id}{LESSON_SUFFIX}")


def key_names(app: App) -> list[str]:
    """What a lesson may put in braces: `horn`, or for a control with two keys `throttle_up`."""
    return [
        model.name + ending
        for model in app.models.values()
        if model.write
        for ending in (("_down", "_up") if len(model.keys) == 2 else ("",))
    ]


def _fit(app: App, lesson: Lesson) -> list[StepGoals]:
    file, keys = str(lesson.file), key_names(app)
    goals, problems = [], []
    for step in lesson.steps:
        problems += [
            Problem(file, step.say_line, f"there is no key '{name[:40]}'{suggest(name, keys)}")
            for name in KEY_MARK.findall(step.say)
            if name not in keys
        ]
        try:
            goals.append(StepGoals([_goal(app, wanted) for wanted in step.until], step.hold_s))
        except ValueError as error:
            problems.append(Problem(file, step.until_line, f"until: {error}"))
    raise_any(problems)
    return goals


def _goal(app: App, condition: Condition) -> StepGoal:
    model, cab = app.models.get(condition.model), player_cab()
    if model is None:
        near = suggest(condition.model, app.models)
        raise ValueError(f"there is no sim model '{condition.model[:40]}'{near}")
    if cab is None or not model.is_fitted(cab):
        raise ValueError(f"this train has no {model.name}")
    if model.write:
        return StepGoal(model, condition.relation, _position(model, cab, condition.value))
    return StepGoal(model, condition.relation, parse_number(condition.value, model.unit))


def _position(model: SimModel, cab: Cab, text: str) -> float:
    """A position's name wins, so `throttle >= 4` is notch 4."""
    try:
        return model.value_of(cab, text)
    except ValueError as unnamed:
        try:
            number = parse_number(text, model.unit)
        except ValueError:
            raise unnamed from None
    return model.value_of(cab, number)


def list_lessons(content: Content) -> tuple[list[Lesson], list[Problem]]:
    """The lessons in their order, and the faults of those that cannot be read."""
    lessons = []
    problems: list[Problem] = []
    for path in filter(None, map(content.find, content.names(LESSONS_FOLDER, LESSON_SUFFIX))):
        try:
            lessons.append(read_lesson(path))
        except ContentError as error:
            problems += error.problems
    return sorted(lessons, key=lambda lesson: lesson.heading.order), problems


def finished_lessons() -> set[str]:
    """By folded id. An unreadable record only loses the ticks in the list."""
    with suppress(ContentError):
        sections = read_ini(user_folder() / PROGRESS_FILE)
        return {key for s in sections if fold(s.name) == "done" for key in s.entries}
    return set()


def record_finished(lesson: Lesson) -> None:
    path = user_folder() / PROGRESS_FILE
    text = read_text(path) if path.is_file() else "[lessons]\nversion = 1\n"
    write_atomic(path, set_value(text, "done", lesson.id, "yes"))
