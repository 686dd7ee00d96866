"""Sources of power, transmissions and interlocks as one feature."""

from systems.core.app import App


def install(app: App) -> None:
    pass
