"""The blades of points, which slide over when the points are thrown."""

import math
from dataclasses import dataclass
from itertools import compress

import esper
import numpy as np

from components.columns import Table
from components.route import THROW_S, Points
from systems.render.drawable import Drawable
from systems.render.glance import GLANCE_M
from systems.render.mesh import Mesh, Paint
from systems.render.solids import draw_solid, solid_drawable
from systems.render.stage import View
from systems.scenery.land import Land, beside
from systems.scenery.streaming import SceneryStreaming
from systems.scenery.trackwork import BLADE_M, HEAD_M, diverging_side, rail
from systems.track.geometry import place_of_end
from systems.track.junctions import Turnout, turnouts_of

THROW_M = 0.16
MACHINE_M = 1.35  # from the rail


@dataclass
class Switch:
    """Each piece turns about an upright: from one angle with the points normal, to another."""

    pieces: list[tuple[Drawable, Table, float, float]]
    position: float  # 0 normal, 1 reversed


class Blades:
    def __init__(self, surroundings: SceneryStreaming) -> None:
        self._surroundings = surroundings
        self._land: Land | None = None
        self._points: list[tuple[Points, Turnout]] = []
        self._toes = np.zeros((0, 3))
        self.switches: dict[int, Switch] = {}  # for the points that are near

    def forget(self, _: object = None) -> None:
        self._land = None

    def _near(self, view: View) -> list[tuple[Points, Turnout, Switch]]:
        land = self._surroundings.land
        if land is not self._land:
            self._land, self.switches = land, {}
            self._points = [
                (points, turnout)
                for _, points in esper.get_component(Points)
                for turnout in turnouts_of(points.junction)
            ]
            segments, sides = np.divmod(np.array([t.toe for _, t in self._points], int), 2)
            offsets_m = sides * land.route.segments["length_m"][segments]
            self._toes = land.tracks.poses(segments, offsets_m)[:, :3]
        ranges = np.abs(self._toes - view.eye).max(axis=1, initial=0)
        near = np.flatnonzero(ranges < view.preset.rail_reach_m + GLANCE_M).tolist()
        self.switches = {n: self.switches.get(n) or self._build(view, land, n) for n in near}
        seen = view.visible(self._toes[near], 2 * BLADE_M).tolist()
        return [(*self._points[n], self.switches[n]) for n in compress(near, seen)]

    def draw(self, view: View) -> None:
        step = view.frame.dt_s / THROW_S
        for points, turnout, switch in view.kept(self._near):
            wanted = (points.lie == turnout.lie) - switch.position
            switch.position += min(max(wanted, -step), step)
            for drawable, pivot, normal, reverse in switch.pieces:
                draw_solid(view, drawable, pivot, normal + (reverse - normal) * switch.position)

    def _build(self, view: View, land: Land, number: int) -> Switch:
        (points, turnout), context = self._points[number], view.stage.context
        side, pieces = diverging_side(land.route, turnout), []
        gauge_m = land.route.gauge_of(land.route.segments["track"][turnout.toe >> 1])
        for leg, hand in ((turnout.normal, side), (turnout.reverse, -side)):
            poses, length_m = _blade_poses(land, leg)
            middle_m = hand * (gauge_m + HEAD_M) / 2
            heel = beside(poses, middle_m)[-1, 0]
            poses[:, :3] -= heel
            heads = np.linspace(0.25, 1.0, len(poses)) * HEAD_M
            opened = hand * THROW_M / length_m
            angles = (0.0, opened) if leg == turnout.normal else (opened, 0.0)
            pieces.append((solid_drawable(context, rail(poses, middle_m, heads)), heel, *angles))
        if land.route.segments["street"][turnout.toe >> 1]:  # its motor is under the road
            return Switch(pieces, float(points.lie == turnout.lie))
        toe = _blade_poses(land, turnout.normal)[0][:1]
        foot, heading = beside(toe, -side * (gauge_m / 2 + MACHINE_M))[0, 0], toe[0, 3]
        machine, target = _machine()
        pieces.append((solid_drawable(context, machine.vertices()), foot, heading, heading))
        turned = heading + math.pi / 2
        pieces.append((solid_drawable(context, target.vertices()), foot, heading, turned))
        return Switch(pieces, float(points.lie == turnout.lie))


def _blade_poses(land: Land, leg: int) -> tuple[Table, float]:
    """From the blade's tip to its heel, and its length."""
    segment, tip_m, way = place_of_end(land.route, leg)
    length_m = min(BLADE_M, float(land.route.segments["length_m"][segment]))
    poses = land.poses(segment, tip_m + way * np.linspace(0, length_m, 4))
    if way < 0:
        poses[:, 3] += math.pi
        poses[:, 4:] *= -1
    return poses, length_m


def _machine() -> tuple[Mesh, Mesh]:
    """The motor, and its target: green along the line when normal, and yellow when reversed."""
    machine, target = Mesh(), Mesh()
    machine.box((0, 0, -0.25), (1.1, 0.45, 0.55), Paint("#9ea3a2"), underside=False)
    target.box((0, 0, 0.2), (0.04, 0.04, 0.5), Paint("#222"))
    target.box((0, 0, 0.55), (0.03, 0.32, 0.3), Paint("#2f9c58", glow=0.1))
    target.box((0, 0, 0.55), (0.32, 0.03, 0.3), Paint("#f0c020", glow=0.1))
    return machine, target
