"""Diesel locomotives whose body is of full width."""

from itertools import pairwise

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.curves import BOWED, PROW, arched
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
from systems.bodies.hull import End, Hull
from systems.bodies.paints import (
    BAND,
    BLACK,
    BODY,
    CAB_LINING,
    CASTING,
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
from systems.render.geometry import Span, around, spaced

FLOOR_M = 1.15


def underframe(b: BodyMesh, design: Design, buffers: bool = True, plough: bool = True) -> float:
    """Returns where the body ends."""
    end = design.drawn_m / 2 - COUPLER_M
    b.slab((-end + 0.3, end - 0.3), 1.05, (1.0, FLOOR_M + 0.05), BLACK)
    for ahead, behind in pairwise(design.axles):
        if ahead.bogie_m != behind.bogie_m or not ahead.bogie_m:
            underframes.equipment(b, (behind.x_m + 1.0, ahead.x_m - 1.0), FLOOR_M)
    with b.both_ends():
        (couplings.buffers if buffers else couplings.knuckle)(b, end)
        couplings.hoses(b, end, (-0.6, -0.42, 0.6), 0.92)
        if b.middle:
            b.case((end - 0.6, end), (-1.12, 1.12), (0.7, 1.22), CASTING, 0.04)
        if plough:
            underframes.plough(b, end + 0.1, (0.17, 0.7))
    return end


def cab_sides(b: BodyMesh, shell: Hull, front: float, glass: Span, sill: float) -> None:
    """And the inside of the cab, whose windscreen comes down to `sill`."""
    with b.both_sides():
        windows.window(b, shell, (front - 0.95, front), glass, lean=(0, -0.2))
        windows.cab_door(b, shell, front - 1.55, (FLOOR_M + 0.1, glass[1] + 0.1), glass)
        panels.stencil(b, front - 2.5, shell.width_at(1.9), 1.98, 0.35)
        panels.warning(b, front - 2.25, shell.width_at(2.5), 2.5)
    interiors.cab(b, shell, sill, front - 2.05)


def _diesel_roof(b: BodyMesh, reach: float, z: float) -> None:
    for x in (-reach + 0.7, -reach + 2.1):
        roofs.fan(b, x, z - 0.06, 0.55)
    roofs.exhaust(b, reach * 0.3, z - 0.08)
    roofs.cover(b, (-reach + 3.1, reach * 0.3 - 0.5), 0.55, z)
    if b.close:
        roofs.cover(b, (reach * 0.3 + 0.5, reach - 0.6), 0.55, z - 0.02, NETTING)


def cab_unit(b: BodyMesh, design: Design) -> None:
    """A diesel with a bonnet ahead of each cab."""
    end = underframe(b, design)
    bands = [
        (0, LOWER, NOSE),
        (1.55, STRIPE, NOSE),
        (1.67, BODY, NOSE),
        (2.8, BODY, BODY),
        (3.5, ROOF, ROOF),
    ]
    rake = (
        (2.3, 0.0),
        (2.62, 0.14),
        (2.8, 0.55),
        (2.86, 1.35),
        (3.5, 1.6),
        (3.8, 1.9),
        (3.95, 2.5),
    )
    nose, section = End(rake, 0.55, True), arched(FLOOR_M, 3.4, 3.95, 1.38, 0.06)
    shell = Hull(b, (-end, end), section, bands, nose, nose, soft_m=0.2, lining=CAB_LINING)
    with b.both_ends():
        windows.windscreen(b, shell, [(-0.88, -0.36), (-0.28, 0.28), (0.36, 0.88)], (2.97, 3.42))
        lamps.cluster(b, shell, 1.6)
        lamps.lamp_on(b, shell, 0, 2.25, 0.13)
        cab_sides(b, shell, end - 2.15, (2.7, 3.3), 2.8)
        roofs.horns(b, end - 2.8, 3.9)
        with b.both_sides():
            panels.grille(b, shell, (end - 1.75, end - 0.85), (1.95, 2.5), BODY.shade(0.9))
            shell.label("number", end - 2.65, 2.2, 0.24)
    with b.both_sides():
        for x in spaced(-end + 4.6, end - 4.6, 1.7):
            panels.grille(b, shell, around(x, 1.35), (2.8, 3.25))
        panels.gutter(b, shell, (-end, end), 3.5, ROOF)
        shell.label("lettering", 0, 2.2, 0.4)
    _diesel_roof(b, end - 3.6, 3.95)


def hydraulic(b: BodyMesh, design: Design) -> None:
    """A smooth-sided diesel with a peaked roof over two deep windscreens."""
    end = underframe(b, design, plough=False)
    bands = [(0, LOWER, LOWER), (1.36, STRIPE, STRIPE), (1.4, BODY, BODY), (3.5, ROOF, ROOF)]
    rake = (
        (1.0, 0.14),
        (2.28, 0.0),
        (2.4, 0.16),
        (3.42, 0.36),
        (3.5, 0.17),
        (3.62, 0.22),
        (3.85, 0.6),
        (3.95, 1.3),
    )
    section = (
        (1.0, 1.27),
        (1.8, 1.38),
        (2.4, 1.38),
        (3.35, 1.29),
        (3.66, 1.1),
        (3.86, 0.75),
        (3.95, 0.3),
    )
    nose = End(rake, 0.3, True, PROW)
    shell = Hull(b, (-end, end), section, bands, nose, nose, soft_m=0.07, lining=CAB_LINING)
    with b.both_ends():
        shell.face((-0.74, 0.74), (1.42, 2.24), NOSE, 1, 0.1)
        windows.windscreen(b, shell, [(-0.87, -0.06), (0.06, 0.87)], (2.52, 3.32), rim=STEEL)
        if b.middle:
            b.case((end - 0.3, end + 0.0), (-0.52, 0.52), (1.72, 2.1), MASK, 0.04)
        b.mark("board", (end + 0.005, 0, 1.91), (1, 0, 0), 0.2)
        cab_sides(b, shell, end - 0.75, (2.52, 3.22), 2.52)
        with b.both_sides():
            lamps.lamp_on(b, shell, 0.58, 1.62, 0.085)
            lamps.lamp_on(b, shell, 0.84, 1.62, 0.06, tail=True)
            if b.close:
                access.grab_rail(
                    b,
                    shell.point(1, 0.15, 2.27),
                    shell.point(1, 0.85, 2.27),
                    (0.03, 0, 0.07),
                    STEEL,
                )
                b.case(around(end - 1.25, 0.98), (1.3, 1.392), around(2.05, 0.32), MASK, 0.01)
            shell.label("number", end - 1.25, 2.05, 0.18)
            for x in (end - 3.9, end - 5.1):
                panels.grille(b, shell, around(x, 1.05), (2.5, 3.22), BODY.shade(0.9))
        for x in (end - 3.7, end - 4.9):
            roofs.fan(b, x, 3.87, 0.5)
        roofs.exhaust(b, 1.3, 3.84, size=0.4)
        roofs.cover(b, (1.8, end - 5.7), 0.5, 3.93)
    with b.both_sides():
        for x in spaced(-end + 6, end - 6, 1.9):
            windows.window(b, shell, around(x, 0.9), (2.7, 3.2), rim=STEEL, clear=False)
        for x in spaced(-end + 3.2, end - 3.2, 1.5) if b.close else ():
            panels.hatch(b, shell, around(x, 1.35), (1.05, 1.32))
        panels.gutter(b, shell, (-end, end), 3.5, ROOF)
        shell.label("lettering", 0, 2.1, 0.36)


def hst(b: BodyMesh, design: Design) -> None:
    """A high-speed power car: a wedge at the front, and a gangway behind."""
    end = design.drawn_m / 2 - COUPLER_M
    gap, tip = min(abs(axle.x_m) for axle in design.axles) - 0.95, end + 0.35
    underframes.equipment(b, (-gap, gap), 1.05, 1.3, LOWER.shade(0.85))
    bands = [(0, LOWER, LOWER), (1.35, BODY, NOSE), (1.88, STRIPE, NOSE), (2.0, BAND, NOSE),
             (3.1, BODY, NOSE), (3.42, ROOF, NOSE), (3.75, ROOF, ROOF)]  # fmt: skip
    rake = (
        (1.0, 0.1),
        (1.38, 0.0),
        (1.8, 0.2),
        (2.35, 0.82),
        (3.3, 1.62),
        (3.68, 2.2),
        (3.85, 3.2),
    )
    section = (
        (1.0, 1.3),
        (1.5, 1.38),
        (2.3, 1.38),
        (3.25, 1.3),
        (3.55, 1.14),
        (3.76, 0.8),
        (3.85, 0.3),
    )
    shell = Hull(
        b, (-end + 0.05, tip), section, bands, End(rake, 0.55, True, BOWED), lining=CAB_LINING
    )
    chin = End(((0.25, 0.62), (0.6, 0.25), (1.0, 0.1)), 0.55, plan=BOWED)
    skirt = Hull(
        b, (end - 1.25, tip), ((0.25, 1.12), (0.6, 1.24), (1.0, 1.3)), [(0, LOWER, LOWER)], chin
    )
    shell.face((-0.8, 0.8), (2.36, 3.3), MASK, 1, 0.14, lean=(0.04, -0.04))
    windows.windscreen(b, shell, [(-0.7, 0.7)], (2.48, 3.18), taper=0.04)
    lamps.cluster(b, shell, 1.6, (0.34, 0.84))
    if b.middle:
        shell.face((-0.32, 0.32), (1.48, 1.72), LOUVRES.shade(0.6), 2, 0.04)
    if b.close:  # the cover of the emergency coupler
        b.beading(skirt.on_end((-0.4, 0.4), (0.5, 0.96), 0, 0.06), 0.012, BLACK)
    b.mark("number", shell.proud(0, 1.22, 0.05), (1, 0, 0), 0.13)
    couplings.gangway(b, -end - COUPLER_M, -1, (1.05, 3.25), 0.5)
    interiors.cab(b, shell, 2.48, tip - 4.0)
    with b.both_sides():
        shell.side((tip - 3.0, tip), (1.35, 3.42), NOSE, lean=(-1.3, 0))
        windows.window(b, shell, (tip - 2.85, tip - 1.6), (2.45, 3.05), lean=(0, -0.55))
        windows.cab_door(b, shell, tip - 3.45, (1.1, 3.2), (2.45, 3.05))
        for x in spaced(-end + 3.0, tip - 5.2, 2.0):
            panels.grille(b, shell, around(x, 1.7), (2.68, 3.08), BAND.shade(0.95))
            panels.seam(b, shell, x + 0.98, (1.02, 3.4))
        windows.window(b, shell, (-end + 0.6, -end + 1.1), (2.3, 3.0), clear=False)
        windows.door_outline(b, shell, (-end + 1.35, -end + 2.6), (1.1, 3.15))
        panels.gutter(b, shell, (-end, tip - 2.6), 3.43, ORANGE, 0.012)
        panels.warning(b, tip - 4.6, 1.38, 2.25)
        shell.label("lettering", -0.8, 2.33, 0.36)
        shell.label("number", tip - 5.0, 1.18, 0.2)
    _diesel_roof(b, end - 3.0, 3.85)
    roofs.aerial(b, tip - 3.5, 0.2, 3.82)
