"""Text files as people save them, and writes that cannot leave half a file."""

import difflib
import os
import re
import tempfile
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import charset_normalizer

from components.problems import ContentError

MAX_TEXT_BYTES = 32 * 1024 * 1024
MAX_LINE = 100_000
MAX_PROBLEMS = 50  # after which a reader stops looking for more
_JOINERS = re.compile(r"[\s_\-\u2010-\u2014]+")


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise ContentError(path, 0, f"cannot be read: {error.strerror}") from error
    if len(data) > limit:
        raise ContentError(path, 0, f"is larger than the limit of {limit >> 20} MB")
    return data


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """The file's text, with `\\n` line ends."""
    matches = charset_normalizer.from_bytes(
        read_bytes(path, limit), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100.0
    )
    # Any bytes are Windows-1252, and the library can find them likelier than valid UTF-8.
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if match is None or "\0" in str(match):
        raise ContentError(path, 0, "is not a text file in UTF-8, UTF-16 or Windows-1252")
    return re.sub(r"\r+\n?", "\n", str(match).lstrip("\ufeff"))


def lines_of(text: str, file: str, most: int) -> list[str]:
    """Refuses too many lines, or too long a one, before any is looked at."""
    if text.count("\n") > most:
        raise ContentError(file, 0, f"has more than the limit of {most:,} lines")
    lines = text.split("\n")
    if len(longest := max(lines, key=len)) > MAX_LINE:
        cause = f"this line is longer than the limit of {MAX_LINE:,} characters"
        raise ContentError(file, lines.index(longest) + 1, cause)
    return lines


def write_atomic(path: Path, data: bytes | str) -> None:
    """Replaces the file in one step, so a crash or a full disk leaves the old one whole."""
    scratch = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".tmp", delete=False) as file:
            scratch = Path(file.name)
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        scratch.chmod(path.stat().st_mode if path.exists() else 0o644)
        scratch.replace(path)
    except OSError as error:
        if scratch:
            scratch.unlink(missing_ok=True)
        raise ContentError(path, 0, f"cannot be written: {error.strerror}") from error


def fold(name: str) -> str:
    """The spelling by which keys, sections and column names are compared."""
    plain = name if name.isascii() else unicodedata.normalize("NFKC", name).replace("’", "'")
    return _JOINERS.sub("", plain).casefold()


def suggest(name: str, known: Iterable[str]) -> str:
    """A tail for a message, naming the nearest of `known` if any is near."""
    by_fold = {fold(candidate): candidate for candidate in known}
    near = difflib.get_close_matches(fold(name)[:100], by_fold, n=1, cutoff=0.6)
    return f"; did you mean '{by_fold[near[0]]}'?" if near else ""
