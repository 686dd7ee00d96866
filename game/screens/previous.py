"""The Previous Situation: six lines that the player may edit, and the exact game behind them."""

from pathlib import Path

from components.problems import ContentError
from components.world import Origin, Player
from game.content.home import user_folder
from game.formats.situation import read_situation
from game.formats.text import read_bytes, write_atomic
from game.play.launch import launch
from game.play.saving import save_game, save_situation
from game.play.setup import Setup
from game.ui import theme
from game.ui.shell import Shell
from systems.core.app import App
from systems.core.entities import resource

NAME = "The Previous Situation"
OLDER = "The one before the previous situation"


def lines_file() -> Path:
    return user_folder() / "situations" / f"{NAME}.txt"


def exact_file() -> Path:
    return user_folder() / "saves" / f"{NAME}.save"


def _lines_as_saved() -> Path:
    """A copy of the lines that go with the exact game, to tell whether they have been edited."""
    return exact_file().with_suffix(".lines")


def exists() -> bool:
    return lines_file().is_file() or exact_file().is_file()


def keep(app: App) -> None:
    """The game that it replaces is kept too, so one idle launch cannot cost a long drive."""
    if exact_file().is_file():
        write_atomic(exact_file().with_stem(OLDER), exact_file().read_bytes())
    save_game(app, exact_file())
    if resource(Player).train and resource(Origin).train:
        save_situation(app, lines_file())
    if lines_file().is_file():
        write_atomic(_lines_as_saved(), read_bytes(lines_file()))


def is_exact() -> bool:
    if not (exact_file().is_file() and lines_file().is_file()):
        return exact_file().is_file()
    try:
        return read_situation(lines_file())[0] == read_situation(_lines_as_saved())[0]
    except ContentError:
        return False


def resume(shell: Shell, paused: bool = True) -> None:
    def job() -> None:
        try:
            file = exact_file() if is_exact() else lines_file()
            app = launch(shell.library.complete(Setup(file=str(file))))
        except ContentError as error:
            if file == lines_file() or not lines_file().is_file():
                raise
            app = launch(shell.library.complete(Setup(file=str(lines_file()))))
            shell.messages.toast(f"Resumed from a stand, because {error}", theme.WARNING)
        shell.game.adopt_now(app)
        if paused:
            shell.game.pause_if_resumed()

    shell.later(job, "Preparing the line")
