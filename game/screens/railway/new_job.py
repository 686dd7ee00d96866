"""A new job: choose the route, kind, length and difficulty, read its briefing, and drive it."""

from dataclasses import replace
from pathlib import Path

from imgui_bundle import imgui

from components.problems import ContentError
from components.world import Origin
from game.authoring.jobs.ground import JobGround
from game.authoring.jobs.making import MadeJob, free_seed, ground_for, keep_job, make_job
from game.authoring.jobs.request import DIFFICULTIES, JOB_KINDS, LENGTHS_S, JobRequest
from game.content.routes import list_routes
from game.formats.session_keys import SessionKeys
from game.formats.sessions import read_heading
from game.play.setup import DEFAULT_ROUTE, Setup
from game.screens.railway.briefing_text import draw_briefing
from game.screens.ticks import open_logbook
from game.ui import theme, widgets
from game.ui.panels import Panel
from game.ui.shell import Shell
from game.ui.theme import em
from systems.core.entities import resource

CHOICES_EM = 15.0
KINDS = {"": "Any", **{kind: name.capitalize() for kind, name in JOB_KINDS.items()}}
LENGTHS = {
    name: f"{name.capitalize()}: {s / 60:.0f} minutes or so" for name, s in LENGTHS_S.items()
}
LEVELS = {name: name.capitalize() for name in DIFFICULTIES}
ABOUT_LEVELS = {
    "easy": "Daylight, fair weather, light trains and time in hand.",
    "normal": "More traffic, and now and then some trouble.",
    "hard": "Tight times at any hour, heavy trains, bad weather and trouble.",
}
MOST_SEED = 999_999_999


class NewJob(Panel):
    title = "A new job"
    modal = True
    size = (52, 29)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.routes = {route.id: route.name for route in list_routes(shell.library.content)}
        route = self._last_route()
        self.request = JobRequest(route, free_seed(route))
        self.job: MadeJob | None = None
        self.keys, self.refusal, self.units = SessionKeys(), "", shell.units
        self._ground: JobGround | None = None
        self._made: JobRequest | None = None
        self._waited = 0  # frames, so that the word that it is busy is on the screen first

    def _last_route(self) -> str:
        ids = {name: route for route, name in self.routes.items()}
        driven = [ids.get(drive.route) for drive in open_logbook(self.shell).drives[-1:]]
        driven += [Path(resource(Origin).route).stem] if self.shell.game.app else []
        return (
            next((route for route in reversed(driven) if route in self.routes), "") or DEFAULT_ROUTE
        )

    def _make(self) -> None:
        request, library = self.request, self.shell.library.app
        self._made, self._waited, self.job = request, 0, None
        library.activate()
        try:
            if self._ground is None or self._ground.route.id != request.route:
                self._ground = ground_for(library, request.route)
            self.units = self.shell.units_on(self._ground.route)
            self.job = make_job(self._ground, request)
            self.keys = read_heading(Path("job"), self.job.text)[0]
        except ContentError as error:
            self.refusal = f"{error}."
        finally:
            self.shell.activate()

    def draw(self) -> None:
        below = -widgets.buttons_height()
        imgui.begin_child("choices", (em(CHOICES_EM), below))
        typing = self._choices()
        imgui.end_child()
        imgui.same_line(spacing=em(1.2))
        imgui.begin_child("about", (0, below))
        ready = self._made == self.request
        if ready:
            self._about()
        else:
            widgets.note("Planning the job…")
            self._waited += not typing
            if self._waited == 2:
                self.shell.later(self._make)
        imgui.end_child()
        drivable = ready and self.job is not None
        pressed = widgets.buttons("Drive", "Another", "Cancel", ready=drivable, enter=not typing)
        if pressed == "Another":
            self.request = replace(self.request, seed=self.request.seed % MOST_SEED + 1)
        elif pressed:
            self.close()
            if pressed == "Drive" and self.job:
                self.shell.game.start(Setup(file=str(keep_job(self.job))))

    def _choices(self) -> bool:
        """Returns whether the number is being typed."""
        for key, options in (
            ("route", self.routes),
            ("kind", KINDS),
            ("length", LENGTHS),
            ("difficulty", LEVELS),
        ):
            widgets.note(key.capitalize())
            imgui.set_next_item_width(-1)
            chosen = widgets.choice(f"##{key.capitalize()}", getattr(self.request, key), options)
            self.request = replace(self.request, **{key: chosen})
        widgets.text(ABOUT_LEVELS[self.request.difficulty], theme.INFO)
        widgets.note("Number")
        imgui.set_next_item_width(-1)
        seed = imgui.input_int("##Number", self.request.seed, 0)[1]
        typing = imgui.is_item_active() or imgui.is_item_deactivated()
        self.request = replace(self.request, seed=min(max(seed, 0), MOST_SEED))
        widgets.note("The same choices give the same job to anyone who has the route.")
        return typing

    def _about(self) -> None:
        if self.job is None:
            widgets.text(self.refusal, theme.WARNING)
            widgets.note("Choose another kind of job, or another route.")
            return
        keys = self.keys
        widgets.heading(keys.name, 1.4)
        kind = JOB_KINDS[self.job.request.kind].capitalize()
        widgets.note("  ·  ".join((kind, keys.time, keys.weather.capitalize())))
        widgets.text(keys.description)
        widgets.section("Briefing")
        draw_briefing(self.shell, keys.briefing, self.units)
