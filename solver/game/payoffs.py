"""A deal as arrays: who can meet whom, who wins, and what the end of a hand pays."""

from __future__ import annotations

import copy
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.game.betting import OOP, State
from solver.game.deal import Deal
from solver.game.matchups import DenseMatchups, SweptMatchups, hands_of

Floats = NDArray[np.float64]


def per_match(values: Floats, matches: Floats, otherwise: float = 0.0) -> Floats:
    """Turn totals over the opponent's hands into averages, where there are any such hands."""
    averages = np.full(np.broadcast_shapes(values.shape, matches.shape), float(otherwise))
    np.divide(values, matches, out=averages, where=matches > 0)
    return averages


class Payoffs:
    """Works out what each hand meets and wins, against any range of the opponent's.

    `weights` are scaled so that the pairs of hands that can be dealt add up to 1.

    A *reach* is a seat's weights times the chance that each hand takes that seat's actions in a
    line. It is shaped [hand], or [hand, k] for several at once. Play begins at the state whose key
    is `start`, with the reaches in `arriving`. On the first street, those are the weights
    themselves.
    """

    def __init__(self, deal: Deal, matchups: type[DenseMatchups | SweptMatchups]) -> None:
        self.deal = deal
        self.hands = oop, ip = hands_of(deal)
        self._matchups = (matchups(oop, ip), matchups(ip, oop))
        first, second = (np.array([hand.weight for hand in hands]) for hands in deal)
        first, second = first / first.sum(), second / second.sum()
        self.weights: tuple[Floats, Floats] = (first / (first @ self.matches(OOP, second)), second)
        self.start, self.arriving = "", self.weights

    def begin_at(self, start: State, reaches: Sequence[Floats]) -> None:
        """Make play begin at this state, with these reaches scaled as the weights are.

        Hands that the board blocks drop out. One of the two reaches may be empty.
        """
        first, second = (
            per_match(live := reach * (weights > 0), live.sum(keepdims=True))
            for reach, weights in zip(reaches, self.weights, strict=True)
        )
        self.start = start.key
        self.arriving = (first / (first @ self.matches(OOP, second) or 1), second)

    def with_arriving(self, reaches: Sequence[Floats], start: State) -> Payoffs:
        """Return a copy in which play begins at `start` with these reaches."""
        other = copy.copy(self)
        other.begin_at(start, reaches)
        return other

    def matches(self, seat: int, opponent_reach: Floats) -> Floats:
        """For each hand, how much of the opponent's range it can be up against: 0 if none."""
        return self._matchups[seat].matches(opponent_reach)

    def blocked(self, seat: int, hand: int) -> NDArray[np.bool_]:
        """The opponent's hands that share a card with this one."""
        return self.hands[1 - seat].holding(self.hands[seat].cards[hand])

    def lead(self, seat: int, street: int, hand: int) -> Floats:
        """Against each opposing hand: 1 for a win, -1 for a loss, 0 if tied or blocked."""
        ahead = self.hands[seat].hand_rank[street, hand] - self.hands[1 - seat].hand_rank[street]
        return np.where(self.blocked(seat, hand), 0.0, np.sign(ahead))

    def equity(self, seat: int, street: int, opponent_reach: Floats) -> Floats:
        matches, margin = self._showdown(seat, street, opponent_reach)
        return (1 + per_match(margin, matches, otherwise=-1)) / 2

    def winnings(self, seat: int, terminal: State, opponent_reach: Floats) -> Floats:
        """Each hand's pot after rake, less the chips it bet, totalled over the opponent's reach."""
        if terminal.is_fold:
            matches = self.matches(seat, opponent_reach)
            won = matches * (terminal.seat == seat)
        else:
            matches, margin = self._showdown(seat, terminal.street, opponent_reach)
            won = (matches + margin) / 2
        winnings: Floats = won * terminal.raked_pot - matches * terminal.spent[seat]
        return winnings

    def _showdown(self, seat: int, street: int, opponent_reach: Floats) -> tuple[Floats, Floats]:
        return self._matchups[seat].showdown(street, opponent_reach)


def stake_of(state: State) -> float:
    """What the winner of a showdown gains, or what a fold pays OOP, in an unraked game.

    It is in starting pots, counted from an even split.
    """
    at_risk = 0.5 + min(state.spent) / state.rules.pot
    return at_risk if state.is_showdown or state.seat == OOP else -at_risk
