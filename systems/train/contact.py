"""Trains that meet: they couple if it is gentle and end to end, and collide if not."""

import esper

from components.columns import Table
from components.motion import Motion
from components.route import END, Links, Route
from components.train import Formation, Impact, Train
from systems.core.app import App, emit
from systems.core.entities import resource
from systems.core.journal import notify
from systems.core.kernel import kernel
from systems.core.phases import Phase, Tick
from systems.train.coupling import join_trains
from systems.train.derailment import derail
from systems.train.formation import km_of, table, train_of

COLLISION_MPS = 15 / 3.6
LATCH_MPS = 0.05  # slower than this, cars that were just parted only lean on each other
OVERLAP_M = 0.2
LOOK_M = 260.0  # beyond a car's end: half of the longest vehicle


@kernel
def find_contact(
    starts: Table, rows: Table, motion: Table, segments: Table, links: Table
) -> tuple[int, int, int, float]:
    """The rows of a train's end car and the car that it has reached, its direction, the gap."""
    for train in range(len(starts) - 1):
        first, after = starts[train], starts[train + 1]
        for direction, row in ((1, rows[first]), (-1, rows[after - 1])):
            car = motion[row]
            if car.speed_mps * direction <= 0 or car.derailed:
                continue
            index = int(car.segment)
            base_m = -car.offset_m  # from the car's centre to the segment's down end
            while index != END and direction * base_m < car.length_m / 2 + LOOK_M + 100:
                km = segments[index].km0
                for other_train in range(len(starts) - 1):
                    top, bottom = starts[other_train], starts[other_train + 1]
                    top_km = segments[int(motion[rows[top]].segment)].km0
                    bottom_km = segments[int(motion[rows[bottom - 1]].segment)].km0
                    if other_train == train or not bottom_km - 0.2 <= km <= top_km + 0.2:
                        continue
                    for step in range(bottom - top):  # from the nearer end
                        other_row = rows[bottom - 1 - step if direction > 0 else top + step]
                        other = motion[other_row]
                        if other.segment != index:
                            continue
                        apart_m = direction * (base_m + other.offset_m)
                        gap_m = apart_m - (car.length_m + other.length_m) / 2
                        closing = direction * (car.speed_mps - other.speed_mps)
                        if apart_m > 0 and gap_m <= (0.0 if closing > LATCH_MPS else -OVERLAP_M):
                            return row, other_row, direction, gap_m
                if direction > 0:
                    base_m += segments[index].length_m
                index = links[index, 1 if direction > 0 else 0]
                if direction < 0 and index != END:
                    base_m -= segments[index].length_m
    return -1, -1, 0, 0.0


class Contact(esper.Processor):
    def process(self, tick: Tick) -> None:
        formation = resource(Formation)
        if len(formation.trains) < 2:
            return
        segments, links = resource(Route).segments, resource(Links).table
        row, other_row, direction, gap_m = find_contact(
            formation.starts, formation.rows, table(Motion), segments, links
        )
        if row >= 0:
            _meet(formation.cars[row], formation.cars[other_row], direction, gap_m)


def _meet(car: int, other_car: int, direction: int, gap_m: float) -> None:
    mover, met = train_of(car), train_of(other_car)
    names = {entity: esper.component_for_entity(entity, Train).name for entity in (mover, met)}
    speeds = [esper.component_for_entity(one, Motion).speed_mps for one in (car, other_car)]
    closing_mps = abs(speeds[0] - speeds[1])
    at = f"at {closing_mps * 3.6:.1f} km/h"
    other = esper.component_for_entity(met, Train)
    end_on = other_car == other.cars[-1 if other.heading == direction else 0]
    if closing_mps > COLLISION_MPS or not end_on:
        derail(car, "collision", f"ran into {names[met]} {at}")
        derail(other_car, "collision", f"was hit by {names[mover]} {at}", -1)
    if end_on:
        upper, lower = (met, mover) if direction > 0 else (mover, met)
        kept = join_trains(upper, lower, gap_m)
        absorbed = met if kept == mover else mover
        emit(Impact(kept, absorbed, closing_mps))
        if closing_mps <= COLLISION_MPS:
            notify("coupled", f"Coupled to {names[absorbed]} {at}", kept, km_of(kept))


def install(app: App) -> None:
    app.system(Contact(), Phase.MOTION)
