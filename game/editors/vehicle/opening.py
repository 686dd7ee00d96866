"""Choosing the vehicle to build: a new one, a copy, or one that exists."""

from pathlib import PurePosixPath

from imgui_bundle import imgui

from components.problems import ContentError
from game.editors.vehicle.builder import Builder, sole_draft
from game.editors.vehicle.document import EDITOR, fresh_draft
from game.formats.vehicles import load_vehicle, vehicle_files
from game.shell import theme, widgets
from game.shell.dialogs import Chooser
from game.shell.panels import Panel
from game.shell.shell import Shell
from game.templates import TEMPLATES, id_for, new_vehicle


def vehicle_names(shell: Shell) -> dict[str, str]:
    """By file, in the order of their names. One with a faulty file is listed by its id."""
    names = {}
    for vehicle_id, file in vehicle_files(shell.content).items():
        try:
            names[file] = f"{load_vehicle(shell.library, file).name} ({vehicle_id})"
        except ContentError:
            names[file] = PurePosixPath(file).stem
    return dict(sorted(names.items(), key=lambda pair: pair[1].casefold()))


class NewVehicle(Panel):
    title = "Vehicle Builder"
    modal = True
    size = (28, 0)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.existing = vehicle_names(shell)
        self.sources = {TEMPLATES["loco"]: "A new locomotive", TEMPLATES["car"]: "A new car"}
        self.sources |= {file: f"A copy of {name}" for file, name in self.existing.items()}
        self.source, self.name, self.id, self.refusal = TEMPLATES["loco"], "", "", ""

    def draw(self) -> None:
        label = widgets.field("Name", "As lists will show it")
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        self.name = imgui.input_text(label, self.name)[1]
        label = widgets.field("Id", "Names its folder and files, and stands for it in trains")
        self.id = imgui.input_text_with_hint(label, id_for(self.name), self.id)[1]
        self.source = widgets.choice(widgets.field("Start from"), self.source, self.sources)
        if self.refusal:
            widgets.text(self.refusal, theme.DANGER)
        new_id = self.id.strip() or id_for(self.name)
        pressed = widgets.buttons("Create", "Open an existing one", "Cancel", ready=bool(new_id))
        if pressed == "Create":
            self._create(new_id)
        elif pressed:
            self.close()
            if pressed != "Cancel":
                self.shell.open(Chooser(self.shell, "Open a vehicle", self.existing, self._open))

    def _create(self, new_id: str) -> None:
        try:
            files = new_vehicle(self.shell.content, self.source, new_id, self.name.strip())
        except ValueError as error:
            self.refusal = str(error)[:1].upper() + str(error)[1:]
            return
        self.close()
        self.shell.open(Builder(self.shell, fresh_draft(self.shell.content, files)))

    def _open(self, file: str) -> None:
        self.shell.open(Builder(self.shell, sole_draft(self.shell, EDITOR, file)))
