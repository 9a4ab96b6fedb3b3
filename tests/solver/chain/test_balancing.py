"""Balancing, on a river whose equilibrium is known: one bluff to two value bets, and half calls."""

import numpy as np
import pytest

from solver.game.balancing import balanced
from solver.game.betting import State
from solver.game.lines import read_line
from solver.game.matchups import SweptMatchups
from solver.game.mixes import Mixes
from solver.game.payoffs import Payoffs
from tests.helpers import deck_of

GAME = deck_of(
    board="Ks9h8d2c2d",
    pot=10,
    stack=10,
    oop={"range": "QsQh", "bets": []},
    ip={"range": "AsAh, 4s3s", "bets": [100]},
).game
START, PAYOFFS = State(GAME.rules), Payoffs(GAME.deal, SweptMatchups)
BETTING, CALLING = read_line(START, "x"), read_line(START, "x b100")
IS_AIR = np.array([hand.name == "4s3s" for hand in GAME.deal[1]])


def evaluate(strategies):
    return Mixes(START, PAYOFFS, strategies)


def playing(bluffs, calls):
    bets = np.where(IS_AIR, bluffs, 1.0)
    return evaluate(
        {
            START.key: np.ones((1, 1)),
            BETTING.key: np.array([1 - bets, bets]),
            CALLING.key: np.array([[1 - calls], [calls]]),
        }
    )


@pytest.mark.parametrize(("bluffs", "calls"), [(0.53, 0.5), (0.5, 0.48), (0.47, 0.52)])
def test_a_gap_is_closed_by_moving_the_opponent_towards_the_equilibrium(bluffs, calls):
    before = playing(bluffs, calls)
    after = balanced(before, evaluate, 0.005)
    assert before.widest_gap() > 0.03 and after.widest_gap() <= 0.005
    bets = after.strategies[BETTING.key][1]
    assert bets == pytest.approx(np.where(IS_AIR, 0.5, 1), abs=0.004)
    assert after.strategies[CALLING.key][1] == pytest.approx(0.5, abs=0.004)


def test_strategies_with_no_wide_gap_are_left_alone():
    before = playing(0.501, 0.5)
    after = balanced(before, evaluate, 0.005)
    for key, chances in before.strategies.items():
        np.testing.assert_array_equal(after.strategies[key], chances)
