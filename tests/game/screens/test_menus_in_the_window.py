"""The screens and menus, in the real window."""

from tests.support.window import GameWindow

LEADER = "esper.component_for_entity(resource(Player).train, Train).cars[0]"


def test_a_situation_is_made_changed_saved_and_loaded(home):
    with GameWindow(size=(640, 480)) as game:
        make_a_situation(game, home)
        jump(game)
        change_options(game)
        save_and_load(game, home)
        read_help(game)
        derail(game)


def make_a_situation(game, home):
    game.click("New")
    game.choose("Train", game.ask("shell.panels.dialog.trains['light-engine']"))
    game.choose("Timetable", "coal-to-gladstone")
    game.see("Down, to ")
    game.see("Moura Mine  (km")
    game.fill("Time", "17:45")
    game.choose("Weather", "Wet")
    game.fill("Name", "100% ##mine")
    game.click("Save")
    game.see("Saved 100% ##mine")
    lines = (home / "situations" / "100% ##mine.txt").read_text().splitlines()
    assert [lines[0], *lines[4:]] == ["gladstone-moura.dat", "17 45", "WET", "DOWN"]
    game.click("OK")
    game.see("17:45:")


def jump(game):
    game.menu("Environment/Jump To")
    game.fill("Kilometre", "900")
    game.see("runs from km 0.00")
    game.fill("Kilometre", "42,5", enter=True)
    game.see("km 42.50")
    game.key("ctrl+j")
    game.fill("Segment", "100", enter=True)
    assert game.ask(f"esper.component_for_entity({LEADER}, Motion).segment") == 100


def change_options(game):
    game.menu("Environment/Options")
    game.choose("Units", "Imperial")
    game.see("mph")
    game.click("Driving")
    game.choose("Rail condition", "Icy")
    game.key("Escape")
    game.key("F6", "F7")
    assert game.ask("resource(Weather).rail, shell.pacer.paused") == ["icy", False]
    game.see("Couplers")
    game.see("Graham")
    game.key("F6", "F7")


def save_and_load(game, home):
    game.menu("File/Save Game")
    game.fill("Name or path", "icy", enter=True)
    assert (home / "saves" / "icy.save").is_file()
    for name, rail in (("100% ##mine", "wet"), ("icy", "icy")):
        game.menu("File/Load Situation")
        game.click(name)
        game.click("Load")
        game.wait(f"resource(Weather).rail == '{rail}'")
    game.key("Escape")
    game.click("Load Situation")  # in the pause menu
    game.click("icy")
    game.click("Delete")
    game.click("Delete it")
    assert not (home / "saves" / "icy.save").exists()
    game.click("Cancel")
    game.click("Resume")
    assert not game.ask("shell.pacer.paused or shell.panels.open")
    game.drop(home / "saves" / "absent.save")
    game.see("no such situation")
    game.key("Return")


def read_help(game):
    game.key("F1")
    game.see("Backspace")
    game.click("Your first drive")
    game.see("reverser")
    game.key("Escape")


def derail(game):
    game.ask("app.tick(100)")
    game.ask(f"module('systems.train.derailment').derail({LEADER}, 'overturned', 'overturned')")
    game.see("Too fast for the curve")
    assert game.ask("resource(Camera).mode") == "chase"
    game.click("Retry from before")
    game.wait("not resource(Outcome).ended and not shell.panels.open")
