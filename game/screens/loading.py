"""Load Situation: the situations and saved games that there are, and any other by its path."""

import datetime
from pathlib import Path

from imgui_bundle import imgui

from game.formats.saves import SAVE_SUFFIX
from game.home import user_folder
from game.screens import previous
from game.setup import Setup
from game.shell import widgets
from game.shell.dialogs import DOUBLE_CLICKS
from game.shell.panels import Panel
from game.shell.pickers import FilePicker
from game.shell.shell import Shell
from game.shell.theme import em


def open_file(shell: Shell, path: Path) -> None:
    if path == previous.lines_file():
        previous.resume(shell)
    else:
        shell.start(Setup(file=str(path)))


def _listing(shell: Shell) -> list[tuple[Path, str, str]]:
    """Each file, its kind and its date: the player's own first, from the newest."""
    content, found = shell.content, []
    kinds = {
        "Situation": content.names("situations"),
        "Saved game": content.names("saves", SAVE_SUFFIX),
    }
    for kind, names in kinds.items():
        for path in filter(None, map(content.find, names)):
            if path != previous.exact_file() or not previous.lines_file().is_file():
                own = path.is_relative_to(user_folder())
                found.append((path.stat().st_mtime if own else 0.0, path, kind))
    return [
        (path, kind, f"{datetime.datetime.fromtimestamp(at):%d %b %Y  %H:%M}" if at else "")
        for at, path, kind in sorted(found, key=lambda entry: -entry[0])
    ]


class Load(Panel):
    title = "Load a situation or saved game"
    modal = True
    size = (38, 24)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.files, self.chosen = _listing(shell), 0

    def draw(self) -> None:
        opened = self._table()
        pressed = widgets.buttons("Load", "Browse", "Cancel", ready=bool(self.files))
        if pressed == "Cancel":
            self.close()
        elif pressed == "Browse":
            self.shell.open(FilePicker(self.shell, self.title, self._load, folder=user_folder()))
        elif pressed or opened:
            self._load(self.files[self.chosen][0])

    def _table(self) -> bool:
        opened = False
        flags = (
            imgui.TableFlags_.scroll_y | imgui.TableFlags_.row_bg | imgui.TableFlags_.pad_outer_x
        )
        if imgui.begin_table("files", 3, flags, (0, -widgets.buttons_height())):
            imgui.table_setup_column("Name", imgui.TableColumnFlags_.width_stretch)
            imgui.table_setup_column("Kind", imgui.TableColumnFlags_.width_fixed, em(5.5))
            imgui.table_setup_column("Saved", imgui.TableColumnFlags_.width_fixed, em(8))
            for index, (path, *details) in enumerate(self.files):
                imgui.table_next_column()
                label = f"{widgets.plain(path.stem)}##{index}"
                whole_row = DOUBLE_CLICKS | imgui.SelectableFlags_.span_all_columns
                if imgui.selectable(label, index == self.chosen, whole_row)[0]:
                    self.chosen, opened = index, imgui.is_mouse_double_clicked(0)
                for detail in details:
                    imgui.table_next_column()
                    imgui.text_disabled(detail)
            imgui.end_table()
        return opened

    def _load(self, path: Path) -> None:
        self.close()
        open_file(self.shell, path)
