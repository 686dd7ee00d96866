"""Where each thing stands by the line. It follows from the seed and the segment alone."""

import math
import zlib

import numpy as np

from components.columns import Table
from components.scenery import Prop
from systems.scenery import sprites
from systems.scenery.backdrop import DENSE, EDGE_M, has_near_groves
from systems.scenery.chords import ROOM_M
from systems.scenery.fields import PASTURE, SOWN
from systems.scenery.kinds import Kind, Plant
from systems.scenery.land import beside
from systems.scenery.mapped.plots import ON_PLOTS
from systems.scenery.site import TileWorks
from systems.scenery.track_site import TrackSite

FARTHEST_M, FARTHEST_SMALL_M = 112.0, 60.0  # from the outermost track
STRAYS = 0.12  # the share of a wood's trees that open country has
GARDENS = 0.45  # and the most that a town adds to that
ON_FARMS, ON_ROADS, BUILT_UP = ("cattle", "hay-bale"), ("car",), 0.4
ROUGH_M = 14.0  # from the track; further off, mapped land that is not wooded is kept clear
PLOT_M = 23.0  # rows of buildings are this far apart
STEEPEST_M = 2.4  # the most that the ground may fall across a building
TUFTS_PER_M = (2.0, 5.0, 11.0)  # by detail
STRAW, SWARD = np.array((0.33, 0.245, 0.10)), np.array((0.085, 0.15, 0.035))
_AROUND = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


def scatter(site: TrackSite, works: TileWorks) -> None:
    """Each outermost track fills its own side. A lower density thins plants and moves none."""
    kinds, buried = site.kinds, site.land.tracks.portal_m[site.index].min() >= ROOM_M / 2
    names = [name for name, count in site.country.densities.items() if count and name in kinds]
    if not names or (site.tunnel and buried) or np.isfinite(site.gaps(site.offsets)).all():
        return
    names.sort(key=lambda name: (-kinds[name].radius_m, name))
    batches = [_candidates(site, name, kinds[name]) for name in names]
    rows = np.column_stack([np.vstack(batches), np.repeat(range(len(names)), [*map(len, batches)])])
    rows = rows[_is_outermost(site, rows[:, 0], rows[:, 1])]
    along, across, yaw, scale, look, chance, rank, numbers = rows.T
    which = numbers.astype(int)
    figures = [
        (k.radius_m, k.wooded, isinstance(k.shape, Plant)) for k in map(kinds.get, names) if k
    ]
    radius, wooded, planted = np.array(figures)[which].T
    thinned, radius = radius < 2.4, radius * scale
    feet = site.on_ground(along, across)
    cover = site.cover(feet)
    keep = site.free(feet, radius)
    keep &= _is_nearest(site, feet, across) & (cover.slope < 1.3)
    keep &= (wooded == 0) | (chance < cover.woods + STRAYS + np.minimum(cover.built, GARDENS))
    # Towns are built along their streets, but keep any other kind that the world file asks for.
    asked = {name for stretch in site.land.plan.stretches for name in stretch.densities} - ON_PLOTS
    wanted = thinned | (cover.mapped < 0.5) | np.array([name in asked for name in names])[which]
    keep &= np.where(planted, feet[:, 2] < site.land.tree_line_m, wanted)
    named = np.array(names)[which]
    if len(site.land.plan.map.ways):  # a map knows better than the country where the town ends
        keep &= ~np.isin(named, ON_FARMS) | (cover.built < BUILT_UP)
        keep &= ~np.isin(named, ON_ROADS)
        mown = (cover.woods < 0.1) & (np.abs(across) > ROUGH_M)
        keep &= (planted == 0) | ~mown | (chance < STRAYS / 3)
        keep &= (planted == 0) | ~has_near_groves(site, cover) | (np.abs(across) < EDGE_M)
        woodland = (wooded > 0) & (cover.woods > DENSE) & ~np.isin(named, list(asked))
        named = np.where(woodland, site.land.flora.kinds("wood", look, feet[:, 2]), named)
        keep &= named != ""
    keep &= (planted == 0) | (cover.fields < (PASTURE + SOWN) / 2)
    keep &= ~np.isin(named, ON_FARMS) | (feet[:, 2] < site.land.tree_line_m)
    large = np.flatnonzero(keep & (radius > 5))
    around = site.ground(feet[large, None, :2] + _AROUND * 0.6 * radius[large, None, None])
    keep[large] = np.ptp(around, axis=1) < STEEPEST_M
    keep = _apart(np.column_stack([feet[:, :2], radius]), keep)
    site.take(feet[keep & (radius > 4)], radius[keep & (radius > 4)])
    keep &= ~thinned | (rank < site.density)
    yaw = yaw + site.poses(along)[:, 3]
    chosen = np.column_stack([feet + site.origin, yaw, scale, look])[keep].tolist()
    works.props += [
        Prop(name, site.index, (x, y, z), *rest)
        for name, (x, y, z, *rest) in zip(named[keep].tolist(), chosen, strict=True)
    ]


def _candidates(site: TrackSite, name: str, kind: Kind) -> Table:
    """Rows of offset, distance across, yaw, scale, look and two more chances."""
    rng = np.random.default_rng([site.seed, *site.spot, zlib.crc32(name.encode())])
    expected = site.country.densities[name] * site.length_m / 100
    herd = 5 if name == "cattle" else 1
    draws = rng.random((int(expected / herd + rng.random()) * herd, 8))
    if not len(draws):
        return draws[:, :7]
    if herd > 1:
        draws[:, :3] = np.clip(draws[:1, :3] + (draws[:, :3] - 0.5) * (0.35, 0.45, 0), 0, 1)
    inner_m = kind.nearest_m + kind.radius_m
    span_m = max((FARTHEST_SMALL_M if kind.small else FARTHEST_M - kind.radius_m) - inner_m, 0)
    out_m, yaw = span_m * draws[:, 1] ** 1.5, draws[:, 3] * math.tau
    margin_m = min(kind.radius_m, site.length_m / 2)
    along = margin_m + draws[:, 0] * (site.length_m - 2 * margin_m)
    if kind.square:
        out_m, yaw = span_m * draws[:, 1] // PLOT_M * PLOT_M, np.round(draws[:, 3]) * math.pi
    across = np.where(draws[:, 2] < 0.5, 1, -1) * (inner_m + out_m)
    scale = kind.sizes[0] + (kind.sizes[1] - kind.sizes[0]) * draws[:, 4]
    return np.column_stack([along, across, yaw, scale, draws[:, 5:]])


def _is_outermost(site: TrackSite, along: Table, across: Table) -> Table:
    return np.isinf(np.where(across > 0, *site.gaps(along)))


def _is_nearest(site: TrackSite, feet: Table, across: Table) -> Table:
    """Ground that is nearer to another track is that track's to fill."""
    return site.clearance(feet, FARTHEST_M) > 0.93 * np.abs(across) - 1


def _apart(circles: Table, keep: Table) -> Table:
    """Drops each circle that overlaps a large one before it."""
    for index in np.flatnonzero(keep & (circles[:, 2] > 2.0)).tolist():
        if keep[index]:
            later = circles[index + 1 :]
            gaps = np.hypot(*(later[:, :2] - circles[index, :2]).T) - later[:, 2]
            keep[index + 1 :] &= gaps > circles[index, 2]
    return keep


def tufts(site: TrackSite, works: TileWorks) -> None:
    """The long grass, which is thickest along the edge of the formation."""
    if site.tunnel or site.street or np.isfinite(site.gaps(site.offsets)).all():
        return
    rng = np.random.default_rng([site.seed, *site.spot])
    draws = rng.random((max(int(site.length_m * TUFTS_PER_M[site.detail]), 1), 6))
    along, out_m = draws[:, 0] * site.length_m, 3.7 + (8 + 11 * site.detail) * draws[:, 1] ** 1.7
    across = np.where(draws[:, 2] < 0.5, 1, -1) * out_m
    keep = _is_outermost(site, along, across)
    feet, draws = beside(site.poses(along[keep]), across[keep, None])[:, 0], draws[keep]
    feet[:, 2] = site.ground(feet) - 0.06
    cover = site.cover(feet)
    bare = np.abs(site.ground(feet + 0.5) - feet[:, 2]) + cover.built + (cover.fields > 0.8)
    keep = (
        site.free(feet, -1.0) & (bare < draws[:, 4] + 0.25) & (feet[:, 2] < site.land.snow_line_m)
    )
    withered = np.maximum(0.4 * site.land.season.bare, 0.3 * (feet[:, 2] > site.land.tree_line_m))
    green = np.clip(cover.green + 0.4 * draws[:, 3] - 0.22 - withered, 0, 1)[:, None]
    plants = np.zeros((len(draws), sprites.COLUMNS))
    plants[:, :3] = feet
    plants[:, sprites.CELL] = sprites.cell_of("grass", draws[:, 3] * 7 % 1)
    plants[:, sprites.HEIGHT] = (0.45 + 0.6 * draws[:, 4] ** 2) * (1.1 - 0.4 * green[:, 0])
    plants[:, sprites.LEAF] = (STRAW + (SWARD - STRAW) * green) * (0.8 + 0.4 * draws[:, 5:])
    plants[:, sprites.LEAF] *= 1 - 0.55 * site.land.season.bare
    plants[:, sprites.MIRROR] = np.where(draws[:, 5] * 5 % 1 < 0.5, 1, -1)
    works.grass.append(plants[keep])
