"""Trams, and trains for deep tunnels."""

from itertools import pairwise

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
from systems.bodies.hull import FLAT, End, Hull
from systems.bodies.paints import (
    BAND,
    BLACK,
    BODY,
    CASTING,
    IRON,
    LOWER,
    MASK,
    NOSE,
    ROOF,
    RUBBER,
    RUST,
    SALOON_LINING,
    STEEL,
    STRIPE,
    indoors,
)
from systems.bodies.styles.coaches import window_row
from systems.render.geometry import around

TRAM_FLOOR_M, TUBE_FLOOR_M = 0.8, 0.84
_TUBE = (
    (0.72, 1.24),
    (0.95, 1.32),
    (1.55, 1.32),
    (2.15, 1.21),
    (2.5, 0.98),
    (2.76, 0.6),
    (2.88, 0.18),
)


def tram(b: BodyMesh, design: Design) -> None:
    """Tapered ends with a wrapped windscreen, after the Tatra T3."""
    end = design.drawn_m / 2 - 0.3
    bands = [
        (0, LOWER, LOWER),
        (1.42, STRIPE, STRIPE),
        (1.47, BAND, BAND),
        (2.6, BODY, BODY),
        (2.92, ROOF, ROOF),
    ]
    rake = (
        (0.5, 0.14),
        (0.95, 0.02),
        (1.48, 0.0),
        (2.55, 0.34),
        (2.66, 0.26),
        (2.92, 0.5),
        (3.1, 1.3),
    )
    nose = End(rake, 1.35, True, ((0.25, 0.0), (0.55, 0.08), (0.76, 0.27), (0.9, 0.6), (1.0, 1.0)))
    section = arched(0.5, 2.62, 3.1, 1.25, 0.04)
    shell = Hull(b, (-end, end), section, bands, nose, nose, lining=SALOON_LINING)
    b.slab((-end + 0.9, end - 0.9), 0.5, (0.22, 0.55), BLACK)
    interiors.saloon(b, shell, (-end + 1.4, end - 1.4), TRAM_FLOOR_M, 2.85)
    with b.both_ends():
        windows.windscreen(b, shell, [(-0.72, 0.72)], (1.6, 2.46))
        interiors.cab(b, shell, 1.72)
        if b.close:
            for z, radius, paint in ((0.62, 0.05, RUBBER), (1.44, 0.016, STEEL)):
                b.pipe(shell.on_end((-1, 1), (z, z + 0.01))[0].tolist(), radius, paint)
        elif b.middle:
            shell.face((-0.96, 0.96), (0.56, 0.7), RUBBER)
        if b.middle:
            b.rod((end - 0.8, 0, 0.42), (end + 0.3, 0, 0.42), 0.11, IRON)
            b.case((end - 1.15, end - 0.75), (-0.22, 0.22), (2.9, 3.27), BODY, 0.06)
        lamps.display(b, shell, 2.73, 0.08)
        b.mark("number", (end + 0.01, 0, 1.22), (1, 0, 0), 0.16)
        b.mark("number", (end - 0.745, 0, 3.14), (1, 0, 0), 0.1)
        with b.both_sides():
            windows.end_window(b, shell, (0.77, 0.985), (1.6, 2.46))
            windows.mirror(b, end - 0.65, 1.0, 2.15)
            lamps.lamp_on(b, shell, 0.4, 0.98, 0.1, rim=STEEL)
            lamps.lamp_on(b, shell, 0.66, 0.98, 0.05, tail=True, rim=STEEL)
    doors = (-end + 2.45, 0.0, end - 2.45)
    with b.both_sides():
        for door in doors:
            windows.passenger_door(b, shell, door, [-1, 1], (0.55, 2.58), glass=(1.15, 2.42))
            if b.close:
                interiors.vestibule(b, around(door, 1.45), 1.25, (TRAM_FLOOR_M, 2.85))
        for low, high in pairwise(doors):
            span = low + 0.75, high - 0.75
            window_row(
                b,
                shell,
                span,
                1.35,
                (1.6, 2.46),
                indoors("#a5312a"),
                toplights=True,
                floor=TRAM_FLOOR_M,
            )
            panels.gutter(b, shell, span, 1.44, STEEL)
            if b.close:
                panels.grille(b, shell, around(sum(span) / 2, 0.7), (0.58, 0.8), LOWER.shade(0.9))
        panels.gutter(b, shell, (-end, end), 2.64, BODY)
        shell.label("number", (end - 2.45) / 2, 1.1, 0.22)
        shell.label("lettering", -(end - 2.45) / 2, 1.1, 0.2)
    roofs.cover(b, (-end + 2.2, 0.5), 0.4, 3.14, ROOF.shade(1.25))


def light_rail(b: BodyMesh, design: Design) -> None:
    """One half of a modern tram, with a deep raked windscreen and skirts."""
    half, cab_m = design.drawn_m / 2, 1.9
    end, glass = half - 0.2, (1.4, 2.5)
    bands = [
        (0, LOWER, LOWER),
        (0.85, BODY, NOSE),
        (1.3, MASK, NOSE),
        (2.6, BODY, NOSE),
        (3.2, ROOF, ROOF),
    ]
    rake = ((0.3, 0.18), (0.85, 0.0), (1.3, 0.05), (2.6, 0.5), (3.1, 0.95), (3.3, 1.7))
    section = ((0.3, 1.26), (0.9, 1.32), (2.6, 1.27), (3.1, 1.15), (3.25, 0.9), (3.3, 0.3))
    nose = End(rake, 0.8, True)
    shell = Hull(b, (-end, end), section, bands, nose, lining=SALOON_LINING, cab_m=cab_m)
    shell.face((-0.93, 0.93), (1.2, 2.95), MASK, 1, 0.2)
    windows.windscreen(b, shell, [(-0.84, 0.84)], (1.4, 2.52))
    lamps.display(b, shell, 2.72, 0.1)
    lamps.cluster(b, shell, 0.95, (0.4, 0.82))
    interiors.cab(b, shell, 1.68, end - cab_m)
    interiors.saloon(b, shell, (-end, end - cab_m), TRAM_FLOOR_M, 2.9)
    couplings.gangway(b, -half, -1, (0.6, 2.9), 0.22)
    roofs.air_conditioner(b, (end - 5.5, end - 2.8), 0.8, 3.3)
    roofs.cover(b, (-end + 4.6, end - 6.0), 0.7, 3.38)
    doors = (-end + 1.3, end - 5.8)
    with b.both_sides():
        windows.window(b, shell, (end - 1.8, end - 0.8), (1.5, 2.5), lean=(0, -0.5))
        windows.mirror(b, end - 0.95, 1.24, 2.2)
        lamps.lamp(b, (-end, 0.95, 1.2), (-1, 0, 0), 0.06, tail=True)
        for door in doors:
            windows.passenger_door(b, shell, door, [-1, 1], (0.5, 2.6), glass=(0.95, 2.45))
        for span in ((doors[0] + 0.75, doors[1] - 0.75), (doors[1] + 0.75, end - cab_m)):
            window_row(b, shell, span, 1.55, glass, indoors("#2d5f8f"), floor=TRAM_FLOOR_M)
        for axle in design.axles if b.close else ():
            panels.hatch(b, shell, around(axle.x_m, 1.3), (0.34, 0.8))
        shell.label("number", end - 2.4, 0.6, 0.16)
        shell.label("lettering", sum(doors) / 2, 0.6, 0.22)


def metro(b: BodyMesh, design: Design) -> None:
    """A tube train's driving car, whose roof curves down to its windows."""
    nose = End(((0.72, 0.1), (1.4, 0.0), (2.5, 0.24), (2.88, 0.7)), 0.36, True, BOWED)
    shell, end = _tube_car(b, design, nose)
    shell.face((-0.9, 0.9), (1.5, 2.64), MASK, 1, 0.1)
    windows.windscreen(b, shell, [(-0.84, -0.32), (-0.2, 0.2), (0.32, 0.84)], (1.62, 2.3))
    lamps.display(b, shell, 2.49, 0.095)
    lamps.cluster(b, shell, 1.16, (0.42, 0.86))
    couplings.centre_coupler(b, end - 0.22, 0.5)
    interiors.cab(b, shell, 1.7, end - 1.7)
    if b.middle:
        b.case((end - 0.7, end + 0.04), (-1.0, 1.0), (0.66, 0.84), CASTING, 0.05)
    if b.close:
        b.beading(shell.on_end((-0.26, 0.26), (0.86, 2.37), 1, 0.06), 0.012, BLACK)
    with b.both_sides():
        shell.side((end - 1.6, end), (1.0, 2.55), NOSE)
        windows.window(b, shell, (end - 1.3, end - 0.8), (1.62, 2.15))
        windows.door_outline(b, shell, (end - 1.45, end - 0.65), (0.85, 2.4))


def metro_trailer(b: BodyMesh, design: Design) -> None:
    _tube_car(b, design, FLAT)


def _tube_car(b: BodyMesh, design: Design, front: End) -> tuple[Hull, float]:
    half, cab_m = design.drawn_m / 2, 1.7 * front.nose
    end, cloth = half - 0.2, indoors("#27418f")
    bands = [(0, LOWER, LOWER), (1.0, BODY, NOSE), (2.55, ROOF, NOSE), (2.8, ROOF, ROOF)]
    shell = Hull(b, (-end, end), _TUBE, bands, front, lining=SALOON_LINING, cab_m=cab_m)
    gap = min(abs(axle.x_m) for axle in design.axles) - 1.1
    underframes.equipment(b, (-gap, gap), 0.74, 1.15)
    interiors.saloon(b, shell, (-end, end - cab_m), TUBE_FLOOR_M, 2.7)
    for way in (-1,) if front.nose else (1, -1):
        couplings.gangway(b, way * half, way, (0.8, 2.6), 0.22)
        with b.both_sides():
            lamps.lamp(b, (way * end, 0.95, 1.2), (way, 0, 0), 0.06, tail=True)
    doors = [-end * 0.36, end * 0.36]
    with b.both_sides():
        windows.passenger_door(b, shell, -end + 0.6, [1], (0.8, 2.6), 0.75, (1.55, 2.35))
        if not front.nose:
            windows.passenger_door(b, shell, end - 0.6, [-1], (0.8, 2.6), 0.75, (1.55, 2.35))
        for door in doors:
            windows.passenger_door(b, shell, door, [-1, 1], (0.8, 2.6), 0.72, (1.55, 2.35))
            if b.close:
                interiors.vestibule(b, around(door, 1.6), 1.3, (TUBE_FLOOR_M, 2.7))
        for low, high in pairwise([-end + 0.25, *doors, end - max(cab_m - 0.8, 0.25)]):
            window_row(b, shell, (low + 0.85, high - 0.85), 1.5, (1.6, 2.2))
            if b.close:
                interiors.bench(b, (low + 0.85, high - 0.85), 1.3, TUBE_FLOOR_M, cloth)
        for x in {axle.bogie_m for axle in design.axles} if b.near else ():  # collector shoes
            b.block(around(x, 0.45), (1.08, 1.22), (0.08, 0.14), IRON)
            b.bar((x - 0.7, 1.12, 0.3), (x + 0.7, 1.12, 0.3), 0.08, RUST)
        shell.label("lettering", 0, 1.3, 0.2)
        shell.label("number", -end + 2.0, 1.3, 0.14)
    return shell, end
