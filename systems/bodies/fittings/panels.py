"""Grilles, hatches, seams and small signs."""

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.hull import Hull
from systems.bodies.paints import (
    BLACK,
    BODY,
    GRILLE,
    INK,
    RED,
    RUBBER,
    STEEL,
    WHITE,
    YELLOW,
    finished,
)
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Paint, Pattern

_WORDS = ((0.0, 0.3), (0.37, 0.52), (0.6, 1.0), (0.0, 0.18), (0.25, 0.7), (0.0, 0.45), (0.52, 0.85))


def grille(
    b: BodyMesh, hull: Hull, x: Span, z: Span, slats: Paint = GRILLE, netted: bool = False
) -> None:
    if b.close:
        pattern = Pattern.NETTED if netted else Pattern.LOUVRED
        b.beading(hull.side(x, z, finished(slats, pattern), 2, 0.03), 0.02, BODY.shade(0.92))
        bays = spaced(*x, 0.62)
        for at in bays[1:]:
            hull.side(around(at - (x[1] - x[0]) / len(bays) / 2, 0.03), z, slats.shade(0.9), 4)
    elif b.middle:
        hull.side(x, z, BLACK if b.near else slats.shade(0.6), 2)
        for height in spaced(*z, 0.13) if b.near else ():
            hull.side((min(x) + 0.03, max(x) - 0.03), around(height, 0.07), slats, 3)


def seam(b: BodyMesh, hull: Hull, x: float, z: Span) -> None:
    if b.near:
        hull.side(around(x, 0.012 if b.close else 0.022), z, RUBBER, 2)


def hatch(b: BodyMesh, hull: Hull, x: Span, z: Span) -> None:
    """A hinged door in a casing. It keeps the colours that are under it."""
    if not b.close:
        seam(b, hull, x[0], z)
        return
    b.beading(hull.on_side(x, z, -1, 0.035), 0.012, BLACK)
    for share in (0.12, 0.5, 0.88) if z[1] - z[0] > 1 else (0.22, 0.78):
        at = z[0] + share * (z[1] - z[0])
        y = hull.width_at(at)
        b.block(around(x[1], 0.035), (y, y + 0.022), around(at, 0.09), BODY.shade(0.8))
    at = z[0] + 0.58 * (z[1] - z[0])
    y = hull.width_at(at)
    b.block(around(x[0] + 0.08, 0.025), (y, y + 0.035), around(at, 0.12), STEEL)


def gutter(b: BodyMesh, hull: Hull, x: Span, z: float, paint: Paint, radius: float = 0.016) -> None:
    """Or any other strip along a side."""
    if b.close:
        y = hull.width_at(z)
        ends = max(x[0], hull.point(-1, 1, z)[0]), min(x[1], hull.point(1, 1, z)[0])
        b.pipe([(at, y, z) for at in ends], radius, paint, sides=4)


def stencil(b: BodyMesh, x: float, y: float, z: float, width: float = 0.5, rows: int = 3) -> None:
    """Lines of print, too small to read, from `z` down."""
    row = -1
    for start, end in _WORDS * 2 if b.close else ():
        row += not start
        if row < rows:
            words = x + width * (0.5 - start), x + width * (0.5 - end)
            b.patch(words, y + 0.006, around(z - 0.062 * row, 0.026), INK.shade(0.85), 3)


def warning(b: BodyMesh, x: float, y: float, z: float) -> None:
    """The sign for live wires."""
    if b.close:
        b.patch(around(x, 0.13), y + 0.008, around(z, 0.18), WHITE, 3)
        b.polygon(
            [
                (x + 0.055, y + 0.01, z - 0.01),
                (x - 0.055, y + 0.01, z - 0.01),
                (x, y + 0.01, z + 0.08),
            ],
            YELLOW,
            4,
        )
        b.patch(around(x, 0.1), y + 0.01, (z - 0.07, z - 0.035), RED, 4)


def chevrons(b: BodyMesh, x: float, y: Span, z: Span, way: int = 1, pitch: float = 0.36) -> None:
    """Warning stripes on the left half of a flat end."""
    rise = z[1] - z[0]
    for step in range(int((y[1] - y[0] + rise) / pitch) + 1) if b.near else ():
        low = y[0] - rise + step * pitch
        edges = []  # each of the stripe's two edges, as it runs up and out within the rectangle
        for start in (low + pitch / 2, low):
            ups = sorted({0, rise, *(min(max(side - start, 0), rise) for side in y)})
            edges.append([(x, min(max(start + up, y[0]), y[1]), z[0] + up) for up in ups])
        heights = [
            [z[0] + min(max(y[0] - low - pitch / 2, 0), rise)],
            [z[0] + min(y[1] - low, rise)],
        ]
        outline = [
            at for at in (*edges[0], *edges[1][::-1]) if heights[0][0] <= at[2] <= heights[1][0]
        ]
        if len(outline) > 2:
            b.polygon(outline[::way], BLACK, 3)
