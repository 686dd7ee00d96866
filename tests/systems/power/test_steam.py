import pytest

from components.power import Energy
from components.steam import Boiler
from components.vehicle import Load
from tests.support.fleet import notices, on_plain_line, part, run

WORKING_PA = 170 * 6894.757


def climbing():
    """At about the speed that full power holds."""
    app = on_plain_line("bb18", "tender", *["coach"] * 8, kmh=50, grade=0.01)
    app.set("throttle", 1)
    return app


def test_the_fireman_keeps_up_full_power_on_coal_and_water_from_the_tender():
    app = climbing()
    run(app, 600)
    assert app.read("tractive_effort") * app.read("speed") == pytest.approx(640e3, rel=0.03)
    assert app.read("boiler_pressure") > 0.95 * WORKING_PA
    assert 0.55 < app.read("boiler_water") < 0.7
    used = part(Energy)
    assert 900 < used.coal_kg * 6 < 1400  # in an hour
    assert 5000 < used.water_kg * 6 < 7000
    assert part(Load, 1).kg == pytest.approx(24_500 - used.coal_kg - used.water_kg, abs=350)


def test_full_gear_at_speed_pulls_harder_until_it_has_drained_the_boiler():
    app = climbing()
    run(app, 3)
    economic_n = app.read("tractive_effort")
    assert app.read("cutoff") < 0.35
    run(app, 3, cutoff=0.75)
    assert app.read("tractive_effort") > 1.3 * economic_n
    run(app, 120)
    assert app.read("boiler_pressure") < 0.8 * WORKING_PA


def test_an_unfed_fire_dies_and_a_dry_boiler_drops_its_plug():
    app = climbing()
    run(app, 1, firing=0, injector=0)
    assert not app.read("auto_fireman")
    run(app, 200)
    assert app.read("fire") < 0.55
    part(Boiler).water = 0.01
    run(app, 20)
    assert app.read("fire") == 0
    assert "fusible plug" in notices()


def test_the_safety_valves_hold_the_pressure_and_the_injector_quiets_them():
    app = on_plain_line("bb18", "tender")
    run(app, 0, blower=1, firing=0.25)
    lifted = False
    for _ in range(60):
        run(app, 1)
        lifted = lifted or app.read("safety_valve")
        assert app.read("boiler_pressure") <= WORKING_PA * 1.0001
    assert lifted
    run(app, 60, injector=1, blower=0)
    assert not app.read("safety_valve")
    assert app.read("boiler_water") > 0.7


def test_open_cocks_clear_the_cylinders_after_a_stand():
    efforts = []
    for cocks in (0, 1):
        app = on_plain_line("bb18", "tender")
        part(Boiler).condensate = 1.0
        run(app, 6, throttle=0.2, cylinder_cocks=cocks, train_brake="full_service")
        efforts.append(app.read("tractive_effort"))
    assert efforts[1] > 1.1 * efforts[0]
