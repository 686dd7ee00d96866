"""A body seen from its left side, drawn without OpenGL."""

import numpy as np
from PIL import Image

from components.columns import Table
from systems.bodies import placing
from systems.bodies.livery import Paintwork
from systems.bodies.moving_parts import car_poses
from systems.bodies.paints import SLOTS
from systems.core.kernel import kernel
from systems.render.geometry import cross
from systems.render.mesh import (
    ALPHA,
    COLOUR,
    LAYER,
    LINKAGE,
    NORMAL,
    PIVOT,
    POSITION,
    SLOT,
    UV,
    Linkage,
)
from systems.render.model import Model, Primitive
from systems.render.text import draw_text

HEIGHT_M, TALLEST_M = 4.6, 7.0  # of a picture
TEXTURE_PX = 1024
CAPITAL = 0.7  # the height of a capital, as a share of the font's size
LIGHT = np.array([0.2, 0.72, 0.66])


@kernel
def _fill(
    triangles: Table, texture: Table, repeat: Table, cutoff: float, blend: bool, pixels: Table
) -> None:
    """A corner is x, y, nearness, colour, opacity and uv. A pixel is nearness, colour and cover."""
    height, width = pixels.shape[:2]
    rows, columns = texture.shape[:2]
    at = np.empty(9)
    for index in range(len(triangles)):
        a, b, c = triangles[index, 0], triangles[index, 1], triangles[index, 2]
        area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        if abs(area) < 1e-6:
            continue
        top, bottom = max(0, int(min(a[1], b[1], c[1]))), int(max(a[1], b[1], c[1])) + 1
        left, right = max(0, int(min(a[0], b[0], c[0]))), int(max(a[0], b[0], c[0])) + 1
        for row in range(top, min(height, bottom)):
            for column in range(left, min(width, right)):
                x, y = column + 0.5 - a[0], row + 0.5 - a[1]
                u = (x * (c[1] - a[1]) - y * (c[0] - a[0])) / area
                v = (y * (b[0] - a[0]) - x * (b[1] - a[1])) / area
                if u < -1e-6 or v < -1e-6 or u + v > 1 + 1e-6:
                    continue
                for k in range(2, 9):
                    at[k] = a[k] + u * (b[k] - a[k]) + v * (c[k] - a[k])
                across = at[7] % 1 if repeat[0] else at[7]
                down = 1 - (at[8] % 1 if repeat[1] else at[8])
                i = min(max(int(down * rows), 0), rows - 1)
                j = min(max(int(across * columns), 0), columns - 1)
                alpha, pixel = at[6] * texture[i, j, 3] / 255, pixels[row, column]
                if at[2] + 1e-4 < pixel[0] or alpha < cutoff:
                    continue
                share = alpha if blend else 1.0
                for k in range(3):
                    pixel[k + 1] += share * (at[k + 3] * texture[i, j, k] / 255 - pixel[k + 1])
                pixel[4] += share * (255 - pixel[4])
                if share > 0.98:
                    pixel[0] = at[2]


def elevation(
    models: list[Model],
    paintwork: Paintwork,
    length_m: float,
    load: float,
    px_per_m: float,
    flip: bool = False,
) -> Image.Image:
    """RGBA, with the rail along the bottom edge, and the front to the left unless it is `flip`ped.

    `models` are as `models_of` gives them. It is `HEIGHT_M` high, unless a model is higher.
    """
    car = np.zeros((1, placing.COLUMNS))
    car[0, placing.LOAD] = load
    parts = [part for model in models for part in _posed(model, car)]
    tops_m = (
        part.vertices[:, 2].max(initial=0) for part in parts[len(models[0].levels[0].primitives) :]
    )
    height_m = min(max([HEIGHT_M, *tops_m]), TALLEST_M)
    size = max(1, round(length_m * px_per_m)), max(1, round(height_m * px_per_m))
    finer = 3 if px_per_m < 30 else 2
    scale = px_per_m * finer
    pixels = np.zeros((size[1] * finer, size[0] * finer, 5), np.float32)
    textures: dict[int, Table] = {}
    for part in sorted(parts, key=lambda part: part.material.alpha == "blend"):
        faces, material = _triangles(part, load), part.material
        for columns in (POSITION, NORMAL) if flip else ():
            faces[..., columns.start : columns.start + 2] *= -1
        if material.image is not None and not material.double_sided:  # or lettering shows mirrored
            a, b, c = faces[..., POSITION].swapaxes(0, 1)
            faces = faces[cross(b - a, c - a)[:, 1] > 0]
        if material.alpha == "blend":
            faces = faces[faces[:, :, 1].sum(axis=1).argsort(kind="stable")]
        x, y, z = np.moveaxis(faces[..., POSITION], -1, 0)
        light = 0.55 + 0.55 * np.clip(faces[..., NORMAL] @ LIGHT, 0, 1)
        colours = np.array(paintwork.colours)[faces[..., SLOT].astype(int)]
        colours = colours * np.sqrt(faces[..., COLOUR] * material.colour[:3]) * light[..., None]
        nearness = y + 0.01 * faces[..., LAYER] + 100
        place = np.stack(((length_m / 2 - x) * scale, len(pixels) - z * scale, nearness), -1)
        opacity = faces[..., ALPHA, None] * material.colour[3]
        corners = np.concatenate([place, colours, opacity, faces[..., UV]], -1)
        if id(material.image) not in textures:
            textures[id(material.image)] = _texture(material.image)
        cutoff = material.cutoff if material.alpha == "mask" else 0.0
        _fill(
            corners.astype(float, order="C"), textures[id(material.image)],
            np.array(material.repeat), float(cutoff), material.alpha == "blend", pixels,
        )  # fmt: skip
    pixels[..., 1:4] *= 255 / np.maximum(pixels[..., 4:], 1)
    rgba = pixels[..., 1:].round().clip(0, 255)
    image = Image.fromarray(rgba.astype(np.uint8))
    for mark in models[0].marks:
        if mark.kind in ("number", "lettering") and mark.facing[1] > 0:
            at = ((length_m / 2 - mark.at[0]) * scale, image.height - mark.at[2] * scale)
            size_px = round(mark.size_m / CAPITAL * scale)
            ink = paintwork.colours[SLOTS.index("ink")]
            draw_text(image, at, getattr(paintwork, mark.kind), ink, size_px, "mm")
    return image.reduce(finer)


def _posed(model: Model, car: Table) -> list[Primitive]:
    poses = car_poses(model, car)
    if poses is None:
        return model.at_rest()
    return [part.moved(poses[0, part.node]) for part in model.levels[0].primitives]


def _texture(image: Image.Image | None) -> Table:
    if image is None:
        return np.full((1, 1, 4), 255, np.uint8)
    return np.array(
        image.resize([min(side, TEXTURE_PX) for side in image.size], Image.Resampling.NEAREST)
    )


def _triangles(part: Primitive, load: float) -> Table:
    """With the pantographs folded and the load at its height."""
    faces = part.vertices[part.triangles]
    linkage = faces[:, 0, LINKAGE]
    hidden = (linkage >= Linkage.MARKER) | (
        (linkage == Linkage.LOAD) & (faces[:, 0, PIVOT.start] > load)
    )
    faces, linkage = faces[~hidden], linkage[~hidden]
    faces[linkage == Linkage.PANTOGRAPH, :, POSITION] -= faces[
        linkage == Linkage.PANTOGRAPH, :, PIVOT
    ]
    _, shortens, sinks_m = (
        np.moveaxis(faces[..., PIVOT], -1, 0) * (linkage == Linkage.LOAD)[:, None]
    )
    faces[..., 0] *= 1 - (1 - load) * shortens
    faces[..., 2] -= (1 - load) * sinks_m
    faces[linkage == Linkage.ROD, :, 0] += faces[linkage == Linkage.ROD, :, PIVOT.start]
    return faces
