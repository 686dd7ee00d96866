"""Reads a route's world file for the scenery systems."""

from systems.core.app import App


def install(app: App) -> None:
    pass
