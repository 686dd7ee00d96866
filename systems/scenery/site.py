"""What a builder is given, and what it fills. Both are relative to the middle of a square."""

import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from components.columns import Table
from components.scenery import Prop
from components.view import Vector
from systems.render.mesh import Mesh, Vertices, placed
from systems.scenery.chords import REACH_M
from systems.scenery.cover import CoverSample
from systems.scenery.gauge import fouling_triangles
from systems.scenery.kinds import KINDS, Kind
from systems.scenery.land import beside
from systems.scenery.squares import Square
from systems.scenery.terrain import Terrain

TRACK_CLEAR_M, PLATFORM_CLEAR_M = 4.5, 7.0  # from a track's centre to the edge of any thing
MESHES = ("solids", "buildings", "roads", "details", "rails")


class Board(NamedTuple):
    """Lettering on a rectangle: its corners anticlockwise from the bottom left."""

    corners: Table
    text: str
    ink: str
    ground: str
    glow: float = 0.0


class Placement(NamedTuple):
    """Where something stands in the world, and the way that it faces."""

    foot: list[float]
    facing: float

    def point(self, own: Vector) -> Vector:
        """In the world, from ahead, left and up."""
        cos, sin, (x, y, z) = math.cos(self.facing), math.sin(self.facing), self.foot
        return x + own[0] * cos - own[1] * sin, y + own[0] * sin + own[1] * cos, z + own[2]


@dataclass
class TileWorks:
    solids: Mesh = field(default_factory=Mesh)  # which sink away at the edge of sight
    buildings: Mesh = field(default_factory=Mesh)  # which give way to the next level's instead
    roads: Mesh = field(default_factory=Mesh)  # for `roads.glsl`, as buildings are for `facades`
    details: Mesh = field(default_factory=Mesh)  # too small to see from far off
    rails: Mesh = field(default_factory=Mesh)  # and smaller still
    ballast: list[Table] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)
    wires: list[Table] = field(default_factory=list)  # pairs of ends: x, y, z and thickness
    lamps: list[Table] = field(default_factory=list)  # that have a halo after dark
    plants: list[Table] = field(default_factory=list)  # rows of `sprites`
    grass: list[Table] = field(default_factory=list)
    props: list[Prop] = field(default_factory=list)  # in the world's own axes
    gates: dict[Any, list[Placement]] = field(default_factory=dict)  # of each level crossing

    @property
    def pieces(self) -> int:
        """Goes up whenever something is built, apart from props."""
        meshes = self.solids.pieces + self.buildings.pieces + self.details.pieces
        lists: list[list[Any]] = [self.ballast, self.boards, self.wires, self.plants, self.grass]
        return meshes + self.rails.pieces + sum(map(len, lists))

    def string(self, points: Table, thickness_m: float) -> None:
        """A wire through some points."""
        self.struts(points[:-1], points[1:], thickness_m)

    def struts(self, starts: Table, ends: Table, thickness_m: float) -> None:
        pairs = np.full((len(starts), 2, 4), thickness_m, np.float32)
        pairs[:, 0, :3], pairs[:, 1, :3] = starts, ends
        self.wires.append(pairs)

    def board(self, at: Any, facing: float, size: Any, *lettering: Any) -> None:
        """Upright, and read from the direction `facing`."""
        out = np.array((math.cos(facing), math.sin(facing), 0.0))
        right, up = np.array((-out[1], out[0], 0.0)) * size[0] / 2, np.array((0, 0, size[1] / 2))
        corners = at + out * 0.05 + np.array((-right - up, right - up, right + up, up - right))
        self.boards.append(Board(corners, *lettering))

    def absorb(self, other: "TileWorks", shift: Vector = (0.0, 0.0, 0.0)) -> None:
        def moved(rows: Table) -> Table:
            if any(shift):
                rows = np.array(rows)
                rows[..., :3] += shift
            return rows

        for name in MESHES:
            if getattr(other, name).pieces:
                getattr(self, name).add(moved(getattr(other, name).vertices()))
        for name in ("ballast", "wires", "lamps", "plants", "grass"):
            getattr(self, name).extend(map(moved, getattr(other, name)))
        self.boards += [board._replace(corners=moved(board.corners)) for board in other.boards]
        self.props += other.props
        self.gates.update(other.gates)


@dataclass(frozen=True, eq=False)
class SiteInputs:
    """All that the scenery depends on. A change builds again each tile that it touches."""

    terrain: Terrain
    kinds: Mapping[str, Kind] = field(default_factory=lambda: KINDS)
    placed: Table = field(default_factory=lambda: np.zeros((0, 3)))  # by hand: x, y and radius
    detail: int = 0
    density: float = 1.0
    seed: int = 1
    wired: bool = False  # everywhere, whatever the route says
    imperial: bool = False


class TileSite:
    def __init__(self, inputs: SiteInputs, square: Square) -> None:
        self.inputs, self.terrain, self.land = inputs, inputs.terrain, inputs.terrain.land
        self.route, self.kinds, self.detail = self.land.route, inputs.kinds, inputs.detail
        self.density, self.seed = inputs.density, inputs.seed
        self.wired, self.imperial = inputs.wired, inputs.imperial
        self.square, self.level, self.size_m = square, square.level, square.size_m
        self.origin, self.bounds = square.origin, square.bounds
        circles = inputs.placed - self.origin
        near = np.abs(circles[:, :2]).max(axis=1) < self.size_m + circles[:, 2]
        self._taken = [circles[near]]

    def rng(self, name: str) -> np.random.Generator:
        numbers = (number & 0xFFFFFFFF for number in self.square)
        return np.random.default_rng([self.seed, *numbers, zlib.crc32(name.encode())])

    def _in_world(self, points: Any) -> Table:
        return points + self.origin[: np.shape(points)[-1]]

    def ground(self, points: Any) -> Table:
        """The height of the ground as it is drawn."""
        return self.terrain.heights(self._in_world(points), self.level)

    def cover(self, points: Any) -> CoverSample:
        return self.terrain.cover(self._in_world(points), self.level)

    def clearance(self, points: Any, reach_m: float = REACH_M) -> Table:
        """The distance to the nearest track that is not in a tunnel; beyond the reach, far more."""
        return self.land.tracks.nearest(self._in_world(points), reach_m)[0]

    def fouls(self, points: Any, margin_m: float = 0.0) -> Table:
        """Which points a train would hit."""
        return self.land.tracks.fouls(self._in_world(points), margin_m)

    def fouling_triangles(self, vertices: Vertices, margin_m: float = 0.0) -> Table:
        """Which of a mesh's triangles a train would hit."""
        corners = vertices[:, :3].reshape(-1, 3, 3) + self.origin
        return fouling_triangles(self.land.tracks, corners, margin_m)

    def is_clear(self, vertices: Vertices, margin_m: float = 0.0) -> bool:
        return not self.fouling_triangles(vertices, margin_m).any()

    def are_clear(self, works: TileWorks) -> bool:
        """Whether a train would miss all of their solids and wires."""
        wires = [ends[:, [0, 1, 1], :3].reshape(-1, 3) for ends in works.wires]
        return self.is_clear(np.concatenate([works.solids.vertices()[:, :3], *wires]))

    def cleared(self, vertices: Vertices) -> Vertices:
        """A mesh without the triangles that a train would hit."""
        return vertices[~self.fouling_triangles(vertices, 0.05).repeat(3)]

    def take(self, points: Any, radius_m: Any) -> None:
        """Keeps what is placed later in this tile off some circles of ground."""
        places = np.reshape(np.asarray(points)[..., :2], (-1, 2))
        self._taken.append(np.column_stack([places, np.zeros(len(places)) + radius_m]))

    def free(self, points: Table, radius_m: Any) -> Table:
        """Where a thing of that radius may stand: off tracks, platforms, water and taken ground."""
        tracks, cover = self.land.tracks, self.cover(points)
        track_m, _, segments = tracks.nearest(
            self._in_world(points), 8 + np.max(radius_m, initial=0)
        )
        least_m = np.where(tracks.platformed[segments], PLATFORM_CLEAR_M, TRACK_CLEAR_M)
        free = (track_m > least_m + radius_m) & (cover.depth < -0.3) & (cover.taken < 0.3)
        return free & self.is_unclaimed(points, radius_m)

    def is_unclaimed(self, points: Table, radius_m: Any) -> Table:
        """Clear of what was placed by hand, and of what builders have taken in this tile."""
        free = np.ones(len(points), bool)
        circles = self._taken[0] if len(self._taken) == 1 else np.vstack(self._taken)
        self._taken[:] = [circles]
        if len(circles) and len(points):
            gaps = np.hypot(*(points[:, None, :2] - circles[:, :2]).transpose(2, 0, 1))
            free &= (gaps - circles[:, 2]).min(axis=1) > radius_m
        return free


def at_pose(vertices: Vertices, pose: Table, left_m: float = 0.0, turn: float = 0.0) -> Vertices:
    """A model stood at rail level beside the track, facing up the line unless it is turned."""
    return placed(vertices, beside(pose[None], left_m)[0, 0], float(pose[3]) + turn)
