"""Paints land use, roads, streams and towns on the ground of a tile."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from components.maps import LandUse, WayKind
from systems.render.mesh import linear
from systems.scenery.cover import TileCover, doubled
from systems.scenery.land import Land
from systems.scenery.map_shapes import Column, chance_at, grown, ramp, spots_of
from systems.scenery.mapped.land_map import LandMap, map_of
from systems.scenery.mapped.plots import MARGIN_M
from systems.scenery.mapped.promenades import paint_promenade
from systems.scenery.mapped.road_meshes import PAVED_AS, SURFACES
from systems.scenery.mapped.roads import FOOTWAY_M
from systems.scenery.mapped.towns import TOWN

PAVING, YARDS, ROOFS = "#626468", "#58595b", "#6e5a50"
STREAM_M, TRAM_STREET_M, BRIDGE_M = 2.2, 11.0, 16.0  # widths
GARDEN_TREES = 0.2
MOWN = 0.35  # how much paler some meadows are
SMALLEST_ROAD = (WayKind.PATH, WayKind.LANE, WayKind.PRIMARY)  # that is painted, by level


class Ground(NamedTuple):
    woods: float = 0.0
    colour: str = ""  # or the name of one of the land's `look`
    strength: float = 1.0
    rough: float = 1.0
    taken: bool = False
    built: float = 0.0


# In the order of painting: what is usually drawn broadly lies under what is drawn exactly.
GROUNDS = {
    LandUse.HOUSING: Ground(GARDEN_TREES, built=0.5),
    LandUse.COMMERCE: Ground(0.02, PAVING, 0.8, 0.2, built=0.8),
    LandUse.INDUSTRY: Ground(0.01, YARDS, 0.85, 0.3, built=0.6),
    LandUse.RAILWAY: Ground(0.02, "damp_earth", 0.5),
    LandUse.HEATH: Ground(0.02, "#5c5440", 0.65),
    LandUse.PARK: Ground(0.24, "sward", 0.6, 0.6),
    LandUse.WOOD: Ground(1.0),
    LandUse.CONIFERS: Ground(1.0, "#1e2e1e", 0.5),
    LandUse.MEADOW: Ground(),
    LandUse.CROPS: Ground(taken=True),
    LandUse.FARMYARD: Ground(0.05, "damp_earth", 0.45),
    LandUse.VINEYARD: Ground(0.0, "#5f6238", 0.8, taken=True),
    LandUse.ORCHARD: Ground(0.0, "sward", 0.5),
    LandUse.SCRUB: Ground(0.33, "lush_canopy", 0.4),
    LandUse.ROCK: Ground(0.0, "rock", 0.9),
    LandUse.SAND: Ground(0.0, "sand", 1.0, 0.4, True),
    LandUse.ICE: Ground(0.0, "#dbe0e6", 1.0, 0.2, True),
    LandUse.PITCH: Ground(0.0, "#4a7038", 1.0, 0.2, True),
    LandUse.PAVED: Ground(0.0, "#55565a", 1.0, 0.1, True),
}


def paint_map(land: Land, cover: TileCover) -> Iterator[None]:
    land_map, bounds = map_of(land), grown(cover.bounds, 2 * cover.pixel_m)
    _towns(land, land_map, cover)
    yield
    shapes, uses = land_map.index.mapped_areas(bounds, 2.5 * cover.pixel_m * (cover.level > 0))
    for use in (use for use in GROUNDS if use in uses):
        _area(land, cover, shapes[uses == use], use)
        yield
    for shape, use in zip(*land_map.index.painted_areas(bounds), strict=True):
        if use in GROUNDS:
            _area(land, cover, np.array([shape]), LandUse(use))
    if cover.level < len(SMALLEST_ROAD):
        for key in () if cover.level else land_map.roads.districts(grown(bounds, 1.5 * MARGIN_M)):
            land_map.roads.district(*key)
            yield
        yield from _roads(land_map, cover)
        if not cover.level:
            paint_promenade(land_map, cover)
            yield
            yield from land_map.generating(cover.bounds)
            yield
        yield from _buildings(land_map, cover)


def _towns(land: Land, land_map: LandMap, cover: TileCover) -> None:
    """Worked out on a coarse grid, as it changes slowly."""
    spots, towns = cover.x[::8, ::8] + 1j * cover.y[::8, ::8], land_map.towns

    def spread(coarse: Column) -> Column:
        return doubled(doubled(doubled(coarse)))

    if not land_map.index.exists:
        cover.mapped[cover.built > TOWN] = 1.0
        return
    town, surveyed = towns.at(spots), spread(towns.surveyed(spots))
    built = spread(np.maximum(town.built * town.wanting, towns.settled(spots)))
    if not towns.is_full:
        cover.woods = np.maximum(cover.woods, ramp(0.16, 0.24, cover.slope))
        built *= ramp(0.36, 0.24, cover.slope)
    cover.woods = cover.woods * (1 - surveyed) * ramp(0.5, 0.1, built) + GARDEN_TREES * built
    if not land.plan.stretches:  # what a full map leaves blank is farmland
        cover.fields = np.maximum(cover.fields, surveyed * ramp(9.0, 15.0, cover.track_m))
    cover.fields *= ramp(0.3, 0.05, built)
    cover.built, cover.mapped[:] = 0.6 * built, 1.0
    # Without the map's buildings, only close streets tell a town's middle from its parks.
    cover.paved = spread(0.62 * town.central * (towns.is_full or towns.gridded(spots))) * built


def _area(land: Land, cover: TileCover, shapes: Column, use: LandUse) -> None:
    ground, look, mask = GROUNDS[use], land.look, cover.mask(shapes)
    cover.woods += (ground.woods - cover.woods) * mask
    cover.fields *= 1 - mask
    if ground.built:
        cover.built = np.maximum(cover.built, ground.built * mask)
    else:
        cover.paved *= 1 - mask
        cover.built *= 1 - mask
    cover.taken = np.maximum(cover.taken, mask * ground.taken)
    if use in (LandUse.CROPS, LandUse.MEADOW):
        sown = use == LandUse.CROPS
        crops, strength = (look.crops, 1.0) if sown else ((look.straw, look.olive), MOWN)
        corners = spots_of(shapely.bounds(shapes)[:, :2])
        crop = (chance_at(corners) * (len(crops) + 1 + (not sown))).astype(int)
        for number, light in enumerate(crops):  # and the rest are left to grass
            if number in crop:
                cover.coat(strength * cover.mask(shapes[crop == number]), light, 0.7)
    elif ground.colour:
        light = getattr(look, ground.colour, None) or linear(ground.colour)
        cover.coat(mask * ground.strength, light, ground.rough)


def _roads(land_map: LandMap, cover: TileCover) -> Iterator[None]:
    bounds, ways = grown(cover.bounds, 10.0), land_map.index.ways
    roads = (land_map.roads.lasting if cover.level else land_map.roads.within)(bounds)
    if not cover.level:
        near = ways.touching(bounds)
        near = near[(ways.rows["kind"][near] == WayKind.STREAM) & (ways.rows["tunnel"][near] == 0)]
        if len(near):
            cover.wet(cover.mask(ways.lines(near), STREAM_M))
        if len(bridges := roads.lines[roads.rows["bridge"]]):
            cover.taken = np.maximum(cover.taken, cover.mask(bridges, BRIDGE_M))
        tracks = land_map.tracks
        trams = tracks.tree.query(shapely.box(*bounds))
        if len(trams := trams[tracks.street[trams]]):
            mask = cover.mask(tracks.lines[trams], TRAM_STREET_M) * (cover.built > TOWN)
            cover.paint(mask, PAVING, 0.1)
            cover.taken = np.maximum(cover.taken, mask)
    showing = 1 - ramp(0.5, 0.8, cover.woods) * ramp(60, 140, cover.track_m)  # or trees hide it
    kinds = np.maximum(roads.rows["kind"], WayKind.PRIMARY)
    for kind in sorted(set(kinds[kinds <= SMALLEST_ROAD[cover.level]].tolist()), reverse=True):
        own = roads.only((kinds == kind) & ~roads.rows["bridge"])
        if not len(own.lines):
            continue
        width_m = float(np.median(own.rows["width_m"]))
        mask = wide = cover.mask(own.lines, width_m)
        if kind <= WayKind.LANE and not cover.level:
            wide = cover.mask(own.lines, width_m + 2 * FOOTWAY_M + 1)
            cover.paint(wide * (cover.built > TOWN), PAVING, 0.1)
        cover.paint(mask * showing, SURFACES[kind], 0.5 * (kind >= WayKind.FARM_TRACK))
        if kind > PAVED_AS:
            cover.paint(mask * (cover.built > TOWN), SURFACES[PAVED_AS], 0.0)
        cover.taken = np.maximum(cover.taken, wide)
        yield


def _buildings(land_map: LandMap, cover: TileCover) -> Iterator[None]:
    houses = land_map.index.buildings
    if cover.level:
        own = houses.centred(cover.bounds)
        cells = (
            np.round((houses.low[own] + houses.high[own]) / 2 - cover.bounds[:2]) / cover.pixel_m
        )
        covered = np.zeros_like(cover.z)
        share = (houses.high[own] - houses.low[own]).prod(axis=1) / cover.pixel_m**2
        np.add.at(covered, tuple(np.round(cells).astype(int).T[::-1]), share)
        cover.paint(np.minimum(covered, 0.9), ROOFS, 0.0)
        cover.taken = np.maximum(cover.taken, np.minimum(covered, 1))
        return
    mapped = land_map.mapped(houses.touching(grown(cover.bounds, 3.0))).shapes
    yield
    made = land_map.spared(land_map.generated(cover.bounds)).shapes
    if len(shapes := np.concatenate([mapped, made])):
        yield
        mask = cover.mask(shapes)
        yield
        mask = np.maximum(mask, cover.mask(shapely.get_exterior_ring(shapes), 3.5))
        cover.paint(0.8 * mask, YARDS, 0.2)
        cover.taken = np.maximum(cover.taken, mask)
