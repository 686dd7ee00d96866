"""Takes a finished train off the line, but only out of sight of the player's."""

import esper
import numpy as np

from components.events import TrainLeaving
from components.motion import Motion
from components.railway import Movement
from components.route import Route
from components.sessions import Berth, Duty, Instruction, Session
from components.world import Player
from systems.core.app import trigger
from systems.core.entities import by_id, resource
from systems.core.journal import notify
from systems.core.phases import Tick
from systems.power.doors import set_doors
from systems.signalling.centre import SignalCentre, take_charge
from systems.signalling.railway_system import ROUND_TICKS, RailwaySystem
from systems.signalling.search import Reached, Search
from systems.traffic import services
from systems.traffic.goals import plan_goals
from systems.train.formation import column, km_of
from systems.train.placing import remove_train

SIGHT_M = 1500.0
RUNS_OFF_M = 8000.0  # the furthest that it looks for somewhere out of sight
LONGEST_IN_THE_WAY_S = 180.0  # for one that is shut in
TRIES_EVERY_TICKS = 100


class TrainRemoval(RailwaySystem):
    """In sight, a finished train stays until its track is wanted, and then runs off empty."""

    def work(self, centre: SignalCentre, tick: Tick) -> None:
        finished, player = resource(Session).finished, resource(Player).train
        for entity, duty in list(by_id(esper.get_component(Duty))):
            runs_off = duty.leaves and duty.finished_s is None and duty.symbol in finished
            if duty.train == player or not (runs_off or duty.finished_s is not None):
                continue
            movement = esper.try_component(duty.train, Movement)
            if not (runs_off or services.is_leaving(centre.layout, duty, movement, tick.time_s)):
                continue
            seen = player and not duty.instructions[-1].exits  # at the map's edge, it just goes
            if movement and seen and _nearest_m(player, _spots(duty.train)).min() < SIGHT_M:
                tries = tick.count % TRIES_EVERY_TICKS < ROUND_TICKS
                if not tries or not _is_shut_in(centre, duty, movement, tick):
                    continue
                text = f"{duty.symbol} had no way out, and has been taken off the line"
                notify("taken off", text, duty.train, km_of(duty.train))
            trigger(TrainLeaving(duty.train))
            remove_train(duty.train)
            esper.delete_entity(entity, immediate=True)
            take_charge(centre)


def _spots(train: int) -> np.ndarray:
    """Where its cars are, to within a segment."""
    segments = resource(Route).segments[column(train, Motion, "segment").astype(int)]
    return np.unique(segments["x"] + 1j * segments["y"])


def _nearest_m(train: int, spots: np.ndarray) -> np.ndarray:
    return np.asarray(np.abs(spots[:, None] - _spots(train)).min(axis=1))


def _is_shut_in(centre: SignalCentre, duty: Duty, movement: Movement, tick: Tick) -> bool:
    """Sends it off if its track is wanted. Returns whether it cannot go, and others have waited."""
    if duty.finished_s is None:
        return movement.waited_s > 2 * LONGEST_IN_THE_WAY_S
    waits_s = _kept_waiting_s(centre, movement, tick.time_s)
    return (
        bool(waits_s)
        and not _send_off(centre, duty, movement)
        and max(waits_s) > LONGEST_IN_THE_WAY_S
    )


def _kept_waiting_s(centre: SignalCentre, movement: Movement, now_s: float) -> list[float]:
    layout, mask = centre.layout, centre.layout.mask_of(movement.held)
    others = centre.dispatcher.interlocking.movements
    waits_s = [m.waited_s for m in others if m.hold and m.hold.subject == movement.name]
    for service in services.due(resource(Session), now_s):
        if consist := service.working.consist:
            places = services.starting_places(layout, service, consist.root.longest_m)
            if any(mask & layout.mask_of(place.held) for place in places):
                waits_s.append(now_s - (service.due_s or now_s))
    return waits_s


def _send_off(centre: SignalCentre, duty: Duty, movement: Movement) -> bool:
    layout, dispatcher = centre.layout, centre.dispatcher
    stands = {key: stand for key, stand in dispatcher.stands().items() if key != movement.key}
    for start in (movement.held[movement.head], layout.back(movement.held[0])):
        near = Search(layout, [Reached(0.0, start, 0.0, -1)]).within(RUNS_OFF_M)
        ends = [s for s in (layout.sections[at.section] for at in near) if s.ends_block]
        spots = np.array([complex(*layout.pose_of(end.exit - 0.1)[:2]) for end in ends])
        away_m = _nearest_m(resource(Player).train, spots) if ends else np.zeros(0)
        for number in np.flatnonzero(away_m > 1.2 * SIGHT_M + movement.length_m)[:3]:
            end = ends[number]
            km = end.km_at(max(end.exit - 1.0, end.entry))
            away = (Instruction("go to", "out of sight", (Berth(end.track, km, km),)),)
            goals, _ = plan_goals(dispatcher.paths, movement, away, 0, lambda _: None)
            movement.goals = goals
            stand = dispatcher.paths.stand_of(movement) if goals else None
            if stand and dispatcher.safety.objector(stands, movement.key, stand) is None:
                duty.instructions, duty.step, duty.planned, duty.finished_s = away, 0, False, None
                set_doors(duty.train, False)
                return True
            movement.goals = ()
    return False
