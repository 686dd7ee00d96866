"""The section of a vehicle's file that describes its sounds."""

from components.sound import SoundsSpec
from systems.core.app import App


def install(app: App) -> None:
    app.section("sounds", SoundsSpec, aliases=("sound",))
