"""The payoffs of a turn or a flop: equity over every runout, and the values of later streets."""

from __future__ import annotations

import copy
import math
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.best_response import Reach
from solver.game.betting import OOP, State
from solver.game.deal import Deal
from solver.game.matchups import DenseMatchups, Ints, SweptMatchups, on_grid
from solver.game.payoffs import Floats, Payoffs, per_match
from solver.holdem.cards import CARDS, FULL_BOARD


class CounterfactualValues(NamedTuple):
    """What a seat's hands win with best play from a state where a card is due, in chips.

    They are counterfactual in that a hand has one whether or not it ever takes this line.
    """

    evs: Floats  # [card, hand], from there on. It is 0 where the hand meets no opposing hand.
    surplus: Floats  # [hand]: the mean EV over the cards, less the hand's equity in the pot
    bounds: Floats  # [card, hand]: the most that the next street's solve may pay the hand


class RunoutPayoffs(Payoffs):
    """Treats a state where a card is due as the end of the game, once a solve has valued it.

    Such a state pays a hand its equity in the pot, plus its surplus. That is exact against the
    range that the values were found for. Against any other range it is only an estimate, so a
    grade first sets new values (`solver.postflop.play_out`).
    """

    def __init__(self, deal: Deal, matchups: type[DenseMatchups | SweptMatchups]) -> None:
        super().__init__(deal, matchups)
        # For each seat, by `State.key`.
        self.counterfactual_values: tuple[dict[str, CounterfactualValues], ...] = ({}, {})
        # The exploitability of each reply to a typed size, by the key of the state after the size.
        self.reply_errors: dict[str, float] = {}

    def detached(self) -> RunoutPayoffs:
        """A copy whose counterfactual values can be set without changing these."""
        other = copy.copy(self)
        other.counterfactual_values = tuple(map(dict, self.counterfactual_values))
        return other

    def set_evs(
        self,
        seat: int,
        state: State,
        evs: Floats,
        opponent_reach: Floats,
        bounds: Floats | None = None,
    ) -> None:
        """Keep the seat's counterfactual values at a state. By default the EVs are the bounds."""
        matches = self.matches_by_card(seat, opponent_reach)
        evs = np.where(matches > 0, evs, 0).astype(np.float32)
        mean = per_match((evs * matches).sum(0), matches.sum(0))
        surplus = mean - (state.pot - state.rake) * self.equity(seat, state.street, opponent_reach)
        values = CounterfactualValues(evs, surplus, evs if bounds is None else bounds)
        self.counterfactual_values[seat][state.key] = values

    def set_totals(
        self,
        seat: int,
        totals: Mapping[State, Floats],
        opponent: Reach,
        bounds: Floats | None = None,
    ) -> None:
        """Like `set_evs` for several states, from the totals that `Cfr.values_by_card` returns."""
        for state, by_card in totals.items():
            evs = self.evs_of(seat, state, by_card, opponent(state))
            self.set_evs(seat, state, evs, opponent(state), bounds)

    def evs_of(self, seat: int, state: State, totals: Floats, opponent_reach: Floats) -> Floats:
        """Turn totals over the opponent's reach, counted from an even split, into EVs by card."""
        evs = per_match(totals, self.matches_by_card(seat, opponent_reach)) + state.pot / 2
        # Where a hand meets almost nothing, rounding could pass for any EV.
        return evs.clip(0, state.pot + state.behind(seat))

    def evs_by_card(self, seat: int, state: State, opponent_reach: Floats) -> Floats:
        """Each hand's EV after each card, or NaN where it meets no opposing hand."""
        values = self.counterfactual_values[seat].get(state.key)
        matches = self.matches_by_card(seat, opponent_reach)
        return np.where(matches > 0, values.evs.astype(float) if values else np.nan, np.nan)

    def matches_by_card(self, seat: int, opponent_reach: Floats) -> Floats:
        """How much of the opposing range each hand can meet after each card, as [card, hand]."""
        (high, low), theirs = self._cards[seat], self._cards[1 - seat]
        reach = on_grid(opponent_reach * (self.weights[1 - seat] > 0))[:-1]
        pairs = np.zeros((len(CARDS), len(CARDS)))  # the reach of the hand with both those cards
        pairs[theirs[0], theirs[1]] = pairs[theirs[1], theirs[0]] = reach
        by_card = pairs.sum(1)
        met = reach.sum() - by_card[high] - by_card[low] + pairs[high, low]
        lost = by_card[:, None] - pairs.take(high, 1) - pairs.take(low, 1)
        matches: Floats = self.unblocked[seat] * (met - lost)
        return matches

    @cached_property
    def _cards(self) -> list[Ints]:
        """For each seat, [first or second, hand]: the index of that card in `CARDS`."""
        numbers = {card: number for number, card in enumerate(CARDS)}
        by_seat = ([numbers[card] for hand in hands for card in hand.cards] for hands in self.deal)
        return [np.array(cards).reshape(-1, 2).T for cards in by_seat]

    @cached_property
    def unblocked(self) -> list[Floats]:
        """For each seat, a [card, hand] table of whether that card can come to that hand."""
        cards, found = np.arange(len(CARDS))[:, None], []
        is_left = np.array([[card not in self.deal.board] for card in CARDS])
        for (high, low), weights in zip(self._cards, self.weights, strict=True):
            can_come = (cards != high) & (cards != low) & is_left
            found.append(can_come & (weights > 0))
        return found

    def lead(self, seat: int, street: int, hand: int) -> Floats:
        """The mean lead over all the runouts, which can be anything from -1 to 1."""
        leads = self._leads[hand] if seat == OOP else -self._leads[:, hand]
        return np.asarray(leads * self._per_runout, float)

    def winnings(self, seat: int, terminal: State, opponent_reach: Floats) -> Floats:
        winnings = super().winnings(seat, terminal, opponent_reach)
        if terminal.awaits_card and (values := self.counterfactual_values[seat].get(terminal.key)):
            winnings += (self.matches(seat, opponent_reach).T * values.surplus).T
        return winnings

    def _showdown(self, seat: int, street: int, opponent_reach: Floats) -> tuple[Floats, Floats]:
        from solver.postflop.boards import weighted_rows  # It loads numba.

        leads, sign = self._leads_by_opponent[seat], 1 if seat == OOP else -1
        if opponent_reach.ndim == 1:
            margin = weighted_rows(leads, np.array(opponent_reach, float))
        else:
            margin = leads.T @ opponent_reach
        return self.matches(seat, opponent_reach), margin * (sign * self._per_runout)

    @cached_property
    def _per_runout(self) -> float:
        board = len(self.deal.board)
        return 1 / math.comb(len(CARDS) - board - 4, FULL_BOARD - board)

    @cached_property
    def _leads_by_opponent(self) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        """For each seat, OOP's leads as [opposing hand, own hand]."""
        return np.ascontiguousarray(self._leads.T), self._leads

    @cached_property
    def _leads(self) -> NDArray[np.int16]:
        from solver.postflop.boards import leads_over_runouts  # It loads numba.

        return leads_over_runouts(self.deal.board, [[h.name for h in each] for each in self.deal])
