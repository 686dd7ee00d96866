import pytest

from game.home import open_content
from game.routes import load_route, route_figures
from tests.support.route_job import EDITOR, drive_off, lay_branch, mark_out, on_profile, on_track
from tests.support.routes import assert_joined
from tests.support.window import GameWindow

SMALL = (900, 560)


def test_a_branch_is_laid_over_a_map_from_nothing_and_driven(tmp_path, cli):
    with GameWindow(size=SMALL) as game:
        route_id = lay_branch(game, tmp_path)
        game.drag(on_profile(game, 0, 0), on_profile(game, 0, 12))
        game.key("ctrl+s")
        game.wait(f"not {EDITOR}.has_changes")
        drive_off(game)
        assert game.ask("resource(Route).name") == "Fernlea Branch"

    route = load_route(open_content(), route_id)
    assert_joined(route)
    assert route_figures(route)["length_km"] == pytest.approx(5, abs=0.15)
    assert route_figures(route)["min_radius_m"] > 716
    assert route.segments["z"][0] == pytest.approx(12, abs=1)
    assert [(track.name, track.kind) for track in route.tracks[1:]] == [("Midway", "loop")]
    assert [platform.name for platform in route.platforms] == ["Ashby", "Fernlea"]
    driven = cli("run", "--route", route_id, "--train", "light-engine", "--drive", "auto")
    assert "arrived" in driven.output


def test_an_imported_line_is_furnished_and_survives_a_crash(tmp_path):
    line = tmp_path / "coast.geojson"
    line.write_text('{"type": "LineString", "coordinates": [[0, 0], [0.02, 0], [0.04, 0.004]]}')
    kinds = f"[item.kind for item in {EDITOR}.bench.laid.items if item.kind != 'landmark']"
    with GameWindow(size=SMALL) as game:
        game.drop(line)
        game.click("Import")
        game.see("Route: coast")
        mark_out(game, "Double track", 0, 1.6, -6)
        game.click("Crossover")
        game.click(on_track(game, 0.5))
        game.click(on_track(game, 0.6, track="Track 1"))
        game.click("Junction")
        game.click(on_track(game, 2.6))
        game.click(on_track(game, 3.4, 25))
        mark_out(game, "Tunnel", 3.6, 4)
        game.click("Signal")
        game.click(on_track(game, 2, 6))
        game.key("Escape", "Delete")
        game.wait(f"{kinds} == ['second', 'crossover', 'branch', 'tunnel']")
        game.click(on_track(game, 3.8))
        game.drag(on_track(game, 4), on_track(game, 4.3))
        assert game.ask(f"{EDITOR}.bench.item.extent_m") == pytest.approx([3600, 4300], abs=20)
        game.key("ctrl+z", "ctrl+z")
        game.wait(f"'signal' in {kinds}")
        game.wait(f"'[signal' in {EDITOR}.draft.recovery_file.read_text()")
    with GameWindow(size=SMALL) as game:
        game.click("Recover")
        game.wait(f"{kinds} == ['second', 'crossover', 'branch', 'tunnel', 'signal']")
