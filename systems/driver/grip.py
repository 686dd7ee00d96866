"""How much of the dynamic brake the rail will bear."""

from functools import lru_cache

import esper

from components.brakes import AirBrake
from components.motion import Wheels
from components.units import GRAVITY_MPS2
from components.world import Weather
from systems.core.entities import resource
from systems.driver.planning import usable_mu
from systems.driver.train_state import TrainEquipment
from systems.train.adhesion import RAILS
from systems.train.effort import dynamic_effort_n
from systems.train.traction import traction_parts


@lru_cache(maxsize=512)
def _grip_n_per_kg(rail: str, speed_mps: int) -> float:
    return usable_mu(RAILS[rail], speed_mps) * GRAVITY_MPS2


def dynamic_share(equipment: TrainEquipment, speed_mps: float) -> float:
    """The furthest that its handle may go, with what the air is doing on the same wheels.

    A wheel that has begun to slide has less grip, so it is let off altogether until it turns.
    """
    rail, share = resource(Weather).rail, 1.0
    for car in equipment.units if rail != "dry" else ():
        unit, physics, _, curve, brake = traction_parts()[car]
        if not brake or brake.blended or not unit.can_brake:
            continue
        wheels = esper.component_for_entity(car, Wheels)
        if wheels.sliding and not wheels.slide_control:
            return 0.0
        spare_n = _grip_n_per_kg(rail, round(speed_mps)) * physics.mass_kg
        spare_n -= esper.component_for_entity(car, AirBrake).force_n
        share = min(share, spare_n / max(dynamic_effort_n(physics, curve, brake, speed_mps), 1.0))
    return max(share, 0.0)
