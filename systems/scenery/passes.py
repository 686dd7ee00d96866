"""Draws the chunks and the land, each kind of part in one run."""

from struct import Struct
from typing import Any

import numpy as np

from components.scenery import Prop
from systems.render.drawable import Drawable
from systems.render.shaders import set_uniform
from systems.render.solids import solid_program
from systems.render.stage import GLANCE_M, View
from systems.scenery.backdrop import plant_program, soft_edges
from systems.scenery.chunk import Chunk, letter
from systems.scenery.streaming import CHUNK_M, Surroundings
from systems.scenery.surface import ground_program
from systems.scenery.terrain import blend_range

TRACK_M = 70.0  # the radius of a sphere that holds a chunk's own tracks
RAIL_SINKING = 5.0  # a rail is out of sight a small part of the way through its fading
WIRE_REACH_M = 330.0
DETAIL_REACH_M = 220.0  # of the ground on `low`; as in `ground.glsl`
LAMP_HALO, LAMP_HALO_M = (0.9, 0.66, 0.36), 0.8
HALF_CHUNK_M = 50.0 + GLANCE_M
ON_TRACK = ("rails", "ballast", "grass", "boards")
ALWAYS = (-2.0, -1.0)
_pack_point = Struct("3f").pack
Sighting = tuple[Chunk, float, bool]  # its range, and whether its track may show
Parts = list[tuple[Drawable, list[float]]]  # each with its origin


def _draw_parts(view: View, program: Any, parts: Parts) -> None:
    offset, (eye_x, eye_y, eye_z) = program["offset"], view.eye.tolist()
    write, offset.extra = offset.write, None  # see `set_uniform`
    for part, (x, y, z) in parts:
        write(_pack_point(x - eye_x, y - eye_y, z - eye_z))
        part.draw(program)


class LinePasses:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings

    def _in_sight(self, view: View) -> list[Sighting]:
        chunks, middles = self._surroundings.chunks, self._surroundings.middles
        ranges = np.hypot(*(middles - view.eye)[:, :2].T).tolist()
        seen = view.visible(middles, [[CHUNK_M], [TRACK_M]]).T.tolist()
        return [
            (chunk, range_m, track)
            for chunk, range_m, (wide, track) in zip(chunks, ranges, seen, strict=True)
            if wide and range_m < view.preset.line_reach_m + HALF_CHUNK_M
        ]

    def _parts(self, view: View, name: str, reach_m: float) -> Parts:
        """The parts of a name that may be in sight, nearest first."""
        near = [
            chunk
            for chunk, range_m, track in view.kept(self._in_sight)
            if range_m < reach_m + HALF_CHUNK_M and (track or name not in ON_TRACK)
        ]
        if name == "boards":
            letter(near, view.stage.signs)
        return [(part, chunk.origin.tolist()) for chunk in near if (part := chunk.parts.get(name))]

    def _draw(self, view: View, program: Any, name: str, reach_m: float = np.inf) -> None:
        if parts := view.kept(self._parts, name, reach_m):
            _draw_parts(view, program, parts)

    def _models(self, view: View) -> list[Prop]:
        return [prop for chunk, _, _ in view.kept(self._in_sight) for prop in chunk.models]

    def _halos(self, view: View) -> list[tuple[float, ...]]:
        halo = [view.night * channel for channel in LAMP_HALO]
        chunks = (chunk for chunk, _, _ in view.kept(self._in_sight))
        return [(*lamp, *halo, LAMP_HALO_M) for chunk in chunks for lamp in chunk.lamps]

    def solids(self, view: View) -> None:
        preset, setting = view.preset, self._surroundings.setting
        far_m = (0.8 * preset.line_reach_m, preset.line_reach_m)
        small_m = self._surroundings.setting.small_reach_m
        rail_m, sinking_m = preset.rail_reach_m, (0.8 * small_m, 1.6 * small_m)
        program = solid_program(view, fade_m=(0.75 * rail_m, (0.75 + RAIL_SINKING) * rail_m))
        self._draw(view, program, "rails", rail_m)
        set_uniform(program, "fade", sinking_m)
        self._draw(view, program, "small things", small_m)
        set_uniform(program, "fade", far_m)
        self._draw(view, program, "things")
        if view.kept(self._parts, "boards", small_m):
            program = solid_program(view, view.stage.signs.texture, sinking_m)
            self._draw(view, program, "boards", small_m)
        for prop in view.kept(self._models):
            setting.catalogue.draw_model(view, prop, far_m)
        setting.landmarks.draw(view)

    def ground(self, view: View) -> None:
        if not view.shadow:
            program = view.program("ballast")
            set_uniform(program, "gauge", self._surroundings.setting.land.route.gauge_m)
            set_uniform(program, "reach", (view.preset.rail_reach_m, view.preset.line_reach_m))
            self._draw(view, program, "ballast")
        for (far, inland), parts in view.kept(self._grounds).items():
            _draw_parts(view, ground_program(view, blend_range(view.preset), far, inland), parts)

    def _grounds(self, view: View) -> dict[tuple[bool, bool], Parts]:
        """By whether they are too far off for detail, and whether they are inland."""
        found: dict[tuple[bool, bool], Parts] = {}
        for chunk, range_m, _ in view.kept(self._in_sight):
            if part := chunk.parts.get("ground"):
                far = not view.preset.detail and range_m > DETAIL_REACH_M + HALF_CHUNK_M
                key = far, chunk.inland and not far
                found.setdefault(key, []).append((part, chunk.origin.tolist()))
        return found

    def plants(self, view: View) -> None:
        preset = view.preset
        small_m = self._surroundings.setting.small_reach_m
        reaches = {"small plants": small_m, "plants": preset.line_reach_m}
        if not view.shadow:
            reaches = {"grass": preset.grass_reach_m, **reaches}
        program = plant_program(view, blend_range(preset), (*ALWAYS, *ALWAYS))
        with soft_edges(view):
            for name, reach_m in reaches.items():
                start = 0.85 if name == "plants" else 0.55
                set_uniform(program, "grown", (*ALWAYS, start * reach_m, reach_m))
                self._draw(view, program, name, reach_m)

    def distance(self, view: View) -> None:
        self._surroundings.terrain.draw(view)

    def wires(self, view: View) -> None:
        program = view.program("wires")
        reach_m = WIRE_REACH_M * (1 + view.preset.detail / 2)
        set_uniform(program, "reach", reach_m)
        self._draw(view, program, "wires", reach_m)
        if view.night > 0.05:
            view.stage.glares += view.kept(self._halos)
