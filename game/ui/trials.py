"""Test drives and replays: a world that borrows the window while the player's game waits."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from game.authoring.draft import Draft
from game.content.home import user_folder
from game.play.launch import launch
from game.play.setup import Setup
from game.ui.panels import Panel
from systems.core.app import App
from systems.core.clocks import Pacer

if TYPE_CHECKING:
    from game.ui.shell import Shell

Folder = TemporaryDirectory[str]


@dataclass
class Trial:
    """What has been put aside."""

    app: App | None
    panels: list[Panel]
    pacer: Pacer
    back: str  # the label of the button that ends it
    folder: Folder | None
    imperial: bool


class Trials:
    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.current: Trial | None = None

    @property
    def own_game(self) -> App | None:
        """The running game, or during a trial the one that was put aside."""
        return self.current.app if self.current else self.shell.game.app

    @property
    def all_panels(self) -> list[Panel]:
        return self.shell.panels.open + (self.current.panels if self.current else [])

    def test_drive(self, setup: Setup, *drafts: Draft) -> None:
        """Drives unsaved work. `end` brings back the editor and the game before."""

        def job() -> None:
            self.end()
            drafted, folder = with_drafts(setup, drafts)
            app = launch(self.shell.library.complete(drafted))
            self.put_aside(app, "Back to the editor", folder)

        self.shell.later(job, "Preparing the test drive")

    def put_aside(self, app: App, back: str, folder: Folder | None = None) -> None:
        """Between frames: `app` runs until `end` brings back the game and its panels."""
        game, panels = self.shell.game, self.shell.panels
        self.end()
        game.equip(app)
        self.current = Trial(game.app, panels.open, game.pacer, back, folder, game.imperial)
        panels.open = []
        game.switch_to(app)

    def end(self) -> None:
        """Call it between frames: `shell.later(shell.trials.end)`."""
        game, panels = self.shell.game, self.shell.panels
        if trial := self.current:
            panels.close_all()
            game.close()
            self.current, game.app, game.pacer = None, trial.app, trial.pacer
            game.imperial = trial.imperial
            panels.open = trial.panels
            if trial.folder:
                trial.folder.cleanup()
            self.shell.activate()


def with_drafts(setup: Setup, drafts: Iterable[Draft]) -> tuple[Setup, Folder]:
    """`setup` with unsaved work on top of all content, and the folder that holds that work."""
    folder = TemporaryDirectory(prefix="globalrail-", ignore_cleanup_errors=True)
    for draft in drafts:
        draft.write_to(Path(folder.name))
    # Naming the user's folder puts it below the drafts, instead of above all.
    over = filter(Path.is_dir, (user_folder(), Path(folder.name)))
    return replace(setup, content=(*setup.content, *over)), folder
