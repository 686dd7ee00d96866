"""Timetables as CSV, for a spreadsheet: a row for each instruction."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from components.problems import ContentError
from components.route import Route
from components.sessions import VERBS
from game.authoring import ini
from game.editors.timetable.activity import ActivityDocument
from game.editors.timetable.document import READY_S, TimetableDocument
from game.editors.timetable.instructions import PLACED_VERBS, InstructionRow, duration, write_row
from game.editors.timetable.stations import places_of
from game.editors.timetable.working import is_on, usual_consist
from game.formats.instructions import after, parse_instruction
from game.formats.places import find_place
from game.formats.posts import CALL_COLUMNS
from game.formats.sessions import MOST_SERVICES
from game.formats.tables import TableRow, format_table, plain_text, read_table
from game.formats.text import fold, suggest
from game.formats.values import clock, parse_number, parse_time
from game.formats.workings import MOST_INSTRUCTIONS

T = TypeVar("T")
TRAIN_KEYS = ("consist", "class", "start", "at")
_COLUMNS = {
    "train": ("symbol", "service", "headcode"),
    **dict.fromkeys(TRAIN_KEYS, ()),
    "action": ("do", "instruction"),
    "place": ("location", "station", "name", "where"),
    "arrive": ("arr", "arrival", "arrives"),
    "depart": ("dep", "departure", "departs", "time"),
    **dict.fromkeys(("dwell", "cars", "becomes"), ()),
    "km": ("kilometre", "kilometer"),
}


def to_csv(document: TimetableDocument) -> str:
    document.check()
    if not isinstance(document, ActivityDocument):
        rows = [(r.km, r.place, *_clocks(r)) for r in document.trains[0].instructions]
        return format_table([tuple(CALL_COLUMNS.values()), *rows])
    table = [list(_COLUMNS)[:-1]]
    for train in document.trains:
        keys = [train.keys.get(key, "") for key in TRAIN_KEYS]
        for row in train.instructions or [InstructionRow("")]:
            dwell = "" if row.dwell_s is None else duration(row.dwell_s)
            details = (row.verb, row.place, *_clocks(row), dwell, row.tag, row.becomes)
            table.append([train.symbol, *keys, *details])
            keys = [""] * len(keys)
    return format_table(table)


def _clocks(row: InstructionRow) -> list[str]:
    return ["" if time_s is None else clock(time_s) for time_s in (row.arrive_s, row.depart_s)]


def from_csv(document: TimetableDocument, path: Path, number: int) -> int:
    """Replaces the instructions of each train that it names, and adds the rest. Returns how many.

    A table that names no train is of the train `number`. Any fault leaves the document as it was.
    """
    records, route = read_table(path, _COLUMNS, ("place",)), document.route
    assert route
    by_symbol: dict[str, list[TableRow]] = {}
    symbol = ""
    for record in records:
        symbol = plain_text(record.text("train")).casefold() or symbol
        by_symbol.setdefault(symbol, []).append(record)
        if len(by_symbol) > MOST_SERVICES or len(by_symbol[symbol]) > MOST_INSTRUCTIONS:
            raise record.error(
                f"the limit is {MOST_SERVICES} trains, of {MOST_INSTRUCTIONS} rows each"
            )
    if not records:
        raise ContentError(path, 0, "has no rows under its header")
    if not isinstance(document, ActivityDocument):
        if len(by_symbol) > 1:
            raise ContentError(path, 0, "has several trains, and a .wrk timetable is of only one")
        document.set_instructions(0, _keeping_lines(document, 0, _read_rows(route, records, True)))
        return 1
    if "" in by_symbol and len(by_symbol) > 1:
        raise records[0].error("needs the symbol of its train")
    _put_trains(document, list(by_symbol.values()), number)
    return len(by_symbol)


def _put_trains(activity: ActivityDocument, trains: list[list[TableRow]], chosen: int) -> None:
    """Each train's section is rewritten on its own, so that a long table is not slow."""
    assert activity.route
    lines, added = activity.text.rstrip("\n").split("\n"), []
    starts = [0, *(train.line - 1 for train in activity.trains), len(lines)]
    parts = ["\n".join(lines[start:end]) for start, end in pairwise(starts)]
    numbers = {train.symbol.casefold(): number for number, train in enumerate(activity.trains)}
    portions = {
        plain_text(record.text("becomes")).casefold() for records in trains for record in records
    }
    for records in trains:
        first, rows = records[0], _read_rows(activity.route, records, False)
        symbol = plain_text(first.text("train"))
        number = numbers.get(symbol.casefold()) if symbol or not numbers else chosen
        if number is None:
            symbol = symbol or activity.free_symbol()
            _cell(first, "train", activity.check_symbol)
            if not (rows or first.text("at")):
                raise first.error(f"the train '{symbol}' has no place to go to or to stand at")
            usual = (
                {} if symbol.casefold() in portions else {"consist": usual_consist(activity.route)}
            )
            keys = usual | _keys(activity, first, rows, usual, timed=True)
            added.append(_rewritten(activity, f"[train {symbol}]", rows, keys))
        else:
            train, rows = (activity.trains[number], _keeping_lines(activity, number, rows))
            rows = [replace(r, line=r.line and r.line - train.line + 2) for r in rows]
            keys = _keys(activity, first, rows, train.keys, "start" not in (first.columns or {}))
            parts[number + 1] = _rewritten(activity, parts[number + 1], rows, keys)
    activity.write("\n\n".join(["\n".join(parts), *added]) + "\n")


def _rewritten(
    activity: ActivityDocument, section: str, rows: list[InstructionRow], keys: dict[str, str]
) -> str:
    text = activity.with_instructions(f"[session]\n{section}", 0, rows)
    return ini.set_keys(text, 1, {**keys}).partition("\n")[2]


def _keys(
    activity: ActivityDocument,
    record: TableRow,
    rows: list[InstructionRow],
    old: dict[str, str],
    timed: bool,
) -> dict[str, str]:
    """Those that differ from `old`. If `timed`, its start follows from its first time."""
    assert activity.route
    _cell(record, "start", parse_time)
    _cell(record, "consist", activity.consist_named)
    _cell(record, "at", partial(find_place, activity.route))
    keys = {key: plain_text(record.text(key)) for key in TRAIN_KEYS if record.text(key)}
    times = [time_s for r in rows for time_s in (r.arrive_s, r.depart_s) if time_s is not None]
    if timed and times and (old | keys).get("consist") and not old.get("trigger"):
        keys.setdefault("start", clock(times[0] - READY_S))
    return {key: value for key, value in keys.items() if value != old.get(key)}


def _keeping_lines(
    document: TimetableDocument, number: int, rows: list[InstructionRow]
) -> list[InstructionRow]:
    """A row for a place that the train calls at already keeps that line's comments."""
    old, kept = list(document.trains[number].instructions), []
    for row in rows:
        same = next((r for r in old if (r.place, r.tag) == (row.place, row.tag)), None)
        if same:
            old = old[old.index(same) + 1 :]
            row = replace(row, text=same.text, line=same.line)
        kept.append(row)
    return kept


def _cell(record: TableRow, column: str, parse: Callable[[str], T]) -> T | None:
    text = plain_text(record.text(column))
    try:
        return parse(text) if text not in ("", "-") else None
    except (ContentError, ValueError) as error:
        raise record.error(f"{column}: {error}") from None


def _verb(text: str) -> str:
    for verb in VERBS:
        if fold(text) in (fold(verb), fold(f"{verb} at")):
            return verb
    raise ValueError(f"'{text[:40]}' is not one of {', '.join(VERBS)}")


def _read_rows(route: Route, records: list[TableRow], by_km: bool) -> list[InstructionRow]:
    rows, latest_s = [], None
    for record in records:
        if not (record.text("place") or record.text("action")):
            if record.text("arrive") or record.text("depart"):
                raise record.error("has a time, but no place")
            continue
        row = _read_row(route, record, by_km)
        try:
            written = replace(row, place=f"km {route.segments['km0'][0]:f}") if by_km else row
            parsed = parse_instruction(route, write_row(route, written, False))
            times = [t for t in (row.arrive_s, row.depart_s) if t is not None]
            if times:
                latest_s = after(parsed, times[0] if latest_s is None else latest_s)[1]
        except ValueError as error:
            raise record.error(str(error)) from None
        rows.append(row)
    return rows


def _read_row(route: Route, record: TableRow, by_km: bool) -> InstructionRow:
    verb, name = _cell(record, "action", _verb) or "stop", plain_text(record.text("place"))
    km = record.number("km", "km") / 1000 if record.text("km") else None
    place = next((p for p in places_of(route).values() if fold(p.name) == fold(name)), None)
    if by_km:
        if km is None and place is None:
            near = suggest(name, places_of(route))
            raise record.error(f"'{name[:40]}' needs a km, as {route.name} has no such place{near}")
        km = place.km if km is None and place else km
        if km is None or not is_on(route, km):
            raise record.error(f"km {km:g} is not on {route.name}")
    elif place:
        name = place.name
    elif km is not None and verb in PLACED_VERBS:
        name = f"km {km:g}"
    dwell_s = _cell(record, "dwell", lambda text: parse_number(text, "s", record.mark))
    cars, becomes = plain_text(record.text("cars")), plain_text(record.text("becomes"))
    row = InstructionRow(verb, name, None, None, dwell_s, cars, becomes, (km or 0.0) * by_km)
    return row.timed(_cell(record, "arrive", parse_time), _cell(record, "depart", parse_time))
