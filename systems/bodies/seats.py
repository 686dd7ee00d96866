"""Where the driver and a passenger sit in each style of body, and what the driver sees of it."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import esper

from components.motion import Motion
from components.train import Train
from components.vehicle import Car
from components.view import Camera, Seat
from systems.bodies.design import PASSENGER_STYLES, STYLES, Design, design_of
from systems.bodies.fittings.couplings import COUPLER_M
from systems.bodies.shapes import FLOOR_M
from systems.core.entities import resource
from systems.core.phases import Frame
from systems.render.camera import watched_train
from systems.render.geometry import cross
from systems.render.mesh import POSITION
from systems.render.model import DetailLevel, Model

SCREEN_M = 1.35  # from the eye to the windscreen, in every stock room
LOW_CAR_M = 3.5  # a tram or a tube train is no higher, and its floor is low too
LEAN_OUT_M = 0.55  # beyond the body's side


class CabPlace(NamedTuple):
    """At the style's own size. Only a cab with a `length_m` has some of its body in sight."""

    front_m: float  # of the cab, behind the headstock; if negative, ahead of the rear one
    left_m: float
    eye_m: float
    length_m: float = 0.0
    left_back_m: float = 0.0  # when the body runs backwards
    flat_rise_m: float = 0.0


CABS = {
    "hood": CabPlace(2.2, 0.53, 3.16, 2.7, 1.25),
    "road-switcher": CabPlace(2.8, 0.5, 3.08, 2.4, 1.25),
    "shunter": CabPlace(-2.1, 1.3, 3.1, 1.95, 0.7, 1.0),
    "steam": CabPlace(-2.1, 1.25, 3.15, 2.1, 1.15),
    "hst": CabPlace(0.9, 0.25, 2.85),
    "suburban": CabPlace(0.2, 0.5, 2.7),
    "commuter": CabPlace(0.1, 0.6, 2.7),
    "light-rail": CabPlace(0.1, 0.2, 2.1),
    "metro": CabPlace(0.1, 0.6, 2.1),
    "railcar": CabPlace(0.1, 0.65, 2.65),
    "driving-trailer": CabPlace(0.1, 0.55, 2.7),
    "tram": CabPlace(0.1, 0.2, 2.1),
}
FULL_WIDTH = CabPlace(0.3, 0.4, 2.95)
EAVES_M = 0.5  # how far a cab's roof may reach behind it
BUNKER_M = 1.2  # behind a tank engine's cab


@lru_cache(maxsize=32)
def driver_seat(design: Design, forwards: bool) -> Seat:
    style, end = STYLES[design.style], design.drawn_m / 2 - COUPLER_M
    cab = CABS.get(design.style, FULL_WIDTH)
    if design.model and cab.length_m:  # where its cab is, a model does not say
        cab = FULL_WIDTH
    longer, wider = design.length_m / design.drawn_m, design.width_m / style.width_m
    up = FLOOR_M + (cab.eye_m - FLOOR_M) * (design.height_m - FLOOR_M) / (style.height_m - FLOOR_M)
    front = end - cab.front_m if cab.front_m >= 0 else -end - cab.front_m
    front += BUNKER_M * (design.side_tanks and cab.front_m < 0)
    span = (front - cab.length_m) * longer, front * longer
    turned = bool(cab.length_m) and not forwards
    ahead, left = (-span[0], cab.left_back_m) if turned else (span[1], cab.left_m)
    eye = ahead - SCREEN_M, left * wider, up
    out_m = design.width_m / 2 + LEAN_OUT_M
    return Seat(0, eye, out_m, span if cab.length_m else None, cab.flat_rise_m * forwards)


def passenger_seat(design: Design) -> Seat:
    up = 2.05 if STYLES[design.style].height_m < LOW_CAR_M else 2.45
    return Seat(eye=(-1.0, design.width_m / 2 - 0.42, up), out_m=design.width_m / 2 + LEAN_OUT_M)


@lru_cache(maxsize=8)
def without_cab(model: Model, span_m: tuple[float, float]) -> list[Model]:
    """A body's two ends, less what lies within its cab's length, where the room is instead."""
    ends = []
    for part in model.at_rest()[:1]:  # the rest are the cab's own walls and glass
        corners = part.vertices[:, POSITION][part.triangles]
        rear, front = corners[..., 0].min(axis=1), corners[..., 0].max(axis=1)
        beyond = (
            (rear < span_m[0] - EAVES_M) | (front > span_m[1] + 0.2) | (front < span_m[0] + 0.03)
        )
        areas = cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2
        bonnet_back = (areas[:, 0] < -0.03) & (rear > span_m[1] - 0.15)
        behind = front < sum(span_m) / 2
        for end in (behind, ~behind):
            if (kept := (beyond | bonnet_back) & end).any():
                ends.append(Model((DetailLevel((replace(part.only(kept), node=0),)),)))
    return ends


class SeatFinding(esper.Processor):
    def __init__(self) -> None:
        self._found: object = None

    def process(self, frame: Frame) -> None:
        camera, entity, seat = resource(Camera), watched_train(), resource(Seat)
        if not entity:
            return
        train = esper.component_for_entity(entity, Train)
        car = train.cab or train.cars[0]
        facing = train.heading * esper.component_for_entity(car, Motion).facing
        vehicle = esper.component_for_entity(car, Car).vehicle
        found = tuple(train.cars), car, facing, id(vehicle), camera.mode == "passenger", camera.car
        if found == self._found:
            return
        self._found = found
        vehicles = {each: esper.component_for_entity(each, Car).vehicle for each in train.cars}
        designs = {key: design_of(v) for key, v in {id(v): v for v in vehicles.values()}.items()}
        seat.saloons = tuple(
            c for c, v in vehicles.items() if designs[id(v)].style in PASSENGER_STYLES
        )
        if camera.mode == "passenger" and seat.saloons:
            car = camera.car if camera.car in seat.saloons else seat.saloons[0]
            own = passenger_seat(designs[id(vehicles[car])])
        else:
            own = driver_seat(designs[id(vehicle)], facing > 0)
        vars(seat).update(vars(own), car=car, saloons=seat.saloons)
