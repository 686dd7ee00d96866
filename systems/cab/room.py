"""A room as plain data. Its axes are those of a model: forward, left and up, in metres."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.cab import Box, Point
from components.view import Vector
from systems.render.geometry import cross, unit
from systems.render.mesh import PIVOT, SLOT
from systems.render.model import Animation, Matrices, Model, turns

Points = NDArray[Any]
# Items are placed in the pixels of a picture of this size, as the seated driver would see it.
PICTURE = (1920, 1080)
FOCAL_PX = PICTURE[1] / 2 / math.tan(0.4)
# Nothing in a stock room has a linkage or a livery, so those columns of a vertex hold its finish.
METAL, WEAR, GRIME, GRAIN = PIVOT.start, PIVOT.start + 1, PIVOT.start + 2, SLOT
_COMPASS = np.array([way for way in np.ndindex(3, 3, 3) if way != (1, 1, 1)]) - 1.0


class Mount(NamedTuple):
    """A parallelogram that an item lies on: its middle, and half of its top and of its side."""

    middle: Points
    across: Points
    down: Points
    stand_m: float = 0.0  # how far it is off the surface behind it

    @property
    def outward(self) -> Points:
        return unit(cross(self.down, self.across))

    def at(self, across: Any, down: Any) -> Points:
        """Each runs from -1 to 1."""
        offsets = np.multiply.outer(across, self.across) + np.multiply.outer(down, self.down)
        return np.asarray(self.middle + offsets)

    def corners(self) -> Points:
        return self.at((-1, 1, 1, -1), (-1, -1, 1, 1))


class ItemPlace(NamedTuple):
    """Where a stock room has an item of its flat cab. One with no `flat` box is spare."""

    flat: Box | None
    box: Box
    mount: Mount


@dataclass(frozen=True, eq=False)
class MovingPart:
    """Nodes that follow an item: by their animation, or else by turning, sinking or lighting."""

    nodes: tuple[int, ...]  # the first is the one that turns, and carries the others
    reach: Points  # outlines all that it can cover
    model: str = ""  # the sim model that a stock lever is for
    travel: str = ""  # the drag that raises it, if not the item's own
    animation: Animation | None = None
    axis: Vector = (0.0, 0.0, 1.0)  # in the node's own axes
    angles_rad: tuple[float, float] = (0.0, 0.0)
    slide_m: float = 0.0  # along the axis
    lights: bool = False

    def move(self, share: float) -> Matrices:
        first, last = self.angles_rad
        matrix = turns(self.axis, first + share * (last - first))[0]
        matrix[:3, 3] = np.multiply(self.axis, share * self.slide_m)
        return np.asarray(matrix)


class Pane(NamedTuple):
    """Glass. Its wipers are as a flat cab's, in millimetres from its top left."""

    mount: Mount
    wipers: tuple[tuple[float, ...], ...] = ()


class BakedLight(NamedTuple):
    """At each cell of a grid: the room's own light, daylight, and how far it is from a corner."""

    cells: NDArray[np.uint8]  # by x, y, z and channel; the square roots of the shares
    corner: Vector
    cell_m: float


@dataclass(eq=False)
class Room:
    model: Model
    ahead: Point  # where straight track vanishes, in the pixels of `PICTURE`
    eye: Vector = (0.0, 0.0, 0.0)
    second_seat: Vector | None = None  # this and `rear_view` are from the eye
    rear_view: Vector | None = None  # where the driver stands to see back through a window
    places: list[ItemPlace] = field(default_factory=list)
    parts: dict[str, MovingPart] = field(default_factory=dict)  # by the name of the item
    mounts: dict[str, Mount] = field(default_factory=dict)  # of items that are drawn on a node
    panes: list[Pane] = field(default_factory=list)
    light: BakedLight | None = None
    lamp: Vector = (0.3, 0.0, 0.6)  # the cab light, from the eye
    fire: Vector | None = None  # lights the cab at night, in place of the desk's lamps
    stock: bool = False


def outline(points: Points) -> Points:
    """The few of these points that stand out furthest."""
    return np.asarray(points[np.unique((points @ _COMPASS.T).argmax(axis=0))])


def pose_parts(model: Model, shares: dict[MovingPart, float]) -> Matrices:
    """The matrix of each node, with each part this far through its travel."""
    played = {part.animation: share for part, share in shares.items() if part.animation}
    moves = {part.nodes[0]: part.move(s) for part, s in shares.items() if not part.animation}
    return np.asarray(model.pose(1, played, moves)[0])
