"""Every step from a graph of mapped track to a network, in order."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from game.authoring.importing.network.directions import LEFT, find_directions
from game.authoring.importing.network.fitting import FittedRuns
from game.authoring.importing.network.graph import TrackGraph, drop_scraps
from game.authoring.importing.network.heights import HeightProblem
from game.authoring.importing.network.junctions import find_passages
from game.authoring.importing.network.knots import RunKnots, place_knots
from game.authoring.importing.network.locating import RunLocator
from game.authoring.importing.network.runs import RunJunction, find_runs
from game.authoring.importing.network.slips import lay_slips
from game.authoring.importing.network.splines import Spots
from game.authoring.importing.network.stations import MappedPlace, MappedStation, find_stations
from game.authoring.importing.network.tracks import cut_tracks
from game.authoring.importing.network.writing import NetworkWriter
from game.authoring.importing.progress import ImportProgress
from game.content.laying.clothoids import Floats
from game.formats.network import Network

MOST_ATTEMPTS = 8
NO_STATIONS = (
    "The map names no station. An Overpass reply has them only if its query asks for their nodes"
    " and ends in `out;`, not `out skel;`."
)


@dataclass(eq=False)
class MappedNetwork:
    graph: TrackGraph
    stops: list[MappedPlace]
    platforms: list[MappedPlace]
    sides: tuple[int, int]  # on which the trains and the trams of this place usually run
    ground: Callable[[Spots], Floats]  # NaN where it is not known
    steepest: float | None = None
    line_titles: dict[str, str] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)  # stations, by the folded names they lost
    notes: list[str] = field(default_factory=list)  # what was guessed
    faults: list[tuple[complex, str]] = field(default_factory=list)  # and left out, and where
    street_mapped: list[np.ndarray] = field(default_factory=list)  # as NetworkWriter has it


def assemble(mapped: MappedNetwork, progress: ImportProgress) -> Network:
    """Raises ValueError if no track is left that a train can run on."""
    graph, notes = mapped.graph, mapped.notes
    progress.stage("Fitting the curves", 0.2)
    drop_scraps(graph)
    doubles, singles, unsure = lay_slips(graph)
    fitted, knots, junctions = _fit(mapped, progress)
    progress.stage("Finding the stations", 0.45)
    locator = RunLocator(fitted)
    directions, sides = find_directions(fitted, mapped.sides)
    stops = [
        s._replace(vertex=s.vertex if s.vertex in locator.on_track else None) for s in mapped.stops
    ]
    stations = find_stations(locator, stops, mapped.platforms, sides)
    mapped.renamed = {name: s.name for s in stations for name in s.other_names}
    writer = NetworkWriter(graph, locator, knots, cut_tracks(fitted, knots, directions))
    progress.stage("Working out the heights", 0.55)
    ground_m, problem = mapped.ground(knots.at), HeightProblem(fitted, knots, junctions)
    heights_m = problem.solve(
        ground_m, _at_platforms(knots, stations), mapped.steepest, progress.alive
    )

    berths = [berth.mapped for station in stations for berth in station.berths]
    for light in sorted({way.light for way in fitted.ways}):
        side = "left" if sides[light] == LEFT else "right"
        notes.append(f"{'Trams and light railways' if light else 'Trains'} keep to the {side}.")
    guessed_km = knots.length_m[[not way.speed_mapped for way in knots.ways]].sum() / 1000
    unknown = np.isnan(ground_m)
    unknown_km = knots.length_m[unknown].sum() / 1000 * (not unknown.all())
    notes += [
        "No elevation data covers the track, so its open stretches are level."
    ] * unknown.all().item()
    notes += [NO_STATIONS] * (not stations)
    for count, one, many in (
        (round(guessed_km), "", "km of track have no mapped limit, and take a usual one."),
        (
            berths.count(False),
            "platform is not on the map, and was supplied.",
            "platforms are not on the map, and were supplied.",
        ),
        (doubles, "double slip was laid.", "double slips were laid."),
        (
            unsure,
            "of them is mapped as single, but nothing shows its side.",
            "of them are mapped as single, but nothing shows their sides.",
        ),
        (
            singles,
            "single slip was laid, on the side that the tracks round it suggest.",
            "single slips were laid, each on the side that the tracks round it suggest.",
        ),
        (
            sum(len(station.other_names) > 0 for station in stations),
            "station has several names on the map, and was given one.",
            "stations have several names on the map, and were given one.",
        ),
        (
            problem.flyovers,
            "pair of tracks was made to clear each other.",
            "pairs of tracks were made to clear each other.",
        ),
        (round(unknown_km), "", "km of track have no elevation data, and take the nearest height."),
    ):
        notes += [f"{count:,} {one if one and count == 1 else many}"] * bool(count)
    mapped.street_mapped = writer.street_mapped
    return writer.network(junctions, stations, heights_m, mapped.line_titles)


def _fit(
    mapped: MappedNetwork, progress: ImportProgress
) -> tuple[FittedRuns, RunKnots, list[RunJunction]]:
    """Track that no curve can follow is taken out, and the rest is fitted again."""
    graph = mapped.graph
    for _ in range(MOST_ATTEMPTS):
        runs, junctions = find_runs(graph, find_passages(graph))
        if not runs:
            raise ValueError("holds no track that is long enough for a train")
        fitted = FittedRuns(runs, progress.alive)
        knots = place_knots(fitted)
        unfit = {int(knots.runs[span]): span for span in knots.unfit().tolist()}
        if not unfit:
            return fitted, knots, junctions
        for number, span in unfit.items():
            run = runs[number]
            edge = int(run.edges_at(knots.along_m[span : span + 2].mean()))
            graph.part(*run.vertices[edge : edge + 2])
            mapped.faults.append((knots.at[span], "track bends too sharply for any train"))
        drop_scraps(graph)
    raise ValueError("has track that is too tangled to lay; try a smaller box")


def _at_platforms(knots: RunKnots, stations: list[MappedStation]) -> np.ndarray:
    found = np.zeros(len(knots.runs), bool)
    for berth in (berth for station in stations for berth in station.berths):
        (first, last), _ = knots.spans_at(np.full(2, berth.run), np.array(berth[1:3]))
        found[first : last + 1] = True
    return found
