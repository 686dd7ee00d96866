"""A route's files from the railway in an OpenStreetMap extract."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from components.problems import ContentError
from game.authoring.importing.elevation import Elevation
from game.authoring.importing.network.assembly import MappedNetwork, assemble
from game.authoring.importing.network.corridor import keep_between
from game.authoring.importing.network.directions import usual_sides
from game.authoring.importing.network.graph import TrackGraph, graph_of
from game.authoring.importing.network.namesakes import standing_of
from game.authoring.importing.network.naming import line_titles
from game.authoring.importing.network.splines import Spots
from game.authoring.importing.network.stations import MappedPlace
from game.authoring.importing.origins import projection_for
from game.authoring.importing.progress import ImportProgress
from game.authoring.importing.works import plain_name
from game.content.laying.clothoids import Floats
from game.formats.edits_file import Origin
from game.formats.network import Network
from game.formats.osm_railway import MappedRailway, MappedWay, is_stop
from game.formats.station_names import core_name
from game.formats.text import fold, suggest
from systems.track.earth import Projection

MAX_TRACK_KM = 5000  # of what is kept
MOST_FAULTS = 200  # that the report lists


@dataclass(eq=False)
class ImportedNetwork:
    network: Network
    projection: Projection
    gauge_m: float  # those of most of the track
    voltage_v: float
    notes: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)  # as MappedNetwork has it
    street_mapped: list[np.ndarray] = field(default_factory=list)  # likewise


def import_network(
    railway: MappedRailway,
    elevation: Elevation,
    progress: ImportProgress,
    between: tuple[str, str] | None = None,
    steepest: float | None = None,
    origin: Origin = None,
) -> ImportedNetwork:
    """`between` names two stations, and keeps only the track along the ways between them."""
    ends = [_named(railway, name) for name in between or ()]
    on_track = [node for way in railway.tracks for node in way.nodes if node in railway.places]
    middle = np.concatenate(ends) if ends else np.array([railway.places[n] for n in on_track])
    projection = projection_for(middle[:, 0], middle[:, 1], origin)
    places = dict(zip(railway.places, _flat(projection, [*railway.places.values()]), strict=True))
    graph = graph_of(railway, places)
    if between and not keep_between(graph, *(np.array(_flat(projection, end)) for end in ends)):
        raise ContentError(railway.file, 0, f"has no track from {between[0]} to {between[1]}")
    if (length_km := graph.length_m() / 1000) > MAX_TRACK_KM:
        cause = f"has {length_km:,.0f} km of track, and the limit is {MAX_TRACK_KM:,} km"
        raise ContentError(railway.file, 0, f"{cause}: keep a box, or two stations' line")

    def ground(at: Spots) -> Floats:
        return elevation.at(*projection.degrees(at.real, at.imag))

    mapped = MappedNetwork(
        graph,
        _stops(railway, places, graph),
        _outlines(railway.platforms, places),
        usual_sides(projection.longitude_deg, projection.latitude_deg),
        ground,
        steepest,
        line_titles(railway),
    )
    try:
        network = assemble(mapped, progress)
    except ValueError as error:
        raise ContentError(railway.file, 0, str(error)) from None
    notes = mapped.notes + _left_out(railway, mapped, projection)
    if elevation.voids:
        notes.append(f"{elevation.voids:,} voids in the elevation files were filled.")
    made = _with_usual_figures(replace(network, file=railway.file), projection, notes)
    return replace(made, renamed=mapped.renamed, street_mapped=mapped.street_mapped)


def station_names(railway: MappedRailway) -> dict[str, list[tuple[float, float]]]:
    """Each station's points, in degrees. The most trusted names come first."""
    found: dict[str, list[tuple[float, float]]] = {}
    nodes = [MappedWay([node], tags) for node, tags in railway.node_tags.items() if is_stop(tags)]
    for way in sorted((*nodes, *railway.stations), key=lambda way: -standing_of(way.tags)):
        if name := plain_name(way.tags.get("name", "")):
            node = next(node for node in way.nodes if node in railway.places)
            found.setdefault(name, []).append(railway.places[node])
    return found


def _named(railway: MappedRailway, name: str) -> Floats:
    stations = station_names(railway)
    for key in (fold, core_name):
        if found := [
            at for own, spots in stations.items() if key(own) == key(name) for at in spots
        ]:
            return np.array(found)
    cause = f"has no station '{name[:60]}'{suggest(name, stations)}"
    raise ContentError(Path(railway.file), 0, cause)


def _flat(projection: Projection, degrees: Floats | list[tuple[float, float]]) -> list[complex]:
    x, y = projection.flatten(*np.array(degrees).T)
    return [*(x + 1j * y).tolist()]


def _stops(
    railway: MappedRailway, places: dict[int, complex], graph: TrackGraph
) -> list[MappedPlace]:
    vertices = {graph.at[vertex]: vertex for vertex in graph.tags}
    return [
        MappedPlace(np.array([places[node]]), tags, vertex)
        for node, tags in railway.node_tags.items()
        for vertex in [vertices.get(places[node])]
        if is_stop(tags) or (vertex is not None and tags.get("public_transport") == "stop_position")
    ] + _outlines(railway.stations, places)


def _outlines(ways: list[MappedWay], places: dict[int, complex]) -> list[MappedPlace]:
    return [
        MappedPlace(np.array([places[n] for n in w.nodes if n in places]), w.tags) for w in ways
    ]


def _left_out(railway: MappedRailway, mapped: MappedNetwork, projection: Projection) -> list[str]:
    notes = [
        f"{n:,} {kind} {'way was' if n == 1 else 'ways were'} left out."
        for kind, n in sorted(railway.other_kinds.items())
    ]
    for at, cause in mapped.faults[:MOST_FAULTS]:
        longitude, latitude = projection.degrees(at.real, at.imag)
        notes.append(f"Left out at {latitude:.5f}, {longitude:.5f}: {cause}.")
    return notes


def _with_usual_figures(
    network: Network, projection: Projection, notes: list[str]
) -> ImportedNetwork:
    """Only the tracks whose gauge or voltage is not the route's state their own."""
    gauges, voltages = Counter[float](), Counter[float]()
    for track in network.tracks:
        length_m = np.hypot(np.diff(track.knots["x"]), np.diff(track.knots["y"])).sum()
        gauges[track.gauge_m] += round(length_m)
        voltages[track.voltage_v] += round(length_m) * bool(track.voltage_v)
    gauge_m, voltage_v = gauges.most_common(1)[0][0], voltages.most_common(1)[0][0]
    tracks = [
        replace(
            track,
            gauge_m=track.gauge_m * (track.gauge_m != gauge_m),
            voltage_v=track.voltage_v * (track.voltage_v != voltage_v),
        )
        for track in network.tracks
    ]
    return ImportedNetwork(replace(network, tracks=tracks), projection, gauge_m, voltage_v, notes)
