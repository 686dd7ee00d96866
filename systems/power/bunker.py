"""The coal and water that a train carries for its boilers."""

import esper

from components.steam import Bunker, BunkerSpec
from components.vehicle import Load, PhysicsSpec
from systems.core.app import App
from systems.core.models import Cab, SimModel
from systems.core.phases import Phase, Tick
from systems.power.fittings import cars_with, fitted_with, starting_share
from systems.train.cars import set_load

WATER_KGPM3 = 1000.0
REWEIGH_KG = 250.0


def fit_bunker(car: int) -> None:
    if found := esper.try_components(car, BunkerSpec, Bunker):
        spec, bunker = found
        if not bunker.stocked:
            bunker.coal_kg = spec.coal_kg * starting_share(car, "coal")
            bunker.water_m3 = spec.water_m3 * starting_share(car, "water")
        bunker.stocked = True
        bunker.coal_kg = min(bunker.coal_kg, spec.coal_kg)
        bunker.water_m3 = min(bunker.water_m3, spec.water_m3)


def carried(train: int, supply: str) -> float:
    """All that a train has of `coal_kg` or `water_m3`."""
    return sum(getattr(bunker, supply) for _, bunker in cars_with(train, Bunker))


def take(train: int, supply: str, wanted: float) -> float:
    """Takes `coal_kg` or `water_m3` evenly from a train's bunkers; returns how much there was."""
    total = carried(train, supply)
    if not (total and wanted):
        return 0.0
    left = max(0.0, 1 - wanted / total)
    for _, bunker in cars_with(train, Bunker):
        setattr(bunker, supply, getattr(bunker, supply) * left)
    return min(wanted, total)


class TenderWeights(esper.Processor):
    """A tender's load is its coal and water. An engine's own are part of its mass."""

    def process(self, tick: Tick) -> None:
        for car, (bunker, load, physics) in esper.get_components(Bunker, Load, PhysicsSpec):
            kg = min(physics.capacity_kg, bunker.coal_kg + bunker.water_m3 * WATER_KGPM3)
            if physics.capacity_kg and abs(kg - load.kg) > REWEIGH_KG:
                set_load(car, kg)


def _level(name: str, supply: str, help: str) -> SimModel:
    def read(cab: Cab) -> float:
        full = sum(getattr(spec, supply) for _, spec in cars_with(cab.train, BunkerSpec))
        return carried(cab.train, supply) / full if full else 0.0

    return SimModel(name, read, unit="%", help=help, fitted=fitted_with(Bunker))


def install(app: App) -> None:
    app.section("bunker", BunkerSpec, state=Bunker)
    app.outfit(fit_bunker)
    app.system(TenderWeights(), Phase.REPORT, every=100)
    app.model(_level("tender_coal", "coal_kg", "Coal left, in the tender and the bunker"))
    app.model(_level("tender_water", "water_m3", "Water left, in the tender and the tanks"))
