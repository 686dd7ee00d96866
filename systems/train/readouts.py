"""The instruments that every cab can have, as sim models."""

from collections.abc import Callable

import esper

from components.brakes import AirBrake, BrakeValve
from components.motion import Coupler, Motion, Sander, SanderSpec, Wheels
from components.traction import PowerUnit
from components.train import Train
from components.world import DAY_S, Clock
from systems.core.app import App
from systems.core.entities import resource
from systems.core.models import Cab, SimModel
from systems.train.formation import column, km_of, line_limit_of, top_speed_of

BRAKE_LIGHT_PA = 35e3


def _forward(cab: Cab, name: str) -> float:
    return float(getattr(cab.get(Motion), name) * cab.get(Train).heading)


def _air(name: str) -> Callable[[Cab], float]:
    return lambda cab: float(getattr(cab.get(AirBrake), name))


def _rear_air(name: str) -> Callable[[Cab], float]:
    def read(cab: Cab) -> float:
        return float(getattr(esper.component_for_entity(cab.get(Train).cars[-1], AirBrake), name))

    return read


def _valve(name: str) -> Callable[[Cab], float]:
    return lambda cab: max(0.0, getattr(cab.find(BrakeValve), name, 0.0))


def _slipping(cab: Cab) -> float:
    return float(any(column(cab.train, Wheels, name).any() for name in ("slipping", "sliding")))


def _effort_n(cab: Cab) -> float:
    unit = cab.nearest(PowerUnit)
    return unit.applied_n - unit.braking_n if unit else 0.0


def _train_effort_n(cab: Cab) -> float:
    """What reaches the rail: wheels that spin pull less than their motors do."""
    pull_n = abs(float(column(cab.train, Wheels, "rail_n").sum()))
    dynamic_n = column(cab.train, Wheels, "retard_n") + column(cab.train, AirBrake, "blended_n")
    return pull_n - float(dynamic_n.sum())


def _sand(cab: Cab) -> float:
    sander, spec = cab.nearest(Sander), cab.nearest(SanderSpec)
    return sander.sand_kg / spec.capacity_kg if sander and spec and spec.capacity_kg else 0.0


def _coupler_n(sense: int) -> Callable[[Cab], float]:
    return lambda cab: max(0.0, float((sense * column(cab.train, Coupler, "peak_n")).max()))


_READOUTS: tuple[tuple[str, str, Callable[[Cab], float], str], ...] = (
    ("speed", "km/h", lambda cab: abs(cab.get(Motion).speed_mps), "Speed over the ground"),
    (
        "speed_limit",
        "km/h",
        lambda cab: min(line_limit_of(cab.train), top_speed_of(cab.train)),
        "The lowest limit under the train, or its own",
    ),
    ("acceleration", "m/s2", lambda cab: _forward(cab, "accel_mps2"), "Positive forwards"),
    ("gradient", "%", lambda cab: _forward(cab, "grade"), "Positive when climbing"),
    ("distance", "km", lambda cab: km_of(cab.train) * 1000, "The kilometre post at the front"),
    ("clock", "h", lambda _: resource(Clock).time_s % DAY_S, "Time of day"),
    ("brake_pipe", "kPa", _air("pipe_pa"), "Brake pipe pressure, or depth of vacuum"),
    ("equalising_reservoir", "kPa", _valve("equalising_pa"), "What the pipe is being brought to"),
    ("main_reservoir", "kPa", _air("main_pa"), "Main reservoir pressure"),
    ("brake_cylinder", "kPa", _air("cylinder_pa"), "This car's brake cylinder"),
    ("air_flow", "l/s", _valve("feed_m3ps"), "Free air flowing into the brake pipe"),
    ("rear_brake_pipe", "kPa", _rear_air("pipe_pa"), "The pipe on the last car"),
    ("rear_brake_cylinder", "kPa", _rear_air("cylinder_pa"), "The last car's cylinder"),
    (
        "brakes_on",
        "",
        lambda cab: float(column(cab.train, AirBrake, "cylinder_pa").max() > BRAKE_LIGHT_PA),
        "1 while any car's brake is applied",
    ),
    ("wheel_slip", "", _slipping, "1 while any wheel slips or slides"),
    ("tractive_effort", "kN", _effort_n, "Of one unit; negative in dynamic braking"),
    ("train_effort", "kN", _train_effort_n, "Of all the units, at the rail"),
    ("sand", "%", _sand, "Sand left"),
    ("max_draft", "kN", _coupler_n(1), "The greatest pull in any coupler"),
    ("max_buff", "kN", _coupler_n(-1), "The greatest push in any coupler"),
)


def install(app: App) -> None:
    for name, unit, read, meaning in _READOUTS:
        app.model(SimModel(name, read, unit=unit, help=meaning))
