from datetime import date
from itertools import permutations

import numpy as np
import pytest

from components.problems import ContentError
from components.scoring import Scorecard
from components.sessions import Session
from game.authoring.importing.progress import ImportProgress
from game.authoring.importing.route_import import ImportRequest, import_route
from game.authoring.importing.timetable.fleet import stock_fleet
from game.formats.sessions import find_service, parse_session
from game.play.headless import drive
from game.play.launch import launch
from game.play.setup import Setup
from game.play.through_trips import with_through_trip
from systems.core.entities import resource
from tests.support.gtfs import write_feed
from tests.support.osm import Sketch
from tests.support.traffic import railway_of, service

# Eastbound trams run at y = 0, and westbound ones at y = 3.2. The map has no stop at x = 500.
STOPS = {"w": 200, "m": 500, "e": 800, "far": 5000, "f": 2200, "g": 3400}
TRIPS = {
    "out#1": "w 08:00 m 08:01 e 08:02",
    "back": "e 08:07 m 08:08 w 08:09",
    "out 2": "w 08:20 m 08:21 e 08:22",
    "through": "w 09:00 m 09:01 e 09:02 far 09:10",
    "inbound": "far 25:00 e 25:08 m 25:09 w 25:10",
}


def tramway():
    sketch, tags = Sketch(), {"railway": "tram", "electrified": "contact_line"}
    sketch.way(*range(0, 1501, 100), oneway="yes", **tags)
    sketch.way(*(np.arange(1500, -1, -100) + 3.2j), oneway="yes", **tags)
    for x, name in ((200, "Henley on Sea"), (800, "Ost")):
        for y in (0, 3.2j):
            sketch.node(x + y, railway="tram_stop", name=name)
    return sketch


def imported(folder, sketch, trips=None):
    (file := folder / "town.osm").write_text(sketch.xml(), "utf-8")
    stops = "stop_id,stop_name,stop_lon,stop_lat\n"
    for stop, x in STOPS.items():
        longitude, latitude = sketch.projection.degrees(x, 1.6)
        stops += f'{stop},"=Mitte; [{stop}]",{longitude},{latitude}\n'
    calls = "trip_id,stop_sequence,stop_id,arrival_time,departure_time\n"
    for trip, words in (trips or {}).items():
        for number, (stop, at) in enumerate(zip(*[iter(words.split())] * 2, strict=True)):
            calls += f"{trip},{number},{stop},{at}:00,{at}:00\n"
    listed = "route_id,service_id,trip_id\n" + "".join(f"r,week,{trip}\n" for trip in trips or ())
    feed = trips and write_feed(folder / "feed.zip", stops=stops, stop_times=calls, trips=listed)
    request = ImportRequest(file, "town", gtfs=feed, date=date(2024, 6, 3) if trips else None)
    return import_route(request, ImportProgress())


def plan_of(made, tmp_path):
    text, fleet = made.files[f"{made.route.id}-timetable.activity"], stock_fleet()
    return parse_session(tmp_path / "x", text, lambda _: made.route, lambda n: fleet[n].consist)


def run(plan, until_s):
    railway = railway_of(plan.route, sorted(plan.services, key=lambda one: one.due_s))
    return railway.run(until_s), railway.session


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("town"), tramway(), TRIPS)


@pytest.fixture
def plan(town, tmp_path):
    return plan_of(town, tmp_path)


def test_each_direction_calls_at_the_platforms_of_its_own_track(plan):
    def sides(symbol):
        listed = find_service(plan.services, symbol).working.instructions
        tracks = [plan.route.tracks[berth.track] for i in listed for berth in i.berths]
        return {round(plan.route.segments["y"][track.first] * 0.1, 2) for track in tracks}

    (east,), (west,) = sides("out#1"), sides("back")
    assert east < west


def test_a_stop_that_the_map_lacks_is_given_platforms_with_the_feeds_name(town):
    assert [platform.name for platform in town.route.platforms].count("=Mitte (m)") == 2
    assert "=Mitte (m)" in town.files["network.txt"]


def test_a_station_with_on_in_its_name_keeps_it(plan):
    assert find_service(plan.services, "back").working.instructions[-1].place == "Henley on Sea"


def test_trips_with_the_same_times_share_a_working_and_keep_their_ids(plan):
    first, second = (find_service(plan.services, symbol) for symbol in ("out#1", "out 2"))
    assert second.working is first.working
    assert second.shift_s == 1200


def test_a_trip_from_beyond_the_map_enters_at_its_edge_after_midnight(plan):
    late = find_service(plan.services, "inbound")
    assert late.working.speed_mps > 0
    assert 25 * 3600 < late.due_s < late.working.instructions[0].arrive_s == 25 * 3600 + 480


def test_the_whole_day_runs_to_time_and_leaves_no_train_behind(plan):
    report, session = run(plan, 30 * 3600)
    assert not report.faults
    assert session.finished == set(TRIPS)
    assert max(report.late_s.values()) < 60


def test_a_clipped_trip_is_driven_to_its_last_call(town, tmp_path):
    (folder := tmp_path / "routes" / "town").mkdir(parents=True)
    for name, data in town.files.items():
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    app = launch(Setup(file="town-timetable", train="through", content=(tmp_path,)))
    assert drive(app, "auto", 400) == "arrived"
    assert resource(Session).player == "through"
    stops = resource(Scorecard).stops
    assert [stop.place for stop in stops] == ["Henley on Sea", "=Mitte (m)", "Ost"]
    assert max(abs(stop.late_s) for stop in stops) < 60
    app.close()


@pytest.mark.parametrize("ends", [("Ost", "=Mitte (m)"), ("=Mitte (m)", "Henley on Sea")])
def test_from_and_to_pick_the_part_of_a_trip_that_goes_that_way(plan, ends):
    found = with_through_trip(plan, Setup(from_place=ends[0], to_place=ends[1], time_s=8 * 3600))
    own = find_service(found.services, found.player)
    assert (found.player, *(i.place for i in own.working.instructions)) == ("back", *ends)
    assert own.working.berths == own.working.instructions[0].berths


def test_a_train_that_goes_the_other_way_is_refused(plan):
    with pytest.raises(ContentError, match="back does not call at Henley on Sea and then at Ost"):
        with_through_trip(plan, Setup(train="back", from_place="Henley on Sea", to_place="Ost"))


def test_trams_cross_in_a_short_loop_that_is_drawn_narrow(tmp_path):
    sketch, tags = Sketch(), {"railway": "tram", "electrified": "contact_line"}
    sketch.way(0, 600, 720, 1300, **tags).way(600, 625 + 2.2j, 695 + 2.2j, 720, **tags)
    for x, name in ((50, "Aue"), (1250, "Chorin")):
        sketch.node(x + 5j, railway="tram_stop", name=name)
    route, tram = imported(tmp_path, sketch).route, stock_fleet()["light-rail"].consist
    both = [service(route, tram, a, 0.0, a, b) for a, b in permutations(("Aue", "Chorin"))]
    report = railway_of(route, both).run(900)
    assert (report.faults, report.most_trains, len(report.late_s)) == ([], 2, 2)


def test_a_tram_that_has_ended_soon_leaves_its_stop_to_the_next(plan):
    railway = railway_of(plan.route, [find_service(plan.services, "out 2")])
    arrived_s = railway.run().calls[-1][2]
    assert 15 < railway.now_s - arrived_s < 30


@pytest.mark.parametrize(("leaves", "calls"), [("06", 3), ("11", 5)])
def test_a_trip_is_cut_short_of_a_single_line_only_if_it_would_wait_long(tmp_path, leaves, calls):
    sketch, tags = tramway(), {"railway": "tram", "electrified": "contact_line"}
    sketch.way(1500, 1540, 2500, 3450, **tags).way(1540, 1500 + 3.2j, oneway="yes", **tags)
    trips = {
        "out": "w 08:00 m 08:01 e 08:02 f 08:06 g 08:12",
        "in": f"g 08:{leaves} f 08:15 e 08:19 m 08:20 w 08:21",
    }
    plan = plan_of(made := imported(tmp_path, sketch, trips), tmp_path)
    counts = [len(find_service(plan.services, trip).working.instructions) for trip in trips]
    assert counts == [5, calls]
    assert any("no loop on the map" in note for note in made.notes) == (calls < 5)


def test_a_day_that_the_feed_lacks_is_refused_before_the_map_is_read(tmp_path):
    feed = write_feed(tmp_path / "feed.zip")
    request = ImportRequest(tmp_path / "unread.osm", "town", gtfs=feed, date=date(2023, 1, 2))
    with pytest.raises(ContentError, match=r"no service on 2023-01-02. It has .*try 2024-06-03"):
        import_route(request, ImportProgress())


def test_a_feed_of_another_town_is_refused(tmp_path):
    with pytest.raises(ContentError, match="no rail, metro or tram stop on this railway"):
        imported(tmp_path, tramway(), {"away": "far 08:00"})


def test_a_single_line_without_a_feed_has_a_shuttle_that_keeps_time(tmp_path):
    sketch = Sketch().way(*range(0, 6001, 200))
    for x, name in ((0, "Aue"), (3000, "Berg"), (6000, "Chorin")):
        sketch.node(x, railway="station", name=name)
    plan = plan_of(imported(tmp_path, sketch), tmp_path)
    report, session = run(plan, 7 * 3600)
    assert plan.services[0].working.consist.file.startswith("railcar")
    assert (report.faults, report.most_trains) == ([], 1)
    assert report.formed >= len(session.finished) - 1 > 4
    assert max(report.late_s.values()) < 60


def test_a_trace_with_no_stations_still_has_a_service(tmp_path):
    points = "".join(f'<trkpt lat="50.5" lon="{8.5 + n / 100}"/>' for n in range(5))
    (file := tmp_path / "line.gpx").write_text(f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>")
    made = import_route(ImportRequest(file, "line"), ImportProgress())
    report, session = run(plan_of(made, tmp_path), 6 * 3600)
    assert not report.faults
    assert len(session.finished) > 2


def test_a_long_winding_trace_has_a_service_between_its_furthest_parts(tmp_path):
    arc = 8.5 + 50.5j + 0.12 * np.exp(1j * np.linspace(0, np.pi, 40))
    points = "".join(f'<trkpt lat="{at.imag}" lon="{at.real}"/>' for at in arc)
    (file := tmp_path / "line.gpx").write_text(f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>")
    plan = plan_of(import_route(ImportRequest(file, "line"), ImportProgress()), tmp_path)
    first, last = (i.berths[0].low_km for i in plan.services[0].working.instructions)
    assert abs(last - first) > 20


def test_trains_cross_in_a_loop_that_has_a_track_for_each_way(tmp_path):
    sketch = Sketch().way(*range(0, 5801, 200)).way(*range(6200, 12001, 200))
    sketch.way(5800, 6000, 6200, oneway="yes")
    sketch.way(6200, 6120 + 4.5j, 6000 + 4.5j, 5880 + 4.5j, 5800, oneway="yes")
    for x, name in ((0, "Aue"), (12000, "Chorin")):
        sketch.node(x, railway="station", name=name)
    route, railcar = imported(tmp_path, sketch).route, stock_fleet()["railcar"].consist
    both = [service(route, railcar, a, 0.0, a, b) for a, b in permutations(("Aue", "Chorin"))]
    report = railway_of(route, both).run(3600)
    assert (report.faults, report.most_trains, len(report.late_s)) == ([], 2, 2)


def test_a_made_up_line_does_not_join_a_tramway_to_an_unwired_railway(tmp_path):
    sketch = Sketch()
    joining = [x + 0.1j * (1500 - x) for x in range(0, 1501, 100)]
    sketch.way(*joining, railway="tram", electrified="contact_line", gauge="1435")
    sketch.way(*range(1000, 3001, 100), railway="rail", electrified="no", gauge="1435")
    for x, name in ((joining[2], "A"), (joining[9], "B")):
        sketch.node(x, railway="tram_stop", name=name)
    for x, name in ((1900, "C"), (2800, "D")):
        sketch.node(x, railway="halt", name=name)
    workings = (one.working for one in plan_of(imported(tmp_path, sketch), tmp_path).services)
    lines = {frozenset(i.place[0] for i in w.instructions if i.verb == "stop") for w in workings}
    assert lines == {frozenset("AB"), frozenset("CD")}
