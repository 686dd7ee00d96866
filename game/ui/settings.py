"""The player's options, kept in `settings.ini` in the user's folder."""

from dataclasses import dataclass, fields, replace
from pathlib import Path

from components.fields import field_in, info_of, key_of
from components.problems import ContentError, Problem
from components.view import QUALITIES
from game.content.home import user_folder
from game.formats.ini import parse_ini, read_ini, set_value
from game.formats.specs import format_value, read_spec
from game.formats.text import fold, read_text, write_atomic

SECTION = "settings"


@dataclass(frozen=True, slots=True)
class Settings:
    version: int = field_in(default=1, low=1, high=1, help="Version of this file format")
    quality: str = field_in(
        default="", choices=("", *QUALITIES), help="The player's choice; empty for automatic"
    )
    timed_quality: str = field_in(
        default="", choices=("", *QUALITIES), help="The automatic preset; empty to time it again"
    )
    width: int = field_in(default=1280, low=320, high=16384, help="Of the window")
    height: int = field_in(default=720, low=200, high=16384, help="Of the window")
    full_screen: bool = field_in(default=False, help="Fill the screen")
    frame_limit: int = field_in(default=60, low=15, high=500, help="Most frames a second")
    text_size: float = field_in("%", default=100, low=70, high=160, help="Of menus and displays")
    zoom: float = field_in("%", default=100, low=60, high=200, help="Of the view, when it is reset")
    flat_cabs: bool = field_in(default=False, help="The stock cabs as pictures, in place of 3D")
    imperial: bool | None = field_in(default=None, help="Miles, mph and psi; if unset, by route")
    sound: bool = field_in(default=True, help="Sound on")
    volume: float = field_in("%", default=80, high=100, help="Loudness")
    vigilance: bool = field_in(default=False, help="Vigilance devices need answering")
    own_doors: bool = field_in(default=False, help="You open and close the doors, not the guard")
    ground_work: bool = field_in(
        default=False, help="You join the hoses, set the handbrakes and make the brake test"
    )
    hints: bool = field_in(default=True, help="Say why the train will not move")
    displays: tuple[str, ...] = field_in(
        default=("hud", "track monitor"), help="The displays that are showing"
    )
    terrain_address: str = field_in(
        default="https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png",
        help="Where an import downloads Terrarium elevation tiles, when it is asked to",
    )
    mods: tuple[str, ...] = field_in(default=(), help="Code mods that are enabled")


def settings_file() -> Path:
    return user_folder() / "settings.ini"


def load_settings() -> tuple[Settings, tuple[Problem, ...]]:
    """A faulty line costs only its own setting."""
    path, settings, problems = settings_file(), Settings(), list[Problem]()
    try:
        sections = read_ini(path) if path.is_file() else []
    except ContentError as error:
        return settings, error.problems
    for section in sections:
        if fold(section.name) != SECTION:
            problems.append(Problem(section.file, section.line, f"expected [{SECTION}]"))
            continue
        try:
            settings = read_spec(section, Settings)
        except ContentError as error:
            problems += error.problems
            faulty = {problem.line for problem in error.problems}
            sound = {k: entry for k, entry in section.entries.items() if entry.line not in faulty}
            settings = read_spec(replace(section, entries=sound), Settings)
    return settings, tuple(problems)


def save_settings(settings: Settings, before: Settings) -> None:
    """Writes what differs from `before`, and keeps the file's other lines and comments."""
    path = settings_file()
    text = read_text(path) if path.is_file() else ""
    # A broken file is its owner's to mend, and a newer release's is not ours to relabel.
    for section in parse_ini(text, str(path)):
        if section.get("version", str(settings.version)) != str(settings.version):
            cause = f"version must be {settings.version}; a higher one needs a newer GlobalRail"
            raise ContentError(path, section.entries["version"].line, cause)
    for field in fields(Settings):
        value = getattr(settings, field.name)
        if value != getattr(before, field.name) or field.name == "version":
            written = None if value is None else format_value(value, info_of(field))
            text = set_value(text, SECTION, key_of(field), written)
    write_atomic(path, text)
