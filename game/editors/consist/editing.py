"""A consist being edited, and the changes that the editor's panes make to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from imgui_bundle import ImVec4

from components.problems import ContentError
from components.route import Route
from components.vehicle import CarPlan, Vehicle
from game.authoring.consist_rows import (
    ConsistRow,
    is_current_form,
    new_row,
    read_rows,
    rows_of_cars,
    write_rows,
)
from game.authoring.draft import Draft
from game.authoring.rail_yard import EDITOR, editable_file, starting_text
from game.content.home import user_folder
from game.content.routes import list_routes, load_route
from game.editors.consist.preview import ConsistPreview, Group, make_preview
from game.formats.consists.finding import SEGMENT
from game.play.setup import DEFAULT_ROUTE
from game.play.worlds import new_app
from game.ui import theme, train_summary
from game.ui.editor_frame import Editor
from game.ui.editor_opening import edit_file
from game.ui.shell import Shell
from systems.core.entities import resource


@dataclass
class PaletteEntry:
    item: str  # as an item names it
    file: str
    kind: str
    name: str
    car: CarPlan | None = None  # its first; read when it first shows
    fault: str = ""


class ConsistEditing(Editor):
    """It begins with the file `source` (by default the draft's own), or with the text `start`."""

    def __init__(self, shell: Shell, draft: Draft, source: str = "", start: str = "") -> None:
        super().__init__(shell, draft)
        self.full = shell.game.app is None or shell.panels.screen is not None
        self.selected, self.seed = -1, 1
        self.carried: int | PaletteEntry | None = None  # an item being moved, or a part being added
        self.vehicles: dict[Path, Vehicle] = {}
        self.route = resource(Route) if shell.game.app else None
        self.world = new_app()
        try:
            self.world.content.roots = draft.content.roots
            self.start = start or starting_text(draft.content, source or draft.subject)
            self.is_new = draft.content.find(source or draft.subject) is None
            self.routes = {found.id: found.name for found in list_routes(self.world.content)}
        except Exception:
            self.world.close()
            raise
        finally:
            shell.activate()
        self.preview = ConsistPreview()
        self._edited: tuple[object, bool] = None, False
        self._shown: object = None
        self._figures: dict[str, str] = {}
        self._verdicts: list[tuple[str, ImVec4]] = []

    @property
    def file(self) -> str:
        """A new train takes its file's name from its own when it is first saved."""
        return next((name for name, text in self.draft.files.items() if text), self.draft.subject)

    @property
    def title(self) -> str:  # type: ignore[override]
        if self.is_new and not self.is_segment and self.file == self.draft.subject:
            return "Train Consist"
        return f"{'Segment' if self.is_segment else 'Train Consist'}: {Path(self.file).stem}"

    @property
    def is_segment(self) -> bool:
        return self.file.lower().endswith(SEGMENT)

    @property
    def text(self) -> str:
        edited = self.draft.files.get(self.file)
        if edited is not self._edited[0]:  # undo can bring back a file's earlier form
            self._edited = edited, isinstance(edited, str) and is_current_form(edited)
        return str(edited) if self._edited[1] else self.start

    @property
    def rows(self) -> list[ConsistRow]:
        return read_rows(self.text)

    @property
    def group(self) -> Group | None:
        groups = self.preview.groups
        return groups[self.selected] if 0 <= self.selected < len(groups) else None

    def change(self, text: str) -> None:
        if text != self.text:
            self.draft.change({self.file: text})

    def splice(self, start: int, end: int, rows: list[ConsistRow]) -> None:
        """Puts `rows` in place of the items from `start` to before `end`, and selects the last."""
        old = self.rows
        self.change(write_rows(self.text, old[:start] + rows + old[end:]))
        self.selected = start + len(rows) - 1 if rows else min(start, len(self.rows) - 1)

    def edit(self, change: Callable[[ConsistRow], ConsistRow]) -> None:
        if self.group and self.selected < len(self.rows):
            self.splice(self.selected, self.selected + 1, [change(self.rows[self.selected])])

    def insert(self, item: str, at: int | None = None) -> None:
        if at is None:
            at = self.selected + 1 if self.group else len(self.rows)
        self.splice(at, at, [new_row(item)])

    def move(self, item: int, slot: int) -> None:
        rows, slot = self.rows, slot - (slot > item)
        if slot != item:
            rows.insert(slot, rows.pop(item))
            self.splice(0, len(rows), rows)
        self.selected = slot

    def flip(self) -> None:
        if group := self.group:
            self.edit(lambda row: row.with_key("Flip", not group.entry.flip or None))

    def duplicate(self) -> None:
        if self.group:
            copy = replace(self.rows[self.selected], above="", after="")
            self.splice(self.selected + 1, self.selected + 1, [copy])

    def delete(self) -> None:
        if self.group:
            self.splice(self.selected, self.selected + 1, [])

    def separate(self) -> None:
        if group := self.group:
            rows, old = [rows_of_cars([car])[0] for car in group.cars], self.rows[self.selected]
            rows[:1] = [replace(row, above=old.above, after=old.after) for row in rows[:1]]
            self.splice(self.selected, self.selected + 1, rows)

    def open_file(self, file: str) -> Editor:
        """Between frames: opens another editor over this one."""
        if (subject := editable_file(file)) == self.draft.subject:
            return self
        other: Editor = edit_file(self.shell, EDITOR, subject, self.draft.content, source=file)
        return other

    def give_way_to(self, other: Editor) -> None:
        """With changes, it stays under the other."""
        if not (self.has_changes or other is self):
            self.close()

    def apply(self) -> None:
        if self.preview.plan:
            saved = not self.has_changes and self.draft.content.find(self.file)
            file = PurePosixPath(self.file).name if saved else ""
            self.shell.game.do("marshal", replace(self.preview.plan, file=file))

    def check(self) -> None:
        self._update()
        if self.preview.fault or not self.preview.plan:
            raise ContentError(self.file, 0, self.preview.fault)
        if not (self.is_segment or self.preview.groups):
            raise ContentError(self.file, 0, "has no cars; a train needs at least one")

    def closed(self) -> None:
        self.world.close()

    def _update(self) -> None:
        if self.route is None and DEFAULT_ROUTE in self.routes:
            self.route = load_route(self.world.content, DEFAULT_ROUTE)
        if (state := (self.text, self.seed, self.route)) == self._shown:
            return
        self._shown = state
        path = self.draft.content.find(self.file) or user_folder() / self.file
        self.preview = make_preview(self.world, path, self.text, self.seed, self.vehicles)
        self.shell.activate()
        plan, units = self.preview.plan, self.shell.units
        self._figures = train_summary.figures_of(plan, units) if plan else {}
        self._verdicts = [(self.preview.fault, theme.DANGER)]
        if plan:
            route = self.route if plan.cars else None
            self._verdicts = train_summary.climbing(plan, route, units) if route else []
