import pytest

from components.interlocks import Doors
from components.world import Player
from systems.core.entities import resource
from systems.core.models import player_cab
from systems.power.doors import doors_open, set_doors
from systems.train.diagnosis import why_not_moving
from tests.support.fleet import notices, on_plain_line, part, run

UNIT = ("qr-emu", "suburban-trailer", "qr-emu")


def test_open_doors_cut_the_power_and_moving_locks_them():
    app = on_plain_line(*UNIT)
    run(app, 4, doors=1, combined_handle=1)
    assert why_not_moving(player_cab()) == ["The doors are open"]
    assert part(Doors, 1).position == 1
    run(app, 2, doors=0)
    assert app.read("speed") == app.read("doors_closed") == 0
    run(app, 8)
    assert app.read("speed") > 2
    run(app, 1, doors=1)
    assert app.read("doors_closed")
    assert "locked" in notices()


def test_the_automatic_driver_closes_the_doors():
    app = on_plain_line(*UNIT)
    set_doors(resource(Player).train, True, side=-1)
    run(app, 4)
    assert part(Doors).side == -1
    run(app, 12, auto_drive=1)
    assert not doors_open(resource(Player).train)
    assert app.read("speed") > 1


def test_the_combined_handle_and_the_general_controls_agree():
    app = on_plain_line(*UNIT)
    handle = app.models["combined_handle"]
    assert [notch.name for notch in handle.positions(player_cab())] == [
        *("emergency", "full service", "step 3", "step 2", "step 1", "off"),
        *(f"power {step}" for step in range(1, 5)),
    ]
    app.set("combined_handle", "power 2")
    assert [app.read(name) for name in ("throttle", "independent_brake")] == [0.5, 0]
    app.set("combined_handle", "step 2")
    assert (app.read("throttle"), app.read("train_brake")) == (0, 2)
    app.set("train_brake", "full_service")
    assert handle.notch_index(player_cab()) == 1


def test_an_electric_locomotives_handle_works_the_dynamic_brake():
    app = on_plain_line("qr3800")
    app.set("combined_handle", "brake 4")
    assert (app.read("dynamic_brake"), app.read("train_brake")) == (0.5, 0)


def test_vigilance_is_off_unless_asked_for():
    app = on_plain_line("tatra-t3", kmh=40)
    run(app, 40)
    assert not app.read("vigilance_warning")


def test_an_unanswered_vigilance_warning_stops_the_train():
    app = on_plain_line("tatra-t3", kmh=40)
    app.do("vigilance", True)
    run(app, 31)
    assert app.read("vigilance_warning")
    run(app, 1, vigilance_reset=1)
    assert not app.read("vigilance_warning")
    run(app, 36)
    run(app, 10, vigilance_reset=1, throttle=0.2)  # too late, and it is still moving
    assert app.read("speed") == 0
    assert "vigilance" in why_not_moving(player_cab())[0]
    run(app, 1, vigilance_reset=1, train_brake="full_service")
    run(app, 25, train_brake="release")
    assert app.read("speed") > 0.5


def test_switching_vigilance_off_ends_its_penalty():
    app = on_plain_line("tatra-t3", kmh=40)
    run(app, 37, vigilance=1)
    assert app.read("brake_pipe") < 100e3
    run(app, 15, vigilance=0)
    assert not any("vigilance" in reason for reason in why_not_moving(player_cab()))


def test_the_track_brake_stops_a_tram_by_itself_and_lets_it_stand():
    app = on_plain_line("tatra-t3", kmh=40)
    run(app, 2, track_brake=1)
    assert app.read("acceleration") == pytest.approx(-25 / 16 / 1.1, rel=0.06)
    run(app, 15)
    assert app.read("speed") == 0
