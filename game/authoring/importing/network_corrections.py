"""What its owner changed in an imported network, made again in the one that replaces it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from components.problems import ContentError
from components.route import Landmark, Platform, Route, SignalSite
from game.authoring.importing.imported_files import NETWORK, ImportedRoute
from game.authoring.importing.moved_works import WorkMover
from game.authoring.importing.old_route import OldRoute, adopt, source_with
from game.authoring.importing.track_corrections import (
    HEIGHT,
    ChangedStretch,
    changed_stretches,
    is_as_it_was,
    origins_of,
    with_stretches,
)
from game.authoring.network_cuts import cut_network
from game.formats.network import Network
from game.formats.network_writing import format_network
from game.formats.places import find_track
from game.formats.text import fold
from systems.track.geometry import km_range

ROWS = {"platforms": "platform ", "landmarks": "", "signals": "signal "}  # and how each is named
TRACK_KEYS = ("kind", "location", "direction", "on_sight", "mode", "gauge_m", "voltage_v")
SAME_PLACE_KM, SAME_END_KM = 0.03, 0.002
Row = Platform | Landmark | SignalSite
Labels = list[str]


class NetworkCorrections:
    """`first` is the network as it was imported, and `route` that laid. Each step stands or falls
    as one: it is given the new network, and returns it changed, naming each change in a list."""

    def __init__(
        self, imported: ImportedRoute, old: OldRoute, first: Network, route: Route
    ) -> None:
        assert old.source.network
        self.imported, self.old, self.first, self.route = imported, old, first, route
        self.own = old.source.network
        self.origins = origins_of(self.own, first)
        self.is_trimmed = any(map(self._is_cut, range(len(self.origins))))

    def _is_cut(self, number: int) -> bool:
        if (origin := self.origins[number]) < 0:
            return False
        own = find_track(self.old.route, self.own.tracks[number].name) or 0
        ends = np.subtract(km_range(self.old.route, own), km_range(self.route, origin))
        return bool(ends[0] > SAME_END_KM or ends[1] < -SAME_END_KM)

    def make(self) -> None:
        stretches = list(self._stretches())
        self._step(self._rename_stations)
        for table in ROWS:
            self._step(partial(self._change_rows, table))
        for heights in (False, True):
            chosen = [one for one in stretches if (one.column == HEIGHT) == heights]
            self._step(partial(self._change_knots, chosen))
        self._step(self._remove_tracks)
        self._step(self._change_tracks)
        self.old.lost += self._other_junctions()

    def _step(self, change: Callable[[Network, Labels], Network], /) -> None:
        network, labels = source_with(self.imported, {}).network, Labels()
        assert network
        try:
            changed = change(network, labels)
            if labels:
                adopt(self.imported, {NETWORK: format_network(changed)})
            self.old.kept += labels
        except (ContentError, ValueError):
            self.old.lost += labels

    def _rename_stations(self, network: Network, labels: Labels) -> Network:
        """With any platform that the new map has there, and whatever the map now calls it."""
        own = {_place(p, self.origins[p.track]): p.name for p in self.own.platforms}
        names, left = defaultdict[str, Counter[str]](Counter), {p.name for p in self.own.platforms}
        for platform in self.first.platforms:
            if platform.name not in left and (name := own.get(_place(platform, platform.track))):
                names[platform.name][name] += 1
        renamed = {was: votes.most_common(1)[0][0] for was, votes in names.items()}
        found: dict[str, str] = {}
        for platform in (p for p in self.first.platforms if p.name in renamed):
            with suppress(ValueError):
                moved = self._moved(platform, self.first, self.route, network)
                twins = (p for p in network.platforms if _is_twin(p, moved))
                found |= {twin.name: renamed[platform.name] for twin in twins}
        labels += (f"the name {name}" for name in found.values())
        self.old.lost += (f"the name {n}" for n in renamed.values() if n not in found.values())
        self.first, self.old.renamed = _renamed(self.first, renamed), renamed
        if between := self.imported.between:
            start, finish = (found.get(name, name) for name in between)
            self.imported.between = start, finish
        return _renamed(network, found)

    def _change_rows(self, table: str, network: Network, labels: Labels) -> Network:
        """A changed row is one that goes and one that comes."""
        was, rows = getattr(self.first, table), list(getattr(network, table))
        now = {replace(row, track=self.origins[row.track]): row for row in getattr(self.own, table)}
        known = set(was)
        fresh = [row for key, row in now.items() if key not in known]
        cut = {self.origins[n] for n in range(len(self.origins)) if self._is_cut(n)}
        standing = set(self.origins) - cut  # the rows of any other went with their track
        for row in (row for row in was if row not in now and row.track in standing):
            with suppress(ValueError):
                if _remove_twin(rows, self._moved(row, self.first, self.route, network)):
                    is_changed = any(
                        own.name == row.name or _is_twin(key, row)
                        for key, own in now.items()
                        if key not in known
                    )
                    labels += [f"the removal of {ROWS[table]}{row.name}"] * (not is_changed)
        for row in fresh:
            if self._is_cut(row.track) and any(_is_within(row, other) for other in was):
                continue
            try:
                moved = self._moved(row, self.own, self.old.route, network)
            except ValueError:
                self.old.lost.append(ROWS[table] + row.name)
                continue
            if isinstance(row, Platform) or any(other.name == row.name for other in rows):
                _remove_twin(rows, moved)
            rows.append(moved)
            labels.append(ROWS[table] + row.name)
        changed: dict[str, Any] = {table: rows}
        return replace(network, **changed)

    def _moved(self, row: Any, of: Network, route: Route, to: Network) -> Any:
        """Raises ValueError if the new network has no track there."""
        keys = ("from_km", "to_km") if isinstance(row, Platform) else ("km",)
        mover, kms = WorkMover(route, self.imported.route), [getattr(row, key) for key in keys]
        track, kms, is_turned, _ = mover.posts(of.tracks[row.track].name, kms)
        changes: dict[str, Any] = dict(zip(keys, sorted(kms), strict=True))
        for key in ("side", "direction") if is_turned else ():
            changes |= {key: -getattr(row, key)} if hasattr(row, key) else {}
        return replace(row, track=[own.name for own in to.tracks].index(track), **changes)

    def _stretches(self) -> Iterator[ChangedStretch]:
        for track, origin in zip(self.own.tracks, self.origins, strict=True):
            try:
                if origin < 0:
                    raise ValueError("it was written into the file")
                if not is_as_it_was(track, was := self.first.tracks[origin]):
                    yield from changed_stretches(track, was, self.route, origin)
            except ValueError:
                self.old.lost.append(f"the course of {track.name}")

    def _change_knots(
        self, stretches: list[ChangedStretch], network: Network, labels: Labels
    ) -> Network:
        if stretches:
            mover = WorkMover(self.old.route, self.imported.route)
            network, laid = with_stretches(network, mover, stretches)
            labels += (one.label for one in laid)
            self.old.lost += (one.label for one in stretches if one.label not in labels)
        return network

    def _remove_tracks(self, network: Network, labels: Labels) -> Network:
        """After a trim, the part that this import was asked for counts instead."""
        if self.is_trimmed:
            self.old.lost.append("your trimming and removal of track")
            return network
        mover, gone = WorkMover(self.route, self.imported.route), dict[int, list[Any]]()
        names = [track.name for track in network.tracks]
        for origin in sorted(set(range(len(self.first.tracks))) - set(self.origins)):
            name = self.first.tracks[origin].name
            with suppress(ValueError):
                twin = mover.posts(name, [sum(km_range(self.route, origin)) / 2]).track
                is_same = mover.lies_as_before(name, twin)
                gone |= {names.index(twin): []} if is_same else {}
                (labels if is_same else self.old.lost).append(f"the removal of {name}")
        return cut_network(network, self.imported.route, gone)[0] if gone else network

    def _change_tracks(self, network: Network, labels: Labels) -> Network:
        tracks, mover = list(network.tracks), WorkMover(self.old.route, self.imported.route)
        numbers = {track.name: number for number, track in enumerate(tracks)}
        for track, origin in zip(self.own.tracks, self.origins, strict=True):
            was = self.first.tracks[origin]
            keys = TRACK_KEYS + ("name",) * (not track.name.startswith(f"{was.name} part "))
            changes = {k: getattr(track, k) for k in keys if getattr(track, k) != getattr(was, k)}
            if origin < 0 or not changes:
                continue
            ends_km = km_range(self.old.route, find_track(self.old.route, track.name) or 0)
            try:
                twin, _, is_turned, _ = mover.posts(track.name, [sum(ends_km) / 2])
                taken = {fold(other.name) for other in tracks if other.name != twin}
                if "name" in changes and fold(track.name) in taken:
                    raise ValueError("another track has that name now")
            except ValueError:
                self.old.lost.append(f"your changes to {track.name}")
                continue
            if is_turned and "direction" in changes:
                changes["direction"] *= -1
            tracks[numbers[twin]] = replace(tracks[numbers[twin]], **changes)
            labels.append(f"your changes to {track.name}")
        return replace(network, tracks=tracks)

    def _other_junctions(self) -> Iterator[str]:
        """Only a text editor changes one."""

        def pairs(network: Network, origins: Any) -> set[tuple[str, object]]:
            return {
                (junction.name, tuple((origins[leg.track], leg.way) for leg in pair))
                for junction in network.junctions
                for pair in junction.pairs
            }

        own = pairs(self.own, self.origins) - pairs(self.first, range(len(self.first.tracks)))
        return (f"junction {name}".rstrip() for name in sorted({name for name, _ in own}))


def _place(platform: Platform, track: int) -> tuple[int, float, float]:
    return track, platform.from_km, platform.to_km


def _renamed(network: Network, names: dict[str, str]) -> Network:
    return replace(
        network,
        platforms=[replace(p, name=names.get(p.name, p.name)) for p in network.platforms],
        landmarks=[
            replace(m, name=names.get(m.name, m.name)) if m.kind != "crossing" else m
            for m in network.landmarks
        ],
        tracks=[replace(t, location=names.get(t.location, t.location)) for t in network.tracks],
    )


def _gap_km(row: Row, other: Any) -> float:
    """Between two of one table. Platforms have none if they overlap."""
    if row.track != other.track:
        return np.inf
    if isinstance(row, Platform):
        return 0.0 if row.from_km < other.to_km and other.from_km < row.to_km else np.inf
    is_opposed = isinstance(row, SignalSite) and row.direction != other.direction
    return np.inf if is_opposed or row.kind != other.kind else abs(row.km - other.km)


def _is_twin(row: Row, other: Row) -> bool:
    return _gap_km(row, other) < SAME_PLACE_KM


def _is_within(row: Row, other: Row) -> bool:
    """Whether it is a platform that was only shortened with its track."""
    if not (isinstance(row, Platform) and isinstance(other, Platform) and row.name == other.name):
        return False
    return other.from_km <= row.from_km and row.to_km <= other.to_km


def _remove_twin(rows: list[Any], row: Row) -> bool:
    twins = [other for other in rows if _is_twin(row, other)]
    for twin in sorted(twins, key=lambda t: (_gap_km(row, t), t.name != row.name))[:1]:
        rows.remove(twin)
    return bool(twins)
