"""Opens the window with everything in it."""

import time

from components.problems import ContentError
from game.launch import launch
from game.setup import Setup
from game.shell import features
from game.shell.loop import Loop
from game.shell.progress import draw_progress
from game.shell.shell import Shell
from game.warm_up import warm_up

NOTICEABLE_S = 0.5
COMPILING = "The first launch compiles the physics for this computer. Later ones are quick."


def open_window(setup: Setup, size: tuple[int, int] | None = None) -> Loop:
    """At the start screen, or in the cab if `setup` names anything to drive.

    The caller runs the loop, and then calls `loop.shell.close()`.
    """
    shell = Shell(setup.content, setup.mods, size)
    try:
        draw_progress(shell, "Starting")
        features.install(shell)
        drives = setup != Setup(content=setup.content, mods=setup.mods)
        app = launch(shell.complete(setup)) if drives else None
        _warm_up(shell)
        shell.adopt_now(app)
    except ContentError:
        shell.close()
        raise
    return Loop(shell)


def _warm_up(shell: Shell) -> None:
    """Loading cached kernels is too quick to show; a frame for each would only slow it."""
    started = time.perf_counter()

    def show(share: float) -> None:
        if time.perf_counter() - started > NOTICEABLE_S:
            draw_progress(shell, "Preparing the physics", share, COMPILING)

    warm_up(show)
