"""Rules of thumb that turn a few figures from a book into the rest."""

from components.motion import ResistanceSpec
from components.units import GRAVITY_MPS2
from components.vehicle import PhysicsSpec

FREIGHT_BRAKING_MPS2 = 0.75
PASSENGER_BRAKING_MPS2 = 1.30
RATING_SPEED_MPS = 20 / 3.6
RAIL_SHARE = 308 / 375  # of an engine's power: hp = lbf × mph / 308, where 375 would lose nothing
AIR_FACTOR = 0.02396  # Canadian National (1990), in N for m² and m/s
LEADING_DRAG, TRAILING_DRAG, LOADED_DRAG, EMPTY_OPEN_DRAG = 24.0, 5.5, 4.2, 12.0


def adhesion_limit_n(mass_kg: float, mu: float = 0.30, creep: float = 1.10) -> float:
    """The effort that the weight on the driven wheels allows."""
    return mass_kg * GRAVITY_MPS2 * mu * creep


def power_limit_n(engine_power_w: float, speed_mps: float = RATING_SPEED_MPS) -> float:
    """The effort that an engine's rated power allows at a speed."""
    return engine_power_w * RAIL_SHARE / speed_mps


def brake_force_n(mass_kg: float, braking_mps2: float = FREIGHT_BRAKING_MPS2) -> float:
    return mass_kg * braking_mps2


def starting_effort_n(physics: PhysicsSpec) -> float:
    """`maxTraction`, or where the file leaves it out, what its weight and power allow."""
    if physics.max_traction_n or not physics.power_w:
        return physics.max_traction_n
    by_weight_n = adhesion_limit_n(physics.driven_mass_kg or physics.mass_kg)
    return min(by_weight_n, physics.power_w / RATING_SPEED_MPS)


def estimate_resistance(physics: PhysicsSpec, load_kg: float) -> ResistanceSpec:
    """Canadian National's 1990 formula, for a car that is not at the head of its train."""
    tonnes = (physics.mass_kg + load_kg) / 1000
    drag = TRAILING_DRAG
    if physics.capacity_kg > physics.mass_kg:  # a bulk wagon, whose open top catches the air
        full = min(1.0, load_kg / physics.capacity_kg)
        drag = EMPTY_OPEN_DRAG + (LOADED_DRAG - EMPTY_OPEN_DRAG) * full
    return ResistanceSpec(
        a=7.355 * tonnes + 80.07 * physics.axle_count,
        b=0.329 * tonnes,
        c=AIR_FACTOR * drag * physics.x_area_m2,
        starting_n=25.0 * tonnes,
    )


def leading_drag(physics: PhysicsSpec) -> float:
    """What the head of the train adds to the estimate's `c`."""
    return AIR_FACTOR * (LEADING_DRAG - TRAILING_DRAG) * physics.x_area_m2
