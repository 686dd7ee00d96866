"""Panels: the floating windows, dialogs and whole screens that are open over the game."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from imgui_bundle import ImVec2, imgui

from game.ui.theme import em, font
from game.ui.widgets import plain

if TYPE_CHECKING:
    from game.ui.shell import Shell

P = TypeVar("P", bound="Panel")
_FLAGS = imgui.WindowFlags_
_FULL = _FLAGS.no_title_bar | _FLAGS.no_resize | _FLAGS.no_move | _FLAGS.no_bring_to_front_on_focus
_DOCKED = _FLAGS.no_resize | _FLAGS.no_move | _FLAGS.no_background
DOCK_SHARE, DOCK_SHARES = 0.4, (0.25, 0.75)  # of the window's width: at first, and when dragged


class Panel:
    """Subclass it, write `draw`, and pass one to `shell.open`."""

    title = ""
    size: tuple[float, float] = (26, 0)  # in em; a height of 0 fits the content
    anchor: tuple[float, float] = (0.5, 0.5)  # where it first appears: (1, 0) is the top right
    modal = False  # a dialog: it pauses the game and takes all input
    full = False  # a screen: it replaces the game's picture and the panels opened before it
    docked = False  # it stands at the right, and the game's picture narrows to make room
    pauses = False
    collects = False  # as a screen, it chooses the frames for Python's full garbage collections
    takes_escape = False  # Esc goes to it and not to Pause, as with each of the three above
    needs_game = False  # it closes if no game is running
    closable = True  # by its cross and by Esc
    flags = 0  # more imgui.WindowFlags_
    laid_out_for: tuple[float, ...] = ()  # it goes back to its anchor when the room or text changes

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @property
    def key(self) -> str:
        """Opening a panel with the key of an open one brings that one forward instead."""
        return type(self).__qualname__

    def draw(self) -> None:
        """The contents. The game's world is the current one, or else the library's."""
        raise NotImplementedError

    def draw_frame(self, name: str, flags: int) -> bool | None:
        """The window round `draw`. False if the player pressed its cross."""
        draw = _draw_screen if self.full else _draw_docked if self.docked else _draw_window
        return draw(self, name, flags)

    def close(self) -> None:
        self.shell.panels.remove(self)

    def ask_to_close(self) -> None:
        """The player pressed the cross or Esc."""
        self.close()

    def escape(self) -> None:
        if self.closable:
            self.ask_to_close()

    def closed(self) -> None:
        """Frees what the panel holds."""

    def dropped(self, path: Path) -> bool:
        """A file was dropped on the window; True if this panel took it."""
        return False

    def keep_work(self) -> None:
        """Puts unsaved work where the next launch finds it: the game is stopping, or failed."""


class Panels:
    def __init__(self) -> None:
        self.open: list[Panel] = []
        self.dock_share = DOCK_SHARE
        self._to_focus: Panel | None = None
        self._modal: Panel | None = None

    def add(self, panel: P) -> P:
        existing = next((other for other in self.open if other.key == panel.key), None)
        if existing is not None:
            self.open.remove(existing)
            if existing is not panel:
                panel.closed()
        self.open.append(existing or panel)
        if not panel.flags & _FLAGS.no_focus_on_appearing:
            self._to_focus = self.open[-1]
        return self.open[-1]  # type: ignore[return-value]

    def remove(self, panel: Panel) -> None:
        if panel in self.open:
            self.open.remove(panel)
            panel.closed()

    def close_all(self) -> None:
        for panel in self.open[:]:
            panel.close()

    def find(self, kind: type[P]) -> P | None:
        return next((panel for panel in self.open if isinstance(panel, kind)), None)

    @property
    def screen(self) -> Panel | None:
        return next((panel for panel in reversed(self.open) if panel.full), None)

    @property
    def dialog(self) -> Panel | None:
        """The top one. A screen that was opened from a dialog hides it until it closes."""
        top = next((panel for panel in reversed(self.open) if panel.modal or panel.full), None)
        return top if top and top.modal else None

    @property
    def visible(self) -> list[Panel]:
        """Bottom first: the top screen, the windows opened since, and the top dialog."""
        screen, dialog = self.screen, self.dialog
        since = self.open[self.open.index(screen) :] if screen else self.open
        return [panel for panel in since if not panel.modal] + ([dialog] if dialog else [])

    @property
    def dock(self) -> list[Panel]:
        return [panel for panel in self.visible if panel.docked]

    def picture_size(self, window: tuple[int, int]) -> tuple[int, int]:
        """What the docked panels leave of the window."""
        return (round(window[0] * (1 - self.dock_share)), window[1]) if self.dock else window

    @property
    def hold_the_game(self) -> bool:
        return any(panel.modal or panel.pauses for panel in self.open)

    def begin_frame(self) -> None:
        if self._modal is not self.dialog:
            if imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
                imgui.internal.close_popup_to_level(0, True)
            self._modal = self.dialog

    def draw(self, panel: Panel) -> None:
        name = f"{plain(panel.title)}###{panel.key}"
        flags = panel.flags | _FLAGS.no_collapse | _FLAGS.no_saved_settings
        if panel is self._to_focus and not panel.full and not self._modal:
            imgui.set_next_window_focus()
        if panel is self._to_focus:
            self._to_focus = None
        if panel.draw_frame(name, flags) is False:
            panel.ask_to_close()


def _draw_screen(panel: Panel, name: str, flags: int) -> None:
    area = imgui.get_main_viewport()
    imgui.set_next_window_pos(area.work_pos)
    imgui.set_next_window_size(area.work_size)
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 0.0)
    imgui.push_style_var(imgui.StyleVar_.window_border_size, 0.0)
    # The window is cleared to the panels' colour, which is far cheaper than blending it.
    imgui.begin(name, None, flags | _FULL | _FLAGS.no_background)
    imgui.pop_style_var(2)
    panel.draw()
    imgui.end()


def _draw_docked(panel: Panel, name: str, flags: int) -> bool | None:
    panels, area = panel.shell.panels, imgui.get_main_viewport()
    dock, left = panels.dock, panels.picture_size(panel.shell.window.size)[0]
    height = area.work_size.y // len(dock)
    imgui.set_next_window_pos((left, area.work_pos.y + height * dock.index(panel)))
    imgui.set_next_window_size((area.size.x - left, height))
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 0.0)
    with title_style():
        shown, stays = imgui.begin(name, panel.closable or None, flags | _DOCKED)
    imgui.pop_style_var()
    if shown:
        _drag_dock(panels, left)
        panel.draw()
    imgui.end()
    return stays


def _drag_dock(panels: Panels, left: float) -> None:
    """By the margin at its left."""
    at, height = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().y
    imgui.set_cursor_screen_pos((left, at.y))
    imgui.invisible_button("##Edge", (at.x - left, max(height, 1.0)))
    if imgui.is_item_hovered() or imgui.is_item_active():
        imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
    if imgui.is_item_active() and imgui.is_mouse_dragging(0):
        share = 1 - (imgui.get_mouse_pos().x - (at.x - left) / 2) / imgui.get_io().display_size.x
        panels.dock_share = min(max(share, DOCK_SHARES[0]), DOCK_SHARES[1])
    imgui.set_cursor_screen_pos(at)


@contextmanager
def title_style() -> Iterator[None]:
    """Bold, and in line with the contents."""
    imgui.push_style_var_x(imgui.StyleVar_.frame_padding, imgui.get_style().window_padding.x)
    with font(bold=True):
        yield
    imgui.pop_style_var()


def _draw_window(panel: Panel, name: str, flags: int) -> bool | None:
    area, margin = imgui.get_main_viewport(), em(0.6)
    room = ImVec2(area.work_size.x - 2 * margin, area.work_size.y - 2 * margin)
    width, height = min(em(panel.size[0]), room.x), min(em(panel.size[1]), room.y)
    x, y = panel.anchor
    layout = room.x, room.y, em()
    afresh, panel.laid_out_for = layout != panel.laid_out_for, layout
    when = imgui.Cond_.always if panel.modal or afresh else imgui.Cond_.appearing
    at = area.work_pos.x + margin + room.x * x, area.work_pos.y + margin + room.y * y
    imgui.set_next_window_pos(at, when, (x, y))
    if height:
        imgui.set_next_window_size((width, height), when)
        imgui.set_next_window_size_constraints((min(width, em(10)), min(height, em(5))), room)
    else:
        flags |= _FLAGS.always_auto_resize
        imgui.set_next_window_size((width, 0))
        imgui.set_next_window_size_constraints((width, 0), (width, room.y))
    cross = True if panel.closable else None
    if panel.modal:
        if not imgui.is_popup_open(name):
            imgui.open_popup(name)
        with title_style():
            shown, stays = imgui.begin_popup_modal(name, cross, flags | _FLAGS.no_resize)
        if shown:
            panel.draw()
            imgui.end_popup()
        return stays
    with title_style():
        shown, stays = imgui.begin(name, cross, flags)
    below = imgui.get_window_pos().y + imgui.get_window_height() + margin - area.size.y
    if shown:
        panel.draw()
    if below > 0 and not (height or imgui.is_any_mouse_down()):  # it has grown out of the window
        imgui.set_window_pos((imgui.get_window_pos().x, imgui.get_window_pos().y - below))
    imgui.end()
    return stays
