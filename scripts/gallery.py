"""Takes the pictures of docs/playing/gallery.md from the game, and writes that page.

Name some pictures on the command line to take only those again. The real places need these
imports, whose maps are not part of the project:

    globalrail import aachen.osm.pbf --id aachen
    globalrail import heidelberg.osm.pbf --id heidelberg --terrain N49E008.hgt
    globalrail import london.osm.pbf --id london
"""

import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from cab_art.catalogue import CABS
from PIL import Image, ImageDraw
from train_pictures import take_trains

from components.view import Camera
from components.world import TICK_S
from game.play.headless import drive
from game.play.launch import launch
from game.play.setup import Setup
from game.play.worlds import add_picture
from game.ui.offscreen import offscreen_context, read_picture
from systems.core.entities import resource
from systems.core.phases import Frame
from systems.render.stage import PASSES
from systems.render.text import font

DOCS = Path(__file__).resolve().parents[1] / "docs"
SIZE = (1280, 720)
RUN_UP_S = 8  # with the automatic driver, so that the handles and gauges are those of a real drive
FILMED_S, FILM_STEP_S = 3.0, 0.25  # the last of it has frames, for exhaust and rain to gather
GATHERING = ("smoke", "shower")  # the only passes that those frames need
OUTSIDE = "-outside"
MOURA, HARBOUR = "gladstone-moura", "harbour-line"


@dataclass(frozen=True)
class Shot:
    caption: str
    setup: Setup
    camera: dict = field(default_factory=dict)  # fields of `Camera`
    outside: dict | None = None  # the camera for a second picture of the same moment


def running(route, train, km, kmh, hour, heading=1, weather="dry"):
    """A train that is at about `km` after its run-up."""
    start_km = km - heading * kmh * RUN_UP_S / 3600
    return Setup(
        route=route, train=train, km=start_km, heading=heading, speed_mps=kmh / 3.6,
        time_s=hour * 3600, weather=weather,
    )  # fmt: skip


def posted(route, train, track, km, kmh, hour, heading=1, date="2024-06-12"):
    """Likewise, on a named track."""
    setup = running(route, train, km, kmh, hour, heading)
    return replace(setup, km=None, post=(track, setup.km), date=date)


def above(yaw_rad, pitch_rad, zoom=0.85):
    return {"mode": "chase", "look_yaw_rad": yaw_rad, "look_pitch_rad": pitch_rad, "zoom": zoom}


CHASE = {"mode": "chase", "zoom": 1.25}
REAL = "Real places"
GALLERY = {
    REAL: {
        "cab": Shot(
            "Liechtenstein, nearing Schaan",
            posted(
                "liechtenstein", "suburban", "ÖBB Feldkirch – Buchs", 2.3, 70, 9.5, -1, "2024-05-10"
            ),
            outside=above(-0.45, 0.04),
        ),
        "douglas": Shot(
            "Douglas promenade",
            posted("isle-of-man", "tram", "Douglas Bay Horse Tramway southbound", 2.0, 15, 11),
            outside=above(0.0, -0.1),
        ),
        "aachen": Shot(
            "Aachen, beyond the West station",
            posted(
                "aachen", "suburban", "Aachen West – Aachen West Grenze southbound", 0.86, 50, 15
            ),
            outside=above(0.0, -0.12),
        ),
        "neckar": Shot(
            "The Neckar valley at Schlierbach",
            posted("heidelberg", "battery-unit", "Neckartalbahn eastbound", 4.6, 60, 14, -1),
            outside=above(0.5, -0.2, 0.85),
        ),
        "heidelberg": Shot(
            "Brückenstraße in Heidelberg",
            posted("heidelberg", "tram", "Hans-Thoma-Platz – Bismarckplatz", 12.83, 25, 13, -1),
            outside=above(0.0, 0.0, 1.0),
        ),
        "northern-line": Shot(
            "The Northern line at Tooting Broadway",
            posted("london", "metro", "Northern Line southbound", 11.14, 25, 9),
            outside=CHASE,
        ),
    },
    "Gladstone to Moura, and the Harbour Line": {
        "moura-cab": Shot(
            "A coal train's cab, leaving Fry loop", running(MOURA, "coal-empty", 59.955, 55, 9)
        ),
        "moura-noon": Shot(
            "Loaded coal on Long Bridge, at noon",
            running(MOURA, "coal-loaded", 91.35, 45, 12, -1),
            {"mode": "chase", "look_yaw_rad": -0.3},
        ),
        "moura-dusk": Shot(
            "Dusk on the plains", running(MOURA, "coal-loaded", 101, 60, 17.05, -1), CHASE
        ),
        "moura-mine": Shot(
            "The loader at Moura Mine",
            Setup(route=MOURA, train="coal-empty", post=("Mine Balloon", 178.03), time_s=9 * 3600),
            {"mode": "chase", "zoom": 0.75, "look_pitch_rad": 0.1},
        ),
        "fog": Shot("Steam in fog", running(MOURA, "steam", 25.2, 40, 8, 1, "fog"), CHASE),
        "harbour-viaduct": Shot(
            "The express on Estuary Viaduct",
            running(HARBOUR, "hst", 14.365, 100, 9),
            {"mode": "chase", "zoom": 0.8, "look_yaw_rad": -0.35},
        ),
        "harbour-night": Shot(
            "Market Street at night", running(HARBOUR, "suburban", 3.13, 30, 22), CHASE
        ),
        "harbour-rain": Shot(
            "Freight in the rain",
            running(HARBOUR, "electric-freight", 18.36, 70, 14, 1, "rain"),
            CHASE,
        ),
    },
}
HEAD = """# Gallery

`python scripts/gallery.py` takes these pictures from the game, at 1280x720 on the `medium` preset.
[The world](../making/world.md) describes what they show.
"""
NOTES = {
    REAL: """Liechtenstein and the Isle of Man come with the game. The others were
[imported](../making/guide-import.md). Heidelberg's map had only track and roads, and London's
only track, so the buildings there are generated. So is the relief of Douglas and Aachen.

Map data © [OpenStreetMap contributors](https://www.openstreetmap.org/copyright), under the ODbL.
Heights are from SRTM, by NASA and the U.S. Geological Survey.
""",
}
TAIL = """
## The trains

Each stock train from close by on `medium`, and some at night.
`python scripts/gallery.py trains` takes these.

![The stock trains by day](../pictures/trains.webp)

![Three of them at night](../pictures/trains-night.webp)

## The cabs

Each stock cab looking ahead, and then across it. `python scripts/gallery.py cabs` takes these.

![The stock cabs, looking ahead](../pictures/cabs.webp)

![The stock cabs, looking aside](../pictures/cabs-aside.webp)
"""
CELL, COLUMNS = (640, 360), 3
ASIDE = {"look_yaw_rad": -1.0, "look_pitch_rad": -0.16, "zoom": 0.68}
# Each is a stock train, an hour, the weather, and the camera for the two sheets.
CAB_VIEWS = {kind: (cab.train, 15, "dry", {}, ASIDE) for kind, cab in CABS.items()} | {
    "at night": ("steam", 22, "dry", {}, {"look_yaw_rad": -0.5, "zoom": 0.8}),
    "in rain": ("suburban", 11, "rain", {}, {"mode": "passenger", "look_yaw_rad": 0.3}),
}


def take(context, shot, size):
    return views(context, shot, size)[0]


def views(context, shot, size):
    app, target = launch(shot.setup), context.simple_framebuffer(size)
    if shot.setup.speed_mps:
        drive(app, "auto", RUN_UP_S - FILMED_S)
    if shot.setup.weather in ("rain", "snow"):
        app.set("wipers", 1)
    vars(resource(Camera)).update(shot.camera)
    add_picture(app, context, target, size, "medium")
    passes = app.registry(PASSES).active
    slow = {name: passes.pop(name) for name in list(passes) if name not in GATHERING}
    for left in reversed(range(round(FILMED_S / FILM_STEP_S))):
        app.tick(round(FILM_STEP_S / TICK_S))
        passes.update({} if left else slow)
        app.frame(Frame(FILM_STEP_S, FILM_STEP_S, 1.0))
    pictures = [read_picture(target)]
    if shot.outside:
        vars(resource(Camera)).update(shot.outside)
        app.frame(Frame(1.0, 0.0, 1.0))
        pictures.append(read_picture(target))
    app.close()
    return pictures


def contact_sheet(cells, columns=COLUMNS):
    """Each cell is a label and a picture. The pictures are of one size."""
    width, height = cells[0][1].size
    sheet = Image.new("RGB", (width * columns, height * -(-len(cells) // columns)))
    for index, (label, picture) in enumerate(cells):
        ImageDraw.Draw(picture).text(
            (8, 4), label, "white", font(17), stroke_width=2, stroke_fill=0
        )
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def take_cabs(context):
    sheets = {"cabs": [], "cabs-aside": []}
    target = context.simple_framebuffer(CELL)
    for kind, (train, hour, weather, *cameras) in CAB_VIEWS.items():
        app = launch(running(MOURA, train, 59.9, 0, hour, 1, weather))
        app.set("wipers", float(weather == "rain"))
        add_picture(app, context, target, CELL, "high")
        app.frame(Frame(1.0, 0.0, 1.0))  # the sun reaches the desk in the second frame
        for cells, camera in zip(sheets.values(), cameras, strict=True):
            vars(resource(Camera)).update(camera)
            app.frame(Frame(1.0, 0.0, 1.0))
            cells.append((kind, read_picture(target)))
        app.close()
    for name, cells in sheets.items():
        contact_sheet(cells).save(DOCS / "pictures" / f"{name}.webp", quality=45, method=6)


def page():
    lines = [HEAD]
    for title, shots in GALLERY.items():
        cells = []
        for name, shot in shots.items():
            captions = {name: shot.caption}
            if shot.outside:
                captions[name + OUTSIDE] = f"{shot.caption}, from outside"
            cells += [f"![{c}](../pictures/{file}.webp)<br>{c}" for file, c in captions.items()]
        rows = [
            f"| {left} | {right} |" for left, right in zip(cells[::2], cells[1::2], strict=True)
        ]
        lines += [
            f"## {title}\n",
            *([NOTES[title]] if title in NOTES else []),
            "| | |",
            "|---|---|",
            *rows,
            "",
        ]
    return "\n".join(lines).rstrip() + "\n" + TAIL


def main():
    context = offscreen_context()
    shots = {name: shot for section in GALLERY.values() for name, shot in section.items()}
    for name in sys.argv[1:] or (*shots, "cabs", "trains"):
        if name == "trains":
            take_trains(context, DOCS / "pictures")
            continue
        if name == "cabs":
            take_cabs(context)
            continue
        for suffix, picture in zip(("", OUTSIDE), views(context, shots[name], SIZE), strict=False):
            picture.save(DOCS / "pictures" / f"{name}{suffix}.webp", quality=76)
    (DOCS / "playing" / "gallery.md").write_text(page(), encoding="utf-8")


if __name__ == "__main__":
    main()
