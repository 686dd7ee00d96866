from pathlib import Path
from shutil import copytree

from tests.support.window import GameWindow

EXAMPLES = Path(__file__).parents[3] / "examples" / "mods"
CAB = "module('systems.core.models').player_cab()"


def test_a_maker_enables_a_mod_inspects_it_and_edits_files_under_the_running_game(home, write):
    for mod in ("hot_box", "cruise_control"):
        copytree(EXAMPLES / mod, home / "mods" / mod)
    with GameWindow("--route", "test-track", "--train", "light-engine", "--speed", 40) as game:
        game.menu("Environment/Options")
        game.click("Mods")
        game.click("hot_box")
        game.click("cruise_control")
        game.wait("'cruise_speed' in app.models")
        game.key("Escape")
        game.key("0")
        game.wait("app.read('cruise_speed') > 0")

        game.key("F12")
        game.click("Step")
        ticks = game.ask("resource(Clock).ticks")
        game.click("Step")
        assert game.ask("resource(Clock).ticks") == ticks + 1
        game.fill("Search entities", "bearing")
        game.click("Bearing")
        game.fill("heat_c", "150", enter=True)
        game.wait("app.read('hot_box')")
        game.click("Resume")
        game.click("Sim models")
        game.see("speed: ")
        game.click("Systems")
        game.see("MultipleWorking")

        write("traction/qr4000/qr4000.ini", "[general]\nparent = qr4000\n[physics]\nmass = heavy\n")
        game.see("qr4000.ini:4")
        write("traction/qr4000/qr4000.ini", "[general]\nparent = qr4000\n[physics]\nmass = 90\n")
        game.wait(f"{CAB}.get(Motion).mass_kg == 90e3 and not resource(Problems).by_source")

        code = home / "mods" / "hot_box" / "hot_box.py"
        code.write_text(code.read_text().replace("/ 120", "/ 0"))
        game.see("ZeroDivisionError")
        assert game.ask("app.read('speed')") > 1
