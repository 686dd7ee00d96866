"""Tracks that turn a train round: a balloon loop, and a triangle."""

import cmath
import math
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from game.content.laying.clothoids import Knots, join
from game.content.laying.curves import EASEMENT_S
from game.content.laying.free_tracks import FreeTrack, chain_through, checked, plan_free
from game.content.laying.links import link_between
from game.content.laying.toes import Toe, take_toe, toe_at
from game.content.laying.track_plans import TrackPlans
from game.content.laying.turns import Ray, corners_of_arc, eased_corners
from game.formats.free_sections import BalloonSpec
from game.formats.route_file import HEADINGS, SIDES, Work
from game.formats.route_source import RouteSource

BALLOON_RADIUS_M = 200.0
RADII_ROUND = 10.0  # a balloon's length, unless it is given
LEAD_TURN = math.radians(20)  # away from the track that a balloon leaves
LEAD_STRAIGHT_M = 40.0
TRIANGLE_BASE_M = 400.0
SHORTEST_BASE_M = 60.0


def lay_balloon(track_plans: TrackPlans, work: Work[Any], source: RouteSource) -> None:
    """At a buffer stop it carries the track on. Elsewhere it has a lead, off points of its own."""
    spec = replace(work.spec, location=work.spec.location or work.name)
    toe = _balloon_toe(track_plans, spec)
    hand, first_m = SIDES[spec.side] * toe.direction, spec.first_m
    first_m = toe.at_m if first_m is None else first_m
    fitting_m = spec.length_m / RADII_ROUND if spec.length_m else math.inf
    radius_m = spec.radius_m or min(BALLOON_RADIUS_M, fitting_m)
    gauge_m = toe.host.line.gauge_m
    balloon_knots(toe.ray, spec, hand, radius_m, gauge_m)  # or it would leave its lead behind
    if not toe.is_at_end:
        wide_m = hand * (radius_m + EASEMENT_S * spec.speed_mps / LEAD_TURN)
        [corner] = corners_of_arc(toe.ray, wide_m, hand * LEAD_TURN)
        onward_m = abs(corner - toe.ray.at) + LEAD_STRAIGHT_M
        end = corner + onward_m * toe.ray.moved(0, 0, hand * LEAD_TURN).forward
        knots = chain_through(
            [toe.ray.at, corner, end], [radius_m], spec.speed_mps, toe.host.line.gauge_m
        )
        free = FreeTrack(f"{work.name} Lead", "link", spec, toe.host, checked(knots, first_m))
        lead = track_plans.add(plan_free(track_plans, replace(free, toes=(toe, None)), source))
        toe, first_m = toe_at(lead, lead.to_m, 1), lead.to_m
    plan = checked(balloon_knots(toe.ray, spec, hand, radius_m, gauge_m), first_m)
    free = FreeTrack(work.name, "balloon", spec, toe.host, plan, (toe, toe))
    track_plans.add(plan_free(track_plans, free, source))


def _balloon_toe(track_plans: TrackPlans, spec: BalloonSpec) -> Toe:
    host, way = track_plans.find(spec.off), HEADINGS.get(spec.heading, 0)
    if spec.at_m is None:
        way = way or (-1 if host.is_joined(1) else 1)
        if host.is_joined(way):
            raise ValueError(f"needs `km`, since '{host.name}' has no buffer stop to carry on from")
        return take_toe(host, host.to_m if way > 0 else host.from_m, way)
    return take_toe(host, spec.at_m, way or (1 if 2 * spec.at_m > host.from_m + host.to_m else -1))


def balloon_knots(ray: Ray, spec: BalloonSpec, hand: int, radius_m: float, gauge_m: float) -> Knots:
    """Straight out, round to one side, and back through a reverse curve."""
    shape = _BalloonShape(hand, radius_m, spec.speed_mps, gauge_m)
    wanted_m = spec.length_m or RADII_ROUND * radius_m
    least_m, straight_m = _straight_for(shape, wanted_m)
    if least_m > wanted_m and spec.length_m and spec.radius_m:
        raise ValueError(f"must be at least {math.ceil(least_m)} m long, or have a smaller radius")
    return _with_straight(ray, shape, straight_m)


class _BalloonShape(NamedTuple):
    hand: int
    radius_m: float
    speed_mps: float
    gauge_m: float


@lru_cache(maxsize=32)  # the editor lays the route again after every change
def _with_straight(ray: Ray, shape: _BalloonShape, straight_m: float) -> Knots:
    hand, radius_m, speed_mps, gauge_m = shape
    far = ray.moved(straight_m, 0, math.pi)
    back = eased_corners(ray, far, (hand, -hand), radius_m, EASEMENT_S * speed_mps) or []
    return chain_through([ray.at, *back[::-1], ray.at], [radius_m] * len(back), speed_mps, gauge_m)


@lru_cache(maxsize=32)
def _straight_for(shape: _BalloonShape, wanted_m: float) -> tuple[float, float]:
    """The least length of such a balloon, and the straight that gives it the wanted one."""

    def length_m(straight_m: float) -> float:
        return float(join(_with_straight(Ray(0j, 0.0), shape, straight_m)).at_m[-1])

    low_m, high_m = 2.1 * shape.radius_m + 2 * EASEMENT_S * shape.speed_mps, wanted_m
    least_m = length_m(low_m)
    while high_m - low_m > 0.5:
        middle_m = (low_m + high_m) / 2
        low_m, high_m = (low_m, middle_m) if length_m(middle_m) > wanted_m else (middle_m, high_m)
    return least_m, max(low_m, high_m)


def lay_triangle(track_plans: TrackPlans, work: Work[Any], source: RouteSource) -> None:
    """A stem square to the base, and a leg to it from each way."""
    spec = replace(work.spec, location=work.spec.location or work.name)
    host = track_plans.find(spec.off)
    to_m = spec.from_m + TRIANGLE_BASE_M if spec.to_m is None else spec.to_m
    low_m, high_m = sorted((spec.from_m, to_m))
    if high_m - low_m < SHORTEST_BASE_M:
        raise ValueError(f"needs at least {SHORTEST_BASE_M:g} m between `from` and `to`")
    toes = take_toe(host, low_m, 1), take_toe(host, high_m, -1)
    half, hand = (toes[1].ray.at - toes[0].ray.at) / 2, SIDES[spec.side]
    outward = 1j * hand * half / abs(half)
    # The apex is where each leg can be one arc, even on a curved base.
    lean = sum(cmath.phase(toe.ray.forward / outward) * toe.direction for toe in toes) * -hand / 2
    apex = toes[0].ray.at + half + outward * abs(half) / math.tan(lean / 2 or math.pi / 4)
    ends = [apex, apex + outward * spec.length_m]
    plan = checked(chain_through(ends, [], spec.speed_mps, host.line.gauge_m), high_m)
    level = [(high_m, (toes[0].z + toes[1].z) / 2)]
    stem = FreeTrack(work.name, "siding", spec, host, plan, heights=level)
    foot = toe_at(track_plans.add(plan_free(track_plans, stem, source)), high_m, -1)
    for toe, letter in zip(toes, "AB", strict=True):
        leg = link_between(f"{work.name} {letter}", "link", spec, toe, foot)
        track_plans.add(plan_free(track_plans, leg, source))
