"""What the two kinds of file share: trains with instructions, and the graph of them."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache

from components.consist import ConsistSpec
from components.problems import ContentError, Problem, raise_any
from components.route import Route
from components.sessions import Service
from game.authoring.document import DraftDocument
from game.authoring.draft import Draft
from game.content.routes import load_route
from game.content.signal_systems import shown_speeds
from game.content.trains import load_consist
from game.editors.timetable.conflicts import conflicts
from game.editors.timetable.instructions import InstructionRow
from game.editors.timetable.plotting import Plotter
from game.editors.timetable.schedule import Finding, TrainPath, finding_of, retimed
from game.editors.timetable.stations import paths_on
from game.play.setup import Setup
from systems.core.app import App
from systems.signalling.layout import Layout

EDITOR = "timetable"
READY_S = 60.0  # a train is in its place this long before it leaves


@dataclass
class WrittenTrain:
    """A train as it is written. It may stand for many services."""

    symbol: str
    instructions: list[InstructionRow]
    keys: dict[str, str] = field(default_factory=dict)  # by folded key
    line: int = 0


class TimetableDocument(DraftDocument):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(draft)
        self.app = app
        self.route: Route | None = None
        self.trains: list[WrittenTrain] = []
        self.services: list[Service] = []
        self.rail = "dry"
        self.problems: list[Problem] = []  # that keep it from being saved or driven
        self.paths: list[TrainPath] = []
        self.findings: list[Finding] = []  # that do not
        self.typing = False  # a briefing, which is no reason to plot the day again at each key
        self.route_named = cache(lambda name: load_route(self.app.content, name))
        self.consist_named = cache(self._load_consist)
        self._shown_speeds = lru_cache(maxsize=1)(self._load_shown_speeds)
        self._plotter = lru_cache(maxsize=1)(Plotter)

    def _load_consist(self, name: str) -> ConsistSpec:
        return load_consist(self.app, name, self.file)

    def _load_shown_speeds(self, route: Route) -> tuple[float, ...]:
        try:
            return shown_speeds(self.app.content, route)
        except ContentError:  # the game tells of it, and uses plain signals
            return ()

    def read(self) -> None:
        self.services, self.problems = [], []
        try:
            self.read_trains()
        except ContentError as error:
            self.problems = list(error.problems)
        self._plot()

    def read_trains(self) -> None:
        """Sets `route`, `trains` and `services`, in that order. Raises ContentError."""
        raise NotImplementedError

    def with_instructions(self, text: str, number: int, rows: list[InstructionRow]) -> str:
        raise NotImplementedError

    def consist_of(self, number: int) -> str:
        raise NotImplementedError

    def shift(self, number: int, by_s: float) -> None:
        """Makes a train earlier or later."""
        self.set_instructions(
            number, [row.shifted(by_s) for row in self.trains[number].instructions]
        )

    def check(self) -> None:
        """Raises ContentError unless the game can run it."""
        self.refresh()
        raise_any(self.problems)

    def setup(self, symbol: str) -> Setup:
        """For a test drive, of this service if it can be driven."""
        raise NotImplementedError

    def set_instructions(self, number: int, rows: list[InstructionRow], gesture: str = "") -> None:
        self.write(self.with_instructions(self.text, number, rows), gesture)

    def number_of(self, service: Service) -> int:
        return bisect_left(self.trains, service.working.line, key=lambda train: train.line)

    def path_of(self, number: int) -> TrainPath | None:
        """Of a train's first service."""
        line = self.trains[number].line
        return next((path for path in self.paths if path.service.working.line == line), None)

    def retime(self, number: int, gesture: str = "") -> None:
        if path := self.path_of(number):
            rows = retimed(
                self.trains[number].instructions, path.service, path.journey, path.times_s[0]
            )
            self.set_instructions(number, rows, gesture)

    def _plot(self) -> None:
        self.paths, self.findings = [], []
        if self.route is None or not self.services:
            return
        plotter = self._plotter(self.route, self.rail, self._shown_speeds(self.route))
        self.paths = plotter.plot(self.services)
        self.findings = [f for p in self.paths if not p.service.shift_s for f in p.findings]
        layout = paths_on(self.route).layout
        self.findings += self._without_room(layout)
        self.findings += conflicts(layout, self.paths)

    def _without_room(self, layout: Layout) -> Iterator[Finding]:
        """A train that has not a metre to stand on has no line to carry the finding."""
        plotted = {path.service.symbol for path in self.paths}
        for service in self.services:
            working, due_s = service.working, service.due_s
            is_due = working.consist and due_s is not None and not service.shift_s
            if is_due and service.symbol not in plotted:
                track, low_km, _ = working.berths[0]
                words = "does not fit where it starts: start it further from the end of the line"
                yield finding_of(service, words, due_s or 0.0, layout.point_beside(low_km, track))
