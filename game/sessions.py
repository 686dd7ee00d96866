"""Starts an activity or a timetable from its file."""

from pathlib import Path

from components.problems import ContentError
from game.setup import Setup
from systems.core.app import App


def start_session(app: App, path: Path, setup: Setup) -> None:
    raise ContentError(path, 0, "is not a situation or a saved game")
