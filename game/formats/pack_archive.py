"""Unpacks a zip from a stranger: only data, only inside the folder, and only so much of it."""

import stat
import zipfile
from pathlib import Path, PurePosixPath

from components.problems import ContentError
from game.formats.file_names import name_fault
from game.formats.pack_folders import is_pack_folder
from game.formats.zips import ZIP_DAMAGE, open_member
from systems.core.content import content_key

MAX_PACK_BYTES = 1024 * 1024 * 1024  # unpacked
MAX_PACK_FILES = 20_000
MAX_NAME_PARTS = 32
CODE_SUFFIXES = frozenset(
    (".py", ".pyc", ".pyd", ".pyw", ".pyz", ".pth", ".so", ".dll", ".dylib", ".exe", ".com", ".msi",
     ".scr", ".bat", ".cmd", ".ps1", ".vbs", ".js", ".jar", ".sh", ".command", ".lnk", ".desktop",
     ".nbc", ".nbi", ".pkl", ".glsl", ".vert", ".frag")
)  # fmt: skip
# What an operating system adds to a zip by itself
_LITTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini", "icon\r")


def unpack(archive: Path, folder: Path) -> None:
    """Every name and size is checked before the first byte is written."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            for name, member in _members(archive, zipped).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                # `zipfile` stops at the declared size, so a member cannot lie past the limit.
                with open_member(zipped, member) as source, (folder / name).open("xb") as target:
                    while block := source.read(1 << 20):
                        target.write(block)
    except ZIP_DAMAGE as error:
        raise ContentError(archive, 0, f"is not a sound zip file: {error}") from error
    except OSError as error:
        raise ContentError(archive, 0, f"cannot be unpacked: {error.strerror or error}") from error


def _members(archive: Path, zipped: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    infos = zipped.infolist()
    if len(infos) > MAX_PACK_FILES:
        raise ContentError(archive, 0, f"holds over the limit of {MAX_PACK_FILES} files")
    if (size := sum(info.file_size for info in infos)) > MAX_PACK_BYTES:
        cause = f"unpacks to {size >> 20} MB, over the limit of {MAX_PACK_BYTES >> 20} MB"
        raise ContentError(archive, 0, cause)
    members: dict[str, tuple[PurePosixPath, zipfile.ZipInfo]] = {}
    for info in infos:
        name = PurePosixPath(info.filename.replace("\\", "/"))
        if fault := _fault(name, info):
            raise ContentError(archive, 0, f"'{info.filename[:200]}' {fault}")
        littered = any(part.lower() in _LITTER for part in name.parts)
        if littered or info.filename.endswith(("/", "\\")):
            continue
        check_member_name(archive, name)
        if members.setdefault(content_key(str(name)), (name, info))[1] is not info:
            raise ContentError(archive, 0, f"holds two files named '{name}'")
    return _unwrapped(dict(members.values()))


def check_member_name(archive: Path, name: PurePosixPath) -> None:
    """A pack that installs on one system must install on all."""
    if fault := next(filter(None, map(name_fault, name.parts)), ""):
        raise ContentError(archive, 0, f"cannot hold {str(name)[:200]!r}: {fault}; rename it")


def _fault(name: PurePosixPath, info: zipfile.ZipInfo) -> str:
    if name.is_absolute() or any(p.strip(". ") == "" or ":" in p for p in name.parts):
        return "leads outside the pack"
    if stat.S_ISLNK(info.external_attr >> 16):
        return "is a link, which could lead outside the pack"
    if PurePosixPath(name.name.rstrip(". ")).suffix.lower() in CODE_SUFFIXES:
        return "is a program, and a pack holds only data"
    if name.suffix.lower() == ".zip":
        return "is a zip inside a zip; unpack this one and install that"
    if info.flag_bits & 1:
        return "is locked with a password"
    return f"is over {MAX_NAME_PARTS} folders deep" if len(name.parts) > MAX_NAME_PARTS else ""


def _unwrapped(
    members: dict[PurePosixPath, zipfile.ZipInfo],
) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """People zip the pack's folder as often as its contents."""
    tops = {name.parts[0] if len(name.parts) > 1 else "" for name in members}
    if len(tops) != 1 or "" in tops or is_pack_folder(*tops):
        return members
    return _unwrapped({PurePosixPath(*name.parts[1:]): info for name, info in members.items()})
