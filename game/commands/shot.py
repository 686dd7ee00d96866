"""`globalrail shot`: a picture of the game, with no display needed."""

import io
import math
import re
from pathlib import Path

import click

from components.problems import Problems
from components.route import Route
from components.view import CAMERAS, QUALITIES, Camera, Display
from game.commands._options import Parsed, drive_options, setup_options
from game.commands._outputs import check_drive_outputs
from game.content.signal_systems import is_imperial
from game.formats.text import write_atomic
from game.play.headless import drive
from game.play.launch import launch
from game.play.setup import Setup
from game.play.worlds import add_picture
from game.ui.offscreen import offscreen_context, read_picture
from systems.core.entities import resource
from systems.core.phases import Frame

MAX_SIDE = 8192
SETTLING_FRAMES = 3


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})\s*[x×]\s*(\d{1,9})", text.lower())
    if not match or not all(64 <= int(side) <= MAX_SIDE for side in match.groups()):
        raise ValueError(f"give a size such as 1280x720, each side from 64 to {MAX_SIDE}")
    return int(match[1]), int(match[2])


def parse_look(text: str) -> tuple[float, float]:
    number = r"\s*([+-]?\d{1,9}(?:\.\d*)?)\s*"
    match = re.fullmatch(f"{number},{number}", text)
    if not match or abs(float(match[1])) > 360 or abs(float(match[2])) > 85:
        raise ValueError("give degrees to the right, up to 360, and upward, up to 85: 90,-10")
    return float(match[1]), float(match[2])


@click.command("shot")
@setup_options
@drive_options
@click.option("--out", type=Path, required=True, metavar="FILE.png")
@click.option("--camera", type=click.Choice([*CAMERAS, "outside"], False), default="cab")
@click.option(
    "--look", type=Parsed("YAW,PITCH", parse_look), default="0,0", help="Degrees right and up."
)
@click.option("--flat", is_flag=True, help="The stock cab as a picture, in place of 3D.")
@click.option("--size", type=Parsed("WxH", parse_size), default="1280x720")
@click.option("--quality", type=click.Choice(QUALITIES, False), default="high")
def command(
    setup: Setup,
    driver: str,
    duration_s: float | None,
    out: Path,
    camera: str,
    look: tuple[float, float],
    flat: bool,
    size: tuple[int, int],
    quality: str,
) -> None:
    """Save a picture of the game; it needs no display."""
    check_drive_outputs({"--out": out}, setup, driver)
    app = launch(setup)
    context = offscreen_context()
    if driver or duration_s:
        drive(app, driver, duration_s)
    target = context.simple_framebuffer(size)
    resource(Camera).mode = "chase" if camera == "outside" else camera
    resource(Camera).look_yaw_rad = math.remainder(-math.radians(look[0]), math.tau)
    resource(Camera).look_pitch_rad, resource(Display).flat_cabs = math.radians(look[1]), flat
    resource(Display).imperial = is_imperial(app.content, resource(Route))
    add_picture(app, context, target, size, quality)
    for _ in range(SETTLING_FRAMES):
        app.frame(Frame(1.0, 0.0, 1.0))
    if camera == "passenger" and resource(Camera).mode != camera:
        raise click.ClickException("--camera passenger: this train has no seats for passengers")
    encoded = io.BytesIO()
    read_picture(target).save(
        encoded, "JPEG" if out.suffix.lower() in (".jpg", ".jpeg") else "PNG", quality=90
    )
    write_atomic(out, encoded.getvalue())
    for problems in resource(Problems).by_source.values():
        click.echo("\n".join(map(str, problems)), err=True)
    click.echo(out)
