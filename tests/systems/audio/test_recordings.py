import io

import numpy as np
import pytest
import soundfile

from components.problems import AssetChanged
from game.play.launch import launch
from game.play.setup import Setup
from systems.audio.synth import RATE
from tests.support.listening import Recorder, level, peak_hz
from tests.support.world import problems

FILE = "traction/mine/toot.wav"


def tone(hz, rate=22_050, seconds=0.31, channels=1, format="WAV", subtype=None):
    wave = 0.6 * np.sin(2 * np.pi * hz * np.arange(int(seconds * rate)) / rate)
    data = io.BytesIO()
    soundfile.write(data, np.tile(wave[:, None], channels), rate, subtype, format=format)
    return data.getvalue()


@pytest.fixture
def drive(write):
    def drive(pair):
        write("traction/mine/mine.ini", f"[general]\nparent = qr2300\n[sounds]\n{pair}\n")
        app = launch(Setup(route="test-track", train="mine"))
        return app, Recorder(app, "head-out")

    return drive


@pytest.mark.parametrize(
    "saved",
    [
        {"subtype": "PCM_U8", "rate": 11_025},
        {"subtype": "PCM_24", "rate": 48_000, "channels": 2},
        {"format": "OGG"},
        {"format": "FLAC"},
    ],
)
def test_a_pair_replaces_the_horn_however_the_file_was_saved(drive, write, saved):
    write(FILE, tone(1234, **saved))
    app, recorder = drive("Horn = TOOT.wav")
    app.set("horn", 1)
    samples = recorder.record(2)[RATE:]
    assert peak_hz(samples, 200, 5000) == pytest.approx(1234, abs=4)
    assert level(samples, 300, 700) < 0.1 * level(samples, 1200, 1270)


def test_a_recorded_engine_follows_the_revs(drive, write):
    write(FILE, tone(1500))
    app, recorder = drive("engine = toot.wav")
    app.set("reverser", 1)
    ratios = []
    for throttle in (0, 1):
        app.set("throttle", throttle)
        app.tick(400)
        ratios.append(peak_hz(recorder.record(1)[RATE // 2 :], 400, 4000) / app.read("engine_rpm"))
    assert ratios[0] == pytest.approx(ratios[1], rel=0.01)


def test_a_looped_file_has_no_dip_or_click_at_its_join(drive, write):
    write(FILE, tone(1234))
    app, recorder = drive("horn = toot.wav")
    app.set("engine", 0)
    app.tick(400)
    app.set("horn", 1)
    samples = recorder.record(2)[RATE:, 0]
    loudness = samples[: RATE // 441 * 441].reshape(-1, 441).std(axis=1)
    assert loudness.min() > 0.9 * loudness.max()
    assert np.abs(np.diff(samples)).max() < 1.2 * np.abs(samples).max() * 2 * np.pi * 1234 / RATE


def test_a_pair_for_a_switch_plays_once_when_it_moves(drive, write):
    write(FILE, tone(2500))
    app, recorder = drive("cab light = toot.wav")
    before = level(recorder.record(0.5), 2480, 2520)
    app.set("cab_light", 1)
    assert level(recorder.record(0.5), 2480, 2520) > 20 * before
    assert level(recorder.record(0.5), 2480, 2520) < 3 * before


def test_a_pair_for_a_readout_loops_while_it_is_not_zero(drive, write):
    write(FILE, tone(2500))
    app, recorder = drive("brakesOn = toot.wav")
    on = level(recorder.record(2)[RATE:], 2480, 2520)
    app.set("independent_brake", 0)
    app.tick(400)
    assert level(recorder.record(2)[RATE:], 2480, 2520) < on / 20


def test_a_broken_file_beeps_and_is_named_until_it_is_mended(drive, write):
    path = write(FILE, b"RIFF nonsense")
    app, recorder = drive("horn = toot.wav")
    app.set("horn", 1)
    assert peak_hz(recorder.record(1.5), 500, 5000) == pytest.approx(880, abs=5)
    assert problems() == [f"{path}: is not a WAV, OGG, FLAC or MP3 file that can be read"]
    sizes = set()
    for data, hz, broken in ((tone(1500), 1500, 0), (b"", 1500, 1), (tone(2000), 2000, 0)):
        app.emit(AssetChanged(FILE, str(write(FILE, data))))
        assert peak_hz(recorder.record(1), 500, 5000) == pytest.approx(hz, abs=5)
        assert len(problems()) == broken
        sizes.add(len(recorder.mixer._tables))
    assert len(sizes) == 1


def test_check_names_unknown_sounds_and_unusable_files(cli, write):
    write("traction/mine/long.wav", tone(100, rate=1000, seconds=61))
    write("traction/mine/empty.wav", tone(100, seconds=0))
    pairs = "hron = long.wav\nbell = empty.wav\njoint = absent.wav\n"
    path = write("traction/mine/mine.ini", f"[general]\nparent = qr2300\n[sounds]\n{pairs}")
    output = cli("check", path).output
    assert f"{path}:4: 'hron' is not a sound" in output
    for cause in ("did you mean 'horn'", "limit of 60 s", "has no sound", "no such sound file"):
        assert cause in output
