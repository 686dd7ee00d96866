import pytest

from components.problems import ContentError
from game.formats.lessons import KEY_MARK, read_lesson
from game.play.launch import launch
from game.play.lessons import (
    LessonRun,
    finished_lessons,
    lesson_setup,
    list_lessons,
    record_finished,
    resumed_lesson,
)
from game.play.saving import save_game
from game.play.setup import Setup
from systems.core.content import STOCK, Content
from systems.core.models import player_cab

LESSONS = sorted((STOCK / "lessons").glob("*.lesson"))
SHORT = "[lesson]\nname = Mine\ntrain = tram\n\n[step Go]\nsay = {}\nuntil = {}\n"


def do_as_told(app, run):
    """A pupil who presses only the keys that the step names, once a look."""
    keys, cab = KEY_MARK.findall(run.lesson.steps[run.index].say), player_cab()
    for goal in run.goals:
        model = goal.model
        if model.write is None or goal.is_met(cab):
            continue
        by = 1 if goal.value > model.read(cab) else -1
        if model.name + ("_up" if by > 0 else "_down") in keys:
            app.set(model.name, model.stepped(cab, by))
        elif model.name in keys or model.momentary:
            app.set(model.name, goal.value)
    for button in {"vigilance_reset", "acknowledge", "pzb_frei"}.intersection(keys):
        app.set(button, 1)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_waits_for_the_player_and_ends_when_they_do_as_it_says(path):
    lesson = read_lesson(path)
    app = launch(lesson_setup(lesson))
    run = LessonRun(app, lesson)
    app.tick(40)
    assert not run.update()
    for _ in range(600):  # five minutes
        do_as_told(app, run)
        app.tick(10)
        if run.update() and run.finished:
            break
    waiting = [(goal.wanted(player_cab()), goal.now(player_cab())) for goal in run.goals]
    assert run.finished, waiting


def test_a_step_must_stay_true_for_as_long_as_it_asks(write):
    lesson = read_lesson(write("lessons/a.lesson", SHORT.format("Hi", "bell = on") + "hold = 2"))
    app = launch(lesson_setup(lesson))
    run = LessonRun(app, lesson)
    for bell, ticks in ((1, 30), (0, 1), (1, 30)):
        app.set("bell", bell)
        assert not run.update()
        app.tick(ticks)
        assert not run.update()
    app.tick(11)
    assert run.update()


@pytest.mark.parametrize("then", ["resumed", "left", "shortened"])
def test_a_saved_game_keeps_its_place_in_a_lesson(write, tmp_path, then):
    first = SHORT.format("Hi", "bell = on")
    path = write("lessons/a.lesson", first + "[step Stop]\nsay = Now\nuntil = bell = off\n")
    app = launch(lesson_setup(lesson := read_lesson(path)))
    run = LessonRun(app, lesson)
    app.set("bell", 1)
    assert run.update()
    if then == "left":
        run.leave()
    save_game(app, saved := tmp_path / "a.save")
    if then == "shortened":
        path.write_text(first)
    resumed = resumed_lesson(launch(Setup(file=str(saved))))
    assert (resumed and resumed.index) == (1 if then == "resumed" else None)


@pytest.mark.parametrize(
    ("say", "until", "problem"),
    [
        ("Press {hron}", "horn = on", ":6: there is no key 'hron'; did you mean 'horn'?"),
        ("Go", "sped > 3", ":7: until: there is no sim model 'sped'; did you mean 'speed'?"),
        ("Go", "gear = 2", ":7: until: this train has no gear"),
        ("Go", "doors = ajar", ":7: until: doors has no position 'ajar'"),
        ("Go", "speed is 3", ":7: until: 'speed is 3' should be like"),
    ],
)
def test_check_names_the_line_of_a_fault(write, cli, say, until, problem):
    result = cli("check", write("lessons/a.lesson", SHORT.format(say, until)))
    assert result.exit_code == 1
    assert problem in result.output


def test_a_faulty_lesson_leaves_the_others_listed_and_progress_is_kept(write, home):
    with pytest.raises(ContentError, match="needs a"):
        read_lesson(write("lessons/empty.lesson", ""))
    lessons, problems = list_lessons(Content([STOCK, home]))
    assert (len(lessons), len(problems), lessons[0].id) == (len(LESSONS), 1, "diesel-electric")
    record_finished(lessons[0])
    assert finished_lessons() == {"dieselelectric"}
