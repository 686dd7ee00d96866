"""The past states of a world that replay starts from."""

import json
from dataclasses import dataclass, field, replace
from typing import ClassVar

from components.events import Launched, RailwayChanged
from components.problems import ContentSwapped
from components.sessions import Beginning, Keyframe
from components.world import Clock, Recording
from systems.core.app import App
from systems.core.entities import resource, set_resource
from systems.core.snapshot import Snapshot, take_snapshot

MOST_CHECKPOINTS = 24


def keep_beginning(app: App) -> None:
    """Replay starts from now. What the player did before is no longer needed."""
    set_resource(Beginning())
    set_resource(Recording())
    set_resource(Checkpoints())
    now = _keyframe(app)
    set_resource(Beginning(now.world, now.arrays, now.tick))


def keep_keyframe(app: App) -> None:
    """Replay is exact from now on, even if it no longer leads here from the beginning."""
    beginning = resource(Beginning)
    set_resource(Beginning())
    set_resource(replace(beginning, keyframes=(*beginning.keyframes, _keyframe(app))))


def _keyframe(app: App) -> Keyframe:
    snapshot = take_snapshot(app)
    world = json.dumps(snapshot.data, separators=(",", ":"), check_circular=False)
    return Keyframe(world, snapshot.arrays, resource(Clock).ticks)


def snapshot_of(kept: Beginning | Keyframe) -> Snapshot:
    return Snapshot(json.loads(kept.world), kept.arrays)


@dataclass
class Checkpoints:
    """Packed saves of a world's own past, by tick, that shorten the way back to a moment of it."""

    transient: ClassVar[bool] = True
    by_tick: dict[int, bytes] = field(default_factory=dict)

    def keep(self, tick: int, packed: bytes) -> None:
        """Once there are too many, every other one is dropped."""
        kept = sorted({**self.by_tick, tick: packed}.items())  # a new dict: a thread calls this
        self.by_tick = dict(kept[::2] if len(kept) > MOST_CHECKPOINTS else kept)


def install(app: App) -> None:
    def launched(_: Launched) -> None:
        app.deliver()
        app.trigger(RailwayChanged())
        keep_beginning(app)

    app.on(ContentSwapped, lambda _: keep_beginning(app))
    app.on(Launched, launched)
