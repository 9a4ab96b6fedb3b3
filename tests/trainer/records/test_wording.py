import pytest

from solver.game.betting import Rules, State
from trainer.records.wording import at_table, in_chips, percent, pot_in_words, rate_beside, size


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


@pytest.mark.parametrize(("exact", "said"), [(41.42, "41"), (62.5, "62.5"), (1.44, "1.4")])
def test_a_size_is_rounded_as_a_player_would(exact, said):
    assert size(exact) == said


@pytest.mark.parametrize(
    ("amount", "pot", "unit", "said"),
    [
        (41.42, 100, "", "41"),
        (62.5, 100, "", "62.5"),
        (1.234, 100, "", "1.2"),
        (0.828, 2, "", "0.83"),
        (3.685, 5.5, "bb", "3.7bb"),
        (4.52, 200, "$", "$4.52"),
    ],
)
def test_chips_at_the_table_are_rounded_as_a_player_would(amount, pot, unit, said):
    assert at_table(amount, Rules(pot, 1000, unit=unit)) == said


def test_the_pot_says_when_it_holds_a_bet():
    start = State(Rules(36, 100, bets=((150,), ())))
    assert pot_in_words(start) == "36"
    assert pot_in_words(start.children[-1]) == "90, including the bet"


def test_a_loss_has_a_second_decimal_only_if_a_pass_turns_on_it():
    shown = [rate_beside(each, 1.5) for each in (0.833, 1.46, 1.52, 1.5004, 12.345)]
    assert shown == ["0.8%", "1.5%", "1.52%", "1.5004%", "12.3%"]
