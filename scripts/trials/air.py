"""The air brake against published pressures, speeds and times."""

import numpy as np

from components.brakes import AirBrake, BrakeValve
from components.world import TICK_S
from scripts.trials.rig import HOPPER, LOCO, PSI, Figure, Rig, near, with_part, within

GRADUATED_LOCO = with_part(LOCO, "graduated-handle")
CAR_M = 16.5


def _graduated(regime: str) -> str:
    return HOPPER + f"[brakes]\nvalve = graduated\nregime = {regime}\n"


def _settled(cars: list[str]) -> Rig:
    return Rig(cars).run(5)


def equalisation() -> list[Figure]:
    def cylinder_pa(cars: list[str], position: str) -> float:
        return _settled(cars).set(train_brake=position).run(60).car(-1, AirBrake).cylinder_pa

    direct, uic = [LOCO] + [HOPPER] * 5, [GRADUATED_LOCO] + [_graduated("P")] * 5
    return [
        near("Cylinder, full service", "psi", 64, 0.1, cylinder_pa(direct, "full_service") / PSI),
        near("Cylinder, emergency", "psi", 77, 0.1, cylinder_pa(direct, "emergency") / PSI),
        near("Cylinder, UIC full service", "bar", 3.8, 0.1, cylinder_pa(uic, "full_service") / 1e5),
    ]


def _spread_mps(cars: list[str], position: str) -> float:
    """The train's length over the time from the first car's valve moving to the last one's."""
    rig = _settled(cars).set(train_brake=position)
    rig.until(lambda: rig.car(0, AirBrake).applied, 60)
    return (len(cars) - 1) * CAR_M / rig.until(lambda: rig.car(-1, AirBrake).applied, 60)


def propagation() -> list[Figure]:
    direct, uic = [LOCO] + [HOPPER] * 100, [GRADUATED_LOCO] + [_graduated("G")] * 45
    vacuum = [with_part(LOCO, "vacuum-handle")] + [HOPPER + "[brakes]\nvalve = vacuum\n"] * 20
    return [
        within("Service, along 100 cars", "m/s", 120, 180, _spread_mps(direct, "full_service")),
        within("Emergency, along 100 cars", "m/s", 275, 290, _spread_mps(direct, "emergency")),
        within("UIC service, along 45 cars", "m/s", 250, 280, _spread_mps(uic, "full_service")),
        near("Vacuum service, along 20 cars", "m/s", 15, 0.1, _spread_mps(vacuum, "full_service")),
        near("Vacuum emergency, along 20 cars", "m/s", 200, 0.1, _spread_mps(vacuum, "emergency")),
    ]


def _timings(regime: str) -> tuple[float, float]:
    """To 95% of full pressure after a fast application, and down to 0.4 bar on release."""
    rig = _settled([GRADUATED_LOCO, _graduated(regime)]).set(train_brake="emergency")
    car = rig.car(1, AirBrake)
    fill_s = rig.until(lambda: car.cylinder_pa >= 0.95 * 380e3)
    rig.run(20).set(train_brake="release").until(lambda: car.cylinder_pa < 379e3)
    return fill_s, rig.until(lambda: car.cylinder_pa <= 40e3)


def regimes() -> list[Figure]:
    (p_fill, p_release), (g_fill, g_release) = _timings("P"), _timings("G")
    return [
        within("P: cylinder fills", "s", 3, 5, p_fill),
        within("P: cylinder releases", "s", 15, 20, p_release),
        within("G: cylinder fills", "s", 18, 30, g_fill),
        within("G: cylinder releases", "s", 45, 60, g_release),
    ]


def _falling_pipe(rate_paps: float, seconds: float) -> float:
    """When a lone distributor acts while its pipe is bled steadily; infinite if it does not."""
    rig = Rig([GRADUATED_LOCO, _graduated("P")]).set(train_brake="lap")
    valve, car = rig.car(0, BrakeValve), rig.car(1, AirBrake)
    for tick in range(round(seconds / TICK_S)):
        valve.equalising_pa -= rate_paps * TICK_S
        rig.app.tick()
        if car.applied:
            return (tick + 1) * TICK_S
    return np.inf


def sensitivity() -> list[Figure]:
    ignored = float(_falling_pipe(30e3 / 60, 120) < np.inf)
    return [
        within("Distributor acts on 0.6 bar in 6 s", "s", 0, 1.2, _falling_pipe(10e3, 6)),
        within("Distributor acts on 0.3 bar a minute", "times", 0, 0, ignored),
    ]


def recharge() -> list[Figure]:
    """Until the last car's auxiliary reservoir is within 1 psi of where it began."""
    rig = _settled([LOCO] * 2 + [HOPPER] * 96).run(120)
    last = rig.car(-1, AirBrake)
    charged_pa = last.auxiliary_pa
    rig.set(train_brake="full_service").run(150).set(train_brake="release")
    seconds = rig.until(lambda: last.auxiliary_pa > charged_pa - PSI)
    return [near("Recharge of 96 cars after full service", "min", 8, 0.1, seconds / 60)]


TRIALS = (equalisation, propagation, regimes, sensitivity, recharge)
