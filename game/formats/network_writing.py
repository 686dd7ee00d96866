"""Writes a network file. No row holds another's number, so a change shows only where it is."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.formats.network import WORKS, Network, TrackLeg
from game.formats.tables import format_table

VERSION = 1
TABLES = {
    "tracks": ("name", "kind", "line", "location", "runs", "on sight", "mode", "gauge", "voltage"),
    "knots": ("track", "x", "y", "z", "bearing", "km", "speed", "works", "junction", "cant"),
    "junctions": ("name", "from", "to"),
    "platforms": ("station", "track", "from", "to", "side"),
    "landmarks": ("name", "track", "km", "kind"),
    "signals": ("name", "track", "km", "heading", "kind"),
}
_WAYS = {1: "up", -1: "down", 0: ""}
_SIDES = {1: "left", -1: "right"}
Cells = tuple[object, ...]
KnotTexts = dict[tuple[object, ...], str]  # a track's rows, by all that they say


def format_network(network: Network, last: KnotTexts | None = None) -> str:
    """An editor keeps `last` from one call to the next, as most tracks stay as they were."""
    knots = _knots(network, {} if last is None else last)
    names = [track.name for track in network.tracks]
    rows: dict[str, Iterable[Cells]] = {
        "tracks": _tracks(network),
        "junctions": (
            (junction.name, _leg(network, one), _leg(network, other))
            for junction in network.junctions
            for one, other in junction.pairs
        ),
        "platforms": (
            (p.name, names[p.track], _post(p.from_km), _post(p.to_km), _SIDES[p.side])
            for p in network.platforms
        ),
        "landmarks": ((m.name, names[m.track], _post(m.km), m.kind) for m in network.landmarks),
        "signals": (
            (s.name, names[s.track], _post(s.km), _WAYS[s.direction], s.kind)
            for s in network.signals
        ),
    }
    parts = [f"[network]\nversion = {VERSION}\n"]
    for name, header in TABLES.items():
        if body := "".join(knots if name == "knots" else map(_row, rows[name])):
            parts.append(f"[{name}]\n{','.join(header)}\n{body}")
    return "\n".join(parts)


@lru_cache(maxsize=1 << 13)
def _row(row: Cells) -> str:
    cells = [(cell and _text(cell)) if isinstance(cell, str) else str(cell) for cell in row]
    return ",".join(cells).rstrip(",") + "\n"


@lru_cache(maxsize=1 << 14)  # the editor writes the file again after every change
def _text(text: str) -> str:
    """In quotes if any of it could be taken for a comment or a separator."""
    cell = format_table([[" ".join(text.split())]]).rstrip("\n")
    return f'"{cell}"' if re.search(r"[#;]|//", cell) and cell[0] != '"' else cell


def _post(km: float) -> float:
    return round(float(km), 4)


def _tracks(network: Network) -> Iterator[Cells]:
    for track in network.tracks:
        yield (
            *(track.name, track.kind, track.line, track.location, _WAYS[track.direction]),
            "yes" * track.on_sight,
            "" if track.mode == "rail" else track.mode,
            round(track.gauge_m * 1000) or "",
            round(track.voltage_v) or "",
        )


def _is_inside(network: Network, leg: TrackLeg) -> bool:
    return 0 < leg.knot < len(network.tracks[leg.track].knots) - 1


def _leg(network: Network, leg: TrackLeg) -> str:
    word = _WAYS[leg.way] if _is_inside(network, leg) else "end" if leg.knot else "start"
    return f"{network.tracks[leg.track].name} {word}"


def _knots(network: Network, last: KnotTexts) -> Iterator[str]:
    """The rows of each track."""
    marks = defaultdict[int, dict[int, str]](dict)
    for junction in network.junctions:
        for leg in (leg for pair in junction.pairs for leg in pair if _is_inside(network, leg)):
            marks[leg.track][leg.knot] = junction.name
    known, firsts = dict(last), np.cumsum([0, *(len(track.knots) for track in network.tracks)])
    figures = _figures(knots := network.all_knots())
    works = np.column_stack([knots[column] for column in WORKS.values()])
    last.clear()
    for number, track in enumerate(network.tracks):
        own = slice(firsts[number], firsts[number + 1])
        key = track.name, figures[own].tobytes(), works[own].tobytes(), *marks[number].items()
        rows = _knot_rows(track.name, figures[own], works[own], marks[number])
        last[key] = known.get(key) or "".join(rows)
        yield last[key]


def _figures(knots: NDArray[Any]) -> NDArray[Any]:
    columns = (
        (knots["x"], 4),
        (knots["y"], 4),
        (knots["z"], 3),
        ((90 - np.degrees(knots["heading"])).round(5) % 360, 5),
        (knots["km"], 5),
        (np.degrees(knots["cant"]), 3),
        (np.nan_to_num(knots["speed_mps"]) * 3.6, 2),
    )
    return np.column_stack([column.round(places) + 0.0 for column, places in columns])


def _knot_rows(
    name: str, figures: NDArray[Any], all_works: NDArray[Any], marks: dict[int, str]
) -> Iterator[str]:
    """The track, speed and works are written only where they change."""
    last_speed, last_works = 0.0, [False] * len(WORKS)
    for knot, (row, works) in enumerate(zip(figures.tolist(), all_works.tolist(), strict=True)):
        x, y, z, bearing, km, cant, speed = row
        mark = _text(marks[knot]) if marks.get(knot) else ""
        yield (
            f"{'' if knot else _text(name)},{x},{y},{z},{bearing},"
            f"{'' if math.isnan(km) else km},{'' if speed == last_speed else speed},"
            f"{'' if works == last_works else _words(works)},{mark},"
            f"{'' if math.isnan(cant) else cant}"
        ).rstrip(",") + "\n"
        last_speed, last_works = speed, works


def _words(works: list[bool]) -> str:
    return " ".join(word for word, has in zip(WORKS, works, strict=True) if has) or "none"
