"""From the name of a train to its flat list of cars."""

import json
from dataclasses import dataclass
from pathlib import Path

from components.problems import ContentError
from components.vehicle import CarPlan
from game.formats.text import read_text
from game.formats.vehicles import find_vehicle, load_vehicle
from systems.core.app import App


@dataclass(frozen=True, slots=True)
class TrainPlan:
    name: str
    cars: list[CarPlan]
    max_speed_mps: float = 0.0
    file: str = ""  # as a situation file names it


def plan_train(app: App, name: str) -> TrainPlan:
    """The cars of a consist, or of a lone vehicle, given by id or path."""
    if vehicle := find_vehicle(app.content, name):
        lone = load_vehicle(app, vehicle)
        return TrainPlan(lone.name, [CarPlan(lone)], file=name)
    path = app.content.find(f"rail yard/{Path(name).stem}.consist-or") or Path(name)
    data, cars = json.loads(read_text(path)), []
    for item in data["Items"]:
        found = find_vehicle(app.content, item["Item"])
        if found is None:
            raise ContentError(path, 0, f"there is no vehicle '{item['Item']}'")
        car = CarPlan(load_vehicle(app, found), item.get("Flip", False), item.get("Session", {}))
        cars += [car] * item.get("Count", 1)
    return TrainPlan(data["DisplayName"], cars, file=path.name)
