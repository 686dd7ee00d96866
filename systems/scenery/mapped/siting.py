"""Which footprints a tile builds on, how finely, and how they keep clear of the track."""

import numpy as np
import shapely

from components.maps import BuildingUse as Use
from components.regions import shares
from components.scenery import Prop
from systems.scenery.map_shapes import (
    Column,
    Rectangles,
    chance_at,
    grown,
    largest_parts,
    points_of,
    spots_of,
)
from systems.scenery.mapped import roofs
from systems.scenery.mapped.designs import Footprints
from systems.scenery.mapped.land_map import LandMap
from systems.scenery.site import TileSite, TileWorks

CLEAR_M = 2.7  # from a track's centre to a mapped wall
OVER_TUNNEL_M, TRAIN_SHED_M = 7.0, 8.5  # above the rail
FOOTING_M = 1.0  # walls go on below the lowest ground
# From the track, by detail: what roofs have reaches to the first, and true outlines to the second.
FINE_M, PLAIN_M = (40.0, 150.0, 260.0), (100.0, 500.0, 900.0)
MOST_FAR, FAR_STEP_M = (60, 800, 1600), (125.0, 36.0, 28.0)  # in a tile of level 1
FAR_M2 = 100.0  # the least mapped building that shows far off
VERANDAS = ("stilted", "tropical")  # houses that are more than walls and a roof


def middles_of(shapes: Column) -> Column:
    return spots_of(shapely.bounds(shapes).reshape(-1, 2, 2).mean(axis=1))


def _joined(one: Footprints, other: Footprints) -> Footprints:
    return Footprints(*map(np.concatenate, zip(one, other, strict=True)))


def near_footprints(site: TileSite, land_map: LandMap, works: TileWorks) -> Footprints:
    made, houses = land_map.spared(land_map.generated(site.bounds)), site.land.plan.region.houses
    if len(made.shapes):
        plan = Rectangles.round(made.shapes)
        at = points_of(plan.middle) - site.origin[:2]
        keep = site.is_unclaimed(at, plan.length_m / 2)
        stock = keep & (made.rows["kind"] == Use.HOUSE) & (houses.style in VERANDAS)
        stock &= land_map.tracks.away_m(plan.middle) < 1.2 * PLAIN_M[0]
        kinds, z = list(shares(houses.kinds)), site.ground(at[stock])
        figures = (
            points_of(plan.middle[stock], z),
            np.angle(plan.way[stock]),
            chance_at(plan.middle[stock]),
        )
        for place, yaw, look in zip(*(each.tolist() for each in figures), strict=True):
            works.props.append(
                Prop(kinds[int(look * 97) % len(kinds)], -1, tuple(place), yaw, 1.0, look)
            )
        made = made.only(keep & ~stock)
    mapped = land_map.mapped(land_map.index.buildings.centred(site.bounds))
    return _joined(mapped.only(~_are_platform_roofs(site, mapped)), made)


def _are_platform_roofs(site: TileSite, found: Footprints) -> Column:
    """A platform builds its own, at the right height."""
    canopy, tracks = found.rows["kind"] == Use.CANOPY, site.land.tracks
    if canopy.any():
        plan = Rectangles.round(found.shapes[canopy])
        segment = tracks.nearest(points_of(plan.middle), roofs.SHED_M / 2)[2]
        canopy[canopy] = (segment >= 0) & tracks.platformed[segment] & (plan.width_m < roofs.SHED_M)
    return canopy


def far_footprints(site: TileSite, land_map: LandMap) -> Footprints:
    """Those that show most."""
    houses = land_map.index.buildings
    chosen = houses.centred(site.bounds)
    rows, size_m2 = houses.rows[chosen], (houses.high[chosen] - houses.low[chosen]).prod(axis=1)
    tall_m = np.maximum(np.maximum(rows["height_dm"] / 10, 3.0 * rows["storeys"]), 9.0)
    showing = np.sqrt(size_m2) * np.where(rows["kind"] == Use.CHURCH, 40, tall_m)
    order = np.argsort(-showing)[: min(MOST_FAR[site.detail], np.sum(showing > 80))]
    made = land_map.far_off(site.bounds, FAR_STEP_M[site.detail])
    mapped = land_map.mapped(np.sort(chosen[order]))
    return _joined(mapped.only(shapely.area(mapped.shapes) > FAR_M2), made)


def simplified(site: TileSite, found: Footprints, gap_m: Column) -> Footprints:
    beyond = np.where(site.level, 9.0, gap_m / PLAIN_M[site.detail])
    least_m2 = np.interp(beyond, (0.4, 0.8, 3), (0, 45, FAR_M2))
    keep = shapely.area(found.shapes) > least_m2 * (site.level == 0)  # far ones are chosen already
    shapes, beyond = found.shapes[keep], beyond[keep]
    boxes = shapely.oriented_envelope(shapes)
    boxed = shapely.area(shapes) / shapely.area(boxes) > np.interp(
        beyond, (0.3, 1, 3, 9), (0.96, 0.78, 0.55, 0.3)
    )
    shapes[boxed] = boxes[boxed]
    tolerance_m = np.interp(beyond[~boxed], (0.3, 1, 9), (0.4, 1.8, 5.0))
    shapes[~boxed] = shapely.simplify(shapes[~boxed], tolerance_m)
    return Footprints(shapes, found.rows[keep])


def clear_of_track(
    site: TileSite, land_map: LandMap, found: Footprints
) -> tuple[Footprints, Column]:
    """Cuts away what stands on a track. A roof over one is raised instead, to the height that is
    returned; that is -inf for others that are close to a track, and NaN for the rest."""
    tracks, shapes = land_map.tracks, found.shapes.copy()
    least_top = np.full(len(shapes), np.nan)
    near = tracks.tree.query(shapely.box(*grown(tuple(shapely.total_bounds(shapes)), 8)))
    segment, which = shapely.STRtree(shapely.oriented_envelope(shapes)).query(
        tracks.lines[near], "dwithin", CLEAR_M + 3
    )
    segment = near[segment]
    rail = tracks.points[segment, :, 2].max(axis=1, initial=-np.inf)
    if (under := tracks.tunnel[segment]).any():
        ground = site.land.heights(points_of(middles_of(shapes[which])))
        shallow = ~under | (ground - rail < OVER_TUNNEL_M + FOOTING_M + 2)
        segment, which, rail = segment[shallow], which[shallow], rail[shallow]
    for at in np.unique(which).tolist():
        lines, least_top[at] = shapely.multilinestrings(tracks.lines[segment[which == at]]), -np.inf
        if shapely.dwithin(shapes[at], lines, CLEAR_M):
            if found.rows["kind"][at] in (Use.CANOPY, Use.STATION) and shapes[at].intersects(lines):
                least_top[at], found.rows["kind"][at] = (
                    rail[which == at].max() + TRAIN_SHED_M,
                    Use.CANOPY,
                )
                continue
            left = largest_parts(
                shapely.difference(shapes[[at]], lines.buffer(CLEAR_M, quad_segs=2))
            )[0]
            shapes[at] = left if left and left.area > max(0.3 * shapes[at].area, 4) else None
    keep = ~shapely.is_missing(shapes)
    return Footprints(shapes, found.rows).only(keep), least_top[keep]
