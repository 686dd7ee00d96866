"""Surfaces. The numbers of slots, finishes and joints are those of `assets/shaders/body.glsl`."""

from enum import IntEnum
from typing import NamedTuple

Colour = tuple[float, float, float]
SLOTS = ("fixed", "body", "lower", "stripe", "band", "nose", "doors", "roof", "frame", "ink",
         "box1", "box2", "box3", "box4")  # fmt: skip


class Finish(IntEnum):
    MATT = 0
    GLOSS = 1
    GLASS = 2
    SALOON = 3  # glass that is lit from within after dark
    HEADLAMP = 4
    TAIL_LAMP = 5
    LUMPS = 6  # coal, ore or stone


class Joint(IntEnum):
    """How a part moves, and what its three pivot figures mean."""

    FIXED = 0
    BOGIE = 1  # -, x of the bogie, -
    WHEEL = 2  # x of the axle, x of the bogie, radius
    ROD = 3  # crank throw along, crank throw upward, radius of the wheel
    LOAD = 4  # least load that shows it; when empty, the share it shortens and how far it sinks
    PANTOGRAPH = 5  # from folded to raised
    DOOR = 6  # how far it slides, -, -
    MARKER = 7  # shown only at the end of a train
    DRIVER = 8  # shown only at its front
    PASSENGER = 9  # a number from 0 to 1, which with the car's own decides if the seat is taken


class Paint(NamedTuple):
    """`colour` (sRGB) multiplies the livery's colour in `slot`."""

    colour: Colour
    slot: int = 0
    finish: Finish = Finish.MATT

    def shade(self, by: float) -> "Paint":
        red, green, blue = self.colour
        return self._replace(colour=(red * by, green * by, blue * by))


def _livery(slot: str, finish: Finish = Finish.GLOSS) -> Paint:
    return Paint((1.0, 1.0, 1.0), SLOTS.index(slot), finish)


BODY, LOWER, STRIPE, BAND, NOSE, DOORS = map(_livery, SLOTS[1:7])
ROOF, FRAME, WAGON = (_livery(slot, Finish.MATT) for slot in ("roof", "frame", "body"))
BOXES = tuple(_livery(slot, Finish.MATT) for slot in SLOTS[-4:])
BLACK = Paint((0.07, 0.07, 0.075))
RUBBER = Paint((0.12, 0.12, 0.13))
SOOT = Paint((0.16, 0.16, 0.17), 0, Finish.GLOSS)
IRON = Paint((0.27, 0.25, 0.24))
RUST = Paint((0.33, 0.26, 0.21))
GRILLE = Paint((0.36, 0.37, 0.39))
STEEL = Paint((0.68, 0.69, 0.7), 0, Finish.GLOSS)
BRASS = Paint((0.83, 0.65, 0.27), 0, Finish.GLOSS)
COPPER = Paint((0.62, 0.33, 0.2), 0, Finish.GLOSS)
WHITE = Paint((0.9, 0.9, 0.87))
YELLOW = Paint((0.93, 0.75, 0.12))
RED = Paint((0.68, 0.13, 0.11))
GLASS = Paint((0.1, 0.14, 0.17), 0, Finish.GLASS)
SALOON = Paint((0.15, 0.2, 0.23), 0, Finish.SALOON)
HEADLAMP = Paint((0.75, 0.77, 0.76), 0, Finish.HEADLAMP)
TAIL_LAMP = Paint((0.4, 0.07, 0.06), 0, Finish.TAIL_LAMP)
CARGO = {
    "coal": Paint((0.15, 0.15, 0.16), 0, Finish.LUMPS),
    "ore": Paint((0.45, 0.24, 0.17), 0, Finish.LUMPS),
    "grain": Paint((0.82, 0.68, 0.38)),
    "ballast": Paint((0.55, 0.53, 0.5), 0, Finish.LUMPS),
}
