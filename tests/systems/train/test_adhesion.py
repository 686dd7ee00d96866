import pytest

from components.motion import Sander, Wheels
from scripts.trials.rig import HOPPER, LOCO, Rig, with_part
from systems.track.plain_line import Stretch
from systems.train.adhesion import RAILS, creep_force_n, peak_slip_mps

LOAD_N = 100e3
CONTROLLED = LOCO + "[wheels]\nslipControl = yes\n"


def peak_mu(rail, speed_mps):
    slip = peak_slip_mps(LOAD_N, speed_mps, RAILS[rail])
    return creep_force_n(LOAD_N, slip, speed_mps, RAILS[rail]) / LOAD_N


def hauling(loco, weather, **controls):
    rig = Rig([loco] + [HOPPER] * 40, weather=weather, kmh=10)
    return rig.set(reverser=1, throttle=1, **controls).run(20)


def test_adhesion_falls_with_speed_and_with_the_state_of_the_rail():
    assert peak_mu("dry", 5) > peak_mu("dry", 40) > 0.3
    assert peak_mu("dry", 5) > peak_mu("wet", 5) > peak_mu("icy", 5) > peak_mu("leafy", 5)


def test_wheels_creep_on_a_dry_rail_and_spin_on_a_wet_one():
    dry = hauling(LOCO, "dry")
    assert 0 < dry.car(0, Wheels).creep_mps < 0.1
    assert not dry.app.read("wheel_slip")
    wet = hauling(LOCO, "wet")
    assert wet.app.read("wheel_slip")
    assert wet.car(0, Wheels).creep_mps > 2


def test_slip_control_and_sand_each_pull_more_on_a_wet_rail():
    spinning = hauling(LOCO, "wet").app.read("train_effort")
    controlled = hauling(CONTROLLED, "wet").app.read("train_effort")
    sanded = hauling(CONTROLLED, "wet", sander=1).app.read("train_effort")
    assert spinning * 1.1 < controlled < sanded / 1.2


def test_easing_the_throttle_stops_a_slip():
    rig = hauling(LOCO, "wet").set(throttle=0.25).run(15)
    assert not rig.app.read("wheel_slip")


def test_sand_runs_out():
    rig = hauling(LOCO + "[sander]\ncapacity = 1\n", "wet", sander=1)
    assert rig.car(0, Sander).sand_kg == 0
    assert rig.car(0, Wheels).sand_gain == 1


def test_wheels_lock_on_leaves_and_slide_control_stops_the_train_sooner():
    def stop(extra, weather):
        rig = Rig([with_part(LOCO, "subway-handle") + extra], weather=weather, kmh=60)
        start_m = rig.front_m
        slid = rig.set(train_brake="emergency").run(8).app.read("wheel_slip")
        rig.until(lambda: rig.kmh <= 0)
        return slid, rig.front_m - start_m

    dry, locked = stop("", "dry"), stop("", "leafy")
    guarded = stop("[wheels]\nslideControl = yes\n", "leafy")
    assert (dry[0], locked[0]) == (0, 1)
    assert dry[1] < guarded[1] < locked[1]


def test_power_against_the_brake_starts_a_train_on_two_per_cent_without_rolling_back():
    rig = Rig([LOCO] + [HOPPER] * 8, [Stretch(5000, grade=0.02)], km=2)
    rig.set(train_brake="full_service").run(30)
    start_m = rig.set(reverser=1, throttle=0.625).run(15).front_m
    rig.set(train_brake="release", independent_brake=0)
    lowest_m = min(rig.run(0.5).front_m for _ in range(120))
    assert lowest_m == pytest.approx(start_m, abs=0.02)
    assert rig.kmh > 5
