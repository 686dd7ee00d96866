"""A vehicle's own glTF body, in the same form as a generated one."""

from dataclasses import replace
from typing import Any

import numpy as np

from systems.bodies.design import Design
from systems.bodies.mesh import COLOUR, COLUMNS, FAR, FINISH, NORMAL, POSITION, UV, Builder, Mesh
from systems.bodies.paints import Finish, Paint
from systems.bodies.shapes import generated_mesh
from systems.render import mesh as source
from systems.render.models import ModelPart, Models

MOST_FAR_TRIANGLES = 600  # a model with more is a box of its own colour from far away


def meshes_of(design: Design, detail: int, models: Models) -> list[Mesh]:
    """The generated mesh, and then one for each of the model's images.

    A model that cannot be read gives way to the generated body.
    """
    if not design.model:
        return [generated_mesh(design, detail)]
    if models.get(design.model).missing:
        return [generated_mesh(replace(design, model="", running_gear=True), detail)]
    parts = _merged([_converted(part) for part in models.get(design.model).parts])
    if detail == FAR and sum(len(part.quads) for part in parts) > MOST_FAR_TRIANGLES:
        parts = [_stand_in(parts)]
    return [generated_mesh(design, detail), *parts]


def _merged(meshes: list[Mesh]) -> list[Mesh]:
    """One mesh for each image, as a model often comes in hundreds of pieces."""
    groups: dict[object, list[Mesh]] = {}
    for mesh in meshes:
        image = mesh.texture
        groups.setdefault(image and (image.size, hash(image.tobytes())), []).append(mesh)
    return [
        Mesh(np.concatenate([mesh.quads for mesh in group]), texture=group[0].texture)
        for group in groups.values()
    ]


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


def _stand_in(meshes: list[Mesh]) -> Mesh:
    points = np.concatenate([mesh.quads[..., POSITION].reshape(-1, 3) for mesh in meshes])
    colours = np.concatenate(
        [mesh.quads[..., COLOUR] * mesh.texels(mesh.quads[..., UV])[..., :3] for mesh in meshes]
    )
    x, y, z = zip(points.min(axis=0), points.max(axis=0), strict=True)
    b = Builder(FAR)
    b.box(x, y, z, Paint(tuple(colours.mean(axis=(0, 1)))))
    return b.finish()
