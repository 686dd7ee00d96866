"""When a train may be signalled into a block where another stands."""

from components.railway import Movement
from systems.signalling.interlocking import Interlocking
from systems.signalling.layout import Block, Layout
from systems.signalling.paths import Leg, Paths

LONGEST_ROAD_M = 3000.0  # of a yard; it also ends the search round a circle


def may_call_on(
    layout: Layout,
    movement: Movement,
    leg: Leg | None,
    block: Block,
    holders: list[Movement],
    alone: bool,
) -> bool:
    """To couple up, to share a platform with parked cars, or for the player, towards them."""
    parked = not any(other.goals for other in holders)
    if leg and leg.goal.partner in (other.key for other in holders):
        return all(other.key == leg.goal.partner or not other.goals for other in holders)
    own = {*block.sections, *layout.turned(block.sections)}
    in_line = [other for other in holders if not own.isdisjoint(other.held)]
    if movement.manual and (alone or movement.asked):
        junctions = frozenset(junction for junction, _ in block.settings)
        across = (junctions.isdisjoint(layout.mask_of(o.held)) for o in holders if o not in in_line)
        return parked and (movement.asked or not any(across))
    if leg is None or (leg.then and leg.then.goal.direction == leg.goal.direction):
        return False
    goal = {*leg.goal.sections, *layout.turned(leg.goal.sections)} & own
    return parked and all(not (o.leaves or goal.isdisjoint(o.held)) for o in holders)


def cars_stand_beyond(
    interlocking: Interlocking, paths: Paths, movement: Movement, leg: Leg | None
) -> bool:
    """Whether cars are parked past the end of a train's authority, with no signal between.

    On sight a train is given a road piece by piece, so it passes the last signal long before it
    is called on. Trams are left out: they always follow each other so.
    """
    layout, number, gone_m, road = interlocking.layout, movement.held[-1], 0.0, set[int]()
    guided = leg if leg and leg.goal.direction == movement.direction else None
    while (section := layout.sections[number]).guard is None and gone_m < LONGEST_ROAD_M:
        best = paths.best_link(number, guided) if guided and len(section.links) > 1 else None
        link = best or layout.link_as_set(number, interlocking.box.lie)
        if link is None or layout.route.tracks[section.track].mode != "rail":
            break
        number, gone_m = link.section, gone_m + section.length_m
        road |= {number, layout.back(number)}
    partner = leg.goal.partner if leg else None
    parked = (o for o in interlocking.movements if not o.goals or o.key == partner)
    return bool(road) and any(o is not movement and not road.isdisjoint(o.held) for o in parked)
