"""Long tables under a header, read a column at a time so that 100,000 rows take a moment."""

import csv
import math
import re
from collections.abc import Callable, Collection, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from components.problems import ContentError
from components.units import to_si
from game.formats.tables import decimal_mark, plain_text, split_heading
from game.formats.text import fold, suggest
from game.formats.values import parse_number

T = TypeVar("T")
NOTES = (
    "notes",
    "note",
    "remarks",
    "remark",
    "comments",
    "comment",
)  # a column that is passed over


class ColumnTable:
    """`rows` are a header and the rows under it, each with its line number."""

    def __init__(self, file: str, rows: Sequence[tuple[int, str]], known: Collection[str]) -> None:
        self.file, self.lines = file, [line for line, _ in rows[1:]]
        self._columns: dict[str, Sequence[str]] = {}
        self._units: dict[str, str] = {}
        self._separator = next((mark for mark in "\t;|" if rows and mark in rows[0][1]), ",")
        self._mark, self._notes = "", set[str]()
        if rows:
            self._read(rows, known)

    def _read(self, rows: Sequence[tuple[int, str]], known: Collection[str]) -> None:
        texts = (text for _, text in rows)
        reader = csv.reader(texts, delimiter=self._separator, skipinitialspace=True)
        cells: list[list[str]] = []
        try:
            for row in reader:
                if reader.line_num > len(cells) + 1:
                    raise csv.Error("a quote is not closed")
                if cells and len(row) > len(cells[0]):
                    if any(cell.strip() for cell in row[len(cells[0]) :]):
                        raise csv.Error("it has more cells than headings")
                    del row[len(cells[0]) :]
                cells.append(row)
                if len(cells) == 1:
                    while row and not row[-1].strip():
                        row.pop()
                    named = [self._heading(rows[0][0], cell, known) for cell in row]
        except csv.Error as error:
            cause = f"this row cannot be read: {error}"
            raise ContentError(self.file, rows[len(cells)][0], cause) from None
        columns = zip(named, zip_longest(*cells, fillvalue=""), strict=True)
        self._columns = {name: cells[1:] for name, cells in columns if name}
        if with_commas := [cells for cells in self._columns.values() if "," in "".join(cells)]:
            telling = [cell.strip() for cells in with_commas for cell in cells if "," in cell]
            others = (cell.strip() for cell in chain(*self._columns.values()) if "." in cell)
            # One with a decimal point says as much as all of them.
            telling += islice((c for c in others if "," not in c and decimal_mark([c])), 1)
            self._mark = decimal_mark(telling)
            every = chain(*self._columns.values())
            if self._separator == ";" and not any(re.search(r"\d\.\d", cell) for cell in every):
                self._mark = ","

    def _heading(self, line: int, heading: str, known: Collection[str]) -> str:
        """The column that it names, or empty for the author's notes."""
        words, unit = split_heading(heading.strip())
        if fold(words) in NOTES and fold(words) not in self._notes:
            self._notes.add(fold(words))
            return ""
        if (name := next((name for name in known if fold(name) == fold(words)), None)) is None:
            listed = f"; the header names some of {', '.join(known)}, and {NOTES[0]} for your own"
            cause = f"no column is '{heading[:40]}'{suggest(words, known) or listed}"
            raise ContentError(self.file, line, cause)
        if name in self._units:
            raise ContentError(self.file, line, f"two columns are both {name}")
        self._units[name] = unit
        return name

    def __len__(self) -> int:
        return len(self.lines)

    def error(self, row: int, cause: str) -> ContentError:
        return ContentError(self.file, self.lines[row], cause)

    def _cells(self, name: str) -> Sequence[str]:
        return self._columns.get(name) or [""] * len(self)

    def texts(self, name: str) -> list[str]:
        return self.values(name, str)

    def values(self, name: str, parse: Callable[[str], T]) -> list[T]:
        """`parse` sees each distinct cell once, and raises ValueError with the cause."""
        cells, parsed = self._cells(name), {}
        for cell in dict.fromkeys(cells):
            try:
                parsed[cell] = parse(plain_text(" ".join(cell.split())))
            except ValueError as error:
                raise self.error(cells.index(cell), f"{name}: {error}") from None
        return [parsed[cell] for cell in cells]

    def choices(self, name: str, options: Sequence[str]) -> list[str]:
        """An empty cell is the first of them."""
        by_fold = {fold(option): option for option in options} | {"": options[0]}

        def choose(text: str) -> str:
            if fold(text) not in by_fold:
                raise ValueError(f"'{text[:40]}' is not one of {', '.join(options)}")
            return by_fold[fold(text)]

        return self.values(name, choose)

    def numbers(
        self, name: str, unit: str, low: float, high: float, needed: bool = False
    ) -> NDArray[np.float64]:
        """In SI, with NaN for an empty cell. `low` and `high` are in `unit`."""
        cells, own = self._cells(name), self._units.get(name) or unit
        try:
            if self._mark == "," and "." in "".join(cells):  # so that 1.000 is not taken for 1
                raise ValueError
            numbers = np.array([float(cell) if cell else math.inf for cell in cells])
            if np.count_nonzero(~np.isfinite(numbers)) != cells.count(""):
                raise ValueError
            numbers = np.where(np.isinf(numbers), np.nan, numbers) * to_si(1.0, own, like=unit)
        except ValueError:
            numbers = np.array(self.values(name, self._number_reader(own, unit)), float)
        for row in np.flatnonzero(np.isnan(numbers) & needed)[:1]:
            raise self.error(row, f"{name}: a number is missing")
        outside = (numbers < to_si(low, unit) - 1e-9) | (numbers > to_si(high, unit) + 1e-9)
        for row in np.flatnonzero(outside)[:1]:
            allowed = f"from {low:g} to {high:g} {unit}"
            raise self.error(row, f"{name}: must be {allowed}, not {cells[row][:40]}")
        return numbers

    def _number_reader(self, own: str, unit: str) -> Callable[[str], float]:
        def read(text: str) -> float:
            bare = own != unit and re.fullmatch(r"[-+−\d\s.,]+", text)
            text = f"{text} {own}" if bare else text
            return parse_number(text, unit, self._mark) if text else math.nan

        return read
