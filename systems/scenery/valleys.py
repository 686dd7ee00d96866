"""The valleys that generated land opens under bridges, each with a level creek if it can."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely

from components.columns import Table
from components.maps import ShapeTable, WayKind
from systems.scenery.chords import BRIDGE, FORM, TUNNEL, X0, X1, Y0, Y1, TrackChords
from systems.scenery.climate import NO_WATER_M
from systems.scenery.map_shapes import ShapeIndex
from systems.scenery.noise import mix, ramp

RIM = 0.12  # this far into a valley, its sides stand above its creek
LEAK_M = 4.0  # where the land around falls further than this below the floor, the valley is dry
TIDAL_M = 3.0  # a floor this near the level of the water beside the line is flooded by it
STREET_M = 6.5  # the depth of a street that passes under the line
QUAY_M, VIADUCT_M = 9.0, 600.0  # in a city: the deepest valley, and a bridge too long for a river
ROOF_M = 1.5  # of ground, that a valley leaves over a tunnel
ROAD_REACH_M = 160.0  # in which a mapped road climbs out again
_ROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 16, endpoint=False))


class Valley(NamedTuple):
    middle: complex
    way: complex  # along the bridge
    half_m: float
    reach_m: float  # either side of the bridge
    floor_m: float
    water_m: float = NO_WATER_M

    def inside(self, places: Table) -> Table:
        """1 on its floor, and 0 beyond its sides."""
        own = (places[:, 0] + 1j * places[:, 1] - self.middle) / self.way
        along = own.real - (6 + 0.3 * self.half_m) * np.sin(own.imag / (30 + self.half_m))
        aside = np.abs(own.imag)
        across = ramp(self.half_m + 8 + 0.15 * aside, 0.1 * self.half_m, np.abs(along))
        return across * ramp(self.reach_m, 0.4 * self.reach_m, aside)


def valleys_under(
    tracks: TrackChords,
    bridges: list[tuple[int, int]],
    survey: Callable[[Table], tuple[Table, Table, Table]],
    ways: ShapeTable,
) -> list[Valley]:
    """`survey` gives the land's height, the level of any water, and how built up it is."""
    rows, found = tracks.route.segments, list[Valley]()
    over_road = _over_roads(tracks, ways) if bridges else np.zeros(0, bool)
    for first, last in sorted(
        bridges, key=lambda run: -rows["length_m"][run[0] : run[1] + 1].sum()
    ):
        start, end = tracks.poses(np.array((first, last)), (0.0, rows["length_m"][last]))[:, :3]
        chord, middle = complex(*(end - start)[:2]), complex(*(end + start)[:2] / 2)
        if abs(chord) < 1 or any(abs(middle - other.middle) < other.half_m + 12 for other in found):
            continue
        half_m, rail_m = abs(chord) / 2, min(start[2], end[2])
        floor_m = rail_m - min(3.5 + 0.17 * half_m, 26.0)
        valley = Valley(middle, chord / abs(chord), half_m, 140 + 6 * half_m, floor_m)
        ring = middle + valley.way * (_ROUND.real * half_m + 0.8j * _ROUND.imag * valley.reach_m)
        around = np.append(ring, middle)
        z, water_m, built = survey(np.column_stack([around.real, around.imag]))
        if floor_m < water_m[-1] + TIDAL_M:
            valley = valley._replace(floor_m=water_m[-1] - 3, water_m=water_m[-1])
        elif over_road[first : last + 1].any():
            valley = valley._replace(floor_m=rail_m - STREET_M, reach_m=ROAD_REACH_M)
        elif built[-1] > 0.6 and not 30 <= half_m < VIADUCT_M / 2:
            valley = valley._replace(floor_m=rail_m - STREET_M, reach_m=90.0)
        else:
            if built[-1] > 0.6:
                floor_m = max(floor_m, rail_m - QUAY_M)
            floor_m = max(floor_m, _tunnel_roof_m(tracks, valley, rail_m - STREET_M))
            valley = valley._replace(floor_m=floor_m)
            creek = valley._replace(water_m=floor_m + 0.7 + 0.006 * half_m)
            if z.min() > floor_m - LEAK_M and _floods_nothing(tracks, creek, found):
                valley = creek
        found.append(valley)
    return sorted(found, key=lambda valley: valley.water_m)


def _over_roads(tracks: TrackChords, ways: ShapeTable) -> Table:
    """Which segments are bridges that a mapped road passes under."""
    rows, over = ways.rows, np.zeros(len(tracks.form), bool)
    below = np.flatnonzero(
        (rows["kind"] <= WayKind.SERVICE) & (rows["bridge"] + rows["tunnel"] == 0)
    )
    if len(below):
        spans = np.flatnonzero(tracks.table[:, FORM] == BRIDGE)
        chords = shapely.STRtree(shapely.linestrings(tracks.table[spans][:, [[X0, Y0], [X1, Y1]]]))
        over[
            tracks.segment[spans[chords.query(ShapeIndex(ways).lines(below), "intersects")[1]]]
        ] = True
    return over


def _tunnel_roof_m(tracks: TrackChords, valley: Valley, below_m: float) -> float:
    """The top of the highest tunnel that passes under it, of those below some height."""
    middle = np.array((valley.middle.real, valley.middle.imag))
    near = tracks.chords_near(middle, min(valley.reach_m, 3000.0))
    near = near[tracks.table[near, FORM] == TUNNEL]
    near = near[valley.inside(tracks.centres[near]) > 0.5]
    roofs_m = tracks.centres[near, 2] + tracks.crown_m[tracks.segment[near]] + ROOF_M
    return float(roofs_m[roofs_m < below_m].max(initial=-np.inf))


def _floods_nothing(tracks: TrackChords, creek: Valley, others: list[Valley]) -> bool:
    middle = np.array((creek.middle.real, creek.middle.imag))
    rails = tracks.centres[tracks.chords_near(middle, min(creek.reach_m, 3000.0))]
    low = rails[rails[:, 2] < creek.water_m + 2]
    ways = np.linspace(-1, 1, 21) * 1j * creek.way * creek.reach_m + creek.middle
    course = np.column_stack([ways.real, ways.imag])
    near = (o for o in others if abs(o.middle - creek.middle) < o.reach_m + creek.reach_m)
    return not (creek.inside(low).any() or any(other.inside(course).any() for other in near))


def carve(valleys: list[Valley], places: Table, z: Table, level_m: Table) -> None:
    """Opens them in `z`, and puts their creeks in `level_m`."""
    x, y = places.T.copy()
    for valley in valleys:
        reach_m = valley.reach_m + 2 * valley.half_m
        which = np.flatnonzero(np.abs(x - valley.middle.real) < reach_m)
        if not len(which := which[np.abs(y[which] - valley.middle.imag) < reach_m]):
            continue
        inside, land = valley.inside(places[which]), z[which]
        dry = land > level_m[which]
        land = mix(land, np.maximum(land, valley.water_m + 0.5), ramp(0.0, RIM, inside) * dry)
        sunk = np.maximum(inside - RIM, 0.0) / (1 - RIM)
        z[which] = mix(land, np.minimum(land, valley.floor_m), sunk)
        creek = which[(inside > RIM) & dry]
        level_m[creek] = np.maximum(level_m[creek], valley.water_m)
