"""What staff stand on and hold."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.paints import IRON, NETTING
from systems.render.geometry import Span, around, spaced
from systems.render.mesh import Paint, Point


def grab_rail(b: BodyMesh, start: Point, end: Point, out: Point, paint: Paint) -> None:
    """It stands `out` from two points of a wall. Short ones show only from close by."""
    first, last = (tuple(np.add(at, out)) for at in (start, end))
    if b.close:
        b.pipe([start, first, last, end], 0.015, paint, 0.04)
    elif b.near and np.abs(np.subtract(end, start)).max() > 0.9:
        b.bar(first, last, 0.03, paint)


def ladder(b: BodyMesh, x: float, y: float, z: Span, paint: Paint, width: float = 0.4) -> None:
    if not b.near:
        return
    rear, front = around(x, width)
    for edge in (rear, front):
        if b.close:
            b.block(around(edge, 0.018), around(y, 0.06), z, paint)
        else:
            b.bar((edge, y, z[0]), (edge, y, z[1]), 0.035, paint)
    for height in spaced(z[0] - 0.15, z[1], 0.36):
        if b.close and height < 1.2:
            b.block((rear, front), (y - 0.1, y + 0.05), around(height, 0.03), paint)
        else:
            b.rod((rear, y, height), (front, y, height), 0.03, paint)


def end_ladder(b: BodyMesh, x: float, y: Span, z: Span, paint: Paint) -> None:
    if b.close:
        for edge in y:
            b.block(around(x, 0.05), around(edge, 0.018), z, paint)
        for height in spaced(*z, 0.36):
            b.rod((x, y[0], height), (x, y[1], height), 0.026, paint)


def stirrup(b: BodyMesh, x: float, y: float, z: Span, paint: Paint) -> None:
    """A shunter's step."""
    if b.close:
        loop = [(x - 0.2, y, z[1]), (x - 0.17, y, z[0]), (x + 0.17, y, z[0]), (x + 0.2, y, z[1])]
        b.pipe(loop, 0.018, paint, 0.03, 4)


def railing(b: BodyMesh, path: Sequence[Point], deck: float, paint: Paint) -> None:
    """A handrail through `path`, on posts that stand on `deck`."""
    if b.close:
        b.pipe(
            [(*path[0][:2], deck - 0.15), *path, (*path[-1][:2], deck - 0.15)],
            0.019,
            paint,
            0.12,
            8,
        )
    for start, end in pairwise(path) if b.middle else ():
        count = max(1, round(float(np.linalg.norm(np.subtract(end, start))) / 1.5))
        posts = np.linspace(start, end, count + 1)
        if not b.close:
            b.bar(start, end, 0.04, paint)
        for x, y, z in posts[1:-1] if b.close else posts if b.near else ():
            b.rod((x, y, deck - 0.1), (x, y, z), 0.035, paint)
            if b.close:
                b.case(around(x, 0.08), around(y, 0.06), around(z, 0.06), paint)
                b.block(around(x, 0.09), around(y, 0.09), (deck - 0.02, deck + 0.05), paint)


def chain(b: BodyMesh, x: float, half_width: float, z: float) -> None:
    """Across the gap in an end's railing."""
    if b.close:
        b.pipe([(x, -half_width, z), (x, 0, z - 0.22), (x, half_width, z)], 0.011, IRON, 0.3, 4)


def walkway(b: BodyMesh, x: Span, y: Span, z: float) -> None:
    """Of open grating."""
    if b.middle:
        b.block(x, y, (z - 0.04, z), NETTING.shade(1.25))


def brake_wheel(b: BodyMesh, at: Point, paint: Paint) -> None:
    """A handbrake's wheel, facing the front."""
    x, y, z = at
    if b.close:
        angles = np.linspace(0, 2 * np.pi, 19)
        rim = [(x + 0.05, y + 0.26 * np.cos(a), z + 0.26 * np.sin(a)) for a in angles]
        b.pipe(rim, 0.018, paint)
        for tip in rim[:-1:3]:
            b.rod(at, tip, 0.024, paint)
        b.case((x - 0.14, x + 0.01), around(y, 0.26), (z - 0.26, z + 0.12), IRON, 0.05)
        b.rod((x - 0.07, y, z - 0.2), (x - 0.07, y, 1.0), 0.025, IRON)
    elif b.near:
        b.lathe(at, (1, 0, 0), ((0.0, 0.27), (0.04, 0.27), (0.04, 0.22)), paint, 8)
        for spoke in ((0, 0.24, 0), (0, 0, 0.24)):
            b.bar(tuple(np.subtract(at, spoke)), tuple(np.add(at, spoke)), 0.035, paint)
