"""The `[knots]` table of a network file, which is most of it."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.problems import ContentError
from game.formats.column_tables import ColumnTable
from game.formats.network import WORKS, new_knots
from game.formats.network_writing import TABLES
from game.formats.route_file import MAX_LENGTH_KM
from game.formats.text import fold

_QUOTED_COMMA = re.compile(r'"\s*[-+−]?[\d. ]*,\d')  # perhaps the decimal mark of the whole table
Rows = list[tuple[int, str]]
FindTrack = Callable[[str], int]


class TrackCourse(NamedTuple):
    knots: NDArray[Any]
    marks: dict[str, int]  # the knot within the track that each folded junction name marks


class KnotReader:
    """It keeps its last reading, so an editor's next one covers only the tracks that changed."""

    def __init__(self) -> None:
        self._last: tuple[object, list[list[str]], list[TrackCourse]] = None, [], []

    def read(self, rows: Rows, tracks: ColumnTable, find: FindTrack) -> list[TrackCourse]:
        texts = [text for _, text in rows]
        starts = [row for row, text in enumerate(texts) if text[0] != ","][1:]
        spans = [slice(*pair) for pair in pairwise([*starts, len(rows)])]
        parts, key = [texts[span] for span in spans], (texts[:1], tracks.texts("name"))
        # As the game writes it: each track's rows start at its name, and none bears on another's.
        is_plain = len(parts) == len(tracks) and starts[0] == 1 and texts[0].startswith("track,")
        is_plain = is_plain and not _QUOTED_COMMA.search("\n".join(texts))
        (last_key, last_parts, last), courses = self._last, None
        if is_plain and key == last_key:
            changed = [n for n, part in enumerate(parts) if part != last_parts[n]]
            places = {number: place for place, number in enumerate(changed)}
            with suppress(ContentError, KeyError):  # the whole table will say what is wrong
                some = [rows[0], *chain(*(rows[spans[number]] for number in changed))]
                fresh = _read(some, tracks, lambda name: places[find(name)], len(changed))
                courses = [fresh[places[n]] if n in places else old for n, old in enumerate(last)]
        courses = courses or _read(rows, tracks, find, len(tracks))
        self._last = key if is_plain else None, parts, courses
        return courses


def _read(rows: Rows, tracks: ColumnTable, find: FindTrack, count: int) -> list[TrackCourse]:
    if not count:
        return []
    table = ColumnTable(tracks.file, rows, TABLES["knots"])
    named = np.array(table.values("track", lambda name: find(name) if name else -1), int)
    owners = named[_latest(named >= 0)]
    steps = np.diff(owners, prepend=-1)
    for row in np.flatnonzero((steps < 0) | (steps > 1) | (owners < 0))[:1]:
        raise table.error(row, "knots go track by track, in the order of [tracks]")
    for row in np.flatnonzero(np.bincount(owners, minlength=count) < 2)[:1]:
        raise tracks.error(row, "a track needs at least two rows in [knots]")
    knots, names = _knots(table, steps > 0), table.values("junction", fold)
    courses = []
    for first, end in pairwise([*np.flatnonzero(steps).tolist(), len(table)]):
        marks: dict[str, int] = {}
        for knot, name in enumerate(names[first + 1 : end - 1], 1):
            if name and marks.setdefault(name, knot) != knot:
                cause = "a track may pass through a junction only once: split it"
                raise table.error(first + knot, cause)
        courses.append(TrackCourse(knots[first:end], marks))
    return courses


def _knots(table: ColumnTable, is_first: NDArray[np.bool_]) -> NDArray[Any]:
    x, y = (table.numbers(axis, "m", -1e8, 1e8, needed=True) for axis in "xy")
    z = table.numbers("z", "m", -9000, 9000)
    heading = np.pi / 2 - table.numbers("bearing", "deg", -360, 720, needed=True)
    knots = new_knots(x, y, np.nan_to_num(z[_latest(~np.isnan(z) | is_first)]), heading)
    knots["km"] = table.numbers("km", "km", -MAX_LENGTH_KM, MAX_LENGTH_KM) / 1000
    knots["cant"] = table.numbers("cant", "deg", -10, 10)
    speeds = table.numbers("speed", "km/h", 0, 600)
    speeds = speeds[_latest(~np.isnan(speeds) | is_first)]
    knots["speed_mps"] = np.where(speeds > 0, speeds, np.nan)
    works = np.array(table.values("works", _works), int)
    works = np.maximum(works[_latest((works >= 0) | is_first)], 0)
    for bit, column in enumerate(WORKS.values()):
        knots[column] = works >> bit & 1
    return knots


def _latest(given: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each row, the last one so far that is `given`."""
    return np.maximum.accumulate(np.where(given, np.arange(len(given)), 0))


def _works(text: str) -> int:
    words = set(re.findall(r"[^\s,;+]+", text.lower())) - {"-", "none"}
    for word in sorted(words - {*WORKS}):
        raise ValueError(f"'{word[:40]}' is not one of {', '.join(WORKS)}, or none")
    return sum(1 << bit for bit, word in enumerate(WORKS) if word in words) if text else -1
