from dataclasses import replace

import pytest

from components.problems import ContentError
from game.ui.settings import Settings, load_settings, save_settings


def test_settings_come_back_as_they_were_saved():
    changed = replace(Settings(), quality="high", volume=0.25, imperial=True, displays=())
    save_settings(changed, Settings())
    assert load_settings() == (changed, ())


def test_a_faulty_line_costs_only_its_own_setting(write):
    write("settings.ini", "[Settings]\nvolume = loud\nimperial = yes\n")
    settings, (problem,) = load_settings()
    assert settings == replace(Settings(), imperial=True)
    assert problem.line == 2


def test_a_broken_file_is_not_overwritten(write):
    path = write("settings.ini", "[settings]\nmy notes\n")
    with pytest.raises(ContentError):
        save_settings(replace(Settings(), sound=False), Settings())
    assert path.read_text() == "[settings]\nmy notes\n"


def test_a_newer_releases_settings_are_not_overwritten(write):
    path = write("settings.ini", "[settings]\nversion = 2\n")
    with pytest.raises(ContentError, match="newer"):
        save_settings(replace(Settings(), sound=False), Settings())
    assert path.read_text() == "[settings]\nversion = 2\n"


def test_a_choice_of_metric_is_kept_until_it_is_left_to_the_route_again():
    metric = replace(Settings(), imperial=False)
    save_settings(metric, Settings())
    assert load_settings()[0].imperial is False
    save_settings(Settings(), metric)
    assert load_settings() == (Settings(), ())
