"""What is seen through the windows of a hollow hull."""

from collections.abc import Sequence

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.hull import Hull
from systems.bodies.paints import CAB_LINING, SALOON_LINING, indoors
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Linkage, Paint, Pattern, Point

DIM = 0.05  # the light in a cab after dark
CARPET, POLE, TABLE = indoors("#4a4a50"), indoors("#e2b92a"), indoors("#b9b2a2")
HEADREST, STRIP_LIGHT = (
    indoors("#e4e2da"),
    Paint("#fff6e0", glow=0.5, lamp=1.2, pattern=Pattern.INDOORS),
)
DESK, CAB_SEAT = indoors("#34383c", DIM), indoors("#2a3550", DIM)
CLOTHES = Paint("#fff", lamp=0.55, pattern=Pattern.CLOTHES)
VEST, UNIFORM = indoors("#f07a1c", 0.12), indoors("#a9c2de", 0.12)
_HEAD = ((-0.17, 0.045), (-0.1, 0.05), (-0.06, 0.078), (0.03, 0.09), (0.09, 0.065), (0.12, 0.0))
_HAIR = ((-0.03, 0.085), (0.05, 0.1), (0.115, 0.07), (0.14, 0.0))
UP = (0.0, 0.0, 1.0)


def person(b: BodyMesh, eye: Point, way: int, coat: Paint, sleeves: Paint, reach: float) -> None:
    """Sitting, with the hands `reach` ahead."""
    x, y, z = eye
    skin, hair = indoors("#d2a183", coat.lamp), indoors("#3d2f26", coat.lamp)
    b.lathe(eye, UP, _HEAD, skin, 5)
    b.lathe((x - way * 0.025, y, z), UP, _HAIR, hair, 5)
    b.case(around(x - way * 0.03, 0.23), around(y, 0.38), (z - 0.72, z - 0.15), coat, 0.08)
    b.block(
        (x, x + way * 0.48), around(y, 0.32), (z - 0.76, z - 0.62), indoors("#2b303c", coat.lamp)
    )
    for side in (y - 0.21, y + 0.21):
        arm = [(x - way * 0.03, side, z - 0.2), (x + way * 0.08, side, z - 0.5)]
        b.pipe(
            [*arm, (x + way * reach, (side + y) / 2, z - 0.72 + reach / 2)], 0.048, sleeves, sides=4
        )


def crew(b: BodyMesh, eye: Point, way: int = 1, either_end: bool = False) -> None:
    """There while this end leads, or with `either_end` while the vehicle does."""
    with b.moving(Linkage.DRIVER, either_end):
        person(b, eye, way, VEST, UNIFORM, 0.5)
        x, y, z = eye
        for side in (-0.034, 0.034):
            b.box((x + way * 0.082, y + side, z + 0.012), (0.02, 0.024, 0.014), DESK)


def cab(
    b: BodyMesh, hull: Hull, sill: float, back_x: float | None = None, either_end: bool = False
) -> None:
    """The desk under a windscreen, two seats and the driver, with a wall at `back_x`."""
    if not hull.hollow:
        return
    eye_z = sill + 0.42
    screen, floor = hull.point(1, 0.6, sill + 0.3)[0], eye_z - 1.25
    x, y = screen - 0.8, 0.5 * hull.width_at(sill)
    hull.shelf(sill - 0.06, screen - 0.42, DESK)
    b.slab((screen - 0.44, screen - 0.4), hull.width_at(sill) * 0.8, (floor, sill - 0.06), DESK)
    b.case((screen - 0.42, screen - 0.2), around(y, 0.7), (sill - 0.1, sill + 0.08), DESK, 0.04)
    b.level(
        (hull.x[0] + 0.05 if back_x is None else back_x, screen - 0.4),
        around(0, 3.6 * y),
        floor,
        DESK,
    )
    with b.both_sides():
        b.case(around(x - 0.22, 0.12), around(y, 0.48), (eye_z - 0.8, eye_z - 0.15), CAB_SEAT, 0.05)
        b.case(around(x - 0.21, 0.1), around(y, 0.26), (eye_z - 0.13, eye_z + 0.08), CAB_SEAT, 0.04)
        b.case((x - 0.25, x + 0.25), around(y, 0.48), (eye_z - 0.9, eye_z - 0.76), CAB_SEAT, 0.05)
    crew(b, (x, y, eye_z), 1, either_end)
    if back_x is not None:
        hull.bulkhead(back_x, CAB_LINING)
        b.slab((back_x, back_x + 0.03), 0.28, (floor, eye_z + 0.3), CAB_LINING.shade(0.7))


def saloon(b: BodyMesh, hull: Hull, x: Span, floor: float, ceiling: float) -> None:
    """The floor and the lights."""
    if hull.hollow:
        y = hull.width_at(floor) - 0.02
        b.level(x, (-y, y), floor, CARPET)
        with b.both_sides():
            b.block((x[0] + 0.4, x[1] - 0.4), (0.35, 0.5), (ceiling - 0.04, ceiling), STRIP_LIGHT)


def bays(
    b: BodyMesh, places: Sequence[float], pitch: float, y: float, floor: float, cloth: Paint,
    high: bool,
) -> None:  # fmt: skip
    """Seats that face each other at each window of the left side. `high` ones have tables."""
    top, across = floor + (1.3 if high else 1.08), (y - 1.0, y - 0.06)
    with b.repeated(places):
        for way in (1, -1):
            back = -way * (pitch / 2 - 0.07)
            b.case(around(back, 0.13), across, (floor + 0.3, top), cloth, 0.05)
            b.block((back, back + way * 0.5), across, (floor + 0.32, floor + 0.46), cloth)
            for seat in spaced(*across, 0.47) if high else ():
                b.block(around(back, 0.145), around(seat, 0.28), (top - 0.26, top - 0.04), HEADREST)
            with b.moving(Linkage.PASSENGER, 0.3 + 0.17 * way):
                person(b, (back + way * 0.22, y - 0.3, floor + 1.24), way, CLOTHES, CLOTHES, 0.3)
        if high:
            b.block(around(0, 0.5), across, (floor + 0.72, floor + 0.76), TABLE)


def bench(b: BodyMesh, x: Span, y: float, floor: float, cloth: Paint) -> None:
    """Seats with their backs to the left side."""
    b.case(x, (y - 0.22, y - 0.1), (floor + 0.35, floor + 0.85), cloth, 0.04)
    b.block(x, (y - 0.62, y - 0.1), (floor, floor + 0.42), cloth)
    with b.repeated(spaced(*x, 0.85)), b.moving(Linkage.PASSENGER, 0.4):
        eye = (0, y - 0.36, floor + 1.18)
        b.lathe(eye, UP, _HEAD, indoors("#d2a183"), 5)
        b.lathe((0, eye[1] + 0.025, eye[2]), UP, _HAIR, indoors("#3d2f26"), 5)
        b.case(around(0, 0.46), around(eye[1], 0.24), (floor + 0.4, eye[2] - 0.15), CLOTHES, 0.09)


def vestibule(b: BodyMesh, x: Span, y: float, z: Span) -> None:
    """Screens and poles on each side of a doorway."""
    for at in x:
        b.block(around(at, 0.04), (y - 0.7, y - 0.08), (z[0], z[0] + 1.0), SALOON_LINING.shade(0.8))
        b.rod((at, y - 0.7, z[0]), (at, y - 0.7, z[1]), 0.04, POLE)
