import json

import numpy as np
import pytest
from pytest import approx

from components.problems import ContentError
from game.authoring.packs.keeping import replace_route
from game.content.laying.network_junctions import check_junctions
from game.content.laying.network_spans import lay_spans
from tests.support.osm import Sketch


def laid(sketch, **options):
    network = sketch.imported(**options).network
    check_junctions(network)
    return network, lay_spans(network).segments


def points(network):
    return [junction for junction in network.junctions if len(junction.pairs) > 1]


def crossing(**tags):
    sketch = Sketch().way(-400, 0, 400).way(-400 - 45j, 0, 400 + 45j)
    sketch.node(0, **tags)
    return laid(sketch)[0]


def test_three_legs_are_points_without_a_tag_and_the_main_line_stays_straight():
    network, segments = laid(Sketch().way(0, 500, 1500).way(500, 540 + 4.5j, 900 + 4.5j))
    assert len(points(network)) == 1
    assert np.abs(segments["curvature0"][segments["track"] == 0]).max() < 1e-5


def test_four_legs_are_a_diamond_unless_they_are_tagged_as_a_switch():
    assert points(crossing()) == []
    slip = crossing(railway="switch")
    assert len(points(slip)) == 4 and [t.kind for t in slip.tracks].count("slip") == 2


def test_a_single_slip_has_the_curve_that_no_points_nearby_make_needless():
    sketch = Sketch().way(-400, -150, 0, 400).way(-400 - 45j, 0, 150 + 16.9j, 400 + 45j)
    sketch.node(0, railway="railway_crossing", railway__switch="single_slip")
    assert [t.kind for t in laid(sketch)[0].tracks].count("slip") == 2  # nothing tells its side
    network = laid(sketch.way(-150, -100 + 4.5j, 150 + 16.9j))[0]
    (slip,) = (track for track in network.tracks if track.kind == "slip")
    level = next(track for track in network.tracks if np.ptp(track.knots["y"]) < 1)
    assert slip.knots["y"].mean() < level.knots["y"].mean()


def test_a_leg_at_a_right_angle_is_not_joined():
    assert points(laid(Sketch().way(0, 500, 1000).way(500, 500 + 400j))[0]) == []


def test_a_roughly_drawn_curve_keeps_its_radius():
    chance, angles = np.random.default_rng(1), np.linspace(0, 1.5, 40)
    arc = 800 * np.exp(1j * angles) + chance.normal(0, 0.3, (40, 2)) @ [1, 1j]
    _, segments = laid(Sketch().way(*arc, maxspeed=120))
    assert 1 / np.abs(segments["curvature0"]).max() > 640
    assert segments["length_m"].sum() == approx(1200, abs=2)


def test_a_circle_is_closed():
    ring = 30 * np.exp(1j * np.linspace(0, 2 * np.pi, 25))
    network, segments = laid(Sketch().way(*ring, railway="tram"))
    assert len(network.junctions) == 1
    assert np.hypot(segments["x"], segments["y"]) == approx(30, abs=2)
    assert np.abs(segments["curvature0"]).max() < 1 / 20


def test_tracks_drawn_too_close_are_moved_apart():
    _, segments = laid(Sketch().way(0, 1000).way(2.2j, 1000 + 2.2j))
    assert np.ptp(segments["y"]) == approx(3.7, abs=0.2)


@pytest.mark.parametrize(("place", "eastward_north"), [((50.5, 8.5), False), ((52, -1), True)])
def test_double_track_keeps_to_the_side_of_its_country(place, eastward_north):
    network, _ = laid(Sketch(*place).way(0, 2000).way(2000 + 4.5j, 4.5j))
    for track in network.tracks:
        eastward = track.direction * np.cos(track.knots["heading"][0]) > 0
        assert track.direction and (track.knots["y"].mean() > 0) == (eastward == eastward_north)


def test_mapped_directions_settle_the_side_for_the_rest():
    sketch = Sketch().way(0, 2000, oneway="yes").way(2000 - 4.5j, -4.5j, oneway="yes")
    assert "Trains keep to the left." in sketch.imported().notes


def test_tags_become_limits_works_and_supplies():
    sketch = Sketch().way(0, 600, maxspeed="25 mph", electrified="4th_rail", voltage="-750")
    _, segments = laid(sketch.way(600, 900, bridge="viaduct", electrified="contact_line;rail"))
    west = segments["x"] < segments["x"].min() + 595
    assert segments["limit_mps"][west] == approx(11.176, abs=0.01)
    assert (segments["conductor"] == west).all() and (segments["bridge"] == ~west).all()
    assert (segments["wired"] == ~west).all() and sketch.imported().voltage_v == 750


def test_the_routes_gauge_is_that_of_most_of_its_length_however_it_winds():
    wiggle = np.arange(0, 900, 10) + 200j + 15j * np.sin(np.arange(90) / 3)
    assert (
        Sketch().way(0, 1500).way(*wiggle, railway="tram", gauge=1000).imported().gauge_m == 1.435
    )


def test_kilometres_follow_the_mapped_posts():
    sketch = Sketch().way(0, 500, 1500, 2000)
    sketch.node(500, railway="milestone", railway__position="31.5")
    sketch.node(1500, railway="milestone", railway__position="30,5")
    _, segments = laid(sketch)
    assert (segments["km0"][0], segments["km1"][-1]) == approx((30, 32), abs=0.01)
    assert segments["x"][0] > segments["x"][-1]


def test_a_station_beside_the_line_is_given_a_platform_on_each_track():
    sketch = Sketch().way(0, 2000).way(4.5j, 2000 + 4.5j)
    sketch.node(1000 - 25j, railway="halt", name="Mill [old]")
    network, _ = laid(sketch)
    assert [(p.name, p.side) for p in network.platforms] == [("Mill (old)", -1), ("Mill (old)", 1)]


def test_a_mapped_platform_keeps_its_length_and_side():
    corners = 900 + 1.7j, 1020 + 1.7j, 1020 + 5j, 900 + 5j, 900 + 1.7j
    sketch = Sketch().way(0, 2000).way(*corners, railway="platform")
    sketch.node(950 + 20j, railway="station", name="Mill")
    (platform,) = laid(sketch)[0].platforms
    assert (platform.from_km, platform.to_km, platform.side) == approx((0.9, 1.02, 1), abs=0.006)


def test_a_platform_stops_short_of_a_track_that_crosses_it():
    sketch = Sketch().way(0, 1000).way(680 - 300j, 680 + 300j, railway="tram")
    sketch.way(500 + 3j, 700 + 3j, railway="platform").node(600, railway="station", name="Aue")
    (platform,) = sketch.imported().network.platforms
    assert 1000 * (platform.to_km - platform.from_km) == approx(176, abs=4)


def test_rough_ground_gives_grades_that_a_train_can_run_and_a_level_station():
    sketch = Sketch().way(0, 6000)
    sketch.node(3000, railway="station", name="Mill")
    network, segments = laid(sketch, ground=lambda at: 0.008 * at.real + 15 * np.sin(at.real / 90))
    (platform,) = network.platforms
    beside = (segments["km1"] > platform.from_km + 0.03) & (segments["km0"] < platform.to_km - 0.03)
    assert np.abs(segments["grade0"]).max() < 0.026
    assert np.abs(segments["grade0"][beside]).max() < 0.004
    assert segments["z"][-1] - segments["z"][0] == approx(48, abs=12)


def test_a_tunnel_goes_under_its_hill():
    sketch = Sketch().way(0, 1000).way(1000, 3000, tunnel="yes").way(3000, 4000)
    _, segments = laid(sketch, ground=lambda at: 100 + np.maximum(0, 200 - abs(at.real - 2000) / 5))
    assert segments["z"].max() < 104


def test_a_flyover_clears_the_line_below():
    sketch = Sketch().way(-900, 900).way(-900j, -20j).way(20j, 900j)
    _, segments = laid(sketch.way(-20j, 20j, bridge="yes", layer=1))
    low = segments[np.abs(np.sin(segments["heading"])) < 0.1]
    under = np.interp(0, np.sort(low["x"]), low["z"][np.argsort(low["x"])])
    assert segments["z"][segments["bridge"]].min() - under > 6.7


def two_lines():
    sketch = Sketch().way(*np.arange(0, 9001, 500)).way(3000j, 9000 + 3000j)
    for at, name in ((500, "West"), (3000, "Mill"), (8500, "East"), (500 + 3000j, "Far")):
        sketch.node(at + 10j, railway="station", name=name)
    return sketch


def test_two_stations_keep_only_the_line_between_them():
    network, segments = laid(two_lines(), between=("west", "Mill"))
    assert {platform.name for platform in network.platforms} == {"West", "Mill"}
    assert segments["length_m"].sum() < 5000


@pytest.mark.parametrize(("end", "words"), [("Far", "no track from"), ("Mil", "Mill")])
def test_stations_that_cannot_be_joined_are_refused(end, words):
    with pytest.raises(ContentError, match=words):
        two_lines().imported(between=("West", end))


def test_an_import_is_driven_from_station_to_station(tmp_path, cli):
    replace_route("sketch", two_lines().files(tmp_path))
    setup = "--route", "sketch", "--train", "railcar", "--from", "Mill", "--to", "West"
    run = json.loads(cli("run", *setup, "--drive", "auto", "--json").stdout)
    assert (run["ended"], run["distance_km"]) == ("arrived", approx(2.5, abs=0.1))


def test_two_stations_keep_a_longer_way_between_them_but_no_dead_end():
    sketch = two_lines().way(1000, 1400 + 40j, 2200 + 900j, 3800 + 900j, 4600 + 40j, 5000)
    sketch.way(6000, 6400 - 40j, 7200 - 900j, 7800 - 1500j)
    sketch.node(3000 + 910j, railway="station", name="Round")
    sketch.node(7500 - 1210j, railway="station", name="Aside")
    network, _ = laid(sketch, between=("West", "East"))
    assert {platform.name for platform in network.platforms} == {"West", "Mill", "Round", "East"}


def test_a_level_crossing_is_called_a_crossing_once():
    sketch = Sketch().way(0, 400, 800, 1500)
    sketch.node(400, railway="level_crossing", name="Mill Road Crossing")
    sketch.node(800, railway="level_crossing", name="Church Lane")
    names = {mark.name for mark in laid(sketch)[0].landmarks if mark.kind == "crossing"}
    assert names == {"Mill Road Crossing", "Church Lane crossing"}
