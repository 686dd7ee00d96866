"""What an edit of a route does to the places that other files name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

import numpy as np

from components.route import Route
from components.sessions import Berth
from game.content.laying.lineside import OFF_THE_END_M
from game.formats.places import find_place, find_track, km_in, place_names
from game.formats.text import fold
from game.formats.values import format_number
from systems.track.geometry import km_range, place_at
from systems.traffic.timetabled import NEAR_PLATFORM_KM

NewPost = Callable[[str, float], float]  # from a track's name and a kilometre on it, as they were


def same_post(_: str, km: float) -> float:
    return km


class RouteChange:
    """Each method takes a place as it was, and gives it as it is now.

    One that has gone is given back unchanged, and noted in `lost`.
    """

    def __init__(
        self, old: Route, new: Route, new_post: NewPost = same_post, trims: bool = False
    ) -> None:
        self.old, self.new, self._new_post = old, new, new_post
        self.trims = trims  # so calls at the places that have gone are to go too
        self.lost: list[str] = []
        self._placed: dict[str, tuple[str, list[str]]] = {}
        self._found: dict[tuple[Route, str], tuple[Berth, ...]] = {}

    @cached_property
    def _renamed(self) -> list[tuple[str, str]]:
        return [(was, now) for was, now in _names(self.old, self.new) if was != now]

    @cached_property
    def _old_names(self) -> set[str]:
        """Rather than kilometres, or names with a track: `Stoke on Trent` is one."""
        return {*map(fold, (*place_names(self.old), *(run.location for run in self.old.tracks)))}

    @cached_property
    def _renamings(self) -> dict[str, list[str]]:
        """By the folded old name. `Stirrat loop` is a spelling of the track Stirrat."""
        found, exact = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for was, now in self._renamed:
            found[fold(was)].append(now)
            exact[was].append(now)
        for run in (run for run in self.old.tracks if run.name in exact):
            found[fold(run.name + run.kind)] += [f"{now} {run.kind}" for now in exact[run.name]]
        return found

    @cached_property
    def _stations(self) -> list[set[str]]:
        """The folded names, old and new."""
        return [{fold(p.name) for p in route.platforms} for route in (self.old, self.new)]

    def _berths(self, route: Route, words: str) -> tuple[Berth, ...]:
        if (route, words) not in self._found:
            self._found[route, words] = ()
            with suppress(ValueError):
                self._found[route, words] = find_place(route, words)
        return self._found[route, words]

    @property
    def matters(self) -> bool:
        """Most edits, such as a new height or a new siding, move no place at all."""
        return self._new_post is not same_post or not _places(self.old) <= _places(self.new)

    @property
    def renumbers(self) -> bool:
        """Even a new speed limit does, as it cuts a segment in two."""
        return not np.array_equal(self.old.segments["km0"], self.new.segments["km0"])

    def place(self, words: str) -> str:
        """As an activity writes one: `Stirrat`, `km 12.5`, or either with `on TRACK`."""
        if words not in self._placed:  # a day's timetable names each place many times
            noted, self.lost = self.lost, []
            self._placed[words] = self._place(words), self.lost
            self.lost = noted
        new, lost = self._placed[words]
        self.lost += lost
        return new

    def _place(self, words: str) -> str:
        if not self._berths(self.old, words):
            return words
        name, on, track = words, "", ""
        if fold(words) not in self._old_names and (
            parts := re.fullmatch(r"(?i)(.+)(\son\s)(.+)", words)
        ):
            name, on, track = parts.groups()
        if fold(name) in self._old_names or (km := km_in(name)) is None:
            new = self.name(name)
        else:
            moved = self.km(km, track)
            new = name if moved == km else f"km {format_number(moved)}"
        new += on + (track and self.track(track))
        if not self._berths(self.new, new):
            self.lost.append(words)
        return new

    def has_lost(self, words: str) -> bool:
        """Whether a place has gone, without noting it."""
        noted, self.lost = self.lost, []
        self.place(words)
        lost, self.lost = self.lost, noted
        return bool(lost)

    def name(self, name: str) -> str:
        """A station, a loop and a landmark may share a name; it follows the one that it meant."""
        meant = self._berths(self.old, name)
        if not meant:
            return name
        new_names = self._new_names(name)
        if any(fold(now) == fold(name) for now in new_names):
            return new_names[0] if self._berths(self.new, new_names[0]) == meant else name
        new = next((n for n in (name, *new_names) if self._berths(self.new, n) == meant), None)
        new = new or next((n for n in (name, *new_names) if self._berths(self.new, n)), None)
        if new is None or (fold(name) in self._stations[0]) > (fold(new) in self._stations[1]):
            self.lost.append(name)
        return new or name

    def track(self, name: str) -> str:
        number = find_track(self.old, name)
        if number is None:
            return name
        was = self.old.tracks[number]
        names = (name, *self._new_names(was.name))
        new = next((n for n in names if find_track(self.new, n) is not None), None)
        if new is None:
            self.lost.append(name)
        return new or name

    def km(self, km: float, track: str = "") -> float:
        """On a loop or siding that has been moved from under it, it goes along."""
        number = find_track(self.old, track) if track else 0
        if number is None:
            return km
        was = self.old.tracks[number]
        moved, now = self._new_post(was.name, km), find_track(self.new, self.track(was.name))
        if now is not None and was.kind not in ("main", "branch"):
            moved = _kept_within(moved, km, km_range(self.old, number), km_range(self.new, now))
        if now is not None and _is_on(self.old, number, km) and not _is_on(self.new, now, moved):
            self.lost.append(f"km {format_number(km)}")
            return km
        return km if abs(moved - km) < 6e-4 else round(moved, 3)

    def call(self, km: float, name: str) -> tuple[float, str]:
        """A row of a working timetable, which goes by its kilometre and only shows its name."""
        new_name = self.name(name)
        was, now = self._berths(self.old, name), self._berths(self.new, new_name)
        near = NEAR_PLATFORM_KM
        if not (was and now and was[0].low_km - near <= km <= was[0].high_km + near):
            return self.km(km), new_name
        moved = self.km(km, self.old.tracks[was[0].track].name)
        moved = _kept_within(moved, km, was[0][1:], now[0][1:])
        return km if abs(moved - km) < 2e-3 else round(moved, 3), new_name

    def segment(self, number: int) -> int:
        """Segments are numbered through all the tracks, so any new track renumbers some."""
        if number >= len(self.old.segments):
            return number
        row = self.old.segments[number]
        was = self.old.tracks[row["track"]].name
        track = find_track(self.new, self.track(was))
        if track is None:
            return number
        return place_at(self.new, self.km(float(row["km0"] + row["km1"]) / 2, was), track).segment

    def _new_names(self, name: str) -> list[str]:
        return self._renamings.get(fold(name), [])


def _kept_within(
    moved: float, km: float, was: tuple[float, float], now: tuple[float, float]
) -> float:
    """No further from a stretch than it was. Otherwise it takes the same place on the stretch."""
    outside = km - float(np.clip(km, *was))
    if abs(moved - float(np.clip(moved, *now))) <= abs(outside) + 1e-3 and was[0] < was[1]:
        return moved
    return float(np.interp(km, was, now)) + outside


def _is_on(route: Route, track: int, km: float) -> bool:
    low_km, high_km = km_range(route, track)
    return low_km - OFF_THE_END_M / 1000 <= km <= high_km + OFF_THE_END_M / 1000


def _ranges(route: Route) -> list[tuple[float, float]]:
    firsts, lasts = np.array([(run.first, run.last) for run in route.tracks]).T
    ends = route.segments["km0"][firsts].tolist(), route.segments["km1"][lasts].tolist()
    return list(zip(*ends, strict=True))


def _places(route: Route) -> set[object]:
    runs = route.tracks
    return {
        *((r.name, r.kind, r.location, kms) for r, kms in zip(runs, _ranges(route), strict=True)),
        *((p.name, runs[p.track].name, p.from_km, p.to_km) for p in route.platforms),
        *((mark.name, runs[mark.track].name, mark.km) for mark in route.landmarks),
    }


def _names(old: Route, new: Route) -> Iterator[tuple[str, str]]:
    """The old and new name of each thing that stands where it stood."""
    if len(old.platforms) == len(new.platforms):
        for was, now in zip(old.platforms, new.platforms, strict=True):
            if (was.track, was.from_km, was.to_km) == (now.track, now.from_km, now.to_km):
                yield was.name, now.name
    if len(old.tracks) == len(new.tracks):
        rows = zip(old.tracks, new.tracks, _ranges(old), _ranges(new), strict=True)
        for run, new_run, kms, new_kms in rows:
            if kms == new_kms:
                yield from ((run.name, new_run.name), (run.location, new_run.location or run.name))
    known = {mark.name for mark in old.landmarks}
    fresh = {(m.km, m.track, m.kind): m.name for m in new.landmarks if m.name not in known}
    for mark in old.landmarks:
        yield mark.name, fresh.get((mark.km, mark.track, mark.kind), mark.name)
