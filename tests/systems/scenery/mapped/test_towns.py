"""Buildings and roads, mapped and generated, on a straight line along y = 0."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import shapely

from components import maps
from components.maps import BuildingUse, PaintedSpec, RoofShape, RouteMap, ShapeTable, WayKind
from components.scenery import StretchSpec, WorldPlan
from systems.render.mesh import NORMAL
from systems.scenery.land import Land
from systems.scenery.mapped.building_meshes import build_buildings
from systems.scenery.mapped.land_map import map_of
from systems.scenery.mapped.painting import paint_map
from systems.scenery.mapped.road_meshes import build_roads
from systems.scenery.mapped.roads import RoadCrossing
from systems.scenery.mapped.waters import waters_of
from systems.scenery.site import SiteInputs, TileSite, TileWorks
from systems.scenery.squares import Square
from systems.scenery.terrain import Terrain
from tests.support.networks import network, straight

SQUARE = Square(0, 2, 0)  # x from 512 to 768, and y from 0 to 256
FLAT = StretchSpec(0, "meadow", relief_m=0, hills_m=0)


@cache
def line():
    return network(("main", "main", 0, 0, 0, [straight(400)] * 4))


def mapped(buildings=(), ways=()):
    """Each building is its box and some columns, and each way its points and some columns."""

    def table(dtype, things, ring):
        rows = np.zeros(len(things), dtype)
        for row, (_, columns) in zip(rows, things, strict=True):
            for name, value in columns.items():
                row[name] = value
        return ShapeTable.of(rows, [[ring(shape)] for shape, _ in things])

    houses = table(maps.BUILDING, buildings, lambda box: shapely.box(*box).exterior.coords)
    return WorldPlan(stretches=(FLAT,), map=RouteMap(houses, table(maps.WAY, ways, np.array)))


def built(plan, builder):
    terrain = Terrain(Land(line(), plan), 2, [paint_map])
    site, works = TileSite(SiteInputs(terrain, detail=2), SQUARE), TileWorks()
    list(builder(site, works))
    assert not terrain.faults
    return site, works


def test_a_building_stands_on_its_footprint_at_its_height_under_its_roof():
    tags = {"kind": BuildingUse.OFFICE, "height_dm": 300, "roof": RoofShape.FLAT}
    site, works = built(mapped([((600, 40, 630, 60), tags)]), build_buildings)
    points = works.buildings.vertices()[:, :3] + site.origin
    assert [*points[:, :2].min(axis=0), *points[:, :2].max(axis=0)] == [600, 40, 630, 60]
    assert points[:, 2].max() - site.land.heights([(615, 50)])[0] == pytest.approx(30, abs=1)


def test_the_ridge_of_a_terrace_runs_along_the_row():
    house = {"kind": BuildingUse.TERRACE, "roof": RoofShape.GABLED}
    row = [((x, 40, x + 6, 52), house) for x in range(600, 624, 6)]
    normals = built(mapped(row), build_buildings)[1].buildings.vertices()[:, NORMAL]
    slopes = normals[(normals[:, 2] > 0.3) & (normals[:, 2] < 0.95)]
    assert len(slopes) and np.abs(slopes[:, 0]).max() < 0.01


def test_a_church_has_a_tower():
    def top(use):
        plan = mapped([((600, 40, 630, 52), {"kind": use})])
        return built(plan, build_buildings)[1].buildings.vertices()[:, 2].max()

    assert top(BuildingUse.CHURCH) > top(BuildingUse.BARN) + 20


def test_buildings_that_are_mapped_over_the_track_leave_it_clear():
    plan = mapped([((600, -6, 630, 30), {}), ((660, -8, 700, 20), {"kind": BuildingUse.CANOPY})])
    site, works = built(plan, build_buildings)
    vertices = works.buildings.vertices()
    x, y, _ = (vertices[:, :3] + site.origin).T
    assert site.is_clear(vertices)
    assert 2 < y[x < 640].min() < 3
    assert y[x > 640].min() == -8  # the roof still spans it


def road_over_the_line(**middle):
    road = {"kind": WayKind.SECONDARY}
    pieces = ((-200, -12, road), (-12, 12, road | middle), (12, 200, road))
    return mapped(ways=[([(640, low), (640, high)], columns) for low, high, columns in pieces])


@pytest.mark.parametrize(("bridge", "over_rail_m"), [(0, -0.07), (1, 7.6)])
def test_a_road_crosses_on_the_level_or_climbs_over_without_a_step(bridge, over_rail_m):
    site, works = built(road_over_the_line(bridge=bridge), build_roads)
    network = map_of(site.land).roads
    roads = network.within((600, -300, 700, 300))
    _, y, z = np.concatenate(network.centre_lines(roads, 2.0)).T
    assert np.interp(0, y, z) - line().segments["z"][0] == pytest.approx(over_rail_m, abs=0.02)
    assert np.abs(np.diff(z)).max() < 0.7
    assert RoadCrossing(*roads.levels[1].crossings[0]).level == (not bridge)
    assert len(works.roads.vertices())
    assert site.is_clear(np.concatenate([works.roads.vertices(), works.solids.vertices()]))


def test_a_street_with_no_mapped_houses_gets_some_that_keep_off_it():
    streets = [([(450, y), (850, y)], {"kind": WayKind.STREET}) for y in (60, 130, 200)]
    houses = map_of(Land(line(), mapped(ways=streets))).generated(SQUARE.bounds).shapes
    gaps_m = shapely.distance(houses, shapely.MultiLineString([points for points, _ in streets]))
    assert len(houses) > 50
    assert 3 < gaps_m.min() <= gaps_m.max() < 12


def test_a_generated_town_is_the_same_whichever_tile_asks_and_nothing_overlaps():
    land_map = map_of(Land(line(), WorldPlan(stretches=(replace(FLAT, country="suburb"),))))
    halves = [*land_map.generated((512, 0, 640, 256)).shapes]
    halves += [*land_map.generated((640, 0, 768, 256)).shapes]
    whole = land_map.generated(SQUARE.bounds).shapes
    assert len(whole) > 20
    assert sorted(shapely.to_wkt(halves)) == sorted(shapely.to_wkt(whole))
    assert shapely.union_all(whole).area > 0.98 * shapely.area(whole).sum()


def painted(cover):
    areas = (PaintedSpec(cover, (520, 760, 760, 520), (30, 30, 250, 250)),)
    return WorldPlan(stretches=(FLAT,), painted=areas, waters=waters_of(RouteMap(), areas))


def test_a_painted_town_gets_streets_and_houses():
    land_map = map_of(Land(line(), painted("town")))
    assert len(land_map.roads.within(SQUARE.bounds).lines) > 3
    assert len(land_map.generated(SQUARE.bounds).shapes) > 20


def test_painted_woods_and_water_replace_what_the_map_has_there():
    house = mapped([((600, 100, 612, 110), {})]).map
    middle = np.zeros((1, 2))
    woods, works = built(replace(painted("woods"), map=house), build_buildings)
    assert woods.cover(middle).woods[0] > 0.9
    assert not len(works.buildings.vertices())
    assert built(painted("water"), build_buildings)[0].cover(middle).depth[0] > 1


def test_the_street_of_a_tramway_stays_on_the_ground_where_it_meets_open_track():
    route = network(("main", "main", 0, 0, 0, [straight(400)] * 4))
    route.segments["street"][:6] = True
    roads = map_of(Land(route, WorldPlan(stretches=(FLAT,)))).roads
    lines = roads.centre_lines(roads.within((400, -5, 700, 5)))
    assert np.concatenate(lines)[:, 2].max() < route.segments["z"][0] + 0.3


@cache
def tram_street():
    """Two tracks down a mapped street, in a town whose map has no buildings."""
    route = network(*((f"T{y}", "main", 0, y, 0, [straight(400)] * 4) for y in (-1.5, 1.5)))
    route.segments["street"] = True
    ways = [([(450, y), (850, y)], {"kind": WayKind.STREET}) for y in (0, 60, -60, 120)]
    return Land(route, mapped(ways=ways))


def test_a_street_with_a_tramway_is_wide_enough_for_it_and_lined_with_buildings():
    land_map = map_of(tram_street())
    widths_m = land_map.roads.within((600, -70, 700, 70)).rows["width_m"]
    assert widths_m == pytest.approx([10.4, 5.6, 5.6])
    houses = land_map.generated((512, -30, 768, 30)).shapes
    gaps_m = shapely.distance(houses, shapely.LineString([(450, 0), (850, 0)]))
    assert len(houses) > 20
    assert 7 <= gaps_m.min() < 11  # behind the footway, and a front garden


def test_a_road_beside_a_tramway_on_a_bridge_is_at_its_level():
    route = network(("main", "main", 0, 0, 0, [straight(400)] * 4))
    route.segments["street"] = route.segments["bridge"] = True
    plan = mapped(ways=[([(450, 7), (850, 7)], {"kind": WayKind.PRIMARY, "bridge": 1})])
    roads = map_of(Land(route, plan)).roads
    (line,) = roads.centre_lines(roads.within((600, 0, 700, 10)))
    assert line[:, 2] == pytest.approx(route.segments["z"][0] - 0.14, abs=0.02)


def test_a_distant_generated_building_stands_where_the_near_one_will():
    land_map = map_of(Land(line(), WorldPlan(stretches=(replace(FLAT, country="suburb"),))))
    far = shapely.centroid(land_map.far_off(SQUARE.bounds, 28.0).shapes)
    near = shapely.multipoints(shapely.centroid(land_map.generated(SQUARE.bounds).shapes))
    assert len(far) > 10
    assert np.mean(shapely.distance(far, near) < 3) > 0.9


def test_a_road_ends_at_the_shore_of_water_that_is_painted_over_it():
    road = mapped(ways=[([(400, 100), (900, 100)], {"kind": WayKind.SECONDARY})]).map
    roads = map_of(Land(line(), replace(painted("water"), map=road))).roads
    lines = roads.lasting((0, 0, 1000, 200)).lines
    assert shapely.bounds(lines)[:, ::2].tolist() == [[400, 516], [764, 900]]


def test_a_mapped_roof_on_a_platform_gives_way_to_the_platforms_own():
    route = network(
        ("main", "main", 0, 0, 0, [straight(400)] * 4), platforms=[("Halt", 0, 0.58, 0.72, 1)]
    )
    roof = {"kind": BuildingUse.CANOPY}
    land = Land(route, mapped([((600, 3, 700, 7), roof), ((600, 40, 620, 46), roof)]))
    site, works = TileSite(SiteInputs(Terrain(land, 0)), SQUARE), TileWorks()
    list(build_buildings(site, works))
    y = works.buildings.vertices()[:, 1] + site.origin[1]
    assert y.min() > 9
    assert 40 in y.round(2)


def grid_of_main_roads():
    lines = [[(x, y), (x + 80, y)] for x in range(320, 960, 80) for y in range(-180, 480, 80)]
    lines += [[(x, y), (x, y + 80)] for x in range(320, 960, 80) for y in range(20, 460, 80)]
    return mapped(ways=[(points, {"kind": WayKind.SECONDARY}) for points in lines])


def test_small_blocks_between_main_roads_are_a_town():
    assert len(map_of(Land(line(), grid_of_main_roads())).generated(SQUARE.bounds).shapes) > 60


def test_a_distant_block_is_as_long_as_the_near_buildings_that_it_stands_for():
    streets = [([(515, y), (765, y)], {"kind": WayKind.STREET}) for y in (60, 130, 200)]
    plan = replace(mapped(ways=streets), stretches=(replace(FLAT, country="city"),))
    land_map = map_of(Land(line(), plan))
    near = shapely.union_all(shapely.buffer(land_map.generated(SQUARE.bounds).shapes, 0.01))
    blocks = land_map.far_off(SQUARE.bounds, 60.0).shapes
    west, south, east, north = shapely.bounds(blocks).T
    middles = (south + north) / 2
    spines = shapely.linestrings(np.column_stack([west, middles, east, middles]).reshape(-1, 2, 2))
    assert (east - west).max() > 45
    bare_m = shapely.length(shapely.difference(spines, near))
    assert np.mean(bare_m < 0.1) > 0.9  # a large neighbour may crowd one out


def test_a_thick_wood_is_painted_with_crowns_away_from_the_line():
    road = mapped(ways=[([(400, 20), (900, 20)], {"kind": WayKind.SECONDARY})]).map
    terrain = Terrain(Land(line(), replace(painted("woods"), map=road)), 0, [paint_map])
    picture = terrain.patch(SQUARE).picture
    green = picture[len(picture) // 2 : -9, 9:-9, 1]
    assert np.percentile(green, 90) > 1.45 * np.percentile(green, 10)
