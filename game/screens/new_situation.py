"""New Situation: a route, a timetable, a train, a time and the weather, to drive or to keep."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from components.consist import TrainPlan
from components.problems import ContentError
from components.route import Route
from game.authoring.draft import path_in
from game.content.home import user_folder
from game.content.routes import (
    headings_of,
    list_routes,
    list_timetables,
    load_route,
    load_timetable,
)
from game.content.trains import list_trains, plan_train
from game.formats.consists.finding import TRAIN, YARD
from game.formats.file_names import name_fault
from game.formats.values import format_time, parse_time
from game.play.launch import launch
from game.play.saving import save_situation
from game.play.setup import DEFAULT_ROUTE, DEFAULT_TRAIN, Setup
from game.screens.displays.sketch import Redrawn, Sketch
from game.screens.named_places import (
    ground_of,
    grounds_of_places,
    named_places,
    place_of_call,
)
from game.screens.places import place_labels, ways_from
from game.screens.previews import draw_train, sketch_route
from game.ui import theme, train_summary, widgets
from game.ui.content_library import ContentLibrary
from game.ui.credit import draw_credit
from game.ui.dialogs import Message
from game.ui.events import TrainSaved
from game.ui.long_choice import LongChoice
from game.ui.panels import Panel
from game.ui.shell import Shell
from game.ui.theme import em
from systems.track.geometry import km_range, place_at
from systems.track.ways import way_toward
from systems.weather.presets import WEATHERS

MAP_EM = 12.5
READY_BEFORE_S, DAY_S = 60, 86_400


def _train_names(library: ContentLibrary) -> dict[str, str]:
    names = {train.id: train.name for train in list_trains(library.content)}
    names |= {file: Path(file).name for file in library.content.names(YARD, TRAIN)}
    return dict(sorted(names.items(), key=lambda pair: pair[1].casefold()))


class NewSituation(Panel):
    title = "New situation"
    modal = True
    size = (56, 0)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.setup = Setup(route=DEFAULT_ROUTE, train=DEFAULT_TRAIN, weather="dry", heading=1)
        self.units = shell.units
        self.routes = {route.id: route.name for route in list_routes(shell.library.content)}
        self.trains = _train_names(shell.library)
        self.time, self.name, self.start = "08:00", "", -1
        self._places = LongChoice()
        self._map = Redrawn(self._sketch_map, math.inf)
        self._read_route()
        shell.on(TrainSaved, self._train_saved)

    def _read_route(self) -> None:
        self.route: Route | None = None
        self.timetables, self.places, self.fault = {"": "None"}, {-1: "The start of the line"}, ""
        try:
            self.route = load_route(self.shell.library.content, self.setup.route)
            self.units = self.shell.units_on(self.route)
            files = list_timetables(self.shell.library.content, self.setup.route)
            self.timetables |= {f: Path(f).stem for f in files}
            self.places |= place_labels(self.route, self.units)
        except ContentError as error:
            self.fault = str(error)
        self._read_train()

    def _read_train(self) -> None:
        """A faulty one is shown as such, and refused again by OK."""
        self.plan: TrainPlan | None = None
        try:
            self.shell.library.app.activate()
            self.plan = plan_train(self.shell.library.app, self.setup.train)
            self.figures = train_summary.figures_of(self.plan, self.units)
            self.verdicts = (
                train_summary.climbing(self.plan, self.route, self.units) if self.route else []
            )
        except ContentError as error:
            self.verdicts = [(str(error.problems[0]), theme.DANGER)]
        self.shell.activate()

    def _follow_timetable(self, route: Route) -> None:
        """The train starts from its first call, the right way round, and on time."""
        calls = load_timetable(self.shell.library.content, route, self.setup.timetable).calls
        if len(calls) > 1:
            first, places = calls[0], [place_of_call(route, call) for call in calls[:2]]
            here, gaps = ground_of(route, places[0]), grounds_of_places(route)
            self.setup = replace(self.setup, heading=way_toward(route, places[0], places[1:]) or 1)
            self.start = int(abs(gaps - here).argmin()) if len(gaps) else -1
            if first.depart_s is not None:
                self.time = format_time((first.depart_s - READY_BEFORE_S) % DAY_S)

    def draw(self) -> None:
        if imgui.begin_table("halves", 2, imgui.TableFlags_.sizing_stretch_same):
            imgui.table_next_column()
            self._choices()
            self._conditions()
            imgui.table_next_column()
            self._preview()
            imgui.end_table()
        fault = self.fault or self._typing_fault()
        if fault:
            widgets.text(fault, theme.DANGER)
        labels = ("OK", "Save", "Cancel") if self.name.strip() and not fault else ("OK", "Cancel")
        pressed = widgets.buttons(*labels, ready=not fault)
        if pressed == "OK":
            self.shell.game.start(self._chosen(), then=self.close)
        elif pressed == "Save":
            self._ask_to_save()
        elif pressed:
            self.close()

    def _choices(self) -> None:
        before = self.setup
        route = widgets.choice(widgets.field("Route"), before.route, self.routes)
        timetable = widgets.choice(widgets.field("Timetable"), before.timetable, self.timetables)
        label = widgets.field("Train")
        imgui.set_next_item_width(-em(5.5))
        train = widgets.choice(label, before.train, self.trains)
        imgui.same_line()
        if widgets.button("Add Train", width=-1, help="Build a new consist"):
            self.shell.later(self.shell.menus.actions["add_train"].call)
        self.start = self._places.draw(widgets.field("Start at"), self.start, self.places)
        ways = headings_of(self.route) if self.route else {before.heading: ""}
        if self.route and self.start >= 0 and named_places(self.route)[self.start].track:
            ways = ways_from(self.route, named_places(self.route)[self.start].place)
        heading = widgets.choice(widgets.field("Heading"), before.heading, ways)
        self.setup = replace(before, route=route, timetable=timetable, train=train, heading=heading)
        if route != before.route:
            self.setup, self.start = replace(self.setup, timetable=""), -1
            self._read_route()
        elif train != before.train:
            self._read_train()
        elif self.route and timetable and timetable != before.timetable:
            self.shell.later(partial(self._follow_timetable, self.route))

    def _conditions(self) -> None:
        _, self.time = imgui.input_text(widgets.field("Time"), self.time)
        weathers = {name: name.capitalize() for name in WEATHERS}
        weather = widgets.choice(widgets.field("Weather"), self.setup.weather, weathers)
        label = widgets.field("Cold start", "Begin with the engines shut down")
        _, cold = imgui.checkbox(label, self.setup.cold)
        self.setup = replace(self.setup, weather=weather, cold=cold)
        hint = "Only if you want to save it"
        _, self.name = imgui.input_text_with_hint(widgets.field("Name"), hint, self.name)
        if self.route:
            imgui.spacing()
            widgets.note(self.route.description)
            draw_credit(self.route)

    def _preview(self) -> None:
        place = *imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x, em()
        self._map.draw(imgui.get_window_draw_list(), (place, self.route, self.start, self.setup))
        imgui.dummy((0, em(MAP_EM)))
        if self.plan:
            draw_train(self.shell, self.plan)
            train_summary.draw_figures(self.figures)
        train_summary.draw_verdicts(self.verdicts)

    def _sketch_map(self) -> Sketch:
        if self.route is None:
            return Sketch()
        start = place_at(self.route, km_range(self.route)[self.setup.heading == -1])
        start = named_places(self.route)[self.start].place if self.start >= 0 else start
        size = imgui.get_content_region_avail().x / em(), MAP_EM
        return sketch_route(self.route, start, size, self.units)

    def _train_saved(self, event: TrainSaved) -> None:
        self.trains = _train_names(self.shell.library)
        self.setup = replace(self.setup, train=event.train)
        self._read_train()

    def closed(self) -> None:
        self.shell.off(TrainSaved, self._train_saved)

    def _typing_fault(self) -> str:
        try:
            parse_time(self.time)
        except ValueError as error:
            return str(error)
        fault = name_fault(f"{self.name.strip()}.txt")
        return fault[:1].upper() + fault[1:]

    def _chosen(self) -> Setup:
        segment = None
        if self.route and self.start >= 0:
            segment = named_places(self.route)[self.start].place.segment
        time_s = parse_time(self.time)
        return replace(self.setup, segment=segment, time_s=time_s, name=self.name.strip())

    def _ask_to_save(self) -> None:
        shell, setup = self.shell, self._chosen()
        path = path_in(user_folder(), f"situations/{setup.name}.txt")

        def save() -> None:
            trial = launch(shell.library.complete(setup))  # which finds where the train fits
            try:
                save_situation(trial, path)
            finally:
                trial.close()
            shell.messages.toast(f"Saved {path.stem}", theme.GOOD, "saved")

        if path.exists():
            answers = {"Replace": lambda: shell.later(save), "Cancel": None}
            shell.open(Message(shell, self.title, f"{path.stem} exists already.", answers))
        else:
            shell.later(save)
