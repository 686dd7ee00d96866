"""Draws the chunks and the land, each kind of part in one run."""

from typing import Any

import numpy as np

from systems.render.shaders import set_uniform
from systems.render.solids import solid_program
from systems.render.stage import View
from systems.scenery.backdrop import plant_program, soft_edges
from systems.scenery.chunk import Chunk
from systems.scenery.streaming import CHUNK_M, SMALL_REACH_M, Surroundings
from systems.scenery.terrain import blend_range

TRACK_M = 70.0  # the radius of a sphere that holds a chunk's own tracks
RAIL_SINKING = 5.0  # a rail is out of sight a small part of the way through its fading
WIRE_REACH_M = 330.0
LAMP_HALO = (0.9, 0.66, 0.36)
ALWAYS = (-2.0, -1.0)
Sighting = tuple[Chunk, tuple[float, ...], float, bool]  # offset, range, and if its track shows


class LinePasses:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._view: View | None = None
        self._sightings: list[Sighting] = []

    def _in_sight(self, view: View) -> list[Sighting]:
        if view is not self._view:
            chunks, middles = self._surroundings.chunks, self._surroundings.middles
            ranges = np.hypot(*(middles - view.eye)[:, :2].T).tolist()
            seen = view.visible(middles, [[CHUNK_M], [TRACK_M]]).T.tolist()
            self._view, self._sightings = view, [
                (chunk, tuple((chunk.origin - view.eye).tolist()), range_m, track)
                for chunk, range_m, (wide, track) in zip(chunks, ranges, seen, strict=True)
                if wide and range_m < view.preset.line_reach_m + 50
            ]  # fmt: skip
        return self._sightings

    def _draw(
        self, view: View, program: Any, name: str, reach_m: float = np.inf, on_track: bool = False
    ) -> None:
        offset = program["offset"]
        for chunk, position, range_m, track in self._in_sight(view):
            if range_m > reach_m + 55:
                break
            if (part := chunk.parts.get(name)) and (track or not on_track):
                offset.value = position
                part.draw(program)

    def solids(self, view: View) -> None:
        preset, setting = view.preset, self._surroundings.setting
        far_m = (0.8 * preset.line_reach_m, preset.line_reach_m)
        small_m = min(0.3 * preset.line_reach_m, SMALL_REACH_M)
        rail_m = preset.rail_reach_m
        program = solid_program(view, fade_m=(0.75 * rail_m, (0.75 + RAIL_SINKING) * rail_m))
        self._draw(view, program, "rails", rail_m, on_track=True)
        set_uniform(program, "fade", (0.8 * small_m, 1.6 * small_m))
        self._draw(view, program, "details", small_m)
        self._draw(view, program, "small things", small_m)
        set_uniform(program, "fade", far_m)
        self._draw(view, program, "works")
        self._draw(view, program, "things")
        near = [chunk for chunk, _, range_m, _ in self._in_sight(view) if range_m < small_m + 55]
        for chunk in near:
            chunk.letter()
        if any("boards" in chunk.parts for chunk in near):
            program = solid_program(view, view.stage.signs.texture, (0.8 * small_m, 1.6 * small_m))
            self._draw(view, program, "boards", small_m)
        for chunk, *_ in self._in_sight(view):
            for prop in chunk.models:
                setting.catalogue.draw_model(view, prop, far_m)
        setting.landmarks.draw(view)

    def ground(self, view: View) -> None:
        if not view.shadow:
            program = view.program("ballast")
            set_uniform(program, "gauge", self._surroundings.setting.land.route.gauge_m)
            set_uniform(program, "reach", (view.preset.rail_reach_m, view.preset.line_reach_m))
            self._draw(view, program, "ballast", on_track=True)
        program = view.program("ground")
        set_uniform(program, "blend", blend_range(view.preset))
        offset = program["offset"]
        for chunk, (x, y, _), *_ in self._in_sight(view):
            if part := chunk.parts.get("ground"):
                offset.value = (x, y, -view.eye[2])  # the land's heights are above the sea
                part.draw(program)

    def plants(self, view: View) -> None:
        preset, blend_m = view.preset, blend_range(view.preset)
        small_m = min(0.3 * preset.line_reach_m, SMALL_REACH_M)
        reaches = {"small plants": small_m, "plants": preset.line_reach_m}
        if not view.shadow:
            reaches = {"grass": preset.grass_reach_m, **reaches}
        with soft_edges(view):
            for name, reach_m in reaches.items():
                start = 0.85 if name == "plants" else 0.55
                program = plant_program(view, blend_m, (*ALWAYS, start * reach_m, reach_m))
                self._draw(view, program, name, reach_m, on_track=name == "grass")

    def distance(self, view: View) -> None:
        self._surroundings.terrain.draw(view)

    def wires(self, view: View) -> None:
        program = view.program("wires")
        reach_m = WIRE_REACH_M * (1 + view.preset.detail / 2)
        set_uniform(program, "reach", reach_m)
        self._draw(view, program, "wires", reach_m)
        if view.night > 0.05:
            halo = tuple(view.night * channel for channel in LAMP_HALO)
            for chunk, *_ in self._in_sight(view):
                for lamp in chunk.lamps:
                    view.stage.glare(lamp, halo, 0.8)
