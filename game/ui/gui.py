"""Dear ImGui on the window: its context, its input and its frames."""

import string
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame
from imgui_bundle import imgui

from game.ui import theme
from game.ui.gui_layer import GuiLayer
from game.ui.gui_renderer import GuiRenderer
from game.ui.keys.layouts import latin_key
from game.ui.typefaces import reset_sizes
from game.ui.window import Window
from systems.render.quality import is_software

_RENAMED = {
    "LEFT": "left_arrow", "RIGHT": "right_arrow", "UP": "up_arrow", "DOWN": "down_arrow",
    "PAGEUP": "page_up", "PAGEDOWN": "page_down", "RETURN": "enter", "KP_ENTER": "keypad_enter",
    "LCTRL": "left_ctrl", "RCTRL": "right_ctrl", "LSHIFT": "left_shift", "RSHIFT": "right_shift",
    "LALT": "left_alt", "RALT": "right_alt", "EQUALS": "equal", "LEFTBRACKET": "left_bracket",
    "RIGHTBRACKET": "right_bracket",
    **{digit: f"_{digit}" for digit in string.digits},
}  # fmt: skip
_SAME = (
    *("TAB", "HOME", "END", "INSERT", "DELETE", "BACKSPACE", "SPACE", "ESCAPE"),
    *("MINUS", "COMMA", "PERIOD", *string.ascii_lowercase, *(f"F{n}" for n in range(1, 13))),
)
_KEYS = {
    getattr(pygame, f"K_{name}"): imgui.Key[_RENAMED.get(name, name.lower())]
    for name in (*_RENAMED, *_SAME)
}
_MODIFIERS = {
    imgui.Key.mod_ctrl: pygame.KMOD_CTRL,
    imgui.Key.mod_shift: pygame.KMOD_SHIFT,
    imgui.Key.mod_alt: pygame.KMOD_ALT,
    imgui.Key.mod_super: pygame.KMOD_GUI,
}
_CURSORS: dict[int, int] = {
    imgui.MouseCursor_.text_input: pygame.SYSTEM_CURSOR_IBEAM,
    imgui.MouseCursor_.resize_ew: pygame.SYSTEM_CURSOR_SIZEWE,
    imgui.MouseCursor_.resize_ns: pygame.SYSTEM_CURSOR_SIZENS,
    imgui.MouseCursor_.resize_nwse: pygame.SYSTEM_CURSOR_SIZENWSE,
    imgui.MouseCursor_.resize_nesw: pygame.SYSTEM_CURSOR_SIZENESW,
    imgui.MouseCursor_.resize_all: pygame.SYSTEM_CURSOR_SIZEALL,
    imgui.MouseCursor_.hand: pygame.SYSTEM_CURSOR_HAND,
}
_BUTTONS = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}


class Gui:
    """ImGui's coordinates are the window's pixels."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self.io = imgui.get_io()
        self.io.set_ini_filename("")
        self.io.config_windows_move_from_title_bar_only = True
        self.io.config_debug_highlight_id_conflicts = False
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: pygame.scrap.get_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: pygame.scrap.put_text(text)
        self.renderer = GuiRenderer(window.context)
        self._layer = GuiLayer(self.renderer)
        self._software = is_software(window.context.info["GL_RENDERER"])
        theme.load_fonts()
        self.io.backend_flags |= imgui.BackendFlags_.has_mouse_cursors.value
        self._scale, self._typing, self._atlas = 0.0, True, 0
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self._chord: tuple[imgui.Key, int] | None = None  # the last key, and its modifiers

    def handle(self, event: pygame.Event) -> None:
        io = self.io
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            io.add_mouse_pos_event(*(at * self.window.pixels_per_point for at in event.pos))
            if event.type != pygame.MOUSEMOTION and event.button in _BUTTONS:
                io.add_mouse_button_event(
                    _BUTTONS[event.button], event.type == pygame.MOUSEBUTTONDOWN
                )
        elif event.type == pygame.MOUSEWHEEL:
            io.add_mouse_wheel_event(-event.precise_x, event.precise_y)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._handle_key(event)
        elif event.type == pygame.TEXTINPUT:
            io.add_input_characters_utf8(event.text)
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            io.add_focus_event(event.type == pygame.WINDOWFOCUSGAINED)

    def _handle_key(self, event: pygame.Event) -> None:
        if self._chord and event.mod != self._chord[1]:
            # Ends the key before its modifier, or a quick Ctrl+S within one frame is a plain S.
            self.io.add_key_event(self._chord[0], False)
            self._chord = None
        for key, mask in _MODIFIERS.items():
            self.io.add_key_event(key, bool(event.mod & mask))
        if known := _KEYS.get(latin_key(event)):
            self.io.add_key_event(known, event.type == pygame.KEYDOWN)
            if event.type == pygame.KEYDOWN and not pygame.K_LCTRL <= event.key <= pygame.K_RGUI:
                self._chord = known, event.mod

    def begin(self, dt_s: float, text_size: float) -> None:
        scale = theme.scale_for(self.window.size) * text_size
        if scale != self._scale:
            self._scale = scale
            theme.apply(scale)
        self.io.display_size = imgui.ImVec2(*self.window.size)
        self.io.delta_time = max(dt_s, 1e-4)
        imgui.new_frame()
        self._atlas = reset_sizes(self._atlas)

    def end(self) -> None:
        imgui.render()
        self.renderer.take(imgui.get_draw_data(), self.window.size)
        cursor = _CURSORS.get(imgui.get_mouse_cursor(), pygame.SYSTEM_CURSOR_ARROW)
        if cursor != self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # not every video driver has them
                pygame.mouse.set_cursor(cursor)
        # While text input is on, an input method or the Mac's accent menu takes held keys.
        if self.io.want_text_input != self._typing:
            self._typing = self.io.want_text_input
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()

    def prepare(self, quiet: bool) -> None:
        """First in a frame. A `quiet` one has only displays, which may show a frame late."""
        if quiet and self._software:
            self._layer.paint(self.window.size)
        else:
            self._layer.forget()

    def show(self) -> None:
        """Draws what was last laid out."""
        screen = self.window.use()
        if not self._layer.show():
            self.renderer.render(screen)

    @contextmanager
    def unwinding(self) -> Iterator[None]:
        """If the body raises, ends the windows and pops the stacks that it left open."""
        state = imgui.internal.ErrorRecoveryState()
        imgui.internal.error_recovery_store_state(state)
        try:
            yield
        except Exception:
            self.io.config_error_recovery_enable_assert = False
            self.io.config_error_recovery_enable_tooltip = False
            imgui.internal.error_recovery_try_to_recover_state(state)
            self.io.config_error_recovery_enable_assert = True
            raise

    def close(self) -> None:
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = platform.platform_set_clipboard_text_fn = None
        imgui.destroy_context(self._context)
