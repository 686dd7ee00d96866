"""What lies between the source of power and the wheels: motors, converters and gears."""

from dataclasses import dataclass
from itertools import pairwise

from components.fields import field_in


@dataclass(frozen=True, slots=True)
class MotorSpec:
    """Electric traction motors, their ammeter and their heating."""

    kind: str = field_in(
        default="dc", choices=("dc", "ac"), help="A DC series motor, or an AC induction motor"
    )
    max_current_a: float = field_in("A", default=1500, low=1, help="Current at the greatest effort")
    continuous_n: float | None = field_in(
        "kN", default=None, low=0.1, high=5000, help="Effort that never overheats; by default all"
    )
    rated_c: float = field_in(
        "°C", default=160, low=60, high=300, help="The windings at continuous effort on a hot day"
    )
    heating_s: float = field_in("min", default=30, low=0.5, help="Thermal time constant")


@dataclass
class Motors:
    current_a: float = 0.0  # negative while braking
    temperature_c: float = 20.0
    allowed: float = 1.0  # the share of the greatest effort that the heat protection lets through
    rated_n: float = 0.0  # the greatest effort


@dataclass(frozen=True, slots=True)
class ConverterSpec:
    """A hydraulic transmission: torque converters that fill in turn as the speed rises."""

    stages: int = field_in(default=3, low=1, high=4, help="Number of converters")
    fill_s: float = field_in("s", default=2.5, low=0.1, high=30, help="Time to fill one with oil")
    droop: float = field_in(
        "%", default=4, high=30, help="Effort lost at each end of a converter's range of speed"
    )
    continuous_mps: float = field_in(
        "km/h", default=20, low=1, help="Full power below this speed overheats the oil in time"
    )


@dataclass
class Converter:
    stage: int = 1
    fill: float = 0.0  # 0 to 1
    oil_c: float = 60.0


@dataclass(frozen=True, slots=True)
class GearboxSpec:
    """A fluid flywheel and a gearbox that the driver changes."""

    speeds_mps: tuple[float, ...] = field_in(
        "km/h", default=(), low=1, help="Speed in each gear at full revs; by default four gears"
    )
    change_s: float = field_in("s", default=1.5, high=10, help="Time without drive in a change")

    def __post_init__(self) -> None:
        if any(higher <= lower for lower, higher in pairwise(self.speeds_mps)):
            raise ValueError("speeds must rise from each gear to the next")


@dataclass
class Gearbox:
    gear: int = 1  # 0 is neutral
    automatic: bool = True
    changing_s: float = 0.0  # left of a change
    revs: float = 0.0  # the engine's speed, as a share of its greatest


@dataclass(frozen=True, slots=True)
class TrackBrakeSpec:
    """Magnets that grip the rail itself, whatever the adhesion of the wheels."""

    force_n: float = field_in("kN", default=25, high=1000, help="Retarding force")


@dataclass
class TrackBrake:
    on: bool = False  # the switch; an emergency application drops the magnets too
    force_n: float = 0.0  # up the kilometres
