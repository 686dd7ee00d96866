"""Each track as an offset from an alignment, with the points that join it to the others."""

import math
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.units import GRAVITY_MPS2
from game.content.laying.alignments import Alignment
from game.content.laying.clothoids import ClothoidChain, Floats
from game.content.laying.limits import deficiency
from game.content.laying.network_tracks import LaidNetwork
from game.content.laying.rounded import Rounded, level
from game.formats.network import Network
from game.formats.route_file import MAIN
from game.formats.text import fold, suggest

POINTS_APART_M = 10.0  # from other points on the same track, and from its ends
CLEARANCE_M = 2.9  # between the centres of two tracks
LEAST_POINTS_RADIUS_M = 140.0
OUTLINE_STEP_M = 25.0
_CURVED_SHARE = 0.85  # of the steepest angle, which leaves a straight through the crossing


class TurnoutPlan(NamedTuple):
    """A track leaves `host` at `at_m`, travelling in `direction`, and is clear after `length_m`."""

    host: "TrackPlan"
    at_m: float
    direction: int
    length_m: float
    speed_mps: float
    own_m: float  # the track's own post there
    outward: int  # the way that its own kilometres go from there

    @property
    def stretch_m(self) -> tuple[float, float]:
        """By the track's own posts."""
        clear_m = self.own_m + self.outward * self.length_m
        return min(self.own_m, clear_m), max(self.own_m, clear_m)


@dataclass(eq=False)
class TrackPlan:
    name: str
    kind: str
    line: Alignment
    from_m: float
    to_m: float
    left_m: float = 0.0  # of its line, clear of its points
    offset: Rounded = field(default_factory=lambda: level(0.0))
    joints: list[TurnoutPlan] = field(default_factory=list)
    toes_m: list[float] = field(default_factory=list)  # where other tracks leave it
    speed_mps: float = math.inf
    direction: int = 0
    location: str = ""
    on_sight: bool = False
    joined: set[int] = field(default_factory=set)  # its ends (-1, +1) that a network file joins

    def is_joined(self, end: int) -> bool:
        """Whether its lower (-1) or upper (+1) end was laid to meet another track."""
        return end in self.joined or any(joint.outward == -end for joint in self.joints)

    def outline(self, middle: complex, reach_m: float) -> tuple[Floats, NDArray[np.complex128]]:
        """Posts along it, and where they are on the ground: at least all that are within reach."""
        chain, count = self.line.plan, int((self.to_m - self.from_m) / OUTLINE_STEP_M) + 2
        near = _gaps_m(chain, middle) < reach_m + self._wide_m
        at_m = np.linspace(self.from_m, self.to_m, count)
        at_m = at_m[near[chain.span_at(at_m)]]
        if not len(at_m):
            return at_m, np.empty(0, complex)
        x, y, _ = self.line.beside(at_m, self.offset).knots
        return at_m, x + 1j * y

    def stretch_near(self, middle: complex, reach_m: float) -> tuple[float, float] | None:
        """At least all of its `outline` there. This is quick, and most tracks have none."""
        at_m = self.line.plan.at_m
        first, last = at_m[1:-1].searchsorted((self.from_m, self.to_m), "right")
        gaps_m = _gaps_m(self.line.plan, middle)[first : last + 1]
        near = first + np.flatnonzero(gaps_m < reach_m + self._wide_m)
        return (at_m[near[0]], at_m[near[-1] + 1]) if len(near) else None

    def figures(self, from_m: float, to_m: float) -> tuple[object, ...]:
        """All that the place of a stretch of it depends on."""
        offset = np.concatenate([self.offset.at_m, self.offset.values, self.offset.reach_m])
        return self.from_m, self.to_m, offset.tobytes(), self.line.figures(from_m, to_m)

    @property
    def _wide_m(self) -> float:
        return float(np.abs(self.offset.values).max())

    @property
    def clear_m(self) -> tuple[float, float]:
        """The part that runs parallel to its line."""
        ramps = {joint.outward: joint.length_m for joint in self.joints}
        return self.from_m + ramps.get(1, 0.0), self.to_m - ramps.get(-1, 0.0)


@lru_cache(maxsize=1)  # each loop and siding of a line asks in turn
def _gaps_m(chain: ClothoidChain, middle: complex) -> Floats:
    """The least that each span may be from a place."""
    spans_m = np.diff(chain.at_m) * (1.0 if chain.scale is None else chain.scale)
    return np.asarray(np.abs(chain.knots.x[:-1] + 1j * chain.knots.y[:-1] - middle) - spans_m)


class TrackPlans:
    """The tracks laid so far. `all` has the main line, then those of the `.dat` file.

    A network's tracks are too many to plan one by one, so each is made when it is first named.
    """

    def __init__(self, line: Alignment | None, network: LaidNetwork | None = None) -> None:
        self.network, self.from_network = network, dict[int, TrackPlan]()
        self.network_first = int(line is not None)  # the number of the network's first track
        self._numbers: dict[TrackPlan, int] = {}
        self.all = [TrackPlan(MAIN, "main", line, *line.ends_m) if line else self.of_network(0)]
        self._numbers[self.all[0]] = 0
        self._count = self.network_first + (len(network.network.tracks) if network else 0)
        self._by_name = {MAIN: self.all[0]} if line else {}
        if line and network and MAIN in network.numbers:
            cause = f"'{MAIN}' is the survey's track: give this one another name"
            raise network.network.error("tracks", network.numbers[MAIN], cause)

    def with_lineside_of(self, network: Network) -> "TrackPlans":
        """The same tracks, for a network that differs only in what stands by them."""
        assert self.network
        plans, laid = copy(self), copy(self.network)
        plans.network, laid.network = laid, network
        return plans

    def find(self, name: str) -> TrackPlan:
        """Raises ValueError with the cause."""
        if self.network and fold(name) in self.network.numbers:
            return self.of_network(self.network.numbers[fold(name)])
        if fold(name) not in self._by_name:
            tracks = self.network.network.tracks if self.network else ()
            near = suggest(name, [*(plan.name for plan in self.all), *(t.name for t in tracks)])
            raise ValueError(f"there is no track '{name[:40]}'{near}")
        return self._by_name[fold(name)]

    def has(self, name: str) -> bool:
        return fold(name) in self._by_name or fold(name) in getattr(self.network, "numbers", ())

    def number(self, track_plan: TrackPlan) -> int:
        """Its place in the route's tracks."""
        return self._numbers[track_plan]

    def of_network(self, number: int) -> TrackPlan:
        if self.network and number not in self.from_network:
            line, track = self.network.alignment(number), self.network.track(number)
            plan = self.from_network[number] = TrackPlan(track.name, track.kind, line, *line.ends_m)
            plan.toes_m, plan.joined = self.network.junctions_on(number)
            plan.direction, plan.location = track.direction, track.location
            self._numbers[plan] = self.network_first + number
        return self.from_network[number]

    def add(self, track_plan: TrackPlan) -> TrackPlan:
        if self.has(track_plan.name):
            raise ValueError(f"another track is named '{track_plan.name}'")
        if track_plan.kind != "crossover":
            self._check_room(track_plan)
        for joint in track_plan.joints:
            joint.host.toes_m.append(joint.at_m)
        self.all.append(track_plan)
        self._by_name[fold(track_plan.name)] = track_plan
        self._numbers[track_plan], self._count = self._count, self._count + 1
        return track_plan

    def beside(self, line: Alignment, from_m: float, to_m: float) -> list[TrackPlan]:
        """The tracks that run along some of this stretch of a line."""
        return [
            track_plan
            for track_plan in self.all
            if track_plan.from_m < to_m and from_m < track_plan.to_m
            if track_plan.line is line and track_plan.kind != "crossover"
        ]

    def _check_room(self, track_plan: TrackPlan) -> None:
        for other in self.beside(track_plan.line, *track_plan.clear_m):
            if abs(other.left_m - track_plan.left_m) < CLEARANCE_M:
                raise ValueError(f"runs into the track '{other.name}': change its side or `off`")


def points_radius_m(speed_mps: float, gauge_m: float) -> float:
    return max(speed_mps**2 / (GRAVITY_MPS2 * deficiency(gauge_m)), LEAST_POINTS_RADIUS_M)


def points_shape(across_m: float, speed_mps: float, gauge_m: float) -> tuple[float, float]:
    """The length of each of the two curves that shift a track sideways, and of the whole shift."""
    radius_m = points_radius_m(speed_mps, gauge_m)
    angle = _CURVED_SHARE * math.sqrt(across_m / radius_m)
    return radius_m * angle, radius_m * angle + across_m / angle


def points_off(
    host: TrackPlan, at_m: float, direction: int, left_m: float, speed_mps: float
) -> tuple[TurnoutPlan, list[tuple[float, float, float]]]:
    """The joint, and the corners of the offset that takes a track from `host` out to `left_m`."""
    low, high = host.clear_m
    if not low + POINTS_APART_M <= at_m <= high - POINTS_APART_M:
        room = f"km {(low + POINTS_APART_M) / 1000:.3f} to {(high - POINTS_APART_M) / 1000:.3f}"
        raise ValueError(
            f"has points at km {at_m / 1000:g}, but '{host.name}' takes them at {room}"
        )
    if any(abs(toe_m - at_m) < POINTS_APART_M for toe_m in host.toes_m):
        raise ValueError(f"has points within {POINTS_APART_M:g} m of others at km {at_m / 1000:g}")
    curve_m, length_m = points_shape(abs(left_m - host.left_m), speed_mps, host.line.gauge_m)
    corners = [
        (at_m - direction, host.left_m, 0.0),
        (at_m + direction * curve_m / 2, host.left_m, curve_m / 2),
        (at_m + direction * (length_m - curve_m / 2), left_m, curve_m / 2),
        (at_m + direction * (length_m + 1), left_m, 0.0),
    ]
    return TurnoutPlan(host, at_m, direction, length_m, speed_mps, at_m, direction), corners


def offset_through(corners: list[tuple[float, float, float]]) -> Rounded:
    return Rounded(*np.array(sorted(corners)).T)
