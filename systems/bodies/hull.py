"""A shell with a rounded roof and shaped ends, on which windows and panels can be laid."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.curves import ROUND, Curve, rounded, value_at
from systems.bodies.glazing import END_WALL, SIDE_WALL, mark_wall
from systems.bodies.paints import CAB_LINING
from systems.render.geometry import Span, cross, unit
from systems.render.mesh import COLOUR, LAYER, NORMAL, PAINT, Faces, Paint, Pattern, Point

Band = tuple[float, Paint, Paint]  # from this height up: the paint of the sides, and of a nose
Grid = NDArray[Any]  # row, column, axis
_DISTANT_PLANS: tuple[Curve, ...] = (((1.0, 0.4),), ((0.72, 0.05), (1.0, 1.0)))
_ARC = ((0.0, 1.0), (0.08, 0.61), (0.29, 0.29), (0.61, 0.08), (1.0, 0.0))  # of a round corner
LIFT_M = 0.004  # of each layer off the shell
WELDED_M, PRESSED_M = 0.05, 0.3  # how far from a corner its rounding begins


@dataclass(frozen=True, slots=True)
class End:
    rake: Curve = ((0.0, 0.0),)  # how far the tip is set back
    depth_m: float = 0.0  # from the tip to where the sides begin
    nose: bool = False  # takes the bands' second paint
    plan: Curve = ROUND


FLAT = End()


class Hull:
    """`section` is the half width against height, from the floor to the top of the roof.

    From close by its corners are rounded, and one with a `lining` is hollow, with real windows.
    The first `cab_m` of that has a cab's lining.
    """

    def __init__(
        self, b: BodyMesh, x: Span, section: Curve, bands: Sequence[Band], front: End = FLAT,
        rear: End = FLAT, *, soft_m: float = PRESSED_M, lining: Paint | None = None,
        cab_m: float = 0.0,
    ) -> None:  # fmt: skip
        def shaped(curve: Curve) -> Curve:
            return rounded(curve, soft_m) if b.close and len(curve) > 2 else curve

        self._b, self.x, self._ends = b, x, {1: front, -1: rear}
        self.hollow = b.close and lining is not None
        distant = (section[0], *section[1:-1][-3:][:1], section[-1])
        self._section = shaped(section) if b.middle else distant
        self._rakes = {way: shaped(end.rake) for way, end in self._ends.items()}
        self._plans = {
            way: shaped(((0.0, 0.0), *end.plan))[1:] if b.near else _DISTANT_PLANS[b.detail]
            for way, end in self._ends.items()
        }
        self._levels = {z for z, _ in self._section}
        if b.middle:
            self._levels |= {z for rake in self._rakes.values() for z, _ in rake}
        self._build(bands, lining, cab_m)

    def width_at(self, z: float) -> float:
        return value_at(self._section, z)

    def point(self, end: int, across: float, z: float) -> Point:
        """On an end, at a share of the half width that runs from -1 (right) to 1 (left)."""
        back = self._ends[end].depth_m * value_at(self._plans[end], abs(across))
        back += value_at(self._rakes[end], z)
        return self.x[end > 0] - end * back, across * self.width_at(z), z

    def facing(self, across: float, z: float, end: int = 1) -> Point:
        """The way out of an end."""
        along = np.subtract(self.point(end, across + 0.04, z), self.point(end, across - 0.04, z))
        upward = np.subtract(self.point(end, across, z + 0.04), self.point(end, across, z - 0.04))
        x, y, up = end * unit(cross(along, upward))
        return x, y, up

    def proud(self, across: float, z: float, by: float, end: int = 1) -> Point:
        """A point that stands off an end."""
        x, y, up = np.multiply(self.facing(across, z, end), by) + self.point(end, across, z)
        return x, y, up

    def on_side(
        self, x: Span, z: Span, layer: int = 1, corner: float = 0.0, lean: Span = (0, 0)
    ) -> Grid:
        """The points of a panel on the left side. `lean` moves its two top corners along."""
        rows = []
        for height, inset in self._rows(z, corner):
            rise = (height - z[0]) / (z[1] - z[0])
            low, high = self.point(-1, 1, height)[0], self.point(1, 1, height)[0]
            ends = (max(x) + lean[1] * rise - inset, min(x) + lean[0] * rise + inset)
            y = self.width_at(height)
            lift = LIFT_M * layer
            up = lift * min(self.width_at(height - 0.01) - self.width_at(height + 0.01), 0.02) * 50
            rows.append([(min(max(at, low), high), y + lift, height + up) for at in ends])
        return np.array(rows)

    def on_end(
        self, across: Span, z: Span, layer: int = 1, corner: float = 0.0, end: int = 1,
        lean: Span = (0, 0),
    ) -> Grid:  # fmt: skip
        reach = min(across[0], across[0] + lean[0]), max(across[1], across[1] + lean[1])
        between = [share for share in self._shares(end) if reach[0] < share < reach[1]]
        rows = []
        for height, inset in self._rows(z, corner):
            rise, inset = (height - z[0]) / (z[1] - z[0]), inset / max(self.width_at(height), 0.5)
            low, high = across[0] + lean[0] * rise + inset, across[1] + lean[1] * rise - inset
            shares = [low, *(min(max(share, low), high) for share in between), high][::end]
            points = [self.point(end, share, height) for share in shares]
            rows.append([(x + end * LIFT_M * layer, y, height) for x, y, _ in points])
        return np.array(rows)

    def side(
        self, x: Span, z: Span, paint: Paint, layer: int = 1, corner: float = 0.0,
        lean: Span = (0, 0),
    ) -> Grid:  # fmt: skip
        """A panel on the left side."""
        return self._lay(self.on_side(x, z, layer, corner, lean), paint, layer, SIDE_WALL)

    def face(
        self, across: Span, z: Span, paint: Paint, layer: int = 1, corner: float = 0.0,
        end: int = 1, lean: Span = (0, 0),
    ) -> Grid:  # fmt: skip
        """A panel on an end."""
        return self._lay(self.on_end(across, z, layer, corner, end, lean), paint, layer, END_WALL)

    def inner_side(self, x: Span, z: Span, paint: Paint) -> None:
        """The back of a panel that can move away from the shell."""
        self._lay(self.on_side(x, z, 2)[:, ::-1], paint, 0, SIDE_WALL)

    def label(self, kind: str, x: float, z: float, size_m: float) -> None:
        """Marks the place of a number or the lettering, on the left side."""
        y = max(self.width_at(z - size_m / 2), self.width_at(z + size_m / 2)) + 0.02
        self._b.mark(kind, (x, y, z), (0, 1, 0), size_m)

    def bulkhead(self, x: float, paint: Paint) -> None:
        """A wall across the inside."""
        half = [(x, width - 0.015, z - 0.01) for z, width in self._section]
        self._b.polygon([*half, *((x, -y, z) for x, y, z in half[::-1])], paint, both_sides=True)

    def shelf(self, z: float, back_x: float, paint: Paint, end: int = 1) -> None:
        """Fills an end from wall to wall, as far back as `back_x`."""
        edge = [self.point(end, share, z) for share in self._shares(end)[::end]]
        edge = [(end * max(end * x - 0.02, end * back_x), y * 0.985, z) for x, y, _ in edge]
        self._b.polygon([(back_x, edge[0][1], z), *edge, (back_x, edge[-1][1], z)], paint)

    def _shares(self, end: int) -> list[float]:
        shares = [share for share, _ in self._plans[end]] if self._ends[end].depth_m else [1.0]
        return [-share for share in reversed(shares)] + shares

    def _rows(self, z: Span, corner: float) -> list[Span]:
        """The heights at which a panel bends, each with the inset of its rounded corners."""
        corner = min(corner, (z[1] - z[0]) / 2) if self._b.near else 0.0
        arc = _ARC if self._b.close else _ARC[::4]
        heights = {h for up, _ in arc for h in (z[0] + corner * up, z[1] - corner * up)}
        heights |= {h for h in self._levels if z[0] < h < z[1]}
        return [
            (h, corner and corner * value_at(arc, min(h - z[0], z[1] - h) / corner))
            for h in sorted(heights)
        ]

    def _lay(self, grid: Grid, paint: Paint, layer: int, wall: int) -> Grid:
        if grid.shape[1] > 2 or (self._b.close and len(grid) > 2):
            part = self._b.skin(grid, paint)
        else:
            part = self._b.quads(
                np.stack([grid[:-1, 0], grid[:-1, 1], grid[1:, 1], grid[1:, 0]], 1), paint
            )
        part[:, :, LAYER] = layer
        if paint.pattern in (Pattern.GLASS, Pattern.SALOON):  # the top of a pane mirrors more sky
            rise = (part[:, :, 2:3] - grid[0, 0, 2]) / (grid[-1, 0, 2] - grid[0, 0, 2])
            part[:, :, COLOUR] *= (0.65 + 0.9 * rise) ** 2
        if self.hollow:
            mark_wall(part, wall, sum(self.x) / 2)
        return grid

    def _build(self, bands: Sequence[Band], lining: Paint | None, cab_m: float) -> None:
        b, floor, top = self._b, self._section[0][0], self._section[-1][0]
        edges = pairwise([*(band[0] for band in bands), top])
        starts = {low for low, high in edges if b.middle or high - low > 0.3}
        heights = sorted(z for z in self._levels | starts if floor <= z <= top)
        front = [(1, share) for share in self._shares(1)]
        outline = [*front, *((-1, share) for share in reversed(self._shares(-1)))]
        grid = np.array([[self.point(*at, z) for at in (*outline, outline[0])] for z in heights])
        ends = [a * (a == c) for (a, _), (c, _) in pairwise((*outline, outline[0]))]  # 0 on a side
        if self.hollow and cab_m:  # each side is cut in two at the back of the cab
            cuts = grid[:, [len(front) - 1, 0]].copy()
            cuts[..., 0] = np.minimum(cuts[..., 0], self.x[1] - cab_m)
            grid = np.insert(grid, [len(front), len(outline)], cuts, axis=1)
            ends = [*ends[: len(front)], 0, *ends[len(front) :], 0]
        part = b.skin(grid, bands[0][1]).reshape(len(heights) - 1, len(ends), 4, -1)
        on_nose = np.array([bool(end) and self._ends[end].nose for end in ends], int)
        for row, (low, high) in zip(part, pairwise(heights), strict=True):
            _, *paints = next((b for b in reversed(bands) if b[0] < (low + high) / 2), bands[0])
            row[:, :, PAINT] = np.array([paint.columns() for paint in paints])[on_nose, None]
        b.polygon(grid[-1, :-1].tolist(), bands[-1][1])
        if b.near:
            b.polygon(grid[0, :0:-1].tolist(), bands[0][1].shade(0.5))
        if self.hollow and lining:
            walls = np.tile(np.where(ends, END_WALL, SIDE_WALL), len(part))[:, None]
            self._line(part.reshape(-1, *part.shape[2:]), walls, lining, cab_m)
            b.polygon(grid[-1, :0:-1].tolist(), lining)

    def _line(self, outside: Faces, walls: NDArray[Any], lining: Paint, cab_m: float) -> None:
        inside = self._b.quads(outside[:, ::-1, :3], lining)
        inside[..., NORMAL] = -outside[:, ::-1, NORMAL]
        inside[inside[..., 0].min(axis=1) > self.x[1] - cab_m - 0.01, :, PAINT] = (
            CAB_LINING if cab_m else lining
        ).columns()
        for part in (outside, inside):
            mark_wall(part, walls, sum(self.x) / 2)
