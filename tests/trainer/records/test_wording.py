import pytest

from trainer.records.wording import in_chips, percent


@pytest.mark.parametrize(
    ("fraction", "written"), [(1 / 4, "25%"), (1 / 3, "33.3%"), (1 / 16, "6.3%"), (5 / 16, "31.3%")]
)
def test_a_percentage_has_one_place_at_most_and_a_half_rounds_up(fraction, written):
    assert percent(fraction) == written


@pytest.mark.parametrize(
    ("amount", "unit", "written"),
    [
        (1, "", "1 chip"),
        (86.2, "bb", "86.2bb"),
        (1250.5, "$", "$1,250.50"),
        (-0.25, "$", "-$0.25"),
        (27, "$", "$27"),
    ],
)
def test_chips_are_named_by_the_decks_unit(amount, unit, written):
    assert in_chips(amount, 200, unit) == written
