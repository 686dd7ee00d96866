"""The route as the interlocking sees it: sections, the links between them, signals and blocks.

Each piece of track is two sections, one for each way through it, so nothing here has a direction.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from components.route import Place, Pose, Route
from systems.track.geometry import place_at, pose_on

# What a train claims: junctions by their numbers, then foulings, then pieces of track
Mask = frozenset[int]
Settings = tuple[tuple[int, int], ...]  # junctions, each with a lie
NOTHING: Mask = frozenset()
WAYS_TO_A_SECTION = 3  # bounds the blocks from one signal where many junctions have none between
MOST_MASKS = 5000  # freeing them takes 2 ms of some frame


class Link(NamedTuple):
    section: int
    settings: Settings = ()
    facing: bool = False  # there is another way to go


class Refuge(NamedTuple):
    """Where a train can stand and leave the line open."""

    ways_past: tuple[Mask, ...]
    opposing: frozenset[int] = frozenset()  # their sections for trains that come the other way


DEAD_END = Refuge((NOTHING,))  # a train there is in nobody's way


@dataclass(frozen=True, slots=True)
class SignalPost:
    """Where a signal stands."""

    name: str
    point: float
    kind: str
    braking_m: float  # what the worst-braked train needs to stop here from the line's speed


@dataclass(slots=True)
class TrackSection:
    """One way through a piece of one track that has no junction or main signal within it."""

    track: int
    entry: float  # points
    exit: float
    entry_km: float
    exit_km: float
    limit_mps: float
    grade: float
    running: int  # +1 the way that trains normally run here, -1 against it, 0 on two-way track
    on_sight: bool
    mask: Mask = NOTHING
    fouled: bool = False  # it is at a junction or a diamond, so no train should stand on it
    links: list[Link] = field(default_factory=list)  # the normal one first
    signals: tuple[int, ...] = ()  # as they are passed
    guard: int | None = None  # the main signal at its exit
    overlap: Mask = NOTHING  # what is kept clear beyond that signal while a train runs up to it
    piece: range | None = None  # the sections of the plain track that it is part of
    lane: range | None = None  # that lies here, whichever way it runs

    @property
    def length_m(self) -> float:
        return self.exit - self.entry

    @property
    def direction(self) -> int:
        """+1 if it runs up its track's kilometres."""
        return 1 if self.exit > 0 else -1

    @property
    def ends_block(self) -> bool:
        return self.guard is not None or not self.links or (self.on_sight and not self.fouled)

    def km_at(self, point: float) -> float:
        return self.entry_km + (self.exit_km - self.entry_km) * (point - self.entry) / self.length_m


@dataclass(frozen=True, slots=True)
class Block:
    """A path from the exit of a section to the next main signal or buffer stop."""

    sections: tuple[int, ...]
    settings: Settings
    mask: Mask
    choices: Settings  # those of its settings at which it could have gone another way
    lanes: tuple[range, ...] = ()


class Layout:
    def __init__(
        self,
        route: Route,
        starts: list[float],
        sections: list[TrackSection],
        posts: list[SignalPost],
    ) -> None:
        self.route, self.sections, self.posts = route, sections, posts
        self.starts = starts  # the point of each segment's start, then of the last one's finish
        self.plain: list[range] = []  # each way through each piece of plain track
        self.refuges: dict[range, Refuge | None] = {}  # see refuges.py
        self.memo: dict[tuple[object, ...], Any] = {}  # answers that follow from the layout alone
        self._entries = [section.entry for section in sections]
        self.lengths_m = [section.exit - section.entry for section in sections]
        self._lengths = route.segments["length_m"].tolist()
        self._blocks: dict[int, tuple[Block, ...]] = {}
        self._masks: dict[tuple[int, ...], Mask] = {}

    def point_of(self, place: Place) -> float:
        """Always just inside the segment, so that a track's end is not the next track's start."""
        inside_m = min(max(place.offset_m, 1e-3), self._lengths[place.segment] - 1e-3)
        return place.direction * float(self.starts[place.segment] + inside_m)

    def point_beside(self, km: float, track: int, direction: int = 1) -> float:
        return self.point_of(place_at(self.route, km, track, direction))

    def place_of(self, point: float) -> Place:
        segment = min(max(bisect_right(self.starts, abs(point)) - 1, 0), len(self._lengths) - 1)
        return Place(segment, abs(point) - self.starts[segment], 1 if point >= 0 else -1)

    def pose_of(self, point: float) -> Pose:
        return pose_on(self.route, self.place_of(point))

    def section_at(self, point: float) -> int:
        return max(bisect_right(self._entries, point) - 1, 0)

    def sections_at(self, points: ArrayLike) -> list[int]:
        return [*np.maximum(np.searchsorted(self._entries, points, "right") - 1, 0).tolist()]

    def back(self, section: int) -> int:
        """The other way through the same piece of track."""
        return len(self.sections) - 1 - section

    def turned(self, sections: Sequence[int]) -> list[int]:
        return [self.back(section) for section in reversed(sections)]

    def km_at(self, point: float) -> float:
        return self.sections[self.section_at(point)].km_at(point)

    def mask_of(self, sections: Iterable[int]) -> Mask:
        key = tuple(sections)
        if key not in self._masks:
            if len(self._masks) > MOST_MASKS:
                self._masks.clear()
            self._masks[key] = NOTHING.union(*(self.sections[section].mask for section in key))
        return self._masks[key]

    def length_of(self, sections: Iterable[int]) -> float:
        return sum(map(self.lengths_m.__getitem__, sections))

    def link(self, section: int, onto: int) -> Link:
        return next(link for link in self.sections[section].links if link.section == onto)

    def link_as_set(self, section: int, lie: Sequence[int]) -> Link | None:
        """Where a train would go as the points lie. It trails through any that are against it."""
        links = self.sections[section].links
        if len(links) == 1:
            return links[0]
        return min(links, key=lambda link: sum(lie[j] != way for j, way in link[1]), default=None)

    def block_of(self, links: Sequence[Link]) -> Block | None:
        """None while the links have yet to reach the end of a block.

        With no signal on a circle or a balloon loop, one ends before it comes back on itself.
        """
        *before, last = links
        used = {junction for link in before for junction, _ in link.settings}
        if again := used.intersection(junction for junction, _ in last.settings):
            links = before
            while len(links) > 1 and self.sections[links[-1].section].mask & again:
                links = links[:-1]
        elif any(link.section == last.section for link in before):
            links = before
        elif not self.sections[last.section].ends_block:
            return None
        sections = tuple(link.section for link in links)
        settings = tuple(setting for link in links for setting in link.settings)
        choices = tuple(setting for link in links if link.facing for setting in link.settings)
        lanes = dict.fromkeys(filter(None, (self.sections[number].lane for number in sections)))
        return Block(sections, settings, self.mask_of(sections), choices, tuple(lanes))

    def blocks(self, section: int) -> tuple[Block, ...]:
        """The paths onward from a section, the straightest first."""
        if section not in self._blocks:
            found, visits = [], dict[int, int]()
            unfinished = [[link] for link in reversed(self.sections[section].links)]
            while unfinished:
                path = unfinished.pop()
                last = path[-1].section
                visits[last] = visits.get(last, 0) + 1
                if visits[last] > WAYS_TO_A_SECTION:
                    continue
                may_end = self.sections[last].ends_block or path[-1].settings or visits[last] > 1
                if may_end and (block := self.block_of(path)):
                    found.append(block)
                else:
                    unfinished += [[*path, link] for link in reversed(self.sections[last].links)]
            self._blocks[section] = tuple(dict.fromkeys(found))
        return self._blocks[section]

    def fouls_itself(self, held: Sequence[int], block: Block) -> bool:
        """Whether a block would cross the same train further back, or move a junction under it."""
        if len(held) < 2:
            return False
        for claim in block.mask & self.mask_of(held) - self.sections[held[-1]].mask:
            crossing = (s for s in block.sections if claim in self.sections[s].mask)
            if claim >= len(self.route.junctions) and not any(s in held for s in crossing):
                return True
        for junction, lie in block.settings:
            rear = len(held)
            while rear and junction in self.sections[held[rear - 1]].mask:
                rear -= 1  # it may stand before the blades, since it is about to use them
            if rear and junction in self.mask_of(held[:rear]):
                links = (self.link(a, b) for a, b in pairwise(held))
                if not any((junction, lie) in link.settings for link in links):
                    return True
        return False

    def has_choice(self, section: int) -> bool:
        """Whether more than one path leads on through the next block."""
        for _ in self.sections:
            if len(links := self.sections[section].links) != 1:
                return bool(links)
            if self.sections[section := links[0].section].ends_block:
                break
        return False

    def track_name(self, section: int) -> str:
        return self.route.tracks[self.sections[section].track].name
