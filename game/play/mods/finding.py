"""Which mods there are, and which the user has enabled. Nothing here runs a mod's code."""

import importlib.util
from pathlib import Path

from components.mods import Mod
from components.problems import ContentError
from game.content.home import user_folder
from game.formats.text import fold, read_text, suggest, write_atomic

ENTRY_POINTS = "globalrail.mods"
_HEADING = "# The code mods that every game loads, one name a line. Format version 1."


def mods_folder() -> Path:
    return user_folder() / "mods"


def available_mods() -> list[str]:
    from importlib.metadata import entry_points

    return sorted({*_in_folder(), *entry_points(group=ENTRY_POINTS).names})


def find_mod(name: str) -> Mod:
    """A mod of the user's folder or an installed one by name, or any by its path."""
    by_fold = {fold(known): mod for known, mod in _in_folder().items()}
    is_path = len(Path(name).parts) > 1 or name.endswith(".py")
    found = mod_at(Path(name).resolve()) if is_path else by_fold.get(fold(name)) or _installed(name)
    if found is None:
        cause = f"there is no such mod in {mods_folder()}{suggest(name, available_mods())}"
        raise ContentError(name, 0, "is not a mod's file or folder" if is_path else cause)
    return found


def enabled_mods() -> list[str]:
    path = mods_folder() / "enabled.txt"
    lines = read_text(path).split("\n") if path.is_file() else []
    return [name for line in lines if (name := line.partition("#")[0].strip())]


def set_enabled(name: str, enabled: bool) -> None:
    names = [other for other in enabled_mods() if fold(other) != fold(name)] + [name] * enabled
    write_atomic(mods_folder() / "enabled.txt", "\n".join([_HEADING, *names, ""]))


def _in_folder() -> dict[str, Mod]:
    paths = sorted(mods_folder().iterdir()) if mods_folder().is_dir() else []
    return {mod.name: mod for path in paths if (mod := mod_at(path))}


def mod_at(path: Path) -> Mod | None:
    if path.is_file():
        is_mod = path.suffix == ".py" and not path.name.startswith(("test_", "_", "."))
        if is_mod and path.stem in (path.parent.name.replace("-", "_"), "__init__"):
            return mod_at(path.parent)
        return Mod(path.stem, path, path) if is_mod else None
    stems = (path.name, path.name.replace("-", "_"), "__init__", "mod")
    entry = next((file for stem in stems if (file := path / f"{stem}.py").is_file()), None)
    return Mod(path.name, path, entry) if entry else None


def _installed(name: str) -> Mod | None:
    from importlib.metadata import entry_points

    for point in entry_points(group=ENTRY_POINTS):
        spec = importlib.util.find_spec(point.module) if fold(point.name) == fold(name) else None
        if spec and spec.origin:
            entry = Path(spec.origin).resolve()
            source = entry.parent if spec.submodule_search_locations else entry
            return Mod(point.name, source, entry, point.module, point.attr or "install")
    return None
