"""Lines for a railway that has no timetable: direct ones, which between them serve each station."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from components.sessions import Berth
from game.authoring.importing.timetable.edges import way_in, way_out
from game.authoring.importing.timetable.graph import (
    RUNNING_KINDS,
    Floats,
    Halt,
    PathTree,
    SectionGraph,
)
from game.authoring.importing.timetable.patterns import Hop, StoppingPattern
from systems.track.geometry import km_range

LEAST_M, LONGEST_M = 2500.0, 250_000.0  # of a line, where there is the track for it
MOST_HALTS = 60
WINDING, SLACK_M = 1.9, 4000.0  # the longest line for a distance as the crow flies
MOST_WRONG_M = 500.0  # of running against the usual way
# Of a station, by the lines that it has already: so they run on into town, but not all the same way
WORTHS = (1.0, 0.12, 0.02, -0.06)
END_INSIDE_KM = 0.12
MOST_END_TRACKS = 16

Stations = dict[str, list[Halt]]


class LinePlanner:
    def __init__(self, graph: SectionGraph, halts: list[Halt]) -> None:
        self.graph = graph
        self.halts = [halt for halt in halts if not graph.is_against(halt)]
        self._at: dict[int, list[Halt]] = defaultdict(list)
        self._stations: Stations = defaultdict(list)
        for halt in sorted(self.halts, key=lambda halt: halt.mark):
            self._at[halt.section].append(halt)
            self._stations[self._station_of(halt)].append(halt)
        self._sections = np.array([halt.section for halt in self.halts], int)
        self._served = Counter[str]()

    def _station_of(self, halt: Halt) -> str:
        """A main line and a tramway may share a name."""
        heavy = self.graph.route.tracks[halt.berth.track].mode == "rail"
        return f"{halt.station or halt.berth} {heavy}"

    def lines(self) -> Iterator[list[StoppingPattern]]:
        """Each one's two directions, or the one that can be run. Outlying stations come first."""
        spots = {name: self.graph.spots[own[0].section] for name, own in self._stations.items()}
        middle = np.mean([*spots.values(), 0.0])
        for name in sorted(spots, key=lambda name: -abs(spots[name] - middle)):
            if name not in self._served and (out := self._line_through(self._stations[name])):
                back = self._between(out.halts[-1], out.halts[0])
                patterns = [self._to_edges(pattern) for pattern in (out, back) if pattern]
                self._served.update({self._station_of(h) for p in patterns for h in p.halts})
                yield patterns

    def _line_through(self, seeds: list[Halt]) -> StoppingPattern | None:
        worth = np.zeros(len(self.graph.exits))
        for section, halts in self._at.items():
            served = (self._served[self._station_of(halt)] for halt in halts)
            worth[section] = sum(WORTHS[min(count, len(WORTHS) - 1)] for count in served)
        tree = self.graph.tree([seed.section for seed in seeds], LONGEST_M)
        if not (onward := self._best_trail(tree, worth, seeds[0], least_m=LEAST_M)):
            onward = self._best_trail(tree, worth, seeds[0])
        if not onward:
            return None
        # The line may begin further back, but must still call at the seed.
        first = self._at[onward[0]][0]
        for halt in self._pattern(onward).halts[1:]:
            for other in self._stations[self._station_of(halt)]:
                worth[other.section] = -MOST_HALTS
        tree = self.graph.tree([first.section], LONGEST_M, backward=True)
        behind = self._best_trail(tree, worth, self._at[onward[-1]][0], fewest=1, rest=onward)
        pattern = self._pattern(behind[:0:-1] + onward)
        return pattern if len(pattern.halts) > 1 else None

    def _best_trail(
        self,
        tree: PathTree,
        worth: Floats,
        far_end: Halt,
        least_m: float = 0.0,
        fewest: int = 2,
        rest: Sequence[int] = (),
    ) -> list[int]:
        """With `fewest` stations or more. It does not loop round and return to one.

        One train must suit both it and the `rest` of its line.
        """
        graph, ends = self.graph, self._sections[np.isfinite(tree.costs[self._sections])]
        crow_m = np.abs(graph.spots[ends] - graph.spots[far_end.section])
        along_m, wrong_m = (tree.totals(each)[ends] for each in (graph.lengths_m, graph.wrong_m))
        worths = tree.totals(worth)[ends] - (along_m - crow_m).clip(0) / 5000 - wrong_m / 400
        ends_m = graph.lengths_m[ends]
        direct = (along_m - ends_m < WINDING * crow_m + SLACK_M) & (wrong_m < MOST_WRONG_M)
        direct &= crow_m >= least_m
        for end in ends[direct][np.argsort(-worths[direct], kind="stable")].tolist():
            if graph.suits_no_train([*(trail := tree.trail(end)), *rest]):
                continue
            names = [self._station_of(h) for section in trail for h in self._at.get(section, ())]
            visits = [name for n, name in enumerate(names) if name not in names[n - 1 : n]]
            if fewest <= len(set(visits)) == len(visits) <= MOST_HALTS:
                return trail
        return []

    def _between(self, start: Halt, end: Halt) -> StoppingPattern | None:
        starts, ends = (self._stations[self._station_of(halt)] for halt in (start, end))
        tree = self.graph.tree([halt.section for halt in starts], 2 * LONGEST_M)
        reached = [halt.section for halt in ends if np.isfinite(tree.costs[halt.section])]
        for section in sorted(reached, key=tree.costs.item):
            if self.graph.suits_no_train(trail := tree.trail(section)):
                continue
            pattern = self._pattern(trail)
            if len(pattern.halts) > 1 and self.graph.wrong_m[trail].sum() < 2 * MOST_WRONG_M:
                return pattern
        return None

    def _pattern(self, trail: list[int]) -> StoppingPattern:
        pattern, last, called = StoppingPattern([], []), 0, set[str]()
        for index, section in enumerate(trail):
            for halt in self._at.get(section, ()):
                if self._station_of(halt) not in called:
                    if pattern.halts:
                        sections = tuple(trail[last : index + 1])
                        pattern.hops.append(Hop(sections, pattern.halts[-1].mark, halt.mark))
                    pattern.halts.append(halt)
                    called.add(self._station_of(halt))
                    last = index
        return pattern

    def _to_edges(self, pattern: StoppingPattern) -> StoppingPattern:
        """A main line comes from beyond the map, unless that is by way of other stations."""
        first, last = pattern.halts[0], pattern.halts[-1]
        if self.graph.route.tracks[first.berth.track].mode == "rail" and first.station:
            pattern.entry = self._if_open(way_in(self.graph, first, None), first)
        if self.graph.route.tracks[last.berth.track].mode == "rail" and last.station:
            pattern.exit = self._if_open(way_out(self.graph, last, None), last)
        return pattern

    def _if_open(self, hop: Hop | None, own: Halt) -> Hop | None:
        passed = (
            halt for section in (hop.trail if hop else ()) for halt in self._at.get(section, ())
        )
        marks = {self._station_of(halt) for halt in passed if hop and _lies_on(hop, halt)}
        return hop if marks <= {self._station_of(own)} else None


def _lies_on(hop: Hop, halt: Halt) -> bool:
    behind = halt.section == hop.trail[0] and halt.mark < hop.from_point
    return not behind and not (halt.section == hop.trail[-1] and halt.mark > hop.to_point)


def platform_halts(graph: SectionGraph) -> list[Halt]:
    berths = ((p.name, Berth(p.track, p.from_km, p.to_km)) for p in graph.route.platforms)
    return [halt for name, berth in berths for halt in graph.halts_in(name, berth)]


def end_halts(graph: SectionGraph) -> list[Halt]:
    """Near each end of the longest tracks, for a railway that has no two stations to join."""
    tracks = graph.route.tracks
    lengths_km = [np.ptp(km_range(graph.route, track)) for track in range(len(tracks))]
    longest, *others = sorted(range(len(tracks)), key=lambda track: -lengths_km[track])
    running = (t for t in others if tracks[t].kind in RUNNING_KINDS)
    others = [t for t in running if 1000 * lengths_km[t] > 2 * LEAST_M][:MOST_END_TRACKS]
    return [halt for track in (longest, *others) for halt in _halts_at_ends(graph, track)]


def _halts_at_ends(graph: SectionGraph, track: int) -> list[Halt]:
    low_km, high_km = km_range(graph.route, track)
    inside_km = min(END_INSIDE_KM, (high_km - low_km) / 3)
    low_km += inside_km
    posts_km = np.linspace(low_km, min(high_km - inside_km, low_km + LONGEST_M / 1250), 41)
    spots = graph.spots_at(np.array([graph.layout.point_beside(km, track) for km in posts_km]))
    crow_m = np.abs(spots - spots[0])  # on a circle, the far side is the other end
    direct = 1000 * (posts_km - low_km) < WINDING * crow_m + SLACK_M / 2
    berths = (Berth(track, km, km) for km in posts_km[[0, (crow_m * direct).argmax()]].tolist())
    return [halt for berth in berths for halt in graph.halts_in("", berth)]
