"""How many bits the regrets and the average strategy are kept in."""

from __future__ import annotations

import numpy as np

from solver.game.betting import OOP, Rules
from solver.game.payoffs import Floats, Payoffs

# A uint16 is a float too, packed as `lanes` says. Its sums are made in float32.
Precision = type  # np.uint16, np.float32 or np.float64

FEW_PAIRS = 0.01  # With fewer, card removal would cancel too many of a float32's digits.
# Each precision has a finest target and a deepest stack in pots: rounding grows with the stakes.
_PACKED_REACHES, _PACKED_POTS_BEHIND = 5e-4, 50
_PACKED_LIGHTEST = 1e-5  # of the heaviest hand. A lighter hand's strategy would be rounded away.
_FLOAT32_REACHES, _FLOAT32_POTS_BEHIND = 2e-6, 100


def share_dealt(payoffs: Payoffs, reaches: tuple[Floats, Floats]) -> float:
    """The share of the pairs of hands that can be dealt.

    If none can, return 1. Every value is then 0, so it does not matter what it is divided by.
    """
    met = float(payoffs.matches(OOP, reaches[1]) @ reaches[0])
    return met / float(reaches[0].sum()) / float(reaches[1].sum()) or 1.0


def precision_for(rules: Rules, payoffs: Payoffs, target: float) -> Precision:
    """The fewest bits that can reach the target. A river is small, so it is never packed."""
    behind, has_few = rules.stack / rules.pot, share_dealt(payoffs, payoffs.weights) <= FEW_PAIRS
    if has_few or behind > _FLOAT32_POTS_BEHIND or target < _FLOAT32_REACHES:
        return np.float64
    if rules.streets == 1 or behind > _PACKED_POTS_BEHIND or target < _PACKED_REACHES:
        return np.float32
    shares = np.concatenate([weights / weights.sum() for weights in payoffs.weights])
    return np.uint16 if shares.min() >= _PACKED_LIGHTEST * shares.max() else np.float32
