"""The tables of a GTFS feed, read a row at a time. A whole country's may run to gigabytes."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import IO

from components.problems import ContentError
from game.formats.tables import MAX_TITLE_ROWS
from game.formats.text import MAX_LINE, fold
from game.formats.zips import ZIP_DAMAGE, open_member, packing_fault

STREAMED = "stop_times"  # of the other tables, much is kept
MAX_STREAMED_BYTES, MAX_TABLE_BYTES = 8 << 30, 1 << 30  # unzipped
MAX_ROWS = {
    STREAMED: 100_000_000, "calendar_dates": 20_000_000, "trips": 5_000_000, "stops": 2_000_000,
    "calendar": 2_000_000, "frequencies": 2_000_000, "routes": 2_000_000,
}  # fmt: skip
SAMPLE_BYTES = 1 << 20  # from which a table's encoding is told
ALIVE_EVERY = 50_000  # rows


def whole(text: str) -> str:
    """A whole number, which a data frame writes as `1.0`."""
    return text.removesuffix(".0")


def _encoding(file: IO[bytes]) -> str:
    from bs4 import UnicodeDammit

    sample = file.read(SAMPLE_BYTES)
    file.seek(0)
    sample = sample[: sample.rfind(b"\n")] if len(sample) == SAMPLE_BYTES else sample
    return UnicodeDammit(sample, user_encodings=["utf-8", "cp1252"]).original_encoding or "utf-8"


class FeedTables:
    """Iterate over `rows`; an error made by `fault` names the row in hand."""

    def __init__(self, path: Path, zipped: zipfile.ZipFile | None, alive: Callable[[], None]):
        self.path, self._zipped, self._alive = path, zipped, alive
        self._table, self._line = "", 0
        if zipped:
            sizes = {info.filename: info.file_size for info in zipped.infolist()}
        else:
            sizes = {file.name: file.stat().st_size for file in path.iterdir()}
        files = {name: PurePosixPath(name.replace("\\", "/").casefold()) for name in sizes}
        files = {name: at for name, at in files.items() if at.suffix in (".txt", ".csv")}
        folders = {at.parent for at in files.values() if at.stem == "stop_times"}
        if len(folders) != 1:
            cause = "holds several feeds: unzip it, and give one of them"
            raise ContentError(
                path, 0, cause if folders else "is not a GTFS feed: it has no stop_times.txt"
            )
        self._names = {at.stem: name for name, at in files.items() if at.parent in folders}
        self._sizes = sizes

    def fault(self, cause: str) -> ContentError:
        return ContentError(f"{self.path}/{self._table}", self._line, cause)

    def has(self, table: str) -> bool:
        return self._sizes.get(self._names.get(table, ""), 0) > len("\ufeff\r\n".encode())

    def rows(
        self, table: str, needed: Sequence[str], others: Sequence[str] = ()
    ) -> Iterator[tuple[str, ...]]:
        """The cells of those columns, in that order. Absent ones are empty."""
        if table not in self._names:
            raise ContentError(self.path, 0, f"is not a whole GTFS feed: it has no {table}.txt")
        self._table, self._line = self._names[table], 0
        size = self._sizes[self._table]
        if size > (most := MAX_STREAMED_BYTES if table == STREAMED else MAX_TABLE_BYTES):
            raise self.fault(f"is larger than the limit of {most >> 30} GB")
        packed = self._zipped.getinfo(self._table).compress_size if self._zipped else size
        if fault := packing_fault(size, packed):
            raise self.fault(fault)
        try:
            with self._open() as file, io.TextIOWrapper(file, _encoding(file), newline="") as text:
                yield from self._rows(self._lines(text, MAX_ROWS[table]), needed, others)
        except UnicodeError:
            raise self.fault("is not text in UTF-8") from None
        except csv.Error as error:
            raise self.fault(f"is not a table: {error}") from None
        except (*ZIP_DAMAGE, OSError) as error:
            raise self.fault(f"cannot be read: {error}") from None

    def _open(self) -> IO[bytes]:
        if self._zipped:
            return open_member(self._zipped, self._table)
        return (self.path / self._table).open("rb")

    def _lines(self, text: IO[str], most: int) -> Iterator[str]:
        while line := text.readline(MAX_LINE):
            self._line += 1
            if len(line) == MAX_LINE:
                raise self.fault(f"this line is longer than the limit of {MAX_LINE:,} characters")
            if not self._line % ALIVE_EVERY:
                self._alive()
            if self._line > most:
                raise self.fault(f"has more than the limit of {most:,} rows")
            yield unicodedata.normalize("NFC", line)  # an accent may be saved apart from its letter

    def _rows(
        self, lines: Iterator[str], needed: Sequence[str], others: Sequence[str]
    ) -> Iterator[tuple[str, ...]]:
        header, separator = self._header(lines, needed)
        names, width = [fold(cell) for cell in header], len(header)
        columns = [names.index(n) if n in names else width for n in map(fold, (*needed, *others))]
        cells_of, strip = itemgetter(*columns), str.strip
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            if len(row) > width and any(map(strip, row[width:])):
                raise self.fault(f"has more cells than its header: is a '{separator}' unquoted?")
            if row != header:
                row += [""] * (width + 1 - len(row))
                cells = tuple(map(strip, cells_of(row)))
                if any(cells):
                    yield cells

    def _header(self, lines: Iterator[str], needed: Sequence[str]) -> tuple[list[str], str]:
        missing = list(needed)
        for _, line in zip(range(MAX_TITLE_ROWS), lines, strict=False):
            separator = max(",;\t|", key=line.count)
            line = line.lstrip("\ufeff").strip("\r\n")
            header = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            absent = [name for name in needed if fold(name) not in map(fold, header)]
            if not absent:
                return header, separator
            missing = min(missing, absent, key=len)
        self._line = 1
        raise self.fault(f"needs a header row naming {', '.join(missing)}")


@contextmanager
def open_feed(path: Path, alive: Callable[[], None]) -> Iterator[FeedTables]:
    """A zip, or the folder that a browser has made of one."""
    try:
        zipped = None if path.is_dir() else zipfile.ZipFile(path)
    except OSError as error:
        raise ContentError(path, 0, f"cannot be read: {error.strerror}") from None
    except ZIP_DAMAGE:
        raise ContentError(path, 0, "is not a zip file, or its download was cut off") from None
    try:
        yield FeedTables(path, zipped, alive)
    finally:
        if zipped:
            zipped.close()
