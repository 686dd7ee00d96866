"""Changes to the tracks of a network: adding knots, and keeping only some stretches."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from components.route import Route
from game.content.laying.clothoids import wrapped
from game.content.laying.network_spans import knot_posts
from game.formats.network import Network, NetworkJunction, NetworkTrack, TrackLeg
from game.formats.network_writing import KnotTexts, format_network
from game.formats.text import fold
from systems.track.geometry import place_at, pose_on

KNOTS_APART_KM = 0.004
SHORTEST_PLATFORM_KM = 0.02
PLAIN_KINK = np.radians(1.0)  # only a slip may have more
COMMENTS = ("#", "//", "; ")
Stretch = tuple[float, float]  # from one kilometre to another


class Piece(NamedTuple):
    """What is left of a track, from one of its knots to another."""

    name: str
    first: int
    last: int
    stretch: Stretch


def with_knots(network: Network, route: Route, wanted: Mapping[int, Iterable[float]]) -> Network:
    """Tracks, by number, get a knot at each of these kilometres that has none near it."""
    tracks, moved = list(network.tracks), dict[int, np.ndarray]()
    numbers = {run.name: number for number, run in enumerate(route.tracks)}
    for number, kms in wanted.items():
        track = tracks[number]
        posts = knot_posts(track.knots)
        new = np.unique([km for km in kms if posts[0] < km < posts[-1]])
        new = new[np.diff(new, prepend=-np.inf) > KNOTS_APART_KM]
        after = np.searchsorted(posts, new)
        roomy = np.minimum(new - posts[after - 1], posts[after] - new) > KNOTS_APART_KM
        new, after = new[roomy], after[roomy]
        knots = track.knots[after - 1]  # which have the speed and the works of those spans
        knots["km"] = knots["cant"] = np.nan
        for knot, km in zip(knots, new.tolist(), strict=True):
            at = pose_on(route, place_at(route, km, numbers[track.name]))
            knot["x"], knot["y"], knot["z"], knot["heading"] = at[:4]
        tracks[number] = replace(track, knots=np.insert(track.knots, after, knots))
        moved[number] = after

    def renumbered(leg: TrackLeg) -> TrackLeg:
        before = int((moved[leg.track] <= leg.knot).sum()) if leg.track in moved else 0
        return leg._replace(knot=leg.knot + before)

    junctions = [
        replace(junction, pairs=tuple((renumbered(a), renumbered(b)) for a, b in junction.pairs))
        if any(a.track in moved or b.track in moved for a, b in junction.pairs)
        else junction
        for junction in network.junctions
    ]
    return replace(network, tracks=tracks, junctions=junctions)


def cut_network(
    network: Network, route: Route, kept: Mapping[int, Sequence[Stretch]]
) -> tuple[Network, dict[str, list[Piece]]]:
    """Each track in `kept` has only those stretches left, at the kilometres that they had.

    Also returns the pieces of those tracks, by their old names.
    """
    network = with_knots(network, route, {n: itertools.chain(*s) for n, s in kept.items()})
    taken = {fold(run.name) for run in route.tracks}
    tracks: list[NetworkTrack] = []
    pieces: list[list[tuple[int, Piece]]] = []  # of each old track, with their new numbers
    for number, track in enumerate(network.tracks):
        whole = Piece(track.name, 0, len(track.knots) - 1, (-np.inf, np.inf))
        left = _pieces(track, kept[number], taken) if number in kept else [whole]
        pieces.append(list(enumerate(left, len(tracks))))
        tracks += [_track_of(track, piece) if number in kept else track for piece in left]
    if not tracks:
        raise ValueError("A route must keep at least one track")

    def leg_now(leg: TrackLeg) -> TrackLeg | None:
        for number, piece in pieces[leg.track]:
            if all(piece.first <= knot <= piece.last for knot in (leg.knot, leg.knot + leg.way)):
                return TrackLeg(number, leg.knot - piece.first, leg.way)
        return None

    def still_there(rows: Sequence[Any]) -> list[Any]:
        return [
            replace(row, track=number)
            for row in rows
            for number, piece in pieces[row.track]
            if piece.stretch[0] <= row.km <= piece.stretch[1]
        ]

    platforms = [
        replace(platform, track=number, from_km=low, to_km=high)
        for platform in network.platforms
        for number, (*_, (from_km, to_km)) in pieces[platform.track]
        for low, high in [(max(platform.from_km, from_km), min(platform.to_km, to_km))]
        if high - low >= min(SHORTEST_PLATFORM_KM, platform.to_km - platform.from_km)
    ]
    junctions = []
    for junction in network.junctions:
        pairs = [(a, b) for pair in junction.pairs for a, b in [map(leg_now, pair)] if a and b]
        if len(pairs) < len(junction.pairs):
            pairs = _still_needed(pairs, tracks)
        junctions += [NetworkJunction(junction.name, tuple(pairs))] * bool(pairs)
    marks, signals = still_there(network.landmarks), still_there(network.signals)
    by_name = {network.tracks[n].name: [piece for _, piece in pieces[n]] for n in kept}
    return Network(tracks, junctions, platforms, marks, signals, network.file), by_name


def _pieces(track: NetworkTrack, stretches: Sequence[Stretch], taken: set[str]) -> list[Piece]:
    """The longest keeps the name."""
    posts = knot_posts(track.knots) if stretches else np.empty(0)
    pieces: list[Piece] = []
    for stretch in sorted(stretches, key=lambda stretch: stretch[0] - stretch[1]):
        first, last = (int(np.argmin(np.abs(posts - km))) for km in stretch)
        spare = (f"{track.name} part {n}" for n in itertools.count(2))
        name = next(n for n in spare if fold(n) not in taken) if pieces else track.name
        if last > first:
            taken.add(fold(name))
            pieces.append(Piece(name, first, last, (float(posts[first]), float(posts[last]))))
    return pieces


def _track_of(track: NetworkTrack, piece: Piece) -> NetworkTrack:
    knots = track.knots[piece.first : piece.last + 1].copy()
    knots["km"][[0, -1]] = piece.stretch
    line = track.line or (track.name if piece.name != track.name else "")
    return replace(track, name=piece.name, knots=knots, line=line)


def _still_needed(
    pairs: list[tuple[TrackLeg, TrackLeg]], tracks: Sequence[NetworkTrack]
) -> list[tuple[TrackLeg, TrackLeg]]:
    """What is left of a slip is plain points, and a track that runs on needs no junction."""

    def heading(leg: TrackLeg) -> float:
        return float(tracks[leg.track].knots["heading"][leg.knot] + np.pi * (leg.way < 0))

    if len(pairs) < 3 or len({leg for pair in pairs for leg in pair}) < 4:
        kinks = np.abs(wrapped(np.array([heading(a) - heading(b) - np.pi for a, b in pairs])))
        pairs = [pair for pair, kink in zip(pairs, kinks, strict=True) if kink <= PLAIN_KINK]
    return [] if all(a[:2] == b[:2] for a, b in pairs) else pairs


def network_text(network: Network, old_text: str, last: KnotTexts | None = None) -> str:
    """The title stays, and each comment stays above its row, or else the next one that is left."""
    text = format_network(network, last)
    start = max(old_text.lower().find("[network]"), 0)
    title, body = old_text[: old_text.rfind("\n", 0, start) + 1], old_text[start:]
    if not any(f"\n{mark}" in f"\n{body}" for mark in COMMENTS):
        return title + text
    lines = text.split("\n")
    indexes = {line: index for index, line in enumerate(lines) if line}
    notes: list[str] = []
    for line in body.split("\n"):
        if line.startswith(COMMENTS):
            notes.append(line)
        elif notes and line in indexes:
            lines[indexes[line]], notes = "\n".join([*notes, lines[indexes[line]]]), []
    return title + "\n".join(lines) + "".join(f"{note}\n" for note in notes)
