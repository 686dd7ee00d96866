import io
import re
import struct

import numpy as np
import pytest
from PIL import Image

from components.problems import ContentError
from scripts.fuzzing.models import ace, shape_binary, shape_text, shape_tree, simisa
from systems.core.content import Content
from systems.render.geometry import cross
from systems.render.mesh import POSITION
from systems.render.models import read_model
from systems.render.readers.ace import decode_texture

PARTS = [("MAIN", -1, (0, 2, 0), (3, 2, 9)), ("Côté", 0, (2, 0, 1), (1, 1, 1))]
ENCODINGS = {
    "8-bit": lambda tree: shape_text(tree).encode("cp1252"),
    "utf-16": lambda tree: shape_text(tree).encode("utf-16"),
    "utf-16 without its mark": lambda tree: shape_text(tree).encode("utf-16-le"),
    "packed text": lambda tree: simisa(shape_text(tree)[16:].encode("utf-16-le"), True),
    "binary": shape_binary,
    "packed binary": lambda tree: shape_binary(tree, packed=True),
}


@pytest.fixture
def read(write):
    write("SIDE.ACE", ace(Image.new("RGB", (2, 2), "red")))
    return lambda data: read_model(Content(), str(write("m.s", data)))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_model(read, write, encoding):
    write("a side (2).ace", ace(Image.new("RGB", (2, 2)), packed=True))
    tree = shape_tree(PARTS, "A side (2).ace", reaches=(100, 900))
    model, problems, _ = read(ENCODINGS[encoding](tree))
    assert problems == [] and model.nodes[1].name == "Côté"
    assert [(level.triangles, level.reach_m) for level in model.levels] == [(24, 100), (12, np.inf)]
    assert model.bounds.tolist() == [[-4.5, -2.5, 1], [4.5, 1.5, 3]]  # its +x is our right


def test_faces_turn_outward(read):
    part = read(shape_binary(shape_tree(PARTS))).model.levels[0].primitives[0]
    a, b, c = part.vertices[part.triangles][..., POSITION].swapaxes(0, 1)
    assert ((cross(b - a, c - a) * a).sum(axis=1) > 0).all()


@pytest.mark.parametrize(
    ("shader", "test", "alpha", "look"),
    [
        ("TexDiff", 1, 0, ("opaque", 0.5, False)),
        ("BlendATexDiff", 1, 0, ("mask", 200 / 255, False)),
        ("BlendATexDiff", 1, 90, ("blend", 0.5, False)),
        ("BlendATexDiff", 0, 255, ("opaque", 0.5, False)),
        ("AddATex", 0, 255, ("blend", 0.5, True)),
    ],
)
def test_alpha_follows_the_shader_and_the_texture(read, write, shader, test, alpha, look):
    write("glass.ace", ace(Image.new("RGBA", (2, 2), (9, 9, 9, alpha))))
    model = read(shape_binary(shape_tree(PARTS, "glass.ace", shader, test))).model
    material = model.levels[0].primitives[0].material
    assert (material.alpha, material.cutoff, material.additive) == look


@pytest.mark.parametrize("options", [{}, {"pixel_format": "DXT1"}])
def test_a_dds_stands_for_an_absent_ace(read, write, options):
    Image.new("RGBA", (4, 4), "blue").save(data := io.BytesIO(), "DDS", **options)
    write("new.dds", data.getvalue())
    part = read(shape_binary(shape_tree(PARTS, "new.ace"))).model.levels[0].primitives[0]
    assert part.material.image.getpixel((1, 1)) == (0, 0, 255, 255)


def test_an_absent_texture_is_named_and_the_shape_stays(read):
    model, (problem,), _ = read(shape_binary(shape_tree(PARTS, "gone.ace")))
    assert model.levels[0].triangles == 24 and "gone.ace" in problem.cause


def test_a_mistyped_number_is_told_with_its_line(read):
    text = shape_text(shape_tree(PARTS)).replace("texture ( 0", "texture ( O")
    (problem,) = read(text).problems
    assert "texture ( O" in text.split("\n")[problem.line - 1]


def test_a_file_that_unpacks_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr("systems.render.readers.simisa.MAX_MODEL_BYTES", 1 << 20)
    assert "over the limit" in read(simisa(bytes(2 << 20), True)).problems[0].cause


def test_a_texture_that_claims_a_vast_size_is_refused():
    data = bytearray(ace(Image.new("RGB", (2, 2))))
    struct.pack_into("<2I", data, 24, 60_000, 60_000)
    with pytest.raises(ContentError, match="the limit is 8192"):
        decode_texture(bytes(data), "big.ace")


def rows_of(folder, columns):
    """Of the tables in its README, with the file that each names."""
    files = list(folder.rglob("*"))
    for line in (folder / "README.md").read_text("utf-8").splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if len(cells) == columns and re.search(r"(?i)\.(s|ace|dds)$", cells[0]):
            yield next(p for p in files if p.as_posix().endswith(f"/{cells[0]}")), cells


def test_real_shapes_have_their_triangles_and_size(outside_data):
    rows = list(rows_of(outside_data / "add-ons", 6))
    assert len(rows) == 11
    for path, (_, _, levels, triangles, *corners) in rows:
        model = read_model(Content(), str(path)).model
        assert (len(model.levels), model.levels[0].triangles) == (int(levels), int(triangles))
        theirs = np.array([corner.split() for corner in corners], float)[:, [2, 0, 1]] * (1, -1, 1)
        assert model.bounds == pytest.approx(np.sort(theirs, axis=0), abs=0.006), path


def test_real_textures_have_their_size_and_mean(outside_data):
    rows = list(rows_of(outside_data / "add-ons", 4))
    assert len(rows) == 22
    for path, (_, size, kind, mean) in rows:
        image = decode_texture(path.read_bytes(), str(path))
        assert "{}x{}".format(*image.size) == size
        found = [np.asarray(band).mean() for band in image.split()]
        assert found == pytest.approx(
            [*map(int, mean.split())], abs=2 if "DXT" in kind else 0.51
        ), path
