"""What the power systems share: finding a train's equipment, and its gauges and switches."""

from collections.abc import Callable
from typing import Any, TypeVar

import esper

from components.driver import AutoDriver
from components.traction import TractionCurveSpec
from components.train import Train
from components.vehicle import Car, PhysicsSpec
from systems.core.entities import count_of
from systems.core.journal import notify
from systems.core.models import Cab, SimModel
from systems.train.effort import rated_force_n, rated_power_w
from systems.train.formation import km_of

T = TypeVar("T")
FEW_CARS = 24
ZERO_SPEED_RELAY_MPS = 0.3  # below this, on-board equipment takes the train to have stopped


def cars_with(train: int, kind: type[T]) -> list[tuple[int, T]]:
    """A train's cars that have this component, in entity order."""
    if not (count := count_of(kind)):
        return []
    if count > FEW_CARS and esper.entity_exists(train):  # a city's railway has hundreds
        own = esper.try_component(train, Train)
        if own and len(own.cars) < count:
            parts = [(car, esper.try_component(car, kind)) for car in sorted(own.cars)]
            return [(car, part) for car, part in parts if part is not None]
    found = esper.get_components(kind, Car)
    return sorted([(entity, part) for entity, (part, car) in found if car.train == train])


def fitted_with(kind: type) -> Callable[[Cab], bool]:
    # The query is far shorter than a long train, and every frame asks.
    return lambda cab: any(
        car.train == cab.train for _, (_, car) in esper.get_components(kind, Car)
    )


def gauge(name: str, kind: type[T], read: Callable[[T], float], unit: str, help: str) -> SimModel:
    """A readout of the nearest car that has `kind`."""
    return SimModel(name, _nearest(kind, read), unit=unit, help=help, fitted=fitted_with(kind))


def train_line(
    name: str,
    kind: type[T],
    read: Callable[[T], float],
    write: Callable[[int, T, float], None],
    help: str,
    **options: Any,
) -> SimModel:
    """A control that works every car of the train that has `kind`: `write(car, part, value)`."""

    def write_all(cab: Cab, value: float) -> None:
        for car, part in cars_with(cab.train, kind):
            write(car, part, value)

    fitted = fitted_with(kind)
    return SimModel(name, _nearest(kind, read), write_all, help=help, fitted=fitted, **options)


def switch(name: str, kind: type, field: str, help: str, **options: Any) -> SimModel:
    """A train line that is nothing more than one flag of a component."""
    return train_line(
        name,
        kind,
        lambda part: getattr(part, field),
        lambda _, part, on: setattr(part, field, bool(on)),
        help,
        **options,
    )


def _nearest(kind: type[T], read: Callable[[T], float]) -> Callable[[Cab], float]:
    return lambda cab: 0.0 if (part := cab.nearest(kind)) is None else float(read(part))


def ratings(car: int) -> tuple[float, float]:
    """A car's greatest effort in N, and its power at the rail in W. Neither is ever 0."""
    physics = esper.component_for_entity(car, PhysicsSpec)
    curve = esper.try_component(car, TractionCurveSpec)
    return max(1.0, rated_force_n(physics, curve)), max(1.0, rated_power_w(physics, curve))


def starting_share(car: int, attribute: str) -> float:
    """How full the consist says that a tank, bunker or battery starts."""
    given = esper.component_for_entity(car, Car).attributes.get(attribute)
    return min(1.0, max(0.0, given)) if isinstance(given, int | float) else 1.0


def driven_automatically(car: int) -> bool:
    driver = esper.try_component(esper.component_for_entity(car, Car).train, AutoDriver)
    return driver is not None and driver.active


def tell(car: int, kind: str, text: str) -> None:
    """A notice about one car. `{}` in the text stands for its name."""
    owner = esper.component_for_entity(car, Car)
    notify(kind, text.replace("{}", owner.vehicle.name), owner.train, km_of(owner.train))


def toward(value: float, target: float, step: float) -> float:
    return min(target, value + step) if value < target else max(target, value - step)


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value
