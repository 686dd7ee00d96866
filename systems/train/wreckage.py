"""Wrecks that lie across the tracks beside their own, and the trains that run into them."""

import cmath
import math

import esper
import numpy as np

from components.body import BodySpec
from components.motion import Motion, Wreck
from components.route import SEGMENT_M, Links, Place, Route
from components.train import Formation
from components.world import Clock
from systems.core.app import App
from systems.core.entities import by_id, resource
from systems.core.phases import Phase, Tick
from systems.track.fouling import HEADROOM_M, PARALLEL_CLEARANCE_M
from systems.track.geometry import path_ahead, pose, poses_at
from systems.train.collision import SETTLED_MPS, WIDTH_M, Outline, bear_on, collide, outline_of
from systems.train.formation import place_of, table
from systems.train.wrecks import WRECK_SHIFT_M, fall_of

HEIGHT_M = 3.8  # where a vehicle's file gives none
LYING_M = 8.0  # the furthest that a fallen body reaches from its track, but for its turn
STEPS = 25  # places that are tried on each segment


def _lying(car: int, upright: Outline) -> Outline:
    tip_rad, slew_rad = fall_of(car, resource(Clock).time_s)
    spec, way = esper.try_component(car, BodySpec), upright.way * cmath.exp(1j * slew_rad)
    roof_m = ((spec and spec.height_m) or HEIGHT_M) * math.sin(tip_rad)
    centre = upright.centre + 1j * way * (tip_rad * WRECK_SHIFT_M + roof_m / 2)
    side_m = upright.side_m * math.cos(tip_rad) + abs(roof_m) / 2
    return Outline(centre, way, upright.half_m, side_m)


def _height_m(car: int) -> float:
    return pose(place_of(esper.component_for_entity(car, Motion))).z


def blocked_places() -> list[Place]:
    """On other tracks, wherever a train would strike a wreck."""
    wrecks = [(car, outline_of(car)) for car, _ in esper.get_component(Wreck)]
    if not wrecks:
        return []
    segments = resource(Route).segments
    starts, near = segments["x"] + 1j * segments["y"], np.zeros(len(segments), bool)
    for _, upright in wrecks:
        near |= abs(starts - upright.centre) < SEGMENT_M + upright.half_m + LYING_M
    indexes = np.repeat(np.flatnonzero(near), STEPS)
    offsets_m = segments["length_m"][indexes] * (np.arange(len(indexes)) % STEPS + 0.5) / STEPS
    poses = poses_at(segments, resource(Links).table, indexes, offsets_m)
    spots, blocked = poses[:, 0] + 1j * poses[:, 1], np.zeros(len(indexes), bool)
    for car, upright in wrecks:
        lying = _lying(car, upright)
        within = (spots - lying.centre) / lying.way
        blocked |= (
            (abs(within.real) < lying.half_m + WIDTH_M / 2)
            & (abs(within.imag) < lying.side_m + WIDTH_M / 2)
            & (abs(((spots - upright.centre) / upright.way).imag) > PARALLEL_CLEARANCE_M)
            & (abs(poses[:, 2] - _height_m(car)) < HEADROOM_M)
        )
    return [*map(Place, indexes[blocked].tolist(), offsets_m[blocked].tolist())]


def wreck_ahead_m(front: Place, reach_m: float) -> float:
    """To where a wreck lies across the path from a place; infinite if none does."""
    if not (places := blocked_places()):
        return math.inf
    path = path_ahead(front, reach_m).by_segment()
    on_path = ((path[place.segment], place) for place in places if place.segment in path)
    distances_m = (start_m + way * place.offset_m for (start_m, way), place in on_path)
    return min((far_m for far_m in distances_m if 0 <= far_m <= reach_m), default=math.inf)


class StrikingWrecks(esper.Processor):
    """Cars that stand with a wreck against them stay on the rails until either moves."""

    def process(self, tick: Tick) -> None:
        formation, segments = resource(Formation), resource(Route).segments
        motion = table(Motion)[formation.rows]
        moving = abs(motion["speed_mps"]) > SETTLED_MPS
        if len(formation.trains) < 2 or not moving.any():
            return
        cars = np.array([formation.cars[row] for row in formation.rows.tolist()])
        trains = np.repeat(formation.trains, np.diff(formation.starts))
        places = motion["segment"].astype(np.int64), motion["offset_m"].copy()
        poses = poses_at(segments, resource(Links).table, *places)
        spots, halves_m = poses[:, 0] + 1j * poses[:, 1], motion["length_m"] / 2
        for wreck, _ in list(by_id(esper.get_component(Wreck))):
            at = int((cars == wreck).argmax())
            near = abs(spots - spots[at]) < halves_m + halves_m[at] + LYING_M
            near &= (trains != trains[at]) & (abs(poses[:, 2] - poses[at, 2]) < HEADROOM_M)
            for car in cars[near & (moving | moving[at])].tolist():
                _meet(wreck, car)


def _meet(wreck: int, car: int) -> None:
    upright, body = outline_of(wreck), outline_of(car)
    left_m = ((upright.centre - body.centre) / body.way).imag
    # One on the wreck's own track meets it end on, which is `Contact`'s business.
    if abs(left_m) < PARALLEL_CLEARANCE_M or not _lying(wreck, upright).overlaps(body):
        return
    cosine = (upright.way / body.way).real
    own_mps, wrecks_mps = (esper.component_for_entity(c, Motion).speed_mps for c in (car, wreck))
    closing_mps, away = abs(own_mps - cosine * wrecks_mps), -1 if left_m > 0 else 1
    if abs(own_mps) > abs(wrecks_mps):
        collide(car, wreck, "the wreck of {}", closing_mps, away)
    else:
        collide(wreck, car, "the side of {}", closing_mps, -away)
    bear_on(car, wreck, cosine, 0.0)


def install(app: App) -> None:
    app.system(StrikingWrecks(), Phase.MOTION, needs=Wreck)
