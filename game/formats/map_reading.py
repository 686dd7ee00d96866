"""Opens a file of lines, tells its kind from its content, and checks what it holds."""

import json
import re
import zipfile
from pathlib import Path

import numpy as np

from components.problems import ContentError
from game.formats.geojson import read_geojson
from game.formats.gpx_kml import read_xml
from game.formats.map_files import MapFile, Shape
from game.formats.survey import read_survey
from game.formats.tables import parse_rows
from game.formats.text import decode_text, read_bytes
from game.formats.zips import ZIP_DAMAGE, read_member

MAX_MAP_BYTES = 64 * 1024 * 1024
MAX_POINTS = 1_000_000
MAX_PARTS = 5_000_000  # counted before parsing, which takes memory for each
MAX_KMLS = 1000  # in a KMZ


def read_map(path: Path) -> MapFile:
    from bs4.dammit import EncodingDetector

    found = MapFile(str(path))
    parts = _unzipped(path) if zipfile.is_zipfile(path) else [read_bytes(path, MAX_MAP_BYTES)]
    if sum(sum(map(data.count, b"<[{,")) for data in parts) > MAX_PARTS:
        raise ContentError(path, 0, f"has more than the limit of {MAX_PARTS:,} tags and numbers")
    for data in parts:
        _read_text(decode_text(data, path, EncodingDetector.find_declared_encoding(data)), found)
    if not found.ways and len(found.spots) > 1:
        found.ways.append(Shape(np.concatenate([spot.points for spot in found.spots]), {}))
        found.notes.append("The file has only points, so the line goes through them in order.")
    _check(found)
    return found


def _read_text(text: str, found: MapFile) -> None:
    path, start = Path(found.file), text.lstrip()[:1]
    try:
        if start == "<":
            read_xml(text, found)
        elif start in ("{", "[") or path.suffix.lower() in (".geojson", ".json"):
            read_geojson(json.loads(text), {}, found)
        else:
            _read_table(text, found)
    except json.JSONDecodeError as error:
        raise ContentError(path, error.lineno, f"is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise ContentError(path, 0, "has brackets that are nested too deeply") from None
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise ContentError(path, 0, "has a line or a point whose position is not numbers") from None


def _check(found: MapFile) -> None:
    if not found.ways and found.links:
        link = found.links[0][:200]
        where = "the web" if re.match(r"(?i)(https?|ftp)://", link) else "another file"
        cause = f"holds only a link to {where} ({link}), which is not followed"
        raise ContentError(found.file, 0, f"{cause}: get that file, and import it")
    if not found.ways:
        raise ContentError(
            found.file, 0, "holds no line: a route needs at least two points in a row"
        )
    shapes = (*found.ways, *found.spots, *found.outlines)
    points = np.concatenate([shape.points for shape in shapes])[:, :2]
    if len(points) > MAX_POINTS:
        raise ContentError(found.file, 0, f"has more than the limit of {MAX_POINTS:,} points")
    if not np.isfinite(points).all():
        raise ContentError(found.file, 0, "has a line or a point whose position is not numbers")
    outside = (np.abs(points) > (180, 90)).any(axis=1)
    if found.in_degrees and outside.any():
        x, y = points[outside][0]
        looks = "look like projected metres" if max(abs(x), abs(y)) > 360 else "are out of range"
        raise ContentError(
            found.file,
            0,
            f"its coordinates ({x:.10g}, {y:.10g}) {looks}, but this format demands degrees of"
            " longitude and latitude: export it in WGS 84, or as a table headed `x,y`",
        )


def _read_table(text: str, found: MapFile) -> None:
    survey = read_survey(parse_rows(text, found.file), found.file)
    points = np.column_stack([survey.x, survey.y, survey.z, survey.radius_m])
    found.in_degrees, found.is_survey = survey.in_degrees, True
    found.ways += [Shape(points, {})] if len(points) > 1 else []
    for index, name in enumerate(survey.names):
        if name:
            found.add(points[index : index + 1], {"name": name})


def _unzipped(path: Path) -> list[bytes]:
    """Every KML inside a KMZ: the first may be a legend, or only a link to the others."""
    try:
        with zipfile.ZipFile(path) as archive:
            inside = [
                item
                for item in archive.infolist()
                if re.search(r"(?i)(^|/)[^./][^/]*\.kml$", item.filename)
            ]
            if not inside:
                cause = "is an archive with no KML in it; unzip it, or save a spreadsheet as CSV"
                raise ContentError(path, 0, cause)
            if sum(item.file_size for item in inside) > MAX_MAP_BYTES or len(inside) > MAX_KMLS:
                limits = f"{MAX_MAP_BYTES >> 20} MB, or {MAX_KMLS:,} files"
                raise ContentError(path, 0, f"holds more than the limit of {limits}")
            return [read_member(archive, item) for item in inside]
    except (*ZIP_DAMAGE, OSError) as error:
        raise ContentError(path, 0, f"cannot be unzipped: {error}") from None
