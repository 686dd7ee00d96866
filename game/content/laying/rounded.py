"""Straight lines joined by parabolas: a gradient profile, or one track's offset from another."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.content.laying.clothoids import Floats

VERTICAL_MPS2 = 0.1  # what a train at line speed feels over a summit
SHORTEST_VERTICAL_CURVE_M = 80.0


@dataclass(frozen=True, eq=False)
class Rounded:
    """A polyline whose corner `i` is rounded from `reach_m[i]` before it to as far after."""

    at_m: Floats
    values: Floats
    reach_m: Floats

    @cached_property
    def _slopes(self) -> tuple[Floats, Floats]:
        """Of each leg, and their change at each corner."""
        slopes = np.diff(self.values) / np.diff(self.at_m)
        return slopes, np.concatenate([[0.0], np.diff(slopes), [0.0]])

    def at(self, at_m: Floats) -> tuple[Floats, Floats]:
        """The value and the slope at each distance. The end slopes carry on."""
        slopes, change = self._slopes
        leg = self.at_m[1:-1].searchsorted(at_m, "right")
        slope = slopes[leg]
        value = self.values[leg] + slope * (at_m - self.at_m[leg])
        for corner, side in ((leg, -1), (leg + 1, 1)):
            reach_m = np.maximum(self.reach_m[corner], 1e-9)
            inside_m = np.maximum(reach_m - np.abs(at_m - self.at_m[corner]), 0.0)
            value = value + change[corner] * inside_m**2 / (4 * reach_m)
            slope = slope + side * change[corner] * inside_m / (2 * reach_m)
        return value, slope

    @property
    def breaks_m(self) -> Floats:
        """Where each parabola starts and ends."""
        at_m, reach_m = self.at_m[self.reach_m > 0], self.reach_m[self.reach_m > 0]
        return np.concatenate([at_m - reach_m, at_m + reach_m])


def level(value: float) -> Rounded:
    return Rounded(np.array([0.0, 1.0]), np.full(2, value), np.zeros(2))


def profile(at_m: Floats, heights_m: Floats, ends_m: tuple[float, float], speed: float) -> Rounded:
    """Grades between the heights, with vertical curves, and level beyond them."""
    if len(at_m) < 2:
        return level(float(heights_m[0]) if len(heights_m) else 0.0)
    if at_m[0] > ends_m[0] + 1:
        at_m, heights_m = np.r_[ends_m[0], at_m], np.r_[heights_m[0], heights_m]
    if at_m[-1] < ends_m[1] - 1:
        at_m, heights_m = np.r_[at_m, ends_m[1]], np.r_[heights_m, heights_m[-1]]
    legs_m = np.diff(at_m)
    change = np.abs(np.diff(np.diff(heights_m) / legs_m))
    wanted_m = np.maximum(change * speed**2 / VERTICAL_MPS2, SHORTEST_VERTICAL_CURVE_M)
    reach_m = np.minimum(wanted_m, np.minimum(legs_m[:-1], legs_m[1:])) / 2
    return Rounded(at_m, heights_m, np.r_[0.0, np.where(change > 1e-7, reach_m, 0.0), 0.0])
