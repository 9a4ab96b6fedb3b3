"""All of one seat's equilibrium strategies, to ask how low or high a frequency can be."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from solver.game.best_response import BestResponse, Policy
from solver.game.betting import State
from solver.game.payoffs import Floats, Payoffs
from solver.game.reply_rule import Subgame
from solver.toy.reply_program import ReplyProgram

_SLACK = 2e-8  # of the pot: a strategy that gives up no more than this is an equilibrium
_SETTLED = 2e-5
_MOST_STEPS = 8


class EquilibriumSet(ReplyProgram):
    def __init__(self, start: State, payoffs: Payoffs, seat: int, shipped: Policy) -> None:
        other = 1 - seat
        super().__init__(Subgame(payoffs, other, start, payoffs.weights[seat]))
        self._shipped, self._seat = shipped, seat
        self._response = BestResponse.against(shipped, payoffs, other)
        most = self._response.value(start) + _SLACK * start.rules.pot
        weights = payoffs.weights[other]
        pays = self._pays + np.arange(len(weights), dtype=np.int32)
        self._highs.addRow(-np.inf, most / self._scale, len(pays), pays, weights)

    def ratio_range(
        self, state: State, above: Floats, below: Floats
    ) -> tuple[float, float, float] | None:
        """As `AllEquilibria.ratio_range`."""
        arrives = self._response.opponent_reach(state) / self._payoffs.weights[self._seat]
        shipped = self._shipped(state) * arrives
        if (total := float((below * shipped).sum())) <= 0:
            return None
        ratio, scale = float((above * shipped).sum()) / total, below.max()
        blocks = self._villain_actions[state.key]
        ends = [self._push(blocks, above / scale, below / scale, ratio, way) for way in (1, -1)]
        return ends[0], ratio, ends[1]

    def _push(
        self, blocks: Sequence[int], above: Floats, below: Floats, ratio: float, way: int
    ) -> float:
        """Find the least ratio if `way` is 1, or the greatest if -1, by Dinkelbach's method."""
        columns = np.add.outer(blocks, np.arange(above.shape[1])).astype(np.int32).ravel()
        for _ in range(_MOST_STEPS):
            costs = way * (above - ratio * below).ravel()
            self._highs.changeColsCost(len(columns), columns, costs)
            is_solved = self._run()
            found = np.array(self._highs.getSolution().col_value)[columns]
            self._highs.changeColsCost(len(columns), columns, 0 * costs)
            if not is_solved:
                self._highs.clearSolver()
                return 0.0 if way > 0 else 1.0  # Better to miss a leak than to invent one.
            if costs @ found > -_SETTLED:
                break
            ratio = float(above.ravel() @ found / (below.ravel() @ found))
        return ratio
