import itertools
import subprocess
import sys

import pytest

from components.problems import ContentSwapped
from components.route import Route
from components.world import Clock
from game.formats.saves import pack_save, unpack_save
from game.play.keyframes import MOST_CHECKPOINTS, Checkpoints
from game.play.launch import launch
from game.play.replay import Replay
from game.play.saving import open_save, save_game, save_header
from game.play.setup import Setup
from game.screens.railway.autosave import EVERY_S, LEAST_GAP_S, Autosave, autosave_file
from game.ui.events import Updating
from systems.core.entities import resource
from systems.core.snapshot import Snapshot, WorldCopy, state_hash, take_snapshot
from tests.support.shells import shell_with

MOVES = [("reverser", 1), ("independent_brake", 0), ("throttle", 1), ("horn", 1), ("throttle", 0.5)]


def drive(app, after_each=lambda: None):
    """Returns the state just before each move, by tick."""
    states = {}
    for move in MOVES:
        app.tick(37)
        states[resource(Clock).ticks] = state_hash(app)
        app.set(*move)
        after_each()
    return states


def take_checkpoint(app):
    packed = pack_save(take_snapshot(app), {})
    resource(Checkpoints).keep(resource(Clock).ticks, packed)


def light_engine():
    return launch(Setup(route="test-track", train="light-engine"))


def test_a_replay_among_traffic_passes_through_every_state_of_the_drive():
    app = launch(Setup(file="morning-express"))
    states, replay = drive(app), Replay(app)
    replay.rewind(0)
    for tick, state in list(states.items())[:-1]:
        replay.run_to(tick)
        assert state_hash(replay.app) == state
    assert not replay.is_exact()
    replay.run_to(replay.last_tick)
    assert replay.is_exact()


def test_a_checkpoint_is_a_shorter_way_to_the_same_moment():
    app = light_engine()
    states, replay = drive(app, lambda: take_checkpoint(app)), Replay(app)
    replay.rewind(148)
    assert replay.tick == 111
    replay.run_to(148)
    assert state_hash(replay.app) == states[148]


def test_a_drive_that_goes_another_way_after_a_retry_replays_as_it_went():
    app = light_engine()
    drive(app, lambda: take_checkpoint(app))
    first = Replay(app)
    retried = first.rewind(100)
    first.run_to(100)
    retried.set("train_brake", "emergency")
    retried.tick(120)
    again = Replay(retried)
    again.rewind(again.last_tick)
    again.run_to(again.last_tick)
    assert again.is_exact()
    assert again.app.read("throttle") == 0


def test_a_saved_game_carries_its_recording(tmp_path):
    app = light_engine()
    drive(app)
    save_game(app, tmp_path / "a.save")
    replay = Replay(open_save(tmp_path / "a.save"))
    replay.rewind(0)
    assert replay.tick == 0
    replay.run_to(replay.last_tick)
    assert replay.is_exact()


def test_the_recording_restarts_when_content_is_swapped():
    app = light_engine()
    drive(app, lambda: take_checkpoint(app))
    app.emit(ContentSwapped())
    app.deliver()
    app.tick(20)
    replay = Replay(app)
    replay.rewind(0)
    assert (replay.first_tick, replay.tick, replay.inputs) == (185, 185, [])
    replay.run_to(replay.last_tick)
    assert replay.is_exact()


def test_a_watched_world_takes_the_recorded_commands_and_no_others():
    app = light_engine()
    drive(app)
    replay = Replay(app)
    replay.rewind(0).refusal = "this is a replay"
    with pytest.raises(ValueError, match="replay"):
        replay.app.set("sander", 1)
    replay.run_to(replay.last_tick)
    assert replay.is_exact()


def test_checkpoints_are_thinned_on_a_long_drive():
    app = light_engine()
    for _ in range(MOST_CHECKPOINTS + 2):
        app.tick()
        take_checkpoint(app)
    kept = list(resource(Checkpoints).by_tick)
    assert len(kept) < MOST_CHECKPOINTS
    assert (kept[0], kept[-1]) == (1, MOST_CHECKPOINTS + 2)


# Its second save dies with half of the file written, as in a power cut.
DIES_IN_A_SAVE = """
import os, sys
from pathlib import Path
from game.formats.text import write_atomic
path = Path(sys.argv[1])
def die(descriptor):
    os.ftruncate(descriptor, 100)
    os._exit(9)
os.fsync = die
write_atomic(path, path.read_bytes())
"""


def test_the_autosave_is_the_exact_game_and_outlives_a_death_in_the_next_save():
    app = light_engine()
    autosave = Autosave(shell_with(app))
    autosave.update(Updating(LEAST_GAP_S))
    drive(app)
    autosave.update(Updating(LEAST_GAP_S))
    assert not autosave_file().exists()
    resource(Clock).ticks += round(EVERY_S * 20)
    autosave.update(Updating(1.0))
    saved = state_hash(app)
    app.tick(40)  # while it is being written
    autosave.finish()
    assert subprocess.run([sys.executable, "-c", DIES_IN_A_SAVE, autosave_file()]).returncode == 9
    assert state_hash(open_save(autosave_file())) == saved


def test_a_copy_that_is_packed_while_the_game_goes_on_holds_its_own_moment(tmp_path):
    app = launch(Setup(file="morning-express"))
    drive(app)
    state, copy, pauses = state_hash(app), WorldCopy(app), itertools.count()
    resource(Route).segments["limit_mps"][0] = 3.0

    def go_on():
        if next(pauses) % 100 == 0:
            app.set("throttle", 1)
            app.tick(5)

    (tmp_path / "a.save").write_bytes(pack_save(copy.streamed(go_on), save_header(), go_on))
    assert state_hash(app) != state == state_hash(open_save(tmp_path / "a.save"))


def test_long_texts_and_lists_are_packed_in_short_steps():
    resources = [{"text": 'é"\n😀' * 40_000, "list": [[n, {}] for n in range(30_001)], "no": []}]
    data = {"entities": {"1": resources, "2": []}, "shared": {}, "next_id": 3}
    steps = []
    packed = pack_save(Snapshot(data, {}), {}, lambda: steps.append(1))
    assert unpack_save(packed, "a")[0].data == data and len(steps) > 300
