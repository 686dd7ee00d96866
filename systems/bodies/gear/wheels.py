"""Wheels, and what holds and brakes them."""

import math

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.design import Axle
from systems.bodies.paints import BLACK, BODY, CASTING, FRAME, IRON, RUST, STEEL, WAGON, WHITE
from systems.render.geometry import around, quads_over
from systems.render.mesh import Paint

TYRE_M = 0.12  # across the tread
LEFT = (0.0, 1.0, 0.0)


def _tyre(b: BodyMesh, axle: Axle, y: float, sides: int, face: Paint) -> None:
    r, centre = axle.radius_m, (axle.x_m, y, axle.radius_m)
    if b.close:
        flange = ((-0.135, r - 0.07), (-0.135, r + 0.012), (-0.122, r + 0.028), (-0.1, r))
        b.lathe(centre, LEFT, flange, RUST, sides)
        b.lathe(centre, LEFT, ((-0.1, r), (-0.006, r - 0.004), (0, r - 0.012)), STEEL, sides)
        b.lathe(centre, LEFT, ((0, r - 0.012), (0, r - 0.06), (-0.06, r - 0.075)), face, sides)
        b.rod((axle.x_m, 0, r), (axle.x_m, y, r), 0.16, RUST)
    elif b.near:
        b.lathe(centre, LEFT, ((-TYRE_M, 0), (-TYRE_M, r + 0.02), (0, r)), IRON.shade(1.3), sides)
        b.lathe(centre, LEFT, ((0.0, r), (0.0, r - 0.06)), STEEL.shade(0.6), sides)


def disc_wheel(b: BodyMesh, axle: Axle, y: float, braked: bool = False) -> None:
    """A `braked` one carries a brake disc on its web."""
    x, r = axle.x_m, axle.radius_m
    _tyre(b, axle, y, 16 if b.close else 14, RUST.shade(1.15))
    if b.close:
        web = ((-0.135, 0), (-0.135, r - 0.07), (-0.06, r - 0.07), (-0.045, r * 0.5), (-0.01, 0.15))
        b.lathe((x, y, r), LEFT, (*web, (0.03, 0.12), (0.03, 0)), RUST, 12)
        if braked:
            ring = ((-0.06, r * 0.76), (-0.012, r * 0.76), (-0.012, r * 0.44), (-0.05, r * 0.43))
            b.lathe((x, y, r), LEFT, ring, STEEL.shade(0.7), 12)
        b.patch(around(x, 0.035), y + 0.002, (2 * r - 0.06, 2 * r - 0.015), WHITE)
        return
    b.disc((x, y - 0.01, r), LEFT, r - 0.04 * b.near, RUST, 0)
    for dx in (-0.6 * r, 0.6 * r) if b.near else ():  # lifting holes, by which it is seen to turn
        hole = ((0.06, 0.0), (0.0, -0.06), (-0.06, 0.0), (0.0, 0.06))
        b.quads([(x + dx + u, y, r + v) for u, v in hole], BLACK, 1)


def spoked_wheel(b: BodyMesh, axle: Axle, y: float, cranked: bool, paint: Paint = BODY) -> None:
    x, radius = axle.x_m, axle.radius_m

    def patch(layer: int, *polar: tuple[float, float]) -> None:
        outline = [(x + radius * r * math.cos(a), radius * (1 + r * math.sin(a))) for r, a in polar]
        if b.close:
            b.plate(outline, (y - 0.08, y + 0.004 * layer), paint)
        else:
            b.polygon([(u, y + 0.003 * layer, v) for u, v in outline], paint, layer)

    _tyre(b, axle, y, 24 if cranked else 16, STEEL.shade(0.85))
    if b.close:
        rim = (
            (-0.1, radius * 0.84),
            (-0.1, radius - 0.06),
            (-0.01, radius - 0.06),
            (-0.02, radius * 0.84),
            (-0.1, radius * 0.83),
        )
        b.lathe((x, y, radius), LEFT, rim, paint, 20)
        b.drum((x, y - 0.1, radius), LEFT, 0.14, radius * 0.24, paint)
        b.disc((x, y + 0.042, radius), LEFT, 0.075, STEEL)
    else:
        face = BLACK if b.near else WAGON.shade(0.55)
        b.disc((x, y - 0.01, radius), LEFT, radius - 0.03 * b.near, face, 0)
    if not b.near:
        return
    spokes = 14 if cranked else 9
    for angle in (index * math.tau / spokes for index in range(spokes)):
        if b.close:
            tip = (
                x + 0.9 * radius * math.cos(angle),
                y - 0.05,
                radius * (1 + 0.9 * math.sin(angle)),
            )
            b.rod((x, y - 0.02, radius), tip, 0.055, paint)
        else:
            patch(
                1,
                *(
                    (r, angle + turn)
                    for r, turn in ((0.92, 0.045), (0.92, -0.045), (0.15, -0.25), (0.15, 0.25))
                ),
            )
    if not b.close:
        patch(2, *((0.24, -index * math.tau / 8) for index in range(8)))
    if cranked:  # the balance weight lies opposite the crank
        patch(2, *((0.88, math.pi - step * 0.28) for step in range(-3, 4)))
        patch(3, (0.58, 0.18), (0.58, -0.18), (0.22, -1.5), (0.22, 1.5))


def brake_shoe(b: BodyMesh, axle: Axle, y: float, way: int, hung_from: float) -> None:
    """Ahead of a wheel if `way` is 1."""
    if b.close:
        r, angles = axle.radius_m, np.linspace(-0.4, 0.25, 4)[:, None]
        corners = np.array([(0.01, -0.09), (0.075, -0.09), (0.075, 0), (0.01, 0), (0.01, -0.09)])[
            ::-way
        ]
        reach = r + corners[:, 0]
        rings = (
            axle.x_m + way * reach * np.cos(angles),
            y + corners[:, 1],
            r + reach * np.sin(angles),
        )
        b.quads(quads_over(np.stack(np.broadcast_arrays(*rings), axis=-1))[:, :, ::-1], RUST)
        x = axle.x_m + way * (r + 0.1)
        b.bar((x - way * 0.06, y + 0.01, hung_from), (x, y + 0.01, r * 0.45), 0.045, IRON)


def leaf_spring(b: BodyMesh, x: float, y: float, z: float, length: float = 1.2) -> None:
    """With its buckle at `z`."""
    if not b.close:
        half = length / 2
        b.plate(
            ((x - half, z + 0.19), (x + half, z + 0.19), (x + 0.15, z), (x - 0.15, z)),
            around(y, 0.1),
            IRON,
        )
        return
    for leaf in range(6):
        half, low = length / 2 * (0.3 + 0.14 * leaf), z + 0.024 * leaf
        bow = [(half * at, 0.2 * (half * at) ** 2) for at in (-1, -0.5, 0, 0.5, 1)]
        b.girder([(x + dx, low + up, low + up + 0.02) for dx, up in bow], around(y, 0.09), IRON)
    b.case(around(x, 0.09), around(y, 0.115), (z - 0.015, z + 0.16), CASTING)
    for at in around(x, length):
        b.case(around(at, 0.07), around(y, 0.12), (z + 0.15, z + 0.34), CASTING)


def axle_guard(b: BodyMesh, axle: Axle, y: float) -> None:
    """Of a car without bogies."""
    x, z = axle.x_m, axle.radius_m
    if b.close:
        for way in (1, -1):
            b.block(around(x + way * 0.17, 0.08), (y + 0.06, y + 0.09), (z - 0.25, 1.05), CASTING)
            b.bar(
                (x + way * 0.19, y + 0.075, z - 0.1), (x + way * 0.5, y + 0.075, 1.0), 0.05, CASTING
            )
            brake_shoe(b, axle, y, way, 1.0)
        b.block(around(x, 0.42), (y + 0.06, y + 0.1), (z - 0.28, z - 0.23), CASTING)
        b.studs(
            [(x + dx, y + 0.25, z + dz) for dx in (-0.08, 0.08) for dz in (-0.08, 0.08)],
            LEFT,
            0.018,
            RUST,
        )
    else:
        b.plate(
            ((x - 0.2, z - 0.2), (x - 0.42, 1.05), (x + 0.42, 1.05), (x + 0.2, z - 0.2)),
            (y + 0.06, y + 0.1),
            FRAME,
        )
        b.bar((x, 0, z), (x, y, z), 0.15, IRON)
    if b.near:
        b.case(around(x, 0.26), (y, y + 0.25), around(z, 0.28), IRON, 0.04)
        leaf_spring(b, x, y + 0.15, z + 0.16)
