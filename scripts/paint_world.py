"""Paints the world's tiling textures into assets/scenery. Each channel is a picture of its own.

noise.png: grass close up, patches on the land, a canopy of trees, and cloud.
patterns.png: stones, ribbed iron, masonry, and windows.
"""

from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage, spatial

FOLDER = Path(__file__).resolve().parents[1] / "assets/scenery"
SIDE = 512
rng = np.random.default_rng(5)
Y, X = np.mgrid[:SIDE, :SIDE]


def noise(lowest, highest, slope):
    """Tiling noise of unit deviation, between two numbers of waves to the tile."""
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(SIDE, 1 / SIDE)] * 2)) + 1e-6
    gain = waves**-slope * np.exp(-((waves / highest) ** 2)) * (waves >= lowest)
    field = np.fft.ifft2(np.fft.fft2(rng.normal(size=(SIDE, SIDE))) * gain).real
    return field / field.std()


def cells(count):
    """For each pixel: the distances to the two nearest of some points, and the nearest's number."""
    tree = spatial.cKDTree(rng.random((count, 2)) * SIDE, boxsize=SIDE)
    distances, numbers = tree.query(np.dstack([X, Y]), 2)
    spacing = SIDE / count**0.5
    return distances[..., 0] / spacing, distances[..., 1] / spacing, numbers[..., 0]


def centred(field, deviation):
    return 0.5 + (field - field.mean()) / field.std() * deviation


def cloud():
    billows = sum(cells(count)[0] * share for count, share in ((90, 1), (420, 0.5), (2200, 0.25)))
    field = noise(2, 90, 1.55) * 0.85 - (billows - billows.mean()) / billows.std() * 0.6
    return centred(ndimage.gaussian_filter(field, 0.8, mode="wrap"), 0.155)


def stones():
    near, second, number = cells(9000)
    faces = rng.normal(size=9000)[number] * 0.55 + np.minimum(second - near, 0.3) * 6
    return centred(faces + 0.3 * noise(2, 20, 1.2), 0.13)


def masonry():
    course, length = 16, 32
    row = Y // course
    along = (X + row % 2 * length // 2) % SIDE
    blocks = rng.normal(size=(SIDE // course, SIDE // length))[row, along // length]
    joints = (Y % course < 1) | (along % length < 1)
    return centred(blocks * 0.6 - 2.6 * joints + 0.6 * noise(2, 200, 1.0), 0.085)


def windows():
    bay = SIDE // 8
    glass = (abs(X % bay - 31.5) < 23) & (abs(Y % bay - 29.5) < 15) & (abs(X % bay - 31.5) > 1)
    lit = rng.random((8, 8))[Y // bay, X // bay] < 0.45
    return np.where(glass, lit * 1.0, 0.5)


def save(name, *channels):
    pixels = np.round(np.clip(np.dstack(channels), 0, 1) * 255).astype(np.uint8)
    Image.fromarray(pixels).save(FOLDER / name, optimize=True)


def main():
    FOLDER.mkdir(exist_ok=True)
    tufts = noise(2, 260, 0.75) - 0.9 * cells(1500)[0]
    canopy = noise(3, 60, 1.0) * 0.22 - cells(1700)[0]
    patches = noise(2, 260, 1.08)
    save("noise.png", centred(tufts, 0.15), centred(patches, 0.16), centred(canopy, 0.2), cloud())
    streaks = ndimage.gaussian_filter(noise(2, 200, 0.8), (18, 0.5), mode="wrap")
    ribs = np.sin(X * np.pi / 4) + 0.55 * streaks / streaks.std() - 1.5 * (X % 32 == 0)
    save("patterns.png", stones(), centred(ribs, 0.055), masonry(), windows())


if __name__ == "__main__":
    main()
