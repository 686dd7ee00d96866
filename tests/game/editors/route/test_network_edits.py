import numpy as np
import pytest

from game.editors.route import deleting, gradients, works
from game.editors.route.trim_tool import keep_area, keep_stretch
from systems.track.geometry import km_range, place_at, pose_on
from tests.support.route_edits import item_of, open_network, track_names

LIMIT = "[limit Slow]\nfrom = 0.2\nto = 0.9\ntrack = Spur\nspeed = 10\n"
ACTIVITY = """[session]
[train 1A]
consist = railcar
start = 08:00
at = Quay
1 = stop at Quay 08:01
2 = stop at Mill 08:05
3 = go to km 3.5
4 = stop at Top 08:10
"""


def pose_of(document, km, track=0):
    return pose_on(document.laid.route, place_at(document.laid.route, km, track))


def test_a_deleted_track_takes_its_points_and_what_stood_on_it(write):
    document = open_network(write, LIMIT)
    deleting.delete(document, item_of(document, "track", "Spur"))
    route = document.laid.route
    assert track_names(document) == ["Coast"] and not document.laid.problems
    assert (len(route.platforms), route.junctions, route.signals) == (3, (), ())
    assert "Slow" not in document.text
    text = document.draft.text("routes/r/network.txt")
    assert text.startswith("My coast\n") and "# windy\nTop," in text
    document.draft.undo()
    assert not document.draft.unsaved


def test_the_last_track_cannot_be_deleted(write):
    document = open_network(write)
    with pytest.raises(ValueError, match="at least one track"):
        deleting.delete(document, *document.laid.items)


def test_a_renamed_station_is_renamed_in_the_network_and_its_activities(write):
    write("routes/r/day.activity", ACTIVITY)
    document = open_network(write)
    works.rename(document, item_of(document, "platform", "Mill"), "Weir")
    assert "Mill" not in document.draft.text("routes/r/network.txt")
    assert document.draft.text("routes/r/day.activity") == ACTIVITY.replace("Mill", "Weir")


def test_a_renamed_track_carries_the_sections_that_name_it(write):
    document = open_network(write, LIMIT)
    works.rename(document, item_of(document, "track", "Spur"), "Goods")
    assert item_of(document, "limit", "Slow").track == "Goods" and not document.laid.problems


def test_a_row_of_the_network_takes_the_keys_of_its_section(write):
    document = open_network(write)
    works.set_keys(document, item_of(document, "platform", "Top"), {"to": "5.8"})
    works.set_keys(document, item_of(document, "track", "Spur"), {"onSight": "yes"})
    works.set_keys(document, item_of(document, "signal", "S1"), {"heading": "up"})
    route = document.laid.route
    assert (route.platforms[-1].to_km, route.tracks[1].on_sight) == (5.8, True)
    assert route.signals[0].direction == 1


def test_a_link_joins_two_tracks_of_a_network(write):
    document = open_network(write)
    end = works.km_text(km_range(document.laid.route, 1)[1] * 1000)
    works.add_work(
        document, "link", "Back", {"off": "Spur", "from": end, "onto": "Coast", "to": "3.5"}
    )
    assert len(document.laid.route.junctions) == 2
    deleting.delete(document, item_of(document, "track", "Spur"))
    assert track_names(document) == ["Coast"]


def test_a_network_trimmed_to_an_area_keeps_its_kilometres_and_its_calls(write):
    write("routes/r/day.activity", ACTIVITY)
    document = open_network(write, LIMIT)
    before = pose_of(document, 3.0)
    keep_area(document, (2500 - 500j, 4500 + 500j))
    route = document.laid.route
    assert km_range(route) == pytest.approx((2.5, 4.5)) and not route.junctions
    assert pose_of(document, 3.0) == pytest.approx(before, abs=0.01)
    assert [platform.name for platform in route.platforms] == ["Mill", "Mill"]
    assert item_of(document, "limit", "Slow").extent_m == pytest.approx((500, 900), abs=5)
    assert document.draft.text("routes/r/day.activity").endswith(
        "start = 08:04\nat = Mill\n1 = stop at Mill 08:05\n2 = go to km 3.5\n"
    )
    assert not document.warning and not document.laid.problems


def test_a_network_trimmed_to_a_stretch_keeps_the_tracks_beside_it(write):
    document = open_network(write)
    keep_stretch(document, ("Coast", 1050), ("Coast", 3950))
    assert km_range(document.laid.route) == pytest.approx((1, 4), abs=0.11)
    assert track_names(document) == ["Coast", "Spur"] and len(document.laid.route.junctions) == 1


def test_a_raised_knot_lifts_the_track_that_joins_there(write):
    document = open_network(write)
    gradients.set_height(document, 1, (2000, 23), "Coast")
    assert (pose_of(document, 2).z, pose_of(document, 0, 1).z) == pytest.approx((23, 23))


def test_a_new_platform_on_a_network_is_level(write):
    document = open_network(write)
    works.add_platform(document, "Halt", {"from": "4.2", "to": "4.4", "tracks": "Coast"}, True)
    assert np.ptp([pose_of(document, km).z for km in (4.2, 4.3, 4.4)]) < 0.01
    assert (pose_of(document, 3).z, pose_of(document, 5.6).z) == pytest.approx((30, 56), abs=0.3)


def test_a_laying_that_shares_the_last_ones_track_is_what_a_fresh_one_would_be(write):
    document = open_network(write, "[siding Yard]\nfrom = 4.2\nto = 4.6\n")
    first = document.laid
    works.rename(document, item_of(document, "platform", "Mill"), "Ford")
    deleting.delete(document, item_of(document, "signal", "S1"))
    shared, fresh = document.laid.route, type(document)(document.draft).laid.route
    assert shared.segments is first.route.segments and (shared.segments == fresh.segments).all()
    for name in ("tracks", "junctions", "platforms", "landmarks", "signals"):
        assert getattr(shared, name) == getattr(fresh, name)
    document.draft.undo()
    document.draft.undo()
    assert document.laid is first
