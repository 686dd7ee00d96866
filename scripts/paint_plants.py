"""Grows the stock plants in three dimensions and paints them into assets/scenery/plants.png.

Red holds a plant lit from the upper left and green from the upper right, each with its own
shadows; blue marks wood. The game gives the colours. `systems/scenery/sprites.py` has the layout.
Name some plants on the command line to paint only those again.
"""

import math
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))
from systems.scenery.sprites import ATLAS_PX, CELLS  # noqa: E402

ATLAS = ROOT / "assets/scenery/plants.png"
UP = np.array((0.0, 0.0, 1.0))
LIGHTS = np.array([(-0.72, -0.32, 0.62), (0.72, -0.32, 0.62)])  # the viewer is at -y
OVERSAMPLE = 2
VOXELS = 72


def unit(vector):
    return vector / (np.linalg.norm(vector, axis=-1, keepdims=True) + 1e-9)


class Plant:
    """Limbs as (start, end, radius, end radius), and leaves as strokes."""

    def __init__(self, rng):
        self.rng, self.limbs, self.leaves = rng, [], []

    def limb(self, start, way, length, radius, taper=0.72, wander=0.13, lift=0.06):
        steps = 5
        for step in range(steps):
            way = unit(way + self.rng.normal(0, wander, 3) + UP * lift)
            end = start + way * length / steps
            radii = (radius * taper ** ((step + more) / steps) for more in (0, 1))
            self.limbs.append((start, end, *radii))
            start = end
        return start, way

    def strokes(self, starts, ends, width, normals, shade=1.0):
        shades = self.rng.uniform(0.8, 1.1, (len(starts), 1)) * self.rng.uniform(0.85, 1.08) * shade
        widths = np.full((len(starts), 1), width)
        self.leaves.append(np.hstack([starts, ends, widths, normals, shades]))

    def clump(self, centre, radius, count, leaf, flat=0.6, droop=0.8):
        ways = unit(self.rng.normal(size=(count, 3)))
        ways[:, 2] = np.where(ways[:, 2] < 0, ways[:, 2] * 0.6, ways[:, 2])
        starts = centre + ways * self.rng.random((count, 1)) ** 0.45 * radius * (1, 1, flat)
        hang = unit(self.rng.normal(size=(count, 3)) * 0.6 + ways * 0.5 - UP * droop)
        self.strokes(starts, starts + hang * leaf, leaf * 0.36, unit(ways + UP * 0.35))

    def branch(self, start, way, length, radius, depth, spread, foliage, wander=0.17):
        end, way = self.limb(start, way, length, radius, wander=wander)
        if foliage and (depth == 0 or (depth == 1 and self.rng.random() < 0.6)):
            foliage(end)
        if depth == 0:
            return
        forks, turn = self.rng.choice((2, 2, 3)), self.rng.uniform(0, math.tau)
        for fork in range(forks):
            angle = turn + math.tau * fork / forks
            out = np.array((math.cos(angle), 0.8 * math.sin(angle), 0.0))
            onward = unit(way + out * spread * self.rng.uniform(0.55, 1.35))
            shorter = length * self.rng.uniform(0.55, 0.92)
            self.branch(end, onward, shorter, radius * 0.58, depth - 1, spread, foliage, wander)


def gum(rng, at=(0, 0, 0), size=1.0, leaves=1.0, spread=0.62, bole=5.5):
    plant = Plant(rng)

    def foliage(centre):
        for _ in range(3):
            off = rng.normal(0, 0.62 * size, 3) * (1, 1, 0.55)
            radius = rng.uniform(0.55, 1.1) * size
            plant.clump(centre + off, radius, int(105 * leaves), 0.26 * size / leaves**0.35)

    grow = foliage if leaves else None
    top, way = plant.limb(np.array(at, float), UP, bole * size, 0.36 * size, 0.74, 0.06)
    plant.branch(top, way, 2.6 * size, 0.26 * size, 4, spread, grow)
    for side in (-1, 1):
        fork = plant.limbs[rng.integers(3, 5)][1]
        out = unit(np.array((side * rng.uniform(0.5, 1), rng.normal(0, 0.4), 0.9)))
        plant.branch(fork, out, rng.uniform(2.0, 3.8) * size, 0.15 * size, 2, spread, grow)
    return plant


def ironbark(rng):
    plant, at, way = Plant(rng), np.zeros(3), UP

    def foliage(centre):
        for _ in range(2):
            plant.clump(centre + rng.normal(0, 0.5, 3), rng.uniform(0.6, 1.1), 120, 0.26, 0.8, 1.2)

    for level in range(9):
        radius = 0.32 * 0.8**level
        at, way = plant.limb(at, way, 1.35 if level else 4.6, radius, 0.8, 0.07, 0.12)
        for _ in range(2):
            angle = rng.uniform(0, math.tau)
            out = unit(np.array((math.cos(angle), math.sin(angle), 0.55)))
            plant.branch(
                at, out, rng.uniform(1.2, 2.9) * 0.93**level, radius * 0.4, 1, 0.7, foliage
            )
    return plant


def broadleaf(rng, at=(0, 0, 0), size=1.0, leaves=1.0):
    plant = Plant(rng)

    def foliage(centre):
        radius, leaf = rng.uniform(1.0, 1.7) * size, 0.24 * size / leaves**0.35
        plant.clump(centre, radius, int(420 * leaves), leaf, 0.78, 0.1)

    top, way = plant.limb(np.array(at, float), UP, 2.5 * size, 0.42 * size, 0.8, 0.04)
    plant.branch(top, way, 3.2 * size, 0.3 * size, 3, 0.8, foliage)
    for bough in range(6):
        angle = bough * math.tau / 6 + rng.normal(0, 0.3)
        out = unit(np.array((math.cos(angle), math.sin(angle), rng.uniform(0.55, 1.1))))
        plant.branch(top, out, 2.3 * size, 0.2 * size, 2, 0.75, foliage)
    return plant


def pine(rng):
    plant = Plant(rng)
    plant.limb(np.zeros(3), UP, 19.5, 0.34, 0.1, 0.004)
    for bough, height in enumerate(np.linspace(3.0, 19.8, 150)):
        reach = (0.1 + 4.0 * (20 - height) / 17) * rng.uniform(0.55, 1.15)
        out = np.array((math.cos(2.4 * bough), math.sin(2.4 * bough), height / 30 - 0.5))
        start = UP * height
        end, _ = plant.limb(start, unit(out), reach, 0.04, wander=0.05, lift=0.09)
        for part in (0.4, 0.62, 0.82, 1.0):
            radius = (0.2 + reach / 7) * (1.35 - 0.6 * part)
            plant.clump(start + (end - start) * part, radius, 44, 0.2, 0.7, 0.5)
    return plant


def bottle(rng):
    plant = Plant(rng)
    heights = np.linspace(0, 6, 25)
    radii = np.interp(heights, (0, 1, 2, 3, 4, 5, 6), (0.72, 0.93, 1.02, 0.97, 0.8, 0.56, 0.4))
    for low, high, *pair in zip(heights, heights[1:], radii, radii[1:], strict=False):
        plant.limbs.append((UP * low, UP * high, *pair))

    def foliage(centre):
        plant.clump(centre, rng.uniform(0.6, 1.0), 200, 0.17, 0.8, 0.3)

    for angle in np.arange(8) * math.tau / 8:
        out = unit(np.array((math.cos(angle), math.sin(angle), rng.uniform(0.3, 2.2))))
        plant.branch(UP * 5.8, out, 1.6, 0.17, 2, 0.7, foliage)
    return plant


def palm(rng):
    plant = Plant(rng)
    top, _ = plant.limb(np.zeros(3), unit(np.array((0.08, 0, 1))), 10, 0.2, 0.7, 0.025)
    along = np.linspace(0.1, 1, 22)[:, None]
    for frond in range(30):
        angle, rise = 2.4 * frond, 1.45 - 0.068 * frond
        out = np.array((math.cos(angle), math.sin(angle), 0))
        spine = top + 3.4 * along * (out * math.cos(rise) + UP * (math.sin(rise) - 0.5 * along))
        for side in (-1, 1):
            leaflet = (np.cross(out, UP) * side + out * 0.5 - UP * 0.7) * np.sin(along * 2.7) * 0.5
            plant.strokes(spine, spine + leaflet, 0.055, np.tile(unit(out + UP), (len(spine), 1)))
    return plant


def shrub(rng, at=(0, 0, 0), size=1.0, leaves=1.0):
    plant = Plant(rng)

    def foliage(centre):
        radius, leaf = rng.uniform(0.3, 0.55) * size, 0.11 * size / leaves**0.35
        plant.clump(centre, radius, int(170 * leaves), leaf, 0.9, 0.0)

    for _ in range(9):
        out = unit(rng.normal(0, 0.75, 3) * (1, 1, 0) + UP * rng.uniform(0.2, 1))
        plant.branch(np.array(at, float), out, rng.uniform(0.4, 1.1) * size, 0.03, 1, 0.7, foliage)
    return plant


def grass(rng):
    """Tussocks, dark at the foot, with stalks that stand out from them."""
    plant = Plant(rng)
    for x in np.linspace(-0.5, 0.5, 4) + rng.normal(0, 0.07, 4):
        count, size = 46, rng.uniform(0.55, 1.15)
        at = (x, rng.uniform(-0.3, 0.3), 0) + rng.normal(0, 0.03, (count, 3)) * (1, 1, 0)
        way = unit(rng.normal(0, 0.26, (count, 3)) + UP)
        step = (0.06 + 0.17 * rng.random((count, 1)) ** 2) * size
        for width, shade in ((0.02, 0.5), (0.017, 0.75), (0.014, 1.0), (0.01, 1.2)):
            plant.strokes(at, at + way * step, width, unit(way * (2, 2, 1) + (0, -0.5, 0)), shade)
            at, way = at + way * step, unit(way * (1.35, 1.35, 1))
    return plant


def grass_tree(rng):
    plant = Plant(rng)
    top, _ = plant.limb(np.zeros(3), UP, 1.1, 0.15, 0.9, 0.05)
    plant.limb(top, UP, 1.6, 0.022, 0.9, 0.02)
    ways = unit(rng.normal(size=(330, 3)) + UP * 0.7)
    bends = top + ways * rng.uniform(0.25, 0.6, (len(ways), 1))
    plant.strokes(top + ways * 0.1, bends, 0.012, ways)
    plant.strokes(bends, bends + ways * 0.3 - UP * 0.13, 0.009, ways)
    return plant


def stand(rng, grow, count, width_m):
    """Several trees, lower towards the ends, over undergrowth."""
    plant = Plant(rng)
    for part in np.linspace(-1, 1, count) + rng.normal(0, 0.5 / count, count):
        size = rng.uniform(0.72, 1.1) * (1 - 0.3 * part**4)
        at = np.array((part * width_m / 2, rng.uniform(-7, 7), 0))
        beside = at + rng.normal(0, (2, 4, 0))
        for one in (grow(rng, at, size, 0.4), shrub(rng, beside, rng.uniform(1.4, 3), 0.3)):
            plant.limbs += one.limbs
            plant.leaves += one.leaves
    return plant


GROWERS = {
    "gum": lambda rng: gum(rng, spread=rng.uniform(0.55, 0.8), bole=rng.uniform(3.8, 6.5)),
    "ironbark": ironbark,
    "broadleaf": broadleaf,
    "pine": pine,
    "palm": palm,
    "bottle": bottle,
    "dead": lambda rng: gum(rng, leaves=0, spread=0.8, bole=4),
    "shrub": shrub,
    "grass": grass,
    "grass-tree": grass_tree,
    "gum-grove": lambda rng: stand(rng, gum, 6, 24),
    "grove": lambda rng: stand(rng, broadleaf, 4, 17),
    "tree-line": lambda rng: stand(rng, broadleaf, 20, 84),
}


def shadowing(leaves, extent):
    """A function that gives the share of light from a direction that reaches some points."""
    low, step = leaves[:, :3].min(axis=0) - 0.1 * extent, 1.2 * extent / VOXELS
    shape = ((leaves[:, :3].max(axis=0) - low) / step).astype(int) + 6
    density = np.zeros(shape)
    areas = np.linalg.norm(leaves[:, 3:6] - leaves[:, :3], axis=1) * leaves[:, 6]
    np.add.at(density, tuple(((leaves[:, :3] - low) / step).astype(int).T), areas / step**2)
    density = ndimage.gaussian_filter(density, 0.7)

    def reaching(points, way):
        march = (points[:, None] - low) / step + way * np.arange(1.5, 36)[:, None]
        depth = ndimage.map_coordinates(density, march.reshape(-1, 3).T, order=1)
        return np.exp(-0.30 * depth.reshape(len(points), -1).sum(axis=1))

    return reaching


def lit(reaching, points, normals):
    """Red and green for each point."""
    sky = 0.5 * reaching(points, UP) + 0.5 * reaching(points, np.array((0, -0.8, 0.6)))
    facing = np.clip(normals @ LIGHTS.T * 0.7 + 0.4, 0, 1)
    direct = np.stack([reaching(points, way) for way in LIGHTS], axis=1)
    return 0.07 + 0.23 * sky[:, None] + 0.72 * direct * facing


def limb_strokes(plant, pixel_m):
    """Each limb as short strips side by side, so that it is shaded as round."""
    rows = []
    for start, end, radius, end_radius in plant.limbs:
        across = unit(np.cross(end - start, (0, 1, 0))) * -1
        strips = int(min(max(radius / pixel_m, 1), 14))
        pieces = max(int(np.linalg.norm(end - start) / pixel_m / 14), 1)
        for part in (np.arange(strips) + 0.5) / strips * 2 - 1:
            normal = across * part - np.array((0, math.sqrt(1 - part**2), -0.3))
            ends = start + across * part * radius, end + across * part * end_radius
            points = np.linspace(*ends, pieces + 1)
            for a, b in pairwise(points):
                shade = plant.rng.uniform(0.9, 1.02) * min(0.6 + 0.14 * a[2], 1)
                rows.append((*a, *(b + (b - a) * 0.1), 2.5 * radius / strips, *unit(normal), shade))
    return np.reshape(rows, (-1, 11))


def paint(plant, size):
    """The plant stretched to fill its cell, with its foot at the middle of the bottom edge."""
    width, height = size[0] * OVERSAMPLE, size[1] * OVERSAMPLE
    leaves = np.vstack(plant.leaves) if plant.leaves else np.zeros((0, 11))
    points = np.vstack([leaves[:, :3], leaves[:, 3:6], *(limb[1] for limb in plant.limbs)])
    top_m, half_m = points[:, 2].max(), np.abs(points[:, 0]).max()
    scale = np.array((0.485 * width / half_m, -0.975 * height / top_m))
    strokes = np.vstack([leaves, limb_strokes(plant, 1 / scale[0])])
    reaching = shadowing(leaves, top_m) if len(leaves) else lambda points, _: np.ones(len(points))
    light = lit(reaching, strokes[:, :3], strokes[:, 7:10]) * strokes[:, 10:]
    colours = (np.sqrt(np.clip(light, 0, 1)) * 255).astype(int).tolist()
    ends = (strokes[:, [0, 2, 3, 5]].reshape(-1, 2, 2) * scale + (width / 2, height)).reshape(-1, 4)
    image = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(image)
    for index in np.argsort(-strokes[:, 1]):
        fill = (*colours[index], 255 * int(index >= len(leaves)), 255)
        draw.line(ends[index].tolist(), fill, max(round(strokes[index, 6] * scale[0]), 1))
    return np.array(image.resize(size, Image.Resampling.BOX)), 2 * half_m / top_m


def main():
    atlas = np.zeros((ATLAS_PX, ATLAS_PX, 4), np.uint8)
    if sys.argv[1:]:
        atlas = np.array(Image.open(ATLAS))
    for name in sys.argv[1:] or CELLS:
        for number, (x, y, width, height, _) in enumerate(CELLS[name]):
            rng = np.random.default_rng([number, *name.encode()])
            pixels, aspect = paint(GROWERS[name](rng), (width - 8, height - 4))
            atlas[y + 4 : y + height, x + 4 : x + width - 4] = pixels
            print(f"{name} {number}: {aspect:.2f} times as wide as it is high")
    # Clear pixels take a neighbour's light, so that filtering leaves no dark fringe.
    solid = atlas[..., 3] > 40
    blurred = ndimage.uniform_filter(atlas[..., :3] * solid[..., None] * 1.0, (9, 9, 1))
    weight = ndimage.uniform_filter(solid * 1.0, 9)[..., None]
    spread = np.where(weight > 0.01, blurred / np.maximum(weight, 0.01), (165, 165, 0))
    atlas[..., :3] = np.where(solid[..., None], atlas[..., :3], spread)
    steps = np.array((7.5, 7.5, 51, 51))  # few levels, for a small file
    atlas = (np.round(atlas / steps) * steps).astype(np.uint8)
    Image.fromarray(atlas).save(ATLAS)


if __name__ == "__main__":
    main()
