"""All the files of one route, read and understood but not yet laid as track."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from game.formats.ini import parse_ini
from game.formats.network import Network
from game.formats.network_file import parse_network
from game.formats.posts import MAX_POSTS, LandmarkRow, ProfilePoint, read_landmarks, read_profile
from game.formats.route_file import RouteSpec, Work, read_works
from game.formats.survey import Survey, in_metres, read_survey
from game.formats.tables import TableRow, parse_rows

LANDMARKS, PROFILE = "landmarks.csv", "track_profile.txt"
# From a file's name in the route's folder to its text and its name in messages; None if absent
Reader = Callable[[str], tuple[str, str] | None]


@dataclass(frozen=True, eq=False)
class RouteSource:
    file: str
    spec: RouteSpec
    works: list[Work[Any]]
    surveys: dict[str, Survey]  # by the name that the `.dat` file uses
    marks: list[LandmarkRow]
    profile: list[ProfilePoint]
    network: Network | None = None
    profiles: dict[str, list[ProfilePoint]] = field(default_factory=dict)  # of other lines, by name

    @property
    def main_survey(self) -> Survey | None:
        """None if the route has only a network."""
        return self.surveys.get(self.spec.survey)

    def of_kind(self, *kinds: str) -> list[Work[Any]]:
        return [work for work in self.works if work.kind in kinds]


def read_source(
    text: str, file: str, read: Reader, parse: Callable[[str, str], Network] | None = None
) -> RouteSource:
    """`text` is the `.dat` file's. `parse` stands for `parse_network`."""
    route, *works = _works(text, file)
    spec, heading = route.spec, route.section
    network = (parse or _network)(*_named_file(route, "network", read)) if spec.network else None
    surveyed = [work for work in works if work.kind == "branch"]
    if not network or heading.get("survey") or (spec.survey and read(spec.survey)):
        surveyed.insert(0, route)
    origin = None if spec.longitude is None else (spec.longitude, spec.latitude)
    surveys = {w.spec.survey: _survey(*_named_file(w, "survey", read), origin) for w in surveyed}
    marks = _landmarks(read(LANDMARKS))
    names = tuple(mark.name for mark in marks)
    profile = _profile(read(PROFILE), names)
    profiles = {
        work.name: _profile(_named_file(work, "profile", read), names)
        for work in works
        if getattr(work.spec, "profile", "")
    }
    return RouteSource(file, spec, works, surveys, marks, profile, network, profiles)


def _named_file(work: Work[Any], key: str, read: Reader) -> tuple[str, str]:
    name = getattr(work.spec, key)
    if leaves_folder(name):
        raise work.error(f"the {key} '{name}' must be in the route's own folder", key)
    found = read(name)
    if found is None:
        raise work.error(f"the {key} '{name}' is not in the route's folder", key)
    return found


def leaves_folder(name: str) -> bool:
    path = posixpath.normpath(name.replace("\\", "/"))
    return path.startswith(("/", "../")) or path == ".." or ":" in path


def _rows(found: tuple[str, str] | None) -> list[TableRow]:
    return parse_rows(*found, MAX_POSTS) if found else []


@lru_cache(maxsize=16)  # the editor reads the route again after every change to any of its files
def _survey(text: str, file: str, origin: tuple[float, float] | None) -> Survey:
    return in_metres(read_survey(parse_rows(text, file), file), origin)


@lru_cache(maxsize=4)
def _works(text: str, file: str) -> list[Work[Any]]:
    """`[route]` comes first."""
    sections = parse_ini(text, file)
    spec, works = read_works(sections, file)
    heading = next(s for s in sections if s.name.lower().partition(" ")[0] == "route")
    return [Work("route", "", spec, heading), *works]


@lru_cache(maxsize=4)
def _landmarks(found: tuple[str, str] | None) -> list[LandmarkRow]:
    return read_landmarks(_rows(found))


@lru_cache(maxsize=16)
def _profile(found: tuple[str, str] | None, landmarks: tuple[str, ...]) -> list[ProfilePoint]:
    return read_profile(_rows(found), landmarks)


_network = lru_cache(maxsize=1)(parse_network)
