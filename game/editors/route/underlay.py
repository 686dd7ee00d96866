"""Keeps a picture of the land under the map's track. The last one stands in while it is painted."""

import time
from collections.abc import Generator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from imgui_bundle import imgui

from components.columns import Table
from components.scenery import WorldPlan
from game.editors.route.land_edits import EditedLand
from game.ui.canvas import MapView
from game.ui.pen import Pen, vec
from game.ui.shell import Shell
from systems.scenery.chords import TrackChords
from systems.scenery.mounds import mound_rows, raised_by
from systems.scenery.relief import Relief
from systems.scenery.waters import coasts_of

if TYPE_CHECKING:
    from systems.scenery.mapped.index import MapIndex

MARGIN = 1.2  # of the view that is painted, so that a small move shows no edge
WORK_S = 0.012  # in a frame
STILL_S = 0.5  # generated hills follow the track, once it has been left alone this long


class Underlay:
    def __init__(self, shell: Shell, land: EditedLand) -> None:
        self._textures, self._land = shell.textures, land
        self._index: tuple[object, Any] = (None, None)
        self._relief: tuple[object, Any] = (None, None)
        self._changed: tuple[object, float] = (None, 0.0)
        self._key: object = None
        self._revision = land.document.draft.revision
        self._steps: Generator[None, None, None] | None = None
        self._shown: tuple[Any, MapView] | None = None

    @property
    def is_busy(self) -> bool:
        return self._steps is not None

    @property
    def index(self) -> "MapIndex":
        from systems.scenery.mapped.index import MapIndex  # which brings shapely

        if self._index[0] is not (found := self._land.unedited.map):
            self._index = found, MapIndex(found)
        return self._index[1]  # type: ignore[no-any-return]

    def draw(self, pen: Pen, view: MapView) -> None:
        self._work(view)
        if self._shown:
            picture, painted = self._shown
            texture = self._textures.image(("underlay", id(self)), lambda: picture, shrinks=False)
            corners = (painted.on_ground(painted.corner + painted.size * n) for n in (0, 1))
            low, high = (vec(view.pixel(corner)) for corner in corners)
            pen.list.add_image(self._textures.ref(texture), low, high)

    def _work(self, view: MapView) -> None:
        plan, unedited = self._land.plan, self._land.unedited
        shaping = unedited, None if unedited.elevation else self._land.route
        if self._changed[0] != (ids := tuple(map(id, shaping))):
            self._changed = ids, imgui.get_time() - STILL_S * (self._changed[0] is None)
        if imgui.get_time() - self._changed[1] < STILL_S and self._relief[0]:
            shaping = self._relief[0]  # type: ignore[assignment]
        edits = plan.painted, plan.mounds, plan.clearings
        key = view.middle, view.m_per_px, view.size, edits, *map(id, shaping)
        if self._steps is None and key != self._key:
            wider = replace(view, size=view.size * MARGIN)
            self._key, self._steps = key, self._paint(wider, plan, shaping)
        was, self._revision = self._revision, self._land.document.draft.revision
        if was != self._revision:  # an edit's frame is long enough
            return
        started = time.perf_counter()
        while self._steps and time.perf_counter() - started < WORK_S:
            if next(self._steps, StopIteration) is StopIteration:
                self._steps = None

    def _paint(self, view: MapView, plan: WorldPlan, shaping: Any) -> Generator[None, None, None]:
        from game.editors.route.land_picture import paint_land  # which brings shapely

        known: Any = self._relief[0] or (None, None)
        if any(old is not new for old, new in zip(known, shaping, strict=True)):
            tracks, bare = TrackChords(self._land.route), replace(shaping[0], mounds=())
            coasts = np.zeros((0, 2)) if plan.elevation else coasts_of(bare.waters)
            yield
            relief = Relief(tracks, bare, coasts)
            yield from relief.steps
            self._relief = shaping, relief
            yield
        relief, mounds = self._relief[1], mound_rows(plan)

        def heights(places: Table, cell_m: float) -> tuple[Table, Table]:
            natural = relief.at(places, cell_m)
            z = natural.z + raised_by(mounds, places, 0.0)
            return z, z < natural.level_m

        picture = yield from paint_land(view, self.index, plan, heights)
        yield
        self.forget()
        self._shown = picture, view

    def forget(self) -> None:
        self._textures.forget(("underlay", id(self)))
