"""Copies of many components at once, for about a tenth of what it costs to encode them.

The values are read at once, a whole column of one kind at a time, so that the loops run in C.
The copies are made of them only as they are asked for, which another thread may do.
"""

import copy
import dataclasses
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice
from operator import attrgetter
from typing import Any, ClassVar

import numpy as np

from components.columns import Row
from components.route import Route
from systems.core.encoding import copy_of_array, saved_fields
from systems.core.entities import resource


def copies(values: list[Any]) -> Iterable[Any]:
    """Of what is saved of each, as it is now. That is `values` itself if none can change."""
    kinds = set(map(type, values))
    if not any(map(_can_change, kinds)):
        return values
    if len(kinds) == 1:
        return _copies_of(kinds.pop(), values)
    groups = {kind: [value for value in values if type(value) is kind] for kind in kinds}
    made = {kind: iter(copies(group)) for kind, group in groups.items()}
    return (next(made[kind]) for kind in [*map(type, values)])


@lru_cache(maxsize=1024)
def _can_change(kind: Any) -> bool:
    """A frozen record stays as it is throughout, except that a route's segments can be edited."""
    if dataclasses.is_dataclass(kind):
        return kind is Route or not kind.__dataclass_params__.frozen  # type: ignore[union-attr]
    return kind in (list, dict, set) or issubclass(
        kind, (tuple, Row, np.ndarray, np.random.Generator)
    )


def _copies_of(kind: Any, values: list[Any]) -> Iterable[Any]:
    if kind is set:
        return [*map(set, values)]
    if kind is dict:
        keys, items = [*map(list, values)], _sequences(list, [*map(dict.values, values)])
        return map(dict, map(zip, keys, items))
    if kind is list or issubclass(kind, tuple):
        return _sequences(kind, values)
    if issubclass(kind, np.ndarray):
        return [*map(copy_of_array, values)]
    if issubclass(kind, np.random.Generator):
        return [*map(copy.deepcopy, values)]
    if issubclass(kind, Row):
        return _rows(kind, b"".join(values), [view.row for view in values])
    if kind is Route:
        return [dataclasses.replace(one, segments=_copy_of_segments(one)) for one in values]
    columns = [copies([*map(attrgetter(name), values)]) for name in saved_fields(kind)]
    return map(partial(_record, kind), range(len(values)), *columns)


@dataclasses.dataclass
class _CopiedSegments:
    transient: ClassVar[bool] = True
    cells: bytes = b""


def _copy_of_segments(route: Route) -> np.ndarray:
    """The last copy serves while it is true. Comparing a city's is far quicker than copying it."""
    kept, table = resource(_CopiedSegments), np.ascontiguousarray(route.segments)
    if len(kept.cells) != table.nbytes or not kept.cells.startswith(table.view(np.uint8).data):
        kept.cells = table.view(np.uint8).tobytes()
    return np.frombuffer(kept.cells, table.dtype)


def _sequences(kind: Any, values: list[Any]) -> Iterable[Any]:
    every = [*chain.from_iterable(values)]
    made = copies(every)
    if made is every and kind is not list:
        return values
    items, make = iter(made), list if kind is list else partial(tuple.__new__, kind)
    return (make(islice(items, length)) for length in [*map(len, values)])


def _rows(kind: Any, cells: bytes, rows: list[int]) -> Iterator[Row]:
    for number, row in enumerate(rows):
        view = kind.from_buffer_copy(cells, number * kind.dtype.itemsize)
        view.row = row
        yield view


def _record(kind: Any, _: int, *fields: Any) -> Any:
    made = object.__new__(kind)
    for name, value in zip(saved_fields(kind), fields, strict=True):
        object.__setattr__(made, name, value)
    return made
