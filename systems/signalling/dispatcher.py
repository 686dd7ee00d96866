"""The dispatcher: gives each train its next block in good time, if that is safe and its turn.

It works on `Movement`s alone, so it is the same for full trains and for point masses.
"""

from collections.abc import Iterator

from components.railway import CLASSES, CREWS_HOLDS, AspectRules, Goal, Hold, Movement, SignalBox
from systems.signalling.aspects import warning_m
from systems.signalling.call_on import may_call_on
from systems.signalling.interlocking import (
    STANDING_MPS,
    Interlocking,
    distance_before,
    is_held,
)
from systems.signalling.lanes import standoff_m
from systems.signalling.layout import Block, Layout, Link
from systems.signalling.paths import DETOUR_M, Leg, Paths, Standing
from systems.signalling.priority import gives_way_to, will_wait
from systems.signalling.proof import Stands
from systems.signalling.safety import Safety, is_moving_up

SIGHTING_M = 700.0  # signals clear before the driver is this near, or
SIGHTING_S = 35.0  # this long before they are reached
LEAST_AHEAD_S = 150.0
FAR_M = 100_000.0  # bounds an authority round a circle that has no signals
ON_SIGHT_S, ON_SIGHT_MPS2 = 10.0, 0.35  # a train on sight is given room to stop gently
TRAM_M, TRAM_MPS2 = 100.0, 0.7  # and one as short as this needs less
# A goods train's brakes are slower still. It is given room for them up to a yard's speed.
GOODS_S, GOODS_MPS2, YARD_MPS = 25.0, 0.12, 7.0
WRONG_LINE_AFTER_S = 120.0  # until then a train waits its turn, not to go the wrong or long way
UNPROVED_AFTER_S = 60.0  # see Safety.objector
LONGEST_HELD_S = 1500.0  # for a higher class; after this a train goes as soon as it safely can
WISH_KEPT_S = 60.0  # a route that the player chose is given up if it is refused for this long


class Dispatcher:
    def __init__(
        self, layout: Layout, box: SignalBox, rules: AspectRules, paths: Paths | None = None
    ) -> None:
        self.layout, self.box, self.rules = layout, box, rules
        self.paths = paths or Paths(layout)
        self.safety = Safety(self.paths)
        self.interlocking = Interlocking(layout, box, [])
        self.alone = True  # no more than one train has anywhere to go
        self.talking_past = ""  # a failed signal, only while a train at it is being served

    def take_charge(self, movements: list[Movement]) -> None:
        """`movements` are all the trains on the line, in the order of their keys."""
        self.interlocking.movements = movements
        self.alone = len(movements) < 2 or sum(bool(other.goals) for other in movements) < 2

    def dispatch(self, dt_s: float) -> None:
        for _ in self.dispatch_in_parts(dt_s):
            pass

    def dispatch_in_parts(self, dt_s: float) -> Iterator[None]:
        """It yields after each train."""
        for movement in self._begin_round(dt_s):
            self._take_turn(movement, dt_s)
            yield

    def line_up(self, dt_s: float) -> None:
        """As `dispatch`, but the trains that want more road are left in order for `serve_next`."""
        self.box.queue = []
        for movement in self._begin_round(dt_s):
            if movement.call_on or self._wants_more(movement):
                self.box.queue.append(movement.key)
            else:
                self._take_turn(movement, dt_s, wants_more=False)

    def serve_next(self, dt_s: float) -> None:
        if movement := self._train(self.box.queue.pop(0)):
            self._take_turn(movement, dt_s)

    def _begin_round(self, dt_s: float) -> list[Movement]:
        self.interlocking.wait_for_points(dt_s)
        running = [m for m in self.interlocking.movements if m.goals or m.asked or m.hold]
        return sorted(running, key=lambda m: (m.priority, -m.waited_s))

    def _take_turn(self, movement: Movement, dt_s: float, wants_more: bool = True) -> None:
        self.serve(movement, wants_more)
        if movement.uncleared and not dt_s and movement.speed_mps > STANDING_MPS:
            self.interlocking.hurry_points(movement)
        if is_held(self.layout, movement):
            movement.waited_s += dt_s

    def serve(self, movement: Movement, wants_more: bool = True) -> None:
        crews = movement.hold if movement.hold and movement.hold.reason in CREWS_HOLDS else None
        movement.hold = None
        if movement.call_on and self.interlocking.obstacle(movement)[1] is None:
            movement.call_on = False  # the train that it was called on to has gone
        while wants_more and self._wants_more(movement) and self._extend(movement):
            movement.waited_s, movement.hold, movement.asked = 0.0, None, False
            movement.warning_m = warning_m(self.layout, self.rules, movement)
        movement.asked, movement.hold = False, movement.hold or crews

    def objector(self, movement: Movement) -> Movement | None:
        """What stops a train from appearing: one on its track, or one it would be stuck with."""
        if holders := self.interlocking.holders(self.layout.mask_of(movement.held)):
            return holders[0]
        key = self.safety.objector(self.stands(), movement.key, self.paths.stand_of(movement))
        return None if key is None else self._train(key) or movement

    def _train(self, key: int) -> Movement | None:
        return next((other for other in self.interlocking.movements if other.key == key), None)

    def restore_authority(self, movement: Movement, point: float) -> None:
        """Gives a train back its road as far as a point: it may be too fast to stop sooner."""
        section = self.layout.section_at(point)
        leg = self.paths.leg_of((Goal(movement.direction, (section,), (point,)),))
        while leg and section not in movement.held and leg.search.reach(movement.held[-1], FAR_M):
            start = movement.held[-1]
            best = min(self.layout.blocks(start), key=lambda b: self.paths.cost_by(start, b, leg))
            if not self.interlocking.set_route(movement, best):
                break
        self.interlocking.hurry_points(movement)
        movement.warning_m = warning_m(self.layout, self.rules, movement)

    def stands(self) -> Stands:
        return {other.key: self.paths.stand_of(other) for other in self.interlocking.movements}

    def _wants_more(self, movement: Movement) -> bool:
        last = self.layout.sections[movement.held[-1]]
        if movement.call_on or not last.links or not (movement.goals or movement.asked):
            return False
        if movement.asked:
            return True
        if distance_before(self.layout, movement, len(movement.held)) > self._reach_m(movement):
            return False
        if movement.manual and not last.ends_block:
            return True
        covered, leg = self.progress(movement)
        if leg is None or leg.goal.direction != movement.direction:
            return movement.manual and leg is not None and not covered
        return covered <= movement.passable

    def _reach_m(self, movement: Movement) -> float:
        """How far ahead of a train its authority is kept."""
        last, speed_mps = self.layout.sections[movement.held[-1]], movement.speed_mps
        if last.guard is not None and not last.on_sight:
            seen_m = max(movement.warning_m, 2 * self.layout.posts[last.guard].braking_m)
            return max(seen_m + max(SIGHTING_M, SIGHTING_S * speed_mps), LEAST_AHEAD_S * speed_mps)
        if last.ends_block:
            rate_mps2 = TRAM_MPS2 if movement.length_m < TRAM_M else ON_SIGHT_MPS2
            stopping_m = speed_mps * (ON_SIGHT_S + speed_mps / (2 * rate_mps2))
            is_rail = self.layout.route.tracks[last.track].mode == "rail"
            if is_rail and movement.priority >= CLASSES["freight"]:
                yard_mps = min(speed_mps, YARD_MPS)
                stopping_m = max(stopping_m, yard_mps * (GOODS_S + yard_mps / (2 * GOODS_MPS2)))
            return stopping_m + 3 * standoff_m(movement.length_m)
        return FAR_M

    def progress(self, movement: Movement) -> tuple[int, Leg | None]:
        """How many of a train's goals its authority reaches, and the first that it does not."""
        covered, leg = 0, self.paths.leg_of(movement.goals)
        for section in movement.held:
            while leg and leg.goal.direction == movement.direction and section in leg.goal.sections:
                covered, leg = covered + 1, leg.then
        return covered, leg

    def _extend(self, movement: Movement) -> bool:
        signal = self.layout.sections[movement.held[-1]].guard
        name = "" if signal is None else self.layout.posts[signal].name
        if signal in self.box.at_stop:
            movement.hold = Hold("at stop")
        elif name in self.box.failed and name != self.talking_past:
            movement.hold = Hold("failed", name)
        elif signal is not None and (other := self.interlocking.obstacle(movement)[1]):
            movement.hold = Hold("obstacle", other.name)
        elif not self._gives_way(movement):
            choices = self._choices(movement)
            near = self.interlocking.around(movement, choices)
            for call_on in (False, True):
                if any(self._grant(near, movement, block, call_on) for block in choices):
                    return True
            movement.hold = movement.hold or Hold("no road")
        return False

    def _gives_way(self, movement: Movement) -> bool:
        if self.alone or movement.waited_s > LONGEST_HELD_S:
            return False
        stand = self.paths.stand_of(movement)
        rival = gives_way_to(self.paths, movement, stand, self.interlocking.movements)
        if rival:
            movement.hold = Hold("priority", rival.name)
        return rival is not None

    def _choices(self, movement: Movement) -> list[Block]:
        """The blocks to try, in order: the player's choice, a loop to wait in, the shortest."""
        stand = self.paths.stand_of(movement)
        moves = self.paths.moves(stand) if stand.direction == movement.direction else []
        if len(moves) > 1 and movement.waited_s < WRONG_LINE_AFTER_S:
            moves = moves[: sum(detour_m <= DETOUR_M for detour_m in stand.detours_m)]
        if len(moves) > 1 and not self.alone:
            moves = self._loop_first(movement, moves)
        planned = [block for block, _ in moves]
        if len(planned) > 1 and self._is_being_cleared(movement, planned[0]):
            del planned[1:]
        elif len(planned) > 1 and self._keeps_its_side(movement, stand):
            wrong_m = self._wrong_line_m(self.paths.moves(stand)[0][0])
            planned = [block for block in planned if self._wrong_line_m(block) <= wrong_m]
        if not (movement.manual or self.box.wishes):
            return planned
        by_hand = self._road_by_hand(movement)
        chosen = any(junction in self.box.wishes for junction, _ in by_hand.choices)
        if movement.manual and (not planned or self._follows_lie(movement)):
            return [by_hand]
        if not chosen or not (movement.manual or by_hand in planned):
            return planned
        patient = self.alone or movement.waited_s < WISH_KEPT_S
        return [by_hand] if patient else [by_hand, *planned]

    def _keeps_its_side(self, movement: Movement, stand: Standing) -> bool:
        """Unless it is to end or turn at its next place, where any platform will do."""
        then = stand.leg.then if stand.leg else None
        if then is None or then.goal.direction != stand.direction:
            return False
        holders = self.interlocking.holders(self.paths.moves(stand)[0][0].mask, movement)
        return movement.waited_s < WRONG_LINE_AFTER_S and all(other.goals for other in holders)

    def _wrong_line_m(self, block: Block) -> float:
        sections = self.layout.sections
        return self.layout.length_of(s for s in block.sections if sections[s].running < 0)

    def _is_being_cleared(self, movement: Movement, block: Block) -> bool:
        """A train follows one that is running on through a block, rather than going round it."""
        return any(
            not set(other.held).isdisjoint(block.sections)
            and other.speed_mps > STANDING_MPS
            and other.held[-1] not in block.sections
            for other in self.interlocking.holders(block.mask, movement)
        )

    def _follows_lie(self, movement: Movement) -> bool:
        return movement.roaming and (movement.setting_back or not self.layout.posts)

    def _loop_first(
        self, movement: Movement, moves: list[tuple[Block, Standing]]
    ) -> list[tuple[Block, Standing]]:
        loops = [move for move in moves[1:] if move[1].refuge]
        if loops and will_wait(self.paths, movement, loops[0][1], self.interlocking.movements):
            return loops + [move for move in moves if move not in loops]
        return moves

    def _road_by_hand(self, movement: Movement) -> Block:
        """The block that obeys the points that the player has set.

        Other facing points lead towards the train's goal. With none to be reached, or while a
        train with the freedom of the line sets back, they stay as they lie.
        """
        layout, lie, wishes = self.layout, self.box.lie, self.box.wishes
        leg = self.progress(movement)[1]
        guided = (
            leg and leg.goal.direction == movement.direction and not self._follows_lie(movement)
        )

        def onward(section: int) -> Link:
            links = layout.sections[section].links
            best = self.paths.best_link(section, leg) if leg and guided and len(links) > 1 else None
            return min(
                links,
                key=lambda link: (
                    sum(wishes.get(junction, way) != way for junction, way in link.settings),
                    link != best,
                    sum(lie[junction] != way for junction, way in link.settings),
                ),
            )

        road = [onward(movement.held[-1])]
        while (block := layout.block_of(road)) is None:
            road.append(onward(road[-1].section))
        return block

    def _grant(self, near: Interlocking, movement: Movement, block: Block, call_on: bool) -> bool:
        no_way_round = call_on and movement.hold == Hold("wreck")
        if no_way_round or not self.interlocking.blocked.isdisjoint(block.sections):
            movement.hold = movement.hold or Hold("wreck")
            return False
        holders = near.holders(block.mask, movement)
        if call_on != bool(holders) or (
            call_on
            and not may_call_on(
                self.layout, movement, self.progress(movement)[1], block, holders, self.alone
            )
        ):
            if holders and not movement.hold:
                movement.hold = Hold("occupied", holders[0].name)
            return False
        if self.layout.fouls_itself(movement.held, block):
            movement.hold = Hold("own rear")
            return False
        if not call_on and (other := near.in_overlap(movement, block)):
            movement.hold = Hold("overlap", other.name)
            return False
        before, after = self.paths.stand_of(movement), self.paths.stand_of(movement, block)
        if not (self.alone or is_moving_up(self.paths, self.interlocking.movements, before, after)):
            key = self.safety.objector(
                self.stands(), movement.key, after, self._is_overdue(movement)
            )
            if key is not None:
                other = self._train(key) if key != movement.key else None
                movement.hold = Hold("deadlock", other.name if other else "")
                return False
        if not near.set_route(movement, block, call_on):
            return False
        self._settle_wishes(movement, block)
        return True

    def _is_overdue(self, movement: Movement) -> bool:
        """Whether it has waited long enough for other trains' moves to clear things up."""
        busy = (m.speed_mps > STANDING_MPS for m in self.interlocking.movements)
        return movement.waited_s > (LONGEST_HELD_S if any(busy) else UNPROVED_AFTER_S)

    def _settle_wishes(self, movement: Movement, block: Block) -> None:
        """A choice from the map lasts for one train, or until the player's train has used it."""
        for junction, lie in block.settings:
            if self.box.wishes.get(junction) != lie or not movement.manual:
                self.box.wishes.pop(junction, None)
