import json

import pytest

from game.formats.ini import parse_ini, remove_section, set_value

DIESEL = """[general]
name = Café diesel
type = diesel-electric

[loco physics]
; t, m, kN, kW at the rail
mass = 120.5
length = 20
maxTraction = 320
power = 2000
maxSpeed = 100
"""


def shown(cli, path):
    result = cli("show", path, "--json")
    assert result.exit_code == 0, result.stderr
    return {key: value for key, value in json.loads(result.stdout).items() if key != "values"}


@pytest.mark.parametrize(
    "data",
    [
        DIESEL.encode("utf-8-sig"),
        DIESEL.encode("utf-16"),
        DIESEL.encode("cp1252"),
        DIESEL.replace("\n", "\r\n").encode(),
        DIESEL.replace("120.5", "120,5").encode(),
        DIESEL.replace("mass", "MASS").replace("loco physics", "Loco Physics").encode(),
        ("My first engine\n\n" + DIESEL.replace("= 20\n", "=\t20 ; over couplers\n\n\n")).encode(),
    ],
    ids=("bom", "utf-16", "cp1252", "crlf", "comma", "case", "title and comment"),
)
def test_a_vehicle_reads_the_same_however_it_was_saved(cli, tmp_path, data):
    (path := tmp_path / "é b.ini").write_bytes(data)
    figures = shown(cli, path)
    assert (figures["name"], figures["mass_kg"], figures["length_m"]) == (
        "Café diesel",
        120_500,
        20,
    )
    assert (figures["max_force_n"], figures["max_power_w"]) == (320e3, 2e6)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("120.5", "-3", ":7: mass: must be at least"),
        ("120.5", "NaN", ":7: mass: 'NaN' is not a number"),
        ("power = 2000", "power = 2,000", ":10: power: '2,000' could be"),
        (
            "maxSpeed",
            "maxSped",
            ":11: [loco physics] has no key 'maxSped'; did you mean 'maxSpeed'",
        ),
        ("= diesel-electric", "= diesel-electirc", "did you mean 'diesel-electric'"),
        ("type = diesel-electric", "parent = qr400", ":3: there is no vehicle 'qr400'; did you"),
        ("maxSpeed = 100", "[resistence]", ":11: nothing reads [resistence]; did you mean"),
        ("maxSpeed = 100", "[traction curve]\nspeeds = 0, 50, 40\nforces = 3, 2, 1", ":12: speeds"),
        ("maxSpeed = 100", "mass = 5", ":11: mass is also set on line 7"),
        ("maxSpeed = 100", "[cab]\nbackground = ../../../x.png", "leads outside the pack"),
    ],
)
def test_check_names_file_line_and_cause(cli, write, old, new, message):
    path = write("traction/mine/mine.ini", DIESEL.replace(old, new))
    result = cli("check", path)
    assert result.exit_code == 1
    assert str(path) in result.stdout and message in result.stdout


def test_check_lists_every_fault_at_once(cli, write):
    path = write("traction/mine/mine.ini", DIESEL.replace("120.5", "x").replace("320", "-1"))
    assert len(cli("check", path).stdout.splitlines()) == 2


def test_three_lines_rerate_a_stock_engine_and_show_tells_where_each_value_is_from(cli, write):
    path = write(
        "Traction/QR4000/QR4000.INI", "[general]\nparent = qr4000\n[physics]\npower = 3000\n"
    )
    figures = json.loads(cli("show", "qr4000", "--json").stdout)
    assert (figures["max_power_w"], figures["mass_kg"]) == (3e6, 120e3)
    physics = figures["values"]["physics"]
    assert (physics["power"]["file"], physics["power"]["line"]) == (str(path), 4)
    assert "assets" in physics["mass"]["file"]


def test_a_loop_of_parents_is_printed(cli, write):
    write("traction/a/a.ini", "[general]\nparent = b\n")
    write("traction/b/b.ini", "[general]\nparent = a\n")
    assert "a -> b -> a" in cli("show", "a").stderr


def test_folder_names_ignore_case_slashes_and_underscores(cli, write):
    write("Rolling_Stock/Van/VAN.ini", "[car physics]\nmass = 9\nlength = 7\n")
    assert shown(cli, "rolling stock\\van\\van.ini")["mass_kg"] == 9000


def test_setting_a_value_keeps_every_other_byte():
    text = "; Mine\n[a]\nKey  = 1 ; why\n\n; about b\n[b]\nx = 2\n"
    assert set_value(text, "A", "key", "5") == text.replace("= 1", "= 5")
    assert set_value(text, "a", "new", "3") == text.replace("why\n", "why\nnew = 3\n")
    assert remove_section(set_value(text, "c", "y", "1"), "c") == text


@pytest.mark.parametrize("name", ["No. 5 ; the old one", "# 1", '"Quoted"', "a = b", "x // y"])
def test_any_name_survives_being_written(name):
    text = set_value("", "general", "name", name)
    assert parse_ini(text, "x")[0].get("name") == name


def test_check_doubts_a_power_whose_point_may_group_thousands(write, cli):
    path = write("traction/d/d.ini", DIESEL.replace("2000", "2.000"))
    assert "power is 2 kW, which will hardly move 120.5 t" in cli("check", path).output
