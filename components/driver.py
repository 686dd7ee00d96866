"""The automatic driver, and what it is asked to do."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Target:
    """Be at or below `speed_mps` when the train's first car's odometer reads `odometer_m`."""

    odometer_m: float
    speed_mps: float = 0.0


@dataclass
class Targets:
    """On a train: where to slow or stop, beyond what the track's limits and ends require.

    Each owner (signals, the timetable) sets and removes its own key. A stop holds the train for
    as long as it is there, even once the train has reached or passed it.
    """

    by_owner: dict[str, Target] = field(default_factory=dict)


@dataclass
class AutoDriver:
    """On a train: the automatic driver has its controls while `active`."""

    active: bool = True
    direction: int = 1  # -1 sets the train back
    max_speed_mps: float = 0.0  # 0 for the line's and the train's own limits
    braking_mps2: float = 0.0  # the rate that it plans with; 0 to judge it from the train
    margin_mps: float = 0.6  # kept below each limit
    # What it has in mind
    doing: str = "standing"  # or running, or creeping up to a stop that it fell short of
    waited_s: float = 0.0  # since it last moved the train brake
    stuck_s: float = 0.0  # trying to start
    sanding_s: float = 0.0
    at_ease: bool = False  # there is nothing to brake for, so it looks up half as often
