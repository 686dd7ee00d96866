"""Leaves out the triangles that could not show, as each costs a software rasteriser dearly."""

import math

import numpy as np

from components.columns import Table
from systems.core.kernel import lean_kernel
from systems.render.geometry import facing_and_size
from systems.render.glance import GLANCE_M, GLANCE_RAD
from systems.scenery.breaklines import portals
from systems.scenery.land import Land

LEAST_PX = 1.5  # the side of a square as large as the smallest triangle that is drawn
INDOORS = 0.02  # the share of the daylight below which a triangle is deep in a tunnel
PORTAL_M, PORTAL_SPREAD = 80.0, 0.4  # one sees into a tunnel from this near, or within this slope
# A facet is a row: a sphere round a thing, the way it faces, and its size, negative indoors.
MIDDLE, RADIUS, NORMAL, SIDE = slice(0, 3), 3, slice(4, 7), 7


def box_facets(low: Table, high: Table) -> Table:
    """For things that show from any side and at any size."""
    facets = np.zeros((len(low), 8), np.float32)
    facets[:, MIDDLE], facets[:, SIDE] = (low + high) / 2, math.inf
    facets[:, RADIUS] = np.sqrt(((high - low) ** 2).sum(axis=1)) / 2
    return facets


def triangle_facets(points: Table, daylight: Table) -> Table:
    """`points` is by triangle, corner and axis. `daylight` is each triangle's share of it."""
    facets, middles = np.empty((len(points), 8), np.float32), points[:, 0] + points[:, 1]
    facets[:, MIDDLE] = middles = (middles + points[:, 2]) / 3
    arms = points - middles[:, None]
    squares = np.einsum("tca,tca->ct", arms, arms)
    facets[:, RADIUS] = np.sqrt(np.maximum(np.maximum(squares[0], squares[1]), squares[2]))
    facets[:, NORMAL], sides_m = facing_and_size(points)
    facets[:, SIDE] = np.where(daylight > INDOORS, sides_m, -sides_m)
    return facets


def ground_facets(corners: Table) -> Table:
    """`corners` has x, y, z, and z on the coarser land. The smallest would leave a hole."""
    facets = triangle_facets(corners[..., :3], np.ones(len(corners)))
    facets[:, RADIUS] += np.abs(corners[..., 3] - corners[..., 2]).max(axis=1)
    facets[:, SIDE] = math.inf
    return facets


@lean_kernel
def sift(
    facets: Table,
    corners: Table,
    spans: Table,
    eye: tuple[float, float, float],
    planes: Table,
    pixels_per_rad: float,
    indoors: bool,
    gone_m: float,
    rigid_m: float,
    passed: Table,
) -> int:
    """Copies into `passed` the rows of `corners` that may show in this glance, and counts them.

    Things are gone from `gone_m` in plan. Beyond `rigid_m` they bend, and may face any way.
    """
    count = 0
    for span in range(len(spans)):
        for row in range(spans[span, 0], spans[span, 1]):
            x, y, z = facets[row, 0] - eye[0], facets[row, 1] - eye[1], facets[row, 2] - eye[2]
            radius_m, side_m = facets[row, RADIUS] + GLANCE_M, facets[row, SIDE]
            range_m = math.sqrt(x * x + y * y + z * z)
            behind_m = x * facets[row, 4] + y * facets[row, 5] + z * facets[row, 6]
            shows = (behind_m < GLANCE_M) | (range_m + radius_m > rigid_m)
            shows &= range_m - GLANCE_M < abs(side_m) * pixels_per_rad / LEAST_PX
            shows &= (indoors | (side_m > 0)) & (x * x + y * y < (gone_m + radius_m) ** 2)
            outside_m = -radius_m - GLANCE_RAD * (range_m + radius_m)
            for plane in range(4):
                inside_m = x * planes[plane, 0] + y * planes[plane, 1] + z * planes[plane, 2]
                shows &= inside_m + planes[plane, 3] > outside_m
            for corner in range(corners.shape[1]):
                passed[count, corner] = corners[row, corner]
            count += shows
    return count


def faces_a_portal(land: Land, eye: Table, reach_m: float) -> bool:
    """Whether one might see deep into some tunnel from here."""
    near = land.tracks.in_box(*(eye[:2] - reach_m), *(eye[:2] + reach_m))
    mouths = portals(land, near)
    own = (complex(*eye[:2]) - (mouths[:, 0] + 1j * mouths[:, 1])) * np.exp(-1j * mouths[:, 3])
    in_line = np.abs(own.imag) < -own.real * PORTAL_SPREAD
    return bool((in_line | (np.abs(own) < PORTAL_M)).any())
