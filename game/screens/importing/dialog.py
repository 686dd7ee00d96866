"""Import a railway: its files, the part to keep, the progress, and then the report."""

import itertools
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from components.problems import ContentError
from game.authoring.importing.background import BackgroundImport
from game.authoring.importing.imported_files import REPORT, ImportedRoute, save_import
from game.authoring.importing.input_files import MAP, id_for_map, role_of
from game.authoring.importing.map_summary import MapSummary, summarise
from game.authoring.importing.route_import import ImportRequest, import_route
from game.authoring.importing.timetable.fleet import stock_fleet
from game.authoring.new_route import title_from
from game.authoring.templates import id_for
from game.content.routes import route_file, route_taken
from game.formats.text import fold
from game.screens.importing.fields import ImportFields
from game.screens.importing.form import EVERY_TRACK, ImportForm, first_drive_on
from game.screens.importing.preview import ImportPreview
from game.screens.importing.sources import draw_sources
from game.ui import theme, widgets
from game.ui.credit import draw_credit
from game.ui.dialogs import Answers, Message
from game.ui.editor_frame import Editor
from game.ui.editor_opening import edit_file
from game.ui.panels import Panel
from game.ui.pen import place_of
from game.ui.shell import Shell
from game.ui.theme import em

COLUMN_EM = 19.0
HINT = "Click two stations, or drag an area. The wheel zooms; the right button moves."
WHERE, BACK = "Where to get files", "Show the map"


class ImportDialog(Panel):
    title, modal, size = "Import a railway", True, (62, 33)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.form, self.refusal, self.shows_sources = ImportForm(), "", False
        self.fields = ImportFields(shell, self.form, self.take)
        self.preview: ImportPreview | None = None
        self.job: BackgroundImport[Any] | None = None
        self.request: ImportRequest | None = None  # while it is imported, and once it has been
        self.saved: tuple[ImportedRoute, Path] | None = None

    def dropped(self, path: Path) -> bool:
        if self.job and self.request:
            self.shell.messages.toast("Wait for this import, or cancel it.", theme.WARNING)
        elif role := role_of(path) or MAP * (path.suffix.lower() == ".txt"):
            self.take(path, role)
        else:
            self.refusal = f"{path.name} is not a whole map, elevation file or GTFS feed."
        return True

    def take(self, path: Path, role: str) -> None:
        """`role` is what the player takes it for, which a file that says otherwise overrules."""
        role = role_of(path) or role
        self.form.take(path, role)
        self.refusal, self.saved, self.request = "", None, None
        if role == MAP:
            self.closed()
            self.job, self.shows_sources = BackgroundImport(summarise, path, None), False

    def closed(self) -> None:
        self._stop()
        if self.preview:
            self.preview.close()
        self.preview = None

    def ask_to_close(self) -> None:
        (self._cancel if self.job else self.close)()

    def draw(self) -> None:
        self._poll()
        if self.saved:
            self._report(*self.saved)
            return
        below = widgets.buttons_height()
        if self.refusal:
            width = imgui.get_content_region_avail().x
            below += min(imgui.calc_text_size(self.refusal, False, width).y, em(8)) + em(0.4)
        imgui.begin_disabled(self.request is not None)
        imgui.begin_child("choices", (em(COLUMN_EM), -below))
        self.fields.draw()
        imgui.end_child()
        imgui.same_line(spacing=em(1.0))
        imgui.begin_child("map", (0, -below))
        self._map()
        imgui.end_child()
        imgui.end_disabled()
        if self.refusal:
            widgets.text(self.refusal, theme.DANGER)
        if self.job:
            self._progress(self.job)
        else:
            self._buttons()

    def _map(self) -> None:
        if self.shows_sources or not self.preview:
            draw_sources(self.shell)
            return
        room = place_of(imgui.get_content_region_avail()) - 1j * em(1.5)
        self.preview.draw(
            complex(int(max(room.real, em(4))), int(max(room.imag, em(4)))), self.form
        )
        imgui.text_colored(theme.MUTED, widgets.elided(HINT, room.real))

    def _progress(self, job: BackgroundImport[Any]) -> None:
        """Reading a map has no measure, so its bar only moves."""
        imgui.spacing()
        share = job.share if self.request else -imgui.get_time()
        imgui.progress_bar(share, (em(COLUMN_EM), 0), "")
        imgui.same_line(spacing=em(1.0))
        room = imgui.get_content_region_avail().x - em(5)
        imgui.text_unformatted(widgets.elided(job.doing, room - em()))
        imgui.same_line(imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x - em(5))
        if widgets.button("Cancel", width=5):
            self._cancel()

    def _buttons(self) -> None:
        others = [BACK if self.shows_sources else WHERE] * bool(self.preview)
        pressed = widgets.buttons("Import", *others, "Close", ready=bool(self.preview), enter=False)
        if pressed == "Import":
            self._ask()
        elif pressed == "Close":
            self.close()
        elif pressed:
            self.shows_sources = not self.shows_sources

    def _ask(self) -> None:
        try:
            request = self.form.request(self.shell.settings.terrain_address)
        except ValueError as error:
            self.refusal = str(error)
            return
        editors = (panel for panel in self.shell.trials.all_panels if isinstance(panel, Editor))
        if any(fold(e.draft.subject) == fold(route_file(request.route_id)) for e in editors):
            self.refusal = "A route of this name is open in the editor. Choose another name."
        elif route_taken(self.shell.library.content, request.route_id):
            again = partial(self._start, replace(request, replaces=True))
            answers: Answers = {"Go back": None, "Replace it": again}
            words = (
                f"There is a route '{request.route_id}' already. If you replace it, your changes"
                " to its land stay. So does all that you added to an import or changed in it,"
                " where that still fits; the report names what does not. The old route is kept"
                " whole in the folder 'removed routes'."
            )
            self.shell.open(Message(self.shell, "Replace the route?", words, answers))
        else:
            self._start(request)

    def _start(self, request: ImportRequest) -> None:
        self.refusal, self.request = "", request
        stock_fleet()  # read on this thread, as it switches worlds
        self.job = BackgroundImport(import_route, request)

    def _stop(self) -> None:
        if self.job:
            self.job.stop()
        self.job = None

    def _cancel(self) -> None:
        self._stop()
        self.request, self.form.file = None, self.form.file if self.preview else None

    def _poll(self) -> None:
        try:
            result = self.job.poll() if self.job else None
            if isinstance(result, MapSummary):
                self.job = None
                self._show(result)
            elif result is not None:
                self.job = None
                self.saved = result, save_import(result.route.id, result.files)[0]
        except Exception as error:
            self._cancel()
            if not isinstance(error, ContentError):
                raise
            first = error.problems[0]
            self.refusal = str(error).replace(first.file, Path(first.file).name, 1)

    def _show(self, summary: MapSummary) -> None:
        form = self.form
        assert form.file
        form.summary, self.preview = summary, ImportPreview(self.shell.textures, summary)
        form.line = EVERY_TRACK if summary.has_layout else form.line
        title = title_from(id_for_map(form.file) or "my-line")
        names = itertools.chain([title], (f"{title[:30]} {n}" for n in itertools.count(2)))
        form.name = next(n for n in names if not route_taken(self.shell.library.content, id_for(n)))

    def _report(self, imported: ImportedRoute, folder: Path) -> None:
        shell, route = self.shell, imported.route
        widgets.heading(f"{route.name} is ready", 1.5)
        widgets.text(imported.summary)
        draw_credit(route)
        widgets.section("What was guessed or left out")
        imgui.begin_child("notes", (0, -widgets.buttons_height() - em(1.5)))
        for note in imported.notes or ["Nothing."]:
            imgui.bullet()
            widgets.text(note)
        imgui.end_child()
        kept = f"Saved in your folder as routes/{folder.name}, with this report as {REPORT}"
        imgui.text_colored(theme.MUTED, widgets.elided(kept, imgui.get_content_region_avail().x))
        widgets.tip(str(folder))
        pressed = widgets.buttons("Drive", "Edit", "Close", ready=shell.game.is_free())
        if pressed:
            self.close()
        if pressed == "Drive":
            shell.game.start(first_drive_on(imported, folder))
        elif pressed == "Edit":
            shell.later(partial(edit_file, shell, "route", route_file(route.id)), "Opening it")
