"""The sections of an old import's `.dat` file, written again for the same ground in a new one."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from components.fields import key_of
from components.route import Route
from game.formats.places import find_track
from game.formats.route_file import MAIN, Work
from game.formats.route_source import RouteSource
from game.formats.tables import format_table
from game.formats.text import fold
from game.formats.values import format_number
from game.formats.via import format_via, parse_via
from systems.track.corridor import poses_along
from systems.track.earth import projection_of
from systems.track.geometry import km_at, km_range, place_at, pose_on

SAME_TRACK_M = 3.0  # under the spacing of two tracks
SAME_POST_M = 2.0
SAME_HEIGHT_M = 1.0
ALONG = 0.9  # the least cosine between two courses of one track
_PARTS = np.linspace(0, 1, 201)
_POSTS = {"from": "from_m", "to": "to_m", "km": "at_m"}
_OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}
_UNORDERED = ("siding", "yard", "link")  # their `from` is their points, wherever `to` is


class MovedPosts(NamedTuple):
    track: str
    kms: list[float]
    is_turned: bool  # the new track counts its kilometres the other way
    rise_m: float


class WorkMover:
    """Both routes have a place on Earth. What has no track in the new one raises ValueError."""

    def __init__(self, old: Route, new: Route) -> None:
        self.old, self.new = old, new

    def ground(self, x: Any, y: Any) -> Any:
        old, new = projection_of(self.old), projection_of(self.new)
        assert old and new
        east, north = new.flatten(*old.degrees(x, y))
        return east + 1j * north

    def posts(self, track: str, kms: list[float]) -> MovedPosts:
        """`track` may be a whole line. Of two tracks that would do, one of the same name wins."""
        is_line, tracks = not _has(self.old, track), self.new.tracks

        def name_of(own: int) -> str:
            return (is_line and tracks[own].line) or tracks[own].name

        choices = [[*self._beside(_number(self.old, track, km), km)] for km in kms]
        names = set.intersection(*({name_of(own) for own, _ in near} for near in choices))
        if not names:
            raise ValueError("no track of the new route lies where its own did")
        best = {
            name: [min(fit for own, fit in near if name_of(own) == name) for near in choices]
            for name in sorted(names)
        }
        name = min(best, key=lambda name: (fold(name) != fold(track), max(best[name])))
        _, moved, turned, rises_m = zip(*best[name], strict=True)
        same = zip(kms, moved, strict=True)
        new_kms = [km if abs(now - km) * 1000 < SAME_POST_M else round(now, 3) for km, now in same]
        return MovedPosts(name, new_kms, turned[0], rises_m[0])

    def _beside(self, track: int, km: float) -> Iterator[tuple[int, tuple[Any, ...]]]:
        """Each new track by a post: its gap, its kilometre, whether it is turned, and its rise."""
        place = place_at(self.old, km, track)
        was, beyond_km = pose_on(self.old, place), km - km_at(self.old, place)
        spot, rows = self.ground(was.x, was.y), self.new.segments
        reach_m = rows["length_m"] + SAME_TRACK_M
        for segment in np.flatnonzero(np.abs(rows["x"] + 1j * rows["y"] - spot) < reach_m):
            poses = poses_along(self.new, np.full(len(_PARTS), segment), _PARTS)
            gaps_m = np.abs(poses[:, 0] + 1j * poses[:, 1] - spot)
            row, at = rows[segment], int(gaps_m.argmin())
            along = math.cos(poses[at, 3] - was.heading)
            if gaps_m[at] < SAME_TRACK_M and abs(along) > ALONG:
                now = row["km0"] + (row["km1"] - row["km0"]) * _PARTS[at]
                now += beyond_km if along > 0 else -beyond_km
                fit = float(gaps_m[at]), float(now), along < 0, float(poses[at, 2] - was.z)
                yield int(row["track"]), fit

    def keeps_post(self, km: float, track: str) -> bool:
        """Whether it is the same place in both routes."""
        if not (_has(self.old, track) and _has(self.new, track)):
            return False
        was, now = (pose_on(r, place_at(r, km, _number(r, track))) for r in (self.old, self.new))
        return bool(abs(self.ground(was.x, was.y) - complex(now.x, now.y)) < 10 * SAME_POST_M)

    def keys(self, work: Work[Any]) -> dict[str, str | None]:
        """Those that the section must change; None for one that it must lose."""
        spec, keys = work.spec, dict[str, str | None]()
        if work.kind == "map":
            corner = complex(self.ground(spec.x_m, spec.y_m))
            return {"x": f"{corner.real:.2f}", "y": f"{corner.imag:.2f}"}
        posts_m = ((key, getattr(spec, name, None)) for key, name in _POSTS.items())
        kms: dict[str, float] = {key: at_m / 1000 for key, at_m in posts_m if at_m is not None}
        far_km = kms.pop("to", None) if work.kind == "link" else None
        if work.kind == "platform":
            each = [self.posts(track, [*kms.values()]) for track in spec.tracks]
            moved, keys["tracks"] = each[0], ", ".join(posts.track for posts in each)
        else:
            field = "off" if hasattr(spec, "off") else "track"
            track = getattr(spec, field)
            moved = self.posts(track, [*kms.values()] or [self._middle_km(track)])
            keys[_key(spec, field)] = moved.track
        ordered = moved.kms if work.kind in _UNORDERED else sorted(moved.kms)
        keys |= {key: format_number(km) for key, km in zip(kms, ordered, strict=False)}
        if moved.is_turned:
            keys |= _turned(spec, "side", "heading", *["runs"] * (work.kind == "second"))
            if getattr(spec, "left_m", None) and spec.heading == "both":
                keys["offset"] = format_number(-spec.left_m)
        if far_km is not None:
            far = self.posts(spec.onto, [far_km])
            keys |= {"onto": far.track, "to": format_number(far.kms[0])}
            keys |= _turned(spec, "arrives") if far.is_turned else {}
        elif work.kind in ("crossover", "slip") and not _has(self.new, spec.onto):
            onto_km = next(iter(kms.values()), self._middle_km(spec.onto))
            keys[_key(spec, "onto")] = self.posts(spec.onto, [onto_km]).track
        if kms and getattr(spec, "first_m", 0) is None and [*kms.values()] != ordered:
            keys["firstKm"] = format_number(next(iter(kms.values())))  # its profile counts from it
        if getattr(spec, "via", ""):
            x, y, z = np.transpose(parse_via(spec.via))
            at = self.ground(x, y)
            keys["via"] = format_via(zip(at.real, at.imag, z + moved.rise_m, strict=True))
        if getattr(spec, "profile", "") and abs(moved.rise_m) > SAME_HEIGHT_M:
            keys["profile"] = None
        return keys

    def survey(self, work: Work[Any], source: RouteSource) -> str:
        """A branch's, in the new route's metres."""
        survey = source.surveys[work.spec.survey]
        at = self.ground(survey.x, survey.y)
        rise_m = self.posts(work.spec.off, [work.spec.at_m / 1000]).rise_m
        table = np.column_stack([at.real, at.imag, survey.z + rise_m, survey.radius_m]).round(2)
        rows = [["" if math.isnan(cell) else cell for cell in row] for row in table.tolist()]
        named = [(*row, name) for row, name in zip(rows, survey.names, strict=True)]
        return format_table([("x", "y", "z", "radius", "name"), *named])

    def lies_as_before(self, name: str, new_name: str = "") -> bool:
        """Of a track that both routes have, whichever way it is counted."""
        was = _spots(self.old, _number(self.old, name))
        now = _spots(self.new, _number(self.new, new_name or name))
        was = self.ground(was.real, was.imag)
        return bool(min(np.abs(was - way).max() for way in (now, now[::-1])) < 10 * SAME_TRACK_M)

    def _middle_km(self, track: str) -> float:
        return sum(km_range(self.old, _number(self.old, track))) / 2


def label_of(work: Work[Any]) -> str:
    return work.name if fold(work.name).startswith(work.kind) else f"{work.kind} {work.name}"


def _has(route: Route, track: str) -> bool:
    return fold(track) == MAIN or find_track(route, track) is not None


def _number(route: Route, name: str, km: float = math.nan) -> int:
    """Of a track, or of the track of a line that has the post."""
    if _has(route, name):
        return find_track(route, name) or 0
    for number, run in enumerate(route.tracks):
        low_km, high_km = km_range(route, number)
        if fold(run.line) == fold(name) and low_km <= km <= high_km:
            return number
    raise ValueError(f"there is no track '{name}' there")


def _spots(route: Route, track: int) -> Any:
    places = (place_at(route, km, track) for km in np.linspace(*km_range(route, track), 5))
    return np.array([complex(*pose_on(route, place)[:2]) for place in places])


def _key(spec: Any, field: str) -> str:
    return key_of(spec.__dataclass_fields__[field])


def _turned(spec: Any, *keys: str) -> dict[str, str | None]:
    return {key: _OPPOSITE[was] for key in keys if (was := getattr(spec, key, "")) in _OPPOSITE}
