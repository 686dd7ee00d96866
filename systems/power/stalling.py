"""Pulling hard without moving: the drive overheats and trips, or the wheels burn the rails."""

from collections.abc import Callable

import esper

from components.motion import Motion, Wheels
from components.traction import PowerUnit, Stall
from components.transmission import GearboxSpec, MotorSpec
from systems.core.app import App
from systems.core.entities import by_id, set_fleeting
from systems.core.phases import Phase, Tick
from systems.power.fittings import ZERO_SPEED_RELAY_MPS, cars_with, ratings, tell
from systems.train.formation import train_of

# At full effort. A DC motor's current stays in the same few bars of its commutator.
TRIPS_AFTER_S = {"dc": 90.0, "ac": 180.0}
FLYWHEEL_TRIPS_AFTER_S = 90.0
HARMLESS = 0.5  # of the greatest effort, which can be held at a stand for ever
WARNS_AT, RESETS_AT = 0.5, 0.25
COOLING_S = 90.0
SPINNING_MPS, BURNS_AFTER_S = 1.0, 10.0
TRIPPED = "The drive has tripped from stalling: shut the throttle, and let it cool"


class Stalling(esper.Processor):
    def process(self, tick: Tick) -> None:
        for car, (unit, motion, wheels) in by_id(esper.get_components(PowerUnit, Motion, Wheels)):
            stalled = unit.applied_n and abs(motion.speed_mps) < ZERO_SPEED_RELAY_MPS
            spins = stalled and abs(wheels.creep_mps) > SPINNING_MPS
            heating = _heating_per_s(car, unit) if stalled and not spins else 0.0
            if heating or spins or esper.has_component(car, Stall):
                if (stall := esper.try_component(car, Stall)) is None:
                    set_fleeting(car, Stall, stall := Stall())
                _spin(car, stall, tick.dt_s if spins else 0.0)
                _heat(car, stall, unit, (heating or -1 / COOLING_S) * tick.dt_s)
                if not (stall.heat or stall.spun_s or stall.tripped):
                    set_fleeting(car, Stall, None)


def _heating_per_s(car: int, unit: PowerUnit) -> float:
    """Steam takes no harm from standing, and a converter has its own oil temperature.

    Motors whose file gives no `continuous` effort are taken to bear anything.
    """
    motors = esper.try_component(car, MotorSpec)
    if not (motors.continuous_n if motors else esper.has_component(car, GearboxSpec)):
        return 0.0
    overload = (min(1.0, unit.applied_n / ratings(car)[0]) ** 2 - HARMLESS**2) / (1 - HARMLESS**2)
    return max(0.0, overload) / (TRIPS_AFTER_S[motors.kind] if motors else FLYWHEEL_TRIPS_AFTER_S)


def _is_first(car: int, suffers: Callable[[Stall], bool]) -> bool:
    """Engines that work together stall together, and the driver is told once."""
    return not any(other != car and suffers(s) for other, s in cars_with(train_of(car), Stall))


def _spin(car: int, stall: Stall, dt_s: float) -> None:
    if stall.spun_s < BURNS_AFTER_S <= stall.spun_s + dt_s and _is_first(
        car, lambda s: s.spun_s >= BURNS_AFTER_S
    ):
        tell(car, "wheel burn", "The wheels of {} are spinning on the spot, and burning the rails")
    stall.spun_s = stall.spun_s + dt_s if dt_s else 0.0


def _heat(car: int, stall: Stall, unit: PowerUnit, change: float) -> None:
    before, stall.heat = stall.heat, max(0.0, stall.heat + change)
    if before < WARNS_AT <= stall.heat and _is_first(car, lambda s: s.heat >= WARNS_AT):
        tell(car, "overheat", "{} is stalled under power: ease the throttle, or it will trip")
    if stall.heat >= 1 and not stall.tripped:
        stall.tripped = True
        if _is_first(car, lambda s: s.tripped):
            tell(car, "stall trip", "{} has tripped from stalling: shut the throttle to reset it")
    elif stall.heat < RESETS_AT and not unit.demand:
        stall.tripped = False


class StallTrips(esper.Processor):
    def process(self, tick: Tick) -> None:
        for _, (stall, unit) in esper.get_components(Stall, PowerUnit):
            if stall.tripped:
                unit.level, unit.why_not = 0.0, unit.why_not or TRIPPED


def install(app: App) -> None:
    app.system(StallTrips(), Phase.CONTROLS, needs=Stall)
    app.system(Stalling(), Phase.REPORT, every=20)
