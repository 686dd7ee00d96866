import pytest

from game.formats.values import parse_number, parse_numbers, parse_time


@pytest.mark.parametrize(
    ("text", "unit", "si"),
    [
        ("17.5", "t", 17_500),
        ("17,5", "t", 17_500),
        ("17,5 T", "t", 17_500),
        ("1 200 kg", "t", 1200),
        ("1,200.5", "", 1200.5),
        ("1.200,5", "", 1200.5),
        ("1,200,000 N", "kN", 1.2e6),
        ("0,125", "", 0.125),
        ("2800 hp", "kW", 2_087_959.6),
        ("60mph", "km/h", 26.8224),
        ("12 m²", "m2", 12),
        ("−1.5e2", "", -150),
    ],
)
def test_a_number_reads_as_people_type_it(text, unit, si):
    assert parse_number(text, unit) == pytest.approx(si)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,200", "could be 1.200 or 1200"),
        ("nan", "not a number"),
        ("1e999", "too large"),
        ("1.2.3", "not a number"),
        ("12 mph", "does not fit"),
        ("", "missing"),
    ],
)
def test_a_doubtful_number_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_number(text, "t")


@pytest.mark.parametrize(
    "text", ["0, 17.5, 40", "0 17,5 40", "0; 17,5; 40", "0,17.5,40", "0\t17.5\t40"]
)
def test_a_list_may_use_any_separator(text):
    assert parse_numbers(text) == (0, 17.5, 40)


def test_a_unit_after_a_list_is_for_all_of_it():
    assert parse_numbers("10, 20 mph", "km/h") == pytest.approx((4.4704, 8.9408))


@pytest.mark.parametrize("text", ["20:05", "20 5", "2005", "8:05 PM", "20.05", "20:05:00"])
def test_a_time_reads_in_its_usual_spellings(text):
    assert parse_time(text) == 20 * 3600 + 300
