"""Lamps and displays."""

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.hull import Hull
from systems.bodies.paints import HEADLAMP, MASK, RUBBER, STEEL, TAIL_LAMP, WHITE
from systems.render.geometry import Span, around
from systems.render.mesh import Linkage, Paint, Point

DISPLAY_WIDTH = 10.4  # in heights of its capitals; `livery_cache` squeezes the text to fit


def tail_marker(b: BodyMesh, end: float, z: float = 1.2) -> None:
    """The lamp that is hung on the last car."""
    if b.middle:
        with b.moving(Linkage.MARKER):
            b.case((end, end + 0.2), (0.42, 0.64), (z, z + 0.32), WHITE, 0.03)
            b.disc((end + 0.205, 0.53, z + 0.18), (1, 0, 0), 0.085, TAIL_LAMP)
    b.mark("tail lamp", (end + 0.21, 0.53, z + 0.18), (1, 0, 0), 0.085)


def lamp(
    b: BodyMesh, at: Point, facing: Point, radius: float, tail: bool = False, rim: Paint = RUBBER
) -> None:
    """A round lamp in its rim."""
    b.mark("tail lamp" if tail else "headlamp", at, facing, radius)
    lens = TAIL_LAMP if tail else HEADLAMP
    if b.close:
        r = radius
        b.lathe(
            at, facing, ((-0.13, 0), (-0.1, r * 1.25), (0.03, r * 1.3), (0.04, r * 1.1)), rim, 10
        )
        b.lathe(at, facing, ((0.035, r * 1.16), (0.052, r * 1.06), (0.035, r * 0.95)), STEEL, 10)
        b.lathe(
            at, facing, ((0.036, r), (0.036 + r * 0.2, r * 0.6), (0.036 + r * 0.28, 0)), lens, 10
        )
    elif b.middle:
        if b.near:
            b.lathe(at, facing, ((-0.08, radius * 1.3), (0.03, radius * 1.3), (0.03, 0)), rim, 7)
        x, y, z = np.add(at, np.multiply(facing, 0.035))
        b.disc((x, y, z), facing, radius, lens, 3)


def lamp_on(
    b: BodyMesh, hull: Hull, across: float, z: float, radius: float, tail: bool = False,
    rim: Paint = RUBBER,
) -> None:  # fmt: skip
    lamp(b, hull.point(1, across, z), hull.facing(across, z), radius, tail, rim)


def cluster(b: BodyMesh, hull: Hull, z: float, across: Span = (0.38, 0.82)) -> None:
    """A head and a tail lamp in one housing, on each side of a nose."""
    low, width = across[0], across[1] - across[0]
    with b.both_sides():
        if b.middle:
            housing = hull.face(across, around(z, 0.27), MASK, 2, 0.07)
            if b.close:
                b.beading(housing, 0.014, STEEL.shade(0.7))
        lamp_on(b, hull, low + 0.28 * width, z, 0.09)
        lamp_on(b, hull, low + 0.74 * width, z, 0.065, tail=True)


def display(b: BodyMesh, hull: Hull, z: float, size_m: float) -> None:
    """The train's destination, in lights on a nose."""
    x, half = hull.point(1, 0, z - size_m)[0] + 0.025, size_m * (DISPLAY_WIDTH + 1) / 2
    if b.middle:
        b.case((x - 0.45, x), (-half, half), around(z, size_m * 1.9), MASK)
    b.mark("display", (x + 0.005, 0, z), (1, 0, 0), size_m)


def side_display(b: BodyMesh, hull: Hull, x: float, z: float, size_m: float = 0.085) -> None:
    if b.close:
        panel = hull.side(
            around(x, size_m * (DISPLAY_WIDTH + 1)), around(z, size_m * 1.9), MASK, 2, 0.03
        )
        b.beading(panel, 0.01, RUBBER)
        hull.label("display", x, z, size_m)
