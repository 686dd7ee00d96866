"""The user's folder, and the packs that a game reads."""

import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from components.problems import ContentError
from systems.core.content import STOCK, Content


def user_folder() -> Path:
    """A pack like any other, above all the rest. It is the only place that the game writes."""
    chosen = os.environ.get("GLOBALRAIL_HOME")
    return Path(chosen or platformdirs.user_data_dir("GlobalRail", appauthor=False)).resolve()


def open_content(folders: Iterable[Path] = ()) -> Content:
    """Stock content, then `folders`, then the user's own."""
    folders = list(folders)
    for folder in folders:
        if not folder.is_dir():
            raise ContentError(folder, 0, "there is no such content folder")
    return Content([STOCK, *folders, user_folder()])
