"""The rain and wipers of a room's panes, which `Windscreen` has side by side, in millimetres."""

import math

import numpy as np

from systems.cab.art import Layer, Sprite
from systems.cab.layout import Wiper
from systems.cab.room import Mount, Pane, Points
from systems.cab.sight import NEAR_M, Sight
from systems.cab.windscreen import ARM_WIDTH, Windscreen, wiper_picture
from systems.render.geometry import unit

PITCH_MM = 8000  # from one pane to the next
CELL_MM = 24
FURTHEST_M = 3.0  # drops on a pane beyond this would be too small to see
ARM_PX = 400
OUTSIDE_M = 0.02  # of a wiper, from its pane


class RoomGlass:
    def __init__(self, panes: list[Pane], eye: Points) -> None:
        mounts = [pane.mount for pane in panes]
        self._corners = np.reshape([mount.at(-1.0, -1.0) for mount in mounts], (-1, 3))
        self._axes = unit(np.reshape([mount[1:3] for mount in mounts], (-1, 2, 3))) / 1000
        self._outward = [mount.outward for mount in mounts]
        wipers, cells = [], [np.zeros((0, 2))]
        for index, (mount, own) in enumerate(panes):
            wipers += [Wiper(x + index * PITCH_MM, *rest) for x, *rest in own]
            range_m = float(np.linalg.norm(mount.middle - eye))
            # The driver's own screen takes most of the drops.
            step = CELL_MM * range_m * (0.7 if own else 1.5)
            width, height = (min(2000 * np.linalg.norm(s), PITCH_MM / 2) for s in mount[1:3])
            if range_m < FURTHEST_M and step > 1:
                grid = np.mgrid[0:width:step, 0:height:step].reshape(2, -1).T
                cells.append(grid + np.array((index * PITCH_MM, 0)))
        self.windscreen = Windscreen(wipers, np.concatenate(cells), CELL_MM, 1.15)
        self._arm = [Layer(Sprite(wiper_picture(ARM_PX)))]

    def drops(self, sight: Sight) -> Points:
        """Rows of x, y and radius in pixels, and how far each is drawn out."""
        drops = self.windscreen.drops[self.windscreen.drops[:, 2] > 0]
        panes = np.floor(drops[:, 0] / PITCH_MM + 0.25).astype(int)
        within = drops[:, :2] - np.outer(panes, (PITCH_MM, 0))
        points = self._corners[panes] + (within[:, :, None] * self._axes[panes]).sum(axis=1)
        drops[:, :2], depths = sight.project(points)
        drops[:, 2] *= sight.focal_px / 1000 / np.maximum(depths, NEAR_M)
        return np.asarray(drops[depths > 4 * NEAR_M])

    def arms(self) -> list[tuple[Mount, list[Layer]]]:
        found = []
        for wiper in self.windscreen.wipers:
            pane, angle = math.floor(wiper.x / PITCH_MM + 0.25), self.windscreen.angle_of(wiper)
            sin, cos = math.sin(math.radians(angle)), math.cos(math.radians(angle))
            half, x = wiper.length / 2, wiper.x - pane * PITCH_MM
            flat = [(x + sin * half, wiper.y - cos * half), (cos, sin), (-sin * half, cos * half)]
            middle, across, down = np.array(flat) @ self._axes[pane]
            middle += self._corners[pane] - self._outward[pane] * OUTSIDE_M
            found.append((Mount(middle, across * half * ARM_WIDTH, down), self._arm))
        return found
