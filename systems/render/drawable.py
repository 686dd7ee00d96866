"""Vertex buffers that can be drawn by any program."""

from collections.abc import Sequence
from typing import Any

import moderngl

KEPT_ARRAYS = 6  # reloading a shader leaves the old program's vertex array behind


class Drawable:
    """`content` is moderngl's list of (buffer, format, attribute names...)."""

    def __init__(
        self, content: Sequence[tuple[Any, ...]], index: Any = None, mode: int = moderngl.TRIANGLES
    ) -> None:
        self._content, self._index, self._mode = list(content), index, mode
        self._arrays: dict[Any, Any] = {}

    def array(self, program: Any) -> Any:
        """Its vertex array for a program."""
        array = self._arrays.get(program)
        if array is None:
            if len(self._arrays) >= KEPT_ARRAYS:
                self._arrays.clear()
            array = self._arrays[program] = program.ctx.vertex_array(
                program, self._content, self._index, skip_errors=True, mode=self._mode
            )
        return array

    def draw(self, program: Any, vertices: int = -1, first: int = 0, instances: int = 1) -> None:
        self.array(program).render(None, vertices, first, instances)
