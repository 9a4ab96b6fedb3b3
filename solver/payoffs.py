"""A deal as arrays: who can meet whom, who wins, and what the end of a hand pays."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solver.betting import IP, OOP, State
from solver.game import Deal

Floats = NDArray[np.float64]


def per_match(values: Floats, matches: Floats, otherwise: float = 0.0) -> Floats:
    """Turn totals over the opponent's hands into averages, where there are any such hands."""
    averages = np.full(np.broadcast_shapes(values.shape, matches.shape), float(otherwise))
    np.divide(values, matches, out=averages, where=matches > 0)
    return averages


class Payoffs:
    """Matrices are indexed by seat, then shaped [own hand, opponent's hand].

    `weights` are scaled so that the pairs which can be dealt add up to 1. A *reach* is a seat's
    weights times the chance that each hand takes that seat's actions in a line.
    """

    def __init__(self, deal: Deal) -> None:
        meets = np.array([[not a.blocks(b) for b in deal[IP]] for a in deal[OOP]], dtype=float)
        oop, ip = (np.array([hand.strength for hand in hands]).T for hands in deal)
        beats = np.sign(oop[:, :, None] - ip[:, None, :]) * meets
        first, second = (np.array([hand.weight for hand in hands]) for hands in deal)
        first, second = first / first.sum(), second / second.sum()
        self.weights: tuple[Floats, Floats] = (first / (first @ meets @ second), second)
        self.meets: tuple[Floats, Floats] = (meets, meets.T)
        # By street: 1 for a win, -1 for a loss, 0 for a tie or a pair that cannot be dealt.
        self.beats: tuple[Floats, Floats] = (beats, -beats.transpose(0, 2, 1))

    def matches(self, seat: int, opponent_reach: Floats) -> Floats:
        """For each hand, how much of the opponent's range it can be up against."""
        return self.meets[seat] @ opponent_reach

    def blocked(self, seat: int, hand: int) -> NDArray[np.bool_]:
        """The opponent's hands that share a card with this one."""
        shares_card: NDArray[np.bool_] = self.meets[seat][hand] == 0
        return shares_card

    def lead(self, seat: int, street: int, hand: int) -> Floats:
        """Against each opposing hand: 1 for a win, -1 for a loss, 0 if tied or blocked."""
        signs: Floats = self.beats[seat][street, hand]
        return signs

    def equity(self, seat: int, street: int, opponent_reach: Floats) -> Floats:
        margin = self.beats[seat][street] @ opponent_reach
        return (1 + per_match(margin, self.matches(seat, opponent_reach), otherwise=-1)) / 2

    def winnings(self, seat: int, end: State, opponent_reach: Floats) -> Floats:
        """Pot collected less chips bet, for each hand, totalled over the opponent's reach."""
        matches = self.matches(seat, opponent_reach)
        if end.is_showdown:
            won = (matches + self.beats[seat][end.street] @ opponent_reach) / 2
        else:
            won = matches * (end.seat == seat)
        winnings: Floats = won * end.pot - matches * end.spent[seat]
        return winnings
