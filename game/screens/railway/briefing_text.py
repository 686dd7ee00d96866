"""A briefing's words: in paragraphs, with the player's own keys and units."""

import re
from functools import partial

from imgui_bundle import imgui

from game.formats.lessons import KEY_MARK
from game.formats.values import parse_number
from game.ui import widgets
from game.ui.shell import Shell
from game.ui.theme import em
from game.ui.units import Units

_FIGURE = re.compile(r"\d{1,6}(\.\d{1,2})? (km/h|km|m|t)")


def draw_briefing(shell: Shell, briefing: str, units: Units) -> None:
    for paragraph in briefing.split(" | "):
        words = KEY_MARK.sub(partial(_filled, shell, units), paragraph)
        (widgets.marked_text if "`" in words and words != paragraph else widgets.text)(words)
        imgui.dummy((0, em(0.05)))


def _filled(shell: Shell, units: Units, mark: re.Match[str]) -> str:
    """Braces round anything else are the author's own."""
    if figure := _FIGURE.fullmatch(mark[1]):
        value, unit = parse_number(mark[1], figure[2]), figure[2]
        return units.text(value, unit, bool(figure[1]) + 0)
    key = shell.bindings.key_text(mark[1])
    return f"`{key}`" if key else "no key" if mark[1] in shell.bindings.commands else mark[0]
