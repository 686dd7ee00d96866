"""The game that is being played, and how another takes its place."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from components.problems import ContentError
from components.route import Route
from components.sessions import Beginning
from components.world import Clock
from game.content.signal_systems import is_imperial
from game.play.launch import launch
from game.play.setup import Setup
from game.play.worlds import add_picture, add_sound
from game.ui import theme
from game.ui.collecting import collect_now
from game.ui.dialogs import Unsaved
from game.ui.events import GameAdopted, LeavingGame
from systems.core.app import App
from systems.core.clocks import Pacer
from systems.core.entities import resource
from systems.render.stage import RenderResources

if TYPE_CHECKING:
    from game.ui.shell import Shell


class RunningGame:
    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.app: App | None = None
        self.pacer = Pacer()
        self.imperial = False  # its route's railway works in miles

    def exists(self) -> bool:
        return self.app is not None

    def is_free(self) -> bool:
        """Whether another drive may begin: no editor or other screen is open, and no trial."""
        screen = self.shell.panels.screen
        return not (self.shell.trials.current or (screen and screen.closable))

    @property
    def driving(self) -> bool:
        """Whether the player's keys and mouse reach the game."""
        return self.exists() and not (self.shell.panels.screen or self.shell.panels.dialog)

    def do(self, command: str, *arguments: Any) -> bool:
        """`app.do`, with a refusal shown as a toast."""
        try:
            if self.app:
                self.app.do(command, *arguments)
        except ValueError as error:
            self.shell.messages.toast(str(error)[:1].upper() + str(error)[1:], theme.WARNING)
            return False
        return self.exists()

    def start(self, setup: Setup, then: Callable[[], Any] | None = None) -> None:
        """Launches a game before the next frame. If that fails, all stays as it was."""

        def job() -> None:
            self.adopt_now(launch(self.shell.library.complete(setup)))
            self.pause_if_resumed()
            if then:
                then()

        self.shell.later(job, "Preparing the line")

    def pause_if_resumed(self) -> None:
        """A drive that is taken up again waits until the player is ready."""
        if self.app and resource(Clock).ticks > resource(Beginning).tick:
            self.pacer.paused = True

    def adopt(self, app: App | None) -> None:
        """Before the next frame, `app` takes the place of the running game, which is closed."""
        self.shell.later(lambda: self.adopt_now(app))

    def adopt_now(self, app: App | None) -> None:
        """`adopt`, for a job that is running between frames already."""
        shell = self.shell

        def go_on() -> None:
            self.close()
            self.switch_to(app)

        if app:
            self.equip(app)
        try:
            if self.app and not shell.trials.current:
                self.app.activate()
                shell.trigger(LeavingGame(self.app))
        except ContentError as error:
            shell.open(Unsaved(shell, error, lambda: shell.later(go_on), app))
        else:
            go_on()

    def equip(self, app: App) -> None:
        """Gives it a picture and sound, or closes it."""
        window = self.shell.window
        try:
            add_picture(app, window.context, window.use(), window.size, self.shell.quality)
            stage = resource(RenderResources)
            stage.streaming = stage.playing = True
            add_sound(app)
        except Exception:
            app.close()
            raise

    def switch_to(self, app: App | None) -> None:
        self.app, self.pacer = app, Pacer()
        self.shell.messages.toasts.forget_seen()
        self.shell.activate()
        self.imperial = app is not None and is_imperial(app.content, resource(Route))
        if app:
            self.shell.trigger(GameAdopted(app))
        collect_now()

    def close(self) -> None:
        app, self.app, self.imperial = self.app, None, False
        if app:
            app.close()
