"""The screens and menus, in the real window."""

import esper

from components.motion import Motion
from components.view import Camera
from components.world import Origin, Outcome, Weather
from game.play.setup import Setup
from scripts.window.probes import app, leading_car, pacer, panels
from systems.core.content import STOCK
from systems.core.entities import resource
from systems.train.wrecks import derail


def test_a_new_situation_is_saved_started_and_loaded_again(shared_window):
    game = shared_window
    game.start_afresh()
    game.click("New")
    game.choose("Train", game.ask(lambda: panels().dialog.trains["light-engine"]))
    game.choose("Timetable", "coal-to-gladstone")
    game.see("Down, to ")
    game.see("Moura Mine  (km")
    game.fill("Time", "17:45")
    game.choose("Weather", "Wet")
    game.fill("Name", "100% ##mine")
    game.click("Save")
    game.see("Saved 100% ##mine")
    lines = (game.home / "situations" / "100% ##mine.txt").read_text().splitlines()
    assert [lines[0], *lines[4:]] == ["gladstone-moura.dat", "17 45", "WET", "DOWN"]
    game.click("OK")
    game.see("17:45:")
    game.start_afresh(Setup(route="test-track", train="light-engine"))
    load(game, "100% ##mine")
    game.wait(lambda: resource(Weather).rail == "wet")


def load(game, name):
    game.menu("File/Load Situation")
    game.click(name)
    game.click("Load")


def save(game, name):
    game.menu("File/Save Game")
    game.fill("Name or path", name, enter=True)
    assert (game.home / "saves" / f"{name}.save").is_file()


def make_the_rail_icy(game):
    game.menu("Environment/Options")
    game.click("Driving")
    game.choose("Rail condition", "Icy")
    game.key("Escape")


def test_jump_to_takes_a_kilometre_on_the_line(game):
    game.menu("Environment/Jump To")
    game.fill("Kilometre", "900")
    game.see("runs from km 0.00")
    game.fill("Kilometre", "4,5", enter=True)
    game.see("km 4.50")


def test_jump_to_takes_a_segment(game):
    game.key("ctrl+j")
    game.fill("Segment", "100", enter=True)
    assert game.ask(lambda: esper.component_for_entity(leading_car(), Motion).segment) == 100


def test_the_display_follows_the_chosen_units(game):
    game.menu("Environment/Options")
    game.choose("Units", "Imperial")
    game.see("mph")


def test_a_rail_condition_chosen_in_options_holds_as_the_drive_goes_on(game):
    make_the_rail_icy(game)
    assert game.ask(lambda: (resource(Weather).rail, pacer().paused)) == ["icy", False]


def test_f6_and_f7_show_the_couplers_and_the_timetable(shared_window):
    game = shared_window
    game.start_afresh(
        Setup(route="gladstone-moura", train="light-engine", timetable="coal-to-gladstone")
    )
    game.key("F6")
    game.see("Couplers")
    game.key("F7")
    game.see("Graham")
    assert not game.ask(lambda: pacer().paused)


def test_a_display_that_is_folded_for_want_of_room_opens_at_a_click(game):
    game.key("F6")
    game.key("F9")
    game.see("Change ends")
    assert "Couplers" not in game.texts()
    game.click("Train handling")
    game.see("Couplers")


def test_a_saved_game_is_loaded(game):
    make_the_rail_icy(game)
    save(game, "winter")
    game.start_afresh(Setup(route="test-track", train="light-engine"))
    assert game.ask(lambda: resource(Weather).rail) != "icy"
    load(game, "winter")
    game.wait(lambda: resource(Weather).rail == "icy")
    assert game.ask(lambda: pacer().paused)
    game.key("Escape")
    assert not game.ask(lambda: pacer().paused)


def test_a_save_is_offered_the_name_of_its_drive_and_time(game):
    game.menu("File/Save Game")
    game.key("Return")
    assert len(list(game.home.glob("saves/Test track, ??.??.save"))) == 1


def test_a_save_cannot_be_given_a_name_that_windows_reserves(game):
    game.menu("File/Save Game")
    game.fill("Name or path", "Aux", enter=True)
    game.see("Windows reserves the name 'Aux'")
    game.fill("Name or path", "Aux 2", enter=True)
    assert [path.name for path in game.home.glob("saves/Aux*")] == ["Aux 2.save"]


def test_a_save_is_deleted_from_the_pause_menu(game):
    save(game, "icy")
    game.key("Escape")
    game.click("Load Situation")
    game.click("icy")
    game.click("Delete")
    game.click("Delete it")
    assert not (game.home / "saves" / "icy.save").exists()
    game.click("Cancel")
    game.click("Resume")
    assert not game.ask(lambda: pacer().paused or panels().open)


def test_a_dropped_file_that_has_gone_is_refused(game):
    game.drop(game.home / "saves" / "absent.save")
    game.see("no such situation")
    game.key("Return")


def test_a_dropped_train_is_driven(game):
    game.drop(STOCK / "rail yard" / "shunter.consist-or")
    game.wait(lambda: "shunter" in resource(Origin).train)


def test_help_has_the_keys_and_the_manual(game):
    game.key("F1")
    game.see("Backspace")
    game.click("Your first drive")
    game.see("reverser")
    game.key("Escape")


def test_a_derailment_is_explained_and_retried(game):
    game.ask(lambda: app().tick(100))
    game.ask(lambda: derail(leading_car(), "overturned", "overturned"))
    game.see("Too fast for the curve")
    assert game.ask(lambda: resource(Camera).mode) == "chase"
    game.click("Retry from before")
    game.wait(lambda: not resource(Outcome).ended and not panels().open)
