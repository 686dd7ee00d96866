"""Where one track falls on the map.

Places on the ground and on the screen are complex numbers; the screen's y runs downward.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from game.content.laying.clothoids import Floats
from game.content.laying.track_plans import TrackPlan
from game.editors.route.laid_route import LaidRoute
from game.ui.canvas import MapView, Points
from systems.track.geometry import km_range, poses_at

SAMPLE_M = 10.0
TRACKS_APART_M, TRACKS_APART_PX = 4.5, 8.0  # side tracks are drawn spread out, as on a diagram
FULL_SPREAD_M_PER_PX = 16.0  # further out than this they close up again
STEP_PX = 3.0
_IN_PLAN = "x", "y", "heading", "length_m", "curvature0", "curvature1", "km0", "km1"
_SPREAD_ENDS_M = 500.0  # from the points where a line leaves a side track


def spread(view: MapView) -> float:
    scale = min(view.m_per_px, FULL_SPREAD_M_PER_PX)
    return max(1.0, TRACKS_APART_PX * scale / TRACKS_APART_M)


class PointedTrack(NamedTuple):
    """The place on a track that is nearest the pointer."""

    drawn: "DrawnTrack"
    at_m: float
    side: int  # of the track that the pointer is on: +1 left, -1 right
    gap_px: float

    @property
    def track(self) -> str:
        return self.drawn.name


class _Samples(NamedTuple):
    place: Points
    forward: Points
    apart: Points  # what is multiplied to spread it out


class _Known(NamedTuple):
    posts: dict[float, tuple[complex, ...]]
    runs: dict[tuple[object, ...], dict[tuple[float, ...], list[Points]]]  # of the last view


@lru_cache(maxsize=1024)
def _known_of(course: bytes) -> _Known:
    """Each edit lays every track again, but most of a network's lie where they did."""
    return _Known({}, {})


class DrawnTrack:
    """A track, sampled once for drawing and pointing, when it first comes into view."""

    def __init__(
        self,
        laid: LaidRoute,
        number: int,
        links: np.ndarray,
        other: Callable[[str], "DrawnTrack | None"],
    ) -> None:
        assert laid.route
        self.laid, self.number, self._route = laid, number, laid.route
        self._run, self._links, self._other = laid.route.tracks[number], links, other
        self.name, self.kind = self._run.name, self._run.kind
        self.from_m, self.to_m = (km * 1000 for km in km_range(laid.route, number))

    @cached_property
    def _plan(self) -> TrackPlan | None:
        """A network's tracks are drawn just where they are, so they need none."""
        item = self.laid.item_laying(self.name)
        return self.laid.track_plan(self.name) if item and item.row is None else None

    @cached_property
    def _known(self) -> _Known:
        if self._plan:
            return _Known({}, {})
        rows = self._route.segments[self._run.first : self._run.last + 1]
        return _known_of(b"".join(rows[column].tobytes() for column in _IN_PLAN))

    @property
    def side(self) -> int:
        """Of its line: +1 left, -1 right."""
        return -1 if self._plan and self._plan.left_m < 0 else 1

    @cached_property
    def at_m(self) -> Floats:
        return np.linspace(self.from_m, self.to_m, int((self.to_m - self.from_m) / SAMPLE_M) + 2)

    @cached_property
    def _samples(self) -> _Samples:
        return self._sampled(self.at_m)

    def _sampled(self, at_m: Floats) -> _Samples:
        segments, run = self._route.segments, self._run
        index = run.first + np.searchsorted(segments["km1"][run.first : run.last], at_m / 1000)
        km0, km1, length_m = (segments[name][index] for name in ("km0", "km1", "length_m"))
        offsets_m = np.clip((at_m / 1000 - km0) / (km1 - km0), 0, 1) * length_m
        x, y, _, heading, *_ = poses_at(segments, self._links, index, offsets_m).T
        forward = np.exp(1j * heading)
        return _Samples(x + 1j * y, forward, self._apart(at_m, forward))

    def _apart(self, at_m: Floats, forward: Points) -> Points:
        if not (plan := self._plan):
            return np.zeros(len(at_m), complex)
        apart = 1j * forward * plan.offset.at(at_m)[0]
        # A line of its own starts on its host as that is drawn, and leaves the spread behind.
        for joint in plan.joints if plan.line.name == plan.name else ():
            if host := self._other(joint.host.name):
                reach_m = min(_SPREAD_ENDS_M, self.to_m - self.from_m)
                fading = np.maximum(1 - np.abs(at_m - joint.own_m) / reach_m, 0)
                apart = apart + host._post(joint.at_m)[2] * fading
        return np.asarray(apart)

    def _post(self, at_m: float) -> tuple[complex, ...]:
        if at_m not in (posts := self._known.posts):
            posts[at_m] = tuple(complex(v[0]) for v in self._sampled(np.array([at_m])))
        return posts[at_m]

    def ground(
        self, view: MapView, which: slice | np.ndarray = slice(None), aside_px: float = 0
    ) -> Points:
        if "_samples" in vars(self):
            place, forward, apart = (values[which] for values in self._samples)
        else:  # from afar only a few are wanted, and each edit makes a new track
            place, forward, apart = self._sampled(self.at_m[which])
        aside = 1j * forward * aside_px * view.m_per_px
        return np.asarray(place + apart * (spread(view) - 1) + aside)

    def pixel(self, view: MapView, at_m: float) -> tuple[complex, complex]:
        """Where a post is on the screen, and the way up the line from there."""
        place, forward, apart = self._post(at_m)
        return view.pixel(place + apart * (spread(view) - 1)), forward.conjugate()

    def samples(self, view: MapView, from_m: float = -np.inf, to_m: float = np.inf) -> np.ndarray:
        """Few enough for the zoom, and always both ends."""
        first, last = np.searchsorted(self.at_m, (from_m, to_m)).clip(0, len(self.at_m) - 1)
        stride = max(1, int(STEP_PX * view.m_per_px / SAMPLE_M))
        return np.append(np.arange(first, last, stride), last)

    def runs(
        self, view: MapView, from_m: float = -np.inf, to_m: float = np.inf, aside_px: float = 0
    ) -> list[Points]:
        """The pieces that show, on the screen."""
        by_view, seen = self._known.runs, (*vars(view).values(),)
        if seen not in by_view:
            by_view.clear()
        known = by_view.setdefault(seen, {})
        if (stretch := (from_m, to_m, aside_px)) not in known:
            known[stretch] = self._runs(view, *stretch)
        return known[stretch]

    def _runs(self, view: MapView, from_m: float, to_m: float, aside_px: float) -> list[Points]:
        screen = view.on_screen(self.ground(view, self.samples(view, from_m, to_m), aside_px))
        shown = view.shows(screen, 2 * STEP_PX + 2 * SAMPLE_M / view.m_per_px)
        if shown.all():
            return [screen] * (len(screen) > 1)
        edges = np.flatnonzero(np.diff(np.r_[False, shown, False])).reshape(-1, 2)
        return [screen[first:last] for first, last in edges if last - first > 1]

    def nearest(self, view: MapView, pointer: complex) -> PointedTrack:
        which, forward = self.samples(view), self._samples.forward
        screen = view.on_screen(self.ground(view, which))
        best = int(np.argmin(np.abs(screen - pointer)))
        index = which[best]
        off = (pointer - screen[best]).conjugate() / forward[index]
        wanted_m = self.at_m[index] + off.real * view.m_per_px
        at_m = float(np.clip(wanted_m, self.from_m, self.to_m))
        gap_px = abs(complex((wanted_m - at_m) / view.m_per_px, off.imag))
        if abs(off.real) > 2 * STEP_PX + SAMPLE_M / view.m_per_px:
            gap_px = abs(off)
        return PointedTrack(self, at_m, 1 if off.imag > 0 else -1, gap_px)


def rounded_post(at_m: Floats | float, view: MapView) -> float:
    """To 10 m, or to 1 m when the view is close enough to mean it."""
    return round(float(at_m), -1 if view.m_per_px > 1 else 0)
