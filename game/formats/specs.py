"""The one loader: an INI section becomes a spec, as the spec's own fields direct."""

import re
import types
import typing
from collections.abc import Callable
from dataclasses import MISSING, Field, fields
from functools import cache
from typing import Any, TypeVar

from components.fields import FieldInfo, info_of, key_of
from components.problems import Problem, raise_any
from components.units import from_si
from game.formats.ini import IniEntry, IniSection
from game.formats.text import MAX_PROBLEMS, fold, suggest
from game.formats.values import format_number, parse_flag, parse_number, parse_numbers, split_list

T = TypeVar("T")
PathResolver = Callable[[IniEntry, str], str]


@cache
def field_types(spec: type) -> dict[str, Any]:
    """Each field's type, with `X | None` as `X`."""
    hints = typing.get_type_hints(spec)
    for name, hint in hints.items():
        if isinstance(hint, types.UnionType):
            hints[name] = next(kind for kind in typing.get_args(hint) if kind is not type(None))
    return hints


@cache
def _fields_by_key(spec: type) -> dict[str, Field[Any]]:
    """Folded. One that has no unit answers to its name too."""
    by_name = {fold(field.name): field for field in fields(spec) if not info_of(field).unit}
    return by_name | {fold(key_of(field)): field for field in fields(spec)}


def read_spec(section: IniSection, spec: type[T], resolve: PathResolver | None = None) -> T:
    """Raises ContentError with every fault of the section.

    `resolve` turns the text of a `path` field into a content name. A spec checks its fields
    against each other in `__post_init__`; a ValueError that starts with a key points at its line.
    """
    spec_fields: tuple[Field[Any], ...] = fields(typing.cast(Any, spec))
    by_key = _fields_by_key(typing.cast(Any, spec))
    values: dict[str, Any] = {}
    problems: list[Problem] = []
    for folded, entry in section.entries.items():
        if len(problems) >= MAX_PROBLEMS:
            raise_any(problems)
        field = by_key.get(folded) or by_key.get("*")
        if field is None:
            near = suggest(entry.key, map(key_of, spec_fields))
            cause = f"[{section.name}] has no key '{entry.key[:40]}'{near}"
            problems.append(Problem(entry.file, entry.line, cause))
            continue
        info, kind = info_of(field), field_types(typing.cast(Any, spec))[field.name]
        kind = typing.get_args(kind)[1] if info.key == "*" else kind
        try:
            value = parse_value(entry.value, kind, info)
            if info.unit == "path" and resolve and value:
                many = isinstance(value, tuple)
                value = tuple(resolve(entry, v) for v in value) if many else resolve(entry, value)
        except ValueError as error:
            problems.append(Problem(entry.file, entry.line, f"{entry.key}: {error}"))
            value = None
        if info.key == "*":
            values.setdefault(field.name, {})[entry.key.lower()] = value
        else:
            values[field.name] = value
    for field in spec_fields:
        if field.name not in values and field.default is field.default_factory is MISSING:
            cause = f"[{section.name}] needs a value for {key_of(field)}"
            problems.append(Problem(section.file, section.line, cause))
    raise_any(problems)
    try:
        return spec(**values)
    except ValueError as error:
        at = section.entries.get(fold(str(error).split(" ")[0]), section)
        raise_any([Problem(at.file, at.line, str(error))])
        raise


def parse_value(text: str, kind: Any, info: FieldInfo) -> Any:
    """One value in SI, within its field's range. Raises ValueError with the cause."""
    if typing.get_origin(kind) is tuple:
        item = typing.get_args(kind)[0]
        if item is str:
            return tuple(_choice(word, info) for word in split_list(text))
        return tuple(_checked(number, item, info) for number in parse_numbers(text, info.unit))
    if kind is str:
        return _choice(text, info)
    text = re.split(r"#|;(?!\s*[\d.+-])", text)[0]  # a comment needs no space before it here
    if kind is bool:
        return parse_flag(text)
    return _checked(parse_number(text, info.unit), kind, info)


def format_value(value: Any, info: FieldInfo) -> str:
    """The text that `parse_value` reads back as `value`."""
    if isinstance(value, tuple):
        return ", ".join(format_value(item, info) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return format_number(from_si(value, info.unit))
    return "" if value is None else str(value)


def _choice(text: str, info: FieldInfo) -> str:
    if not info.choices:
        return text
    for choice in info.choices:
        if fold(choice) == fold(text):
            return choice
    raise ValueError(f"'{text[:40]}' is not one of {', '.join(info.choices)}")


def _checked(number: float, kind: type, info: FieldInfo) -> float:
    shown = float(format_number(from_si(number, info.unit)))
    if not info.low <= shown <= info.high:
        bound = f"at least {info.low:g}" if shown < info.low else f"at most {info.high:g}"
        raise ValueError(f"must be {bound} {info.unit}".rstrip() + f", not {shown:g}")
    if kind is int and number != round(number):
        raise ValueError(f"must be a whole number, not {shown:g}")
    return round(number) if kind is int else number
