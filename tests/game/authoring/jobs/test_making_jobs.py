import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from components.problems import ContentError
from game.authoring.jobs import making
from game.authoring.jobs.courses import course_of
from game.authoring.jobs.making import free_seed, ground_for, keep_job, make_job
from game.authoring.jobs.passenger import stock_for
from game.authoring.jobs.request import Dice, JobRequest, UnfitError
from game.authoring.jobs.stock import ENGINES, check_grades, goods_train, performance
from game.play.sessions import read_session
from game.play.worlds import new_app
from scripts.prove_jobs import drive_job
from tests.support.routes import route_from

STATIONS = "".join(
    f"[platform {name}]\nfrom = {km}\nto = {km + 0.06:g}\ntracks = main\n"
    for name, km in (("Ash", 0.3), ("Birch", 0.9), ("Cedar", 1.5))
)
YARD = "[yard Mill]\nfrom = 1.7\nto = 2.0\nroads = 2\nside = left\n"
LEVEL = "x,y\n0,0\n2200,0\n"


def job_on(write, works, kind, seed=1, difficulty="easy"):
    route_from(write, works, LEVEL, "speed = 60")
    return make_job(ground_for(new_app(), "r"), JobRequest("r", seed, kind, "short", difficulty))


@pytest.mark.parametrize("kind", ["passenger", "freight", "shunt"])
def test_the_automatic_driver_completes_it_on_time(write, kind):
    faults, score, _ = drive_job(keep_job(job_on(write, STATIONS + YARD, kind)), most_s=1200)
    assert not faults and score >= 95


def test_a_passenger_train_fits_the_platforms_and_needs_no_wires(write):
    for seed in range(2):
        job = job_on(write, STATIONS, "passenger", seed=seed, difficulty="normal")
        (service, *_) = read_session(new_app(), keep_job(job)).services
        assert service.working.consist.root.longest_m < 60
        assert not re.search("suburban|tram|push-pull", job.text)


def test_a_load_that_could_not_restart_on_a_grade_is_not_sent_up_it(write):
    route_from(write, "", "x,y,z\n0,0,0\n600,0,0\n1600,0,20\n2200,0,20\n", "speed = 60")
    ground = ground_for(new_app(), "r")
    course = course_of(ground, 400.0, "km 0.5", "up", ["go to km 2"])

    def check(wagons):
        check_grades(
            performance(ground, goods_train(ENGINES[0], 1, "tanker", wagons), "dry"), course
        )

    check(5)
    with pytest.raises(UnfitError, match="too steep for the stock to climb"):
        check(25)


@pytest.mark.parametrize(
    ("works", "kind", "why"),
    [
        (YARD, "passenger", "cannot give a passenger turn: it has no platforms"),
        (STATIONS, "shunt", "cannot give a shunting problem: it has no sidings"),
        ("", "freight", "cannot give a freight run: it has no loop, siding or named place"),
    ],
)
def test_a_route_that_cannot_give_a_kind_says_why(write, works, kind, why):
    with pytest.raises(ContentError, match=why):
        job_on(write, works, kind)


def test_with_no_kind_it_gives_one_that_it_can(write):
    assert job_on(write, YARD, "").request.kind in ("freight", "shunt")


def test_the_dice_fall_alike_on_every_machine():
    dice = Dice("harbour-line", 1)
    assert [dice.whole(0, 999) for _ in range(4)] == [594, 561, 625, 184]


def test_the_command_prints_only_a_path_and_another_process_writes_the_same(cli, home, tmp_path):
    words = ["job", "--route", "harbour-line", "--seed", "7", "--kind", "shunt"]
    path = home / "routes/harbour-line/jobs/harbour-line-shunt-7-medium-normal.activity"
    assert cli(*words).stdout == f"{path}\n"
    elsewhere = os.environ | {"GLOBALRAIL_HOME": str(tmp_path / "other"), "PYTHONHASHSEED": "9"}
    subprocess.run([sys.executable, "-m", "game", *words], env=elsewhere, check=True)
    assert (tmp_path / "other" / path.relative_to(home)).read_bytes() == path.read_bytes()
    assert " km " not in re.search("briefing = .*", path.read_text())[0]
    assert free_seed("harbour-line") == 8


def test_a_job_that_was_edited_is_not_written_over(write):
    job = job_on(write, STATIONS, "passenger")
    first = keep_job(job)
    assert keep_job(job) == first
    first.write_text("mine")
    assert keep_job(job).read_text() == job.text and first.read_text() == "mine"


def test_with_no_kind_it_passes_over_one_that_is_far_from_the_length(write, monkeypatch):
    misses = {"passenger": 2.5, "freight": 6.0, "shunt": 4.0}
    monkeypatch.setattr(making, "_job", lambda _, r: making.MadeJob(r, "", misses[r.kind]))
    assert {job_on(write, YARD, "", seed).request.kind for seed in range(4)} == {"passenger"}


def test_a_live_subway_is_worked_by_metro_trains_and_no_diesels(write):
    route_from(write, "[platform Ash]\nfrom = 0.3\nto = 0.5\ntracks = main\n", LEVEL)
    ground = ground_for(new_app(), "r")
    route = ground.route
    route.segments["conductor"] = True
    ground.route = replace(route, tracks=(replace(route.tracks[0], mode="subway"),))
    assert [stock.consist for stock in stock_for(ground, route.platforms[0], 2)] == ["metro"]


def test_freight_goes_to_a_yard_rather_than_a_platforms_loop(write):
    loop = "[loop Elm]\nfrom = 1.0\nto = 1.4\n[platform Elm]\nfrom = 1.1\nto = 1.3\ntracks = Elm\n"
    for seed in range(3):
        assert re.search(
            r"name = \w[\w ]+ for Mill\n", job_on(write, loop + YARD, "freight", seed).text
        )


def test_with_no_yard_freight_is_handed_over_at_a_station_that_the_line_runs_through(write):
    terminus = "[platform End]\nfrom = 2.1\nto = 2.19\ntracks = main\n"
    for seed in range(3):
        text = job_on(write, STATIONS + terminus, "freight", seed).text
        assert re.search(r"name = [\w ]+ through (Birch|Cedar)\n", text) and "Another crew" in text
