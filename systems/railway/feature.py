"""The working railway as one feature."""

from systems.core.app import App
from systems.railway import cab_warning, panel, scoring, signalling


def install(app: App) -> None:
    for part in (signalling, cab_warning, panel, scoring):
        part.install(app)
