from dataclasses import replace

import numpy as np
import pytest

from components.maps import BUILDING, PaintedSpec, RouteMap, ShapeTable
from components.scenery import ClearingSpec, MoundSpec, ObjectSpec, WorldPlan
from game.content.home import open_content
from game.content.routes import load_route
from systems.core.entities import resource, set_resource
from systems.scenery.land import Land
from systems.scenery.mapped.land_map import map_of
from systems.scenery.mapped.planting import plant_map
from systems.scenery.mounds import mound_rows, raised_by
from systems.scenery.site import SiteInputs, TileSite, TileWorks
from systems.scenery.squares import square_at
from systems.scenery.terrain import Terrain
from systems.scenery.track_changes import TrackChange
from tests.support.world import Outlook


def test_a_clearing_takes_only_the_buildings_that_it_touches():
    square = np.array([(0, 50), (10, 50), (10, 60), (0, 60), (0, 50)])
    terrace = ShapeTable.of(np.zeros(3, BUILDING), [[np.add(square, (x, 0))] for x in (0, 10, 20)])
    clearings = ClearingSpec(15, 55, 0.2, "buildings"), ClearingSpec(5, 55, 9, "plants")
    plan = WorldPlan(map=RouteMap(terrace), clearings=clearings)
    land = Land(load_route(open_content(), "test-track"), plan)
    assert [shape.bounds[0] for shape in map_of(land).mapped(np.arange(3)).shapes] == [0, 20]


def test_a_wood_that_is_painted_beside_the_line_has_trees():
    route, works = load_route(open_content(), "test-track"), TileWorks()
    square = square_at(0, route.segments[["x", "y"]][50].tolist())
    west, south, east, north = square.bounds
    wood = PaintedSpec("woods", (west, east, east, west), (south, south, north, north))
    terrain = Terrain(Land(route, WorldPlan(painted=(wood,))), 0)
    for _ in plant_map(TileSite(SiteInputs(terrain), square), works):
        pass
    assert sum(map(len, works.plants)) > 100


@pytest.mark.usefixtures("near_horizon")
def test_an_edit_shows_and_builds_only_its_own_tiles_again():
    outlook = Outlook()
    outlook.follow()
    scenery, here = outlook.surroundings, square_at(0, outlook.camera.eye)
    before, (x, y, _) = dict(scenery.tiles), here.origin.tolist()
    ground_m = scenery.ground(x, y + 30)[0]
    assert len(before[here].feet["plants"])
    edits = {
        "clearings": (ClearingSpec(x, y, 260),),
        "mounds": (MoundSpec(x, y + 30, 12, 60),),
        "objects": (ObjectSpec("silo", x, y + 30),),
    }
    set_resource(replace(resource(WorldPlan), **edits))
    outlook.follow()
    assert not len(scenery.tiles[here].feet["plants"])
    assert scenery.setting.landmarks.props[-1].position[2] == pytest.approx(ground_m + 12, abs=1)
    far = [s for s, tile in before.items() if not s.level and s.range_m((x, y)) > 450]
    assert far and all(scenery.tiles[square] is before[square] for square in far)


def test_overlapping_mounds_add_up_and_end_at_their_radius():
    places = np.column_stack([np.linspace(0, 300, 601), np.zeros(601)])
    mounds = mound_rows(WorldPlan(mounds=(MoundSpec(200, 0, 0.01, 50),) * 500))
    assert raised_by(mounds, places, 0.0)[[300, 350, 400, 500]] == pytest.approx([0, 2.5, 5, 0])


def change_of(old, new, squares):
    change = TrackChange(Land(old, WorldPlan()), Land(new, WorldPlan()))
    list(change.compare(squares))
    return change


def test_a_new_limit_refurnishes_its_own_tile_and_reshapes_no_ground():
    route = load_route(open_content(), "test-track")
    slowed = replace(route, segments=route.segments.copy())
    slowed.segments["limit_mps"][50] = 3
    here, beyond = (square_at(0, route.segments[["x", "y"]][n].tolist()) for n in (50, 60))
    change = change_of(route, slowed, [here, beyond, here.parent])
    assert change.touches(here) and not change.reshapes(here)
    assert not (change.touches(beyond) or change.touches(here.parent))


def test_track_that_is_raised_reshapes_only_the_ground_near_it():
    route = load_route(open_content(), "test-track")
    raised = replace(route, segments=route.segments.copy())
    raised.segments["z"][50] += 1
    here, beyond = (square_at(0, route.segments[["x", "y"]][n].tolist()) for n in (50, 70))
    change = change_of(route, raised, [here, beyond])
    assert change.reshapes(here) and not change.touches(beyond)
