"""Buildings that no map shows, on plots along the streets."""

from collections.abc import Generator

import numpy as np
import shapely

from components.maps import BUILDING, LandUse, WayKind
from components.maps import BuildingUse as Use
from systems.scenery.land import Land
from systems.scenery.map_shapes import (
    Bounds,
    Column,
    Rectangles,
    any_within,
    chance_at,
    counted,
    grown,
    inside,
    lattice_in,
    points_of,
    ramp,
    spots_of,
    unit_spots,
)
from systems.scenery.mapped.designs import CITY, Footprints, first_use
from systems.scenery.mapped.index import MapIndex
from systems.scenery.mapped.roads import FOOTWAY_M, Roads
from systems.scenery.mapped.towns import Towns, TownSample
from systems.scenery.mapped.track_lines import TrackLines

PLOT_M = 17.0
MARGIN_M = 64.0  # a plot this far outside a tile may keep one inside it empty
FENCE_M, KERB_M = 9.0, 4.0  # from a building to the railway, and to track in a street
TRAM_STREET_M = 18.0  # from its track to a front that is on one
INFILL_M = 60.0  # this near a track, a plot that is too tight is tried again in halves
OVERLAP_M = 0.7  # that neighbours may have, as on the inside of a bend
GLANCE_M = 100.0  # between the spots of a quick look
IN_ROWS = (Use.TERRACE, Use.FLATS, Use.SHOP)
SEA_FRONT_M = 32.0  # nearer the sea or its beach than this is a promenade
STEEPEST_M = 5.5  # the most that the ground may fall across a building
KIND_USES = {"shop": Use.SHOP, "flats": Use.FLATS, "tower": Use.OFFICE, "warehouse": Use.WORKS}
HOMES = ("house", "villa")
ON_PLOTS = {*KIND_USES, *HOMES}  # the kinds of scenery that a town builds here instead
# Least and greatest frontage as a share of the plot, then depth, and the garden in front.
SIZES = {
    Use.HOUSE: (0.55, 0.74, 7.5, 9.5, 3.5), Use.TERRACE: (1, 1, 8, 8.5, 1.5),
    Use.FLATS: (1, 1, 11, 14, 0), Use.SHOP: (1, 1, 11, 15, 0), Use.OFFICE: (1.2, 1.7, 16, 22, 1),
    Use.WORKS: (1.7, 2.6, 17, 24, 3), Use.CHURCH: (1.4, 1.8, 11, 13, 4),
}  # fmt: skip
_SIZES = np.array([SIZES.get(use, SIZES[Use.HOUSE]) for use in Use])


class Plots:
    def __init__(self, land: Land, index: MapIndex, towns: Towns, tracks: TrackLines) -> None:
        self._land, self._index, self._towns, self._tracks = land, index, towns, tracks

    def along(self, roads: Roads, bounds: Bounds) -> Generator[None, None, Footprints]:
        """Those centred in the bounds. `roads` are all within twice `MARGIN_M` of them."""
        kerbs = _kerbs(_fronted(roads), bounds)[:3]
        yield
        plan, rows, taken = self._on_plots(*kerbs)
        if not taken.any():
            return Footprints.none()
        yield
        plan, rows = plan.only(taken), rows[taken]
        roads = roads.only(roads.rows["kind"] <= WayKind.FARM_TRACK)
        front = plan.middle - 0.5j * plan.way * plan.width_m
        on_tramway = self._tramway_m(front) < TRAM_STREET_M
        yield
        keep = yield from self._is_free(plan, roads, bounds)
        yield
        keep[keep] = _apart(plan.only(keep), on_tramway[keep])
        shapes, kept = plan.only(keep).polygons(), rows[keep]
        middles = plan.middle[keep]
        gaps = ~keep & np.isin(rows["kind"], IN_ROWS) & self._index.exists
        if gaps.any() and (gaps := gaps & (self._tracks.away_m(front) < INFILL_M)).any():
            yield
            halves, own = _halved(plan.only(gaps)), np.tile(rows[gaps], 2)
            fits = yield from self._is_free(halves, roads, bounds)
            yield
            fits &= ~any_within(halves.polygons(-OVERLAP_M), shapes, 0.0)
            fits[fits] = _apart(halves.only(fits), np.tile(on_tramway[gaps], 2)[fits])
            shapes, kept = (
                np.append(shapes, halves.only(fits).polygons()),
                np.append(kept, own[fits]),
            )
            middles = np.append(middles, halves.middle[fits])
        return Footprints(shapes, kept).only(inside(middles, bounds))

    def has_any(self, bounds: Bounds) -> bool:
        """A quick look, for distant land."""
        spots = lattice_in(bounds, GLANCE_M)
        return bool(self._towns.at(spots, self._index.land_use(spots)).wanting.any())

    def far_off(self, roads: Roads, bounds: Bounds, step_m: float) -> Footprints:
        """One in each square of this side, as it will be found. One that is joined to a
        neighbour on each hand stands for all three."""
        roads = _fronted(roads)
        middles = spots_of(shapely.bounds(roads.lines).reshape(-1, 2, 2).mean(axis=1))
        *kerbs, number = _kerbs(roads.only(_one_each(middles, step_m)), bounds)
        own = np.flatnonzero(number[:-1] % 3 == 1)
        own = own[_one_each(kerbs[0][own], step_m)] + np.array([[0], [-1], [1]])
        plan, rows, taken = self._on_plots(*(column[own.ravel()] for column in kerbs))
        if not taken.any():
            return Footprints.none()
        fronts = (plan.middle - 0.5j * plan.way * plan.width_m).reshape(3, -1)
        whole = (taken & (plan.length_m == kerbs[2][own.ravel()])).reshape(3, -1).all(axis=0)
        plan, rows, taken = plan.only(first := np.arange(own.shape[1])), rows[first], taken[first]
        apart = (fronts[1:] - fronts[0]) / plan.way
        whole &= ((abs(abs(apart.real) - plan.length_m) < 1) & (abs(apart.imag) < 2)).all(axis=0)
        plan = plan._replace(length_m=plan.length_m * np.where(whole, 3, 1))
        land = self._land.sample(points_of(plan.middle))
        keep = taken & (land.depth < -1) & (land.track_m > plan.length_m / 2 + FENCE_M)
        keep &= inside(plan.middle, bounds)
        return Footprints(plan.only(keep).polygons(), rows[keep])

    def _on_plots(
        self, kerb: Column, way: Column, plot_m: Column
    ) -> tuple[Rectangles, Column, Column]:
        """A building for each plot, whether or not it has room, and which are to have theirs."""
        empty = np.zeros(len(kerb), bool)
        none = Rectangles(kerb, way, plot_m, plot_m), np.zeros(len(kerb), BUILDING), empty
        if not len(kerb):
            return none
        behind = kerb + 8j * way
        land_use = self._index.land_use(behind)
        town = self._towns.at(behind, land_use)
        taken = chance_at(kerb, 5) < town.wanting * (0.9 + 0.1 * town.central)
        if not taken.any():
            return none
        rows = self._rows(behind, town, land_use)
        least, most, shallow, deep, garden_m = _SIZES[rows["kind"]].T
        size = chance_at(kerb, 6)
        frontage_m = np.where(most == 1, plot_m, PLOT_M * (least + (most - least) * size))
        frontage_m[(rows["kind"] == Use.FLATS) & (town.central < 0.3)] *= 0.8
        depth_m = shallow + (deep - shallow) * (size * 17 % 1)
        front_m = np.maximum(
            garden_m * (0.6 + 0.8 * (size * 5 % 1)), KERB_M + 0.5 - self._tramway_m(kerb)
        )
        middle = kerb + 1j * way * (front_m + depth_m / 2)
        return Rectangles(middle, way, frontage_m, depth_m), rows, taken

    def _tramway_m(self, spots: Column) -> Column:
        """The distance to street track, if that is the nearest and is close."""
        away_m, _, segment = self._land.tracks.nearest(points_of(spots), TRAM_STREET_M)
        return np.where(self._tracks.street[segment], away_m, np.inf)

    def _rows(self, spots: Column, town: TownSample, land_use: Column) -> Column:
        houses, chance = self._land.plan.region.houses, chance_at(spots, 7)
        block = chance_at(np.floor(spots.real / 140) + 1j * np.floor(spots.imag / 140), 8)
        rows = np.zeros(len(spots), BUILDING)
        if self._index.exists:
            city = town.central > CITY - 0.3 + 0.4 * (0.7 * block + 0.3 * chance)
            terraced = block * 7 % 1 < (0.65 if houses.style == "terraced" else 0.8 * town.central)
            if houses.style == "terraced":  # its terraces reach the middle of a city
                city &= ~terraced | (self._tramway_m(spots) < TRAM_STREET_M)
            choices = (
                (land_use == LandUse.INDUSTRY, Use.WORKS),
                (chance < 0.0012, Use.CHURCH),
                (chance > 1 - 0.02 * ramp(0.6, 1, town.central), Use.OFFICE),
                (land_use == LandUse.COMMERCE, Use.SHOP),
                (city | (chance < 0.04), Use.FLATS),
                (terraced, Use.TERRACE),
            )
            rows["kind"] = first_use(choices)
        else:
            rows["kind"] = self._from_country(spots, chance, land_use)
        office = rows["kind"] == Use.OFFICE
        tall = (5 if self._index.exists else 14) * (chance * 991 % 1) ** 2
        rows["storeys"] = office * (houses.town_storeys + (0 if self._index.exists else 5) + tall)
        return rows

    def _from_country(self, spots: Column, chance: Column, land_use: Column) -> Column:
        """In the proportions of the stretch's own kinds of building."""
        uses = np.full(len(spots), Use.HOUSE)
        cells, which = np.unique(np.round(spots / 256), return_inverse=True)
        homes = {*HOMES, *(kind.split()[0] for kind in self._land.plan.region.houses.kinds)}
        for number, cell in enumerate(points_of(cells * 256)):
            densities = self._land.country_at(cell).densities
            counts = [densities.get(kind, 0) for kind in KIND_USES]
            total = sum(counts) + sum(densities.get(kind, 0) for kind in homes) + 0.2
            picks = np.searchsorted(np.cumsum(counts) / total, chance[which == number], "right")
            uses[which == number] = np.array([*KIND_USES.values(), Use.HOUSE])[picks]
        uses[chance > 0.9994] = Use.CHURCH
        return np.where(land_use == LandUse.INDUSTRY, Use.WORKS, uses)

    def _is_free(
        self, plan: Rectangles, roads: Roads, bounds: Bounds
    ) -> Generator[None, None, Column]:
        shapes, tracks, houses = plan.polygons(), self._tracks, self._index.buildings
        free = ~any_within(shapes, roads.lines, roads.rows["width_m"] / 2 + 0.6)
        yield
        free &= ~any_within(shapes, houses.polygons(houses.touching(grown(bounds, MARGIN_M))), 3.0)
        yield
        seas = [water.shape for water in self._land.plan.waters if water.kind == "sea"]
        shores = shapely.clip_by_rect(np.array(seas, object), *grown(bounds, 2 * MARGIN_M))
        if seas:
            areas, uses = self._index.mapped_areas(grown(bounds, 2 * MARGIN_M))
            shores = np.append(shores, areas[uses == LandUse.SAND])
        free &= ~any_within(shapes, shores, SEA_FRONT_M)
        near = tracks.tree.query(shapely.box(*grown(bounds, 2 * MARGIN_M)))
        near = near[~tracks.tunnel[near]]
        free &= ~any_within(
            shapes, tracks.lines[near], np.where(tracks.street[near], KERB_M, FENCE_M)
        )
        if free.any():
            yield
            land = self._land.sample(points_of(plan.only(free).corners()))
            free[free] = (land.depth.max(axis=1) < -0.4) & (np.ptp(land.z, axis=1) < STEEPEST_M)
        return free


def _fronted(roads: Roads) -> Roads:
    kinds = roads.rows["kind"]
    fronted = (kinds > WayKind.MOTORWAY) & (kinds != WayKind.SERVICE) & ~roads.rows["bridge"]
    return roads.only(fronted & (kinds <= WayKind.PEDESTRIAN))


def _one_each(spots: Column, side_m: float) -> Column:
    """The number of one spot in each square that has any."""
    order = np.argsort(chance_at(spots, 10))
    return order[np.unique(np.round(spots[order] / side_m), return_index=True)[1]]


def _halved(plan: Rectangles) -> Rectangles:
    """Each one's two halves, made shallower, with the same front."""
    width_m = np.minimum(plan.width_m, 9.0)
    middle = plan.middle - 0.5j * plan.way * (plan.width_m - width_m)
    middles = middle + np.outer((-0.25, 0.25), plan.way * plan.length_m)
    way, length_m, width_m = (np.tile(each, 2) for each in (plan.way, plan.length_m / 2, width_m))
    return Rectangles(middles.ravel(), way, length_m, width_m)


def _kerbs(roads: Roads, bounds: Bounds) -> tuple[Column, ...]:
    """The middle of each plot's front, the way along it with the plot on the left, its width,
    and its number along its road."""
    lengths = shapely.length(roads.lines)
    corner_m = (roads.rows["junctions"] | (roads.rows["kind"] == WayKind.STREET)[:, None]) * 3.5
    usable_m = np.maximum(lengths - corner_m.sum(axis=1), 0)
    counts = np.round(usable_m / PLOT_M - 0.1).astype(int)
    road, number = counted(counts)
    plot_m = usable_m[road] / counts[road]
    start, end = (
        spots_of(shapely.get_coordinates(shapely.line_interpolate_point(roads.lines[road], at)))
        for at in corner_m[road, 0] + plot_m * (number + np.array([[0], [1]]))
    )
    way = np.concatenate([unit_spots(end - start), unit_spots(start - end)])
    out_m = np.tile(roads.rows["width_m"][road] / 2 + FOOTWAY_M, 2)
    kerb = np.tile((start + end) / 2, 2) + 1j * way * out_m
    near = inside(kerb, grown(bounds, MARGIN_M)) & (abs(way) > 0.5)
    plot_m = np.maximum(np.tile(abs(end - start), 2), 6.0)
    return kerb[near], way[near], plot_m[near], np.tile(number, 2)[near]


def _apart(plan: Rectangles, favoured: Column) -> Column:
    """Of two that overlap the smaller gives way, unless the other has had to itself."""
    shapes = plan.polygons(-OVERLAP_M)
    rank = 1e4 * favoured + plan.length_m * plan.width_m + chance_at(plan.middle, 9)
    loser, winner = shapely.STRtree(shapes).query(shapes, "intersects")
    loser, winner = loser[rank[loser] < rank[winner]], winner[rank[loser] < rank[winner]]
    keep = np.ones(len(shapes), bool)
    for _ in range(3):  # an odd number, so that no two are left overlapping
        keep = np.bincount(loser[keep[winner]], minlength=len(shapes)) == 0
    return keep
