"""Electric locomotives."""

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.curves import BOWED, arched
from systems.bodies.design import Design
from systems.bodies.fittings import (
    access,
    couplings,
    lamps,
    panels,
    roofs,
    windows,
)
from systems.bodies.hull import WELDED_M, End, Hull
from systems.bodies.paints import (
    BLACK,
    BODY,
    CAB_LINING,
    CASTING,
    GRILLE,
    LOUVRES,
    LOWER,
    MASK,
    NETTING,
    NOSE,
    ORANGE,
    ROOF,
    STEEL,
    STRIPE,
)
from systems.bodies.styles.cab_units import FLOOR_M, cab_sides, underframe
from systems.render.geometry import around, spaced


def box_electric(b: BodyMesh, design: Design) -> None:
    """A welded box for heavy haulage, with chamfered corners."""
    end = underframe(b, design, buffers=False)
    bands = [
        (0, LOWER, LOWER),
        (1.62, STRIPE, STRIPE),
        (1.8, BODY, NOSE),
        (3.45, ROOF, NOSE),
        (3.8, ROOF, ROOF),
    ]
    nose = End(
        ((FLOOR_M, 0.12), (2.25, 0.0), (3.45, 0.42), (3.85, 0.85)),
        0.34,
        True,
        ((0.8, 0.0), (1.0, 1.0)),
    )
    section = ((FLOOR_M, 1.44), (3.4, 1.44), (3.8, 1.08), (3.85, 0.6))
    shell = Hull(b, (-end, end), section, bands, nose, nose, soft_m=WELDED_M, lining=CAB_LINING)
    with b.both_ends():
        if b.middle:
            shell.face((-0.79, 0.79), (2.4, 3.37), MASK, 1, 0.06)
        windows.windscreen(b, shell, [(-0.73, -0.04), (0.04, 0.73)], (2.53, 3.27))
        lamps.cluster(b, shell, 1.42, (0.36, 0.76))
        cab_sides(b, shell, end - 0.7, (2.55, 3.22), 2.53)
        b.mark("number", (end + 0.02, 0, 2.03), (1, 0, 0), 0.24)
        couplings.jumper(b, end - 0.08, (-0.3, 0.3), 1.45, 0.25)
        roofs.horns(b, end - 1.35, 3.83)
        roofs.aerial(b, end - 1.3, 0.6, 3.85)
        if b.close:
            roofs.air_conditioner(b, (end - 2.7, end - 1.6), 0.7, 3.85)
            access.grab_rail(
                b, shell.point(1, -0.7, 2.3), shell.point(1, 0.7, 2.3), (0.07, 0, 0), STEEL
            )
            b.case((end - 0.2, end + 0.16), (-1.1, 1.1), (FLOOR_M, FLOOR_M + 0.07), CASTING)
        with b.both_sides():
            lamps.lamp_on(b, shell, 0.13, 3.58, 0.085)
            shell.label("number", end - 1.15, 2.15, 0.26)
            windows.mirror(b, end - 0.62, 1.42, 2.8)
    with b.both_sides():
        for x in spaced(-end + 3.4, end - 3.4, 1.5):
            panels.grille(b, shell, around(x, 1.25), (2.8, 3.3))
            panels.hatch(b, shell, around(x, 1.3), (FLOOR_M + 0.05, 1.57))
            if b.close:
                shell.side(around(x, 1.25), (3.5, 3.72), NETTING, 2)
        panels.gutter(b, shell, (-end, end), 3.42, ROOF)
        shell.label("lettering", 0, 2.3, 0.5)
    _roof_gear(b, end - 5.2, 3.85)


def _roof_gear(b: BodyMesh, reach: float, z: float) -> None:
    """The bus bar and main breaker, beside the brake resistors."""
    roofs.bus_bar(b, (-reach, reach), z)
    if b.middle:
        b.case((-reach * 0.6, reach * 0.6), (-0.7, 0.2), (z - 0.1, z + 0.25), LOUVRES, 0.05)
    if b.close:
        b.drum((reach * 0.75, -0.2, z + 0.25), (1, 0, 0), 0.7, 0.1, STEEL)
        for x in (reach * 0.75 + 0.1, reach * 0.75 + 0.6, -reach * 0.8):
            roofs.insulator(b, x, -0.2, (z - 0.1, z + 0.22))


def modern(b: BodyMesh, design: Design) -> None:
    """A wedge-fronted locomotive with one deep windscreen in a dark mask."""
    end = underframe(b, design)
    bands = [
        (0, LOWER, LOWER),
        (1.42, STRIPE, LOWER),
        (1.5, BODY, BODY),
        (3.55, ROOF, BODY),
        (3.85, ROOF, ROOF),
    ]
    rake = ((1.0, 0.12), (1.55, 0.0), (2.2, 0.14), (3.4, 0.8), (3.78, 1.25), (3.95, 2.1))
    nose, section = End(rake, 0.6, True, BOWED), arched(1.0, 3.4, 3.95, 1.39, 0.08)
    shell = Hull(b, (-end, end), section, bands, nose, nose, lining=CAB_LINING)
    with b.both_ends():
        shell.face((-0.42, 0.42), (1.3, 2.22), NOSE, 1, 0.08, lean=(-0.42, 0.42))
        shell.face((-0.86, 0.86), (2.22, 3.68), MASK, 1, 0.14, lean=(0.06, -0.06))
        windows.windscreen(b, shell, [(-0.77, 0.77)], (2.42, 3.3), taper=0.05)
        lamps.cluster(b, shell, 1.72, (0.46, 0.88))
        lamps.lamp_on(b, shell, 0, 3.5, 0.085)
        cab_sides(b, shell, end - 1.2, (2.5, 3.15), 2.42)
        couplings.jumper(b, end, (-0.3, 0.3), 1.38, 0.12)
        roofs.aerial(b, end - 2.3, 0.25, 3.92)
        if b.close:
            shell.face((-0.3, 0.3), (1.62, 1.88), LOUVRES.shade(0.55), 2, 0.05)
            access.grab_rail(
                b, shell.point(1, -0.35, 2.12), shell.point(1, 0.35, 2.12), (0.09, 0, 0), BLACK
            )
        with b.both_sides():
            shell.label("number", end - 1.6, 2.05, 0.22)
            for shift, paint in ((0.0, STRIPE), (0.5, NOSE)) if b.middle else ():
                shell.side(around(end - 4.2 - shift, 0.32), (1.5, 3.3), paint, lean=(-1.0, -1.0))
    with b.both_sides():
        for x in spaced(-end + 6.2, end - 6.2, 2.0):
            panels.grille(b, shell, around(x, 1.75), (2.8, 3.3), GRILLE.shade(0.8))
            panels.hatch(b, shell, around(x, 1.8), (1.06, 1.38))
        panels.gutter(b, shell, (-end + 1.5, end - 1.5), 3.55, ORANGE, 0.012)
        shell.label("lettering", 0, 2.15, 0.52)
    _roof_gear(b, end - 6.0, 3.9)
    roofs.exhaust(b, 0.5, 3.95, -0.3, 0.35)
