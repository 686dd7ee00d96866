"""Puts a session's trains on the line as it starts, with the earlier ones already under way."""

from dataclasses import replace

from components.problems import ContentError
from components.railway import Movement
from components.sessions import Service, Session
from components.world import Clock
from systems.consist.expansion import plan_consist
from systems.core.chance import generator
from systems.core.entities import resource
from systems.signalling.centre import SignalCentre
from systems.traffic import services
from systems.traffic.mass_faults import no_room
from systems.traffic.point_mass import PointMassRailway
from systems.traffic.skipping import skip_ahead
from systems.traffic.spawning import spawn_service

LONGEST_LATE_START_S = 6 * 3600.0
BUSY = 20  # with more earlier trains than this, each is taken up at a recent stop
WARM_UP_S = 180.0


def start_trains(centre: SignalCentre, session: Session, file: str) -> None:
    clock = resource(Clock)
    earlier = [s for s in services.due(session, clock.start_s - 1) if s.working.instructions]
    if earlier:
        _catch_up(centre, session, earlier, file)
    present = [
        service
        for service in services.due(session, clock.start_s)
        if service.symbol == session.player
        or service.working.start_s is None
        or not service.working.instructions
    ]
    # All are in their places before any is given a road, so that none takes another's track.
    movements = [_place(centre, service) for service in present]
    for service, movement in zip(present, movements, strict=True):
        if service.working.speed_mps:
            services.clear_road(centre.dispatcher, service, movement)
    for service, movement in zip(present, movements, strict=True):
        try:
            spawn_service(centre, service, services.duty_of(service, 0), movement)
        except ValueError as error:
            cause = f"{service.symbol} cannot start there: {error}"
            raise ContentError(file, service.working.line, cause) from None


def _catch_up(centre: SignalCentre, session: Session, earlier: list[Service], file: str) -> None:
    """Runs the earlier trains as point masses, until the player's can start too."""
    clock = resource(Clock)
    if len(earlier) > BUSY:
        skip_ahead(centre.dispatcher.paths, session, clock.start_s - WARM_UP_S)
        earlier = services.due(session, clock.start_s)
    timed = [
        service
        for service in session.services
        if service.symbol == session.player
        or service.working.start_s is not None
        or service.working.trigger
    ]
    first_s = min(service.due_s or 0.0 for service in earlier) if earlier else clock.start_s
    parked = [
        replace(service, due_s=first_s)
        for service in services.due(session, clock.start_s)
        if not service.working.instructions and not any(service is other for other in timed)
    ]
    trial = replace(session, services=parked + timed)
    rules, paths, chance = centre.dispatcher.rules, centre.dispatcher.paths, generator("delays")
    railway = PointMassRailway(centre.layout, rules, trial, first_s, chance, plan_consist, paths)
    # Each step looks through the services, and most of a day's are still to come.
    trial.services = [s for s in trial.services if s.formed_from or (s.due_s or 0) <= clock.start_s]
    railway.run(clock.start_s)
    trial.services = [s for s in parked + timed if s.symbol not in trial.started]
    railway.now_s = max(railway.now_s, clock.start_s)
    railway.start_due()
    while any(service.symbol == session.player for service in trial.services):
        if railway.report.faults or railway.now_s > clock.start_s + LONGEST_LATE_START_S:
            own = next(service for service in trial.services if service.symbol == session.player)
            why = no_room(railway.dispatcher, own, railway.now_s)
            raise ContentError(file, own.working.line, f"{session.player} cannot start: {why}")
        railway.step()
        railway.start_due()
    clock.start_s = railway.now_s if session.player else clock.start_s
    session.services = [s for s in session.services if s.symbol not in trial.started]
    centre.dispatcher.box.lie[:] = railway.dispatcher.box.lie
    for mass in railway.masses:
        spawn_service(centre, mass.service, mass.duty, mass.movement, mass.leading_first())


def _place(centre: SignalCentre, service: Service) -> Movement:
    """A train that is there from the start needs only room, not the dispatcher's leave."""
    assert service.working.consist
    dispatcher, length_m = centre.dispatcher, service.working.consist.root.longest_m
    movement = min(
        services.starting_places(centre.layout, service, length_m),
        key=lambda place: bool(dispatcher.interlocking.holders(centre.layout.mask_of(place.held))),
    )
    movement.key += len(dispatcher.interlocking.movements)
    services.give_goals(dispatcher, service, movement, resource(Clock).start_s)
    services.enter(dispatcher, movement)
    return movement
