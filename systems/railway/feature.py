"""Signals, traffic and game sessions as one feature."""

from systems.core.app import App


def install(app: App) -> None:
    pass
