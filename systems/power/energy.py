"""Meters for the fuel and electricity that a train uses."""

from dataclasses import astuple

import esper

from components.power import Battery, Energy, Engine, Pantograph
from components.traction import DynamicBrakeSpec, PowerUnit
from systems.core.app import App
from systems.core.entities import ensure
from systems.core.models import Cab, SimModel
from systems.power.fittings import cars_with, fitted_with


def fit_meter(car: int) -> None:
    if esper.has_component(car, PowerUnit):
        ensure(car, Energy)


def energy_of(train: int) -> Energy:
    """What all the powered cars of a train have used."""
    meters = [astuple(meter) for _, meter in cars_with(train, Energy)]
    return Energy(*map(sum, zip(*meters, strict=True)))


def meter_electricity(
    car: int, efficiency: float, auxiliary_w: float, dt_s: float, receptive: bool = True
) -> float:
    """Counts what an electric car takes and gives back, and returns the net power that it draws."""
    unit, meter = esper.component_for_entity(car, PowerUnit), ensure(car, Energy)
    brake = esper.try_component(car, DynamicBrakeSpec)
    drawn_w = unit.applied_n * unit.rim_mps / efficiency + auxiliary_w
    regenerates = receptive and brake is not None and brake.regenerative
    returned_w = unit.braking_n * unit.rim_mps * efficiency if regenerates else 0.0
    meter.drawn_j += drawn_w * dt_s
    meter.regenerated_j += returned_w * dt_s
    return drawn_w - returned_w


def _net_j(cab: Cab) -> float:
    used = energy_of(cab.train)
    return used.drawn_j - used.regenerated_j


def _is_electric(cab: Cab) -> bool:
    return fitted_with(Pantograph)(cab) or fitted_with(Battery)(cab)


def install(app: App) -> None:
    app.outfit(fit_meter)
    for model in (
        SimModel(
            "fuel_used",
            lambda cab: energy_of(cab.train).fuel_m3,
            unit="l",
            help="Fuel that the whole train has burnt",
            fitted=fitted_with(Engine),
        ),
        SimModel(
            "energy_used",
            _net_j,
            unit="kWh",
            help="Electricity that the whole train has used, less what it gave back",
            fitted=_is_electric,
        ),
        SimModel(
            "energy_regenerated",
            lambda cab: energy_of(cab.train).regenerated_j,
            unit="kWh",
            help="Electricity that braking has given back",
            fitted=_is_electric,
        ),
    ):
        app.model(model)
