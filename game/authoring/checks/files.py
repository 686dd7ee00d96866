"""Every problem in a file or a pack."""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from components.mods import Mods
from components.problems import ContentError, Problem
from game.authoring.checks import (
    bodies,
    cabs,
    consists,
    lessons,
    routes,
    sessions,
    vehicles,
    worlds,
)
from game.formats.pack_archive import unpack
from game.formats.pack_folders import is_pack_folder, pack_of
from game.formats.pack_manifest import read_manifest
from game.formats.text import fold
from game.play.mods.finding import mod_at
from game.play.worlds import scratch_world
from systems.core.app import App
from systems.core.content import STOCK, Content
from systems.core.entities import resource

KINDS = (bodies, cabs, consists, lessons, routes, sessions, vehicles, worlds)


def with_pack_of(content: Content, path: Path) -> None:
    """Puts the pack that holds `path` on top, so that its own files are the ones that are read."""
    pack = pack_of(path)
    if pack and pack not in content.roots:
        content.roots.append(pack)
    elif pack and path.is_file() and content.find(content.name_of(path)) != path.resolve():
        content.roots = content.roots[: content.roots.index(pack) + 1]  # a higher pack hides it


def check_path(
    path: Path, folders: Iterable[Path] = (), mods: Iterable[str] = ()
) -> tuple[int, list[Problem]]:
    """How many files were checked, and their problems. The current world stays current."""
    if not path.exists():
        return 0, [Problem(str(path), 0, "there is no such file or folder")]
    with scratch_world(folders, mods) as app, app.content.unchanging():
        with_pack_of(app.content, path)
        roots, results = app.content.roots, []
        files = sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]
        for file in files:
            app.content.roots = list(roots)
            with_pack_of(app.content, file)
            if (found := check_file(app, file)) is not None:
                results.append(found)
        hints = _mod_left_out(path) if any(results) else []
    if not results and path.is_file():
        return 0, [Problem(str(path), 0, "is not a kind of file that GlobalRail reads")]
    problems = dict.fromkeys(problem for found in results for problem in found)
    return len(results), [*problems, *hints]


def _mod_left_out(path: Path) -> list[Problem]:
    """A mod's own files may make sense only with its code, which never runs unasked."""
    mod = mod_at((pack_of(path) or path).resolve())
    if mod is None or mod.name in resource(Mods).by_name:
        return []
    cause = "is a mod that is not enabled: to check with its code, give this folder to --mod"
    return [Problem(str(mod.source), 0, cause, minor=True, note=True)]


def check_file(app: App, path: Path) -> list[Problem] | None:
    """A file's problems, or None if it is of no kind that is checked."""
    for check in (_check_zip, *(kind.check for kind in KINDS)):
        app.activate()
        try:
            found = check(app, path)
        except ContentError as error:
            return list(error.problems)
        if found is not None:
            return found
    return None


def _check_zip(app: App, path: Path) -> list[Problem] | None:
    if path.suffix.lower() != ".zip":
        return None
    with tempfile.TemporaryDirectory() as scratch:
        unpack(path, Path(scratch))
        folders = [root for root in app.content.roots if root != STOCK and root.is_dir()]
        return problems_of(Path(scratch), path, folders)


def files_of(pack: Path) -> list[Path]:
    return sorted(path for path in pack.rglob("[!.]*") if path.is_file())


def problems_of(
    pack: Path,
    shown: Path,
    folders: Iterable[Path] = (),
    mods: Iterable[str] = (),
    alone: bool = False,
    without: str = "",
) -> list[Problem]:
    """`shown` stands for `pack` in the messages.

    `alone` leaves out all other content but the stock and the mods', and `without` one mod.
    """
    pack = pack.resolve()
    if not any(is_pack_folder(path.name) and path.is_dir() for path in pack.iterdir()):
        cause = "is not a pack: it has no folder such as `traction`, `rail yard` or `routes`"
        return [Problem(str(shown), 0, cause)]
    problems: list[Problem] = []
    wanted: tuple[str, ...] = ()
    try:
        wanted = read_manifest(pack).mods
    except ContentError as error:
        problems += error.problems
    with scratch_world(folders, mods) as app, app.content.unchanging():
        loaded = resource(Mods).by_name
        if without:
            app.remove_owner(without)
        theirs = [mod.source for mod in loaded.values() if mod.name != without]
        others = [root for root in app.content.roots if root == STOCK or root in theirs]
        app.content.roots = [*(others if alone else app.content.roots), pack]
        problems += [found for file in files_of(pack) for found in check_file(app, file) or ()]
    if absent := [name for name in wanted if fold(name) not in map(fold, loaded)]:
        # What only the mod could make sense of is no reason to refuse the pack.
        cause = f"wants the mod {', '.join(absent)}, which is not enabled"
        problems = [replace(problem, minor=True) for problem in problems]
        problems.append(Problem(str(shown), 0, cause, minor=True))
    prefix = f"{shown}{os.sep}" if shown.name else ""

    def renamed(text: str) -> str:
        return text.replace(f"{pack}{os.sep}", prefix)

    return list(
        dict.fromkeys(replace(p, file=renamed(p.file), cause=renamed(p.cause)) for p in problems)
    )


def blocking(problems: list[Problem]) -> list[Problem]:
    return [problem for problem in problems if not problem.minor]
