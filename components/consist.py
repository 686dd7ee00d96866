"""Consists before they are drawn: a tree of items whose leaves are vehicles.

The tree holds everything that its files said, so a session can save it and draw from it later.
"""

from dataclasses import dataclass, field
from typing import Any

from components.vehicle import CarPlan, Vehicle

MAX_TRAIN_CARS = 2000
MAX_LEVELS = 64
SEGMENT_TYPES = ("list", "random", "fallback", "pool")
ACTIONS = ("stop", "go", "pick up", "drop off", "reverse", "wait")


@dataclass(frozen=True, slots=True)
class ConsistItem:
    source: "Vehicle | SegmentSpec"
    count: int = 1
    flip: bool = False
    attributes: dict[str, Any] = field(default_factory=dict)  # keys as the file spells them


@dataclass(frozen=True, slots=True, eq=False)
class SegmentSpec:
    """Items, and how to choose among them. A fallback is settled on loading, and so is a list.

    One segment may be reached by very many paths, so its bounds are stored rather than walked for.
    """

    id: str  # a pool's state goes by this
    type: str  # list, random or pool
    items: tuple[ConsistItem, ...] = field(repr=False)
    weights: tuple[float, ...] = ()
    max_speed_mps: float = 0.0  # of any train that draws it; 0 for no limit
    most_cars: int = 0
    longest_m: float = 0.0
    levels: int = 1


@dataclass(frozen=True, slots=True)
class Spot:
    """A place on a route, by name or by kilometre."""

    name: str = ""
    km: float | None = None
    track: str = ""
    heading: int = 0  # +1 up, -1 down; 0 where the file does not say
    line: int = 0


@dataclass(frozen=True, slots=True)
class StartTrigger:
    """Start `delay_s` after the train with the symbol `train` (empty: the player's) passes."""

    passes: Spot
    train: str = ""
    delay_s: float = 0.0


@dataclass(frozen=True, slots=True)
class TrainInstruction:
    action: str  # one of ACTIONS
    at: Spot
    arrive_s: float | None = None  # after midnight
    depart_s: float | None = None
    wait_s: float = 0.0
    tag: str = ""  # of the cars to pick up or drop off


@dataclass(frozen=True, slots=True)
class TrainOrders:
    """What a `.trn` file says besides its cars."""

    symbol: str = ""
    priority: int | None = None  # 1 goes first
    start_s: float | None = None
    trigger: StartTrigger | None = None
    location: Spot | None = None
    instructions: tuple[TrainInstruction, ...] = ()


@dataclass(frozen=True, slots=True)
class ConsistSpec:
    name: str
    root: SegmentSpec
    file: str = ""  # as a situation file names it
    orders: TrainOrders | None = None
    missing: tuple[str, ...] = ()  # the absent stock that stand-ins take the place of


@dataclass(frozen=True, slots=True)
class TrainPlan:
    """One draw from a consist."""

    name: str
    cars: list[CarPlan]
    max_speed_mps: float = 0.0
    file: str = ""


@dataclass
class Pools:
    """What the trains of this game session have drawn so far."""

    queues: dict[str, list[int]] = field(default_factory=dict)  # item numbers, the next one first
    numbers: dict[str, set[int]] = field(default_factory=dict)  # running numbers in use, by range
