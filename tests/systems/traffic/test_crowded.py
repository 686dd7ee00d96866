"""With many trains, the railway's work is spread over the ticks of a round."""

import pytest

from components.railway import SignalBox
from components.route import Links
from components.sessions import Session
from components.world import Clock
from game.play.saving import save_game
from systems.core.entities import resource
from systems.core.snapshot import state_hash
from systems.signalling.centre import current_centre
from tests.support.railway import Game, play

CROSSING = (
    "[train A]\nconsist = railcar\nclass = coal\nat = Birch on Birch\nheading = up\n"
    "1 = go to Cedar\n"
    "[train B]\nconsist = railcar\nclass = express\nat = km 4.4\nheading = down\nspeed = 50\n"
    "1 = go to km 2.5\n"
)


@pytest.fixture(autouse=True)
def crowded(monkeypatch):
    monkeypatch.setattr("systems.core.crowding.CROWD", 0)


def test_trains_cross_and_no_road_is_clear_before_its_points_are_home(write):
    game, throws = play(write, CROSSING).set(auto_drive=1), 0
    points = current_centre().points
    while game.km("A") < 4.0:
        game.app.tick()
        moving = {points.index(one) for one in resource(Links).moving}
        assert moving <= resource(SignalBox).moving.keys() and resource(Clock).elapsed_s < 300
        throws += bool(moving)
    assert throws and game.km("B") < 3.5 and not game.notices("collided", "passed red")


def test_a_game_saved_while_a_train_awaits_its_turn_resumes_exactly(write, tmp_path):
    game = play(write, CROSSING).set(auto_drive=1)
    game.app.tick(21)
    assert resource(SignalBox).queue
    save_game(game.app, path := tmp_path / "queued.save")
    unbroken = state_hash(game.run(10).app)
    assert state_hash(Game(file=str(path)).run(10).app) == unbroken


def test_points_thrown_by_hand_between_turns_are_not_put_back(write):
    game = play(write, CROSSING)
    game.app.tick(21)
    points = next(points for points in reversed(current_centre().points) if not points.locked)
    game.app.do("throw points", points.junction.name)
    lie = points.lie
    game.app.tick(1)
    assert points.lie == resource(SignalBox).lie[current_centre().points.index(points)] == lie == 1


def test_looking_into_a_later_train_s_path_changes_nothing(write, monkeypatch):
    text = (
        f"{CROSSING}[train C]\nconsist = railcar\nstart = 08:00:08\nat = Damson\n1 = go to Cedar\n"
    )
    rehearsed = state_hash(play(write, text).run(12).app)
    assert "C" in resource(Session).started
    monkeypatch.setattr("systems.traffic.rehearsal.AHEAD_S", -1e9)
    assert state_hash(play(write, text).run(12).app) == rehearsed
