import esper
import pytest
from pytest import approx

from components.motion import Sander
from components.power import Engine
from systems.core.models import player_cab
from systems.train.diagnosis import why_not_moving
from tests.support.railway import Game
from tests.support.routes import route_from

FUEL = "[fuel Depot]\nkm = 0.5\ntakes = 0.5\n"


def half_empty(write, km, works=FUEL):
    route_from(write, works, "x,y\n0,0\n1500,0\n")
    game = Game(route="r", train="light-engine", km=km)
    ((_, (engine, sander)),) = esper.get_components(Engine, Sander)
    engine.fuel_m3, sander.sand_kg = engine.tank_m3 / 2, 0.0
    return game, engine, sander


def test_fuel_and_sand_flow_at_a_fuel_point(write):
    game, engine, sander = half_empty(write, 0.52)
    game.app.do("refuel")
    assert game.run(6) and engine.fuel_m3 / engine.tank_m3 == approx(0.7, abs=0.04)
    assert game.run(26).notices("supplies")[-1] == "Filling is complete"
    assert engine.fuel_m3 == approx(engine.tank_m3, rel=0.002) and sander.sand_kg > 390


def test_a_train_that_is_being_filled_is_not_told_why_it_stands(write):
    game, *_ = half_empty(write, 0.52)
    game.app.do("refuel")
    assert not why_not_moving(player_cab())
    assert game.run(32) and "The throttle is shut" in why_not_moving(player_cab())


def test_elsewhere_the_nearest_is_named_unless_the_engine_has_run_dry(write):
    game, engine, _ = half_empty(write, 1.0)
    with pytest.raises(ValueError, match="The nearest is Depot, 500 m away"):
        game.app.do("refuel")
    engine.fuel_m3 = 0.0
    game.app.do("refuel")
    assert engine.fuel_m3 == engine.tank_m3


def test_a_diesel_refuels_anywhere_on_a_route_that_has_only_water(write):
    game, engine, sander = half_empty(write, 1.0, "[water Column]\nkm = 0.5\n")
    game.app.do("refuel")
    assert engine.fuel_m3 == engine.tank_m3 and sander.sand_kg > 0


def test_a_full_engine_is_told_so_and_not_kept_waiting(write):
    game, engine, sander = half_empty(write, 0.52)
    engine.fuel_m3, sander.sand_kg = engine.tank_m3, 1e6
    game.app.do("refuel")
    assert game.run(2).notices("supplies") == ["The train is full already"]
