"""What the passes found to be in sight. It serves until the eye has moved or turned some way."""

import math
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from components.view import Vector

GLANCE_M, GLANCE_RAD = 10.0, 0.04  # how far the eye may move and turn before it looks afresh
DUE = 0.55  # the share of either at which the next glance is begun
LEAD, LEAD_FRAMES = 0.5, 30  # it is taken from ahead: at most this share, or these frames' travel
FRAMES, LEAST_S = 5, 0.001  # over which it is spread, and the least of it in each
Sought = tuple[int, Callable[..., Any], tuple[Hashable, ...]]  # a shadow map, a call, its arguments


@dataclass
class Findings:
    """`turn` tells them from the next ones, which must not write to their buffers."""

    eye: Vector = (0.0, 0.0, 0.0)
    angles: Vector = (0.0, 0.0, 0.0)
    turn: bool = False
    answers: dict[Sought, Any] = field(default_factory=dict)

    def staleness(self, eye: Vector, angles: Vector) -> float:
        """They no longer serve beyond 1."""
        moved_m, turned_rad = math.dist(eye, self.eye), math.dist(angles, self.angles)
        return max(moved_m / GLANCE_M, turned_rad / GLANCE_RAD)


class Glance:
    """In play, the next findings are worked out over several frames, while these still serve."""

    def __init__(self) -> None:
        self.findings = Findings()
        self.views: dict[int, Any] = {}  # this frame's, by shadow map
        self._next: Findings | None = None
        self._next_views: dict[int, Any] = {}
        self._sought: list[Sought] = []  # those still to find, the first last
        self._eye = self._last_eye = self._angles = self.findings.eye
        self._framing: object = None
        self._aged = False
        self._spent_s = self._whole_s = 0.0  # on the next findings so far, and on the last

    def clear(self) -> None:
        """When what was found is now wrong."""
        self.findings.answers.clear()
        self._next, self._aged = None, False

    def age(self) -> None:
        """When there is more to see, which can wait for a few frames."""
        self._aged = True

    def forget(self, find: Callable[..., Any]) -> None:
        for findings in filter(None, (self.findings, self._next)):
            for sought in [sought for sought in findings.answers if sought[1] == find]:
                del findings.answers[sought]

    def look(self, eye: Vector, angles: Vector, framing: object, patient: bool) -> None:
        """Before each picture. Only a `patient` one is followed by `work_ahead`."""
        if framing != self._framing or ((self._aged or self._next) and not patient):
            self.clear()
        if self._next and (not self._sought or self.findings.staleness(eye, angles) > 1):
            self.findings, self._next, self._whole_s = self._next, None, self._spent_s
        if self.findings.staleness(eye, angles) > 1 or not (self.findings.answers or self._next):
            self.findings, self._aged = Findings(eye, angles, self.findings.turn), False
        self._last_eye, self._eye, self._angles, self._framing = self._eye, eye, angles, framing

    def work_ahead(self) -> None:
        if self._next is None and self._is_due():
            self._begin()
        started, most_s = time.perf_counter(), max(self._whole_s / FRAMES, LEAST_S)
        while self._next and self._sought and time.perf_counter() - started < most_s:
            shadow, find, arguments = self._sought.pop()
            with suppress(Exception):  # its pass will ask again, and be blamed
                self._next_views[shadow].kept(find, *arguments)
        self._spent_s += time.perf_counter() - started

    def _is_due(self) -> bool:
        return self._aged or self.findings.staleness(self._eye, self._angles) > DUE

    def _begin(self) -> None:
        step = np.subtract(self._eye, self._last_eye)
        step_m = math.hypot(*step)
        eye = self._eye + step * min(LEAD_FRAMES, LEAD * GLANCE_M / (step_m or 1.0))
        self._next = Findings(tuple(eye.tolist()), self._angles, not self.findings.turn)
        self._next_views = {
            shadow: replace(view, eye=eye, findings=self._next)
            for shadow, view in self.views.items()
        }
        self._sought, self._aged, self._spent_s = [*self.findings.answers][::-1], False, 0.0
