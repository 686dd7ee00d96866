"""Drawing the world as one feature."""

from systems.core.app import App


def install(app: App) -> None:
    pass
