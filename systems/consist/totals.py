"""What a list of cars adds up to, and whether it can climb a route."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from components.brakes import BrakeSpec
from components.motion import ResistanceSpec
from components.route import Route
from components.traction import TractionCurveSpec
from components.units import GRAVITY_MPS2
from components.vehicle import CarPlan, PhysicsSpec
from systems.consist.attributes import load_kg_of
from systems.train.brake_fitting import full_brake_n
from systems.train.effort import full_effort_n, rated_force_n, rated_power_w
from systems.train.estimates import adhesion_limit_n, estimate_resistance, leading_drag

SPEEDS_MPS = np.arange(0, 401) / 3.6
PROFILE_STEP_M = 10.0


@dataclass(frozen=True, slots=True)
class Totals:
    cars: int
    length_m: float
    mass_kg: float
    power_w: float
    brake_n: float


def totals_of(cars: list[CarPlan]) -> Totals:
    length_m = mass_kg = power_w = brake_n = 0.0
    for car in cars:
        physics, load_kg = car.vehicle[PhysicsSpec], load_kg_of(car)
        curve = car.vehicle.find(TractionCurveSpec)
        length_m += physics.length_m
        mass_kg += physics.mass_kg + load_kg
        power_w += rated_power_w(physics, curve) if rated_force_n(physics, curve) else 0.0
        brake_n += full_brake_n(physics, car.vehicle.find(BrakeSpec) or BrakeSpec(), load_kg)
    return Totals(len(cars), length_m, mass_kg, power_w, brake_n)


def ruling_grade(route: Route, length_m: float, heading: int = 1) -> float:
    """The steepest climb on the main line, averaged over a train's length."""
    main = route.segments[route.segments["track"] == 0]
    along_m = np.concatenate([[0], np.cumsum(main["length_m"])])
    rises_m = main["length_m"] * (main["grade0"] + main["grade1"]) / 2
    heights_m = np.concatenate([[0], np.cumsum(rises_m)])
    span_m = min(max(length_m, PROFILE_STEP_M), float(along_m[-1]))
    rears_m = np.arange(0, along_m[-1] - span_m + 1e-6, PROFILE_STEP_M)
    rise_m = np.interp(rears_m + span_m, along_m, heights_m) - np.interp(
        rears_m, along_m, heights_m
    )
    return max(0.0, float((heading * rise_m).max()) / span_m)


def balancing_speed_mps(cars: list[CarPlan], grade: float) -> float:
    """The speed that full power holds on a climb with a dry rail; 0 if the train stalls."""
    spare_n, top_mps = np.zeros_like(SPEEDS_MPS), np.inf
    vehicles = {id(car.vehicle): car.vehicle for car in cars}
    for (key, load_kg), count in Counter((id(c.vehicle), load_kg_of(c)) for c in cars).items():
        vehicle = vehicles[key]
        physics = vehicle[PhysicsSpec]
        top_mps = min(top_mps, physics.max_speed_mps or np.inf)
        drag = vehicle.find(ResistanceSpec) or estimate_resistance(physics, load_kg)
        spare_n -= count * (drag.a + drag.b * SPEEDS_MPS + drag.c * SPEEDS_MPS**2)
        spare_n -= count * (physics.mass_kg + load_kg) * GRAVITY_MPS2 * grade
        if rated_force_n(physics, vehicle.find(TractionCurveSpec)):
            grip_n = adhesion_limit_n(physics.driven_mass_kg or physics.mass_kg + load_kg)
            spare_n += count * np.minimum(grip_n, [full_effort_n(vehicle, v) for v in SPEEDS_MPS])
    if cars and not cars[0].vehicle.find(ResistanceSpec):
        spare_n -= leading_drag(cars[0].vehicle[PhysicsSpec]) * SPEEDS_MPS**2
    holds = SPEEDS_MPS[spare_n > 0]
    return float(min(holds[-1], top_mps)) if len(holds) else 0.0
