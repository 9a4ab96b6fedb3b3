"""Drawing the two hands of a deal. A focused drill favours the hands worth practising."""

from __future__ import annotations

import bisect
import itertools
import math
import operator
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from solver.game.deal import Deal
from solver.game.payoffs import per_match
from trainer.grading.grader import Grader
from trainer.records.grades import GRADE_LIMITS

_ANY_HAND, _CLOSE, _MISSED = 0.25, 1.0, 3.0  # Weights in a focused drill.


def draw_hands(
    deal: Deal, rng: random.Random, seat: int = 0, sampling_weights: Sequence[float] = ()
) -> tuple[int, int]:
    """Draw two holdings that share no card, with a chance in proportion to their weights.

    `sampling_weights` multiply the weights of `seat`. The other seat's chances against each of its
    hands stay the same.
    """
    ends, ends_after = _running_totals(deal, seat, tuple(sampling_weights))
    # One draw picks OOP's hand by all that it can meet, and what is left of the draw picks IP's.
    first, rest = _pick(ends, rng.random())
    return first, _pick(ends_after(first), rest)[0]


@lru_cache(8)
def _running_totals(
    deal: Deal, seat: int, sampling_weights: tuple[float, ...]
) -> tuple[list[float], Callable[[int], list[float]]]:
    """Return the cumulative chances of OOP's hands, and a function that gives IP's against one."""
    oop, ip = (
        [
            each.weight * (sampling_weights[at] if sampling_weights and side == seat else 1)
            for at, each in enumerate(hands)
        ]
        for side, hands in enumerate(deal)
    )

    @lru_cache(64)
    def ends_after(first: int) -> list[float]:
        is_open = (not deal[0][first].blocks(holding) for holding in deal[1])
        return list(itertools.accumulate(map(operator.mul, ip, is_open)))

    return list(itertools.accumulate(map(operator.mul, oop, _weight_met(deal, ip)))), ends_after


def _weight_met(deal: Deal, weights: Sequence[float]) -> list[float]:
    """For each of OOP's hands, the weight of IP's that it does not block."""
    # In whole numbers, so that a hand which meets nothing gets exactly 0.
    ratios = [weight.as_integer_ratio() for weight in weights]
    unit = max(below for _, below in ratios)
    holding: Counter[tuple[str, ...]] = Counter()
    for hand, (above, below) in zip(deal[1], ratios, strict=True):
        for cards in {(), *zip(hand.cards), hand.cards}:
            holding[cards] += above * (unit // below)
    return [
        (
            holding[()]
            - sum(holding[card,] for card in hand.cards)
            + (len(hand.cards) - 1) * holding[hand.cards]
        )
        / holding[()]
        for hand in deal[0]
    ]


def _pick(ends: Sequence[float], draw: float) -> tuple[int, float]:
    """Return the index that a draw from 0 to 1 falls on, and how far into it the draw falls."""
    point = min(draw * ends[-1], math.nextafter(ends[-1], 0))
    index = bisect.bisect(ends, point)
    start = ends[index - 1] if index else 0.0
    return index, (point - start) / (ends[index] - start)


def sampling_weights_of(
    gto: Grader, seat: int, misses: Mapping[tuple[int, str], float]
) -> list[float]:
    """Return the factor by which a focused drill changes the chance of each of a seat's hands."""
    equilibrium, response = gto.equilibrium, gto.responses[seat]
    payoffs = equilibrium.payoffs
    dealt = payoffs.weights[seat] * payoffs.matches(seat, payoffs.weights[1 - seat])
    close = np.zeros_like(dealt)
    for state in gto.start.walk():
        if state.seat == seat and state.is_choice:
            second, best = np.sort(np.nan_to_num(response.evs(state, state.menu)), axis=0)[-2:]
            arrives = equilibrium.own_reach(state) * payoffs.matches(
                seat, response.opponent_reach(state)
            )
            close += arrives * (best - second <= GRADE_LIMITS["inaccuracy"] * state.rules.pot)
    holdings = gto.deck.game.deal[seat]
    missed = np.array([misses.get((seat, each.hand_class), 0.0) for each in holdings])
    claim = _ANY_HAND + _CLOSE * np.minimum(per_match(close, dealt), 1) + _MISSED * missed
    sampling_weights: list[float] = (claim / (claim @ dealt)).tolist()
    return sampling_weights
