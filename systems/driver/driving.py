"""The automatic driver: it has the same handles as the player, and no other power."""

import math
from array import array
from typing import NamedTuple

import esper

from components.brakes import BrakeValve
from components.driver import DUTY, AutoDriver, Outlook, Targets
from components.events import PreparingToDrive
from components.route import Links, Route
from components.scoring import Scorecard
from components.traction import PowerUnit
from components.train import Controls, Restraints, Train
from components.world import TICK_S, Outcome, Player, Weather
from systems.core.app import trigger
from systems.core.crowding import is_crowded
from systems.core.entities import by_id, ensure, resource
from systems.core.journal import notify
from systems.core.kernel import Direct
from systems.core.models import cab_of
from systems.core.phases import Tick
from systems.driver import precautions, slow_speed
from systems.driver.handling import SANDING_S, STEEP, USUAL_USE, TrainHandler
from systems.driver.laps import lap_end_m
from systems.driver.lookout import LineAhead, look_ahead
from systems.driver.outlook import look_far
from systems.driver.planning import RESERVE, TOLD_RESERVE, grip_mps2, planned_mps2, under_limit_mps
from systems.driver.targets import LineOfSight
from systems.driver.train_state import equipment_of, state_of
from systems.train.diagnosis import BARELY_MOVING_MPS, climb_in_words, why_not_moving
from systems.train.formation import end_of, km_of, odometer_of
from systems.train.parking import wind_handbrake

CREEP_WITHIN_M = 250.0
NEAR_ENOUGH_M = 50.0  # to a signal or a buffer stop, for a train that is hard to draw up
END_OF_LINE_M = 200.0
STALLED_S = 300.0
LOOK_TICKS = 5
AT_EASE_S = 0.5
AT_EASE_TICKS = round(AT_EASE_S / TICK_S)
OTHERS_TICKS = 15  # other trains' drivers look this much sooner, between the railway's rounds
CROWD_TICKS = (3, 4, 6, 7, 8, 9, 13, 14, 15, 17, 18, 19)  # or, if they are many, one of these
GOLDEN = 0.618034  # its multiples spread evenly over 0 to 1
_look_ahead = Direct(look_ahead)


class Stops(NamedTuple):
    """The distance to each kind; infinite where there is none."""

    danger_m: float  # one that must not be overrun
    lap_m: float
    refusal_m: float


class AutomaticDriving(esper.Processor):
    def process(self, tick: Tick) -> None:
        player, sooner = resource(Player).train, CROWD_TICKS if is_crowded() else (OTHERS_TICKS,)
        for entity, (driver, train, controls) in by_id(
            esper.get_components(AutoDriver, Train, Controls)
        ):
            count = tick.count
            if entity != player:
                count += sooner[int(entity * GOLDEN % 1 * len(sooner))]
            if count % LOOK_TICKS:
                continue
            between_looks = count % AT_EASE_TICKS != 0
            if driver.active and train.cab and not (driver.at_ease and between_looks):
                if entity == player:
                    resource(Scorecard).assisted = True
                direction = driver.direction * train.heading
                dt_s = AT_EASE_S if driver.at_ease else tick.dt_s
                equipment, state = equipment_of(entity), state_of(entity, direction)
                outlook = ensure(entity, Outlook)
                outlook.stale_in_s -= dt_s
                if outlook.stale_in_s <= 0 or outlook.direction != direction:
                    is_new = not outlook.direction and entity != player
                    vars(outlook).update(vars(look_far(entity, direction, equipment, state)))
                    if is_new:  # so that trains which start together do not go on looking together
                        outlook.stale_in_s *= entity * GOLDEN % 1
                handler = TrainHandler(entity, driver, controls, equipment, state, outlook, dt_s)
                driver.waited_s += dt_s
                controls.brake_lapped = controls.bail_off = False
                slow_speed.switch_off(entity)
                ahead, stops = _look(handler, direction)
                handler.bend = ahead.bend
                if not precautions.stops_in_emergency(handler, ahead, stops.danger_m):
                    _drive(handler, train, ahead, stops, count)
                handler.spare_the_wheels()
                _sand(handler)
                clear = ahead.curve_mps > state.speed_mps + 3 and not state.slipping
                driver.at_ease = not between_looks and (clear or driver.doing == "standing")


def _plan_braking(handler: TrainHandler) -> tuple[tuple[float, float, float], float]:
    """The `rates` and the lag to look ahead with."""
    equipment, state = handler.equipment, handler.state
    full_mps2 = state.full_service_n / state.inertia_kg
    push_mps2 = state.gravity_n / state.inertia_kg
    # Shoes bite harder as the train slows. That is kept in hand, unless the grade needs it.
    most_mps2 = full_mps2 * min(1.0, 0.7 + max(state.speed_mps, 0.0) / 45)
    most_mps2 = max(most_mps2, min(full_mps2, (full_mps2 + push_mps2) / 2))
    grip, lag_s = grip_mps2(resource(Weather).rail), equipment.lag_s
    most_mps2 = min(full_mps2 if equipment.spec.braking_mps2 else most_mps2, grip)
    fine_mps2 = 0.7 * handler.grip * state.independent_n / state.inertia_kg
    fine = handler.driver.doing == "creeping" and fine_mps2 - push_mps2 > 0.03
    if fine and not (equipment.graduated and push_mps2 > fine_mps2 / 2):
        most_mps2, lag_s = min(most_mps2, fine_mps2), min(lag_s, 3.0)
    if told_mps2 := equipment.spec.braking_mps2:
        rates = float(told_mps2), most_mps2, TOLD_RESERVE
    else:
        rates = planned_mps2(equipment.handle, equipment.graduated, most_mps2), most_mps2, RESERVE
    lag_s *= min(max(1 + state.accel_mps2 / rates[0], 0.1), 1.6)  # brakes that are on have no lag
    steep = state.gravity_n > STEEP * state.full_service_n
    if steep and not (equipment.graduated or fine or handler.applied):  # they wait for their air
        lag_s += handler.recharge_s * min(max((1 - state.charge) / USUAL_USE - 1, 0.0), 1.0) / 2
    return rates, lag_s


def _look(handler: TrainHandler, direction: int) -> tuple[LineAhead, Stops]:
    train, outlook, length_m = handler.train, handler.outlook, handler.equipment.length_m
    speed_mps, here_m = max(handler.state.speed_mps, 0.0), odometer_of(train)
    rates, lag_s = _plan_braking(handler)
    reach_m = length_m + 500 + speed_mps * 30 + speed_mps**2 / max(rates[0], 0.1)
    tail = end_of(train, -handler.driver.direction).facing(-1)
    sight = LineOfSight(tail, reach_m, length_m, here_m, direction)
    asked = esper.try_component(train, Targets)
    targets = array("d")  # made far faster than one of numpy's
    for limit in outlook.limits:
        for ahead_m in sight.distances_m(limit):
            targets.extend((ahead_m, limit.speed_mps))
    danger_m = math.inf
    for owner, target in asked.by_owner.items() if asked else ():
        for ahead_m in sight.distances_m(target):
            targets.extend((ahead_m, target.speed_mps))
            if owner != DUTY and not target.speed_mps:
                danger_m = min(danger_m, ahead_m)
    lap_m, refusal_m = lap_end_m(train, sight), math.inf
    if outlook.refusal:
        refusal_m = (outlook.refusal.odometer_m - here_m) * direction
    for ahead_m in (lap_m, refusal_m):
        if ahead_m < math.inf:
            targets.extend((ahead_m, 0.0))
    margins = under_limit_mps(handler.equipment.spec, length_m), 3 + 0.01 * length_m
    ahead = LineAhead(
        *_look_ahead.call(
            resource(Route).segments, resource(Links).table, tail[:], reach_m, length_m, speed_mps,
            lag_s, rates, margins, targets,
        )
    )  # fmt: skip
    return ahead, Stops(min(danger_m, ahead.buffer_m - margins[1]), lap_m, refusal_m)


def _drive(handler: TrainHandler, train: Train, ahead: LineAhead, stops: Stops, count: int) -> None:
    driver, controls, state = handler.driver, handler.controls, handler.state
    near_m = 1.0 + 0.006 * handler.equipment.length_m
    standing = abs(state.speed_mps) < 0.02
    at_stop = ahead.stop_m < (2 * near_m if driver.doing == "standing" else near_m)
    if standing and stops.danger_m <= ahead.stop_m < NEAR_ENOUGH_M and _hard_to_creep(handler):
        at_stop = True
    wrong_way = state.speed_mps < -0.3 or (controls.reverser == -driver.direction and not standing)
    if (at_stop and state.speed_mps < 0.15) or wrong_way:
        handler.hold()
        if standing:
            _stand(handler, ahead, stops)
        elif not at_stop:
            _mind_stall(handler, True)
        return
    if precautions.waits_to_cool(handler):
        return
    if count % 20 == 0:
        trigger(PreparingToDrive(handler.train))
    top_mps = handler.equipment.top_speed_mps
    own_mps = top_mps - under_limit_mps(handler.equipment.spec, handler.equipment.length_m)
    limit_mps = min(ahead.limit_mps, max(own_mps, top_mps / 2), driver.max_speed_mps or math.inf)
    aim_mps = min(limit_mps, ahead.curve_mps)
    if standing or (driver.doing == "recharging" and state.speed_mps < 0.3):
        if not _can_start(handler, train) or precautions.waits_for_air(handler, ahead, aim_mps):
            return
        _unwind(handler, train)
        driver.doing = "creeping" if ahead.stop_m < CREEP_WITHIN_M else "running"
    elif driver.doing != "creeping" or ahead.stop_m > CREEP_WITHIN_M:
        driver.doing = "running"
    if state.handbrakes and state.speed_mps > 0.3:
        _unwind(handler, train)
    controls.reverser = driver.direction
    _mind_stall(handler, state.speed_mps < BARELY_MOVING_MPS)
    if slow_speed.creeps(handler, ahead):
        return

    gain = 1 / (0.8 + handler.equipment.lag_s)
    accel_mps2 = gain * (limit_mps - state.speed_mps)
    if state.speed_mps >= ahead.curve_mps:
        accel_mps2 = min(accel_mps2, -ahead.needed_mps2)
    elif ahead.curve_mps < math.inf:
        falling = ahead.rate_mps2 * state.speed_mps / max(ahead.curve_mps, 0.01)
        falling *= ahead.curve_mps > ahead.goal_mps and state.speed_mps > ahead.goal_mps
        accel_mps2 = min(accel_mps2, 2 * gain * (ahead.curve_mps - state.speed_mps) - falling)
    if standing:
        accel_mps2 += 0.002 * driver.stuck_s  # more, if the train does not answer
    gravity_n = state.gravity_n
    if state.speed_mps > limit_mps - 2:
        gravity_n = max(gravity_n, ahead.slope_mps2 * state.inertia_kg * 0.95)
    force_n = accel_mps2 * state.inertia_kg + state.drag_n - gravity_n
    handler.drive(force_n, ahead, aim_mps)


def _hard_to_creep(handler: TrainHandler) -> bool:
    """Only a direct-release train brake can hold it on this descent."""
    return not handler.equipment.graduated and handler.state.gravity_n > handler.state.independent_n


def _can_start(handler: TrainHandler, train: Train) -> bool:
    """While something keeps the power off, it keeps the brakes on."""
    restraints = esper.component_for_entity(handler.train, Restraints)
    tripped = esper.component_for_entity(train.cab, BrakeValve).tripped
    units = [esper.component_for_entity(car, PowerUnit) for car in handler.equipment.units]
    held = restraints.emergency or restraints.service or restraints.power_cut
    if held or tripped or all(u.why_not for u in units):
        handler.hold()
        handler.controls.reverser = handler.driver.direction
        if tripped:
            handler.move_brake(handler.steps[-1])
        _mind_stall(handler, True)
        return False
    return True


def _unwind(handler: TrainHandler, train: Train) -> None:
    if handler.state.handbrakes and not handler.would_roll_back(handler.state.air_n):
        for car in train.cars:
            wind_handbrake(car, 0.0)


def _mind_stall(handler: TrainHandler, stuck: bool) -> None:
    driver = handler.driver
    before_s, driver.stuck_s = driver.stuck_s, (driver.stuck_s + handler.dt_s) * stuck
    if before_s < STALLED_S <= driver.stuck_s:
        name = esper.component_for_entity(handler.train, Train).name
        why = stall_of(handler.train)
        notify("stalled", f"{name} cannot start. {why}", handler.train, km_of(handler.train))


def stall_of(train: int) -> str:
    """Why the automatic driver cannot start a train that it has been trying to."""
    cab = cab_of(train)
    powered = not all(unit.why_not for unit in cab.every(PowerUnit))
    if powered and (climb := climb_in_words(cab)):  # the brakes are on only because of it
        return f"The train is too heavy for {climb}"
    return ". ".join(why_not_moving(cab)[:1])


def _stand(handler: TrainHandler, ahead: LineAhead, stops: Stops) -> None:
    handler.driver.doing, handler.driver.stuck_s = "standing", 0.0
    outcome, refusal = resource(Outcome), handler.outlook.refusal
    if refusal and stops.refusal_m <= ahead.stop_m:
        precautions.stand_refusing(handler.train, refusal, handler.dt_s)
        return
    if outcome.judged or outcome.ended or handler.train != resource(Player).train:
        return
    lapped = stops.lap_m <= ahead.stop_m
    if (lapped or ahead.buffer_m < END_OF_LINE_M) and not handler.state.speed_mps:
        outcome.ended = "arrived"
        outcome.why = (
            f"The train has {'been once round' if lapped else 'reached the end of'} the line"
        )
        notify("arrived", outcome.why, handler.train, km_of(handler.train))


def _sand(handler: TrainHandler) -> None:
    driver = handler.driver
    left_s = max(0.0, driver.sanding_s - handler.dt_s)
    driver.sanding_s = SANDING_S if handler.state.slipping else left_s
    handler.controls.sander = driver.sanding_s > 0
