"""Stock things of the farm, the mine and the port. Each takes a number that picks its variant."""

import math

import numpy as np

from systems.render.mesh import Mesh, Paint, Pattern
from systems.scenery.buildings import GLASS, WHITE, pick, roof, walls

ZINC = Paint("#b4b9ba", gloss=0.35, pattern=Pattern.RIBBED)
STEEL, BLACK, COAL = Paint("#6c7478"), Paint("#1e1e20"), Paint("#2b2a2c", gloss=0.12)
YELLOW, CONCRETE = Paint("#d9a620"), Paint("#c2bcae")
FREIGHT = ("#9c3a2a", "#2c5a8c", "#c8c4ba", "#3a7056", "#c87428", "#6a6e74")


def _lathe(mesh: Mesh, outline: list, paint: Paint, sides: int = 10, at: tuple = (0, 0)) -> None:
    """Turns (radius, height) pairs, from the bottom up, about an upright."""
    angles = np.arange(sides + 1) * math.tau / sides
    ring = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(sides + 1)])
    mesh.loft([ring * radius + (*at, height) for radius, height in outline], paint)


def _mound(mesh: Mesh, variant: int, size: tuple, outline: list, paint: Paint, sides: int) -> None:
    """A rough lump."""
    rng = np.random.default_rng(variant)
    angles = np.arange(sides) * math.tau / sides
    rings = []
    for radius, height in outline:
        radii = radius * rng.uniform(0.75, 1.15, sides)
        heights = height + radius * rng.uniform(-0.1, 0.1, sides)
        ring = np.column_stack([radii * np.cos(angles), radii * np.sin(angles), heights])
        rings.append(np.vstack([ring, ring[:1]]) * size)
    mesh.loft(rings, paint)


def rock(mesh: Mesh, variant: int) -> None:
    paint = Paint(pick(("#94867a", "#a08468", "#85807a"), variant))
    _mound(mesh, variant, (1.1, 0.8, 0.8), [(1, -0.8), (1, 0.3), (0.6, 0.85), (0, 1)], paint, 6)


def termite_mound(mesh: Mesh, variant: int) -> None:
    outline = [(1.1, -0.3), (0.75, 0.55), (0.3, 0.92), (0, 1)]
    _mound(mesh, variant, (0.5, 0.45, 1.2), outline, Paint("#a8734a"), 6)


def coal_heap(mesh: Mesh, variant: int) -> None:
    outline = [(1.2, -0.3), (0.62, 0.5), (0.2, 0.94), (0, 1)]
    _mound(mesh, variant, (20, 14, 10), outline, COAL, 14)


def spoil_heap(mesh: Mesh, variant: int) -> None:
    outline = [(1.15, -0.3), (0.85, 0.45), (0.72, 0.47), (0.5, 0.98), (0, 1)]
    _mound(mesh, variant, (210, 120, 48), outline, Paint("#9a8266"), 22)


def cattle(mesh: Mesh, variant: int) -> None:
    hide = Paint(pick(("#7c3f22", "#c9c0b0", "#2a2624", "#9a5c30"), variant))
    mesh.tube((-0.85, 0, 1.02), (0.75, 0, 1.0), 0.4, hide, 6, 0.43)
    nose = (1.45, 0, 0.25) if variant % 3 else (1.6, 0, 1.2)
    poll = (1.2, 0, 0.7) if variant % 3 else (1.15, 0, 1.4)
    mesh.tube((0.6, 0, 1.1), poll, 0.3, hide, 4, 0.19, caps=False)
    mesh.tube(poll, nose, 0.2, WHITE if variant % 4 == 0 else hide, 4, 0.11)
    for x in (-0.7, 0.55):
        for y in (-0.2, 0.2):
            mesh.tube((x, y, -0.2), (x, y, 0.9), 0.06, hide, 3, 0.15, caps=False)


def hay_bale(mesh: Mesh, _: int) -> None:
    mesh.tube((0, -0.6, 0.65), (0, 0.6, 0.65), 0.75, Paint("#c9ac62"), 9)


def car(mesh: Mesh, variant: int) -> None:
    body = Paint(pick(("#e4e4e0", "#a02c24", "#2c4c7c", "#a8acb0", "#26282c"), variant), gloss=0.8)
    mesh.box((0, 0, 0.6), (4.3, 1.75, 0.6), body, underside=False)
    plan = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0)])
    top = plan * (0.8, 0.7, 0) + (-0.35, 0, 1.42)
    mesh.loft([plan * (1.35, 0.85, 0) + (-0.25, 0, 0.9), top], GLASS)
    mesh.polygon(top[:4], body)
    for x in (-1.35, 1.35):
        mesh.tube((x, -0.9, 0.3), (x, 0.9, 0.3), 0.34, BLACK, 6)


def tank(mesh: Mesh, _: int) -> None:
    _lathe(mesh, [(2.3, -2), (2.3, 2.6), (0, 3.1)], ZINC)


def silo(mesh: Mesh, variant: int) -> None:
    for x in np.arange(2 + variant % 2) * 6.4 - 5:
        _lathe(mesh, [(3, -2), (3, 10), (0.4, 12)], ZINC, 12, (x, 0))
    mesh.tube((9, 5, 0), (-5, 0, 12.6), 0.25, STEEL, 4)


def grain_terminal(mesh: Mesh, _: int) -> None:
    for x in (-15, -5, 5, 15):
        mesh.tube((x, 0, -3), (x, 0, 28), 5.1, CONCRETE, 14)
    mesh.box((0, 0, 29.5), (36, 4, 3), ZINC)
    walls(mesh, (7, 8, 39), ZINC, (23, 0))


def oil_tank(mesh: Mesh, variant: int) -> None:
    height = 9 + 2 * (variant % 3)
    mesh.tube((0, 0, -3), (0, 0, height), 11, Paint("#dcdcd6", gloss=0.2), 18, caps=False)
    _lathe(mesh, [(11.2, height - 0.5), (11.2, height), (0, height + 1.4)], Paint("#b9bcbc"), 18)


def containers(mesh: Mesh, variant: int) -> None:
    for column in range(4):
        for tier in range(1 + (variant + column * 2) % 3):
            paint = Paint(pick(FREIGHT, variant + column * 5 + tier * 2), pattern=Pattern.RIBBED)
            at = (0, 2.7 * column - 4, 2.6 * tier + 1.1)
            mesh.box(at, (12.2, 2.44, 2.55 if tier else 3.0), paint, underside=False)


def _trestle(
    mesh: Mesh, at: tuple, base_m: float, top_m: float, paint: Paint, leg_m: float
) -> None:
    """Four braced legs, up to the point `at`."""
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
    feet, heads = corners * base_m + (*at[:2], -3), corners * top_m + at
    for corner in range(4):
        mesh.tube(feet[corner], heads[corner], leg_m, paint, 3, caps=False)
        middle = (feet[corner - 1] + heads[corner - 1]) / 2
        for end in (feet[corner], heads[corner]):
            mesh.tube(end, middle, leg_m / 2, paint, 3, caps=False)


def windmill(mesh: Mesh, _: int) -> None:
    _trestle(mesh, (0, 0, 10), 1.4, 0.12, STEEL, 0.07)
    for angle in np.arange(14) * math.tau / 14:
        edges = ((0.6, 0.0), (2.0, 0.0), (2.0, 0.33), (0.6, 0.33))
        sail = [(0.5 + a, r * math.cos(angle + a), 10 + r * math.sin(angle + a)) for r, a in edges]
        mesh.polygon(sail, ZINC, both_sides=True)
    mesh.polygon([(0, 0, 10), (-3.2, 0, 9.4), (-3.2, 0, 10.7)], ZINC, both_sides=True)
    _lathe(mesh, [(2, -2), (2, 1.9), (0, 2.2)], ZINC, at=(1, 4))


def light_tower(mesh: Mesh, _: int) -> None:
    mesh.tube((0, 0, -2), (0, 0, 22), 0.3, STEEL, 4, 0.15, caps=False)
    mesh.box((0, 0, 22), (1.8, 1.8, 0.5), Paint("#ffe8c0", lamp=5.0))


def haul_truck(mesh: Mesh, _: int) -> None:
    for x in (-2.8, 3.0):
        mesh.tube((x, -3.3, 1.6), (x, 3.3, 1.6), 1.75, BLACK, 10)
    mesh.box((3.8, 0, 3.0), (3.2, 5.2, 2.4), YELLOW)
    mesh.box((4.2, 1.7, 4.9), (1.8, 1.8, 1.4), GLASS)
    tray = np.array([(-6, 0, 6.0), (-5, 0, 4.2), (1.8, 0, 3.3), (2.6, 0, 6.0)])
    sides = np.array([tray + np.array((0, y, 0)) for y in (3.2, -3.2)])
    mesh.loft(sides, YELLOW)
    for side in sides:
        mesh.polygon(side, YELLOW, both_sides=True)
    mesh.box((-0.3, 0, 6.0), (11.6, 6.5, 0.25), YELLOW)
    mesh.box((-1.8, 0, 6.2), (7, 5.4, 0.5), COAL)


def coal_loader(mesh: Mesh, _: int) -> None:
    """A bin that stands over the track, fed by a conveyor from a stockpile on the left."""
    cladding = Paint("#7f9488", pattern=Pattern.RIBBED)
    for y in (-2.25, 2.25):
        for x in (-5, 0, 5):
            mesh.box((x, y, 4), (0.9, 0.5, 11), YELLOW)
        for x in (-5, 5):
            mesh.tube((x, y, 0.5), (0, y, 9), 0.16, YELLOW, 4, caps=False)
            mesh.tube((x, y, 6), (x, 2 * y, 9.5), 0.25, YELLOW, 4, caps=False)
            mesh.box((x, 1.9 * y, 12), (0.6, 0.6, 5), YELLOW)
    _lathe(mesh, [(0.9, 6.9), (1.2, 8), (6.5, 13)], STEEL, 14)
    mesh.box((0, 0, 9.6), (11, 9, 0.5), STEEL)
    mesh.tube((0, 0, 13), (0, 0, 27), 6.5, CONCRETE, 16)
    mesh.box((0, 1, 29.5), (7, 9, 5), cladding)
    mesh.box((0, 0, 9.1), (9, 0.5, 0.3), Paint("#ffe8c0", lamp=5.0))
    mesh.tube((0, 4, 29.5), (0, 105, 1), 1.7, cladding, 4)
    for y in (36, 58, 80):
        _trestle(mesh, (0, y, 29.5 - 0.282 * y), 2.2, 1.0, STEEL, 0.2)
    stockpile = Mesh()
    _mound(stockpile, 1, (46, 30, 19), [(1.2, -0.3), (0.6, 0.5), (0.15, 0.95), (0, 1)], COAL, 18)
    vertices = stockpile.vertices()
    vertices[:, 1] += 122
    mesh.add(vertices)


def dragline(mesh: Mesh, _: int) -> None:
    mesh.tube((0, 0, -4), (0, 0, 3), 10, BLACK, 12)
    mesh.box((-4, 0, 9), (30, 20, 12), Paint("#dcd8cc", pattern=Pattern.RIBBED))
    mesh.box((-4, 0, 5), (30.4, 20.4, 2), Paint("#a8382c"))
    tip, mast = (88, 0, 60), (14, 0, 48)
    for y in (-7, 7):
        mesh.tube((11, y, 5), tip, 1.3, Paint("#a8382c"), 4, 0.7)
        mesh.tube((10, y, 14), mast, 0.7, WHITE, 4)
        mesh.tube((-17, y, 15), mast, 0.35, STEEL, 3)
    mesh.tube(mast, tip, 0.3, STEEL, 3)
    mesh.tube(tip, (80, 0, 14), 0.25, STEEL, 3)
    mesh.box((80, 0, 12), (7, 5, 4), STEEL)


def crane(mesh: Mesh, variant: int) -> None:
    """A quayside gantry, with its boom out to the left."""
    paint = Paint(pick(("#c8452c", "#2f6ea8"), variant))
    for x in (-9, 9):
        for y in (-8, 8):
            mesh.box((x, y, 12), (1.4, 1.4, 44), paint)
            mesh.tube((x, y, 34), (0, 6, 52), 0.5, paint, 4)
        mesh.box((x, 0, 13), (1.2, 16, 1.4), paint)
        mesh.tube((x, -8, 14), (x, 8, 33), 0.45, paint, 4)
    mesh.box((0, 0, 33.5), (19.4, 17.4, 1.4), paint)
    mesh.box((0, 16, 35), (4, 78, 2.2), paint)
    mesh.box((0, -13, 38.5), (8, 12, 5), WHITE)
    for y in (-22, 32, 52):
        mesh.tube((0, 6, 52), (0, y, 36), 0.2, WHITE, 3)


def ship(mesh: Mesh, variant: int) -> None:
    deck = np.array([(-90, -11), (-80, -15), (65, -15), (95, 0), (65, 15), (-80, 15), (-90, 11)])
    ring = np.column_stack([[*deck, deck[0]], np.zeros(len(deck) + 1)])
    keel, boot, rail = (ring * (s, 1, 1) + (0, 0, z) for s, z in ((0.94, -3), (0.96, 3), (1, 11)))
    mesh.loft([keel, boot], Paint("#8c3226"))
    mesh.loft([boot, rail], Paint(pick(("#23282e", "#24486e"), variant)))
    mesh.polygon(rail[:-1], Paint("#7c4436"))
    for x in range(-48, 60, 22):
        mesh.box((x, 0, 12), (17, 19, 2), Paint("#9a5440"), underside=False)
    mesh.box((-70, 0, 19.2), (12.8, 25.6, 19.2), Paint("#eeece4", pattern=Pattern.WINDOWS))
    mesh.box((-82, 0, 22), (6, 6, 22), Paint("#c89a2c"), underside=False)


def yacht(mesh: Mesh, variant: int) -> None:
    ring = np.array(
        [(-5, -1.3, 0), (1, -1.7, 0), (6, 0, 0), (1, 1.7, 0), (-5, 1.3, 0), (-5, -1.3, 0)]
    )
    deck = ring + np.array((0, 0, 1.0))
    mesh.loft([ring * 0.8 - (0, 0, 0.3), deck], WHITE)
    mesh.polygon(deck[:-1], Paint("#c4a878"))
    mesh.tube((1, 0, 1), (1, 0, 14), 0.1, WHITE, 3)
    mesh.polygon([(0.9, 0, 2), (-4.5, 1.2, 2.2), (0.9, 0, 13.8)], WHITE, both_sides=True)
    jib = Paint(pick(("#efece2", "#c8452c", "#2f6ea8"), variant))
    mesh.polygon([(5.8, 0, 1.3), (1.2, 1.2, 1.8), (1.1, 0, 12.5)], jib, both_sides=True)


def lighthouse(mesh: Mesh, _: int) -> None:
    for band, colour in enumerate(("#f0ede4", "#b8342a", "#f0ede4")):
        low, high = 9 * band - 4, 9 * band + 5
        mesh.tube((0, 0, low), (0, 0, high), 3.4 - band / 2.4, Paint(colour), 12, 3 - band / 2.4)
    mesh.tube((0, 0, 23), (0, 0, 25.5), 1.6, Paint("#ffeab8", gloss=1, lamp=6.0), 8)
    roof(mesh, (3.8, 3.7, 2), 25.5, Paint("#b8342a"))
