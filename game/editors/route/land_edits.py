"""The route's land as the draft has it, and the changes to its edits file."""

from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any

import numpy as np

from components.fields import info_of, key_of
from components.problems import ContentError, Problem
from components.route import Route
from components.scenery import EditSpec, ObjectSpec, WorldPlan
from game.authoring import ini
from game.content.route_maps import origin_of, with_edits
from game.content.world_files import unedited
from game.editors.route.document import RouteDocument
from game.formats.edits_file import SECTIONS, LandEdits, between_origins, parse_edits
from game.formats.ini import parse_ini
from game.formats.specs import format_value
from game.formats.world_file import world_of
from systems.scenery.chords import GAUGE_HALF_M, TrackChords
from systems.scenery.kinds import KINDS

SECTION_OF = {spec: word for word, spec in SECTIONS.items()}
NOT_FROM_THE_WORLD_FILE = ("map", "waters", "elevation", "region")
SOLID = 0.6  # of a kind's radius, which is that of the circle round its corners


class EditedLand:
    """An edit is known by its number in `specs`. Each change is one step of undo, lays no track
    again, and refuses with ValueError."""

    def __init__(self, document: RouteDocument) -> None:
        self.document = document
        self.problems: list[Problem] = []
        self._unedited: tuple[tuple[object, ...], WorldPlan] = ((), WorldPlan())
        self._read: tuple[object, LandEdits, WorldPlan] = (None, LandEdits(), WorldPlan())
        self._tracks: TrackChords | None = None

    @property
    def route(self) -> Route:
        route = self.document.laid.route
        assert route
        return route

    @property
    def text(self) -> str:
        return self.document.draft.text(self.document.edits_file)

    @property
    def unedited(self) -> WorldPlan:
        document, route = self.document, self.route
        text = document.draft.text(document.world_file)
        if self._unedited[0] != (key := (text, route.latitude_deg, route.longitude_deg)):
            try:
                plan = world_of(parse_ini(text, document.world_file), document.world_file)
            except ContentError:  # the editor lists the faults of the stretches
                plan = WorldPlan()
            old_key, old = self._unedited
            if old_key and old_key[1:] == key[1:] and old.world == plan.world:
                kept = {name: getattr(old, name) for name in NOT_FROM_THE_WORLD_FILE}
                self._unedited = key, replace(plan, **kept)
            else:
                self._unedited = key, unedited(document.draft.content, route, plan)
        return self._unedited[1]

    @property
    def plan(self) -> WorldPlan:
        return self._current()[1]

    @property
    def specs(self) -> tuple[EditSpec, ...]:
        return self._current()[0].specs

    def _current(self) -> tuple[LandEdits, WorldPlan]:
        if self._read[0] != (self.text, self.unedited):
            try:
                self._keep(self.text, self._parse(self.text))
            except ContentError as error:
                self._keep(self.text, LandEdits())
                self.problems = list(error.problems)
        return self._read[1:]

    def _parse(self, text: str) -> LandEdits:
        models = dict(self.unedited.models)
        return parse_edits(text, self.document.edits_file, origin_of(self.route), models)

    def _keep(self, text: str, edits: LandEdits) -> None:
        self._read = (text, self.unedited), edits, with_edits(self.unedited, edits)
        self.problems = []

    def add(self, *specs: EditSpec) -> None:
        text, own, origin = self.text, self._current()[0].origin, origin_of(self.route)
        if not own:
            place = dict(zip(("latitude", "longitude"), map(repr, origin or ()), strict=False))
            text = ini.with_keys(text, "edits", {"version": "1", **place})
        parts = [text.rstrip("\n")]
        for spec in specs:
            lines = (f"{key} = {value}" for key, value in self._keys(spec).items() if value)
            parts.append("\n".join([f"[{SECTION_OF[type(spec)]}]", *lines]))
        self._write("\n\n".join(parts) + "\n")

    def change(self, number: int, spec: EditSpec) -> None:
        self._write(ini.set_keys(self.text, self._section(number), self._keys(spec)))

    def remove(self, numbers: Collection[int]) -> None:
        text = self.text
        for section in sorted(map(self._section, numbers), reverse=True):
            text = ini.remove(text, section)
        self._write(text)

    def _section(self, number: int) -> int:
        line = self._current()[0].sections[number].line
        return [section.line for section in parse_ini(self.text, "")].index(line)

    def _keys(self, spec: Any) -> dict[str, str | None]:
        """In the file's own axes. None for a key that has its default."""
        if isinstance(spec, ObjectSpec) and self.fouls_track(spec):
            raise ValueError("That would stand on the track")
        (spec,) = between_origins([spec], origin_of(self.route), self._current()[0].origin)
        spec = replace(spec, x_m=_rounded(spec.x_m), y_m=_rounded(spec.y_m))
        return {
            key_of(field): None if value == field.default else format_value(value, info_of(field))
            for field in fields(spec)
            for value in [getattr(spec, field.name)]
        }

    def _write(self, text: str) -> None:
        if self.problems:
            raise ValueError(f"Correct the edits file first. {self.problems[0]}")
        try:
            edits = self._parse(text)
        except ContentError as error:
            raise ValueError(f"The edits file would be wrong: {error.problems[0].cause}") from None
        if text != self.text:
            self.document.draft.change({self.document.edits_file: text})
            self._keep(text, edits)

    def fouls_track(self, spec: ObjectSpec) -> bool:
        """A model may be made to straddle the track, so only stock kinds are held to this."""
        if spec.kind not in KINDS:
            return False
        if self._tracks is None or self._tracks.route is not self.route:
            self._tracks = TrackChords(self.route)
        least_m = GAUGE_HALF_M + SOLID * KINDS[spec.kind].radius_m * spec.scale
        return bool(self._tracks.nearest(np.array([(spec.x_m, spec.y_m)]), least_m)[0] < least_m)


def _rounded(metres: Any) -> Any:
    return tuple(map(_rounded, metres)) if isinstance(metres, tuple) else round(float(metres), 1)
