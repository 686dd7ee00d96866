"""From the driver's handles to the rims of every powered car in the train."""

import math

import esper

from components.brakes import EMERGENCY, AirBrake, BrakeValve
from components.motion import Motion, Wheels
from components.traction import DynamicBrakeSpec, PowerUnit, ThrottleSpec, TractionCurveSpec
from components.train import Controls, Restraints, Train
from components.vehicle import Car, PhysicsSpec
from systems.core.app import App
from systems.core.entities import ensure, lasting
from systems.core.phases import Phase, Tick
from systems.train.effort import dynamic_effort_n, dynamic_limit_n, effort_n, rated_force_n

TractionParts = tuple[
    PowerUnit, PhysicsSpec, ThrottleSpec, TractionCurveSpec | None, DynamicBrakeSpec | None
]
SHED_S = 0.5  # effort is let go faster than it builds
CHANGEOVER = 0.5  # the pause between pulling and braking, as a share of the brake's `ramp`


def fit_power_unit(car: int) -> None:
    physics = esper.component_for_entity(car, PhysicsSpec)
    if rated_force_n(physics, esper.try_component(car, TractionCurveSpec)) > 0:
        ensure(car, PowerUnit)
        ensure(car, ThrottleSpec)
        if not esper.has_component(car, DynamicBrakeSpec):
            esper.component_for_entity(car, PowerUnit).switchgear = 0.0
    elif esper.has_component(car, PowerUnit):  # merely trying to remove it drops every query
        esper.remove_component(car, PowerUnit)
        wheels = esper.component_for_entity(car, Wheels)
        wheels.drive_n = wheels.retard_n = 0.0


def power_cut(entity: int) -> str:
    """Why no car of this train may take power, if that is so. A service brake does not cut it."""
    train = esper.component_for_entity(entity, Train)
    return _why_cut(train, esper.component_for_entity(entity, Restraints))


def _why_cut(train: Train, restraints: Restraints) -> str:
    reasons = restraints.emergency or restraints.power_cut
    if reasons:
        return reasons[min(reasons)]
    if train.cab:
        valve = esper.component_for_entity(train.cab, BrakeValve)
        if valve.action == EMERGENCY or valve.tripped:
            return "An emergency brake application has cut the power"
    return ""


class MultipleWorking(esper.Processor):
    """Every power unit of a train follows the one cab, wherever it is and whichever way round."""

    def process(self, tick: Tick) -> None:
        orders = {}
        for entity, (train, controls, restraints) in esper.get_components(
            Train, Controls, Restraints
        ):
            cut = _why_cut(train, restraints)
            dynamic = controls.dynamic_brake
            demand = 0.0 if cut or dynamic else controls.throttle
            orders[entity] = controls.reverser * train.heading, demand, dynamic, cut
        for _, (unit, car, motion, wheels) in esper.get_components(PowerUnit, Car, Motion, Wheels):
            unit.direction, unit.demand, unit.dynamic, unit.why_not = orders[car.train]
            unit.level = unit.demand if unit.switchgear >= 0.0 else 0.0
            unit.supply = 1.0
            unit.can_brake = unit.auxiliaries = True
            unit.rim_mps = abs(motion.speed_mps + wheels.creep_mps)


@lasting
def traction_parts() -> dict[int, TractionParts]:
    """Of each powered car."""
    find = esper.try_component
    return {
        car: (*parts, find(car, TractionCurveSpec), find(car, DynamicBrakeSpec))
        for car, parts in esper.get_components(PowerUnit, PhysicsSpec, ThrottleSpec)
    }


class EffortCurves(esper.Processor):
    """Reads each unit's effort off its curves. Other transmissions reshape it afterwards."""

    def process(self, tick: Tick) -> None:
        for unit, physics, throttle, curve, _ in traction_parts().values():
            unit.effort_n = 0.0
            if unit.level > 0.0 and unit.direction and unit.supply > 0.0:
                unit.effort_n = effort_n(physics, curve, throttle.notches, unit.level, unit.rim_mps)
                if unit.supply < 1.0 and unit.rim_mps > 0.0:
                    # A weak source gives at one speed what the full one gives at a higher speed.
                    weak_mps = min(unit.rim_mps / unit.supply, physics.max_speed_mps or 1e9)
                    weak_n = effort_n(physics, curve, throttle.notches, unit.level, weak_mps)
                    weak_n *= weak_mps * unit.supply / unit.rim_mps
                    unit.effort_n = min(unit.effort_n, weak_n)


class Traction(esper.Processor):
    """Builds effort at the controller's rate, and hands it to the wheels."""

    def process(self, tick: Tick) -> None:
        for car, (unit, wheels, throttle, brake) in esper.get_components(
            PowerUnit, Wheels, ThrottleSpec, AirBrake
        ):
            if unit.effort_n > unit.applied_n:
                step_n = unit.effort_n * tick.dt_s / throttle.ramp_s
                raised_n = unit.applied_n + step_n
                unit.applied_n = raised_n if raised_n < unit.effort_n else unit.effort_n
            elif unit.applied_n - unit.effort_n <= unit.applied_n * tick.dt_s / SHED_S:
                unit.applied_n = unit.effort_n
            else:
                physics = esper.component_for_entity(car, PhysicsSpec)
                step_n = max(unit.applied_n, physics.mass_kg) * tick.dt_s / SHED_S
                unit.applied_n = max(unit.effort_n, unit.applied_n - step_n)
            wheels.drive_n = unit.applied_n * unit.direction
            brake.compressor_powered = unit.auxiliaries


class DynamicBraking(esper.Processor):
    """The dynamic brake, on its own handle or blended into the train brake."""

    def process(self, tick: Tick) -> None:
        for car, (unit, spec, wheels, brake) in esper.get_components(
            PowerUnit, DynamicBrakeSpec, Wheels, AirBrake
        ):
            if unit.applied_n or unit.dynamic_n:
                unit.switchgear = 1.0 if unit.applied_n else -1.0
            elif unit.switchgear:
                left = max(0.0, abs(unit.switchgear) - tick.dt_s / (CHANGEOVER * spec.ramp_s))
                unit.switchgear = math.copysign(left, unit.switchgear) if left else 0.0
            if not (unit.dynamic or unit.braking_n or spec.blended):
                continue
            _, physics, _, curve, _ = traction_parts()[car]
            most_n = dynamic_effort_n(physics, curve, spec, unit.rim_mps) if unit.can_brake else 0.0
            step_n = dynamic_limit_n(physics, curve, spec) * tick.dt_s / spec.ramp_s
            wanted_n = max(
                unit.dynamic * most_n * (unit.switchgear <= 0), unit.dynamic_n - 2 * step_n
            )
            unit.dynamic_n = min(wanted_n, unit.dynamic_n + step_n, most_n)
            blends = spec.blended and not unit.applied_n
            brake.blend_n = most_n - unit.dynamic_n if blends else 0.0
            unit.braking_n = unit.dynamic_n + brake.blended_n
            wheels.retard_n = unit.dynamic_n


def install(app: App) -> None:
    app.section("throttle", ThrottleSpec)
    app.section("traction curve", TractionCurveSpec, merges=False)
    app.section("dynamic brake", DynamicBrakeSpec)
    app.outfit(fit_power_unit)
    app.system(MultipleWorking(), Phase.CONTROLS)
    app.system(EffortCurves(), Phase.TRANSMISSION)
    app.system(Traction(), Phase.TRACTION)
    app.system(DynamicBraking(), Phase.TRACTION)
