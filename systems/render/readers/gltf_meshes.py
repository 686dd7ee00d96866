"""The meshes of a glTF file as primitives."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.render import mesh
from systems.render.geometry import cross
from systems.render.model import Matrices, Primitive, compact
from systems.render.readers.files import (
    MAX_PARTS,
    MAX_TRIANGLES,
    in_reach,
    new_vertices,
    sound_normals,
)
from systems.render.readers.gltf_data import GltfData, Json
from systems.render.readers.gltf_materials import GltfMaterials

AXES = [2, 0, 1]  # glTF faces +z, with +x to the left and +y up
TRIANGLES, STRIP, FAN = 4, 5, 6


def our_matrix(column_major: Any) -> Matrices:
    order = [*AXES, 3]
    matrix = np.array(column_major, float).reshape(4, 4).T[order][:, order]
    matrix[3] = 0, 0, 0, 1
    return matrix


class GltfMeshes:
    def __init__(self, data: GltfData, places: dict[int, int]) -> None:
        """`places` is the model's node for each of the file's."""
        self._data, self._places, self._materials = data, places, GltfMaterials(data)
        self._triangles = self._parts = 0

    def primitives(self, index: int) -> Iterator[Primitive]:
        """Those of one of the file's nodes."""
        node = self._data.item("nodes", index)
        shape = self._data.item("meshes", node["mesh"]) if "mesh" in node else {"primitives": ()}
        for source in shape["primitives"]:
            self._parts += 1
            self._data.files.within(self._parts, MAX_PARTS, "primitives")
            mode, attributes = source.get("mode", TRIANGLES), source["attributes"]
            if mode not in (TRIANGLES, STRIP, FAN) or "POSITION" not in attributes:
                self._data.files.note("points and lines are not drawn")
                continue
            part, rows = self._primitive(source, node.get("weights", shape.get("weights", ())))
            if "skin" in node and "JOINTS_0" in attributes and len(rows):
                yield from self._jointed(part, rows, attributes, node["skin"])
            elif len(rows):
                yield replace(part, node=self._places[index])

    def _corners(self, source: Json, vertices: int) -> NDArray[Any]:
        indexed, mode = "indices" in source, source.get("mode", TRIANGLES)
        order = self._data.array(source["indices"], 1)[:, 0] if indexed else np.arange(vertices)
        if (
            order.dtype.kind == "f"
            or not 0 <= order.min(initial=0) <= order.max(initial=0) < vertices
        ):
            raise ValueError("an index is beyond its mesh's vertices")
        self._triangles += len(order) // 3 if mode == TRIANGLES else max(len(order) - 2, 0)
        self._data.files.within(self._triangles, MAX_TRIANGLES, "triangles")
        if mode == TRIANGLES:
            return order[: len(order) // 3 * 3].reshape(-1, 3)
        at = np.arange(len(order) - 2)
        strip, fan = (at, at + 1 + at % 2, at + 2 - at % 2), (at + 1, at + 2, at * 0)
        return order[np.stack(strip if mode == STRIP else fan, axis=1)]

    def _primitive(self, source: Json, weights: Any) -> tuple[Primitive, NDArray[Any]]:
        """And which of the file's vertices each of its own is."""
        data, attributes = self._data, source["attributes"]

        def morphed(name: str) -> NDArray[Any]:
            values = data.array(attributes[name], 3).astype(float)
            for weight, target in zip(weights, source.get("targets", ()), strict=False):
                if weight and name in target:
                    values += float(weight) * data.array(target[name], 3)
            return values[:, AXES]

        points = morphed("POSITION")
        corners = self._corners(source, len(points))
        if "NORMAL" in attributes:
            rows, triangles = compact(corners, len(points))
            normals = morphed("NORMAL")[rows]
        else:  # its faces are flat
            rows, triangles = corners.ravel(), np.arange(corners.size, dtype=np.uint32)
            a, b, c = points[corners].transpose(1, 0, 2)
            normals = cross(b - a, c - a).repeat(3, axis=0)
        vertices = new_vertices(points[rows], sound_normals(normals))
        if "COLOR_0" in attributes:
            colours = data.array(attributes["COLOR_0"], 3, 4)[rows].clip(0, 1)
            vertices[:, mesh.COLOUR] = colours[:, :3]
            vertices[:, mesh.ALPHA] = colours[:, 3] if colours.shape[1] == 4 else 1.0
        material, mappings = self._materials.get(source.get("material"))
        for columns, mapping in zip((mesh.UV, mesh.SECOND_UV), mappings, strict=False):
            if mapping.attribute in attributes:
                uv = mapping.applied(data.array(attributes[mapping.attribute], 2)[rows])
                vertices[:, columns] = np.nan_to_num(uv).clip(-1e6, 1e6)
        if not np.isfinite(vertices).all() or not in_reach([vertices[:, mesh.POSITION] / 1e3]):
            raise ValueError("a vertex is not a usable number")  # its node may still scale it down
        return Primitive(vertices, triangles.reshape(-1, 3), material), rows

    def _jointed(
        self, part: Primitive, rows: NDArray[Any], attributes: Json, index: int
    ) -> Iterator[Primitive]:
        """Machinery does not bend, so each triangle follows the joint that it weighs most on."""
        data, skin = self._data, self._data.item("skins", index)
        firsts = rows[part.triangles[:, 0]]
        heaviest = data.array(attributes["WEIGHTS_0"], 4)[firsts].argmax(axis=1)
        joints = data.array(attributes["JOINTS_0"], 4)[firsts, heaviest]
        binds = (
            data.array(skin["inverseBindMatrices"], 16) if "inverseBindMatrices" in skin else None
        )
        used = np.unique(joints).tolist()
        self._parts += len(used)
        data.files.within(self._parts, MAX_PARTS, "primitives")
        for joint in used:
            bind = np.eye(4) if binds is None else our_matrix(binds[joint])
            piece = part.only(joints == joint).moved(bind)
            yield replace(piece, node=self._places[skin["joints"][joint]])
