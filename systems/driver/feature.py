"""The automatic driver as a feature."""

from systems.core.app import App


def install(app: App) -> None:
    pass
