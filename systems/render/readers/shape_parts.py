"""The parts of an MSTS shape: its matrices as nodes, and the keys that move them."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.render.geometry import unit
from systems.render.model import Animation, Keyframes, Matrices, ModelNode, PartRole
from systems.render.readers.files import in_reach
from systems.render.readers.shape_blocks import ShapeBlock, ShapeFault

# A shape is left-handed, with +x to the right, +y up and +z forward.
TO_OURS = np.array([(0, 0, 1), (-1, 0, 0), (0, 1, 0)], np.float32)
_NODE_ROLES: dict[str, PartRole] = {r"bogie\d{1,2}": "bogie", r"wheels\d{1,3}": "wheel"}
# What plays the keys of a part and of all below it. Any other keyed part is running gear.
_KEYED_ROLES: dict[str, PartRole] = {
    "pantograph|panto": "pantograph",
    "door_[a-c]": "right door",
    "door_[d-f]": "left door",
    "wiper|mirror|door|animated_parts|orts|(left|right)window": "",
}


def ordered_nodes(
    matrices: list[tuple[str, tuple[float, ...]]], parents: list[int]
) -> tuple[list[ModelNode], dict[int, int]]:
    """Parents first, and where each matrix is among them."""
    below: dict[int, list[int]] = {}
    for index in range(len(matrices)):
        parent = parents[index] if index < len(parents) else -1
        below.setdefault(
            parent if 0 <= parent < len(matrices) and parent != index else -1, []
        ).append(index)
    nodes: list[ModelNode] = []
    places: dict[int, int] = {}
    waiting = [(index, -1) for index in reversed(below.get(-1, ()))]
    while waiting:
        index, parent = waiting.pop()
        name, values = matrices[index]
        roles = (role for form, role in _NODE_ROLES.items() if re.fullmatch(form, name.lower()))
        places[index] = len(nodes)
        nodes.append(ModelNode(name, parent, _transform(values), next(roles, "")))
        waiting += [(child, places[index]) for child in reversed(below.get(index, ()))]
    if len(nodes) < len(matrices):
        raise ShapeFault("its hierarchy has a part inside itself")
    return nodes, places


def _transform(values: tuple[float, ...]) -> Matrices:
    rows, matrix = np.reshape(values, (4, 3)), np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = TO_OURS @ rows[:3].T @ TO_OURS.T, TO_OURS @ rows[3]
    return matrix


def shape_animations(
    block: ShapeBlock, nodes: list[ModelNode], places: dict[int, int]
) -> Iterator[Animation]:
    """One for each role. Of two pantographs only the first is raised, as on our own bodies."""
    first = next(block.items("animation"), None)
    if first is None:
        return
    first.numbers("ii")
    groups: list[tuple[PartRole, str]] = []
    for node in nodes:
        name = node.name.lower()
        own = next((role for form, role in _KEYED_ROLES.items() if re.match(form, name)), None)
        above = groups[node.parent] if node.parent >= 0 else ("wheel", "")
        number = re.sub(r"\D", "", name)[:1] if own == "pantograph" else ""
        groups.append(above if own is None or above[0] != "wheel" else (own, number))
    tracks: dict[tuple[PartRole, str], list[Keyframes]] = {}
    for index, part in enumerate(first.child("anim_nodes").items("anim_node")):
        if index in places and nodes[places[index]].role != "bogie":
            found = [*_keyframes(part.child("controllers"), places[index])]
            if any(np.ptp(keys.values, axis=0).max() > 1e-4 for keys in found):
                tracks.setdefault(groups[places[index]], []).extend(found)
    raised = min((number for role, number in tracks if role == "pantograph"), default="")
    for (role, number), found in tracks.items():
        spare = role == "pantograph" and number != raised
        yield Animation(role + number, tuple(found), "" if spare else role)


def _keyframes(controllers: ShapeBlock, node: int) -> Iterator[Keyframes]:
    for controller in controllers.items("linear_pos", "tcb_rot"):
        turns = controller.name == "tcb_rot"
        names = ("tcb_key", "slerp_rot") if turns else ("linear_key",)
        rows = [key.numbers("iffff" if turns else "ifff") for key in controller.items(*names)]
        if not rows:
            continue
        keys: NDArray[Any] = np.array(sorted(rows), float)
        if not in_reach([keys]):
            raise controller.fault("has a key that is not a usable number")
        # The change of hand and the file's opposite sense of rotation cancel out.
        values = np.hstack([keys[:, 1:4] @ TO_OURS.T, keys[:, 4:]])
        if turns:
            yield Keyframes(node, "rotation", keys[:, 0], unit(values))
        else:
            yield Keyframes(node, "translation", keys[:, 0], values)
