"""One design at one level of detail, on the graphics card."""

from typing import Any

import numpy as np

from components.columns import Table
from systems.bodies.design import Design
from systems.bodies.elevation import CAPITAL
from systems.bodies.mesh import COLUMNS, POSITION, Mark, Mesh
from systems.bodies.placing import INSTANCE_FORMAT, INSTANCE_NAMES
from systems.bodies.wardrobe import LETTER_COLUMNS, LIT_COLUMNS
from systems.render.drawable import Drawable
from systems.render.textures import image_texture

_VERTEX = ("3f 3f 3f 4f 3f", "in_position", "in_normal", "in_colour", "in_kind", "in_pivot")
_LETTER = ("3f 3f 4f 1f", "in_centre", "in_normal", "in_letter", "in_lit")
SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))  # as two triangles
SOFT_EDGE_M = 0.7  # of the shade under a car


class Batch:
    def __init__(self, context: Any, meshes: list[Mesh], design: Design) -> None:
        self.count = self.triangles = 0
        self._instances = context.buffer(reserve=1024, dynamic=True)
        instances = (self._instances, INSTANCE_FORMAT, *INSTANCE_NAMES)
        self.parts: list[tuple[Drawable, Any]] = []  # each with its texture, if it has one
        for mesh in meshes:
            if len(indexes := _indexes(mesh.quads)):
                vertices = context.buffer(mesh.quads.reshape(-1, COLUMNS).tobytes())
                drawable = Drawable([(vertices, *_VERTEX), instances], context.buffer(indexes))
                self.parts.append((drawable, mesh.texture and image_texture(context, mesh.texture)))
                self.triangles += len(indexes)
        reach = np.array(SQUARE) * (design.length_m / 2 + 0.3, design.width_m / 2 + 0.35)
        corners = context.buffer(np.hstack([reach, reach / SOFT_EDGE_M]).astype(np.float32))
        self.footprint = Drawable([(corners, "4f", "in_corner"), instances])
        letters = _letters(meshes[0].marks)
        self.writing = (
            Drawable([(context.buffer(letters), *_LETTER), instances]) if len(letters) else None
        )

    def fill(self, instances: Table) -> None:
        self.count = len(instances)
        self._instances.orphan(max(instances.nbytes, self._instances.size))
        self._instances.write(instances)


def _indexes(quads: Table) -> Table:
    """Two triangles for each quad, less those that have no area."""
    triangles = (4 * np.arange(len(quads))[:, None, None] + ((0, 1, 2), (0, 2, 3))).reshape(-1, 3)
    a, b, c = np.moveaxis(quads[..., POSITION].reshape(-1, 3)[triangles], 1, 0)
    return triangles[np.abs(np.cross(b - a, c - a)).max(axis=1, initial=0) > 1e-9].astype(np.uint32)


def _letters(marks: list[Mark]) -> Table:
    rows = [
        (*mark.at, *mark.facing, *corner, mark.size_m / CAPITAL, column, mark.kind in LIT_COLUMNS)
        for mark in marks
        for column in (LETTER_COLUMNS | LIT_COLUMNS).get(mark.kind, ())
        for corner in SQUARE
    ]
    return np.array(rows, np.float32)
