"""The curves of an MSTS vehicle: its resistance, and its effort against speed."""

from itertools import pairwise

import numpy as np

from components.problems import ContentError
from game.formats.msts.blocks import Block, Document
from game.formats.msts.figures import DAVIS_B, DAVIS_C, FORCE, PLAIN, SPEED, figure, number

Curve = tuple[list[float], list[float]]  # speeds and forces
Curves = dict[float, Curve]  # by the share of full throttle
FRICTION_KNEE_MPS = 4.4704  # with a higher V2, Open Rails sets `Friction` aside
FIT_SPEEDS_MPS = (12.0, 32.0)
TOP_MPS = 1000 / 3.6
UNEVEN_NOTCHES = 8


def resistance(document: Document, mass_kg: float) -> tuple[float, float, float] | None:
    """A, B and C in SI, from the Davis figures or else from `Friction`."""
    a = figure(document, "Wagon/ORTSDavis_A", FORCE)
    b = figure(document, "Wagon/ORTSDavis_B", DAVIS_B, 1e5)
    c = figure(document, "Wagon/ORTSDavis_C", DAVIS_C, 1e3)
    if a or b or c:
        return a or 0.0, b or 0.0, c or 0.0
    block = document.root.find("Wagon/Friction")
    if block is None or len(block.words) < 5:
        return None
    units = (DAVIS_B, PLAIN, SPEED, DAVIS_B, PLAIN)
    c1, e1, v2, c2, e2 = (
        number(document, block, word, unit) for word, unit in zip(block.words, units, strict=False)
    )
    if not (0 < v2 <= FRICTION_KNEE_MPS and abs(e1) <= 3 and abs(e2) <= 3):
        tonnes = mass_kg / 1000
        return 6.3743 * tonnes + 516, 0.49358 * tonnes, 1.113
    # C1·v^E1 up to V2, and from there on rising as C2·v^E2: matched at V2 and two speeds.
    low, high = FIT_SPEEDS_MPS
    slopes = [c2 * (v**e2 - v2**e2) / v for v in FIT_SPEEDS_MPS]
    c = max(0.0, (slopes[1] - slopes[0]) / (high - low))
    return max(0.0, c1 * v2**e1), max(0.0, slopes[1] - c * high), c


def force_curves(document: Document, path: str) -> Curves:
    """`Name ( 0.5 ( v F v F ... ) 1 ( ... ) )`"""
    outer = document.root.find(path)
    curves = {}
    for block in outer.blocks if outer else ():
        if len(block.words) % 2:
            raise ContentError(block.file, block.line, "a curve needs pairs of speed and force")
        speeds = [number(document, block, word, SPEED) for word in block.words[::2]]
        forces = [number(document, block, word, FORCE) for word in block.words[1::2]]
        curves[number(document, block, block.keyword, PLAIN)] = _checked(block, speeds, forces)
    return curves


def force_table(document: Document) -> Curves:
    """`ORTSTractionCharacteristics`: a row for each speed, a column for each throttle setting."""
    throttle = document.root.find("Engine/ORTSTractionCharacteristics/Throttle")
    table = document.root.find("Engine/ORTSTractionCharacteristics/Table")
    if throttle is None or table is None:
        return {}
    levels = [number(document, throttle, word, PLAIN) for word in throttle.words]
    width = len(levels) + 1
    if len(table.words) % width:
        raise ContentError(table.file, table.line, f"each row needs a speed and {width - 1} forces")
    speeds = [number(document, table, word, SPEED) for word in table.words[::width]]
    columns = (table.words[at::width] for at in range(1, width))
    forces = ([number(document, table, word, FORCE) for word in column] for column in columns)
    return {level: _checked(table, speeds, f) for level, f in zip(levels, forces, strict=True)}


def _checked(block: Block, speeds: list[float], forces: list[float]) -> Curve:
    if not speeds or any(later <= earlier for earlier, later in pairwise(speeds)):
        raise ContentError(block.file, block.line, "a curve's speeds must rise")
    return speeds, forces


def by_notch(curves: Curves) -> tuple[list[float], list[list[float]]]:
    """One list of speeds, and the forces at them for each of some evenly spaced notches."""
    every = {min(max(speed, 0.0), TOP_MPS) for curve in curves.values() for speed in curve[0]}
    speeds = sorted({round(speed, 6) for speed in every} | {0.0})
    speeds += [1.0] * (len(speeds) == 1)
    levels = sorted(level for level in curves if level > 0)
    rows = np.array([np.zeros(len(speeds)), *(np.interp(speeds, *curves[at]) for at in levels)])
    even = np.allclose(levels, np.linspace(0, 1, len(levels) + 1)[1:], atol=0.01)
    count = len(levels) if even and 1 < len(levels) <= 100 else UNEVEN_NOTCHES
    return speeds, [
        [max(0.0, float(np.interp(notch / count, [0, *levels], column))) for column in rows.T]
        for notch in range(1, count + 1)
    ]
