"""Draws every entity that has an `Appearance`."""

import math
from collections import defaultdict

import esper
import numpy as np

from components.things import Appearance, Trackside
from components.world import Clock
from systems.core.app import SHAPES, App
from systems.core.entities import FIRST_DERIVED, all_in_place, count_of, resource
from systems.render.glance import GLANCE_M
from systems.render.mesh import Mesh, Paint
from systems.render.model import Model, Primitive, rigid_model
from systems.render.model_drawing import draw_model, has_blending, prepare_model
from systems.render.models import MODEL_SUFFIXES
from systems.render.stage import LAND, View
from systems.render.tunnels import openness
from systems.track.positions import position_at, position_of
from systems.train.passing import things_by_segment

REACH_M, LEAST_PX = 2500.0, 1.5
JUMP_M = 30.0  # what moves further than this in a tick was put there
Figures = tuple[float, ...]  # those of a `Position`


class Things:
    def __init__(self, app: App) -> None:
        self._app = app
        self._moves: dict[int, tuple[int, Figures, Figures]] = {}  # a tick, and before and after it
        self._fixed: dict[Trackside, tuple[Figures, float]] = {}
        self._looks: list[tuple[int, Appearance]] = []  # those that a mod may replace
        self._free: list[tuple[int, Appearance]] = []  # those that are not by the track
        self._standing: list[tuple[int, tuple[Appearance, Trackside]]] | None = None
        self._spots = np.zeros((0, 3))  # of those that are
        self._grounds: dict[int, tuple[tuple[float, float], float]] = {}  # a spot, and its height
        self._seen: tuple[int, object] = 0, None

    def forget(self, _: object = None) -> None:
        self._fixed, self._moves, self._standing, self._spots = {}, {}, None, np.zeros((0, 3))
        self._grounds = {}

    def draw_solid(self, view: View) -> None:
        self._draw(view, blended=False)

    def draw_blended(self, view: View) -> None:
        self._draw(view, blended=True)

    def _draw(self, view: View, blended: bool) -> None:
        if not count_of(Appearance):
            return
        self._notice_changes(view)
        rows: dict[Model, list[tuple[float, Figures]]] = defaultdict(list)
        for entity, look in (*view.kept(self._fixed_near), *self._free):
            model = model_named(view, look.model) if look.visible else None
            if model is None or (blended and not has_blending(model)):
                continue
            if not (found := self._where(entity, view)):
                continue
            (*at, heading, pitch), light = found
            if look.on_ground and math.dist(at[:2], view.eye[:2]) < REACH_M:
                at[2] = self._ground_m(entity, at[0], at[1])
            offset = view.offset(at)
            range_m, size_m = math.hypot(*offset), _bulk_m(model) * look.scale
            if range_m < min(REACH_M, size_m * view.pixels_per_rad / LEAST_PX):
                cos, sin, level = math.cos(heading), math.sin(heading), math.cos(pitch)
                forward = cos * level, sin * level, math.sin(pitch)
                row = (*offset, look.scale, *forward, 0, -sin, cos, 0, 0, 1, 1, 0, 0, 0, 0)
                rows[model].append((range_m, (*row, light, light)))
        for model, found_rows in rows.items():
            instances = np.array([row for _, row in sorted(found_rows)], np.float32)
            draw_model(view, model, instances, "PROP", blended=blended, fade=(1e6, 2e6))

    def _ground_m(self, entity: int, x: float, y: float) -> float:
        if entity not in self._grounds or self._grounds[entity][0] != (x, y):
            self._grounds[entity] = (x, y), self._app.registry(LAND).active["ground"](x, y)[0]
        return self._grounds[entity][1]

    def _notice_changes(self, view: View) -> None:
        seen = count_of(Appearance), things_by_segment()
        moved = seen[0] != self._seen[0] or seen[1] is not self._seen[1]
        if moved or not all_in_place(self._looks):
            looks = esper.get_component(Appearance)
            self._seen, self._standing, self._grounds = seen, None, {}
            self._looks = [pair for pair in looks if pair[0] < FIRST_DERIVED]
            self._moves = {n: self._moves[n] for n, _ in looks if n in self._moves}
            self._free = [pair for pair in looks if not esper.has_component(pair[0], Trackside)]
            view.stage.glance.forget(self._fixed_near)

    def _fixed_near(self, view: View) -> list[tuple[int, Appearance]]:
        if (every := self._standing) is None:
            every = esper.get_components(Appearance, Trackside)
            spots = [self._stand(thing)[0][:3] for _, (_, thing) in every]
            self._standing, self._spots = every, np.reshape(spots, (-1, 3))
        ranges_m = np.abs(self._spots - view.eye).max(axis=1, initial=0)
        near, found = np.flatnonzero(ranges_m < REACH_M), []
        for number in near[view.visible(self._spots[near], 40.0)].tolist():
            entity, (look, _) = every[number]
            model = model_named(view, look.model)
            size_m = _bulk_m(model) * look.scale if model else math.inf
            if ranges_m[number] - GLANCE_M < size_m * view.pixels_per_rad / LEAST_PX:
                found.append((entity, look))
        return found

    def _stand(self, thing: Trackside) -> tuple[Figures, float]:
        if thing not in self._fixed:
            figures = (*vars(position_at(thing.place, thing.left_m)).values(),)
            self._fixed[thing] = figures, openness(thing.place)
        return self._fixed[thing]

    def _where(self, entity: int, view: View) -> tuple[Figures, float] | None:
        """Between the last two ticks, and how much daylight is there."""
        if thing := esper.try_component(entity, Trackside):
            return self._stand(thing)
        if (position := position_of(entity)) is None:
            return None
        now, ticks = (*vars(position).values(),), resource(Clock).ticks
        tick, before, after = self._moves.get(entity, (ticks, now, now))
        if tick != ticks:
            share = 1 / max(ticks - tick, 1)
            before = _between(now, after, share) if math.dist(now, after) * share < JUMP_M else now
        elif after != now:
            before = now
        self._moves[entity] = ticks, before, now
        return _between(before, now, view.frame.alpha), 1.0


def model_named(view: View, name: str) -> Model | None:
    """A model's file, or a shape that was given to `app.shape`."""
    if name.lower().endswith(MODEL_SUFFIXES):
        return view.stage.models.get(name)
    app, built = resource(App), view.stage.shapes
    shapes = app.registry(SHAPES)
    if (build := shapes.active.get(name)) is None:
        return None  # its mod is absent, or else `NameCheck` reports it
    if build not in built:
        app.guarded(shapes.owners[name], build, mesh := Mesh())
        vertices, triangles = mesh.indexed()
        built[build] = rigid_model(Primitive(vertices, triangles)) if len(triangles) else None
    return built[build]


def rehearse_props(view: View) -> None:
    (mesh := Mesh()).box((0, 0, 0), (1, 1, 1), Paint("#888"))
    prepare_model(view, rigid_model(Primitive(*mesh.indexed())), "PROP", posed=False, blended=False)


def _bulk_m(model: Model) -> float:
    """The side of a square as large as its largest face."""
    _, middle_m, longest_m = sorted(model.size)
    return math.sqrt(middle_m * longest_m)


def _between(one: Figures, other: Figures, share: float) -> Figures:
    steps = [b - a for a, b in zip(one, other, strict=True)]
    steps[3] = math.remainder(steps[3], math.tau)
    return tuple(a + step * share for a, step in zip(one, steps, strict=True))
