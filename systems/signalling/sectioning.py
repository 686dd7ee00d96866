"""Cuts a route into sections: at its junctions, wherever tracks foul, and at its main signals."""

import itertools
import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.route import END, Route
from systems.signalling.lanes import find_lanes
from systems.signalling.layout import NOTHING, Layout, Link, SignalPost, TrackSection
from systems.signalling.mixed_siting import signal_posts
from systems.signalling.sight_exits import sight_exits
from systems.signalling.siting import RUNNING_LINES, PlainTrack, Ruler
from systems.track.fouled import foulings_of
from systems.track.junctions import ends_of, legs_of

TOE_M = 20.0  # a junction takes up at least this much of each of its tracks
ZONE_STEP_M = 10.0  # a junction's zone reaches to a whole number of these
SLIVER_M = 0.5  # cuts that are closer than this are one
ON_SIGHT_M = 50.0  # a train on sight is given the track in pieces this long
SLOW_OVERLAP_M, FAST_OVERLAP_M = 50.0, 180.0
SLOW_BRAKING_M = 700.0  # a signal that trains can stop at within this has the shorter overlap

Joints = dict[tuple[int, int], list[tuple[int, int]]]  # pairs of ends, and the lies that join them


class Zone(NamedTuple):
    """Between these points a train claims a junction or a fouling."""

    low: float
    high: float
    claim: int


class LayoutSurvey(NamedTuple):
    """What is known before the track is cut into sections."""

    ruler: Ruler
    joints: Joints
    pieces: list[float]
    fouled: list[Zone]
    at_junctions: list[Zone]
    taken: list[Zone]
    plain: list[PlainTrack]
    posts: list[SignalPost]


def make_layout(route: Route, signalled: bool = True) -> Layout:
    return _layout(route, signalled)


def posts_of(route: Route) -> list[SignalPost]:
    """Those of its layout, for half of the work."""
    return _survey(route, True).posts


def _survey(route: Route, signalled: bool) -> LayoutSurvey:
    ruler, joints = Ruler(route), _joints(route)
    edges = {ruler.starts[run.first] for run in route.tracks} | {ruler.starts[-1]}
    pieces = sorted(edges | {abs(ruler.exit_by(end)) for pair in joints for end in pair})
    fouled = sorted(
        Zone(*side, claim)
        for claim, fouling in enumerate(foulings_of(route), len(route.junctions))
        for side in fouling
    )
    at_junctions = _junction_zones(ruler, pieces, fouled)
    taken = _union([*at_junctions, *fouled])
    plain = _plain_tracks(ruler, pieces, taken, joints)
    posts = (
        signal_posts(ruler, plain, sight_exits(ruler, pieces, joints, plain)) if signalled else []
    )
    return LayoutSurvey(ruler, joints, pieces, fouled, at_junctions, taken, plain, posts)


@lru_cache(maxsize=1)  # a session's file is checked on the layout that its game then uses
def _layout(route: Route, signalled: bool) -> Layout:
    ruler, joints, pieces, fouled, at_junctions, taken, plain, posts = _survey(route, signalled)
    cuts = [point for low, high, _ in (*at_junctions, *taken) for point in (low, high)]
    cuts = _merged(pieces, cuts + [abs(post.point) for post in posts if post.kind == "main"])
    overlaps = [post.point + overlap_m(post.braking_m) for post in posts if post.kind == "main"]
    cuts = _merged(cuts, _lying_in(plain, [*map(abs, overlaps)]) + _short_cuts(ruler, plain))
    layout = Layout(route, ruler.starts, _sections(ruler, cuts), posts)
    _mask(layout, [*at_junctions, *fouled])
    _link(layout, ruler, joints, set(pieces))
    _post_signals(layout)
    _number_pieces(layout, plain)
    find_lanes(layout)
    return layout


def _number_pieces(layout: Layout, plain: list[PlainTrack]) -> None:
    for piece in plain:
        inset_m = min(SLIVER_M, (piece.high - piece.low) / 2)
        first, last = map(layout.section_at, (piece.low + inset_m, piece.high - inset_m))
        for way in (range(first, last + 1), range(layout.back(last), layout.back(first) + 1)):
            layout.plain.append(way)
            for number in way:
                layout.sections[number].piece = way


def _joints(route: Route) -> Joints:
    """Every connection other than that of one segment to the next in plain track."""
    joints: Joints = defaultdict(list)
    for number, junction in enumerate(route.junctions):
        for lie, pair in enumerate(junction.pairs):
            joints[min(pair), max(pair)].append((number, lie))
    for run in route.tracks:
        for end in (2 * run.first, 2 * run.last + 1):
            if (other := int(route.segments[f"link{end & 1}"][end >> 1])) != END:
                joints.setdefault((min(end, other), max(end, other)), [])
    return joints


def _junction_zones(ruler: Ruler, pieces: list[float], fouled: list[Zone]) -> list[Zone]:
    """A stub before each toe, and along each leg as far as it fouls another track."""
    zones, runs = [], _union(fouled)
    for number, junction in enumerate(ruler.route.junctions):
        for end in ends_of(junction):
            start, way, reach_m = abs(ruler.exit_by(end)), 1 - 2 * (end & 1), TOE_M
            limit = pieces[bisect_left(pieces, start) + way]
            run = _around(runs, start + way * 2 * SLIVER_M)
            if run and len(legs_of(junction, end)) == 1:
                fouls_m = abs((run.high if way > 0 else run.low) - start)
                reach_m = max(TOE_M, ZONE_STEP_M * math.ceil(fouls_m / ZONE_STEP_M))
            finish = start + way * min(reach_m, abs(limit - start))
            zones.append(Zone(min(start, finish), max(start, finish), number))
    return zones


def _union(zones: list[Zone]) -> list[Zone]:
    runs: list[Zone] = []
    for zone in sorted(zones):
        if not runs or zone.low > runs[-1].high:
            runs.append(zone)
        elif zone.high > runs[-1].high:
            runs[-1] = Zone(runs[-1].low, zone.high, runs[-1].claim)
    return runs


def _around(runs: list[Zone], point: float) -> Zone | None:
    before = bisect_right(runs, (point, math.inf)) - 1
    return runs[before] if before >= 0 and point <= runs[before].high else None


def _lying_in(plain: list[PlainTrack], points: list[float]) -> list[float]:
    lows = [piece.low for piece in plain]
    return [p for p in points if (n := bisect_right(lows, p)) and p < plain[n - 1].high]


def _plain_tracks(
    ruler: Ruler, pieces: list[float], taken: list[Zone], joints: Joints
) -> list[PlainTrack]:
    """What is left of the tracks between their junctions and diamonds."""
    joined = {end for pair in joints for end in pair}
    ends = (end for run in ruler.route.tracks for end in (2 * run.first, 2 * run.last + 1))
    buffers = {ruler.exit_by(end) for end in ends if end not in joined}
    plain = []
    for low, high in itertools.pairwise(sorted({*pieces, *(p for z in taken for p in z[:2])})):
        if high - low > SLIVER_M and not _around(taken, (low + high) / 2):
            track = ruler.track_at((low + high) / 2)
            plain.append(PlainTrack(track, low, high, -low not in buffers, high not in buffers))
    return plain


def _short_cuts(ruler: Ruler, plain: list[PlainTrack]) -> list[float]:
    """Track that is run on sight is cut short, and a circle into quarters."""
    cuts: list[float] = []
    for piece in plain:
        on_sight = ruler.is_on_sight(piece.track)
        longest_m = ON_SIGHT_M if on_sight else ruler.longest_block_m(piece.track)
        count = math.ceil((piece.high - piece.low) / longest_m)
        cuts += [piece.low + (piece.high - piece.low) * n / count for n in range(1, count)]
    return cuts


def overlap_m(braking_m: float) -> float:
    return SLOW_OVERLAP_M if braking_m < SLOW_BRAKING_M else FAST_OVERLAP_M


def _merged(fixed: list[float], cuts: list[float]) -> list[float]:
    points, edges = np.unique(cuts), np.array(fixed)
    after = np.clip(np.searchsorted(edges, points), 1, len(edges) - 1)
    apart = np.minimum(abs(points - edges[after - 1]), abs(points - edges[after])) > SLIVER_M
    kept: list[float] = []
    for cut in points[apart].tolist():
        if not kept or cut - kept[-1] > SLIVER_M:
            kept.append(cut)
    return sorted(fixed + kept)


def _sections(ruler: Ruler, cuts: list[float]) -> list[TrackSection]:
    """Both ways between each two cuts, in the order of their points."""
    firsts, low_kms = ruler.segments_and_kms(np.array(cuts[:-1]) + 1e-6)
    lasts, high_kms = ruler.segments_and_kms(np.array(cuts[1:]) - 1e-6)
    paces = (1 / np.maximum(ruler.route.segments["limit_mps"], 1.0)).tolist()
    ways = [(run.direction, ruler.is_on_sight(n)) for n, run in enumerate(ruler.route.tracks)]
    up, down, backs = [], [], [-cut for cut in cuts]
    rows = zip(firsts, lasts, low_kms, high_kms, strict=True)
    for n, (first, last, low_km, high_km) in enumerate(rows):
        track, count = ruler.tracks[first], last + 1 - first
        limit_mps = count / sum(paces[first : last + 1])
        grade, (running, on_sight) = sum(ruler.grades[first : last + 1]) / count, ways[track]
        ends = cuts[n], cuts[n + 1], low_km, high_km
        up.append(TrackSection(track, *ends, limit_mps, grade, running, on_sight))
        ends = backs[n + 1], backs[n], high_km, low_km
        down.append(TrackSection(track, *ends, limit_mps, -grade, -running, on_sight))
    return down[::-1] + up


def _mask(layout: Layout, zones: list[Zone]) -> None:
    count, claims = len(layout.sections), defaultdict[int, list[int]](list)
    lows, highs = (np.array([zone[side] for zone in zones]) for side in (0, 1))
    insets_m = np.minimum(SLIVER_M, (highs - lows) / 2)
    firsts, lasts = layout.sections_at(lows + insets_m), layout.sections_at(highs - insets_m)
    for zone, first, last in zip(zones, firsts, lasts, strict=True):
        for number in range(first, last + 1):
            claims[number].append(zone.claim)
    first_own = max([len(layout.route.junctions), *(zone.claim + 1 for zone in zones)])
    for number in range(count // 2, count):
        up, down = layout.sections[number], layout.sections[count - 1 - number]
        up.mask = down.mask = frozenset({first_own + number, *set(claims.get(number, ()))})
        up.fouled = down.fouled = number in claims


def _link(layout: Layout, ruler: Ruler, joints: Joints, edges: set[float]) -> None:
    for onward, section in enumerate(layout.sections, 1):
        if abs(section.exit) not in edges:
            section.links = [Link(onward)]
    for pair, settings in sorted(joints.items(), key=lambda joint: [lie for _, lie in joint[1]]):
        one, other = (layout.section_at(ruler.exit_by(end) - 1e-6) for end in pair)
        layout.sections[one].links.append(Link(layout.back(other), tuple(settings)))
        layout.sections[other].links.append(Link(layout.back(one), tuple(settings)))
    for section in layout.sections:
        if len(section.links) > 1:
            section.links = [Link(onto, settings, True) for onto, settings, _ in section.links]


def _post_signals(layout: Layout) -> None:
    for number, post in sorted(enumerate(layout.posts), key=lambda item: item[1].point):
        section = layout.sections[layout.section_at(post.point - 1.01 * SLIVER_M)]
        if post.kind != "main" or section.guard is None:
            section.signals += (number,)
            section.guard = number if post.kind == "main" else section.guard
    for section in layout.sections:
        if section.guard is None or section.on_sight:
            continue
        if layout.route.tracks[section.track].kind in RUNNING_LINES:
            section.overlap = _overlap(layout, section, layout.posts[section.guard].braking_m)


def _overlap(layout: Layout, section: TrackSection, braking_m: float) -> frozenset[int]:
    """Straight on beyond a signal, but never past one that faces the other way."""
    mask, left_m = NOTHING, overlap_m(braking_m)
    while left_m > 2 * SLIVER_M and section.links:
        onward = section.links[0].section
        if mask and layout.sections[layout.back(onward)].guard is not None:
            break
        section = layout.sections[onward]
        if section.length_m > left_m + FAST_OVERLAP_M and mask:
            break
        mask, left_m = mask | section.mask, left_m - section.length_m
    return mask
