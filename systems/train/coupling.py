"""Dividing and joining trains. Each car is in exactly one train before and after."""

from dataclasses import replace

import esper

from components.brakes import AirBrake
from components.motion import Coupler, Motion
from components.route import Place
from components.train import Controls, Restraints, Train, TrainsJoined, TrainSplit
from components.world import Player
from systems.core.app import emit
from systems.core.entities import resource
from systems.track.geometry import advance
from systems.train.formation import reform


def split_train(entity: int, count: int, *, broke: bool = False) -> int:
    """Parts a train behind its first `count` cars, and returns the new train.

    `entity` stays the part with the driver's cab. The other part's hose is left open, so its
    brakes apply; where the coupler `broke`, both are.
    """
    train = esper.component_for_entity(entity, Train)
    if not 0 < count < len(train.cars):
        raise ValueError("there is no coupling there")
    front, rear = train.cars[:count], train.cars[count:]
    keeps_rear = train.cab in rear
    _reset_coupler(front[-1] if train.heading > 0 else rear[0])
    if broke or keeps_rear:
        _open_hose(front[-1], -train.heading)
    if broke or not keeps_rear:
        _open_hose(rear[0], train.heading)
    train.cars, others = (rear, front) if keeps_rear else (front, rear)
    parted = esper.create_entity(
        replace(train, name=f"Part of {train.name.removeprefix('Part of ')}", cars=others, cab=0),
        Controls(independent_brake=1.0, headlights=0),
        Restraints(),
    )
    reform(entity, parted)
    emit(TrainSplit(entity, parted))
    return parted


def join_trains(upper: int, lower: int, gap_m: float = 0.0) -> int:
    """Couples a train to the one just down the kilometres from it, closing a gap between them.

    Returns the train that lives on: the player's, else the faster, else the one with a cab.
    """
    trains = {entity: esper.component_for_entity(entity, Train) for entity in (upper, lower)}
    above, below = (train.cars[:: train.heading] for train in trains.values())

    def claim(entity: int) -> tuple[bool, bool, float]:
        speed_mps = esper.component_for_entity(trains[entity].cars[0], Motion).speed_mps
        return entity == resource(Player).train, bool(trains[entity].cab), abs(speed_mps)

    absorbed, kept = sorted(trains, key=claim)
    for car in trains[kept].cars:
        motion = esper.component_for_entity(car, Motion)
        shift_m = gap_m if kept == lower else -gap_m
        motion.segment, motion.offset_m = advance(Place(motion.segment, motion.offset_m), shift_m)
    _reset_coupler(above[-1])
    for car in above + below:
        esper.component_for_entity(car, AirBrake).hose_open = 0
    train = trains[kept]
    train.cars = (above + below)[:: train.heading]
    limits = [part.max_speed_mps for part in trains.values()]
    train.max_speed_mps = min(filter(None, limits), default=0.0)
    esper.delete_entity(absorbed, immediate=True)
    reform(kept)
    emit(TrainsJoined(kept, absorbed))
    return kept


def _reset_coupler(car: int) -> None:
    coupler = esper.component_for_entity(car, Coupler)
    coupler.stretch_m = coupler.force_n = coupler.gear_n = coupler.peak_n = coupler.knock_mps = 0.0
    coupler.broken = False
    esper.component_for_entity(car, AirBrake).flow = 0.0


def _open_hose(car: int, end: int) -> None:
    brake = esper.component_for_entity(car, AirBrake)
    brake.hose_open = end if brake.hose_open in (0, end) else 2
