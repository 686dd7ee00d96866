"""Suburban units and railcars."""

from collections.abc import Sequence
from itertools import pairwise

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.curves import BOWED
from systems.bodies.design import Design
from systems.bodies.fittings import (
    access,
    interiors,
    lamps,
    roofs,
    windows,
)
from systems.bodies.hull import Band, End, Hull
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
    RUST,
    STEEL,
    STRIPE,
    finished,
    indoors,
)
from systems.bodies.styles.coaches import (
    FLOOR_M,
    GLASS_M,
    ROOF_M,
    SALOON_FLOOR_M,
    car_body,
    driving_end,
    window_row,
)
from systems.render.geometry import Span, around
from systems.render.mesh import Pattern

CLOTH = indoors("#2d5f8f")
_FLUTED_BODY = finished(BODY, Pattern.FLUTED)
_STAINLESS: Sequence[Band] = (
    (0, _FLUTED_BODY, LOWER), (1.35, _FLUTED_BODY, NOSE), (1.68, LOWER, NOSE), (1.9, STRIPE, NOSE),
    (1.98, BAND, NOSE), (2.97, _FLUTED_BODY, NOSE), (3.42, finished(ROOF, Pattern.FLUTED), NOSE),
    (3.72, ROOF, ROOF),
)  # fmt: skip


def local_sides(
    b: BodyMesh, shell: Hull, x: Span, doors: Sequence[float], label_m: float = 1.79,
    benches: bool = False,
) -> None:  # fmt: skip
    edges = [x[0] - 0.55, *doors, x[1] + 0.55]
    with b.both_sides():
        for door in doors:
            windows.passenger_door(b, shell, door, [-1, 1])
            if b.close:
                interiors.vestibule(b, around(door, 1.55), 1.38, (SALOON_FLOOR_M, 3.4))
        for low, high in pairwise(edges):
            span = low + 0.85, high - 0.85
            window_row(b, shell, span, 1.6, cloth=None if benches else CLOTH)
            if benches and b.close and span[1] - span[0] > 0.7:
                interiors.bench(b, span, 1.38, SALOON_FLOOR_M, CLOTH)
        lamps.side_display(b, shell, doors[-1] - 1.6, 3.06)
        shell.label("lettering", (doors[0] + doors[1]) / 2, label_m, 0.16)
        shell.label("number", x[0] + 1.3, label_m, 0.16)


def suburban_trailer(b: BodyMesh, design: Design) -> None:
    shell, end = car_body(b, design, _STAINLESS)
    local_sides(b, shell, (-end, end), (-end * 0.5, end * 0.5))
    with b.both_ends():
        roofs.air_conditioner(b, around(end * 0.55, 2.4), 0.78, ROOF_M)


def suburban(b: BodyMesh, design: Design) -> None:
    """Fluted steel, with a moulded cab."""
    rake = ((FLOOR_M, 0.1), (1.9, 0.0), (3.35, 0.36), (3.7, 0.62), (ROOF_M, 1.3))
    shell, end = car_body(b, design, _STAINLESS, End(rake, 0.45, True, BOWED))
    local_sides(b, shell, (-end, end - 2.5), (-end * 0.5, end * 0.45))
    for x in (-end * 0.1, end * 0.55):
        roofs.air_conditioner(b, around(x, 2.4), 0.78, ROOF_M)
    shell.face((-0.88, 0.88), (2.03, 3.5), MASK, 1, 0.14)
    windows.windscreen(b, shell, [(-0.8, -0.04), (0.04, 0.8)], (2.2, 3.05))
    lamps.display(b, shell, 3.28, 0.14)
    lamps.cluster(b, shell, 1.6)
    b.mark("number", (end + 0.01, 0, 1.17), (1, 0, 0), 0.16)
    driving_end(b, shell, end, 2.2, buffers=False, back=0.8)
    with b.both_sides():
        lamps.lamp_on(b, shell, 0.1, 3.6, 0.07)
        shell.side((end - 1.75, end), (1.35, 3.42), NOSE)
        windows.cab_door(b, shell, end - 2.25, (1.1, 3.1), GLASS_M)
    if b.close:
        access.grab_rail(
            b, shell.point(1, -0.28, 1.9), shell.point(1, 0.28, 1.9), (0.08, 0, 0), BLACK
        )
        b.case((end - 0.3, end + 0.04), (-0.8, 0.8), (FLOOR_M - 0.02, FLOOR_M + 0.06), CASTING)


def commuter(b: BodyMesh, design: Design) -> None:
    """Smooth sides with three doors, and a dark flat front with a door in it."""
    top = 3.75
    bands = [(0, LOWER, LOWER), (1.3, BODY, BODY), (3.45, ROOF, BODY), (3.68, ROOF, ROOF)]
    nose = End(((FLOOR_M, 0.08), (2.0, 0.0), (3.5, 0.14), (top, 0.5)), 0.26, True, BOWED)
    shell, end = car_body(b, design, bands, nose, top, LOWER)
    doors = (-end + 2.9, -0.5, end - 3.9)
    local_sides(b, shell, (-end, end - 2.4), doors, 1.16, benches=True)
    shell.face((-0.88, 0.88), (1.25, 3.56), MASK, 1, 0.2)
    windows.windscreen(b, shell, [(-0.8, -0.34), (-0.2, 0.2), (0.34, 0.8)], (2.2, 3.02))
    lamps.display(b, shell, 3.3, 0.12)
    driving_end(b, shell, end, 2.2, buffers=False, back=0.75)
    roofs.air_conditioner(b, around(1.0, 3.4), 0.85, top)
    if b.close:
        b.beading(shell.on_end((-0.28, 0.28), (1.27, 3.12), 4, 0.1), 0.025, STEEL)
        b.case((end - 0.2, end + 0.16), (-0.4, 0.4), (1.18, 1.24), STEEL.shade(0.6))
    with b.both_sides():
        lamps.lamp_on(b, shell, 0.52, 1.62, 0.085)
        lamps.lamp_on(b, shell, 0.73, 1.62, 0.06, tail=True)
        windows.door_outline(b, shell, (end - 1.62, end - 0.62), (1.15, 3.05))
        if b.middle:
            shell.side((-end, end), (3.17, 3.23), STRIPE)


def railcar(b: BodyMesh, design: Design) -> None:
    nose = End(
        ((2.05, 0.0), (3.2, 0.27), (3.6, 0.55), (ROOF_M, 1.4)),
        0.42,
        True,
        ((0.32, 0.0), (0.9, 0.55), (1.0, 1.0)),
    )
    bands = [
        (0, LOWER, LOWER),
        (1.93, STRIPE, STRIPE),
        (2.0, BAND, BAND),
        (3.05, STRIPE, STRIPE),
        (3.09, BODY, BODY),
        (3.35, ROOF, ROOF),
    ]
    shell, end = car_body(b, design, bands, nose)
    shell.face((-0.68, 0.68), (1.22, 1.9), NOSE, 1, 0.08)
    panes = [(-0.87, -0.37), (-0.27, 0.27), (0.37, 0.87)]
    windows.windscreen(b, shell, panes, (2.2, 2.98), rim=STEEL if b.close else RUBBER)
    driving_end(b, shell, end, 2.2, buffers=True, back=0.75)
    lamps.display(b, shell, 3.2, 0.085)
    lamps.lamp_on(b, shell, 0, 3.48, 0.085, rim=ROOF)
    with b.both_sides():
        lamps.lamp_on(b, shell, 0.52, 1.55, 0.085, rim=NOSE)
        lamps.lamp_on(b, shell, 0.8, 1.55, 0.06, tail=True, rim=LOWER)
        for x, way in ((end - 2.45, -1), (-end + 2.6, 1)):
            windows.passenger_door(b, shell, x, [way], (1.08, 3.03), 0.74, GLASS_M)
            if b.close:
                access.ladder(b, x, 1.3, (0.5, FLOOR_M), CASTING, 0.7)
        for span in ((-end + 3.2, end - 3.0), (-end + 0.4, -end + 2.0)):
            window_row(b, shell, span, 1.5, cloth=indoors("#3f6f55"), toplights=True)
        shell.label("number", end - 4.0, 1.55, 0.2)
        shell.label("lettering", 0, 1.55, 0.25)
        roofs.ventilators(b, end - 1.8, ROOF_M - 0.03, 0.4)
        if b.middle:
            b.rod((-end - 0.12, 0.9, FLOOR_M), (-end - 0.12, 0.9, 3.85), 0.12, RUST)
    b.mark("exhaust", (-end - 0.12, 0.9, 3.9), size_m=0.25)
