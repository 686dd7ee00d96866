"""An empty world with the built-in features and the user's mods, and a picture for one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import esper

from components.view import Canvas
from game.content import (
    aspect_files,
    body_files,
    cab_files,
    trackside_files,
    vehicle_assets,
    world_files,
)
from game.content.home import open_content
from game.play import keyframes
from game.play.mods.loading import load_mods
from systems import features
from systems.core.app import App
from systems.core.entities import set_resource
from systems.schedule import CROWDED_TICKS, ORDER


def new_app(folders: Iterable[Path] = (), mods: Iterable[str] = ()) -> App:
    app = App(open_content(folders), ORDER, CROWDED_TICKS)
    features.install(app, features.SIMULATION)
    # Systems cannot import the formats, so these read their files for them.
    aspect_files.install(app)
    trackside_files.install(app)
    vehicle_assets.install(app)
    load_mods(app, mods)
    keyframes.install(app)  # last, so that a replay begins with what mods make on `Launched`
    return app


@contextmanager
def scratch_world(folders: Iterable[Path] = (), mods: Iterable[str] = ()) -> Iterator[App]:
    """A world for a preview or a trial. The one that was current is current again afterwards."""
    previous = esper.current_world
    app = new_app(folders, mods)
    try:
        yield app
    finally:
        app.close()
        esper.switch_world(previous)


def add_picture(app: App, context: Any, target: Any, size: tuple[int, int], quality: str) -> None:
    """Lets `app.frame` draw into the moderngl framebuffer `target`."""
    app.activate()
    set_resource(Canvas(context, target, size, quality))
    cab_files.install(app)
    world_files.install(app)
    body_files.install(app)
    features.install(app, features.PICTURE)
    app.deliver()


def add_sound(app: App) -> None:
    app.activate()
    features.install(app, features.SOUND)
