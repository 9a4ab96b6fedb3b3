"""What counts as a bluff, a value hand or the nuts, in any deck."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solver.equilibrium import Equilibrium
from solver.game import situation
from solver.game.betting import State
from solver.game.payoffs import Floats

HandMask = NDArray[np.bool_]  # one flag for each hand of a seat's range
_ROUNDING = 1e-9


def raw_equity(equilibrium: Equilibrium, state: State) -> Floats:
    """Each hand's equity, for the seat to act, against the range that its opponent is dealt."""
    payoffs = equilibrium.payoffs
    return payoffs.equity(state.seat, state.street, payoffs.weights[1 - state.seat])


def equity(equilibrium: Equilibrium, state: State) -> Floats:
    """Each hand's equity against the opponent's range here, or raw equity if that is empty."""
    payoffs, reach = equilibrium.payoffs, equilibrium.responses[state.seat].opponent_reach(state)
    here = payoffs.equity(state.seat, state.street, reach)
    return np.where(payoffs.matches(state.seat, reach) > 0, here, raw_equity(equilibrium, state))


def weak(equilibrium: Equilibrium, state: State) -> HandMask:
    """The hands with which a bet or raise is a bluff."""
    return is_weak(equity(equilibrium, state))


def weak_in_other_seat(equilibrium: Equilibrium, state: State) -> HandMask:
    """The hands with which the bet that is faced here is a bluff.

    This does not look at the node before, since a subgame may start here.
    """
    payoffs, seat, reach = equilibrium.payoffs, 1 - state.seat, equilibrium.own_reach(state)
    here, dealt = (
        payoffs.equity(seat, state.street, each) for each in (reach, payoffs.weights[state.seat])
    )
    return np.where(payoffs.matches(seat, reach) > 0, here, dealt) < 0.5 - _ROUNDING


def is_weak(equities: Floats) -> HandMask:
    return equities < 0.5 - _ROUNDING


def is_nuts(raw_equities: Floats) -> HandMask:
    return raw_equities > 1 - _ROUNDING


def is_hopeless(raw_equities: Floats) -> HandMask:
    return raw_equities < _ROUNDING


def plain_play(equilibrium: Equilibrium, state: State) -> Floats:
    return situation.plain_play(state, raw_equity(equilibrium, state))
