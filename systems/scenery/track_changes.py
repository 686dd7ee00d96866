"""Which squares an edit of the track changes: their ground, or only what stands on it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from components.columns import Table
from components.route import END, SEGMENT, Route
from components.scenery import WorldPlan
from systems.scenery.chords import TUNNEL
from systems.scenery.edits import SPREAD_M, LandChange
from systems.scenery.land import Land
from systems.scenery.squares import Square, side_m
from systems.track.geometry import place_at, pose_on

BESIDE_M = 60.0  # from a segment's middle, to those whose lineside depends on it
SAME_TRACK_M = 0.3  # more than a chord strays from its curve
SAME_GROUND = 1 / 2000  # of a square's side: under a pixel, from where a distant one is seen
SAME_COVER = 0.05
CELLS, AT_ONCE = 6, 24  # a square's ground is compared on a lattice, and so many squares in a step
_FIGURES = [name for name in SEGMENT.names or () if name not in ("track", "link0", "link1")]
_OF_THE_WHOLE = ("latitude_deg", "longitude_deg", "gauge_m", "line_voltage_v")


class TrackChange:
    """Between the lands of two routes. It holds once `compare` has ended."""

    def __init__(self, old: Land, new: Land) -> None:
        self._old, self._new = old, new
        self.edits = LandChange(_posted_as(old.plan, new.plan), new.plan)
        alike = all(getattr(old.route, n) == getattr(new.route, n) for n in _OF_THE_WHOLE)
        self.is_local = alike and self.edits.is_local
        self.numbers: dict[int, int] = {}  # old to new, of the segments that are as they were
        self._same_ground: set[Square] = set()
        self._refurnished: set[Square] = set()

    def reshapes(self, square: Square) -> bool:
        return square not in self._same_ground or self.edits.touches(square)

    def touches(self, square: Square) -> bool:
        return self.reshapes(square) or square in self._refurnished

    def compare(self, squares: Collection[Square]) -> Iterator[None]:
        """Any other square counts as changed."""
        old, new, kinds = self._old, self._new, dict[object, int]()
        before, after = (_segments_by_figures(land, kinds) for land in (old, new))
        self.numbers = {number: after[key] for key, number in before.items() if key in after}
        gone = np.setdiff1d(np.arange(len(old.middles)), [*self.numbers])
        laid = np.setdiff1d(np.arange(len(new.middles)), [*self.numbers.values()])
        yield
        sites = _sites(old.route), _sites(new.route)
        unnamed = [{site[:-1] for site in each} for each in sites]
        moved = [_moved(old, gone, new), _moved(new, laid, old), _spots(unnamed[0] ^ unnamed[1])]
        relaid = np.vstack([old.middles[gone, :2], new.middles[laid, :2]])
        self._refurnished = _near(squares, relaid, BESIDE_M, 0)
        self._refurnished |= _near(squares, _spots(sites[0] ^ sites[1]), SPREAD_M, 0)
        unsure = sorted(set(squares) - _near(squares, np.vstack(moved), SPREAD_M, 1))
        for _, group in groupby(unsure, lambda square: square.level):
            own = list(group)
            for start in range(0, len(own), AT_ONCE):
                yield
                self._same_ground.update(_with_same_ground(old, new, own[start : start + AT_ONCE]))


def _posted_as(old: WorldPlan, new: WorldPlan) -> WorldPlan:
    """When a line grows, the kilometres of its world file follow, to stay on the same ground."""
    was, now = ([replace(spec, km=0.0) for spec in plan.placings] for plan in (old, new))
    return replace(old, stretches=new.stretches, placings=(new if was == now else old).placings)


def _segments_by_figures(land: Land, kinds: dict[object, int]) -> dict[bytes, int]:
    """By all that their builders know of them. `kinds` numbers what is not a figure."""
    route, rows = land.route, land.route.segments
    tracks = (
        (t.kind, t.direction, t.on_sight, t.mode, t.gauge_m, t.voltage_v) for t in route.tracks
    )
    of_track = np.array([kinds.setdefault(track, len(kinds)) for track in tracks])[rows["track"]]
    countries = [land.country_of(segment) for segment in range(len(rows))]
    distinct = {id(country): country for country in countries}
    by_id = {key: kinds.setdefault(repr(own), len(kinds)) for key, own in distinct.items()}
    figures = np.column_stack(
        [
            *(rows[name] for name in _FIGURES),
            *(rows[link] == END for link in ("link0", "link1")),
            *(of_track, [by_id[id(country)] for country in countries]),
            *(land.tracks.form, land.tracks.platformed, land.bridge_runs),
        ]
    )
    return {row.tobytes(): number for number, row in enumerate(figures.round(5) + 0.0)}


def _sites(route: Route) -> set[tuple[object, ...]]:
    """The x and y of each platform's ends and middle, and of each named place; last, its name."""
    posts: list[tuple[int, float, object, str]] = [
        (p.track, km, p.side, p.name)
        for p in route.platforms
        for km in (p.from_km, (p.from_km + p.to_km) / 2, p.to_km)
    ]
    posts += [(mark.track, mark.km, mark.kind, mark.name) for mark in route.landmarks]
    posts += [(s.track, s.km, (s.kind, s.left_m), s.name) for s in route.trackside]
    return {
        (round(pose.x), round(pose.y), kind, name)
        for track, km, kind, name in posts
        for pose in [pose_on(route, place_at(route, km, track))]
    }


def _spots(sites: set[tuple[object, ...]]) -> Table:
    return np.array([site[:2] for site in sites], float).reshape(-1, 2)


def _moved(land: Land, segments: Table, other: Land) -> Table:
    """Spots along these segments where the other land has no track, or none of their form."""
    tracks = land.tracks
    own = np.isin(tracks.segment, segments)
    points, forms = tracks.table[own, :3], tracks.form[tracks.segment[own]]
    gaps_m = other.tracks.beside_gauge(points, -SAME_TRACK_M, SAME_TRACK_M)
    nearest = other.tracks.nearest(points, SAME_TRACK_M)[2]
    reformed = np.where(nearest < 0, TUNNEL, other.tracks.form[nearest]) != forms
    return points[(gaps_m > SAME_TRACK_M) | reformed, :2]


def _near(squares: Collection[Square], spots: Table, reach_m: float, top: int) -> set[Square]:
    """Those up to a level that come within reach of any of the spots."""

    def is_near(square: Square) -> bool:
        gaps_m = np.abs(spots - square.origin[:2]).max(axis=1)
        return bool((gaps_m < square.size_m / 2 + reach_m).any())

    return {square for square in squares if square.level <= top and is_near(square)}


def _with_same_ground(old: Land, new: Land, squares: list[Square]) -> list[Square]:
    """Generated hills and waters follow the track from far off, so the land itself is asked."""
    size_m, places = side_m(squares[0].level), np.array([s.lattice(CELLS) for s in squares])
    was, now = (land.sample(places, size_m / 64) for land in (old, new))
    same = (np.abs(was.z - now.z) < SAME_GROUND * size_m) & ((was.depth > 0) == (now.depth > 0))
    for name in ("green", "woods", "fields", "built", "paved"):
        same &= np.abs(getattr(was, name) - getattr(now, name)) < SAME_COVER
    return [square for square, own in zip(squares, same, strict=True) if own.all()]
