"""A cab that is a glTF model: its nodes become the items, the seats and the glass."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from components.cab import CitSpec
from components.view import Vector
from game.formats.text import fold
from systems.cab.art import CitType
from systems.cab.layout import PlacedCit
from systems.cab.room import Mount, MovingPart, Pane, Points, Room, outline, pose_parts
from systems.render.geometry import cross, unit
from systems.render.mesh import POSITION
from systems.render.model import Animation, Model

EYE, SECOND_SEAT, REAR_VIEW, CAB_LAMP = "eye", "second seat", "rear view", "roof lamp"
GLASS = re.compile("glass|window|windscreen|windshield", re.I)
AHEAD = (960.0, 380.0)
MAX_PANES = 32
LEVER_DEG, SWITCH_DEG, BUTTON_M = 30.0, 35.0, 0.005  # each way; and how far a button sinks
METRES_PER_PX = 0.0007  # the size of an item that is drawn on an empty node
_DEFAULT = CitSpec("gauge")


def node_name(name: str) -> str:
    """As it is matched: `Train_Brake.001` is `train brake`."""
    return fold(re.sub(r"\.\d+$", "", name))


def is_marker(name: str) -> bool:
    return node_name(name) in map(fold, (EYE, SECOND_SEAT, REAR_VIEW, CAB_LAMP))


def find_node(model: Model, name: str) -> int | None:
    """By its whole name, or else without the number that Blender adds."""
    names = [node.name for node in model.nodes]
    matches = (
        i for same in (fold, node_name) for i, n in enumerate(names) if same(n) == fold(name)
    )
    return next(matches, None)


def room_of(model: Model) -> Room:
    """Raises ValueError if the model does not say where the driver is."""

    def place(name: str) -> Points | None:
        node = find_node(model, name)
        return None if node is None else model.rest[node][:3, 3]

    if (eye := place(EYE)) is None:
        raise ValueError(f"needs a node named `{EYE}`, where the driver's eye is")

    def offset(name: str) -> Vector | None:
        return None if (point := place(name)) is None else _vector(point - eye)

    room = Room(model, AHEAD, _vector(eye), offset(SECOND_SEAT), offset(REAR_VIEW))
    room.lamp = offset(CAB_LAMP) or room.lamp
    glass = [n for n in model.boxes if GLASS.search(model.nodes[n].name)][:MAX_PANES]
    room.panes = [_pane(_face_of(_points(model, (node,), model.rest), eye)) for node in glass]
    return room


def bind_node(room: Room, node: int, item: PlacedCit, kind: CitType) -> None:
    """The node moves or lights with the item. The item is drawn on an empty node, or a display."""
    model, spec, eye = room.model, item.spec, np.array(room.eye)
    nodes, rest = tuple(_family(model, node)), model.rest[node]
    points = _points(model, nodes, model.rest)
    if not len(points):
        outward = _axis_nearest(rest, eye - rest[:3, 3]) @ unit(rest[:3, :3].T)
        right, down = _upright(outward)
        width, height = np.multiply(item.box[2:], METRES_PER_PX / 2 * np.linalg.norm(rest[:3, 0]))
        room.mounts[item.name] = Mount(rest[:3, 3] + outward * 0.002, right * width, down * height)
        return
    animation = _animation_of(model, nodes)
    if not animation and spec.type not in ("control", "switch", "button", "gauge", "light"):
        room.mounts[item.name] = _face_of(points, eye)
        return
    part = MovingPart(nodes, points, animation=animation, lights=spec.type == "light")
    if not (animation or part.lights):
        part = _moving(part, spec, kind, rest, eye)
    poses = [pose_parts(model, {part: share}) for share in np.linspace(0, 1, 7)]
    reach = outline(np.concatenate([_points(model, nodes, pose) for pose in poses]))
    room.parts[item.name] = replace(part, reach=reach)


def _moving(
    part: MovingPart, spec: CitSpec, kind: CitType, rest: Points, eye: Points
) -> MovingPart:
    """Angles are clockwise as the driver sees them; a lever leans the way that it is dragged."""
    facing = _axis_nearest(rest, rest[:3, 3] - eye)
    if spec.type == "button":
        depth = BUTTON_M / max(float(np.linalg.norm(rest[:3, :3] @ facing)), 1e-9)
        return replace(part, axis=_vector(facing), slide_m=depth)
    angles = spec.start_angle, spec.end_angle
    if spec.model == "clock":
        angles = 0.0, 360.0
    elif kind.works and angles == (_DEFAULT.start_angle, _DEFAULT.end_angle):
        swing = LEVER_DEG if spec.type == "control" else SWITCH_DEG
        angles = (swing, -swing) if spec.travel in ("down", "left") else (-swing, swing)
    leans = kind.works and spec.travel in ("up", "down") and spec.style != "rotary"
    axis = _axis_nearest(rest, np.array((0.0, 1.0, 0.0))) if leans else facing
    first, last = (math.radians(angle) * np.sign(np.linalg.det(rest)) for angle in angles)
    return replace(part, axis=_vector(axis), angles_rad=(first, last))


def _vector(point: Points) -> Vector:
    x, y, z = point.tolist()
    return x, y, z


def _family(model: Model, node: int) -> Iterator[int]:
    found = {node}
    yield node
    for index in range(node + 1, len(model.nodes)):
        if model.nodes[index].parent in found:
            found.add(index)
            yield index


def _points(model: Model, nodes: tuple[int, ...], poses: Points) -> Points:
    parts = [part for part in model.levels[0].primitives if part.node in nodes]
    posed = [
        p.vertices[:, POSITION] @ poses[p.node][:3, :3].T + poses[p.node][:3, 3] for p in parts
    ]
    return np.concatenate([np.zeros((0, 3)), *posed])


def _animation_of(model: Model, nodes: tuple[int, ...]) -> Animation | None:
    """The keys of these nodes alone, as a file often has one animation for the whole cab."""
    for animation in model.animations:
        if keys := tuple(each for each in animation.keyframes if each.node in nodes):
            return Animation(animation.name, keys) if max(k.times[-1] for k in keys) > 0 else None
    return None


def _axis_nearest(rest: Points, direction: Points) -> Points:
    """The one of a node's own axes, either way along it, that is closest to a direction."""
    shares = unit(rest[:3, :3].T) @ direction
    axis = int(np.abs(shares).argmax())
    return np.asarray(np.eye(3)[axis] * (1.0 if shares[axis] >= 0 else -1.0))


def _upright(outward: Points) -> tuple[Points, Points]:
    """Right and down on a surface; on a level one, down is towards the back."""
    right = unit(cross(np.array((0.01, 0.0, 1.0)), outward))
    return right, cross(right, outward)


def _face_of(points: Points, eye: Points) -> Mount:
    """The rectangle that covers a flat mesh, on the driver's side of it."""
    spread = points - points.mean(axis=0)
    outward = np.linalg.eigh(spread.T @ spread)[1][:, 0]
    outward = outward if outward @ (eye - points[0]) > 0 else -outward
    axes = np.array([*_upright(outward), outward])
    low, high = (points @ axes.T).min(axis=0), (points @ axes.T).max(axis=0)
    middle = np.array([*(low + high)[:2] / 2, high[2] + 0.002]) @ axes
    across, down = axes[:2] * np.maximum(high - low, 1e-3)[:2, None] / 2
    return Mount(middle, across, down)


def _pane(mount: Mount) -> Pane:
    """One that faces forwards has a wiper."""
    width, height = (2000 * float(np.linalg.norm(side)) for side in mount[1:3])
    wiper = width / 2, -10.0, min(0.92 * height, 0.55 * width), 93.0, 255.0
    return Pane(mount, (wiper,) if mount.outward[0] < -0.7 else ())
