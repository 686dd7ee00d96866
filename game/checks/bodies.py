"""Liveries, and the side pictures of vehicles."""

from pathlib import Path

from components.problems import Problem
from game.body_files import read_livery
from game.formats.vehicles import unknown_sections
from game.side_views import PICTURE_SUFFIXES, read_side_picture
from systems.bodies.livery import PREFIX
from systems.core.app import App
from systems.core.content import content_key


def check(app: App, path: Path) -> list[Problem] | None:
    stem, suffix, name = path.stem.casefold(), path.suffix.lower(), app.content.name_of(path)
    if stem.endswith("-ext") and suffix in PICTURE_SUFFIXES:
        read_side_picture(path)
        return []
    if content_key(name).startswith(f"parts/{PREFIX}") and suffix == ".ini":
        read_livery(app, stem.removeprefix(PREFIX))
        return unknown_sections(app, name)
    return None
