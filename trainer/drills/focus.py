"""Dealing more of the hands that are worth practising."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from solver.game.payoffs import per_match
from trainer.analysis.grading import Grader
from trainer.records.grades import GRADE_LIMITS

_ANY_HAND, _CLOSE, _MISSED = 0.25, 1.0, 3.0  # what each adds to a hand's claim to be dealt


def sampling_weights_of(
    gto: Grader, seat: int, misses: Mapping[tuple[int, str], float]
) -> list[float]:
    """How many times its usual share each of the seat's hands is dealt."""
    equilibrium, response = gto.equilibrium, gto.responses[seat]
    payoffs = equilibrium.payoffs
    dealt = payoffs.weights[seat] * payoffs.matches(seat, payoffs.weights[1 - seat])
    close = np.zeros_like(dealt)
    for state in gto.start.walk():
        if state.seat == seat and state.is_choice:
            second, best = np.sort(np.nan_to_num(response.evs(state, state.menu)), axis=0)[-2:]
            arrives = equilibrium.own_reach(state) * payoffs.matches(
                seat, response.opponent_reach(state)
            )
            close += arrives * (best - second <= GRADE_LIMITS["inaccuracy"] * state.rules.pot)
    holdings = gto.deck.game.deal[seat]
    missed = np.array([misses.get((seat, each.hand_class), 0.0) for each in holdings])
    claim = _ANY_HAND + _CLOSE * np.minimum(per_match(close, dealt), 1) + _MISSED * missed
    sampling_weights: list[float] = (claim / (claim @ dealt)).tolist()
    return sampling_weights
