"""Draws nothing with each shader of the tiles, so that none is compiled during a drive."""

import moderngl
import numpy as np

from systems.render.drawable import Drawable
from systems.render.mesh import VERTEX_FORMAT, VERTEX_NAMES
from systems.render.runs import DrawGroup, DrawPart
from systems.render.stage import View
from systems.scenery import sprites, surface
from systems.scenery.tiles import RELIEF_UNIT, WIRE_FORMAT, GroundPictures
from systems.scenery.trackwork import BALLAST_FORMAT


def rehearse_solids(view: View) -> None:
    solid = _blank(view, VERTEX_FORMAT, *VERTEX_NAMES)
    runs = [
        DrawGroup(view.program("solid"), solid),
        DrawGroup(view.program("solid", "TEXTURED"), solid, view.stage.signs.texture),
        DrawGroup(view.program("facades"), solid),
        DrawGroup(view.program("plants"), _blank(view, *sprites.FORMAT), leafy=True),
    ]
    variants: list[tuple[str, ...]] = [()]
    if not view.shadow:
        runs.append(DrawGroup(view.program("roads"), solid))
        runs.append(DrawGroup(view.program("ballast"), _blank(view, *BALLAST_FORMAT)))
        variants += [("FAR",), ("FAR", "RELIEF")]
    if not view.preset.detail:
        variants += [("PLAIN",), ("SUNNY",), ("PLAIN", "SUNNY")]
    ground, pictures = _blank(view, surface.FORMAT, *surface.NAMES), _pictures(view)
    for defines in variants:
        program = view.program("ground", *defines)
        runs.append(DrawGroup(program, ground, pictures, relief_map=RELIEF_UNIT))
    for run in runs:
        run.draw(view)


def rehearse_wires(view: View) -> None:
    DrawGroup(view.program("wires"), _blank(view, *WIRE_FORMAT, mode=moderngl.LINES)).draw(view)


def _blank(view: View, *layout: str, mode: int = moderngl.TRIANGLES) -> list[DrawPart]:
    context = view.stage.context
    content, index = [(context.buffer(bytes(128)), *layout)], context.buffer(bytes(24))
    return [DrawPart(Drawable(content, index, mode), (0.0, 0.0, 0.0))]


def _pictures(view: View) -> GroundPictures:
    picture, relief = np.zeros((3, 3, 4), np.uint8), np.zeros((3, 3, 2), np.uint8)
    return GroundPictures(view.stage.context, picture, relief, 1.0)
