"""Saved games: a zip of JSON and plain arrays. Loading one runs no code."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from components.problems import ContentError
from game.formats.migrations import SAVE_VERSION, migrate
from game.formats.text import read_bytes, write_atomic
from game.formats.zips import ZIP_DAMAGE, read_member
from systems.core.entities import WORLD
from systems.core.snapshot import Snapshot

SAVE_SUFFIX = ".save"
MAX_SAVE_BYTES = 256 * 1024 * 1024  # unpacked
MAX_SAVE_VALUES = 10_000_000
# What reading data of the wrong shape can raise
DAMAGE: tuple[type[Exception], ...] = (
    *ZIP_DAMAGE, ArithmeticError, AttributeError, LookupError, MemoryError, OSError, TypeError,
)  # fmt: skip
_HEADER, MAX_HEADER_BYTES = "globalrail-save.json", 65_536
PIECE_CHARS, PIECE_ITEMS = 65_536, 100  # each is up to a millisecond's work
RESOURCES_DEPTH = 5  # which reaches the text of a keyframe
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def is_save(path: Path) -> bool:
    """By its first bytes, so that a damaged save is still known for what it is."""
    try:
        with path.open("rb") as file:
            return file.read(4) == b"PK\x03\x04"
    except OSError:
        return False


def pack_save(
    snapshot: Snapshot, header: dict[str, Any], pause: Callable[[], None] = lambda: None
) -> bytes:
    """`header` holds what is needed before a world exists: its mods, folders and title.

    The snapshot may be a streamed one. `pause` is called between any two small steps.
    """
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_HEADER, json.dumps({**header, "version": SAVE_VERSION}))
        with io.BufferedWriter(archive.open("world.json", "w"), PIECE_CHARS) as text:  # type: ignore[type-var]
            for piece in _world_pieces(snapshot.data):
                pause()
                text.write(piece.encode())
        for key, array in snapshot.arrays.items():
            np.save(whole := io.BytesIO(), array, allow_pickle=False)
            whole.seek(0)
            with archive.open(f"arrays/{key}.npy", "w") as member:
                while part := whole.read(PIECE_CHARS):
                    pause()
                    member.write(part)
    return packed.getvalue()


def _world_pieces(world: dict[str, Any]) -> Iterator[str]:
    """One call of `json.dumps` would stop the game's thread throughout."""
    entities = world["entities"]
    yield '{"entities":{'
    pairs = entities.items() if isinstance(entities, dict) else entities
    for index, (entity, records) in enumerate(pairs):
        yield f"{',' * bool(index)}{_dumps(entity)}:"
        yield from _pieces(records, RESOURCES_DEPTH if entity == str(WORLD) else 0)
    yield "}"
    for key, part in world.items():
        if key != "entities":
            yield f",{_dumps(key)}:"
            yield from _pieces(part, 1)
    yield "}"


def _pieces(value: Any, depth: int) -> Iterator[str]:
    """A long text or list goes in slices. Others are opened to look for one, to this depth."""
    is_text = isinstance(value, str)
    step = PIECE_CHARS if is_text else PIECE_ITEMS
    if isinstance(value, str | list) and len(value) > step:
        for at in range(0, len(value), step):
            piece = _dumps(value[at : at + step])
            yield piece[:-1] if not at else "," * (not is_text) + piece[1:-1]
        yield piece[-1]
    elif depth and value and isinstance(value, list | dict):
        is_list = isinstance(value, list)
        yield "[" if is_list else "{"
        for index, key in enumerate(range(len(value)) if is_list else value):
            yield "," * bool(index) + ("" if is_list else f"{_dumps(key)}:")
            yield from _pieces(value[key], depth - 1)
        yield "]" if is_list else "}"
    else:
        yield _dumps(value)


def write_save(path: Path, snapshot: Snapshot, header: dict[str, Any]) -> None:
    write_atomic(path, pack_save(snapshot, header))


def read_save(path: Path) -> tuple[Snapshot, dict[str, Any]]:
    return unpack_save(read_bytes(path, MAX_SAVE_BYTES), path)


def summary_of(path: Path) -> str:
    """What a save says that it holds, without reading its world. Empty if it does not say."""
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.getinfo(_HEADER).file_size > MAX_HEADER_BYTES:
                return ""
            header = _parsed(read_member(archive, _HEADER))
        return " ".join(header.get("holds", header["name"]).split())[:200]
    except DAMAGE:
        return ""


def unpack_save(packed: bytes, path: Path | str) -> tuple[Snapshot, dict[str, Any]]:
    """The snapshot is in the newest format. The header has the version that it was saved in."""
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            if _HEADER not in archive.namelist():
                raise ContentError(path, 0, "is a zip file, but not a saved game")
            if sum(member.file_size for member in archive.infolist()) > MAX_SAVE_BYTES:
                raise ContentError(path, 0, f"unpacks past the limit of {MAX_SAVE_BYTES >> 20} MB")
            header = _parsed(read_member(archive, _HEADER))
            if header["version"] > SAVE_VERSION:
                raise ContentError(path, 0, "was saved by a newer GlobalRail; update to open it")
            if header["version"] not in range(1, SAVE_VERSION + 1):
                raise ValueError(f"there is no version {header['version']}")
            arrays = {
                Path(name).stem: np.load(io.BytesIO(read_member(archive, name)), allow_pickle=False)
                for name in archive.namelist()
                if name.startswith("arrays/")
            }
            data = _parsed(read_member(archive, "world.json"))
        migrate(data, arrays, header["version"])
        return Snapshot(data, arrays), header
    except DAMAGE as error:
        raise damaged(path, error) from error


def _parsed(data: bytes) -> Any:
    if data.count(b"[") + data.count(b"{") + data.count(b",") > MAX_SAVE_VALUES:
        raise ValueError(f"it has more than the limit of {MAX_SAVE_VALUES:,} values")
    return json.loads(data)


def damaged(path: Path | str, error: Exception) -> ContentError:
    cause = f"it lacks {error}" if isinstance(error, KeyError) else error
    return ContentError(path, 0, f"this saved game is damaged and cannot be opened ({cause})")
