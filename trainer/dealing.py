"""Drawing the two hands of a deal."""

from __future__ import annotations

import bisect
import itertools
import random
from collections import Counter
from collections.abc import Sequence

from solver.game import Deal


def draw_places(
    deal: Deal, rng: random.Random, seat: int = 0, tilt: Sequence[float] = ()
) -> tuple[int, int]:
    """A pair of holdings that share no card, as likely as the product of their weights.

    `tilt` multiplies the weights of one seat, which leaves the other's chances against each as they
    were.
    """
    oop, ip = (
        [each.weight * (tilt[at] if tilt and side == seat else 1) for at, each in enumerate(hands)]
        for side, hands in enumerate(deal)
    )
    # One draw picks OOP's hand by all that it can meet, and what is left of the draw picks IP's.
    met = _weight_met(deal, ip)
    first, rest = _pick([own * theirs for own, theirs in zip(oop, met, strict=True)], rng.random())
    open_to_ip = [w * (not deal[0][first].blocks(h)) for h, w in zip(deal[1], ip, strict=True)]
    return first, _pick(open_to_ip, rest)[0]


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


def _pick(weights: Sequence[float], draw: float) -> tuple[int, float]:
    """The place that a draw from 0 to 1 falls on, and how far into it."""
    ends = list(itertools.accumulate(weights))
    last = max(place for place, weight in enumerate(weights) if weight)
    place = min(bisect.bisect(ends, draw * ends[-1]), last)
    return place, max(0.0, 1 - (ends[place] - draw * ends[-1]) / weights[place])
