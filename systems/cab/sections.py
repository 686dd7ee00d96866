"""The sections of a vehicle's file that describe its cab."""

from systems.core.app import App


def install(app: App) -> None:
    pass
