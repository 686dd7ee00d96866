"""A network file: `[network]`, then tables of tracks, knots, junctions and what stands by them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from components.fields import field_in
from components.problems import ContentError
from components.route import Landmark, Platform, SignalSite
from game.formats.column_tables import ColumnTable
from game.formats.ini import parse_ini
from game.formats.network import (
    MODES,
    TRACK_KINDS,
    Network,
    NetworkJunction,
    NetworkTrack,
    TrackLeg,
)
from game.formats.network_knots import FindTrack, KnotReader, Rows
from game.formats.network_writing import TABLES, VERSION, format_network
from game.formats.posts import LANDMARK_KINDS
from game.formats.route_file import HEADINGS, MAX_LENGTH_KM, SIDES
from game.formats.specs import read_spec
from game.formats.tables import ROW_COMMENT
from game.formats.text import fold, lines_of, suggest
from game.formats.values import parse_flag

__all__ = ["LastParts", "format_network", "parse_network"]

MAX_KNOTS = 500_000
MAX_ROWS = 50_000  # in each of the other tables
_HEADING = re.compile(r"\s*\[([^\]]*)\]\s*(;.*)?")
_COMMENT = re.compile(r"\s*(#|//|;\s+[^\W\d][^;]*$|sep=.?$)")
_ONE_CELL = re.compile(r'"((?:[^"]|"")*+)"')
_WAYS = {"start": 1, "end": -1, "up": 1, "down": -1}
T = TypeVar("T")


@dataclass(frozen=True, slots=True, kw_only=True)
class NetworkHeading:
    version: int = field_in(default=VERSION, low=1, high=VERSION, help="Of this format")


class LastParts:
    """For an editor, which reads the file after every change. Most leave most tables alone."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, Any]] = {}
        self.knots = KnotReader()

    def part(self, name: str, inputs: object, make: Callable[[], T]) -> T:
        """Made again only if its inputs are not the last ones."""
        if name not in self._known or self._known[name][0] != inputs:
            self._known[name] = inputs, make()
        found: T = self._known[name][1]
        return found


def parse_network(text: str, file: str, last: LastParts | None = None) -> Network:
    last = last or LastParts()
    tables, knot_rows = _tables(text, file, last)
    names = tables["tracks"].texts("name")
    if not names:
        raise ContentError(file, 0, "a network needs a [tracks] table with at least one track")
    find = _finder(tables["tracks"], names)
    courses = last.knots.read(knot_rows, tables["tracks"], find)
    tracks = _tracks(tables["tracks"], [course.knots for course in courses])
    shapes = [(len(course.knots), course.marks) for course in courses]
    joining = partial(_junctions, tables["junctions"], shapes, find)
    junctions, rows = last.part("joins", (names, shapes, tables["junctions"]), joining)
    lines = {name: table.lines for name, table in tables.items()}
    lines |= {"knots": [line for line, _ in knot_rows[1:]], "junctions": rows}
    return Network(
        tracks,
        junctions,
        list(_platforms(tables["platforms"], find)),
        list(_landmarks(tables["landmarks"], find)),
        list(_signals(tables["signals"], find)),
        file,
        lines,
    )


def _tables(text: str, file: str, last: LastParts) -> tuple[dict[str, ColumnTable], Rows]:
    """All but the knots, and the rows of those. Lines above the first heading are a title."""
    parts: dict[str, Rows] = {}
    rows: Rows = []
    for number, line in enumerate(lines_of(text, file, 2 * MAX_KNOTS), 1):
        if line[:1] == "," and line[-1:].isdecimal() and "#" not in line:  # as most knots are
            rows.append((number, line))
            continue
        line = _bare(line)
        if "[" in line and (heading := _HEADING.fullmatch(line)):
            name = fold(heading[1])
            if name not in (*TABLES, "network"):
                cause = f"a network has no table [{heading[1][:40]}]{suggest(name, TABLES)}"
                raise ContentError(file, number, cause)
            if name in parts:
                raise ContentError(file, number, f"[{name}] is here for the second time")
            rows = parts[name] = []
        elif line and not _COMMENT.match(line):
            rows.append((number, line))
    if "network" not in parts:
        raise ContentError(file, 0, "must start with [network] and its version")
    keys = dict(parts["network"])
    head = "\n".join(keys.get(number, "") for number in range(2, max(keys, default=0) + 1))
    read_spec(parse_ini(f"[network]\n{head}", file)[0], NetworkHeading)
    for name, rows in parts.items():
        if len(rows) > (most := MAX_KNOTS if name == "knots" else MAX_ROWS) + 1:
            raise ContentError(file, rows[0][0], f"[{name}] has more than {most:,} rows")
    tables = {
        name: last.part(name, (file, rows), partial(ColumnTable, file, rows, known))
        for name, known in TABLES.items()
        if name != "knots"
        for rows in [parts.get(name, [])]
    }
    return tables, parts.get("knots", [])


def _bare(line: str) -> str:
    """Without a comment, or the padding and quotes that a spreadsheet adds."""
    line = line.rstrip(" ,;\t")
    if line[:1] == '"' and (cell := _ONE_CELL.fullmatch(line)):
        line = cell[1].replace('""', '"')
    return ROW_COMMENT.sub("", line) if "#" in line else line


def _finder(table: ColumnTable, names: list[str]) -> FindTrack:
    numbers: dict[str, int] = {}
    for row, name in enumerate(names):
        if not fold(name):
            raise table.error(row, "a track needs a name")
        if (first := numbers.setdefault(fold(name), row)) != row:
            raise table.error(row, f"the track on line {table.lines[first]} has this name too")

    def find(name: str) -> int:
        if (number := numbers.get(fold(name))) is None:
            raise ValueError(f"there is no track '{name[:40]}'{suggest(name, names)}")
        return number

    return find


def _tracks(table: ColumnTable, knots: list[NDArray[Any]]) -> list[NetworkTrack]:
    columns = (
        table.texts("name"),
        knots,
        table.choices("kind", TRACK_KINDS),
        table.texts("line"),
        table.texts("location"),
        [HEADINGS[word] for word in table.choices("runs", ("both", "up", "down"))],
        table.values("on sight", lambda text: bool(text) and parse_flag(text)),
        table.choices("mode", MODES),
        np.nan_to_num(table.numbers("gauge", "mm", 380, 3000)).round(6).tolist(),
        np.nan_to_num(table.numbers("voltage", "V", 50, 100_000)).tolist(),
    )
    return [NetworkTrack(*row) for row in zip(*columns, strict=True)]


def _junctions(
    table: ColumnTable, shapes: list[tuple[int, dict[str, int]]], find: FindTrack
) -> tuple[list[NetworkJunction], list[int]]:
    """The junctions, and the line of each one's first row.

    `shapes` are each track's count of knots, and its marks.
    """

    def leg(text: str, junction: str) -> TrackLeg:
        name, _, word = text.rpartition(" ")
        if (word := word.lower()) not in _WAYS:
            raise ValueError(f"'{text[:40]}' should be a track, then start, end, up or down")
        track = find(name)
        count, marks = shapes[track]
        ends = {"start": 0, "end": count - 1}
        if (knot := ends.get(word, marks.get(fold(junction)))) is None:
            raise ValueError(f"no knot within '{name}' is marked with the junction '{junction}'")
        return TrackLeg(track, knot, _WAYS[word])

    found: dict[str | int, tuple[str, int, list[tuple[TrackLeg, TrackLeg]]]] = {}
    rows = zip(table.texts("name"), table.texts("from"), table.texts("to"), strict=True)
    for row, (name, one, other) in enumerate(rows):
        try:
            pair = leg(one, name), leg(other, name)
        except ValueError as error:
            raise table.error(row, str(error)) from None
        found.setdefault(fold(name) or row, (name, table.lines[row], []))[2].append(pair)
    junctions = [NetworkJunction(name, tuple(pairs)) for name, _, pairs in found.values()]
    return junctions, [line for _, line, _ in found.values()]


def _posts(table: ColumnTable, name: str) -> list[float]:
    at_m = table.numbers(name, "km", -MAX_LENGTH_KM, MAX_LENGTH_KM, needed=True)
    return [*(at_m / 1000).round(7).tolist()]


def _name(text: str) -> str:
    if not text:
        raise ValueError("a name is missing")
    return text


def _platforms(table: ColumnTable, find: FindTrack) -> Iterator[Platform]:
    names, tracks = table.values("station", _name), table.values("track", find)
    sides = [SIDES[side] for side in table.choices("side", tuple(SIDES))]
    return map(Platform, names, tracks, _posts(table, "from"), _posts(table, "to"), sides)


def _landmarks(table: ColumnTable, find: FindTrack) -> Iterator[Landmark]:
    names, kinds = table.values("name", _name), table.choices("kind", LANDMARK_KINDS)
    return map(Landmark, names, _posts(table, "km"), kinds, table.values("track", find))


def _signals(table: ColumnTable, find: FindTrack) -> Iterator[SignalSite]:
    ways = [HEADINGS[word] for word in table.choices("heading", ("up", "down"))]
    tracks, kinds = table.values("track", find), table.choices("kind", ("main", "distant"))
    return map(SignalSite, table.texts("name"), tracks, _posts(table, "km"), ways, kinds)
