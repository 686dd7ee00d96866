"""The start screen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from imgui_bundle import ImVec2, imgui

from game import VERSION
from game.play.setup import FIRST_DRIVE, Setup
from game.play.suggestions import Suggestion, suggestions
from game.screens import previous
from game.screens.lessons.coach import start_lesson
from game.screens.loading import LoadDialog
from game.screens.new_situation import NewSituation
from game.screens.ticks import open_logbook, totals_of_book
from game.screens.workshop import Workshop
from game.ui import theme, widgets
from game.ui.events import GameAdopted, Updating
from game.ui.menus import StartEntry
from game.ui.panels import Panel
from game.ui.shell import Shell
from game.ui.theme import em, packed
from systems.core.content import STOCK

PICTURES = STOCK / "screens"
BACKDROP = "start"
COLUMN_EM, CARD_EM, NEXT_EM = 19.0, 10.6, 21.0
LEAST_CARD_EM, CARD_SHAPE = 6.8, 9 / 16
REAL_ROUTES = {
    "Liechtenstein": "liechtenstein/across-liechtenstein.activity",
    "Isle of Man": "isle-of-man/up-snaefell.activity",
}
SMALL_BUTTONS = ("library", "options", "help", "quit")
WORKSHOP = "Build trains, cabs, routes and timetables"


def first_drive(shell: Shell) -> None:
    activity = shell.library.content.find(FIRST_DRIVE)
    shell.game.start(Setup(file=str(activity)) if activity else Setup())


def new_situation(shell: Shell) -> None:
    shell.open(NewSituation(shell))


def featured_drives() -> dict[str, Path]:
    """The real routes and the stock situations. Each has a picture of its name."""
    situations = sorted((STOCK / "situations").glob("*.txt"))
    real = {name: STOCK / "routes" / file for name, file in REAL_ROUTES.items()}
    return real | {path.stem: path for path in situations}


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
        self.featured, self.was_covered = featured_drives(), False
        self.refresh()

    def refresh(self) -> None:
        self.resumable = previous.exists()
        book = open_logbook(self.shell)
        self.totals = totals_of_book(book, self.shell.units)
        self.suggestions = suggestions(self.shell.library.content, book)

    def _take(self, suggestion: Suggestion) -> None:
        if suggestion.lesson:
            start_lesson(self.shell, suggestion.lesson)
        elif suggestion.activity:
            self.shell.game.start(Setup(file=str(suggestion.activity)))
        else:
            self.shell.later(self.shell.menus.actions["new_job"].call)

    def draw(self) -> None:
        self._backdrop()
        room = imgui.get_content_region_avail()
        if self.shell.panels.hold_the_game:  # a dialog has the picture to itself
            return
        imgui.set_cursor_pos((em(2.2), min(em(1.2), room.y * 0.02)))
        imgui.begin_child("choices", (em(COLUMN_EM), 0), 0, imgui.WindowFlags_.no_background)
        widgets.heading(self.title, 3.2)
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - em(0.6))
        widgets.note(f"The open train simulator  ·  {VERSION}")
        imgui.dummy((0, em(0.3)))
        entries = self._entries()
        roomy = imgui.get_content_region_avail().y > len(entries) * em(2.95) + em(2.2)
        for index, entry in enumerate(entries):
            if widgets.big_button(entry.label, entry.blurb, not index, roomy or not index):
                entry.action()
        self._small_buttons()
        imgui.end_child()
        self._cards(room)
        self._next_up(room)

    def _next_up(self, room: ImVec2) -> None:
        width = min(em(NEXT_EM), room.x - em(COLUMN_EM + 2))
        if width < em(NEXT_EM) * 0.7:
            return
        imgui.set_cursor_pos((room.x + em(0.5) - width, em(1.2)))
        imgui.push_style_color(imgui.Col_.child_bg, theme.faded(theme.NIGHT, 0.9))
        fitted = imgui.ChildFlags_.auto_resize_y | imgui.ChildFlags_.always_use_window_padding
        imgui.begin_child("next", (width, 0), fitted)
        imgui.pop_style_color()
        widgets.section("What next?")
        for index, suggestion in enumerate(self.suggestions):
            inside = imgui.get_content_region_avail().x - em(1.2)
            title = widgets.elided(suggestion.title, inside / 1.25)
            imgui.push_id(index)
            if widgets.big_button(title, widgets.elided(suggestion.why, inside / 0.92)):
                self._take(suggestion)
            imgui.pop_id()
        if widgets.button("Logbook"):
            self.shell.later(self.shell.menus.actions["logbook"].call)
        imgui.same_line()
        widgets.note(self.totals)
        imgui.end_child()

    def _entries(self) -> list[StartEntry]:
        shell = self.shell
        resume = StartEntry(previous.NAME, "Carry on where you left off", self._do(previous.resume))
        best = self.suggestions[0]
        blurb = widgets.elided(f"Next: {best.title}", em(COLUMN_EM - 1))
        first = StartEntry("Drive", blurb, lambda: self._take(best))
        return [
            *[resume] * self.resumable,
            first,
            *shell.menus.start_entries,
            StartEntry("New", "Choose the route, train, time and weather", self._do(new_situation)),
            StartEntry(
                "Load", "A situation or a saved game", lambda: shell.open(LoadDialog(shell))
            ),
            StartEntry("Workshop", WORKSHOP, lambda: shell.open(Workshop(shell))),
        ]

    def _small_buttons(self) -> None:
        gap = imgui.get_style().item_spacing.x
        width = (imgui.get_content_region_avail().x + gap) / len(SMALL_BUTTONS) - gap
        imgui.spacing()
        imgui.push_style_color(imgui.Col_.button, theme.faded(theme.TEXT, 0.06))
        for name in SMALL_BUTTONS:
            action = self.shell.menus.actions[name]
            if widgets.button(action.label, width=width / em()):
                self.shell.later(action.call)
            imgui.same_line()
        imgui.pop_style_color()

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
        if self.shell.panels.hold_the_game:
            return
        dark, mid, clear = (packed(theme.NIGHT, alpha) for alpha in (0.95, 0.86, 0.0))
        edge, end = em(COLUMN_EM + 2), em(COLUMN_EM + 13)
        draw.add_rect_filled_multi_color((0, 0), (edge, size.y), dark, mid, mid, dark)
        draw.add_rect_filled_multi_color((edge, 0), (end, size.y), mid, clear, clear, mid)

    def _cards(self, room: ImVec2) -> None:
        span, gap = room.x - em(COLUMN_EM + 2), em(0.5)
        count = min(max(0, int(span // (em(LEAST_CARD_EM) + gap))), len(self.featured))
        width = min(span / max(count, 1) - gap, em(CARD_EM))
        size = ImVec2(width, width * CARD_SHAPE + em(1.6))
        for index, (name, path) in enumerate(reversed([*self.featured.items()][:count]), 1):
            imgui.set_cursor_pos((room.x + em(1) - index * (size.x + gap), room.y - size.y))
            if self._card(name, size):
                self.shell.game.start(Setup(file=str(path)))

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
        with theme.font(min(1.0, 1.15 * size.x / em(CARD_EM))):
            top_px = (foot + high.y - imgui.get_text_line_height()) // 2
            draw.add_text((round(low.x + em(0.4)), top_px), packed(theme.TEXT), name)
        if imgui.is_item_hovered():
            draw.add_rect(low, high, packed(theme.ACCENT), corner, em(0.12))
        return pressed

    def closed(self) -> None:
        for name in (BACKDROP, *self.featured):
            self.shell.textures.forget(("start", name))


def install(shell: Shell) -> None:
    def follow_game(*_: object) -> None:
        """It lies under everything else for as long as there is no game."""
        screen = shell.panels.find(StartScreen)
        if shell.game.app and screen:
            screen.close()
        elif not (shell.game.app or screen):
            shell.panels.open.insert(0, StartScreen(shell))
        elif screen:  # an import, an editor or the library may have taken away what it suggests
            is_covered = len(shell.panels.open) > 1
            if screen.was_covered and not is_covered:
                screen.refresh()
            screen.was_covered = is_covered

    shell.on(Updating, follow_game)
    shell.on(GameAdopted, follow_game)
