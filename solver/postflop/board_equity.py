"""Each hand's equity against a range, on many boards at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.game.betting import SEATS
from solver.game.payoffs import Floats, per_match
from solver.holdem.cards import CARDS, Board, cards_of
from solver.jit.kernel import kernel
from solver.postflop.boards import BLOCKED, hand_ranks_on

_DECK = len(CARDS)


class BoardEquity:
    """Showdowns on a list of rivers. The rivers of each turn must be next to each other."""

    def __init__(self, rivers: Sequence[Board], ranges: Sequence[Sequence[str]]) -> None:
        self._ranks = hand_ranks_on(rivers, ranges)
        self._orders = [np.argsort(each, kind="stable") for each in self._ranks]
        self._cards = [
            np.array([[CARDS.index(card) for card in cards_of(combo)] for combo in each])
            for each in ranges
        ]
        indices = [{combo: index for index, combo in enumerate(each)} for each in ranges]
        self._twins = [np.array([indices[1 - s].get(c, -1) for c in ranges[s]]) for s in SEATS]

    def against(self, seat: int, reach: Floats) -> Floats:
        """Return [board, hand], given the opponent's reach on each river, or else on each turn."""
        own, other = ((self._ranks[s], self._orders[s], self._cards[s]) for s in (seat, 1 - seat))
        won, met = np.zeros((2, len(reach), len(self._twins[seat])))
        _add_showdowns(own, other, self._twins[seat], reach.astype(float), won, met)
        return per_match(won, met * (met > 1e-9 * reach.sum(1, keepdims=True)), otherwise=0.5)


@kernel
def _add_showdowns(
    own: Any, other: Any, twins: NDArray[np.intp], reaches: Floats, won: Floats, met: Floats
) -> None:
    """Add up the reach that each hand beats, with half of what it ties, and all that it meets."""
    (ranks, orders, cards), (their_ranks, their_orders, their_cards) = own, other
    for river in range(len(ranks)):
        board = river * len(reaches) // len(ranks)
        reach = reaches[board]
        # The three sweeps count the hands below each hand, those not above it, and all of them.
        for sweep in range(3):
            by_card, total, counted = np.zeros(_DECK), 0.0, 0
            for hand in orders[river]:
                if ranks[river, hand] == BLOCKED:
                    break
                limit = BLOCKED if sweep == 2 else ranks[river, hand] + sweep
                while counted < len(reach):
                    theirs = their_orders[river, counted]
                    if their_ranks[river, theirs] >= limit:
                        break
                    total += reach[theirs]
                    by_card[their_cards[theirs, 0]] += reach[theirs]
                    by_card[their_cards[theirs, 1]] += reach[theirs]
                    counted += 1
                left = total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]]
                if sweep and twins[hand] >= 0:  # The same two cards were taken away twice.
                    left += reach[twins[hand]]
                if sweep == 2:
                    met[board, hand] += left
                else:
                    won[board, hand] += left / 2
