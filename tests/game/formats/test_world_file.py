import math

import pytest

from components.problems import ContentError
from game.formats.world_file import read_world

NAME = "routes/test-track/test-track.world"
CLEAN = """[world]
seed = 3

[stretch Valley]
from = 2.5
country = farmland
woods = 0.4
bottle-tree = 1.5
barn = 0.2

[model barn]
file = models/barn.glb

[place Silo]
km = 4.25
kind = silo
offset = -30
turn = 90
"""


@pytest.fixture
def read(write):
    def read(content):
        plan = read_world(write(NAME, content), NAME)
        return plan.world, plan.stretches, plan.placings, plan.models

    return read


def test_a_world_file_gives_stretches_places_and_models(read):
    world, (stretch,), (placing,), ((name, model),) = read(CLEAN)
    assert (world.seed, stretch.from_km, stretch.woods) == (3, 2.5, 0.4)
    assert stretch.densities == {"bottle-tree": 1.5, "barn": 0.2}
    assert (placing.offset_m, placing.turn_rad) == (-30, pytest.approx(math.pi / 2))
    assert (name, model.file) == ("barn", "routes/test-track/models/barn.glb")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.upper().replace("MODELS/BARN.GLB", "models\\barn.glb"),
        CLEAN.replace("2.5", "2,5").replace("1.5", "1,5").replace("0.4", "0,4 ; open"),
        "My valley\n\n" + CLEAN.replace("bottle-tree", "Bottle tree"),
    ],
)
def test_it_reads_the_same_however_it_was_typed(read, content):
    assert read(content) == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("farmland", "farmlnd", 6, "farmland"),
        ("woods = 0.4", "woods = 4", 7, "woods"),
        ("woods = 0.4", "wods = 0.4", 7, "woods"),
        ("barn = 0.2", "barn = 900", 9, "200"),
        ("kind = silo", "kind = sillo", 16, "silo"),
        ("[place Silo]", "[plaec Silo]", 14, "place"),
        ("models/barn.glb", "../../../barn.glb", 12, "outside the pack"),
        ("seed = 3", "version = 2", 2, "version"),
        ("[world]\nseed = 3", "[stretch]\nfrom = 2.5", 4, "also on line 1"),
    ],
)
def test_a_fault_is_named_with_its_line(read, old, new, line, cause):
    with pytest.raises(ContentError) as raised:
        read(CLEAN.replace(old, new))
    (problem,) = raised.value.problems
    assert problem.line == line and cause in problem.cause


def test_check_names_a_missing_model_and_a_place_off_the_line(write, cli):
    result = cli("check", write(NAME, CLEAN.replace("4.25", "90")))
    assert result.exit_code and "barn.glb" in result.output and "off the line" in result.output
