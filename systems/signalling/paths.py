"""Which paths lead to a train's goals, and where it would stand at the end of each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from components.railway import Goal, Movement
from systems.signalling.lanes import places_in, standoff_m
from systems.signalling.layout import NOTHING, Block, Layout, Link, Mask, Refuge
from systems.signalling.refuges import refuge_at
from systems.signalling.search import Reached, Search, cost_of

DETOUR_M = 2500.0  # a path that costs this much more than the best is not used
LEADS_NOWHERE_M = 10 * DETOUR_M  # added for a goal's section with no good path on to the next
MOST_CACHED = 60_000
MOST_SEARCHED = 1_500_000  # sections, over all of the searches that are kept
TURNS_SHORT_M = 5.0  # and 2% of its length: the most that a train stops short of its mark
LONGEST_STRIDE = 30  # blocks
FORESEEN_BLOCKS = 300


@dataclass(eq=False, slots=True)
class Leg:
    """A goal, the search back from it, and the next leg.

    The search gives the metres from each section's exit to this goal's mark, and with `base` the
    cost of the whole journey on. Legs that end alike share one.
    """

    goal: Goal
    search: Search
    then: "Leg | None"
    base: float
    ends: frozenset[int]  # the sections in which the rest of the journey turns or ends


@dataclass(eq=False, slots=True)
class Standing:
    """A train as it would stand at the end of an authority, with the journey that it has left."""

    length_m: float
    leaves: bool
    direction: int
    berth: tuple[int, ...]  # from its rear to its front
    leg: Leg | None
    mask: Mask
    layout: Layout = field(repr=False)
    lane: range | None  # that its front is in, if it has only to follow on through it
    detours_m: list[float] = field(default_factory=list, repr=False)  # of each of its moves
    stride: "tuple[Block, Standing] | None" = field(default=None, repr=False)
    ways: dict[bool, Mask] = field(default_factory=dict, repr=False)
    moves: "list[tuple[Block, Standing]] | None" = field(default=None, repr=False)
    timelines: dict[float, dict[int, float]] = field(default_factory=dict, repr=False)
    _refuge: Refuge | Literal[False] | None = field(default=False, repr=False)

    @property
    def refuge(self) -> Refuge | None:
        """If all of it is in one. Few are ever asked, and the first asking is slow."""
        if self._refuge is False:
            layout, berth = self.layout, self.berth
            plain = all(layout.sections[section].piece for section in berth)
            sheltered = plain and all(refuge_at(layout, section) for section in berth)
            self._refuge = refuge_at(layout, berth[-1]) if sheltered else None
        return self._refuge


class Paths:
    """Everything here follows from the layout, and is kept only to save working it out again."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.line_ends: dict[int, Goal | None] = {}  # see line_ends.py
        self._forget()

    def _forget(self) -> None:
        self._legs: dict[tuple[object, ...], Leg] = {}
        self._journeys: dict[int, tuple[tuple[Goal, ...], Leg | None]] = {}  # by the goals' id
        self._searches: dict[tuple[Reached, ...], Search] = {}
        self._stands: dict[tuple[object, ...], Standing] = {}
        self._settled: dict[tuple[object, ...], Standing] = {}

    def leg_of(self, goals: tuple[Goal, ...]) -> Leg | None:
        if known := self._journeys.get(id(goals)):
            return known[1]
        leg = None
        for goal in reversed(goals):
            key = (goal.direction, goal.sections, goal.marks, goal.partner, leg)
            leg = self._legs.get(key) or self._legs.setdefault(key, self._leg(goal, leg))
        if len(self._journeys) > MOST_CACHED // 100:
            self._journeys.clear()
        self._journeys[id(goals)] = goals, leg
        return leg

    def _leg(self, goal: Goal, then: Leg | None) -> Leg:
        layout, costs, base = self.layout, dict.fromkeys(goal.sections, 0.0), 0.0
        if then:
            turns = then.goal.direction != goal.direction
            leaving = {layout.back(s) if turns else s: s for s in goal.sections}
            if onward := then.search.nearest(leaving, 2 * DETOUR_M):
                costs, least = dict.fromkeys(goal.sections, LEADS_NOWHERE_M), onward[0].cost
                costs.update({leaving[at.section]: round(at.cost - least) for at in onward})
                base = then.base + least
        starts = tuple(
            Reached(costs[section], section, mark - layout.sections[section].exit, -1)
            for section, mark in zip(goal.sections, goal.marks, strict=True)
        )
        if starts not in self._searches:
            if sum(map(len, self._searches.values())) > MOST_SEARCHED:
                self._forget()
            self._searches[starts] = Search(layout, starts, backward=True)
        ends = then.ends if then else frozenset[int]()
        if then is None or then.goal.direction != goal.direction or goal.partner:
            ends = ends.union(goal.sections)
        return Leg(goal, self._searches[starts], then, base, ends)

    def best_link(self, section: int, leg: Leg) -> Link | None:
        """The first step of the cheapest path on from a section; None at the goal, or with none."""
        found = leg.search.reach(section)
        return self.layout.link(section, found.via) if found and found.via >= 0 else None

    def cost_by(self, start: int, block: Block, leg: Leg, most_m: float = DETOUR_M) -> float:
        """The cost of the rest of the journey by way of a block; infinite if that is a detour."""
        at_most, spent = leg.base + leg.search.cost(start) + most_m, 0.0
        for section in block.sections:
            spent += cost_of(self.layout, self.layout.link(start, section))
            start = section
            if section in leg.goal.sections:
                break
        return spent + leg.base + leg.search.cost(start, at_most - spent - leg.base)

    def _beyond_goals(self, block: Block, leg: Leg) -> float:
        """What a block adds by its choices after it has passed goals; infinite for a detour."""
        added = 0.0
        for index, section in enumerate(block.sections):
            if section in leg.goal.sections:
                then, rest = leg.then, block.sections[index + 1 :]
                while (
                    then
                    and then.goal.direction == leg.goal.direction
                    and section in then.goal.sections
                ):
                    then = then.then
                if then and then.goal.direction == leg.goal.direction and rest:
                    onward, best = (
                        Block(rest, (), NOTHING, ()),
                        then.base + then.search.cost(section),
                    )
                    if best < math.inf:
                        added = self.cost_by(section, onward, then) - best
                        added += self._beyond_goals(onward, then)
                break
        return added

    def _best_block(self, start: int, leg: Leg) -> Block | None:
        """In a great throat, the layout's own list of blocks may lack it."""
        links: list[Link] = []
        on: Leg | None = leg
        while not links or (block := self.layout.block_of(links)) is None:
            while on and start in on.goal.sections:
                on = on.then if on.then and on.then.goal.direction == on.goal.direction else None
            if not self.layout.sections[start].links:
                return None
            links.append((on and self.best_link(start, on)) or self.layout.sections[start].links[0])
            start = links[-1].section
        return block

    def moves(self, stand: Standing) -> list[tuple[Block, Standing]]:
        """The blocks that a train may be given from where it stands, the best first."""
        if stand.moves is None:
            start, stand.moves, leg = stand.berth[-1], [], stand.leg
            if leg and leg.search.reach(start):
                blocks = self.layout.blocks(start)
                best = self._best_block(start, leg) if len(blocks) > 1 else None
                blocks += (best,) if best and best not in blocks else ()
                # One that has turned may have been counted on to go back the way that it came.
                most_m = DETOUR_M if self.layout.sections[start].ends_block else LEADS_NOWHERE_M
                costs = [self.cost_by(start, block, leg, most_m) for block in blocks]
                for number, block in enumerate(blocks):
                    if costs[number] < math.inf and len(blocks) > 1:
                        costs[number] += self._beyond_goals(block, leg)
                for cost, number in sorted(zip(costs, range(len(blocks)), strict=True)):
                    block = blocks[number]
                    if cost < math.inf and not self.layout.fouls_itself(stand.berth, block):
                        stand.moves.append((block, self.after(stand, block)))
                        stand.detours_m.append(cost - min(costs))
        return stand.moves

    def strides(self, stand: Standing) -> list[tuple[Block, Standing]]:
        """Its moves; but blocks that give no choice, up to a lane or a coupling, are one."""
        moves = self.moves(stand)
        if len(moves) != 1 or moves[0][0].lanes or (stand.leg and stand.leg.goal.partner):
            return moves
        if stand.stride is None:
            masks, at = [moves[0][0].mask], moves[0][1]
            while len(masks) < LONGEST_STRIDE and at.leg and not at.leg.goal.partner:
                if len(onward := self.moves(at)) != 1 or onward[0][0].lanes:
                    break
                masks, at = [*masks, onward[0][0].mask], onward[0][1]
            stand.stride = Block((), (), NOTHING.union(*masks), ()), at
        return [stand.stride]

    def way_of(self, stand: Standing, to_lane: bool) -> Mask:
        """The track of a train's best path: to its end, or only until it is in a lane."""
        if to_lane not in stand.ways:
            masks, at = [stand.mask], stand
            while len(masks) < FORESEEN_BLOCKS and not (to_lane and at.lane) and self.moves(at):
                block, at = self.moves(at)[0]
                masks.append(block.mask)
            stand.ways[to_lane] = NOTHING.union(*masks)
        return stand.ways[to_lane]

    def after(self, stand: Standing, block: Block) -> Standing:
        trail = stand.berth + block.sections
        figures = (stand.length_m, stand.leaves)
        return self._settle(figures, stand.direction, trail, len(stand.berth), stand.leg)

    def stand_of(self, movement: Movement, block: Block | None = None) -> Standing:
        """Where a train will be once it has used its authority, and `block` too if one is given."""
        if len(self._stands) > MOST_CACHED:
            self._forget()
        elif len(self._settled) > MOST_CACHED // 10:  # these are soon found again among the others
            self._settled.clear()
        trail = (*movement.held, *block.sections) if block else tuple(movement.held)
        figures, leg = (movement.length_m, movement.leaves), self.leg_of(movement.goals)
        if leg is None:  # parked, and so where it is
            return self._stand(figures, movement.direction, trail, None)
        key = (figures, movement.direction, trail, leg)
        if (stand := self._settled.get(key)) is None:
            stand = self._settled[key] = self._settle(figures, movement.direction, trail, 0, leg)
        return stand

    def _settle(
        self,
        figures: tuple[float, bool],
        direction: int,
        trail: Sequence[int],
        first_new: int,
        leg: Leg | None,
    ) -> Standing:
        """Ticks off the goals along a trail. A train turns round where the next is behind it."""
        needed_m = figures[0]
        for index in range(first_new, len(trail)):
            section = trail[index]
            while leg and leg.goal.direction == direction and section in leg.goal.sections:
                mark, leg = leg.goal.marks[leg.goal.sections.index(section)], leg.then
                if leg is None or leg.goal.direction != direction:  # it stops short of the signal
                    needed_m += self.layout.sections[section].exit - mark
                    needed_m += self.layout.length_of(trail[index + 1 :])
        if leg and leg.goal.direction != direction:  # its rear will lead, so must be well placed
            needed_m += TURNS_SHORT_M + 0.02 * figures[0]
        else:
            needed_m += 2 * standoff_m(figures[0], self.layout.sections[trail[-1]].on_sight)
        rear = len(trail)
        while rear > 0 and needed_m > 0:
            rear -= 1
            needed_m -= self.layout.sections[trail[rear]].length_m
        berth = tuple(trail[rear:])
        if leg and leg.goal.direction != direction:
            direction, berth = -direction, tuple(self.layout.turned(berth))
            if set(berth) & set(leg.goal.sections):
                return self._settle(figures, direction, berth, 0, leg)
        return self._stand(figures, direction, berth, leg)

    def _stand(
        self, figures: tuple[float, bool], direction: int, berth: tuple[int, ...], leg: Leg | None
    ) -> Standing:
        key = (figures, direction, berth, leg)
        if key not in self._stands:
            layout = self.layout
            mask, lane = layout.mask_of(berth), self._lane(figures, direction, berth[-1], leg)
            self._stands[key] = Standing(*figures, direction, berth, leg, mask, layout, lane)
        return self._stands[key]

    def _lane(
        self, figures: tuple[float, bool], direction: int, front: int, leg: Leg | None
    ) -> range | None:
        """None if the train will turn, couple or stay in the lane, or would fill it alone."""
        lane = self.layout.sections[front].lane
        if not (leg and lane and front in lane) or places_in(self.layout, lane, figures[0]) < 2:
            return None
        while leg and (within := [s for s in leg.goal.sections if front < s <= lane[-1]]):
            goes_on = leg.then.goal.direction == direction if leg.then else figures[1]
            if leg.goal.partner or not goes_on:
                return None
            front, leg = within[0] - 1, leg.then
        return lane
