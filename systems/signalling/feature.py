"""Train detection, dispatching, points and signals as one feature."""

import math

import esper

from components.events import Restored, Saving
from components.railway import Movement
from components.route import THROW_S, Route
from components.world import TICK_S, Player
from systems.core.app import App
from systems.core.crowding import is_crowded
from systems.core.entities import WORLD, resource
from systems.core.journal import notify
from systems.core.phases import Phase, Tick
from systems.signalling import panel
from systems.signalling.centre import (
    SignalCentre,
    open_centre,
    read_points,
    set_points,
    show_signals,
    take_charge,
)
from systems.signalling.detection import blocked_sections, track_trains
from systems.signalling.interlocking import is_held
from systems.signalling.railway_system import ROUND_TICKS, SERVING_TICKS, RailwaySystem
from systems.signalling.stored import as_places
from systems.train.formation import km_of
from systems.train.wrecks import is_off_the_rails

TELLS_WHY_AFTER_S = 5.0


class TrainDetection(RailwaySystem):
    def work(self, centre: SignalCentre, tick: Tick) -> None:
        track_trains(centre)


class Dispatching(RailwaySystem):
    """On a crowded line, trains that want more road are served in the ticks after the round.

    They keep their order, and no track is freed meanwhile. Signals clear in the next round.
    """

    def work(self, centre: SignalCentre, tick: Tick) -> None:
        dispatcher, late = centre.dispatcher, tick.count % ROUND_TICKS
        if not tick.dt_s:
            dispatcher.dispatch(0.0)
        elif late:
            if dispatcher.box.queue:
                _serve_some(centre, tick.dt_s, late)
        elif is_crowded():
            dispatcher.line_up(tick.dt_s)
        else:
            dispatcher.box.queue.clear()
            dispatcher.dispatch(tick.dt_s)


def _serve_some(centre: SignalCentre, dt_s: float, late: int) -> None:
    """An even share of the queue, `late` ticks after the round."""
    dispatcher, box = centre.dispatcher, centre.dispatcher.box
    take_charge(centre)
    if thrown := read_points(centre):
        dispatcher.interlocking.follow_points(thrown)
    for _ in range(math.ceil(len(box.queue) / (SERVING_TICKS + 1 - late))):
        dispatcher.serve_next(dt_s)
    if begun := [junction for junction, left_s in box.moving.items() if left_s == THROW_S]:
        # The next round takes a whole round's time off, which they will not have had.
        box.moving.update(dict.fromkeys(begun, THROW_S + late * TICK_S))
        set_points(centre)


class PointSetting(RailwaySystem):
    def work(self, centre: SignalCentre, tick: Tick) -> None:
        set_points(centre)


class Signalling(RailwaySystem):
    """Sets the signals' aspects."""

    def work(self, centre: SignalCentre, tick: Tick) -> None:
        show_signals(centre)


class WaitNotices(RailwaySystem):
    """Tells the player why a signal stays at stop."""

    def work(self, centre: SignalCentre, tick: Tick) -> None:
        train = resource(Player).train
        running = train and not is_off_the_rails(train)
        movement = esper.try_component(train, Movement) if running else None
        if not (movement and is_held(centre.layout, movement)):
            return  # its time of waiting stands still, and would be due at every look
        if movement.waited_s - tick.dt_s < TELLS_WHY_AFTER_S <= movement.waited_s:
            notify("signaller", f"Signaller: wait, {movement.why}", train, km_of(train))


def _save_places(event: Saving) -> None:
    if centre := esper.try_component(WORLD, SignalCentre):
        event.components.extend(as_places(centre.layout))


def _reopen(_: Restored) -> None:
    if esper.has_component(WORLD, Route):
        centre = open_centre()
        centre.dispatcher.interlocking.blocked = blocked_sections(centre)


def install(app: App) -> None:
    for system in (TrainDetection, Dispatching, PointSetting, Signalling, WaitNotices):
        app.system(system(), Phase.RAILWAY, every=ROUND_TICKS)
    app.on(Saving, _save_places)
    app.on(Restored, _reopen)
    panel.install(app)
