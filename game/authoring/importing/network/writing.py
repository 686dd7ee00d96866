"""Names the tracks and junctions, and gives everything its track and kilometre."""

from collections.abc import Iterator

import numpy as np

from components.route import Landmark, Platform, SignalSite
from game.authoring.importing.network.graph import TrackGraph
from game.authoring.importing.network.knots import RunKnots
from game.authoring.importing.network.locating import RunLocator
from game.authoring.importing.network.naming import (
    NEAR_STATION_M,
    RUNNING,
    StationSpot,
    TrackNamer,
    UniqueNames,
    UnnamedTrack,
)
from game.authoring.importing.network.posts import find_posts
from game.authoring.importing.network.runs import RunJunction, RunLeg
from game.authoring.importing.network.stations import MappedStation, RunPlatform
from game.authoring.importing.network.tracks import RunTrack
from game.authoring.importing.works import plain_name
from game.content.laying.clothoids import Floats
from game.formats.network import Network, NetworkJunction, NetworkTrack, TrackLeg, new_knots
from game.formats.station_names import short_name

SHORTEST_PLATFORM_M = 12.0


class NetworkWriter:
    def __init__(
        self, graph: TrackGraph, locator: RunLocator, knots: RunKnots, tracks: list[RunTrack]
    ) -> None:
        self.graph, self.locator, self.knots, self.tracks = graph, locator, knots, tracks
        self.km, self.ways = find_posts(graph, knots, locator)
        self.track_of = np.zeros(len(knots.runs), int)  # by span
        for number, track in enumerate(tracks):
            self.track_of[track.first : track.last] = number
        self.street_mapped: list[np.ndarray] = []  # for each knot of each track that is written
        self._stations: list[str] = []
        self._station_at = np.zeros(0, complex)

    def network(
        self,
        junctions: list[RunJunction],
        stations: list[MappedStation],
        heights_m: Floats,
        line_titles: dict[str, str],
    ) -> Network:
        self._stations = [station.name for station in stations]
        self._station_at = np.array([station.points[0][0] for station in stations], complex)
        laid = [(p, b) for s in stations for b in s.berths for p in self._platform(s.name, b)]
        platforms, parts = [platform for platform, _ in laid], self.graph.parts()
        run_parts = parts[[run.vertices[0] for run in self.locator.fitted.runs]]
        unnamed = list(self._unnamed(laid, run_parts.tolist()))
        spots = [
            StationSpot(station.name, at, run_parts[spot.run], self.locator.way(spot).light)
            for station in stations
            for at, spot, _ in station.points
        ]
        return Network(
            list(self._tracks(heights_m, unnamed, TrackNamer(spots, line_titles).names(unnamed))),
            list(self._junctions(junctions)),
            platforms,
            list(self._crossings()),
            list(self._signals()),
        )

    def _locality(self, at: complex, reach_m: float = NEAR_STATION_M) -> str:
        gaps_m = np.abs(self._station_at - at)
        return self._stations[gaps_m.argmin()] if gaps_m.min(initial=np.inf) < reach_m else ""

    def _post(self, run: int, along_m: float) -> tuple[int, float]:
        own = self.knots.of(run)
        posts_m = self.knots.along_m[own]
        span = own.start + min(max(int(posts_m.searchsorted(along_m)) - 1, 0), len(posts_m) - 2)
        return int(self.track_of[span]), float(np.interp(along_m, posts_m, self.km[own]))

    def _platform(self, name: str, berth: RunPlatform) -> Iterator[Platform]:
        number, _ = self._post(berth.run, (berth.from_m + berth.to_m) / 2)
        low_km, high_km = sorted(self.km[[self.tracks[number].first, self.tracks[number].last]])
        ends = [self._post(berth.run, end_m)[1] for end_m in (berth.from_m, berth.to_m)]
        from_km, to_km = max(min(ends), low_km + 1e-3), min(max(ends), high_km - 1e-3)
        if 1000 * (to_km - from_km) > SHORTEST_PLATFORM_M:
            yield Platform(name, number, from_km, to_km, berth.side * self.ways[berth.run])

    def _unnamed(
        self, platforms: list[tuple[Platform, RunPlatform]], parts: list[int]
    ) -> Iterator[UnnamedTrack]:
        served: dict[int, dict[str, str]] = {}  # each track's stations, and its number at each
        for platform, berth in platforms:
            served.setdefault(platform.track, {})[platform.name] = berth.number
        for number, track in enumerate(self.tracks):
            own, calls = self.knots.of(track.run), served.get(number, {})
            at = self.knots.at[track.first : track.last + 1]
            at = at[:: track.direction or self.ways[track.run]]
            kind = track.kind(len(at) == own.stop - own.start, bool(calls))
            station, platform_number = next(iter(calls.items())) if len(calls) == 1 else ("", "")
            yield UnnamedTrack(
                *(track.way, kind, at, track.length_m, bool(track.direction), parts[track.run]),
                *(station, track.way.track_ref * (kind != "slip") or platform_number),
            )

    def _tracks(
        self, heights_m: Floats, unnamed: list[UnnamedTrack], names: list[tuple[str, str]]
    ) -> Iterator[NetworkTrack]:
        knots, with_trams = self.knots, {own.part for own in unnamed if own.way.mode == "tram"}
        for track, own, (name, line) in zip(self.tracks, unnamed, names, strict=True):
            way, up = track.way, self.ways[track.run]
            order = np.arange(track.first, track.last + 1)[::up]
            at, heading = knots.at[order], np.angle(up * knots.forward[order])
            rows = new_knots(at.real, at.imag, heights_m[order], heading)
            rows["km"][0] = self.km[order[0]]
            spans = [knots.ways[span] for span in np.minimum(order, np.roll(order, -1))[:-1]]
            spans.append(spans[-1])
            for column in ("speed_mps", "bridge", "tunnel", "street"):
                rows[column] = [getattr(span, column) for span in spans]
            self.street_mapped.append(np.array([span.street_mapped for span in spans]))
            for supply in ("wired", "conductor"):
                rows[supply] = [span.supply == supply for span in spans]
            on_sight = way.mode in ("tram", "light rail") or way.service in ("yard", "spur")
            on_sight |= way.light and own.part in with_trams
            location = own.station or self._locality(at[len(at) // 2])
            location *= own.kind not in RUNNING
            yield NetworkTrack(
                *(name, rows, own.kind, line, location, track.direction * up),
                *(on_sight, way.mode, way.gauge_m, way.voltage_v),
            )

    def _leg(self, knot: int, way: int) -> TrackLeg:
        number = int(self.track_of[knot - (way < 0)])
        track = self.tracks[number]
        up = self.ways[track.run]
        return TrackLeg(number, knot - track.first if up > 0 else track.last - knot, way * up)

    def _junctions(self, junctions: list[RunJunction]) -> Iterator[NetworkJunction]:
        def leg(run_leg: RunLeg) -> TrackLeg:
            return self._leg(self.knots.index(run_leg), run_leg.way)

        names = UniqueNames()
        for junction in junctions:
            pairs = tuple((leg(a), leg(b)) for a in junction.sides[0] for b in junction.sides[1])
            place = self._locality(self.graph.at[junction.vertex], 4 * NEAR_STATION_M)
            ref = plain_name(self.graph.tags.get(junction.vertex, {}).get("ref", ""))
            name = (
                names.new(f"{short_name(place)} points {ref}".strip(), bool(ref))
                if pairs[1:]
                else ""
            )
            yield NetworkJunction(name, pairs)

    def _on_track(self, kind: str) -> Iterator[tuple[int, int, int, dict[str, str]]]:
        for vertex, tags in self.graph.tags.items():
            if tags.get("railway") == kind and vertex in self.locator.on_track:
                run, index = self.locator.on_track[vertex]
                if 0 < index < len(self.locator.fitted.runs[run].ways):
                    yield vertex, run, index, tags

    def _crossings(self) -> Iterator[Landmark]:
        names = UniqueNames()
        for vertex, number, index, tags in self._on_track("level_crossing"):
            run = self.locator.fitted.runs[number]
            if not (run.ways[index].street or run.ways[index].tunnel):
                own = plain_name(tags.get("name", ""))
                place = own or short_name(self._locality(self.graph.at[vertex])) or "Level"
                track, km = self._post(number, run.along_m[index])
                name = place if "crossing" in place.casefold().split() else f"{place} crossing"
                yield Landmark(names.new(name, bool(own)), km, "crossing", track)

    def _signals(self) -> Iterator[SignalSite]:
        names = UniqueNames()
        for vertex, number, index, tags in self._on_track("signal"):
            run = self.locator.fitted.runs[number]
            has = {k for k in ("main", "combined", "distant") if f"railway:signal:{k}" in tags}
            facing = {"forward": 1, "backward": -1}.get(tags.get("railway:signal:direction", ""))
            if has and facing and not run.ways[index].light:
                ref = plain_name(tags.get("ref", "").partition(";")[0])
                stem = f"{self._locality(self.graph.at[vertex])} {ref or 'signal'}".strip()
                direction = facing * run.forward[index] * self.ways[number]
                kind = "distant" if has == {"distant"} else "main"
                post = self._post(number, run.along_m[index])
                yield SignalSite(names.new(stem, bool(ref)), *post, direction, kind)
