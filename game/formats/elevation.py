"""Elevation files: SRTM's `.hgt` (plain, zipped or gzipped), GeoTIFF, and Terrarium tiles."""

import gzip
import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.problems import ContentError
from game.formats.text import read_bytes
from game.formats.zips import ZIP_DAMAGE, read_member

MAX_SAMPLES = 80_000_000  # in one file: a square degree at 15 m
MAX_BYTES = 4 * MAX_SAMPLES
MAX_TERRARIUM_PX = 4096  # each way; those that are served have 256 or 512
HEIGHTS_M = (-11_000.0, 9_000.0)  # anything else is a void
EQUATOR_M = 2 * math.pi * 6_378_137
_DEGREES, _WEB_MERCATOR = 4326, 3857
# GeoTIFF 1.1's tags and keys, and GDAL's tag for voids
_SCALE, _TIE_POINT, _KEYS, _NO_DATA = 33550, 33922, 34735, 42113
_RASTER_TYPE, _GEOGRAPHIC, _PROJECTED, _VERTICAL_UNIT = 1025, 2048, 3072, 4099
_PIXEL_IS_POINT, _USER_DEFINED, _FEET = 2, 32767, (9002, 9003)
_LOST_TAGS = "Corrupt|Truncated|Tag data larger"  # of which Pillow only warns
_DAMAGE = (*ZIP_DAMAGE, OSError, SyntaxError, UserWarning)


@dataclass(frozen=True, eq=False)
class ElevationTile:
    heights_m: NDArray[np.float32]  # the northmost row first; NaN is a void
    epsg: int
    first: tuple[float, float]  # the middle of the north-west sample, in that system
    step: tuple[float, float]  # eastward and southward

    @property
    def spacing_m(self) -> float:
        return self.step[1] * (111_000 if self.step[1] < 0.05 else 1)


def read_elevation(path: Path) -> list[ElevationTile]:
    return decode_elevation(path, read_bytes(path, MAX_BYTES))


def decode_elevation(path: Path, data: bytes) -> list[ElevationTile]:
    """The name tells where a tile lies, unless it is a GeoTIFF."""
    tiles: list[ElevationTile] = []
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.filterwarnings("error", _LOST_TAGS, UserWarning)
            for name, content in _contents(path, data):
                room = MAX_SAMPLES - sum(tile.heights_m.size for tile in tiles)
                tiles.append(_tile(path, name, content, room))
            return tiles
    except _DAMAGE as error:
        cause = f"is damaged, or its download was cut off ({str(error)[:100]})"
        raise ContentError(path, 0, cause) from None


def _contents(path: Path, data: bytes) -> Iterator[tuple[str, bytes]]:
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            wanted = [
                item
                for item in archive.infolist()
                if re.search(r"(?i)(^|/)[^./][^/]*\.(hgt|tiff?)$", item.filename)
            ]
            if not wanted or sum(item.file_size for item in wanted) > MAX_BYTES:
                limit = f"more than the limit of {MAX_BYTES >> 20} MB"
                raise ContentError(path, 0, f"holds {limit if wanted else 'no .hgt or .tif file'}")
            yield from ((item.filename, read_member(archive, item)) for item in wanted)
    elif data.startswith(b"\x1f\x8b"):
        yield path.name, gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES)
    else:
        yield path.as_posix(), data


def _tile(path: Path, name: str, data: bytes, most_samples: int) -> ElevationTile:
    from PIL import Image, TiffImagePlugin

    too_big = ContentError(path, 0, f"has more than the limit of {MAX_SAMPLES:,} heights")
    if ".hgt" in Path(name).name.lower():
        if len(data) > 2 * most_samples:
            raise too_big
        tile = _srtm(path, Path(name).name, data)
    elif not data.startswith((b"\x89PNG", b"II*", b"MM\0*", b"II+", b"MM\0+")):
        raise ContentError(path, 0, "is not a .hgt file, a GeoTIFF or a Terrarium tile")
    else:
        for order, raw in ((b"II", "F;64F"), (b"MM", "F;64BF")):  # Pillow can unpack 64-bit floats
            TiffImagePlugin.OPEN_INFO.setdefault((order, 1, (3,), 1, (64,), ()), ("F", raw))
        try:
            image = Image.open(io.BytesIO(data))
        except Image.DecompressionBombError:
            raise too_big from None
        except Image.UnidentifiedImageError:
            raise OSError("it is not a picture of one band of heights") from None
        if image.width * image.height > most_samples:
            raise too_big
        tile = _terrarium(path, name, image) if image.format == "PNG" else _geotiff(path, image)
    heights = tile.heights_m
    heights[~((heights > HEIGHTS_M[0]) & (heights < HEIGHTS_M[1]))] = np.nan
    return tile


def _srtm(path: Path, name: str, data: bytes) -> ElevationTile:
    corner, side = re.search(r"(?i)([NS])(\d\d)_?([EW])(\d{3})", name), math.isqrt(len(data) // 2)
    if not corner:
        raise ContentError(path, 0, "must be named for its south-west corner, like N47E009.hgt")
    if side < 2 or 2 * side * side != len(data):
        raise ContentError(path, 0, "is not a whole square of heights: was its download cut off?")
    south = int(corner[2]) * (1 if corner[1] in "Nn" else -1)
    west = int(corner[4]) * (1 if corner[3] in "Ee" else -1)
    heights = np.frombuffer(data, ">i2").reshape(side, side).astype(np.float32)
    return ElevationTile(heights, _DEGREES, (west, south + 1), (1 / (side - 1),) * 2)


def _terrarium(path: Path, name: str, image: Any) -> ElevationTile:
    numbers = re.search(r"(?i)(?<!\d)(\d\d?)[/_-](\d{1,7})[/_-](\d{1,7})\.png$", name)
    zoom, column, row = map(int, numbers.groups()) if numbers else (0, 1, 1)
    if max(column, row) >= 2**zoom:
        raise ContentError(path, 0, "must be named for its zoom, x and y, like 12_646_1400.png")
    if image.width != image.height or image.width > MAX_TERRARIUM_PX:
        raise ContentError(
            path, 0, f"must be square, within the limit of {MAX_TERRARIUM_PX} a side"
        )
    heights = np.asarray(image.convert("RGB")) @ np.array([256, 1, 1 / 256]) - 32768
    side_m = EQUATOR_M / 2**zoom
    step_m = side_m / image.width
    first = column * side_m - (EQUATOR_M - step_m) / 2, (EQUATOR_M - step_m) / 2 - row * side_m
    return ElevationTile(heights.astype(np.float32), _WEB_MERCATOR, first, (step_m, step_m))


def _geotiff(path: Path, image: Any) -> ElevationTile:
    tags = image.tag_v2
    if len(image.getbands()) > 1:
        raise ContentError(path, 0, "is a coloured picture, not a table of heights")
    try:
        keys = {key: value for key, _, _, value in np.reshape(tags[_KEYS], (-1, 4))[1:].tolist()}
        (east, south), (column, row, _, x, y) = tags[_SCALE][:2], tags[_TIE_POINT][:5]
        epsg, void = keys.get(_PROJECTED) or keys[_GEOGRAPHIC], float(tags.get(_NO_DATA, "nan"))
    except (KeyError, TypeError, ValueError):
        epsg = _USER_DEFINED
    if epsg == _USER_DEFINED or not (east > 0 and south > 0):
        cause = "does not say where it lies by an EPSG code: save it as a GeoTIFF in WGS 84"
        raise ContentError(path, 0, cause)
    if (
        image.use_load_libtiff
    ):  # which has swapped big-endian bytes, and Pillow would swap them back
        raw, *others = image.tile[0].args
        image.tile = [image.tile[0]._replace(args=(re.sub("B(?=[SF])", "N", raw), *others))]
    heights = np.array(image, np.float32)
    with np.errstate(over="ignore"):
        heights[heights == np.float32(void)] = np.nan
    heights *= 0.3048 if keys.get(_VERTICAL_UNIT) in _FEET else 1.0
    half = 0.0 if keys.get(_RASTER_TYPE) == _PIXEL_IS_POINT else 0.5
    first = x + (half - column) * east, y - (half - row) * south
    return ElevationTile(heights, epsg, first, (east, south))
