"""Coaches, and what every passenger car is built on."""

from collections.abc import Sequence

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.curves import BOWED, arched
from systems.bodies.design import Design
from systems.bodies.fittings import (
    couplings,
    interiors,
    lamps,
    panels,
    roofs,
    underframes,
    windows,
)
from systems.bodies.hull import FLAT, Band, End, Hull
from systems.bodies.paints import (
    BAND,
    BLACK,
    BODY,
    CASTING,
    LOWER,
    MASK,
    NOSE,
    ROOF,
    RUBBER,
    SALOON,
    SALOON_LINING,
    STEEL,
    STRIPE,
    finished,
    indoors,
)
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Linkage, Paint, Pattern

FLOOR_M, ROOF_M = 1.0, 3.85
SALOON_FLOOR_M, GLASS_M = 1.2, (2.1, 2.85)
CAB_M = 1.9
SHADOW, MOQUETTE = SALOON.shade(0.22), indoors("#8c2f33")
RIBBED_ROOF = finished(ROOF, Pattern.FLUTED)
_EXPRESS: Sequence[Band] = (
    (0, LOWER, LOWER), (1.35, BODY, NOSE), (1.88, STRIPE, NOSE), (1.97, BAND, NOSE),
    (3.02, BODY, NOSE), (3.38, RIBBED_ROOF, ROOF),
)  # fmt: skip


def car_body(
    b: BodyMesh, design: Design, bands: Sequence[Band], front: End = FLAT, top: float = ROOF_M,
    cases: Paint = CASTING,
) -> tuple[Hull, float]:  # fmt: skip
    """The body, its gangways and what hangs below. Also returns where the body ends."""
    half = design.drawn_m / 2
    end, cab_m = half - 0.3, CAB_M * front.nose
    section = arched(FLOOR_M, top - 0.6, top, 1.38, 0.08)
    shell = Hull(b, (-end, end), section, bands, front, lining=SALOON_LINING, cab_m=cab_m)
    gap = min(abs(axle.x_m) for axle in design.axles) - 1.1
    underframes.equipment(b, (-gap, gap), FLOOR_M, paint=cases)
    b.slab((-end, end - 0.5), 1.0, (FLOOR_M - 0.1, FLOOR_M + 0.02), BLACK)
    interiors.saloon(b, shell, (-end, end - cab_m), SALOON_FLOOR_M, top - 0.3)
    for way in (-1,) if front.nose else (1, -1):
        couplings.gangway(b, way * half, way, (FLOOR_M, 3.2))
        with b.both_sides():
            lamps.lamp(b, (way * end, 0.95, 1.6), (way, 0, 0), 0.06, tail=True)
    with b.both_sides():
        panels.gutter(b, shell, (-end, end - cab_m / 2), top - 0.47, ROOF)
        panels.warning(b, -end + 0.2, 1.38, 3.0)
    return shell, end


def window_row(
    b: BodyMesh, shell: Hull, x: Span, pitch: float, z: Span = GLASS_M, cloth: Paint | None = None,
    *, tables: bool = False, toplights: bool = False, floor: float = SALOON_FLOOR_M,
) -> None:  # fmt: skip
    """With a bay of seats in `cloth` at each window."""
    if x[1] - x[0] < 0.7:
        return
    centres = spaced(*x, pitch) if b.middle else [sum(x) / 2]
    pitch = (x[1] - x[0]) / len(centres)
    size, rim = pitch - 0.32, STEEL if toplights or tables else RUBBER
    for centre in centres:
        windows.window(b, shell, around(centre, size), z, SALOON, rim=rim if b.close else RUBBER)
        if toplights:
            panels.gutter(b, shell, around(centre, size), z[1] - 0.22, STEEL, 0.024)
        for side in (-1, 1) if b.near and not b.close else ():  # seats and heads, on the glass
            seat = around(centre + side * (size / 2 - 0.2), 0.17)
            shell.side(seat, (z[0], z[0] + 0.3), SALOON.shade(0.4), 5)
            at = centre + side * (size / 2 - 0.38)
            with b.moving(Linkage.PASSENGER, at * 0.618 % 1):
                shell.side(around(at, 0.3), (z[0], z[0] + 0.22), SHADOW, 5, lean=(0.1, -0.1))
                shell.side(around(at, 0.18), (z[0] + 0.2, z[0] + 0.43), SHADOW, 5, 0.05)
    if b.close and cloth:
        interiors.bays(b, centres, pitch, shell.width_at(z[0]), floor, cloth, tables)


def driving_end(
    b: BodyMesh, shell: Hull, end: float, sill: float, buffers: bool, back: float = 0.65
) -> None:
    if buffers:
        couplings.buffers(b, end - 0.12)
        couplings.hoses(b, end - 0.12, (-0.6, -0.42, 0.6), 0.92)
        if b.middle:
            b.case((end - 0.8, end - 0.1), (-1.15, 1.15), (0.72, 1.2), CASTING, 0.04)
    else:
        couplings.centre_coupler(b, end - 0.12, 0.82)
        if b.middle:
            b.slab((end - 1.1, end - 0.45), 1.1, (0.55, FLOOR_M), BLACK)
    underframes.plough(b, end - 0.15, (0.2, 0.62 if not buffers else 0.72), 1.1)
    interiors.cab(b, shell, sill, end - CAB_M)
    roofs.aerial(b, end - 1.7, 0.2, shell.point(1, 0, 3.75)[2])
    with b.both_sides():
        windows.window(b, shell, (end - back - 0.75, end - back), (2.2, 2.9), lean=(0, -0.15))


def _express_sides(b: BodyMesh, shell: Hull, x: Span) -> None:
    with b.both_sides():
        for at, way in ((x[0] + 0.75, 1), (x[1] - 0.75, -1)):
            windows.passenger_door(b, shell, at, [way], leaf=0.8, glass=GLASS_M)
            panels.stencil(b, at + way * 0.9, 1.38, 1.72, 0.3)
        window_row(b, shell, (x[0] + 2.2, x[1] - 2.2), 2.1, cloth=MOQUETTE, tables=True)
        lamps.side_display(b, shell, x[1] - 1.75, 2.62, 0.07)
        shell.label("number", x[0] + 2.8, 1.18, 0.18)
        shell.label("lettering", sum(x) / 2, 1.18, 0.2)
    for at in (x[0] + 2.1, x[1] - 2.1) if b.close else ():
        shell.bulkhead(at, SALOON_LINING.shade(0.8))


def coach(b: BodyMesh, design: Design) -> None:
    shell, end = car_body(b, design, _EXPRESS, cases=LOWER.shade(0.8))
    _express_sides(b, shell, (-end, end))
    with b.both_ends():
        if b.near:
            roofs.cover(b, (end - 2.0, end - 0.7), 0.45, ROOF_M)


def driving_trailer(b: BodyMesh, design: Design) -> None:
    rake = ((FLOOR_M, 0.08), (2.1, 0.0), (3.3, 0.2), (3.7, 0.5), (ROOF_M, 1.1))
    shell, end = car_body(b, design, _EXPRESS, End(rake, 0.32, True, BOWED))
    _express_sides(b, shell, (-end, end - 3.4))
    roofs.ventilators(b, end - 2.0, ROOF_M)
    shell.face((-0.9, 0.9), (2.18, 3.15), MASK, 1, 0.12)
    windows.windscreen(b, shell, [(-0.82, -0.2), (0.2, 0.82)], (2.32, 3.03))
    lamps.cluster(b, shell, 1.55, (0.46, 0.86))
    lamps.lamp_on(b, shell, 0, 1.95, 0.1)
    roofs.horns(b, end - 1.1, 3.78)
    driving_end(b, shell, end, 2.32, buffers=True)
    with b.both_sides():
        couplings.jumper(b, end - 0.04, (0.22, 0.5), 1.72, 0.4)
        windows.cab_door(b, shell, end - 2.4, (1.1, 3.1), GLASS_M)
