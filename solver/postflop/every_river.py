"""All the rivers that can follow one line of a turn, side by side as games of their own."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from solver.game.betting import SEATS
from solver.game.payoffs import Floats, Payoffs
from solver.game.reply_rule import Subgame
from solver.holdem.cards import CARDS
from solver.holdem.suits import Runout
from solver.postflop.arrays import Rows
from solver.postflop.boards import Boards, boards_of
from solver.postflop.lanes import WIDTH
from solver.postflop.layout import Layout
from solver.postflop.runout_payoffs import RunoutPayoffs


class EveryRiver(Subgame):
    """A river subgame for every card at once. Its root names no card. Its payoffs are a turn's."""

    @cached_property
    def matches(self) -> Floats:
        """How much of the villain's range each hand can meet after each card, as [card, hand]."""
        assert isinstance(self.payoffs, RunoutPayoffs)
        return self.payoffs.matches_by_card(self.player, self.reach)


class EveryRiverLayout(Layout):
    """A layout whose weights and values are by [card, hand], where one river's are by hand."""

    def values(self, seat: int) -> Floats:
        cards, hands, places = self._spots(seat)
        values = np.zeros((len(CARDS), len(self._reaches[seat])))
        values[cards, hands] = self.stages[0].sides[seat].values.flat[places]
        return values * (self._pot * self._totals[1 - seat])

    def _fill(self, seat: int, blocks: Rows, by_hand: Floats) -> None:
        cards, hands, places = self._spots(seat)
        blocks.flat[places] = by_hand[hands] if by_hand.ndim == 1 else by_hand[cards, hands]

    def _spots(self, seat: int) -> tuple[Rows, Rows, Rows]:
        """List each card with each hand that it leaves, and that pair's index in the blocks."""
        places, first_blocks = self.stages[0].indices[seat], self.stages[0].sides[seat].boards[:, 1]
        boards, hands = np.nonzero(places < self._stride - 1)
        spots = first_blocks[boards] * WIDTH + places[boards, hands]
        return self._cards[boards], self._present[seat][hands], spots

    def _boards(self, payoffs: Payoffs, streets: int) -> list[Boards]:
        turn = payoffs.deal.board
        self._cards = np.flatnonzero(~np.isin(CARDS, turn))
        rivers = [Runout((*turn, CARDS[card]), at, 1, []) for at, card in enumerate(self._cards)]
        return [boards_of(rivers, [self._names[seat] for seat in SEATS])]
