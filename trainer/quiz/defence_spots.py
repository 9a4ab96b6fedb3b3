"""The ranges and bets of the range-defence drills. Amounts are in big blinds."""

from __future__ import annotations

import random

from solver.holdem.cards import CARDS
from trainer.records.quiz import Defence, Wager

_BLINDS = 1.5
_OPENS = (
    "22+, A2s+, KTs+, QTs+, JTs, T9s-76s, AJo+, KQo",
    "55+, A9s+, A5s-A4s, KTs+, QTs+, JTs, T9s, AJo+, KQo",
    "22+, A2s+, K9s+, Q9s+, J9s+, T9s-65s, ATo+, KJo+, QJo",
    "22+, A2s+, K6s+, Q8s+, J8s+, T8s+, 97s+, 87s-54s, A9o+, KTo+, QTo+, JTo",
)
_THREE_BETS = {2: (6, 7, 8), 2.5: (7.5, 8, 9, 10), 3: (8, 9, 10.5, 12)}
# It has called an open, so the hands that would have raised are missing.
_BIG_BLIND = (
    "TT-22, AJs-A2s, K2s+, Q2s+, J2s+, T5s+, 95s+, 85s+, 74s+, 63s+, 53s+, 43s, "
    "AJo-A2o, K7o+, Q8o+, J8o+, T8o+, 98o, 87o, 76o"
)
_FLOP_POT = 6.0
_FLOP_BETS = (3.0, 4.0, 4.0, 4.5, 6.0)

FIRST_THREE_BET = Defence(_OPENS[0], (), Wager(_BLINDS, 3.0, 10.5))
FIRST_FLOP = Defence(_BIG_BLIND, ("Kc", "8s", "4h"), Wager(_FLOP_POT, 4.0))


def draw_three_bet(seed: str, number: int) -> Defence:
    if number == 1:
        return FIRST_THREE_BET
    rng = random.Random(f"{seed} {number}")
    opened = rng.choice(list(_THREE_BETS))
    wager = Wager(_BLINDS, float(opened), float(rng.choice(_THREE_BETS[opened])))
    return Defence(rng.choice(_OPENS), (), wager)


def draw_flop(seed: str, number: int) -> Defence:
    if number == 1:
        return FIRST_FLOP
    rng = random.Random(f"{seed} {number}")
    flop = tuple(sorted(rng.sample(CARDS, 3), key=CARDS.index))
    return Defence(_BIG_BLIND, flop, Wager(_FLOP_POT, rng.choice(_FLOP_BETS)))
