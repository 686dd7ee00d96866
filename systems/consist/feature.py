"""Consists as one feature."""

from systems.consist import attributes, damage, marshalling, points, shunting
from systems.core.app import App


def install(app: App) -> None:
    for part in (attributes, damage, shunting, points, marshalling):
        part.install(app)
