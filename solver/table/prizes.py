"""What stacks are worth in prize money, by the independent chip model (ICM)."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Sequence


def prizes(stacks: Sequence[float], payouts: Sequence[float], before: Sequence[int]) -> list[float]:
    """Each seat's expected prize. `payouts` begin with first place.

    Seats with no chips left take the last places, in the order of their stacks `before` the hand.
    Those that began level share their places' prizes.
    """
    places = [*payouts, *[0.0] * len(stacks)]
    left = tuple(sorted(stack for stack in stacks if stack > 0))
    worth = dict(zip(left, _by_chips(left, tuple(payouts[: len(left)])), strict=True))
    out = sorted((was for was, now in zip(before, stacks, strict=True) if now <= 0), reverse=True)

    def prize_when_out(was: int) -> float:
        first, level = len(left) + out.index(was), out.count(was)
        return sum(places[first : first + level]) / level

    return [
        worth[now] if now > 0 else prize_when_out(was)
        for was, now in zip(before, stacks, strict=True)
    ]


@functools.lru_cache(4096)
def _by_chips(stacks: tuple[float, ...], payouts: tuple[float, ...]) -> list[float]:
    """Each place goes to one of the seats not yet placed, with a chance in proportion to chips."""
    worth = [0.0] * len(stacks)
    chances = {0: 1.0}  # of each set of seats, as bits, taking the places so far
    for payout in payouts:
        following: dict[int, float] = defaultdict(float)
        for placed, chance in chances.items():
            rest = [seat for seat in range(len(stacks)) if not placed >> seat & 1]
            per_chip = chance / sum([stacks[seat] for seat in rest])
            for seat in rest:
                takes_place = per_chip * stacks[seat]
                worth[seat] += takes_place * payout
                following[placed | 1 << seat] += takes_place
        chances = following
    return worth
