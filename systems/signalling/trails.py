"""The sections that a train would take with the line to itself, for the screens and editors."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from components.railway import Goal
from systems.signalling.aspects import through_points
from systems.signalling.layout import Layout
from systems.signalling.paths import Paths

INSIDE_M = 1e-3


def trail_to(paths: Paths, under: Sequence[int], goals: tuple[Goal, ...]) -> list[int]:
    """The sections beyond those under a train, as far as the first of its goals."""
    leg, trail = paths.leg_of(goals), [under[-1]]
    if leg and set(under).isdisjoint(leg.goal.sections):
        while link := paths.best_link(trail[-1], leg):
            trail.append(link.section)
    return trail[1:]


def signalled_speeds(
    layout: Layout, trail: Sequence[int], from_point: float
) -> Iterator[tuple[float, float, float]]:
    """From each signal that slows a train to the last points of its block, and to what speed.

    Distances are from `from_point`, which is in the first section.
    """
    sections = [layout.sections[number] for number in trail]
    lengths_m = (section.length_m for section in sections[1:])
    exits_m = list(accumulate(lengths_m, initial=sections[0].exit - from_point))
    signals = [n for n, section in enumerate(sections) if section.guard is not None]
    for first, last in pairwise([*signals, len(trail) - 1]):
        speed_mps, points_m = through_points(layout, tuple(trail[first : last + 1]))
        if points_m:
            yield exits_m[first], exits_m[first] + points_m, speed_mps


def ends_between(layout: Layout, stretches: Iterable[tuple[float, float]]) -> list[int]:
    """The end by which each segment is entered, along stretches from one point to another."""
    ends: list[int] = []
    for start, finish in stretches:
        first = layout.place_of(start + INSIDE_M)
        last = layout.place_of(max(finish - INSIDE_M, start + INSIDE_M))
        for segment in range(first.segment, last.segment + first.direction, first.direction):
            if (end := 2 * segment + (first.direction < 0)) not in ends[-1:]:
                ends.append(end)
    return ends


def ends_along(layout: Layout, sections: Iterable[int]) -> list[int]:
    spans = map(layout.sections.__getitem__, sections)
    return ends_between(layout, ((section.entry, section.exit) for section in spans))
