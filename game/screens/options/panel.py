"""The Options window. Every change takes effect, and is saved, as it is made."""

from dataclasses import fields, replace
from typing import Any

from imgui_bundle import imgui

from components.fields import info_of
from components.freight import GroundWork
from components.view import QUALITIES
from components.world import RAIL_STATES, Player, Weather
from game.screens.options.keys import KeysPage
from game.ui import widgets
from game.ui.auto_quality import AutoQuality
from game.ui.input.looking import use_camera
from game.ui.panels import Panel
from game.ui.settings import Settings
from game.ui.shell import Shell
from systems.core.entities import resource
from systems.weather.presets import WEATHERS

FRAME_LIMITS = (20, 30, 60, 120, 144, 240)
TEXT_SIZES = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5)
UNITS = {None: "As the route", False: "Metric", True: "Imperial"}
_INFO = {field.name: info_of(field) for field in fields(Settings)}


class Options(Panel):
    title = "Options"
    size = (38, 28)
    pauses = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.keys = KeysPage(shell)
        self._before_drag: Settings | None = None

    def draw(self) -> None:
        pages = {
            "Display": self._display,
            "Sound": self._sound,
            "Driving": self._driving,
            "Keys": self.keys.draw,
            **self.shell.menus.options_pages,
        }
        if imgui.begin_tab_bar("pages"):
            for name, page in pages.items():
                if imgui.begin_tab_item(name)[0]:
                    imgui.spacing()
                    imgui.begin_child("page", (0, -widgets.buttons_height()))
                    page()
                    imgui.end_child()
                    imgui.end_tab_item()
            imgui.end_tab_bar()
        if widgets.buttons("Done", enter=False):
            self.close()

    def closed(self) -> None:
        self.shell.bindings.capture = None

    def _display(self) -> None:
        widgets.section("The view")
        self._quality()
        if self._slider("Zoom", "zoom") and self.shell.game.app:
            use_camera(self.shell)
        self._choice("Cabs", "flat_cabs", {False: "3D", True: "Flat"})
        self._choice("Frame limit", "frame_limit", {n: f"{n} a second" for n in FRAME_LIMITS})
        self._tick("Full screen", "full_screen")
        widgets.section("Menus and displays")
        self._choice("Text size", "text_size", {size: f"{size:.0%}" for size in TEXT_SIZES})
        self._choice("Units", "imperial", UNITS)
        self._tick("Hints", "hints")

    def _quality(self) -> None:
        shell, chosen = self.shell, self.shell.settings.quality
        found = "" if chosen else shell.auto_quality.found
        names = {"": f"Automatic ({found})" if found else "Automatic"}
        self._choice("Quality", "quality", names | {name: name.capitalize() for name in QUALITIES})
        if chosen and not shell.settings.quality:
            shell.auto_quality = AutoQuality()
            shell.change_settings(timed_quality="")
        widgets.note(f"Drawn by {shell.context.info['GL_RENDERER']}")

    def _sound(self) -> None:
        self._tick("Sound on", "sound")
        self._slider("Volume", "volume")

    def _driving(self) -> None:
        shell = self.shell
        widgets.section("Safety")
        on = resource(Player).vigilance if shell.game.app else shell.settings.vigilance
        changed, on = imgui.checkbox(widgets.field("Vigilance", _INFO["vigilance"].help), on)
        if changed:
            shell.change_settings(vigilance=on)
            shell.game.do("vigilance", on)
        on = resource(Player).own_doors if shell.game.app else shell.settings.own_doors
        changed, on = imgui.checkbox(widgets.field("Work the doors", _INFO["own_doors"].help), on)
        if changed:
            shell.change_settings(own_doors=on)
            shell.game.do("own doors", on)
        on = resource(GroundWork).by_hand if shell.game.app else shell.settings.ground_work
        changed, on = imgui.checkbox(widgets.field("Ground work", _INFO["ground_work"].help), on)
        if changed:
            shell.change_settings(ground_work=on)
            shell.game.do("ground work", on)
        widgets.section("This drive")
        if not shell.game.app:
            widgets.note("The weather and the rail can be changed here once you are driving.")
            return
        weather = resource(Weather)
        for label, command, now, names in (
            ("Weather", "weather", weather.name, WEATHERS),
            ("Rail condition", "rail", weather.rail, RAIL_STATES),
        ):
            chosen = widgets.choice(widgets.field(label), now, {n: n.capitalize() for n in names})
            if chosen != now:
                shell.game.do(command, chosen)
        widgets.note("The weather sets the rail; choose the rail afterwards to differ from it.")

    def _tick(self, label: str, name: str) -> None:
        now = getattr(self.shell.settings, name)
        _, on = imgui.checkbox(widgets.field(label, _INFO[name].help), now)
        self.shell.change_settings(**{name: on})

    def _choice(self, label: str, name: str, names: dict[Any, str]) -> None:
        now = getattr(self.shell.settings, name)
        now = round(now, 2) if isinstance(now, float) else now
        chosen = widgets.choice(widgets.field(label), now, names)
        if chosen != now:
            self.shell.change_settings(**{name: chosen})

    def _slider(self, label: str, name: str) -> bool:
        """A percentage. It is heard or seen while it is dragged, and saved when it is let go."""
        shell, info = self.shell, _INFO[name]
        now, limits = round(getattr(shell.settings, name) * 100), (int(info.low), int(info.high))
        clamped = imgui.SliderFlags_.always_clamp
        changed, percent = imgui.slider_int(widgets.field(label), now, *limits, "%d%%", clamped)
        change: dict[str, Any] = {name: percent / 100}
        if changed:
            self._before_drag = self._before_drag or shell.settings
            shell.settings = replace(shell.settings, **change)
        if imgui.is_item_deactivated() and self._before_drag:
            shell.settings, self._before_drag = self._before_drag, None
            shell.change_settings(**change)
        return changed
