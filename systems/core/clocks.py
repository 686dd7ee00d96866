"""Turns real time into whole ticks, so that the frame rate never changes the simulation."""

from collections.abc import Callable
from dataclasses import dataclass

from components.world import TICK_S
from systems.core.phases import Frame

LONGEST_FRAME_S = 0.25  # after a stall the game falls behind instead of racing to catch up


@dataclass
class Pacer:
    rate: float = 1.0  # time acceleration
    paused: bool = False
    owed_s: float = 0.0

    def advance(self, real_dt_s: float, tick: Callable[[], None]) -> Frame:
        """Runs the ticks that are due, and says where the picture falls between two of them."""
        sim_dt_s = 0.0 if self.paused else min(real_dt_s, LONGEST_FRAME_S) * self.rate
        self.owed_s += sim_dt_s
        while self.owed_s >= TICK_S:
            self.owed_s -= TICK_S
            tick()
        return Frame(real_dt_s, sim_dt_s, self.owed_s / TICK_S)
