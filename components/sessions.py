"""Game sessions: the trains that are to run, their instructions, and how far each has got."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

import numpy as np

from components.consist import ConsistSpec
from components.route import Timetable

SESSION_KINDS = ("activity", "timetable", "explore")
PLANT_VERBS = {"load": "loader", "unload": "dump"}  # each with its section of a route's file
VERBS = ("stop", "go to", "pass", "pick up", "drop off", "attach", "detach", "wait", *PLANT_VERBS)
PASSING_VERBS = ("pass", *PLANT_VERBS)  # the train need not stop


class Berth(NamedTuple):
    """A length of one track. A train stops at whichever end it is heading for."""

    track: int
    low_km: float
    high_km: float


@dataclass(frozen=True, slots=True)
class Instruction:
    """Times are seconds after the first midnight."""

    verb: str  # one of VERBS
    place: str = ""  # as the file names it
    berths: tuple[Berth, ...] = ()  # any one of them will do
    arrive_s: float | None = None
    depart_s: float | None = None
    dwell_s: float = 0.0
    tag: str = ""  # of the cars that it is about; each car has its first train's symbol as one
    becomes: str = ""  # the symbol that detached cars run on under
    line: int = 0
    owner: str = ""  # the symbol that its cars must have too, where repeats share the tag
    exits: bool = False  # it is the way off the map, which the player's train does not take
    creep_mps: float = 0.0  # at which the whole train is drawn past a loader or a dump station


@dataclass(frozen=True, slots=True)
class SpawnTrigger:
    symbol: str  # of the train that sets it off
    event: str  # starts, passes, finishes or detaches
    berths: tuple[Berth, ...] = ()  # the middle of any of them is the place to pass
    delay_s: float = 0.0


@dataclass(frozen=True, slots=True, eq=False)
class WorkingSpec:
    """One `[train]` of a session's file. A repeating one is shared by all of its services."""

    consist: ConsistSpec | None  # None for cars that another train detaches
    berths: tuple[Berth, ...]  # where it may start
    heading: int
    instructions: tuple[Instruction, ...]
    description: str = ""
    start_s: float | None = None
    trigger: SpawnTrigger | None = None
    priority: int = 3
    max_speed_mps: float = 0.0
    speed_mps: float = 0.0
    leaves: bool = True  # it is taken off the line after its last instruction
    tags: tuple[tuple[int, int, str], ...] = ()  # first and last car, counted from 1, and a tag
    energy_j: float = 0.0  # the work at the rail that good driving needs; 0 if it is not judged
    line: int = 0


@dataclass
class Service:
    """A train that has yet to appear."""

    symbol: str
    working: WorkingSpec
    shift_s: float = 0.0  # added to the working's times
    due_s: float | None = None  # None until its trigger goes off
    formed_from: str = ""  # the symbol of the service whose train runs on as this one


@dataclass
class Duty:
    """A train at work. It is an entity of its own, since trains come and go as they couple."""

    symbol: str
    train: int
    instructions: tuple[Instruction, ...]
    shift_s: float = 0.0
    priority: int = 3
    max_speed_mps: float = 0.0
    leaves: bool = False
    step: int = 0  # the instruction in hand
    planned: bool = False  # whether the train's goals follow from it
    arrived_s: float | None = None  # at the place of the instruction in hand
    short_since_s: float | None = None  # the player has stood well short of its mark
    extra_dwell_s: float = 0.0  # a delay at this stop
    finished_s: float | None = None
    late_s: float = 0.0  # at its last timed place
    timetable: Timetable | None = None  # where a working timetable is the source of the duty


@dataclass
class Session:
    kind: str = ""  # one of SESSION_KINDS; empty when the game has no session file
    name: str = ""
    briefing: str = ""
    player: str = ""  # the symbol of the player's train
    delay_s: float = 0.0  # the mean of the random delays that other trains start with
    services: list[Service] = field(default_factory=list)
    started: set[str] = field(default_factory=set)
    finished: set[str] = field(default_factory=set)


@dataclass
class SessionFile:
    """Where the session came from, so that an edit can reach the running game."""

    hashed: ClassVar[bool] = False
    name: str = ""


@dataclass(frozen=True)
class Keyframe:
    """The world as a newer release opened it. Its rules may not lead there from the beginning."""

    world: str
    arrays: dict[str, np.ndarray]
    tick: int


@dataclass(frozen=True)
class Beginning:
    """The world as it was launched. With the `Recording`, it gives any later moment."""

    hashed: ClassVar[bool] = False
    world: str = ""  # a snapshot's data, as JSON
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    tick: int = 0  # later than 0 once a file has been reloaded during the drive
    keyframes: tuple[Keyframe, ...] = ()
