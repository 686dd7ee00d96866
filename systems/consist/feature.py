"""Consists as one feature."""

import esper

from components.train import Train, TrainSpawned
from components.vehicle import Car, PhysicsSpec
from systems.core.app import App
from systems.train.cars import set_load


def _load_cars(event: TrainSpawned) -> None:
    for entity in esper.component_for_entity(event.train, Train).cars:
        car = esper.component_for_entity(entity, Car)
        if "load" in car.attributes:
            set_load(entity, car.attributes["load"] * car.vehicle[PhysicsSpec].capacity_kg)


def install(app: App) -> None:
    app.on(TrainSpawned, _load_cars)
