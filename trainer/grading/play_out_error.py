"""How far an EV may be out where the streets to come were played out against a villain.

A street has many equilibria. They pay the same against the equilibrium's range, but not once a flaw
bends them or changes that range, and the rough solve need not find the one that play will. So the
error arises only where a card is due, and grows with the pot there and with what the flaw is worth.
"""

from __future__ import annotations

import numpy as np

from solver.game.best_response import BestResponse
from solver.game.betting import State
from solver.game.payoffs import Floats, per_match

# Shares of the pot where a card is due, and of the change in the hand's EV there. They are set to
# cover 95% of the errors in `benchmarks/flawed_villains.py`.
_OF_POT, _OF_CHANGE = 0.025, 0.08
# More of that change is in doubt where the villain brings hands that the equilibrium does not, as
# the solve hardly settles their play. This is added if its whole range is of such hands.
_FOR_STRAYS = 0.6


def play_out_error(played: BestResponse, usual: BestResponse, after: State) -> Floats:
    """Each hand's error in chips, for the action before `after`. `usual` meets the equilibrium."""
    state = after.parent
    assert state is not None
    met = played.payoffs.matches(played.seat, played.opponent_reach(state))
    return per_match(_total(played, usual, after), met)


def _total(played: BestResponse, usual: BestResponse, state: State) -> Floats:
    """The error from this state on with best play, totalled over the villain's reach."""
    seat, reach = played.seat, played.opponent_reach(state)
    if state.is_over or not reach.any():
        return np.zeros_like(played.payoffs.weights[seat])
    if state.awaits_card:
        met, expected = played.payoffs.matches(seat, reach), usual.opponent_reach(state)
        strays = np.maximum(reach - expected, 0).sum() / reach.sum()
        expected = expected if expected.any() else reach
        payoffs = usual.payoffs
        before = per_match(payoffs.winnings(seat, state, expected), payoffs.matches(seat, expected))
        change = np.abs(played.values(state) - before * met)
        return np.asarray(_OF_POT * state.pot * met + (_OF_CHANGE + _FOR_STRAYS * strays) * change)
    totals = np.array([_total(played, usual, child) for child in state.children])
    if state.seat != seat:
        return np.asarray(totals.sum(0))
    best = np.argmax([played.values(child) for child in state.children], axis=0)
    return np.asarray(np.take_along_axis(totals, best[None], 0)[0])
