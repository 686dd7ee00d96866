"""The driver's head, on springs: it rocks with the track, curves, braking and slack."""

import math
from dataclasses import dataclass, field

from components.motion import Motion
from components.units import GRAVITY_MPS2

STEP_S = 0.02
LONGEST_S = 0.2  # under time acceleration the head is let off the rest
FREQUENCY_RAD = math.tau * 1.1
DAMPING = 0.45
LEAN_M = 0.035  # for each m/s² that the driver feels
MOST_MPS2 = 5.0
# The track's roughness, as (wavelength in m, share): nothing in common, so it never repeats.
_WAVES = ((23.1, 0.5), (13.7, 0.3), (41.3, 0.45), (7.9, 0.12))


@dataclass
class Ride:
    """Offsets forward, left and up in metres, then roll and pitch in radians."""

    sway: list[float] = field(default_factory=lambda: [0.0] * 5)
    rates: list[float] = field(default_factory=lambda: [0.0] * 5)

    def follow(self, motion: Motion, heading: int, dt_s: float) -> None:
        rest = _rest(motion, heading)
        steps = math.ceil(min(dt_s, LONGEST_S) / STEP_S)
        for _ in range(steps):
            step_s = min(dt_s, LONGEST_S) / steps
            for axis, wanted in enumerate(rest):
                pull = FREQUENCY_RAD * (wanted - self.sway[axis]) - 2 * DAMPING * self.rates[axis]
                self.rates[axis] += FREQUENCY_RAD * pull * step_s
                self.sway[axis] += self.rates[axis] * step_s


def _rest(motion: Motion, heading: int) -> tuple[float, ...]:
    """Where the head would settle if things stayed as they are."""
    speed_mps = abs(motion.speed_mps)
    ahead = min(max(heading * motion.accel_mps2, -MOST_MPS2), MOST_MPS2)
    left = heading * (speed_mps**2 * motion.curvature - GRAVITY_MPS2 * motion.cant)
    left = min(max(left, -MOST_MPS2), MOST_MPS2)
    rough = min(speed_mps / 20, 1.0) * (6.0 if motion.derailed else 1.0)
    weave, bounce, rock = (rough * _roughness(motion.odometer_m * k) for k in (0.83, 1.31, 1.0))
    return (
        -LEAN_M * ahead,
        -LEAN_M * left + 0.016 * weave,
        0.009 * bounce,
        0.006 * left + 0.0035 * rock,
        0.004 * ahead + 0.0009 * bounce,
    )


def _roughness(distance_m: float) -> float:
    return sum(share * math.sin(math.tau * distance_m / length_m) for length_m, share in _WAVES)
