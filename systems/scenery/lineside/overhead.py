"""The overhead line: a wire over each wired track, and the masts and portals that hold it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from systems.render.mesh import Mesh, Paint, Vertices, placed
from systems.scenery.land import beside
from systems.scenery.lineside.crossings import clear_of_crossings
from systems.scenery.lineside.nearby import (
    KEPT,
    SAME_M,
    Figures,
    LinesideIndex,
    TracksNear,
    index_of,
    is_tramway,
)
from systems.scenery.lineside.parts import CONCRETE, POST, UP, steps
from systems.scenery.site import TileWorks
from systems.scenery.track_site import TrackSite

CONTACT_M, CATENARY_M, SAG_M = 5.3, 6.5, 0.85
SPAN_M, SHARP_RADIUS_M = 50.0, 300.0  # on sharper curves and tramways, spans are half as long
MAST_M, PLATFORM_MAST_M, ROOM_M = 3.1, 4.7, 2.35  # from its own track, and the least from any
SHARED_M = 6.4  # tracks closer together than this share their supports
BEAM_M, BEAM_DEPTH_M = 7.3, 0.7
TROLLEY_V = 1000.0  # up to this, a narrow gauge line has a tramway's wire
INSULATOR = Paint("#5a3c30", gloss=0.5)
InRoads = Callable[[Figures], Figures]  # which of some points are in a road


class Support(NamedTuple):
    """One line of masts across some tracks, which stands at an offset on the first of them."""

    offset_m: float
    wires: Figures  # to the left, and up, of each track that it holds a wire over
    edges_m: tuple[float, float]  # of the leftmost and rightmost of its tracks
    platforms: tuple[bool, bool]  # whether they have one on their outer side


def _is_trolley(index: LinesideIndex, segment: int) -> bool:
    track = index.route.tracks[index.route.segments["track"][segment]]
    low = (track.voltage_v or index.route.line_voltage_v) <= TROLLEY_V
    return is_tramway(index.route, segment) or (low and track.mode == "narrow gauge")


def supports(index: LinesideIndex, segment: int, everywhere: bool) -> list[Support]:
    kept = index.memo.setdefault(("supports", everywhere), {})
    if segment not in kept:
        if len(kept) > 4 * KEPT:
            kept.clear()
        row = index.route.segments[segment]
        sharp = max(abs(row["curvature0"]), abs(row["curvature1"])) > 1 / SHARP_RADIUS_M
        span_m = SPAN_M / 2 if sharp or _is_trolley(index, segment) else SPAN_M
        first, last = round(row["km0"] * 1000, 4), round(row["km1"] * 1000, 4)
        metres = np.arange(np.ceil(first / span_m), np.ceil(last / span_m)) * span_m
        offsets = (metres - first) / max(last - first, 1e-9) * row["length_m"]
        found = (_support(index, index.near(segment), at, everywhere) for at in offsets.tolist())
        kept[segment] = list(filter(None, found))
    return kept[segment]


def _support(
    index: LinesideIndex, near: TracksNear, offset_m: float, everywhere: bool
) -> Support | None:
    """None where an earlier track's supports hold this one's wire."""
    found, segments = near.abreast([offset_m]), index.route.segments
    columns = (found.left_m, found.rise_m, found.segment, found.offset_m, found.cos)
    rows = np.vstack([np.column_stack(columns), (0, 0, near.index, offset_m, 1)])
    rows = rows[np.argsort(-rows[:, 0])]
    groups = np.append(0, np.cumsum(-np.diff(rows[:, 0]) > SHARED_M))
    rows = rows[groups == groups[rows[:, 2] == near.index][0]]
    members = segments[rows[:, 2].astype(int)]
    wired = (members["wired"] | everywhere) & ~members["tunnel"]
    if (wired & (members["track"] < near.row["track"]) & (np.abs(rows[:, 4]) > 0.9)).any():
        return None
    left, right = (
        index.platform_at(int(segment), at_m, side if cos > 0 else -side) is not None
        for (_, _, segment, at_m, cos), side in ((rows[0], 1), (rows[-1], -1))
    )
    wires = rows[wired, :2]
    wires = wires[np.diff(wires[:, 0], prepend=np.inf) < -SAME_M]
    return Support(offset_m, wires, (rows[0, 0], rows[-1, 0]), (left, right))


def _is_wired(site: TrackSite) -> bool:
    return bool(site.wired or site.segment["wired"])


def wires(site: TrackSite, works: TileWorks) -> None:
    if not _is_wired(site):
        return
    index, offsets = index_of(site.land), steps(site, 6.25 if site.detail else 8.5)
    if _is_trolley(index, site.index):
        works.string(site.poses(offsets)[:, :3] + CONTACT_M * UP, 0.022)
        return
    near, held_m = index.near(site.index), np.array((-SPAN_M, site.length_m + SPAN_M))
    if not site.tunnel:
        held_m = np.append(held_m, _held_at(index, near, site.wired))
        offsets = np.union1d(offsets, held_m[(held_m > 0) & (held_m < site.length_m)])
    slack = np.minimum(np.abs(offsets[:, None] - held_m).min(axis=1) / (SPAN_M / 2), 1.0)
    height_m = np.minimum(CATENARY_M - SAG_M * slack * (2 - slack), near.headroom(offsets) - 1.2)
    contact = site.poses(offsets)[:, :3] + CONTACT_M * UP
    catenary = contact + np.outer(np.maximum(height_m - CONTACT_M, 0.1), UP)
    works.string(contact, 0.022)
    works.string(catenary, 0.018)
    works.struts(contact[1:], catenary[1:], 0.008)


def _held_at(index: LinesideIndex, near: TracksNear, everywhere: bool) -> Figures:
    """The offsets of the supports over a segment, and those just beyond its ends."""
    rows, points = index.route.segments[near.segments], [np.zeros((0, 3))]
    for segment in near.segments[(rows["wired"] | everywhere) & ~rows["tunnel"]].tolist():
        for support in supports(index, segment, everywhere):
            pose = index.near(segment).poses([support.offset_m])
            points.append(beside(pose, *support.wires.T)[0])
    offsets = np.arange(-SPAN_M / 2, near.length_m + SPAN_M / 2, 4.0)
    line, held = near.poses(offsets), np.concatenate(points)
    nearest = np.linalg.norm(held[:, None] - line[:, :3], axis=2).argmin(axis=1)
    (east, north, up), heading = (held - line[nearest, :3]).T, line[nearest, 3]
    cos, sin = np.cos(heading), np.sin(heading)
    over = (np.abs(north * cos - east * sin) < 1.0) & (np.abs(up) < 1.0)
    return (offsets[nearest] + east * cos + north * sin)[over]


@cache
def _mast(colour: str, height_m: float, round: bool) -> Vertices:
    mesh, paint = Mesh(), Paint(colour, gloss=0.2)
    if round:
        mesh.tube((0, 0, -2), (0, 0, height_m), 0.16, paint, 5, 0.08, caps=False)
    else:
        mesh.block((-0.11, 0.11), (-0.17, 0.17), (-2.5, height_m), paint, taper=(0.02, 0.07))
        mesh.box((0, 0, -1.3), (0.6, 0.7, 1.9), CONCRETE, underside=False)
    return mesh.vertices()


def masts(site: TrackSite, works: TileWorks, in_roads: InRoads | None = None) -> None:
    if site.tunnel or not _is_wired(site):
        return
    index = index_of(site.land)
    trolley, colour = _is_trolley(index, site.index), index.region.lineside.masts
    for support in supports(index, site.index, site.wired):
        pose, count = site.poses([support.offset_m]), len(support.wires)
        standing = [
            at for end in (0, 1) if (at := _foot_m(site, support, end, in_roads)) is not None
        ]
        both = len(standing) == 2
        spanned = both and (count > 2 or site.street or (trolley and count > 1))
        if not spanned and count == 1 and both:  # the nearer, or that on the outside of a curve
            reaches_m = np.abs(np.subtract(standing, support.wires[0, 0]))
            reaches_m[int(pose[0, 6] > 1e-4)] -= 0.2
            standing = [standing[int(reaches_m.argmin())]]
        own = TileWorks()
        height_m = BEAM_M + BEAM_DEPTH_M + 0.2 if spanned and not trolley else 7.3
        for foot in beside(pose, standing)[0] if standing else ():
            mast = placed(_mast(colour, height_m, trolley), foot, pose[0, 3])
            if not site.is_clear(mast):  # its footing reaches a tunnel, or a track under a bridge
                mast[:, 2] = np.maximum(mast[:, 2], foot[2] - 1.0)
            own.solids.add(mast)
        if spanned:
            (_span_wire if trolley else _portal)(site, own, pose, support, standing)
        elif standing:
            for left_m, rise_m in support.wires.tolist():
                mast_m = min(standing, key=lambda at: abs(at - left_m))
                _cantilever(site, own, pose, (mast_m, left_m, rise_m), trolley)
        if site.are_clear(own):  # or it reaches over a higher track
            works.absorb(own)


def _foot_m(site: TrackSite, support: Support, end: int, in_roads: InRoads | None) -> float | None:
    """Where there is room for a mast on the left (`end` 0) or the right, off any road."""
    near, side = index_of(site.land).near(site.index), 1 - 2 * end
    first_m = PLATFORM_MAST_M if support.platforms[end] else MAST_M
    if site.bridge:  # a road may share the deck
        outs_m = 2.7 + np.arange(0, 14 if site.paved else 0.5, 0.5)
    else:
        outs_m = first_m + (np.arange(0, 14, 0.5) if site.street else np.arange(3.0))
    choices_m = support.edges_m[end] + side * outs_m
    choices_m = choices_m[near.room(support.offset_m, choices_m, 10.0) > ROOM_M]
    if not len(choices_m) or near.headroom(np.array([support.offset_m]))[0] < 10:
        return None
    feet = beside(site.poses([support.offset_m]), choices_m)[0]
    if site.paved:
        return float(choices_m[np.argmin(in_roads(feet)) if in_roads else 0])
    return float(choices_m[0]) if clear_of_crossings(site, feet[:1], 4.0)[0] else None


def _tubes(site: TrackSite, works: TileWorks, ends: Figures, thickness_m: float) -> None:
    """Lines, which show from afar, and from close to something thicker."""
    works.struts(ends[::2], ends[1::2], thickness_m)
    for start, end in ends.reshape(-1, 2, 3) if site.detail else ():
        works.details.bar(start, end, thickness_m * 0.8, POST)


def _cantilever(
    site: TrackSite, works: TileWorks, pose: Figures, at: tuple[float, float, float], trolley: bool
) -> None:
    mast_m, wire_m, rise_m = at
    reach_m, side = mast_m - wire_m, np.sign(mast_m - wire_m)
    across: tuple[float, ...]
    heights: tuple[float, ...]
    if trolley:
        across = (reach_m, -0.4 * side, reach_m, 0.2 * reach_m, 0, 0)
        heights = (5.7, 5.7, 7.0, 5.7, 5.7, CONTACT_M)
    else:
        across = (reach_m, 0, reach_m, 0, 0.85 * reach_m, -0.3 * side, 0.9 * side, 0)
        heights = (6.8, CATENARY_M, 5.3, CATENARY_M, 5.5, 5.65, 5.6, CONTACT_M)
    arms = beside(pose, wire_m + np.array(across), rise_m + np.array(heights))[0]
    _tubes(site, works, arms, 0.06)
    for start, end in arms[:4].reshape(-1, 2, 3) if site.detail and not trolley else ():
        first, last = ((start + (end - start) * part).tolist() for part in (0.07, 0.2))
        works.details.bar(first, last, 0.14, INSULATOR)


def _portal(
    site: TrackSite, works: TileWorks, pose: Figures, support: Support, feet_m: list[float]
) -> None:
    """A lattice beam, with a drop tube and a bracket for each wire."""
    paint = Paint(site.land.plan.region.lineside.masts, gloss=0.2)
    for height_m in (BEAM_M, BEAM_M + BEAM_DEPTH_M):
        start, end = beside(pose, feet_m, height_m)[0].tolist()
        works.solids.bar(start, end, 0.12, paint)
    across = np.linspace(feet_m[0], feet_m[1], 2 * round((feet_m[0] - feet_m[1]) / 1.6) + 1)
    works.string(
        beside(pose, across, BEAM_M + BEAM_DEPTH_M * (np.arange(len(across)) % 2))[0], 0.06
    )
    for left_m, rise_m in support.wires.tolist():
        heights = np.array((BEAM_M - rise_m, 5.5, 5.55, CONTACT_M, 6.7, CATENARY_M)) + rise_m
        across = left_m + np.array((1.3, 1.3, 1.3, 0, 1.3, 0))
        _tubes(site, works, beside(pose, across, heights)[0], 0.07)


def _span_wire(
    _: TrackSite, works: TileWorks, pose: Figures, support: Support, feet_m: list[float]
) -> None:
    lefts_m, rises_m = support.wires.T
    heights = (7.0, *(rises_m + CONTACT_M + 0.25), 7.0)
    points = beside(pose, (feet_m[0], *lefts_m, feet_m[1]), heights)[0]
    works.string(points, 0.018)
    works.struts(points[1:-1], points[1:-1] - 0.25 * UP, 0.06)
