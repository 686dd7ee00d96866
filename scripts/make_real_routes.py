"""Makes the two stock routes that are real places, with the importer.

    python -m scripts.make_real_routes PLACES [ID...]

PLACES holds `liechtenstein/liechtenstein.osm.pbf`, `liechtenstein/N47E009.hgt` and
`isle-of-man/isle-of-man.osm.pbf`. The activities that were written by hand are kept.
"""

import argparse
import tempfile
from pathlib import Path

from game.authoring.importing.as_imported import AS_IMPORTED
from game.authoring.importing.importer import Choices
from game.authoring.importing.progress import ImportProgress
from game.authoring.importing.route_import import ImportRequest, import_route
from game.authoring.ini import with_keys
from game.formats.text import write_atomic
from scripts import manx_relief
from systems.core.content import STOCK

MOST_BYTES = 3_000_000
OWN_TIMETABLE = ("isle-of-man",)  # the importer's would run railcars on the steam railway
# Its name, its description, and where its heights are from
ROUTES = {
    "liechtenstein": (
        "Liechtenstein",
        "Austria's electric line across the Rhine valley, under the Alps.",
        "Heights are from SRTM, by NASA and the U.S. Geological Survey",
    ),
    "isle-of-man": (
        "Isle of Man",
        "The steam railway, the coast tramway and the line up Snaefell. Its relief is generated.",
        "The relief is generated",
    ),
}
NOTICE = """\
{name}: credit and licence

This route's track, stations, buildings, roads, water and land use are derived from
OpenStreetMap, and are © OpenStreetMap contributors: https://www.openstreetmap.org/copyright

The files in this folder are made available under the Open Database License (ODbL) 1.0:
https://opendatacommons.org/licenses/odbl/1-0/
If you share them, or anything derived from them, keep this credit and that licence.

{heights}. The timetable and the activities are made up.
"""


def make(route_id, places, folder):
    name, description, heights = ROUTES[route_id]
    extract = places / route_id / f"{route_id}.osm.pbf"
    with tempfile.TemporaryDirectory() as scratch:
        terrain = tuple(extract.parent.glob("*.hgt"))
        terrain = terrain or manx_relief.write_tiles(extract, Path(scratch))
        request = ImportRequest(extract, route_id, Choices(name=name), terrain=terrain)
        imported = import_route(request, ImportProgress())
    files, main = imported.files, f"{route_id}.dat"
    files[main] = with_keys(files[main], "route", {"description": description})
    if route_id in OWN_TIMETABLE:
        del files[f"{route_id}-timetable.activity"]
    del files[AS_IMPORTED]
    files["licence.txt"] = NOTICE.format(name=name, heights=heights)
    for file, content in files.items():
        write_atomic(folder / file, content)
    size = sum(path.stat().st_size for path in folder.iterdir())
    print(f"{name}: {imported.summary}; {size / 1e6:.2f} MB")
    if size > MOST_BYTES:
        raise SystemExit(f"{folder} is over {MOST_BYTES / 1e6:g} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("places", type=Path)
    parser.add_argument("ids", nargs="*", default=list(ROUTES), help=" or ".join(ROUTES))
    parser.add_argument("--into", type=Path, default=STOCK, help="a pack; by default the stock one")
    given = parser.parse_args()
    for route_id in given.ids:
        make(route_id, given.places, given.into / "routes" / route_id)


if __name__ == "__main__":
    main()
