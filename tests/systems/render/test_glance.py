import math
from dataclasses import dataclass
from itertools import count

import numpy as np
import pytest

from systems.render import glance as glances
from systems.render.glance import GLANCE_M, Findings, Glance
from systems.render.stage import View

LEVEL = (0.0, 0.0, 0.0)


@dataclass
class Sight:
    eye: np.ndarray
    findings: Findings
    shadow: int = 0
    kept = View.kept


class Drive:
    """Three passes, of which one is found again in a frame."""

    def __init__(self):
        self.glance, self.calls, self.scenery = Glance(), 0, "old"

    def find(self, view, _):
        self.calls += 1
        return view.eye[0], self.scenery, view.findings.turn

    def frame(self, x, patient=True):
        self.calls, eye = 0, (x, 0.0, 0.0)
        self.glance.look(eye, LEVEL, "", patient)
        view = self.glance.views[0] = Sight(np.array(eye), self.glance.findings)
        found = [view.kept(self.find, number) for number in range(3)]
        if patient:
            self.glance.work_ahead()
        return found


@pytest.fixture
def drive(monkeypatch):
    clock = count(step=0.6 * glances.LEAST_S)
    monkeypatch.setattr(glances.time, "perf_counter", lambda: next(clock))
    monkeypatch.setattr(glances, "FRAMES", math.inf)
    drive = Drive()
    drive.frame(0.0)
    return drive


def test_a_moving_eye_finds_things_again_a_few_at_a_time_and_no_more_often(drive):
    calls = []
    for x in np.arange(0.5, 100, 0.5):
        assert len(set(drive.frame(x))) == 1  # all are of one glance
        calls.append(drive.calls)
    assert max(calls) == 1
    assert sum(calls) <= 3 * 100 / GLANCE_M


@pytest.mark.parametrize("step_m", [0.5, 3.0, 7.0, 25.0])
def test_what_is_drawn_was_found_within_reach_at_any_speed(drive, step_m):
    for x in np.arange(0, 200, step_m):
        assert all(abs(x - found_at) <= GLANCE_M for found_at, _, _ in drive.frame(x))


def test_new_scenery_shows_within_a_few_frames_and_in_other_buffers(drive):
    drive.scenery = "new"
    drive.glance.age()
    shown = [drive.frame(0.0)[0][1:] for _ in range(5)]
    assert (shown[0], shown[-1]) == (("old", False), ("new", True))


def test_a_still_picture_shows_new_scenery_at_once(drive):
    drive.scenery = "new"
    drive.glance.age()
    assert drive.frame(0.0, patient=False)[0][1] == "new"
