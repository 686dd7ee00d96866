"""GeoJSON, with OpenStreetMap's tags where Overpass has written them."""

from typing import Any

from game.formats.map_files import MapFile, Tags


def read_geojson(item: Any, tags: Tags, found: MapFile) -> None:
    if isinstance(item, list):
        item = {"features": item}
    if not isinstance(item, dict):
        return
    tags = tags | _tags(item.get("properties") or {})
    parts = [*item.get("features", ()), *item.get("geometries", ()), item.get("geometry")]
    for part in parts:
        read_geojson(part, tags, found)
    kind = str(item.get("type")).strip().lower()
    positions = item.get("coordinates") or []
    if kind == "point":
        found.add([positions], tags)
    elif kind == "multipoint":
        for position in positions:
            found.add([position], tags)
    elif kind == "linestring":
        found.add(positions, tags)
    elif kind == "multilinestring":
        for line in positions:
            found.add(line, tags)
    elif kind == "polygon" and "railway" in tags and positions:
        found.add_outline(positions[0], tags)


def _tags(properties: dict[str, Any]) -> Tags:
    """Overpass nests some tags under `tags`, and a stop's role under `@relations`."""
    nested = properties.get("tags")
    every = properties | (nested if isinstance(nested, dict) else {})
    tags = {k.lower(): str(v).strip() for k, v in every.items() if isinstance(v, str | int | float)}
    tags = {key: value if key == "name" else value.lower() for key, value in tags.items()}
    for relation in properties.get("@relations", ()):
        if relation.get("role", "").startswith("stop"):
            tags.setdefault("railway", "stop")
        elif name := relation.get("reltags", {}).get("name"):
            tags.setdefault("name", str(name))
    return tags
