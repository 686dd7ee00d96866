from pathlib import Path

HOT_BOX = Path(__file__).parents[4] / "examples/mods/hot_box"


def test_check_says_that_a_mods_files_need_its_code(cli):
    without, with_it = cli("check", HOT_BOX), cli("check", HOT_BOX, "--mod", HOT_BOX)
    assert without.exit_code == 1 and "give this folder to --mod" in without.stdout
    assert (with_it.exit_code, with_it.stdout) == (0, "")
