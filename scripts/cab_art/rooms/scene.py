"""A scene with few enough triangles to draw in the game, with its contact shadows as decals."""

from typing import NamedTuple

import numpy as np

from cab_art.frames import Lens, rounded
from cab_art.materials import MATERIALS
from cab_art.scene import SOLID, Scene
from game.formats import cab_rooms as kinds
from systems.render.geometry import grid_indexes

SMALL_M = 0.016
NAMES = list(MATERIALS)


class Piece(NamedTuple):
    """Each row of `vertices` is a position, a normal, a place in the lettering, edge and alpha."""

    vertices: np.ndarray
    triangles: np.ndarray
    material: int
    kind: int
    shell: bool = False


class RoomScene(Scene):
    def __init__(self, ahead):
        super().__init__(Lens(*ahead[:2], False), windows=False)
        self.pieces, self.walls, self.panes = [], [], []
        self.surfaces = np.zeros((0, 4))  # the planes that things may stand on

    def corner_steps(self, radius):
        return 6 if radius > 30 else 4 if radius > 12 else 2

    def bevel_steps(self, radius):
        return 2 if radius < 7 else 3

    def bend_steps(self, points):
        return 4 if points < 20 else 1

    def _grid(self, frame, points, normals, material, edges=0.0, uv=SOLID, into=None, alpha=1.0):
        grid = np.empty((*np.shape(points)[:2], 10))
        grid[..., :3], grid[..., 3:6] = frame.world(points), normals @ frame.axes
        grid[..., 6:8], grid[..., 8], grid[..., 9] = np.maximum(uv, 0), edges, alpha
        vertices = grid.reshape(-1, 10)
        if material == "shadow":
            kind = kinds.SHADE
        elif np.ndim(uv):
            kind = kinds.LETTERS
        else:
            kind = kinds.SMALL if np.ptp(vertices[:, :3], axis=0).max() < SMALL_M else kinds.SOLID
        triangles = grid_indexes(*grid.shape[:2]).reshape(-1, 3)
        self.pieces.append(Piece(vertices, triangles, NAMES.index(material), kind))

    def add_surface(self, frame):
        self.surfaces = np.vstack([self.surfaces, (*frame.axes[2], frame.axes[2] @ frame.origin)])

    def _stands(self, frame):
        parallel = self.surfaces[:, :3] @ frame.axes[2] > 0.999
        gaps_m = self.surfaces[:, 3] - self.surfaces[:, :3] @ frame.origin
        near = gaps_m[parallel & (np.abs(gaps_m) < 0.004)]
        return frame.move(z=near.max() / frame.unit + 0.35) if len(near) else None

    def _skirt(self, frame, outline, outward, height):
        """The shade round the foot of something, deepest below it."""
        if height < 3.5 or not (foot := self._stands(frame)):
            return
        reach = min(3 + 0.6 * height, 34) * (1 + outward @ (0.25, -0.6))[:, None]
        rings = [outline + outward * reach * share for share in (-0.1, 0.35, 1)]
        rings = np.pad([np.vstack([ring, ring[:1]]) for ring in rings], ((0, 0), (0, 0), (0, 1)))
        self.shade(foot, rings, np.array([[0.85], [0.32], [0]]))

    def shade(self, frame, points, alpha):
        self._grid(frame, points, np.array([0, 0, 1.0]), "shadow", alpha=alpha)

    def pierce(self, frame, corners, radius):
        wall = next(wall for wall in self.walls if wall.holds(frame))
        self.panes.append(wall.cut(frame, rounded(corners, radius)[0]))

    def rim(self, frame, corners, radius, profile, soften, material):
        if profile[0][1] <= 0 < profile[1][1]:
            outline, along = rounded(corners, radius, steps=3)
            outward = np.stack([along[:, 1], -along[:, 0]], 1)
            self._skirt(frame, outline + outward * profile[0][0], outward, profile[1][1])
        return super().rim(frame, corners, radius, profile, soften, material)

    def slab(self, frame, corners, material, top=4, bottom=0, radius=8, bevel=3):
        face, corners = frame.move(z=top), np.asarray(corners, float)
        x, y = corners.T
        corners = corners if x @ np.roll(y, -1) > y @ np.roll(x, -1) else corners[::-1]
        if top - bottom < 1.7 or (np.ptp(corners, axis=0).min() < 6 and top - bottom < 5):
            self._flat(face, corners, material, 1.0)
        else:
            super().slab(frame, corners, material, top, bottom, radius, bevel)
            if np.ptp(corners, axis=0).min() > 60 and not self._stands(frame.move(z=bottom)):
                self._flat(frame.move(z=bottom), rounded(corners, radius, steps=3)[0], material, -1)
        if np.ptp(corners, axis=0).min() > 30:
            self.add_surface(face)
        return face

    def _flat(self, frame, corners, material, way):
        edge = np.pad(np.vstack([corners, corners[:1]]), ((0, 0), (0, 1)))
        fan = np.stack([edge, np.broadcast_to(edge[:-1].mean(axis=0), edge.shape)])
        self._grid(frame, fan, np.array([0, 0, way]), material)

    def lathe(self, frame, profile, material, soften=2, sides=0):
        widest, tallest = np.max(profile, axis=0)
        sides = min(sides or 99, int(np.clip(5 + widest * 0.42, 6, 30)))
        if widest > 5 and profile[0][0] > 0 and profile[0][1] == 0:
            turn = np.linspace(0, 2 * np.pi, sides, endpoint=False)
            outward = np.stack([np.cos(turn), np.sin(turn)], 1)
            self._skirt(frame, outward * profile[0][0], outward, min(tallest, widest * 0.7))
        super().lathe(frame, profile, material, soften, sides)

    def drum(self, frame, radius, height, material, bevel=3, sides=0):
        if height < 1:
            turn = np.linspace(0, 2 * np.pi, sides or 16, endpoint=False)
            disc = radius * np.stack([np.cos(turn), np.sin(turn)], 1)
            self._flat(frame.move(z=height), disc, material, 1.0)
            return frame.move(z=height)
        return super().drum(frame, radius, height, material, bevel, sides)

    def ball(self, frame, radius, material):
        turn = np.linspace(0, 2 * np.pi, 15)[None, :, None]
        rise = np.linspace(-np.pi / 2, np.pi / 2, 10)[:, None, None]
        ring = np.cos(turn) * (1, 0, 0) + np.sin(turn) * (0, 1, 0)
        normals = ring * np.cos(rise) + np.sin(rise) * (0, 0, 1)
        self._grid(frame, normals * radius, normals, material)

    def tube(self, frame, path, radius, material, bend=30, sides=12):
        path = np.asarray(path, float)
        super().tube(
            frame, path, radius, material, bend, 4 if radius < 3.3 else 6 + 2 * (radius > 6)
        )
        long = np.ptp(path[:, :2], axis=0).max() > 120
        if long and radius > 4 and 0 <= path[:, 2].min() < 60 and (foot := self._stands(frame)):
            centres, along = rounded(path[:, :2] + 1e-3 * path[:, 2:], bend, False, 3)
            high = min(path[:, 2].max(), 40)
            aside = along[:, ::-1] * (1, -1) * (1.6 * radius + 0.35 * high)
            rows = [centres + np.multiply((0.15, -0.45), high) + aside * way for way in (-1, 0, 1)]
            self.shade(foot, np.pad(rows, ((0, 0), (0, 0), (0, 1))), np.array([[0], [0.6], [0]]))

    def hoop(self, frame, radius, thickness, material, start=0, end=360):
        turn = np.radians(np.linspace(start, end, 21 if radius < 60 else 29))
        path = np.stack([np.sin(turn), np.cos(turn), turn * 0], 1) * radius
        Scene.tube(self, frame, path, thickness, material, 0.01, 4 if thickness < 3.3 else 8)
