"""The screen that shows while the window is busy."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pygame
from imgui_bundle import imgui
from numba.core.event import Listener, install_listener

from game.play.warm_up import warm_up
from game.ui import theme
from game.ui.shell import Shell
from game.ui.theme import em

BAR_EM = 20
REDRAW_S, WAITING_REDRAW_S = 0.25, 0.1
PHYSICS_PASSES = 1500
COMPILING = "The first launch compiles the game for this computer. Later ones are quick."


def draw_progress(shell: Shell, doing: str, share: float | None = None, note: str = "") -> None:
    """A whole frame of its own, so call it between frames: from a job of `shell.later`."""
    pygame.event.pump()  # or the system takes the window for dead
    shell.window.clear(theme.NIGHT.x, theme.NIGHT.y, theme.NIGHT.z)
    shell.gui.begin(0.0, shell.settings.text_size)
    draw = imgui.get_foreground_draw_list()
    x, y = (side / 2 for side in shell.window.size)
    for words, size, colour, down in (
        ("GlobalRail", 3.2, theme.TEXT, -4.6),
        (doing, 1.1, theme.ACCENT, -0.6),
        (note, 1.0, theme.MUTED, 2.2),
    ):
        with theme.font(size, bold=size > 2):
            left = x - imgui.calc_text_size(words).x / 2
            draw.add_text((left, y + em(down)), theme.packed(colour), words)
    if share is not None:
        left = x - em(BAR_EM) / 2
        for part, colour in ((1.0, theme.FIELD), (max(share, 0.02), theme.ACCENT)):
            end = left + em(BAR_EM) * part, y + em(1.5)
            draw.add_rect_filled((left, y + em(1.2)), end, theme.packed(colour), em(0.15))
    shell.gui.end()
    shell.gui.prepare(quiet=False)
    shell.gui.show()
    shell.window.flip()


def wait_for_kernels(shell: Shell) -> bool:
    """Until the other process has compiled them. False if the player would rather not."""
    compiling = shell.compiling
    while compiling.running:
        for event in pygame.event.get():
            shell.window.handle(event)
            if event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
                shell.gui.handle(event)
            elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                pygame.event.post(event)
                return False
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
                return False
        count = f": {compiling.done} of {compiling.total} parts" * bool(compiling.total)
        share = compiling.done / max(1, compiling.total)
        draw_progress(shell, f"Compiling{count}", share, f"{COMPILING} Esc goes back.")
        compiling.wait(WAITING_REDRAW_S)
    if not compiling.loaded:
        compiling.loaded = True
        with showing_compiles(shell, "Preparing the physics", PHYSICS_PASSES):
            warm_up()
    return True


class _Compiling(Listener):
    def __init__(self, shell: Shell, doing: str, usual_passes: int) -> None:
        self.shell, self.doing, self.usual_passes = shell, doing, usual_passes
        self.passes, self.due_s = 0, 0.0

    def on_start(self, event: Any) -> None:
        self.passes += 1
        if (
            time.perf_counter() > self.due_s
            and threading.current_thread() is threading.main_thread()
        ):
            # In step with the usual number of passes, but never full if there are more.
            done = self.passes / self.usual_passes
            draw_progress(self.shell, self.doing, done / (1 + done**6) ** (1 / 6), COMPILING)
            self.due_s = time.perf_counter() + REDRAW_S

    def on_end(self, event: Any) -> None:
        """numba calls it, but the starts alone are counted."""


@contextmanager
def showing_compiles(shell: Shell, doing: str, usual_passes: int) -> Iterator[None]:
    """Keeps the window alive while numba compiles. With cached kernels it draws nothing."""
    with install_listener("numba:run_pass", _Compiling(shell, doing, usual_passes)):
        yield
