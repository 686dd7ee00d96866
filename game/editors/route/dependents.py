"""The files that name places on a route, rewritten to follow an edit of it."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath

from components.problems import ContentError
from game.authoring.draft import Draft
from game.authoring.ini import with_values
from game.authoring.table import table_of_calls
from game.content.routes import ROUTES
from game.editors.route.cut_calls import without_lost_calls
from game.editors.route.route_change import RouteChange
from game.formats.consists.values import number_of
from game.formats.ini import IniSection, parse_ini
from game.formats.instructions import around_place
from game.formats.jsonc import Node, parse_json
from game.formats.lessons import LESSON_SUFFIX, LESSONS_FOLDER, LessonHeading
from game.formats.posts import read_calls
from game.formats.sessions import SESSION_SUFFIX
from game.formats.situation import format_post, parse_situation
from game.formats.specs import read_spec
from game.formats.tables import parse_rows
from game.formats.text import first_few, fold
from game.formats.trouble import with_places
from game.formats.values import format_number, parse_number

Rewrite = Callable[[RouteChange, str, str], str]  # from a file's name and text to its new text


@dataclass
class Followed:
    files: dict[str, str] = field(default_factory=dict)
    lost: dict[str, list[str]] = field(default_factory=dict)  # by file: the places that have gone
    unreadable: list[str] = field(default_factory=list)

    @property
    def warning(self) -> str:
        places = _listed([place for places in self.lost.values() for place in places])
        words = []
        if self.lost:
            files = _listed([posixpath.basename(file) for file in self.lost])
            words.append(f"Gone from the route: {places}. Still named in: {files}.")
            words.append("Change those files, or press Undo.")
        if self.unreadable:
            files = _listed([posixpath.basename(file) for file in self.unreadable])
            words.append(f"{files} cannot be read, and so cannot follow this edit.")
        return " ".join(words)


def _listed(names: list[str]) -> str:
    return first_few(list(dict.fromkeys(names)), 4)


def follow(draft: Draft, change: RouteChange) -> Followed:
    """`draft` is that of the route."""
    followed, folder = Followed(), posixpath.dirname(draft.subject)
    with draft.content.unchanging():
        for name, rewrite in _candidates(draft, folder, change):
            change.lost = []
            try:
                text = draft.latest_text(name)
                if (new := rewrite(change, name, text)) != text:
                    followed.files[name] = new
            except (ContentError, ValueError):
                followed.unreadable += [name] * name.casefold().startswith(f"{folder.casefold()}/")
            if change.lost:
                followed.lost[name] = change.lost
    return followed


def _candidates(draft: Draft, folder: str, change: RouteChange) -> Iterator[tuple[str, Rewrite]]:
    """A `.wrk` or `.trn` belongs to the route whose folder it is in. The others name theirs."""
    kinds: list[tuple[str, str, Rewrite]] = []
    if change.matters:
        kinds += [
            (ROUTES, SESSION_SUFFIX, _activity),
            (folder, ".wrk", _working),
            (folder, ".trn", _instructions),
            (LESSONS_FOLDER, LESSON_SUFFIX, _lesson),
        ]
    if kinds or change.renumbers:
        kinds.append(("situations", "", _situation))
    for top, suffix, rewrite in kinds:
        unsaved = (n for n in draft.files if n.startswith(f"{top}/") and n.endswith(suffix))
        for name in sorted({*draft.content.names(top, suffix), *unsaved}):
            yield name, rewrite


def _is_on(change: RouteChange, route: str) -> bool:
    name = PurePosixPath(route.replace("\\", "/")).name
    return fold(name.lower().removesuffix(".dat")) == fold(change.old.id)


def _activity(change: RouteChange, file: str, text: str) -> str:
    heading, mentions = _read_activity(file, text)
    if not _is_on(change, heading.get("route") or PurePosixPath(file).parent.name):
        return text
    if change.trims:
        text = without_lost_calls(change, file, text)
        heading, mentions = _read_activity(file, text)
    values = {
        line: before + new + after
        for line, before, place, after in mentions
        if (new := change.place(place)) != place
    }
    if (limits := heading.entries.get("limits")) and (
        new := with_places(limits.value, change.place)
    ) != limits.value:
        values[limits.line] = new
    return with_values(text, values) if values else text


@lru_cache(maxsize=64)  # every activity of every route is looked at after each edit
def _read_activity(file: str, text: str) -> tuple[IniSection, list[tuple[int, str, str, str]]]:
    """Its heading, and each line that names a place: the number, and the words round the place."""
    heading, *trains = parse_ini(text, file)
    entries = (entry for train in trains for entry in train.entries.items())
    parts = ((entry.line, *_around(key, entry.value)) for key, entry in entries)
    return heading, [mention for mention in parts if mention[2]]


@lru_cache(maxsize=1 << 13)
def _around(key: str, value: str) -> tuple[str, str, str]:
    if key == "at":
        return "", value, ""
    if key == "trigger" and (passes := re.fullmatch(r"(?i)(.+? passes )(.+)", value)):
        return passes[1], passes[2], ""
    if key.isdecimal():
        with suppress(ValueError):  # a faulty line must not hold back the others
            return around_place(value)
    return "", "", ""


def _working(change: RouteChange, file: str, text: str) -> str:
    table, changed = table_of_calls(text, file), False
    calls, cut = read_calls(parse_rows(text, file)), []
    for row, call in calls:
        noted = len(change.lost)
        km, name = change.call(call.km, call.location)
        if change.trims and len(change.lost) > noted:
            cut.append(row.line)
        if km != call.km:
            table.set(row.line, {"km": km})
        if name != call.location:
            table.set(row.line, {"name": name})
        changed |= (km, name) != (call.km, call.location)
    if cut and len(cut) < len(calls):
        change.lost, changed = [], True
        for line in cut:
            table.delete(line)
    return table.text if changed else text


def _instructions(change: RouteChange, file: str, text: str) -> str:
    root = parse_json(text, file)
    trigger, instructions = root.get("Trigger"), root.get("Instructions")
    spots = [root.get("Location"), trigger.get("Passes") if trigger else None]
    spots += [node.get("At") for node in (instructions.elements() if instructions else ())]
    edits = [edit for spot in spots if spot for edit in _spot(change, spot)]
    for node, value in sorted(edits, key=lambda edit: -edit[0].start):
        if value != (node.text() if isinstance(value, str) else number_of(node, low=-1e5)):
            text = text[: node.start] + json.dumps(value, ensure_ascii=False) + text[node.end :]
    return text


def _spot(change: RouteChange, spot: Node) -> Iterator[tuple[Node, str | float]]:
    if isinstance(spot.value, str):
        yield spot, change.place(spot.text())
    elif not isinstance(spot.value, dict):
        yield spot, change.km(number_of(spot, low=-1e5))
    else:
        name, km, track = map(spot.get, ("Name", "Km", "Track"))
        if name:
            yield name, change.place(name.text())
        if km:
            yield km, change.km(number_of(km, low=-1e5), track.text() if track else "")
        if track:
            yield track, change.track(track.text())


def _situation(change: RouteChange, file: str, text: str) -> str:
    situation, numbers = parse_situation(text, Path(file))
    if not _is_on(change, situation.route):
        return text
    lines, at = text.split("\n"), numbers[1] - 1
    if situation.segment is None:
        post = format_post(situation.km or 0.0, situation.track)
        lines[at] = lines[at] if (moved := change.place(post)) == post else moved
    elif (segment := change.segment(situation.segment)) != situation.segment:
        lines[at] = re.sub(r"\d+(\.\d*)?", str(segment), lines[at], count=1)
    return "\n".join(lines)


@lru_cache(maxsize=64)
def _read_lesson(file: str, text: str) -> tuple[IniSection, str]:
    """Its heading, and its route if it starts at a kilometre."""
    heading, *_ = parse_ini(text, file)
    return heading, read_spec(heading, LessonHeading).route if heading.get("km") else ""


def _lesson(change: RouteChange, file: str, text: str) -> str:
    heading, route = _read_lesson(file, text)
    if not (route and _is_on(change, route)):
        return text
    km = parse_number(heading.get("km"))
    moved = {heading.entries["km"].line: format_number(change.km(km))}
    return text if change.km(km) == km else with_values(text, moved)
