"""Our typeface, and the system's fonts for the letters that it lacks."""

import os
import subprocess
import sys
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from systems.core.content import STOCK


class FontFile(NamedTuple):
    file: Path
    number: int = 0  # within a collection


REGULAR = FontFile(STOCK / "fonts" / "IBMPlexSans-Regular.ttf")
BOLD = FontFile(STOCK / "fonts" / "IBMPlexSans-SemiBold.ttf")
# These come with every edition of Windows 10 and 11, and of macOS.
WINDOWS_FONTS = (
    "segoeui.ttf", "YuGothM.ttc", "msgothic.ttc", "msyh.ttc", "msjh.ttc", "malgun.ttf",
    "LeelawUI.ttf", "Nirmala.ttf", "Nirmala.ttc", "ebrima.ttf", "mmrtext.ttf", "seguisym.ttf",
)  # fmt: skip
MAC_FONTS = (
    "ヒラギノ角ゴシック W4.ttc", "ヒラギノ角ゴシック W3.ttc", "Hiragino Sans GB.ttc",
    "AppleSDGothicNeo.ttc", "Supplemental/Arial Unicode.ttf",
)  # fmt: skip
_OUTLINE_SUFFIXES = (".ttf", ".ttc", ".otf", ".otc")
_NO_LETTER = "\uffff"


@cache
def system_faces() -> tuple[FontFile, ...]:
    """In the order to try them."""
    if sys.platform == "win32":
        folder = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
        faces = [FontFile(folder / name) for name in WINDOWS_FONTS]
    elif sys.platform == "darwin":
        faces = [FontFile(Path("/System/Library/Fonts", name)) for name in MAC_FONTS]
    else:
        faces = _ask_fontconfig()
    return tuple(face for face in faces if os.access(face.file, os.R_OK))


def _ask_fontconfig() -> list[FontFile]:
    """It lists only the fonts that add letters to those before them."""
    command = ["fc-match", "--sort", "--format", "%{color} %{index} %{file}\n", "sans-serif"]
    try:
        listing = subprocess.run(command, capture_output=True, check=False).stdout
    except OSError:
        return []
    rows = (os.fsdecode(line).split(" ", 2) for line in listing.splitlines())
    return [
        FontFile(Path(file), int(index) & 0xFFFF)  # the high half names a variable font's weight
        for coloured, index, file in rows
        if coloured != "True" and file.lower().endswith(_OUTLINE_SUFFIXES)
    ]


@lru_cache(maxsize=4096)
def face_for(letter: str) -> FontFile:
    """For lettering: ours if it has the letter, or if no font has."""
    if letter.isascii() or _has(BOLD, letter):
        return BOLD
    return next((face for face in system_faces() if _has(face, letter)), BOLD)


@lru_cache(maxsize=256)
def face_for_right_to_left(text: str) -> FontFile | None:
    """One font for all of a line with Hebrew or Arabic: Pillow orders only a line drawn whole."""
    if not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return None
    letters = set(text) - {" "}
    return next((f for f in system_faces() if all(_has(f, letter) for letter in letters)), None)


def _has(face: FontFile, letter: str) -> bool:
    """Pillow does not say, but a font draws the same mark for every letter that it lacks."""
    from PIL import ImageFont

    try:
        font = ImageFont.truetype(face.file, 24, face.number, layout_engine=ImageFont.Layout.BASIC)
        return bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))
    except OSError:  # damaged, or it has bitmaps of one size only
        return False
