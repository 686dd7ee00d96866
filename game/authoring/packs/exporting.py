"""Writes items, with all that they need, as one zip."""

import io
import tempfile
import zipfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path, PurePosixPath

from components.mods import Mods
from components.problems import ContentError, raise_any
from game.authoring.checks.files import blocking, problems_of
from game.authoring.packs.items import PackItem
from game.authoring.packs.needs import files_needed
from game.formats.pack_archive import MAX_PACK_BYTES, MAX_PACK_FILES, check_member_name
from game.formats.pack_manifest import MANIFEST, format_manifest
from game.formats.text import read_bytes, write_atomic
from game.formats.zips import add_member
from game.play.worlds import scratch_world
from systems.core.entities import resource


def export_pack(
    items: list[PackItem], out: Path, folders: Iterable[Path] = (), mods: Iterable[str] = ()
) -> list[str]:
    """Returns the files' names. It is written only if it works with just the stock and its mods."""
    with scratch_world(folders, mods) as app:
        files, loaded = files_needed(app, items), [*resource(Mods).by_name]
    size = sum(path.stat().st_size for path in files.values())
    if size > MAX_PACK_BYTES or len(files) >= MAX_PACK_FILES:
        limits = f"{MAX_PACK_BYTES >> 20} MB and {MAX_PACK_FILES} files"
        raise ContentError(out, 0, f"would be over a pack's limits of {limits}")
    about = ", ".join(f"{item.name} ({item.kind})" for item in items)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped, tempfile.TemporaryDirectory() as scratch:
        for name, path in files.items():
            check_member_name(out, PurePosixPath(name))
            add_member(zipped, name, read_bytes(path, MAX_PACK_BYTES))
        zipped.extractall(scratch)
        check = partial(problems_of, Path(scratch), Path(), mods=mods, alone=True)
        raise_any(blocking(problems := check()))
        wanted = [mod for mod in loaded if check(without=mod) != problems]
        add_member(zipped, MANIFEST, format_manifest(out.stem, about, wanted).encode())
    write_atomic(out, buffer.getvalue())
    return list(files)
