"""What hangs between the bogies."""

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.fittings.panels import warning
from systems.bodies.hull import End, Hull
from systems.bodies.paints import BLACK, CASTING, FRAME, IRON, LOUVRES, RED, STEEL, WHITE
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Paint, Point

ALONG, LEFT = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0)


def equipment(
    b: BodyMesh, x: Span, top: float, half_width: float = 1.25, paint: Paint = CASTING
) -> None:
    """Cases and air tanks."""
    if x[1] - x[0] < 1:
        return
    bays = spaced(*x, 2.0) if b.middle else [sum(x) / 2]
    for index, centre in enumerate(bays):
        span = around(centre, (x[1] - x[0]) / len(bays) - 0.25)
        low, own = (0.28, 0.42, 0.33)[index % 3], paint.shade((1.05, 0.8, 1.25)[index % 3])
        if not b.close:
            b.slab(span, half_width, (low, top), own)
            continue
        with b.both_sides():
            if index % 3 == 1:
                reservoir(
                    b,
                    (span[0], half_width - 0.25, min(0.6, top - 0.22)),
                    span[1] - span[0],
                    0.2,
                    top,
                )
            else:
                _case(b, span, half_width, (low, top - 0.06), own, vented=index % 3 == 2)
    if b.close:
        b.slab(x, half_width - 0.6, (0.45, top), BLACK)
        with b.both_sides():
            b.rod(
                (x[0] - 0.6, half_width - 0.02, top - 0.05),
                (x[1] + 0.6, half_width - 0.02, top - 0.05),
                0.035,
                IRON,
            )


def _case(b: BodyMesh, x: Span, y: float, z: Span, paint: Paint, vented: bool) -> None:
    b.case(x, (y - 0.7, y - 0.02), z, paint.shade(0.85), 0.025)
    doors = spaced(*x, 0.8)
    for at in doors:
        door = around(at, (x[1] - x[0]) / len(doors) - 0.07)
        b.case(door, (y - 0.04, y), (z[0] + 0.05, z[1] - 0.05), paint, 0.012)
        b.block(around(at, 0.1), (y, y + 0.02), around(z[0] + 0.1, 0.03), STEEL)
        if vented:
            b.patch(around(at, 0.5), y + 0.003, (z[0] + 0.17, z[1] - 0.1), LOUVRES.shade(0.7))
    if not vented and z[1] - z[0] > 0.45:
        warning(b, doors[0], y, sum(z) / 2 + 0.04)


def reservoir(b: BodyMesh, start: Point, length: float, radius: float, hung_from: float) -> None:
    """An air tank along the car, in its straps."""
    x, y, z = start
    if b.near:
        b.drum(start, ALONG, length, radius, CASTING)
    for at in (x + 0.2 * length, x + 0.8 * length) if b.close else ():
        b.lathe((at, y, z), ALONG, ((-0.025, radius + 0.008), (0.025, radius + 0.008)), IRON, 12)
        b.block(around(at, 0.05), around(y, radius), (z, hung_from), IRON)
    if b.close:
        b.pipe([(x, y, z), (x - 0.15, y, z), (x - 0.15, y, hung_from)], 0.016, IRON, 0.06)


def fuel_tank(b: BodyMesh, x: Span, top: float) -> None:
    section = ((0.25, 0.95), (0.5, 1.33), (0.88, 1.33), (top - 0.1, 1.0), (top, 0.9))
    tank = Hull(b, x, section, [(0, CASTING, CASTING)], soft_m=0.12)
    if not b.close:
        return
    with b.both_sides():
        for at in (x[0] + 0.05, sum(x) / 2, x[1] - 0.05):
            tank.side(around(at, 0.09), (0.26, top - 0.1), CASTING.shade(0.75), 2)
        b.drum((x[1] - 0.55, 1.25, 0.85), (0, 0.7, 0.7), 0.2, 0.07, RED)
        b.drum((x[1] - 0.95, 1.3, 0.7), LEFT, 0.06, 0.09, IRON)
        b.disc((x[1] - 0.95, 1.363, 0.7), LEFT, 0.065, WHITE)
        reservoir(b, (x[0] + 0.3, 1.24, 1.06), min(2.2, (x[1] - x[0]) * 0.5), 0.13, top)


def plough(b: BodyMesh, end: float, z: Span, half_width: float = 1.2) -> None:
    """Pushes aside what lies on the line."""
    if b.middle:
        blade = End(((z[0], 0.0), (z[1], 0.16)), 0.42, plan=((0.04, 0.0), (1.0, 1.0)))
        section = ((z[0], half_width), (z[1], half_width + 0.04))
        Hull(b, (end - 0.62, end + 0.06), section, [(0, FRAME.shade(1.3), FRAME)], blade)
