"""How much of the engines' own brakes the rail will bear."""

from functools import lru_cache

import esper

from components.brakes import AirBrake
from components.motion import Motion, Wheels
from components.units import GRAVITY_MPS2
from components.world import Weather
from systems.core.entities import resource
from systems.driver.planning import usable_mu
from systems.driver.train_state import TrainEquipment, TrainState
from systems.train.adhesion import RAILS
from systems.train.effort import dynamic_effort_n
from systems.train.formation import column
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


def independent_share(train: int, state: TrainState) -> float:
    """The share of their full air brake that the engines' wheels bear; none while one slides."""
    if (rail := resource(Weather).rail) == "dry" or not state.independent_n:
        return 1.0
    engines = column(train, AirBrake, "has_independent") > 0
    unguarded = engines & (column(train, Wheels, "slide_control") == 0)
    if not unguarded.any():
        return 1.0
    if column(train, Wheels, "sliding")[unguarded].any():
        return 0.0
    mass_kg = float(column(train, Motion, "mass_kg")[engines].sum())
    grip_n = _grip_n_per_kg(rail, round(abs(state.speed_mps))) * mass_kg
    return min(1.0, grip_n / state.independent_n)
