"""Couplers, buffers, hoses and gangways. `end` is the x of the headstock."""

from collections.abc import Sequence

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.paints import (
    BLACK,
    BODY,
    CASTING,
    GRILLE,
    IRON,
    ORANGE,
    RED,
    RUBBER,
    RUST,
    SALOON,
    STEEL,
    WHITE,
    YELLOW,
)
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Paint

COUPLER_M = 0.42  # from the headstock to the coupling face
COUPLER_HEIGHT_M, BUFFER_HEIGHT_M = 0.87, 1.05
ALONG = (1.0, 0.0, 0.0)


def knuckle(b: BodyMesh, end: float, reach: float = 1.2) -> None:
    """With its brake hose, and an uncoupling lever that can be reached from `reach` out."""
    z, face = COUPLER_HEIGHT_M, end + COUPLER_M
    if b.middle:
        b.case((end - 0.3, face - 0.15 * b.near), (-0.08, 0.08), around(z, 0.16), RUST)
    if not b.close:
        if b.near:
            b.slab((end + 0.2, face + 0.03), 0.16, around(z, 0.28), RUST)
            b.bar((end, 0.4, 1.0), (end + 0.3, 0.3, 0.5), 0.045, BLACK)
        return
    b.case((end - 0.2, end + 0.07), (-0.27, 0.27), around(z, 0.34), CASTING, 0.03)
    b.case((end + 0.14, face - 0.1), (-0.17, 0.17), around(z, 0.3), RUST, 0.06)
    b.case((face - 0.16, face + 0.05), (-0.19, -0.08), around(z, 0.27), RUST, 0.045)
    b.case((face - 0.02, face + 0.07), (-0.16, 0.03), around(z, 0.26), IRON, 0.04)
    b.case((face - 0.16, face - 0.01), (0.11, 0.2), around(z, 0.22), RUST, 0.04)
    b.drum((face - 0.07, -0.13, z - 0.17), (0, 0, 1), 0.36, 0.03, IRON)
    lever = [(end + 0.24, 0, z + 0.14), (end + 0.24, 0, z + 0.26), (end + 0.06, 0.1, z + 0.24)]
    lever += [(end + 0.06, reach, z + 0.24), (end + 0.08, reach, z - 0.08)]
    b.pipe(lever, 0.014, IRON, 0.05)
    brake_hose(b, end)


def brake_hose(b: BodyMesh, end: float, z: float = 0.92) -> None:
    """It meets the next car's under the coupler."""
    face = end + COUPLER_M
    b.pipe(
        [(end, 0.42, z), (end + 0.2, 0.4, z - 0.06), (face - 0.1, 0.22, 0.42), (face, 0, 0.42)],
        0.027,
        RUBBER,
        0.2,
    )
    b.drum((end - 0.02, 0.42, z), ALONG, 0.14, 0.042, IRON)
    b.rod((end + 0.07, 0.42, z + 0.05), (end + 0.07, 0.56, z + 0.09), 0.025, RED)
    b.case(around(face, 0.09), (-0.05, 0.05), (0.38, 0.46), IRON)


def hoses(b: BodyMesh, end: float, across: Sequence[float], z: float = 1.0) -> None:
    """Spare ones, which hang from their cocks."""
    for index, y in enumerate(across) if b.close else ():
        cock, drop = (YELLOW, WHITE, RED)[index % 3], 0.5 + 0.05 * (index % 2)
        path = [(end, y, z), (end + 0.2, y, z - 0.02), (end + 0.24, y, z - drop + 0.12)]
        b.pipe([*path, (end + 0.12, y, z - drop)], 0.021, RUBBER, 0.14)
        b.drum((end, y, z), ALONG, 0.1, 0.035, cock)
        b.case(around(end + 0.11, 0.07), around(y, 0.06), around(z - drop, 0.08), cock)


def jumper(b: BodyMesh, end: float, y: Span, z: float, sag: float = 0.5) -> None:
    """A control cable between two sockets."""
    if b.close:
        loop = [(end + 0.07, y[0], z), (end + 0.16, y[0], z - sag), (end + 0.16, y[1], z - sag)]
        b.pipe([*loop, (end + 0.07, y[1], z)], 0.022, RUBBER, 0.25)
        for at in y:
            b.case((end - 0.05, end + 0.13), around(at, 0.13), around(z, 0.16), ORANGE, 0.035)


def buffers(b: BodyMesh, end: float) -> None:
    """With a hook and a screw coupling."""
    z, face = BUFFER_HEIGHT_M, end + COUPLER_M
    if not b.middle:
        return
    with b.both_sides():
        at = (end, 0.87, z)
        if b.close:
            b.case((end - 0.2, end + 0.035), around(0.87, 0.32), around(z, 0.3), CASTING)
            corners = [(end + 0.035, 0.87 + u, z + v) for u in (-0.12, 0.12) for v in (-0.11, 0.11)]
            b.studs(corners, ALONG, 0.022, IRON)
            b.lathe(at, ALONG, ((0, 0.13), (0.06, 0.105), (0.22, 0.1), (0.23, 0.06)), CASTING, 10)
            b.rod(at, (face - 0.04, 0.87, z), 0.14, STEEL)
            head = ((0.33, 0.05), (0.37, 0.22), (0.395, 0.225), (0.41, 0.13), (COUPLER_M, 0))
            b.lathe(at, ALONG, head, IRON, 14)
            b.pipe(
                [(end + 0.14, 0.04, z), (end + 0.3, 0.04, z - 0.1), (face, 0.03, z - 0.12)],
                0.02,
                RUST,
                0.1,
            )
        else:
            b.lathe(at, ALONG, ((-0.2, 0.1), (0.37, 0.08), (0.38, 0.22), (COUPLER_M, 0)), IRON, 10)
    if b.close:
        b.case((end - 0.2, end + 0.03), (-0.16, 0.16), around(z, 0.28), CASTING)
        hook = [
            (end, 0, z),
            (end + 0.13, 0, z - 0.06),
            (end + 0.27, 0, z),
            (end + 0.2, 0, z + 0.11),
        ]
        b.pipe(hook, 0.035, IRON, 0.06)
        b.rod((face - 0.04, 0, z - 0.1), (face - 0.04, 0, z - 0.42), 0.03, RUST)
        brake_hose(b, end)
    elif b.near:
        b.bar((end - 0.2, 0, z), (face, 0, z - 0.1), 0.1, IRON)


def centre_coupler(b: BodyMesh, end: float, z: float = COUPLER_HEIGHT_M) -> None:
    """A multiple unit's, which joins its air and wiring too."""
    face = end + COUPLER_M
    if b.middle:
        b.rod((end - 0.6, 0, z), (face - 0.1, 0, z), 0.17, IRON)
    if b.near:
        b.case((face - 0.2, face), (-0.21, 0.21), around(z, 0.26), GRILLE, 0.04)
    if b.close:
        b.lathe((face, 0.1, z), ALONG, ((0, 0.085), (0.1, 0.04), (0.11, 0)), STEEL, 8)
        b.disc((face + 0.003, -0.1, z), ALONG, 0.085, BLACK)
        b.case((face - 0.28, face - 0.02), (-0.24, 0.24), (z - 0.28, z - 0.14), CASTING, 0.03)
        with b.both_sides():
            b.pipe(
                [(end - 0.2, 0.45, z), (end + 0.05, 0.4, z - 0.4), (face - 0.25, 0.2, z - 0.2)],
                0.022,
                RUBBER,
                0.2,
            )


def gangway(b: BodyMesh, x: float, way: int, z: Span, depth: float = 0.32) -> None:
    """Bellows that end at `x`, and the door in them that shows at the end of a train."""
    panels: tuple[tuple[float, Span, Paint], ...] = (
        (0.5, (z[0] + 0.08, z[1] - 0.1), GRILLE.shade(0.7)),
        (0.38, (z[0] + 0.15, z[1] - 0.22), BODY),
        (0.22, (z[1] - 1.05, z[1] - 0.4), SALOON),
    )
    b.slab((x - way * depth, x), 0.62, z, RUBBER)
    for layer, (y, (low, high), paint) in enumerate(panels, 1) if b.middle else ():
        at, y = x + way * 0.004 * layer, way * y
        b.quads([(at, -y, low), (at, y, low), (at, y, high), (at, -y, high)], paint, layer)
    for at in spaced(x - way * depth, x, 0.08) if b.close else ():
        fold = [(at, -0.62, z[0]), (at, -0.62, z[1]), (at, 0.62, z[1]), (at, 0.62, z[0])]
        b.pipe(fold, 0.035, RUBBER, 0.1, 4)
    if b.middle:
        b.case((x - way * 0.7, x + way * 0.02), (-0.15, 0.15), (z[0] - 0.25, z[0] - 0.02), IRON)
    for y in (-0.85, 0.8, 0.95) if b.close else ():
        loop = [(x - way * depth, y, z[0] + 0.2), (x - way * 0.15, y, z[0] - 0.3)]
        b.pipe([*loop, (x, y, z[0] - 0.32)], 0.022, RUBBER, 0.2)
