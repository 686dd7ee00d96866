"""A route's files as the importer made them, by which a later import tells what its owner did."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from game.formats.text import MAX_TEXT_BYTES
from game.formats.zips import ZIP_DAMAGE, add_member, read_member
from systems.core.content import child

AS_IMPORTED = "as-imported.data"  # a zip, under a name that a pack may hold
MOST_FILES = 20
Texts = dict[str, str]  # by name in the route's folder


def texts_of(files: Mapping[str, str | bytes]) -> Texts:
    return {name: text for name, text in files.items() if isinstance(text, str)}


def format_as_imported(texts: Texts) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, text in texts.items():
            add_member(zipped, name, text.encode())
    return buffer.getvalue()


def read_as_imported(folder: Path) -> Texts | None:
    """None if the file is missing, damaged, or larger than any import."""
    if not (path := child(folder, AS_IMPORTED)):
        return None
    try:
        with zipfile.ZipFile(path) as zipped:
            members = zipped.infolist()
            if len(members) > MOST_FILES or sum(m.file_size for m in members) > 2 * MAX_TEXT_BYTES:
                return None
            return {member.filename: read_member(zipped, member).decode() for member in members}
    except (OSError, *ZIP_DAMAGE):
        return None
