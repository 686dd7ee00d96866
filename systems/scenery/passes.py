"""Draws the tiles, each kind of layer in one run."""

import math
from collections import defaultdict
from collections.abc import Container
from itertools import accumulate

import numpy as np

from components.scenery import Prop
from components.view import Lighting
from systems.core.entities import resource
from systems.render.glance import GLANCE_M
from systems.render.runs import DrawGroup, DrawPart, draw_runs
from systems.render.solids import EVERYWHERE, solid_run
from systems.render.stage import View
from systems.scenery.backlog import SPILL_M
from systems.scenery.props import ALWAYS, plant_run
from systems.scenery.sieves import faces_a_portal
from systems.scenery.squares import Square, blend_range, reach_m
from systems.scenery.streaming import SceneryStreaming
from systems.scenery.tiles import RELIEF_UNIT, StreamedTile

RAIL_SINKING = 5.0  # a rail is out of sight a small part of the way through its fading
WIRE_REACH_M = 330.0
DETAIL_REACH_M = 220.0  # of the ground on `low`; as in `ground.glsl`
DEEP_REACH_M = (0.0, 130.0, 190.0)  # of trees that have depth, by detail
LAMP_HALO, LAMP_HALO_M = (0.9, 0.66, 0.36), 0.8
Found = list[tuple[StreamedTile, DrawPart]]


class TilePasses:
    def __init__(self, surroundings: SceneryStreaming) -> None:
        self._surroundings = surroundings

    def _shown(self, view: View) -> list[dict[StreamedTile, float]]:
        """By level, the tiles that are within its reach, nearest first, with their ranges."""
        surroundings, eye = self._surroundings, view.eye.tolist()
        levels: list[dict[StreamedTile, float]] = [{} for _ in range(surroundings.setting.levels)]
        reaches = [reach_m(view.preset, level) + GLANCE_M for level in range(len(levels))]
        for square, tile in surroundings.tiles.items():
            if tile.grounded and (range_m := square.range_m(eye)) < reaches[square.level]:
                levels[square.level][tile] = range_m
        return levels

    def _stood_for(self, view: View, name: str, level: int) -> Container[Square]:
        """The finer squares that take the place of a coarse layer's cells."""
        if not level or name == "plants":
            return ()
        finer = view.kept(self._shown)[level - 1]
        return {tile.square for tile in finer if tile.built or name == "ground"}

    def _find(self, view: View, name: str, within_m: float, level: int) -> Found:
        """The cells of a layer that may be in sight."""
        tiles = [
            tile
            for tile, range_m in view.kept(self._shown)[level].items()
            if name in tile.layers and range_m < within_m + SPILL_M and tile.record.level == level
        ]
        if not tiles:
            return []
        meshes, origins = [tile.layers[name] for tile in tiles], [tile.origin for tile in tiles]
        counts = [len(mesh.cells) for mesh in meshes]
        cells, offsets = np.vstack([mesh.cells for mesh in meshes]), np.repeat(origins, counts, 0)
        centres = cells[:, :3] + offsets
        seen = view.visible(centres, cells[:, 3])
        seen &= np.hypot(*(centres - view.eye)[:, :2].T) - cells[:, 4] < within_m + GLANCE_M
        middles_m = np.hypot(*(cells[:, 5:] + offsets[:, :2] - view.eye[:2]).T)
        if name in ("plants", "deep plants") and view.preset.detail:
            deep = np.repeat(["deep plants" in tile.layers for tile in tiles], counts)
            deep &= middles_m < DEEP_REACH_M[view.preset.detail]
            seen &= deep if name == "deep plants" else ~deep
        # The nearest come first, so that what they hide is never shaded.
        order = np.flatnonzero(seen)[middles_m[seen].argsort()].tolist()
        owners, starts = np.repeat(range(len(tiles)), counts).tolist(), [0, *accumulate(counts)]
        hidden, chosen = self._stood_for(view, name, level), defaultdict(list)
        for cell in order:
            own = cell - starts[number := owners[cell]]
            if meshes[number].squares[own] not in hidden:
                chosen[number].append(own)
        rigid_m = blend_range(view.preset, level)[0] if name == "ground" else math.inf
        limits = view.kept(self._sees_indoors), float(within_m), rigid_m
        parts = (
            (tiles[n], meshes[n].part(view, own, origins[n], *limits)) for n, own in chosen.items()
        )
        return [(tile, part) for tile, part in parts if part.vertices]

    def _sees_indoors(self, view: View) -> bool:
        terrain, (x, y, z) = self._surroundings.setting.site.terrain, view.eye.tolist()
        if view.preset.detail or resource(Lighting).in_tunnel or z < terrain.under(x, y):
            return True
        return faces_a_portal(terrain.land, view.eye, view.preset.line_reach_m)

    def _parts(
        self, view: View, name: str, within_m: float = math.inf, level: int = 0
    ) -> list[DrawPart]:
        return [part for _, part in view.kept(self._find, name, within_m, level)]

    def _models(self, view: View) -> list[Prop]:
        props = [prop for tile in view.kept(self._shown)[0] for prop in tile.models]
        kinds = self._surroundings.setting.site.kinds
        radii = [2 * kinds[prop.kind].radius_m * prop.scale + 30 for prop in props]
        seen = view.visible(np.reshape([prop.position for prop in props], (-1, 3)), radii)
        return [prop for prop, shows in zip(props, seen, strict=True) if shows]

    def _halos(self, view: View) -> list[tuple[float, ...]]:
        halo = [view.night * channel for channel in LAMP_HALO]
        lamps = np.reshape(
            [lamp for tile in view.kept(self._shown)[0] for lamp in tile.lamps], (-1, 3)
        )
        return [(*lamp, *halo, LAMP_HALO_M) for lamp in lamps[view.visible(lamps, 5.0)].tolist()]

    def _solids(self, view: View) -> list[DrawGroup]:
        rail_m, small_m = view.preset.rail_reach_m, self._surroundings.setting.small_reach_m
        rails_fade_m = (0.75 * rail_m, (0.75 + RAIL_SINKING) * rail_m)
        sinking_m = (0.8 * small_m, 1.6 * small_m)
        runs = [
            solid_run(view, self._parts(view, "rails", rail_m), rails_fade_m),
            solid_run(view, self._parts(view, "details", small_m), sinking_m),
            solid_run(view, self._parts(view, "solids", view.preset.line_reach_m), _fade_m(view)),
            DrawGroup(view.program("facades"), self._parts(view, "buildings"), fade=EVERYWHERE),
        ]
        ranges, signs = view.kept(self._shown)[0], view.stage.signs
        near = [tile for tile, range_m in ranges.items() if range_m < small_m + SPILL_M]
        for tile in near * 2:  # since the atlas may fill up part of the way through
            tile.letter(signs)
        if boards := [part for _, part in self._find(view, "boards", small_m, 0)]:
            runs.append(solid_run(view, boards, sinking_m, signs.texture))
        return runs

    def _grounds(self, view: View) -> list[DrawGroup]:
        preset, runs = view.preset, []
        if not view.shadow:
            parts = self._parts(view, "ballast", preset.line_reach_m)
            reaches = preset.rail_reach_m, preset.line_reach_m
            runs.append(DrawGroup(view.program("ballast"), parts, reach=reaches))
            parts = self._parts(view, "roads", preset.line_reach_m)
            runs.append(DrawGroup(view.program("roads"), parts))
        near = (each for each in self._ground(view, 0) if not self._is_far(view, each[0]))
        return runs + [self._ground_run(view, *found) for found in near]

    def _ground(self, view: View, level: int) -> Found:
        return view.kept(self._find, "ground", math.inf, level)

    def _is_far(self, view: View, tile: StreamedTile) -> bool:
        """On `low` such ground has no grain."""
        range_m = view.kept(self._shown)[0][tile]
        return not view.preset.detail and range_m > DETAIL_REACH_M + GLANCE_M

    def _ground_run(self, view: View, tile: StreamedTile, part: DrawPart) -> DrawGroup:
        """With the cheapest variant that will do. The finer presets have no need of so many."""
        pictures, level, defines = tile.pictures, tile.square.level, []
        if level:
            defines = ["FAR", "RELIEF"] if pictures.hilly else ["FAR"]
        elif self._is_far(view, tile):
            defines = ["FAR"]
        elif not view.preset.detail:
            defines = ["PLAIN"] * tile.plain + ["SUNNY"] * (not view.gloomy)
        return DrawGroup(
            view.program("ground", *defines), [part], pictures,
            blend=blend_range(view.preset, level), scales=pictures.scales, relief_map=RELIEF_UNIT,
        )  # fmt: skip

    def _plants(self, view: View) -> list[DrawGroup]:
        preset, small_m = view.preset, self._surroundings.setting.small_reach_m
        deep_m, far_m = DEEP_REACH_M[preset.detail], preset.line_reach_m

        def run(parts: list[DrawPart], from_m: float, gone_m: float) -> DrawGroup:
            return plant_run(view, parts, blend_range(preset, 0), (*ALWAYS, from_m, gone_m))

        trees = self._parts(view, "deep plants", deep_m) + self._parts(view, "plants", far_m)
        grass = [] if view.shadow else self._parts(view, "grass", preset.grass_reach_m)
        return [
            run(grass, 0.55 * preset.grass_reach_m, preset.grass_reach_m),
            run(self._parts(view, "small plants", small_m), 0.55 * small_m, small_m),
            run(trees, 0.85 * far_m, far_m),
        ]

    def _distance(self, view: View) -> list[DrawGroup]:
        shown, preset = view.kept(self._shown), view.preset
        far = (each for each in self._ground(view, 0) if self._is_far(view, each[0]))
        runs = [self._ground_run(view, *found) for found in far]
        near_m, far_m = preset.line_reach_m, reach_m(preset, 1)
        parts = self._parts(view, "buildings", far_m, 1)
        runs.append(DrawGroup(view.program("facades"), parts, fade=(0.7 * far_m, far_m)))
        grown_m = (0.5 * near_m, 0.85 * near_m, 0.55 * far_m, 0.8 * far_m)
        parts = self._parts(view, "plants", grown_m[-1], 1)
        runs.append(plant_run(view, parts, blend_range(preset, 1), grown_m))
        for level in range(1, len(shown)):
            runs += [self._ground_run(view, *each) for each in self._ground(view, level)]
        return runs

    def _wires(self, view: View) -> list[DrawGroup]:
        far_m = WIRE_REACH_M * (1 + view.preset.detail / 2)
        small_m, program = self._surroundings.setting.small_reach_m, view.program("wires")
        return [
            DrawGroup(program, self._parts(view, "wires", far_m), reach=far_m),
            DrawGroup(program, self._parts(view, "near wires", small_m), reach=small_m),
        ]

    def solids(self, view: View) -> None:
        setting = self._surroundings.setting
        draw_runs(view, self._solids)
        for prop in view.kept(self._models):
            setting.catalogue.draw_model(view, prop, _fade_m(view))
        setting.landmarks.draw(view)

    def ground(self, view: View) -> None:
        draw_runs(view, self._grounds)

    def plants(self, view: View) -> None:
        draw_runs(view, self._plants)

    def distance(self, view: View) -> None:
        draw_runs(view, self._distance)

    def wires(self, view: View) -> None:
        draw_runs(view, self._wires)
        if view.night > 0.05:
            view.stage.glares += view.kept(self._halos)


def _fade_m(view: View) -> tuple[float, float]:
    return 0.8 * view.preset.line_reach_m, view.preset.line_reach_m
