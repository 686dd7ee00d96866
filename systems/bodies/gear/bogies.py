"""Bogies: a wagon's three-piece one, a locomotive's, and a passenger car's."""

import math
from itertools import pairwise

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.design import FREIGHT_STYLES, PASSENGER_STYLES, Axle
from systems.bodies.gear.wheels import LEFT, TYRE_M, brake_shoe, leaf_spring
from systems.bodies.paints import BLACK, CASTING, FRAME, IRON, RUBBER, RUST, STEEL, YELLOW
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Linkage

COIL = IRON.shade(1.45)
UP = (0.0, 0.0, 1.0)
_INSIDE_FRAMED = ("steam", "hydraulic", "tram", "light-rail")


def bogie(b: BodyMesh, style: str, axles: list[Axle], y: float) -> None:
    front, rear, z = axles[0].x_m, axles[-1].x_m, axles[0].radius_m
    inside, top = y - TYRE_M - 0.04, min(1.05, 2 * z + 0.06)
    if b.close and style in FREIGHT_STYLES:
        b.drum(((front + rear) / 2, 0, z + 0.2), UP, top - z - 0.15, 0.25, CASTING)
    elif b.close:  # motors and transoms
        b.case(
            (rear - 0.15, front + 0.15),
            (-inside + 0.06, inside - 0.06),
            (z - 0.2, top),
            BLACK.shade(1.5),
            0.1,
        )
    else:
        b.slab((rear - 0.2, front + 0.2), inside, (z - 0.12, top), BLACK)
    with b.both_sides():
        if style in _INSIDE_FRAMED:
            if b.close:
                _inside_frame(b, axles, y, sprung=style != "steam")
        elif not b.close:
            _simple_frame(b, axles, y, three_piece=front - rear < 2)
        elif style in FREIGHT_STYLES and len(axles) == 2:
            _three_piece(b, axles, y)
        elif style in PASSENGER_STYLES:
            _passenger(b, axles, y)
        else:
            _locomotive(b, axles, y)


def _simple_frame(b: BodyMesh, axles: list[Axle], face: float, three_piece: bool) -> None:
    front, rear, z = axles[0].x_m, axles[-1].x_m, axles[0].radius_m
    middle, y = (front + rear) / 2, (face + 0.05, face + 0.18)
    for axle in axles if b.near else ():
        b.lathe(
            (axle.x_m, face, z), LEFT, ((0, 0.13), (0.26, 0.11), (0.26, 0)), IRON.shade(1.35), 6
        )
    if three_piece:
        outline = (
            (rear - 0.22, z + 0.02), (rear - 0.15, z + 0.2), (middle, z + 0.33),
            (front + 0.15, z + 0.2), (front + 0.22, z + 0.02),
            (middle + 0.33, z - 0.27), (middle - 0.33, z - 0.27),
        )  # fmt: skip
        b.plate(outline, y, CASTING)
        if b.near:
            b.patch(around(middle, 0.5), y[1] + 0.004, (z - 0.19, z + 0.2), BLACK)
            for x in around(middle, 0.24):
                _simple_spring(b, x, y[1] - 0.03, (z - 0.19, z + 0.08))
            b.block(around(middle, 0.42), (y[0], y[1] + 0.1), (z + 0.08, z + 0.22), IRON)
        return
    beam = ((rear - 0.65, z + 0.26), (rear - 0.6, z + 0.42), (front + 0.6, z + 0.42),
            (front + 0.65, z + 0.26), (front + 0.4, z + 0.2), (rear - 0.4, z + 0.2))  # fmt: skip
    b.plate(beam, y, CASTING)
    for ahead, behind in pairwise(axles):
        a, c = ahead.x_m - 0.45, behind.x_m + 0.45
        b.plate(
            ((c, z + 0.2), (a, z + 0.2), (a - 0.2, z - 0.16), (c + 0.2, z - 0.16)),
            y,
            FRAME.shade(1.2),
        )
        if b.near:
            b.bar(
                ((a + c) / 2, y[1] + 0.05, z - 0.1), ((a + c) / 2, y[1] + 0.05, z + 0.5), 0.09, IRON
            )
    for axle in axles if b.near else ():
        b.block(around(axle.x_m, 0.72), y, (z - 0.13, z - 0.05), CASTING)
        for x in around(axle.x_m, 0.52):
            _simple_spring(b, x, y[1] - 0.04, (z - 0.05, z + 0.2))


def _simple_spring(b: BodyMesh, x: float, y: float, z: Span) -> None:
    b.bar((x, y, z[0]), (x, y, z[1]), 0.11, BLACK)
    for at in spaced(*z, 0.09):
        turn = ((0.08, -0.005), (-0.08, -0.035), (-0.08, 0.005), (0.08, 0.035))
        b.quads([(x + dx, y + 0.06, at + dz) for dx, dz in turn], COIL, 1)


def _bearing(b: BodyMesh, axle: Axle, y: Span, radius: float, turning: bool) -> None:
    """A wagon's has an end cap that is seen to turn."""
    x, z = axle.x_m, axle.radius_m
    b.drum((x, y[0], z), LEFT, y[1] - y[0], radius, CASTING.shade(1.1))
    with b.moving(Linkage.WHEEL if turning else Linkage.BOGIE, x, axle.bogie_m, z):
        b.drum(
            (x, y[1] - 0.01, z), LEFT, 0.035, radius * 0.7, RUST if turning else YELLOW.shade(0.8)
        )
        angles = [at * math.tau / 3 for at in range(3)]
        b.studs(
            [(x + 0.042 * math.cos(a), y[1] + 0.025, z + 0.042 * math.sin(a)) for a in angles],
            LEFT,
            0.024,
            STEEL,
        )


def _damper(b: BodyMesh, start: Span, end: Span, y: float) -> None:
    middle = (0.45 * start[0] + 0.55 * end[0], y, 0.45 * start[1] + 0.55 * end[1])
    b.rod((start[0], y, start[1]), middle, 0.085, CASTING.shade(1.35))
    b.rod(middle, (end[0], y, end[1]), 0.05, STEEL.shade(0.7))
    for x, z in (start, end):
        b.case(around(x, 0.1), (y - 0.14, y + 0.045), around(z, 0.1), CASTING, 0.03)


def _three_piece(b: BodyMesh, axles: list[Axle], face: float) -> None:
    x, z, y = axles[0].bogie_m, axles[0].radius_m, (face + 0.07, face + 0.2)
    half = axles[0].x_m - x
    for way, axle in zip((1, -1), axles, strict=True):
        chords = (
            ((0, 0.24, 0.36), (0.32, 0.24, 0.36), (half - 0.2, 0.1, 0.26),
             (half + 0.1, 0.1, 0.23), (half + 0.21, 0.04, 0.15)),
            ((0, -0.32, -0.2), (0.32, -0.32, -0.19), (half - 0.2, -0.01, 0.16),
             (half - 0.13, -0.08, 0.16)),
            ((0.23, -0.21, 0.25), (0.31, -0.21, 0.25)),
            ((half + 0.13, -0.08, 0.12), (half + 0.19, -0.02, 0.12)),
        )  # fmt: skip
        for chord in chords:
            b.girder([(x + way * dx, z + low, z + top) for dx, low, top in chord], y, CASTING)
        _bearing(b, axle, (face + 0.03, y[1] + 0.02), 0.11, turning=True)
        brake_shoe(b, axle, face, -way, z + 0.2)
        beam = axle.x_m - way * (z + 0.1)
        b.bar((beam, 0, z - 0.08), (beam, face, z - 0.08), 0.07, RUST)
    b.case(around(x, 0.5), (y[0] - 0.1, y[1] + 0.08), (z - 0.23, z - 0.18), CASTING)
    b.case(around(x, 0.43), (-0.05, y[1] + 0.07), (z + 0.07, z + 0.22), CASTING.shade(0.9), 0.03)
    b.patch(around(x, 0.22), y[1] + 0.073, (z + 0.11, z + 0.18), BLACK)
    for dx, out in ((-0.135, -0.03), (0.135, -0.03), (0, -0.16)):
        b.coil(x + dx, y[1] + out, (z - 0.18, z + 0.08), 0.065, COIL)


def _locomotive(b: BodyMesh, axles: list[Axle], face: float) -> None:
    front, rear, z = axles[0].x_m, axles[-1].x_m, axles[0].radius_m
    y, mid = (face + 0.07, face + 0.27), face + 0.19
    stations = [(rear - 0.8, z + 0.2, z + 0.34), (front + 0.8, z + 0.2, z + 0.34)]
    stations += [(axle.x_m + dx, z + 0.24, z + 0.43) for axle in axles for dx in (-0.42, 0.42)]
    for ahead, behind in pairwise(axles):
        x, dip = (ahead.x_m + behind.x_m) / 2, (ahead.x_m - behind.x_m) / 2 - 0.66
        stations += [(x + dx, z - 0.08, z + 0.26) for dx in (-dip, dip)] if dip > 0 else []
        b.case(around(x, 0.56), (y[0], y[1] + 0.1), (z + 0.2, z + 0.27), CASTING)
        for at in around(x, 0.27):
            b.coil(at, mid + 0.04, (z + 0.27, 1.17), 0.1, COIL)
        b.drum((x - 0.2, y[1] + 0.07, z + 0.04), (1, 0, 0), 0.32, 0.1, CASTING.shade(1.2))
        b.rod((x + 0.1, y[1] + 0.07, z + 0.04), (x + 0.42, y[1] + 0.07, z + 0.04), 0.035, STEEL)
        b.bar((x + 0.42, y[1] + 0.05, z + 0.16), (x + 0.36, y[1] + 0.02, z - 0.3), 0.045, IRON)
    b.girder(stations, y, CASTING)
    b.pipe([(x, y[1] + 0.015, top - 0.04) for x, _, top in sorted(stations)], 0.012, IRON, sides=4)
    b.rod(
        (rear - z - 0.1, face + 0.03, z * 0.45),
        (front + z + 0.1, face + 0.03, z * 0.45),
        0.035,
        IRON,
    )
    for axle in axles:
        x = axle.x_m
        b.girder(
            [
                (x - 0.4, z - 0.12, z - 0.07),
                (x - 0.12, z - 0.19, z - 0.05),
                (x + 0.12, z - 0.19, z - 0.05),
                (x + 0.4, z - 0.12, z - 0.07),
            ],
            y,
            CASTING,
        )
        _bearing(b, axle, (face + 0.03, y[1] + 0.05), 0.145, turning=False)
        for way in (1, -1):
            b.coil(x + way * 0.28, mid, (z - 0.07, z + 0.25), 0.085, COIL)
            brake_shoe(b, axle, face, way, z + 0.3)
    for way, x in ((1, front), (-1, rear)):
        _damper(b, (x + way * 0.1, z + 0.42), (x + way * 0.17, z - 0.12), y[1] + 0.08)
        box = x + way * 0.68
        b.case(
            around(box, 0.3), (y[0], y[1] + 0.07), (z + 0.03, z + 0.45), CASTING.shade(1.1), 0.05
        )
        b.pipe(
            [
                (box, mid, z + 0.05),
                (box + way * 0.05, face, 0.25),
                (x + way * 0.42, face - 0.05, 0.07),
            ],
            0.018,
            RUBBER,
            0.15,
        )
        b.bar((x + way * 0.76, 0, z + 0.27), (x + way * 0.76, y[0], z + 0.27), 0.12, CASTING)


def _passenger(b: BodyMesh, axles: list[Axle], face: float) -> None:
    x, z, y = axles[0].bogie_m, axles[0].radius_m, (face + 0.07, face + 0.25)
    half, mid = axles[0].x_m - x, face + 0.16
    side = (
        (0.42, -0.17, 0.08),
        (max(half - 0.42, 0.5), 0.24, 0.41),
        (half + 0.16, 0.3, 0.41),
        (half + 0.24, 0.32, 0.38),
    )
    b.girder(
        [(x + way * dx, z + low, z + top) for dx, low, top in side for way in (1, -1)], y, CASTING
    )
    bag = ((0, 0.16), (0.05, 0.17), (0.08, 0.27), (0.15, 0.3), (0.22, 0.27), (0.25, 0.18))
    b.lathe((x, mid + 0.02, z + 0.08), UP, bag, RUBBER.shade(1.4), 10)
    b.case(around(x, 0.62), (0, y[1] + 0.18), (z + 0.32, z + 0.47), CASTING, 0.04)
    outward = math.copysign(1, x)
    _damper(b, (x - outward * 0.95, z + 0.2), (x - outward * 0.05, z - 0.05), y[1] + 0.17)
    b.girder(
        [
            (x - outward * 0.87, z + 0.15, z + 0.52),
            (x - outward * 1.02, z + 0.15, z + 0.52),
            (x - outward * 1.25, z + 0.45, z + 0.52),
        ],
        (y[1] + 0.06, y[1] + 0.12),
        CASTING,
    )
    for way, axle in ((1, axles[0]), (-1, axles[-1])):
        at = axle.x_m
        arm = ((-0.62, 0.0, 0.11), (-0.15, -0.11, 0.1), (0.1, -0.11, 0.1), (0.27, -0.08, -0.02))
        b.girder(
            [(at + way * dx, z + low, z + top) for dx, low, top in arm],
            (y[0] + 0.02, y[1] + 0.02),
            CASTING.shade(1.12),
        )
        b.drum((at - way * 0.6, y[0], z + 0.06), LEFT, 0.24, 0.075, IRON)
        b.coil(at, mid, (z + 0.1, z + 0.31), 0.1, COIL)
        _damper(b, (at + way * 0.24, z + 0.36), (at + way * 0.26, z - 0.05), y[1] + 0.04)
        b.case(
            around(at - way * z * 0.8, 0.24),
            (face - 0.16, face + 0.05),
            around(z + 0.05, 0.2),
            IRON,
            0.04,
        )
    for axle in axles:
        _bearing(b, axle, (face + 0.03, y[1] + 0.07), 0.12, turning=False)


def _inside_frame(b: BodyMesh, axles: list[Axle], face: float, sprung: bool) -> None:
    z = axles[0].radius_m
    ends = axles[-1].x_m - z - 0.1, axles[0].x_m + z + 0.1
    b.girder([(x, z - 0.05, z + 0.25) for x in ends], (face - 0.24, face - 0.17), CASTING)
    for axle in axles if sprung else ():
        b.drum((axle.x_m, face, z), LEFT, 0.07, 0.1, IRON)
        for way in (1, -1):
            brake_shoe(b, axle, face, way, z + 0.3)
    for ahead, behind in pairwise(axles) if sprung else ():
        x, gap = (ahead.x_m + behind.x_m) / 2, ahead.x_m - behind.x_m - 2 * z
        if z > 0.45:
            leaf_spring(b, x, face + 0.14, z + 0.1, 1.1)
        elif gap > 0.5:  # a tram's magnetic track brake
            b.case(around(x, gap - 0.25), (face - 0.13, face + 0.03), (0.03, 0.2), IRON, 0.03)
            for at in around(x, gap - 0.5):
                b.coil(at, face - 0.04, (0.2, 0.42), 0.045, COIL)
