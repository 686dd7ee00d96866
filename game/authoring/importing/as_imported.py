"""A route's files as the importer made them, by which a later import tells what its owner did."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from game.formats.text import MAX_TEXT_BYTES
from game.formats.zips import ZIP_DAMAGE, add_member, read_member

AS_IMPORTED = "as-imported.data"  # a zip, under a name that a pack may hold
VERSION = b"GlobalRail as imported, version 1"  # the zip's comment
MOST_FILES, MOST_BYTES = 20, 2 * MAX_TEXT_BYTES  # packed or unpacked
Texts = dict[str, str]  # by name in the route's folder


def texts_of(files: Mapping[str, str | bytes]) -> Texts:
    return {name: text for name, text in files.items() if isinstance(text, str)}


def format_as_imported(texts: Texts) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        zipped.comment = VERSION
        for name, text in texts.items():
            add_member(zipped, name, text.encode())
    return buffer.getvalue()


def read_as_imported(path: Path | None) -> Texts | None:
    """None if the file is missing, damaged, of another version, or larger than any import."""
    if not path:
        return None
    try:
        if path.stat().st_size > MOST_BYTES:
            return None
        with zipfile.ZipFile(path) as zipped:
            members = zipped.infolist()
            is_large = len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_BYTES
            if is_large or zipped.comment != VERSION:
                return None
            return {member.filename: read_member(zipped, member).decode() for member in members}
    except (OSError, *ZIP_DAMAGE):
        return None
