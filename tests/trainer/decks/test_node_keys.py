import pytest

from solver.errors import InputError
from solver.game.betting import State
from solver.game.lines import read_line
from tests.helpers import as_saved, deck_of

GAME = {"cards": "AKQ", "pot": 100, "stack": 1000, "max_raises": 0, "ip": {"bets": [50]}}


def menu(deck, line):
    return [action.label for action in read_line(State(deck.game.rules), line).menu]


def test_a_node_takes_its_own_sizes_whatever_the_lists_say():
    deck = deck_of(**GAME, at={"X B62.5": ["3x", "a"], "x": [50, "62.5c"], "": ["0.5%"]})
    assert menu(deck, "") == ["x", "b0.5"]
    assert menu(deck, "x") == ["x", "b50", "b62.5"]
    assert menu(deck, "x b62.5") == ["f", "c", "r55.56", "a"]
    assert menu(deck, "x b50") == ["f", "c"]
    assert as_saved(deck).game == deck.game
    assert "Sizes after check: 50% or 62.5% of the pot." in deck.rules


@pytest.mark.parametrize(
    ("at", "cause"),
    [
        ([50], "must be a table"),
        ({"x": 50}, "must list"),
        ({"x x": [50]}, "nobody can bet"),
        ({"x a": [50]}, "nobody can bet"),
        ({"x": [50], "check": [75]}, "given twice"),
        ({"b50": [50]}, "no bet is allowed"),
        ({"x": ["0.001%"]}, "at least 0.01%"),
    ],
)
def test_a_bad_entry_is_named(at, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        deck_of(**GAME, at=at)
    assert refusal.value.key.startswith("at")
