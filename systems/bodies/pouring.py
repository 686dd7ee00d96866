"""The load that falls into a wagon at a loader, or out of it at a dump station."""

import math
from typing import Any

import esper
import numpy as np

from components.freight import CHUTE_M, LoaderSpec, Pouring
from components.things import Trackside
from systems.bodies.cars import CarPlacing
from systems.bodies.markings import SQUARE
from systems.bodies.paints import CARGO
from systems.bodies.smoke import WRAP_S
from systems.render.drawable import Drawable
from systems.render.mesh import linear
from systems.render.shaders import set_uniform
from systems.render.stage import View
from systems.track.geometry import pose

LUMPS = (260, 500, 800)  # for each preset
REACH_M = 400.0
# The height of the opening, the fall, and half the opening's length and width
FROM_CHUTE, FROM_DOORS = (CHUTE_M, 3.2, 0.6, 0.5), (0.85, 1.0, 3.6, 1.0)


class FallingLoads:
    def __init__(self, context: Any, placed: CarPlacing) -> None:
        self._context, self._placed = context, placed
        self._drawables: dict[int, Drawable] = {}

    def draw(self, view: View) -> None:
        for entity, (state, thing) in esper.get_components(Pouring, Trackside):
            index = self._placed.index.get(state.car)
            if not state.flowing or index is None:
                continue
            at, loads = pose(thing.place), esper.has_component(entity, LoaderSpec)
            height_m, fall_m, long_m, wide_m = FROM_CHUTE if loads else FROM_DOORS
            x, y = at[:2] if loads else self._placed.cars[index, :2].tolist()
            mouth = view.offset((x, y, at.z + height_m))
            if math.hypot(*mouth) > REACH_M:
                continue
            cos, sin, program = math.cos(at.heading), math.sin(at.heading), view.program("pouring")
            set_uniform(program, "clock", self._placed.time_s % WRAP_S)
            set_uniform(program, "mouth", (*mouth, fall_m))
            set_uniform(program, "span", (cos * long_m, sin * long_m, -sin * wide_m, cos * wide_m))
            set_uniform(program, "cargo", linear(CARGO[self._placed.design_at(index).cargo].colour))
            self._drawable(LUMPS[view.preset.detail]).draw(program)

    def rehearse(self, view: View) -> None:
        self._drawable(LUMPS[view.preset.detail]).draw(view.program("pouring"), 3)

    def _drawable(self, lumps: int) -> Drawable:
        if lumps not in self._drawables:
            corners = [(*corner, lump / lumps) for lump in range(lumps) for corner in SQUARE]
            shapes = self._context.buffer(np.array(corners, np.float32))
            self._drawables[lumps] = Drawable([(shapes, "3f", "in_lump")])
        return self._drawables[lumps]
