import pytest

from components.problems import ContentError
from components.route import Call
from game.formats.posts import format_calls, read_calls, read_landmarks, read_profile
from game.formats.survey import in_metres, read_survey
from game.formats.tables import parse_rows
from tests.support.routes import route_from


def calls_in(text):
    return [call for _, call in read_calls(parse_rows(text, "t.wrk"))]


def survey_in(text):
    return in_metres(read_survey(parse_rows(text, "s.csv"), "s.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "0,0,5\n1200.5,300,7",
        "x;y;z\n0;0;5\n1200,5;300;7",
        "My line\n\nEasting (m)\tNorthing (m)\tHeight\n0\t0\t5\n1200.5\t300\t7\n",
        "0 0 5 # start\n0 0 5\n1200.5 300 7",
        "no,y (km),x (km),z\n1,0,0,5\n2,0.3,1.2005,7",
    ],
)
def test_a_survey_reads_alike_however_it_is_typed(text):
    survey = survey_in(text)
    assert [*survey.x, *survey.y, *survey.z] == pytest.approx([0, 1200.5, 0, 300, 5, 7])


def test_degrees_become_metres_even_across_the_date_line():
    survey = survey_in("Longitude,Latitude\n179.995,0\n-179.995,0")
    assert survey.x[1] - survey.x[0] == pytest.approx(1113.2, abs=0.1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("46.2,7.1\n46.3,7.2", "1: these look like degrees"),
        ("lat,lon\n151.2,-23.8\n151.3,-23.9", "2: latitude: 151.2 is beyond"),
        ("x,y\n0,0\n100,nan", "3: y: 'nan' is not a number"),
        ("x,y\n0,0\n100", "3: y: a number is missing"),
    ],
)
def test_a_survey_in_doubt_is_refused(text, cause):
    with pytest.raises(ContentError, match=f"s.csv:{cause}"):
        survey_in(text)


def test_a_profile_line_is_a_kilometre_a_landmark_and_perhaps_a_height():
    text = "Profile\n0 - 8\n76 Mount Rainbow 297 m\n80 Pit 2\n90 Pit 2 -4.5\n95 Fry"
    points = read_profile(parse_rows(text, "p"), ["Pit 2"])
    assert [(p.km, p.landmark, p.height_m) for p in points] == [
        (0, "", 8),
        (76, "Mount Rainbow", 297),
        (80, "Pit 2", None),
        (90, "Pit 2", -4.5),
        (95, "Fry", None),
    ]


def test_a_landmark_may_leave_its_kilometre_to_the_profile():
    marks = read_landmarks(parse_rows("1.5,Mill Brook,Creek\n-,Top", "l"))
    assert [(m.km, m.name, m.kind) for m in marks] == [
        (1.5, "Mill Brook", "creek"),
        (None, "Top", "place"),
    ]


def test_a_timetable_runs_on_past_midnight():
    calls = calls_in("0 Harbour 23:50\n5.6 Castle Hill 23:59:30 00:01\n7 Ropewalk\n35 End 0:40")
    assert calls == [
        Call(0, "Harbour", None, 85_800),
        Call(5.6, "Castle Hill", 86_370, 86_460),
        Call(7, "Ropewalk"),
        Call(35, "End", 88_800, None),
    ]
    assert calls_in(format_calls(calls)) == calls


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0 A 08:10\n5 B 08:05", "is before 08:10"), ("0 A 08:10\n5 B 08:75", "not a time")],
)
def test_a_mistaken_time_is_not_taken_for_tomorrow(text, cause):
    with pytest.raises(ContentError, match=f"t.wrk:2: .*{cause}"):
        calls_in(text)


def test_a_profile_in_metres_is_not_taken_for_a_level_line(write):
    with pytest.raises(ContentError, match="2: km 2100 is far past the end"):
        route_from(write, track_profile="0 - 20\n2100 - 34\n")
    route = route_from(write, track_profile="0 m - 20\n2100 m - 34\n")
    assert route.segments["grade0"].max() == pytest.approx(14 / 2100)


@pytest.mark.parametrize(
    "text",
    [
        "km,location,Arrival time,Departure time\n1.609344,Pit 2,08:00,08:01",
        "Distance (m);Station (EN);Dep.;Arr.;Notes\n1609,344;Pit 2;08:01;08:00;0,5",
        "Miles,Station,Arrive (hh:mm),Depart (hh:mm)\n1,Pit 2,0800,0801",
    ],
)
def test_a_timetables_headings_may_be_spelt_out_and_carry_units(text):
    assert calls_in(text) == [Call(1.609344, "Pit 2", 28_800, 28_860)]


@pytest.mark.parametrize("text", ["km,name,Height (ft)\n1,A,100", "Distance (m);z (ft)\n1000;100"])
def test_a_profiles_figures_are_in_their_headings_units(text):
    (point,) = read_profile(parse_rows(text, "p.txt"))
    assert (point.km, point.height_m) == pytest.approx((1, 30.48))


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (calls_in, "km,location,arrive,deprat\n1,A,08:00,08:01", "did you mean 'depart'"),
        (calls_in, "km,location,in,out\n1,A,08:00,08:01", "no column is headed `arrive`"),
        (survey_in, "x,y,raduis\n0,0,500\n900,0,500", "did you mean 'radius'"),
    ],
)
def test_a_column_is_not_lost_to_its_heading(read, text, cause):
    with pytest.raises(ContentError, match=cause):
        read(text)
