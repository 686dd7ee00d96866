"""The generated ground of an imported city, which has no elevation data."""

from dataclasses import replace

import numpy as np
import pytest

from components.scenery import StretchSpec, WorldPlan
from systems.scenery.land import Land
from tests.support.networks import network, straight


def test_a_sunken_depot_does_not_take_the_ground_from_under_a_viaduct():
    route = network(
        ("main", "main", -4000, 0, 0, [straight(400)] * 11),
        ("tube", "main", -400, 150, 0, [straight(300), straight(300), straight(120)]),
    )
    rows, (main, tube) = route.segments, route.tracks
    under = rows["track"] == 1
    rows["bridge"], rows["tunnel"] = ~under & (rows["x"] > -1000), under & (rows["x"] < 199)
    rows["z"] = np.select([under, rows["bridge"]], [-10, 5], 0)
    route = replace(route, tracks=(main, replace(tube, mode="subway")), longitude_deg=0.0)
    land = Land(route, WorldPlan())
    assert land.heights([(250, 20), (250, 100)]) == pytest.approx(-0.75, abs=3)
    assert land.heights([(260, 150)])[0] < -10  # the depot is in its pit


@pytest.mark.parametrize(("length_m", "deepest_m"), [(380, 9.0), (900, 6.5)])
def test_a_long_bridge_in_a_city_has_no_gorge_under_it(length_m, deepest_m):
    route = network(("main", "main", 0, 0, 0, [straight(m) for m in (400, length_m, 400)]))
    route.segments["bridge"][4:-4] = True
    land = Land(route, WorldPlan(stretches=(StretchSpec(0, "city", relief_m=0, hills_m=0),)))
    floor_m = land.relief.at(np.array([(400 + length_m / 2, 0.0)])).z[0]
    assert route.segments["z"][0] - floor_m == pytest.approx(deepest_m, abs=0.3)


def test_the_valley_under_a_bridge_leaves_a_tunnel_covered():
    route = network(
        ("main", "main", 0, 0, 0, [straight(400)] * 3),
        ("deep", "main", 600, -100, 90, [straight(200)]),
    )
    rows = route.segments
    rows["bridge"][4:8], rows["tunnel"][12:], rows["z"][12:] = True, True, rows["z"][0] - 22
    land = Land(route, WorldPlan(stretches=(StretchSpec(0, "meadow", relief_m=0, hills_m=0),)))
    assert land.relief.at(np.array([(600.0, 0.0)])).z[0] > rows["z"][12] + 8
