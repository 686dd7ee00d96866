"""Changing a vehicle's figures while it runs, and checking that its equipment fits together."""

import esper

from components.power import BatterySpec, EngineSpec, PantographSpec
from components.problems import Problem
from components.steam import BoilerSpec
from components.transmission import ConverterSpec, GearboxSpec, MotorSpec
from components.vehicle import Car, Vehicle
from systems.core.app import App
from systems.core.entities import by_id, resource
from systems.train.cars import respec
from systems.train.formation import reform

# A vehicle has at most one from each of these groups.
EXCLUSIVE = (
    (EngineSpec, BatterySpec, BoilerSpec),
    (PantographSpec, BoilerSpec),
    (MotorSpec, ConverterSpec, GearboxSpec, BoilerSpec),
)


def change_figures(vehicle: Vehicle) -> None:
    """Gives every car that was made from the vehicle's file these specs."""
    cars = [
        (e, car) for e, car in by_id(esper.get_component(Car)) if car.vehicle.file == vehicle.file
    ]
    if not cars:
        raise ValueError(f"No {vehicle.name} is on the line")
    for entity, _ in cars:
        respec(entity, vehicle)
    reform(*sorted({car.train for _, car in cars}))


def check_equipment(vehicle: Vehicle) -> list[Problem]:
    app = resource(App)
    names = {section.spec: section.name for section in app.sections.values()}
    file = str(app.content.find(vehicle.file) or vehicle.file)
    groups = ([f"[{names[kind]}]" for kind in group if vehicle.find(kind)] for group in EXCLUSIVE)
    return [
        Problem(file, 0, f"{' and '.join(found)} do not work together; one may come from its type")
        for found in groups
        if len(found) > 1
    ]


def install(app: App) -> None:
    app.command("respec", change_figures)
    app.hook("check vehicle", check_equipment)
