"""Locomotives with a narrow hood and a walkway beside it."""

from systems.bodies import fittings as fit
from systems.bodies.design import Design
from systems.bodies.hull import End, Hull, arched
from systems.bodies.mesh import Builder, Span, around, spaced
from systems.bodies.paints import (
    BLACK,
    BODY,
    FRAME,
    GRILLE,
    IRON,
    LOWER,
    NOSE,
    ROOF,
    STEEL,
    STRIPE,
    YELLOW,
)  # fmt: skip

DECK_M = 1.5


def hood(b: Builder, design: Design) -> None:
    end = design.drawn_m / 2 - fit.COUPLER_M
    _platform(b, end, 1.42)
    gap = min(abs(axle.x_m) for axle in design.axles) - 0.95
    if gap > 0.8 and design.axle_count > 3:
        tank = ((0.25, 0.95), (0.55, 1.33), (1.0, 1.33), (1.22, 1.1))
        Hull(b, (-gap, gap), tank, [(0, FRAME.shade(1.35), FRAME)])
    _short_hood(b, (end - 2.4, end - 0.65))
    _road_cab(b, (end - 4.9, end - 2.2))
    _long_hood(b, (-end + 0.8, end - 4.9))
    with b.both_sides():
        rail = DECK_M + 0.95
        fit.railing(b, [(-end + 0.9, 1.38, rail), (end - 5.0, 1.38, rail)], DECK_M, STRIPE)
        with b.both_ends():
            fit.railing(b, [(end - 0.05, 0.3, rail), (end - 0.05, 1.3, rail)], DECK_M, STRIPE)
            fit.lamp(b, (end + 0.02, 0.95, DECK_M + 0.12), (1, 0, 0), 0.09)


def _platform(b: Builder, end: float, half_width: float) -> None:
    b.slab((-end, end), half_width, (DECK_M - 0.32, DECK_M), FRAME.shade(1.3))
    with b.both_ends():
        fit.coupler(b, end)
        b.slab((end - 0.12, end + 0.01), half_width - 0.02, (0.5, DECK_M - 0.02), NOSE)
        if b.middle:
            with b.both_sides():
                blade = [
                    (end + 0.38, 0, 0.16),
                    (end, 1.3, 0.16),
                    (end, 1.3, 0.62),
                    (end + 0.12, 0, 0.66),
                ]
                b.add(blade, FRAME.shade(1.3))
                _chevrons(b, end + 0.015, (0.25, half_width - 0.05), (0.68, DECK_M - 0.08))
                for step, z in enumerate((0.45, 0.8, 1.12) if b.near else ()):
                    y = half_width - 0.12 * step
                    b.box(
                        (end - 0.75, end - 0.12), (y - 0.35, y), (z - 0.05, z), YELLOW.shade(0.85)
                    )
    if b.middle:
        with b.both_sides():
            y, low, high = half_width + 0.005, DECK_M - 0.15, DECK_M - 0.03
            b.add([(end, y, low), (-end, y, low), (-end, y, high), (end, y, high)], STRIPE, 1)


def _chevrons(b: Builder, x: float, y: Span, z: Span) -> None:
    """Warning stripes on the left half of a flat front."""
    for centre in spaced(y[0], y[1] - 0.35, 0.36) if b.near else ():
        low, high = around(centre, 0.17)
        b.add(
            [(x, low, z[0]), (x, high, z[0]), (x, high + 0.35, z[1]), (x, low + 0.35, z[1])],
            BLACK,
            1,
        )


def _short_hood(b: Builder, x: Span) -> None:
    section = ((DECK_M, 1.22), (2.45, 1.22), (2.72, 0.95), (2.8, 0.4))
    bands = [(0, LOWER, NOSE), (2.0, STRIPE, NOSE), (2.2, BODY, NOSE), (2.45, BODY, BODY)]
    nose = Hull(b, x, section, bands, End(((2.4, 0.0), (2.8, 0.3)), 0.5, True))
    with b.both_sides():
        fit.lamp_on(b, nose, 0.13, 2.25, 0.1)
        fit.lamp_on(b, nose, 0.7, 1.85, 0.07, tail=True)
        if b.middle:
            nose.face((0.0, 1.0), (2.0, 2.08), BODY)


def _road_cab(b: Builder, x: Span) -> None:
    section = ((DECK_M, 1.43), (2.75, 1.43), (3.62, 1.36), (3.95, 1.0), (4.05, 0.45))
    bands = [(0, LOWER, BODY), (2.0, STRIPE, STRIPE), (2.2, BODY, BODY), (3.7, ROOF, BODY)]
    cab = Hull(b, x, section, bands, End(((2.75, 0.0), (3.7, 0.3), (4.05, 0.55)), 0.25, True))
    fit.windscreen(b, cab, [(-0.84, -0.06), (0.06, 0.84)], (2.92, 3.55))
    with b.both_sides():
        fit.window(b, cab, (x[0] + 1.2, x[1] - 0.55), (2.85, 3.48), lean=(0, -0.18))
        fit.window(b, cab, (x[0] + 0.35, x[0] + 1.05), (2.85, 3.48))
        cab.label("number", (x[0] + x[1]) / 2 - 0.1, 2.48, 0.34)
        fit.lamp_on(b, cab, 0.14, 3.8, 0.08)
    if b.middle:
        b.slab((x[0] + 0.4, x[0] + 1.5), 0.5, (4.0, 4.22), STEEL, taper=(0.08, 0.08))
    fit.horns(b, x[1] - 1.05, 4.05)


def _long_hood(b: Builder, x: Span) -> None:
    section = ((DECK_M, 1.0), (3.6, 1.0), (3.85, 0.82), (3.9, 0.4))
    bands = [(0, LOWER, NOSE), (2.0, STRIPE, NOSE), (2.2, BODY, NOSE), (3.6, ROOF, ROOF)]
    shell = Hull(b, x, section, bands, rear=End(depth_m=0.3, nose=True))
    radiator = (x[0] + 0.5, x[0] + 0.31 * (x[1] - x[0]))
    flare = ((2.95, 1.0), (3.7, 1.36), (3.9, 1.36), (3.97, 1.1))
    wings = Hull(b, radiator, flare, [(0, BODY, BODY), (3.9, ROOF, ROOF)])
    with b.both_sides():
        fit.grille(b, wings, (radiator[0] + 0.15, radiator[1] - 0.15), (3.05, 3.65))
        fit.grille(b, shell, (x[1] - 2.0, x[1] - 0.4), (2.75, 3.5))
        for door in spaced(radiator[0], x[1] - 0.3, 0.85):
            fit.seam(b, shell, door, (1.55, 2.6))
        for vent in spaced(radiator[1] + 0.3, x[1] - 2.3, 1.3):
            fit.grille(b, shell, around(vent, 0.9), (3.27, 3.52), BODY.shade(0.8))
        shell.label("lettering", (radiator[1] + x[1] - 2.0) / 2, 2.9, 0.4)
        fit.lamp(b, shell.point(-1, 0.15, 3.3), (-1, 0, 0), 0.1)
        fit.lamp(b, shell.point(-1, 0.62, 2.4), (-1, 0, 0), 0.07, tail=True)
    for centre in spaced(*radiator, 1.6):
        fit.fan(b, centre, 3.97, 0.62)
    fit.fan(b, x[1] - 1.3, 3.9, 0.55)
    fit.exhaust(b, (x[0] + x[1]) / 2 + 0.6, 3.9, size=0.7)
    if b.middle:
        b.slab((radiator[1] + 0.4, (x[0] + x[1]) / 2), 0.55, (3.85, 3.98), ROOF.shade(0.8))


def shunter(b: Builder, design: Design) -> None:
    end = design.drawn_m / 2 - fit.COUPLER_M
    b.slab((-end, end), 1.32, (DECK_M - 0.12, DECK_M), FRAME.shade(1.3))
    with b.both_ends():
        b.slab((end - 0.15, end), 1.3, (0.55, DECK_M - 0.05), NOSE)
        fit.coupler(b, end, buffers=True)
        with b.both_sides():
            _chevrons(b, end + 0.005, (0.1, 1.28), (0.58, DECK_M - 0.1))
            fit.ladder(b, end - 0.5, 1.27, (0.35, DECK_M), YELLOW, 0.5)
    bands = [(0, LOWER, NOSE), (1.85, STRIPE, NOSE), (1.95, BODY, NOSE), (3.4, ROOF, ROOF)]
    bonnet = Hull(
        b,
        (-end + 2.0, end - 0.35),
        arched(DECK_M, 3.3, 3.65, 0.92),
        bands,
        End(((0, 0),), 0.15, True),
    )
    bands[-1] = (3.5, ROOF, ROOF)
    cab = Hull(b, (-end + 0.15, -end + 2.1), arched(DECK_M, 3.45, 3.9, 1.3), bands)
    if b.middle:
        bonnet.face((-0.62, 0.62), (1.8, 3.15), BLACK, 1, 0.08)
        for z in spaced(1.85, 3.1, 0.13) if b.near else ():
            bonnet.face((-0.58, 0.58), around(z, 0.06), GRILLE, 2)
    fit.windscreen(b, cab, [(-0.8, -0.2), (0.2, 0.8)], (2.7, 3.3), -1)
    fit.lamp_on(b, bonnet, 0, 3.38, 0.11)
    with b.both_sides():
        cab.face((0.74, 0.95), (2.7, 3.3), fit.GLASS, 2)
        fit.window(b, cab, (-end + 1.15, -end + 1.9), (2.65, 3.3))
        fit.cab_door(b, cab, -end + 0.62, (DECK_M, 3.4), (2.65, 3.3))
        cab.label("number", -end + 1.5, 2.28, 0.22)
        for centre in spaced(-end + 2.3, end - 0.7, 0.95):
            fit.grille(b, bonnet, around(centre, 0.65), (2.85, 3.22), BODY.shade(0.8))
            fit.seam(b, bonnet, centre + 0.46, (2.0, 3.28))
        bonnet.label("lettering", 1.0, 2.62, 0.24)
        if b.middle:
            b.box((-end + 2.1, -end + 3.6), (0.9, 1.28), (DECK_M, 2.15), BODY, (0.0, 0.02))
        fit.railing(b, [(-end + 3.9, 1.28, 2.25), (end - 0.9, 1.28, 2.25)], DECK_M, STEEL)
        for way, x in ((1, end - 0.05), (-1, -end + 0.12)):
            fit.lamp(b, (x, 1.05, 1.68), (way, 0, 0), 0.09)
            fit.lamp(b, (x, 0.78, 1.66), (way, 0, 0), 0.06, tail=True)
    fit.exhaust(b, end - 2.0, 3.7, size=0.28)
    fit.horns(b, -end + 1.7, 3.88)
    if b.middle:
        b.slab((-end + 2.6, end - 2.6), 0.4, (3.6, 3.72), IRON.shade(1.3))
