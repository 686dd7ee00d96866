"""The sections of a vehicle's file that describe its looks."""

from components.body import BodySpec, LiverySpec
from systems.core.app import App


def install(app: App) -> None:
    app.section("body", BodySpec)
    app.section("livery", LiverySpec)
