"""The colours and writing of every car, as textures: a row for each car, and a sheet of letters."""

from collections import Counter
from functools import partial
from typing import Any

import esper
import numpy as np
from PIL import Image

from components.body import MAX_DIGITS, MAX_LETTERS, LiverySpec
from components.events import LiveryWanted
from components.problems import AssetChanged
from components.vehicle import Car
from systems.bodies.cars import CarPlacing
from systems.bodies.destinations import destination_of
from systems.bodies.elevation import CAPITAL
from systems.bodies.fittings.lamps import DISPLAY_WIDTH
from systems.bodies.livery import PRIMER, Paintwork, paintwork_of, wear_of
from systems.bodies.paints import SLOTS
from systems.core.app import App
from systems.core.assets import Assets
from systems.core.content import content_key
from systems.render.model_drawing import LIVERY_UNIT
from systems.render.text import draw_text, text_width

# The columns of a car's row after its colours: its wear, and then each kind of writing
_NUMBER = len(SLOTS) + 1
_LETTERING, _DISPLAY = _NUMBER + MAX_DIGITS, _NUMBER + MAX_DIGITS + MAX_LETTERS
DISPLAY_LETTERS, DISPLAY_EMS = 24, DISPLAY_WIDTH * CAPITAL
WIDTH = _DISPLAY + DISPLAY_LETTERS
LETTER_COLUMNS = {"number": range(_NUMBER, _LETTERING), "lettering": range(_LETTERING, _DISPLAY)}
LIT_COLUMNS = {"board": LETTER_COLUMNS["number"], "display": range(_DISPLAY, WIDTH)}
CELLS, CELL_PX, EM_PX, STEPS_PER_EM = 16, 48, 36, 20  # as in `assets/shaders/writing.glsl`
Texel = tuple[int, int, int, int]


class LiveryCache:
    def __init__(self, app: App, context: Any, placed: CarPlacing) -> None:
        self._context, self._placed = context, placed
        self._liveries: Assets[str, LiverySpec] = Assets(
            "liveries",
            lambda name, _: app.trigger(LiveryWanted(name)).livery or PRIMER,
            lambda _: PRIMER,
        )
        self._names: dict[int, str] = {}  # the name of each car's livery
        self._serials: dict[int, int] = {}  # so that a car keeps its number when trains change
        self._issued: Counter[str] = Counter()
        self._rows: dict[int, tuple[Any, bytes]] = {}  # by entity, with what it was made from
        self._cells: dict[str, tuple[int, float]] = {}  # each letter's cell, and width in ems
        self._sheet = Image.new("L", (CELLS * CELL_PX,) * 2)
        self._shown: dict[int, str | None] = {}  # on the displays of each row
        self._sheet_letters = -1
        self._revision = -1
        self._colours: Any = None
        self.letters: Any = None

    def reload(self, event: AssetChanged) -> None:
        if content_key(event.name).startswith("parts/"):
            self._liveries.read_again()
            self._revision, self._rows = -1, {}

    def bind(self) -> None:
        if self._revision != self._placed.revision:
            self._revision = self._placed.revision
            self._fill()
        self._colours.use(LIVERY_UNIT)

    def current(self) -> Any:
        """The texture of colours, if its rows are those of the cars as they were last placed."""
        return self._colours if self._revision == self._placed.revision else None

    def show_destinations(self, rows: list[int]) -> None:
        """On these cars. With nowhere to go, a display has the livery's lettering."""
        entities = [self._placed.entities[row] for row in rows]
        trains = [esper.component_for_entity(entity, Car).train for entity in entities]
        texts = {train: destination_of(train) for train in set(trains)}
        for row, entity, text in zip(rows, entities, map(texts.get, trains), strict=True):
            if self._shown.get(row) != text:
                self._shown[row] = text
                shown = self.paintwork(entity).lettering if text is None else str(text)
                texels = np.array(self._written(shown, DISPLAY_LETTERS, DISPLAY_EMS), np.uint8)
                self._colours.write(texels, (_DISPLAY, row, DISPLAY_LETTERS, 1))
        self._upload_letters()

    def paintwork(self, entity: int) -> Paintwork:
        car = esper.component_for_entity(entity, Car)
        if entity not in self._serials:
            self._serials[entity] = self._issued[car.vehicle.id]
            self._issued[car.vehicle.id] += 1
        named = partial(self._livery, entity)
        return paintwork_of(car.vehicle, car.attributes, named, self._serials[entity])

    def _livery(self, entity: int, name: str) -> LiverySpec:
        self._names[entity] = name
        return self._liveries.get(name)

    def _fill(self) -> None:
        self._shown, entities = {}, self._placed.entities
        self._rows = {entity: self._row(entity) for entity in entities}
        self._serials = {entity: self._serials[entity] for entity in entities}
        self._names = {entity: self._names[entity] for entity in entities if entity in self._names}
        for name in self._liveries.loaded.keys() - self._names.values():
            self._liveries.drop(name)
        data = b"".join(row for _, row in self._rows.values())
        self._colours = self._context.texture((WIDTH, len(entities)), 4, data)
        self._upload_letters()

    def _upload_letters(self) -> None:
        if self._sheet_letters != len(self._cells):
            self._sheet_letters = len(self._cells)
            self.letters = self._context.texture(self._sheet.size, 1, self._sheet.tobytes())
            self.letters.build_mipmaps(max_level=3)

    def _row(self, entity: int) -> tuple[Any, bytes]:
        car = esper.component_for_entity(entity, Car)
        source = (car.vehicle, dict(car.attributes))
        if entity in self._rows and self._rows[entity][0] == source:
            return self._rows[entity]
        self._names.pop(entity, None)
        paintwork = self.paintwork(entity)
        wear = wear_of(car.vehicle, paintwork.number)
        texels = [
            (*(round(part * wear.fade) for part in rgb), round(255 * wear.dirt))
            for rgb in paintwork.colours
        ]
        texels.append((round(255 * wear.rust), *divmod(wear.seed, 256), 0))
        texels += self._written(paintwork.number, MAX_DIGITS)
        texels += self._written(paintwork.lettering, MAX_LETTERS)
        texels += self._written(paintwork.lettering, DISPLAY_LETTERS, DISPLAY_EMS)
        return source, np.array(texels, np.uint8).tobytes()

    def _written(self, text: str, room: int, most_ems: float = 12.5) -> list[Texel]:
        cells = [self._cell(letter) for letter in text[:room]]
        ems = sum(width for _, width in cells)
        x, squeeze, texels = -ems / 2, min(most_ems / (ems or 1.0), 1.0), []
        for cell, width in cells:
            place = 128 + round((x + width / 2) * squeeze * STEPS_PER_EM)
            texels.append((cell % CELLS, cell // CELLS, place, round(255 * squeeze)))
            x += width
        return texels + [(0, 0, 0, 0)] * (room - len(texels))

    def _cell(self, letter: str) -> tuple[int, float]:
        if letter not in self._cells:
            if len(self._cells) == CELLS * CELLS:
                return CELLS * CELLS - 1, 0.6
            down, across = divmod(len(self._cells), CELLS)
            foot = ((across + 0.5) * CELL_PX, (down + 0.5) * CELL_PX + CAPITAL * EM_PX / 2)
            shown = letter if letter.isprintable() else " "
            draw_text(self._sheet, foot, shown, 255, EM_PX, "ms")
            self._cells[letter] = len(self._cells), text_width(shown, EM_PX) / EM_PX + 0.04
        return self._cells[letter]
