"""The payoffs of a turn or a flop: equity over every runout, and what later streets promise."""

from __future__ import annotations

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.betting import OOP, State
from solver.game.deal import Deal
from solver.game.matchups import DenseMatchups, SweptMatchups
from solver.game.payoffs import Floats, Payoffs, per_match
from solver.holdem.cards import CARDS, FULL_BOARD


class Promise(NamedTuple):
    """What a seat's hands win with best play from a state where a card is due, in chips."""

    evs: Floats  # [card, hand], from there on; 0 where the hand meets none of the other range
    surplus: Floats  # [hand]: over all the cards, less the hand's equity in the pot
    caps: Floats  # as `evs`: the most that the next street's solve may pay


class RunoutPayoffs(Payoffs):
    """A state where a card is due ends the game, once a solve has said what it promises.

    It pays a hand its equity in the pot, plus its surplus. Against the range that the solve brings
    there, that is exact. Against any other it is an estimate, which follows the equity.
    """

    def __init__(self, deal: Deal, matchups: type[DenseMatchups | SweptMatchups]) -> None:
        super().__init__(deal, matchups)
        self.promises: tuple[dict[str, Promise], ...] = ({}, {})  # by seat and `State.key`

    def promise(
        self,
        seat: int,
        state: State,
        evs: Floats,
        opponent_reach: Floats,
        caps: Floats | None = None,
    ) -> None:
        matches = self.matches_by_card(seat, opponent_reach)
        evs = np.where(matches > 0, evs, 0).astype(np.float32)
        mean = per_match((evs * matches).sum(0), matches.sum(0))
        surplus = mean - (state.pot - state.rake) * self.equity(seat, state.street, opponent_reach)
        self.promises[seat][state.key] = Promise(evs, surplus, evs if caps is None else caps)

    def evs_by_card(self, seat: int, state: State, opponent_reach: Floats) -> Floats:
        """As `Promise.evs`, but NaN where the hand meets nothing."""
        promise, matches = (
            self.promises[seat].get(state.key),
            self.matches_by_card(seat, opponent_reach),
        )
        return np.where(matches > 0, promise.evs.astype(float) if promise else np.nan, np.nan)

    def matches_by_card(self, seat: int, opponent_reach: Floats) -> Floats:
        """[card, hand]: the matches that are left once that card has come."""
        left = np.ascontiguousarray((self.unblocked[1 - seat] * opponent_reach).T)
        return self.unblocked[seat] * self.matches(seat, left).T

    @cached_property
    def unblocked(self) -> list[Floats]:
        """By seat, [card, hand]: 1 where the card can come to the hand, and else 0."""
        cards, found = np.array(CARDS)[:, None], []
        for hands, weights in zip(self.deal, self.weights, strict=True):
            high, low = np.array([hand.cards for hand in hands]).T
            can_come = (cards != high) & (cards != low) & ~np.isin(cards, self.deal.board)
            found.append(can_come & (weights > 0))
        return found

    def lead(self, seat: int, street: int, hand: int) -> Floats:
        """Over all the runouts, so anything from -1 to 1."""
        leads = self._leads[hand] if seat == OOP else -self._leads[:, hand]
        return np.asarray(leads * self._per_runout, float)

    def winnings(self, seat: int, terminal: State, opponent_reach: Floats) -> Floats:
        winnings = super().winnings(seat, terminal, opponent_reach)
        if terminal.awaits_card and (promise := self.promises[seat].get(terminal.key)):
            winnings += (self.matches(seat, opponent_reach).T * promise.surplus).T
        return winnings

    def _showdown(self, seat: int, street: int, opponent_reach: Floats) -> tuple[Floats, Floats]:
        leads, sign = (self._leads, 1) if seat == OOP else (self._leads.T, -1)
        # `@` first widens the whole table, which pays only for several ranges at once.
        is_single = opponent_reach.ndim == 1
        margin = np.einsum("ij,j", leads, opponent_reach) if is_single else leads @ opponent_reach
        return self.matches(seat, opponent_reach), margin * (sign * self._per_runout)

    @cached_property
    def _per_runout(self) -> float:
        board = len(self.deal.board)
        return 1 / math.comb(len(CARDS) - board - 4, FULL_BOARD - board)

    @cached_property
    def _leads(self) -> NDArray[np.int16]:
        from solver.postflop.boards import leads_over_runouts  # It loads numba.

        return leads_over_runouts(self.deal.board, [[h.name for h in each] for each in self.deal])
