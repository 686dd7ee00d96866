import esper

from components.world import Clock
from systems.core.app import App
from systems.core.entities import WORLD, lasting, set_fleeting, set_resource


def test_an_answer_is_kept_until_a_component_comes_goes_or_is_swapped():
    App()
    looks = []

    @lasting
    def clock():
        looks.append(esper.try_component(WORLD, Clock))
        return looks[-1]

    assert clock() is clock() is None
    for ticks in (1, 2):
        set_resource(Clock(ticks))
        assert clock().ticks == clock().ticks == ticks
    esper.remove_component(WORLD, Clock)
    assert clock() is None
    assert len(looks) == 4


def test_each_world_keeps_its_own_answer():
    own_app = lasting(lambda: esper.component_for_entity(WORLD, App))
    apps = App(), App()
    for app in apps * 2:
        app.activate()
        assert own_app() is app


def test_a_fleeting_component_renews_only_its_own_queries():
    app, kept = App(), lasting(list)
    before = kept()
    for clock in (Clock(1), None):
        esper.get_component(Clock), esper.get_components(App, Clock)
        set_fleeting(WORLD, Clock, clock)
        assert esper.get_component(Clock) == [(WORLD, clock)] * bool(clock)
        assert esper.get_components(App, Clock) == [(WORLD, (app, clock))] * bool(clock)
    assert kept() is before
