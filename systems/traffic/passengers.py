"""Passengers alight and board at each stop. They are the cars' load, and they take their time."""

import esper

from components.driver import AutoDriver
from components.interlocks import Doors
from components.motion import Motion
from components.passengers import PASSENGER_KG, PlatformCall
from components.route import Platform
from components.scoring import Scorecard
from components.sessions import Duty
from components.vehicle import Load, PhysicsSpec
from components.world import Clock, Player
from systems.core.app import App
from systems.core.entities import by_id, resource, set_fleeting
from systems.core.journal import notify
from systems.core.models import SimModel
from systems.core.phases import Phase, Tick
from systems.power.doors import driver_works_doors, platform_beside, set_doors
from systems.power.fittings import cars_with, fitted_with
from systems.signalling.interlocking import STANDING_MPS
from systems.signalling.lookout import duty_on
from systems.signalling.railway_system import ROUND_TICKS
from systems.traffic.demand import busyness, popularity, take_from, waiting_at
from systems.train.cars import set_load
from systems.train.formation import km_of, speed_of

PLACES_PER_M = 3.5  # in a car whose file gives no capacity
PLACES_TO_A_LANE, LEAST_LANES = 40, 2  # a single door is one lane, and a double door two
THROUGH_DOOR_S = 1.8  # for each passenger in a lane
STEPPING_UP_S = 3.0  # before the first and after the last, together
WIDE_OPEN = 0.8
LEAST_ALIGHTING = 0.18  # the share of those aboard, at a station of middling popularity
FULL_IN_THE_PEAK = 0.5  # of a train that was on its way before the game began


def places_in(car: int) -> int:
    physics = esper.component_for_entity(car, PhysicsSpec)
    full_kg = max(physics.capacity_kg, physics.load_kg)
    return int(full_kg / PASSENGER_KG or PLACES_PER_M * physics.length_m)


def _aboard(car: int) -> int:
    return int(esper.component_for_entity(car, Load).kg / PASSENGER_KG + 1e-6)


def passengers_in(train: int) -> int:
    return sum(_aboard(car) for car, _ in cars_with(train, Doors))


def cars_at(train: int, platform: Platform) -> list[int]:
    """Its passenger cars that stand beside a platform."""
    return [
        car
        for car, _ in cars_with(train, Doors)
        if platform_beside(esper.component_for_entity(car, Motion), platform.name)
    ]


def begin_call(duty: Duty) -> None:
    """As a train comes to a stand at a `stop`. Away from a platform, nobody gets on or off."""
    cars, now_s = [car for car, _ in cars_with(duty.train, Doors)], resource(Clock).time_s
    beside = (platform_beside(esper.component_for_entity(car, Motion)) for car in cars)
    if (platform := next(filter(None, beside), None)) is None:
        return
    before = [one for one in duty.instructions[: duty.step] if one.verb == "stop"]
    after = [one for one in duty.instructions[duty.step + 1 :] if one.verb == "stop"]
    places = sum(map(places_in, cars))
    if before and not (passengers_in(duty.train) or _has_called(duty.train)):
        _seat(cars, int(FULL_IN_THE_PEAK * busyness(now_s) * places))
    aboard, ends = passengers_in(duty.train), duty.step == len(duty.instructions) - 1
    turns_back = before and after and before[-1].berths == after[0].berths
    share = popularity(platform.name) * max(1 / (len(after) + 1), LEAST_ALIGHTING)
    alighting = aboard if ends or turns_back else round(aboard * min(share, 0.9))
    boarding = 0 if ends else min(waiting_at(platform, now_s), max(places - aboard + alighting, 0))
    lanes = (
        max(places_in(c) / PLACES_TO_A_LANE, LEAST_LANES) for c in cars_at(duty.train, platform)
    )
    call = PlatformCall(platform, now_s, alighting, boarding, THROUGH_DOOR_S / sum(lanes))
    set_fleeting(duty.train, PlatformCall, call)


def _has_called(train: int) -> bool:
    """Whether its doors have been open since it appeared."""
    return any(doors.used for _, doors in cars_with(train, Doors))


def end_call(train: int) -> None:
    call = esper.try_component(train, PlatformCall)
    if call is None:
        return
    set_fleeting(train, PlatformCall, None)
    counts = (
        (call.alighting - call.alighted, "carried past"),
        (call.boarding - call.boarded, "left at"),
    )
    faults = [f"{count} {what} {call.platform.name}" for count, what in counts if count]
    if faults:
        notify("passengers", f"Passengers: {', and '.join(faults)}", train, km_of(train))


def still_needs_s(call: PlatformCall) -> float:
    """With its doors open."""
    people = call.alighting + call.boarding
    return max(STEPPING_UP_S + people * call.each_s - call.open_s, 0.0)


def _seat(cars: list[int], count: int) -> None:
    """Each boards the emptiest car or, if `count` is negative, leaves the fullest."""
    if not count:
        return
    aboard, way = {car: _aboard(car) for car in cars}, 1 if count > 0 else -1
    places, moved = {car: max(places_in(car), 1) for car in cars}, dict.fromkeys(cars, 0)
    for _ in range(abs(count)):
        moved[min(cars, key=lambda car: way * (aboard[car] + moved[car]) / places[car])] += way
    for car in (car for car in cars if moved[car]):
        load_kg = esper.component_for_entity(car, Load).kg
        set_load(car, max(load_kg + moved[car] * PASSENGER_KG, 0.0))


class PassengerFlow(esper.Processor):
    def process(self, tick: Tick) -> None:
        for train, call in list(by_id(esper.get_component(PlatformCall))):
            duty, doors = duty_on(train), [doors for _, doors in cars_with(train, Doors)]
            stands = duty is not None and duty.arrived_s is not None
            if abs(speed_of(train)) > 5 * STANDING_MPS or not doors:
                end_call(train)
                continue
            if any(door.open and door.position > WIDE_OPEN for door in doors):
                _exchange(train, call, tick)
            elif not (any(door.open for door in doors) or driver_works_doors(train)):
                driver = esper.try_component(train, AutoDriver)
                begun = call.open_s or any(door.position for door in doors)
                if not stands or (begun and not (driver and driver.active)):
                    end_call(train)  # the player has shut them
                    continue
                set_doors(train, True)
            if duty and duty.arrived_s is not None and (needs_s := still_needs_s(call)):
                stay_s = tick.time_s + needs_s - duty.arrived_s
                more_s = stay_s - duty.instructions[duty.step].dwell_s
                duty.extra_dwell_s = max(duty.extra_dwell_s, more_s)
                crowded = call.open_s + STEPPING_UP_S > duty.instructions[duty.step].dwell_s
                if crowded and train == resource(Player).train and any(d.open for d in doors):
                    resource(Scorecard).held_s += tick.dt_s  # which is no fault of the driver's


def _exchange(train: int, call: PlatformCall, tick: Tick) -> None:
    """All get off before any get on. Whoever comes while the train waits gets on too."""
    call.open_s += tick.dt_s
    cars = [car for car, _ in cars_with(train, Doors)]
    through = max(int((call.open_s - STEPPING_UP_S / 2) / call.each_s), 0)
    if not still_needs_s(call) and call.boarding == call.boarded and _goes_on(train):
        room = sum(map(places_in, cars)) - passengers_in(train)
        call.boarding += max(min(waiting_at(call.platform, tick.time_s), room, 1), 0)
    alighted = min(through, call.alighting)
    boarded = min(through - alighted, call.boarding)
    _seat(cars, call.alighted - alighted)
    if boarded > call.boarded:
        _seat(cars, boarded - call.boarded)
        take_from(call.platform, boarded - call.boarded, tick.time_s)
    call.alighted, call.boarded = alighted, boarded


def _goes_on(train: int) -> bool:
    duty = duty_on(train)
    return duty is not None and duty.arrived_s is not None


def install(app: App) -> None:
    app.system(PassengerFlow(), Phase.RAILWAY, every=ROUND_TICKS, needs=PlatformCall)
    app.model(
        SimModel(
            "passengers",
            lambda cab: float(passengers_in(cab.train)),
            help="How many are aboard the train",
            fitted=fitted_with(Doors),
        )
    )
