"""Adds, changes and renames what stands along a route."""

import itertools
from collections.abc import Mapping
from typing import Any

from components.scenery import WorldPlan
from game.authoring.draft import Files
from game.authoring.importing.works import plain_name
from game.authoring.ini import with_keys
from game.authoring.table import Cells
from game.authoring.templates import id_for
from game.editors.route.batch import Batch, landmark_table
from game.editors.route.chainage import change_line
from game.editors.route.document import RouteDocument
from game.editors.route.items import TRACK_FIELDS, Key, RouteItem, track_key
from game.editors.route.levelling import levelled_files
from game.editors.route.standing_signals import is_same_if_mixed, lists_all
from game.formats.route_file import MAIN, TRACK_SECTIONS
from game.formats.route_source import LANDMARKS
from game.formats.tables import format_table
from game.formats.text import fold
from game.formats.values import format_number
from systems.scenery.countries import stretches_of

_NOT_STATIONS = ("crossing", "creek", "river", "summit", "tunnel", "viaduct")  # of landmarks


def km_text(at_m: float) -> str:
    return format_number(round(at_m / 1000, 3))


def spare_name(document: RouteDocument, kind: str) -> str:
    taken = {fold(name) for item in document.laid.items for name in (item.name, *item.lays)}
    word = "Track" if kind == "second" else kind.title()
    # A yard numbers its roads, and a slip its curves, so they take letters.
    marks = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" if kind in ("yard", "slip") else ""
    names = (f"{word} {mark}" for mark in itertools.chain(marks, itertools.count(1)))
    return next(name for name in names if fold(name) not in taken)


def checked_name(name: str) -> str:
    if plain_name(name) != " ".join(name.split()) or "," in name or not fold(name):
        raise ValueError('A name has up to 60 characters, and none of [ ] " # ; ,')
    return plain_name(name)


def add_work(
    document: RouteDocument,
    kind: str,
    name: str,
    keys: Mapping[str, str],
    more: Files | None = None,
    text: str = "",
) -> Key:
    """`more` are files that change with it, and `text` stands for the route's own file."""
    section = f"{kind} {checked_name(name)}"
    if any(fold(item.section) == fold(section) for item in document.laid.items):
        raise ValueError(f"There is a {kind} named {name} already")
    text, route = with_keys(text or document.text, section, keys), document.laid.route
    if kind in TRACK_SECTIONS and route and lists_all(route) and is_same_if_mixed(route):
        text = with_keys(text, "route", {"signalling": "mixed"})  # so that it is signalled too
    document.change({document.file: text, **(more or {})})
    return kind, fold(section)


def add_platform(
    document: RouteDocument, station: str, keys: Mapping[str, str], level: bool = False
) -> Key:
    """A station that has a platform already gets one more."""
    more: Files = {}
    if level:
        ends_m = sorted(float(keys[key]) * 1000 for key in ("from", "to"))
        more = levelled_files(document, keys.get("tracks", MAIN), *ends_m)
    text, name = str(more.pop(document.file, "")), station
    taken = {fold(item.name) for item in document.laid.items if item.kind == "platform"}
    if fold(station) in taken:
        names = (f"{station} {n}" for n in itertools.count(2))
        name = next(name for name in names if fold(name) not in taken)
        keys = {**keys, "station": checked_name(station)}
    return add_work(document, "platform", name, keys, more, text)


def add_branch(document: RouteDocument, keys: Mapping[str, str], toward: complex) -> Key:
    name = spare_name(document, "branch")
    names = (f"{id_for(name)}{f'-{n}' * (n > 1)}.csv" for n in itertools.count(1))
    survey = next(file for file in names if not document.draft.text(document.name_of(file)))
    table = format_table([("x", "y"), (round(toward.real, 1), round(toward.imag, 1))])
    more: Files = {document.name_of(survey): table}
    return add_work(document, "branch", name, {**keys, "survey": survey}, more)


def add_scenery(document: RouteDocument, at_m: float, country: str) -> Key:
    """The first stretch writes down those that the game chose, so that the rest stays as it was."""
    laid, file = document.laid, document.world_file
    assert laid.route
    text = document.draft.text(file) or "[world]\nversion = 1\n"
    stretches = [(at_m, country)]
    if not any(item.kind == "scenery" for item in laid.items):
        chosen = [(s.from_km * 1000, s.country) for s in stretches_of(WorldPlan(), laid.route)]
        stretches[:0] = [stretch for stretch in chosen if abs(stretch[0] - at_m) > 100]
    taken = {fold(item.section) for item in laid.items}
    sections = (f"stretch {n}" for n in itertools.count(1) if f"stretch{n}" not in taken)
    for section, (from_m, kind) in zip(sections, stretches, strict=False):
        text = with_keys(text, section, {"from": km_text(from_m), "country": kind})
        key = "scenery", fold(section)
    document.change({file: text})
    return key


def add_landmark(document: RouteDocument, name: str, kind: str, track: str, at_m: float) -> Key:
    source = document.laid.source
    assert source
    table = landmark_table(document)
    for point in () if source.marks else source.profile:  # they were the landmarks until now
        if point.landmark:
            table.insert({"km": point.km, "name": point.landmark, "kind": "place"})
    km, name = round(at_m / 1000, 3), checked_name(name)
    before = [mark.row.line for mark in source.marks if (mark.km or 0) <= km]
    cells: Cells = {"km": km, "name": name, "kind": kind, "track": "" if track == MAIN else track}
    table.insert(cells, max(before, default=0) if source.marks else None)
    document.change({document.name_of(LANDMARKS): table.text})
    return next(i.key for i in document.laid.items if i.kind == "landmark" and i.spec.km == km)


def set_keys(document: RouteDocument, item: RouteItem, keys: Mapping[str, str | None]) -> None:
    batch = Batch(document)
    batch.set(item, keys)
    if item.row is None and item.lays and document.laid.line_of(item.name) == item.name:
        change_line(document, item.name, batch.files, strict=True)  # its kilometres may move
    else:
        document.change(batch.files)


def level_platform(document: RouteDocument, item: RouteItem) -> None:
    document.change(levelled_files(document, item.track, *item.extent_m))


def rename(document: RouteDocument, item: RouteItem, name: str) -> Key:
    """Whatever names it follows. A station's platforms and its landmark are renamed together."""
    name, batch = checked_name(name), Batch(document)
    section = f"{item.section.partition(' ')[0]} {name}" if item.section else ""
    if item.kind == "landmark" or (item.kind == "platform" and not item.spec.station):
        _rename_place(batch, item, name)
    elif section and any(
        fold(i.section) == fold(section) for i in document.laid.items if i != item
    ):
        raise ValueError(f"There is a {item.kind} named {name} already")
    else:
        batch.set_name(item, name)
        _rename_tracks(batch, {fold(old): name + old[len(item.name) :] for old in item.lays})
    document.change(batch.files)
    return (item.kind, fold(section)) if section else item.key


def _rename_place(batch: Batch, item: RouteItem, name: str) -> None:
    laid = batch.document.laid
    assert laid.source
    places = (i for i in laid.items if i.kind in ("platform", "landmark"))
    namesakes = [
        i for i in places if fold(getattr(i.spec, "station", "") or i.name) == fold(item.name)
    ]
    platforms = [i for i in namesakes if i.kind == "platform"]
    marks = [i for i in namesakes if i.kind == "landmark" and (i is item or platforms)]
    marks = [i for i in marks if i is item or i.spec.kind not in _NOT_STATIONS]
    if item.kind == "landmark" and item.spec.kind in _NOT_STATIONS:
        platforms, marks = [], [item]
    others = [i for i in laid.items if i.kind == "platform" and i not in platforms]
    if platforms and any(fold(name) in (fold(i.name), fold(i.spec.station)) for i in others):
        raise ValueError(f"There is a platform named {name} already")
    for place in (*platforms, *marks):
        if getattr(place.spec, "station", ""):
            batch.set(place, {"station": name})
        else:
            batch.set_name(place, name)
    for track in laid.items if platforms else ():
        if track.kind == "track" and fold(track.spec.location) == fold(item.name):
            batch.set(track, {"location": name})
    for line in laid.profiled_lines if marks or not laid.source.marks else ():
        for point in laid.profile_of(line)[1]:
            if fold(point.landmark) == fold(item.name):
                batch.profiles[line][point.row.line] = [(point.km, name, point.height_m)]


def _rename_tracks(batch: Batch, names: dict[str, str]) -> None:
    """The rows of a network file follow by themselves."""
    for other in (item for item in batch.document.laid.items if item.row is None):
        for field in TRACK_FIELDS:
            value: Any = getattr(other.spec, field, ())
            tracks = (value,) if isinstance(value, str) else value
            if any(fold(track) in names for track in tracks):
                renamed = ", ".join(names.get(fold(track), track) for track in tracks)
                batch.set(other, {track_key(other, field): renamed})
