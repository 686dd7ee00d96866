"""The rules by which signals choose their aspects."""

from dataclasses import dataclass, replace
from pathlib import Path

from components.fields import field_in
from components.problems import ContentError, Problem, raise_any
from components.railway import AspectRules
from components.signals import AspectSpec
from game.formats.ini import read_ini
from game.formats.specs import read_spec

ASPECTS_FILE = "aspects.ini"
MOST_LAMPS = 3


@dataclass(frozen=True, slots=True)
class _Heading:
    version: int = field_in(default=1, low=1, high=1, help="Version of this file format")


def read_aspects(path: Path) -> AspectRules:
    aspects, problems = [], list[Problem]()
    for section in read_ini(path):
        word, _, name = section.name.partition(" ")
        try:
            if word.lower() == "signalling":
                read_spec(section, _Heading)
                continue
            if word.lower() != "aspect" or not name:
                raise ContentError(path, section.line, f"[{section.name}] should be [aspect NAME]")
            aspect = read_spec(section, AspectSpec)
            if not 0 < len(aspect.lamps) <= MOST_LAMPS:
                cause = f"lamps: a signal has from 1 to {MOST_LAMPS}"
                raise ContentError(path, section.entries["lamps"].line, cause)
            aspects.append(replace(aspect, name=aspect.name or name))
        except ContentError as error:
            problems += error.problems
    raise_any(problems)
    plain = {aspect.blocks for aspect in aspects if (aspect.kind, aspect.road) == ("main", "any")}
    if not plain >= {0, 1}:
        raise ContentError(
            path, 0, "needs a main aspect for any road with blocks = 0, and one with 1"
        )
    return AspectRules(tuple(aspects))
