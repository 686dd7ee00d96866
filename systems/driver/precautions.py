"""What the automatic driver does in place of driving on: emergency stops, waits and refusals."""

import esper

from components.brakes import AirBrake
from components.driver import AutoDriver, Outlook, Refusal
from components.train import Train
from systems.core.journal import notify
from systems.driver.grip import dynamic_share
from systems.driver.handling import CHARGED, SANDING_S, TrainHandler
from systems.driver.lookout import LineAhead
from systems.train.diagnosis import grade_in_words
from systems.train.formation import km_of
from systems.train.parking import park, wind_handbrake

SURE_AFTER_S = 1.0  # that the plan has failed
SLOWEST_EMERGENCY_MPS = 1.0
OVERRUN_M = 3.0  # and 1% of the train's length: every stop has this much room beyond it
HOT_C, COOLED_C = 380.0, 250.0
LONGEST_RECHARGE_S, LONGEST_RECHARGE_S_PER_M = 120.0, 0.3  # a leaky pipe never gets there
REFUSES_AFTER_S = 20.0  # by when it has looked again, with the points set
WAITS = {
    "recharging": "the brakes must recharge before the train goes on down the grade",
    "cooling": "the brake shoes must cool before the train goes on down the grade",
}
_REFUSALS = {
    "brakes": "the brakes cannot hold the train on {}",
    "grip": "the rail is too slippery to hold the train on {}",
    "power": "the train is too heavy for {}",
    "adhesion": "the wheels would slip, and the train stall, on {}",
    "curves": "the force in the couplers would drag cars off a curve, on {}",
}


def stops_in_emergency(handler: TrainHandler, ahead: LineAhead, danger_m: float) -> bool:
    """`danger_m` is to the nearest stop that must not be overrun."""
    driver, controls, actions = handler.driver, handler.controls, handler.equipment.handle.actions
    if driver.doing != "emergency":
        why = _failure(handler, ahead, danger_m)
        driver.failing_s = driver.failing_s + handler.dt_s if why else 0.0
        if driver.failing_s < SURE_AFTER_S:
            return False
        driver.doing = "emergency"
        _say(handler.train, "emergency", f"makes an emergency stop: full service {why}")
    if handler.state.speed_mps < 0.02:
        driver.doing, driver.failing_s = "running", 0.0
        return False
    handler.move_brake(actions.index("emergency") if "emergency" in actions else handler.steps[-1])
    controls.throttle, controls.independent_brake, driver.sanding_s = 0.0, 1.0, SANDING_S
    share = dynamic_share(handler.equipment, handler.state.speed_mps)
    controls.dynamic_brake = min(controls.dynamic_brake, share)
    return True


def _failure(handler: TrainHandler, ahead: LineAhead, danger_m: float) -> str:
    state, equipment, speed_mps = handler.state, handler.equipment, handler.state.speed_mps
    over = speed_mps > ahead.limit_mps + 1
    if speed_mps < SLOWEST_EMERGENCY_MPS or not (over or speed_mps > ahead.curve_mps):
        return ""
    air_n = max(handler.force_at(handler.steps[-1]), state.air_n, 1.0)
    # Shoes bite harder as the train slows, which makes up for the dynamic brake's fading.
    spare_n = air_n + handler.dynamic_n(speed_mps) + state.drag_n - state.gravity_n
    spare_mps2 = spare_n / state.inertia_kg
    if spare_mps2 <= 0:
        return "cannot hold the train on this grade" if over else ""
    room_m = danger_m + OVERRUN_M + 0.01 * equipment.length_m
    room_m -= 0.7 * speed_mps * equipment.lag_s * (1 - state.air_n / air_n)
    if speed_mps**2 > 2 * spare_mps2 * room_m and danger_m > 0:
        return "cannot stop the train in time"
    too_fast = ahead.goal_mps > 0 and speed_mps > 1.4 * ahead.goal_mps + 3
    return (
        "cannot slow the train in time" if too_fast and ahead.needed_mps2 > 2 * spare_mps2 else ""
    )


def waits_to_cool(handler: TrainHandler) -> bool:
    """With fading shoes and more descent to come, it stops while it still can."""
    driver, state = handler.driver, handler.state
    if driver.doing == "cooling":
        driver.doing = "cooling" if state.shoe_c > COOLED_C else "standing"
    elif state.shoe_c > HOT_C and state.gravity_n > 0.3 * state.full_service_n:
        _wait(handler, "cooling")
    if driver.doing == "cooling":
        handler.hold()
    return driver.doing == "cooling"


def waits_for_air(handler: TrainHandler, ahead: LineAhead, aim_mps: float) -> bool:
    """At a stand on a descent, handbrakes hold the train while a direct-release brake recharges."""
    driver, controls, equipment = handler.driver, handler.controls, handler.equipment
    longest_s = LONGEST_RECHARGE_S + LONGEST_RECHARGE_S_PER_M * equipment.length_m
    charged = not handler.applied and (
        handler.state.charge > CHARGED or driver.waited_s > longest_s
    )
    if equipment.graduated or charged:
        return False
    if driver.doing != "recharging":
        if handler.state.gravity_n <= 0 or handler.has_time_to_recharge(ahead, aim_mps):
            return False
        _wait(handler, "recharging")
        _secure(handler)
    controls.throttle, controls.dynamic_brake, controls.independent_brake = 0.0, 0.0, 1.0
    handler.move_brake(handler.steps[0])
    return True


def _secure(handler: TrainHandler) -> None:
    park(handler.train)
    cars = esper.component_for_entity(handler.train, Train).cars
    for car in cars if handler.would_bunch() else ():
        if not esper.component_for_entity(car, AirBrake).handbrake:
            wind_handbrake(car, 1.0)


def _wait(handler: TrainHandler, doing: str) -> None:
    handler.driver.doing, handler.driver.stuck_s = doing, 0.0
    _say(handler.train, doing, f"waits: {WAITS[doing]}")


def stand_refusing(train: int, refusal: Refusal, dt_s: float) -> None:
    refusal.stood_s += dt_s
    if refusal.stood_s - dt_s < REFUSES_AFTER_S <= refusal.stood_s:
        _say(train, "refused", f"will not go on: {_why(refusal)}")


def refusal_of(train: int) -> str:
    """Why the automatic driver has stopped this train for good; empty if it has not."""
    driver, outlook = esper.try_component(train, AutoDriver), esper.try_component(train, Outlook)
    refusal = outlook.refusal if outlook and driver and driver.active else None
    return _why(refusal) if refusal and refusal.stood_s >= REFUSES_AFTER_S else ""


def _why(refusal: Refusal) -> str:
    way = "rising" if refusal.grade > 0 else "falling"
    where = f"the {way} grade of {grade_in_words(refusal.grade)} at km {refusal.km:.1f}"
    return _REFUSALS[refusal.reason].format(where)


def _say(train: int, kind: str, what: str) -> None:
    name = esper.component_for_entity(train, Train).name
    notify(kind, f"The driver of {name} {what}", train, km_of(train))
