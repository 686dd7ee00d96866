"""Stock buildings. Each takes a number that picks its variant, and stands on z = 0."""

from typing import Any

import numpy as np

from systems.render.mesh import Mesh, Paint, Pattern

FOOTING_M = 3.0  # walls go on below the ground, for sloping sites
WHITE, GLASS, DOOR = Paint("#efece2"), Paint("#2c3a46", gloss=1.0), Paint("#4a3428")
LIT_GLASS = Paint("#6b5a3c", gloss=1.0, lamp=7.0)
BOARDS = ("#e8e0c8", "#c9d6cf", "#e6d3a8", "#d9dde2", "#c8b89c", "#b9c8d6")
IRON_ROOFS = ("#a9aeb0", "#93402f", "#4f6f58", "#b8bbb8", "#7e868c", "#9a6a4a")
BRICKS = ("#a86a50", "#e4dccb", "#96584a", "#d8c4a0", "#b88a68", "#e8e4dc")
TILES = ("#9c5238", "#55555e", "#b06a44", "#6a4a40", "#4c525c", "#a85c3c")
FACADES = ("#cfc8b8", "#9aa8b4", "#b4876c", "#e2ded4", "#7e909c", "#c4ae8e")


def pick(choices: tuple[Any, ...], variant: int, step: int = 1) -> Any:
    return choices[(variant * step + step // 2) % len(choices)]


def walls(mesh: Mesh, size: tuple[float, float, float], paint: Paint, at: Any = (0, 0)) -> None:
    length, width, height = size
    centre = (*at, (height - FOOTING_M) / 2)
    mesh.box(centre, (length, width, height + FOOTING_M), paint, underside=False)


def roof(
    mesh: Mesh, size: tuple[float, ...], eaves_m: float, paint: Paint, gable: Paint | None = None
) -> None:
    """Hipped, or with gables; `size` ends with its rise, and the ridge runs along x."""
    x, y, top = size[0] / 2, size[1] / 2, eaves_m + size[2]
    ridge = x if gable else max(x - y, 0.1)
    for side in (1, -1):
        slope = [(-x, -y, eaves_m), (x, -y, eaves_m), (ridge, 0, top), (-ridge, 0, top)]
        end = [(x, -y, eaves_m), (x, y, eaves_m), (ridge, 0, top)]
        mesh.polygon(np.multiply(slope, (side, side, 1)), paint)
        mesh.polygon(np.multiply(end, (side, side, 1)), gable or paint)
    mesh.polygon([(-x, -y, eaves_m), (-x, y, eaves_m), (x, y, eaves_m), (x, -y, eaves_m)], WHITE)


def panel(mesh: Mesh, at: Any, size: tuple[float, float], face: int, paint: Paint) -> None:
    """A rectangle on a wall that faces +x, +y, -x or -y, as `face` is 0 to 3."""
    along = np.array(((0, 1, 0), (-1, 0, 0), (0, -1, 0), (1, 0, 0))[face]) * size[0] / 2
    up = np.array((0, 0, size[1] / 2))
    mesh.polygon(np.add(at, [-along - up, along - up, along + up, up - along]), paint)


def windows(mesh: Mesh, length: float, width: float, height_m: float, variant: int) -> None:
    spots = [(x * length, side * width / 2, 2 - side) for x in (-0.3, 0.3) for side in (1, -1)]
    spots += [(side * length / 2, 0.0, 1 - side) for side in (1, -1)]
    for number, (x, y, face) in enumerate(spots):
        out = np.array(((1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0))[face])
        glass = LIT_GLASS if (number + variant + round(height_m)) % 3 == 0 else GLASS
        panel(mesh, (x, y, height_m) + out * 0.04, (1.75, 1.45), face, WHITE)
        panel(mesh, (x, y, height_m) + out * 0.08, (1.45, 1.15), face, glass)


def house(mesh: Mesh, variant: int) -> None:
    """A timber house on stumps, with a veranda under its iron roof."""
    length, width, floor = 10.0 + variant % 3, 7.5, 0.9 + 1.1 * (variant % 2)
    walls(mesh, (length - 0.5, width - 0.5, floor), Paint("#4c463e", pattern=Pattern.RIBBED))
    boards = Paint(pick(BOARDS, variant), pattern=Pattern.RIBBED)
    mesh.box((0, 0, floor + 1.4), (length, width, 2.8), boards)
    iron = Paint(pick(IRON_ROOFS, variant, 5), gloss=0.25, pattern=Pattern.RIBBED)
    roof(mesh, (length + 1.0, width + 4.4, 2.7), floor + 2.6, iron)
    windows(mesh, length, width, floor + 1.5, variant)
    for side in (1, -1):
        y = side * (width / 2 + 1.9)
        mesh.box((0, y - side * 0.95, floor + 0.3), (length, 1.9, 0.9), WHITE)
        for x in (-0.49, 0.0, 0.49):
            mesh.tube((x * length, y, -2), (x * length, y, floor + 2.6), 0.08, WHITE, 3, caps=False)


def villa(mesh: Mesh, variant: int) -> None:
    length, width, storeys = 10.0 + variant % 3, 7.6, 2 - variant % 3 // 2
    brick = Paint(pick(BRICKS, variant))
    height = 0.4 + 2.7 * storeys
    walls(mesh, (length, width, height), brick)
    tiles = Paint(pick(TILES, variant, 5), pattern=Pattern.RIBBED)
    roof(mesh, (length + 0.5, width + 0.9, 2.7), height, tiles, brick if variant % 2 else None)
    mesh.box((length * 0.25, 0.6, height + 2.2), (0.9, 0.6, 2.2), Paint(BRICKS[2]), underside=False)
    for storey in range(storeys):
        windows(mesh, length, width, 1.7 + 2.7 * storey, variant)
    for side in (1, -1):
        panel(mesh, (0, side * (width / 2 + 0.05), 1.1), (1.0, 2.2), 2 - side, DOOR)


def shop(mesh: Mesh, variant: int) -> None:
    height = (6.4, 9.6)[variant % 2]
    walls(mesh, (15, 11, height), Paint(pick(BRICKS, variant, 5), pattern=Pattern.WINDOWS))
    mesh.box((0, 0, height + 0.3), (15.4, 11.4, 0.6), Paint("#bdb7aa"))
    awning = Paint(pick(("#a8382c", "#2c6650", "#2a4c7c", "#d8a838"), variant), lamp=0.4)
    for side in (1, -1):
        mesh.box((0, side * 6.5, 3.2), (15, 2.0, 0.5), awning)
        panel(mesh, (0, side * 5.56, 1.5), (13.5, 2.4), 2 - side, LIT_GLASS)


def flats(mesh: Mesh, variant: int) -> None:
    height = 3.2 * (3 + variant % 4)
    walls(mesh, (19.2, 12.8, height), Paint(pick(FACADES, variant), pattern=Pattern.WINDOWS))
    mesh.box((0, 0, height + 0.25), (19.8, 13.4, 0.5), Paint("#8e8c88"))
    mesh.box((3, 1, height + 1.5), (4, 4, 2.2), Paint("#b5b1a8"), underside=False)
    for storey in np.arange(3.2, height - 1, 3.2) if variant % 2 else ():
        mesh.box((0, 0, storey + 0.3), (9.6, 15.2, 0.9), WHITE)


def tower(mesh: Mesh, variant: int) -> None:
    height = 3.2 * (9 + variant * 5 % 8)
    facade = Paint(pick(FACADES, variant, 5), gloss=0.3, pattern=Pattern.WINDOWS)
    walls(mesh, (25.6, 19.2, 6.4), facade)
    walls(mesh, (19.2, 12.8 + 6 * (variant % 2), height), facade)
    mesh.box((0, 0, height + 1.5), (11, 8, 3), Paint("#8e9296"), underside=False)
    mesh.tube((2, 0, height), (2, 0, height + 11), 0.25, WHITE, 3, 0.08, caps=False)


def shed(mesh: Mesh, variant: int, size: tuple[float, float, float] = (12.0, 7.0, 3.6)) -> None:
    length, width, height = size
    colour = pick(("#a9aeb0", "#9a8a74", "#6f8a78", "#c2beb0", "#7890a4"), variant)
    iron = Paint(colour, gloss=0.15, pattern=Pattern.RIBBED)
    walls(mesh, size, iron)
    top = Paint(pick(IRON_ROOFS, variant, 3), gloss=0.25, pattern=Pattern.RIBBED)
    roof(mesh, (length + 0.3, width + 0.7, width * 0.2), height, top, iron)
    for x in (-0.25 * length, 0.25 * length):
        for side in (1, -1):
            at, door = (x, side * (width / 2 + 0.05), height * 0.33), (length / 4.5, height * 0.75)
            panel(mesh, at, door, 2 - side, Paint("#3f4244", pattern=Pattern.RIBBED))


def warehouse(mesh: Mesh, variant: int) -> None:
    shed(mesh, variant + 2, (38.0, 20.0, 7.5 + variant % 3))


def station_house(mesh: Mesh, _: int) -> None:
    """A stone booking hall with a clock tower."""
    stone = Paint("#cdb48c", pattern=Pattern.WINDOWS)
    walls(mesh, (32, 9.6, 6.4), stone)
    roof(mesh, (33, 10.6, 3.2), 6.4, Paint("#4c525c", pattern=Pattern.RIBBED))
    walls(mesh, (4.6, 4.6, 17), Paint("#cdb48c", pattern=Pattern.MASONRY))
    roof(mesh, (5.6, 5.4, 4.5), 17, Paint("#5c8c7c"))
    for x, y in ((2.36, 0), (0, 2.36)):
        mesh.tube((-x, -y, 14.6), (x, y, 14.6), 1.3, Paint("#f4efdc", lamp=1.2), 12)
        mesh.box((0, 0, 15.0), (0.12 + 2.04 * x, 0.12 + 2.04 * y, 1.0), DOOR)
