"""A model from a file, made cheap enough to draw a whole train of them from far away."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from systems.bodies.paints import MATT
from systems.render.geometry import cross
from systems.render.mesh import COLOUR, FAR, POSITION, UV, Mesh, Paint
from systems.render.model import DetailLevel, Material, Model, Primitive

NEAREST_M, BOX_M = 150.0, 600.0  # from about the first it is used, and from the second it is a box
FEWEST, MOST = 200, 1200  # triangles that are kept
KEPT_SHARE, LEAST_SHARE = 0.92, 0.6  # of the area that shows
_SHOWING = np.array((0.3, 1.0, 0.3))  # a train is mostly seen from its side
SMALL_PX = 128
_SAMPLES = 24


def distant_model(model: Model, boxed: bool) -> Model:
    """Its largest triangles, and further off a box of its colour if it may be `boxed`.

    Only its load moves.
    """
    parts = next(level for level in model.levels if level.reach_m > NEAREST_M).primitives
    areas = [_areas(part, model) for part in parts]
    largest, share = _largest(parts, areas)
    levels = [DetailLevel(largest)]
    if boxed or share < LEAST_SHARE:
        coarsest = model.levels[-1].primitives
        if not 0 < model.levels[-1].triangles <= FEWEST:
            coarsest = (_box(model, parts, areas),)
        nearer = [DetailLevel(largest, BOX_M)] if share >= LEAST_SHARE else []
        levels = [*nearer, DetailLevel(coarsest)]
    looks: dict[Material, Material] = {}
    images: dict[int, Any] = {}
    for material in {part.material for level in levels for part in level.primitives}:
        looks[material] = _plainer(material, images)
    levels = [
        replace(at, primitives=tuple(replace(p, material=looks[p.material]) for p in at.primitives))
        for at in levels
    ]
    nodes = tuple(replace(node, role="") for node in model.nodes)
    return Model(tuple(levels), nodes, tuple(a for a in model.animations if a.role == "load"))


def _areas(part: Primitive, model: Model) -> NDArray[Any]:
    points = part.vertices[:, POSITION] @ model.rest[part.node, :3, :3].T
    a, b, c = (points.take(corner, axis=0) for corner in part.triangles.T)
    return np.asarray(np.abs(cross(b - a, c - a)) @ _SHOWING)


def _largest(
    parts: tuple[Primitive, ...], areas: list[NDArray[Any]]
) -> tuple[tuple[Primitive, ...], float]:
    """And their share of the whole area."""
    every = np.concatenate([np.zeros(1), *areas])
    order = np.argsort(-every)
    shares = every[order].cumsum() / (every.sum() or 1.0)
    count = min(max(int(shares.searchsorted(KEPT_SHARE)), FEWEST), MOST, len(every))
    chosen = np.zeros(len(every), bool)
    chosen[order[:count]] = True
    kept, first = [], 1
    for part in parts:
        own, first = chosen[first : first + len(part.triangles)], first + len(part.triangles)
        if own.any():
            kept.append(part.only(own))
    return tuple(kept), float(shares[count - 1])


def _plainer(material: Material, images: dict[int, Any]) -> Material:
    """In one pass and with one small image, so that the large ones need not be uploaded yet."""
    plain = replace(material, finish_image=None, normal_image=None, occlusion_image=None)
    if (image := material.image) is None:
        return plain
    if id(image) not in images:
        images[id(image)] = _small(image)
    cut = material.alpha == "blend" and not material.additive
    plain = replace(plain, image=images[id(image)])
    return replace(plain, alpha="mask", cutoff=0.5) if cut else plain


def _small(image: Any) -> Any:
    """Each pixel from four samples, and band by band, which keeps the colour where alpha is 0."""
    if max(image.size) <= SMALL_PX:
        return image
    size = tuple(2 * min(side, SMALL_PX) for side in image.size)
    bands = image.resize(size, Image.Resampling.NEAREST).split()
    return Image.merge("RGBA", [band.reduce(2) for band in bands])


def _box(model: Model, parts: tuple[Primitive, ...], areas: list[NDArray[Any]]) -> Primitive:
    light, weight = np.zeros(3), 1e-9
    most = max((own.sum() for own in areas), default=0.0)
    for part, own in zip(parts, areas, strict=True):
        if own.sum() > 0.1 * most:
            places = np.argsort(-own)[:_SAMPLES]
            middles = part.vertices[part.triangles[places]].mean(axis=1)
            texels, material = part.material.texels(middles[:, UV]), part.material
            weights = own[places] * (1 if material.alpha == "opaque" else texels[:, 3])
            light += weights @ (middles[:, COLOUR] * material.colour[:3] * texels[:, :3] ** 2)
            weight += weights.sum()
    (back, right, bottom), (front, left, top) = model.bounds.tolist()
    paint, mesh = Paint(tuple(np.sqrt(light / weight).tolist()), MATT), Mesh(FAR)
    coupler_m = min(0.4, 0.1 * (front - back))
    mesh.block((back + coupler_m, front - coupler_m), (right, left), (bottom, top), paint)
    return Primitive(*mesh.indexed()).moved(np.linalg.pinv(model.rest[0]))
