"""The files that an import makes, and putting them in the user's folder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from components.problems import ContentError
from components.route import Route
from game.authoring.packs.keeping import replace_route
from game.content.home import open_content, user_folder
from game.content.laying.build import build_route
from game.content.routes import ROUTES, route_figures, route_file
from game.formats import heights_file, route_map
from game.formats.ini import set_value
from game.formats.network import Network
from game.formats.route_file import VERSION
from game.formats.route_source import RouteSource, read_source
from game.formats.sessions import SESSION_SUFFIX
from game.formats.text import read_bytes
from systems.core.content import STOCK, child, content_key
from systems.track.earth import Projection

NETWORK, REPORT = "network.txt", "import-report.txt"
STRAIGHT_M = 100_000.0  # of radius
MOST_KEPT_BYTES = 1 << 30
# Files that hold an import's track or map, or name places on it
_OF_THE_TRACK = (
    ".dat", ".csv", ".txt", ".wrk", ".trn", SESSION_SUFFIX, route_map.SUFFIX, heights_file.SUFFIX,
)  # fmt: skip


@dataclass(eq=False)
class TrackFiles:
    """What either importer makes of a map."""

    projection: Projection | None
    heading: dict[str, object] = field(default_factory=dict)  # keys of [route]; empty ones are left
    sections: list[str] = field(default_factory=list)
    tables: dict[str, str] = field(default_factory=dict)  # by name
    notes: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)  # stations, by the folded names they lost
    network: Network | None = None  # that of its table, if it is a whole railway
    street_mapped: Sequence[np.ndarray] = ()  # as NetworkWriter has it


@dataclass(eq=False)
class ImportedRoute:
    files: dict[str, str | bytes]  # by name in the route's folder
    route: Route
    notes: list[str]  # what was guessed or left out
    between: tuple[str, str] | None = None  # the stations asked for, as the route names them
    has_through_trip: bool = False  # its timetable has one from the first of them to the second
    local_train: str = ""  # a consist that calls at both of them, and can run on all the track

    @property
    def summary(self) -> str:
        figures = route_figures(self.route)
        stations = len({platform.name for platform in self.route.platforms})
        facts = [f"{stations} station{'s' * (stations != 1)}"]
        if len(self.route.tracks) > 1:
            junctions = f"{figures['turnouts']:,} junction{'s' * (figures['turnouts'] != 1)}"
            return ", ".join([f"{figures['track_km']:,.1f} km of track", junctions, *facts])
        radius_m, grade = figures["min_radius_m"], figures["max_grade_percent"]
        curve = f"sharpest curve {radius_m} m" if _bends(radius_m) else "straight"
        return ", ".join(
            [f"{figures['length_km']:.1f} km", curve, f"steepest grade {grade:.1f}%", *facts]
        )

    @property
    def report(self) -> str:
        route = self.route
        heading = [f"{route.name}: {self.summary}", route.description, route.credit, route.licence]
        return "\n".join([*filter(None, heading), "", *self.notes, ""])


def _bends(radius_m: object) -> bool:
    return isinstance(radius_m, float) and radius_m < STRAIGHT_M


def source_of(route_id: str, text_of: Callable[[str], str | bytes | None]) -> RouteSource:
    """`text_of` takes the name of a file in the route's folder, which need not be written yet."""

    def read(name: str) -> tuple[str, str] | None:
        return (text, name) if isinstance(text := text_of(name), str) else None

    return read_source(str(text_of(f"{route_id}.dat") or ""), route_file(route_id), read)


def lay_files(made: TrackFiles, route_id: str, source: Path) -> ImportedRoute:
    """Reads the files back as the game will, so that an import that ends is a route that opens."""
    text, heading = "", {"version": VERSION, "name": "", "description": "", **made.heading}
    if made.projection:
        heading["latitude"] = f"{made.projection.latitude_deg:.5f}"
        heading["longitude"] = f"{made.projection.longitude_deg:.5f}"
    for key, value in heading.items():
        text = set_value(text, "route", key, str(value)) if value else text
    files: dict[str, str | bytes] = {**made.tables}
    files[f"{route_id}.dat"] = "\n".join([text, *made.sections])
    try:
        route = build_route(source_of(route_id, files.get), route_id)
    except ContentError as error:
        cause = f"cannot be made into a route: {error.problems[0].cause}"
        raise ContentError(source, 0, cause) from None
    return ImportedRoute(files, route, made.notes)


def own_folder(route_id: str) -> Path | None:
    """That of the user's route of this id, if there is one."""
    folder = child(user_folder(), f"{ROUTES}/{route_id}")
    return folder if folder and folder.is_dir() else None


def replaced_files(route_id: str) -> dict[str, Path]:
    """By name in the route's folder: the user's own, over those of any pack.

    An editor saves only what it changed. A stock route that nobody has touched gives none.
    """
    content, folder = open_content(), f"{ROUTES}/{route_id}"
    found = {n[len(folder) + 1 :]: path for n in content.names(folder) if (path := content.find(n))}
    return {} if all(path.is_relative_to(STOCK) for path in found.values()) else found


def path_among(files: Mapping[str, Path], name: str) -> Path | None:
    wanted = content_key(name)
    return next((path for own, path in files.items() if content_key(own) == wanted), None)


def save_import(route_id: str, files: Mapping[str, str | bytes]) -> tuple[Path, list[Path]]:
    """As `replace_route`, but the old route's land edits stay, with their models and pictures."""
    kept = {}
    if folder := own_folder(route_id):
        for path in folder.rglob("*"):
            if path.is_file() and path.suffix.lower() not in _OF_THE_TRACK:
                kept[path.relative_to(folder).as_posix()] = read_bytes(path, MOST_KEPT_BYTES)
    return replace_route(route_id, {**kept, **files})
