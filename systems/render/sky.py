"""The sky, what falls from it, and the halos round lamps."""

import math
from struct import Struct
from typing import Any

import moderngl
import numpy as np

from components.route import Route
from components.view import Lighting
from components.world import Weather
from systems.core.entities import resource
from systems.render.drawable import Drawable
from systems.render.geometry import grid_indexes
from systems.render.quality import PRESETS
from systems.render.shaders import set_uniform
from systems.render.stage import View

DOME_DEG = (-90, -30, 0, 1.5, 3.5, 6, 9, 13, 18, 24, 32, 42, 55, 70, 90)
DOME_SIDES = 28
MAX_GLARES = 512
_HALO = Struct("7f")
SHOWER_M = 32.0  # drops repeat in a cube of this side round the eye; as in `shower.glsl`
RAIN_MPS, SNOW_MPS = 8.0, 1.3
SHUTTER_S = 0.035
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)], np.float32)


def _corners(context: Any, squares: int) -> tuple[Any, str, str]:
    return context.buffer(np.tile(CORNERS, (squares, 1))), "2f", "in_corner"


class Sky:
    def __init__(self, context: Any) -> None:
        up, around = np.meshgrid(np.radians(DOME_DEG), np.linspace(0, math.tau, DOME_SIDES + 1))
        rays = np.dstack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
        index = context.buffer(grid_indexes(*up.shape))
        self._dome = Drawable([(context.buffer(rays.astype(np.float32)), "3f", "in_ray")], index)
        self._moon = Drawable([_corners(context, 1)])

    def draw(self, view: View) -> None:
        starry = resource(Lighting).daylight < 0.3 and not resource(Lighting).in_tunnel
        self._dome.draw(view.program("sky", "STARS") if starry else view.program("sky"))
        to_moon = resource(Lighting).to_moon
        if to_moon[2] > 0 and sum(a * b for a, b in zip(to_moon, view.forward, strict=True)) > 0.3:
            program, latitude = view.program("sky", "MOON"), resource(Route).latitude_deg
            set_uniform(program, "to_moon", to_moon)
            set_uniform(program, "latitude", math.radians(latitude))
            self._moon.draw(program)

    def rehearse(self, view: View) -> None:
        self._dome.draw(view.program("sky"), 3)
        self._dome.draw(view.program("sky", "STARS"), 3)
        self._moon.draw(view.program("sky", "MOON"), 3)


class Precipitation:
    """Rain or snow. Drops streak the way that they move past the eye."""

    def __init__(self, context: Any) -> None:
        seeds = np.random.default_rng(0).random((PRESETS["high"].drops, 4))
        buffer = context.buffer(seeds.repeat(len(CORNERS), axis=0).astype(np.float32))
        self._drops = Drawable([(buffer, "4f", "in_seed"), _corners(context, len(seeds))])
        self._fallen = np.zeros(3)
        self._eye = np.zeros(3)
        self._eye_velocity = np.zeros(3)

    def draw(self, view: View) -> None:
        weather, dt_s = resource(Weather), view.frame.sim_dt_s
        amount = max(weather.rain, weather.snow) * (1 - resource(Lighting).in_tunnel) ** 4
        if amount < 0.01:
            return
        if dt_s and np.abs(view.eye - self._eye).max() < SHOWER_M:
            self._eye_velocity += 0.3 * ((view.eye - self._eye) / dt_s - self._eye_velocity)
        self._eye = view.eye
        snowing, to_rad = weather.snow > weather.rain, weather.wind_to_rad
        velocity = 0.6 * weather.wind_mps * np.array((np.cos(to_rad), np.sin(to_rad), 0.0))
        velocity[2] = -(SNOW_MPS if snowing else RAIN_MPS)
        self._fallen += velocity * dt_s
        program = view.program("shower")
        set_uniform(program, "shift", tuple((self._fallen - view.eye) % SHOWER_M))
        streak = (velocity - self._eye_velocity) * SHUTTER_S * (0.3 if snowing else 1.0)
        set_uniform(program, "streak", tuple(streak))
        set_uniform(program, "snowing", float(snowing))
        self._drops.draw(program, len(CORNERS) * int(view.preset.drops * amount))

    def rehearse(self, view: View) -> None:
        self._drops.draw(view.program("shower"), 3)


class Glares:
    def __init__(self, context: Any) -> None:
        self._buffer = context.buffer(reserve=MAX_GLARES * len(CORNERS) * _HALO.size, dynamic=True)
        halos = self._buffer, "3f 3f 1f", "in_position", "in_colour", "in_size"
        self._halos = Drawable([halos, _corners(context, MAX_GLARES)])

    def draw(self, view: View) -> None:
        if not view.stage.glares:
            return
        eye_x, eye_y, eye_z = view.eye.tolist()
        rows = [
            _HALO.pack(x - eye_x, y - eye_y, z - eye_z, *rest) * len(CORNERS)
            for x, y, z, *rest in view.stage.glares[:MAX_GLARES]
        ]
        self._buffer.orphan()
        self._buffer.write(b"".join(rows))
        self._blend(view, len(rows))

    def rehearse(self, view: View) -> None:
        self._blend(view, 1)

    def _blend(self, view: View, halos: int) -> None:
        view.stage.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._halos.draw(view.program("glare"), halos * len(CORNERS))
