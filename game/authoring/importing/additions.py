"""What its owner added to an imported route, taken over by the import that replaces it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from components.problems import ContentError
from components.route import Route
from game.authoring.importing.as_imported import Texts
from game.authoring.importing.imported_files import REPORT, ImportedRoute, path_among
from game.authoring.importing.moved_works import MAIN, WorkMover, label_of
from game.authoring.importing.old_route import OldRoute, adopt, source_with
from game.authoring.ini import with_keys
from game.content.laying.build import build_what_fits
from game.content.trains import load_consist
from game.formats.route_file import Work
from game.formats.route_source import LANDMARKS
from game.formats.sessions import SESSION_SUFFIX, parse_session
from game.formats.tables import format_table
from game.formats.text import MAX_TEXT_BYTES, fold, read_bytes, read_text
from game.play.sessions import road_problems
from game.play.worlds import scratch_world
from systems.track.geometry import km_range

NOTES = (".txt", ".csv")
_POST = re.compile(r"(?i)\bkm *(-?\d+(?:[.,]\d+)?)(?=(?:[^,\n]*? on (.*))?)")
_PROSE = re.compile(r"(?im)^\s*(briefing|description|name|[#;]).*")


def keep_additions(imported: ImportedRoute, old: OldRoute) -> None:
    """Each stays on the same ground, or is noted as lost."""
    additions = _Additions(imported, old)
    additions.take_works()
    additions.take_landmarks()
    additions.take_timetables()
    additions.take_edited_timetables()
    additions.take_notes()


class _Additions:
    def __init__(self, imported: ImportedRoute, old: OldRoute) -> None:
        self.imported, self.account, self.file = imported, old, f"{old.route.id}.dat"
        self.files, self.source, self.old = old.files, old.source, old.route
        self.kept, self.left = old.kept, old.lost

    @property
    def mover(self) -> WorkMover:
        return WorkMover(self.old, self.imported.route)

    def take_works(self) -> None:
        """In rounds, since one may stand on the track of another."""
        waiting = list(self._own_works())
        while waiting and (taken := self._take(waiting)):
            waiting = [work for work in waiting if work.section.name not in taken]
        self.left += map(label_of, waiting)

    def _own_works(self) -> Iterator[Work[Any]]:
        """An import of a single line writes its platforms, and numbers its other sections."""
        taken = {fold(work.section.name) for work in source_with(self.imported, {}).works}
        for work in self.source.works:
            is_imported = not self.source.network and work.name.isdecimal()
            if self.account.as_imported:
                is_imported = work.section.name in self.account.taken_over
            if not (is_imported or fold(work.section.name) in taken):
                yield work

    def _take(self, works: list[Work[Any]]) -> set[str]:
        """Lays as many as it can, and returns their headings."""
        moved: dict[str, tuple[Work[Any], str, Texts]] = {}
        for work in works:
            with suppress(ValueError, ContentError):
                moved[work.section.name] = work, *self._moved(work)
        while moved:
            text = "\n".join([str(self.imported.files[self.file]), *(m[1] for m in moved.values())])
            changes = {name: table for *_, more in moved.values() for name, table in more.items()}
            changes[self.file] = text
            try:
                source = source_with(self.imported, changes)
                route, _, problems = build_what_fits(source, self.old.id)
            except ContentError as error:
                route, problems = None, list(error.problems)
            causes = [problem.cause for problem in problems]
            faulty = {name for name in moved if any(c.startswith(f"[{name}]") for c in causes)}
            if route and not problems:
                faulty = {name for name, (work, *_) in moved.items() if self._strays(work, route)}
                if not faulty:
                    adopt(self.imported, changes, route)
                    self.kept += (label_of(work) for work, *_ in moved.values())
                    return set(moved)
            for name in faulty or [*moved][-1:]:
                del moved[name]
        return set()

    def _moved(self, work: Work[Any]) -> tuple[str, Texts]:
        """Its section, and the tables that it names."""
        keys = {entry.key: entry.value for entry in work.section.entries.values()}
        changed = self.mover.keys(work)
        text = with_keys(with_keys("", work.section.name, keys), work.section.name, changed)
        tables = {}
        if work.kind == "branch":
            tables[work.spec.survey] = self.mover.survey(work, self.source)
        profile = getattr(work.spec, "profile", "")
        if profile and "profile" not in changed and (path := path_among(self.files, profile)):
            tables[profile] = read_text(path)
        if tables.keys() & self.imported.files.keys():
            raise ValueError("the import has a file of that name")
        return text, tables

    def _strays(self, work: Work[Any], route: Route) -> bool:
        """A track that has been laid somewhere else, or a platform on top of an imported one."""
        if work.kind == "platform":
            name = work.spec.station or work.name
            return any(
                own.track == other.track and own.from_km < other.to_km > other.from_km < own.to_km
                for own in route.platforms
                if own.name == name
                for other in route.platforms
                if other is not own
            )
        laid = {run.name for run in route.tracks} - {r.name for r in self.imported.route.tracks}
        own = (run.name for run in self.old.tracks if run.name.startswith(work.name))
        mover = WorkMover(self.old, route)
        return not all(mover.lies_as_before(name) for name in own if name in laid)

    def take_landmarks(self) -> None:
        """A network's own are in its file, so those of the table were added."""
        marks, rows = self.source.marks if self.source.network else [], []
        for mark in marks:
            with suppress(ValueError):
                if mark.km is not None and LANDMARKS not in self.imported.files:
                    track, (km,), *_ = self.mover.posts(mark.track, [mark.km])
                    rows.append((km, mark.name, mark.kind, track))
        changes = {LANDMARKS: format_table([("km", "name", "kind", "track"), *rows])}
        try:
            if marks and LANDMARKS not in self.imported.files:  # even none, to hide a pack's
                adopt(self.imported, changes)
        except ContentError:
            rows = []
        self.kept += (names := [name for _, name, *_ in rows])
        self.left += (mark.name for mark in marks if mark.name not in names)

    def take_timetables(self) -> None:
        """One that counts kilometres needs them to mean what they did."""
        made = {fold(name) for name in self.imported.files}
        for name, path in self.account.additions(SESSION_SUFFIX, ".wrk", ".trn").items():
            if fold(name) in made:
                continue
            with suppress(ContentError):
                if self._still_holds(path, text := read_text(path)):
                    self.imported.files[name] = text
            (self.kept if name in self.imported.files else self.left).append(path.name)

    def take_edited_timetables(self) -> None:
        """If the import has made another one, the owner's goes beside it under a new name."""
        files, unrenamed = self.imported.files, self._with_imported_names
        for name, first in (self.account.as_imported or {}).items():
            path, text = path_among(self.files, name), self.account.text(name)
            if not (path and path.suffix in (SESSION_SUFFIX, ".wrk") and name in files):
                continue
            made = unrenamed(str(files[name]))
            copies = (f"{path.stem}-edited{f'-{n}' * (n > 1)}{path.suffix}" for n in count(1))
            place = name if made == unrenamed(first) else next(c for c in copies if c not in files)
            label = f"your changes to {name}"
            if text == files[name] or unrenamed(text) == unrenamed(first):
                continue
            if self._still_holds(path, text):
                files[place] = text
                self.kept.insert(0, label + f" (as {place})" * (place != name))
            else:
                self.left.append(label)

    def _with_imported_names(self, text: str) -> str:
        """A timetable follows the renaming of a station, which is no change of its own."""
        renamed = self.account.renamed
        # An old name stands for itself, as a new one may be a part of it.
        names = {was: was for was in renamed} | {now: was for was, now in renamed.items()}
        either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)({either})(?!\w)", lambda m: names[m[0]], text) if names else text

    def take_notes(self) -> None:
        """Such as a readme: any text file or table that neither the import nor the track used."""
        made = [*self.imported.files, *(self.account.as_imported or ()), REPORT]
        known = self.account.tables | set(map(fold, made))
        for name, path in self.account.additions(*NOTES).items():
            if fold(name) not in known:
                try:
                    self.imported.files[name] = read_bytes(path, MAX_TEXT_BYTES)
                    self.kept.append(name)
                except ContentError:
                    self.left.append(name)

    def _still_holds(self, path: Path, text: str) -> bool:
        is_session = path.suffix.lower() == SESSION_SUFFIX
        posts = _posts_in(text) if is_session else [(km, MAIN) for km in km_range(self.old)]
        stay = all(self._keeps_post(*post) for post in posts)
        try:
            return stay and (not is_session or self._runs(path))
        except ContentError:
            return False

    def _keeps_post(self, km: float, words: str) -> bool:
        """`words` begin with the name of its track."""
        named = (run.name for run in self.old.tracks if fold(words).startswith(fold(run.name)))
        return self.mover.keeps_post(km, max(named, key=len, default=MAIN))

    def _runs(self, session: Path) -> bool:
        with scratch_world() as app:
            load = partial(load_consist, app, near=app.content.name_of(session))
            plan = parse_session(session, None, lambda _: self.imported.route, load)
            return not any(road_problems(plan))


def _posts_in(session: str) -> set[tuple[float, str]]:
    """Each kilometre that it gives, with the words after the next `on` of its line."""
    found = _POST.findall(_PROSE.sub("", session))
    return {(float(km.replace(",", ".")), track) for km, track in found}
