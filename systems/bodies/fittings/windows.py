"""Windows and doors. In a hollow hull they can be seen through."""

from collections.abc import Sequence

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.fittings.access import grab_rail, ladder
from systems.bodies.hull import Hull
from systems.bodies.paints import (
    BLACK,
    CASTING,
    CLEAR,
    CLEAR_SALOON,
    DOORS,
    GLASS,
    GLOSSY,
    OPENING,
    RUBBER,
    SALOON,
    SALOON_LINING,
    SOOT,
    STEEL,
)
from systems.render.geometry import Span, around
from systems.render.mesh import Linkage, Paint

SEAL_M = 0.027  # half the width of a pane's rubber, which hides the edge of its hole
SHIRT, SKIN = (Paint(colour, GLOSSY) for colour in ((0.2, 0.27, 0.36), (0.4, 0.32, 0.28)))
_FIGURE = (
    (0.36, (0.0, 0.19), SHIRT, 0.065), (0.125, (0.19, 0.37), SKIN, 0.035),
    (0.135, (0.36, 0.43), SOOT, 0.0),
)  # fmt: skip


def window(
    b: BodyMesh, hull: Hull, x: Span, z: Span, glass: Paint = GLASS, lean: Span = (0, 0),
    rim: Paint = RUBBER, clear: bool = True,
) -> None:  # fmt: skip
    """Unless it is `clear` nothing shows through it, as in an engine room's side."""
    if b.close:
        seen_through = CLEAR_SALOON if glass == SALOON else CLEAR
        pane = seen_through if clear and hull.hollow else glass
        b.beading(hull.side(x, z, pane, 2, 0.1, lean), SEAL_M, rim)
        return
    if b.near:
        hull.side((min(x) - 0.035, max(x) + 0.035), (z[0] - 0.035, z[1] + 0.035), rim, 3, 0, lean)
    hull.side(x, z, glass, 4, 0.07, lean)


def end_window(
    b: BodyMesh, hull: Hull, across: Span, z: Span, end: int = 1, lean: Span = (0, 0),
    rim: Paint = RUBBER,
) -> None:  # fmt: skip
    if b.close:
        pane = CLEAR if hull.hollow else GLASS
        b.beading(hull.face(across, z, pane, 3, 0.09, end, lean), SEAL_M, rim)
    else:
        hull.face(across, z, GLASS, 3, 0.06, end, lean)


def windscreen(
    b: BodyMesh, hull: Hull, panes: Sequence[Span], z: Span, end: int = 1, taper: float = 0.0,
    rim: Paint = RUBBER,
) -> None:  # fmt: skip
    """`taper` draws in its two outer top corners."""
    for low, high in panes:
        lean = taper * (low == panes[0][0]), -taper * (high == panes[-1][1])
        if b.near and not b.close:
            hull.face((low - 0.03, high + 0.03), (z[0] - 0.04, z[1] + 0.04), rim, 2, 0, end, lean)
        end_window(b, hull, (low, high), z, end, lean, rim)
        if b.near and high - low > 0.4:
            _wiper(b, hull, (low, high), z, end)
    if b.near and not b.close:  # head and shoulders, dim behind the glass
        seat, desk = max(sum(panes[-1]) / 2, 0.33), z[0] + 0.03
        with b.moving(Linkage.DRIVER):
            for width, (low, high), paint, corner in _FIGURE:
                hull.face(around(seat, width), (desk + low, desk + high), paint, 5, corner, end)


def _wiper(b: BodyMesh, hull: Hull, pane: Span, z: Span, end: int) -> None:
    width, height = pane[1] - pane[0], z[1] - z[0]
    parked = pane[0] + 0.2 * width if sum(pane) >= 0 else pane[1] - 0.2 * width
    foot = hull.proud(sum(pane) / 2, z[0] - 0.07, 0.05, end)
    tip = hull.proud(parked, z[0] + 0.5 * height, 0.06, end)
    b.rod(foot, tip, 0.018, BLACK)
    if b.close:
        blade = [hull.proud(parked, z[0] + up * height, 0.04, end) for up in (0.15, 0.5, 0.82)]
        b.pipe(blade, 0.011, BLACK, sides=4)
        b.box(np.subtract(foot, (0.02 * end, 0, 0)), (0.07, 0.06, 0.05), BLACK)


def door_outline(b: BodyMesh, hull: Hull, x: Span, z: Span) -> None:
    """With its handle."""
    if b.close:
        b.beading(hull.on_side(x, z, 0, 0.06), 0.011, BLACK)
        at = min(z[0] + 0.85, z[1] - 0.2)
        y = hull.width_at(at)
        b.pipe(
            [(x[0] + 0.08, y, at), (x[0] + 0.08, y + 0.05, at), (x[0] + 0.21, y + 0.05, at)],
            0.013,
            STEEL,
            0.02,
        )
    for edge in x if b.near and not b.close else ():
        hull.side(around(edge, 0.022), z, RUBBER, 2)


def cab_door(b: BodyMesh, hull: Hull, x: float, z: Span, glass: Span) -> None:
    """With its handrails and steps."""
    if not b.middle:
        return
    window(b, hull, around(x, 0.38), glass)
    door_outline(b, hull, around(x, 0.66), z)
    y = hull.width_at(z[0] + 0.6)
    for edge in around(x, 0.86):
        grab_rail(b, (edge, y, z[0] + 0.15), (edge, y, z[0] + 1.3), (0, 0.06, 0), STEEL)
    ladder(b, x, y - 0.07, (0.42, z[0] - 0.05), CASTING, 0.5)
    if b.close:
        hull.side(around(x, 0.56), (z[0] + 0.03, z[0] + 0.15), STEEL.shade(0.75), 2)


def passenger_door(
    b: BodyMesh, hull: Hull, x: float, slides: Sequence[int], z: Span = (1.08, 3.1),
    leaf: float = 0.68, glass: Span | None = None,
) -> None:  # fmt: skip
    """A doorway with a leaf for each of `slides`, the ways that they open."""
    if not b.middle:
        return
    width, glass = leaf * len(slides), glass or (z[1] - 1.05, z[1] - 0.2)
    if b.close:
        b.beading(
            hull.side(around(x, width - 0.06), (z[0] + 0.04, z[1] - 0.06), OPENING), 0.02, RUBBER
        )
        y = hull.width_at(z[0])
        b.case(around(x, width + 0.1), (y - 0.2, y + 0.07), (z[0] - 0.05, z[0]), STEEL.shade(0.6))
    else:
        hull.side(around(x, width + 0.06), z, RUBBER, 2)
        hull.side(around(x, width - 0.2), (z[0] + 0.1, z[1] - 0.12), SALOON.shade(0.5), 3)
    for way in slides:
        centre, height = x + way * leaf / 2 * (len(slides) - 1), (z[0] + 0.02, z[1] - 0.03)
        with b.moving(Linkage.DOOR, way * (leaf - 0.05)):
            panel = hull.side(around(centre, leaf), height, DOORS, 6)
            if b.close:
                b.beading(panel, 0.016, RUBBER)
                hull.inner_side(around(centre, leaf), height, SALOON_LINING.shade(0.8))
                b.beading(
                    hull.side(around(centre, leaf - 0.3), glass, CLEAR_SALOON, 7, 0.1),
                    0.024,
                    RUBBER,
                )
                hull.side(
                    around(centre - way * leaf * 0.3, 0.08),
                    around(glass[0] - 0.16, 0.08),
                    STEEL,
                    7,
                    0.04,
                )
                continue
            if b.near:
                hull.side(around(centre - way * leaf / 2, 0.03), (z[0], z[1] - 0.03), RUBBER, 7)
            hull.side(around(centre, leaf - 0.3), glass, SALOON, 7, 0.07)


def mirror(b: BodyMesh, x: float, y: float, z: float) -> None:
    if b.close:
        arm = [(x, y, z - 0.2), (x, y + 0.14, z - 0.2), (x, y + 0.14, z + 0.2), (x, y, z + 0.2)]
        b.pipe(arm, 0.01, BLACK, 0.04)
        b.case(around(x, 0.04), (y + 0.08, y + 0.22), around(z, 0.28), RUBBER)
