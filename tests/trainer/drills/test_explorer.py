import pytest

from tests.helpers import grader_of
from trainer.drills.explorer import Explorer


@pytest.fixture
def facing_a_bet():
    explorer = Explorer(grader_of("clairvoyance"))
    assert explorer.go(0) and explorer.go(1)
    assert explorer.state.text == "x b50"
    return explorer


def test_it_walks_the_tree_with_both_ranges(facing_a_bet):
    ace, queen = facing_a_bet.reach(1)
    assert queen / ace == pytest.approx(1 / 3)
    assert facing_a_bet.evs()[:, 0] == pytest.approx([0, 0], abs=1e-6)
    assert not facing_a_bet.go(1)
    assert (facing_a_bet.back(), facing_a_bet.state.text) == (1, "x")


@pytest.mark.parametrize(
    ("calls", "gain", "answer"), [(0.8, (0.8 - 2 / 3) / 2, "x"), (0, 2 / 3, "b50")]
)
def test_a_supposed_frequency_meets_its_best_response(facing_a_bet, calls, gain, answer):
    facing_a_bet.suppose(0, 1, calls)
    assert facing_a_bet.gain == pytest.approx(gain)
    node, hand, action = facing_a_bet.biggest_change()
    assert (node.text, hand, action.label) == ("x", 1, answer)
    facing_a_bet.reset()
    assert (facing_a_bet.gain, facing_a_bet.biggest_change()) == (0, None)
    assert facing_a_bet.strategy(facing_a_bet.state)[1, 0] == pytest.approx(2 / 3)
