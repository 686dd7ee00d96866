"""What a train must stop for: cars, a wreck, a buffer stop, a signal at stop, or its mark."""

from typing import NamedTuple

import esper

from components.train import Train
from game.screens.displays.stop_board import mark_name
from systems.signalling.lookout import signals_ahead
from systems.track.geometry import path_ahead
from systems.traffic.railway_view import stops_along
from systems.train.formation import end_of
from systems.train.placing import cars_along
from systems.train.wreckage import wreck_ahead_m


class Obstruction(NamedTuple):
    distance_m: float
    kind: str  # cars, wreck, buffer, signal or mark
    name: str  # as it is called
    cars: tuple[tuple[float, float], ...] = ()  # the distances to each one's ends


def obstructions(train: int, end: int, reach_m: float) -> list[Obstruction]:
    """Off one end of a train as the points lie, the nearest first."""
    front, found = end_of(train, end), []
    path, by_train = path_ahead(front, reach_m), dict[int, list[tuple[float, float]]]()
    for near_m, far_m, other in cars_along(front, reach_m, train):
        by_train.setdefault(other, []).append((near_m, far_m))
    for other, cars in by_train.items():
        name = esper.component_for_entity(other, Train).name
        found.append(Obstruction(max(0.0, cars[0][0]), "cars", name, tuple(cars)))
    if (wreck_m := wreck_ahead_m(front, reach_m)) <= reach_m:
        found.append(Obstruction(wreck_m, "wreck", "Wreck"))
    if path.edges_m[-1] < reach_m:
        found.append(Obstruction(max(0.0, float(path.edges_m[-1])), "buffer", "Buffer stop"))
    for distance_m, signal in signals_ahead(train, reach_m, end):
        if not signal.proceed:
            found.append(Obstruction(distance_m, "signal", "Stop signal"))
    for stop in stops_along(train, end, path):
        if 0 < stop.distance_m <= reach_m:
            found.append(Obstruction(stop.distance_m, "mark", mark_name(train, stop.name)))
    return sorted(found)
