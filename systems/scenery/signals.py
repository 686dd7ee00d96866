"""Draws the railway's signals, with their aspects and junction indicators as they are now."""

import math
from functools import cache
from typing import Any

import esper
import numpy as np

from components.signals import LAMP_COLOURS, Signal, SignalsShown
from systems.core.entities import resource
from systems.render.drawable import Drawable
from systems.render.lens import axes
from systems.render.mesh import Mesh, Paint, Vertices
from systems.render.solids import draw_solid, solid_drawable
from systems.render.stage import View
from systems.scenery.land import beside
from systems.scenery.land_kernel import TRACK_M
from systems.scenery.streaming import Surroundings

REACH_M = 2400.0
POST_REACH_M = 700.0
ASIDE_M = (2.6, 2.2)  # from the track's centre, with room and without
TOP_LAMP_M, LAMP_GAP_M = 4.75, 0.5
BLACK, POST = Paint("#141416"), Paint("#c4c7c6")
FEATHER_LAMPS = 4


def _lamp_points(lamps: int) -> list[tuple[float, float, float]]:
    return [(0.2, 0.0, TOP_LAMP_M - LAMP_GAP_M * number) for number in range(lamps)]


def _feather_points(way: int) -> list[tuple[float, float, float]]:
    """The signal faces +x, so the driver's left is its -y."""
    steps = np.arange(FEATHER_LAMPS).tolist()
    return [(0.2, -way * 0.19 * step, TOP_LAMP_M + 0.6 + 0.19 * step) for step in steps]


@cache
def signal_mesh(lamps: tuple[str, ...], distant: bool, indicator: bool, junction: int) -> Vertices:
    mesh, head_m = Mesh(), LAMP_GAP_M * len(lamps) + 0.25
    middle_m = TOP_LAMP_M - LAMP_GAP_M * (len(lamps) - 1) / 2
    mesh.tube((-0.1, 0, -1.2), (-0.1, 0, TOP_LAMP_M + 0.6 * indicator), 0.07, POST, 5, caps=False)
    mesh.box((-0.1, 0, -0.7), (0.5, 0.5, 0.8), POST, underside=False)
    mesh.box((0.08, 0, middle_m), (0.03, 0.74, head_m + 0.1), Paint("#eceae2"))
    mesh.box((0.0, 0, middle_m), (0.3, 0.6, head_m - 0.04), BLACK)
    mesh.box((0.0, 0, 2.7), (0.04, 0.36, 0.3), Paint("#f2c418" if distant else "#eceae2"))
    for (x, y, z), name in zip(_lamp_points(len(lamps)), lamps, strict=True):
        colour = "#" + bytes(round(255 * part) for part in LAMP_COLOURS[name]).hex()
        lens = Paint("#26262a", gloss=0.6) if name == "dark" else Paint(colour, glow=2.5)
        mesh.tube((x - 0.06, y, z), (x - 0.02, y, z), 0.14, lens, 8)
        mesh.box((x + 0.08, y, z + 0.17), (0.3, 0.32, 0.03), BLACK)
    for way in (1, -1) if indicator else ():
        points = np.array(_feather_points(way))
        mesh.tube(points[0] - (0.17, 0, 0), points[-1] - (0.17, 0, 0), 0.15, BLACK, 4)
        for point in points if way == junction else ():
            mesh.box(point, (0.04, 0.11, 0.11), Paint("#fff", glow=2.5))
    return mesh.vertices()


class Signals:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._key: tuple[Any, ...] = ()
        self._signals: list[Signal] = []
        self._feet, self._facings = np.zeros((0, 3)), np.zeros(0)
        self._drawables: dict[tuple[Any, ...], Drawable] = {}

    def _find(self) -> None:
        land, entities = self._surroundings.land, resource(SignalsShown).entities
        key = (land, len(entities), *entities[:1])
        if key == self._key:
            return
        self._key = key
        self._signals = [esper.component_for_entity(entity, Signal) for entity in entities]
        self._feet, self._facings = np.zeros((len(entities), 3)), np.zeros(len(entities))
        for number, signal in enumerate(self._signals):
            pose = land.poses(signal.place[0], [signal.place[1]])
            feet = beside(pose, signal.side * np.array(ASIDE_M))[0]
            roomy = land.sample(feet[:1])[0, TRACK_M] > ASIDE_M[1]
            self._feet[number] = feet[0 if roomy else 1]
            self._facings[number] = pose[0, 3] + math.pi * (signal.direction > 0)

    def draw(self, view: View) -> None:
        self._find()
        ranges = np.abs(self._feet - view.eye).max(axis=1, initial=0)
        near = np.flatnonzero(ranges < REACH_M)
        for number in near[view.visible(self._feet[near], 8.0)].tolist():
            signal, foot = self._signals[number], self._feet[number]
            right, up, forward = axes(self._facings[number], 0.0)
            rotation = np.column_stack([forward, -right, up])
            if ranges[number] < POST_REACH_M:
                draw_solid(view, self._drawable(view, signal), foot, rotation)
            to_eye = view.eye - foot
            beam = (to_eye @ forward / math.sqrt(to_eye @ to_eye + 1e-6) - 0.4) / 0.5
            if beam > 0 and not view.shadow:
                self._shine(view, signal, foot, rotation, min(beam, 1.0))

    def _drawable(self, view: View, signal: Signal) -> Drawable:
        key = (tuple(signal.lamps), signal.kind == "distant", signal.indicator, signal.junction)
        if key not in self._drawables:
            self._drawables[key] = solid_drawable(view.stage.context, signal_mesh(*key))
        return self._drawables[key]

    def _shine(self, view: View, signal: Signal, foot: Any, rotation: Any, beam: float) -> None:
        for point, name in zip(_lamp_points(len(signal.lamps)), signal.lamps, strict=True):
            if name != "dark":
                colour = [beam * part for part in LAMP_COLOURS[name]]
                view.stage.glare(foot + rotation @ point, colour, 0.55)
        for point in _feather_points(signal.junction)[1::2] if signal.junction else ():
            view.stage.glare(foot + rotation @ point, (0.6 * beam,) * 3, 0.25)
