"""The HUD's cards, the status line, and the game's notices."""

from collections.abc import Callable

from imgui_bundle import imgui

from components.route import Route
from components.world import Clock, Notice, Outcome, Player, Recording
from game.formats.values import format_time
from game.screens.displays import handles, track_monitor
from game.screens.displays.accident import TITLES as ACCIDENTS
from game.screens.displays.sketch import CENTRE, RIGHT, Redrawn, Sketch
from game.screens.displays.sketch_card import SketchCard
from game.screens.named_places import nearest_name, post_of
from game.screens.pause import PauseMenu
from game.ui import theme, widgets
from game.ui.arranging import ITEM, TRACK
from game.ui.cards import CardRank
from game.ui.events import GameAdopted
from game.ui.messages import Messages
from game.ui.shell import Shell
from game.ui.theme import em
from game.ui.units import Units
from systems.core.entities import resource
from systems.core.models import player_cab
from systems.train.formation import end_of

PAUSED_EM = (9.0, 2.9)
LINE_LETTERS = 22  # in the menu bar, where more would leave no room for the credit
FAINT = theme.faded(theme.MUTED, 0.75)
GRAVE_NOTICES = {
    "derailed",
    "collided",
    "coupler broke",
    "buffer stop",
    "stalled",
    "trailed points",
    "stall trip",
}


class Hud:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        # The periods differ, so that the cards are seldom worked out in the same frame.
        self._handles = SketchCard("hud", (0, 0), CardRank.HUD, self._draw_handles, 0.15)
        self._reasons = SketchCard("reasons", (0, 0), CardRank.HINT, self._draw_reasons, 0.53)
        self._monitor = SketchCard("monitor", (1, 0), CardRank.MONITOR, self._draw_monitor, 0.31)
        self._status = Redrawn(self._sketch_status, 0.23)
        self._status_left = 0.0

    @property
    def units(self) -> Units:
        return self.shell.units

    def _occasion(self) -> tuple[object, ...]:
        """What makes a card stale at once."""
        shell = self.shell
        inputs = len(resource(Recording).inputs)
        return (
            id(shell.game.app),
            shell.window.size,
            id(shell.settings),
            shell.game.pacer.paused,
            inputs,
        )

    def draw(self) -> None:
        cards, occasion = self.shell.cards, self._occasion()
        settings = self.shell.settings
        if resource(Player).train:
            if "hud" in settings.displays:
                self._handles.draw(cards, occasion)
                if settings.hints and not resource(Outcome).ended:
                    self._reasons.draw(cards, occasion)
            if "track monitor" in settings.displays:
                self._monitor.draw(cards, occasion)
        if self.shell.game.pacer.paused and not self.shell.panels.find(PauseMenu):
            self._draw_paused()

    def draw_status(self) -> None:
        shell = self.shell
        if shell.trials.current and widgets.button(shell.trials.current.back, primary=True):
            shell.later(shell.trials.end)
        if shell.game.app and not shell.panels.screen:
            self._status_left = imgui.get_cursor_screen_pos().x
            self._status.draw(imgui.get_window_draw_list(), self._occasion())

    def _draw_handles(self, sketch: Sketch) -> None:
        if (app := self.shell.game.app) and (cab := player_cab()):
            handles.draw_handles(sketch, app, cab, self.units)

    def _draw_reasons(self, sketch: Sketch) -> None:
        if (app := self.shell.game.app) and (cab := player_cab()) and not app.read("auto_drive"):
            handles.draw_reasons(sketch, app, cab, self.shell.bindings.key_text)

    def _draw_monitor(self, sketch: Sketch) -> None:
        track_monitor.draw_monitor(sketch, resource(Player).train, self.units)

    def _sketch_status(self) -> Sketch:
        """From the right, for as long as there is room."""
        width, train, rate = (
            self.shell.window.size[0],
            resource(Player).train,
            self.shell.game.pacer.rate,
        )
        parts = [(format_time(resource(Clock).time_s, seconds=True), theme.TEXT)]
        if rate != 1:
            parts.append((f"×{rate:g}", theme.ACCENT))
        if train:
            route, front = resource(Route), end_of(train)
            parts.append((post_of(route, front, self.units, letters=LINE_LETTERS), theme.TEXT))
            parts.append((nearest_name(route, front), theme.MUTED))
        if credit := resource(Route).credit:
            parts.append((credit, FAINT))
        sketch, x = Sketch((width, 0)), -0.8
        needed = sum(sketch.measure(words, bold=True).x + 1.1 for words, _ in parts)
        if credit and width - em(needed) < self._status_left:  # a licence asks for it
            parts = [part for part in parts if part[1] is not theme.MUTED]
        for words, colour in parts:
            bold = colour is not theme.MUTED and colour is not FAINT
            if width + em(x - sketch.measure(words, bold=bold).x) > self._status_left:
                x -= sketch.text(x, 0.26, words, colour, bold=bold, align=RIGHT).x + 1.1
        return sketch

    def _draw_paused(self) -> None:
        size, cards = (em(PAUSED_EM[0]), em(PAUSED_EM[1])), self.shell.cards
        box = cards.passing(size, (0.5, 0.2), TRACK) or cards.passing(size, (0.5, 0.2), ITEM)
        assert box
        key = self.shell.bindings.key_text("pause") or "Drive > Pause"
        sketch = Sketch(box[:2])
        sketch.card(*PAUSED_EM)
        sketch.text(4.5, 0.3, "Paused", theme.TEXT, 1.3, bold=True, align=CENTRE)
        sketch.text(4.5, 1.65, f"{key} to carry on", theme.MUTED, 0.85, align=CENTRE)
        sketch.replay(imgui.get_background_draw_list())


def notices_of(messages: Messages) -> Callable[[GameAdopted], None]:
    """What makes a game's notices into toasts: those about the player's train, or about none."""

    def tell(notice: Notice) -> None:
        has_card = notice.kind in ACCIDENTS and notice.text == resource(Outcome).why
        if notice.train in (0, resource(Player).train) and not has_card:
            messages.toast(
                notice.text, theme.DANGER if notice.kind in GRAVE_NOTICES else theme.INFO
            )

    return lambda event: event.app.on(Notice, tell)
