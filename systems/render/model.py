"""The one type that every body and modelled prop is drawn from. It is plain data, without OpenGL.

Axes are those of `mesh.py`, in metres. A matrix is 4 by 4, and multiplies column vectors.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from systems.render.geometry import unit
from systems.render.mesh import NORMAL, POSITION, ModelMark, Point, Vertices

Matrices = NDArray[np.float64]
# A plain "door" opens with those of the side that it is on.
PartRole = Literal["", "bogie", "wheel", "door", "left door", "right door", "pantograph", "load"]


@dataclass(frozen=True, eq=False)
class Material:
    """Colours are linear, and multiply those of the vertices and the images."""

    colour: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    image: Any = None  # an RGBA Pillow image in sRGB, whose bottom row is at v = 0
    metallic: float = 0.0
    roughness: float | None = None  # None leaves each vertex its own gloss
    emissive: Point = (0.0, 0.0, 0.0)
    emissive_image: Any = None
    alpha: Literal["opaque", "mask", "blend"] = "opaque"
    cutoff: float = 0.5  # a mask cuts out what is less opaque than this
    double_sided: bool = False
    repeat: tuple[bool, bool] = (True, True)  # along u and v; otherwise the image's edge goes on
    smooth: bool = True  # otherwise the image's pixels show as squares
    additive: bool = False  # what is blended adds its light, and hides nothing
    unlit: bool = False
    finish_image: Any = None  # green multiplies the roughness, and blue `metallic`
    normal_image: Any = None  # only where light is by the pixel
    normal_scale: float = 1.0
    occlusion_image: Any = None  # red
    occlusion: float = 1.0  # how much that image counts
    second_uv: tuple[str, ...] = ()  # the images, by field, that a vertex's `SECOND_UV` places

    def texels(self, uv: NDArray[Any]) -> NDArray[Any]:
        """The image's colours from 0 to 1 at a few places; white if there is no image."""
        if self.image is None:
            return np.ones((*uv.shape[:-1], 4))
        size = np.array(self.image.size)
        at = np.floor(uv * size).astype(int)
        at = np.where(self.repeat, at % size, at.clip(0, size - 1))
        pixels, top = self.image.load(), self.image.height - 1
        found = [pixels[x, top - y] for x, y in at.reshape(-1, 2).tolist()]
        return np.reshape(found, (*uv.shape[:-1], 4)) / 255


PLAIN = Material()


@dataclass(frozen=True, eq=False)
class Primitive:
    vertices: Vertices  # with all the columns of `mesh.py`, in the axes of its node
    triangles: NDArray[np.uint32]  # rows of three indexes, anticlockwise from outside
    material: Material = PLAIN
    node: int = 0

    def moved(self, matrix: Matrices) -> "Primitive":
        if (matrix == np.eye(4)).all():
            return self
        vertices, turn = self.vertices.copy(), matrix[:3, :3]
        if np.abs(turn - np.eye(3)).max() < 1e-6:  # as most are, and far quicker
            vertices[:, POSITION] += matrix[:3, 3].astype(np.float32)
            return replace(self, vertices=vertices)
        vertices[:, POSITION] = vertices[:, POSITION] @ turn.T + matrix[:3, 3]
        vertices[:, NORMAL] = unit(vertices[:, NORMAL] @ np.linalg.pinv(turn))
        triangles = self.triangles[:, ::-1] if np.linalg.det(turn) < 0 else self.triangles
        return replace(self, vertices=vertices, triangles=triangles)

    def only(self, chosen: NDArray[Any]) -> "Primitive":
        """With some of its triangles, and the vertices that those use."""
        rows, triangles = compact(self.triangles[chosen], len(self.vertices))
        return replace(self, vertices=self.vertices[rows], triangles=triangles)


@dataclass(frozen=True, eq=False)
class ModelNode:
    name: str = ""
    parent: int = -1  # which comes before it
    transform: Matrices = field(default_factory=lambda: np.eye(4))  # to its parent's axes
    role: PartRole = ""


@dataclass(frozen=True, eq=False)
class Keyframes:
    """Takes the place of one part of a node's transform. A rotation is a quaternion x, y, z, w."""

    node: int
    path: Literal["translation", "rotation", "scale"]
    times: NDArray[Any]  # rising, in any unit
    values: NDArray[Any]  # a row for each time
    stepped: bool = False

    def at(self, times: NDArray[Any]) -> NDArray[Any]:
        place = np.interp(times, self.times, np.arange(len(self.times)))
        before = place.astype(int)
        share = (place - before)[:, None] * (not self.stepped)
        start, end = self.values[before], self.values[np.minimum(before + 1, len(self.times) - 1)]
        if self.path != "rotation":
            return np.asarray(start + (end - start) * share)
        cos = (start * end).sum(axis=1, keepdims=True)
        angle = np.arccos(np.minimum(np.abs(cos), 1.0)) + 1e-6
        end = np.where(cos < 0, -end, end)  # the shorter way round
        return unit(start * np.sin((1 - share) * angle) + end * np.sin(share * angle))


@dataclass(frozen=True, eq=False)
class Animation:
    name: str
    keyframes: tuple[Keyframes, ...]
    role: PartRole = ""  # what plays it on a car; a "wheel" one is a whole turn of the drivers
    length: float | None = None  # by default, the time of its last key


@dataclass(frozen=True, eq=False)
class DetailLevel:
    primitives: tuple[Primitive, ...]
    reach_m: float = math.inf  # the next level takes over beyond this

    @cached_property
    def triangles(self) -> int:
        return sum(len(primitive.triangles) for primitive in self.primitives)


@dataclass(frozen=True, eq=False)
class Model:
    levels: tuple[DetailLevel, ...]  # finest first
    nodes: tuple[ModelNode, ...] = (ModelNode(),)
    animations: tuple[Animation, ...] = ()
    marks: tuple[ModelMark, ...] = ()
    missing: bool = False  # a placeholder for a file that cannot be read

    @cached_property
    def rest(self) -> Matrices:
        """From each node's axes to the model's, with nothing moved."""
        return self.pose(1)[0]

    @cached_property
    def boxes(self) -> dict[int, NDArray[Any]]:
        """For each node that has triangles, the least and greatest corner of them at rest."""
        boxes: dict[int, NDArray[Any]] = {}
        for part in self.levels[0].primitives if self.levels else ():
            if len(part.vertices):
                rest = self.rest[part.node]
                points = rest[:3, :3] @ part.vertices[:, POSITION].T
                box = np.array([points.min(axis=1), points.max(axis=1)]) + rest[:3, 3]
                boxes[part.node] = box_round(box, boxes.get(part.node, box))
        return boxes

    @cached_property
    def bounds(self) -> NDArray[Any]:
        return box_round(*self.boxes.values())

    @cached_property
    def size(self) -> Point:
        length, width, height = (self.bounds[1] - self.bounds[0]).tolist()
        return length, width, height

    def at_rest(self, level: int = 0) -> list[Primitive]:
        """A level's primitives, in the model's axes."""
        return [part.moved(self.rest[part.node]) for part in self.levels[level].primitives]

    def pose(
        self,
        count: int,
        played: Mapping[Animation, ArrayLike] | None = None,
        moves: Mapping[int, Matrices] | None = None,
    ) -> Matrices:
        """For each of `count` instances and each node, the matrix to the model's axes.

        `played` is how far each animation has run, from 0 to 1. `moves` are further matrices,
        each in its node's own axes. Either holds one value for all, or one for each instance.
        """
        keyed: dict[int, dict[str, NDArray[Any]]] = {}
        for animation, share in (played or {}).items():
            length = animation.length or max(keys.times[-1] for keys in animation.keyframes)
            times = np.broadcast_to(share, count) * length
            for keys in animation.keyframes:
                keyed.setdefault(keys.node, {})[keys.path] = keys.at(times)
        poses = np.empty((count, len(self.nodes), 4, 4))
        for index, node in enumerate(self.nodes):
            own = _keyed(node.transform, keyed[index], count) if index in keyed else node.transform
            if moves and index in moves:
                own = own @ moves[index]
            poses[:, index] = poses[:, node.parent] @ own if node.parent >= 0 else own
        return poses


def rigid_model(*primitives: Primitive, marks: tuple[ModelMark, ...] = ()) -> Model:
    """One of a single node and level."""
    return Model((DetailLevel(primitives),), marks=marks)


def box_round(*boxes: NDArray[Any]) -> NDArray[Any]:
    corners = np.concatenate(boxes)
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def compact(triangles: NDArray[Any], vertices: int) -> tuple[NDArray[Any], NDArray[np.uint32]]:
    """Which vertices the triangles use, and the triangles as indexes among those."""
    if vertices > 16 * triangles.size:  # sorting the few is quicker than marking the many
        rows, places = np.unique(triangles, return_inverse=True)
        return rows, places.reshape(-1, 3).astype(np.uint32)
    used = np.zeros(vertices, bool)
    used[triangles] = True
    return np.flatnonzero(used), (used.cumsum() - 1).astype(np.uint32)[triangles]


def turns(axis: ArrayLike, angles_rad: ArrayLike) -> Matrices:
    """A matrix for each angle, anticlockwise seen from the tip of the axis."""
    half = np.reshape(angles_rad, (-1, 1)) / 2
    matrices = np.tile(np.eye(4), (len(half), 1, 1))
    axis = unit(np.asarray(axis, float))
    matrices[:, :3, :3] = rotations(np.hstack([np.sin(half) * axis, np.cos(half)]))
    return matrices


def rotations(quaternions: NDArray[Any]) -> NDArray[Any]:
    x, y, z, w = quaternions.T
    skew = np.array([(0 * w, -z, y), (z, 0 * w, -x), (-y, x, 0 * w)]).transpose(2, 0, 1)
    return np.asarray(np.eye(3) + 2 * (w[:, None, None] * skew + skew @ skew))


def _keyed(transform: Matrices, parts: dict[str, NDArray[Any]], count: int) -> Matrices:
    scale = np.linalg.norm(transform[:3, :3], axis=0)
    scale[0] = math.copysign(scale[0], np.linalg.det(transform))
    turn = transform[:3, :3] / np.where(scale, scale, 1.0) + np.diag(scale == 0)
    turn = rotations(parts["rotation"]) if "rotation" in parts else turn
    matrices = np.tile(transform, (count, 1, 1))
    matrices[:, :3, :3] = turn * parts.get("scale", scale)[..., None, :]
    matrices[:, :3, 3] = parts.get("translation", transform[:3, 3])
    return matrices
