"""Puts a session's trains on the line as full trains, and takes them off."""

from dataclasses import replace

import esper

from components.driver import AutoDriver
from components.railway import Movement
from components.route import Call, Timetable
from components.scoring import Scorecard
from components.sessions import Duty, Service, Session
from components.train import Controls, Train
from components.vehicle import Car, CarPlan
from components.world import TICK_S, Player
from systems.consist.expansion import spawn_consist
from systems.consist.shunting import secure
from systems.core.crowding import is_crowded
from systems.core.entities import by_id, ensure, resource
from systems.core.phases import Tick
from systems.power.doors import set_doors
from systems.signalling.centre import SignalCentre, current_centre, set_points, take_charge
from systems.signalling.detection import top_mps_of, track_trains
from systems.signalling.railway_system import ROUND_TICKS, RailwaySystem
from systems.traffic import services
from systems.traffic.forming import next_duty
from systems.traffic.goals import plan_goals
from systems.traffic.rehearsal import Rehearsals
from systems.train.formation import length_of, reform
from systems.train.placing import spawn_train

EARLY_TICKS = 2  # on a crowded line trains appear one at a time, this long before a round
REHEARSES_TICKS = 4  # and on any line, their paths are looked into this long before one


class TrainSpawning(RailwaySystem):
    _rehearsals: Rehearsals | None = None

    def process(self, tick: Tick) -> None:
        to_round = -tick.count % ROUND_TICKS
        if to_round <= EARLY_TICKS and bool(to_round) == is_crowded():
            super().process(tick)
        elif to_round == REHEARSES_TICKS and resource(Session).services:
            self._rehearse(tick.time_s)

    def _rehearse(self, now_s: float) -> None:
        if centre := current_centre():
            if not (self._rehearsals and self._rehearsals.paths is centre.dispatcher.paths):
                self._rehearsals = Rehearsals(centre.dispatcher.paths)
            self._rehearsals.step(resource(Session), now_s)

    def work(self, centre: SignalCentre, tick: Tick) -> None:
        if resource(Session).services:
            start_due_trains(centre, tick.time_s, ROUND_TICKS * TICK_S)


def start_due_trains(centre: SignalCentre, now_s: float, dt_s: float) -> None:
    session = resource(Session)
    running = {movement.name: movement for movement in centre.dispatcher.interlocking.movements}
    services.set_off_triggers(centre.layout, session, running, now_s, dt_s)
    _form_next_services(centre, session, now_s)
    if waiting := services.due(session, now_s):
        track_trains(centre)  # they have moved since the last round
    for service in waiting:
        consist = service.working.consist
        room = consist and services.find_room(
            centre.dispatcher, service, consist.root.longest_m, now_s
        )
        if room:
            services.enter(centre.dispatcher, room)
            if service.working.speed_mps:
                services.clear_road(centre.dispatcher, service, room)
            spawn_service(centre, service, services.duty_of(service, 0), room)
            if is_crowded():
                return  # many start on the minute, and each takes a part of a frame


def _form_next_services(centre: SignalCentre, session: Session, now_s: float) -> None:
    ended = [(e, d) for e, d in esper.get_component(Duty) if d.finished_s is not None and d.leaves]
    for entity, duty in by_id(ended):
        if not esper.entity_exists(duty.train) or duty.train == resource(Player).train:
            continue
        movement = esper.try_component(duty.train, Movement)
        if movement and (formed := next_duty(centre.dispatcher, session, duty, movement, now_s)):
            esper.delete_entity(entity, immediate=True)
            set_doors(duty.train, False)
            hand_over(formed[0], duty.train, formed[1])


def spawn_service(
    centre: SignalCentre,
    service: Service,
    duty: Duty,
    movement: Movement,
    cars: list[CarPlan] | None = None,
) -> int:
    """A full train in the place of a movement, with its authority. Raises ValueError.

    `cars`, from the leading one and with their tags, stand in for a draw of its consist.
    """
    layout, working = centre.layout, service.working
    set_points(centre)
    front = layout.place_of(movement.head_point)
    speed_mps = services.safe_speed_mps(layout, movement)
    try:
        if cars or not working.consist:
            entity = spawn_train(
                service.symbol, cars or [], front, speed_mps=speed_mps, heading=movement.direction
            )
        else:
            entity = spawn_consist(
                working.consist, front, speed_mps=speed_mps, heading=movement.direction
            )
    finally:
        take_charge(centre)
    train = esper.component_for_entity(entity, Train)
    for number, car in enumerate(() if cars else train.cars, 1):
        attributes = esper.component_for_entity(car, Car).attributes
        attributes["tags"] = services.tags_of(service, number, attributes)
    if speed_mps:
        esper.component_for_entity(entity, Controls).reverser = 1
    elif not train.cab:
        secure(entity)  # or a grade or the wind would take them away
    hand_over(service, entity, replace(duty, train=entity))
    movement.key, movement.length_m = entity, length_of(entity)
    movement.top_mps = top_mps_of(entity)
    esper.add_component(entity, movement)
    take_charge(centre)
    return entity


def hand_over(service: Service, entity: int, duty: Duty | None = None) -> None:
    """From now on a train runs as `service`."""
    session, working = resource(Session), service.working
    services.note_start(session, service)
    train = esper.component_for_entity(entity, Train)
    train.name = service.symbol
    train.max_speed_mps = min(filter(None, (train.max_speed_mps, working.max_speed_mps)), default=0)
    reform(entity)
    if working.instructions:
        esper.create_entity(duty or services.duty_of(service, entity))
    if service.symbol == session.player:
        resource(Player).train = entity
        resource(Scorecard).par_j = working.energy_j
        if calls := calls_of(service):
            esper.add_component(entity, Timetable(service.symbol, calls))
    elif working.instructions:
        ensure(entity, AutoDriver).active = True


def calls_of(service: Service) -> tuple[Call, ...]:
    """The stops and timed places of a service, for the driver's card."""
    centre, working, ways = current_centre(), service.working, {}
    if centre and working.consist:
        layout, paths = centre.layout, centre.dispatcher.paths
        for start in services.starting_places(layout, service, working.consist.root.longest_m):
            goals, _ = plan_goals(paths, start, working.instructions, 0, lambda _: None)
            ways = {goal.order: layout.sections[goal.sections[0]].direction for goal in goals}
            break
    calls = []
    for order, instruction in enumerate(working.instructions):
        if instruction.berths:
            _, low_km, high_km = instruction.berths[0]
            times = (instruction.arrive_s, instruction.depart_s)
            shifted = (None if time_s is None else time_s + service.shift_s for time_s in times)
            km = high_km if ways.get(order, working.heading) > 0 else low_km
            calls.append(Call(km, instruction.place, *shifted))
    return tuple(calls)
