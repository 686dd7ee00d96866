"""The effort curve as points to move, add and remove. Speeds and forces are in SI."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from components.traction import TractionCurveSpec
from components.vehicle import PhysicsSpec, Vehicle
from game.formats.values import format_number
from systems.power.converter import USUAL_TOP_MPS
from systems.train.effort import full_effort_n, interpolate, rated_force_n, rated_power_w

SECTION = "traction curve"
KMH = 1 / 3.6  # speeds are placed to the nearest one of these
FALLING_POINTS = 6  # along the estimate's hyperbola
MOST_FORCE_N, MOST_SPEED_MPS = 5e6, 1000 * KMH


def top_speed_mps(vehicle: Vehicle) -> float:
    curve = vehicle.find(TractionCurveSpec)
    return vehicle[PhysicsSpec].max_speed_mps or (curve.speeds_mps[-1] if curve else USUAL_TOP_MPS)


@dataclass(frozen=True, slots=True)
class Curve:
    speeds: tuple[float, ...]
    forces: tuple[float, ...]
    by_notch: dict[str, tuple[float, ...]]

    @classmethod
    def of(cls, vehicle: Vehicle) -> "Curve":
        """The file's own curve, or else points along the estimate."""
        if given := vehicle.find(TractionCurveSpec):
            return cls(given.speeds_mps, given.forces_n, given.by_notch)
        physics, top_mps = vehicle[PhysicsSpec], max(top_speed_mps(vehicle), 2 * KMH)
        knee_mps = rated_power_w(physics, None) / rated_force_n(physics, None)
        knee_mps = min(max(knee_mps, KMH), top_mps)
        ratio = (top_mps / knee_mps) ** (1 / FALLING_POINTS)
        along = {_whole(knee_mps * ratio**step) for step in range(FALLING_POINTS + 1)}
        speeds = (0.0, *sorted(along))
        return cls(speeds, tuple(full_effort_n(vehicle, min(v, top_mps)) for v in speeds), {})

    def moved(self, index: int, speed_mps: float, force_n: float) -> "Curve":
        """A point stays between its neighbours, and the first keeps its speed."""
        speeds, forces = list(self.speeds), list(self.forces)
        high = speeds[index + 1] - KMH if index + 1 < len(speeds) else MOST_SPEED_MPS
        if index and speeds[index - 1] + KMH <= high:
            speeds[index] = min(max(_whole(speed_mps), speeds[index - 1] + KMH), high)
        forces[index] = min(max(force_n, 0.0 if index else 100.0), MOST_FORCE_N)
        return replace(self, speeds=tuple(speeds), forces=tuple(forces))

    def added(self, speed_mps: float, force_n: float) -> "Curve":
        speed_mps = _whole(speed_mps)
        if any(abs(speed_mps - speed) < KMH / 2 for speed in self.speeds):
            return self
        at = bisect_left(self.speeds, speed_mps)

        def with_point(values: tuple[float, ...], new: float) -> tuple[float, ...]:
            return (*values[:at], new, *values[at:])

        by_notch = {
            key: with_point(forces, interpolate(self.speeds, forces, speed_mps))
            for key, forces in self.by_notch.items()
        }
        force_n = min(max(force_n, 0.0), MOST_FORCE_N)
        return Curve(with_point(self.speeds, speed_mps), with_point(self.forces, force_n), by_notch)

    def removed(self, index: int) -> "Curve":
        if len(self.speeds) <= 2 or not index:
            return self

        def without(values: tuple[float, ...]) -> tuple[float, ...]:
            return values[:index] + values[index + 1 :]

        by_notch = {key: without(forces) for key, forces in self.by_notch.items()}
        return Curve(without(self.speeds), without(self.forces), by_notch)

    def entries(self) -> dict[str, str]:
        """The keys of `[traction curve]`."""
        forces = {"forces": self.forces} | self.by_notch
        return {"speeds": _listed(self.speeds, KMH, 2)} | {
            key: _listed(values, 1e3, 1) for key, values in forces.items()
        }


def _whole(speed_mps: float) -> float:
    return round(speed_mps / KMH) * KMH


def _listed(values: tuple[float, ...], unit: float, places: int) -> str:
    return ", ".join(format_number(round(value / unit, places)) for value in values)
