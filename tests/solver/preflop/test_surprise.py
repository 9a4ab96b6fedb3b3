import numpy as np
import pytest

from solver.preflop.game import CLASS_INDEX, CLASSES
from solver.preflop.realisation import FlopPot
from solver.preflop.surprise import shipped

FLOP = FlopPot((0, 1), 1, 5.5, 97.5)
HIGH_CARDS = np.array([set(name[:2]) <= set("AKQJT") for name in CLASSES], float)


def test_a_class_in_the_range_or_all_in_surprises_nobody():
    assert not shipped().gains(FLOP, False, HIGH_CARDS)[HIGH_CARDS > 0].any()
    assert not shipped().gains(FLOP._replace(stack=0), False, HIGH_CARDS).any()


def test_a_class_surprises_more_in_a_range_that_is_unlike_it():
    hand, wide = CLASS_INDEX["76s"], np.ones(len(CLASSES))
    wide[hand] = 0
    narrow = shipped().gains(FLOP, False, HIGH_CARDS)
    assert narrow[hand] > 2 * shipped().gains(FLOP, False, wide)[hand]
    assert shipped().gains(FLOP, False, HIGH_CARDS / 100) == pytest.approx(narrow)
