"""Hands that nothing tells apart, and making them play alike.

Hands are alike if each meets, and beats, the same weight of every group of alike opposing hands.
Averaging a strategy over such groups never makes it more exploitable (Grohe and others, 2014).
"""

from __future__ import annotations

import random

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import SEATS, State
from solver.game.matchups import Ints
from solver.game.payoffs import Floats, Payoffs, per_match

_ROUNDING = 1e-12


class Symmetry:
    def __init__(self, payoffs: Payoffs) -> None:
        """Splits the groups until none splits (colour refinement)."""
        self._groups = [np.zeros(len(weights), np.int64) for weights in payoffs.weights]
        draw, before = random.Random(0).random, -1
        while (count := sum(groups.max() for groups in self._groups)) > before:
            before = count
            for seat in SEATS:
                # Each opposing group gets a random factor, so that one total can tell apart
                # any two hands that meet the groups differently.
                weights, groups = payoffs.weights[1 - seat], self._groups[1 - seat]
                marked = weights / weights.sum() * np.array([draw() for _ in weights])[groups]
                streets = range(len(payoffs.hands[seat].hand_rank))
                met = payoffs.matches(seat, marked)
                for totals in (met, *(met * payoffs.equity(seat, s, marked) for s in streets)):
                    self._groups[seat] = _split(self._groups[seat], totals)

    def averaged(self, strategies: Strategies, root: State, seat: int, reach: Floats) -> Strategies:
        """Make the seat's alike hands play alike from `root` on, where it arrives with `reach`."""
        groups, found, pending = self._groups[seat], dict(strategies), [(root, reach)]
        if groups.max() == len(groups) - 1:  # No two are alike.
            return found
        for state, arriving in pending:
            if state.is_over or state.seat != seat:
                pending += ((child, arriving) for child in state.children)
                continue
            chances = strategies[state.key]
            pending += zip(state.children, chances * arriving, strict=True)
            # A group that never arrives is averaged evenly.
            counted = np.where(np.bincount(groups, arriving)[groups] > 0, arriving, 1)
            mass = np.array([np.bincount(groups, row)[groups] for row in chances * counted], float)
            found[state.key] = per_match(mass, mass.sum(0))
        return found


def _split(groups: Ints, totals: Floats) -> Ints:
    order = np.lexsort((totals, groups))
    is_new = (np.diff(groups[order]) > 0) | (np.diff(totals[order]) > _ROUNDING)
    split = np.zeros_like(groups)
    split[order[1:]] = is_new.cumsum()
    return split
