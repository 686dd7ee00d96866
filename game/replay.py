"""Any moment of a drive, rebuilt exactly from how it began and what the player did."""

import json
from bisect import bisect_left
from contextlib import suppress

from components.sessions import Beginning
from components.world import Clock, Input, Recording
from systems.core.app import App
from systems.core.entities import resource, set_resource
from systems.core.snapshot import Snapshot, state_hash, take_snapshot

MOST_CHECKPOINTS = 24


def frozen_snapshot(app: App) -> Snapshot:
    """A snapshot that shares no array with the world, and so stays as it is."""
    snapshot = take_snapshot(app)
    return Snapshot(snapshot.data, {key: array.copy() for key, array in snapshot.arrays.items()})


def keep_beginning(app: App) -> None:
    """Replay starts from now. What the player did before is no longer needed."""
    set_resource(Beginning())
    set_resource(Recording())
    snapshot = frozen_snapshot(app)
    set_resource(Beginning(json.dumps(snapshot.data, separators=(",", ":")), snapshot.arrays))


class Checkpoints:
    """Snapshots of one drive, by tick, that shorten the way back to a moment of it."""

    def __init__(self) -> None:
        self.by_tick: dict[int, Snapshot] = {}

    def take(self, app: App) -> Snapshot:
        """Once there are too many, every other one is dropped."""
        snapshot = self.by_tick[resource(Clock).ticks] = frozen_snapshot(app)
        if len(self.by_tick) > MOST_CHECKPOINTS:
            self.by_tick = dict(list(self.by_tick.items())[::2])
        return snapshot

    def up_to(self, tick: int) -> "Checkpoints":
        """Those that still hold for a drive that goes another way after `tick`."""
        kept = Checkpoints()
        kept.by_tick = {at: snapshot for at, snapshot in self.by_tick.items() if at < tick}
        return kept


class Replay:
    """A second world that does again what was done in the first. It becomes the current one."""

    def __init__(self, original: App, checkpoints: Checkpoints | None = None) -> None:
        original.activate()
        self.original, self.beginning = original, resource(Beginning)
        if not self.beginning.world:
            raise ValueError("this game has no record of how it began")
        self.inputs: list[Input] = list(resource(Recording).inputs)
        self.last_tick, self.last_hash = resource(Clock).ticks, state_hash(original)
        self.checkpoints = checkpoints or Checkpoints()
        self.app: App
        self._done = 0  # how many of the inputs

    @property
    def tick(self) -> int:
        self.app.activate()
        return resource(Clock).ticks

    def rewind(self, tick: int) -> App:
        """A new world at the latest checkpoint before `tick`. The caller closes the old one."""
        from game.saving import revive_like  # which needs this module to make a world

        earlier = self.checkpoints.up_to(tick).by_tick
        start = Snapshot(json.loads(self.beginning.world), self.beginning.arrays)
        self.app = revive_like(self.original, earlier[max(earlier)] if earlier else start)
        set_resource(self.beginning)
        self._done = len(resource(Recording).inputs)
        return self.app

    def run_to(self, tick: int) -> None:
        """Stops just before the player's commands of that tick, except at the very end."""
        tick, now = min(tick, self.last_tick), self.tick
        while now < tick:
            self._give_inputs(now)
            later = bisect_left(self.inputs, now + 1, key=lambda given: given.tick)
            until = min(tick, self.inputs[later].tick) if later < len(self.inputs) else tick
            self.app.tick(until - now)
            now = until
        if now == self.last_tick:
            self._give_inputs(now)

    def _give_inputs(self, now: int) -> None:
        while self._done < len(self.inputs) and self.inputs[self._done].tick <= now:
            given, self._done = self.inputs[self._done], self._done + 1
            with suppress(ValueError, KeyError):  # only if files or mods changed; `is_exact` tells
                self.app.do(given.command, *given.arguments)

    def is_exact(self) -> bool:
        """At the end: whether this world is in the very state of the first."""
        return state_hash(self.app) == self.last_hash
