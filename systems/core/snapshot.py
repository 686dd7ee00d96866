"""The whole world as plain data, and back. It reads the components, so no feature has save code.

One with `transient = True` is left out. Handlers of `Saving` may add more components.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import esper
import numpy as np

from components.columns import Columns
from components.events import Restored, Saving
from components.problems import Problem
from systems.core.app import App
from systems.core.copying import copies
from systems.core.encoding import Decoder, Encoder, UnknownTypeError, built_in_types
from systems.core.entities import (
    FIRST_DERIVED,
    WORLD,
    components_by_kind,
    create_with_id,
    ensure,
    next_id,
    resource,
    set_next_id,
    simulation_entities,
)
from systems.core.journal import report


@dataclass
class Snapshot:
    """`data` is JSON-ready; arrays and frozen specs stand in it once each, named by digest."""

    data: dict[str, Any]
    arrays: dict[str, np.ndarray]


@dataclass
class Dormant:
    """The saved components of a mod that is not here, kept to be saved again."""

    components: list[Any] = field(default_factory=list)


@dataclass
class DormantStore:
    """The specs and arrays that dormant components refer to."""

    shared: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)


class WorldCopy:
    """A world as it is now, at little cost. It can be encoded once: later, and on any thread."""

    def __init__(self, app: App, *, hashed_only: bool = False) -> None:
        app.activate()
        app.deliver()
        self._encoder, self._hashed_only = Encoder(app), hashed_only
        self._copies: list[tuple[list[int], Iterable[Any]]] = []  # each kind's, with their entities
        self._records: dict[int, list[Any]] = defaultdict(list)  # those that are encoded already
        for entity, component in app.trigger(Saving()).components:
            self._take(type(component), [entity], [component], is_copy=True)
        self._entities, self._next_id = simulation_entities(), next_id()
        for kind, found in components_by_kind(self._entities).items():
            self._take(kind, [*found], [*found.values()])

    def _take(
        self, kind: type, entities: list[int], components: list[Any], is_copy: bool = False
    ) -> None:
        """A mod's components are encoded at once, since a fault in one is reported to the world."""
        if built_in_types().get(kind.__name__) is not kind:
            for entity, component in zip(entities, components, strict=True):
                self._records[entity] += self._encode_now(entity, component)
        elif not getattr(kind, "transient", False):
            if self._hashed_only:
                telling = [not said for said in map(_says_nothing, components, entities)]
                entities, components = ([*compress(of, telling)] for of in (entities, components))
            self._copies.append((entities, components if is_copy else copies(components)))

    def _encode_now(self, entity: int, component: Any) -> list[Any]:
        if isinstance(component, Dormant):
            return component.components
        if isinstance(component, DormantStore):
            self._encoder.shared.update(component.shared)
            self._encoder.arrays.update(component.arrays)
        elif not getattr(component, "transient", False) and not (
            self._hashed_only and _says_nothing(component, entity)
        ):
            return _record_of(self._encoder, component)
        return []

    def streamed(self, pause: Callable[[], None] = lambda: None) -> Snapshot:
        """Its `entities` are pairs that are encoded as they are read, which fills in the rest.

        `pause` is called between any two small steps of that work.
        """
        encoder = self._encoder
        encoder.pause = pause
        data = {"next_id": self._next_id, "entities": self._encode(), "shared": encoder.shared}
        return Snapshot(data, encoder.arrays)

    def _encode(self) -> Iterator[tuple[str, list[Any]]]:
        encoder, by_entity = self._encoder, defaultdict(list)
        for entities, components in self._copies:
            for entity, component in zip(entities, components, strict=True):
                encoder.pause()
                by_entity[entity].append(component)
        for entity in self._entities:
            records = [*self._records.get(entity, ()), *map(encoder.encode, by_entity[entity])]
            yield str(entity), sorted(records, key=lambda r: (r["$"], r.get("key", "")))


def take_snapshot(app: App, *, hashed_only: bool = False) -> Snapshot:
    """It shares nothing with the world that can change."""
    snapshot = WorldCopy(app, hashed_only=hashed_only).streamed()
    snapshot.data["entities"] = dict(snapshot.data["entities"])
    return snapshot


def _record_of(encoder: Encoder, component: Any) -> list[Any]:
    """A mod's component that cannot be saved is reported; it must not cost the player the game."""
    try:
        return [encoder.encode(component)]
    except TypeError as error:
        kind = type(component)
        if kind.__module__.partition(".")[0] in ("components", "game", "systems"):
            raise
        report(f"unsaved {kind.__name__}", Problem("", 0, f"In {kind.__name__}: {error}"))
        return []


def _says_nothing(component: Any, entity: int) -> bool:
    """Resources are made on first use, so looking at one must not change the hash."""
    if not getattr(component, "hashed", True):
        return True
    try:
        return entity == 1 and bool(component == type(component)())
    except (TypeError, ValueError):
        return False


def clear_world(app: App) -> None:
    """Takes out all that a snapshot holds, so that another may be restored in its place."""
    app.activate()
    component: Any
    for entity in simulation_entities():
        if entity != WORLD:
            esper.delete_entity(entity, immediate=True)
    for component in esper.components_for_entity(WORLD):
        if not getattr(component, "transient", False):
            esper.remove_component(WORLD, type(component))
    for table in resource(Columns).tables.values():
        table[:] = 0


def restore_snapshot(
    app: App, snapshot: Snapshot, check: Callable[[], None] = lambda: None
) -> set[str]:
    """Fills an empty world. Returns the names of the mods' types that nothing here defines.

    `check` sees the world before any system does.
    """
    app.activate()
    numbers, following = [*map(int, snapshot.data["entities"])], snapshot.data["next_id"]
    if not (
        type(following) is int and 0 < min(numbers) <= max(numbers) < following < FIRST_DERIVED
    ):
        raise ValueError("its entities have impossible numbers")
    decoder, unknown = Decoder(app, snapshot.data["shared"], snapshot.arrays), set()
    for number, records in snapshot.data["entities"].items():
        create_with_id(int(number))
        unknown |= _add_records(decoder, int(number), records)
    if unknown:
        store = resource(DormantStore)
        store.shared, store.arrays = snapshot.data["shared"], snapshot.arrays
    set_next_id(following)
    check()
    app.trigger(Restored())
    return unknown


def wake_dormant(app: App) -> None:
    """Gives a mod that has just arrived the components that were kept for it."""
    for _, store in esper.get_component(DormantStore):
        decoder = Decoder(app, store.shared, store.arrays)
        for entity, dormant in list(esper.get_component(Dormant)):
            esper.remove_component(entity, Dormant)
            _add_records(decoder, entity, dormant.components)


def _add_records(decoder: Decoder, entity: int, records: list[Any]) -> set[str]:
    unknown = set()
    for record in records:
        try:
            esper.add_component(entity, decoder.decode(record))
        except UnknownTypeError as error:
            unknown.add(str(error))
            ensure(entity, Dormant).components.append(record)
    return unknown


def state_hash(app: App) -> str:
    """Equal for two worlds exactly when their simulations are in the same state."""
    data = take_snapshot(app, hashed_only=True).data
    return hashlib.sha256(json.dumps(data["entities"], sort_keys=True).encode()).hexdigest()
