"""The user's route that an import replaces, and the account of what becomes of their work."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from components.problems import ContentError
from components.route import Route
from game.authoring.importing.as_imported import AS_IMPORTED, Texts, read_as_imported
from game.authoring.importing.imported_files import (
    REPORT,
    ImportedRoute,
    own_folder,
    path_among,
    replaced_files,
    source_of,
)
from game.authoring.packs.keeping import REMOVED_ROUTES
from game.content.laying.build import build_route, build_what_fits
from game.content.routes import ROUTES
from game.formats.route_source import RouteSource
from game.formats.text import first_few, fold, read_text
from systems.core.content import STOCK
from systems.track.earth import projection_of

MOST_KEPT_NAMED, MOST_LOST_NAMED = 12, 200
WAY_BACK = (
    f"The old route is whole in the folder '{REMOVED_ROUTES}'."
    f" To go back to it, put it in '{ROUTES}' in place of this one."
)
WAY_BACK_TO_PACK = (
    f"The old route is still in its pack. To go back to it, take this one out of '{ROUTES}'."
)
NOT_AS_IMPORTED = (
    f"The old route's {AS_IMPORTED} is missing, damaged or from a newer GlobalRail, so any changes"
    " that you made to its imported track and timetable are only in the old route."
)


@dataclass(eq=False)
class OldRoute:
    files: dict[str, Path]  # by name in its folder
    source: RouteSource
    route: Route
    as_imported: Texts | None  # None if that is not known
    tables: set[str]  # the folded names of the files that its track is laid from
    kept: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)  # stations, by their imported names
    taken_over: set[str] = field(default_factory=set)  # headings of the `.dat` file, so far

    def text(self, name: str) -> str:
        """Empty if there is no such file, or it cannot be read."""
        try:
            return read_text(path) if (path := path_among(self.files, name)) else ""
        except ContentError:
            return ""

    def additions(self, *suffixes: str) -> dict[str, Path]:
        """Its files of these kinds, other than the game's."""
        return {
            name: path
            for name, path in self.files.items()
            if path.suffix.lower() in suffixes and not path.is_relative_to(STOCK)
        }

    def notes(self) -> list[str]:
        kept = first_few([*dict.fromkeys(self.kept)], MOST_KEPT_NAMED)
        lost = first_few([*dict.fromkeys(self.lost)], MOST_LOST_NAMED)
        notes = {
            f"These no longer fit, and are only in the old route: {lost}.": self.lost,
            NOT_AS_IMPORTED: not self.as_imported,
            f"Your own work is kept: {kept}.": self.kept,
        }
        return [*(note for note, holds in notes.items() if holds), _way_back(self.route.id)]


def open_old_route(imported: ImportedRoute) -> OldRoute | str:
    """Or else a note of why only its land can be kept; empty if the user has no such route."""
    if not (files := replaced_files(imported.route.id)):
        return ""

    tables: set[str] = set()

    def read(name: str) -> str | None:
        tables.add(fold(name))
        return read_text(path) if (path := path_among(files, name)) else None

    why = "was not imported"
    try:
        if path_among(files, REPORT):
            source = source_of(imported.route.id, read)
            route = build_what_fits(source, imported.route.id)[0]
            if projection_of(route) and projection_of(imported.route):
                first = read_as_imported(path_among(files, AS_IMPORTED))
                return OldRoute(files, source, route, first, tables)
            why = "or the new one has no place on Earth"
    except ContentError:
        why = "cannot be read"
    return f"The old route {why}, so only its land is kept. {_way_back(imported.route.id)}"


def _way_back(route_id: str) -> str:
    return WAY_BACK if own_folder(route_id) else WAY_BACK_TO_PACK


def source_with(imported: ImportedRoute, changes: Mapping[str, str]) -> RouteSource:
    return source_of(imported.route.id, {**imported.files, **changes}.get)


def adopt(imported: ImportedRoute, changes: Texts, route: Route | None = None) -> None:
    """Raises ContentError, and changes nothing, unless the route can be laid with these files."""
    route = route or build_route(source_with(imported, changes), imported.route.id)
    imported.files |= changes
    imported.route = replace(route, placing=imported.route.placing)
