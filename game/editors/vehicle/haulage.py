"""What a vehicle can haul up a grade, and how soon it stops, worked from its figures."""

from components.brakes import BrakeSpec
from components.motion import ResistanceSpec
from components.transmission import MotorSpec
from components.units import GRAVITY_MPS2
from components.vehicle import PhysicsSpec, Vehicle
from systems.train.brake_fitting import full_brake_n
from systems.train.effort import full_effort_n
from systems.train.estimates import estimate_resistance, leading_drag

# The load is made of these: 80 t on four axles.
WAGON = PhysicsSpec(20_000, 16.5, x_area_m2=9, capacity_kg=60_000, load_kg=60_000)
WET_SHARE = 0.7  # of the dry adhesion


def adhesion_n(physics: PhysicsSpec, speed_mps: float, wet: bool = False) -> float:
    """Curtius and Kniffler's design limit: what can be counted on, not the most there can be."""
    mu = (0.161 + 7.5 / (speed_mps * 3.6 + 44)) * (WET_SHARE if wet else 1.0)
    return mu * (physics.driven_mass_kg or physics.mass_kg) * GRAVITY_MPS2


def running_resistance_n(spec: ResistanceSpec, speed_mps: float) -> float:
    if not speed_mps:
        return max(spec.a, spec.starting_n or 0.0)
    return spec.a + spec.b * speed_mps + spec.c * speed_mps**2


def own_resistance_n(vehicle: Vehicle, speed_mps: float) -> float:
    """An engine's is that of the head of a train."""
    if given := vehicle.find(ResistanceSpec):
        return running_resistance_n(given, speed_mps)
    physics = vehicle[PhysicsSpec]
    nose_n = leading_drag(physics) * speed_mps**2 * vehicle.engine
    return running_resistance_n(estimate_resistance(physics, physics.load_kg), speed_mps) + nose_n


def trailing_load_kg(vehicle: Vehicle, grade: float, speed_mps: float, wet: bool = False) -> float:
    """The load that it starts, or at a speed the load that it holds there without overheating."""
    physics, motors = vehicle[PhysicsSpec], vehicle.find(MotorSpec)
    force_n = min(full_effort_n(vehicle, speed_mps), adhesion_n(physics, speed_mps, wet))
    if speed_mps and motors and motors.continuous_n:
        force_n = min(force_n, motors.continuous_n)
    climb_mps2 = grade * GRAVITY_MPS2
    force_n -= own_resistance_n(vehicle, speed_mps)
    force_n -= (physics.mass_kg + physics.load_kg) * climb_mps2
    wagon_n = running_resistance_n(estimate_resistance(WAGON, WAGON.load_kg), speed_mps)
    return max(0.0, force_n / (wagon_n / (WAGON.mass_kg + WAGON.load_kg) + climb_mps2))


def braking_mps2(vehicle: Vehicle, load_kg: float) -> float:
    """At full service at 50 km/h."""
    physics = vehicle[PhysicsSpec]
    force_n = full_brake_n(physics, vehicle.find(BrakeSpec) or BrakeSpec(), load_kg)
    return force_n / (physics.mass_kg + load_kg)
