"""The limits, works and heights that an imported network's owner changed in its knots."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.route import Route
from game.authoring.importing.moved_works import WorkMover
from game.authoring.network_cuts import KNOTS_APART_KM, with_knots
from game.content.laying.clothoids import Floats
from game.content.laying.network_spans import knot_posts
from game.formats.network import WORKS, Network, NetworkTrack
from systems.track.geometry import place_at, pose_on

SAME_HEIGHT_M, SAME_COURSE_M = 0.02, 0.5
STEP_KM = 0.2  # between the places at which a changed stretch is looked for in the new network
FIGURES = {"speed_mps": "limit"} | {column: word for word, column in WORKS.items()}
HEIGHT = "z"


class ChangedStretch(NamedTuple):
    """`values` are a column's from each post to the next, or the rise at each."""

    track: str
    column: str
    kms: Floats
    values: NDArray[Any]

    @property
    def label(self) -> str:
        return f"the {FIGURES.get(self.column, 'heights')} of {self.track} at km {self.kms[0]:.2f}"


def origins_of(network: Network, first: Network) -> list[int]:
    """The track of `first` that each came from, by the knots that they share; or else -1."""

    def spots(track: NetworkTrack) -> list[complex]:
        return [*(track.knots["x"] + 1j * track.knots["y"]).round(2).tolist()]

    owners = defaultdict[complex, list[int]](list)
    for number, track in enumerate(first.tracks):
        for spot in spots(track):
            owners[spot].append(number)
    origins = []
    for track in network.tracks:
        votes = Counter(owner for spot in spots(track) for owner in owners.get(spot, ()))
        best = max(votes, key=lambda n: (votes[n], first.tracks[n].name == track.name), default=-1)
        origins.append(best)
    return origins


def is_as_it_was(track: NetworkTrack, was: NetworkTrack) -> bool:
    def is_alike(name: str) -> bool:
        return bool(np.allclose(track.knots[name], was.knots[name], 0, 2e-3, equal_nan=True))

    return len(track.knots) == len(was.knots) and all(map(is_alike, ("x", "y", HEIGHT, *FIGURES)))


def changed_stretches(
    track: NetworkTrack, was: NetworkTrack, route: Route, number: int
) -> Iterator[ChangedStretch]:
    """`was` is track `number` of `route`. Raises ValueError if the track lies elsewhere now."""
    knots, kms = track.knots, knot_posts(track.knots)
    x, y, z = np.transpose([pose_on(route, place_at(route, km, number))[:3] for km in kms.tolist()])
    if np.hypot(knots["x"] - x, knots["y"] - y).max() > SAME_COURSE_M:
        raise ValueError("its course has changed")
    spans = was.knots[knot_posts(was.knots)[1:-1].searchsorted((kms[:-1] + kms[1:]) / 2)]
    for column in FIGURES:
        differs = ~np.isclose(knots[column][:-1] * 1.0, spans[column] * 1.0, 0, 0.01, True)
        for low, high in _runs(differs):
            own = slice(low, high + 1)
            yield ChangedStretch(track.name, column, kms[own], knots[column][own])
    rises_m = knots[HEIGHT] - z
    raised = np.abs(rises_m) > SAME_HEIGHT_M
    for low, high in _runs(raised[:-1] | raised[1:]):
        yield ChangedStretch(track.name, HEIGHT, kms[low : high + 1], rises_m[low : high + 1])


def _runs(marked: NDArray[np.bool_]) -> list[list[int]]:
    return [*np.flatnonzero(np.diff(np.r_[False, marked, False])).reshape(-1, 2).tolist()]


def with_stretches(
    network: Network, mover: WorkMover, stretches: list[ChangedStretch]
) -> tuple[Network, list[ChangedStretch]]:
    """`network` is that of the mover's new route. Also returns those that found some track."""
    numbers = {track.name: number for number, track in enumerate(network.tracks)}
    moved = [(numbers[own.track], own, one) for one in stretches for own in _moved(mover, one)]
    wanted = defaultdict[int, list[float]](list)
    for number, own, _ in moved:
        wanted[number] += own.kms.tolist()
    network = with_knots(network, mover.new, wanted)
    tracks = [replace(track, knots=track.knots.copy()) for track in network.tracks]
    for number, own, _ in moved:
        knots = tracks[number].knots
        kms = knot_posts(knots)
        if own.column == HEIGHT:
            inside = (kms > own.kms[0] - KNOTS_APART_KM) & (kms < own.kms[-1] + KNOTS_APART_KM)
            knots[HEIGHT] += inside * np.interp(kms, own.kms, own.values)
        else:
            spans = own.kms.searchsorted((kms[:-1] + kms[1:]) / 2) - 1
            inside = np.flatnonzero((spans >= 0) & (spans < len(own.kms) - 1))
            knots[own.column][inside] = own.values[spans[inside]]
    return replace(network, tracks=tracks), [one for *_, one in moved]


def _moved(mover: WorkMover, stretch: ChangedStretch) -> Iterator[ChangedStretch]:
    """By the kilometres of each new track that it lies on."""
    low_km, high_km = stretch.kms[[0, -1]]
    count = int((high_km - low_km) / STEP_KM) + 1
    found = defaultdict[tuple[str, bool], list[tuple[float, float]]](list)
    for km in (low_km + (np.arange(count) + 0.5) * (high_km - low_km) / count).tolist():
        with suppress(ValueError):
            track, (new_km,), is_turned, _ = mover.posts(stretch.track, [km])
            found[track, is_turned].append((km, new_km))
    for (track, is_turned), pairs in found.items():
        (was, now), way = np.transpose(pairs), -1 if is_turned else 1
        first = stretch.kms[1:].searchsorted(was[0] - STEP_KM)
        own = slice(first, stretch.kms[:-1].searchsorted(was[-1] + STEP_KM) + 1)
        kms, values = stretch.kms[own], stretch.values[own]
        kms = way * kms + np.interp(kms, was, now - way * was)
        if is_turned and stretch.column != HEIGHT:
            values = np.roll(values, 1)  # so that each still holds up from its post
        yield ChangedStretch(track, stretch.column, kms[::way], values[::way])
