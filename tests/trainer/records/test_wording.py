import pytest

from trainer.records.wording import percent


@pytest.mark.parametrize(
    ("fraction", "written"), [(1 / 4, "25%"), (1 / 3, "33.3%"), (1 / 16, "6.3%"), (5 / 16, "31.3%")]
)
def test_a_percentage_has_one_place_at_most_and_a_half_rounds_up(fraction, written):
    assert percent(fraction) == written
