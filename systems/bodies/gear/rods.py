"""Coupling rods and valve gear.

They are built with every crank pin at its axle, and the shader swings each point by its own throw.
"""

import math
from typing import NamedTuple

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.design import Axle
from systems.bodies.gear.wheels import LEFT, brake_shoe, leaf_spring
from systems.bodies.paints import BRASS, CASTING, IRON, NOSE, STEEL
from systems.render.geometry import around, quads_over
from systems.render.mesh import PIVOT, Linkage, Paint, Point

CRANK = 0.42  # its throw, as a share of the wheel's radius


class RodJoint(NamedTuple):
    at: Point
    swing: Point  # as `Linkage.ROD` has it


def _rod(b: BodyMesh, start: RodJoint, end: RodJoint, depth: float, paint: Paint = STEEL) -> None:
    with b.moving(Linkage.ROD, *start.swing):
        if not b.close:
            b.bar(start.at, end.at, depth, paint)[:, 2:, PIVOT] = end.swing
            return
        dx, _, dz = np.subtract(end.at, start.at) / math.dist(start.at, end.at)
        flute = 0.008 if depth > 0.08 else 0.022
        outline = (
            (-0.02, -0.5),
            (0.022, -0.5),
            (0.022, -0.28),
            (flute, -0.2),
            (flute, 0.2),
            (0.022, 0.28),
            (0.022, 0.5),
            (-0.02, 0.5),
            (-0.02, -0.5),
        )
        ring = np.array([(-dz * up * depth, out, dx * up * depth) for out, up in outline])
        b.quads(quads_over(np.array([ring + start.at, ring + end.at])), paint)[:, 2:, PIVOT] = (
            end.swing
        )
    for joint in (start, end):
        _boss(b, joint, depth * 0.85, paint)


def _boss(b: BodyMesh, joint: RodJoint, radius: float, paint: Paint) -> None:
    x, y, z = joint.at
    with b.moving(Linkage.ROD, *joint.swing):
        b.drum((x, y - 0.035, z), LEFT, 0.07, radius, paint)
        if b.close:
            b.drum((x, y - 0.11, z), LEFT, 0.165, radius * 0.5, BRASS if radius > 0.07 else IRON)


def coupling_rods(b: BodyMesh, drivers: list[Axle], y: float, paint: Paint) -> None:
    r = drivers[0].radius_m
    pins = [RodJoint((axle.x_m, y, r), (CRANK * r, CRANK * r, r)) for axle in drivers]
    _rod(b, pins[-1], pins[0], 0.1, paint)
    for pin in pins[1:-1] if b.close else pins if b.near else ():
        _boss(b, pin, 0.1, paint)


def outside_cranks(b: BodyMesh, drivers: list[Axle], face: float) -> None:
    """A shunter's frames and springs are outside its wheels, and its cranks outside those."""
    r, y = drivers[0].radius_m, face + 0.1
    coupling_rods(b, drivers, y + 0.24, NOSE)
    ends = drivers[-1].x_m - r - 1.0, drivers[0].x_m + r + 1.0
    b.block(ends, (y - 0.04, y), (r + 0.22, 1.42), CASTING.shade(0.85))
    for axle in drivers if b.near else ():
        x = axle.x_m
        b.plate(
            ((x - 0.22, r - 0.2), (x - 0.5, r + 0.23), (x + 0.5, r + 0.23), (x + 0.22, r - 0.2)),
            (y - 0.04, y),
            CASTING.shade(0.85),
        )
        with b.moving(Linkage.WHEEL, x, 0, r):
            web = (
                (-0.3, 0.17),
                (0.0, 0.16),
                (CRANK * r + 0.1, 0.08),
                (CRANK * r + 0.1, -0.08),
                (0.0, -0.16),
                (-0.3, -0.17),
                (-0.36, 0),
            )
            b.plate([(x + u, r + v) for u, v in web], (y + 0.1, y + 0.18), NOSE.shade(0.9))
        if b.close:
            b.case(around(x, 0.34), (y - 0.05, y + 0.09), around(r, 0.36), CASTING, 0.03)
            b.rod((x, y + 0.06, r), (x, y + 0.06, r + 0.4), 0.05, IRON)
            leaf_spring(b, x, y + 0.06, r + 0.38, 1.05)
            brake_shoe(b, axle, face, 1, r + 0.3)
    b.studs([(x, y, 1.36) for x in np.arange(ends[0] + 0.1, ends[1], 0.16)], LEFT, 0.018, CASTING)


def steam_motion(b: BodyMesh, drivers: list[Axle], face: float, crosshead_x: float) -> None:
    r, y = drivers[0].radius_m, face + 0.22
    throw, x, z = CRANK * r, crosshead_x, r + 0.1
    coupling_rods(b, drivers, face + 0.1, STEEL)
    crosshead = RodJoint((x, y, z), (throw, 0, r))
    main_pin = RodJoint((drivers[1].x_m, y, r), (throw, throw, r))
    _rod(b, crosshead, main_pin, 0.115)
    with b.moving(Linkage.ROD, *crosshead.swing):
        b.case(around(x, 0.3), (y - 0.1, y + 0.02), around(z, 0.3), STEEL.shade(0.8), 0.03)
        b.rod(crosshead.at, (x + 1.55, y - 0.03, z), 0.065, STEEL)
    for dz in (-0.17, 0.17):
        b.case(
            (x - 0.55, x + 1.2), (y - 0.09, y + 0.01), around(z + dz, 0.05), STEEL.shade(0.8), 0.01
        )
    if b.near:
        _walschaerts(b, main_pin, crosshead, y + 0.1)
    for axle in drivers:
        brake_shoe(b, axle, face, 1, r + 0.45)


def _walschaerts(b: BodyMesh, main_pin: RodJoint, crosshead: RodJoint, y: float) -> None:
    """The return crank, a quarter turn behind, rocks the link, which works the valve's rod."""
    (axle_x, _, r), (x, _, z), throw = main_pin.at, crosshead.at, main_pin.swing[0]
    link_x, valve_z, small = x - 0.75, z + 0.48, throw / 2

    def lagging(at_x: float, at_z: float, along: float, up: float = 0.0) -> RodJoint:
        return RodJoint((at_x, y, at_z), (along, up, -r))

    eccentric, foot = lagging(axle_x, r, small, small), lagging(link_x, r + 0.14, small)
    _rod(b, main_pin._replace(at=(axle_x + 0.01, y - 0.04, r)), eccentric, 0.075)
    _rod(b, eccentric, foot, 0.06)
    _rod(b, foot, lagging(link_x, valve_z + 0.12, -small / 2), 0.1)
    _rod(b, lagging(link_x, valve_z - 0.18, small / 3), lagging(x + 0.62, valve_z, small / 3), 0.05)
    drop = RodJoint((x + 0.45, y, z - 0.3), crosshead.swing)
    _rod(b, drop, lagging(x + 0.62, valve_z + 0.03, small / 3), 0.05)
    with b.moving(Linkage.ROD, small / 3, 0, -r):
        b.rod((x + 0.6, y - 0.06, valve_z), (x + 1.4, y - 0.1, valve_z), 0.045, STEEL)
    if b.close:
        arm = RodJoint((x, y, z - 0.3), crosshead.swing)
        _rod(b, arm, drop, 0.045)
        _rod(b, crosshead._replace(at=(x, y - 0.04, z)), arm, 0.06)
        bracket = (
            (link_x - 0.3, valve_z + 0.1, 1.46),
            (link_x, z - 0.05, 1.46),
            (link_x + 0.25, z - 0.22, 1.46),
        )
        b.girder(
            [(at, low, max(top, low + 0.1)) for at, low, top in bracket],
            (y - 0.3, y - 0.26),
            CASTING,
        )
