import difflib

import numpy as np
import pytest

from game.content.home import open_content
from game.content.routes import load_route, route_figures, route_file
from game.editors.route import alignment, deleting, gradients, signals, works
from game.editors.route.alignment import Surveyor, reshape
from game.editors.route.standing_signals import standing_signals
from systems.core.content import STOCK
from systems.signalling.sectioning import make_layout
from systems.track.geometry import km_at, place_at, place_of_end, pose_on
from tests.support.route_edits import item_of, opened
from tests.support.routes import assert_joined, route_from


def changed_lines(document, name):
    name = document.name_of(name)
    before = document.draft.content.find(name).read_text().splitlines()
    lines = difflib.ndiff(before, document.draft.text(name).splitlines())
    return [line for line in lines if line[0] in "+-"]


def places(route):
    """Where each landmark and each set of points is on the ground."""
    marks = [place_at(route, mark.km, mark.track) for mark in route.landmarks]
    return np.array([pose_on(route, place)[:3] for place in marks + toes(route)])


def toes(route):
    return [place_of_end(route, junction.pairs[0][0]) for junction in route.junctions]


@pytest.mark.parametrize("kind", ["designed", "traced"])
@pytest.mark.parametrize("most_deg", [3, 8])
def test_each_click_lays_four_to_eight_segments_within_the_bend_limit(write, kind, most_deg):
    route_from(write, survey="x,y\n0,0\n100,0\n200,0\n300,0\n", heading=f"alignment = {kind}")
    document, chance = opened(), np.random.default_rng(1)
    for _ in range(12):
        surveyor = Surveyor(document.laid, "main", most_deg)
        before_km = route_figures(document.laid.route)["length_km"]
        reshape(document, surveyor.extend(surveyor.points[-1] + complex(*chance.normal(0, 700, 2))))
        assert 0.38 < route_figures(document.laid.route)["length_km"] - before_km < 0.81
    assert route_figures(document.laid.route)["min_radius_m"] > 5730 / most_deg
    assert_joined(document.laid.route)


def test_a_move_that_bends_too_far_is_refused_and_changes_nothing(write):
    route_from(write, survey="x,y\n0,0\n500,0\n1000,0\n1500,0\n")
    document = opened()
    with pytest.raises(ValueError, match="the limit is 8°"):
        reshape(document, Surveyor(document.laid, "main", 8).move(1, 500 + 300j))
    assert not document.draft.can_undo
    reshape(document, Surveyor(document.laid, "main", 40).move(1, 500 + 300j))
    assert changed_lines(document, "survey.csv") == ["- 500,0", "+ 500,300"]


@pytest.mark.parametrize(("route_id", "index"), [("gladstone-moura", 3), ("harbour-line", 2)])
def test_all_beyond_a_moved_point_keeps_its_place_on_the_ground(home, route_id, index):
    document = opened(route_id)
    before = document.laid.route
    surveyor = Surveyor(document.laid, "main", 45)
    reshape(document, surveyor.move(index, surveyor.points[index] - 250 + 150j))
    document.draft.save()
    after = load_route(open_content(), route_id)
    assert abs(route_figures(after)["length_km"] - route_figures(before)["length_km"]) > 0.01
    beyond = [mark.km > 8 for mark in before.landmarks]
    beyond += [km_at(before, toe) > 8 for toe in toes(before)]
    assert np.abs(places(after) - places(before))[beyond].max() < 1.5
    assert (home / route_file(route_id)).read_text().startswith(";")


@pytest.mark.parametrize(
    "survey",
    [
        "My survey\n# by compass\n0 0\n1000 0 # the ford\n2000,5 0\n",
        "# by compass\nNo;Y;X\n1;0;0\n2;0;1000 # the ford\n3;0;2000,5\n",
        "# by compass\nlat,lon\n0,0\n0,0.009 # the ford\n0,0.018\n",
        "# by compass\nx (km),y (km)\n0,0\n1,0 # the ford\n2.0005,0\n",
    ],
)
def test_a_survey_typed_any_way_is_edited_with_its_comments(write, survey):
    route_from(write, survey=survey)
    document = opened()
    before = Surveyor(document.laid, "main", 8).points
    reshape(document, Surveyor(document.laid, "main", 8).move(1, before[1] + 100.5j))
    alignment.set_point(document, "main", 1, {"radius": 900})
    assert Surveyor(document.laid, "main", 8).points == pytest.approx(
        np.add(before, [0, 100.5j, 0]), abs=0.06
    )
    assert route_figures(document.laid.route)["min_radius_m"] == pytest.approx(900)
    text = document.draft.text(document.name_of("survey.csv"))
    assert "# by compass" in text and "# the ford" in text


def test_a_point_is_added_and_deleted(write):
    route_from(write)
    document = opened()
    reshape(document, Surveyor(document.laid, "main", 8).insert(1500 + 20j))
    assert changed_lines(document, "survey.csv") == ["+ 1500,0"]
    reshape(document, Surveyor(document.laid, "main", 8).delete(1))
    assert not document.draft.unsaved


def test_renaming_a_track_carries_what_stands_on_it():
    document = opened("harbour-line")
    for kind, old, new in (("second", "down", "Inbound"), ("branch", "Ferry Branch", "Pier Line")):
        works.rename(document, item_of(document, kind, old), new)
    assert not document.laid.problems
    assert item_of(document, "platform", "Harbour").spec.tracks == ("main", "Inbound")
    assert item_of(document, "landmark", "Ferry Pier").track == "Pier Line"


def test_what_is_saved_is_what_was_on_the_screen(home):
    stock = {path: path.read_bytes() for path in (STOCK / "routes/gladstone-moura").iterdir()}
    document = opened("gladstone-moura")
    assert document.laid.route and document.draft.save() == []
    works.add_work(document, "tunnel", "New", {"from": "70", "to": "70.4"})
    works.rename(document, item_of(document, "tunnel", "New"), "Range Tunnel")
    deleting.delete(document, item_of(document, "loop", "Clarke"))
    deleting.delete(document, item_of(document, "branch", "Graham Branch"))
    deleting.delete(document, item_of(document, "landmark", "Clarke"))
    works.rename(document, item_of(document, "landmark", "Fry"), "Fry's Flat")
    works.add_landmark(document, "=Tank", "place", "main", 30_000)
    works.add_scenery(document, 31_000, "town")
    document.draft.save()
    saved, shown = load_route(open_content(), "gladstone-moura"), document.laid.route
    assert saved.segments.tolist() == shown.segments.tolist() and saved.landmarks == shown.landmarks
    names = {mark.name for mark in saved.landmarks}
    assert {"Fry's Flat", "=Tank"} < names and "Clarke" not in names
    assert [i.key for i in opened("gladstone-moura").laid.items] == [
        i.key for i in document.laid.items
    ]
    assert all(path.read_bytes() == data for path, data in stock.items())


def test_a_work_that_does_not_fit_is_refused(write):
    route_from(write, "[loop A]\nfrom = 1\nto = 2")
    document = opened()
    with pytest.raises(ValueError, match="runs into the track 'A'"):
        works.add_work(document, "loop", "B", {"from": "1.5", "to": "2.5"})
    assert not document.draft.unsaved


def test_shortening_the_line_lists_what_is_left_without_track(write):
    route_from(write, "[platform End]\nfrom = 8\nto = 8.2")
    document = opened()
    reshape(document, Surveyor(document.laid, "main", 8).delete(3))
    assert document.laid.route and "off the track" in document.laid.problems[0].cause


def test_a_branch_is_started_and_carried_on(write):
    route_from(write)
    document = opened()
    works.add_branch(document, {"km": "2", "heading": "down", "side": "right"}, 1400 - 150j)
    reshape(document, Surveyor(document.laid, "Branch 1", 8).extend(800 - 500j))
    track_plan = document.laid.track_plan("Branch 1")
    assert (track_plan.from_m, track_plan.to_m) == pytest.approx((670, 2000), abs=20)
    assert_joined(document.laid.route)


@pytest.mark.parametrize(
    "profile", ["", "# mine\n0 - 0\n3 Top 0 # windy\n", "km;place;height\n0;-;0\n3;Top;0\n"]
)
def test_heights_are_added_moved_and_deleted(write, profile):
    route_from(write, track_profile=profile)
    document = opened()
    gradients.set_height(document, None, (2000, 20))
    gradients.set_height(document, 1, (2100, 25.5))
    gradients.set_height(document, 2, (3500, 30))
    gradients.set_height(document, 0, None)
    assert gradients.heights_of(document.laid) == [(2100, 25.5), (3500, 30)]
    assert [(m.name, m.km) for m in document.laid.route.landmarks] == [("Top", 3)] * bool(profile)
    assert ("# windy" in document.draft.text(document.name_of("track_profile.txt"))) == (
        "#" in profile
    )
    with pytest.raises(ValueError, match="steepest allowed"):
        gradients.set_height(document, 1, (2200, 90))


@pytest.mark.parametrize("route_id", ["harbour-line", "gladstone-moura"])
def test_the_signals_that_are_taken_over_stand_where_the_game_had_placed_them(route_id):
    document = opened(route_id)
    before = make_layout(document.laid.route)
    signals.take_over_signals(document)
    signals.add_signal(document, {"km": "22.222"})
    after = make_layout(document.laid.route)
    sites = {site.name: site for site in after.posts}
    assert len(sites) == len(document.laid.route.signals) == len(before.posts) + 1
    assert len(after.sections) == len(before.sections) + 4  # it and its overlap, each way
    for site in before.posts:
        assert sites[site.name].kind == site.kind
        assert sites[site.name].point == pytest.approx(site.point, abs=1.1)
    signals.clear_signals(document)
    assert not document.draft.unsaved


@pytest.mark.parametrize("taken_over", [False, True])
def test_a_loop_laid_after_a_signal_of_ones_own_is_signalled(write, taken_over):
    route_from(write, "[loop First]\nfrom = 0.5\nto = 1.2\n", "x,y\n0,0\n9000,0\n")
    document = opened()
    signals.add_signal(document, {"km": "2.5"})
    if taken_over:
        signals.take_over_signals(document)
    works.add_work(document, "loop", "Second", {"from": "6", "to": "6.8"})
    sites = standing_signals(document.laid.route)
    assert "Signal 1" in {site.name for site in sites}
    loop = document.laid.number_of("Second")
    ways = {(s.track, s.direction) for s in sites if s.kind == "main" and 6 < s.km < 6.8}
    assert ways == {(track, way) for track in (0, loop) for way in (1, -1)}


def test_a_signal_that_would_not_stand_is_refused_and_clearing_leaves_no_trace(write):
    route_from(write, "[loop First]\nfrom = 0.5\nto = 1.2\n", "x,y\n0,0\n9000,0\n")
    document = opened()
    signals.add_signal(document, {"km": "2.5"})
    for km in ("0.505", "2.45", "2.55"):
        with pytest.raises(ValueError, match="clear of points"):
            signals.add_signal(document, {"km": km})
    signals.clear_signals(document)
    assert "signal" not in document.text


def test_a_landmark_goes_where_it_is_put_in_a_table_of_miles(write):
    route_from(write, landmarks="miles,name\n1,Mill\n")
    document = opened()
    works.add_landmark(document, "Ford", "creek", "main", 3000.0)
    assert [mark.km for mark in document.laid.route.landmarks] == pytest.approx([1.609344, 3])
