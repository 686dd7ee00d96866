"""Fits the cab's items into a room: each gets a moving part of it, a knob, or a face on a panel."""

from dataclasses import dataclass, field, replace

import numpy as np

from components.cab import Box, Cit, CitBinding, Reading
from systems.cab import handles, instruments
from systems.cab.art import Art, Layer
from systems.cab.drawn.dials import STYLES
from systems.cab.drawn.fittings import PLATE_SHARE
from systems.cab.layout import Fit
from systems.cab.room import FOCAL_PX, PICTURE, Mount, MovingPart, Points, Room
from systems.cab.rooms import knobs
from systems.cab.rooms.mounting import LIFT_M, mount_items
from systems.cab.sight import Sight
from systems.cab.stage import CitPicture
from systems.core.app import App
from systems.core.entities import resource
from systems.core.models import player_cab
from systems.render.geometry import cross, unit
from systems.render.model import DetailLevel, Model, ModelNode, Primitive

PROUD_M = 0.006  # a face that stands further than this off its panel has a block behind it
DEEPEST_M = 0.03  # of such a block; a deeper one would hide its neighbours
CASE_M = 0.005  # of lamps and displays
Item = tuple[Cit, CitBinding, CitPicture]


@dataclass(eq=False)
class FittedItem:
    cit: Cit
    face: CitPicture
    reach: Points
    mount: Mount | None = None  # of its drawn layers
    part: MovingPart | None = None
    share: float = -1.0  # how far through its travel the part is; negative until it is first set

    @property
    def wanted(self) -> float:
        shown, art = self.cit.shown, self.face.art
        if self.face.kind.works:
            return shown.notch / max(1, len(shown.notches) - 1)
        if art.spec.type == "light":
            return float(instruments.is_lit(art, shown))
        return shown.value % 12 / 12 if art.spec.model == "clock" else art.spec.share(shown.value)


@dataclass
class Fittings:
    """The items of a room, and a model of the knobs and cases that the room itself lacks."""

    items: dict[int, FittedItem] = field(default_factory=dict)
    nodes: list[ModelNode] = field(default_factory=lambda: [ModelNode()])
    primitives: list[Primitive] = field(default_factory=list)
    parts: set[MovingPart] = field(default_factory=set)  # those that are of this model

    def model(self) -> Model:
        return Model((DetailLevel(tuple(self.primitives)),), tuple(self.nodes))

    def add(self, at: Points, axes: Points, *primitives: Primitive) -> int:
        transform = np.eye(4)
        transform[:3] = np.column_stack([*axes, at])
        self.nodes.append(ModelNode("", 0, transform))
        self.primitives += [replace(part, node=len(self.nodes) - 1) for part in primitives]
        return len(self.nodes) - 1


def _nothing(art: Art, reading: Reading) -> list[Layer]:
    return []


def _caption(art: Art, reading: Reading) -> list[Layer]:
    return [handles.caption(art)]


def fit_items(room: Room, items: list[tuple[int, Item]], placed: Fit) -> Fittings:
    """`placed` is how the items' boxes on the canvas follow from their pixels."""
    fittings, parts, boxes = Fittings(), dict(room.parts), dict[int, Box]()
    named = {cit.name for _, (cit, _, _) in items}
    for entity, (cit, binding, face) in items:
        alike = (n for n, part in parts.items() if part.model == binding.model and n not in named)
        name = cit.name if cit.name in parts else next(alike, "")
        face.draw, face.travel, face.look = None, face.art.spec.travel, None
        if name and (face.kind.works or not room.stock):
            part, face.draw = parts.pop(name), _nothing
            face.travel = part.travel or face.travel
            fittings.items[entity] = FittedItem(cit, face, part.reach, part=part)
        elif cit.name not in room.mounts:
            x, y, width, height = (figure / placed.scale for figure in cit.box)
            edited = x - placed.left / placed.scale, y - placed.top / placed.scale, width, height
            own = face.art.item.box
            boxes[entity] = own if cit.box == placed.box(own) else edited
    seated = Sight(room.eye, 0.0, 0.0, FOCAL_PX, room.ahead, PICTURE)
    levers = [box for part in room.parts.values() if (box := seated.box_of(part.reach))]
    loose = {entity for entity, (_, _, face) in items if face.art.item.loose}
    mounts = mount_items(room, boxes, levers, loose)
    for entity, (cit, _, face) in items:
        if entity not in fittings.items:
            mount = mounts.get(entity) or room.mounts[cit.name]
            fittings.items[entity] = _mounted(fittings, cit, face, mount)
    return fittings


def _positions(name: str) -> int:
    model, cab = resource(App).models.get(name), player_cab()
    return max(2, len(model.positions(cab))) if model and cab and model.is_fitted(cab) else 2


def _mounted(fittings: Fittings, cit: Cit, face: CitPicture, mount: Mount) -> FittedItem:
    spec, outward, right = face.art.spec, mount.outward, unit(mount.across)
    axes = np.array([right, cross(outward, right), outward])
    wide, tall = float(np.linalg.norm(mount.across)), abs(float(mount.down @ axes[1]))
    built_in = face.kind is (handles.TYPES | instruments.TYPES).get(spec.type)
    drawn, item = (
        built_in and not face.art.item.frames,
        FittedItem(cit, face, mount.corners(), mount),
    )
    if drawn and spec.type == "gauge" and spec.style in STYLES:
        radius = min(wide, tall)
        size = np.divide(face.art.item.box[2:], min(face.art.item.box[2:])) * radius
        item.mount = Mount(mount.middle, right * size[0], -axes[1] * size[1])
        rim = knobs.bezel(spec.style, round((mount.stand_m + LIFT_M) / radius + 0.05, 1))
        fittings.add(mount.middle, axes * radius, rim, knobs.foot_shade())
        return item
    cased = drawn and (spec.type == "panel" or spec.style == "tile")
    if cased or (mount.stand_m > PROUD_M and not face.art.item.frames):
        item.mount = mount = mount._replace(middle=mount.middle + outward * CASE_M * cased)
        depth = outward * (min(mount.stand_m, DEEPEST_M) + LIFT_M + CASE_M)
        sides = np.array([mount.across * 0.96, -mount.down * 0.94, depth])
        fittings.add(mount.middle - outward * 0.0012, sides, knobs.housing())
    if drawn and (spec.type, spec.style) in knobs.KNOBS:
        radius = min(wide, tall * (1 - PLATE_SHARE)) * 0.86
        foot = mount.at(0.0, -PLATE_SHARE) - outward * LIFT_M * 0.4
        knob = knobs.knob(spec.type, spec.style, spec.colour, _positions(spec.model))
        fittings.add(foot, axes * radius, knob.fixed, knobs.foot_shade())
        node = fittings.add(foot, axes * radius, *filter(None, [knob.moving]))
        reach = np.vstack([item.reach, foot + (outward * 1.4 + axes[1] * [[1], [-1]]) * radius])
        item.part = MovingPart(
            (node,), reach, axis=knob.axis, angles_rad=knob.angles_rad, slide_m=-knob.sinks
        )
        fittings.parts.add(item.part)
        face.draw = _caption
    return item
