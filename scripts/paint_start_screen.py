"""Renders the start screen's pictures from the game: its backdrop, and one for each situation."""

import io

from components.view import Camera
from game.formats.text import write_atomic
from game.launch import launch
from game.offscreen import offscreen_context, read_picture
from game.screens.start import BACKDROP, PICTURES, featured_situations
from game.setup import Setup
from game.worlds import add_picture
from systems.core.entities import resource
from systems.core.phases import Frame

BACKDROP_SIZE, CARD_SIZE = (1920, 1080), (640, 360)
BACKDROP_SCENE = Setup(
    route="gladstone-moura", train="coal-loaded", km=91.4, heading=-1, time_s=16.4 * 3600
)
# The backdrop's train stands to the right of the menu, and above the cards.
BACKDROP_VIEW = {"mode": "trackside", "look_yaw_rad": 0.1, "look_pitch_rad": 0.0, "zoom": 1.9}
CARD_VIEW = {"mode": "chase", "zoom": 1.7}
SETTLING_FRAMES = 3


def paint(context, name, setup, size, view):
    app, target = launch(setup), context.simple_framebuffer(size)
    app.tick(40)  # for the exhaust to rise
    vars(resource(Camera)).update(view)
    add_picture(app, context, target, size, "high")
    for _ in range(SETTLING_FRAMES):
        app.frame(Frame(1.0, 1.0, 1.0))
    encoded = io.BytesIO()
    read_picture(target).save(encoded, "JPEG", quality=86, optimize=True)
    write_atomic(PICTURES / f"{name}.jpg", encoded.getvalue())
    app.close()


def main():
    context = offscreen_context()
    paint(context, BACKDROP, BACKDROP_SCENE, BACKDROP_SIZE, BACKDROP_VIEW)
    for path in featured_situations():
        paint(context, path.stem, Setup(file=str(path)), CARD_SIZE, CARD_VIEW)


if __name__ == "__main__":
    main()
