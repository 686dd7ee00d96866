import pytest

from systems.cab.drawn.lettering import words
from systems.render import fonts
from systems.render.signs import lettering
from systems.render.text import _runs, text_width


def sign(text):
    return lettering(text, "#fff", "#000", (256, 64)).tobytes()


def label(text):
    return words((256, 64), text, "#fff").tobytes()


@pytest.mark.parametrize("draw", [sign, label])
def test_tokyo_and_osaka_are_not_the_same_two_boxes(draw):
    assert draw("東京") != draw("大阪")


def test_a_name_in_two_scripts_keeps_our_letters():
    assert fonts.face_for("ł") == fonts.BOLD != fonts.face_for("東")
    assert text_width("東京 Łódź", 20) == text_width("東京", 20) + text_width(" Łódź", 20)


def test_windows_fonts_are_those_that_are_in_its_folder(monkeypatch, tmp_path):
    (tmp_path / "Fonts").mkdir()
    (file := tmp_path / "Fonts" / "YuGothM.ttc").touch()
    monkeypatch.setenv("WINDIR", str(tmp_path))
    monkeypatch.setattr("sys.platform", "win32")
    assert fonts.system_faces.__wrapped__() == (fonts.FontFile(file),)


def test_a_damaged_font_is_passed_over(monkeypatch, write):
    faces = (fonts.FontFile(write("broken.ttf", "no font")), *fonts.system_faces())
    monkeypatch.setattr(fonts, "system_faces", lambda: faces)
    assert fonts.face_for.__wrapped__("東") in faces[1:]


def test_a_hebrew_name_of_two_words_is_drawn_whole_so_that_they_keep_their_order():
    if not fonts.face_for_right_to_left("תל"):
        pytest.skip("no font here has Hebrew")
    assert [run for run, _ in _runs("תל אביב 2", 20)] == ["תל אביב 2"]
