"""The values of consist files: numbers, flags, and the attributes of cars."""

import difflib
from collections.abc import Callable
from typing import Any, TypeVar

from components.units import from_si
from game.formats.jsonc import Node
from game.formats.text import fold
from game.formats.values import format_number, parse_flag, parse_number, split_list
from systems.consist.expansion import NUMBER_RANGE

T = TypeVar("T")
MAX_ATTRIBUTES = 64
MAX_SPEED_KMH = 1000
MAX_LOAD_KG = 2_000_000
_SHARES = {"empty": 0, "none": 0, "half": 0.5, "full": 1, "loaded": 1}
_SWITCHES = {"up": True, "raised": True, "applied": True, "down": False, "lowered": False,
             "released": False}  # fmt: skip
_REVERSER = {"forward": 1, "forwards": 1, "neutral": 0, "reverse": -1, "1": 1, "0": 0, "-1": -1}


def parsed(node: Node, parse: Callable[[str], T]) -> T:
    try:
        return parse(node.text())
    except ValueError as error:
        raise node.error(str(error)) from None


def number_of(node: Node, unit: str = "", low: float = 0, high: float = 1e308) -> float:
    """In SI; `low` and `high` are in `unit`. Text such as "60 mph" may carry its own unit."""
    value = parsed(node, lambda text: parse_number(text, unit))
    if not low <= (shown := from_si(value, unit)) <= high:
        bound = f"at least {low:g}" if shown < low else f"at most {high:g}"
        raise node.error(f"must be {bound} {unit}".rstrip() + f", not {shown:g}")
    return value


def whole_of(node: Node, low: int = 0, high: float = 1e308) -> int:
    value = number_of(node, "", low, high)
    if value != int(value):
        raise node.error(f"must be a whole number, not {value:g}")
    return int(value)


def weight_of(node: Node) -> float:
    return number_of(node, "%" if str(node.value).endswith("%") else "")


def flag_of(node: Node | None) -> bool:
    if node is None:
        return False
    return node.value if isinstance(node.value, bool) else parsed(node, parse_flag)


def word_of(node: Node, words: dict[str, T]) -> T:
    for word, value in words.items():
        if node.text().casefold() == word or (
            word[0].isalpha() and fold(node.text()) == fold(word)
        ):
            return value
    raise node.error(f"{node.shown()} is not one of {', '.join(words)}")


def attributes_of(node: Node | None) -> dict[str, Any]:
    """Those that the game acts on are checked and put in one form; others pass as they are."""
    members = node.members() if node else {}
    if node and len(members) > MAX_ATTRIBUTES:
        raise node.error(f"an item may have at most {MAX_ATTRIBUTES} attributes")
    attributes: dict[str, Any] = {}
    for key, value in members.items():
        key = "tags" if key.lower() == "tag" else key
        if key.lower() in map(str.lower, attributes):
            raise value.error("is given twice")
        if value.value is not None:
            attributes[key] = _READERS.get(key.lower(), Node.plain)(value)
    return attributes


def _share(node: Node) -> float:
    text = node.text().lower()
    if text in _SHARES:
        return _SHARES[text]
    if text.endswith("%"):
        return number_of(node, "%", high=100)
    if (share := number_of(node)) > 1:
        raise node.error(f'is a share of full, from 0 to 1 or such as "75%", not {share:g}')
    return node.value if isinstance(node.value, int) else share


def _load(node: Node) -> float | str:
    """A share of the capacity, or a mass as text such as `30000 kg`."""
    text = node.text().lower()
    if text[-1:].isalpha() and text not in _SHARES:
        return f"{format_number(number_of(node, 'kg', high=MAX_LOAD_KG))} kg"
    if isinstance(node.value, int | float) and node.value > 1:
        given = f"{node.value:g}"
        raise node.error(f'{given} could be "{given} t" or "{given}%": write the one that you mean')
    return _share(node)


def _switch(node: Node) -> bool:
    word = str(node.value).lower().strip()
    return _SWITCHES[word] if word in _SWITCHES else flag_of(node)


def _tags(node: Node) -> list[str]:
    many = isinstance(node.value, list)
    tags = [tag.text() for tag in node.value] if many else split_list(node.text())
    return list(dict.fromkeys(tags))


def _running_number(node: Node) -> str | int:
    span = NUMBER_RANGE.fullmatch(node.text())
    if span and int(span[2]) > int(span[3]):
        raise node.error(f"the range {node.shown()} must run upwards")
    return node.value if isinstance(node.value, int) else node.text()


_READERS: dict[str, Callable[[Node], Any]] = {
    "load": _load,
    "fuel": _share,
    "water": _share,
    "coal": _share,
    "charge": _share,
    "pantograph": _switch,
    "handbrake": _switch,
    "reverser": lambda node: word_of(node, _REVERSER),
    "orientation": lambda node: word_of(node, {"forward": "forward", "reversed": "reversed"}),
    "durability": lambda node: number_of(node, high=100),
    "tags": _tags,
    "number": _running_number,
    "livery": Node.text,
}


def attribute_meant(key: str) -> str:
    """The attribute of ours that `key` is a slip for, or nothing. Any other name is a mod's."""
    key = key.lower()
    swapped = [known for known in _READERS if sorted(known) == sorted(key) and known[0] == key[0]]
    near = swapped or difflib.get_close_matches(key[:100], _READERS, n=1, cutoff=0.85)
    return near[0] if near and key not in _READERS else ""
