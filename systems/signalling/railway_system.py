"""What the systems of the working railway have in common."""

import esper

from components.route import Timetable
from components.sessions import Session
from systems.core.entities import resource
from systems.core.phases import Tick
from systems.signalling.centre import SignalCentre, current_centre

ROUND_TICKS = 10  # they run twice a second
SERVING_TICKS = 7  # after each round, over which a crowded line's dispatching is spread


def working_centre() -> SignalCentre | None:
    """None where there is nothing for a signaller to do: no signals, session or timetable."""
    centre = current_centre()
    busy = centre and (centre.signals or resource(Session).kind or esper.get_component(Timetable))
    return centre if busy else None


class RailwaySystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        if centre := working_centre():
            self.work(centre, tick)

    def work(self, centre: SignalCentre, tick: Tick) -> None:
        raise NotImplementedError
