"""Reads cabs and their items for the cab systems."""

from systems.core.app import App


def install(app: App) -> None:
    pass
