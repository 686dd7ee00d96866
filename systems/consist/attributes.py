"""Makes a consist's attributes take effect. Those of fuel and power are read by their own parts."""

from typing import Any

import esper

from components.brakes import AirBrake
from components.cargo import Cargo
from components.train import Controls, Train, TrainSpawned
from components.vehicle import Car, CarPlan, PhysicsSpec
from systems.core.app import App
from systems.train.cars import set_load


def load_kg_of(car: Car | CarPlan) -> float:
    """`load` is a share of the capacity, or a mass as text such as `30000 kg`."""
    physics = car.vehicle[PhysicsSpec]
    load: Any = next((v for key, v in car.attributes.items() if key.lower() == "load"), None)
    if load is None:
        return physics.load_kg
    if isinstance(load, str):
        return float(load.removesuffix("kg"))
    return float(load * max(physics.capacity_kg, physics.load_kg))


def _fit(entity: int) -> None:
    if esper.has_component(entity, Cargo):
        return
    car = esper.component_for_entity(entity, Car)
    esper.add_component(entity, Cargo(car.attributes.get("durability", 1.0)))
    if car.attributes.get("handbrake"):
        esper.component_for_entity(entity, AirBrake).handbrake = 1.0
    if "load" in car.attributes:
        set_load(entity, load_kg_of(car))


def _set_reverser(event: TrainSpawned) -> None:
    train = esper.try_component(event.train, Train) if esper.entity_exists(event.train) else None
    if train and train.cab:
        setting = esper.component_for_entity(train.cab, Car).attributes.get("reverser")
        if setting is not None:
            esper.component_for_entity(event.train, Controls).reverser = setting


def install(app: App) -> None:
    app.outfit(_fit)
    app.on(TrainSpawned, _set_reverser)
