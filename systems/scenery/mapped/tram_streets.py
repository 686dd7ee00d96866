"""What street track builds to suit the roads beside it: its paving and its masts."""

import numpy as np
import shapely

from components.maps import WayKind
from systems.render.mesh import Paint
from systems.scenery.land import beside
from systems.scenery.lineside import overhead
from systems.scenery.lineside.nearby import Figures
from systems.scenery.lineside.parts import steps
from systems.scenery.lineside.street import STEP_M, SURFACE_M
from systems.scenery.map_shapes import any_within, grown
from systems.scenery.mapped.land_map import map_of
from systems.scenery.site import TileWorks
from systems.scenery.track_site import TrackSite

MARGIN_M, FILLED_M = 1.0, 7.0  # paving reaches this far from a rail, and fills a narrower gap
SKIRT_M, BRIDGE_SKIRT_M = 1.2, 5.0  # over which it falls to below the road
SHARED_M = 4.5  # a road that comes about this near the track is on the same bridge
ASPHALT = Paint("#52555a", lamp=0.12)


def paving(site: TrackSite, works: TileWorks) -> None:
    if not site.paved:
        return
    offsets, half_m = steps(site, STEP_M), site.gauge_m / 2
    poses = site.poses(offsets)
    left_m, right_m = (
        np.maximum(np.where(gaps < FILLED_M, gaps / 2 + 0.1, 0), half_m + MARGIN_M)
        for gaps in site.gaps(offsets)
    )
    left_skirt_m, right_skirt_m = (_skirt_m(site, side) for side in (1, -1))
    across = np.column_stack([left_m + left_skirt_m, left_m, -right_m, -right_m - right_skirt_m])
    rings = beside(poses, across, SURFACE_M - np.array((0.3, 0, 0, 0.3)))
    works.solids.loft(rings, ASPHALT)


def _skirt_m(site: TrackSite, side: int) -> float:
    """On a bridge it reaches the road beside it, or else the parapet."""
    return SKIRT_M if not site.bridge else BRIDGE_SKIRT_M if shares_deck(site, side) else 0.9


def shares_deck(site: TrackSite, side: int) -> bool:
    """Whether street track on a bridge has a road's bridge close on one side."""
    if not (site.paved and site.bridge):
        return False
    x, y, _ = beside(site.poses([site.length_m / 2]), side * SHARED_M)[0, 0] + site.origin
    roads = map_of(site.land).roads.lasting(grown((x, y, x, y), SHARED_M))
    roads = roads.only(roads.rows["bridge"])
    near = shapely.dwithin(roads.lines, shapely.Point(x, y), roads.rows["width_m"] / 2 + 3)
    return bool(roads.only(near).beside_tramway().any())


def masts(site: TrackSite, works: TileWorks) -> None:
    overhead.masts(site, works, lambda points: _in_roads(site, points))


def _in_roads(site: TrackSite, points: Figures) -> Figures:
    """Which of some points are between a road's kerbs, or too near one for a post."""
    places = shapely.points(points[:, :2] + site.origin[:2])
    roads = map_of(site.land).roads.lasting(grown(tuple(shapely.total_bounds(places)), 10.0))
    roads = roads.only(
        (roads.rows["kind"] <= WayKind.SERVICE) & (roads.rows["bridge"] == site.bridge)
    )
    return any_within(places, roads.lines, roads.rows["width_m"] / 2 + 0.3)
