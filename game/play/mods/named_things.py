"""Reports an `Appearance` or a `Sound` that names nothing, with or without a window."""

from collections.abc import Iterator

import esper

from components.problems import Problem
from components.things import Appearance, Sound
from game.formats.text import suggest
from systems.audio import library
from systems.core.app import ROUTE_SECTIONS, SHAPES, App
from systems.core.entities import FIRST_DERIVED, resource
from systems.core.journal import report
from systems.core.phases import Phase, Tick
from systems.core.snapshot import Dormant

EVERY = 20
_NO_FILE = "but no pack has that file; name it from the root of the mod's folder"


class NameCheck(esper.Processor):
    def __init__(self) -> None:
        self._files: set[str] = set()  # that were found, so that the disk is not asked again
        self._reported: set[str] = set()

    def process(self, tick: Tick) -> None:
        faults = dict(self._faults(resource(App)))
        for source in self._reported - faults.keys():
            report(source)
        for source, cause in faults.items():
            report(source, Problem("", 0, cause))
        self._reported = set(faults)

    def _faults(self, app: App) -> Iterator[tuple[str, str]]:
        sections = app.registry(ROUTE_SECTIONS)  # only a picture registers the game's own shapes
        own = {each.model for name, each in sections.active.items() if not sections.owners[name]}
        shapes = {*filter(None, own), *app.registry(SHAPES).active}
        looks = esper.get_component(Appearance)
        for name in sorted({look.model for n, look in looks if _is_mods(n)} - shapes):
            if "." not in name:
                cause = f"which is no model's file and no shape{suggest(name, shapes)}"
                yield f"shape {name}", f"an Appearance names '{name}', {cause}"
            elif not self._has_file(app, name):
                yield name, f"an Appearance names '{name}', {_NO_FILE}"
        for entity, sound in esper.get_component(Sound):
            name, known = sound.source, library.HELD if sound.loop else library.CLIPS
            if name in known or not _is_mods(entity):
                continue
            if "." not in name:
                yield f"sound {name}", f"a Sound names '{name}'; use a file, or {', '.join(known)}"
            elif not self._has_file(app, name):
                yield name, f"a Sound names '{name}', {_NO_FILE}"

    def _has_file(self, app: App, name: str) -> bool:
        if name not in self._files and app.content.find(name):
            self._files.add(name)
        return name in self._files


def _is_mods(entity: int) -> bool:
    """Whether it may be a present mod's. The player has been told of an absent one already."""
    return entity < FIRST_DERIVED and not esper.has_component(entity, Dormant)


def check_names(app: App) -> None:
    if NameCheck.__name__ not in app.systems:
        app.system(NameCheck(), Phase.REPORT, every=EVERY)
