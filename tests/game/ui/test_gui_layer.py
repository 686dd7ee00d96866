import numpy as np
import pytest
from imgui_bundle import imgui

from game.ui.gui_layer import GuiLayer
from game.ui.gui_renderer import GuiRenderer
from game.ui.offscreen import offscreen_context, read_picture

SIZE = (200, 120)


@pytest.fixture
def renderer():
    before, context = imgui.get_current_context(), imgui.create_context()
    imgui.set_current_context(context)
    imgui.get_io().set_ini_filename("")
    imgui.get_io().display_size = imgui.ImVec2(*SIZE)
    yield GuiRenderer(offscreen_context())
    imgui.destroy_context(context)
    if before:
        imgui.set_current_context(before)


def lay_out_card(renderer, x):
    imgui.new_frame()
    shapes = imgui.get_background_draw_list()
    shapes.add_rect_filled((x, 21), (x + 70, 67), 0xC0302010, 6)
    shapes.add_text((x + 5, 30), 0xFF40C0FF, "75 km/h")
    imgui.render()
    renderer.take(imgui.get_draw_data(), SIZE)


def over_sky(renderer, draw):
    target = renderer.context.simple_framebuffer(SIZE)
    target.use()
    target.clear(0.4, 0.6, 0.9, 1.0)
    draw(target)
    return np.asarray(read_picture(target), int)


def test_the_kept_picture_looks_like_each_layout_wherever_its_card_lies(renderer):
    layer = GuiLayer(renderer)
    for x in (-20, 35, 150):
        lay_out_card(renderer, x)
        layer.paint(SIZE)
        kept, drawn = (
            over_sky(renderer, lambda _: layer.show()),
            over_sky(renderer, renderer.render),
        )
        assert np.abs(kept - drawn).max() <= 3
        assert drawn[60, max(x, 0) + 10, 2] < 120


def test_a_forgotten_picture_is_not_shown(renderer):
    layer = GuiLayer(renderer)
    lay_out_card(renderer, 10)
    layer.paint(SIZE)
    layer.forget()
    assert not layer.show()
