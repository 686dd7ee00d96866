"""`App`: one world, its systems on their two clocks, and the door that features come in by."""

import itertools
import math
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import esper

from components.events import CarFitted, Closing, Diagnosing
from components.world import TICK_S, Clock, Input, Recording
from systems.core.content import Content
from systems.core.crowding import is_crowded
from systems.core.entities import WORLD, entities_by_kind, resource, set_resource
from systems.core.event_bus import EventBus
from systems.core.models import Cab, SimModel, cab_of, player_cab
from systems.core.phases import Frame, Phase, Tick
from systems.core.registry import Registry, RouteSection, Section, System

T = TypeVar("T")
BUILT_IN = EventBus.owner
ROUTE_SECTIONS, SHAPES, DISPLAYS = "route sections", "shapes", "displays"  # registries
Turn = tuple[Callable[[Tick], None], Tick, type | None]  # a system's call, step and `needs`
_world_names = (f"world-{number}" for number in itertools.count())


class App(EventBus):
    """Making one makes its world the current one; `activate` switches back to it."""

    transient: ClassVar[bool] = True

    def __init__(
        self,
        content: Content | None = None,
        order: Sequence[str] = (),
        crowded_ticks: Mapping[str, tuple[int, ...]] | None = None,
    ) -> None:
        """`order` names systems as they run within their phases. Any others run after them.

        `crowded_ticks` are those of its period in which a built-in system runs among many trains.
        """
        super().__init__()
        self._crowded_ticks = crowded_ticks or {}
        self._ranks = {name: rank for rank, name in enumerate(order)}
        self.name = next(_world_names)
        self.content = content or Content()
        # Given the owner of code that raised; returns whether it was a mod's fault, and dealt with
        self.on_error: Callable[[str, Exception], bool] = lambda owner, error: False
        # Given a mod's name, a function of its own and the arguments; makes the call
        self.call_mod: Callable[..., Any] = lambda owner, call, *arguments: call(*arguments)
        self.timed = False
        self.refusal = ""  # if set, why `do` takes no commands: the world is only being watched
        self._acting = 0  # ticks and commands under way, which a replay will run again
        self._in_mod = 0  # calls of mods' code under way
        self._registries: dict[str, Registry[Any]] = defaultdict(Registry)
        self._events: deque[object] = deque()
        self._schedules: dict[bool, list[System]] = {}
        self._period = 1  # of ticks, after which the same systems are due again
        self._turns: dict[tuple[int, bool, bool], tuple[list[Tick], list[Turn]]] = {}
        self.systems: dict[str, System] = self.registry("systems").active
        self.models: dict[str, SimModel] = self.registry("models").active
        self.sections: dict[str, Section] = self.registry("sections").active
        self.commands: dict[str, Callable[..., Any]] = self.registry("commands").active
        self.components: dict[str, type] = self.registry("components").active
        self.activate()
        assert esper.create_entity(self) == WORLD
        set_resource(self.content)
        self.command("set", self._set)

    def activate(self) -> None:
        if esper.current_world != self.name:
            esper.switch_world(self.name)

    def close(self) -> None:
        """Frees the world."""
        if self.name not in esper.list_worlds():
            return
        current = esper.current_world
        self.activate()
        self.trigger(Closing())
        esper.switch_world("default" if current == self.name else current)
        esper.delete_world(self.name)

    # Registering

    def registry(self, kind: str) -> Registry[Any]:
        return self._registries[kind]

    def register(self, kind: str, name: str, entry: object) -> None:
        """Adds to any named registry, such as `cit types`."""
        self.registry(kind).add(self.owner, name, entry)

    def system(
        self,
        processor: esper.Processor,
        phase: Phase,
        *,
        every: int = 1,
        replaces: str = "",
        needs: type | None = None,
    ) -> None:
        """Runs `processor` in `phase`, after those already there, or in place of a named one.

        The tick passes it over while no entity has the component that it `needs`.
        """
        if replaces and replaces not in self.systems:
            raise ValueError(f"there is no system '{replaces}' to replace")
        system = System(processor, phase, self.owner, every, needs)
        name = replaces or ".".join(filter(None, (self.owner, system.name)))
        if not replaces and name in self.systems:
            raise ValueError(f"there is already a system named '{name}'")
        self.register("systems", name, system)
        self._schedules.clear()

    def model(self, model: SimModel) -> None:
        """Adds a readout or control, for cab items, keys and logs."""
        self.register("models", model.name, model)

    def section(self, name: str, spec: type, **options: Any) -> None:
        """Makes `spec` the section `[name]` of vehicle files.

        With `state=Kind`, each car that has it also gets a saved `Kind()`. With `always=True`, a
        car whose file lacks it gets the defaults.
        """
        section = Section(name, spec, **options)
        self.register("sections", name, section)
        self.component(spec, *filter(None, [section.state]))

    def route_section(
        self, name: str, spec: type, state: type | None = None, model: str = "", left_m: float = 0
    ) -> None:
        """Makes each `[name ...]` of a route's file an entity with `Trackside`, `spec` and `state`.

        It is drawn as `model`, `left_m` to the left of the track unless the file says otherwise.
        """
        if not name.isidentifier():
            raise ValueError(f"a route's section is named by one word, not '{name}'")
        self.register(ROUTE_SECTIONS, name.lower(), RouteSection(spec, state, model, left_m))
        self.component(spec, *filter(None, [state]))

    def shape(self, name: str, build: Callable[[Any], object]) -> None:
        """Names a model for an `Appearance`. `build(mesh)` adds its parts to a `Mesh`."""
        self.register(SHAPES, name, build)

    def display(self, title: str, lines: Callable[[Cab], Iterable[str]]) -> None:
        """Shows the lines of text that `lines(cab)` gives, on the player's screen."""
        self.register(DISPLAYS, title, lines)

    def component(self, *kinds: type) -> None:
        """Lets saved games hold these dataclasses. Those in `components/` are known already."""
        for kind in kinds:
            self.register("components", ".".join(filter(None, (self.owner, kind.__name__))), kind)

    def command(self, name: str, action: Callable[..., Any]) -> None:
        """Something a player can do to the simulation. Its arguments must be saveable."""
        self.register("commands", name, action)

    def outfit(self, fit: Callable[[int], None]) -> None:
        """Calls `fit(car)` on each new car, and again when its specs or load change.

        It adds missing state with `ensure`, and leaves existing state as it is.
        """
        self.on(CarFitted, lambda event: fit(event.car))

    def diagnosis(self, explain: Callable[[Cab], str | None]) -> None:
        """Adds a possible answer to "why will the train not move?"."""
        self.on(Diagnosing, lambda event: event.reasons.append(explain(event.cab)))

    def remove_owner(self, owner: str, kinds: tuple[str, ...] = ()) -> None:
        """Takes out a mod's handlers, and its entries in the registries `kinds`, or in all."""
        for kind in kinds or self._registries:
            self.registry(kind).remove_owner(owner)
        for event, handlers in self._handlers.items():
            self._handlers[event] = [handler for handler in handlers if handler.owner != owner]
        self._schedules.clear()

    # Running

    def tick(self, count: int = 1) -> None:
        self._acting += 1
        try:
            self._tick(count)
        finally:
            self._acting -= 1

    def _tick(self, count: int) -> None:
        self.activate()
        clock, events, present = resource(Clock), self._events, entities_by_kind()
        esper.clear_dead_entities()
        for _ in range(count):
            number, time_s = clock.ticks, clock.time_s
            steps, turns = self._due(number)
            for step in steps:
                step.count, step.time_s = number, time_s
            for process, step, needs in turns:
                if needs is None or needs in present:
                    try:
                        process(step)
                    except Exception as error:
                        if not self.on_error(BUILT_IN, error):
                            raise
                    if events:
                        self.deliver()
            esper.clear_dead_entities()
            clock.ticks += 1

    def _due(self, count: int) -> tuple[list[Tick], list[Turn]]:
        """The systems of one tick, after the steps that they share.

        Unless the world is crowded, ticks with the same divisors share both lists.
        """
        if True not in self._schedules:
            self._period, self._turns = math.lcm(*(s.every for s in self._schedule(ticks=True))), {}
        crowded = is_crowded()
        key = (
            count % self._period if crowded else math.gcd(count, self._period),
            crowded,
            self.timed,
        )
        if (found := self._turns.get(key)) is None:
            found = self._turns[key] = self._plan_turns(count, crowded)
        return found

    def _plan_turns(self, count: int, crowded: bool) -> tuple[list[Tick], list[Turn]]:
        moved = self._crowded_ticks if crowded else {}
        due = [
            system
            for system in self._schedule(ticks=True)
            if count % system.every in ((0,) if system.owner else moved.get(system.name, (0,)))
        ]
        steps = {system.every: Tick(TICK_S * system.every, 0.0, 0) for system in due}
        return [*steps.values()], [(self._call_of(s), steps[s.every], s.needs) for s in due]

    def _call_of(self, system: System) -> Callable[[Tick], None]:
        """A mod's system gets a step of its own, which it may keep."""
        if self.timed or system.owner:
            return lambda step: self._run(system, Tick(step.dt_s, step.time_s, step.count))
        return system.processor.process

    def frame(self, frame: Frame) -> None:
        self.activate()
        self.deliver()
        for system in self._schedule(ticks=False):
            self._run(system, frame)

    def run_now(self, name: str) -> None:
        """Runs one system of the tick out of turn, with no time passing."""
        clock = resource(Clock)
        self._run(self.systems[name], Tick(0.0, clock.time_s, clock.ticks))

    def in_order(self) -> list[tuple[str, System]]:
        """The systems, with their names, as they run."""
        last = len(self._ranks)
        return sorted(self.systems.items(), key=lambda s: (s[1].phase, self._ranks.get(s[0], last)))

    def _schedule(self, ticks: bool) -> list[System]:
        if ticks not in self._schedules:
            self._schedules[ticks] = [
                system for _, system in self.in_order() if system.phase.ticks == ticks
            ]
        return self._schedules[ticks]

    def _run(self, system: System, step: Tick | Frame) -> None:
        started = time.perf_counter() if self.timed else 0.0
        self.guarded(system.owner, system.processor.process, step)
        if started:
            system.spent_s += time.perf_counter() - started
            system.runs += 1

    def guarded(self, owner: str, call: Callable[..., T], *arguments: Any) -> T | None:
        """Calls a mod's code so that its failure stops only the mod."""
        try:
            return self._call(owner, call, *arguments) if owner else call(*arguments)
        except Exception as error:
            if not self.on_error(owner, error):
                raise
            return None

    def _call(self, owner: str, call: Callable[..., Any], *arguments: Any) -> Any:
        self._in_mod += bool(owner)
        try:
            return self.call_mod(owner, call, *arguments) if owner else call(*arguments)
        finally:
            self._in_mod -= bool(owner)

    def emit(self, event: object) -> None:
        """Queues an event. Handlers get it, in order, once the current system has finished."""
        self._events.append(event)

    def deliver(self) -> None:
        while self._events:
            self.trigger(self._events.popleft())

    # Playing

    def do(self, command: str, *arguments: Any) -> Any:
        """Carries out a player's command between ticks, and records it for replay.

        A command refuses by raising ValueError, in words for the player, before changing anything.
        A mod's system or handler may call it too, and it then acts at once.
        """
        owner, action = self.registry("commands").owners[command], self.commands[command]
        if self._acting and self._in_mod:  # not recorded, as the mod will do it again in a replay
            return self._call(owner, action, *arguments)
        if self.refusal:
            raise ValueError(self.refusal)
        self.activate()
        self._acting += 1
        try:
            result = self._call(owner, action, *arguments)
            resource(Recording).inputs.append(Input(resource(Clock).ticks, command, arguments))
            self.deliver()
        finally:
            self._acting -= 1
        esper.clear_dead_entities()
        return result

    def set(self, control: str, setting: float | str) -> None:
        """Moves a control in the player's cab, to a value or a named position."""
        self.do("set", control, setting)

    def read(self, model: str, train: int = 0) -> float:
        """A sim model's value in SI, from the player's cab or another train's."""
        self.activate()
        cab = cab_of(train) if train else player_cab()
        found = self.models[model]
        return found.read(cab) if cab and found.is_fitted(cab) else 0.0

    def _set(self, control: str, setting: float | str) -> None:
        model, cab = self.models.get(control), player_cab()
        if model is None or model.write is None:
            raise ValueError(f"there is no control named '{control}'")
        if cab and model.is_fitted(cab):
            model.write(cab, model.value_of(cab, setting))


def emit(event: object) -> None:
    """Queues an event. Handlers get it once the current system has finished."""
    resource(App).emit(event)


def trigger(event: T) -> T:
    """Hands an event to its handlers at once, and returns it."""
    return resource(App).trigger(event)
