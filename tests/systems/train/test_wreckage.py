import esper
import pytest

from components.motion import Wreck
from components.railway import Movement
from components.train import Train
from components.world import Outcome
from game.screens.displays.obstructions import obstructions
from systems.core.entities import resource
from systems.signalling.lookout import signals_ahead
from systems.train.formation import km_of, speed_of
from systems.train.wrecks import is_off_the_rails, wreck_car
from tests.support.networks import network, put_train, straight, world_on
from tests.support.railway import play

LEFT, RIGHT = 1, -1


def overturn(train, side):
    car = esper.component_for_entity(train, Train).cars[0]
    wreck_car(car, "overturned", side)
    return car


def pass_a_wreck(side, apart_m=4.0, speed_mps=15.0, km=0.45):
    """On the track to the left of the wreck's."""
    runs = (
        (name, "main", 0, y, 0, [straight(1200)]) for name, y in (("main", 0), ("Next", apart_m))
    )
    app = world_on(network(*runs, signalling="none"))
    overturn(put_train(app, "light-engine", 0.5, player=False), side)
    train = put_train(app, "light-engine", km, track=1, speed_mps=speed_mps)
    app.tick(120)
    return train


def test_a_train_runs_into_a_wreck_that_lies_across_its_track():
    train = pass_a_wreck(LEFT)
    assert resource(Outcome).ended == "collided" and "the wreck of" in resource(Outcome).why
    assert speed_of(train) < 7.5


@pytest.mark.parametrize(("side", "apart_m"), [(RIGHT, 4.0), (LEFT, 9.0)])
def test_a_wreck_that_lies_clear_is_passed(side, apart_m):
    train = pass_a_wreck(side, apart_m)
    assert km_of(train) > 0.52 and not is_off_the_rails(train)


def test_a_wreck_that_settles_against_standing_cars_leaves_them_on_the_rails():
    assert not is_off_the_rails(pass_a_wreck(LEFT, speed_mps=0.0, km=0.5))


def test_the_signal_before_a_wreck_goes_to_stop_until_it_is_cleared(write):
    game = play(
        write,
        "player = A\n[train A]\nconsist = light-engine\nat = km 2.2\nheading = up\n"
        "1 = go to km 5 on main\n[train B]\nconsist = light-engine\nat = km 3.4 on Birch\n",
    ).run(5)
    train = game.train("A")
    _, signal = next((m, s) for m, s in signals_ahead(train, 900) if s.kind == "main")
    assert signal.proceed
    car = overturn(game.train("B"), RIGHT)
    game.run(3)
    assert not signal.proceed and "wreck" in esper.component_for_entity(train, Movement).why
    esper.remove_component(car, Wreck)
    assert game.run(5) and signal.proceed


def test_a_wreck_in_a_trains_own_section_is_shown_and_stopped_short_of(write):
    game = play(
        write,
        "player = A\n[train A]\nconsist = light-engine\nat = km 3.3\nheading = up\n"
        "1 = go to km 5 on main\n[train B]\nconsist = light-engine\nat = km 3.5 on Birch\n",
    )
    overturn(game.train("B"), RIGHT)
    game.run(3).set(auto_drive=1).run(80)
    first = obstructions(game.train("A"), 1, 2000)[0]
    assert first.kind == "wreck" and 5 < first.distance_m < 50
    assert game.kmh("A") == 0 and not resource(Outcome).ended
