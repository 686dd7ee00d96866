"""The ground that a route's author has raised or lowered."""

import math

import numpy as np

from components.columns import Table
from components.scenery import WorldPlan
from systems.core.kernel import kernel

BATCH = 256  # places, which mostly lie together


def mound_rows(plan: WorldPlan) -> Table:
    return np.array([(m.x_m, m.y_m, m.radius_m, m.rise_m) for m in plan.mounds], float).reshape(
        -1, 4
    )


def raised_by(mounds: Table, places: Table, cell_m: float) -> Table:
    """A mound too small for cells of that size is left out."""
    x, y = np.array(places.T, float, order="C")
    return _raised(mounds[mounds[:, 2] > 2 * cell_m], x, y)


@kernel
def _raised(mounds: Table, xs: Table, ys: Table) -> Table:
    """Thousands may overlap, so the inner loop is one that the processor does several at once."""
    found = np.empty(len(xs))
    x, y, z = np.empty(BATCH), np.empty(BATCH), np.empty(BATCH)
    for start in range(0, len(xs), BATCH):
        count = min(BATCH, len(xs) - start)
        west, south, east, north = math.inf, math.inf, -math.inf, -math.inf
        for row in range(count):
            x[row], y[row], z[row] = xs[start + row], ys[start + row], 0.0
            west, east = min(west, x[row]), max(east, x[row])
            south, north = min(south, y[row]), max(north, y[row])
        for at in range(len(mounds)):
            mx, my, radius_m, rise_m = mounds[at, 0], mounds[at, 1], mounds[at, 2], mounds[at, 3]
            if max(max(west - mx, mx - east), max(south - my, my - north)) < radius_m:
                per_m = 1 / radius_m
                for row in range(count):
                    dx, dy = x[row] - mx, y[row] - my
                    part = max(1 - math.sqrt(dx * dx + dy * dy) * per_m, 0.0)
                    z[row] += rise_m * part * part * (3 - 2 * part)
        for row in range(count):
            found[start + row] = z[row]
    return found
