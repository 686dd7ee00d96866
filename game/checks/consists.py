"""Consists, segments and trains, and MSTS stock."""

from pathlib import Path

from components.problems import Problem
from game.body_files import livery_names
from game.formats.consists.finding import LISTING_SUFFIXES, SEGMENT
from game.formats.consists.loader import ConsistLoader
from game.formats.msts.stock import STOCK_SUFFIXES
from game.formats.text import fold, suggest
from systems.core.app import App


def check(app: App, path: Path) -> list[Problem] | None:
    suffix = path.suffix.lower()
    if suffix not in (*LISTING_SUFFIXES, *STOCK_SUFFIXES):
        return None
    path, loader = path.resolve(), ConsistLoader(app)
    if suffix in STOCK_SUFFIXES and path.parent.name.casefold() == "openrails":
        path = path.parent.parent / path.name  # read by way of the file that it stands in for
    if not loader.consist(path).root.most_cars and suffix != SEGMENT:
        return [Problem(str(path), 1, "has no cars; a train needs at least one")]
    known = livery_names(app.content)
    return loader.warnings + [
        Problem(file, line, f"there is no livery '{name[:40]}'{suggest(name, known)}")
        for name, (file, line) in loader.liveries.items()
        if fold(name) not in map(fold, known)
    ]
