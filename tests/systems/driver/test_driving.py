import esper
import pytest

from components.driver import AutoDriver, Target, Targets
from components.motion import Wheels
from components.world import Journal, Outcome, Player
from game.content.home import open_content
from game.content.trains import list_trains
from scripts.trials.rig import HOPPER, KMH, LOCO, Rig, with_part
from systems.core.entities import resource
from systems.track.plain_line import Stretch
from systems.train.formation import column, odometer_of
from tests.support.railway import Game

HEAVY = [LOCO] * 2 + [HOPPER] * 30 + [LOCO] * 2 + [HOPPER] * 30
UNIT = [with_part(LOCO, "subway-handle"), with_part(HOPPER, "subway-handle")]
VACUUM = [with_part(LOCO, "vacuum-handle")] + [HOPPER] * 8
HILLS = [
    Stretch(2500, 80 * KMH),
    Stretch(500, 40 * KMH),
    Stretch(1500, 80 * KMH, 0.011),
    Stretch(4000, 40 * KMH, -0.02),
    Stretch(2000, 80 * KMH),
]


def stop_in(rig, distance_m, speed_mps=0.0):
    target = Target(odometer_of(rig.train) + distance_m, speed_mps)
    esper.add_component(rig.train, Targets({"test": target}))


@pytest.mark.parametrize("cars", [[LOCO], UNIT, VACUUM, HEAVY], ids=len)
def test_it_reaches_the_end_of_a_hilly_line_within_every_limit(cars):
    rig, over = Rig(cars, HILLS).set(auto_drive=1), []
    while not resource(Outcome).ended and len(over) < 3000:
        over.append(rig.run(1).app.read("speed") - rig.app.read("speed_limit"))
    assert resource(Outcome).ended == "arrived"
    assert -2 < max(over) <= 0
    assert rig.front_m > 10_450


@pytest.mark.parametrize(("cars", "within_m"), [(UNIT, 2), (HEAVY, 15)], ids=("unit", "heavy"))
def test_it_stops_at_a_target_on_a_climb_and_restarts_without_rolling_back(cars, within_m):
    rig = Rig(cars, HILLS, weather="wet").set(auto_drive=1)
    stop_in(rig, 4300 - rig.front_m)
    rig.until(lambda: rig.front_m > 4200 and rig.kmh == 0)
    stood_m = rig.run(120).front_m
    assert stood_m == pytest.approx(4300, abs=within_m)
    esper.remove_component(rig.train, Targets)
    assert min(rig.run(1).front_m for _ in range(200)) > stood_m - 0.5
    assert rig.front_m > stood_m + 100


def test_it_sets_back_gently_enough_to_couple():
    rig = Rig([LOCO], km=1)
    rig.add([HOPPER] * 3, km=0.7)
    esper.add_component(rig.train, AutoDriver(direction=-1))
    stop_in(rig, -270, 0.5)
    rig.until(lambda: len(rig.cars) == 4, 300)
    assert "at 1." in resource(Journal).notices[-1].text


def test_it_takes_over_a_train_in_emergency():
    rig = Rig(HEAVY, kmh=50).set(emergency=1).run(10).set(auto_drive=1)
    rig.until(lambda: rig.kmh == 0)
    rig.until(lambda: rig.kmh > 30, 900)
    assert not resource(Journal).notices


def test_it_says_when_the_train_is_too_heavy_to_start():
    rig = Rig([LOCO] + [HOPPER] * 40, [Stretch(9000, grade=0.02)], km=5).set(auto_drive=1).run(400)
    assert "too heavy for the rising grade of 2.0%" in resource(Journal).notices[0].text
    assert rig.front_m > 4900


@pytest.mark.parametrize("train", [entry.id for entry in list_trains(open_content())])
def test_it_takes_over_each_stock_train_from_a_careless_driver(train):
    game = Game(route="harbour-line", train=train, km=34.65, speed_mps=5.0)
    game.set(throttle=0.2, train_brake="minimum", independent_brake=0.5).run(3).to_the_end()
    assert game.app.read("distance") > 34_940 and not game.penalties()
    assert game.notices() == ["The train has reached the end of the line"]


def test_on_leaves_it_uses_no_more_dynamic_brake_than_the_wheels_bear():
    engine = LOCO + "[dynamic brake]\nmaxForce = 250\n"
    rig = Rig([engine] + [HOPPER] * 8, kmh=50, weather="leafy").set(auto_drive=1)
    stop_m, handle, slid = rig.front_m + 800, [], []
    stop_in(rig, 800)
    while rig.kmh > 1:
        handle.append(rig.run(1).app.read("dynamic_brake"))
        slid.append(rig.column(Wheels, "sliding")[0])
    assert any(handle) and sum(slid) <= 2
    assert rig.front_m < stop_m + 1 and not resource(Journal).notices


def test_on_leaves_it_bails_off_an_engine_that_brakes_harder_than_its_train():
    setup = {"route": "harbour-line", "train": "electric-freight", "weather": "leafy"}
    game = Game(**setup, km=0.95, heading=-1, speed_mps=15.0).set(auto_drive=1)
    slid, bailed = [], []
    for _ in range(45):
        bailed.append(game.run(1).app.read("bail_off"))
        slid.append(column(resource(Player).train, Wheels, "sliding").any())
    assert any(bailed) and not any(slid)
    assert game.app.read("speed") < 40 and not game.penalties()
