"""The one door to what stands on a route's land, whether mapped, painted or generated."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from components.maps import LandUse
from systems.scenery.edits import clearings_in
from systems.scenery.land import Land
from systems.scenery.lineside.nearby import index_of
from systems.scenery.lineside.station_buildings import HALF_LENGTH_M, building_site
from systems.scenery.map_shapes import Bounds, Column, any_within, grown
from systems.scenery.mapped.designs import Footprints
from systems.scenery.mapped.index import MapIndex
from systems.scenery.mapped.network import RoadNetwork
from systems.scenery.mapped.plots import MARGIN_M, Plots
from systems.scenery.mapped.towns import Towns
from systems.scenery.mapped.track_lines import TrackLines

KEPT_TILES = 64
UNBUILT = (LandUse.WOOD, LandUse.LAKE, LandUse.MEADOW, LandUse.CROPS)


class LandMap:
    """It is whole when its `steps` have ended."""

    def __init__(self, land: Land) -> None:
        self.steps = self._prepare(land)

    def _prepare(self, land: Land) -> Iterator[None]:
        self.index, self.tracks = MapIndex(land.plan.map, land.plan.painted), TrackLines(land)
        self._land = land
        self.seas = np.array([w.shape for w in land.plan.waters if w.kind == "sea"], object)
        yield
        self.towns = Towns(land, self.index)
        yield
        self.roads = RoadNetwork(land, self.index, self.towns, self.tracks)
        yield from self.roads.steps
        self.plots = Plots(land, self.index, self.towns, self.tracks)
        self._made: dict[Bounds, Footprints] = {}  # the last asked for is last

    def mapped(self, chosen: Column) -> Footprints:
        """Those of the map's buildings that nothing has been painted over."""
        houses = self.index.buildings
        if len(self.index.painted):
            chosen = chosen[~np.isin(self.index.painted_use(houses.middles[chosen]), UNBUILT)]
        found = Footprints(houses.polygons(chosen), houses.rows[chosen])
        return self.spared(found.only(~shapely.is_missing(found.shapes)))

    def spared(self, found: Footprints) -> Footprints:
        """Those that no clearing touches."""
        if not (self._land.plan.clearings and len(found.shapes)):
            return found
        bounds = tuple(shapely.total_bounds(found.shapes))
        circles = clearings_in(self._land.plan, bounds, "buildings")
        return found.only(~any_within(found.shapes, shapely.points(circles[:, :2]), circles[:, 2]))

    def far_off(self, bounds: Bounds, step_m: float) -> Footprints:
        """Some of the generated buildings, about this far apart."""
        if not self.plots.has_any(bounds):
            return Footprints.none()
        return self.spared(self.plots.far_off(self.roads.planned(bounds), bounds, step_m))

    def generated(self, bounds: Bounds) -> Footprints:
        for _ in self.generating(bounds):
            pass
        return self._made[bounds]

    def generating(self, bounds: Bounds) -> Iterator[None]:
        """The work of `generated`, in short steps."""
        if (found := self._made.pop(bounds, None)) is None:
            roads = self.roads.within(grown(bounds, 1.5 * MARGIN_M))
            yield
            found = yield from self.plots.along(roads, bounds)
            if len(found.shapes):
                yield
                stations = self._stations(bounds)
                found = found.only(~any_within(found.shapes, stations, HALF_LENGTH_M + 2))
        self._made[bounds] = found
        if len(self._made) > KEPT_TILES:
            del self._made[next(iter(self._made))]

    def _stations(self, bounds: Bounds) -> Column:
        """The points where the railway builds its own."""
        land, index = self._land, index_of(self._land)
        tracks = set(land.route.segments["track"][land.tracks.in_box(*grown(bounds, 99))].tolist())
        names = {platform.name for track in tracks for platform in index.platforms.get(track, ())}
        sites = filter(None, (building_site(index, name) for name in names))
        return shapely.points(np.reshape([site.foot[:2] for site in sites], (-1, 2)))


@lru_cache(maxsize=2)  # the game's, and a preview's
def map_begun(land: Land) -> LandMap:
    return LandMap(land)


def map_of(land: Land) -> LandMap:
    found = map_begun(land)
    for _ in found.steps:
        pass
    return found
