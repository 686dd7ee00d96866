"""Sand raises adhesion for as long as it lasts."""

import esper

from components.motion import Sander, SanderSpec, Wheels
from components.train import Controls
from components.vehicle import Car
from systems.core.app import App
from systems.core.entities import ensure
from systems.core.journal import notify
from systems.core.phases import Phase, Tick


def fit_sander(car: int) -> None:
    if spec := esper.try_component(car, SanderSpec):
        sander = ensure(car, Sander, sand_kg=spec.capacity_kg)
        sander.sand_kg = min(sander.sand_kg, spec.capacity_kg)


class Sanding(esper.Processor):
    def process(self, tick: Tick) -> None:
        for _, (spec, sander, car, wheels) in esper.get_components(SanderSpec, Sander, Car, Wheels):
            on = esper.component_for_entity(car.train, Controls).sander
            sander.flowing = on and sander.sand_kg > 0
            wheels.sand_gain = spec.gain if sander.flowing else 1.0
            if sander.flowing:
                sander.sand_kg = max(0.0, sander.sand_kg - spec.flow_kgps * tick.dt_s)
                if not sander.sand_kg:
                    notify("sand", f"{car.vehicle.name} has run out of sand", car.train)


def install(app: App) -> None:
    app.section("sander", SanderSpec)
    app.outfit(fit_sander)
    app.system(Sanding(), Phase.ADHESION, every=4)
