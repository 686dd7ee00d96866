"""Members of zip files, read so that none takes more memory than its stated size."""

import bz2
import lzma
import tempfile
import zipfile
import zlib
from contextlib import ExitStack
from typing import IO

MAX_PACKING = 200  # times smaller; real tables and maps pack 5 to 30 times
PACKED_FREELY_BYTES = 16 << 20  # of which any packing is believed
FIXED_DATE = (2001, 1, 1, 0, 0, 0)  # so that the same files give the same zip
BLOCK_BYTES = 4096  # so much LZMA may unpack to 30 MB
# What reading a damaged zip can raise
ZIP_DAMAGE = (EOFError, lzma.LZMAError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo | str) -> IO[bytes]:
    """`zipfile` bounds only what deflate unpacks at once. Any other packing goes through a file."""
    info = archive.getinfo(member) if isinstance(member, str) else member
    if info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return archive.open(info)
    with ExitStack() as on_failure:
        unpacked = on_failure.enter_context(tempfile.TemporaryFile())
        if info.compress_type == zipfile.ZIP_BZIP2:  # of which one block may unpack to 4 GB
            with archive.open(_as_stored(info)) as packed:
                _copy(bz2.BZ2File(packed), unpacked, info)
        else:
            with archive.open(info) as source:
                _copy(source, unpacked, info)
        unpacked.seek(0)
        on_failure.pop_all()
        return unpacked


def _as_stored(info: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """Opens as the member's packed bytes. It has no checksum, as `_copy` sees to that."""
    stored = zipfile.ZipInfo(info.orig_filename)
    stored.header_offset, stored.flag_bits = info.header_offset, info.flag_bits
    stored.file_size = stored.compress_size = info.compress_size
    return stored


def _copy(source: IO[bytes], target: IO[bytes], info: zipfile.ZipInfo) -> None:
    checksum = 0
    while target.tell() <= info.file_size and (block := source.read(BLOCK_BYTES)):
        target.write(block)
        checksum = zlib.crc32(block, checksum)
    if (target.tell(), checksum) != (info.file_size, info.CRC):
        raise zipfile.BadZipFile(f"{info.filename[:200]!r} has the wrong size or checksum")


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo | str) -> bytes:
    """`ZipFile.read` would unpack 2 GB before it looked at the size."""
    info = archive.getinfo(member) if isinstance(member, str) else member
    with open_member(archive, info) as file:
        return file.read(info.file_size + 1)


def add_member(zipped: zipfile.ZipFile, name: str, data: bytes) -> None:
    member = zipfile.ZipInfo(name, FIXED_DATE)
    member.external_attr = 0o644 << 16
    zipped.writestr(member, data, zipfile.ZIP_DEFLATED)


def packing_fault(unpacked_bytes: int, packed_bytes: int) -> str:
    """Empty unless a streamed file is so repetitive that it cannot be real."""
    if unpacked_bytes < max(PACKED_FREELY_BYTES, MAX_PACKING * packed_bytes):
        return ""
    return f"unpacks to more than the limit of {MAX_PACKING} times its size"
