"""Trims a route whose track is a network file. Its kilometres stay as they were."""

import heapq
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from components.route import END, SEGMENT_M, Route
from game.authoring.network_cuts import Piece, Stretch
from game.editors.route import deleting
from game.editors.route.area import Box, is_within
from game.editors.route.batch import Batch
from game.editors.route.document import RouteDocument
from game.editors.route.items import TRACK_FIELDS, RouteItem, track_key
from game.editors.route.works import km_text

CORRIDOR_M = 150.0  # each side of a stretch, so that its stations and yards stay
SCRAP_KM = 0.05  # less than this of a track that has been cut is of no use
Flags = NDArray[np.bool_]


def in_area(route: Route, box: Box) -> Flags:
    """For each segment, whether it is kept."""
    return is_within(_middles(route), *box)


def along_stretch(route: Route, one: int, other: int) -> Flags:
    """The segments near the shortest way between two of them."""
    from scipy.spatial import KDTree

    path, middles = path_between(route, one, other), _middles(route)
    points = np.c_[middles.real, middles.imag]
    gaps_m, nearest = KDTree(points[path]).query(points, distance_upper_bound=CORRIDOR_M)
    kept = np.isfinite(gaps_m)
    for end, inward in ((0, 1), (len(path) - 1, -1)) if len(path) > 1 else ():  # cut square
        outward = middles[path[end]] - middles[path[end + inward]]
        beyond_m = ((middles - middles[path[end]]) * outward.conjugate()).real / abs(outward)
        kept &= (nearest != end) | (beyond_m < SEGMENT_M / 2)
    return np.asarray(kept)


def path_between(route: Route, one: int, other: int) -> list[int]:
    """Segments, whichever way a train would have to face on them."""
    links, lengths_m = route.segments[["link0", "link1"]].tolist(), route.segments["length_m"]
    more = defaultdict(list)
    for a, b in (pair for junction in route.junctions for pair in junction.pairs):
        more[a >> 1].append(b)
        more[b >> 1].append(a)
    came_from, queue = dict[int, int](), [(0.0, one, one)]
    while queue and other not in came_from:
        so_far_m, segment, before = heapq.heappop(queue)
        if segment not in came_from:
            came_from[segment] = before
            for end in (*links[segment], *more.get(segment, ())):
                if end != END and end >> 1 not in came_from:
                    heapq.heappush(queue, (so_far_m + lengths_m[segment], end >> 1, segment))
    if other not in came_from:
        raise ValueError("No track joins those two places")
    path = [other]
    while path[-1] != one:
        path.append(came_from[path[-1]])
    return path[::-1]


def _middles(route: Route) -> NDArray[np.complex128]:
    segments = route.segments
    half = segments["length_m"] / 2 * np.exp(1j * segments["heading"])
    return np.asarray(segments["x"] + 1j * segments["y"] + half)


def trim_network(document: RouteDocument, kept: Flags) -> None:
    laid, batch = document.laid, Batch(document)
    assert laid.route
    if kept.all():
        raise ValueError("That is the whole route: there is nothing to trim")
    gone = []
    for item in laid.items:
        runs = [laid.route.tracks[n] for n in map(laid.number_of, item.lays) if n is not None]
        if all(kept[run.first : run.last + 1].all() for run in runs):
            continue
        if item.row is not None:
            batch.kept[item.row] = _stretches(laid.route, runs[0].first, runs[0].last, kept)
        elif not any(kept[run.first : run.last + 1].any() for run in runs):
            gone.append(item)
    pieces = batch.cut_tracks()
    own = (item for item in laid.items if item.row is None and item.kind != "scenery")
    gone += [item for item in own if not _follow(batch, item, pieces)]
    deleting.remove(batch, gone)
    deleting.remove_misfits(batch)
    document.change(batch.files, strict=False, trims=True)


def _stretches(route: Route, first: int, last: int, kept: Flags) -> list[Stretch]:
    edges = np.flatnonzero(np.diff(np.r_[False, kept[first : last + 1], False])) + first
    km0, km1 = route.segments["km0"], route.segments["km1"]
    found = [(float(km0[start]), float(km1[end - 1])) for start, end in edges.reshape(-1, 2)]
    return [(low, high) for low, high in found if high - low > SCRAP_KM]


def _follow(batch: Batch, item: RouteItem, pieces: dict[str, list[Piece]]) -> bool:
    """Puts a section of the `.dat` file on the pieces that it stands on. False if none is left."""
    laid, keys = batch.document.laid, dict[str, str | None]()
    for field in (name for name in TRACK_FIELDS if getattr(item.spec, name, None)):
        value = getattr(item.spec, field)
        if item.kind == "link" and field == "onto" and item.spec.to_m is None:
            continue
        own = {"off": ["from"], "onto": ["to"]}[field] if item.kind == "link" else [*item.posts_m]
        posts_m = {key: item.posts_m[key] for key in own if key}
        low_m, high_m = (
            min(posts_m.values(), default=-np.inf),
            max(posts_m.values(), default=np.inf),
        )
        names = []
        for track in (value,) if isinstance(value, str) else value:
            if (left := pieces.get(laid.real_name(track))) is None:
                names.append(laid.real_name(track))  # `main` may be about to mean another
                continue
            under = (
                p for p in left if p.stretch[0] * 1e3 <= high_m and low_m <= p.stretch[1] * 1e3
            )
            if piece := next(under, None):
                names.append(piece.name)
                for key, at_m in posts_m.items() if not item.lays else ():
                    on_m = min(max(at_m, piece.stretch[0] * 1e3), piece.stretch[1] * 1e3)
                    keys |= {key: km_text(on_m)} if on_m != at_m else {}
        if not names:
            return False
        if names != ([value] if isinstance(value, str) else list(value)):
            keys[track_key(item, field)] = ", ".join(names)
    if keys:
        batch.set(item, keys)
    return True
