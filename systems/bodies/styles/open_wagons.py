"""Freight cars that are loaded from above."""

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.design import Design
from systems.bodies.fittings import (
    access,
    panels,
)
from systems.bodies.paints import (
    BLACK,
    BOXES,
    CARGO,
    CASTING,
    RUST,
    STEEL,
    STRIPE,
    WAGON,
    WHITE,
    YELLOW,
    finished,
)
from systems.bodies.styles.loads import heap
from systems.bodies.styles.wagon_frame import DECK_M, chassis, end_wall, ribs
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Linkage, Paint, Pattern

TEU_M, BOX_HEIGHT_M = 6.06, 2.59


def _open_top(b: BodyMesh, end: float, y: float, top: float, slope: float) -> None:
    """The rim and the inside of an open body, whose ends slope in by `slope`."""
    low, inner = DECK_M + 0.05, WAGON.shade(0.58)
    if not b.middle:
        b.level((-end, end), (-y, y), top - 0.2, inner.shade(0.7))
        return
    with b.both_sides():
        b.case(
            (-end - 0.05, end + 0.05),
            (y - 0.08, y + 0.08),
            around(top, 0.13),
            WAGON.shade(0.92),
            0.025,
        )
    with b.both_ends():
        b.case((end - 0.08, end + 0.06), (-y, y), around(top, 0.125), WAGON.shade(0.92), 0.025)
    end, y = end - 0.03, y - 0.03
    foot = end - slope
    with b.both_sides():
        b.quads([(-foot, y, low), (foot, y, low), (end, y, top), (-end, y, top)], inner)
    with b.both_ends():
        b.quads([(foot, y, low), (foot, -y, low), (end, -y, top), (end, y, top)], inner.shade(0.85))
    b.level((-foot, foot), (-y, y), low, inner.shade(0.6))
    for x in spaced(-foot, foot, 3.0) if b.close else ():
        b.rod((x, -y, top - 0.25), (x, y, top - 0.25), 0.09, inner)


def hopper(b: BodyMesh, design: Design) -> None:
    end = chassis(b, design, 1.3, WAGON.shade(0.6)) - 0.1
    y, top, knee, slope = 1.42, 3.42, 2.55, 1.6
    foot = end - slope
    with b.both_sides():
        b.quads(
            [(foot, y, DECK_M), (-foot, y, DECK_M), (-end, y, knee), (end, y, knee)],
            WAGON.shade(0.96),
        )
        b.patch((-end, end), y, (knee, top), WAGON)
        bays = spaced(-foot, foot, 1.55)
        pitch = 2 * foot / len(bays)
        ribs(b, [-foot, *(x + pitch / 2 for x in bays)], y, (DECK_M, top), WAGON)
        if b.middle:
            b.patch((-end, end), y + 0.005, (2.95, 3.18), STRIPE, 2)
        if b.close:
            b.case((-foot, foot), (1.2, y + 0.05), (DECK_M - 0.03, DECK_M + 0.1), WAGON.shade(0.85))
        panels.stencil(b, bays[-1], y, 1.52, 0.8)
        panels.stencil(b, bays[0], y, 1.8, 0.7, 5)
        b.mark("number", (bays[-1], y + 0.02, 1.8), (0, 1, 0), 0.25)
        b.mark("lettering", (bays[len(bays) // 2], y + 0.09, 2.3), (0, 1, 0), 0.55)
    with b.both_ends():
        _hopper_end(b, end, foot, y, (knee, top))
    if b.near:
        b.drum((-end + 0.55, -0.8, DECK_M + 0.24), (0, 1, 0), 1.05, 0.22, CASTING)
        b.bar((end, 0.55, DECK_M), (end, 0.55, knee), 0.09, WAGON.shade(0.7))
        access.brake_wheel(b, (end + 0.08, 0.55, 1.9), YELLOW)
    gap = min(abs(axle.x_m) for axle in design.axles) - 0.7
    for x in spaced(-gap, gap, 2.2) if b.middle and gap > 1 else ():
        b.slab(around(x, 0.7), 0.75, (0.3, DECK_M - 0.1), WAGON.shade(0.6), taper=(-0.65, -0.3))
        if b.close:  # its doors, and the arm that trips them
            b.case(around(x, 0.85), (-0.82, 0.82), (0.22, 0.32), CASTING)
            with b.both_sides():
                b.pipe(
                    [(x, 0.8, 0.27), (x, 1.25, 0.4), (x + 0.3, 1.25, 0.95)], 0.028, RUST, 0.05, 4
                )
    _open_top(b, end, y, top, slope)
    heap(
        b,
        (-end + 0.05, end - 0.05),
        y - 0.05,
        (DECK_M + 0.04, top - 0.08),
        CARGO[design.cargo],
        slope,
    )


def _hopper_end(b: BodyMesh, end: float, foot: float, y: float, z: Span) -> None:
    knee = z[0]
    end_wall(b, end, y, z, WAGON)
    b.quads(
        [(foot, -y, DECK_M), (foot, y, DECK_M), (end, y, knee), (end, -y, knee)], WAGON.shade(0.8)
    )
    with b.both_sides():
        if b.near:
            b.bar((end, 0.5, knee), (end, 0.5, z[1]), 0.09, WAGON.shade(0.88))
        if b.middle:
            b.bar(
                (end - 0.05, y - 0.14, DECK_M), (end - 0.05, y - 0.14, knee), 0.1, WAGON.shade(0.8)
            )
        access.ladder(b, end - 0.4, y - 0.05, (DECK_M if b.close else 0.6, knee), YELLOW.shade(0.9))
        access.end_ladder(b, end + 0.03, (0.85, 1.22), (DECK_M, knee), YELLOW.shade(0.9))
        if b.close:
            b.bar((foot, y - 0.02, DECK_M), (end, y - 0.02, knee), 0.09, WAGON.shade(0.85))
            b.bar((end - 0.3, 0.4, DECK_M), (foot + 0.8, 0.4, DECK_M + 0.7), 0.09, WAGON.shade(0.7))


def open_wagon(b: BodyMesh, design: Design) -> None:
    end, y, top = chassis(b, design, 1.36), 1.36, 2.82
    with b.both_sides():
        b.patch((-end, end), y, (DECK_M, top), WAGON, 0)
        bays = spaced(-end, end, 1.6)
        ribs(b, [x + end / len(bays) for x in bays[:-1]], y, (DECK_M, top), WAGON)
        if b.close:
            access.ladder(b, end - 0.3, y + 0.06, (DECK_M, top), WHITE)
        panels.stencil(b, bays[-1], y, 1.36, 0.7)
        b.mark("number", (bays[-1], y + 0.02, 1.6), (0, 1, 0), 0.24)
        b.mark("lettering", (bays[len(bays) // 2], y + 0.09, 2.15), (0, 1, 0), 0.5)
    with b.both_ends():
        end_wall(b, end, y, (DECK_M, top), WAGON)
        for z in spaced(DECK_M, top, 0.55) if b.close else ():
            b.case(around(end, 0.14), (-y, y), around(z, 0.14), WAGON, 0.03)
    if b.close:
        access.brake_wheel(b, (end + 0.16, -0.6, 2.0), WHITE)
    _open_top(b, end, y, top, 0.0)
    heap(b, (-end + 0.05, end - 0.05), y - 0.05, (DECK_M + 0.04, top - 0.1), CARGO[design.cargo])


def container_flat(b: BodyMesh, design: Design) -> None:
    end = chassis(b, design, 1.22, WAGON)
    gap = max(min(abs(axle.x_m) for axle in design.axles) - 0.6, 1.2)
    with b.both_sides():
        girder = ((-gap, DECK_M - 0.1), (gap, DECK_M - 0.1), (gap - 1, 0.55), (-gap + 1, 0.55))
        b.plate(girder, (1.1, 1.23), WAGON.shade(0.85))
        ribs(
            b,
            [x for x in spaced(-gap + 1, gap - 1, 1.2) if abs(x) > 0.8 and b.close],
            1.22,
            (0.55, DECK_M),
            WAGON,
        )
        b.mark("number", (0, 1.25, 0.78), (0, 1, 0), 0.2)
    if not b.middle:
        b.slab((-end, end), 1.22, (DECK_M - 0.2, DECK_M), WAGON)
    for x in spaced(-end, end, 1.5) if b.near else ():
        for y in (-0.6, 0.6):
            b.level(around(x, 1.2), around(y, 0.8), DECK_M + 0.004, BLACK, 1)
    slots = max(1, int(2 * end / (TEU_M + 0.08)))
    sizes = [2] * (slots // 2) + [1] * (slots % 2)
    x = slots * (TEU_M + 0.08) / 2
    for index, size in enumerate(sizes):
        length = size * (TEU_M + 0.08)
        with b.moving(Linkage.LOAD, 0.02 + 0.9 * index / len(sizes)):
            _container(b, (x - length + 0.05, x - 0.05), BOXES[index % len(BOXES)])
        x -= length


def _container(b: BodyMesh, x: Span, paint: Paint) -> None:
    low, top = DECK_M + 0.02, DECK_M + BOX_HEIGHT_M
    b.slab(x, 1.22, (low, top), finished(paint, Pattern.CORRUGATED) if b.close else paint)
    with b.both_sides():
        for at in spaced(x[0] + 0.2, x[1] - 0.2, 0.3) if b.near and not b.close else ():
            b.patch(around(at, 0.1), 1.223, (low + 0.16, top - 0.12), paint.shade(0.8))
        for at in (x[1] - 1.5, x[1] - 2.05, x[1] - 2.6) if b.middle else ():  # a line's emblem
            for z in (top - 0.55, top - 1.45):
                tip = [(at + 0.7, 1.227, top - 1.0), (at + 0.4, 1.227, top - 1.0)]
                wing = [*tip, (at, 1.227, z), (at + 0.3, 1.227, z)]
                b.quads(wing if z > top - 1 else wing[::-1], finished(WHITE, Pattern.CORRUGATED), 2)
        for at in (x[0] + 0.05, x[1] - 0.05) if b.near else ():
            b.bar((at, 1.17, low), (at, 1.17, top), 0.14, paint.shade(0.9))
            for z in (low + 0.05, top - 0.05) if b.close else ():
                b.case(around(at, 0.18), (1.08, 1.255), around(z, 0.13), RUST)
        for z in (low + 0.08, top - 0.04) if b.close else ():
            b.block(x, (1.15, 1.24), around(z, 0.12), paint.shade(0.9))
        panels.stencil(b, x[0] + 0.8, 1.225, top - 0.3, 0.8, 2)
        for y in (0.25, 0.8) if b.near else ():
            b.rod((x[0] - 0.03, y, low + 0.1), (x[0] - 0.03, y, top - 0.1), 0.04, STEEL)
