"""Importing again keeps what the user changed in the import, or else names it."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from game.authoring.importing import route_import
from game.authoring.importing.as_imported import AS_IMPORTED, format_as_imported, read_as_imported
from game.authoring.importing.imported_files import save_import
from game.authoring.importing.progress import ImportProgress
from game.authoring.importing.route_import import ImportRequest, import_route
from game.authoring.ini import with_keys
from game.content.home import open_content, packs_folder
from game.content.routes import load_route
from game.editors.route import deleting, gradients, network_trimming, works
from game.formats.network_writing import format_network
from systems.track.geometry import place_at, pose_on
from tests.support.osm import Sketch
from tests.support.route_edits import item_of, opened

TIMETABLE = "[session]\nroute = town\n[train A]\nconsist = light-engine\nat = {}\n1 = stop at {}\n"


@pytest.fixture
def town(tmp_path, monkeypatch):
    """Imports a line through these spots, and gives the report's notes."""

    def add_timetable(imported, *_):
        names = sorted(platform.name for platform in imported.route.platforms)
        imported.files["town-timetable.activity"] = TIMETABLE.format(names[0], names[-1])

    monkeypatch.setattr(route_import, "add_timetable", add_timetable)
    monkeypatch.setattr(route_import, "stock_fleet", dict)

    def town(*spots, mill="Mill"):
        sketch = Sketch().way(*spots)
        if 0 in spots:
            sketch.way(0, 150 + 8j, 300 + 16j, 500 + 16j, service="siding")
        for at, name in ((-700, mill), (800, "Quay")):
            sketch.node(at - 10j, railway="station", name=name)
        with monkeypatch.context() as patch:  # reading an extract takes most of the time
            patch.setattr(route_import, "read_source_map", lambda *_: sketch.railway)
            patch.setattr(route_import, "osm_kind", lambda _: "")
            imported = import_route(
                ImportRequest(tmp_path, "town", replaces=True), ImportProgress()
            )
        town.folder = save_import("town", imported.files)[0]
        return " ".join(imported.notes)

    town(-1000, 0, 1000)
    return town


def route():
    return load_route(open_content(), "town")


def at_x(x_m):
    """The first track's segment there, counting from the first import's origin."""
    rows = route().segments
    rows = rows[rows["track"] == 0]
    return rows[np.abs(rows["x"] + np.cos(rows["heading"]) * rows["length_m"] / 2 - x_m).argmin()]


def platforms():
    own = route()
    ends = {
        p.name: [place_at(own, km, p.track) for km in (p.from_km, p.to_km)] for p in own.platforms
    }
    return {name: sorted(round(pose_on(own, at).x) for at in both) for name, both in ends.items()}


def improve():
    document = opened("town")
    works.rename(document, item_of(document, "platform", "Mill"), "Altmühle")
    works.set_keys(document, item_of(document, "platform", "Quay"), {"from": "1.55", "to": "1.9"})
    siding, main = [item for item in document.laid.items if item.kind == "track"][::-1]
    deleting.delete(document, siding)
    works.rename(document, item_of(document, "track", main.name), "Valley line")
    corners = [(600.0, 0.0), (700.0, 1.0), (800.0, 0.0)]
    document.change(gradients.replaced(document, "Valley line", corners))
    network = document.laid.source.network
    knots = network.tracks[0].knots.copy()
    knots["speed_mps"][(knots["x"] > 100) & (knots["x"] < 500)] = 5
    slowed = replace(network, tracks=[replace(network.tracks[0], knots=knots)])
    text = with_keys(document.text, "route", {"signals": "british"})
    document.change({network.file: format_network(slowed), document.file: text})
    document.draft.save()


def test_changes_to_the_import_stay_on_their_ground_through_two_more(town):
    improve()
    before, summit_m = platforms(), route().segments["z"].max()
    for spots in ((2500, 0, -1800), (-1000, 0, 1000)):
        notes = town(*spots)
        assert "no longer fit" not in notes
    assert platforms() == {name: pytest.approx(ends, abs=2) for name, ends in before.items()}
    assert ([run.name for run in route().tracks], route().signal_system) == (
        ["Valley line"],
        "british",
    )
    assert at_x(300)["limit_mps"] == 5 < at_x(-500)["limit_mps"]
    assert route().segments["z"].max() == pytest.approx(summit_m, abs=0.05) and summit_m > 0.9
    assert "at = Altmühle" in (town.folder / "town-timetable.activity").read_text("utf-8")
    assert not list(town.folder.glob("*-edited*"))


def test_a_change_outside_the_new_part_is_named_with_the_way_back(town):
    improve()
    lost, _, kept = town(-1000, -900, -550).partition("Your own work is kept")
    assert "platform Quay" in lost and "the limit of Valley line" in lost
    assert "the name Altmühle" in kept and "whole in the folder 'removed routes'" in kept


def test_a_trim_gives_way_to_the_part_that_is_asked_for_and_says_so(town):
    document = opened("town")
    kept = network_trimming.in_area(document.laid.route, (-1200 - 100j, 400 + 100j))
    network_trimming.trim_network(document, kept)
    document.draft.save()
    assert "old route: your trimming" in town(-1000, 0, 1000)
    assert platforms().keys() == {"Mill", "Quay"}


def test_an_edited_timetable_stays_or_goes_beside_one_that_comes_out_otherwise(town):
    edited = TIMETABLE.format("Quay", "Quay")
    (town.folder / "town-timetable.activity").write_text(edited, "utf-8")
    town(-1000, 0, 1000)
    assert (town.folder / "town-timetable.activity").read_text("utf-8") == edited
    assert "as town-timetable-edited.activity" in town(-1000, 0, 1000, mill="Ford")
    assert (town.folder / "town-timetable-edited.activity").read_text("utf-8") == edited


def test_a_station_renamed_to_a_part_of_its_name_is_no_change_to_the_timetable(town):
    document = opened("town")
    works.rename(document, item_of(document, "platform", "Mill"), "Mil")
    document.draft.save()
    assert "timetable" not in town(-1000, 0, 1000)
    assert not list(town.folder.glob("*-edited*"))


def test_work_that_came_in_a_pack_stays_with_what_was_changed_since(town):
    improve()
    shutil.move(town.folder, packs_folder() / "friend" / "routes" / "town")
    document = opened("town")
    works.add_work(document, "limit", "Bends", {"from": "0.1", "to": "0.2", "speed": "20"})
    document.draft.save()
    notes = town(2500, 0, -1800)
    assert "the name Altmühle" in notes and "limit Bends" in notes and "no longer fit" not in notes
    assert [run.name for run in route().tracks] == ["Valley line"]


def test_the_owners_own_notes_stay(town):
    (town.folder / "readme.txt").write_bytes(b"Gr\xfc\xdfe")
    assert "kept: readme.txt." in town(-1000, 0, 1000)
    assert (town.folder / "readme.txt").read_bytes() == b"Gr\xfc\xdfe"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"version 1", b"version 2"),
        lambda _: format_as_imported({"town.dat": "[route]\nnetwork = gone.txt\n"}),
    ],
)
def test_without_the_files_as_imported_the_report_says_what_may_be_lost(town, spoil):
    path = town.folder / AS_IMPORTED
    path.write_bytes(spoil(path.read_bytes()))
    assert "are only in the old route" in town(-1000, 0, 1000)


def test_the_files_as_imported_are_read_or_refused_whichever_byte_is_wrong(tmp_path):
    texts = {"town.dat": "[route]\n", "network.txt": "[network]\n"}
    data = format_as_imported(texts)
    for at in range(len(data)):
        (tmp_path / AS_IMPORTED).write_bytes(data[:at] + bytes([data[at] ^ 0x81]) + data[at + 1 :])
        assert (read_as_imported(tmp_path / AS_IMPORTED) or {}).items() <= texts.items()


def test_a_single_line_keeps_its_renamed_station_and_its_profile(tmp_path, town):
    def import_trace():
        points = [Sketch().projection.degrees(x, 0) for x in range(0, 3001, 500)]
        names = ["", "Mill", "", "", "", "Quay", ""]
        rows = (f"{lat:.6f},{lon:.6f},{n}" for (lon, lat), n in zip(points, names, strict=True))
        (file := tmp_path / "line.csv").write_text("\n".join(["lat,lon,name", *rows]), "utf-8")
        imported = import_route(ImportRequest(file, "town", replaces=True), ImportProgress())
        save_import("town", imported.files)
        return " ".join(imported.notes)

    import_trace()
    document = opened("town")
    works.rename(document, item_of(document, "platform", "Mill"), "Altmühle")
    gradients.set_height(document, None, (1500.0, 4.0))
    document.draft.save()
    assert "no longer fit" not in import_trace()
    assert platforms().keys() == {"Altmühle", "Quay"} and route().segments["z"].max() > 3
    assert "Mill" not in {mark.name for mark in route().landmarks}
