"""Many changes to a route's files, gathered so that each file is read and written once."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.authoring.draft import Files
from game.authoring.ini import with_keys
from game.authoring.network_cuts import Piece, Stretch, cut_network
from game.authoring.table import TableDocument
from game.editors.route.document import RouteDocument
from game.editors.route.items import RouteItem
from game.editors.route.network_items import TABLES, changed_row
from game.editors.route.profile_rows import Rows, profile_text
from game.formats.ini import parse_ini
from game.formats.network import Network
from game.formats.posts import ProfilePoint
from game.formats.route_source import LANDMARKS
from game.formats.text import fold

Keys = Mapping[str, str | None]


class Batch:
    """Sections and rows are known by the lines that they have in the draft."""

    def __init__(self, document: RouteDocument) -> None:
        self.document = document
        self.whole: Files = {}  # files that are replaced or deleted
        self.profiles: dict[str, Rows] = defaultdict(dict)  # by line
        self.kept: dict[int, list[Stretch]] = {}  # of the network's tracks that are cut, by row
        self.removed: set[RouteItem] = set()
        self._keys: dict[str, dict[int, dict[str, str | None]]] = defaultdict(dict)
        self._rows: dict[RouteItem, dict[str, str | None]] = {}  # of the network file
        self._headings: dict[tuple[str, int], str | None] = {}  # None for a section that goes

    def set(self, item: RouteItem, keys: Keys) -> None:
        if item.row is None:
            self.set_section(item.file, item.line, keys)
        else:
            self._rows.setdefault(item, {}).update(keys)

    def set_name(self, item: RouteItem, name: str) -> None:
        if item.row is None and item.section:
            self.set_heading(item.file, item.line, f"{item.section.partition(' ')[0]} {name}")
        else:
            self.set(item, {"name": name})

    def set_section(self, file: str, line: int, keys: Keys) -> None:
        self._keys[file].setdefault(line, {}).update(keys)

    def set_heading(self, file: str, line: int, heading: str | None) -> None:
        self.set_section(file, line, {})
        self._headings[file, line] = heading

    def remove(self, item: RouteItem) -> None:
        self.removed.add(item)
        self.set(item, {})
        if item.row is None:
            self.set_heading(item.file, item.line, None)

    @property
    def files(self) -> Files:
        document, files = self.document, dict(self.whole)
        for file in self._keys:
            is_table = file == document.name_of(LANDMARKS)
            files[file] = self._landmarks(file) if is_table else self._sections(file)
        for line in document.laid.profiled_lines:
            name, points = document.laid.profile_of(line)
            file = document.name_of(name)
            if (rows := self._profile_rows(line, points)) and file not in self.whole:
                files[file] = profile_text(document.draft.text(file), points, rows)
        if self._rows or self.kept:
            network, _ = self._network()
            files[network.file] = document.network_text(network)
        return files

    def cut_tracks(self) -> dict[str, list[Piece]]:
        """What will be left of each track in `kept`, by its name."""
        return self._network()[1]

    def _network(self) -> tuple[Network, dict[str, list[Piece]]]:
        source, route = self.document.laid.source, self.document.laid.route
        assert source and source.network and route
        network, kept = source.network, dict(self.kept)
        tables: dict[str, Any] = {name: list(getattr(network, name)) for name in TABLES.values()}
        for item, keys in self._rows.items():
            assert item.row is not None
            if item.kind == "track" and item in self.removed:
                kept[item.row] = []
            else:
                new = None if item in self.removed else changed_row(network, item, keys)
                tables[TABLES[item.kind]][item.row] = new
        tables = {name: [*filter(None, rows)] for name, rows in tables.items()}
        network = replace(network, **tables)
        return cut_network(network, route, kept) if kept else (network, {})

    def _sections(self, file: str) -> str:
        text = self.document.draft.text(file)
        lines = text.split("\n")
        for section in reversed(parse_ini(text, file)):
            if (keys := self._keys[file].get(section.line)) is None:
                continue
            start = section.line - 1
            end = max([section.line, *(entry.line for entry in section.entries.values())])
            heading = self._headings.get((file, section.line), section.name)
            if heading is None:
                del lines[start - (start > 0 and not lines[start - 1].strip()) : end]
                continue
            part = with_keys("\n".join(lines[start:end]), section.name, keys).split("\n")
            if heading != section.name:
                part[0] = f"[{heading}]{part[0].partition(']')[2]}"
            lines[start:end] = part
        return "\n".join(lines)

    def _landmarks(self, file: str) -> str:
        table = landmark_table(self.document)
        for line, keys in self._keys[file].items():
            if (file, line) in self._headings:
                table.delete(line)
            else:
                table.set(line, {k: float(v) if k == "km" and v else v for k, v in keys.items()})
        return table.text

    def _profile_rows(self, line: str, points: list[ProfilePoint]) -> Rows:
        """A landmark that goes loses its mention, and leaves its height."""
        laid = self.document.laid
        marks = [item for item in laid.items if item.kind == "landmark"]
        gone = {fold(item.name) for item in marks if item in self.removed}
        gone -= {fold(item.name) for item in marks if item not in self.removed}
        rows = dict(self.profiles[line])
        for point in points:
            if fold(point.landmark) in gone:
                now = rows.get(point.row.line, [(point.km, "", point.height_m)])
                rows[point.row.line] = [(km, "", z) for km, _, z in now if z is not None]
        return rows


def landmark_table(document: RouteDocument) -> TableDocument:
    assert document.laid.source
    rows = [mark.row for mark in document.laid.source.marks]
    columns = ("km", "name", "kind", "track")
    return TableDocument(document.draft.text(document.name_of(LANDMARKS)), rows, columns)
