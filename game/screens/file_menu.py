"""The File menu, and the offer to recover unsaved edits."""

import datetime
from collections.abc import Callable
from functools import partial
from pathlib import Path

from components.world import Origin, Player
from game.authoring.draft import Draft, recoverable
from game.authoring.rail_yard import file_for_train
from game.content.home import user_folder
from game.formats.consists.finding import CON, CONSIST, TRAIN
from game.formats.file_names import legal_name
from game.formats.saves import SAVE_SUFFIX
from game.play.saving import drive_and_time, save_game, save_situation
from game.play.setup import Setup
from game.screens import previous, start
from game.screens.loading import LoadDialog, open_file
from game.ui import theme
from game.ui.content_library import ContentLibrary
from game.ui.dialogs import Answers, Message
from game.ui.events import FileDropped, LeavingGame
from game.ui.pickers import FilePicker
from game.ui.shell import Shell
from systems.consist.marshalling import plan_of
from systems.core.app import App
from systems.core.entities import resource

Writer = Callable[[App, Path], None]
STARTING_FILES = (SAVE_SUFFIX, ".txt", ".activity")
TRAIN_FILES = (CONSIST, TRAIN, CON, ".eng")


def _write(shell: Shell, writer: Writer, path: Path) -> None:
    if shell.game.app:
        writer(shell.game.app, path)
        shell.messages.toast(f"Saved {path.stem.removeprefix('Saved ')}", theme.GOOD, "saved")


def _save_situation(library: ContentLibrary, app: App, path: Path) -> None:
    """A train that has been marshalled or shunted is saved with it."""
    consist = ""
    if train := resource(Player).train:
        consist = file_for_train(library.app, plan_of(train), resource(Origin).train, path.stem)
    save_situation(app, path, consist)


def _save_as(shell: Shell, title: str, writer: Writer, folder: str, suffix: str) -> None:
    accept, name = partial(_write, shell, writer), resource(Origin).name
    if suffix == SAVE_SUFFIX or name in ("", previous.NAME):
        name = legal_name(drive_and_time().replace(": ", ", ").replace(":", "."))
    shell.open(FilePicker(shell, title, accept, "save", (suffix,), user_folder() / folder, name))


def _quick_save(shell: Shell) -> None:
    name = f"Saved {datetime.datetime.now():%Y-%m-%d %H.%M.%S}{SAVE_SUFFIX}"
    _write(shell, save_game, user_folder() / "saves" / name)


def _start_sim(shell: Shell) -> None:
    if shell.game.app:
        shell.game.pacer.paused = False
    elif previous.exists():
        previous.resume(shell, paused=False)
    else:
        start.first_drive(shell)


def _dropped(shell: Shell, path: Path) -> bool:
    if path.suffix.lower() in TRAIN_FILES and shell.game.is_free():
        shell.game.start(Setup(train=str(path)))
        return True
    if path.suffix.lower() in STARTING_FILES:
        open_file(shell, path)
    return path.suffix.lower() in STARTING_FILES


def _offer_recovery(shell: Shell) -> None:
    drafts = [
        draft for draft in recoverable(shell.library.content) if draft.editor in shell.editors
    ]
    for draft in drafts:
        answers: Answers = {
            "Recover": partial(_recover, shell, draft),
            "Discard": draft.discard_recovery,
            "Later": None,
        }
        words = f"The {draft.editor} editor had unsaved changes to {draft.subject}."
        shell.open(Message(shell, "Recover your work?", words, answers))


def _recover(shell: Shell, draft: Draft) -> None:
    shell.editors[draft.editor](draft)


def install(shell: Shell) -> None:
    def own_game() -> bool:
        """A test drive is of files that may never be saved, so it is not saved either."""
        return shell.game.exists() and not shell.trials.current

    lines = partial(_save_situation, shell.library)
    situation = partial(_save_as, shell, "Save situation", lines, "situations", ".txt")
    game = partial(_save_as, shell, "Save game", save_game, "saves", SAVE_SUFFIX)
    shell.menus.add(
        "new_situation",
        "File/New Situation",
        partial(start.new_situation, shell),
        enabled=shell.game.is_free,
    )
    shell.menus.add(
        "load_situation",
        "File/Load Situation",
        lambda: shell.open(LoadDialog(shell)),
        enabled=shell.game.is_free,
    )
    shell.menus.add("save_situation", "File/Save Situation", situation, enabled=own_game)
    shell.menus.add("save_game", "File/Save Game", game, enabled=own_game)
    shell.menus.add(
        "quick_save", "File/Quick Save", partial(_quick_save, shell), key="f2", enabled=own_game
    )
    shell.menus.add(
        "start_sim",
        "File/Start Sim",
        partial(_start_sim, shell),
        enabled=lambda: shell.game.pacer.paused if shell.game.app else shell.game.is_free(),
        group=8,
    )
    shell.menus.add(
        "start_screen",
        "File/Start Screen",
        lambda: shell.game.adopt(None),
        enabled=lambda: own_game() and shell.game.is_free(),
        group=8,
    )
    shell.menus.add("quit", "File/Quit", shell.quit, key="ctrl+q", anywhere=True, group=9)
    shell.on(LeavingGame, lambda event: previous.keep(event.app))
    shell.on(FileDropped, lambda event: _dropped(shell, event.path))
    shell.later(partial(_offer_recovery, shell))
