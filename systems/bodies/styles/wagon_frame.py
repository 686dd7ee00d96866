"""What every freight car has."""

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.design import Design
from systems.bodies.fittings import (
    access,
    couplings,
    lamps,
    underframes,
)
from systems.bodies.fittings.couplings import COUPLER_M
from systems.bodies.paints import (
    CASTING,
    IRON,
    RED,
    RUST,
    YELLOW,
)
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Paint

DECK_M = 1.15


def chassis(b: BodyMesh, design: Design, half_width: float, paint: Paint = CASTING) -> float:
    """Returns where the body ends."""
    end = design.drawn_m / 2 - COUPLER_M
    if b.middle:
        b.slab((-end, end), half_width, (DECK_M - (0.12 if b.close else 0.2), DECK_M), paint)
    with b.both_ends():
        if design.axle_count < 4:
            couplings.buffers(b, end)
        else:
            couplings.knuckle(b, end, half_width - 0.05)
        lamps.tail_marker(b, end)
        if b.close:
            b.case(
                (end - 0.16, end + 0.01), (-half_width, half_width), (0.9, DECK_M + 0.005), paint
            )
            with b.both_sides():
                access.stirrup(b, end - 0.4, half_width, (0.52, DECK_M - 0.1), YELLOW.shade(0.9))
    if b.close:
        _brake_gear(b, end, half_width, paint)
    elif b.near and design.axle_count >= 4:
        b.drum((-0.6, 0.6, 0.76), (1, 0, 0), 1.2, 0.18, IRON)
    return end


def _brake_gear(b: BodyMesh, end: float, y: float, paint: Paint) -> None:
    b.slab((-end, end), 0.2, (0.76, DECK_M - 0.1), paint.shade(0.8))
    underframes.reservoir(b, (-0.9, y - 0.25, 0.74), 1.1, 0.19, DECK_M - 0.1)
    b.drum((-0.3, 0.3 - y, 0.76), (1, 0, 0), 0.5, 0.16, CASTING)
    b.rod((-end + 1.5, 0.3 - y, 0.76), (end - 1.5, 0.3 - y, 0.76), 0.035, RUST)
    b.case((0.55, 0.85), (y - 0.35, y - 0.1), (0.7, DECK_M - 0.1), CASTING, 0.05)
    with b.both_sides():
        b.girder(
            [(x, DECK_M - 0.21, DECK_M - 0.01) for x in (-end + 0.1, end - 0.1)],
            (y - 0.06, y + 0.012),
            paint,
        )
        b.rod((-end, y - 0.12, 0.9), (end, y - 0.12, 0.9), 0.04, IRON)
        b.rod((1.1, y + 0.02, 0.92), (1.22, y + 0.02, 0.72), 0.035, RED)
        for x in spaced(-end, end, 3.2):
            b.patch(around(x, 0.32), y + 0.016, around(DECK_M - 0.11, 0.07), YELLOW, 2)


def ribs(b: BodyMesh, places: list[float], y: float, z: Span, paint: Paint) -> None:
    for x in places:
        if b.close:
            b.case(around(x, 0.12), (y - 0.04, y + 0.07), z, paint.shade(0.95), 0.025)
            b.studs(
                [(x + dx, y, at) for at in spaced(*z, 0.22) for dx in (-0.085, 0.085)],
                (0, 1, 0),
                0.015,
                paint,
            )
        elif b.near:
            b.bar((x, y + 0.02, z[0]), (x, y + 0.02, z[1]), 0.1, paint.shade(0.88))
        elif b.middle:
            b.patch(around(x, 0.12), y + 0.01, z, paint.shade(0.78), 2)


def end_wall(b: BodyMesh, x: float, y: float, z: Span, paint: Paint, layer: int = 0) -> None:
    b.quads([(x, -y, z[0]), (x, y, z[0]), (x, y, z[1]), (x, -y, z[1])], paint, layer)
