import json
import shutil
from pathlib import Path

import pytest

from systems.core.content import STOCK


@pytest.mark.parametrize("kind", ["loco", "car", "route", "pack", "mod"])
def test_a_new_thing_is_in_the_users_folder_and_is_never_overwritten(cli, home, kind):
    path = Path(cli("new", kind, "mine").stdout.strip())
    assert path.exists()
    assert path.is_relative_to(home)
    if kind != "mod":
        assert cli("check", path).exit_code == 0
    before = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}
    again = cli("new", kind, "MINE")
    assert again.exit_code == 1
    assert "already" in again.output
    assert before == {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}


@pytest.mark.parametrize("new_id", ["../up", "a/b", "", "two words", "nul", "x" * 61, "qr4000"])
def test_an_id_that_will_not_do_is_refused(cli, home, new_id):
    assert cli("new", "loco", new_id).exit_code == 1
    assert not home.exists()


def test_a_new_pack_has_a_train_that_runs(cli):
    cli("new", "pack", "mine")
    setup = ("--route", "test-track", "--train", "mine-train", "--drive", "auto", "--for", 20)
    assert json.loads(cli("run", *setup, "--json").stdout)["speed_kmh"] > 10


def test_a_template_copied_by_hand_is_a_vehicle(cli, home):
    for template, copy in (
        ("traction/template.ini", "traction/hand/hand.ini"),
        ("rolling stock/car_template.ini", "rolling stock/van/van.ini"),
    ):
        (home / copy).parent.mkdir(parents=True)
        shutil.copy(STOCK / template, home / copy)
    assert json.loads(cli("show", "hand", "--json").stdout)["max_force_n"] == 320e3
    assert json.loads(cli("show", "van", "--json").stdout)["mass_kg"] == 50e3
