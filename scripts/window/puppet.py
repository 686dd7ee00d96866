"""Runs the game as `globalrail` does, but only for the frames that a test asks for.

Each request from the test has frames to run, and a function to call after them.
ImGui's functions are wrapped to note where each label is drawn. None of this is in the product.
"""

import json
import os
import pickle
import sys
import traceback

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pygame
from imgui_bundle import imgui

from game.cli import main
from game.ui.gui_renderer import GuiRenderer
from game.ui.loop import Loop
from game.ui.window import Window
from scripts.window import probes
from scripts.window.probes import activate, is_running, running, settings
from systems.cab.rooms.drawing import RoomSheet
from systems.core.app import App
from systems.core.phases import Phase

FRAME_S = 0.1  # however long it really takes, so that a busy machine plays the same game
COSTLY = (Phase.SCENERY, Phase.AUDIO, Phase.RENDER, Phase.OVERLAY)
WIDGETS = """button small_button invisible_button image_button checkbox radio_button selectable
    menu_item input_text input_text_with_hint input_text_multiline input_int input_float
    input_double slider_float slider_int drag_float drag_int color_edit3 combo collapsing_header
    tree_node tree_node_ex begin_tab_item text_link"""
TEXTS = "text text_unformatted text_wrapped text_disabled bullet_text separator_text text_colored"
drawing, written = [], []


def note(label, box=None):
    low, high = box or (imgui.get_item_rect_min(), imgui.get_item_rect_max())
    shown, _, hidden = label.partition("##")
    window = imgui.internal.get_current_window_read()
    clip = window.clip_rect
    left, top = max(low[0], clip.min.x), max(low[1], clip.min.y)
    right, bottom = min(high[0], clip.max.x), min(high[1], clip.max.y)
    if not window.hidden and left < right and top < bottom:
        stable = label.partition("###")[2]
        for name in dict.fromkeys(filter(None, (shown or hidden, stable))):
            box = [left, top, right, bottom]
            drawing.append((name.replace("\u200b", ""), box, window.root_window.name))


def watch_widget(real):
    def watched(label, *arguments, **options):
        result = real(label, *arguments, **options)
        note(label)
        return result

    return watched


def watch_opener(real, combo):
    """An open menu or list has become the current window, so its place is worked out before."""

    def watched(label, *arguments, **options):
        at, height = imgui.get_cursor_screen_pos(), imgui.get_frame_height()
        width = height * 2 if combo else imgui.calc_text_size(label, True).x
        note(label, ((at.x, at.y), (at.x + width, at.y + height)))
        if combo:
            written.append(arguments[0])
        return real(label, *arguments, **options)

    return watched


def watch_text(real):
    def watched(*arguments, **options):
        written.extend(argument for argument in arguments if isinstance(argument, str))
        return real(*arguments, **options)

    return watched


class Puppet:
    """Takes the place of the window's own loop. Pixels cost most, so most frames have none."""

    def __init__(self, requests, answers, every):
        self.requests, self.answers, self.every = requests, answers, every
        self.loop, self.pictured, self.sparing = None, True, False
        real_frame, real_schedule = App.frame, App._schedule

        def frame(app, step):
            self.sparing = not self.pictured and app is probes.app()
            if self.sparing:
                cheap = [s for s in real_schedule(app, False) if s.phase not in COSTLY]
                app._schedule = lambda ticks: cheap
            try:
                real_frame(app, step)
            finally:
                self.sparing = False
                vars(app).pop("_schedule", None)

        App.frame = frame
        self.paint_the_cab_only_in_pictures()
        GuiRenderer.render = self.only_in_pictures(GuiRenderer.render)
        Window.clear = self.only_in_pictures(Window.clear)
        Window.flip = self.only_in_pictures(Window.flip)
        Loop._is_quiet = lambda loop: False  # or a frame might note no labels
        Loop.run = lambda loop: self.run(loop)

    def paint_the_cab_only_in_pictures(self):
        """Its sheet is kept from frame to frame, so after a miss it is painted whole."""
        real_process, real_paint = RoomSheet.process, RoomSheet._paint

        def process(sheet, step):
            if self.pictured and vars(sheet).pop("missed", False):
                sheet._drawn = None
            real_process(sheet, step)

        def paint(sheet, *arguments, **options):
            if not self.sparing:
                real_paint(sheet, *arguments, **options)
            else:
                sheet.missed = True

        RoomSheet.process, RoomSheet._paint = process, paint

    def only_in_pictures(self, real):
        return lambda *arguments: real(*arguments) if self.pictured else None

    def run(self, loop):
        self.loop = running.loop = loop
        running.frame, running.first_settings = lambda: self.frame(False), settings()
        while is_running():
            if not self.requests.peek():
                os._exit(1)  # the test has gone
            print(self.answer(**pickle.load(self.requests)), file=self.answers, flush=True)

    def answer(self, call, frames=1, settle=False, picture=False):
        if settle:
            pygame.scrap.has_text()  # a round trip to X, after which all its events have come
            self.frame(picture)
            # ImGui takes one press or release in a frame.
            while imgui.get_current_context().input_events_queue.size() and self.frame(picture):
                pass
        for _ in range(frames):
            self.frame(picture)
        activate()
        try:
            return json.dumps({"value": pickle.loads(call)()}, default=str)
        except Exception:
            return json.dumps({"error": traceback.format_exc()})

    def frame(self, picture):
        """False if the window is drawing nothing."""
        loop = self.loop
        if is_running():
            self.pictured = picture or (self.every and loop.frames % self.every == 0)
            drawing.clear()
            written.clear()
            loop.frame(FRAME_S)
            running.widgets[:], running.texts[:] = drawing, written
        return is_running() and not probes.window().minimised


def play(asked, told):
    for name in WIDGETS.split():
        setattr(imgui, name, watch_widget(getattr(imgui, name)))
    for name in TEXTS.split():
        setattr(imgui, name, watch_text(getattr(imgui, name)))
    imgui.begin_menu = watch_opener(imgui.begin_menu, combo=False)
    imgui.begin_combo = watch_opener(imgui.begin_combo, combo=True)
    imgui.ImDrawList.add_text = watch_text(imgui.ImDrawList.add_text)
    pipes = os.fdopen(asked, "rb"), os.fdopen(told, "w")
    Puppet(*pipes, every=int(os.environ["PICTURE_EVERY"]))
    main()


if __name__ == "__main__":
    play(int(sys.argv.pop(1)), int(sys.argv.pop(1)))
