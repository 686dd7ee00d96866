"""Tells each automatic driver where the signals and its duty would have it stop."""

import math

import esper

from components.driver import PLANT, AutoDriver, Target, Targets
from components.railway import Hold, Movement
from components.sessions import PASSING_VERBS, Duty
from components.train import Train
from components.vehicle import Car
from systems.core.entities import ensure
from systems.core.phases import Tick
from systems.signalling.centre import SignalCentre
from systems.signalling.interlocking import WARNED_M, WARNED_MPS, Claims, authority_m, distance_to
from systems.signalling.railway_system import RailwaySystem
from systems.traffic.duties import goal_in_hand, stopping_room_m, to_mark_m
from systems.traffic.goals import is_turning
from systems.traffic.loading import to_plant_m
from systems.train.formation import end_of, odometer_of
from systems.train.wreckage import wreck_ahead_m

COUPLING_MPS = 0.9
COUPLING_FROM_M = 12.0
PROPELLING_MPS = 15 / 3.6  # with cars leading, or towards standing ones


class DriverTargets(RailwaySystem):
    def work(self, centre: SignalCentre, tick: Tick) -> None:
        brief_drivers(centre)


def brief_drivers(centre: SignalCentre) -> None:
    duties = {duty.train: duty for _, duty in esper.get_component(Duty) if duty.finished_s is None}
    claims = centre.dispatcher.interlocking.claims()
    for movement in centre.dispatcher.interlocking.movements:
        if movement.hold and movement.hold.reason == "blocked":
            movement.hold = None
        driver = esper.try_component(movement.key, AutoDriver)
        if driver is None:
            continue
        duty = duties.get(movement.key)
        stops = {
            "signals": _at_signal(centre, movement, claims, driver.active),
            "overlap": _at_overlap(centre, movement, claims),
            "wreck": _at_wreck(centre, movement),
            "duty": _at_mark(centre, movement, duty),
            PLANT: _at_plant(centre, movement, duty),
        }
        targets, here_m = ensure(movement.key, Targets).by_owner, odometer_of(movement.key)
        for owner, (distance_m, speed_mps) in stops.items():
            if distance_m < math.inf:
                targets[owner] = Target(here_m + movement.direction * distance_m, speed_mps)
            else:
                targets.pop(owner, None)
        if duty and not movement.roaming:
            driver.max_speed_mps = _own_limit_mps(movement, *stops["signals"])


def _at_overlap(centre: SignalCentre, movement: Movement, claims: Claims) -> tuple[float, float]:
    """A train runs slowly up to a signal whose overlap another has."""
    if not claims.held.isdisjoint(centre.layout.sections[movement.held[-1]].overlap):
        return authority_m(centre.layout, movement) - WARNED_M, WARNED_MPS
    return math.inf, 0.0


def _at_wreck(centre: SignalCentre, movement: Movement) -> tuple[float, float]:
    """One that falls in the section that a train is already in, where no signal can stop it."""
    if (section := movement.held[movement.head]) not in centre.dispatcher.interlocking.blocked:
        return math.inf, 0.0
    front = end_of(movement.key, -1 if movement.setting_back else 1)
    ahead_m = wreck_ahead_m(front, centre.layout.sections[section].length_m)
    return ahead_m - stopping_room_m(centre.layout, movement), 0.0


def _at_signal(
    centre: SignalCentre, movement: Movement, claims: Claims, active: bool
) -> tuple[float, float]:
    """The distance and speed for the end of the authority, or for a train within it."""
    layout, room_m = centre.layout, stopping_room_m(centre.layout, movement)
    if claims.shared and not claims.shared.isdisjoint(layout.mask_of(movement.held)):
        distance_m, other = centre.dispatcher.interlocking.obstacle(movement)
        if other and movement.goals and other.key == movement.goals[0].partner:
            return distance_m - COUPLING_FROM_M, COUPLING_MPS
        if other:
            if active and movement.goals and distance_m < 3 * room_m:
                movement.hold = movement.hold or Hold("blocked", other.name)
            return distance_m - room_m, 0.0
    if not layout.sections[movement.held[-1]].links and not movement.uncleared:
        return math.inf, 0.0  # the driver sees a buffer stop for itself
    return authority_m(layout, movement) - room_m, 0.0


def _at_mark(centre: SignalCentre, movement: Movement, duty: Duty | None) -> tuple[float, float]:
    goals = movement.goals
    if not goals or goals[0].direction != movement.direction:
        return -1.0, 0.0
    if duty is None:
        return math.inf, 0.0
    if duty.arrived_s is not None or goal_in_hand(duty, movement) is None:
        return -1.0, 0.0
    for index, goal in enumerate(goals):
        passes = goal.order < 0 or duty.instructions[goal.order].verb in PASSING_VERBS
        if not goal.partner and (not passes or is_turning(goals, index)):
            distances = (distance_to(centre.layout, movement, mark) for mark in goal.marks)
            return next((d for d in distances if d is not None), math.inf), 0.0
        if goal.partner:
            break
    return math.inf, 0.0


def _at_plant(centre: SignalCentre, movement: Movement, duty: Duty | None) -> tuple[float, float]:
    goal = goal_in_hand(duty, movement) if duty else None
    creep_mps = duty.instructions[duty.step].creep_mps if duty and goal else 0.0
    if not (goal and creep_mps) or is_turning(movement.goals):
        return math.inf, 0.0
    ahead_m = to_mark_m(centre.dispatcher.paths, movement, goal)
    return to_plant_m(ahead_m, movement.length_m), creep_mps


def _own_limit_mps(movement: Movement, distance_m: float, speed_mps: float) -> float:
    if speed_mps and distance_m <= 0:
        return speed_mps
    cars = esper.component_for_entity(movement.key, Train).cars
    leading = esper.component_for_entity(cars[-1 if movement.setting_back else 0], Car)
    return 0.0 if leading.vehicle.engine else PROPELLING_MPS
