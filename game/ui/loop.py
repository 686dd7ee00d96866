"""One frame of the window: input, ticks, the game's picture, and the screens over it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame
from imgui_bundle import imgui

from components.view import Canvas
from game.ui import theme
from game.ui.collecting import built_to_last, put_off_collecting
from game.ui.events import DrawingOverlay, DrawingStatus, FileDropped, ReadingInput, Updating
from game.ui.frame_limiter import FrameLimiter, rate_beside_vsync
from game.ui.panels import Panel
from game.ui.progress import draw_progress, showing_compiles, wait_for_kernels
from game.ui.shell import Shell
from systems.core.app import App
from systems.core.entities import resource
from systems.render.freeing import free_dropped
from systems.render.software import flusher
from systems.render.stage import RenderResources

MINIMISED_FPS, IDLE_FPS = 10, 20
IDLE_AFTER_S = 1.5
TOUCHED_S, RESTING_LAYOUT_S = 0.5, 0.16
SCENERY = "Preparing the scenery", 2000  # and the passes of the compiler that it takes
MENU_REACH_EM = 2.0  # with the displays off, the menu bar shows when the pointer is this near


class Loop:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.frames = 0
        self._then = time.perf_counter()
        self._last_event_s = self._then
        self._ticked_s = self._drawn_s = self._then  # when the last frame's drawing began and ended
        self._layouts, self._unseen_s = 0, 0.0  # of the screens, and the time since the last one
        self._pictured = ""  # the name of the world that was drawn last
        self._flush = flusher(shell.context)
        self._failed: dict[Any, int] = {}  # the layout in which a panel or handler last raised

    def run(self) -> None:
        shell, limiter = self.shell, FrameLimiter()
        refresh_rates = pygame.display.get_desktop_refresh_rates()
        while shell.running:
            self.timed_frame()
            synced_rates = refresh_rates if shell.window.synced else ()
            limiter.wait(rate_beside_vsync(self._frame_limit(), synced_rates))

    def timed_frame(self) -> None:
        """A frame whose cost counts towards the automatic preset, if it is one of ordinary play."""
        shell, before_s = self.shell, self._then
        auto = shell.auto_quality
        playing = shell.game.driving and not (shell.panels.hold_the_game or shell.jobs)
        # A system may hold back the frames of a window that is behind another.
        seen = not shell.window.minimised and (shell.window.native.focused or not auto.found)
        timed = playing and seen and not (shell.settings.quality or self.is_catching_up())
        on_trial = timed and not auto.found
        shell.window.set_vsync(not on_trial)  # some drivers wait for it in the next frame's calls
        if not timed:
            auto.interrupt()
            self.frame()
            return
        self.frame(finish=on_trial)
        auto.add(self._drawn_s - self._ticked_s, self._then - before_s)
        if auto.found != shell.settings.timed_quality and auto is shell.auto_quality:
            if shell.settings.timed_quality:
                shell.messages.toast(f"Quality is now {auto.found}, to keep the picture smooth")
            shell.change_settings(timed_quality=auto.found)

    def is_catching_up(self) -> bool:
        """Whether frames are still slowed by the scenery of a launch or a jump."""
        self.shell.activate()
        return bool(self.shell.game.app) and resource(RenderResources).catching_up

    def _frame_limit(self) -> int:
        """A menu that nobody is touching need not keep a core busy."""
        shell = self.shell
        if shell.window.minimised:
            return MINIMISED_FPS
        still = not shell.game.app or shell.panels.screen
        idle = still and self._then - self._last_event_s > IDLE_AFTER_S
        return min(IDLE_FPS, shell.settings.frame_limit) if idle else shell.settings.frame_limit

    def frame(self, dt_s: float | None = None, finish: bool = False) -> None:
        """A whole frame. `dt_s` stands in for the real time since the last one.

        With `finish` it waits for the graphics card, so that the frame's whole cost is known.
        """
        shell = self.shell
        collects = bool(shell.panels.screen and shell.panels.screen.collects)
        put_off_collecting(collects or (shell.game.driving and not shell.game.pacer.paused))
        free_dropped(shell.context)
        self._run_jobs()
        now = time.perf_counter()
        dt_s, self._then = now - self._then if dt_s is None else dt_s, now
        shell.activate()
        for event in pygame.event.get():
            self._last_event_s = now
            shell.messages.attempt(self._handle, event)
        self._trigger(ReadingInput(dt_s), shell.messages.attempt)
        self._unseen_s += dt_s
        quiet = self._is_quiet()
        resting = quiet and self._unseen_s < RESTING_LAYOUT_S
        shell.gui.prepare(quiet and dt_s < RESTING_LAYOUT_S / 2)
        if not resting:
            self._layouts += 1
            self._trigger(Updating(self._unseen_s), shell.messages.attempt)
        if not shell.game.app or shell.panels.screen or shell.panels.dock:
            shell.window.clear(theme.PANEL.x, theme.PANEL.y, theme.PANEL.z)
        if shell.game.app and not shell.panels.screen:
            shell.window.use()
            self._play(shell.game.app, dt_s)
            self._flush()  # apart from the screens, the cab is copied by the fast path
        if not shell.window.minimised:
            if not resting:
                shell.gui.begin(self._unseen_s, shell.settings.text_size)
                self._draw(self._unseen_s)
                shell.gui.end()
            shell.gui.show()
            if finish:
                shell.context.finish()
            finished_s = time.perf_counter()
            shell.window.flip()
            self._drawn_s = finished_s if finish else time.perf_counter()
        self._unseen_s *= resting
        self.frames += 1

    def _is_quiet(self) -> bool:
        """With only the displays showing and nobody touching them, a layout serves for a while."""
        shell = self.shell
        in_use = shell.panels.open or shell.messages.toasts.showing or not shell.game.app
        touched = self._then - self._last_event_s < TOUCHED_S
        return shell.cards.settled and not (in_use or touched)

    def _run_jobs(self) -> None:
        shell = self.shell
        while shell.jobs:
            job, busy = shell.jobs.pop(0)
            if busy and not wait_for_kernels(shell):
                continue
            if busy:
                draw_progress(shell, busy)
            shell.activate()
            shell.messages.attempt(job)
            self._last_event_s = time.perf_counter()
            if busy:
                self._then = self._last_event_s

    def _handle(self, event: pygame.Event) -> None:
        shell = self.shell
        shell.window.handle(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            if shell.running:
                shell.quit()
        elif event.type == pygame.DROPFILE:
            path, panels = Path(event.file), reversed(shell.panels.visible)
            if not (any(panel.dropped(path) for panel in panels) or self._offer(FileDropped(path))):
                shell.messages.toast(f"Nothing here can use {path.name}", theme.WARNING)
        elif not self._offer(event):
            shell.gui.handle(event)

    def _offer(self, event: object) -> bool:
        return any(take(event) for take in self.shell.handlers_of(event))

    def _play(self, app: App, dt_s: float) -> None:
        shell = self.shell
        held = shell.window.minimised or shell.panels.hold_the_game
        app.activate()
        canvas = resource(Canvas)
        canvas.size, canvas.quality = shell.panels.picture_size(shell.window.size), shell.quality
        resource(RenderResources).began_s = self._then
        first, self._pictured = app.name != self._pictured, app.name
        try:
            frame = shell.game.pacer.advance(0.0 if held else dt_s, app.tick)
            frame.dt_s, self._ticked_s = dt_s, time.perf_counter()
            if first:
                with showing_compiles(shell, *SCENERY), built_to_last():
                    app.frame(frame)
            else:
                app.frame(frame)
        except Exception as error:
            shell.messages.fault(error)
            shell.later(self._drop_game)

    def _drop_game(self) -> None:
        """A game that raised would raise again. It has been saved; The Previous Situation stays."""
        shell = self.shell
        dialog = shell.panels.dialog
        if shell.trials.current:
            shell.trials.end()
        else:
            shell.game.close()
        if dialog:
            shell.open(dialog)

    def _draw(self, dt_s: float) -> None:
        shell = self.shell
        shell.panels.begin_frame()
        shell.activate()
        self._guarded(self._menu_bar)
        pictured = None if shell.panels.screen else shell.game.app
        shell.cards.begin(pictured, round(theme.em()), shell.settings.zoom)
        if pictured:
            self._trigger(DrawingOverlay(), self._guarded)
        for panel in shell.panels.visible:
            self._draw_panel(panel)
        low = bool(shell.panels.screen and shell.panels.screen.closable)
        shell.messages.toasts.draw(dt_s, low, None if shell.panels.dialog else shell.cards)

    def _menu_bar(self) -> None:
        shell = self.shell
        if shell.game.driving and "hud" not in shell.settings.displays:
            near = 0 <= imgui.get_mouse_pos().y < theme.em(MENU_REACH_EM)
            if not (near or imgui.is_popup_open("", imgui.PopupFlags_.any_popup)):
                return
        if imgui.begin_main_menu_bar():
            chosen = shell.menus.draw(shell.bindings.key_text)
            self._trigger(DrawingStatus(), self._guarded)
            imgui.end_main_menu_bar()
            if chosen:
                chosen.call()

    def _draw_panel(self, panel: Panel) -> None:
        shell = self.shell
        if panel.needs_game and not shell.game.app:
            panel.close()
        if panel in shell.panels.open:
            shell.activate()
            if not self._guarded(shell.panels.draw, panel) and self._again(panel):
                shell.messages.attempt(panel.keep_work)
                shell.messages.attempt(panel.close)

    def _trigger(self, event: object, attempt: Callable[..., bool]) -> None:
        """For the events of every frame: a handler that keeps failing is dropped."""
        for handler in self.shell.handlers_of(event):
            if not attempt(handler, event) and self._again(handler):
                self.shell.off(type(event), handler)

    def _guarded(self, draw: Callable[..., Any], *arguments: Any) -> bool:
        def unwound() -> None:
            with self.shell.gui.unwinding():
                draw(*arguments)

        return self.shell.messages.attempt(unwound)

    def _again(self, culprit: Any) -> bool:
        """Whether it failed the time before too, and so would go on failing."""
        last, self._failed[culprit] = self._failed.get(culprit), self._layouts
        return last is not None and last >= self._layouts - 1
