"""What a whole range loses at one node against the equilibrium, by each hand's own EV."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from solver.equilibrium import Equilibrium
from solver.errors import InputError
from solver.game.betting import Action, State
from solver.game.payoffs import Floats, per_match
from solver.words import listing
from trainer.records.grades import GRADE_LIMITS, Grade, grade_of

# The most that a range may lose and be correct, as a share of the pot a hand. It is more than for
# one hand, since a range that is stated by class cannot follow every suit.
CORRECT_RANGE = 0.01


class RangeLosses:
    """Arrays are shaped [action, hand], over the menu. It only looks up."""

    def __init__(self, equilibrium: Equilibrium, state: State) -> None:
        self._state, response = state, equilibrium.responses[state.seat]
        met = equilibrium.payoffs.matches(state.seat, response.opponent_reach(state))
        dealt = equilibrium.own_reach(state) * met
        self.dealt: Floats = dealt / (dealt.sum() or 1)  # how often each hand is the one held
        self.evs: Floats = np.nan_to_num(response.evs(state, state.menu))
        self.usual = equilibrium.strategy(state)
        self._behind = self.evs.max(0) - self.evs

    @property
    def frequencies(self) -> list[float]:
        """Of each action, over the equilibrium's whole range."""
        shares: list[float] = (self.usual @ self.dealt).tolist()
        return shares

    def on_menu(self, chances: Mapping[Action, Floats]) -> Floats:
        menu = self._state.menu
        if typed := [action.label for action in chances if action not in menu]:
            labels = listing([action.label for action in menu])
            raise InputError(f"{typed[0]} is not solved here; use {labels}")
        return np.array([chances.get(action, 0 * self.dealt) for action in menu])

    def of(self, chances: Floats) -> Floats:
        """Its sum is the chips lost a hand, beyond what the solution's own error loses."""
        lost = self.dealt * chances * self._behind
        error = (self.dealt * self.usual * self._behind).sum(0)
        beyond: Floats = lost * per_match(np.maximum(lost.sum(0) - error, 0), lost.sum(0))
        return beyond


def grade_of_range(pots_lost: float, allowed: float = CORRECT_RANGE) -> Grade:
    if pots_lost <= allowed:
        return "correct"
    return grade_of(max(pots_lost, GRADE_LIMITS["inaccuracy"]))
