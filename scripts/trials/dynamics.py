"""Worked numbers, conservation in the couplers, convergence, and overturning."""

import numpy as np

from components.motion import Coupler, Motion, SubSteps
from components.world import Outcome
from scripts.trials.rig import (
    EMPTY,
    FRICTIONLESS,
    HOPPER,
    KMH,
    LOCO,
    Figure,
    Rig,
    near,
    within,
)
from systems.core.entities import resource, set_resource
from systems.track.plain_line import Stretch
from systems.train.estimates import adhesion_limit_n, brake_force_n, power_limit_n
from systems.train.motion_kernel import SOLID_NPM

HP_W = 745.699872


def worked_numbers() -> list[Figure]:
    wagon = "[car physics]\nmass = 50\nlength = 15\nmaxBrake = 37.5\nrotatingMass = 1\n"
    engine = "[general]\ntype = diesel-electric\n" + wagon + FRICTIONLESS
    rig = Rig([engine, wagon + FRICTIONLESS], kmh=120).set(train_brake="full_service")
    rig.until(lambda: rig.kmh <= 50)
    braking_mps2 = -rig.column(Motion, "accel_mps2").mean()
    by_power_kn = power_limit_n(2800 * HP_W, 12 * 0.44704) / 1e3
    return [
        near("Effort of 120 t at 30% and 1.10", "kN", 388, 0.01, adhesion_limit_n(120e3) / 1e3),
        near("Effort of 2800 hp at 12 mph", "kN", 320, 0.01, by_power_kn),
        near("Brake force for 50 t at 0.75 m/s²", "kN", 37.5, 0.01, brake_force_n(50e3) / 1e3),
        near("That car at full service, 50 km/h", "m/s²", 0.75, 0.02, braking_mps2),
    ]


def _energy_j(rig: Rig) -> float:
    """Kinetic, plus the least that the draft gear can give back."""
    kinetic = 0.5 * rig.column(Motion, "inertia_kg") * rig.column(Motion, "speed_mps") ** 2
    travel = abs(rig.column(Coupler, "stretch_m")) - rig.column(Coupler, "slack_m") / 2
    travel = np.maximum(travel, 0)
    solid = np.maximum(travel - rig.column(Coupler, "stroke_m"), 0)
    stored = 0.5 * (rig.column(Coupler, "unloading_npm") * travel**2 + SOLID_NPM * solid**2)
    return float(kinetic.sum() + stored.sum())


def conservation() -> list[Figure]:
    """Forty mixed cars with no resistance, each given a different speed, for a minute."""
    rig = Rig([HOPPER + FRICTIONLESS, EMPTY + FRICTIONLESS] * 20, kmh=36)
    for index, change in enumerate(np.random.default_rng(1).uniform(-0.5, 0.5, 40)):
        rig.car(index, Motion).speed_mps += change

    def momentum() -> float:
        return float(rig.column(Motion, "inertia_kg") @ rig.column(Motion, "speed_mps"))

    before, start_j, most_j = momentum(), _energy_j(rig), -np.inf
    for _ in range(1200):
        rig.app.tick()
        most_j = max(most_j, _energy_j(rig) - start_j)
    drift = abs(momentum() / before - 1) * 1e12
    return [
        within("Drift of momentum", "parts in 10¹²", 0, 1, drift),
        Figure("Highest energy, less that at the start", "kJ", "0 or less", -1e9, 0, most_j / 1e3),
    ]


def _stop(position: str, factor: int) -> tuple[float, float]:
    rig = Rig([LOCO] * 2 + [HOPPER] * 100, kmh=60)
    usual = resource(SubSteps)
    set_resource(SubSteps(usual.couplers * factor, usual.air * factor, usual.creep * factor))
    start_m, peaks = rig.front_m, []
    rig.set(train_brake=position)
    rig.until(lambda: peaks.append(abs(rig.column(Coupler, "peak_n")).max()) or rig.kmh <= 0)
    return rig.front_m - start_m, max(peaks)


def convergence() -> list[Figure]:
    """100 loaded cars stopped from 60 km/h, and again with every sub-step halved."""
    figures = []
    for position in ("full_service", "emergency"):
        changes = 100 * abs(np.array(_stop(position, 2)) / _stop(position, 1) - 1)
        name = f"Half the sub-step, {position.replace('_', ' ')}"
        figures.append(within(f"{name}: stopping distance moves", "%", 0, 0.5, changes[0]))
        figures.append(within(f"{name}: peak coupler force moves", "%", 0, 5, changes[1]))
    return figures


def overturning() -> list[Figure]:
    """An engine, 1.6 m to its centre of gravity, speeds up on a level 250 m curve of 1067 mm."""
    rig = Rig([LOCO], [Stretch(20_000, curvature=1 / 250)], gauge_m=1.067, kmh=70)
    rig.set(reverser=1, throttle=0.25).until(lambda: resource(Outcome).ended)
    rigid_mps = np.sqrt(9.80665 * 250 * (1.067 + 0.07) / (2 * 1.6))
    name = "Overturning speed, against the rigid formula less 15%"
    return [near(name, "km/h", round(0.85 * rigid_mps / KMH, 1), 0.02, rig.kmh)]


TRIALS = (worked_numbers, conservation, convergence, overturning)
