"""Runs the game as `globalrail` does, and between frames answers a test's questions about it.

Each line from the test is a Python expression; each answer is a line of JSON. ImGui's functions
are wrapped to note where each label is drawn. None of this is in the product.
"""

import itertools
import json
import os
import select
import sys
import traceback

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import esper
import pygame
from imgui_bundle import imgui

from game.cli import main
from game.shell.loop import Loop
from systems.core.app import App
from systems.core.entities import resource

WIDGETS = """button small_button invisible_button image_button checkbox radio_button selectable
    menu_item input_text input_text_with_hint input_text_multiline input_int input_float
    input_double slider_float slider_int drag_float drag_int color_edit3 combo collapsing_header
    tree_node tree_node_ex begin_tab_item text_link"""
TEXTS = "text text_unformatted text_wrapped text_disabled bullet_text separator_text text_colored"
drawing, drawn, texts, written = [], [], [], []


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


def names(loop):
    shell = loop.shell
    shell.activate()
    components = {
        name: kind
        for module_name, module in list(sys.modules.items())
        if module_name.startswith("components.")
        for name, kind in vars(module).items()
        if isinstance(kind, type)
    }
    return components | {
        "shell": shell,
        "app": shell.app,
        "loop": loop,
        "esper": esper,
        "pygame": pygame,
        "imgui": imgui,
        "resource": resource,
        "widgets": drawn,
        "texts": texts,
        "module": lambda name: __import__(name, fromlist=["*"]),
    }


def draw_seldom(every):
    real_frame, count = App.frame, itertools.count()
    App.frame = lambda app, frame: next(count) % every or real_frame(app, frame)


def serve(questions, answers):
    real_frame = Loop.frame

    def frame(loop, *arguments):
        drawing.clear()
        written.clear()
        real_frame(loop, *arguments)
        drawn[:], texts[:] = drawing, written
        # Waiting for the test keeps an idle window from using a whole core.
        if select.select([questions], [], [], 0.1)[0]:
            question = questions.readline()
            if not question:
                os._exit(1)  # the test has gone
            try:
                answer = json.dumps({"value": eval(json.loads(question), names(loop))}, default=str)
            except Exception:
                answer = json.dumps({"error": traceback.format_exc()})
            print(answer, file=answers, flush=True)

    Loop.frame = frame


if __name__ == "__main__":
    for name in WIDGETS.split():
        setattr(imgui, name, watch_widget(getattr(imgui, name)))
    for name in TEXTS.split():
        setattr(imgui, name, watch_text(getattr(imgui, name)))
    imgui.begin_menu = watch_opener(imgui.begin_menu, combo=False)
    imgui.begin_combo = watch_opener(imgui.begin_combo, combo=True)
    imgui.ImDrawList.add_text = watch_text(imgui.ImDrawList.add_text)
    draw_seldom(int(os.environ["PICTURE_EVERY"]))
    serve(os.fdopen(int(sys.argv.pop(1))), os.fdopen(int(sys.argv.pop(1)), "w"))
    main()
