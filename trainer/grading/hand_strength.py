"""What counts as a bluff, a value hand or the nuts, in any deck."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solver.equilibrium import Equilibrium
from solver.game import situation
from solver.game.betting import State
from solver.game.payoffs import Floats
from trainer.records.decision import Role

HandMask = NDArray[np.bool_]  # one flag for each hand of a seat's range
_ROUNDING = 1e-9
_VALUE, _CATCHES = 0.65, 0.6  # equities, against the whole range and against its weak hands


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


def roles(equilibrium: Equilibrium, state: State) -> list[Role]:
    """What each hand of the seat to act is here: a value hand, a bluff-catcher or a bluff.

    A value hand is well ahead of the opponent's range. Of the others, a bluff-catcher is ahead of
    that range's weak hands, and a bluff is not.
    """
    payoffs, seat = equilibrium.payoffs, state.seat
    is_theirs_weak = weak_in_other_seat(equilibrium, state)
    beats_weak = np.zeros_like(payoffs.weights[seat])
    # If the opponent brings no weak hand here, those that it was dealt stand in.
    for reach in (payoffs.weights[1 - seat], equilibrium.responses[seat].opponent_reach(state)):
        can_meet = payoffs.matches(seat, their_weak := reach * is_theirs_weak) > 0
        beats_weak = np.where(can_meet, payoffs.equity(seat, state.street, their_weak), beats_weak)
    return [
        "value" if ahead >= _VALUE else "bluff-catcher" if catches >= _CATCHES else "bluff"
        for ahead, catches in zip(equity(equilibrium, state), beats_weak, strict=True)
    ]


def is_weak(equities: Floats) -> HandMask:
    return equities < 0.5 - _ROUNDING


def is_nuts(raw_equities: Floats) -> HandMask:
    return raw_equities > 1 - _ROUNDING


def is_hopeless(raw_equities: Floats) -> HandMask:
    return raw_equities < _ROUNDING


def plain_play(equilibrium: Equilibrium, state: State) -> Floats:
    return situation.plain_play(state, raw_equity(equilibrium, state))
