"""The railway's boundary: hedges, fences and walls, and the scrub that grows along them."""

import math
from functools import cache

import numpy as np

from systems.render.mesh import Mesh, Paint, Pattern, Vertices
from systems.scenery.land import beside
from systems.scenery.lineside.crossings import clear_of_crossings
from systems.scenery.lineside.nearby import Figures, index_of, is_tramway
from systems.scenery.lineside.parts import (
    CONCRETE,
    TIMBER,
    UP,
    chance,
    finer,
    runs,
    sheet,
    steps,
    stood,
)
from systems.scenery.site import TileWorks
from systems.scenery.track_site import TrackSite

PANEL_M = (5.0, 3.0, 2.5)  # by detail
TURN_KM = 0.35  # one kind of fence runs this far
TOWN = 0.2  # more built up than this, the fences are a town's
STEEPEST_M = 3.5  # the most that the ground may rise or fall under one panel
HEDGE, WINTER_HEDGE = np.array((0.27, 0.36, 0.18)), np.array((0.27, 0.24, 0.17))
HEDGE_SECTION = np.array(((0.75, -0.5), (0.62, 0.72), (0.0, 1.0), (-0.62, 0.72), (-0.75, -0.5)))
SPRIG_M = (3.2, 1.3, 0.9)  # along a hedge, by detail
BUSHES, TREES = 26.0, 5.0  # on each side in 100 m, where the scrub is thickest
GREEN_POST, PALES = Paint("#4c5c52"), Paint("#70767a", pattern=Pattern.RIBBED)
WALLS = {
    "wall": (Paint("#926c58", pattern=Pattern.MASONRY), 1.9, 0.17),
    "stone": (Paint("#6c6a62", pattern=Pattern.LUMPS), 1.2, 0.3),
}
STRANDS_M = {"wire": (0.45, 0.8, 1.15), "mesh": (0.2, 0.45, 0.7, 0.95, 1.2, 1.45, 1.7)}


def _boundary(site: TrackSite, side: int, offsets: Figures, out_m: Figures) -> tuple[Figures, ...]:
    """Points on the ground, and which of them have nothing else there."""
    index = index_of(site.land)
    poses = site.poses(offsets)
    feet = beside(poses, side * out_m[:, None])[:, 0]
    free = site.clearance(feet, out_m.max()) > out_m - 0.5
    if free.any():
        free &= ~index.served(site.index, offsets, side, 6.0) & clear_of_crossings(site, feet)
        feet[:, 2], cover = site.ground(feet), site.cover(feet)
        free &= (cover.taken < 0.5) & (cover.depth <= 0)
    return feet, free


def _is_fenced(site: TrackSite) -> bool:
    return not (site.tunnel or site.bridge or site.street)


def _style(site: TrackSite, side: int) -> str:
    spec = site.land.plan.region.lineside
    built = site.cover(beside(site.poses([site.length_m / 2]), side * 35.0)[0]).built[0]
    styles = spec.town if built > TOWN else spec.country
    stretch = math.floor(site.segment["km0"] / TURN_KM)
    style = styles[int(chance(site.track.line, stretch, side) * len(styles))]
    return "wire" if style == "hedge" and site.segment["z"] > site.land.tree_line_m else style


def _fence_m(site: TrackSite) -> float:
    fence_m = site.land.plan.region.lineside.fence_m
    light = site.track.mode == "narrow gauge" or is_tramway(site.land.route, site.index)
    return min(fence_m, 4.4) if light else fence_m


def fences(site: TrackSite, works: TileWorks) -> None:
    if not _is_fenced(site):
        return
    offsets = steps(site, PANEL_M[site.detail])
    for side in (1, -1):
        feet, free = _boundary(site, side, offsets, np.full(len(offsets), _fence_m(site)))
        free[1:] &= np.abs(np.diff(feet[:, 2])) < STEEPEST_M
        if not free.any() or (style := _style(site, side)) == "none":
            continue
        poses = site.poses(offsets)
        poses[:, :3] = feet
        for run in runs(free):
            if style == "hedge":
                _hedge(site, works, poses[run])
            elif style in WALLS:
                works.details.add(_wall(poses[run], *WALLS[style]))
            else:
                _fence(site, works, poses[run], style)


def _hedge(site: TrackSite, works: TileWorks, poses: Figures) -> None:
    """A solid heart, with bushes growing out of it."""
    x, y = (poses[:, :2] + site.origin[:2]).T
    wander = np.sin(0.83 * x + 1.31 * y) + np.sin(0.21 * y - 0.17 * x)  # the same from either end
    height_m, flora = 1.55 + 0.16 * wander, site.land.flora
    rings = beside(
        poses,
        np.outer(1 + 0.1 * wander, HEDGE_SECTION[:, 0]),
        np.outer(height_m, HEDGE_SECTION[:, 1]),
    )
    red, green, blue = (HEDGE + (WINTER_HEDGE - HEDGE) * flora.season.bare).tolist()
    paint = Paint((red, green, blue), pattern=Pattern.LUMPS)
    mesh = Mesh()
    mesh.loft(rings, paint, smooth=True)
    for end in (rings[0, ::-1], rings[-1]):
        mesh.polygon(end, paint)
    works.details.add(finer(mesh.vertices(), 1.8))
    along_m = np.append(0, np.cumsum(np.hypot(np.diff(x), np.diff(y))))
    rng = np.random.default_rng([*site.spot, len(poses)])
    where, look, size, shift = rng.random((4, int(along_m[-1] / SPRIG_M[site.detail]) + 1))
    at_m = (np.arange(len(where)) + where) / len(where) * along_m[-1]
    spots = np.column_stack([np.interp(at_m, along_m, column) for column in poses.T[:4]])
    feet = beside(spots, (shift[:, None] - 0.5) * 0.7, 0.35)[:, 0]
    works.plants.append(flora.rows(np.full(len(feet), "hedge"), feet, look, 0.8 + 0.35 * size))


def _wall(poses: Figures, paint: Paint, height_m: float, half_m: float) -> Vertices:
    mesh = Mesh()
    rings = beside(poses, half_m * np.array((1, 1, -1, -1)), (-0.8, height_m, height_m, -0.8))
    mesh.loft(rings, paint)
    for end in (rings[0, ::-1], rings[-1]):
        mesh.polygon(end, paint)
    if paint.pattern == Pattern.MASONRY:
        mesh.add(stood(_post(height_m + 0.15, 0.55, paint), poses[::2, :3], poses[::2, 3]))
    return finer(mesh.vertices(), 2.6 if paint.pattern == Pattern.MASONRY else 0.85)


@cache
def _post(height_m: float, width_m: float, paint: Paint) -> Vertices:
    mesh = Mesh()
    mesh.box((0, 0, height_m / 2 - 0.3), (width_m, width_m, height_m + 0.6), paint, underside=False)
    return mesh.vertices()


def _fence(site: TrackSite, works: TileWorks, poses: Figures, style: str) -> None:
    feet = poses[:, :3]
    post = {
        "wire": _post(1.3, 0.11, TIMBER),
        "rails": _post(1.25, 0.13, TIMBER),
        "mesh": _post(1.85, 0.07, GREEN_POST),
        "palisade": _post(1.95, 0.12, CONCRETE),
    }[style]
    if site.detail or style != "wire":
        works.details.add(stood(post, feet[1:], poses[1:, 3]))
    else:
        works.struts(feet[1:], feet[1:] + 1.3 * UP, 0.07)
    if style == "palisade":
        sheet(works.details, beside(poses, 0.0, (-0.3, 1.8)), PALES)
    elif style == "rails":
        for height_m in (0.5, 1.0):
            sheet(works.details, beside(poses, 0.0, (height_m, height_m + 0.11)), TIMBER)
    else:
        for height_m in STRANDS_M[style][:: 1 if site.detail else 2]:
            works.string(feet + height_m * UP, 0.012 if style == "wire" else 0.022)


def scrub(site: TrackSite, works: TileWorks) -> None:
    """Bushes on the railway's own land, and trees just over its fence. They come in thickets."""
    thickness = site.land.plan.region.lineside.scrub * site.density * site.length_m / 100
    if not _is_fenced(site):
        return
    rng, flora = np.random.default_rng([site.seed, *site.spot]), site.land.flora
    for side in (1, -1):
        thicket = 2 * chance(site.track.line, math.floor(site.segment["km0"] / 0.12), side) ** 1.5
        bushes, trees = (rng.poisson(most * thickness * thicket) for most in (BUSHES, TREES))
        if not bushes + trees:
            continue
        along, out, look, size = rng.random((4, bushes + trees))
        tall = np.arange(len(look)) < trees
        out_m = np.where(tall, max(_fence_m(site) + 2.5, 8.5) + 5 * out, 5.2 + 4.5 * out)
        feet, free = _boundary(site, side, along * site.length_m, out_m)
        if free.any():
            kinds = np.where(tall, *(flora.kinds(r, look, feet[:, 2]) for r in ("field", "scrub")))
            scale = np.where(tall, 0.45 + 0.35 * size, 0.7 + 0.8 * size)
            works.plants.append(flora.rows(kinds[free], feet[free], look[free], scale[free]))
