"""The height and cover of the land at any point: a function of the route and its world file alone.

The land follows the line's own height, with hills that grow away from it. Then the line is cut
and banked through it, and valleys are opened under its bridges.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.core.kernel import kernel

Table = NDArray[Any]
FORMATION_M = 0.75  # below the rail head
BANK_M, CUTTING_M = 3.4, 4.7  # from the track's centre to the top of a bank, and a cutting's foot
BANK_SLOPE, CUTTING_SLOPE = 1.6, 1.1  # run for each metre of rise
NEAR_M = 320.0  # beyond this, single segments no longer shape the land
FAR_M = 40_000.0
LID_M = 8.2  # the least height of the land over a tunnel's rails
DRY_M = -4.0  # the depth of water that is given for land well clear of any
OPEN, TUNNEL, BRIDGE = 0, 1, 2
GRID, FAR_GRID = -1, -2  # in place of a corridor, for land that belongs to no track

# Columns of `runs` (a row for each segment), `posts` (every few hundred metres), `valleys`,
# `climate` (by kilometre) and the result.
R_X, R_Y, R_KM, R_CORRIDOR, R_FORM, R_FLAT, R_LIFT = range(7)
P_X, P_Y, P_Z, P_KM, P_COS, P_SIN, P_MAIN = range(7)
V_X, V_Y, V_COS, V_SIN, V_HALF, V_FLOOR = range(6)
C_KM, C_RELIEF, C_HILLS, C_WOODS, C_GREEN, C_FIELDS, C_BUILT, C_PAVED, C_LEFT, C_RIGHT, C_SHORE = (
    range(11)
)
Z, SUNK, GREEN, WOODS, FIELDS, DEPTH, BARE, TRACK_M, CORRIDOR, BUILT = range(10)


@kernel
def _ramp(low: float, high: float, value: float) -> float:
    part = min(max((value - low) / (high - low), 0.0), 1.0)
    return part * part * (3 - 2 * part)


@kernel
def _noise(table: Table, x: float, y: float, length_m: float) -> float:
    """From -1 to 1, with features about `length_m` apart. Each length lies at its own angle."""
    skew = length_m % 7.0 * 0.11 + 0.3
    u, v = (x + skew * y) / length_m + length_m, (y - skew * x) / length_m
    i, j = math.floor(u), math.floor(v)
    a, b = _ramp(0.0, 1.0, u - i), _ramp(0.0, 1.0, v - j)
    low = table[i & 255, j & 255] * (1 - a) + table[(i + 1) & 255, j & 255] * a
    high = table[i & 255, (j + 1) & 255] * (1 - a) + table[(i + 1) & 255, (j + 1) & 255] * a
    return low + (high - low) * b


@kernel
def _region(posts: Table, x: float, y: float) -> tuple[float, float, float, float]:
    """The line as seen from a point: its height, kilometre, distance, and offset to its left."""
    total = main = 1e-30
    z, km, left = posts[0, P_Z] * total, 0.0, 0.0
    for post in range(len(posts)):
        dx, dy = x - posts[post, P_X], y - posts[post, P_Y]
        weight = max(1 / (dx * dx + dy * dy + 22_500.0) ** 2 - FAR_M**-4, 0.0)
        total += weight
        z += weight * posts[post, P_Z]
        weight *= posts[post, P_MAIN]
        main += weight
        km += weight * posts[post, P_KM]
        left += weight * (dy * posts[post, P_COS] - dx * posts[post, P_SIN])
    return z / total, km / main, min(total**-0.25, FAR_M), left / main


@kernel
def _hills(table: Table, x: float, y: float, away_m: float) -> float:
    """A share of the skyline's height."""
    ridges, share, length_m = 0.0, 0.55, 4700.0
    for _ in range(4):
        crest = 1 - math.sqrt(_noise(table, x, y, length_m) ** 2 + 0.004)
        ridges += share * crest * crest * min(0.5 + 1.6 * ridges, 1.0)
        share, length_m = share * 0.48, length_m * 0.43
    ranges = 0.45 + 1.3 * _ramp(-0.55, 0.6, _noise(table, x, y, 11_000.0))
    rolling = _noise(table, x, y, 1130.0) + 0.45 * _noise(table, x, y, 470.0) + 0.25
    rise = 0.14 * _ramp(200.0, 1200.0, away_m) + 0.7 * _ramp(800.0, 3200.0, away_m)
    return ridges * ranges * rise + 0.04 * rolling * _ramp(130.0, 800.0, away_m)


@kernel
def _chord(points: Table, run: int, chord: int, x: float, y: float) -> tuple[float, float]:
    """The distance to a piece of a segment, and the height of the formation there."""
    ax, ay, az = points[run, chord, 0], points[run, chord, 1], points[run, chord, 2]
    dx, dy = points[run, chord + 1, 0] - ax, points[run, chord + 1, 1] - ay
    part = min(max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-9), 0.0), 1.0)
    away_m = math.sqrt((x - ax - part * dx) ** 2 + (y - ay - part * dy) ** 2)
    return away_m, az + part * (points[run, chord + 1, 2] - az) - FORMATION_M


@kernel
def _valleys(valleys: Table, x: float, y: float, z: float) -> tuple[float, float]:
    """The land with each bridge's valley opened in it, and the level of its creek."""
    water = -1e9
    for row in range(len(valleys)):
        dx, dy, half_m = x - valleys[row, V_X], y - valleys[row, V_Y], valleys[row, V_HALF]
        aside = dy * valleys[row, V_COS] - dx * valleys[row, V_SIN]
        along = dx * valleys[row, V_COS] + dy * valleys[row, V_SIN]
        reach_m = 140 + 6 * half_m
        if abs(aside) < reach_m and abs(along) < 2 * half_m + 60:
            along -= (6 + 0.3 * half_m) * math.sin(aside / (30 + half_m))
            inside = _ramp(half_m + 8 + 0.15 * abs(aside), 0.1 * half_m, abs(along))
            inside *= _ramp(reach_m, 0.4 * reach_m, abs(aside))
            floor = valleys[row, V_FLOOR]
            z += (min(z, floor) - z) * inside
            if inside > 0.5:
                water = floor + 0.7 + 0.006 * half_m
    return z, water


@kernel
def land_at(
    places: Table,
    own: int,
    own_km: float,
    slack_m: float,
    lid: bool,
    runs: Table,
    points: Table,
    posts: Table,
    valleys: Table,
    climate: Table,
    table: Table,
    sea_m: float,
) -> Table:
    """A row for each x and y. `runs` and `points` need hold only the segments near them.

    `SUNK` is low enough that a mesh with points `slack_m` apart buries no track; the tracks of the
    corridor `own` near `own_km` need no such room. With `lid`, the land covers tunnels.
    """
    result = np.empty((len(places), 10))
    here = np.empty(climate.shape[1])
    for row in range(len(places)):
        x, y = places[row, 0], places[row, 1]
        base, km, away_m, left_m = _region(posts, x, y)
        at = 1
        while at < len(climate) - 1 and climate[at, C_KM] < km:
            at += 1
        part = _ramp(climate[at - 1, C_KM], climate[at, C_KM], km)
        for column in range(len(here)):
            here[column] = climate[at - 1, column] * (1 - part) + climate[at, column] * part

        total, level, flat, lift = 2e-5, 2e-5 * base, 0.0, 0.0
        track_m, track_z, corridor = 1e9, base, -1.0
        bank, cut, sunk, under = -1e9, 1e9, 1e9, 1e9
        for run in range(len(runs)):
            if (x - runs[run, R_X]) ** 2 + (y - runs[run, R_Y]) ** 2 > (NEAR_M + 50) ** 2:
                continue
            form = runs[run, R_FORM]
            foreign = runs[run, R_CORRIDOR] != own or abs(runs[run, R_KM] - own_km) > 0.45
            for chord in range(points.shape[1] - 1):
                d, z = _chord(points, run, chord, x, y)
                weight = max(1 - d / NEAR_M, 0.0) ** 4 / (d * d + 900)
                total += weight
                level += weight * z
                flat += weight * runs[run, R_FLAT]
                lift += weight * runs[run, R_LIFT]
                if d < track_m:
                    track_m, track_z, corridor = d, z, runs[run, R_CORRIDOR]
                rise = max(d - CUTTING_M, 0.0) / CUTTING_SLOPE
                if form == BRIDGE:
                    under = min(under, z - 2.5 + 0.4 * rise)
                elif form == OPEN:
                    bank, cut = max(bank, z - max(d - BANK_M, 0.0) / BANK_SLOPE), min(cut, z + rise)
                if foreign and (form != TUNNEL or own == GRID):
                    sunk = min(sunk, z - 0.4 + max(d - slack_m - CUTTING_M, 0.0) / CUTTING_SLOPE)

        bumps = _noise(table, x, y, 430.0) + 0.5 * _noise(table, x, y, 173.0)
        bumps += 0.16 * _noise(table, x, y, 61.0)
        relief = here[C_RELIEF] * (1 - _ramp(0.0, 0.7, flat / total))
        z = (level + lift) / total + relief * bumps + here[C_HILLS] * _hills(table, x, y, away_m)
        seaward = here[C_LEFT] if left_m > 0 else here[C_RIGHT]
        shore_m = here[C_SHORE] * (1 + 0.35 * _noise(table, x, y, 640.0))
        sea = _ramp(0.35 * shore_m, 1.2 * shore_m, abs(left_m)) * _ramp(0.1, 0.9, seaward)
        sea *= _ramp(6200.0, 3600.0, away_m + 1500 * _noise(table, x, y, 2900.0))
        z = max(z, min(sea_m + 1.5, base - 1))
        z += (sea_m - 5 - z) * sea
        z, water = _valleys(valleys, x, y, z)
        water = max(water, sea_m)
        natural = min(z, under)
        z = min(max(natural, bank), cut)
        rough = min(abs(z - natural), 1.0) * min(max(track_m - CUTTING_M - 1, 0.0) / 4, 1.0)
        z += 0.6 * rough * _noise(table, x, y, 11.0)
        if lid:
            z = max(z, track_z + FORMATION_M + LID_M - 0.6 * max(track_m - 8, 0.0))
        water = min(water, cut - 0.3)

        patches = 0.62 * _noise(table, x, y, 610.0) + 0.38 * _noise(table, x, y, 190.0)
        heights = _ramp(25.0, 130.0, z - base)
        damp = _ramp(-5.0, 0.0, water - z)
        woods = _ramp(-0.2, 0.2, patches + 1.3 * (here[C_WOODS] - 0.5) + 0.55 * heights)
        bare = _ramp(0.3, 2.0, natural - z) * 0.6 + 0.25 * _ramp(0.3, 2.0, z - natural)
        paved = here[C_PAVED] * _ramp(700.0, 200.0, away_m) * (1 - woods) * _ramp(6, 16, track_m)
        result[row, Z] = max(z, water)
        result[row, SUNK] = min(max(z, water), sunk)
        result[row, GREEN] = here[C_GREEN] + 0.2 * _noise(table, x, y, 270.0) + 0.3 * damp
        result[row, WOODS] = woods
        built = here[C_BUILT] * _ramp(2400.0, 900.0, away_m) * (1 - 0.6 * woods)
        fields = here[C_FIELDS] * (1 - woods) * _ramp(18.0, 30.0, track_m) * (1 - heights)
        result[row, FIELDS] = fields - built * _ramp(115.0, 140.0, track_m)
        result[row, DEPTH] = max(water - z, DRY_M)
        result[row, BARE] = bare if bare > paved else -paved
        result[row, TRACK_M] = track_m if track_m < NEAR_M else max(away_m, NEAR_M)
        result[row, CORRIDOR] = corridor
        result[row, BUILT] = built
    return result
