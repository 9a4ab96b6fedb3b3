import random

import numpy as np
import pytest

from solver.game.betting import IP, OOP, SEATS, Rules, State
from solver.game.holdem_deal import HoldemDeal
from solver.game.lines import read_line
from solver.game.matchups import DenseMatchups, SweptMatchups
from solver.game.payoffs import Payoffs
from solver.holdem.cards import CARDS, COMBOS

BOARD = ("Kh", "7d", "3h", "9d", "4d")
START = State(Rules(pot=10, stack=50, bets=((50.0,), (50.0,))))


def deal_of(board, *ranges):
    return HoldemDeal(tuple(tuple(each.items()) for each in ranges), board)


def random_deal(seed):
    rng = random.Random(seed)
    board = tuple(rng.sample(CARDS, 5))
    ranges = (rng.sample(COMBOS, rng.choice([8, 60, 300])) for _ in SEATS)
    return deal_of(board, *({c: rng.random() for c in combos} for combos in ranges))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("matchups", [DenseMatchups, SweptMatchups])
def test_sums_agree_with_going_through_every_pair(seed, seat, matchups):
    deal = random_deal(seed)
    payoffs, own, other = Payoffs(deal, matchups), deal[seat], deal[1 - seat]
    meets = np.array([[not a.blocks(b) for b in other] for a in own])
    lead = meets * np.array(
        [[np.sign(a.hand_rank[0] - b.hand_rank[0]) for b in other] for a in own]
    )
    share = (meets + lead) / 2
    several = np.random.default_rng(seed).random((len(other), 3)) * [1, 1e-9, 1e9]
    showdown, fold = read_line(START, "b50 c"), read_line(START, "b50 f")
    for reach in (several, several[:, 0]):
        assert payoffs.matches(seat, reach) == pytest.approx(meets @ reach)
        assert payoffs.equity(seat, 0, reach) == pytest.approx(share @ reach / (meets @ reach))
        assert payoffs.winnings(seat, showdown, reach) == pytest.approx(
            (20 * share - 5 * meets) @ reach
        )
        assert payoffs.winnings(seat, fold, reach) == pytest.approx(
            10 * (seat == OOP) * meets @ reach
        )
    for hand in (0, len(own) - 1):
        assert (payoffs.blocked(seat, hand) == ~meets[hand]).all()
        assert (payoffs.lead(seat, 0, hand) == lead[hand]).all()
    assert payoffs.weights[seat] @ meets @ payoffs.weights[1 - seat] == pytest.approx(1)


def test_card_removal_leaves_exactly_nothing_or_exactly_a_tiny_weight():
    rng = random.Random(0)
    aces = {combo: rng.random() for combo in COMBOS if "As" in combo or "Ac" in combo}
    deal = deal_of(BOARD, dict.fromkeys(COMBOS, 1.0), aces | {"2s2c": 3e-9})
    payoffs = Payoffs(deal, SweptMatchups)
    hand = [holding.name for holding in deal[OOP]].index("AsAc")
    tiny = payoffs.weights[IP] * ~payoffs.blocked(OOP, hand)
    assert payoffs.matches(OOP, payoffs.weights[IP] - tiny)[hand] == 0
    assert payoffs.matches(OOP, payoffs.weights[IP])[hand] == pytest.approx(tiny.sum(), 1e-3, 0)
    assert payoffs.equity(OOP, 0, payoffs.weights[IP])[hand] == 1
    assert not payoffs.matches(OOP, 0 * tiny).any()
