"""Works out every service's line, each after the trains that it depends on."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from components.consist import ConsistSpec, TrainPlan
from components.route import Route
from components.sessions import Service
from game.editors.timetable.cuts import Cut, TaggedCar, tagged_cars
from game.editors.timetable.journeys import JourneyWalk, TimedJourney, first_stands
from game.editors.timetable.schedule import TrainPath, path_of
from game.editors.timetable.stations import paths_on
from systems.consist.attributes import load_kg_of
from systems.performance.train import Performance, likeliest_plan, performance_of
from systems.traffic.goals import COUPLING_VERBS

PASSES_WITHIN_M = 60.0


class Plotter:
    """A journey is kept for as long as nothing that it follows from changes. Times do not count."""

    def __init__(self, route: Route, rail: str, shown_mps: tuple[float, ...]) -> None:
        self.route, self.rail, self.paths = route, rail, paths_on(route)
        self.shown_mps = shown_mps
        self._journeys: dict[object, TimedJourney | None] = {}
        self._performances: dict[object, Performance] = {}
        self._plan: Callable[[ConsistSpec], TrainPlan] = cache(lambda c: likeliest_plan(c.root))

    def _performance(self, cars: Sequence[TaggedCar]) -> Performance:
        top_mps = min(car.top_mps for car in cars)
        key = top_mps, *((id(car.plan.vehicle), load_kg_of(car.plan)) for car in cars)
        if key not in self._performances:
            plan = TrainPlan("", [car.plan for car in cars], top_mps)
            self._performances[key] = performance_of(plan, self.rail)
        return self._performances[key]

    def plot(self, services: list[Service]) -> list[TrainPath]:
        self._known, self._journeys = self._journeys, {}
        self._plotted: dict[str, TrainPath] = {}
        self._standing: dict[Cut, tuple[TrainPath, int]] = {}  # who left each, at which instruction
        self._wanted = {i.tag.casefold() for s in services for i in s.working.instructions if i.tag}
        waiting = sorted(
            services, key=lambda s: (bool(s.working.instructions), s.due_s is None, s.due_s or 0)
        )
        for patient in (True, True, False, False):
            waiting = [s for s in waiting if not self._plot_one(s, patient)]
        return list(self._plotted.values())

    def _plot_one(self, service: Service, patient: bool) -> bool:
        """False while it waits for cars, or for the train that sets it off."""
        start_s, portion = self._start_of(service)
        journey = None if start_s is None else self._journey(service, portion)
        if start_s is None or journey is None:
            return False
        if patient and journey.known < len(service.working.instructions) and not journey.fault:
            return False
        path = self._plotted[service.symbol] = path_of(service, journey, start_s)
        if portion:
            self._standing.pop(portion, None)
        for order, cut in journey.taken.items():
            if cut in self._standing:
                self._take(cut, path.leaves_s[order])
        if self._wanted:
            own = set(journey.taken.values())
            self._standing |= {c: (path, n) for n, c in journey.left.items() if c not in own}
        return True

    def _take(self, cut: Cut, time_s: float) -> None:
        """Their own train's line ends there, or if it was waiting for this one goes on later."""
        owner, order = self._standing.pop(cut)
        instructions, symbol = owner.service.working.instructions, owner.service.symbol
        if order == len(instructions):
            owner.ends_s = max(time_s, float(owner.times_s[-1]))
        elif instructions[order].verb == "wait":
            start_s = float(owner.times_s[0])
            self._plotted[symbol] = path_of(owner.service, owner.journey, start_s, {order: time_s})

    def _journey(self, service: Service, portion: Cut | None) -> TimedJourney | None:
        working, cars = service.working, portion.cars if portion else ()
        tags = [i.tag for i in working.instructions if i.verb in COUPLING_VERBS]
        standing = [cut for cut in self._standing if any(map(cut.has, tags))] if tags else []
        places = tuple((i.verb, i.place, i.berths, i.tag, i.owner) for i in working.instructions)
        start = working.berths, working.heading, working.speed_mps, working.max_speed_mps
        names = {service.symbol.casefold(), *(tag.casefold() for *_, tag in working.tags)}
        is_named = not self._wanted.isdisjoint(names) or not working.instructions
        key = (
            working.consist,
            start,
            places,
            portion,
            *standing,
            is_named and (service.symbol, working.tags),
        )
        if key not in self._known:
            starts, fault = [portion] if portion else [], ""
            if working.consist:
                plan = self._plan(working.consist)
                cars = tagged_cars(service, plan)
                length_m = self._performance(cars).length_m
                starts, fault = first_stands(self.paths.layout, service, cars, length_m)
            walk = JourneyWalk(self.paths, service, self._performance, standing, self.shown_mps)
            self._known[key] = walk.follow(starts, fault) if starts else None
        return self._journeys.setdefault(key, self._known[key])

    def _start_of(self, service: Service) -> tuple[float | None, Cut | None]:
        """A triggered train starts as the line of the one that sets it off says."""
        trigger, layout = service.working.trigger, self.paths.layout
        if trigger is None or (other := self._plotted.get(trigger.symbol)) is None:
            return service.due_s, None
        for order, instruction in enumerate(other.service.working.instructions):
            if instruction.becomes == service.symbol and order in other.journey.left:
                return other.leaves_s[order], other.journey.left[order]
        ends = {"starts": other.times_s[:1], "finishes": other.times_s[-1:]}
        times_s = ends.get(trigger.event, np.zeros(0))
        for track, low_km, high_km in trigger.berths if trigger.event == "passes" else ():
            middle = layout.point_beside((low_km + high_km) / 2, track)
            gaps_m = np.abs(np.abs(other.journey.points) - middle)
            near = other.journey.gone_m[gaps_m < PASSES_WITHIN_M][:1]
            times_s = np.r_[times_s, other.times_s[np.searchsorted(other.gone_m, near)]]
        return (float(min(times_s)) + trigger.delay_s if len(times_s) else None), None
