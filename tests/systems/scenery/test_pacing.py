import math

import pytest

from components.view import Camera
from systems.scenery import pacing
from systems.scenery.squares import Square


def test_a_long_step_is_made_up_for_in_the_next_frames(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(pacing.time, "perf_counter", lambda: now[0])
    allowance, steps = pacing.Allowance(), 0
    for frame in range(100):
        now[0] = frame * 0.02
        allowance.begin()
        while not allowance.runs_out():
            now[0], steps = now[0] + 0.008, steps + 1
    assert math.isclose(steps * 0.008, pacing.EASY[0] * 2.0, rel_tol=0.1)


def test_squares_behind_the_camera_are_out_of_view_unless_it_looks_down():
    ahead, under, behind = Square(0, 2, 0), Square(0, 0, 0), Square(0, -2, 0)
    camera = Camera(eye=(128.0, 128.0, 5.0))
    level = pacing.ViewWedge(camera, (1280, 720))
    assert [level.touches(square, 0.0) for square in (ahead, under, behind)] == [True, True, False]
    camera.pitch_rad = -1.4
    assert pacing.ViewWedge(camera, (1280, 720)).touches(behind, 0.0)


@pytest.mark.parametrize("slow", [(0.008, 0.006), (0.002, 0.012)])
def test_a_frame_that_was_slow_to_tick_or_to_draw_builds_nothing_ahead(monkeypatch, slow):
    now = [0.0]
    monkeypatch.setattr(pacing.time, "perf_counter", lambda: now[0])
    allowance, ran_out = pacing.Allowance(), []
    for frame, (lead_s, drawing_s) in enumerate([(0.002, 0.006)] * 60 + [slow]):
        now[0] = frame * 0.02
        allowance.begin(lead_s)
        allowance.pause()
        now[0] += drawing_s
        allowance.resume()
        ran_out.append(allowance.runs_out())
    assert ran_out[-2:] == [False, True]
