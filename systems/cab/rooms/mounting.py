"""Finds the surface of a room that shows in a box of pixels, for an item to be mounted on."""

from collections.abc import Container
from functools import partial

import numpy as np

from components.cab import Box, Point
from components.view import Vector
from systems.cab.room import FOCAL_PX, ItemPlace, Mount, Points, Room
from systems.render.geometry import cross, unit
from systems.render.mesh import POSITION
from systems.render.model import Model

LIFT_M = 0.0025  # keeps a face clear of its panel
NEAREST_M = 0.15
BRACKET_M = 1.0  # from the eye, for an item with nothing behind it
MOST_SLANT = 0.45  # the cosine of the angle past which a surface is too edge-on to read
MOST_OVERLAP = 0.2
_PROBES = np.array([(0, 0), *((x, y) for x in (-0.75, 0, 0.75) for y in (-0.75, 0.75))])


class Surfaces:
    """The solid triangles ahead of the eye, as the seated driver sees them."""

    def __init__(self, model: Model, eye: Vector, ahead: Point) -> None:
        self._eye, self._ahead = np.array(eye), ahead
        solid = [part for part in model.at_rest() if part.material.alpha != "blend"]
        corners = [part.vertices[:, POSITION][part.triangles] for part in solid]
        self._corners = np.concatenate([np.zeros((0, 3, 3)), *corners]) - self._eye
        self._corners = self._corners[self._corners[..., 0].max(axis=1) > NEAREST_M]
        shown = ahead - self._corners[..., 1:] * FOCAL_PX / self._corners[..., :1].clip(1e-3)
        self._low, self._high = shown.min(axis=1), shown.max(axis=1)

    def mount(self, box: Box, flush: bool = False) -> Mount | None:
        """None over glass. Unless it is `flush`, it stands clear of screws and pipes."""
        left, top, width, height = box
        near = (self._low < (left + width, top + height)) & (self._high > (left, top))
        start, second, third = self._corners[near.all(axis=1)].transpose(1, 0, 2)
        if not len(start):
            return None
        rays = self._rays(box, _PROBES)
        normals = cross(second - start, third - start)
        sides = [
            rays @ cross(a, b).T for a, b in ((start, second), (second, third), (third, start))
        ]
        facing = rays @ normals.T
        hit = (np.max(sides, axis=0) <= 0) & (facing < 0)
        depths = np.where(hit, (start * normals).sum(axis=1) / np.minimum(facing, -1e-12), np.inf)
        if not hit.any(axis=1).all():
            return None
        points, normals = rays * depths.min(axis=1)[:, None], unit(normals[depths.argmin(axis=1)])
        outward = normals[(normals @ normals.T > 0.995).sum(axis=1).argmax()]
        if -outward @ unit(rays[0]) < MOST_SLANT:
            outward = np.array((-1.0, 0.0, 0.0))
        heights = points @ outward
        height_m = heights[0] if flush else heights.max()
        return self._on_plane(box, outward, height_m + LIFT_M, height_m - np.median(heights))

    def bracket(self, box: Box) -> Mount:
        return self._on_plane(box, np.array((-1.0, 0.0, 0.0)), -BRACKET_M, 0.02)

    def _on_plane(self, box: Box, outward: Points, height_m: float, stand_m: float) -> Mount:
        rays = self._rays(box, np.array([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]))
        middle, left, right, top, bottom = rays * (height_m / (rays @ outward))[:, None]
        return Mount(self._eye + middle, (right - left) / 2, (bottom - top) / 2, float(stand_m))

    def _rays(self, box: Box, shares: Points) -> Points:
        pixels = np.add(box[:2], (shares + 1) / 2 * box[2:])
        return np.column_stack([np.ones(len(pixels)), (self._ahead - pixels) / FOCAL_PX])


def mount_items(
    room: Room, boxes: dict[int, Box], taken: list[Box], loose: Container[int] = ()
) -> dict[int, Mount]:
    """A place for each item, from its box on the flat cab. `taken` are the boxes of levers.

    One that lies where the flat cab has a stock item takes that item's place. Any other goes
    where its pixels are, unless that is on glass or on another item: then to a spare place.
    """
    mounts, free, taken = {}, list(room.places), list(taken)

    def take(key: int, place: ItemPlace) -> None:
        mounts[key] = _fitted(place, boxes[key])
        free[:] = [other for other in free if other is not place]
        taken.append(place.box)

    for least in (0.9, 0.5):
        for key, box in boxes.items():
            alike = (p for p in free if p.flat and _likeness(box, p.flat) > least)
            if key not in mounts and (place := next(alike, None)):
                take(key, place)
    surfaces = None
    for key, box in boxes.items():
        if key in mounts:
            continue
        surfaces = surfaces or Surfaces(room.model, room.eye, room.ahead)
        spares = [place for place in free if not place.flat and not _crowded(place.box, taken)]
        mount = None if spares and (key in loose or _crowded(box, taken)) else surfaces.mount(box)
        if mount is None and spares:
            take(key, min(spares, key=partial(_misfit, box)))
        else:
            mounts[key] = mount or surfaces.bracket(box)
            taken.append(box)
    return mounts


def _misfit(box: Box, place: ItemPlace) -> tuple[float, float]:
    """The best spare place shrinks an item least, and then is the nearest."""
    scale = min(place.box[2] / box[2], place.box[3] / box[3], 0.85)
    return -round(scale, 1), abs(place.box[0] - box[0]) + abs(place.box[1] - box[1])


def _fitted(place: ItemPlace, box: Box) -> Mount:
    """An item of another shape than the place's own keeps its shape."""
    width, height = (place.flat or place.box)[2:]
    scale = min(width / box[2], height / box[3], 1.0)
    middle, across, down, stand_m = place.mount
    return Mount(
        middle, across * (scale * box[2] / width), down * (scale * box[3] / height), stand_m
    )


def _overlap(one: Box, other: Box) -> float:
    width, height = (
        max(0.0, min(one[n] + one[n + 2], other[n] + other[n + 2]) - max(one[n], other[n]))
        for n in (0, 1)
    )
    return width * height


def _likeness(one: Box, other: Box) -> float:
    return _overlap(one, other) / max(one[2] * one[3], other[2] * other[3])


def _crowded(box: Box, taken: list[Box]) -> bool:
    return sum(_overlap(box, other) for other in taken) > MOST_OVERLAP * box[2] * box[3]
