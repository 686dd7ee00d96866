"""Switches, buttons and bezels in the round. Each has a radius of 1, and stands on z = 0."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from components.view import Vector
from systems.cab.drawn.dials import STYLES
from systems.cab.drawn.fittings import BLACK, BRASS, STEEL
from systems.cab.room import GRAIN, GRIME, METAL, WEAR
from systems.render.geometry import Span
from systems.render.mesh import ALPHA, GLOSS, POSITION, Mesh, Paint
from systems.render.model import Material, Primitive

METALLIC = 0.81  # this gloss marks bare metal
SHADE = Material(alpha="blend")
FOOT, UP = (0.0, 0.0, 0.0), (0.0, 0.0, 1.0)
CHROME, YELLOW_METAL = Paint(STEEL, METALLIC, lamp=0.2), Paint(BRASS, METALLIC, lamp=0.2)
MARK = Paint("#f1eee4", 0.3, lamp=0.6)


class Knob(NamedTuple):
    fixed: Primitive
    moving: Primitive | None = None
    axis: Vector = UP
    angles_rad: tuple[float, float] = (0.0, 0.0)
    sinks: float = 0.0


def _paint(colour: str) -> Paint:
    red, green, blue = (level / 255 for level in ImageColor.getrgb(colour)[:3])
    return Paint((red, green, blue), 0.76, lamp=0.35)


def _built(build: Callable[[Mesh], object]) -> Primitive:
    mesh = Mesh()
    build(mesh)
    vertices, triangles = mesh.indexed()
    vertices[:, [WEAR, GRIME, GRAIN]] = 0.0
    vertices[:, METAL] = np.isclose(vertices[:, GLOSS], METALLIC)
    return Primitive(vertices, triangles)


def _turned(*parts: tuple[list[Span], Paint, int]) -> Primitive:
    def build(mesh: Mesh) -> None:
        for part in parts:
            mesh.lathe(FOOT, UP, *part)

    return _built(build)


def _dome(low: float, high: float, radius: float) -> list[Span]:
    rise = min(high - low, radius * 0.5)
    shoulder = [(0.0, 1.0), (0.55, 0.88), (0.88, 0.55), (1.0, 0.0)]
    return [(low, radius), *((high - rise * (1 - up), radius * out) for up, out in shoulder)]


def _button(colour: str, count: int) -> Knob:
    collar = [(0.0, 0.9), (0.2, 0.87), (0.27, 0.76), (0.2, 0.66), (0.0, 0.66)]
    cap = _turned((_dome(0.0, 0.55, 0.62), _paint(colour or "#33363b"), 16))
    return Knob(_turned((collar, CHROME, 16)), cap, sinks=0.3)


def _mushroom(colour: str, count: int) -> Knob:
    base = ([(0.0, 1.0), (0.08, 1.0), (0.08, 0.0)], _paint("#e2b518"), 18)
    cap = [(0.0, 0.35), (0.4, 0.35), *_dome(0.4, 0.95, 0.78)]
    return Knob(_turned(base), _turned((cap, _paint(colour or "#c8201a"), 18)), sinks=0.35)


def _toggle(colour: str, count: int) -> Knob:
    def base(mesh: Mesh) -> None:
        mesh.block((-0.58, 0.58), (-1.0, 1.0), (0.0, 0.08), Paint("#a3a7aa", 0.5), (0.05, 0.05))
        mesh.lathe(FOOT, UP, [(0.0, 0.48), (0.25, 0.48), (0.25, 0.0)], CHROME, 6)
        mesh.box((0, 0.76, 0.08), (0.1, 0.28, 0.02), _paint("black"))

    dolly = [(0.0, 0.15), (0.7, 0.2), (1.05, 0.29), (1.25, 0.2), (1.32, 0.0)]
    moving = _turned((dolly, _paint(colour or BLACK), 10))
    return Knob(_built(base), moving, (1.0, 0.0, 0.0), (0.6, -0.6))


def _rotary(colour: str, count: int) -> Knob:
    sweep = math.radians(min(270, 45 * count))

    def base(mesh: Mesh) -> None:
        mesh.lathe(FOOT, UP, [(0.0, 1.0), (0.08, 0.96), (0.08, 0.0)], Paint("#b4b8ba", 0.5), 18)
        for angle in np.linspace(-sweep / 2, sweep / 2, count):
            dot = 0.82 * math.sin(angle), 0.82 * math.cos(angle), 0.1
            mesh.disc(dot, UP, 0.08, _paint("black"))

    def pointer(mesh: Mesh) -> None:
        mesh.lathe(FOOT, UP, _dome(0.0, 0.36, 0.62), _paint(colour or BLACK), 14)
        mesh.block((-0.22, 0.22), (-0.7, 0.74), (0.1, 0.66), _paint(colour or BLACK), (0.07, 0.08))
        mesh.box((0, 0.34, 0.66), (0.12, 0.6, 0.02), MARK)

    return Knob(_built(base), _built(pointer), UP, (sweep / 2, -sweep / 2))


def _cock(colour: str, count: int) -> Knob:
    def handle(mesh: Mesh) -> None:
        grip = [(0.0, 0.0), (0.02, 0.14), (0.7, 0.15), (1.2, 0.25), (1.38, 0.16), (1.42, 0.0)]
        mesh.lathe((0, -0.4, 0.62), (0, 1, 0), grip, _paint(colour) if colour else YELLOW_METAL, 10)
        mesh.lathe(FOOT, UP, _dome(0.3, 0.88, 0.27), YELLOW_METAL, 10)

    flange = [(0.0, 0.8), (0.1, 0.78), (0.14, 0.0)], YELLOW_METAL, 16
    body = [(0.0, 0.54), (0.38, 0.54), (0.42, 0.0)], YELLOW_METAL, 6
    return Knob(_turned(flange, body), _built(handle), UP, (-math.pi / 2, 0.0))


def _valve(colour: str, count: int) -> Knob:
    def wheel(mesh: Mesh) -> None:
        paint = _paint(colour or "#a32017")
        turn = np.linspace(-math.pi, math.pi, 10)
        mesh.lathe(
            FOOT,
            UP,
            [(0.7 + 0.15 * math.sin(a), 0.85 + 0.15 * math.cos(a)) for a in turn],
            paint,
            16,
        )
        mesh.bar((-0.8, 0, 0.7), (0.8, 0, 0.7), 0.15, paint)
        mesh.bar((0, -0.8, 0.7), (0, 0.8, 0.7), 0.15, paint)
        mesh.lathe((0, 0.85, 0), UP, _dome(0.7, 1.15, 0.17), YELLOW_METAL, 8)

    body = [(0.0, 0.55), (0.3, 0.5), (0.36, 0.2), (0.9, 0.2), (0.94, 0.0)], YELLOW_METAL, 8
    return Knob(_turned(body), _built(wheel), UP, (2.1, -2.1))


KNOBS = {
    ("button", "round"): _button, ("button", "mushroom"): _mushroom, ("switch", "toggle"): _toggle,
    ("switch", "rotary"): _rotary, ("switch", "cock"): _cock, ("switch", "valve"): _valve,
}  # fmt: skip


@lru_cache(maxsize=64)
def knob(kind: str, style: str, colour: str, positions: int) -> Knob:
    return KNOBS[kind, style](colour, positions)


@lru_cache(maxsize=32)
def bezel(style: str, depth: float) -> Primitive:
    """A dial's rim, and its case for `depth` behind its face."""
    colour, finish = STYLES[style].bezel, STYLES[style].finish
    rim = [(-depth, 0.97), (0.02, 0.97), (0.085, 0.945), (0.1, 0.9), (0.075, 0.86), (0.0, 0.84)]
    return _turned((rim, Paint(colour, METALLIC if finish == "metal" else 0.76, lamp=0.1), 36))


@lru_cache(maxsize=1)
def housing() -> Primitive:
    """A block behind a face, from z = -1 to 0."""
    return _built(lambda mesh: mesh.box((0, 0, -0.5), (2, 2, 1), Paint("#26292c", 0.45)))


@lru_cache(maxsize=1)
def foot_shade() -> Primitive:
    mesh, turn = Mesh(), np.linspace(0, math.tau, 15)
    ring = np.stack([np.cos(turn), np.sin(turn), turn * 0], 1)
    mesh.loft([ring * 1.3 + (0.1, -0.22, 0.005), ring * 0.5 + (0, 0, 0.005)], Paint("#000"))
    vertices, triangles = mesh.indexed()
    vertices[:, ALPHA] = 0.8 * (np.linalg.norm(vertices[:, POSITION], axis=1) < 0.6)
    vertices[:, [METAL, WEAR, GRIME, GRAIN]] = 0.0
    return Primitive(vertices, triangles, SHADE)
