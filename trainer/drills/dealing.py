"""Drawing the two hands of a deal."""

from __future__ import annotations

import bisect
import itertools
import math
import operator
import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from solver.game.deal import Deal


def draw_places(
    deal: Deal, rng: random.Random, seat: int = 0, sampling_weights: Sequence[float] = ()
) -> tuple[int, int]:
    """A pair of holdings that share no card, as likely as the product of their weights.

    `sampling_weights` multiply the weights of one seat, which leaves the other's chances against
    each as they were.
    """
    ends, ends_after = _running_totals(deal, seat, tuple(sampling_weights))
    # One draw picks OOP's hand by all that it can meet, and what is left of the draw picks IP's.
    first, rest = _pick(ends, rng.random())
    return first, _pick(ends_after(first), rest)[0]


@lru_cache(8)
def _running_totals(
    deal: Deal, seat: int, sampling_weights: tuple[float, ...]
) -> tuple[list[float], Callable[[int], list[float]]]:
    """Of the chances of OOP's hands, and of IP's against any one of them."""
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
    """The place that a draw from 0 to 1 falls on, and how far into it."""
    point = min(draw * ends[-1], math.nextafter(ends[-1], 0))
    place = bisect.bisect(ends, point)
    start = ends[place - 1] if place else 0.0
    return place, (point - start) / (ends[place] - start)
