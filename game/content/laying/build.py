"""From a route's source to a `Route`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from components.problems import ContentError, Problem, raise_any
from components.route import Route
from game.content.laying import lineside
from game.content.laying.alignments import main_line
from game.content.laying.branches import lay_branch
from game.content.laying.crossings import lay_diamond, lay_slip
from game.content.laying.linking import link_plans
from game.content.laying.links import lay_link
from game.content.laying.network_tracks import LaidNetwork
from game.content.laying.parallel import lay_crossover, lay_loop, lay_second, lay_yard
from game.content.laying.segments import FLAGS
from game.content.laying.track_plans import TrackPlans
from game.content.laying.turning import lay_balloon, lay_triangle
from game.formats.free_sections import FREE_SECTIONS
from game.formats.network import NetworkTrack
from game.formats.route_file import TRACK_SECTIONS, Work
from game.formats.route_source import RouteSource

DEFAULT_LATITUDE_DEG = 45.0


def build_route(source: RouteSource, route_id: str, folder: str = "") -> Route:
    """Raises ContentError with every work that cannot be laid."""
    route, _, problems = build_what_fits(source, route_id, folder)
    raise_any(problems)
    return route


def build_what_fits(
    source: RouteSource,
    route_id: str,
    folder: str = "",
    like: tuple[RouteSource, Route, TrackPlans] | None = None,
) -> tuple[Route, TrackPlans, list[Problem]]:
    """The route without the works that are at fault. Only a faulty main line or network raises.

    `like` is a faultless earlier laying, whose track is shared if only its lineside differs.
    """
    spec, problems = source.spec, list[Problem]()
    if like and _of_the_track(like[0]) == _of_the_track(source):
        _, old, track_plans = like
        segments, tracks, junctions = old.segments, old.tracks, old.junctions
        if source.network:
            track_plans, first = (
                track_plans.with_lineside_of(source.network),
                track_plans.network_first,
            )
            locations = {n: own.location for n, own in enumerate(source.network.tracks, first)}
            tracks = tuple(
                run
                if locations.get(n, run.location) == run.location
                else replace(run, location=locations[n])
                for n, run in enumerate(tracks)
            )
    else:
        track_plans = TrackPlans(
            main_line(source) if source.main_survey else None,
            LaidNetwork(source.network, source) if source.network else None,
        )
        problems += _lay_tracks(track_plans, source)
        segments, tracks, junctions = link_plans(source, track_plans)
    platforms, signals = lineside.fittings(source, track_plans, problems)
    latitude_deg, longitude_deg = _origin(source)
    route = Route(
        route_id,
        spec.name or route_id,
        segments,
        tracks,
        junctions,
        lineside.landmarks(source, track_plans, platforms, problems),
        platforms,
        signals,
        signalling=spec.signalling,
        signal_system=spec.signals,
        folder=folder,
        description=spec.description,
        gauge_m=spec.gauge_m,
        latitude_deg=latitude_deg,
        line_voltage_v=spec.voltage_v,
        longitude_deg=longitude_deg,
        credit=spec.credit,
        licence=spec.licence,
        trackside=lineside.trackside(source, track_plans, problems),
    )
    return route, track_plans, sorted(problems, key=lambda problem: (problem.file, problem.line))


def _of_the_track(source: RouteSource) -> tuple[object, ...]:
    """All that laying it depends on."""
    works = source.of_kind(*TRACK_SECTIONS, "limit", *FLAGS)
    heights = {
        name: [(point.km, point.height_m) for point in points if point.height_m is not None]
        for name, points in [("", source.profile), *source.profiles.items()]
    }
    named = [(work.kind, work.name, work.spec) for work in works]
    network = source.network and (source.network.junctions, [*map(_course, source.network.tracks)])
    return source.spec, network, source.surveys, heights, named


def _course(track: NetworkTrack) -> tuple[object, ...]:
    """Its location is only a station's name."""
    figures = track.on_sight, track.mode, track.gauge_m, track.voltage_v
    return track.name, track.kind, track.line, track.direction, *figures, track.knots.tobytes()


def _origin(source: RouteSource) -> tuple[float, float | None]:
    spec, survey = source.spec, source.main_survey
    if spec.latitude is not None:
        return spec.latitude, spec.longitude
    if survey and survey.latitude_deg is not None:
        return survey.latitude_deg, survey.longitude_deg
    return DEFAULT_LATITUDE_DEG, None


def _lay_tracks(track_plans: TrackPlans, source: RouteSource) -> list[Problem]:
    """In the file's order, except that a track waits for those that it joins.

    One that runs where it will also waits for all that can be laid without it, so that it finds
    the tracks that it crosses, and so that adding it changes the number of no other.
    """
    layers: dict[str, Callable[[TrackPlans, Work[Any]], None]] = {
        "second": lay_second,
        "loop": lay_loop,
        "siding": lay_loop,
        "yard": lay_yard,
        "crossover": lay_crossover,
        "branch": partial(lay_branch, source=source),
        "link": partial(lay_link, source=source),
        "balloon": partial(lay_balloon, source=source),
        "triangle": partial(lay_triangle, source=source),
        "diamond": partial(lay_diamond, source=source),
        "slip": partial(lay_slip, source=source),
    }
    problems: list[Problem] = []
    waiting = source.of_kind(*TRACK_SECTIONS)
    while waiting:
        ready = [w for w in waiting if track_plans.has(w.spec.off) and track_plans.has(_onto(w))]
        ready = [work for work in ready if work.kind not in FREE_SECTIONS] or ready or waiting
        for work in ready:
            try:
                layers[work.kind](track_plans, work)
            except ValueError as error:
                problems += work.error(str(error)).problems
            except ContentError as error:
                problems += error.problems
        done = set(map(id, ready))
        waiting = [work for work in waiting if id(work) not in done]
    return problems


def _onto(work: Work[Any]) -> str:
    return str(getattr(work.spec, "onto", work.spec.off))
