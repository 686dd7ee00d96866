"""Locomotives with a narrow hood and a walkway beside it."""

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.curves import CHAMFERED, PROW
from systems.bodies.design import Design
from systems.bodies.fittings import (
    access,
    couplings,
    interiors,
    lamps,
    panels,
    roofs,
    underframes,
    windows,
)
from systems.bodies.fittings.couplings import COUPLER_M
from systems.bodies.hull import WELDED_M, End, Hull
from systems.bodies.paints import (
    BLACK,
    BODY,
    CAB_LINING,
    CASTING,
    IRON,
    LOWER,
    MASK,
    NOSE,
    ROOF,
    RUBBER,
    STEEL,
    STRIPE,
    YELLOW,
)
from systems.render.geometry import Span, around, spaced

DECK_M = 1.5
RAIL_M = DECK_M + 0.95


def hood(b: BodyMesh, design: Design) -> None:
    """A heavy freight diesel, with a wide nose and radiators that flare out."""
    end = _chassis(b, design, 4.9)
    _wide_nose(b, (end - 2.4, end - 0.65))
    _cab(b, (end - 4.9, end - 2.2), 4.05)
    _long_hood(b, (-end + 0.8, end - 4.9), 3.9, flared=True)


def road_switcher(b: BodyMesh, design: Design) -> None:
    """An older and lighter one, with a walkway on each side of its low nose."""
    end = _chassis(b, design, 5.2)
    _low_nose(b, (end - 2.9, end - 0.8))
    _cab(b, (end - 5.2, end - 2.8), 3.88)
    _long_hood(b, (-end + 0.8, end - 5.2), 3.7, flared=False)
    with b.both_sides():
        access.railing(b, [(end - 2.75, 1.38, RAIL_M), (end - 0.85, 1.38, RAIL_M)], DECK_M, STRIPE)


def _chassis(b: BodyMesh, design: Design, cab_m: float) -> float:
    """The cab's back is `cab_m` from the front. Returns where the deck ends."""
    end, y = design.drawn_m / 2 - COUPLER_M, 1.42
    well = 0.75 * b.close  # for the steps
    b.case((-end + well, end - well), (-y, y), (DECK_M - 0.32, DECK_M), CASTING)
    if b.close:
        b.slab((-end, end), 0.95, (DECK_M - 0.4, DECK_M - 0.002), CASTING)
    with b.both_ends():
        _pilot(b, end, y)
    gap = min(abs(axle.x_m) for axle in design.axles) - 1.1
    if gap > 0.8 and design.axle_count > 3:
        underframes.fuel_tank(b, (-gap, gap), DECK_M - 0.3)
    with b.both_sides():
        if b.middle:
            b.patch((-end + well, end - well), y + 0.005, (DECK_M - 0.15, DECK_M - 0.03), STRIPE)
        access.railing(
            b, [(-end + 0.85, 1.38, RAIL_M), (end - cab_m - 0.1, 1.38, RAIL_M)], DECK_M, STRIPE
        )
        if b.close:
            b.rod((-end + 0.8, y + 0.01, 1.2), (end - 0.8, y + 0.01, 1.2), 0.035, IRON)
            for x in (design.axles[0].bogie_m, design.axles[-1].bogie_m):
                b.case(around(x + 1.0, 0.3), (y - 0.2, y + 0.04), (1.08, 1.3), YELLOW.shade(0.85))
            panels.stencil(b, 0.4, y, 1.31, 0.7, 2)
    return end


def _pilot(b: BodyMesh, end: float, y: float) -> None:
    couplings.knuckle(b, end, y - 0.1)
    couplings.hoses(b, end, (-0.85, -0.7, -0.55, 0.62, 0.78))
    couplings.jumper(b, end, (-0.62, -0.3), 1.32, 0.22)
    b.case((end - 0.12, end + 0.01), (0.02 - y, y - 0.02), (0.45, DECK_M - 0.01), NOSE)
    underframes.plough(b, end + 0.3, (0.14, 0.52), 1.25)
    access.chain(b, end - 0.05, 0.3, RAIL_M - 0.1)
    if b.close:
        b.case((end - 0.1, end + 0.2), (-0.8, 0.8), (DECK_M - 0.09, DECK_M + 0.005), CASTING, 0.03)
    with b.both_sides():
        panels.chevrons(b, end + 0.014, (0.0, y - 0.05), (0.55, DECK_M - 0.12), pitch=0.44)
        for step, z in enumerate((0.45, 0.8, 1.15) if b.near else ()):
            out = y - 0.15 * step
            b.block((end - 0.75, end - 0.12), (out - 0.3, out), (z - 0.04, z), YELLOW.shade(0.85))
        if b.close:
            b.block(around(end - 0.76, 0.03), (0.9, y), (0.41, DECK_M - 0.1), CASTING)
            b.block((end - 0.76, end - 0.1), (0.9, 0.95), (0.41, DECK_M - 0.1), CASTING.shade(0.7))
            b.pipe(
                [(end - 0.1, 1.3, RAIL_M), (end - 0.1, y, RAIL_M - 0.3), (end - 0.1, y, 0.6)],
                0.018,
                STRIPE,
                0.1,
            )
        access.railing(b, [(end - 0.05, 0.3, RAIL_M), (end - 0.05, 1.3, RAIL_M)], DECK_M, STRIPE)
        lamps.lamp(b, (end + 0.02, 0.95, DECK_M + 0.12), (1, 0, 0), 0.085)


def _wide_nose(b: BodyMesh, x: Span) -> None:
    section = ((DECK_M, 1.4), (2.38, 1.4), (2.72, 0.8), (2.76, 0.3))
    bands = [(0, LOWER, NOSE), (2.0, STRIPE, NOSE), (2.2, BODY, BODY), (2.72, ROOF, ROOF)]
    front = End(((2.4, 0.0), (2.76, 0.3)), 0.42, True, CHAMFERED)
    nose = Hull(b, x, section, bands, front, soft_m=WELDED_M)
    if b.middle:
        nose.face((-0.2, 0.2), (2.1, 2.37), MASK, 2, 0.06)
    if b.close:
        b.beading(nose.on_end((-0.58, -0.24), (DECK_M + 0.05, 2.36), 0, 0.06), 0.01, BLACK)
        windows.end_window(b, nose, (-0.49, -0.33), (2.02, 2.28))
    with b.both_sides():
        lamps.lamp_on(b, nose, 0.09, 2.235, 0.085)
        lamps.lamp_on(b, nose, 0.8, 2.28, 0.055, tail=True)
        panels.hatch(b, nose, (x[0] + 0.35, x[0] + 1.15), (1.56, 1.96))
        for z in (1.7, 2.0) if b.close else ():
            access.grab_rail(
                b, nose.point(1, 0.7, z), nose.point(1, 0.94, z), (0.05, 0.05, 0), STRIPE
            )
        if b.close:
            access.grab_rail(
                b, (x[0] + 0.4, 0.95, 2.63), (x[1] - 0.6, 0.95, 2.63), (0, 0.03, 0.07), STRIPE
            )
            b.drum((x[1] - 0.62, 0.55, 2.7), roofs.UP, 0.1, 0.1, BODY)
    if b.close:
        roofs.cover(b, (x[0] + 0.4, x[1] - 0.85), 0.3, 2.73)


def _low_nose(b: BodyMesh, x: Span) -> None:
    section = ((DECK_M, 0.85), (2.5, 0.85), (2.63, 0.72), (2.66, 0.3))
    bands = [(0, LOWER, NOSE), (2.0, STRIPE, NOSE), (2.2, BODY, NOSE), (2.5, BODY, BODY)]
    nose = Hull(b, x, section, bands, End(((2.45, 0.0), (2.66, 0.2)), 0.32, True, PROW), soft_m=0.1)
    if b.close:
        b.case((x[1] - 0.2, x[1] + 0.02), (-0.16, 0.16), (1.88, 2.48), NOSE, 0.08)
        b.drum((x[1] - 0.6, 0, 2.62), roofs.UP, 0.1, 0.11, BODY)
    for z in (2.05, 2.32):
        lamps.lamp(b, (x[1] + 0.01, 0, z), (1, 0, 0), 0.09)
    with b.both_sides():
        lamps.lamp_on(b, nose, 0.72, 2.33, 0.055, tail=True)
        panels.hatch(b, nose, (x[0] + 1.2, x[1] - 0.4), (1.58, 2.42))
        panels.grille(b, nose, (x[0] + 0.3, x[0] + 1.05), (2.24, 2.44), BODY.shade(0.9))
        for z in (1.72, 1.98) if b.close else ():
            access.grab_rail(b, nose.point(1, 0.4, z), nose.point(1, 0.85, z), (0.06, 0, 0), BLACK)
        access.grab_rail(b, (x[0] + 0.5, 0.7, 2.63), (x[1] - 0.5, 0.7, 2.63), (0, 0, 0.07), STRIPE)
        if b.middle:
            b.case((x[0] - 0.1, x[0] + 1.1), (0.85, 1.3), (DECK_M, 1.85), LOWER)


def _cab(b: BodyMesh, x: Span, top: float) -> None:
    eaves = top - 0.38
    glass = (eaves - 0.78, eaves - 0.15)
    section = ((DECK_M, 1.43), (eaves, 1.43), (top - 0.02, 0.9), (top, 0.45))
    bands = [(0, LOWER, BODY), (2.0, STRIPE, STRIPE), (2.2, BODY, BODY), (eaves, ROOF, BODY)]
    front = End(((2.75, 0.0), (top, 0.22)), 0.2, True, PROW)
    cab = Hull(b, x, section, bands, front, soft_m=0.07, lining=CAB_LINING)
    windows.windscreen(b, cab, [(-0.85, -0.07), (0.07, 0.85)], glass)
    interiors.cab(b, cab, glass[0], either_end=True)
    with b.both_sides():
        windows.window(b, cab, (x[0] + 1.2, x[1] - 0.55), glass, rim=STEEL)
        windows.window(b, cab, (x[0] + 0.4, x[0] + 1.14), glass, rim=STEEL)
        cab.label("number", (x[0] + x[1]) / 2 - 0.1, (2.2 + glass[0]) / 2, 0.32)
        windows.mirror(b, x[1] - 0.44, 1.43, glass[0] + 0.3)
        panels.gutter(b, cab, x, eaves, ROOF)
        panels.stencil(b, x[1] - 0.7, 1.43, 1.85)
        panels.warning(b, x[0] + 0.25, 1.43, 2.5)
        panels.hatch(b, cab, (x[0] + 0.3, x[0] + 1.3), (1.56, 1.95))
        if b.middle:
            windows.end_window(b, cab, (0.76, 0.94), glass, -1)
            board = cab.face((0.2, 0.68), (eaves + 0.01, eaves + 0.22), MASK, 2, 0.03)
            b.block((x[0] + 0.3, x[1] - 0.55), (1.4, 1.56), (eaves - 0.08, eaves - 0.06), ROOF)
            if b.close:
                b.beading(board, 0.012, RUBBER)
        b.mark("board", (cab.point(1, 0.3, eaves)[0] + 0.01, 0.57, eaves + 0.12), (1, 0, 0), 0.13)
    lamps.lamp_on(b, cab, 0, eaves + 0.15, 0.085)
    roofs.air_conditioner(b, (x[0] + 0.2, x[0] + 1.3), 0.5, top)
    roofs.horns(b, x[1] - 0.85, top)
    roofs.aerial(b, x[1] - 0.6, 0.55, top)


def _long_hood(b: BodyMesh, x: Span, top: float, flared: bool) -> None:
    eaves, middle = top - 0.3, sum(x) / 2
    section = ((DECK_M, 1.0), (eaves, 1.0), (top - 0.05, 0.82), (top, 0.4))
    bands = [(0, LOWER, NOSE), (2.0, STRIPE, NOSE), (2.2, BODY, NOSE), (eaves, ROOF, ROOF)]
    rear = End(depth_m=0.3, nose=True, plan=PROW)
    shell = cooler = Hull(b, x, section, bands, rear=rear, soft_m=0.1)
    radiator = (x[0] + 0.5, x[0] + 0.31 * (x[1] - x[0]))
    if flared:
        flare = ((2.95, 1.0), (3.7, 1.36), (3.9, 1.36), (3.97, 1.1))
        cooler = Hull(b, radiator, flare, [(0, BODY, BODY), (3.9, ROOF, ROOF)], soft_m=WELDED_M)
    with b.both_sides():
        grille = (3.05, 3.65) if flared else (2.5, eaves - 0.1)
        panels.grille(b, cooler, (radiator[0] + 0.15, radiator[1] - 0.15), grille, netted=True)
        panels.grille(b, shell, (x[1] - 2.0, x[1] - 0.4), (eaves - 0.85, eaves - 0.12))
        doors = spaced(radiator[0], x[1] - 0.3, 0.72)
        for door in doors:
            tall = radiator[1] + 0.4 < door < x[1] - 2.4
            span = around(door, (x[1] - 0.3 - radiator[0]) / len(doors) - 0.08)
            panels.hatch(b, shell, span, (1.6, eaves - 0.43 if tall else 2.42))
        for vent in spaced(radiator[1] + 0.3, x[1] - 2.3, 1.3):
            panels.grille(
                b, shell, around(vent, 0.95), (eaves - 0.35, eaves - 0.1), BODY.shade(0.9)
            )
        panels.gutter(b, shell, x, eaves - 0.04, BODY)
        shell.label("lettering", (radiator[1] + x[1] - 2.0) / 2, eaves - 0.78, 0.4)
        lamps.lamp(b, shell.point(-1, 0.15, eaves - 0.3), (-1, 0, 0), 0.1)
        lamps.lamp(b, shell.point(-1, 0.62, 2.4), (-1, 0, 0), 0.07, tail=True)
    for z in spaced(1.7, eaves, 0.36) if b.close else ():
        access.grab_rail(
            b, shell.point(-1, -0.85, z), shell.point(-1, -0.4, z), (-0.08, 0, 0), BLACK
        )
    for centre in spaced(*radiator, 1.6):
        roofs.fan(b, centre, top + 0.07 * flared, 0.62)
    roofs.fan(b, x[1] - 1.3, top, 0.55)
    roofs.exhaust(b, middle + 0.9, top, size=0.7)
    roofs.cover(b, (radiator[1] + 0.4, middle + 0.2), 0.55, top)
