"""GPX and KML, the two kinds of XML that hold a line."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from components.problems import ContentError
from game.formats.map_files import MapFile


def read_xml(text: str, found: MapFile) -> None:
    text = re.sub(r"<\?xml[^>]*\?>", "", text, count=1)  # its encoding is no longer so
    if "<!ENTITY" in text:
        raise ContentError(found.file, 0, "declares XML entities, which a map file may not")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        cause = f"is not valid XML: {str(error).partition(':')[0]}"
        raise ContentError(found.file, error.position[0], cause) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag not in ("gpx", "kml"):
        raise ContentError(found.file, 0, f"is <{root.tag[:40]}>, not GPX or KML")
    (_read_gpx if root.tag == "gpx" else _read_kml)(root, found)


def _read_gpx(root: ElementTree.Element, found: MapFile) -> None:
    def position(point: ElementTree.Element) -> tuple[str | None, ...]:
        return point.attrib["lon"], point.attrib["lat"], point.findtext("ele", "").strip() or None

    # A track's segments are one journey, with gaps where the signal was lost.
    for line in root.findall("trk") or root.findall("rte"):
        points = [*line.iter("trkpt"), *line.iter("rtept")]
        found.add(map(position, points), {"name": line.findtext("name", "")})
    for point in (*root.iter("wpt"), *root.iter("rtept"), *root.iter("trkpt")):
        if name := point.findtext("name"):
            found.add([position(point)], {"name": name})


def _read_kml(root: ElementTree.Element, found: MapFile) -> None:
    links = (link.findtext(".//href", "").strip() for link in root.iter("NetworkLink"))
    found.links += filter(None, links)
    for placemark in root.iter("Placemark"):
        if placemark.find(".//Placemark") is not None:
            continue
        tags = {"name": placemark.findtext("name", "")}
        for positions in _kml_positions(placemark):
            found.add(positions, tags)


def _kml_positions(placemark: ElementTree.Element) -> Iterator[list[list[str]]]:
    """A placemark's tracks are one journey. A height above the ground is not the rail's."""
    journey = []
    for shape in placemark.iter():
        if shape.tag in ("LineString", "Point"):
            text = re.sub(r"\s*,\s*", ",", shape.findtext("coordinates", ""))
            figures = 2 if _is_above_ground(shape) else 3
            yield [position.strip(",").split(",")[:figures] for position in text.split()]
        elif shape.tag == "Track":
            figures = 2 if _is_above_ground(placemark) else 3
            journey += [(coord.text or "").split()[:figures] for coord in shape.iter("coord")]
    yield journey


def _is_above_ground(element: ElementTree.Element) -> bool:
    return element.findtext(".//altitudeMode", "").strip().lower().startswith("relative")
