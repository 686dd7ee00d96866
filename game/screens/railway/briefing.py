"""What the job is, and how much of it is done."""

import datetime

import esper
from imgui_bundle import imgui

from components.sessions import Duty, Session
from components.train import Train
from components.world import Clock, Player, Weather
from game.formats.values import format_time
from game.screens.railway.briefing_text import draw_briefing
from game.screens.railway.instructions import players_duty, what_to_do, when
from game.ui import theme, widgets
from game.ui.panels import Panel
from game.ui.theme import em
from systems.core.entities import resource
from systems.train.formation import length_of

MOST_ROWS = 8  # before the list scrolls


class Briefing(Panel):
    title = "Briefing"
    modal = True
    needs_game = True
    size = (40, 0)

    def draw(self) -> None:
        session, clock, train = resource(Session), resource(Clock), resource(Player).train
        widgets.heading(session.name, 1.5)
        day = datetime.date.fromisoformat(clock.date)
        facts = [f"{day:%A} {day.day} {day:%B %Y}", format_time(clock.start_s)]
        facts.append(resource(Weather).name.capitalize())
        if train:
            cars = len(esper.component_for_entity(train, Train).cars)
            length = self.shell.units.text(length_of(train), "m")
            facts.append(f"{session.player}: {cars} car{'s' * (cars > 1)}, {length}")
        widgets.note("  ·  ".join(facts))
        if session.briefing:
            draw_briefing(self.shell, session.briefing, self.shell.units)
        if duty := players_duty():
            widgets.section("Objectives")
            _objectives(duty)
        if widgets.buttons("Carry on" if clock.ticks else "Start driving"):
            self.close()


def _objectives(duty: Duty) -> None:
    row = em() + 2 * imgui.get_style().cell_padding.y
    height = row * min(len(duty.instructions), MOST_ROWS) + 2
    if not imgui.begin_table("objectives", 3, imgui.TableFlags_.scroll_y, (0, height)):
        return
    imgui.table_setup_column("", imgui.TableColumnFlags_.width_fixed, em(0.8))
    imgui.table_setup_column("", imgui.TableColumnFlags_.width_stretch)
    imgui.table_setup_column("", imgui.TableColumnFlags_.width_fixed, em(13))
    for step, instruction in enumerate(duty.instructions):
        colour = theme.MUTED if step < duty.step else theme.TEXT
        mark = "✓" if step < duty.step else "•" * (step == duty.step)
        for cell in (mark, what_to_do(instruction), when(instruction, duty.shift_s)):
            imgui.table_next_column()
            imgui.text_colored(theme.ACCENT if step == duty.step else colour, cell)
    imgui.end_table()
