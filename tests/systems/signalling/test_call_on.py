import pytest

from components.railway import AspectRules, Movement
from components.signal_systems import SignalSystem
from game.api import Simulation, component, player_train, resource
from systems.signalling.aspects import Indication, aspect_of
from tests.support.railway import SESSION, Game
from tests.support.routes import route_from


def test_a_train_that_was_called_on_goes_further_once_the_other_has_gone():
    sim = Simulation("harbour-line", "railcar", from_place="Customs House", to_place="Ropewalk")
    component(player_train(), Movement).call_on = True
    sim.set(auto_drive=1)
    while not sim.ended and sim.time_s < 900:
        sim.step(10)
    assert sim.ended == "arrived"


@pytest.mark.parametrize(("wagons_at", "aspect"), [("Mill", "restricting"), ("main", "approach")])
def test_a_signal_into_a_yard_road_says_whether_cars_stand_in_it(write, wagons_at, aspect):
    works = "[siding Mill]\nfrom = 2\nto = 3.2\nonSight = yes\n[signal A]\nkm = 1.9\n"
    route_from(write, works, "x,y\n0,0\n4000,0\n", "signals = american")
    session = f"""[session]
[train 1]
consist = light-engine
start = 10:00
at = km 1.85
heading = up
1 = go to km 2.8 on Mill
[train 2]
consist = shunter
at = km 3.05 on {wagons_at}
"""
    game = Game(file=str(write(SESSION, session))).run(10)
    assert game.signals("1")[0].aspect.endswith(aspect)


@pytest.mark.parametrize("system", ["american", "british", "german", "semaphore"])
def test_every_stock_head_has_its_own_aspect_for_an_occupied_road(system):
    Simulation(f"school-{system}", "light-engine")
    for head in resource(SignalSystem).heads:
        if "distant" not in head.roles:
            found = Indication(0, 100.0, 1, "occupied")
            aspect = aspect_of(resource(AspectRules), "main", found, head.name)
            assert (aspect.road, aspect.warns) == ("occupied", True), head.name
