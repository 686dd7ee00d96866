"""Wires, beams, lamps and roads keep out of the way of every track, at any height."""

from dataclasses import replace

import numpy as np
import pytest

from components.maps import WAY, RouteMap, ShapeTable, WayKind
from components.scenery import StretchSpec, WorldPlan
from systems.scenery.land import Land
from systems.scenery.lineside import equipment, overhead
from systems.scenery.mapped import tram_streets
from systems.scenery.mapped.road_bridges import RoadStrips
from systems.scenery.mapped.road_meshes import _lamps, build_roads
from systems.scenery.mapped.roads import Roads
from systems.scenery.site import TileSite, TileWorks
from tests.support.land import built, track_site
from tests.support.networks import network, straight

PLAN = WorldPlan(stretches=(StretchSpec(0, "meadow", relief_m=0, hills_m=0),))


def along(y):
    return (f"y{y}", "main", 10, y, 0, [straight(230)])


def with_bridge(tracks, bridge, rise_m, plan=PLAN):
    route = network(*tracks, ("high", "siding", *bridge))
    route.segments["wired"] = False
    high = route.segments["track"] == len(tracks)
    route.segments["bridge"] = high
    route.segments["z"] += rise_m * high
    return Land(route, plan)


def road(y, **columns):
    rows = np.zeros(1, WAY)
    for name, value in {"kind": WayKind.STREET, **columns}.items():
        rows[name] = value
    return rows, [[[(0, y), (250, y)]]]


def test_pole_wires_stop_short_of_a_track_that_crosses_at_their_height():
    region = replace(PLAN.region, lineside=replace(PLAN.region.lineside, poles=True))
    counts = []
    for rise_m in (equipment.POLE_HEIGHT_M - 3, 30):
        bridge = (10 + 1.5 * equipment.POLE_EVERY_M, 40, 90, [straight(120)])
        land = with_bridge([along(100)], bridge, rise_m, replace(PLAN, region=region))
        works = built(land, range(4), equipment.poles)
        assert track_site(land, 0).are_clear(works)
        counts.append(len(works.wires))
    assert 0 < counts[0] < counts[1]


def test_no_beam_reaches_over_a_track_that_is_a_little_higher(monkeypatch):
    land = with_bridge([along(y) for y in (100, 104.5, 110.5, 115)], along(107.5)[2:], 3.4)
    site = track_site(land, 0)
    assert site.is_clear(built(land, range(20), overhead.masts, wired=True).solids.vertices())
    monkeypatch.setattr(TileSite, "are_clear", lambda *_: True)  # so there is a beam to leave out
    assert not site.is_clear(built(land, [0], overhead.masts, wired=True).solids.vertices())


@pytest.mark.parametrize(("above_m", "lamps"), [(5.2, 0), (9.0, 1)])
def test_a_street_lamp_is_left_out_where_its_foot_would_reach_a_tunnel(above_m, lamps):
    route = network(along(128))
    route.segments["tunnel"] = True
    site, works = track_site(Land(route, PLAN), 0), TileWorks()
    ends = np.array([(-1.0, 1.0)])
    z = 0 * ends + route.segments["z"][0] + above_m
    strip = RoadStrips(np.array([0]), ends + 4j, 0 * ends + 1j, ends, z, 0 * ends, 0, 4.4)
    _lamps(site, works, strip, Roads.joined([]))
    assert len(works.lamps) == lamps


def test_the_masts_of_a_tramway_stand_off_the_road_that_shares_its_bridge():
    route = network(along(100))
    route.segments["street"] = route.segments["bridge"] = True
    ways = ShapeTable.of(*road(100, kind=WayKind.PRIMARY, bridge=1))
    land = Land(route, replace(PLAN, map=RouteMap(ways=ways)))
    posts = built(land, range(4), tram_streets.masts, wired=True).solids.vertices()
    assert len(posts) and np.abs(posts[:, 1] + 128 - 100).min() > 3.7


@pytest.mark.parametrize("grade", [0.06, -0.06])
def test_a_road_across_a_climbing_tramway_stays_under_its_rails(grade):
    route = network(("tram", "main", 100, 10, 90, [straight(200)]))
    rows = route.segments
    rows["street"], rows["grade0"], rows["grade1"] = True, grade, grade
    rows["z"] = grade * (rows["y"] - 100)
    ways = ShapeTable.of(*road(100, kind=WayKind.PRIMARY))
    land = Land(route, replace(PLAN, map=RouteMap(ways=ways)))
    x, y, z = built(land, [1], build_roads).roads.vertices()[:, :3].T
    near = np.abs(x + 128 - 100) < 4.5
    assert near.any() and (z - grade * (y + 128 - 100))[near].max() < -0.03
