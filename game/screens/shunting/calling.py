"""The shunter at the far end calls the distance while the player propels."""

import esper

from components.train import Train
from components.vehicle import Car
from components.world import Clock, Player
from game.screens.displays.obstructions import Obstruction, obstructions
from game.ui import theme
from game.ui.events import Updating
from game.ui.shell import Shell
from game.ui.units import Units
from systems.consist.damage import GENTLE_MPS
from systems.consist.points import going_end
from systems.core.entities import resource
from systems.train.formation import speed_of

CALLS = (150, 100, 75, 50, 30, 20, 10, 5, 2)  # metres or yards
REACH_M = 150.0
MOVING_MPS = 0.15
HARD_MPS2 = 0.25  # to need more braking than this is to be too fast
LOOKS_EVERY_S = 0.25
_TO = {"buffer": "the buffer stop", "signal": "the signal, at stop", "mark": "the mark"}


def is_propelling(train: int, end: int) -> bool:
    """Whether the driver's cab is not in the leading car, and no other engine is."""
    formation = esper.component_for_entity(train, Train)
    leading = formation.cars[0 if end > 0 else -1]
    engine = esper.component_for_entity(leading, Car).vehicle.engine
    return leading != formation.cab and not (engine and end > 0)


def call_for(ahead: Obstruction, speed_mps: float, units: Units) -> tuple[str, bool]:
    """The words, which stay the same from one mark to the next, and whether they are urgent."""
    far = units.value(ahead.distance_m, "m")
    mark = min((call for call in CALLS if far <= call), default=0)
    if not mark:
        return "", False
    couples = ahead.kind == "cars"
    if not couples and mark == CALLS[-1]:
        return "Stop!", True
    final_mps = GENTLE_MPS * couples
    fast = speed_mps**2 - final_mps**2 > 2 * HARD_MPS2 * ahead.distance_m
    words = f"{mark} {units.name('m')} to {_TO.get(ahead.kind, ahead.name)}"
    return words + ": slow down!" * fast, fast


class DistanceCalls:
    def __init__(self, shell: Shell) -> None:
        self.shell, self._called, self._looked_s = shell, "", 0.0

    def update(self, _: Updating) -> None:
        train = resource(Player).train if self.shell.game.driving else 0
        if not train or abs(resource(Clock).time_s - self._looked_s) < LOOKS_EVERY_S:
            return
        self._looked_s, speed_mps = resource(Clock).time_s, abs(speed_of(train))
        end = going_end(train)
        calls = speed_mps > MOVING_MPS and is_propelling(train, end)
        words, urgent = "", False
        for ahead in obstructions(train, end, REACH_M)[:1] if calls else ():
            words, urgent = call_for(ahead, speed_mps, self.shell.units)
        if words and words != self._called:
            colour = theme.DANGER if urgent else theme.ACCENT
            self.shell.messages.toast(f"Shunter: {words}", colour, "shunter")
        self._called = words
