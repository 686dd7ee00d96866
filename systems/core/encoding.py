"""Components as plain data, and back.

A component is a dataclass of numbers, text, lists, tuples, sets, dicts, arrays, generators, enums
and other such dataclasses, or a column `Row`. A field marked `UNSAVED` is left out.
"""

import dataclasses
import hashlib
import importlib
import json
import pkgutil
from collections.abc import Callable
from enum import Enum, EnumType
from functools import cache
from typing import Any

import numpy as np

import components
from components.columns import MAX_CARS, Columns, Row
from components.route import SEGMENT, Route
from systems.core.app import App
from systems.core.entities import resource

_PLAIN = frozenset({type(None), float, int, str, bool})


class UnknownTypeError(Exception):
    pass


@cache
def built_in_types() -> dict[str, type]:
    found: dict[str, type] = {}
    for module in pkgutil.iter_modules(components.__path__, "components."):
        for name, kind in vars(importlib.import_module(module.name)).items():
            if isinstance(kind, type) and kind.__module__ == module.name:
                assert found.setdefault(name, kind) is kind, f"two components are named {name}"
    return found


def known_types(app: App) -> dict[str, type]:
    return built_in_types() | app.components


@cache
def saved_fields(kind: Any) -> tuple[str, ...]:
    if issubclass(kind, Row):
        return tuple(kind.columns)
    if issubclass(kind, tuple):
        return tuple(getattr(kind, "_fields", ()))
    return tuple(one.name for one in dataclasses.fields(kind) if one.metadata.get("saved", True))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def copy_of_array(array: np.ndarray) -> np.ndarray:
    """A table's rows go as plain bytes, which is several times as fast as by their columns."""
    if array.dtype.names and not array.dtype.hasobject:
        return array.view(f"V{array.itemsize}").copy().view(array.dtype)
    return array.copy()


class Encoder:
    def __init__(self, app: App) -> None:
        self.names = {kind: name for name, kind in known_types(app).items()}
        self.shared: dict[str, Any] = {}
        self.arrays: dict[str, np.ndarray] = {}
        self.pause: Callable[[], None] = lambda: None  # called before each record
        self._seen: dict[int, Any] = {}  # by the spec's id
        self._specs: list[Any] = []  # kept, so that nothing else can come to have that id
        self._records: dict[type, tuple[tuple[str, ...], bool]] = {}  # fields, and if a spec

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is list or kind is tuple:
            items = [item if type(item) in _PLAIN else self.encode(item) for item in value]
            return items if kind is list else {"$": "tuple", "items": items}
        if kind in self._records:
            return self._seen.get(id(value)) or self._encode_record(value)
        if kind in (set, frozenset):
            return {"$": kind.__name__, "items": self.encode(sorted(value))}
        if kind is dict:
            return {"$": "dict", "items": [[*map(self.encode, pair)] for pair in value.items()]}
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, np.random.Generator):
            return {"$": "generator", "state": value.bit_generator.state}
        if isinstance(value, np.ndarray):
            return self._encode_array(value)
        if kind not in self.names:
            raise TypeError(
                f"{kind.__name__} cannot be saved; use plain data, or mark it transient"
            )
        if isinstance(value, Enum):
            return {"$": self.names[kind], "member": self.encode(value.value)}
        if isinstance(value, Row):
            return {"$": self.names[kind], "row": value.row, "cells": value.cells()}
        self._records[kind] = saved_fields(value.__class__), _is_spec(kind)
        return self._encode_record(value)

    def _encode_array(self, value: np.ndarray) -> Any:
        parts = [str(value.shape).encode()]
        for column in [value[name] for name in value.dtype.names or ()] or [value]:
            self.pause()
            parts.append(column.tobytes())
        key = f"{_digest(b''.join(parts))}-{value.dtype.char}"
        self.arrays[key] = copy_of_array(value)
        return {"$": "array", "key": key}

    def _encode_record(self, value: Any) -> Any:
        self.pause()
        (names, is_spec), record = self._records[type(value)], {}
        for name in names:
            item = getattr(value, name)
            record[name] = item if type(item) in _PLAIN else self.encode(item)
        record["$"] = self.names[type(value)]
        if not is_spec:
            return record
        key = _digest(json.dumps(record, sort_keys=True).encode())
        self.shared[key] = record
        self._specs.append(value)
        self._seen[id(value)] = {"$": "shared", "key": key}
        return self._seen[id(value)]


def _is_spec(kind: Any) -> bool:
    """Whether it is a frozen record that many cars hold, and so is worth storing once."""
    frozen = not issubclass(kind, tuple) and kind.__dataclass_params__.frozen
    return bool(frozen and kind.__name__.endswith(("Spec", "Vehicle")))


class Decoder:
    def __init__(self, app: App, shared: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
        self.types, self.shared, self.arrays = known_types(app), shared, arrays
        self._made: dict[str, Any] = {}

    def decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.decode(item) for item in value]
        if not isinstance(value, dict):
            return value
        match value["$"]:
            case "tuple":
                return tuple(self._items(value))
            case "set":
                return set(self._items(value))
            case "frozenset":
                return frozenset(self._items(value))
            case "dict":
                return dict(self._items(value))
            case "generator":
                generator = np.random.default_rng(0)
                generator.bit_generator.state = value["state"]
                return generator
            case "array":
                return self.arrays[value["key"]].copy()
            case "shared":
                if value["key"] not in self._made:
                    self._made[value["key"]] = self.decode(self.shared[value["key"]])
                return self._made[value["key"]]
        return self._decode_record(value)

    def _items(self, value: dict[str, Any]) -> list[Any]:
        """An absent mod's spec drops out of a vehicle's; the car keeps it as a dormant one."""
        items = []
        for item in value["items"]:
            try:
                items.append(self.decode(item))
            except UnknownTypeError:
                if not (isinstance(item, dict) and item["$"] == "shared"):
                    raise
        return items

    def _decode_record(self, value: dict[str, Any]) -> Any:
        """A mod's class may gain and lose fields. One of ours changes only by a migration."""
        name, kind = value["$"], self.types.get(value["$"])
        is_ours = "." not in name
        if kind is None:
            raise ValueError(f"it holds an unknown {name}") if is_ours else UnknownTypeError(name)
        if "member" in value and isinstance(kind, EnumType):
            return kind(self.decode(value["member"]))
        names, is_row = saved_fields(kind), issubclass(kind, Row)
        fields = value["cells"] if is_row else value
        if is_ours:
            _check_names(name, {*fields} - {"$"}, {*names})
        if not is_row:
            made = {field: self.decode(fields[field]) for field in names if field in fields}
            if kind is Route:
                made["segments"] = _as_table(made["segments"], SEGMENT)
            return kind(**made)
        if not 0 <= value["row"] < MAX_CARS:
            raise ValueError(f"a car's {name} is in a row that does not exist")
        assert issubclass(kind, Row)
        view = kind.view(resource(Columns).tables[kind], value["row"])
        for column in names:
            setattr(view, column, fields.get(column, 0.0))
        return view


def _check_names(owner: str, found: set[str], wanted: set[str]) -> None:
    if found != wanted:
        name = min(found ^ wanted)
        raise ValueError(f"its {owner} {'lacks' if name in wanted else 'has an unknown'} {name}")


def _as_table(saved: np.ndarray, dtype: np.dtype[Any]) -> np.ndarray:
    """Columns go by name, and kernels are compiled for the one layout of them."""
    _check_names("track", {*(saved.dtype.names or ())}, {*(dtype.names or ())})
    table = np.zeros(len(saved), dtype)
    for name in dtype.names or ():
        table[name] = saved[name]
    return table
