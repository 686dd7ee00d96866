"""A glTF 2.0 file as a `Model`, with its nodes' names and its animations."""

import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.render.geometry import unit
from systems.render.model import (
    Animation,
    DetailLevel,
    Keyframes,
    Matrices,
    Model,
    ModelNode,
    PartRole,
    rotations,
)
from systems.render.readers.files import MAX_KEYS, MAX_PARTS, ModelFiles, in_reach
from systems.render.readers.gltf_data import GltfData, Json
from systems.render.readers.gltf_meshes import AXES, GltfMeshes, our_matrix

SPLINE_STEPS = 8  # straight pieces between two keys of a spline
_ROLES: dict[str, PartRole] = {
    "wheel": "wheel", "wheelset": "wheel", "axle": "wheel", "bogie": "bogie", "truck": "bogie",
    "door": "door", "pantograph": "pantograph",
}  # fmt: skip
_KEYED_ROLES: dict[str, PartRole] = {**_ROLES, "rod": "wheel", "load": "load"}
_FAULTS = (
    ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError,
    struct.error,
)  # fmt: skip


def read_gltf(files: ModelFiles) -> Model:
    try:
        data = GltfData(files)
        nodes, places = _nodes(data)
        meshes = GltfMeshes(data, places)
        parts = tuple(part for index in places for part in meshes.primitives(index))
        return Model((DetailLevel(parts),), tuple(nodes), tuple(_animations(data, nodes, places)))
    except _FAULTS as error:  # JSON may hold anything anywhere
        cause = f"{error!s:.40} is absent or not known" if isinstance(error, KeyError) else error
        raise files.fault(f"is not a glTF 2.0 model: {cause!s:.100}") from None


def _role(name: str, roles: dict[str, PartRole]) -> PartRole:
    """By the last word that names a part, as in `Bogie1_Wheel2` or `leftDoors.001`."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)
    found = (roles.get(word.lower().removesuffix("s")) for word in reversed(words))
    return next(filter(None, found), "")


def _nodes(data: GltfData) -> tuple[list[ModelNode], dict[int, int]]:
    """Those of the scene, parents first, and where each of the file's is among them."""
    every = data.root.get("nodes", ())
    data.files.within(len(every), MAX_PARTS, "nodes")
    if data.root.get("scenes"):
        roots = data.item("scenes", data.root.get("scene", 0)).get("nodes", ())
    else:
        children = {child for node in every for child in node.get("children", ())}
        roots = [index for index in range(len(every)) if index not in children]
    nodes: list[ModelNode] = []
    places: dict[int, int] = {}
    waiting = [(index, -1) for index in reversed(roots)]
    while waiting:
        index, parent = waiting.pop()
        node = data.item("nodes", index)
        if index in places:
            raise ValueError(f"nodes[{index}] is in the scene twice, or inside itself")
        places[index], name = len(nodes), str(node.get("name", ""))[:200]
        nodes.append(ModelNode(name, parent, _transform(node), _role(name, _ROLES)))
        waiting += [(child, places[index]) for child in reversed(node.get("children", ()))]
    return nodes, places


def _transform(node: Json) -> Matrices:
    if "matrix" in node:
        return our_matrix(node["matrix"])
    turn = np.array(node.get("rotation", (0, 0, 0, 1)), float).reshape(1, 4)[:, [*AXES, 3]]
    matrix = np.eye(4)
    matrix[:3, :3] = rotations(unit(turn))[0] * np.array(node.get("scale", (1, 1, 1)), float)[AXES]
    matrix[:3, 3] = np.array(node.get("translation", (0, 0, 0)), float)[AXES]
    return matrix


def _animations(
    data: GltfData, nodes: list[ModelNode], places: dict[int, int]
) -> Iterator[Animation]:
    """An animation has the role that its name gives, or else is split by its nodes' roles."""
    inherited: list[PartRole] = []
    for node in nodes:
        above = inherited[node.parent] if node.parent >= 0 else ""
        own = _role(node.name, _KEYED_ROLES)
        inherited.append(above if own in ("", "bogie") else own)
    count = 0
    for animation in data.root.get("animations", ()):
        name, tracks = str(animation.get("name", ""))[:200], []
        for channel in animation["channels"]:
            index, path = channel["target"].get("node"), channel["target"]["path"]
            if path not in ("translation", "rotation", "scale"):
                data.files.note(f"an animation of {path!s:.20} is not played")
            elif index in places:
                sampler = animation["samplers"][channel["sampler"]]
                tracks.append(_keyframes(data, sampler, places[index], path))
                count += len(tracks[-1].times) + MAX_KEYS // MAX_PARTS
                data.files.within(count, MAX_KEYS, "keys")
        start = min((keys.times[0] for keys in tracks), default=0.0)
        length = max((keys.times[-1] for keys in tracks), default=0.0) - start
        named, by_role = _role(name, _KEYED_ROLES), dict[PartRole, list[Keyframes]]()
        for keys in tracks:
            role = inherited[keys.node] if named in ("", "bogie") else named
            by_role.setdefault(role, []).append(replace(keys, times=keys.times - start))
        for role, own_tracks in by_role.items():
            yield Animation(name, tuple(own_tracks), role, float(length))


def _keyframes(data: GltfData, sampler: Json, node: int, path: Any) -> Keyframes:
    order = [*AXES, 3] if path == "rotation" else AXES
    times = data.array(sampler["input"], 1)[:, 0].astype(float)
    values = data.array(sampler["output"], len(order))[:, order].astype(float)
    kind = sampler.get("interpolation", "LINEAR")
    data.files.within(len(times), MAX_KEYS // SPLINE_STEPS, "keys in one channel")
    if kind == "CUBICSPLINE":
        times, values = _straightened(times, values.reshape(len(times), 3, -1))
    if len(values) != len(times) or not in_reach([times, values]) or (np.diff(times) < 0).any():
        raise ValueError("an animation's times do not rise, or do not match its values")
    values = unit(values) if path == "rotation" else values
    return Keyframes(node, path, times, values, stepped=kind == "STEP")


def _straightened(times: NDArray[Any], keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Points along a Hermite spline. A key is its tangent in, its value and its tangent out."""
    t = (np.arange(SPLINE_STEPS) / SPLINE_STEPS)[:, None]
    spans, start, end = np.diff(times)[:, None, None], keys[:-1, None], keys[1:, None]
    values = (
        (2 * t**3 - 3 * t**2 + 1) * start[:, :, 1]
        + (t**3 - 2 * t**2 + t) * spans * start[:, :, 2]
        + (3 * t**2 - 2 * t**3) * end[:, :, 1]
        + (t**3 - t**2) * spans * end[:, :, 0]
    )
    between = (times[:-1, None, None] + spans * t).ravel()
    return np.append(between, times[-1]), np.vstack([*values, keys[-1, 1]])
