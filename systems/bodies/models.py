"""A vehicle's own glTF body, in the same form as a generated one."""

from typing import Any

import numpy as np

from systems.bodies.design import Design
from systems.bodies.mesh import COLOUR, COLUMNS, FAR, FINISH, NORMAL, PIVOT, POSITION, Builder, Mesh
from systems.bodies.paints import Finish, Paint
from systems.bodies.shapes import generated_mesh
from systems.render import mesh as source
from systems.render.models import ModelPart, Models

MOST_FAR_TRIANGLES = 600  # a model with more is a box of its own colour from far away
UV = slice(PIVOT.start, PIVOT.start + 2)


def meshes_of(design: Design, detail: int, models: Models) -> list[Mesh]:
    """The generated mesh, and then one for each part of the model."""
    meshes = [generated_mesh(design, detail)]
    if not design.model:
        return meshes
    parts = [_converted(part) for part in models.get(design.model).parts]
    if detail == FAR and sum(len(part.quads) for part in parts) > MOST_FAR_TRIANGLES:
        parts = [_stand_in(flattened(parts))]
    return meshes + parts


def flattened(meshes: list[Mesh]) -> Mesh:
    """One mesh, with each image's colours taken into the vertices."""
    parts = []
    for mesh in meshes:
        quads = mesh.quads.copy()
        if mesh.texture is not None:
            pixels = np.asarray(mesh.texture)[::-1]
            uv = (quads[..., UV] + quads[..., UV].mean(axis=1, keepdims=True)) / 2 % 1.0
            at = np.minimum(uv * mesh.texture.size, np.subtract(mesh.texture.size, 1)).astype(int)
            quads[..., COLOUR] *= pixels[at[..., 1], at[..., 0], :3] / 255
        parts.append(quads)
    return Mesh(np.concatenate(parts), meshes[0].marks)


def _converted(part: ModelPart) -> Mesh:
    """A triangle is a quad whose last two corners are the same."""
    corners: Any = part.vertices.reshape(-1, 3, source.COLUMNS)[:, (0, 1, 2, 2)]
    quads = np.zeros((len(corners), 4, COLUMNS), np.float32)
    quads[..., POSITION], quads[..., NORMAL] = (
        corners[..., source.POSITION],
        corners[..., source.NORMAL],
    )
    quads[..., COLOUR], quads[..., UV] = (
        np.sqrt(corners[..., source.COLOUR]),
        corners[..., source.UV],
    )
    quads[..., FINISH] = Finish.GLOSS
    return Mesh(quads, texture=part.image)


def _stand_in(mesh: Mesh) -> Mesh:
    points, b = mesh.quads[..., POSITION].reshape(-1, 3), Builder(FAR)
    x, y, z = zip(points.min(axis=0), points.max(axis=0), strict=True)
    b.box(x, y, z, Paint(tuple(mesh.quads[..., COLOUR].mean(axis=(0, 1)))))
    return b.finish()
