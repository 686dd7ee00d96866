"""A six-coupled yard engine."""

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
from systems.bodies.hull import End, Hull
from systems.bodies.paints import (
    BODY,
    BRASS,
    CAB_LINING,
    CASTING,
    LOUVRES,
    LOWER,
    NOSE,
    ROOF,
    STEEL,
    STRIPE,
    WHITE,
    YELLOW,
    finished,
)
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Pattern

DECK_M = 1.5


def shunter(b: BodyMesh, design: Design) -> None:
    end = design.drawn_m / 2 - COUPLER_M
    b.case((-end, end), (-1.32, 1.32), (DECK_M - 0.1, DECK_M), CASTING)
    with b.both_ends():
        b.case((end - 0.15, end), (-1.3, 1.3), (0.6, DECK_M - 0.05), NOSE)
        couplings.buffers(b, end)
        couplings.hoses(b, end, (-0.5, -0.33))
        with b.both_sides():
            access.ladder(b, end - 0.48, 1.25, (0.3, DECK_M - 0.1), YELLOW, 0.5)
            b.studs(
                [(end, y, z) for y in spaced(0.2, 1.25, 0.15) for z in (0.67, 1.37)],
                (1, 0, 0),
                0.018,
                NOSE,
            )
            if b.close:
                b.girder(
                    [(end - 0.3, 0.1, 0.62), (end - 0.18, 0.1, 0.62), (end - 0.1, 0.4, 0.62)],
                    (0.72, 0.76),
                    CASTING,
                )
    _bonnet(b, (-end + 2.0, end - 0.35))
    _cab(b, (-end + 0.15, -end + 2.1))
    with b.both_sides():
        for x, top in (
            (((-end + 2.1, -end + 3.3), 2.2), ((end - 2.7, end - 1.3), 1.98)) if b.middle else ()
        ):
            b.case(x, (0.9, 1.28), (DECK_M, top), BODY, 0.04)
            if b.close:
                b.case((x[0] - 0.02, x[1] + 0.02), (0.9, 1.3), (top - 0.08, top + 0.01), BODY)
                b.patch(
                    (x[0] + 0.2, x[1] - 0.2), 1.284, (1.6, 1.8), finished(BODY, Pattern.LOUVRED)
                )
        access.grab_rail(
            b, (end - 0.8, 1.25, DECK_M), (end - 0.8, 0.92, 2.4), (0, 0.05, 0.05), WHITE
        )
        for way, at in ((1, end - 0.12), (-1, -end + 0.12)):
            lamps.lamp(b, (at, 1.08, 1.66), (way, 0, 0), 0.085)
            lamps.lamp(b, (at, 0.82, 1.62), (way, 0, 0), 0.06, tail=True)


def _bonnet(b: BodyMesh, x: Span) -> None:
    bands = [
        (0, LOWER, NOSE),
        (1.85, STRIPE, NOSE),
        (1.9, BODY, NOSE),
        (3.4, ROOF, NOSE),
        (3.6, ROOF, ROOF),
    ]
    bonnet = Hull(b, x, arched(DECK_M, 3.3, 3.65, 0.92), bands, End(nose=True))
    if b.middle:
        b.case((x[1] - 0.1, x[1] + 0.12), (-0.52, 0.52), (1.62, 3.22), NOSE, 0.05)
        at, paint = x[1] + 0.124, LOUVRES.shade(0.55)
        b.quads([(at, -0.42, 1.75), (at, 0.42, 1.75), (at, 0.42, 3.1), (at, -0.42, 3.1)], paint, 1)
    lamps.lamp_on(b, bonnet, 0, 3.42, 0.1)
    with b.both_sides():
        panels.chevrons(b, x[1] + 0.004, (0.52, 0.91), (DECK_M, 3.28))
        access.grab_rail(b, (x[1], 0.78, 1.9), (x[1], 0.78, 3.1), (0.07, 0, 0), WHITE)
        doors = spaced(x[0] + 0.3, x[1] - 0.9, 0.8)
        for centre in doors:
            panels.hatch(
                b, bonnet, around(centre, (x[1] - x[0] - 1.2) / len(doors) - 0.08), (1.6, 3.24)
            )
            panels.grille(b, bonnet, around(centre, 0.46), (2.88, 3.14), BODY.shade(0.9))
        panels.grille(b, bonnet, (x[1] - 0.75, x[1] - 0.15), (2.1, 3.15), netted=True)
        access.grab_rail(b, (x[0] + 0.3, 0.9, 3.3), (x[1] - 0.2, 0.9, 3.3), (0, 0.07, 0.02), WHITE)
        bonnet.label("lettering", sum(x) / 2 - 0.2, 2.55, 0.24)
    roofs.exhaust(b, x[1] - 1.65, 3.62, size=0.26)
    for centre in spaced(x[0] + 0.5, x[1] - 2.1, 1.3):
        roofs.cover(b, around(centre, 1.1), 0.42, 3.64)
    if b.close:
        b.drum((x[1] - 0.4, 0, 3.6), roofs.UP, 0.14, 0.09, BRASS)


def _cab(b: BodyMesh, x: Span) -> None:
    bands = [(0, LOWER, NOSE), (1.85, STRIPE, NOSE), (1.9, BODY, NOSE), (3.5, ROOF, NOSE)]
    cab = Hull(b, x, arched(DECK_M, 3.45, 3.9, 1.3), bands, rear=End(nose=True), lining=CAB_LINING)
    windows.windscreen(b, cab, [(-0.86, -0.38), (0.38, 0.86)], (2.7, 3.3), -1)
    if b.near:
        windows.end_window(b, cab, (-0.22, 0.22), (2.7, 3.3), -1)
    with b.both_sides():
        windows.end_window(b, cab, (0.75, 0.94), (2.7, 3.3))
        windows.window(b, cab, (x[0] + 1.0, x[1] - 0.2), (2.65, 3.3), rim=STEEL)
        windows.cab_door(b, cab, x[0] + 0.5, (DECK_M + 0.03, 3.4), (2.65, 3.3))
        cab.label("number", x[1] - 0.52, 2.28, 0.19)
        panels.stencil(b, x[1] - 0.5, 1.3, 2.05, 0.3, 2)
        panels.gutter(b, cab, x, 3.46, ROOF)
        panels.chevrons(b, x[0] - 0.004, (0.0, 1.29), (DECK_M, 2.6), -1)
    if b.close:
        interiors.crew(b, (x[1] - 0.65, 0.9, 3.05), either_end=True)
    roofs.horns(b, x[1] - 0.45, 3.86)
