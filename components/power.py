"""Sources of power: diesel engines, the overhead line and batteries."""

from dataclasses import dataclass

from components.fields import field_in

LINE, ON_BOARD = 0, 1  # the positions of `Changeover.source`


@dataclass(frozen=True, slots=True)
class EngineSpec:
    """A diesel engine and its fuel tank."""

    idle_rpm: float = field_in("rpm", default=300, low=50, high=2000, help="Speed when idling")
    max_rpm: float = field_in("rpm", default=900, low=100, high=5000, help="Speed at full power")
    spool_s: float = field_in("s", default=3, low=0.1, high=60, help="From idle to full power")
    start_s: float = field_in("s", default=6, low=0.1, high=600, help="Cranking before it fires")
    tank_m3: float | None = field_in(
        "l", default=None, low=1, help="Fuel carried; by default enough for a day at full power"
    )
    efficiency: float = field_in(
        "%", default=33, low=5, high=60, help="Share of the fuel's energy that reaches the rail"
    )
    idle_m3ps: float | None = field_in(
        "l/h", default=None, help="Fuel burnt when idling; by default 2.5% of the full rate"
    )

    def __post_init__(self) -> None:
        if self.max_rpm <= self.idle_rpm:
            raise ValueError("maxRpm must be above idleRpm")


@dataclass
class Engine:
    running: bool = True
    cranking_s: float = 0.0  # how much longer the starter turns it
    rpm: float = 0.0
    level: float = 0.0  # the share of full power that it has spooled up to
    load: float = 0.0  # the share of full power that it is giving, for exhaust and sound
    fuel_m3: float = 0.0
    tank_m3: float = 0.0  # 0 until it is first filled
    burn_m3ps: float = 0.0
    rated_w: float = 0.0  # at the rail
    selected: bool = True  # False while another source drives the car


@dataclass(frozen=True, slots=True)
class PantographSpec:
    """A pantograph, its main breaker, and the line that it is built for."""

    voltage_v: float | None = field_in(
        "kV", default=None, low=0.1, high=60, help="Nominal voltage; by default the route's"
    )
    raise_s: float = field_in("s", default=6, low=0.1, high=60, help="Time to reach the wire")
    efficiency: float = field_in("%", default=86, low=30, high=100, help="From wire to rail")
    auxiliary_w: float = field_in("kW", default=40, help="Drawn by fans, lights and compressor")
    feed_ohm: float | None = field_in(
        "ohm", default=None, high=100, help="Of the supply, midway between two substations"
    )


@dataclass
class Pantograph:
    up: bool = True  # the switch
    height: float = 1.0  # 0 folded, 1 at the wire
    breaker: bool = True  # closed
    live: bool = False  # touching a wire, with the breaker closed
    voltage_v: float = 0.0
    power_w: float = 0.0  # from the line; negative while regenerating
    supply: float = 1.0  # the share of full power that the voltage allows
    rated_w: float = 0.0  # from the line, at full power; 0 until it is first fitted
    selected: bool = True  # False while another source drives the car


@dataclass
class Wires:
    """A train that has no other power brings wires to a route that has none where it stands."""

    everywhere: bool = False


@dataclass(frozen=True, slots=True)
class WiresChanged:
    """Event: `Wires.everywhere` has changed."""


@dataclass(frozen=True, slots=True)
class BatterySpec:
    """A traction battery."""

    capacity_j: float = field_in("kWh", default=400, low=1, help="Usable energy")
    charging_w: float = field_in("kW", default=500, help="Taken from the line to recharge")
    efficiency: float = field_in("%", default=85, low=30, high=100, help="From cells to rail")
    auxiliary_w: float = field_in("kW", default=15, help="Drawn by fans, lights and compressor")


@dataclass
class Battery:
    charge: float = 1.0  # 0 to 1
    power_w: float = 0.0  # leaving it; negative while it charges
    capacity_j: float = 0.0  # 0 until it is first charged
    selected: bool = True  # False while another source drives the car


@dataclass(frozen=True, slots=True)
class ChangeoverSpec:
    """Switches between the overhead line and the engine or battery on board."""

    on_board_w: float | None = field_in(
        "kW", default=None, low=1, help="Power at the rail away from the line; by default all"
    )
    automatic: bool = field_in(
        default=False, help="Changes over by itself where wires end or start"
    )
    pause_s: float = field_in("s", default=4, high=120, help="Time without power while it changes")


@dataclass
class Changeover:
    source: int = LINE
    pause_s: float = 0.0  # left of a change
    under_wire: bool = True
    share: float = 1.0  # of the rated power, that the source on board gives


@dataclass
class Energy:
    """What a powered car has used since it was spawned."""

    fuel_m3: float = 0.0
    drawn_j: float = 0.0  # electricity, from the line or a battery
    regenerated_j: float = 0.0
    coal_kg: float = 0.0
    water_kg: float = 0.0
