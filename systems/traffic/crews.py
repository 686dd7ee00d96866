"""The crews of full trains: they work the doors and couplings, and report to the scorecard."""

import math

import esper

from components.brakes import AirBrake
from components.driver import AutoDriver
from components.motion import Motion
from components.passengers import PlatformCall
from components.railway import Movement
from components.route import Place, Route
from components.scoring import Scorecard
from components.sessions import Berth, Duty, Instruction, Session
from components.train import Train
from components.vehicle import Car
from components.world import Player
from systems.core.entities import by_id, resource
from systems.core.journal import notify
from systems.freight.wagons import bulk_load_of
from systems.power.doors import doors_open, driver_works_doors, set_doors
from systems.signalling.centre import current_centre
from systems.signalling.interlocking import AT_SIGNAL_M, STANDING_MPS
from systems.signalling.lookout import signals_ahead
from systems.track.geometry import km_at
from systems.traffic import scoring
from systems.traffic.duties import Crew, booked_s
from systems.traffic.passengers import begin_call, end_call
from systems.traffic.services import is_meant
from systems.traffic.spawning import hand_over
from systems.train.coupling import split_train
from systems.train.formation import km_of, train_of
from systems.train.parking import wind_handbrake
from systems.train.wrecks import is_off_the_rails

NEAR_POST_KM = 1.0  # cars that are wanted at a post, rather than in a track, may be this far off
MOVED_M = 1.0  # a stop is not judged where the player's train was put, unless it is timed


def tagged(tag: str, owner: str = "") -> list[int]:
    cars = by_id(esper.get_component(Car))
    return [entity for entity, car in cars if is_meant(car.attributes, tag, owner)]


def _stands_in(car: int, berths: tuple[Berth, ...]) -> bool:
    motion, route = esper.component_for_entity(car, Motion), resource(Route)
    track = route.segments["track"][motion.segment]
    km = km_at(route, Place(motion.segment, motion.offset_m))
    slack_km = NEAR_POST_KM if berths and berths[0].low_km == berths[0].high_km else 0.0
    there = (b.track == track and b.low_km - slack_km <= km <= b.high_km + slack_km for b in berths)
    return abs(motion.speed_mps) < STANDING_MPS and any(there)


def is_automatic(train: int) -> bool:
    driver = esper.try_component(train, AutoDriver)
    return bool(driver and driver.active)


def _judge_load(train: int, instruction: Instruction) -> None:
    load, loads = bulk_load_of(train), instruction.verb == "load"
    missed_kg = load.capacity_kg - load.kg if loads else load.kg
    missed = load.wagons - (load.full if loads else load.empty)
    text = f"Loaded {load.kg / 1000:,.0f} t" if loads else "Unloaded"
    text = f"{text} at {instruction.place}" if load.wagons else "The train has no open wagons"
    if missed:
        text += f", with {missed_kg / 1000:,.0f} t {'short' if loads else 'left'} in {missed}"
        text += f" wagon{'s' * (missed > 1)}"
        scoring.penalise("comfort and load", 1 + 30 * missed_kg / load.capacity_kg, text, 600.0)
    notify("objective", text, train, km_of(train))


class TrainCrew(Crew):
    def by_hand(self, duty: Duty) -> bool:
        return not is_automatic(duty.train)

    def clear_m(self, movement: Movement) -> float:
        centre = current_centre()
        return centre.dispatcher.interlocking.obstacle(movement)[0] if centre else math.inf

    def find_cars(self, duty: Duty, instruction: Instruction) -> Movement | None:
        others = (
            train
            for car in tagged(instruction.tag, instruction.owner)
            if (train := train_of(car)) != duty.train
        )
        movement = esper.try_component(train, Movement) if (train := next(others, 0)) else None
        return movement if movement and abs(movement.speed_mps) < STANDING_MPS else None

    def cars_are_placed(self, duty: Duty, instruction: Instruction) -> bool:
        cars = tagged(instruction.tag, instruction.owner)
        if any(is_off_the_rails(train_of(car)) for car in cars):
            return False
        own = [train_of(car) == duty.train for car in cars]
        if instruction.verb == "drop off":
            placed = all(_stands_in(car, instruction.berths) for car in cars)
            return bool(cars) and not any(own) and placed
        return bool(cars) and (not any(own) if instruction.verb == "detach" else all(own))

    def work_cars(self, duty: Duty, instruction: Instruction) -> None:
        """Uncouples the tagged cars, with any that are beyond them from the cab."""
        train, wanted = (
            esper.component_for_entity(duty.train, Train),
            set(tagged(instruction.tag, instruction.owner)),
        )
        places = [at for at, car in enumerate(train.cars) if car in wanted and car != train.cab]
        if instruction.verb == "wait" or self.by_hand(duty) or not (places and train.cab):
            return
        behind = [at for at in places if at > train.cars.index(train.cab)]
        parted = split_train(duty.train, behind[0] if behind else places[-1] + 1)
        for car in esper.component_for_entity(parted, Train).cars:
            wind_handbrake(car, 1.0)

    def arrived(self, duty: Duty, instruction: Instruction, beyond_m: float) -> None:
        if instruction.verb == "stop":
            begin_call(duty)
            if not driver_works_doors(duty.train):
                set_doors(duty.train, True)
            elif esper.has_component(duty.train, PlatformCall) and not doors_open(duty.train):
                notify("doors", "Open the doors", duty.train, km_of(duty.train))
        moved = resource(Scorecard).distance_m > MOVED_M
        if duty.train == resource(Player).train and (moved or instruction.arrive_s is not None):
            late_s = None if booked_s(duty, instruction) is None else duty.late_s
            scoring.judge_arrival(instruction, late_s, beyond_m if moved else 0.0)

    def fell_short(self, duty: Duty, instruction: Instruction, short_m: float) -> None:
        if instruction.verb == "stop" or instruction.arrive_s is not None:
            named = instruction.place.startswith("the mark ")  # as a shunter's places are
            text = f"Draw up: {'the mark at ' * (not named)}{instruction.place}"
            text += f" is {short_m:.0f} m ahead"
            notify("draw up", text, duty.train, km_of(duty.train))

    def leaving(self, duty: Duty, instruction: Instruction, early_s: float) -> None:
        if instruction.verb != "stop" or instruction is duty.instructions[-1]:
            return
        end_call(duty.train)
        if not (own := driver_works_doors(duty.train)):
            set_doors(duty.train, False)
        if duty.train == resource(Player).train and not scoring.judge_start(instruction, early_s):
            at_red = any(not signal.proceed for _, signal in signals_ahead(duty.train, AT_SIGNAL_M))
            text = f"Right away from {instruction.place}{', once the signal clears' * at_red}"
            text += ": close the doors" * (own and doors_open(duty.train))
            notify("right away", text, duty.train, km_of(duty.train))

    def missed(self, duty: Duty, instruction: Instruction) -> None:
        text = f"{duty.symbol} ran through its stop at {instruction.place}"
        notify("missed stop", text, duty.train, km_of(duty.train))

    def completed(self, duty: Duty, instruction: Instruction) -> None:
        services = resource(Session).services if instruction.becomes else ()
        for service in [s for s in services if s.symbol == instruction.becomes]:
            portion = train_of(tagged(instruction.tag, instruction.owner)[0])
            for car in esper.component_for_entity(portion, Train).cars:
                esper.component_for_entity(car, AirBrake).hose_open = 0
            hand_over(service, portion)
        if instruction.creep_mps and duty.train == resource(Player).train:
            _judge_load(duty.train, instruction)
        if instruction.tag and duty.train == resource(Player).train:
            text = f"Done: {instruction.verb} {instruction.tag}"
            notify("objective", text, duty.train, km_of(duty.train))
