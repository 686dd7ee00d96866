"""Where each car goes in the shunter's panel, in em."""

from collections.abc import Sequence
from typing import NamedTuple

SCALES_EM_PER_M = (0.3, 0.25, 0.2)
LEAST_WAGON_EM, LEAST_ENGINE_EM = 3.0, 4.8  # for their buttons
COUPLING_EM, SCROLL_BAR_EM = 0.9, 0.8
ROWS_SHOWN = 2


class CarSlot(NamedTuple):
    row: int
    left: float
    width: float


class CarStrip(NamedTuple):
    em_per_m: float
    slots: list[CarSlot]


def lay_out(cars: Sequence[tuple[float, bool]], room_em: float, wraps: bool) -> CarStrip:
    """At the largest scale that shows every car, or else the smallest.

    `cars` are the length of each in metres, and whether it is an engine.
    """
    for em_per_m in SCALES_EM_PER_M:
        slots, row, left = list[CarSlot](), 0, 0.0
        for length_m, engine in cars:
            width = max(length_m * em_per_m, LEAST_ENGINE_EM if engine else LEAST_WAGON_EM)
            if wraps and left and left + width + COUPLING_EM > room_em - SCROLL_BAR_EM:
                row, left = row + 1, 0.0
            slots.append(CarSlot(row, left, width))
            left += width + COUPLING_EM
        if row < ROWS_SHOWN and left <= room_em:
            break
    return CarStrip(em_per_m, slots)
