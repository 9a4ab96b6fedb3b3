"""Both evaluators against phevaluator, on every seven-card hand up to its irrelevant suits."""

import itertools
import random

import numpy as np
import pytest
from phevaluator import evaluate_cards

from solver.equity.evaluator import flush_hand_ranks, plain_hand_ranks
from solver.holdem.cards import CARDS, RANKS, SUITS, VALUES
from solver.holdem.hand_rank import Category, best_hand

SEVEN_CARD_CLASSES = 4824


@pytest.fixture(scope="module")
def hands():
    # Equal ranks are neighbours, so suits dealt in rotation repeat no card and make no flush.
    found = [
        [rank + suit for rank, suit in zip(ranks, itertools.cycle(SUITS))]
        for ranks in itertools.combinations_with_replacement(RANKS, 7)
        if all(ranks[at] != ranks[at + 4] for at in range(3))
    ]
    rng = random.Random(0)
    for size in (5, 6, 7):
        for ranks in itertools.combinations(RANKS, size):
            suit = rng.choice(SUITS)
            others = rng.sample([card for card in CARDS if card[1] != suit], 7 - size)
            found.append([rank + suit for rank in ranks] + others)
    return [(evaluate_cards(*hand), rng.sample(hand, 7)) for hand in found]


def compiled_strength(hand):
    ranks = np.array([[VALUES[card[0]] - 2 for card in hand]], np.int32)
    suited = dict.fromkeys(SUITS, 0)
    for rank, suit in hand:
        suited[suit] |= 1 << (VALUES[rank] - 2)
    plain = plain_hand_ranks(ranks[:, :5], ranks[:, 5:])[0, 0]
    return max(plain, *(flush_hand_ranks()[each] for each in suited.values()))


@pytest.mark.parametrize("strength", [compiled_strength, lambda hand: best_hand(hand).hand_rank])
def test_hands_are_ordered_as_phevaluator_orders_them(hands, strength):
    pairs = sorted({(index, strength(hand)) for index, hand in hands})
    assert len(pairs) == SEVEN_CARD_CLASSES
    assert all(better[1] > worse[1] for better, worse in itertools.pairwise(pairs))


@pytest.mark.parametrize("size", [5, 6])
def test_fewer_than_seven_cards(size):
    rng = random.Random(size)
    dealt = [rng.sample(rng.choice([CARDS, CARDS[:20], CARDS[::2]]), size) for _ in range(3000)]
    pairs = sorted({(evaluate_cards(*hand), best_hand(hand)) for hand in dealt})
    assert len(pairs) == len(dict(pairs))
    assert all(better[1] > worse[1] for better, worse in itertools.pairwise(pairs))


@pytest.mark.parametrize(
    ("cards", "category", "values"),
    [
        ("Ah 2h 3h 4h 5h 6c 7d", Category.STRAIGHT_FLUSH, (5,)),
        ("8c 8d 8h Qh Qd Qc 2h", Category.FULL_HOUSE, (12, 8)),
        ("4c 4d Ks Kd 9h 9c 2s", Category.TWO_PAIR, (13, 9, 4)),
        ("Qs Kd Ah 2c 3d", Category.HIGH_CARD, (14, 13, 12, 3, 2)),
    ],
)
def test_the_best_hand_is_named(cards, category, values):
    assert best_hand(cards.split()) == (category, values)
