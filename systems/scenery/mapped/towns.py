"""Where there is a town, how central each part of it is, and whether the map has its houses."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.maps import LandUse, RouteMap, WayKind
from systems.scenery.land import Land
from systems.scenery.map_shapes import Column, Density, ShapeIndex, points_of, ramp, spots_of
from systems.scenery.mapped.index import MapIndex
from systems.track.geometry import place_at

TOWN = 0.2  # more built up than this, a place has streets, lamps and footways
FULL_MAP = 0.15  # buildings for each piece of road, in a map that has its buildings
BUILT_ON = (LandUse.HOUSING, LandUse.COMMERCE, LandUse.INDUSTRY)
PER_KM2 = 1e-6


class TownSample(NamedTuple):
    built: Column  # from 0 in open country to 1 where every plot is taken
    central: Column  # from 0 in a village to 1 in the middle of a city
    wanting: Column  # the share of plots on which a building is generated


class _MapDensities:
    """What the map alone says."""

    def __init__(self, route_map: RouteMap) -> None:
        houses, ways = ShapeIndex(route_map.buildings), ShapeIndex(route_map.ways)
        kinds, lengths = ways.rows["kind"], _steps(ways)
        self.is_full = len(houses.rows) > FULL_MAP * max(int(np.sum(kinds <= WayKind.LANE)), 1000)
        self.houses = Density(houses.middles, 1, 40.0)
        self.districts = Density(houses.middles, 1, 128.0)
        # A turned building fills about three fifths of the box round it.
        covered_m2 = 0.6 * np.minimum((houses.high - houses.low).prod(axis=1), 900)
        self.cover = Density(houses.middles, covered_m2, 128.0)

        def density(chosen: Column, cell_m: float) -> Density:
            spots, metres, way = lengths
            return Density(spots[chosen[way]], metres[chosen[way]], cell_m)

        streets = np.isin(kinds, (WayKind.STREET, WayKind.PEDESTRIAN))
        self.streets, self.street_plan = density(streets, 48.0), density(streets, 128.0)
        through = (kinds > WayKind.MOTORWAY) & (kinds <= WayKind.LANE) & (ways.rows["bridge"] == 0)
        self.blocks = density((through | streets) & (not self.is_full), 128.0)
        self.busy = density((kinds == WayKind.PEDESTRIAN) | (kinds == WayKind.PRIMARY), 256.0)
        self.roads = density(kinds <= WayKind.FARM_TRACK, 96.0)
        self.surveyed = density(kinds <= WayKind.FARM_TRACK, 700.0)


_densities_of = lru_cache(maxsize=1)(_MapDensities)  # each edit makes a new land on the same map


class Towns:
    """Judged from the best that there is: buildings, land use, streets, stations, `country`."""

    def __init__(self, land: Land, index: MapIndex) -> None:
        self._land, self._index = land, index
        self._map = _densities_of(land.plan.map)
        self.is_full = self._map.is_full
        none = np.zeros(0, complex), np.zeros(0)
        stops: tuple[Column, Column] = _stops(land) if index.exists and not self.is_full else none
        self._stops, self._city = Density(*stops, 600.0), Density(*stops, 2200.0)
        street = land.route.segments[land.route.segments["street"]]
        self._trams = Density(street["x"] + 1j * street["y"], street["length_m"], 128.0)

    def has_roads(self, spots: Column) -> Column:
        """Whether the map has the roads round here."""
        return self._map.roads.at(spots) > 6e-4

    def surveyed(self, spots: Column) -> Column:
        """From 0 to 1, where a wood that the map does not show is not there."""
        return ramp(2e-4, 8e-4, self._map.surveyed.at(spots)) * self.is_full

    def settled(self, spots: Column) -> Column:
        """From 0 to 1, among mapped buildings."""
        return ramp(1.5e-4, 6e-4, self._map.houses.at(spots))

    def central(self, spots: Column) -> Column:
        """Of a mapped building's neighbourhood. A tramway's street has tall houses too."""
        crowded = ramp(0.13, 0.33, self._map.cover.at(spots))
        return np.maximum(crowded, ramp(3e-3, 6e-3, self._trams.at(spots)))

    def gridded(self, spots: Column) -> Column:
        """From 0 to 1, where roads of any class cut a map with no buildings into small blocks.

        In the middle of a city hardly a street is mapped as residential.
        """
        return ramp(0.010, 0.017, self._map.blocks.at(spots))

    def at(self, spots: Column, land_use: Column | None = None) -> TownSample:
        built, central = self._from_country(spots)
        wanting: Column = np.ones(spots.shape)
        if self._index.exists:
            plan = self._map.street_plan.at(spots)
            streets = ramp(0.002, 0.005, self._map.streets.at(spots)) * ramp(0.0008, 0.003, plan)
            built = np.maximum(built, np.maximum(streets, ramp(0.005, 0.008, plan)))
            if self.is_full:
                central = self.central(spots)
                few = self._map.districts.at(spots) < np.maximum(plan / 28, 1.2e-4)
                wanting = 1.0 * (few & (self._map.houses.at(spots) < 2.5e-4))
            else:
                built = np.maximum(built, self.gridded(spots))
                built, central = self._from_railway(spots, built, central, plan)
        if land_use is not None:
            settled = np.isin(land_use, BUILT_ON)
            built = np.where(settled, np.maximum(built, 0.8), built * (land_use == LandUse.NONE))
        return TownSample(built, central, wanting * ramp(0.6 * TOWN, 0.38, built))

    def _from_country(self, spots: Column) -> tuple[Column, Column]:
        if self._index.exists and not self._land.plan.stretches:
            return np.zeros(spots.shape), np.zeros(spots.shape)
        built = self._land.sample(points_of(spots)).built
        return built, ramp(0.55, 0.95, built)

    def _from_railway(
        self, spots: Column, built: Column, central: Column, plan: Column
    ) -> tuple[Column, Column]:
        stops, city = self._stops.at(spots) / PER_KM2, self._city.at(spots) / PER_KM2
        guess = np.maximum(ramp(0.22, 0.5, stops), ramp(0.2, 0.42, city))
        guess = np.maximum(guess, ramp(5e-4, 2e-3, self._trams.at(spots)))
        main_roads = self._map.busy.at(spots)
        guess *= np.maximum(~self.has_roads(spots), ramp(0.002, 0.004, main_roads))
        built = np.maximum(built, guess)
        busy = ramp(0.0015, 0.005, main_roads) * ramp(0.002, 0.006, plan)
        served = ramp(0.5, 2.4, 0.6 * stops + city)
        return built, np.maximum(central, np.maximum(busy, served) * ramp(0.4, 0.9, built))


def _steps(ways: ShapeIndex) -> tuple[Column, Column, Column]:
    """Two spots for each straight piece of the ways, with the metres and the way of each."""
    table = ways.table
    spots, way = (
        spots_of(table.points),
        np.repeat(np.arange(len(table)), np.diff(table.first_point)),
    )
    joined = way[1:] == way[:-1]
    start, step = spots[:-1][joined], np.diff(spots)[joined]
    along = np.concatenate([start + step / 4, start + 3 * step / 4])
    return along, np.tile(abs(step) / 2, 2), np.tile(way[1:][joined], 2)


def _stops(land: Land) -> tuple[Column, Column]:
    """Each station once. Only a city has an underground railway, so those count for more."""
    route = land.route
    sites = {mark.name: (mark.km, mark.track) for mark in route.landmarks if mark.kind == "station"}
    sites |= {each.name: (each.from_km, each.track) for each in route.platforms}
    rows = route.segments[[place_at(route, *site).segment for site in sites.values()]]
    return rows["x"] + 1j * rows["y"], np.where(rows["tunnel"], 3.0, 1.0)
