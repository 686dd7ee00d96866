"""Saves name sections and signals by their places, since each opening numbers them afresh."""

import esper

from components.railway import Goal, Movement, SavedAuthority, SavedGoal, SavedStops, SignalBox
from systems.core.entities import WORLD, resource
from systems.signalling.layout import Layout

INSET_M = 0.01  # from a section's end, to be sure of lying in it


def as_places(layout: Layout) -> list[tuple[int, object]]:
    """The components that a snapshot holds in place of the numbers, each with its entity."""
    saved: list[tuple[int, object]] = []
    before = layout.memo.get(("saved goals",), {})  # most are still there the next time
    known = layout.memo["saved goals",] = {}
    for train, movement in esper.get_component(Movement):
        held = map(layout.sections.__getitem__, movement.held)
        stretches = tuple([(float(section.entry), float(section.exit)) for section in held])
        goals = tuple([before.get(goal) or _saved_goal(layout, goal) for goal in movement.goals])
        known.update(zip(movement.goals, goals, strict=True))
        saved.append((train, SavedAuthority(stretches, goals)))
    if stops := sorted(resource(SignalBox).at_stop):
        saved.append((WORLD, SavedStops(tuple(layout.posts[number].point for number in stops))))
    return saved


def _saved_goal(layout: Layout, goal: Goal) -> SavedGoal:
    within = tuple(
        min(max(mark, layout.sections[at].entry + INSET_M), layout.sections[at].exit - INSET_M)
        for at, mark in zip(goal.sections, goal.marks, strict=True)
    )
    return SavedGoal(goal.direction, within, goal.marks, goal.order, goal.partner)


def number_places(layout: Layout) -> None:
    """Takes those components off a restored world, and gives it the numbers of `layout`."""
    for train, (movement, saved) in list(esper.get_components(Movement, SavedAuthority)):
        esper.remove_component(train, SavedAuthority)
        held: list[int] = []
        for low, high in saved.stretches:
            first, last = layout.section_at(low + INSET_M), layout.section_at(high - INSET_M)
            held += range(first + (held[-1:] == [first]), last + 1)
        movement.held, head = held, layout.section_at(movement.head_point)
        movement.head = held.index(head) if head in held else 0
        movement.goals = tuple(
            Goal(g.direction, tuple(map(layout.section_at, g.within)), g.marks, g.order, g.partner)
            for g in saved.goals
        )
    for _, stops in list(esper.get_component(SavedStops)):
        esper.remove_component(WORLD, SavedStops)
        for point in stops.signals:
            distances = {
                number: abs(post.point - point)
                for number, post in enumerate(layout.posts)
                if post.kind == "main"
            }
            resource(SignalBox).at_stop.add(min(distances, key=distances.__getitem__))
