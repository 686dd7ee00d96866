"""The kinds of weather that can be chosen."""

from dataclasses import replace

from components.world import RAIL_STATES, Weather
from systems.core.app import App
from systems.core.entities import resource, set_resource

WEATHERS = {
    weather.name: weather
    for weather in (
        Weather("dry"),
        Weather("clear", cloud=0.0, visibility_m=45_000),
        Weather("overcast", cloud=0.9, visibility_m=15_000, wind_mps=3, temperature_c=16),
        Weather("windy", cloud=0.5, wind_mps=14, wind_to_rad=0.6),
        Weather("wet", "wet", cloud=0.95, rain=0.6, visibility_m=3000, temperature_c=15),
        Weather("storm", "wet", 1.0, 1.0, visibility_m=1200, wind_mps=12, temperature_c=14),
        Weather("fog", "wet", cloud=0.8, visibility_m=250, temperature_c=8),
        Weather("leafy", "leafy", cloud=0.75, rain=0.1, visibility_m=6000, temperature_c=9),
        Weather("icy", "icy", cloud=0.1, visibility_m=12_000, temperature_c=-4),
        Weather("snow", "icy", 1.0, snow=0.7, visibility_m=700, wind_mps=3, temperature_c=-2),
    )
}
WEATHERS["rain"] = replace(WEATHERS["wet"], name="rain")


def set_weather(name: str) -> None:
    if name not in WEATHERS:
        raise ValueError(f"the weather '{name}' is not one of {', '.join(WEATHERS)}")
    set_resource(replace(WEATHERS[name]))


def set_rail(state: str) -> None:
    if state not in RAIL_STATES:
        raise ValueError(f"the rail's state '{state}' is not one of {', '.join(RAIL_STATES)}")
    resource(Weather).rail = state


def install(app: App) -> None:
    app.command("weather", set_weather)
    app.command("rail", set_rail)
