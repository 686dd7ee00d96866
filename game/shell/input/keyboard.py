"""Decides who gets a key: the Options page that waits for one, a panel, or the game."""

import pygame
from imgui_bundle import imgui

from game.shell.input.driving import Driving
from game.shell.input.names import US_PLACES, chord_name
from game.shell.shell import Shell


class Keyboard:
    def __init__(self, shell: Shell, driving: Driving) -> None:
        self.shell, self.driving = shell, driving

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYUP:
            self.driving.release(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.driving.release_all()
        elif event.type == pygame.KEYDOWN:
            return self._press(event)
        return False

    def _press(self, event: pygame.Event) -> bool:
        """True if ImGui is not to see it."""
        shell, key, chord = self.shell, event.key, chord_name(event.key, event.mod)
        if capture := shell.capture:
            if pygame.K_LCTRL <= key <= pygame.K_RGUI:
                return False  # the rest of the chord is to come
            capture("" if key == pygame.K_ESCAPE else chord)
            return True
        if key == pygame.K_ESCAPE and self._escape():
            return False
        if not shell.gui.io.want_text_input:
            # Shift is often down by accident, and other layouts lack such keys as [ and ;.
            placed = chord_name(US_PLACES.get(event.scancode, key), event.mod)
            for each in dict.fromkeys((chord, chord.removeprefix("shift+"), placed)):
                if self.driving.press(key, each):
                    break
        return False

    def _escape(self) -> bool:
        """Backs out of the innermost thing that is open; False if there is none."""
        shell = self.shell
        dialogs = int(shell.panels.dialog is not None)
        if imgui.get_current_context().open_popup_stack.size() > dialogs:  # a menu or a list
            imgui.internal.close_popup_to_level(dialogs, True)
            return True
        if shell.gui.io.want_text_input and not dialogs:
            return True
        for panel in reversed(shell.panels.visible):
            if panel.modal or panel.full or panel.pauses or panel.takes_escape:
                panel.escape()
                return True
        return False
