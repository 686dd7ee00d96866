"""Environment > Options, and what makes the window and the game follow the settings."""

from functools import partial

from components.view import Display, Listening
from game.ui.events import Quitting, Updating
from game.ui.settings import settings_file
from game.ui.shell import Shell
from systems.core.entities import resource
from systems.render.quality import is_software

FIRST_SIZE = 0.75  # of the desktop


def _open(shell: Shell) -> None:
    from game.screens.options.panel import Options

    shell.toggle(Options)


def _follow_settings(shell: Shell, _: Updating) -> None:
    settings = shell.settings
    shell.window.set_full_screen(settings.full_screen)
    if shell.game.app:
        listening = resource(Listening)
        listening.on, listening.volume = settings.sound and not shell.panels.screen, settings.volume
        resource(Display).imperial = shell.units.imperial
        resource(Display).flat_cabs = settings.flat_cabs


def _remember_size(shell: Shell) -> None:
    if shell.window.resized and not shell.window.full_screen:
        width, height = shell.window.native.size
        shell.change_settings(width=width, height=height)


def _grow_at_first(shell: Shell) -> None:
    """On the first launch, where a graphics card makes pixels cheap."""
    first = shell.window.fit and not settings_file().exists()
    if first and not is_software(shell.context.info["GL_RENDERER"]):
        shell.window.fill_desktop(FIRST_SIZE)


def install(shell: Shell) -> None:
    _grow_at_first(shell)
    shell.menus.add("options", "Environment/Options", partial(_open, shell), anywhere=True, group=5)
    shell.menus.add(
        "full_screen",
        "View/Full Screen",
        lambda: shell.change_settings(full_screen=not shell.settings.full_screen),
        key="f11",
        checked=lambda: shell.settings.full_screen,
        anywhere=True,
        group=10,
    )
    shell.on(Updating, partial(_follow_settings, shell))
    shell.on(Quitting, lambda _: _remember_size(shell))
