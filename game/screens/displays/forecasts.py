"""The forecasts that the displays show. Each is worked on for a moment whenever it is asked for."""

import time
from dataclasses import dataclass, field
from typing import ClassVar

from components.railway import Hold, Movement
from components.scoring import Scorecard
from components.world import Clock
from systems.core.entities import resource
from systems.signalling.centre import current_centre
from systems.traffic.forecast import Passing, TrainForecast

HOLD_S, TIMES_S = 0.004, 0.002  # of work at each asking
HOLD_KEPT_S, TIMES_KEPT_S = 60.0, 600.0  # of the game's time
LONGEST_HOLD_S = 2 * 3600.0


@dataclass
class Forecasts:
    transient: ClassVar[bool] = True
    hold: TrainForecast | None = None
    held_by: tuple[int, Hold | None] = (0, None)
    away_s: float | None = None  # the last answer, which stands while the next is worked out
    times: TrainForecast | None = None
    times_from_m: float = 0.0
    passings: list[tuple[float, Passing]] = field(default_factory=list)  # by the odometer


def _work(forecast: TrainForecast, for_s: float, until_away: bool = False) -> None:
    until_s = time.perf_counter() + for_s
    while not (forecast.is_done or (until_away and forecast.away_s is not None)):
        forecast.step()
        if time.perf_counter() > until_s:
            return


def expected_wait_s(movement: Movement) -> float | None:
    """For a held train. None until that is known, or if no end is in sight."""
    kept, centre, now_s = resource(Forecasts), current_centre(), resource(Clock).time_s
    if centre is None:
        return None
    if kept.held_by != (movement.key, movement.hold):
        kept.held_by, kept.hold, kept.away_s = (movement.key, movement.hold), None, None
    answered = kept.hold and (kept.hold.is_done or kept.hold.away_s is not None)
    if kept.hold is None or (answered and now_s > kept.hold.made_s + HOLD_KEPT_S):
        kept.hold = TrainForecast(centre, movement.key, LONGEST_HOLD_S)
    _work(kept.hold, HOLD_S, until_away=True)
    if kept.hold.is_done or kept.hold.away_s is not None:
        kept.away_s = kept.hold.away_s
    return None if kept.away_s is None else max(kept.away_s - now_s, 0.0)


def expected_passings(train: int) -> list[tuple[float, Passing]]:
    """Those that the player's train has yet to make, each with the distance to it."""
    kept, centre, here_m = resource(Forecasts), current_centre(), resource(Scorecard).distance_m
    if centre is None:
        return []
    if kept.times and kept.times.train != train:
        kept.times, kept.passings = None, []
    old = kept.times
    if old is None or (old.is_done and resource(Clock).time_s > old.made_s + TIMES_KEPT_S):
        old = kept.times = TrainForecast(centre, train)
        kept.times_from_m = here_m
    if not old.is_done:
        _work(old, TIMES_S)
        if old.is_done or len(old.passings) >= len(kept.passings):
            kept.passings = [(kept.times_from_m + p.gone_m, p) for p in old.passings.values()]
    return [(at_m - here_m, passing) for at_m, passing in kept.passings if at_m > here_m]
