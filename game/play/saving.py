"""Saving a world, whole or as a situation, and opening it again."""

from collections.abc import Iterable
from pathlib import Path

import esper

from components.mods import Mods
from components.problems import ContentError, Problem
from components.route import Route
from components.sessions import Session
from components.world import Clock, Origin, Player, Weather
from game.formats.migrations import SAVE_VERSION
from game.formats.route_file import MAIN
from game.formats.saves import DAMAGE, damaged, read_save, write_save
from game.formats.situation import Situation, format_situation
from game.formats.text import write_atomic
from game.formats.values import format_time
from game.play.keyframes import keep_keyframe
from game.play.mods.fitting import fit_mods
from game.play.save_checks import check_world
from game.play.worlds import new_app
from systems.core.app import App
from systems.core.entities import WORLD, resource
from systems.core.journal import report
from systems.core.snapshot import Snapshot, restore_snapshot, take_snapshot
from systems.track.geometry import km_at
from systems.train.formation import end_of


def save_game(app: App, path: Path) -> None:
    snapshot = take_snapshot(app)
    write_save(path, snapshot, save_header())


def drive_and_time() -> str:
    """Such as `Harbour Line, 08:15`."""
    origin, session = resource(Origin), esper.try_component(WORLD, Session)
    route = esper.try_component(WORLD, Route)
    drive = (session and session.name) or (route and route.name) or origin.name
    return f"{drive}, {format_time(resource(Clock).time_s)}"


def save_header() -> dict[str, object]:
    """What must be known of the current world to list it, and before it can be made again."""
    origin = resource(Origin)
    return {"folders": origin.folders, "name": origin.name, "holds": drive_and_time()}


def open_save(path: Path, folders: Iterable[Path] = (), mods: Iterable[str] = ()) -> App:
    snapshot, header = read_save(path)
    try:
        saved_with = [Path(folder) for folder in header["folders"] if Path(folder).is_dir()]
        app = revive(snapshot, [*saved_with, *folders], mods, str(path))
    except DAMAGE as error:
        raise damaged(path, error) from error
    if header["version"] < SAVE_VERSION:
        keep_keyframe(app)
    return app


def revive(
    snapshot: Snapshot, folders: Iterable[Path] = (), mods: Iterable[str] = (), source: str = "save"
) -> App:
    """A new world in the state of `snapshot`."""
    app = new_app(folders, mods)
    unknown = restore_snapshot(app, snapshot, check_world)
    if unknown:
        absent = ", ".join(sorted({name.partition(".")[0] for name in unknown}))
        cause = f"was saved with the mod {absent}, which is not enabled; its data is kept"
        report(source, Problem(source, 0, cause))
    if resource(Mods).by_name:
        fit_mods(app, only_new=True)
    return app


def revive_like(app: App, snapshot: Snapshot) -> App:
    """As `revive`, with the content folders and mods of a running game."""
    app.activate()
    wanted = [mod for mod in resource(Mods).by_name.values() if mod.wanted]
    mods = [mod.name if mod.module_name else str(mod.source) for mod in wanted]
    return revive(snapshot, map(Path, resource(Origin).folders), mods)


def save_situation(app: App, path: Path, consist: str = "") -> None:
    """Writes the six lines: where the train is, but not how it is moving."""
    app.activate()
    origin, train = resource(Origin), resource(Player).train
    if not train:
        raise ContentError(path, 0, "a situation needs a train of the player's own")
    route, front = resource(Route), end_of(train)
    track = route.tracks[route.segments["track"][front.segment]].name
    situation = Situation(
        origin.route,
        None,
        origin.timetable,
        consist or origin.train,
        resource(Clock).time_s,
        resource(Weather).name,
        front.direction,
        km_at(route, front),
        "" if track == MAIN else track,
    )
    write_atomic(path, format_situation(situation))
