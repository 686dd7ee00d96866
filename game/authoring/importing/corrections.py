"""What its owner changed in the importer's own files, made again in the import that replaces it.

This comes before the timetable, which then calls by the owner's names at the owner's platforms.
"""

import itertools
from contextlib import suppress
from dataclasses import replace
from typing import Any

from components.problems import ContentError
from components.route import Route
from game.authoring.importing.as_imported import Texts, texts_of
from game.authoring.importing.imported_files import NETWORK, ImportedRoute, source_of
from game.authoring.importing.moved_works import MAIN, WorkMover, label_of
from game.authoring.importing.network_corrections import NetworkCorrections
from game.authoring.importing.old_route import OldRoute, adopt, source_with
from game.authoring.importing.track_corrections import origins_of
from game.authoring.ini import with_keys
from game.content.home import open_content
from game.content.laying.build import build_what_fits
from game.content.signal_systems import with_placing
from game.formats.ini import IniSection, parse_ini, remove_section
from game.formats.network_file import parse_network
from game.formats.network_writing import format_network
from game.formats.route_file import Work
from game.formats.route_source import LANDMARKS, PROFILE, RouteSource
from game.formats.tables import format_table
from game.formats.text import fold
from systems.track.earth import projection_of

SAME_PLACE_KM = 0.03
_THE_IMPORTERS = ("version", "network", "survey", "alignment", "latitude", "longitude")
_OF_A_LINE = ("platform", "bridge", "tunnel", "wires", "limit")  # kinds that the importer writes


def keep_corrections(imported: ImportedRoute, old: OldRoute) -> None:
    if not old.as_imported:
        return
    try:
        first = source_of(old.route.id, old.as_imported.get)
        route = build_what_fits(first, old.route.id)[0]
    except ContentError:
        old.as_imported = None
        return
    if not projection_of(route) or (first.network and NETWORK not in old.as_imported):
        old.as_imported = None  # no import made these files
        return
    _keep_heading(imported, old)
    if first.network and old.text(NETWORK) != old.as_imported[NETWORK]:
        if NETWORK in imported.files and old.source.network:
            NetworkCorrections(imported, old, first.network, route).make()
        else:
            old.lost.append(f"your changes to {NETWORK}")
    elif not first.network:
        _keep_works(imported, old, first, route)
        _keep_landmarks(imported, old, first)
        _keep_course(imported, old, first)
    imported.route = with_placing(open_content(), imported.route)


def _heading(text: str) -> IniSection:
    return next(s for s in parse_ini(text, "") if s.name.lower().partition(" ")[0] == "route")


def _keep_heading(imported: ImportedRoute, old: OldRoute) -> None:
    """The new import's own value wins, if that too is not what the old one's was."""
    assert old.as_imported
    file = f"{old.route.id}.dat"
    texts = old.as_imported[file], old.text(file), str(imported.files[file])
    first, own, new = map(_heading, texts)
    for folded, entry in (first.entries | own.entries).items():
        value = own.get(folded)
        if value in (first.get(folded), new.get(folded)) or folded in _THE_IMPORTERS:
            continue
        account = old.lost
        if new.get(folded) == first.get(folded) or folded == "description":
            with suppress(ContentError):
                text = with_keys(str(imported.files[file]), "route", {entry.key: value or None})
                adopt(imported, {file: text})
                account = old.kept
        account.append(f"the route's {entry.key}")


def _keep_works(imported: ImportedRoute, old: OldRoute, first: RouteSource, route: Route) -> None:
    """A single line has its platforms, bridges and limits as sections of the `.dat` file."""
    was, now = (
        {(w.kind, w.name, w.spec): w for w in source.of_kind(*_OF_A_LINE) if _track(w) == MAIN}
        for source in (first, old.source)
    )
    old.taken_over |= {work.section.name for work in now.values()}
    gone, fresh = ([a[key] for key in a if key not in b] for a, b in ((was, now), (now, was)))
    if not (gone or fresh):
        return
    file = f"{route.id}.dat"
    text, works = str(imported.files[file]), source_with(imported, {}).works
    for work in gone:
        with suppress(ValueError):
            kms = WorkMover(route, imported.route).posts(MAIN, _kms(work)).kms
            for twin in (w for w in works if w.kind == work.kind and _is_near(_kms(w), kms)):
                text = remove_section(text, twin.section.name)
    labels = [f"the removal of {label_of(w)}" for w in gone if not _is_replaced(w, fresh)]
    for work in fresh:
        try:
            keys = {entry.key: entry.value for entry in work.section.entries.values()}
            moved = WorkMover(old.route, imported.route).keys(work)
            heading = _spare_heading(text, work)
            text = with_keys(with_keys(text, heading, keys), heading, moved)
            labels.append(label_of(work))
        except ValueError:
            old.lost.append(label_of(work))
    _try(imported, old, {file: text}, labels)


def _track(work: Work[Any]) -> str:
    return fold(" ".join(work.spec.tracks) if work.kind == "platform" else work.spec.track)


def _kms(work: Work[Any]) -> list[float]:
    return [work.spec.from_m / 1000, work.spec.to_m / 1000]


def _is_near(kms: list[float], others: list[float]) -> bool:
    return all(abs(a - b) < SAME_PLACE_KM for a, b in zip(sorted(kms), sorted(others), strict=True))


def _is_replaced(work: Work[Any], fresh: list[Work[Any]]) -> bool:
    alike = (other for other in fresh if other.kind == work.kind)
    return any(other.name == work.name or _is_near(_kms(other), _kms(work)) for other in alike)


def _spare_heading(text: str, work: Work[Any]) -> str:
    """Raises ValueError if a named one's is taken. The importer numbers the others afresh."""
    taken = {fold(section.name) for section in parse_ini(text, "")}
    numbered = (f"{work.kind} {number}" for number in itertools.count(1))
    if fold(work.section.name) not in taken:
        return work.section.name
    if not work.name.isdecimal():
        raise ValueError("the import has one of that name")
    return next(heading for heading in numbered if fold(heading) not in taken)


def _keep_landmarks(imported: ImportedRoute, old: OldRoute, first: RouteSource) -> None:
    was, now = (
        [(mark.km, mark.name, mark.kind) for mark in source.marks if fold(mark.track) == MAIN]
        for source in (first, old.source)
    )
    old.lost += (mark.name for mark in old.source.marks if fold(mark.track) != MAIN)
    if was == now:
        return
    rows = [(m.km or 0.0, m.name, m.kind, m.track) for m in source_with(imported, {}).marks]
    gone, labels = {name for _, name, _ in set(was) - set(now)}, []
    rows = [row for row in rows if row[1] not in gone]
    for km, name, kind in (row for row in now if row not in was):
        try:
            moved = WorkMover(old.route, imported.route).posts(MAIN, [km or 0.0])
            rows.append((moved.kms[0], name, kind, moved.track))
            labels.append(name)
        except ValueError:
            old.lost.append(name)
    standing = {name for km, name, _ in was if any(km == own or name == n for own, n, _ in now)}
    labels += (f"the removal of {name}" for name in sorted(gone - standing))
    table = format_table([("km", "name", "kind", "track"), *sorted(rows)])
    _try(imported, old, {LANDMARKS: table}, labels)


def _keep_course(imported: ImportedRoute, old: OldRoute, first: RouteSource) -> None:
    """A changed profile holds only while the survey and the profile come out as they did."""
    assert old.as_imported
    survey = first.spec.survey
    changed = [name for name in (survey, PROFILE) if old.text(name) != old.as_imported.get(name)]
    is_alike = all(imported.files.get(n) == old.as_imported.get(n) for n in (survey, PROFILE))
    labels = [f"your changes to {name}" for name in changed]
    if changed == [PROFILE] and is_alike:
        _try(imported, old, {PROFILE: old.text(PROFILE)}, labels)
    else:
        old.lost += labels


def _try(imported: ImportedRoute, old: OldRoute, changes: Texts, labels: list[str]) -> None:
    try:
        adopt(imported, changes)
        old.kept += labels
    except ContentError:
        old.lost += labels


def uncorrected(first: Texts, corrected: Texts, imported: ImportedRoute) -> Texts:
    """The files as first made, with the timetable and with the platforms that its feed added."""
    texts, file = texts_of(imported.files), f"{imported.route.id}.dat"
    if first == corrected:
        return texts
    found = texts | first
    if NETWORK in first and texts[NETWORK] != corrected[NETWORK]:
        found[NETWORK] = _with_supplied(first[NETWORK], corrected[NETWORK], texts[NETWORK])
    elif texts[file].startswith(corrected[file]):
        found[file] += texts[file].removeprefix(corrected[file])
    return found


def _with_supplied(*texts: str) -> str:
    first, corrected, last = (parse_network(text, NETWORK) for text in texts)
    origins = origins_of(last, first)
    supplied = [
        replace(platform, track=origins[platform.track])
        for platform in last.platforms[len(corrected.platforms) :]
    ]
    return format_network(replace(first, platforms=[*first.platforms, *supplied]))
