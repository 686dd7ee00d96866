"""The whole of an import, from the user's files to a route's. Nothing is written to disk."""

import datetime
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from components.maps import RouteMap
from components.problems import ContentError
from components.route import Route
from game.authoring.importing import input_files, tagged_railway
from game.authoring.importing.additions import keep_additions
from game.authoring.importing.as_imported import AS_IMPORTED, format_as_imported, texts_of
from game.authoring.importing.corrections import keep_corrections, uncorrected
from game.authoring.importing.downloading import TERRAIN_CREDIT, TERRAIN_TERMS, DownloadedElevation
from game.authoring.importing.elevation import Elevation
from game.authoring.importing.height_grids import height_grids
from game.authoring.importing.imported_files import (
    NETWORK,
    REPORT,
    ImportedRoute,
    TrackFiles,
    lay_files,
)
from game.authoring.importing.importer import Choices, OpenMap, choose_trace, import_line, open_map
from game.authoring.importing.old_route import OldRoute, open_old_route
from game.authoring.importing.origins import origin_of_own
from game.authoring.importing.osm_import import import_network
from game.authoring.importing.progress import ImportProgress
from game.authoring.importing.surroundings.making import import_map
from game.authoring.importing.surroundings.rivers import with_traced_rivers
from game.authoring.importing.surroundings.street_track import with_street_track
from game.authoring.importing.timetable.fleet import stock_fleet
from game.authoring.importing.timetable.making import add_timetable
from game.authoring.importing.works import plain_name
from game.authoring.new_route import check_route_id, title_from
from game.content.home import open_content
from game.content.region_files import load_region
from game.content.signal_systems import with_placing
from game.formats import heights_file, route_map
from game.formats.edits_file import Origin
from game.formats.gtfs import check_feed
from game.formats.map_reading import read_map
from game.formats.network_writing import format_network
from game.formats.osm import OSM_CREDIT, OSM_LICENCE, MapBox, osm_kind
from game.formats.osm_railway import MappedRailway, read_railway
from game.formats.station_names import core_name
from game.formats.text import fold
from systems.track.earth import Projection

_OPTIONS = {input_files.TERRAIN: "--terrain", input_files.FEED: "--gtfs"}


@dataclass(frozen=True, slots=True)
class ImportRequest:
    file: Path
    route_id: str
    choices: Choices = field(default_factory=Choices)
    box: MapBox | None = None
    between: tuple[str, str] | None = None  # two stations
    terrain: tuple[Path, ...] = ()
    gtfs: Path | None = None
    date: datetime.date | None = None  # the day of the feed's timetable
    line: str = ""  # the number or name of the one to take, from a file of lines
    whole: bool = False  # every track of such a file, where it has OpenStreetMap's tags
    download: str = ""  # the address of elevation tiles, if they are wanted
    replaces: bool = False  # the user's route of this id, whose owner's work it takes over

    @property
    def has_elevation(self) -> bool:
        return bool(self.terrain or self.download)

    @property
    def origin(self) -> Origin:
        return origin_of_own(self.route_id) if self.replaces else None


def import_route(request: ImportRequest, progress: ImportProgress) -> ImportedRoute:
    check_route_id(request.route_id)
    _check(request, progress)
    progress.stage("Reading the elevation", 0.0)
    elevation = (
        Elevation(request.terrain)
        if not request.download
        else DownloadedElevation(request.terrain, request.download, progress)
    )
    made = _track_files(request, elevation, progress)
    imported = _laid(made, request)
    if osm_kind(request.file):
        found = _surroundings(request, imported, elevation, progress)
        if _settle_street_track(made, found):
            imported = _laid(made, request)
        imported.files[request.route_id + route_map.SUFFIX] = route_map.format_map(found)
    if grids := height_grids(imported.route, elevation, progress.alive):
        imported.files[request.route_id + heights_file.SUFFIX] = heights_file.format_heights(grids)
    first, old = texts_of(imported.files), open_old_route(imported) if request.replaces else ""
    if isinstance(old, OldRoute):
        progress.stage("Keeping what you changed", max(progress.share, 0.87))
        keep_corrections(imported, old)
    corrected = texts_of(imported.files)
    add_timetable(imported, request.gtfs, request.date, stock_fleet(), progress)
    imported.files[AS_IMPORTED] = format_as_imported(uncorrected(first, corrected, imported))
    if isinstance(old, OldRoute):
        progress.stage("Keeping what you added", max(progress.share, 0.97))
        keep_additions(imported, old)
    imported.notes[:0] = old.notes() if isinstance(old, OldRoute) else [old] * bool(old)
    imported.files[REPORT] = imported.report
    return imported


def _surroundings(
    request: ImportRequest, imported: ImportedRoute, elevation: Elevation, progress: ImportProgress
) -> RouteMap:
    progress.stage("Reading the buildings, roads and water", max(progress.share, 0.8))
    whole = not (request.box or request.between)
    found, notes = import_map(request.file, imported.route, whole, progress.alive)
    if elevation.tiles:
        place = Projection(imported.route.latitude_deg, imported.route.longitude_deg or 0.0)
        mapped = found
        found = with_traced_rivers(
            found, imported.route, lambda *at: elevation.at(*place.degrees(*at))
        )
        if found is not mapped:
            notes.insert(0, "The map has no water, so a river was traced under its long bridges.")
    imported.notes += notes
    return found


def _settle_street_track(made: TrackFiles, found: RouteMap) -> bool:
    """Whether the map's roads changed any track."""
    network = made.network and with_street_track(made.network, found.ways, made.street_mapped)
    if not network or network is made.network:
        return False
    made.network, made.tables[NETWORK] = network, format_network(network)
    made.notes.append("Which light track lies in a street was judged from the roads beside it.")
    return True


def read_source_map(request: ImportRequest, progress: ImportProgress) -> MappedRailway | OpenMap:
    """A whole railway, or the lines to take one from."""
    file, role = request.file, input_files.role_of(request.file)
    progress.stage(f"Reading {file.name}", 0.05)
    if role in _OPTIONS:
        raise ContentError(file, 0, f"is not a map. Give it with {_OPTIONS[role]}, beside a map")
    if (osm_kind(file) or request.whole) and (options := _options_of_one_line(request)):
        cause = f"is taken as a whole railway, and {options[0]} is for a single line"
        raise ContentError(file, 0, f"{cause}. Keep a part with --box, or --from and --to")
    if osm_kind(file):
        return read_railway(file, request.box, progress.alive)
    source = read_map(file)
    if request.whole:
        railway = tagged_railway.railway_of(source, request.box)
        if not railway.tracks:
            cause = "has no lines tagged `railway`" + " inside the box" * bool(request.box)
            raise ContentError(file, 0, f"{cause}, which --whole needs")
        return railway
    if tagged_railway.has_layout(source):
        source.notes.append("Its sidings and second tracks are left out; --whole keeps them.")
    if not source.in_degrees and (request.box or request.has_elevation or request.gtfs):
        cause = "is in metres, with no place on Earth for a box, elevation or a timetable feed"
        raise ContentError(file, 0, f"{cause}: give its points under the headings `lat,lon`")
    return open_map(source, request.origin)


def _check(request: ImportRequest, progress: ImportProgress) -> None:
    """What can be refused before a large file is read."""
    if request.between and fold(request.between[0]) == fold(request.between[1]):
        raise ContentError("", 0, "Choose two different stations.")
    if request.gtfs and not request.gtfs.exists():
        raise ContentError(request.gtfs, 0, "there is no such file")
    if request.gtfs:
        progress.stage(f"Checking {request.gtfs.name}", 0.0)
        check_feed(request.gtfs, request.date, progress.alive)


def _options_of_one_line(request: ImportRequest) -> list[str]:
    choices = request.choices
    given = {
        "--line": request.line,
        "--reverse": choices.reverse,
        "--min-radius": choices.least_radius_m,
    }
    return [option for option, value in given.items() if value]


def _track_files(
    request: ImportRequest, elevation: Elevation, progress: ImportProgress
) -> TrackFiles:
    source, choices = read_source_map(request, progress), request.choices
    if isinstance(source, OpenMap):
        progress.stage("Fitting the curves", 0.3)
        trace = choose_trace(source, request.line, request.box, request.between)
        made = import_line(source, trace, choices, elevation if request.has_elevation else None)
    else:
        made = _whole_railway(source, request, elevation, progress)
    if not isinstance(source, OpenMap) or tagged_railway.is_from_osm(source.source):
        made.heading |= {"credit": OSM_CREDIT, "licence": OSM_LICENCE}
    made.heading["name"] = choices.name or made.heading.get("name") or title_from(request.route_id)
    made.heading["description"] = f"Imported from {plain_name(request.file.name)}."
    if where := made.projection:
        region = load_region(open_content(), where.latitude_deg, where.longitude_deg)
        made.heading["signals"] = region.rules.signalling
    if isinstance(elevation, DownloadedElevation):
        credits = (made.heading.get("credit"), TERRAIN_CREDIT)
        made.heading["credit"] = ". ".join(str(credit) for credit in credits if credit)
        made.notes.append(f"Elevation was downloaded. Its sources and terms: {TERRAIN_TERMS}")
        if elevation.missing:
            made.notes.append(f"The service lacks {elevation.missing} of its elevation tiles.")
    progress.stage("Laying the track", 0.7)
    return made


def _laid(made: TrackFiles, request: ImportRequest) -> ImportedRoute:
    imported = lay_files(made, request.route_id, request.file)
    imported.route = with_placing(open_content(), imported.route)
    if request.between:
        start, finish = (_station(imported.route, made.renamed, name) for name in request.between)
        imported.between = start, finish
    return imported


def _station(route: Route, renamed: dict[str, str], name: str) -> str:
    own = [platform.name for platform in route.platforms]
    found = [one for one in own if fold(one) == fold(name)] or [renamed.get(fold(name), "")]
    return found[0] or next((one for one in own if core_name(one) == core_name(name)), name)


def _whole_railway(
    railway: MappedRailway, request: ImportRequest, elevation: Elevation, progress: ImportProgress
) -> TrackFiles:
    choices = request.choices
    made = import_network(
        railway, elevation, progress, request.between, choices.steepest, request.origin
    )
    tracks = made.network.tracks
    for track in tracks:
        speeds_mps = track.knots["speed_mps"]
        np.minimum(speeds_mps, choices.speed_mps or np.inf, out=speeds_mps)
    if choices.gauge_m:
        tracks = [replace(track, gauge_m=0.0) for track in tracks]
    heading: dict[str, object] = {
        "network": NETWORK,
        "gauge": round((choices.gauge_m or made.gauge_m) * 1000),
        "electrified": "yes" * choices.electrified,
        "voltage": round(made.voltage_v),
        "signalling": "mixed",
    }
    network = replace(made.network, tracks=tracks)
    tables = {NETWORK: format_network(network)}
    return TrackFiles(
        made.projection, heading, [], tables, made.notes, made.renamed, network, made.street_mapped
    )
