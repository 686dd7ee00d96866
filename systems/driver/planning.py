"""The rates and margins that the automatic driver plans with. Running times use the same."""

from components.brakes import BrakeValveSpec
from components.driver import DriverSpec
from components.motion import SanderSpec
from components.units import GRAVITY_MPS2
from components.vehicle import PhysicsSpec, Vehicle
from systems.train.adhesion import MOST_MU, RAILS, Rail, creep_force_n, peak_slip_mps

PLANNED_SHARE = 0.55  # of full service
MOST_PLANNED_MPS2, GENTLEST_MPS2 = 0.75, 0.02
RESERVE = 0.55  # of the braking that is left over from the grade, the share that is planned with
TOLD_RESERVE = 0.9  # and the most of it that is used for a rate which the engine's file gives
MARGIN_MPS = 0.6
WHEEL_LOAD_N, USABLE_GRIP = 1e5, 0.9  # of the most that such a wheel bears
USABLE_ADHESION = 0.5  # of the rail's friction at rest
LONG_TRAIN_M = 400.0  # beyond this, slack needs a slow hand


def adhesion_n(vehicle: Vehicle, speed_mps: float, rail: str = "dry") -> float:
    """What its driven wheels bear on the simulation's own contact, with sand if it has any."""
    physics, sander = vehicle[PhysicsSpec], vehicle.find(SanderSpec)
    sanded = (min(RAILS[rail][0] * (sander.gain if sander else 1.0), MOST_MU), *RAILS[rail][1:])
    mu = usable_mu(sanded, speed_mps)
    return mu * (physics.driven_mass_kg or physics.mass_kg) * GRAVITY_MPS2


def usable_mu(rail: Rail, speed_mps: float) -> float:
    slip_mps = peak_slip_mps(WHEEL_LOAD_N, float(speed_mps), rail)
    mu = creep_force_n(WHEEL_LOAD_N, slip_mps, float(speed_mps), rail) / WHEEL_LOAD_N
    return USABLE_GRIP * mu


def grip_mps2(rail: str) -> float:
    """The hardest braking that the rail is trusted with."""
    return USABLE_ADHESION * RAILS[rail][0] * GRAVITY_MPS2


def planned_mps2(handle: BrakeValveSpec, graduated: bool, most_mps2: float) -> float:
    """A brake with only a light and a full application, and no easing, is planned on the light."""
    share = PLANNED_SHARE
    if not graduated and handle.actions.count("service") == 2:
        steps = zip(handle.actions, handle.reductions_pa, strict=False)
        light_pa, full_pa = (pa for action, pa in steps if action == "service")
        share = min(share, 0.8 * light_pa / full_pa)
    return min(max(share * most_mps2, GENTLEST_MPS2), MOST_PLANNED_MPS2)


def under_limit_mps(spec: DriverSpec, length_m: float) -> float:
    """The front of a long train runs faster than its mean when the slack runs out."""
    usual_mps = MARGIN_MPS * (1.6 if length_m > LONG_TRAIN_M else 1.0)
    return usual_mps if spec.margin_mps is None else float(spec.margin_mps)
