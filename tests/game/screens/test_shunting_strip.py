from game.screens.shunting.strip import COUPLING_EM, ROWS_SHOWN, lay_out

SHUNTER, VAN = (9.0, True), (15.0, False)


def test_a_narrow_panel_shows_a_shunter_and_six_vans_with_every_coupling():
    slots = lay_out([SHUNTER] + [VAN] * 6, 16.6, wraps=True).slots
    assert slots[-1].row < ROWS_SHOWN
    assert max(slot.left + slot.width for slot in slots) + COUPLING_EM <= 16.6


def test_a_wide_panel_draws_cars_smaller_only_to_show_more_of_them():
    short, long = (lay_out([SHUNTER] + [VAN] * count, 44, wraps=False) for count in (3, 10))
    assert long.em_per_m < short.em_per_m
    assert long.slots[-1].row == 0 and long.slots[-1].left + long.slots[-1].width <= 44
