"""A job while it is being planned, its booked times, and its text as an activity file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from game.authoring.jobs.courses import Passage
from game.authoring.jobs.ground import JobGround
from game.authoring.jobs.occasion import Occasion
from game.authoring.jobs.request import JobRequest
from game.authoring.jobs.stock import JobStock
from game.formats.ini import set_value
from game.formats.values import clock

READY_S = 60.0  # the player's train is there this long before it is due away
ROUNDED_TO_S = 30.0


@dataclass
class JobStep:
    """An instruction. It is given a time if it has a `run_s`, from the last that has one."""

    text: str
    run_s: float | None = None
    dwell_s: float = 0.0
    turns: bool = False  # the driver changes ends here
    arrive_s: float = 0.0
    depart_s: float = 0.0


@dataclass
class JobTrain:
    symbol: str
    stock: JobStock
    at: str
    heading: str
    steps: list[JobStep] = field(default_factory=list)
    start_s: float | None = None
    keys: dict[str, str] = field(default_factory=dict)

    def text(self) -> str:
        keys = {"consist": self.stock.consist, "class": self.stock.train_class}
        keys["start"] = "" if self.start_s is None else clock(self.start_s)
        keys |= {"at": self.at, "heading": self.heading, **self.keys}
        for number, step in enumerate(self.steps, 1):
            times = (step.arrive_s,) * step.turns + (step.depart_s,) * (step.run_s is not None)
            keys[str(number)] = " ".join((step.text, *map(clock, times)))
        return section_text(f"train {self.symbol}", keys)


@dataclass
class JobPlan:
    request: JobRequest
    occasion: Occasion
    ground: JobGround
    player: JobTrain
    course: list[Passage]  # of the player's train
    name: str
    places: tuple[str, str]  # where it begins and ends, in words
    task: str = ""  # in words: a shunter's, or how a freight run ends
    others: list[JobTrain] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=dict)  # of `[session]`, for its trouble
    warnings: list[str] = field(default_factory=list)  # of that trouble
    meetings: list[tuple[str, str]] = field(default_factory=list)  # a train, and what it does

    @property
    def start_s(self) -> float:
        return self.occasion.time_s - READY_S

    @property
    def end_s(self) -> float:
        return self.player.steps[-1].depart_s

    def book(self, not_before_s: Sequence[float] = ()) -> None:
        """`not_before_s` has, for each timed step, when other trains let it be reached."""
        share, spare_s = self.request.by_difficulty((1.15, 20.0), (1.08, 10.0), (1.03, 0.0))
        time_s, timed = self.occasion.time_s, [s for s in self.player.steps if s.run_s is not None]
        for number, step in enumerate(timed):
            if step.run_s:
                time_s = max([time_s + step.run_s * share + spare_s, *not_before_s[number:][:1]])
            step.arrive_s = _rounded_up(time_s)
            time_s += step.dwell_s
            step.depart_s = _rounded_up(time_s)
            time_s = max(time_s, step.depart_s - ROUNDED_TO_S / 2)

    def text(self, keys: dict[str, str]) -> str:
        """`keys` are more of `[session]`."""
        keys = {"version": "1", "name": self.name, **keys, "date": self.occasion.date}
        keys |= {"time": clock(self.start_s), "weather": self.occasion.weather}
        heading = section_text("session", keys | {"player": self.player.symbol})
        return "\n".join((heading, *(train.text() for train in (self.player, *self.others))))


def _rounded_up(time_s: float) -> float:
    return math.ceil(round(time_s) / ROUNDED_TO_S) * ROUNDED_TO_S


def section_text(name: str, keys: dict[str, str]) -> str:
    text = f"[{name}]\n"
    for key, value in keys.items():
        text = set_value(text, name, key, value or None)
    return text
