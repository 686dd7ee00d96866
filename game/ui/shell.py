"""`Shell`: the window, its settings, and the parts that screens and editors work through."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from components.problems import ContentError
from components.route import Route
from game.content.signal_systems import is_imperial
from game.ui import theme
from game.ui.auto_quality import AutoQuality
from game.ui.cards import Cards
from game.ui.collecting import put_off_collecting
from game.ui.compiling import BackgroundCompile
from game.ui.content_library import ContentLibrary
from game.ui.dialogs import Unsaved
from game.ui.events import LeavingGame, Quitting
from game.ui.gui import Gui
from game.ui.keys.bindings import Bindings
from game.ui.menus import Menus
from game.ui.messages import Messages
from game.ui.panels import P, Panel, Panels
from game.ui.running_game import RunningGame
from game.ui.settings import load_settings, save_settings
from game.ui.trials import Trials
from game.ui.units import Units
from game.ui.window import Window
from systems.core.event_bus import EventBus


class Shell(EventBus):
    def __init__(
        self,
        folders: Iterable[Path] = (),
        mods: Iterable[str] = (),
        size: tuple[int, int] | None = None,
    ) -> None:
        super().__init__()
        self.panels, self.menus, self.messages = Panels(), Menus(), Messages(self)
        self.cards = Cards()
        self.settings, self.messages.problems["settings"] = load_settings()
        self.library = ContentLibrary(folders, mods, lambda: self.settings)
        self.game, self.trials = RunningGame(self), Trials(self)
        self.auto_quality = AutoQuality(self.settings.timed_quality)
        self.window = Window(size or (self.settings.width, self.settings.height), fit=not size)
        self.context, self.gui = self.window.context, Gui(self.window)
        self.textures = self.gui.renderer.textures
        self.bindings = Bindings(
            lambda: (self.game.app or self.library.app).models, self.menus.actions
        )
        self.editors: dict[str, Callable[..., Any]] = {}  # each opens a draft, by its `editor`
        self.jobs: list[tuple[Callable[[], Any], str]] = []
        self.compiling = BackgroundCompile()
        self.running = True

    def activate(self) -> None:
        (self.game.app or self.library.app).activate()

    def open(self, panel: P) -> P:
        return self.panels.add(panel)

    def toggle(self, kind: type[Panel]) -> None:
        if panel := self.panels.find(kind):
            panel.ask_to_close()
        else:
            self.open(kind(self))

    def later(self, job: Callable[[], Any], busy: str = "") -> None:
        """Runs `job` between frames, with `busy` on the screen meanwhile if it is given.

        On the first launch such a job waits for the kernels, and the player may give it up.
        """
        self.jobs.append((job, busy))

    def change_settings(self, **changes: Any) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        if self.settings != before:
            try:
                save_settings(self.settings, before)
            except ContentError as error:
                words = f"The options are not saved. {error}"
                self.messages.toast(words, theme.WARNING, "settings")

    @property
    def units(self) -> Units:
        """The player's choice, or else those of the railway that is being driven."""
        chosen = self.settings.imperial
        return Units(self.game.imperial if chosen is None else chosen)

    def units_on(self, route: Route | None) -> Units:
        """Those that a drive on a route would have."""
        chosen = self.settings.imperial
        return Units(is_imperial(self.library.content, route) if chosen is None else chosen)

    @property
    def quality(self) -> str:
        """The preset in use."""
        return self.settings.quality or self.auto_quality.preset

    def quit(self) -> None:
        """Saves the game and any open edits. If it cannot, the player chooses what to do."""
        try:
            for panel in self.trials.all_panels:
                panel.keep_work()
            if game := self.trials.own_game:
                game.activate()
                self.trigger(LeavingGame(game))
            self.running = False
        except ContentError as error:
            self.open(Unsaved(self, error, lambda: setattr(self, "running", False)))
        self.activate()

    def close(self) -> None:
        put_off_collecting(False)
        self.compiling.stop()
        self.trigger(Quitting())
        self.trials.end()
        self.panels.close_all()
        self.game.close()
        self.library.reload()
        self.gui.close()
        self.window.close()
