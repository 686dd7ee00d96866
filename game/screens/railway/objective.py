"""The card that says what to do next, how far off it is, and how the time stands."""

import math

import esper
from imgui_bundle import ImVec4

from components.railway import Movement
from components.sessions import Duty
from components.world import Clock, Player
from game.screens.displays import track_monitor
from game.screens.displays.sketch import RIGHT, Sketch
from game.screens.displays.sketch_card import SketchCard
from game.screens.railway.advice import Advice, advice
from game.screens.railway.instructions import by_track, players_duty, what_to_do, when
from game.ui import theme
from game.ui.cards import CardRank
from game.ui.shell import Shell
from game.ui.units import Units
from systems.core.entities import resource
from systems.signalling.centre import current_centre
from systems.traffic.duties import booked_s, departure_s, goal_in_hand, to_mark_m
from systems.traffic.loading import SLOW_BEFORE_M, to_plant_m
from systems.traffic.scoring import LATE_S, minutes

WIDTH = track_monitor.WIDTH
_LEFT, _RIGHT, _SMALL = 0.7, WIDTH - 0.7, 0.85
NEAR_M = 1000.0


class ObjectiveCard:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._card = SketchCard("objective", (1, 0), CardRank.TASK, self._fill, 0.19)

    def draw(self) -> None:
        shell = self.shell
        if "hud" in shell.settings.displays:
            occasion = id(shell.game.app), shell.window.size, id(shell.settings)
            self._card.draw(shell.cards, occasion)

    def _fill(self, sketch: Sketch) -> None:
        shell, duty = self.shell, players_duty()
        duty = duty if duty and duty.step < len(duty.instructions) else None
        train = resource(Player).train
        notes = list(advice(shell, train, duty)) if train else []
        y = _draw_duty(sketch, duty, shell.units) if duty else 0.35
        for words, colour, command in (*notes, *_then(duty)):
            key = shell.bindings.key_text(command) if command else ""
            y += 0.15 * bool(key)
            room = _RIGHT - _LEFT - (sketch.key(_RIGHT, y - 0.08, key) + 0.3 if key else 0)
            y += sketch.text(_LEFT, y, words, colour, _SMALL, wrap=room).y + 0.15 * bool(key)
        if duty or notes:
            sketch.card(WIDTH, y + 0.35)


def _then(duty: Duty | None) -> list[Advice]:
    listed = duty.instructions[duty.step + 1 : duty.step + 2] if duty else ()
    following = (what_to_do(by_track(instruction)) for instruction in listed)
    return [(f"Then {words[0].lower()}{words[1:]}", theme.MUTED, "") for words in following]


def _draw_duty(sketch: Sketch, duty: Duty, units: Units) -> float:
    """Returns how far down it reaches."""
    instruction, movement = duty.instructions[duty.step], esper.try_component(duty.train, Movement)
    distance = _distance(duty, movement, units) if movement else ""
    room = _RIGHT - _LEFT - 0.4
    room -= sketch.text(_RIGHT, 0.35, distance, theme.TEXT, bold=True, align=RIGHT).x
    y = 0.35
    y += sketch.text(
        _LEFT, y, what_to_do(by_track(instruction)), theme.ACCENT, bold=True, wrap=room
    ).y
    booked, (standing, colour) = when(instruction, duty.shift_s), _standing(duty)
    if duty.arrived_s is not None:
        booked = ""
    if booked or standing:
        sketch.text(
            _LEFT, y, booked.capitalize() or standing, theme.TEXT if booked else colour, _SMALL
        )
        y += sketch.text(_RIGHT, y, standing * bool(booked) or " ", colour, _SMALL, align=RIGHT).y
    return y


def _distance(duty: Duty, movement: Movement, units: Units) -> str:
    line, goal = current_centre(), goal_in_hand(duty, movement)
    if line is None or goal is None or not goal.marks or duty.arrived_s is not None:
        return ""
    short_m = to_mark_m(line.dispatcher.paths, movement, goal)
    if not math.isfinite(short_m):
        return ""
    if duty.instructions[duty.step].creep_mps:  # to the plant, and then until the rear is past it
        plant_m = to_plant_m(short_m, movement.length_m) + SLOW_BEFORE_M
        short_m = plant_m if plant_m > 0 else short_m
    far = units.text(abs(short_m), *(("m", 0) if abs(short_m) < NEAR_M else ("km", 1)))
    if goal.direction != movement.direction:
        return f"{far} behind"
    return f"{far} past" if short_m < -0.5 else far


def _standing(duty: Duty) -> tuple[str, ImVec4]:
    now_s = resource(Clock).time_s
    if duty.arrived_s is not None:
        wait_s = departure_s(duty) - now_s
        return f"Right away in {minutes(wait_s)}" * (wait_s > 0), theme.INFO
    due_s = booked_s(duty, duty.instructions[duty.step])
    if due_s is None:
        return "", theme.MUTED
    if due_s >= now_s + 3600:
        return "in {} h {:02} min".format(*divmod(int(due_s - now_s) // 60, 60)), theme.MUTED
    if due_s >= now_s:
        return f"in {minutes(due_s - now_s)}", theme.MUTED
    return f"{minutes(now_s - due_s)} late", theme.WARNING if now_s - due_s > LATE_S else theme.TEXT
