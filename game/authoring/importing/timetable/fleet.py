"""The stock trains that an imported timetable uses, and which of them suits a trip."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.consist import ConsistSpec
from game.authoring.importing.timetable.graph import Floats, Halt, SectionGraph
from game.authoring.importing.timetable.patterns import Hop, StoppingPattern
from game.content.trains import load_consist
from game.formats.gtfs import EXPRESS, METRO, TRAM
from game.play.worlds import scratch_world
from systems.performance.running import run_over
from systems.performance.train import Performance, likeliest_plan, performance_of
from systems.signalling.trails import signalled_speeds

DIESEL, SHORT_TRAM, LONG_TRAM = "railcar", "tram", "light-rail"
ELECTRIC = (SHORT_TRAM, LONG_TRAM, "metro", "suburban")
LIGHT_MODES = ("tram", "light rail", "narrow gauge")
STEP_M = 20.0
LEAST_GAUGE_M = 0.7
TIGHT_M = 60.0  # only a tram takes a sharper curve
OVERHANG = 1.1  # of its platforms, that a train may be long


class StockTrain(NamedTuple):
    consist: ConsistSpec
    performance: Performance


Fleet = dict[str, StockTrain]


@lru_cache(maxsize=1)
def stock_fleet() -> Fleet:
    """Reading vehicles switches worlds, so the first call must be on the game's own thread."""
    with scratch_world() as app:
        consists = {name: load_consist(app, name) for name in (*ELECTRIC, DIESEL, "hst")}
    return {
        name: StockTrain(consist, performance_of(likeliest_plan(consist.root)))
        for name, consist in consists.items()
    }


def has_stock(graph: SectionGraph, halt: Halt) -> bool:
    """No stock train is like a horse tram, or anything on a miniature gauge."""
    route, track = graph.route, graph.route.tracks[halt.berth.track]
    rows = route.segments[track.first : track.last + 1]
    unpowered = track.mode == "tram" and not (rows["wired"] | rows["conductor"]).any()
    return not unpowered and (track.gauge_m or route.gauge_m) >= LEAST_GAUGE_M


def suitable_trains(graph: SectionGraph, fleet: Fleet, pattern: StoppingPattern) -> list[str]:
    """The best first: by the kind of line, its wires, its curves and its platforms."""
    route, halts = graph.route, pattern.halts
    points = np.concatenate([_points(graph, hop) for hop in pattern.all_hops])
    rows = route.segments[np.unique(graph.segments_at(points))]
    modes = {route.tracks[halt.berth.track].mode for halt in halts}
    tight = (np.abs(rows["curvature0"]) > 1 / TIGHT_M).any()
    if "tram" in modes or pattern.mode == TRAM:
        names = [LONG_TRAM, SHORT_TRAM]
    elif tight and modes <= {*LIGHT_MODES}:
        names = [LONG_TRAM]  # the short one is a city car, with a cab at one end only
    elif "subway" in modes or pattern.mode == METRO:
        names = ["metro", LONG_TRAM, SHORT_TRAM]
    elif "light rail" in modes:
        names = [LONG_TRAM]
    else:
        names = ["hst"] * (pattern.mode == EXPRESS)
        names += ["suburban" if rows["wired"].any() else "metro", DIESEL]
    if not (rows["wired"] | rows["conductor"]).all():
        names = [*(name for name in names if name not in ELECTRIC and name != DIESEL), DIESEL]
    lengths_m = [1000 * (halt.berth.high_km - halt.berth.low_km) for halt in halts]
    room_m = OVERHANG * np.percentile([m for m in lengths_m if m] or [np.inf], 20, method="lower")
    return [name for name in names if fleet[name].performance.length_m <= room_m] or names[-1:]


def running_s(graph: SectionGraph, train: Performance, hop: Hop, from_mps: float = 0.0) -> float:
    """Over a clear road, to a stand."""
    points = _points(graph, hop)
    rows = graph.route.segments[graph.segments_at(points)]
    grades = np.sign(points) * (rows["grade0"] + rows["grade1"]) / 2
    road = np.column_stack([rows["limit_mps"], grades, rows["curvature0"]])
    step_m = max(graph.length_m(*hop), 1.0) / (len(points) - 1)
    slowed = signalled_speeds(graph.layout, hop.trail, hop.from_point)
    for from_m, to_m, speed_mps in slowed if graph.shows_speeds else ():
        limits_mps = road[max(int(from_m / step_m), 0) : int(to_m / step_m) + 1, 0]
        np.minimum(limits_mps, speed_mps, out=limits_mps)
    behind = min(round(train.length_m / step_m), len(points))
    road = np.concatenate([np.repeat(road[:1], behind, axis=0), road])
    return float(run_over(train, road, step_m, behind, from_mps, train.top_mps).times_s[-1])


def _points(graph: SectionGraph, hop: Hop) -> Floats:
    length_m = max(graph.length_m(*hop), 1.0)
    along_m = np.linspace(0, length_m, int(length_m / STEP_M) + 3)
    return graph.points_along(hop.trail, hop.from_point, along_m)
