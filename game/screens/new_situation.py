"""New Situation: a route, a timetable, a train, a time and the weather, to drive or to keep."""

from dataclasses import replace
from pathlib import Path

from imgui_bundle import imgui

from components.problems import ContentError
from components.route import Route
from game.editors.draft import path_in
from game.formats.values import parse_time
from game.home import user_folder
from game.launch import launch
from game.routes import list_routes, list_timetables, load_route
from game.saving import save_situation
from game.screens.places import HEADINGS, landmark_names
from game.setup import DEFAULT_ROUTE, DEFAULT_TRAIN, Setup
from game.shell import theme, widgets
from game.shell.dialogs import Message
from game.shell.panels import Panel
from game.shell.shell import Shell
from game.trains import list_trains
from systems.track.geometry import place_at
from systems.weather.presets import WEATHERS

NOT_IN_NAMES = '\\/:*?"<>|'  # by Windows


class NewSituation(Panel):
    title = "New situation"
    modal = True
    size = (32, 0)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.setup = Setup(route=DEFAULT_ROUTE, train=DEFAULT_TRAIN, weather="dry")
        self.routes = {route.id: route for route in list_routes(shell.content)}
        self.trains = {train.id: train.name for train in list_trains(shell.content)}
        self.time, self.name, self.start = "08:00", "", -1
        self._read_route()
        shell.hook("train saved", self._train_saved)

    def _read_route(self) -> None:
        self.route: Route | None = None
        self.timetables, self.places, self.fault = {"": "None"}, {-1: "The end of the line"}, ""
        try:
            self.route = load_route(self.shell.content, self.setup.route)
            files = list_timetables(self.shell.content, self.setup.route)
        except ContentError as error:
            self.fault = str(error)
            return
        self.timetables |= {file: Path(file).stem for file in files}
        self.places |= landmark_names(self.route)

    def draw(self) -> None:
        self._choices()
        _, self.time = imgui.input_text(widgets.field("Time"), self.time)
        weathers = {name: name.capitalize() for name in WEATHERS}
        weather = widgets.choice(widgets.field("Weather"), self.setup.weather, weathers)
        label = widgets.field("Cold start", "Begin with the engines shut down")
        _, cold = imgui.checkbox(label, self.setup.cold)
        self.setup = replace(self.setup, weather=weather, cold=cold)
        _, self.name = imgui.input_text_with_hint(widgets.field("Name"), "To save it", self.name)
        fault = self.fault or self._typing_fault()
        if fault:
            widgets.text(fault, theme.DANGER)
        labels = ("OK", "Save", "Cancel") if self.name.strip() and not fault else ("OK", "Cancel")
        pressed = widgets.buttons(*labels, ready=not fault)
        if pressed == "OK":
            self.shell.start(self._chosen(), then=self.close)
        elif pressed == "Save":
            self._ask_to_save()
        elif pressed:
            self.close()

    def _choices(self) -> None:
        names = {route.id: route.name for route in self.routes.values()}
        route = widgets.choice(widgets.field("Route"), self.setup.route, names)
        if route != self.setup.route:
            self.setup, self.start = replace(self.setup, route=route, timetable=""), -1
            self._read_route()
        if self.route and self.route.description:
            widgets.note(self.route.description)
        setup = self.setup
        timetable = widgets.choice(widgets.field("Timetable"), setup.timetable, self.timetables)
        label = widgets.field("Train")
        imgui.set_next_item_width(-theme.em(5.5))
        train = widgets.choice(label, setup.train, self.trains)
        imgui.same_line()
        if widgets.button("Add Train", width=-1, help="Build a new consist"):
            self.shell.menus.actions["add_train"].call()
        self.start = widgets.choice(widgets.field("Start at"), self.start, self.places)
        heading = widgets.choice(widgets.field("Heading"), setup.heading or 1, HEADINGS)
        self.setup = replace(setup, timetable=timetable, train=train, heading=heading)

    def _train_saved(self, train: str) -> None:
        self.trains = {entry.id: entry.name for entry in list_trains(self.shell.content)}
        self.setup = replace(self.setup, train=train)

    def closed(self) -> None:
        self.shell.hooks["train saved"].remove(self._train_saved)

    def _typing_fault(self) -> str:
        try:
            parse_time(self.time)
        except ValueError as error:
            return str(error)
        return f"A name cannot have any of {NOT_IN_NAMES}" if {*self.name} & {*NOT_IN_NAMES} else ""

    def _chosen(self) -> Setup:
        segment = None
        if self.route and self.start >= 0:
            mark = self.route.landmarks[self.start]
            segment = place_at(self.route, mark.km, mark.track).segment
        time_s = parse_time(self.time)
        return replace(self.setup, segment=segment, time_s=time_s, name=self.name.strip())

    def _ask_to_save(self) -> None:
        shell, setup = self.shell, self._chosen()
        path = path_in(user_folder(), f"situations/{setup.name}.txt")

        def save() -> None:
            trial = launch(shell.complete(setup))  # which finds where the train fits
            try:
                save_situation(trial, path)
            finally:
                trial.close()
            shell.toast(f"Saved {path.stem}", theme.GOOD, "saved")

        if path.exists():
            answers = {"Replace": lambda: shell.later(save), "Cancel": None}
            shell.open(Message(shell, self.title, f"{path.stem} exists already.", answers))
        else:
            shell.later(save)
