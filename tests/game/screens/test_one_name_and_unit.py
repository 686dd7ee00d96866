from types import SimpleNamespace

import pytest

from components.vehicle import Car
from game.content import cab_files
from game.content.home import open_content
from game.content.routes import load_route
from game.screens.displays.handles import pressure_unit
from game.ui.settings import Settings
from game.ui.shell import Shell
from game.ui.units import Units
from systems.cab.pointer import CabMouse
from systems.cab.stage import ShownCab
from systems.core.content import STOCK
from systems.core.entities import resource
from systems.core.models import player_cab
from tests.support.cabs import CabView
from tests.support.fleet import on_plain_line

OTHER_NAMES = ("regulator", "holding brake", "loco brake")


@pytest.mark.parametrize(
    ("imperial", "written", "shown"),
    [
        (True, "Run up to 40 km/h (now 3.2 km/h)", "Run up to 25 mph (now 2.0 mph)"),
        (False, "Slow to 30 mph, 620 kPa", "Slow to 48 km/h, 620 kPa"),
        (True, "Slow to 30 mph, 620 kPa", "Slow to 30 mph, 90 psi"),
        (True, "It leaks 5 kPa/s", "It leaks 5 kPa/s"),
    ],
)
def test_lessons_and_notices_are_in_the_players_units(imperial, written, shown):
    assert Units(imperial).reworded(written) == shown


def test_a_lessons_distances_are_in_yards_but_a_notices_metres_may_be_heights():
    assert Units(True).reworded("Stop within 300 m", distances=True) == "Stop within 328 yd"
    assert Units(True).reworded("Raised by 3 m") == "Raised by 3 m"


@pytest.mark.parametrize(("engine", "unit"), [("class101", "inHg"), ("bb18", "kPa")])
def test_the_displays_give_the_pipe_in_the_unit_of_its_gauge(engine, unit):
    cab_files.install(on_plain_line(engine))
    stage = resource(ShownCab)
    stage.layout = stage.read(player_cab().get(Car).vehicle)
    assert pressure_unit() == unit


def test_lessons_and_labels_call_a_handle_what_the_displays_do():
    for path in (
        *STOCK.glob("lessons/*"),
        *STOCK.glob("cab items/*.cit"),
        *STOCK.glob("cabs/*.cab"),
    ):
        text = path.read_text("utf-8").lower()
        assert not [name for name in OTHER_NAMES if name in text], path.name


def test_the_fire_of_a_standing_engine_is_lit():
    view = CabView.of("bb18")
    for _ in range(2):
        assert CabMouse(view.app).hover(*view.middle("firehole")).value == "lit"
        view.app.tick(2400)
        view.frame()


@pytest.mark.parametrize(
    ("route", "chosen", "unit"),
    [
        ("school-british", None, "mph"),
        ("school-american", None, "mph"),
        ("school-german", None, "km/h"),
        ("school-british", False, "km/h"),
        ("school-german", True, "mph"),
    ],
)
def test_units_are_the_railways_until_the_player_chooses(route, chosen, unit):
    content = open_content()
    library = SimpleNamespace(content=content)
    shell = SimpleNamespace(settings=Settings(imperial=chosen), library=library)
    assert Shell.units_on(shell, load_route(content, route)).name("km/h") == unit
