"""A line of text on a picture, each letter from a font that has it."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from systems.render.fonts import BOLD, FontFile, face_for, face_for_right_to_left


@lru_cache(maxsize=64)
def font(size: float, face: FontFile = BOLD) -> ImageFont.FreeTypeFont:
    # Ours needs no shaping, and without it is drawn alike on every system.
    engine = ImageFont.Layout.BASIC if face == BOLD else None
    return ImageFont.truetype(face.file, max(size, 2), face.number, layout_engine=engine)


def _runs(text: str, size: float) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    text = unicodedata.normalize("NFC", text)
    if face := face_for_right_to_left(text):
        return [(text, font(size, face))]
    runs = groupby(text, face_for)
    return [("".join(letters), font(size, face)) for face, letters in runs]


def text_width(text: str, size: float) -> float:
    return sum(letters.getlength(run) for run, letters in _runs(text, size))


def draw_text(
    picture: Image.Image, at: tuple[float, float], text: str, ink: Any, size: float, anchor: str
) -> None:
    """`anchor` is Pillow's: `l`, `m` or `r`, then `s` for the baseline or `m` for the middle."""
    (x, y), draw, runs = at, ImageDraw.Draw(picture), _runs(text, size)
    if anchor[1] == "m":
        ascent, descent = font(size).getmetrics()
        y += (ascent - descent) // 2
    if len(runs) == 1:
        draw.text((x, y), runs[0][0], ink, runs[0][1], anchor[0] + "s")
        return
    x -= text_width(text, size) * "lmr".index(anchor[0]) / 2
    for run, letters in runs:
        draw.text((x, y), run, ink, letters, "ls")
        x += letters.getlength(run)
