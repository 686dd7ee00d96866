"""Steam locomotives and their tenders."""

import math

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.curves import arched
from systems.bodies.design import Design
from systems.bodies.fittings import (
    access,
    couplings,
    interiors,
    lamps,
    panels,
    roofs,
    windows,
)
from systems.bodies.fittings.couplings import COUPLER_M
from systems.bodies.hull import WELDED_M, End, Hull
from systems.bodies.paints import (
    BLACK,
    BODY,
    BRASS,
    CARGO,
    CASTING,
    COPPER,
    FRAME,
    IRON,
    NOSE,
    OPENING,
    ROOF,
    RUBBER,
    SALOON,
    SOOT,
    STEEL,
    STRIPE,
    finished,
    indoors,
)
from systems.bodies.styles.boiler import ALONG, UP, boiler, smokebox
from systems.bodies.styles.loads import heap
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Linkage, Paint, Pattern

RIVETED = finished(BODY, Pattern.RIVETED)


def steam(b: BodyMesh, design: Design) -> None:
    end = design.drawn_m / 2 - COUPLER_M
    radius = max(axle.radius_m for axle in design.axles)
    plate = max(1.5, 2 * radius + 0.12)
    centre = min(plate + 0.95, 2.85)
    cab_rear = -end + (1.2 if design.side_tanks else 0.0)
    cab_front, front = cab_rear + 2.1, (end - 2.6, end - 1.0)
    b.slab((-end, end - 0.9), 0.5, (0.75, plate), BLACK)
    b.slab((cab_front, end - 1.0), 1.3, (plate - 0.06, plate), FRAME.shade(1.2))
    _front_end(b, end, plate, radius)
    boiler(b, (cab_front, front[0]), centre, plate)
    smokebox(b, front, centre, plate)
    _cab(b, (cab_rear, cab_front))
    with b.both_sides():
        if b.middle:
            b.block((cab_front, end - 1.0), (1.3, 1.32), (plate - 0.11, plate), NOSE)
        b.studs(
            [(x, 1.32, plate - 0.055) for x in spaced(cab_front, end - 1.0, 0.2)],
            (0, 1, 0),
            0.016,
            NOSE,
        )
        if b.close:  # the ashpan, and an injector
            b.girder(
                [
                    (cab_front - 0.6, 1.0, plate),
                    (cab_front, 0.95, plate),
                    (cab_front + 0.9, 1.2, plate),
                ],
                (0.5, 0.95),
                SOOT,
            )
            b.drum((cab_rear + 0.6, 1.15, 0.75), UP, 0.35, 0.07, BRASS)
            b.pipe(
                [
                    (cab_rear + 0.6, 1.15, 1.05),
                    (cab_front, 1.2, 1.05),
                    (cab_front + 0.3, 1.2, plate),
                ],
                0.025,
                COPPER,
                0.2,
            )
        if design.side_tanks:
            tank = cab_front, front[0] - 0.8
            b.case(tank, (0.7, 1.3), (plate, centre + 0.3), RIVETED, 0.08)
            b.mark("lettering", (sum(tank) / 2, 1.32, centre - 0.3), (0, 1, 0), 0.24)
    if design.side_tanks:
        b.case((-end, cab_rear), (-1.3, 1.3), (1.1, 2.7), RIVETED, 0.06)
        heap(b, (-end + 0.1, cab_rear), 1.2, (2.5, 2.71), CARGO["coal"])
        lamps.lamp(b, (-end, 0, 2.4), (-1, 0, 0), 0.13)
    b.slab((-end - COUPLER_M, -end), 0.9, (1.2, 1.26), FRAME)


def _front_end(b: BodyMesh, end: float, plate: float, wheel: float) -> None:
    b.case((end - 0.14, end), (-1.28, 1.28), (0.78, 1.25), NOSE)
    if b.middle:
        b.slab((end - 1.0, end - 0.1), 0.5, (0.75, 1.24), BLACK)
    slope = (
        (end - 0.1, 1.25),
        (end - 0.6, 1.25),
        (end - 0.82, 1.25 + 0.3 * (plate - 1.25)),
        (end - 1.0, plate),
    )
    b.skin(np.array([[(x, -1.28, z), (x, 1.28, z)] for x, z in slope]), FRAME.shade(1.2))
    couplings.buffers(b, end)
    with b.both_sides():
        for y in spaced(0, 1.1, 0.14 if b.close else 0.22) if b.near else ():  # the cowcatcher
            b.rod((end, y, 0.8), (end + 0.45 - 0.35 * y, y, 0.15), 0.045, NOSE)
        b.studs(
            [(end, y, z) for y in spaced(0.2, 1.25, 0.13) for z in (0.83, 1.2)], ALONG, 0.017, NOSE
        )
        lamps.lamp(b, (end - 0.05, 1.1, 1.36), ALONG, 0.06, tail=True)
        z = wheel + 0.1
        if b.middle:
            b.drum((end - 2.15, 1.02, z), ALONG, 0.95, 0.32, SOOT)
            b.case((end - 2.1, end - 1.25), (0.6, 1.31), (z, plate - 0.06), BODY, 0.06)
        if b.close:
            b.bar((end + 0.45, 0, 0.15), (end + 0.06, 1.12, 0.15), 0.05, NOSE)
            for up, radius in ((0, 0.26), (0.48, 0.15)):
                b.drum((end - 2.22, 1.02, z + up), ALONG, 1.08, radius, STEEL.shade(0.85))
                ring = [
                    (
                        end - 1.14,
                        1.02 + 0.75 * radius * math.cos(a),
                        z + up + 0.75 * radius * math.sin(a),
                    )
                    for a in np.arange(10) * math.tau / 10
                ]
                b.studs(ring, ALONG, 0.02, IRON)
            b.pipe(
                [(end - 2.0, 1.1, z - 0.3), (end - 2.0, 1.1, z - 0.42), (end - 1.1, 1.1, z - 0.45)],
                0.015,
                COPPER,
                0.06,
            )
            b.rod((end - 0.2, 0.55, 1.25), (end - 1.15, 0.55, plate + 0.55), 0.04, SOOT)
        elif b.middle:
            b.disc((end - 1.19, 1.0, z), ALONG, 0.24, STEEL)
        b.mark("cocks", (end - 1.4, 1.15, 0.45), (0.5, 0.85, 0.0), 0.3)


def _lining(b: BodyMesh, shell: Hull, x: Span, z: Span) -> None:
    if b.near:
        shell.side(x, z, STRIPE, 1, 0.1)
        shell.side((x[0] + 0.025, x[1] - 0.025), (z[0] + 0.025, z[1] - 0.025), BODY, 2, 0.08)


def _cab(b: BodyMesh, x: Span) -> None:
    ends, bands = End(nose=True), [(0, RIVETED, RIVETED), (3.3, ROOF, BODY)]
    cab = Hull(
        b, x, arched(1.2, 3.3, 3.78, 1.33), bands, ends, ends, lining=indoors("#b8a77c", 0.25)
    )
    if not b.close:
        Hull(b, (x[0] - 0.45, x[1] + 0.1), arched(3.28, 3.33, 3.83, 1.37), [(0, ROOF, ROOF)])
    if b.close:  # only the overhang, so that the cab stays open within
        Hull(b, (x[0] - 0.45, x[0] + 0.01), arched(3.28, 3.3, 3.79, 1.34), [(0, ROOF, ROOF)])
        roofs.cover(b, around(sum(x) / 2, 0.8), 0.35, 3.8)
        b.case((x[1] - 0.5, x[1] - 0.02), (-0.75, 0.75), (1.2, 3.1), indoors("#222"), 0.2)
        b.level(x, (-1.3, 1.3), 1.4, indoors("#3a3026"))
        b.disc(
            (x[1] - 0.505, 0, 1.9),
            (-1, 0, 0),
            0.2,
            Paint("#ff8a28", glow=2.5, pattern=Pattern.INDOORS),
        )
    cab.face((-0.7, 0.7), (1.3, 3.2), OPENING if b.close else SALOON.shade(0.35), end=-1)
    with b.both_sides():
        windows.end_window(b, cab, (0.68, 0.92), (2.7, 3.2), rim=BRASS)
        for low in (x[0] + 0.3, x[0] + 1.15):
            windows.window(
                b,
                cab,
                (low, low + 0.68),
                (2.55, 3.15),
                SALOON.shade(0.6),
                rim=BRASS if b.close else RUBBER,
            )
        _lining(b, cab, (x[0] + 0.2, x[1] - 0.2), (1.45, 2.35))
        cab.label("number", sum(x) / 2, 1.9, 0.3)
        panels.gutter(b, cab, x, 3.32, ROOF)
        access.ladder(b, x[0] + 0.1, 1.25, (0.4, 1.2), CASTING)
        access.grab_rail(
            b, (x[0] + 0.05, 1.33, 1.35), (x[0] + 0.05, 1.33, 2.5), (0, 0.06, 0), STEEL
        )
        if b.close:
            with b.moving(Linkage.DRIVER, 1):
                overalls = indoors("#35507a", 0.25)
                interiors.person(b, (x[0] + 0.7, 1.0, 2.92), 1, overalls, overalls, 0.45)


def tender(b: BodyMesh, design: Design) -> None:
    end = design.drawn_m / 2 - COUPLER_M
    b.slab((-end, end + 0.3), 1.3, (0.98, 1.22), FRAME.shade(1.2))
    section = ((1.22, 1.3), (2.65, 1.3), (2.8, 1.36), (2.81, 1.25))
    bands = [(0, RIVETED, RIVETED), (2.8, ROOF, ROOF)]
    tank = Hull(b, (-end + 0.1, end), section, bands, rear=End(depth_m=0.2), soft_m=WELDED_M)
    bunker = (-end * 0.35, end - 0.2)
    with b.both_sides():
        b.block(bunker, (1.08, 1.14), (2.8, 3.2), BODY, (0.15, 0.0))
        _lining(b, tank, (-end + 0.5, end - 0.25), (1.42, 2.5))
        tank.label("lettering", 0.1, 1.96, 0.36)
        panels.gutter(b, tank, (-end, end), 2.8, BLACK, 0.025)
        access.grab_rail(b, (end - 0.08, 1.3, 1.35), (end - 0.08, 1.3, 2.5), (0, 0.06, 0), STEEL)
        access.ladder(b, end - 0.1, 1.25, (0.4, 1.0), CASTING)
        access.stirrup(b, -end + 0.4, 1.28, (0.5, 1.0), CASTING)
    for x in bunker:
        b.slab(around(x, 0.08), 1.1, (2.8, 3.15), ROOF)
    b.slab(bunker, 1.08, (2.8, 2.85), CARGO["coal"])
    heap(b, bunker, 1.08, (2.8, 3.05), CARGO["coal"])
    if b.middle:
        b.drum((-end * 0.68, 0, 2.8), UP, 0.26, 0.32, SOOT)
    access.end_ladder(b, -end + 0.04, (-0.85, -0.45), (1.25, 2.95), BLACK)
    b.mark("number", (-end + 0.08, 0, 1.95), (-1, 0, 0), 0.22)
    b.slab((-end, -end + 0.12), 1.28, (0.78, 1.25), NOSE)
    lamps.lamp(b, (-end + 0.1, 0, 2.5), (-1, 0, 0), 0.13)
    lamps.lamp(b, (-end + 0.1, 0.8, 1.5), (-1, 0, 0), 0.07, tail=True)
    with b.both_ends():
        couplings.knuckle(b, end)
