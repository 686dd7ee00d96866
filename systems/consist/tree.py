"""Builds segments, with the bounds that let an outsize one be refused before it is drawn."""

from collections.abc import Iterable

from components.consist import MAX_LEVELS, MAX_TRAIN_CARS, ConsistItem, SegmentSpec
from components.vehicle import PhysicsSpec, Vehicle


def make_segment(
    id: str,
    type: str,
    items: Iterable[ConsistItem],
    weights: tuple[float, ...] = (),
    max_speed_mps: float = 0.0,
) -> SegmentSpec:
    """Raises ValueError if it could give too many cars, or is nested too deeply."""
    items = tuple(item for item in items if type != "list" or most_cars(item))
    possible = [item for at, item in enumerate(items) if not weights or weights[at]]
    cars, lengths = list(map(most_cars, possible)), list(map(_longest_m, possible))
    most = sum(cars) if type == "list" else max(cars, default=0)
    longest_m = sum(lengths) if type == "list" else max(lengths, default=0.0)
    inner = (item.source.levels for item in items if isinstance(item.source, SegmentSpec))
    levels = 1 + max(inner, default=0)
    if most > MAX_TRAIN_CARS:
        raise ValueError(f"this can give {most} cars; the limit is {MAX_TRAIN_CARS}")
    if levels > MAX_LEVELS:
        raise ValueError(f"segments are nested over the limit of {MAX_LEVELS} levels")
    return SegmentSpec(id, type, items, weights, max_speed_mps, most, longest_m, levels)


def most_cars(item: ConsistItem) -> int:
    return item.count * (1 if isinstance(item.source, Vehicle) else item.source.most_cars)


def _longest_m(item: ConsistItem) -> float:
    source = item.source
    each_m = source[PhysicsSpec].length_m if isinstance(source, Vehicle) else source.longest_m
    return item.count * each_m
