"""What a villain's flaw needs to know about a decision, on one board or on many at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.betting import State
from solver.game.payoffs import Floats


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


# Changes the equilibrium's chances in place. They have one more axis in front, for the actions.
Bend = Callable[[Situation, Floats], None]
