"""The step of an import that writes the session `ID-timetable`."""

import datetime
from dataclasses import replace
from pathlib import Path

import numpy as np

from components.problems import ContentError
from components.route import Platform, Route
from game.authoring.importing.imported_files import NETWORK, ImportedRoute, source_of
from game.authoring.importing.progress import ImportProgress
from game.authoring.importing.timetable.chaining import Chaining
from game.authoring.importing.timetable.clockface import Clockface
from game.authoring.importing.timetable.equipping import Outfitter
from game.authoring.importing.timetable.feed_trips import feed_trips, match_feed
from game.authoring.importing.timetable.fleet import Fleet
from game.authoring.importing.timetable.graph import SectionGraph
from game.authoring.importing.timetable.matching import TripMatcher
from game.authoring.importing.timetable.patterns import Trip
from game.authoring.importing.timetable.stop_places import StopPlaces
from game.authoring.importing.timetable.writing import session_text
from game.authoring.importing.works import plain_name
from game.content.home import open_content
from game.content.laying.build import build_route
from game.content.signal_systems import shown_speeds
from game.formats.gtfs import read_feed
from game.formats.ini import MAX_INI_BYTES, MAX_INI_LINES
from game.formats.network_file import parse_network
from game.formats.network_writing import format_network
from game.formats.sessions import MOST_SERVICES, SESSION_SUFFIX
from systems.signalling.sectioning import make_layout
from systems.track.earth import projection_of

TOO_MUCH = "Keep a smaller part of the railway"


def timetable_name(route_id: str) -> str:
    return f"{route_id}-timetable"


def add_timetable(
    imported: ImportedRoute,
    feed_file: Path | None,
    date: datetime.date | None,
    fleet: Fleet,
    progress: ImportProgress,
) -> None:
    """A feed may add platforms to the route too."""
    progress.stage("Placing the signals", max(progress.share, 0.88))
    outfitter = _outfitter(imported.route, fleet)
    if feed_file:
        outfitter, trips, date = _from_feed(imported, outfitter, feed_file, date, progress)
        about = f"The trips of {date}, from {plain_name(feed_file.name)}"
    else:
        progress.stage("Making up a timetable", max(progress.share, 0.93))
        trips, about = Clockface(outfitter, progress.alive).trips(), "A made-up service, all day"
        lines = len({trip.symbol.partition("-")[0] for trip in trips})
        if not trips:
            imported.notes.append("No stock train has room to run here, so there is no timetable.")
            return
        made = f"{len(trips):,} trips on {lines} line{'s' * (lines != 1)}"
        imported.notes.append(f"No feed was given, so a timetable of {made} was made up.")
    if chained := Chaining(outfitter, trips).chain():
        imported.notes.append(f"{chained:,} trips are worked by the train of an earlier one.")
    heading = {"name": f"{imported.route.name} timetable", "description": about}
    through = [trip for trip in trips if imported.between and trip.leads(*imported.between)]
    imported.has_through_trip = bool(through)
    imported.local_train = _local_train(imported, trips)
    heading |= {"date": str(date)} if date else {}
    text = session_text(outfitter.graph.layout, heading, trips, through or trips)
    if len(text.encode()) > MAX_INI_BYTES or text.count("\n") > MAX_INI_LINES:
        cause = f"has more here than a timetable holds, which is {MAX_INI_BYTES >> 20} MB"
        raise ContentError(feed_file or "", 0, f"{cause}. {TOO_MUCH}")
    imported.files[timetable_name(imported.route.id) + SESSION_SUFFIX] = text


def _local_train(imported: ImportedRoute, trips: list[Trip]) -> str:
    route, patterns = imported.route, {trip.pattern for trip in trips}
    running = np.array([run.kind in ("main", "branch") for run in route.tracks])
    rows = route.segments[running[route.segments["track"]]]
    calling = (
        {p.consist for p in patterns if any(halt.station == name for halt in p.halts)}
        for name in imported.between or ("",)
    )
    is_electrified = (rows["wired"] | rows["conductor"]).all()
    return min(set.intersection(*calling), default="") if is_electrified else ""


def _outfitter(route: Route, fleet: Fleet) -> Outfitter:
    shows_speeds = bool(shown_speeds(open_content(), route))
    return Outfitter(SectionGraph(make_layout(route), shows_speeds), fleet)


def _from_feed(
    imported: ImportedRoute,
    outfitter: Outfitter,
    file: Path,
    date: datetime.date | None,
    progress: ImportProgress,
) -> tuple[Outfitter, list[Trip], datetime.date]:
    if (projection := projection_of(imported.route)) is None:
        raise ContentError(file, 0, "cannot be matched to a route that has no place on Earth")
    progress.stage(f"Reading {file.name}", max(progress.share, 0.9))
    places = StopPlaces(outfitter.graph, projection)
    feed = read_feed(file, date, places.holds, progress.alive)
    progress.stage("Laying the trips on the track", max(progress.share, 0.95))
    matches = match_feed(TripMatcher(outfitter.graph, places), feed, progress.alive)
    if places.supplied:
        _add_platforms(imported, places.supplied)
        outfitter = _outfitter(imported.route, outfitter.fleet)
        places = StopPlaces(outfitter.graph, projection)  # signals, and so sections, may move
        matches = match_feed(TripMatcher(outfitter.graph, places), feed, progress.alive)
    trips, notes = feed_trips(outfitter, feed, matches, progress.alive)
    if not trips:
        raise ContentError(file, 0, f"has no trip on {feed.date} that fits this railway's track")
    if len(trips) > MOST_SERVICES:
        cause = f"has {len(trips):,} trips here, and the limit is {MOST_SERVICES:,}"
        raise ContentError(file, 0, f"{cause}. {TOO_MUCH}")
    imported.notes += [*feed.notes, *notes, f"{plain_name(file.name)} has a licence of its own."]
    return outfitter, trips, feed.date


def _add_platforms(imported: ImportedRoute, platforms: list[Platform]) -> None:
    files, route = imported.files, imported.route
    name = f"{route.id}.dat"
    if NETWORK in files:
        network = parse_network(str(files[NETWORK]), NETWORK)
        files[NETWORK] = format_network(
            replace(network, platforms=[*network.platforms, *platforms])
        )
    else:
        files[name] = str(files[name]) + "".join(
            f"\n[platform {p.name} at {p.from_km:.3f}]\nstation = {p.name}\n"
            f"from = {p.from_km:.3f}\nto = {p.to_km:.3f}\n"
            for p in platforms
        )
    source = source_of(route.id, files.get)
    imported.route = replace(build_route(source, route.id), placing=route.placing)
    count = f"{len(platforms):,} platform{'s' * (len(platforms) != 1)}"
    imported.notes.append(f"The feed has stops where the map has none: {count} supplied.")
