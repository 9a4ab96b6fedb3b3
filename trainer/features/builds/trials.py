"""The leaks of the strategies that are tried in the search for advice."""

from __future__ import annotations

import copy

import numpy as np

from solver.game.betting import State
from solver.game.engine import Step
from solver.game.payoffs import Floats
from solver.node_lock import Exploitation, NodeLock
from trainer.features.builds.advice import Chances

_MOST_QUICKLY_SOLVED = 40  # the player's later decisions, times the hands


class TrialLock(NodeLock):
    """A locked node that can also price other strategies at the same node."""

    def leak_of(self, chances: Chances, on_step: Step) -> float:
        return max(NodeLock(self.equilibrium, self.state, dict(chances), on_step).gain, 0)

    @property
    def later_decisions(self) -> int:
        later = (each for action in self.actions for each in self.state.after(action).walk())
        return sum(each.is_choice and each.seat == self.state.seat for each in later)

    @property
    def is_slow(self) -> bool:
        """Whether solving the later decisions of every trial would keep the player waiting."""
        return self.later_decisions * len(self.reach) > _MOST_QUICKLY_SOLVED

    def bound_of(self, chances: Chances, on_step: Step) -> float:
        """The most that a strategy can leak, found without solving. It may use no new size.

        Later decisions are played as they were solved for this lock, or as in the equilibrium,
        whichever leaks less. If the player has none, this is the leak itself.
        """
        on_step()
        rows = np.array([chances.get(action, 0 * self.reach) for action in self.actions])
        ways = (True, False) if len(self._strategies) > 1 else (True,)
        return max(min(self._gain_with(rows, keeps_solved) for keeps_solved in ways), 0)

    def _gain_with(self, rows: Floats, keeps_solved: bool) -> float:
        node, usual = self.state, self.equilibrium.strategies

        def policy(state: State) -> Floats:
            if state.key == node.key:
                return rows
            if state.key not in self._strategies or state.key not in usual:
                return self._policy(state)
            # The solve says nothing useful of a hand that did not take the action before.
            was_there = self.chances[self.actions.index(state.line[len(node.line)])] > 0
            return np.where(was_there & keeps_solved, self._policy(state), usual[state.key])

        trial = copy.copy(self)
        added = self.after.response.opponent_reach.added
        trial.after = Exploitation(self.equilibrium, node.seat, policy, added)
        return trial.gain
