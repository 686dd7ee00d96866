"""What the parts of the route editor share: the document, the view and the selection."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from components.problems import ContentError
from components.route import Place
from components.scenery import ObjectSpec
from game.editors.route import alignment, backdrop, deleting, gradients
from game.editors.route.document import RouteDocument
from game.editors.route.drawn_route import DrawnRoute
from game.editors.route.drawn_track import DrawnTrack
from game.editors.route.items import Key, RouteItem
from game.editors.route.laid_route import LaidRoute
from game.editors.route.land_edits import EditedLand
from game.editors.route.standing_signals import lists_all
from game.editors.route.underlay import Underlay
from game.formats.ini import parse_ini
from game.formats.route_file import MAIN
from game.ui import theme
from game.ui.canvas import MapView
from game.ui.dialogs import Message
from game.ui.shell import Shell
from systems.core.app import ROUTE_SECTIONS
from systems.core.registry import RouteSection
from systems.track.geometry import place_at

UNSIGNALLED = "This route lists all its signals. Choose Signal to add some for the new track."


class SurveyCorner(NamedTuple):
    """A point of a survey."""

    line: str
    number: int


class ProfileCorner(NamedTuple):
    """A corner of the gradient profile."""

    number: int


@dataclass(frozen=True)
class PlacedObject:
    """By its number among the edits to the land."""

    number: int


Selectable = Key | SurveyCorner | ProfileCorner | PlacedObject


class RouteWorkspace:
    def __init__(self, shell: Shell, document: RouteDocument) -> None:
        self.shell, self.document, self.view = shell, document, MapView()
        self.land = EditedLand(document)
        self.underlay = Underlay(shell, self.land)
        self.selection: tuple[Selectable, ...] = ()  # only items are ever selected together
        self.bend_deg = alignment.BEND_DEG
        self.pointed_m: float | None = None  # the post of the marker's line under the pointer
        # The marker: where the preview looks from, and a test drive starts
        self.watched_track, self.watched_m = MAIN, 0.0
        self.notice = ""  # why what is being drawn cannot be laid; a tool sets it in each frame
        self._heights: tuple[object, gradients.Heights] = (None, [])
        self._texts: tuple[object, dict[str, str]] = (None, {})
        self._drawing = DrawnRoute(LaidRoute())
        self._map: tuple[bytes | None, tuple[int, int]] = (None, (1, 1))

    @property
    def laid(self) -> LaidRoute:
        return self.document.laid

    @property
    def drawing(self) -> DrawnRoute:
        if self._drawing.laid is not self.laid:
            self._drawing = DrawnRoute(self.laid)
        return self._drawing

    @property
    def selected(self) -> Selectable | None:
        """None unless there is exactly one."""
        return self.selection[0] if len(self.selection) == 1 else None

    @selected.setter
    def selected(self, one: Selectable | None) -> None:
        self.selection = () if one is None else (one,)

    @property
    def items(self) -> list[RouteItem]:
        """Those that are selected. Undo may have taken some away."""
        by_key = self.laid.items_by_key
        return [by_key[key] for key in self.selection if type(key) is tuple and key in by_key]

    @property
    def item(self) -> RouteItem | None:
        return next(iter(self.items), None) if self.selected else None

    def select(self, items: list[RouteItem], adding: bool = False) -> None:
        kept = self.items if adding else []
        self.selection = tuple(dict.fromkeys(item.key for item in (*kept, *items)))

    def toggle(self, item: RouteItem) -> None:
        others = [other for other in self.items if other is not item]
        self.select(others if item.key in self.selection else [*others, item])

    @property
    def watched(self) -> DrawnTrack | None:
        """The track that the marker is on. If that has gone, it is the first."""
        if not self.laid.route:
            return None
        drawn = self.drawing.of(self.watched_track) or self.drawing.numbered(0)
        self.watched_track = drawn.name
        self.watched_m = min(max(self.watched_m, drawn.from_m), drawn.to_m)
        return drawn

    @property
    def watched_place(self) -> Place | None:
        route, drawn = self.laid.route, self.watched
        return place_at(route, self.watched_m / 1000, drawn.number) if route and drawn else None

    @property
    def line(self) -> str:
        """The marker's, whose profile shows."""
        return self.laid.line_of(drawn.name) if (drawn := self.watched) else MAIN

    @property
    def heights(self) -> gradients.Heights:
        if self._heights[0] != (self.laid, self.line):
            self._heights = (self.laid, self.line), gradients.heights_of(self.laid, self.line)
        return self._heights[1]

    @property
    def mod_sections(self) -> dict[str, RouteSection]:
        """The kinds of trackside thing: the game's own, and those of the enabled mods."""
        return self.shell.library.app.registry(ROUTE_SECTIONS).active

    def texts(self, file: str, section: str) -> dict[str, str]:
        """What a section says, as it was typed, by folded key."""
        key = self.laid, file, section.lower()
        if self._texts[0] != key:
            sections = parse_ini(self.document.draft.text(file), file)
            found = [s for s in sections if s.name.lower() == section.lower()]
            self._texts = key, {k: e.value for s in found for k, e in s.entries.items()}
        return self._texts[1]

    def watch(self, track: str, at_m: float) -> None:
        line, self.watched_track, self.watched_m = self.line, track, at_m
        if self.line != line and isinstance(self.selected, ProfileCorner):
            self.selected = None

    @property
    def corner(self) -> SurveyCorner | None:
        """Undo may have taken the selected one away."""
        chosen = self.selected
        survey = self.laid.survey(chosen.line) if isinstance(chosen, SurveyCorner) else None
        return (
            chosen
            if isinstance(chosen, SurveyCorner) and survey and chosen.number < len(survey.rows)
            else None
        )

    @property
    def height(self) -> ProfileCorner | None:
        chosen = self.selected
        known = isinstance(chosen, ProfileCorner) and chosen.number < len(self.heights)
        return chosen if isinstance(chosen, ProfileCorner) and known else None

    @property
    def placed(self) -> tuple[int, ObjectSpec] | None:
        chosen = self.selected
        if isinstance(chosen, PlacedObject) and self.laid.route:
            for spec in self.land.specs[chosen.number :][:1]:
                return (chosen.number, spec) if isinstance(spec, ObjectSpec) else None
        return None

    def surveyor(self, line: str) -> alignment.Surveyor:
        return alignment.Surveyor(self.laid, line, self.bend_deg)

    def attempt(self, edit: Callable[..., Any], *arguments: Any) -> bool:
        """Makes an edit of the document, and selects what it made, or says why it cannot."""
        before = self.laid.route
        try:
            if made := edit(self.document, *arguments):
                self.selected = made
        except ValueError as error:
            self.refuse(str(error))
            return False
        route = self.laid.route
        if before and route and len(route.tracks) > len(before.tracks) and lists_all(route):
            self.shell.messages.toast(UNSIGNALLED, theme.WARNING, "route")
        if warning := self.document.warning:
            self.document.warning = ""
            self.shell.open(Message(self.shell, "Other files are affected", warning))
        return True

    def refuse(self, cause: str) -> None:
        self.shell.messages.toast(cause[:1].upper() + cause[1:], theme.WARNING, "route")

    def delete_selected(self) -> None:
        if items := self.items:
            before = len(self.laid.items)
            done = self.attempt(deleting.delete, *items)
            if (more := before - len(self.laid.items) - len(items)) > 0:
                words = f"What stood there went too: {more} more. Undo brings it all back."
                self.shell.messages.toast(words, theme.INFO, "route")
        elif corner := self.corner:
            done = self.attempt(alignment.reshape, self.surveyor(corner.line).delete(corner.number))
        elif height := self.height:
            done = self.attempt(gradients.set_height, height.number, None, self.line)
        elif placed := self.placed:
            done = self.attempt(lambda _: self.land.remove([placed[0]]))
        else:
            return
        self.selection = () if done else self.selection

    def show(self, item: RouteItem) -> None:
        self.selected = item.key
        own = self.drawing.of(item.lays[0]) if item.lays else None
        if drawn := own or self.drawing.of(item.track):
            extent_m = (own.from_m, own.to_m) if own else item.extent_m
            close = MapView(m_per_px=0.1)
            self.view.fit(drawn.ground(close, drawn.samples(close, *extent_m)), 1500)
            self.watch(drawn.name, extent_m[0] - 60)

    def fit(self) -> None:
        """Shows the whole route, or with no track yet the map."""
        if self.laid.route:
            self.view.fit(self.drawing.starts)
        elif found := self.map_picture():
            self.view.fit(np.array(found[1:]), 0)

    def map_picture(self) -> tuple[Any, complex, complex] | None:
        """The map's texture, and its top left and bottom right corners on the ground."""
        spec, data = self.laid.map, backdrop.map_data(self.document)
        if not (spec and data):
            return None

        def make() -> Any:
            self._map = data, (1, 1)
            try:
                picture, size = backdrop.picture_of(data, spec.image)
            except ContentError as error:
                self.shell.messages.toast(str(error), theme.WARNING, "route")
                return None
            self._map = data, size
            return picture

        if self._map[0] is not data:
            self.forget_map()
        texture = self.shell.textures.image(("route map", id(self)), make)
        corner, (width, height) = complex(spec.x_m, spec.y_m), self._map[1]
        return texture and (texture, corner, corner + complex(width, -height) * spec.pixel_m)

    def forget_map(self) -> None:
        self.shell.textures.forget(("route map", id(self)))
