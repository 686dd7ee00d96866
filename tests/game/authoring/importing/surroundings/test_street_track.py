import numpy as np
import pytest

from components.maps import WAY, ShapeTable, WayKind
from components.route import Landmark
from game.authoring.importing.surroundings.street_track import with_street_track
from game.formats.network import Network, NetworkTrack, new_knots
from tests.support.osm import Sketch

X = np.arange(0, 1601, 80.0)


def town():
    """Blocks up to x = 640, with a street along y = 3. A road goes on from there at y = 12."""
    lines = [[(x, y), (x + 80, y)] for x in X[:8] for y in (-77, 3, 83)]
    lines += [[(x, y), (x, y + 80)] for x in X[:9] for y in (-157, -77, 3, 83)]
    lines += [[(640, 3), (660, 12), (1600, 12)]]
    rows = np.zeros(len(lines), WAY)
    rows["kind"] = WayKind.SECONDARY
    return ShapeTable.of(rows, [[line] for line in lines])


def settled(mode, y=0.0, stated=False):
    knots = new_knots(X, y, 0, 0)
    knots["km"][0], knots["street"] = 0, mode == "tram"
    marks = [Landmark(f"{km}", km, "crossing", 0) for km in (0.32, 1.3)]
    network = Network([NetworkTrack("line", knots, mode=mode)], landmarks=marks)
    return with_street_track(network, town(), [np.full(len(X), stated)])


@pytest.mark.parametrize("mode", ["tram", "light rail"])
def test_light_track_is_paved_in_a_town_and_on_ballast_beside_a_country_road(mode):
    network = settled(mode)
    street = network.tracks[0].knots["street"]
    assert street[X < 560].all() and not street[X > 800].any()
    assert [mark.km for mark in network.landmarks] == [1.3]


@pytest.mark.parametrize(
    ("mode", "y", "stated", "paved"),
    [
        ("tram", 0, True, True),  # by its tags
        ("light rail", 0, True, False),
        ("tram", 10, False, True),  # in the country road
        ("tram", 2000, False, True),  # where the map has no roads
        ("rail", 0, False, False),
    ],
)
def test_other_track_stays_as_it_was(mode, y, stated, paved):
    assert (settled(mode, y, stated).tracks[0].knots["street"] == paved).all()


def test_an_import_lays_a_tramway_through_fields_on_ballast(tmp_path):
    drawn = Sketch().way(0, 400, railway="tram", embedded="yes").way(400, 1200, railway="tram")
    files = drawn.way(15j, 1200 + 15j, railway="no", highway="primary").files(tmp_path)
    knots = files["network.txt"].partition("[knots]")[2].partition("\n[")[0].splitlines()[2:]
    assert 0 < sum("street" in row for row in knots) < len(knots) / 2
    assert "sketch.map" in files and "judged from the roads" in files["import-report.txt"]
