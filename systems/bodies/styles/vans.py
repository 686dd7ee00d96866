"""Closed freight cars."""

import math

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.curves import arched
from systems.bodies.design import Design
from systems.bodies.fittings import (
    access,
    panels,
    roofs,
    windows,
)
from systems.bodies.hull import End, Hull
from systems.bodies.paints import (
    BLACK,
    BODY,
    CASTING,
    IRON,
    NETTING,
    ORANGE,
    RED,
    ROOF,
    RUST,
    SALOON,
    STEEL,
    STRIPE,
    WAGON,
    WHITE,
    YELLOW,
    finished,
    indoors,
)
from systems.bodies.styles.wagon_frame import DECK_M, chassis, ribs
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Paint, Pattern


def tanker(b: BodyMesh, design: Design) -> None:
    end = chassis(b, design, 1.15)
    radius, z, reach = 1.25, 2.4, end - 0.25
    dish = (
        [(0.0, 0.0), (0.1, 0.6), (0.3, 1.05), (0.6, radius)]
        if b.middle
        else [(0, 0), (0.3, radius)]
    )
    if b.close:
        dish = [
            (0.55 * (1 - math.cos(a)), radius * math.sin(a)) for a in np.linspace(0, math.pi / 2, 8)
        ]
        dish.append((0.62, radius))
    b.lathe(
        (-reach, 0, z),
        (1, 0, 0),
        [*dish, *((2 * reach - at, r) for at, r in reversed(dish))],
        BODY,
        20,
    )
    with b.both_sides():
        b.mark("lettering", (reach * 0.45, radius + 0.02, z), (0, 1, 0), 0.36)
        b.mark("number", (-reach * 0.5, radius + 0.02, z), (0, 1, 0), 0.28)
        access.ladder(b, 0, radius + 0.06, (0.6, 3.7), STEEL)
        if b.close:
            with b.both_ends():
                access.railing(
                    b,
                    [(0.25, radius + 0.04, 4.15), (0.25, 0.8, 4.15), (1.1, 0.75, 4.15)],
                    3.8,
                    STEEL,
                )
            b.block((-0.25, 0.25), (0.7, radius + 0.06), (3.63, 3.67), NETTING)
            b.block(around(reach - 1.9, 0.6), (1.12, 1.16), (DECK_M, 1.65), CASTING)
            b.patch(around(reach - 1.9, 0.45), 1.164, (1.25, 1.58), ORANGE)
            b.drum((1.6, 0, 0.72), (0, 1, 0), 1.1, 0.07, CASTING)
            b.drum((1.6, 1.08, 0.72), (0, 1, 0), 0.1, 0.1, RED)
    if not b.middle:
        return
    for x in spaced(-reach, reach, 2.2) if b.close else ():  # welds
        b.lathe(
            (x, 0, z),
            (1, 0, 0),
            ((-0.015, radius), (0, radius + 0.008), (0.015, radius)),
            BODY.shade(0.9),
            20,
        )
    with b.both_ends():
        b.slab(around(reach * 0.7, 0.9), 1.0, (DECK_M, 1.75), CASTING, taper=(0.15, -0.05))
        band = ((0, radius + 0.012), (0.35, radius + 0.012))
        b.lathe((reach - 1.15, 0, z), (1, 0, 0), band, STRIPE, 20)
        access.railing(
            b, [(end - 0.05, -1.1, 2.1), (end - 0.05, 1.1, 2.1)], DECK_M, YELLOW.shade(0.9)
        )
    b.drum((0, 0, z + 1.1), roofs.UP, 0.42, 0.4, BODY)
    access.walkway(b, (-1.1, 1.1), (-0.75, 0.75), 3.67)
    access.brake_wheel(b, (end, 0.6, 1.85), YELLOW)


def _van_body(
    b: BodyMesh, x: Span, y: float, top: float, paint: Paint, lining: Paint | None = None
) -> Hull:
    ends, bands = End(nose=True), [(0, paint, paint), (top - 0.4, ROOF, paint)]
    return Hull(b, x, arched(DECK_M, top - 0.4, top, y), bands, ends, ends, lining=lining)


def box_van(b: BodyMesh, design: Design) -> None:
    end, y = chassis(b, design, 1.34), 1.36
    shell = _van_body(b, (-end, end), y, 3.8, WAGON)
    door = min(1.5, end * 0.3)
    with b.both_sides():
        for way in (1, -1):
            ribs(b, spaced(way * door, way * (end + 0.1), 1.3), y - 0.02, (DECK_M, 3.36), WAGON)
        if b.middle:
            b.case((-door, door), (y, y + 0.08), (DECK_M + 0.05, 3.25), WAGON.shade(0.9))
            b.bar((-door, y + 0.06, 3.3), (min(3 * door, end), y + 0.06, 3.3), 0.06, IRON)
        for z in spaced(1.3, 3.2, 0.3) if b.near and not b.close else ():
            b.patch((-door + 0.1, door - 0.1), y + 0.084, around(z, 0.05), WAGON.shade(0.62))
        if b.close:
            b.patch(
                (-door + 0.1, door - 0.1), y + 0.084, (1.32, 3.14), finished(WAGON, Pattern.FLUTED)
            )
            b.bar((-door, y + 0.06, DECK_M), (min(3 * door, end), y + 0.06, DECK_M), 0.05, IRON)
            for x in around(0, 1.5 * door):
                b.rod((x, y + 0.11, DECK_M), (x, y + 0.11, 3.3), 0.04, IRON)
                b.rod((x, y + 0.12, 1.6), (x * 0.6, y + 0.12, 1.55), 0.03, YELLOW)
                b.drum((x, y + 0.05, DECK_M + 0.08), (0, 1, 0), 0.08, 0.07, RUST)
            for x in spaced(-end, end, 1.1):
                shell.side(around(x, 0.07), (3.42, 3.8), ROOF.shade(0.75), 4)
        panels.gutter(b, shell, (-end, end), 3.4, WAGON, 0.03)
        panels.stencil(b, -door - 1.3, y, 1.75, 0.7, 5)
        b.mark("lettering", (0, y + 0.1, 2.55), (0, 1, 0), 0.5)
        b.mark("number", (0, y + 0.1, 1.85), (0, 1, 0), 0.26)
        access.ladder(b, end - 0.3, y + 0.08, (DECK_M if b.close else 0.6, 3.3), IRON.shade(1.3))
    with b.both_ends():
        for z in spaced(1.4, 3.3, 0.4) if b.near else ():
            if b.close:
                b.case(around(end, 0.13), (-1.25, 1.25), around(z, 0.2), WAGON, 0.06)
            else:
                shell.face((-0.92, 0.92), around(z, 0.1), WAGON.shade(0.72))
    access.brake_wheel(b, (end + 0.08 + 0.1 * b.close, -0.7, 1.8), WHITE)


def brake_van(b: BodyMesh, design: Design) -> None:
    end, y = chassis(b, design, 1.33, WAGON.shade(0.6)), 1.3
    cabin, planks = end - 1.25, finished(WAGON, Pattern.PLANKED)
    shell = _van_body(b, (-cabin, cabin), y, 3.5, planks, indoors("#b9a982", 0.4))
    Hull(b, (-end + 0.1, end - 0.1), arched(3.1, 3.16, 3.56, y + 0.06), [(0, ROOF, ROOF)])
    with b.both_sides():
        for z in spaced(DECK_M, 3.1, 0.22) if b.near and not b.close else ():
            shell.side((-cabin, cabin), around(z, 0.02), WAGON.shade(0.65))
        b.case((-0.45, 0.45), (y, y + 0.16), (1.7, 3.0), WAGON.shade(0.9), 0.08)
        b.patch((-0.25, 0.25), y + 0.165, (2.35, 2.85), SALOON)
        shell.label("number", cabin / 2 + 0.2, 1.55, 0.22)
        shell.label("lettering", -cabin / 2 - 0.2, 1.6, 0.36)
        if b.middle:
            b.block((-end, end), (y - 0.1, y + 0.15), (0.5, 0.55), IRON)
        for x in spaced(-end, end, 1.8) if b.close else ():
            b.rod((x, y, 0.52), (x, y, 1.0), 0.035, IRON)
        with b.both_ends():
            windows.window(b, shell, around(cabin / 2 + 0.3, 0.6), (2.3, 2.85), SALOON, rim=WHITE)
            windows.end_window(b, shell, (0.45, 0.85), (2.3, 2.85), rim=WHITE)
            b.bar((end - 0.2, y - 0.05, DECK_M), (end - 0.2, y - 0.05, 3.15), 0.08, WHITE)
            access.grab_rail(b, (0.6, y, 2.0), (cabin - 0.15, y, 2.0), (0, 0.07, 0), WHITE)
            ribs(b, [cabin - 0.05] * b.close, y - 0.04, (DECK_M, 3.1), WAGON)
    with b.both_ends():
        b.slab((end - 0.24, end - 0.16), y, (DECK_M, 2.05), planks)
        shell.face((-0.26, 0.26), (DECK_M, 3.0), planks.shade(0.7))
    if b.middle:
        b.drum((0.9, 0.4, 3.4), roofs.UP, 0.55, 0.07, BLACK)
