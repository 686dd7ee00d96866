"""The manual's lorry, as it is printed and with the slips that people make."""

import re
from pathlib import Path

import pytest

from components.mods import Mods
from game.api import Appearance, Controls, Simulation, get_component, resource
from game.play.reloading.reloader import apply_changes
from game.play.replay import Replay

MANUAL = (Path(__file__).parents[4] / "docs/making/modding.md").read_text("utf-8")
(LORRY,) = (code for code in re.findall(r"```python\n(.*?)```", MANUAL, re.S) if "Lorry" in code)
LAST = "    app.system(Driving(), Phase.REPORT)\n"
MOVE = "lorry.place = advance(lorry.place, 15 * tick.dt_s)"


@pytest.fixture
def play(write):
    write("routes/short/survey.csv", "x,y\n0,0\n1000,0\n")
    write("routes/short/short.dat", "[route]\nsignalling = none\n[post A]\nkm = 0.5\n")
    posts = "    app.route_section('post', Post, model='lorry')\n@dataclass\nclass Post: ...\n"

    def play(old="", new=""):
        assert old in LORRY + posts
        file = write("mods/lorry.py", (LORRY + posts).replace(old, new))
        return Simulation("short", "qr4000", km=0.2, mods=file).step(1.1)

    return play


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Driving(), ", "Driving, ", "as in MySystem(), not the class Driving"),
        ("Phase.REPORT", "'REPORT'", "phase must be a Phase"),
        ("Phase.REPORT", "Phase.REPORT, every=0", "1 or more"),
        ("app.on(Launched", "app.on('Launched'", "an event must be a class"),
        ("start(event)", "start()", "a handler must be a function of (event)"),
        ("app.shape(", "app.shap(", "did you mean 'shape'"),
        ("import *", "import Apearance", "did you mean 'Appearance'"),
        ('Paint("#c03020")', "'#c03020'", "paint must be a Paint"),
        ('"#c03020"', "'red'", 'a colour is "#rrggbb"'),
        (LAST, "    app.section('load', Driving)\n", "@dataclass"),
        (LAST, "    app.route_section('depot', Post, Lorry)\n", "of Lorry needs a default"),
        (LAST, "    app.route_section('signal', Post)\n", "already have a section"),
        (LAST, "    app.display('Lorry', ['text'])\n", "a function of (cab)"),
        (LAST, "    app.register('cit type', 'bar', None)\n", "did you mean 'cit types'"),
        (LAST, "    create_entity(Position())\n", "in a handler of Launched"),
        ('Sound("rolling")', "Sound", "write Sound(...)"),
        (MOVE, "component(Sound, entity)", "second argument must be a class"),
        (MOVE, "component(entity, Sound).volum = 0", "did you mean 'volume'"),
        (MOVE, "notify('lorry', 5)", "text must be text"),
    ],
)
def test_a_slip_is_told_at_the_mods_own_line(play, old, new, told):
    problem = play(old, new).problems[0]
    assert told in problem.cause and "switched off" in problem.cause
    assert problem.file.endswith("lorry.py") and problem.line


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('Appearance("lorry"', "Appearance('lory'", "did you mean 'lorry'"),
        ('Appearance("lorry"', "Appearance('lorry.glb'", "no pack has that file"),
        ('"rolling"', "'roling'", "use a file, or"),
        ("def install", "def instal", "needs a function `def install(app):`"),
    ],
)
def test_a_wrong_name_is_told_without_a_window(play, old, new, told):
    assert told in play(old, new).problems[0].cause


def test_a_sound_mod_is_not_blamed_for_the_games_own_trackside_things(write):
    works = "".join(f"[{kind} A{kind}]\nkm = 0.5\n" for kind in ("loader", "dump", "fuel", "water"))
    write("routes/short/survey.csv", "x,y\n0,0\n1000,0\n")
    write("routes/short/short.dat", f"[route]\n{works}")
    sim = Simulation("short", "qr4000", km=0.2, mods=write("mods/lorry.py", LORRY)).step(1.1)
    assert len(get_component(Appearance)) == 5 and sim.problems == []


def test_a_mended_model_name_reaches_the_things_that_are_placed(play):
    sim = play("model='lorry'", "model='lory'")
    (file,) = [m.source for m in resource(Mods).by_name.values()]
    assert len(sim.problems) == 1
    file.write_text(file.read_text().replace("'lory'", "'lorry'"))
    apply_changes(sim.app, [file])
    assert sim.step(1).problems == []
    assert [look.model for _, look in get_component(Appearance)] == ["lorry"] * 2


def test_a_display_is_read_without_a_window_and_its_fault_stops_only_the_mod(play):
    sim = play(LAST, "    app.display('Gap', lambda cab: [6 // (40 - resource(Clock).ticks)])\n")
    assert sim.displays == {"Gap": ["0"]}
    assert sim.step(0.9).displays == {} and "ZeroDivisionError" in sim.problems[0].cause


def test_a_replay_has_what_a_mod_made_at_launch_and_gives_its_commands_once(play):
    sim = play(MOVE, "resource(App).set('horn', tick.count % 2)")
    replay = Replay(sim.app)
    replay.rewind(0)
    replay.run_to(replay.last_tick)
    assert replay.is_exact() and not replay.inputs and not sim.problems


def test_a_world_without_mods_does_not_pay_for_their_checks(play):
    modded = play(MOVE, "if tick.count == 30: Controls(throttle='full')")
    Simulation("short", "qr4000")
    assert "__setattr__" not in vars(Controls)
    assert "finite number" in modded.step(1).problems[0].cause
