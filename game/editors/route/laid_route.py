"""One laying of a route: its track, its items and its faults, and the ways to look them up."""

from dataclasses import dataclass, field
from functools import cached_property

from components.problems import Problem
from components.route import Route
from game.content.laying.track_plans import TrackPlan, TrackPlans
from game.editors.route.items import Key, RouteItem
from game.formats.posts import ProfilePoint
from game.formats.route_file import MAIN, MapSpec
from game.formats.route_source import PROFILE, RouteSource
from game.formats.survey import Survey
from game.formats.text import fold

BESIDE = ("second", "loop", "siding", "yard", "crossover")


@dataclass(eq=False)
class LaidRoute:
    """Without a `source` a file cannot be read; without a `route` there is no track yet."""

    source: RouteSource | None = None
    route: Route | None = None
    track_plans: TrackPlans | None = None
    items: list[RouteItem] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    files_read: dict[str, tuple[str, str] | None] = field(default_factory=dict)  # as a `Reader` did

    @cached_property
    def items_by_key(self) -> dict[Key, RouteItem]:
        return {item.key: item for item in self.items}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        runs = self.route.tracks if self.route else ()
        return ({MAIN: 0} if runs else {}) | {fold(run.name): n for n, run in enumerate(runs)}

    @cached_property
    def _layers(self) -> dict[str, RouteItem]:
        return {fold(name): item for item in reversed(self.items) for name in item.lays}

    @property
    def whole(self) -> tuple[RouteSource, Route, TrackPlans] | None:
        """None unless it was laid without a fault."""
        if self.source and self.route and self.track_plans and not self.problems:
            return self.source, self.route, self.track_plans
        return None

    def number_of(self, track: str) -> int | None:
        return self._numbers.get(fold(track))

    def real_name(self, track: str) -> str:
        """As the track itself spells it. In a network, `main` is the first, whatever its name."""
        number = self.number_of(track)
        return self.route.tracks[number].name if self.route and number is not None else track

    def track_plan(self, name: str) -> TrackPlan | None:
        known = self.track_plans and self.number_of(name) is not None
        return self.track_plans.find(name) if self.track_plans and known else None

    def line_of(self, track: str) -> str:
        """The track whose kilometres and heights it shares: itself, unless it runs beside one."""
        item = self.item_laying(track)
        if item and item.kind in BESIDE and self.number_of(track) is not None:
            return self.line_of(item.track)
        return self.real_name(track)

    def item_laying(self, track: str) -> RouteItem | None:
        """None for a surveyed main line."""
        return self._layers.get(fold(self.real_name(track)))

    def item_at_fault(self, problem: Problem) -> RouteItem | None:
        above = (i for i in self.items if i.file == problem.file and i.line <= problem.line)
        return max(above, key=lambda item: item.line, default=None)

    @property
    def faulty(self) -> list[RouteItem]:
        return list(filter(None, map(self.item_at_fault, self.problems)))

    def survey(self, line: str) -> Survey | None:
        """Of the main line or a branch."""
        return self.source.surveys.get(self.survey_name(line)) if self.source else None

    def survey_name(self, line: str) -> str:
        if not self.source:
            return ""
        branches = {work.name: work.spec for work in self.source.of_kind("branch")}
        spec = self.source.spec if line == MAIN else branches.get(line)
        return spec.survey if spec else ""

    @property
    def lines(self) -> list[str]:
        """Those that have a survey."""
        if not self.source:
            return []
        main = [MAIN] if self.source.main_survey else []
        return main + [work.name for work in self.source.of_kind("branch")]

    def profile_of(self, line: str) -> tuple[str, list[ProfilePoint]]:
        """The name of a line's profile in the route's folder, if it has one, and its rows."""
        assert self.source
        if item := self.item_laying(line):
            return getattr(item.spec, "profile", ""), self.source.profiles.get(item.name, [])
        return PROFILE, self.source.profile

    @property
    def profiled_lines(self) -> list[str]:
        return [
            *self.lines[:1] * (MAIN in self.lines),
            *(self.source.profiles if self.source else ()),
        ]

    @property
    def map(self) -> MapSpec | None:
        return next((w.spec for w in self.source.of_kind("map")), None) if self.source else None
