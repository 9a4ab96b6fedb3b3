"""How far each hand's mix is from a best response.

In an equilibrium every action that a hand mixes has the same EV. So the gap between those EVs
measures a solution's error for that hand.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from solver.game.best_response import BestResponse, Strategies, as_policy
from solver.game.betting import SEATS, State
from solver.game.payoffs import Floats, Payoffs

# A flop that is solved for play to this target, or a finer one, is also checked hand by hand.
EVERY_HAND_TARGET = 1e-3
IN_A_MIX = 0.1  # An action that a hand takes less often than this may be the solve's residue.
COMMON = 0.01  # A decision is common if at least this share of the deals reach it.
_ABSENT = 0.02  # A hand is absent if it takes a line this many times as often as its range does.
_MOST_MOVED = 0.015  # the largest share of the range at a decision that `mended` may change


def mix_gaps(evs: Floats, chances: Floats) -> Floats:
    """For each hand, the EV of its best action less that of the worst one in its mix."""
    gaps: Floats = np.nan_to_num(evs.max(0) - np.where(chances >= IN_A_MIX, evs, np.inf).min(0))
    return gaps


def absent_hands(reach: Floats, weights: Floats) -> NDArray[np.bool_]:
    """The hands that take a line so much less often than the range that it is only residue."""
    return np.asarray(reach <= _ABSENT * weights * reach.sum() / weights.sum())


class Mixes:
    """Both seats' strategies on one street, beside the EVs that they lead to, in starting pots."""

    def __init__(self, start: State, payoffs: Payoffs, strategies: Strategies) -> None:
        self.start, self.payoffs, self.strategies = start, payoffs, strategies
        self._responses = [BestResponse.against(as_policy(strategies), payoffs, s) for s in SEATS]

    def common_decisions(self, least: float = COMMON) -> Iterator[State]:
        """The choices that at least this share of the deals reach."""
        for state in self.start.walk():
            if state.is_choice:
                opponents = self._responses[state.seat].opponent_reach(state)
                if self.reach(state) @ self.payoffs.matches(state.seat, opponents) >= least:
                    yield state

    def widest_gap(self) -> float:
        """The widest gap of any hand that gets to any common decision."""
        widest = 0.0
        for state in self.common_decisions():
            gaps = mix_gaps(self.evs(state), self.strategies[state.key])
            widest = max(widest, float(gaps[self.is_here(state)].max()))
        return widest

    def mended(self, most_lost: float) -> Strategies:
        """Replace each mixed action that loses more than `most_lost` with the hand's best one.

        Returns only the decisions that change. Where much of the range would have to change, the
        fault is in the opponent's strategy, so the decision is left as it is.
        """
        changed = {}
        for state in self.common_decisions():
            evs, chances = np.nan_to_num(self.evs(state)), self.strategies[state.key]
            lost = chances * (chances >= IN_A_MIX) * (evs.max(0) - evs > most_lost)
            reach = self.reach(state)
            if 0 < lost.sum(0) @ reach <= _MOST_MOVED * reach.sum():
                changed[state.key] = (
                    chances - lost + np.eye(len(evs))[:, evs.argmax(0)] * lost.sum(0)
                )
        return changed

    def with_absent_hands_at_best(self) -> Strategies:
        """Have each hand that is all but absent from a decision take its best action there."""
        changed = {}
        for state in (state for state in self.start.walk() if state.is_choice):
            evs = self.evs(state)
            is_moved = ~self.is_here(state) & ~np.isnan(evs[0])
            best = np.eye(len(evs))[:, np.nan_to_num(evs).argmax(0)]
            changed[state.key] = np.where(is_moved, best, self.strategies[state.key])
        return changed

    def is_here(self, state: State) -> NDArray[np.bool_]:
        """The hands that are not absent from the decision."""
        return ~absent_hands(self.reach(state), self.payoffs.weights[state.seat])

    def values(self, state: State) -> Floats:
        """The value of each action, in chips, totalled over the opponent's reach."""
        return np.array([self._responses[state.seat].values(child) for child in state.children])

    def reach(self, state: State) -> Floats:
        return self._responses[1 - state.seat].opponent_reach(state)

    def evs(self, state: State) -> Floats:
        return self._responses[state.seat].evs(state, state.menu) / self.start.rules.pot
