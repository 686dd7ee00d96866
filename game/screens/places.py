"""Environment > Jump To, and the places on a route that a train can be put."""

import math
from functools import lru_cache

from imgui_bundle import imgui

from components.route import Place, Route
from components.world import Player
from game.formats.values import parse_number
from game.screens.named_places import (
    RoutePlace,
    named_places,
    places_along,
    post_of,
    straight_ahead,
)
from game.ui import theme, widgets
from game.ui.long_choice import LongChoice
from game.ui.panels import Panel
from game.ui.shell import Shell
from game.ui.units import Units
from systems.core.entities import resource
from systems.track.corridor import line_of
from systems.track.geometry import advance, km_at, km_range, overrun_m, place_at, pose, pose_on
from systems.train.formation import end_of, length_of
from systems.train.placing import CLEARANCE_M

LOOKS_FROM_M = 400.0  # for the next place that a way leads to
COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
_SELECT_ALL = imgui.InputTextFlags_.auto_select_all


def place_labels(route: Route, units: Units) -> dict[int, str]:
    """By index in `named_places`."""
    return {
        index: f"{named.name}  ({post_of(route, named.place, units, 1)})"
        for index, named in enumerate(named_places(route))
    }


def room_for(front: Place, length_m: float) -> Place:
    """The place, or if the train would hang off the end of the line the first one that fits."""
    if short_m := overrun_m(advance(front, -length_m)):
        return advance(front, short_m + CLEARANCE_M)
    return advance(front, -CLEARANCE_M) if overrun_m(advance(front, 1.0)) else front


def stand_at(route: Route, named: RoutePlace, heading: int) -> Place:
    """At a station, the far end of a platform that trains use that way."""
    here, stands = named.place.facing(heading), []
    for platform in (platform for platform in route.platforms if platform.name == named.name):
        middle = place_at(route, (platform.from_km + platform.to_km) / 2, platform.track)
        way = 1 if math.cos(pose(middle).heading - pose(here).heading) > 0 else -1
        far_km = platform.to_km if way > 0 else platform.from_km
        front = place_at(route, far_km - way * CLEARANCE_M / 1000, platform.track, way)
        stands.append((route.tracks[platform.track].direction == -way, front))
    return min(stands, key=lambda stand: stand[0])[1] if stands else here


@lru_cache(maxsize=1)
def ways_from(route: Route, place: Place) -> dict[int, str]:
    """Up and down a place's track, each by its bearing and the next place that it leads to."""
    ways = {}
    for way, word in ((1, "Up"), (-1, "Down")):
        looking = place._replace(direction=way)
        passed = places_along(route, straight_ahead(route, looking))
        beyond = [named for far_m, named in passed if far_m > LOOKS_FROM_M]
        towards = [named for named in beyond if named.is_station] or beyond
        turns = pose_on(route, looking).heading / math.tau
        bearing = COMPASS[round(turns * len(COMPASS)) % len(COMPASS)]
        ways[way] = f"{word}: {bearing}" + (f", to {towards[0].name}" if towards else "")
    return ways


class JumpTo(Panel):
    """The ways to name a place follow each other; the one changed last decides."""

    title = "Jump to"
    size = (30, 0)
    modal = needs_game = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.train, self.route = resource(Player).train, resource(Route)
        self.units, self.choice = shell.units, LongChoice()
        self.places = {-1: "Choose one"} | place_labels(self.route, self.units)
        self.tracks = {number: run.name for number, run in enumerate(self.route.tracks)}
        self.km = self.segment = self.fault = ""
        self.named, self.centred = -1, False  # how the place was chosen: by name, or by its track
        self._put(end_of(self.train))
        self._typed_on = self.track  # which half a figure must not change

    @property
    def track(self) -> int:
        return int(self.route.segments["track"][self.front.segment])

    def _put(self, front: Place, typed: str = "") -> None:
        """The box that was `typed` in is left as it is."""
        self.front, self.fault = front, ""
        self.km = self.km if typed == "km" else self._figure(km_at(self.route, front))
        self.segment = self.segment if typed == "segment" else str(front.segment)

    def draw(self) -> None:
        if len(self.places) > 1:
            named = self.choice.draw(widgets.field("Place"), self.named, self.places)
            if named not in (self.named, -1):
                self.named, self.centred = named, False
                self._put(
                    stand_at(self.route, named_places(self.route)[named], self.front.direction)
                )
        track = self.choice.draw(widgets.field("Track"), self.track, self.tracks)
        if track != self.track:
            self.named, self.centred = -1, True
            self._put(self._middle_of(track, self.front.direction))
        self._figures()
        ways = ways_from(self.route, self.front)
        way = widgets.choice(widgets.field("Facing"), self.front.direction, ways)
        if way != self.front.direction:
            self._turn()
        if self.fault:
            widgets.text(self.fault, theme.DANGER)
        pressed = widgets.buttons("Jump", "Cancel", ready=not self.fault)
        if pressed == "Cancel" or (pressed and self._jump()):
            self.close()

    def _middle_of(self, track: int, way: int) -> Place:
        """With the whole train on a track, if it fits."""
        low, high = km_range(self.route, track)
        half_km = min(length_of(self.train) / 1000, high - low) / 2
        return place_at(self.route, (low + high) / 2 + way * half_km, track, way)

    def _turn(self) -> None:
        front = self.front.facing(-1)
        if self.named >= 0:
            named = named_places(self.route)[self.named]
            alike = math.cos(pose(front).heading - pose(named.place).heading) > 0
            self._put(stand_at(self.route, named, 1 if alike else -1))
        elif self.centred:
            self._put(self._middle_of(self.track, front.direction))
        else:
            self.front = front

    def _figures(self) -> None:
        label = widgets.field("Mile" if self.units.imperial else "Kilometre")
        typed_km, self.km = imgui.input_text(label, self.km, _SELECT_ALL)
        is_typing = imgui.is_item_active() and not imgui.is_item_activated()
        self._typed_on = self._typed_on if is_typing else self.track
        label = widgets.field("Segment", "The number of a piece of track, as in a situation file")
        typed_segment, self.segment = imgui.input_text(label, self.segment, _SELECT_ALL)
        if typed_km or typed_segment:
            self.named, self.centred = -1, False
            try:
                (self._follow_km if typed_km else self._follow_segment)()
            except ValueError as error:
                self.fault = str(error)

    def _follow_km(self) -> None:
        """On the chosen track; beyond its ends, on its line."""
        route, km = self.route, parse_number(self.km) / self.units.value(1000, "km")
        for track in (self._typed_on, line_of(route, self._typed_on)):
            low, high = km_range(route, track)
            if low <= km <= high:
                return self._put(place_at(route, km, track, self.front.direction), "km")
        name = route.tracks[track].name if track else route.name
        raise ValueError(f"{name} runs from {self.units.post(low)} to {self._figure(high)}")

    def _follow_segment(self) -> None:
        route, number = self.route, parse_number(self.segment)
        if not (number.is_integer() and 0 <= number < len(route.segments)):
            raise ValueError(f"{route.name} has segments 0 to {len(route.segments) - 1}")
        half_m = float(route.segments["length_m"][int(number)]) / 2
        self._put(Place(int(number), half_m, self.front.direction), "segment")

    def _figure(self, km: float) -> str:
        return self.units.figure(km * 1000, "km", 2)

    def _jump(self) -> bool:
        return self.shell.game.do("jump", self.train, *room_for(self.front, length_of(self.train)))
