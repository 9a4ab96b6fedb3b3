"""What a villain's flaw needs to know about a decision, on one board or on many at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.betting import State
from solver.game.payoffs import Floats
from solver.holdem.cards import Board


class Strength:
    """Each hand's equity against the range that its opponent is dealt."""

    def __init__(self, raw_equity: Floats) -> None:
        self.raw_equity = raw_equity

    @cached_property
    def weakest_first(self) -> NDArray[np.intp]:
        return np.argsort(self.raw_equity)

    @cached_property
    def strongest_first(self) -> NDArray[np.intp]:
        return np.argsort(-self.raw_equity)


class Situation(NamedTuple):
    """The seat to act at a state. Each array is by [hand], or else by [board, hand]."""

    state: State
    reach: Floats  # in the equilibrium
    strength: Strength
    equity: Callable[[], Floats]  # against the opponent's equilibrium range at this state
    boards: Sequence[Board]  # The state names no card that is still to come, so these do.
    hands: Sequence[str]


# Changes the equilibrium's chances in place. They have one more axis in front, for the actions.
Bend = Callable[[Situation, Floats], None]


def plain_play(state: State, raw_equity: Floats) -> Floats:
    """A fallback for unsolved nodes: check, or call with the hands that are strong enough."""
    calls = (raw_equity >= state.to_call / state.pot) & (state.to_call > 0)
    return np.array([calls == action for action in range(len(state.menu))], float)
