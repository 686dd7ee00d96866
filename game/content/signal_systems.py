"""Finds a route's signalling system."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePosixPath

from components.problems import ContentError
from components.route import Route
from game.formats.aspects import (
    ASPECTS_FILE,
    SIGNALS_FOLDER,
    SYSTEM_SUFFIX,
    SignallingFile,
    read_signalling,
)
from game.formats.ini import MAX_INI_BYTES, read_ini
from game.formats.text import fold, read_text, suggest
from systems.core.content import Content


def system_files(content: Content) -> dict[str, str]:
    """Each named system's file, by id."""
    return {PurePosixPath(n).stem: n for n in content.names(SIGNALS_FOLDER, SYSTEM_SUFFIX)}


def find_system(content: Content, route: Route | None) -> Path | None:
    """The route's own file, else the system that it names, else the usual one."""
    if route and route.folder and (own := content.find(f"{route.folder}/{ASPECTS_FILE}")):
        return own
    if not (route and route.signal_system):
        return content.find(f"{SIGNALS_FOLDER}/{ASPECTS_FILE}")
    files, wanted = system_files(content), route.signal_system.lower().removesuffix(SYSTEM_SUFFIX)
    for name, file in files.items():
        if fold(name) == fold(wanted):
            return content.find(file)
    near = suggest(wanted, files) or f"; there are {', '.join(files)}"
    file = f"{route.folder}/{route.id}.dat"
    cause = f"signals: there is no signalling system '{wanted[:40]}'{near}"
    path = content.find(file)
    keys = (section.entries.get("signals") for section in (read_ini(path) if path else ()))
    raise ContentError(path or file, next((key.line for key in keys if key), 0), cause)


def shown_speeds(content: Content, route: Route) -> tuple[float, ...]:
    """Those that the route's signals can show, fastest first. Raises ContentError."""
    path = find_system(content, route)
    return read_signalling(path).system.speeds_mps if path else ()


def is_imperial(content: Content, route: Route | None) -> bool:
    """Whether the route's railway works in miles, as its signalling system says."""
    with suppress(ContentError):  # which is told of when the aspects are read
        if route and (path := find_system(content, route)):
            return _system_file(path, read_text(path, MAX_INI_BYTES)).imperial
    return False


def with_placing(content: Content, route: Route, folder: str = "") -> Route:
    """The route with its system's placing rules. A fault is told of when the aspects are read."""
    with suppress(ContentError):
        path = find_system(content, replace(route, folder=folder or route.folder))
        file = path and _system_file(path, read_text(path, MAX_INI_BYTES))
        if file and file.placing != route.placing:
            return replace(route, placing=file.placing)
    return route


@lru_cache(maxsize=1)  # the editor asks after every change
def _system_file(path: Path, _text: str) -> SignallingFile:
    return read_signalling(path)
