"""A timetable that is joined under way, and trains that can never clear."""

import esper
import pytest

from components.problems import ContentError
from components.sessions import Session
from components.train import Train
from game.play.sessions import read_session, session_of
from game.play.worlds import new_app
from systems.core.entities import resource
from tests.support.railway import SESSION, play, single_line
from tests.support.traffic import railway_of

DAY = "kind = timetable\nplayer = Me\n"
ME = "[train Me]\nconsist = railcar\nstart = {}\nat = Ash\n1 = wait 9 min\n2 = go to Birch\n"
STAYS = (
    "kind = timetable\n[train A]\nconsist = railcar\nstart = 08:00\nat = Ash\n1 = go to km 5\n"
    "ends = stays\n[train B]\nconsist = railcar\nstart = 11:00\nat = Damson\n1 = go to Ash\n"
)


def test_a_train_whose_trigger_has_gone_off_still_appears(write):
    game = play(
        write,
        f"{DAY}{ME.format('11:00')}[train A]\nconsist = railcar\nstart = 08:00\nat = Ash\n"
        "1 = go to Cedar\n[train F]\nconsist = railcar\ntrigger = A passes Birch\nafter = 178\n"
        "at = Damson\n1 = go to Cedar\n",
    )
    assert not game.train("F") and game.until(lambda: game.train("F"), 180)


def test_earlier_trains_have_coupled_and_left_their_cars(write):
    game = play(
        write,
        f"{DAY}{ME.format('09:00')}[train Front]\nconsist = railcar\nstart = 08:00\n"
        "at = Cedar loop\nheading = up\n1 = wait for Rear\n2 = go to Damson loop\nends = stays\n"
        "[train Rear]\nconsist = railcar\nstart = 08:01\nat = km 5\nheading = up\n"
        "1 = attach to Front\n[train Goods]\nconsist = shunter\nstart = 08:00\nat = km 1.2\n"
        "heading = up\ntags = 4-5 vans\n1 = drop off vans at Mill\n",
    ).run(1)
    cars = {train.name: len(train.cars) for _, train in esper.get_component(Train)}
    assert cars["Front"] == 2 * cars["Me"] and cars["Part of Goods"] >= 2 and len(cars) == 3
    assert (game.track("Front"), game.track("Part of Goods")) == ("Damson", "Mill")


def test_a_busy_day_is_taken_up_at_each_trains_last_stop(write):
    shuttle = "".join(
        f"{n} = stop at {('Cedar', 'Damson')[n % 2]} {7 + n}:00\n" for n in range(1, 13)
    )
    game = play(
        write,
        f"{DAY}{ME.format('18:01')}[train S]\nconsist = railcar\nstart = 07:00\n"
        f"at = Cedar\n{shuttle}"
        "[train 2A01]\nconsist = railcar\nstart = 17:20\nevery = 1\nuntil = 17:45\nat = Ash\n"
        "1 = stop at Birch 17:21\n",
    )
    assert "2A51" in resource(Session).finished and 8.5 < game.km("S") < 9.8  # just away


def test_a_train_long_gone_from_its_last_stop_is_taken_up_on_the_line(write):
    game = play(
        write,
        f"{DAY}{ME.format('18:01')}[train S]\nconsist = railcar\nstart = 12:00\nat = Ash\n"
        "1 = stop at Ash 12:01\n2 = stop at Damson 23:30\n"
        "[train 2A01]\nconsist = railcar\nstart = 17:20\nevery = 1\nuntil = 17:45\nat = Ash\n"
        "1 = stop at Birch 17:21\n",
    )
    assert 6 < game.km("S") < 9  # run from noon, it would have left the line by now


def test_trains_that_are_due_together_on_a_busy_line_appear_one_after_another(write, monkeypatch):
    monkeypatch.setattr("systems.core.crowding.CROWD", 0)
    due = "consist = railcar\nstart = 08:00:02\n1 = wait 9 min\n"
    trains = f"[train A]\nat = Cedar\n{due}[train B]\nat = Damson\n{due}"
    game, counts = play(write, f"{DAY}{ME.format('08:00')}{trains}").run(1), []
    for _ in range(5):
        game.run(0.5)
        counts.append(len(esper.get_component(Train)))
    assert counts == [1, 1, 2, 3, 3]


def test_a_train_that_can_never_start_is_told_of_in_plain_words(write, cli):
    why = "A stays at km 5.0, and there is no way past it"
    with pytest.raises(ContentError, match=f"B cannot start: {why}"):
        play(write, STAYS, train="B")
    checked = cli("check", write(SESSION, f"[session]\n{STAYS}"))
    assert checked.exit_code and f"job.activity:9: B can never start: {why}" in checked.output


def test_each_repeat_parts_from_its_own_cars(write):
    single_line(write)
    write("routes/r/two.trn", '{ "Items": [{ "Item": "qr4000", "Count": 2 }] }')
    text = (
        "[session]\nkind = timetable\n[train A1]\nconsist = two.trn\nstart = 08:00\nagain = 08:04\n"
        "at = Ash\ntags = 2 rear\n1 = go to Birch\n2 = detach rear as B1\n3 = go to Damson\n"
        "[train B1]\n1 = go to Cedar\n"
    )
    plan = read_session(new_app(), write(SESSION, text))
    railway = railway_of(plan.route, session_of(plan, "", 0.0).services)
    assert not railway.run().faults and railway.session.finished == {"A1", "A3", "B1", "B3"}
