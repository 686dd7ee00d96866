"""What the interlocking and the dispatcher know.

Sections, junctions and signals go by their numbers in the layout (systems/signalling/layout.py).
A *point* is a distance along all of the route's segments laid end to end in their order, negated
for travel down a track, so that it grows as a train runs on. Each section too is numbered once for
each way through it. A `direction` here says only which end of a train leads: +1 is its up end.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from components.fields import UNSAVED
from components.signals import AspectSpec

CLASSES = {"express": 1, "passenger": 2, "freight": 3, "coal": 4, "shunt": 5}  # 1 goes first
HOLDS = {
    "at stop": "the signal is held at stop on the map",
    "failed": "signal {} has failed: stop at it, and call the signaller",
    "obstacle": "{} is in the way",
    "wreck": "a wreck lies across the line ahead",
    "priority": "{} has priority",
    "occupied": "{} has the line ahead",
    "overlap": "{} must first stop at its signal, or clear the overlap",
    "own rear": "the rear of the train has yet to clear the points",
    "deadlock": "{} must clear the line first",
    "no road": "there is no road from here to where it is bound",
    "lost": "there is no road from here to {}",
    "blocked": "{} stands in the way",
    "awaited": "{} has yet to arrive",
}
CREWS_HOLDS = ("lost", "blocked", "awaited")  # the rest are the dispatcher's


class Hold(NamedTuple):
    """Why a train's next block is refused."""

    reason: str  # a key of HOLDS
    subject: str = ""  # the other train, or the place


class Goal(NamedTuple):
    """Somewhere to get to: any one of `sections`, each with the point to stop at."""

    direction: int
    sections: tuple[int, ...]
    marks: tuple[float, ...]
    order: int = -1  # the instruction that it serves
    partner: int = 0  # the train that stands there to be coupled to


@dataclass
class Movement:
    """A train as the signals see it. A full train and a point mass both have one."""

    key: int  # the train's entity
    name: str
    length_m: float
    direction: int
    # Sections, from under its trailing end to the end of its authority
    held: list[int] = field(default_factory=list, metadata=UNSAVED)
    head: int = field(default=0, metadata=UNSAVED)  # in `held`, the section under its leading end
    # How many of the last in `held` wait for their points to move
    uncleared: int = field(default=0, metadata=UNSAVED)
    head_point: float = 0.0
    tail_point: float = 0.0
    speed_mps: float = 0.0  # in `direction`
    top_mps: float = 25.0
    priority: int = CLASSES["freight"]
    goals: tuple[Goal, ...] = field(default=(), metadata=UNSAVED)  # none while it is parked
    leaves: bool = False  # it is taken off the line after its last goal
    passable: int = 1 << 20  # how many of its goals it is ready to be signalled beyond
    ready_in_s: float = 0.0  # until it is due to move on
    manual: bool = False  # it is the player's, and so may not do as planned
    roaming: bool = False  # it has the freedom of the line, rather than a session's instructions
    setting_back: bool = False
    asked: bool = False  # its driver has asked for the road
    call_on: bool = False  # its last block has a standing train in it
    warning_m: float = 0.0  # from the first cautionary signal to the end of its authority
    waited_s: float = 0.0  # for its next block
    hold: Hold | None = None

    @property
    def why(self) -> str:
        """Why it waits, in words; empty if nothing holds it."""
        if self.hold:
            return HOLDS[self.hold.reason].format(self.hold.subject or "another train")
        if self.ready_in_s:
            return f"it is not due away for {self.ready_in_s:.0f} s"
        return "the points ahead are moving" if self.uncleared else ""


class SavedGoal(NamedTuple):
    """A `Goal` as it is saved: `within` has a point in each of its sections."""

    direction: int
    within: tuple[float, ...]
    marks: tuple[float, ...]
    order: int
    partner: int


@dataclass
class SavedAuthority:
    """On a train in a snapshot only: its `Movement`'s sections, each as its two points."""

    stretches: tuple[tuple[float, float], ...]
    goals: tuple[SavedGoal, ...]


@dataclass
class SavedStops:
    """In a snapshot only: the point of each signal in `SignalBox.at_stop`."""

    signals: tuple[float, ...]


@dataclass
class SignalBox:
    lie: list[int] = field(default_factory=list)  # of each junction
    wishes: dict[int, int] = field(default_factory=dict)  # lies that the player has chosen
    moving: dict[int, float] = field(default_factory=dict)  # seconds until each junction is set
    at_stop: set[int] = field(default_factory=set, metadata=UNSAVED)  # signals held by the player
    needs_signals: bool = False  # a session's traffic gets signals even on a route with none
    failed: tuple[str, ...] = ()  # the names of signals that stay at stop
    queue: list[int] = field(default_factory=list)  # trains yet to be served in this round


@dataclass(frozen=True, slots=True)
class AspectRules:
    """The route's aspects in the order that they are tried. These few serve without a file."""

    aspects: tuple[AspectSpec, ...] = (
        AspectSpec(("green", "dark"), "clear", blocks=2),
        AspectSpec(("yellow", "dark"), "caution", blocks=1, warns=True),
        AspectSpec(("dark", "red"), "stop", warns=True),
        AspectSpec(("green", "dark"), "clear", kind="distant", blocks=2),
        AspectSpec(("yellow", "dark"), "caution", kind="distant", warns=True),
    )


@dataclass(frozen=True, slots=True)
class PassedRed:
    """Event: a train's leading end went past a signal at stop."""

    train: int  # its entity
    signal: str  # its name
