"""Cuts a track into segments."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.route import SEGMENT, SEGMENT_M
from components.units import GRAVITY_MPS2
from game.content.laying.alignments import given_limits
from game.content.laying.clothoids import Floats, join
from game.content.laying.limits import UNCANTED_DEFICIENCY, deficiency, posted
from game.content.laying.network_spans import MOST_TURN
from game.content.laying.track_plans import TrackPlan, TurnoutPlan
from game.formats.route_source import RouteSource
from game.formats.text import fold
from systems.core.remembering import RecentAnswers

FLAGS = {"bridge": "bridge", "tunnel": "tunnel", "wires": "wired"}
Stretches = dict[str, list[tuple[float, float]]]
_CUTS = RecentAnswers(1024)


def stretches_of(source: RouteSource, track_plan: TrackPlan) -> Stretches:
    """Where a track is on a bridge, in a tunnel or under wires."""
    names = {fold(track_plan.name), fold(track_plan.line.name)}
    found: Stretches = {flag: [] for flag in FLAGS.values()}
    for work in source.of_kind(*FLAGS):
        spec = work.spec
        if (
            spec.from_m < track_plan.to_m
            and track_plan.from_m < spec.to_m
            and fold(spec.track) in names
        ):
            found[FLAGS[work.kind]].append((spec.from_m, spec.to_m))
    if source.spec.electrified:
        found["wired"].append((track_plan.from_m, track_plan.to_m))
    for supply in track_plan.line.supplies:
        found.setdefault(supply, []).append((track_plan.from_m, track_plan.to_m))
    return found


def cut(source: RouteSource, track_plan: TrackPlan) -> NDArray[Any]:
    """The track's segments, as yet unlinked. They may be shared with an earlier laying."""
    stretches = stretches_of(source, track_plan)
    own_limits = (
        [] if track_plan.name == track_plan.line.name else given_limits(source, track_plan.name)
    )
    work = partial(_cut, track_plan, stretches, own_limits)
    if track_plan.kind in ("main", "branch"):  # too long to keep, or canted by another
        return work()
    joints = [(j.stretch_m, j.speed_mps, j.host.line.gauge_m) for j in track_plan.joints]
    own = repr((stretches, own_limits, joints, track_plan.toes_m, track_plan.speed_mps))
    return _CUTS.get((own, *track_plan.figures(track_plan.from_m, track_plan.to_m)), work)


def _cut(
    track_plan: TrackPlan, stretches: Stretches, own_limits: list[tuple[float, float, float]]
) -> NDArray[Any]:
    edges = [end for spans in stretches.values() for span in spans for end in span]
    edges += [end for limit in own_limits for end in limit[:2]]
    at_m = _cuts(track_plan, edges)
    samples = track_plan.line.beside(at_m, track_plan.offset)
    if track_plan.kind == "branch" and track_plan.joints:
        _cant_as_host(track_plan.joints[0], at_m, samples.cant)
    plan = join(samples.knots)
    segments = np.zeros(len(at_m) - 1, SEGMENT)
    length_m = segments["length_m"] = np.minimum(np.diff(plan.at_m), SEGMENT_M)
    for name, values in zip(("x", "y", "heading", "z"), (*samples.knots, samples.z), strict=True):
        segments[name] = values[:-1]
    segments["curvature0"], segments["curvature1"] = plan.start, plan.end
    for name, values in (("grade", samples.grade), ("cant", samples.cant), ("km", at_m / 1000)):
        segments[name + "0"], segments[name + "1"] = values[:-1], values[1:]
    # Whatever the grades at its ends miss of a segment's rise is shared between them.
    missed = np.diff(samples.z) / length_m - (segments["grade0"] + segments["grade1"]) / 2
    segments["grade0"] += missed
    segments["grade1"] += missed

    middle_m = (at_m[:-1] + at_m[1:]) / 2
    for flag, spans in stretches.items():
        for from_m, to_m in spans:
            segments[flag][slice(*np.searchsorted(middle_m, (from_m, to_m)))] = True
    speeds = np.full(len(segments), track_plan.speed_mps)
    for from_m, to_m, speed_mps in own_limits:
        speeds[(middle_m > from_m) & (middle_m < to_m)] = speed_mps
    segments["limit_mps"] = np.minimum(speeds, track_plan.line.limits.at(middle_m))
    for joint in track_plan.joints:
        if len(points := segments[slice(*np.searchsorted(middle_m, joint.stretch_m))]):
            _limit_points(points, joint)
    return segments


def _cant_as_host(joint: TurnoutPlan, at_m: Floats, cant: Floats) -> None:
    """Through its points a branch lies on its host's sleepers."""
    out = np.abs(at_m - joint.own_m) / joint.length_m
    inside = out < 1.001
    beside_m = at_m[inside] + (joint.at_m - joint.own_m)
    cant[inside] = joint.host.line.beside(beside_m, joint.host.offset).cant


def _limit_points(segments: NDArray[Any], joint: TurnoutPlan) -> None:
    curvature = np.r_[segments["curvature0"], segments["curvature1"]]
    lean = np.r_[segments["cant0"], segments["cant1"]] * np.sign(curvature)
    spare = np.maximum(UNCANTED_DEFICIENCY * deficiency(joint.host.line.gauge_m) + lean, 0.0)
    safe_mps = posted(np.sqrt(GRAVITY_MPS2 * spare / np.maximum(np.abs(curvature), 1e-9))).min()
    segments["limit_mps"] = min(segments["limit_mps"].min(), joint.speed_mps, safe_mps)


def _cuts(track_plan: TrackPlan, edges_m: Iterable[float]) -> Floats:
    """Where segments meet. A cut that matters less gives way to one close by that matters more."""
    line = track_plan.line
    cuts = np.unique([track_plan.from_m, track_plan.to_m, *track_plan.toes_m])
    for wanted, apart_m in (
        (track_plan.offset.breaks_m, 0.5),
        (line.plan.at_m, 1.0),
        (np.r_[line.limits.from_m, list(edges_m)], 2.0),
        (line.heights.breaks_m, 15.0),
    ):
        wanted = np.sort(wanted[(wanted > track_plan.from_m) & (wanted < track_plan.to_m)])
        if not len(wanted):
            continue
        wanted = np.concatenate([wanted[:1], wanted[1:][wanted[1:] - wanted[:-1] > apart_m]])
        after = cuts.searchsorted(wanted)
        room_m = np.minimum(wanted - cuts[after - 1], cuts[after] - wanted)
        cuts = np.sort(np.concatenate([cuts, wanted[room_m > apart_m]]))
    spans = np.searchsorted(line.plan.at_m, (cuts[:-1] + cuts[1:]) / 2) - 1
    sharpest = line.plan.sharpest[np.clip(spans, 0, len(line.plan.start) - 1)]
    # The outside of a curve, and a track that is moving across, are longer than the line.
    widest_m = np.abs(track_plan.offset.values).max()
    longest_m = np.diff(cuts) * (1 + sharpest * widest_m + 0.02 * (widest_m > 0))
    longest_m *= line.plan.scale_at((cuts[:-1] + cuts[1:]) / 2)
    counts = np.ceil(longest_m * np.maximum(1 / SEGMENT_M, sharpest / MOST_TURN) - 1e-9)
    numbers = np.r_[0, np.cumsum(np.maximum(counts, 1))]
    return np.interp(np.arange(numbers[-1] + 1), numbers, cuts)
