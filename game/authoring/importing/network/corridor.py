"""Keeps only the track along the ways between two named stations."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.authoring.importing.network.graph import TrackGraph
from game.authoring.importing.network.splines import Spots

BESIDE_M, BEYOND_M = 250.0, 900.0  # kept each side of the way, and round each of its ends
STATION_M = 200.0
GAP_M = 1000.0  # less track than this, between two places that are kept, is kept too
DETOUR, DETOUR_M = 1.5, 1000.0  # another way may be so many times the shortest, and so much more
OWN_M = 500.0  # and must be the best way along this much: more than a terminus's turning loop


class WaysFrom(NamedTuple):
    """The shortest from one station to every vertex."""

    far_m: np.ndarray
    before: np.ndarray  # the vertex that each is reached from; negative for none

    def back_from(self, vertex: int) -> list[int]:
        path = [vertex]
        while self.before[path[-1]] >= 0:
            path.append(int(self.before[path[-1]]))
        return path


def keep_between(graph: TrackGraph, start: Spots, finish: Spots) -> bool:
    """Each end is any of some points. False, with nothing changed, if no track joins them."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components, dijkstra
    from scipy.spatial import KDTree

    at, pairs = np.array(graph.at), graph.pairs()
    legs = np.diff(at[pairs])[:, 0]

    def edges_near(points: Spots) -> np.ndarray:
        found = []
        for point in points:
            share = np.clip(((point - at[pairs[:, 0]]) / legs).real, 0, 1)
            gaps_m = np.abs(at[pairs[:, 0]] + share * legs - point)
            found.append(pairs[gaps_m < min(gaps_m.min() + 60, STATION_M)].ravel())
        return np.unique(np.concatenate(found))

    sources, targets = edges_near(start), edges_near(finish)
    if not (len(sources) and len(targets)):
        return False
    matrix = csr_array((np.abs(legs), pairs.T), (len(at),) * 2)
    outward, homeward = (
        WaysFrom(*dijkstra(matrix, False, ends, True, min_only=True)[:2])
        for ends in (sources, targets)
    )
    path = outward.back_from(int(targets[outward.far_m[targets].argmin()]))
    if np.isinf(shortest_m := outward.far_m[path[0]]):
        return False
    others = _other_ways(outward, homeward, DETOUR * shortest_m + DETOUR_M)
    line = np.concatenate([_every_50_m(at[way]) for way in (path, *others)])
    near = KDTree(np.c_[line.real, line.imag]).query(np.c_[at.real, at.imag])[0] < BESIDE_M
    near |= np.abs(at[:, None] - at[[path[0], path[-1]]]).min(axis=1) < BEYOND_M
    outside = ~near[pairs].any(axis=1)
    beyond = csr_array((np.abs(legs[outside]), pairs[outside].T), matrix.shape)
    count, pieces = connected_components(beyond, directed=False)
    joins = np.bincount(pieces[np.unique(pairs[~outside])], minlength=count)
    lengths_m = np.bincount(pieces[pairs[:, 0]], np.abs(legs) * outside, count)
    is_gap = (joins > 1) & (lengths_m < GAP_M)
    for one, other in pairs[outside & ~is_gap[pieces[pairs[:, 0]]]].tolist():
        graph.part(one, other)
    parts = graph.parts()
    for one, other in pairs[parts[pairs[:, 0]] != parts[path[0]]].tolist():
        graph.part(one, other)
    return True


def _other_ways(outward: WaysFrom, homeward: WaysFrom, longest_m: float) -> Iterator[list[int]]:
    """Real services seldom all take the shortest. A way counts if it has a long *plateau*: track
    that the best ways from the start and to the finish share. A dead end has none."""
    before, after = outward.before, homeward.before
    is_short = outward.far_m + homeward.far_m < longest_m
    shared = is_short & (after >= 0) & (before[np.maximum(after, 0)] == np.arange(len(after)))
    for first in np.setdiff1d(np.flatnonzero(shared), after[shared]).tolist():
        last = first
        while shared[last]:
            last = after[last]
        if outward.far_m[last] - outward.far_m[first] > OWN_M:
            yield outward.back_from(first)[:0:-1] + homeward.back_from(first)


def _every_50_m(spots: Spots) -> Spots:
    along_m = np.r_[0.0, np.abs(np.diff(spots)).cumsum()]
    return np.interp(np.arange(0, along_m[-1] + 50, 50), along_m, spots)
