"""Works out a train's paths before they are wanted, in short steps. It only fills caches.

The first train of a line across a city would otherwise hold up a frame as it appears.
"""

from collections.abc import Iterator
from dataclasses import replace

from components.railway import Movement
from components.sessions import Instruction, Service, Session
from systems.signalling.paths import Paths
from systems.traffic.goals import planning
from systems.traffic.services import starting_places

AHEAD_S = 120.0
LEGS = 6  # in a step, from the last back


def rehearse_run(
    paths: Paths, movement: Movement, instructions: tuple[Instruction, ...], step: int = 0
) -> Iterator[None]:
    goals, _ = yield from planning(paths, movement, instructions, step, lambda _: None)
    for first in range(len(goals) - LEGS, 0, -LEGS):
        paths.leg_of(goals[first:])
        yield
    paths.way_of(paths.stand_of(replace(movement, goals=goals)), True)
    yield


class Rehearsals:
    def __init__(self, paths: Paths) -> None:
        self.paths = paths
        self._steps: dict[int, tuple[object, Iterator[None]]] = {}  # by the id of that working

    def step(self, session: Session, now_s: float) -> bool:
        """For the services that are soon due. Returns whether there was anything to do."""
        until_s = now_s + AHEAD_S
        for service in [s for s in session.services if s.due_s is not None and s.due_s < until_s]:
            if (key := id(service.working)) not in self._steps:
                self._steps[key] = service.working, self._rehearse(service)
            for _ in self._steps[key][1]:
                return True
        return False

    def _rehearse(self, service: Service) -> Iterator[None]:
        if consist := service.working.consist:
            places = [*starting_places(self.paths.layout, service, consist.root.longest_m)]
            yield
            for place in places[:1]:
                place.leaves = service.working.leaves
                yield from rehearse_run(self.paths, place, service.working.instructions)
