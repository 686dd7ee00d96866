"""What stands on a roof."""

import math

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.paints import (
    BLACK,
    COPPER,
    GRILLE,
    IRON,
    LOUVRES,
    NETTING,
    PORCELAIN,
    RED,
    ROOF,
    SOOT,
    STEEL,
    WHITE,
)
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import PIVOT, Linkage, Paint, Point

WIRE_M = 5.3  # the contact wire, above the rail
UP = (0.0, 0.0, 1.0)


def fan(b: BodyMesh, x: float, z: float, radius: float, y: float = 0.0) -> None:
    if b.close:
        ring = (
            (-0.2, radius),
            (0.08, radius),
            (0.11, radius * 0.94),
            (0.1, radius * 0.88),
            (0.02, radius * 0.87),
        )
        b.lathe((x, y, z), UP, ring, ROOF.shade(1.15), 16)
        b.disc((x, y, z + 0.05), UP, radius * 0.88, BLACK)
        b.drum((x, y, z), UP, 0.14, radius * 0.2, GRILLE)
        for blade in range(8):
            corners = ((0.2, 0.0, 0.06), (0.84, 0.0, 0.055), (0.84, 0.42, 0.09), (0.2, 0.6, 0.09))
            turned = [(r * radius, blade * math.tau / 8 + a, up) for r, a, up in corners]
            b.quads(
                [(x + r * math.cos(a), y + r * math.sin(a), z + up) for r, a, up in turned], GRILLE
            )
        for share in (0.4, 0.56, 0.72):
            guard = ((0.115, radius * share + 0.01), (0.125, radius * share - 0.01))
            b.lathe((x, y, z), UP, guard, ROOF.shade(1.3), 12)
    elif b.middle:
        b.lathe((x, y, z), UP, ((-0.2, radius), (0.1, radius), (0.1, 0.0)), ROOF.shade(1.15), 10)
        b.disc((x, y, z + 0.105), UP, radius * 0.86, BLACK)
    for dx, dy in ((0.88, 0), (0, 0.88)) if b.near else ():
        b.bar(
            (x - dx * radius, y - dy * radius, z + 0.12),
            (x + dx * radius, y + dy * radius, z + 0.12),
            0.025,
            GRILLE,
        )


def exhaust(b: BodyMesh, x: float, z: float, y: float = 0.0, size: float = 0.5) -> None:
    b.mark("exhaust", (x, y, z + 0.2), size_m=size)
    if b.middle:
        b.case(around(x, size * 0.8), around(y, size), (z - 0.2, z + 0.18), SOOT.shade(0.9), 0.05)
    if b.close:
        b.level(around(x, size * 0.8 - 0.1), around(y, size - 0.1), z + 0.183, BLACK.shade(0.3), 1)
        b.case(around(x, size + 0.25), around(y, size + 0.2), (z - 0.15, z + 0.04), SOOT.shade(1.2))


def horns(b: BodyMesh, x: float, z: float) -> None:
    for y, length in ((-0.12, 0.45), (0.12, 0.33)) if b.near else ():
        bell: tuple[Span, ...] = ((0, 0.03), (length * 0.7, 0.04), (length, 0.09))
        if b.close:
            bell = (
                (-0.06, 0),
                (-0.05, 0.06),
                (0, 0.06),
                *bell[:2],
                (length * 0.9, 0.06),
                bell[2],
                (length * 0.6, 0),
            )
            b.block(around(x, 0.08), around(y, 0.05), (z - 0.1, z + 0.06), IRON)
        b.lathe((x, y, z + 0.1), (1, 0, 0), bell, STEEL, 8 if b.close else 5)


def aerial(b: BodyMesh, x: float, y: float, z: float) -> None:
    if b.close:
        b.case(around(x, 0.22), around(y, 0.05), (z - 0.1, z + 0.12), WHITE)
        b.rod((x - 0.35, -y, z - 0.1), (x - 0.38, -y, z + 0.32), 0.014, BLACK)


def cover(b: BodyMesh, x: Span, half_width: float, z: float, paint: Paint = ROOF) -> None:
    """A bolted hatch, with eyes to lift it by."""
    if b.middle:
        b.case(x, (-half_width, half_width), (z - 0.16, z + 0.05), paint.shade(0.9), 0.03)
    for at in (x[0] + 0.2, x[1] - 0.2) if b.close else ():
        for y in (0.1 - half_width, half_width - 0.1):
            eye = [(at - 0.05, y, z + 0.04), (at, y, z + 0.16), (at + 0.05, y, z + 0.04)]
            b.pipe(eye, 0.012, paint, 0.06, 4)


def air_conditioner(b: BodyMesh, x: Span, half_width: float, z: float) -> None:
    if not b.close:
        if b.middle:
            b.slab(x, half_width, (z - 0.18, z + 0.17), ROOF.shade(1.25), taper=(0.1, 0.08))
        return
    b.case(x, (-half_width, half_width), (z - 0.25, z + 0.17), ROOF.shade(1.3), 0.08)
    with b.both_sides():
        b.patch((x[0] + 0.2, x[1] - 0.2), half_width + 0.004, (z - 0.06, z + 0.08), LOUVRES)
    for at in spaced(x[0] + 0.15, x[1] - 0.15, 1.0):
        b.disc((at, 0, z + 0.174), UP, min(0.36, half_width - 0.15), NETTING.shade(0.7))


def ventilators(b: BodyMesh, reach: float, z: float, y: float = 0.0) -> None:
    for x in spaced(-reach, reach, 2.0) if b.near else ():
        b.case(around(x, 0.36), around(y, 0.28), (z - 0.08, z + 0.08), ROOF.shade(0.85), 0.06)


def insulator(b: BodyMesh, x: float, y: float, z: Span) -> None:
    if b.close:
        sheds = [
            (at + up, r)
            for at in spaced(0, z[1] - z[0], 0.07)
            for up, r in ((-0.02, 0.04), (-0.012, 0.09), (0.02, 0.04))
        ]
        b.lathe((x, y, z[0]), UP, sheds, PORCELAIN, 6)
    elif b.near:
        b.bar((x, y, z[0]), (x, y, z[1]), 0.12, PORCELAIN)


def bus_bar(b: BodyMesh, x: Span, z: float, y: float = 0.5) -> None:
    """From the pantograph to the main breaker."""
    if b.middle:
        b.rod((x[0], y, z + 0.33), (x[1], y, z + 0.33), 0.04, COPPER)
    for at in spaced(*x, 1.6):
        insulator(b, at, y, (z - 0.1, z + 0.32))


def pantograph(b: BodyMesh, x: float, roof: float, way: int, spare: bool, diamond: bool) -> None:
    """A single arm whose knee points `way`, or a `diamond`. It is built raised.

    The shader folds it, and a `spare` one stays folded.
    """
    if not b.middle:
        return
    base = roof + 0.25
    rise = 0.2 if spare else max(WIRE_M - base, 0.4)
    _pantograph_base(b, x, roof, base)
    head_x, head_moves = x - way * 0.5 * (not diamond), (0, 0, rise - 0.2)
    paint = IRON if diamond else RED
    for to in (1, -1) if diamond else (way,):
        foot_x, knee_z = x - to * (-0.25 if diamond else 0.55), base + rise * 0.45
        knee_x, knee_moves = (
            x + to * (0.85 + 0.3 * spare),
            (-to * 0.3 * (not spare), 0, rise * 0.45 - 0.08),
        )
        with b.moving(Linkage.PANTOGRAPH, *knee_moves):
            for y in (-0.42, 0.42) if diamond else (0.0,):
                b.rod((foot_x, y, base), (knee_x, y, knee_z), 0.045 if diamond else 0.09, paint)[
                    :, :2, PIVOT
                ] = 0.0
            for y in (-1, 1):
                knee, head = (
                    (knee_x, y * (0.42 if diamond else 0.06), knee_z),
                    (head_x, y * 0.25, base + rise - 0.1),
                )
                b.rod(knee, head, 0.038, paint)[:, 2:, PIVOT] = head_moves
            if b.close:
                wide = 0.45 if diamond else 0.12
                b.rod((knee_x, -wide, knee_z), (knee_x, wide, knee_z), 0.05, IRON)
                stay: Point = (knee_x + to * 0.08, 0, knee_z - 0.06)
                b.rod((foot_x + to * 0.5, 0, base), stay, 0.028, STEEL)[:, :2, PIVOT] = 0.0
    with b.moving(Linkage.PANTOGRAPH, *head_moves), b.both_sides():
        top = base + rise - 0.03
        for dx in (-0.14, 0.14):
            b.bar((head_x + dx, 0, top), (head_x + dx, 0.55, top), 0.05, IRON)
            b.rod((head_x + dx, 0.55, top), (head_x, 0.88, top - 0.17), 0.03, STEEL)
        if b.close:
            b.rod((head_x, 0, top - 0.07), (head_x, 0.4, top - 0.07), 0.035, paint)
            b.rod((head_x - 0.14, 0.4, top - 0.04), (head_x + 0.14, 0.4, top - 0.04), 0.04, IRON)


def _pantograph_base(b: BodyMesh, x: float, roof: float, base: float) -> None:
    with b.both_sides():
        for at in around(x, 1.1):
            insulator(b, at, 0.4, (roof - 0.15, base - 0.05))
        if b.close:
            b.case(around(x, 1.3), around(0.4, 0.07), (base - 0.07, base), IRON)
    if not b.close:
        b.slab(around(x, 1.3), 0.45, (base - 0.07, base), IRON)
        return
    for at in around(x, 1.1):
        b.case(around(at, 0.08), (-0.45, 0.45), (base - 0.06, base + 0.01), IRON)
    b.drum((x - 0.3, 0.2, base + 0.04), (1, 0, 0), 0.6, 0.09, GRILLE)
