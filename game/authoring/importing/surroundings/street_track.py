"""Which light track is set in a street, judged from the roads where its own tags do not say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from scipy.spatial import KDTree

from components.maps import ShapeTable, WayKind
from game.formats.network import Network, NetworkTrack
from systems.scenery.map_shapes import Column, ShapeIndex, points_of, spots_of, unit_spots
from systems.scenery.mapped.roads import RoadPoints
from systems.scenery.mapped.tramways import PARALLEL

MODES = ("tram", "light rail")
STEP_M, TRACK_STEP_M = 5.0, 10.0  # between the points of a road, and of a track
NEAREST = 16  # points of road that are looked at from each point of track
IN_ROAD_M, DECK_M = 4.0, 11.0  # from a road's middle to track in it, and on the same bridge
AMONG_M = 25.0  # a light railway in a town's street is seldom further than this from a road
CORNER_M, CORNERS = 130.0, 4  # a town has so many street corners within this distance
MAPPED_M = 600.0  # with no road as near as this, the map says nothing
VOTE_M = 120.0


def with_street_track(network: Network, ways: ShapeTable, stated: Sequence[Column]) -> Network:
    """The same network if nothing changes. `stated` marks each track's knots whose tags tell."""
    kinds = ways.rows["kind"]
    chosen = (kinds > WayKind.MOTORWAY) & (kinds <= WayKind.PEDESTRIAN) & (ways.rows["tunnel"] == 0)
    if not (chosen.any() and any(track.mode in MODES for track in network.tracks)):
        return network
    roads = _TownRoads(ShapeIndex(ways).lines(np.flatnonzero(chosen)), ways.rows[chosen])
    tracks = list(network.tracks)
    for mode in MODES:
        numbers = [number for number, track in enumerate(tracks) if track.mode == mode]
        found = _in_streets([tracks[number] for number in numbers], roads) if numbers else []
        for number, paved in zip(numbers, found, strict=True):
            knots = tracks[number].knots.copy()
            knots["street"] = np.where(stated[number], knots["street"], paved & ~knots["tunnel"])
            if (knots["street"] != tracks[number].knots["street"]).any():
                tracks[number] = replace(tracks[number], knots=knots)
    if tracks == list(network.tracks):
        return network
    # Track in a street has no level crossings, as the whole of it is one.
    kept = [
        mark
        for mark in network.landmarks
        if mark.kind != "crossing" or not _is_street_at(tracks[mark.track], mark.km)
    ]
    return replace(network, tracks=tracks, landmarks=kept)


def _along_m(track: NetworkTrack) -> Column:
    return np.r_[0.0, np.hypot(np.diff(track.knots["x"]), np.diff(track.knots["y"])).cumsum()]


def _is_street_at(track: NetworkTrack, km: float) -> bool:
    knot = np.searchsorted(_along_m(track), 1000 * (km - track.knots["km"][0])) - 1
    return bool(track.knots["street"][max(knot, 0)])


def _in_streets(tracks: list[NetworkTrack], roads: "_TownRoads") -> list[Column]:
    """For each knot of some tracks of one mode. It goes with most of the track round it, so that
    a pair of tracks agree, and the surface holds over a junction or round a corner."""
    spots, ways, bridge = map(np.concatenate, zip(*map(_samples, tracks), strict=True))
    (beside_m, any_m), town = roads.away_m(spots, ways, bridge), roads.is_town(spots)
    if tracks[0].mode == "tram":
        paved = (beside_m < np.where(bridge, DECK_M, IN_ROAD_M)) | town
        paved |= ~roads.is_mapped(spots)
    else:
        paved = np.where(bridge, beside_m < DECK_M, town & (any_m < AMONG_M))
    ayes, noes = (KDTree(points_of(spots[chosen])) for chosen in (paved, ~paved))
    found = []
    for track in tracks:
        places = np.column_stack([track.knots["x"], track.knots["y"]])
        middles = (places + np.vstack([places[1:], places[-2]])) / 2
        votes = [
            tree.query_ball_point(middles, VOTE_M, return_length=True) for tree in (ayes, noes)
        ]
        found.append(votes[0] > votes[1])
    return found


def _samples(track: NetworkTrack) -> tuple[Column, Column, Column]:
    """Spots along it, the way that it runs at each, and which are on a bridge."""
    posts_m, places = _along_m(track), track.knots["x"] + 1j * track.knots["y"]
    at_m = np.arange(min(TRACK_STEP_M, posts_m[-1]) / 2, posts_m[-1], TRACK_STEP_M)
    span = np.searchsorted(posts_m, at_m) - 1
    ways = unit_spots(np.diff(places))[span]
    return np.interp(at_m, posts_m, places), ways, track.knots["bridge"][span]


class _TownRoads:
    def __init__(self, lines: Column, rows: Any) -> None:
        self._points = RoadPoints.along(lines, STEP_M)
        self._tree = KDTree(points_of(self._points.spot))
        self._bridge = rows["bridge"][self._points.road] > 0
        streets = lines[(rows["kind"] != WayKind.SERVICE) & (rows["bridge"] == 0)]
        ends = shapely.get_coordinates(shapely.get_point(streets[:, None], (0, -1)))
        spots, counts = np.unique(spots_of(ends).round(), return_counts=True)
        # The two carriageways of a road, and their slip roads, make one corner.
        self._corners = KDTree(points_of(np.unique((spots[counts > 2] / 40).round()) * 40))

    def is_mapped(self, spots: Column) -> Column:
        return self._tree.query(points_of(spots), distance_upper_bound=MAPPED_M)[0] < MAPPED_M

    def is_town(self, spots: Column) -> Column:
        counts = self._corners.query_ball_point(points_of(spots), CORNER_M, return_length=True)
        return np.asarray(counts >= CORNERS)

    def away_m(self, spots: Column, ways: Column, bridge: Column) -> tuple[Column, Column]:
        """To the nearest road that runs the same way, and to any; on a bridge, if the spot is."""
        ranges_m, found = self._tree.query(points_of(spots), NEAREST, distance_upper_bound=AMONG_M)
        found = np.where(near := np.isfinite(ranges_m), found, 0)
        near &= self._bridge[found] == bridge[:, None]
        left = unit_spots(self._points.left[found])
        beside = near & (abs((left * ways[:, None].conj()).imag) > PARALLEL)
        across_m = abs(((spots[:, None] - self._points.spot[found]) * left.conj()).real)
        across_m[~beside], ranges_m[~near] = np.inf, np.inf
        return across_m.min(axis=1), ranges_m.min(axis=1)
