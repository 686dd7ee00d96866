"""The sections and keys of an activity or timetable file."""

from dataclasses import dataclass

from components.fields import field_in, other_keys
from components.railway import CLASSES
from components.sessions import SESSION_KINDS


@dataclass(frozen=True, slots=True)
class SessionKeys:
    """`[session]`, which comes first."""

    version: int = field_in(default=1, low=1, high=1, help="Version of this file format")
    kind: str = field_in(default="activity", choices=SESSION_KINDS, help="What sort of game it is")
    name: str = field_in(default="", help="Shown in lists; by default the file's")
    description: str = field_in(default="", help="A line for lists")
    briefing: str = field_in(default="", help="What the driver is told at the start")
    route: str = field_in(default="", help="By default the one whose folder the file is in")
    date: str = field_in(default="2001-05-15", help="Year-month-day")
    time: str = field_in(
        default="", help="By default the player's train's start; a timetable's day begins at 03:00"
    )
    weather: str = field_in(default="dry", help="As for --weather")
    player: str = field_in(default="", help="The symbol of the player's train; else the first")
    delays_s: float = field_in(
        "min", default=0, high=600, help="Mean of the random delay with which other trains start"
    )


@dataclass(frozen=True, slots=True)
class TrainKeys:
    """`[train SYMBOL]`. A `.trn` file as the consist gives whatever is left out here."""

    consist: str = field_in(default="", help="A consist, `.trn` file or vehicle")
    description: str = field_in(default="", help="Shown when choosing a train")
    priority: str = field_in(
        default="", key="class", help=f"{', '.join(CLASSES)} or a number; 1 goes first"
    )
    max_speed_mps: float = field_in("km/h", default=0, high=700, help="0 for the consist's own")
    at: str = field_in(default="", help="Where it starts; by default its first instruction's place")
    heading: str = field_in(
        default="", choices=("", "up", "down"), help="By default towards its first place"
    )
    speed_mps: float = field_in("km/h", default=0, high=600, help="At the start")
    start: str = field_in(default="", help="When it appears; without this or a trigger, at once")
    trigger: str = field_in(default="", help="`SYMBOL passes PLACE`, `SYMBOL starts` or `finishes`")
    after_s: float = field_in("min", default=0, high=1440, help="A wait after the trigger")
    every_s: float = field_in("min", default=0, high=1440, help="Repeats the train this often")
    until: str = field_in(default="", help="The last start of a repeating train")
    again: tuple[str, ...] = field_in(default=(), help="More times at which it starts")
    ends: str = field_in(
        default="leaves", choices=("leaves", "stays"), help="After its last instruction"
    )
    tags: tuple[str, ...] = field_in(default=(), help="`coal` for every car, `2-5 coal` for some")
    energy_j: float = field_in(
        "kWh", default=0, help="What good driving needs; 0 does not judge it"
    )
    instructions: dict[str, str] = other_keys(help="`1 = stop at Ropewalk 08:05`, in number order")
