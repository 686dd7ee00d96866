"""Fuel, sand, water and coal: at the route's places for them, or anywhere if it has none."""

import math
from collections.abc import Iterator
from typing import Any

import esper

from components.events import Diagnosing
from components.freight import FuelPointSpec, Servicing, WaterPointSpec
from components.motion import Motion, Sander, SanderSpec
from components.power import Battery, Engine
from components.steam import Bunker, BunkerSpec
from components.things import Trackside
from components.train import Train
from components.world import Player
from systems.core.app import App
from systems.core.entities import by_id, resource
from systems.core.journal import notify
from systems.core.phases import Phase, Tick
from systems.freight.wagons import cars_at
from systems.power.fittings import ZERO_SPEED_RELAY_MPS
from systems.power.readiness import is_exhausted, replenish
from systems.track.geometry import pose
from systems.train.formation import end_of, speed_of, train_of

GIVES: dict[type, tuple[str, ...]] = {
    FuelPointSpec: ("fuel", "charge", "sand"),
    WaterPointSpec: ("water", "coal", "sand"),
}
FULL = 0.999
Store = tuple[str, Any, str, float]  # a supply, the component and field that hold it, and the most


def _stores(car: int) -> Iterator[Store]:
    if engine := esper.try_component(car, Engine):
        yield "fuel", engine, "fuel_m3", engine.tank_m3
    if battery := esper.try_component(car, Battery):
        yield "charge", battery, "charge", 1.0
    if bunker := esper.try_components(car, Bunker, BunkerSpec):
        yield "water", bunker[0], "water_m3", bunker[1].water_m3
        yield "coal", bunker[0], "coal_kg", bunker[1].coal_kg
    if sander := esper.try_components(car, Sander, SanderSpec):
        yield "sand", sander[0], "sand_kg", sander[1].capacity_kg


def _fill(car: int, supplies: tuple[str, ...], share: float) -> bool:
    """Adds a share of each store's size. Returns whether all are full."""
    full = True
    for supply, part, name, most in _stores(car):
        if supply in supplies:
            setattr(part, name, min(most, getattr(part, name) + share * most))
            full &= getattr(part, name) >= FULL * most
    return full


def servicing_points() -> list[tuple[Trackside, FuelPointSpec | WaterPointSpec]]:
    found: list[Any] = [*esper.get_components(Trackside, FuelPointSpec)]
    found += esper.get_components(Trackside, WaterPointSpec)
    return [(thing, spec) for _, (thing, spec) in by_id(found)]


def _being_filled(train: int) -> list[tuple[int, Servicing]]:
    return [found for found in esper.get_component(Servicing) if train_of(found[0]) == train]


def servicing_left_s(train: int) -> float:
    """Until a train's engines are full; 0 if none is being filled."""
    times_s = [
        servicing.takes_s * (1 - getattr(part, name) / most)
        for car, servicing in _being_filled(train)
        for supply, part, name, most in _stores(car)
        if most and supply in servicing.supplies
    ]
    return max([*times_s, 0.1]) if times_s else 0.0


def refuel() -> None:
    """A train that has run dry is sent a lorry, or it would be stranded."""
    train = resource(Player).train
    if not train or abs(speed_of(train)) > ZERO_SPEED_RELAY_MPS:
        raise ValueError("Stop the train before you refuel it")
    cars = esper.component_for_entity(train, Train).cars
    carried = {supply for car in cars for supply, *_ in _stores(car)}
    # Sand alone does not make a water column the place for a diesel.
    needs = carried - {"sand"} or carried
    points = [row for row in servicing_points() if needs.intersection(GIVES[type(row[1])])]
    begun = [name for thing, spec in points for name in _begin(thing, spec, cars)]
    if begun and all(_fill(car, had.supplies, 0.0) for car, had in _being_filled(train)):
        for car, _ in _being_filled(train):
            esper.remove_component(car, Servicing)
        notify("supplies", "The train is full already", train)
    elif begun:
        count = f"{len(begun)} car{'s' * (len(begun) > 1)}"
        notify("supplies", f"Filling {count} at {begun[0]}: keep the train still", train)
    elif not points or is_exhausted(train):
        replenish(train)
        lorry = "A lorry has come out to you. " * bool(points)
        notify("supplies", f"{lorry}Tanks, bunkers, sandboxes and batteries are full", train)
    else:
        here = pose(end_of(train))[:2]
        thing, _ = min(points, key=lambda row: math.dist(here, pose(row[0].place)[:2]))
        away_m = math.dist(here, pose(thing.place)[:2])
        away = f"{away_m:.0f} m" if away_m < 1000 else f"{away_m / 1000:.1f} km"
        raise ValueError(
            f"Stop with an engine where it is supplied. The nearest is {thing.name}, {away} away"
        )


def _begin(
    thing: Trackside, spec: FuelPointSpec | WaterPointSpec, cars: list[int]
) -> Iterator[str]:
    supplies = GIVES[type(spec)]
    for car in cars_at(thing.place, spec.reach_m):
        if car in cars and any(supply in supplies for supply, *_ in _stores(car)):
            had = esper.try_component(car, Servicing)
            both = tuple(dict.fromkeys((*(had.supplies if had else ()), *supplies)))
            esper.add_component(car, Servicing(both, spec.takes_s))
            yield thing.name


class Refuelling(esper.Processor):
    def process(self, tick: Tick) -> None:
        ended = {}
        for car, servicing in list(by_id(esper.get_component(Servicing))):
            moves = abs(esper.component_for_entity(car, Motion).speed_mps) > ZERO_SPEED_RELAY_MPS
            if moves or _fill(car, servicing.supplies, tick.dt_s / max(servicing.takes_s, 1.0)):
                esper.remove_component(car, Servicing)
                ended[train_of(car)] = moves
        for train, moves in ended.items():
            if not servicing_left_s(train):
                text = "The train moved, so filling has stopped" if moves else "Filling is complete"
                notify("supplies", text, train)


def _excuse(event: Diagnosing) -> None:
    if servicing_left_s(event.cab.train):
        event.waits.append("The train is being filled")


def install(app: App) -> None:
    app.on(Diagnosing, _excuse)
    app.route_section("fuel", FuelPointSpec, model="fuel point")
    app.route_section("water", WaterPointSpec, model="water column")
    app.system(Refuelling(), Phase.REPORT, every=20, needs=Servicing)
    app.command("refuel", refuel)
