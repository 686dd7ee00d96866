"""A steam locomotive: boiler, fire, cylinders, and the coal and water that it carries."""

from dataclasses import dataclass

from components.fields import field_in


@dataclass(frozen=True, slots=True)
class BoilerSpec:
    """A coal-fired boiler and the cylinders that it feeds."""

    pressure_pa: float = field_in(
        "psi", default=180, low=30, high=400, help="Working pressure, where the safety valves lift"
    )
    grate_m2: float | None = field_in(
        "m2", default=None, low=0.1, high=20, help="Grate area; by default it suits the power"
    )
    wheel_m: float = field_in("m", default=1.4, low=0.3, high=3, help="Driving wheel diameter")
    cylinders: int = field_in(default=2, low=2, high=4, help="Each gives two beats a turn")
    max_cutoff: float = field_in("%", default=75, low=50, high=90, help="Cut-off in full gear")


@dataclass
class Boiler:
    pressure_pa: float = 0.0
    working_pa: float = 0.0  # 0 until it is first steamed
    water: float = 0.65  # in the gauge glass: 0 is the bottom nut, 1 the top
    fire: float = 1.0  # coal on the grate, where 1 is the best depth
    heat: float = 0.15  # how hard it burns, where 1 makes the steam for full power
    chest_pa: float = 0.0  # at the cylinders, after the regulator
    use: float = 0.0  # steam to the cylinders, where 1 is that of full power
    blowing_off: bool = False
    condensate: float = 0.0  # water in the cylinders after a long stand, 0 to 1
    # The footplate's controls
    cutoff: float = 0.75
    auto_cutoff: bool = True
    auto_fireman: bool = True
    firing: float = 0.0
    damper: float = 1.0
    blower: bool = False
    injector: bool = False
    cylinder_cocks: bool = False


@dataclass(frozen=True, slots=True)
class BunkerSpec:
    """Coal and water for the steam locomotives of the train: a tender, or a tank engine's own."""

    coal_kg: float = field_in("t", default=6, high=100, help="Coal carried")
    water_m3: float = field_in("l", default=16_000, high=200_000, help="Water carried")


@dataclass
class Bunker:
    coal_kg: float = 0.0
    water_m3: float = 0.0
    stocked: bool = False  # False until it is first filled
