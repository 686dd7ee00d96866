"""The world's dispatcher, and the entities that show its work: signals and points."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import esper

from components.railway import AspectRules, Movement, SignalBox
from components.route import Links, Points, Route
from components.signal_systems import SignalSystem, Transmitter
from components.signals import Signal, SignalsShown
from components.things import Appearance, Trackside
from systems.core.entities import WORLD, by_id, create_derived, lasting, resource, set_resource
from systems.signalling.aspects import Indication, aspect_of, indications, with_speeds
from systems.signalling.call_on import cars_stand_beyond
from systems.signalling.dispatcher import Dispatcher
from systems.signalling.fitting import head_of, transmitter_sites
from systems.signalling.layout import NOTHING, Layout, Mask
from systems.signalling.sectioning import make_layout
from systems.signalling.stored import number_places
from systems.track.fouling import tracks_beside
from systems.track.junctions import set_lie, throw

PARTED_M = 15.0  # beyond a junction's blades, where it is plain which way its legs go
POST_ROOM_M = 5.5  # between two tracks, for a signal to stand there


@dataclass
class SignalCentre:
    """It follows from the route and the trains' movements, so it is not saved."""

    transient: ClassVar[bool] = True
    dispatcher: Dispatcher
    points: list[Points]  # by junction
    signals: list[Signal]  # by post
    set_for: tuple[Mask, list[int]] | None = None  # the locks and the lie that `points` have
    read_at: int = -1  # the links' revision, when `points` were last read
    shown_for: list[object] = field(default_factory=list)  # the authorities that they show
    cleared: dict[int, Indication] = field(default_factory=dict)  # by post
    # By post, each with its name in the system's file
    transmitters: dict[int, list[tuple[str, Transmitter]]] = field(default_factory=dict)
    by_speed: bool = False  # some aspect depends on the speed through points
    known: dict[int, tuple[object, list[Indication]]] = field(default_factory=dict)  # by train

    @cached_property
    def layout(self) -> Layout:
        return self.dispatcher.layout


@lasting
def current_centre() -> SignalCentre | None:
    """None in a world without a route, or one whose new route has yet to be laid out."""
    centre = esper.try_component(WORLD, SignalCentre)
    return centre if centre and centre.layout.route is esper.try_component(WORLD, Route) else None


def open_centre() -> SignalCentre:
    """Cuts the world's route into sections, and puts up its signals."""
    route, box, shown = resource(Route), resource(SignalBox), resource(SignalsShown)
    layout = make_layout(route, route.signalling != "none" or box.needs_signals)
    by_junction = {points.junction: points for _, points in esper.get_component(Points)}
    centre = SignalCentre(
        Dispatcher(layout, box, resource(AspectRules)),
        [by_junction[junction] for junction in route.junctions],
        _signals(layout),
    )
    for entity in shown.entities:
        esper.delete_entity(entity, immediate=True)
    shown.entities = [create_derived(signal) for signal in centre.signals]
    set_resource(centre)
    number_places(layout)
    take_charge(centre)
    for movement in centre.dispatcher.interlocking.movements:
        centre.dispatcher.interlocking.count_uncleared(movement)
    repaint(centre)
    return centre


@lasting
def _movements() -> list[Movement]:
    return [movement for _, movement in by_id(esper.get_component(Movement))]


def take_charge(centre: SignalCentre) -> None:
    centre.dispatcher.take_charge(_movements().copy())


def _signals(layout: Layout) -> list[Signal]:
    signals, points = [], [post.point - 0.6 for post in layout.posts]
    places = [layout.place_of(point) for point in points]
    beside = tracks_beside(layout.route, places, POST_ROOM_M)
    for post, point, place, taken in zip(layout.posts, points, places, beside, strict=True):
        index = layout.section_at(point)
        section = layout.sections[index]
        indicator = post.kind == "main" and layout.has_choice(index)
        # On the system's side, unless another track is close there and the other is clear
        usual = 1 if layout.route.placing.side == "left" else -1
        side = place.direction * (-usual if taken == {usual} else usual)
        where = section.km_at(point), section.track, side
        signals.append(Signal(post.name, place, post.kind, *where, indicator))
    return signals


def _parts_to(layout: Layout, section: int, onto: int) -> int:
    """+1 if a diverging road goes to the left of the normal one, else -1."""
    legs = (layout.sections[leg] for leg in (layout.sections[section].links[0].section, onto))
    normal, other = (layout.pose_of(leg.entry + min(PARTED_M, leg.length_m / 2)) for leg in legs)
    across = (other.y - normal.y) * math.cos(normal.heading)
    return 1 if across > (other.x - normal.x) * math.sin(normal.heading) else -1


def repaint(centre: SignalCentre) -> None:
    """Gives every signal its aspect afresh, as after a change of the rules."""
    centre.dispatcher.rules = resource(AspectRules)
    _fit(centre)
    for number in range(len(centre.signals)):
        _show(centre, Indication(number, 0.0))
    centre.shown_for, centre.cleared, centre.known = [], {}, {}
    resource(SignalsShown).revision += 1
    show_signals(centre)


def _fit(centre: SignalCentre) -> None:
    """Puts up the system's heads and transmitters. Signals that give a speed are `Trackside`."""
    layout, system, shown = centre.layout, resource(SignalSystem), resource(SignalsShown)
    aspects = centre.dispatcher.rules.aspects
    centre.by_speed = bool(system.speeds_mps) or any(
        a.junction_in or a.speed_mps or a.next_mps for a in aspects
    )
    for number, (entity, signal) in enumerate(zip(shown.entities, centre.signals, strict=True)):
        signal.head = head_of(layout, system, number, signal)
        if system.gives_speeds:
            esper.add_component(entity, Trackside(signal.place, signal.name))
        elif esper.has_component(entity, Trackside):
            esper.remove_component(entity, Trackside)
    for entity in filter(esper.entity_exists, shown.transmitters):
        esper.delete_entity(entity, immediate=True)
    shown.transmitters, centre.transmitters = [], {}
    for spec, point, speed_mps, number in transmitter_sites(layout, system, centre.signals):
        transmitter = Transmitter(spec.sends, True, speed_mps)
        if number >= 0:
            transmitter.signal = shown.entities[number]
            centre.transmitters.setdefault(number, []).append((spec.name, transmitter))
        thing = Trackside(layout.place_of(point), spec.name, left_m=spec.left_m)
        looks = [Appearance(spec.model)] if spec.model else []
        shown.transmitters.append(create_derived(thing, transmitter, *looks))


def _indications(centre: SignalCentre, movement: Movement, authority: object) -> list[Indication]:
    """Of the signals that are off for a train, worked out again only when its authority changes."""
    if centre.known.get(movement.key, (None,))[0] != authority:
        found = indications(centre.layout, movement)
        if found and centre.layout.sections[movement.held[-1]].guard is None:
            dispatcher = centre.dispatcher
            leg = dispatcher.progress(movement)[1]
            if cars_stand_beyond(dispatcher.interlocking, dispatcher.paths, movement, leg):
                found = indications(centre.layout, movement, occupied=True)
        if centre.by_speed:
            found = with_speeds(centre.layout, movement, found, resource(SignalSystem).speeds_mps)
        off = [one._replace(to_end_m=0.0) for one in found if one.blocks]
        centre.known[movement.key] = authority, off
    return centre.known[movement.key][1]


def show_signals(centre: SignalCentre) -> None:
    movements = centre.dispatcher.interlocking.movements
    authorities: list[object] = [(m.uncleared, m.call_on, m.held[m.head :]) for m in movements]
    if authorities == centre.shown_for:
        return
    cleared = {
        found.signal: found
        for movement, authority in zip(movements, authorities, strict=True)
        for found in _indications(centre, movement, authority)
    }
    centre.known = {movement.key: centre.known[movement.key] for movement in movements}
    for number in cleared if (failed := centre.dispatcher.box.failed) else ():
        if centre.signals[number].name in failed:
            cleared[number] = Indication(number, 0.0, passable=True)
    for number in centre.cleared.keys() | cleared.keys():
        if cleared.get(number) != centre.cleared.get(number):
            _show(centre, cleared.get(number, Indication(number, 0.0)))
            resource(SignalsShown).revision += 1
    centre.shown_for, centre.cleared = authorities, cleared


def _show(centre: SignalCentre, found: Indication) -> None:
    signal, layout = centre.signals[found.signal], centre.layout
    aspect = aspect_of(centre.dispatcher.rules, signal.kind, found, signal.head)
    signal.aspect, signal.meaning, signal.lamps = aspect.name, aspect.meaning, aspect.lamps
    signal.proceed, signal.warns = signal.kind != "main" or found.blocks > 0, aspect.warns
    signal.flashing, signal.arms_rad = aspect.flashing, aspect.arms_rad
    signal.authorised = signal.proceed or found.passable
    shows_speed = bool(resource(SignalSystem).speeds_mps)
    signal.points_mps, signal.points_m = (
        found.speed_mps if shows_speed else math.inf,
        found.points_m,
    )
    signal.next_mps = found.next_mps if shows_speed and aspect.next_mps else math.inf
    signal.limit_mps = aspect.limit_mps or math.inf
    signal.slow_to_mps = aspect.slow_to_mps or math.inf
    signal.speed_mps = min(signal.points_mps, signal.limit_mps)
    for name, transmitter in centre.transmitters.get(found.signal, ()):
        transmitter.live = name in aspect.live
    signal.junction, signal.road = 0, ""
    if found.parts_at >= 0:
        signal.junction = _parts_to(layout, found.parts_at, found.parts_to)
        signal.road = layout.track_name(found.leads_to)


def read_points(centre: SignalCentre) -> list[int]:
    """The junctions that were thrown by hand, or run through, since they were last set."""
    box, revision = centre.dispatcher.box, resource(Links).revision
    if revision == centre.read_at:
        return []
    centre.read_at = revision
    lie = [points.lie for points in centre.points]
    if lie == box.lie:
        return []
    moved = [n for n, (now, was) in enumerate(zip(lie, box.lie, strict=False)) if now != was]
    box.lie[:], centre.set_for = lie, None
    box.wishes.update({junction: lie[junction] for junction in moved})
    return moved


def set_points(centre: SignalCentre) -> None:
    """Moves and locks the points. A player who has the line alone may always throw them."""
    dispatcher, lies = centre.dispatcher, centre.dispatcher.box.lie
    locked = NOTHING.union(
        *[
            centre.layout.mask_of(movement.held)
            for movement in dispatcher.interlocking.movements
            if movement.goals and not (movement.manual and dispatcher.alone)
        ]
    )
    if centre.set_for == (locked, lies):
        return
    alike = centre.set_for and centre.set_for[1] == lies
    changed = locked ^ centre.set_for[0] if centre.set_for and alike else range(len(lies))
    centre.set_for = (locked, lies.copy())
    for number in (number for number in changed if number < len(lies)):
        points = centre.points[number]
        points.locked = number in locked
        if points.lie != lies[number]:
            (throw if number in dispatcher.box.moving else set_lie)(points, lies[number])
