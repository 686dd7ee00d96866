"""A steam locomotive's boiler and smokebox, with their fittings."""

import math

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.fittings import (
    lamps,
)
from systems.bodies.hull import End, Hull
from systems.bodies.paints import (
    BLACK,
    BODY,
    BRASS,
    COPPER,
    SOOT,
    STEEL,
)
from systems.render.geometry import Span, around, spaced

BOILER_M = 0.76  # its radius
ALONG, UP = (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)
_DOME = (
    (-0.2, 0.46),
    (-0.04, 0.38),
    (0.06, 0.33),
    (0.3, 0.32),
    (0.41, 0.27),
    (0.48, 0.15),
    (0.5, 0.0),
)


def boiler(b: BodyMesh, x: Span, centre: float, plate: float) -> None:
    firebox, top = x[0] + 0.3 * (x[1] - x[0]), centre + BOILER_M + 0.06
    b.lathe((x[0], 0, centre), ALONG, ((0, BOILER_M + 0.02), (x[1] - x[0], BOILER_M)), BODY, 20)
    shoulders = ((plate, 0.92), (top - 0.3, 0.84), (top - 0.08, 0.72), (top, 0.45))
    box = Hull(b, (x[0], firebox), shoulders, [(0, BODY, BODY)], End(depth_m=0.12))
    b.mark("valve", (x[0] + 0.8, 0, top + 0.3), UP, 0.2)
    if not b.middle:
        return
    for at in spaced(firebox, x[1] + 0.5, 1.1):
        b.lathe((at, 0, centre), ALONG, ((0, BOILER_M + 0.02), (0.05, BOILER_M + 0.02)), BRASS, 20)
    dome = _DOME if b.close else _DOME[::2]
    b.lathe((firebox + 0.8, 0, centre + BOILER_M), UP, dome, BRASS)
    b.lathe((x[1] - 0.9, 0, centre + BOILER_M - 0.12), UP, dome, BODY)
    valve = ((0, 0.1), (0.06, 0.06), (0.16, 0.06), (0.18, 0.08), (0.28, 0.07), (0.3, 0))
    for dx in (0.65, 0.95):
        b.lathe((x[0] + dx, 0, top), UP, valve if b.close else valve[::5], BRASS, 6)
    with b.both_sides():
        b.rod((x[0], 0.9, centre + 0.3), (x[1] + 1.3, 0.82, centre + 0.3), 0.035, STEEL)
        if b.close:
            _boiler_side(b, box, x, centre, plate)
    if b.close:
        b.drum((x[0] + 0.35, 0.35, top), UP, 0.34, 0.04, BRASS)  # the whistle
        b.drum((firebox - 0.3, -0.25, top + 0.13), (0, 1, 0), 0.5, 0.13, SOOT)  # the generator
        for up, length, radius in ((0.1, 0.34, 0.16), (0.4, 0.3, 0.07), (0.58, 0.36, 0.17)):
            b.drum((x[1] - 0.3, -1.05, plate + up), UP, length, radius, SOOT)  # the air pump
        b.bar((x[0], 1.0, centre), (x[1] - 1.2, 1.0, plate + 0.3), 0.05, STEEL)  # the reach rod


def _boiler_side(b: BodyMesh, firebox: Hull, x: Span, centre: float, plate: float) -> None:
    for at in spaced(x[0], x[1] + 1.5, 1.1):
        b.rod((at, 0.65, centre + 0.27), (at, 0.87, centre + 0.3), 0.04, STEEL)
    for at in spaced(*firebox.x, 0.4):
        b.drum((at, 0.8, centre + 0.48), (0, 1, 0), 0.06, 0.045, BRASS)
    feed = [
        (x[0], 0.99, plate + 0.14),
        (x[1] - 1.7, 0.95, plate + 0.14),
        (x[1] - 1.7, 0.83, centre - 0.05),
    ]
    b.pipe(feed, 0.027, COPPER, 0.25)
    b.drum((x[1] - 1.7, 0.82, centre - 0.1), UP, 0.2, 0.07, BRASS)
    for dx in (-0.15, 0.15):  # sand pipes
        curve = [
            (x[1] - 0.9 + dx * (1 + a), 0.79 * math.sin(a), centre + 0.79 * math.cos(a))
            for a in np.linspace(0.4, 1.6, 6)
        ]
        b.pipe([*curve, (curve[-1][0], 0.8, plate)], 0.016, BODY)
    b.drum((firebox.x[1] + 0.2, 1.1, plate + 0.17), ALONG, 1.1, 0.16, SOOT)
    b.case((x[1] + 0.1, x[1] + 0.45), (0.98, 1.2), (plate, plate + 0.22), BRASS.shade(0.8), 0.03)


def smokebox(b: BodyMesh, x: Span, centre: float, plate: float) -> None:
    length, radius, middle = x[1] - x[0], BOILER_M + 0.03, sum(x) / 2
    door = (
        ((0.03, 0.64), (0.05, 0.61), (0.12, 0.46), (0.18, 0.24), (0.2, 0))
        if b.close
        else ((0.13, 0.42), (0.2, 0))
    )
    drum = ((0, radius), (length, radius), (length, 0.64), *((length + out, r) for out, r in door))
    b.lathe((x[0], 0, centre), ALONG, drum, SOOT, 20)
    b.slab(around(middle, 1.1), 0.62, (plate, centre - 0.4), SOOT, taper=(0.05, 0.05))
    top = max(3.9, centre + radius + 0.3) - centre
    chimney = (
        (radius - 0.1, 0.38),
        (radius + 0.01, 0.27),
        (radius + 0.12, 0.22),
        (top - 0.14, 0.22),
    )
    b.lathe((middle, 0, centre), UP, chimney if b.middle else chimney[::3], SOOT)
    b.lathe((middle, 0, centre), UP, ((top - 0.14, 0.22), (top - 0.06, 0.29), (top, 0.24)), COPPER)
    b.disc((middle, 0, centre + top), UP, 0.24, BLACK)
    b.mark("chimney", (middle, 0, centre + top), UP, 0.5)
    lamp_z = centre + radius + 0.15
    if b.middle:
        b.lathe((x[1] - 0.3, 0, lamp_z), ALONG, ((0, 0), (0.04, 0.17), (0.34, 0.21)), SOOT, 10)
    lamps.lamp(b, (x[1] + 0.05, 0, lamp_z), ALONG, 0.16, rim=SOOT)
    b.mark("number", (x[1] + 0.2, 0, centre + 0.36), ALONG, 0.12)
    for y, down in ((0.0, 0.28), (0.22, 0.14)) if b.near else ():
        b.rod((x[1] + 0.25, 0, centre), (x[1] + 0.25, y, centre - down), 0.03, STEEL)
    with b.both_sides():
        if b.close:
            b.pipe(
                [(middle, 0.6, centre + 0.05), (middle, 1.02, centre - 0.3), (middle, 1.02, plate)],
                0.1,
                SOOT,
                0.3,
                10,
            )
        elif b.near:
            b.bar((middle, 0.7, centre - 0.1), (middle, 1.05, plate), 0.2, SOOT)
    if b.close:
        b.drum((x[1] + 0.18, 0, centre), ALONG, 0.1, 0.04, STEEL)
        ring = [
            (x[1], 0.72 * math.cos(a), centre + 0.72 * math.sin(a))
            for a in np.arange(36) * math.tau / 36
        ]
        b.studs(ring, ALONG, 0.02, SOOT.shade(1.5))
        for z in around(centre, 0.42):
            b.pipe(
                [
                    (x[1] + 0.04, -0.68, z),
                    (x[1] + 0.12, -0.45, z),
                    (x[1] + 0.18, -0.1, z),
                    (x[1] + 0.17, 0.2, z),
                ],
                0.022,
                STEEL,
                sides=4,
            )
        b.rod((x[1] + 0.05, -0.68, centre - 0.3), (x[1] + 0.05, -0.68, centre + 0.3), 0.05, STEEL)
        b.case((x[1] + 0.08, x[1] + 0.195), (-0.24, 0.24), around(centre + 0.36, 0.18), BLACK)
