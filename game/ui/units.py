"""Figures as the player has chosen to see them: metric or imperial."""

import re

from components.units import IMPERIAL, from_si, to_si

_SPELLED = {"t-us": "tons"}
_FIGURE = re.compile(r"(?<![\w.,])(\d+(?:\.\d+)?) (km/h|mph|kPa|m)(?![\w/])")


class Units:
    """Each method takes a value in SI, and the metric unit that suits it."""

    def __init__(self, imperial: bool) -> None:
        self.imperial = imperial
        self._swaps = IMPERIAL if imperial else {}

    def name(self, unit: str) -> str:
        unit = self._swaps.get(unit, unit)
        return _SPELLED.get(unit, unit)

    def value(self, value: float, unit: str) -> float:
        return from_si(value, self._swaps.get(unit, unit))

    def figure(self, value: float, unit: str, decimals: int = 0) -> str:
        return f"{round(self.value(value, unit), decimals) + 0.0:.{decimals}f}"

    def text(self, value: float, unit: str, decimals: int = 0) -> str:
        return f"{self.figure(value, unit, decimals)} {self.name(unit)}"

    def reworded(self, text: str, distances: bool = False) -> str:
        """The speeds and pressures that a lesson or a notice has written out.

        Only with `distances` are its metres all along the line, and so fit to be yards.
        """

        def swap(found: re.Match[str]) -> str:
            figure, unit = float(found[1]), found[2]
            metric = "km/h" if unit == "mph" else unit
            if self.name(metric) == unit or (unit == "m" and not distances):
                return found[0]
            return self.text(to_si(figure, unit), metric, int(0 < figure < 5))

        return _FIGURE.sub(swap, text)

    def height(self, height_m: float) -> str:
        return self.text(height_m, "ft" if self._swaps else "m")

    def post(self, km: float, decimals: int = 2) -> str:
        """A kilometre post, or a milepost."""
        return f"{'mile' if self._swaps else 'km'} {self.figure(km * 1000, 'km', decimals)}"
