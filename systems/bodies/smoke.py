"""Exhaust and steam."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import esper
import numpy as np

from components.motion import Motion
from components.power import Engine
from components.steam import Boiler
from components.traction import PowerUnit
from components.view import Camera
from components.world import Weather
from systems.bodies import placing
from systems.bodies.cars import CarPlacing
from systems.bodies.drawing import in_world
from systems.bodies.markings import SQUARE
from systems.bodies.shapes import generated_model
from systems.core.entities import resource
from systems.render.drawable import Drawable
from systems.render.mesh import FAR
from systems.render.shaders import set_uniform
from systems.render.stage import View

PUFFS = (22, 44, 72)  # in a plume, for each preset
REACH_M = 900.0
BEHIND_M, BEHIND_CAB_M = 80.0, 5.0  # a plume can trail into the picture from this far behind it
MOST_PLUMES = 24
WRAP_S = 3600.0  # keeps the clock exact as a float32; every life divides it


class Plume(NamedTuple):
    brightness: float
    opacity: float
    thrown_m: float
    radius_m: float  # when it has spread
    life_s: float


def diesel_plumes(engine: Engine, demand: float) -> dict[str, Plume]:
    """Soot comes while the fuel is ahead of the revs."""
    if not (engine.running or engine.cranking_s):
        return {}
    soot = 1.0 if engine.cranking_s else min(max(demand - engine.level, 0.0) * 2, 1.0)
    opacity = 0.04 + 0.11 * engine.load + 0.25 * soot
    brightness = 0.2 - 0.12 * engine.load - 0.06 * soot
    return {"exhaust": Plume(brightness, opacity, 2.2 + 2.5 * engine.load, 1.3 + engine.load, 2.5)}


def steam_plumes(boiler: Boiler) -> dict[str, Plume]:
    work, fire = min(boiler.use, 1.0), min(boiler.heat * 6, 1.0)
    brightness = 0.35 + 0.5 * min(work * 3, 1.0) - 0.3 * boiler.firing
    plumes = {
        "chimney": Plume(
            brightness, 0.22 * fire + 0.9 * work, 3 + 3.5 * work, 1.6 + 1.9 * work, 4.0
        )
    }
    if boiler.blowing_off:
        plumes["valve"] = Plume(0.95, 0.6, 6.0, 1.3, 1.0)
    if boiler.cylinder_cocks and boiler.chest_pa > 2e4:
        plumes["cocks"] = Plume(0.95, 0.55, 3.2, 1.1, 1.0)
    return plumes


class Smoke:
    def __init__(self, context: Any, placed: CarPlacing) -> None:
        self._context, self._placed = context, placed
        self._plumes = context.buffer(reserve=MOST_PLUMES * 64, dynamic=True)
        self._drawables: dict[int, Drawable] = {}

    def draw(self, view: View) -> None:
        rows = list(self._rows(view))[:MOST_PLUMES]
        if not rows:
            return
        puffs = PUFFS[view.preset.detail]
        plumes = np.array(rows, np.float32)
        plumes[:, 13] *= (PUFFS[1] / puffs) ** 0.6  # fewer puffs are each thicker
        self._plumes.orphan()
        self._plumes.write(plumes)
        program = view.program("smoke")
        set_uniform(program, "clock", self._placed.time_s % WRAP_S)
        self._drawable(puffs).draw(program, instances=len(rows))

    def rehearse(self, view: View) -> None:
        self._drawable(PUFFS[view.preset.detail]).draw(view.program("smoke"), 3)

    def _drawable(self, puffs: int) -> Drawable:
        if puffs not in self._drawables:
            corners = [(*corner, puff / puffs) for puff in range(puffs) for corner in SQUARE]
            shapes = self._context.buffer(np.array(corners, np.float32))
            names = ("in_source", "in_jet", "in_drift", "in_look")
            content = [(shapes, "3f", "in_puff"), (self._plumes, "4f 4f 4f 4f/i", *names)]
            self._drawables[puffs] = Drawable(content)
        return self._drawables[puffs]

    def _rows(self, view: View) -> Iterator[tuple[float, ...]]:
        eye, forward = view.eye.tolist(), view.forward
        behind_m = BEHIND_CAB_M if resource(Camera).mode == "cab" else BEHIND_M

        def in_sight(entity: int) -> list[float]:
            index = self._placed.index.get(entity)
            if index is None:
                return []
            car = self._placed.cars[index].tolist()
            x, y = car[0] - eye[0], car[1] - eye[1]
            ahead = x * forward[0] + y * forward[1] > -behind_m
            return car if ahead and math.hypot(x, y) < REACH_M else []

        for entity, (engine, unit) in esper.get_components(Engine, PowerUnit):
            if car := in_sight(entity):
                yield from self._at_marks(entity, car, eye, diesel_plumes(engine, unit.demand))
        for entity, boiler in esper.get_component(Boiler):
            if car := in_sight(entity):
                yield from self._at_marks(entity, car, eye, steam_plumes(boiler))

    def _at_marks(
        self, entity: int, car: list[float], eye: list[float], plumes: dict[str, Plume]
    ) -> Iterator[tuple[float, ...]]:
        motion, weather = esper.component_for_entity(entity, Motion), resource(Weather)
        x, y, z = in_world(car, (-motion.speed_mps * motion.facing, 0.0, 0.0), 0.0)
        x += weather.wind_mps * math.cos(weather.wind_to_rad)
        y += weather.wind_mps * math.sin(weather.wind_to_rad)
        flattened = 1 / (1 + math.hypot(x, y) / 25)
        design = self._placed.design_at(self._placed.index[entity])
        for mark in generated_model(design, FAR).marks:
            if plume := plumes.get(mark.kind):
                at = in_world(car, mark.at)
                jet = (
                    part * plume.thrown_m * flattened for part in in_world(car, mark.facing, 0.0)
                )
                yield (
                    at[0] - eye[0], at[1] - eye[1], at[2] - eye[2], mark.size_m * 0.7,
                    *jet, plume.radius_m, x * flattened, y * flattened, z, plume.life_s,
                    plume.brightness, plume.opacity, car[placing.FRONT_DAY], entity % 97,
                )  # fmt: skip
