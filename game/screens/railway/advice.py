"""The lines under the instruction in hand: why the train waits, and how its work is going."""

from collections.abc import Iterator

import esper
from imgui_bundle import ImVec4

from components.driver import SlowSpeed, SlowSpeedSpec
from components.railway import Movement
from components.sessions import Duty
from game.screens.displays.forecasts import expected_wait_s
from game.screens.railway.skipping import PLAYERS_HOLDS, can_skip, is_skipping
from game.screens.railway.waiting import why_held
from game.ui import theme
from game.ui.shell import Shell
from game.ui.units import Units
from systems.core.models import cab_of
from systems.driver.slow_speed import STEP_MPS
from systems.freight.ground_work import loose_hoses, next_task
from systems.freight.servicing import servicing_left_s
from systems.freight.wagons import bulk_load_of
from systems.signalling.centre import current_centre
from systems.traffic.duties import goal_in_hand, to_mark_m
from systems.traffic.loading import to_plant_m
from systems.traffic.scoring import minutes
from systems.train.formation import speed_of

Advice = tuple[str, ImVec4, str]  # words, their colour, and the command whose key goes with them
TOO_FAST = 1.15
CREEP_FROM_M = 250.0  # further off, a player who pressed the key would crawl for minutes


def about_minutes(wait_s: float) -> str:
    count = round(wait_s / 60) if wait_s < 900 else 5 * round(wait_s / 300)
    return f"about {count} min" if count else "under a minute"


def advice(shell: Shell, train: int, duty: Duty | None) -> Iterator[Advice]:
    movement, slow = esper.try_component(train, Movement), esper.try_component(train, SlowSpeed)
    if duty and duty.instructions[duty.step].creep_mps:
        yield from _loading(duty, shell.units)
    elif duty and slow and slow.step and duty.step and duty.instructions[duty.step - 1].creep_mps:
        yield "The last wagon is clear: slow speed off", theme.GOOD, "slow_speed_down"
    if movement and movement.hold and (held := why_held(movement)):
        wait_s = None if movement.hold.reason in PLAYERS_HOLDS else expected_wait_s(movement)
        yield held + ("" if wait_s is None else f", {about_minutes(wait_s)}"), theme.WARNING, ""
    if task := next_task(train):
        yield task, theme.WARNING, "join_hoses" * bool(loose_hoses(train))
    if left_s := servicing_left_s(train):
        yield f"Filling up: {minutes(left_s)} to go", theme.INFO, ""
    if is_skipping(shell):
        yield "Skipping the wait. To stop:", theme.ACCENT, "skip_wait"
    elif can_skip() and shell.game.app and not shell.game.app.refusal:
        yield "Skip the wait", theme.MUTED, "skip_wait"


def _is_far_from_plant(duty: Duty) -> bool:
    centre, movement = current_centre(), esper.try_component(duty.train, Movement)
    goal = goal_in_hand(duty, movement) if movement else None
    if not (centre and movement and goal and goal.marks):
        return False
    short_m = to_mark_m(centre.dispatcher.paths, movement, goal)
    return to_plant_m(short_m, movement.length_m) > CREEP_FROM_M


def _loading(duty: Duty, units: Units) -> Iterator[Advice]:
    train, instruction = duty.train, duty.instructions[duty.step]
    load, loads = bulk_load_of(train), instruction.verb == "load"
    done = load.full if loads else load.empty
    if done:
        words = f"{done} of {load.wagons} wagons {'full' if loads else 'empty'}"
        yield f"{words}, {units.text(load.kg, 't')} aboard", theme.INFO, ""
    speed = units.text(instruction.creep_mps, "km/h", int(units.name("km/h") != "km/h"))
    spec, slow = cab_of(train).find(SlowSpeedSpec), esper.try_component(train, SlowSpeed)
    step = min(int(instruction.creep_mps / STEP_MPS + 1e-6), spec.steps) if spec else 0
    fast = abs(speed_of(train)) > TOO_FAST * instruction.creep_mps
    colour = theme.DANGER if fast and 0 < done < load.wagons else theme.TEXT
    if not step or _is_far_from_plant(duty):
        yield f"Pass at {speed} at the most", colour, ""
    elif not slow or slow.step != step:
        key = "slow_speed_down" if slow and slow.step > step else "slow_speed_up"
        yield f"Pass at {speed}: slow speed {step}", colour, key
