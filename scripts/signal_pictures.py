"""Takes the picture of docs/playing/signals.md: each system's junction signal, by day and night."""

import math
from pathlib import Path

from PIL import Image

from components.view import Camera
from game.play.launch import launch
from game.play.setup import Setup
from game.play.worlds import add_picture
from game.ui.offscreen import offscreen_context, read_picture
from systems.core.entities import resource
from systems.core.phases import Frame

PICTURE = Path(__file__).resolve().parents[1] / "docs/pictures/signals.webp"
CELL, HOURS = (320, 300), (11, 23)
SHORT_KM, AHEAD_M, ZOOM = 0.026, 4.0, 1.8
# A route, the post of its signal, the loop beyond it, and how far to turn towards it
SIGNALS = (
    ("school-british", 3.85, "Mill Lane", 0.07),
    ("school-semaphore", 2.05, "Long Meadow", 0.09),
    ("school-german", 2.35, "Birkenau", -0.07),
    ("school-american", 3.05, "Cedar", -0.07),
)


def take(context, hour, route, km, loop, yaw_rad):
    to_place = f"{loop} loop" if hour == HOURS[0] else ""  # by night it goes straight on
    setup = Setup(
        route=route, train="light-engine", km=km - SHORT_KM, to_place=to_place, time_s=hour * 3600,
        date="2024-08-12",
    )  # fmt: skip
    app, size = launch(setup), (2 * CELL[0], 2 * CELL[1])
    target = context.simple_framebuffer(size)
    app.tick(400)  # for the points to move, and the signal to clear
    add_picture(app, context, target, size, "medium")
    app.frame(Frame(1.0, 0.0, 1.0))
    camera = resource(Camera)
    (x, y, z), heading = camera.eye, camera.yaw_rad
    camera.mode = "free"
    app.frame(Frame(1.0, 0.0, 1.0))
    camera.eye = x + AHEAD_M * math.cos(heading), y + AHEAD_M * math.sin(heading), z
    camera.look_yaw_rad, camera.look_pitch_rad, camera.zoom = yaw_rad, 0.05, ZOOM
    app.frame(Frame(1.0, 0.0, 1.0))
    picture = read_picture(target).resize(CELL, Image.Resampling.LANCZOS)
    app.close()
    return picture


def main():
    context = offscreen_context()
    sheet = Image.new("RGB", (CELL[0] * len(SIGNALS), CELL[1] * len(HOURS)))
    for row, hour in enumerate(HOURS):
        for column, signal in enumerate(SIGNALS):
            sheet.paste(take(context, hour, *signal), (column * CELL[0], row * CELL[1]))
    sheet.save(PICTURE, quality=80)


if __name__ == "__main__":
    main()
