"""Keeps a picture of displays that nobody is touching, which is cheap to copy without a GPU."""

from typing import Any

import moderngl
import numpy as np

from game.ui.gui_renderer import GuiRenderer
from systems.cab.painter import CLEAR, MIXED, TILE_PX, SheetTiles, compile_programs
from systems.render.software import layer_texture


class GuiLayer:
    def __init__(self, renderer: GuiRenderer) -> None:
        self._renderer, self._context = renderer, renderer.context
        self._programs: dict[str, Any] = {}
        self._sheet: Any = None
        self._kinds = np.zeros((0, 0), int)
        self._tiles: SheetTiles | None = None
        self._painted: int | None = None  # which layout it holds

    def forget(self) -> None:
        self._painted = None

    def paint(self, size: tuple[int, int]) -> None:
        """The last layout, unless it has that already."""
        if self._painted == self._renderer.layouts:
            return
        if self._sheet is None or self._sheet.size != size:
            texture = layer_texture(self._context, size)
            texture.filter = moderngl.NEAREST, moderngl.NEAREST
            self._sheet, self._tiles = self._context.framebuffer(texture), None
        self._sheet.use()
        self._sheet.clear()
        self._renderer.render(self._sheet)
        self._painted, kinds = self._renderer.layouts, _covered(self._renderer.triangles(), size)
        if not (self._tiles and np.array_equal(kinds, self._kinds)):
            self._programs = self._programs or compile_programs(self._context)
            self._kinds, self._tiles = kinds, SheetTiles(self._context, self._programs, kinds, size)

    def show(self) -> bool:
        """On the framebuffer that is in use. Returns whether it had a picture to show."""
        if self._painted is None or not self._tiles:
            return False
        self._tiles.copy(self._sheet.color_attachments[0])
        self._context.enable_only(moderngl.NOTHING)
        self._context.blend_func = moderngl.DEFAULT_BLENDING
        return True


def _covered(triangles: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """The kind of each tile of the window: mixed if the box round any triangle touches it."""
    columns, rows = (-(-side // TILE_PX) for side in size)
    a, b, c = (triangles // TILE_PX).astype(int).swapaxes(0, 1)
    left, top = np.minimum(np.minimum(a, b), c).clip(0, (columns, rows)).T
    right, bottom = (np.maximum(np.maximum(a, b), c) + 1).clip(0, (columns, rows)).T
    steps = np.zeros((rows + 1, columns + 1), int)
    for y, x, step in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(steps, (y, x), step)
    return np.where(steps.cumsum(0).cumsum(1)[:-1, :-1] > 0, MIXED, CLEAR)
