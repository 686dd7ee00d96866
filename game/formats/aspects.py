"""A signalling system's file: its aspects, heads, placing rules and transmitters."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from components.fields import field_in
from components.problems import ContentError, Problem, raise_any
from components.railway import AspectRules
from components.signal_systems import ARMS, SignalHead, SignalPlacing, SignalSystem, TransmitterSpec
from components.signals import AspectSpec
from game.formats.ini import IniSection, read_ini
from game.formats.signal_heads import MOST_LAMPS, HeadSpec, read_head
from game.formats.specs import read_spec
from game.formats.text import MAX_PROBLEMS, fold, suggest

ASPECTS_FILE, SIGNALS_FOLDER, SYSTEM_SUFFIX = "aspects.ini", "signals", ".signals"
PLAIN_LAMPS = 3  # the most on a signal that has no head of its own
MOST_SECTIONS, MOST_TRANSMITTERS = 200, 12


@dataclass(frozen=True, slots=True)
class SignallingSpec:
    version: int = field_in(default=2, low=1, high=2, help="Version of this file format")
    name: str = field_in(default="", help="For people and mods")
    equipment: tuple[str, ...] = field_in(
        default=("cab warning",), help="The cab safety systems that every train is given, or `none`"
    )
    speeds_mps: tuple[float, ...] = field_in(
        "km/h", default=(), low=5, high=600, help="That signals can show for a road through points"
    )
    units: str = field_in(
        default="metric", choices=("metric", "imperial"), help="For a player who has chosen none"
    )


SECTIONS: dict[str, type] = {
    "signalling": SignallingSpec,
    "placing": SignalPlacing,
    "aspect": AspectSpec,
    "head": HeadSpec,
    "transmitter": TransmitterSpec,
}


class SignallingFile(NamedTuple):
    rules: AspectRules = AspectRules()
    system: SignalSystem = SignalSystem()
    placing: SignalPlacing = SignalPlacing()
    equipment_line: int = 0
    imperial: bool = False


def read_aspects(path: Path) -> AspectRules:
    return read_signalling(path).rules


def read_signalling(path: Path) -> SignallingFile:
    kinds, problems = _by_kind(path), list[Problem]()
    heading, placing, line = SignallingSpec(), SignalPlacing(), 0
    heads: dict[str, SignalHead] = {}
    transmitters: dict[str, TransmitterSpec] = {}
    aspects: list[AspectSpec] = []
    for kind in ("signalling", "placing", "head", "transmitter", "aspect"):
        for name, section in kinds[kind]:
            try:
                if kind == "signalling":
                    heading = read_spec(section, SignallingSpec)
                    line = section.entries.get("equipment", section).line
                elif kind == "placing":
                    placing = read_spec(section, SignalPlacing)
                elif kind == "head":
                    heads[name] = read_head(section, name)
                elif kind == "transmitter":
                    spec = read_spec(section, TransmitterSpec)
                    own = _known(section, "heads", spec.heads, heads)
                    name, sends = spec.name or name, " ".join(spec.sends.lower().split())
                    transmitters[name] = replace(spec, name=name, heads=own, sends=sends)
                else:
                    aspects.append(_aspect(section, name, heads, transmitters))
            except ContentError as error:
                problems += error.problems
        raise_any(problems[:MAX_PROBLEMS])  # what follows would only miss the faulty ones' names
    _check_whole(path, aspects, heads, transmitters)
    system = SignalSystem(
        heading.name,
        tuple(word.lower() for word in heading.equipment if fold(word) != "none"),
        tuple(sorted(heading.speeds_mps, reverse=True)),
        tuple(heads.values()),
        tuple(transmitters.values()),
        bool(heading.speeds_mps) or any(one.limit_mps or one.slow_to_mps for one in aspects),
    )
    imperial = heading.units == "imperial"
    return SignallingFile(AspectRules(tuple(aspects)), system, placing, line, imperial)


def _by_kind(path: Path) -> dict[str, list[tuple[str, IniSection]]]:
    kinds: dict[str, list[tuple[str, IniSection]]] = {kind: [] for kind in SECTIONS}
    sections = read_ini(path)
    if len(sections) > MOST_SECTIONS:
        raise ContentError(path, 0, f"a signalling system has at most {MOST_SECTIONS} sections")
    for section in sections:
        word, name = (*section.name.split(None, 1), "", "")[:2]
        kind, named = word.lower(), word.lower() not in ("signalling", "placing")
        if kind not in kinds or (named and not name):
            cause = f"[{section.name[:40]}] should be [aspect NAME], [head NAME],"
            cause += " [transmitter NAME], [placing] or [signalling]"
            raise ContentError(path, section.line, cause)
        if kind in ("head", "transmitter") and any(fold(name) == fold(n) for n, _ in kinds[kind]):
            raise ContentError(path, section.line, f"there is already a [{section.name[:40]}]")
        kinds[kind].append((name, section))
    return kinds


def _fault(section: IniSection, key: str, cause: str) -> ContentError:
    return ContentError(section.file, section.entries.get(key, section).line, f"{key}: {cause}")


def _known(
    section: IniSection, key: str, names: Iterable[str], known: Iterable[str]
) -> tuple[str, ...]:
    """The names as their own sections spell them."""
    spelt = {fold(name): name for name in known}
    for name in names:
        if fold(name) not in spelt:
            kind = "head" if key == "heads" else "transmitter"
            near = suggest(name, spelt.values())
            raise _fault(section, key, f"there is no [{kind} {name[:40]}]{near}")
    return tuple(spelt[fold(name)] for name in names)


def _aspect(
    section: IniSection, name: str, heads: dict[str, SignalHead], transmitters: Iterable[str]
) -> AspectSpec:
    aspect = read_spec(section, AspectSpec)
    own, most = _known(section, "heads", aspect.heads, heads), MOST_LAMPS if heads else PLAIN_LAMPS
    if not 0 < len(aspect.lamps) <= most:
        raise _fault(section, "lamps", f"a signal has from 1 to {most}")
    if any(number > len(aspect.lamps) for number in aspect.flashing):
        raise _fault(section, "flashing", f"this aspect has only {len(aspect.lamps)} lamps")
    for key, shapes, count in (
        ("lamps", ("lamp",), len(aspect.lamps)),
        ("arms", ARMS, len(aspect.arms_rad)),
    ):
        for head in own:
            if count > (has := sum(part.shape in shapes for part in heads[head].parts)):
                raise _fault(section, key, f"[head {head}] has only {has}")
    live = _known(section, "live", aspect.live, transmitters)
    return replace(aspect, name=aspect.name or name, heads=own, live=live)


def _check_whole(
    path: Path,
    aspects: list[AspectSpec],
    heads: dict[str, SignalHead],
    transmitters: dict[str, TransmitterSpec],
) -> None:
    if len(transmitters) > MOST_TRANSMITTERS:
        raise ContentError(path, 0, f"a system has at most {MOST_TRANSMITTERS} transmitters")
    roles = {role for head in heads.values() for role in head.roles}
    if heads and not roles & {"main", "combined"}:
        raise ContentError(path, 0, "needs a head that is for `combined` or `main` signals")
    for head in [name for name, h in heads.items() if set(h.roles) != {"distant"}] or [""]:
        plain = {
            aspect.blocks
            for aspect in aspects
            if (aspect.kind, aspect.road, aspect.junction_in) == ("main", "any", 0)
            if aspect.speed_mps is aspect.next_mps is None and head in (aspect.heads or [head])
        }
        if not plain >= {0, 1}:
            cause = "needs a main aspect for any road with blocks = 0, and one with 1"
            raise ContentError(path, 0, f"[head {head}] {cause}" if head else cause)
