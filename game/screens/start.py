"""The start screen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from imgui_bundle import ImVec2, imgui

from game import VERSION
from game.screens import previous
from game.screens.loading import Load
from game.setup import Setup
from game.shell import theme, widgets
from game.shell.panels import Panel
from game.shell.shell import Shell, StartEntry
from game.shell.theme import em, packed
from systems.core.content import STOCK

PICTURES = STOCK / "screens"
BACKDROP = "start"
FIRST_DRIVE = "routes/gladstone-moura/first-run.activity"
COLUMN_EM, CARD_EM = 19.0, 10.6
CARD_SHAPE = 9 / 16


def first_drive(shell: Shell) -> None:
    activity = shell.content.find(FIRST_DRIVE)
    shell.start(Setup(file=str(activity)) if activity else Setup())


def new_situation(shell: Shell) -> None:
    from game.screens.new_situation import NewSituation

    shell.open(NewSituation(shell))


def featured_situations() -> list[Path]:
    """The stock situations. Each has a picture of its name."""
    return sorted((STOCK / "situations").glob("*.txt"))


def _picture(name: str) -> Any:
    from PIL import Image

    try:
        with Image.open(PICTURES / f"{name}.jpg") as picture:
            return picture.convert("RGB")
    except OSError:
        return None


class StartScreen(Panel):
    title = "GlobalRail"
    full = True
    closable = False
    flags = imgui.WindowFlags_.no_scrollbar

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.featured, self.resumable = featured_situations(), previous.exists()

    def draw(self) -> None:
        self._backdrop()
        room = imgui.get_content_region_avail()
        imgui.set_cursor_pos((em(2.2), em(1.2)))
        imgui.begin_child("choices", (em(COLUMN_EM), 0), 0, imgui.WindowFlags_.no_background)
        widgets.heading(self.title, 3.2)
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - em(0.6))
        widgets.note(f"The open train simulator  ·  {VERSION}")
        imgui.dummy((0, em(0.5)))
        entries = self._entries()
        roomy = imgui.get_content_region_avail().y > len(entries) * em(2.95)
        for index, entry in enumerate(entries):
            if _entry(entry, primary=not index, blurb=roomy or not index):
                entry.action()
        imgui.end_child()
        self._cards(room)

    def _entries(self) -> list[StartEntry]:
        shell = self.shell
        resume = StartEntry(previous.NAME, "Carry on where you left off", self._do(previous.resume))
        entries = [
            StartEntry("Drive", "Take a coal train from Gladstone to Moura", self._do(first_drive)),
            StartEntry("New", "Choose the route, train, time and weather", self._do(new_situation)),
            StartEntry("Load", "A situation or a saved game", lambda: shell.open(Load(shell))),
        ]
        return [resume] * self.resumable + entries + shell.start_entries

    def _do(self, action: Callable[[Shell], None]) -> Callable[[], None]:
        return lambda: action(self.shell)

    def _texture(self, name: str) -> Any:
        return self.shell.textures.image(("start", name), lambda: _picture(name))

    def _backdrop(self) -> None:
        draw, size = imgui.get_background_draw_list(), imgui.get_io().display_size
        if texture := self._texture(BACKDROP):
            part = widgets.fitted((size.x, size.y), texture.size)  # of it, that covers the window
            x, y = part.x / texture.width / 2, part.y / texture.height / 2
            crop = (1 - 2 * x, 0.5 - y), (1, 0.5 + y)
            draw.add_image(self.shell.textures.ref(texture), (0, 0), size, *crop)
        dark, mid, clear = (packed(theme.NIGHT, alpha) for alpha in (0.94, 0.8, 0.0))
        edge, end = em(COLUMN_EM), em(COLUMN_EM + 13)
        draw.add_rect_filled_multi_color((0, 0), (edge, size.y), dark, mid, mid, dark)
        draw.add_rect_filled_multi_color((edge, 0), (end, size.y), mid, clear, clear, mid)

    def _cards(self, room: ImVec2) -> None:
        size, gap = ImVec2(em(CARD_EM), em(CARD_EM * CARD_SHAPE + 1.6)), em(0.5)
        count = max(0, int((room.x - em(COLUMN_EM + 2)) // (size.x + gap)))
        for index, path in enumerate(reversed(self.featured[:count]), 1):
            imgui.set_cursor_pos((room.x + em(1) - index * (size.x + gap), room.y - size.y))
            if self._card(path.stem, size):
                self.shell.start(Setup(file=str(path)))

    def _card(self, name: str, size: ImVec2) -> bool:
        pressed = imgui.invisible_button(name, size)
        draw, low, high = (
            imgui.get_window_draw_list(),
            imgui.get_item_rect_min(),
            imgui.get_item_rect_max(),
        )
        corner, foot = em(0.35), low.y + size.x * CARD_SHAPE
        draw.add_rect_filled(low, high, packed(theme.NIGHT, 0.94), corner)
        if texture := self._texture(name):
            picture, top = self.shell.textures.ref(texture), imgui.ImDrawFlags_.round_top
            draw.add_image_rounded(
                picture, low, (high.x, foot), (0, 0), (1, 1), 0xFFFFFFFF, corner, top
            )
        draw.add_text((low.x + em(0.5), foot + em(0.28)), packed(theme.TEXT), name)
        if imgui.is_item_hovered():
            draw.add_rect(low, high, packed(theme.ACCENT), corner, em(0.12))
        return pressed

    def closed(self) -> None:
        for name in (BACKDROP, *(path.stem for path in self.featured)):
            self.shell.textures.forget(("start", name))


def _entry(entry: StartEntry, primary: bool, blurb: bool) -> bool:
    pressed = imgui.invisible_button(entry.label, (-1, em(2.58 if blurb else 1.7)))
    draw, low, high = (
        imgui.get_window_draw_list(),
        imgui.get_item_rect_min(),
        imgui.get_item_rect_max(),
    )
    hovered = imgui.is_item_hovered()
    if primary:
        draw.add_rect_filled(low, high, packed(theme.ACCENT, 1.0 if hovered else 0.92), em(0.35))
    else:
        draw.add_rect_filled(low, high, packed(theme.TEXT, 0.17 if hovered else 0.06), em(0.35))
    ink, faint = (theme.NIGHT, theme.FIELD) if primary else (theme.TEXT, theme.MUTED)
    left = low.x + em(0.8)
    draw.add_text(
        theme.typeface(True), em(1.15), (left, low.y + em(0.22)), packed(ink), entry.label
    )
    if blurb:
        draw.add_text(
            theme.typeface(), em(0.92), (left, low.y + em(1.36)), packed(faint), entry.blurb
        )
    else:
        widgets.tip(entry.blurb)
    return pressed or (primary and widgets.enter_pressed())


def install(shell: Shell) -> None:
    def follow_game(*_: object) -> None:
        """It lies under everything else for as long as there is no game."""
        screen = shell.panels.find(StartScreen)
        if shell.app and screen:
            screen.close()
        elif not (shell.app or screen):
            shell.panels.open.insert(0, StartScreen(shell))

    shell.hook("update", follow_game)
    shell.hook("adopted", follow_game)
