"""Entities and resources of the current esper world.

Simulation entities count up from 1 and are saved. Derived entities (track segments, scenery, cab
items) have a range of their own, so a window never changes an id in the simulation. This is the
one file that reaches into esper, which has no public way to choose an id or keep an answer.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from operator import itemgetter
from typing import Any, ClassVar, TypeVar

import esper

T = TypeVar("T")
WORLD = 1  # the entity that holds the resources
FIRST_DERIVED = 1 << 30
FIRST_SEGMENT = 3 << 29  # the entity of segment 0
_ENTITY = itemgetter(0)


@dataclass
class _DerivedIds:
    transient: ClassVar[bool] = True
    next: int = FIRST_DERIVED


def resource(kind: type[T]) -> T:
    """The world's one component of this kind, made with its defaults on first use."""
    try:
        return esper._entities[WORLD][kind]  # type: ignore[no-any-return]
    except KeyError:
        return ensure(WORLD, kind)


def set_resource(component: object) -> None:
    esper.add_component(WORLD, component)


def ensure(entity: int, kind: type[T], **fields: Any) -> T:
    """The entity's component of this kind; `fields` apply only if it has to be made."""
    component = esper.try_component(entity, kind)
    if component is None:
        component = kind(**fields)
        esper.add_component(entity, component)
    return component


def set_fleeting(entity: int, kind: type[T], component: T | None) -> None:
    """Adds a component, or with None removes it, and drops only the queries for its own kind.

    It is for one that comes and goes often, and that no `lasting` function gathers.
    """
    dirty = esper._cache_dirty
    if component is None:
        esper.remove_component(entity, kind)
    else:
        esper.add_component(entity, component)
    esper._cache_dirty = dirty
    esper._get_component_cache.pop(kind, None)
    for kinds in [kinds for kinds in esper._get_components_cache if kind in kinds]:
        del esper._get_components_cache[kinds]


def remove_entity(entity: int) -> None:
    """Takes an entity and all its components out of the world, at once."""
    esper.delete_entity(entity, immediate=True)


def by_id(results: list[tuple[int, T]]) -> list[tuple[int, T]]:
    """An esper query in entity order, for systems whose result depends on the order."""
    results.sort(key=_ENTITY)  # esper's cached list, so usually sorted already
    return results


def create_derived(*components: object) -> int:
    """An entity that is rebuilt from the rest of the world instead of being saved."""
    ids = resource(_DerivedIds)
    ids.next += 1
    create_with_id(ids.next, *components)
    return ids.next


def create_with_id(entity: int, *components: object) -> None:
    esper._entities.setdefault(entity, {})
    for component in components:
        esper.add_component(entity, component)


def create_many(kind: type[T], components: Mapping[int, T]) -> None:
    """An entity of each of these numbers, with its one component."""
    esper._entities.update({entity: {kind: one} for entity, one in components.items()})
    if components:
        esper._components.setdefault(kind, set()).update(components)
    esper.clear_cache()


def all_in_place(pairs: Iterable[tuple[int, object]]) -> bool:
    """Whether each of these entities still has that very component."""
    entities = esper._entities
    for entity, component in pairs:
        if entity not in entities or entities[entity].get(type(component)) is not component:
            return False
    return True


def lasting(find: Callable[[], T]) -> Callable[[], T]:
    """Keeps what `find` returns until any entity of the world gains, loses or swaps a component.

    So it may gather components, but must read none of their fields that can change. The answer is
    kept among esper's own queries, which are dropped at just those times.
    """
    key: Any = find

    @wraps(find)
    def found() -> T:
        if esper._cache_dirty:
            esper._clear_cache_now()
        try:
            return esper._get_component_cache[key]  # type: ignore[return-value]
        except KeyError:
            pass
        esper._get_component_cache[key] = answer = find()  # type: ignore[assignment]
        return answer

    return found


def count_of(kind: type) -> int:
    """How many entities have this component, without the cost of a query."""
    return len(esper._components.get(kind, ()))


def entities_by_kind() -> Mapping[type, object]:
    """A live table whose keys are the components that some entity has."""
    return esper._components


def simulation_entities() -> list[int]:
    entities, below = esper._entities, next_id()
    if below < len(entities):  # a city has ten times as many derived ones
        return [*filter(entities.__contains__, range(below))]
    return sorted(entity for entity in entities if entity < FIRST_DERIVED)


def components_by_kind(entities: list[int]) -> dict[type, dict[int, Any]]:
    """Those of these entities, each under its entity."""
    found: dict[type, dict[int, Any]] = defaultdict(dict)
    tables = esper._entities
    for entity in entities:
        for kind, component in tables[entity].items():
            found[kind][entity] = component
    return found


def next_id() -> int:
    """The id that the next simulation entity will get."""
    entity = next(esper._entity_count)
    set_next_id(entity)
    return entity


def set_next_id(entity: int) -> None:
    esper._entity_count = itertools.count(entity)
