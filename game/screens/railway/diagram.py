"""A route as a signaller's diagram: kilometres across, and each track in a lane of its own."""

import math

import numpy as np

from components.route import Place, Route
from systems.track.geometry import km_at, km_range, place_at, pose_at

TAPER_KM = 0.07  # in which a track leaves its host's lane for its own
SIDE_WITHIN_KM = 0.4  # of its points, where it is plain which side a branch is on


class Diagram:
    """The main line is lane 0, and lanes count up to its left, looking up the kilometres."""

    def __init__(self, route: Route) -> None:
        self.route = route
        self.ranges = [km_range(route, track) for track in range(len(route.tracks))]
        self._hosts = _hosts(route)
        self.lanes = self._lanes()
        self.corners: list[tuple[list[float], list[float]]] = []
        for track in range(len(route.tracks)):
            self.corners.append(self._corners(track))

    def _lanes(self) -> list[int]:
        """Nearest the main line first, each just outside the tracks that it runs beside."""
        tracks, lanes = self.route.tracks, {0: 0}
        aside = {
            n: self._aside_m(n) for n, run in enumerate(tracks) if n and run.kind != "crossover"
        }
        for track in sorted(aside, key=lambda n: (tracks[n].kind == "branch", abs(aside[n]))):
            (low, high), side = self.ranges[track], 1 if aside[track] > 0 else -1
            beside = (
                side * lane
                for other, lane in lanes.items()
                if self.ranges[other][0] < high and low < self.ranges[other][1]
            )
            lanes[track] = side * (max([0, *beside]) + 1)
        return [lanes.get(track, 0) for track in range(len(tracks))]

    def _aside_m(self, track: int) -> float:
        route, (low, high) = self.route, self.ranges[track]
        km, hosts = (low + high) / 2, self._hosts[track]
        if route.tracks[track].kind == "branch":
            km = min(km, low + SIDE_WITHIN_KM) if 0 in hosts else max(km, high - SIDE_WITHIN_KM)
        x, y, _, heading, *_ = pose_at(route.segments, *place_at(route, km))
        own_x, own_y, *_ = pose_at(route.segments, *place_at(route, km, track))
        return (own_y - y) * math.cos(heading) - (own_x - x) * math.sin(heading)

    def _corners(self, track: int) -> tuple[list[float], list[float]]:
        (low, high), lane = self.ranges[track], self.lanes[track]
        first, last = (
            self.lane_at(host, km) if host < track else self.lanes[host]
            for end, km in enumerate((low, high))
            for host in [self._hosts[track].get(end, track)]
        )
        if self.route.tracks[track].kind == "crossover":
            return [low, high], [first, last]
        taper = min(TAPER_KM, (high - low) / 3)
        return [low, low + taper, high - taper, high], [first, lane, lane, last]

    def lane_at(self, track: int, km: float) -> float:
        return float(np.interp(km, *self.corners[track]))

    def spot(self, place: Place) -> tuple[float, float]:
        km = km_at(self.route, place)
        return km, self.lane_at(int(self.route.segments["track"][place.segment]), km)

    def stretch(self, track: int, low_km: float, high_km: float) -> list[tuple[float, float]]:
        kms = [low_km, *(km for km in self.corners[track][0] if low_km < km < high_km), high_km]
        return [(km, self.lane_at(track, km)) for km in kms]


def _hosts(route: Route) -> list[dict[int, int]]:
    """For each track, the one that its low end (0) and its high end (1) are joined to."""
    hosts: list[dict[int, int]] = [{} for _ in route.tracks]
    tracks = route.segments["track"]
    for turnout in route.turnouts:
        for leg in (turnout.normal, turnout.reverse):
            if tracks[leg] != tracks[turnout.toe]:
                hosts[tracks[leg]][int(turnout.direction < 0)] = int(tracks[turnout.toe])
    return hosts
