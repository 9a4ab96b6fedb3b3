"""What a best-responding opponent wins from a strategy, beyond the value of the game."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import Strategies
from solver.game.betting import State
from solver.game.payoffs import Floats
from trainer.grading.leaks.counts import Counts


class CounterPlay:
    """The best response to a seat that plays `mixes`, and elsewhere the equilibrium."""

    def __init__(self, equilibrium: Equilibrium, seat: int, mixes: Mapping[str, Counts]) -> None:
        self._equilibrium, self._seat, self._mixes = equilibrium, seat, mixes
        self._off_menu: Strategies = {}
        self.options: dict[str, Floats] = {}  # its value for each action and hand, by node
        start, weights = equilibrium.start, equilibrium.payoffs.weights
        wins = float(weights[1 - seat] @ self._values(start, weights[seat]))
        self.gain = max(0.0, wins - equilibrium.responses[1 - seat].value(start))

    def _values(self, state: State, reach: Floats) -> Floats:
        payoffs, other = self._equilibrium.payoffs, 1 - self._seat
        if not (matches := payoffs.matches(other, reach)).any():
            return matches
        if state.is_over:
            return payoffs.winnings(other, state, reach)
        if not state.is_choice:
            return self._values(state.children[0], reach)
        if state.seat == other:
            self.options[state.key] = np.array([self._values(c, reach) for c in state.children])
            best: Floats = self.options[state.key].max(0)
            return best
        values = 0 * matches
        for action, chance in self._mix(state).items():
            after, onward = state.after(action), reach * chance
            if action not in state.menu and payoffs.matches(other, onward).any():
                # No equilibrium says how to go on from here, so suppose the best of the player.
                self._off_menu.update(self._equilibrium.engine.minimax(after, self._seat, onward))
            values += self._values(after, onward)
        return values

    def _mix(self, state: State) -> Counts:
        if state.key in self._mixes:
            return self._mixes[state.key]
        known = self._off_menu if state.key in self._off_menu else self._equilibrium.strategies
        return dict(zip(state.menu, known[state.key], strict=True))
