"""A signalling system: its heads, its placing rules and its trackside transmitters."""

from dataclasses import dataclass
from typing import NamedTuple

from components.fields import field_in

ROLES = ("combined", "main", "junction", "distant", "shunt")
PAINTS = {
    "black": "#141416",
    "white": "#eceae2",
    "grey": "#84898c",
    "silver": "#c4c7c6",
    "red": "#c8201a",
    "yellow": "#f2c418",
    "green": "#3f5a46",
    "blue": "#1f4fa8",
}
ARMS = ("arm", "fishtail", "banner")  # the shapes that move


class HeadPart(NamedTuple):
    """A piece of a signal as its driver sees it: `right_m` of the post, `up_m` above the rail."""

    shape: str
    right_m: float
    up_m: float
    width_m: float = 0.0
    height_m: float = 0.0
    paint: str = "black"


@dataclass(frozen=True, slots=True)
class SignalHead:
    """What a signal looks like. Its lamps and its arms are each numbered in the order given."""

    name: str
    roles: tuple[str, ...]
    parts: tuple[HeadPart, ...]
    model: str = ""


@dataclass(frozen=True, slots=True)
class SignalPlacing:
    """Where the game puts signals on a route that does not list them."""

    side: str = field_in(
        default="left", choices=("left", "right"), help="Of the driver, where there is room"
    )
    shortest_block_m: float = field_in(
        "m", default=700, low=200, high=20_000, help="On a one-way track"
    )
    single_line_block_m: float = field_in(
        "m", default=5000, low=200, high=50_000, help="The shortest on a two-way track"
    )
    distant_beyond: float = field_in(
        default=2.2, low=1.1, high=100, help="A block of more braking distances gets a distant"
    )


@dataclass(frozen=True, slots=True)
class TransmitterSpec:
    """A magnet, loop or balise. One at a signal is live under the aspects that name it."""

    sends: str = field_in(help="What a cab system knows it by, such as `pzb 1000`")
    name: str = field_in(default="", help="For the aspects' `live`; by default the heading's")
    at: str = field_in(
        default="signal",
        choices=("signal", "buffer", "limit"),
        help="Or, always live, a platform's buffer stop or a fall of a third in the limit",
    )
    heads: tuple[str, ...] = field_in(default=(), help="The signals that have it; by default all")
    before_m: float = field_in("m", default=0, high=3000, help="How far ahead of that it lies")
    nearest_m: float | None = field_in(
        "m", default=None, high=3000, help="It may move this near, if points or a signal intervene"
    )
    above_mps: float = field_in(
        "km/h", default=0, high=600, help="It is fitted only where trains approach at this or more"
    )
    speed_mps: float = field_in(
        "km/h", default=0, high=600, help="Its set speed; at a limit, how far above that limit"
    )
    model: str = field_in(default="", help="A model's file, or a shape's name")
    left_m: float = field_in(
        "m", default=0, key="offset", low=-10, high=10, help="To the left of the track's centre"
    )


@dataclass(frozen=True, slots=True)
class SignalSystem:
    """The route's signalling system, as a resource. Its aspects are the `AspectRules`."""

    name: str = ""  # as its file gives it
    equipment: tuple[str, ...] = ("cab warning",)  # the cab systems that every train is given
    speeds_mps: tuple[float, ...] = ()  # that its signals can show, the highest first
    heads: tuple[SignalHead, ...] = ()  # with none, a signal is a plain column of its lamps
    transmitters: tuple[TransmitterSpec, ...] = ()  # that its signals and buffer stops are given
    gives_speeds: bool = False  # some aspect does; its signals are then `Trackside` entities

    @property
    def models(self) -> list[str]:
        """The files and shapes that its heads and transmitters name."""
        named = [head.model for head in self.heads] + [one.model for one in self.transmitters]
        return sorted(set(named) - {""})


@dataclass
class Transmitter:
    """On a `Trackside` entity: what it tells a train that passes it."""

    sends: str  # its kind, such as `aws` or `pzb 500`
    live: bool = True  # it is energised just now
    speed_mps: float = 0.0  # its set speed, if it has one
    signal: int = 0  # the entity of the signal that works it; 0 for none


def shown_as(speed_mps: float, steps_mps: tuple[float, ...]) -> float:
    """Rounded down to a speed that signals can show. The fastest of those is first."""
    return next((step for step in steps_mps if step <= speed_mps + 0.1), steps_mps[-1])
