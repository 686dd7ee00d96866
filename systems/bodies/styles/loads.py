"""What open cars carry."""

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.render.geometry import Span, quads_over
from systems.render.mesh import COLOUR, PIVOT, Linkage, Paint, Pattern

CROWN_M = 0.42  # of a heap, above its edges


def heap(
    b: BodyMesh, x: Span, half_width: float, z: Span, paint: Paint, slope: float = 0.0
) -> None:
    """Its edges are at z[1] when full. Emptying, it flattens to z[0] between sloped ends."""
    along = np.linspace(0, 1, (2, 4, 21, 64)[b.detail])[None, :]
    across = np.linspace(-1, 1, (3, 3, 7, 15)[b.detail])[:, None]
    mound = np.minimum(1.0, 7 * np.minimum(along, 1 - along) + (not b.middle)) * (1 - across**2)
    chance = np.random.default_rng(3)
    lumps = chance.uniform(0.65, 1.25, mound.shape) if b.near else 1.0
    if b.close:  # as it fell from the chute
        lumps = 0.7 + 0.25 * lumps + 0.18 * np.sin(along * (x[1] - x[0]) * 2.3)
    points = (x[0] + along * (x[1] - x[0]), across * half_width, z[1] + CROWN_M * mound * lumps)
    with b.moving(Linkage.LOAD, 0.002, 2 * slope / (x[1] - x[0])):
        surface = b.skin(np.stack(np.broadcast_arrays(*points), axis=-1), paint)
    surface[..., PIVOT.stop - 1] = surface[..., 2] - z[0]
    if b.near and paint.pattern == Pattern.LUMPS:  # mottled, for the preset that draws no grain
        shades = chance.uniform(0.55, 1.4, mound.shape) ** (0.3 if b.close else 1)
        surface[..., COLOUR] *= quads_over(shades).reshape(-1, 4, 1) ** 2
