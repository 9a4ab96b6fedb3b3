"""`Engine.least_loss` in a small game, where one linear program meets it exactly.

The program finds the other seat's reply. The range and its later play are the dual solution.
"""

from __future__ import annotations

import numpy as np

from solver.game.betting import State
from solver.game.engine import Assumed, ForcedAction, Step
from solver.game.payoffs import per_match
from solver.game.reply_rule import Subgame
from solver.toy.reply_program import ReplyProgram

_RESIDUE = 1e-9


class LeastLossProgram(ReplyProgram):
    """The reply program with one more column, which is a bonus for taking the action.

    The program raises the bonus until the required share of the range takes the action.
    """

    def __init__(self, forced: ForcedAction, on_step: Step) -> None:
        self._forced, seat = forced, forced.seat
        self._row_blocks: dict[str, int] = {}  # by the state that the forced seat goes on to
        reach = forced.payoffs.arriving[1 - seat]
        super().__init__(Subgame(forced.payoffs, seat, forced.root, reach), on_step)

    def solve(self) -> Assumed:
        forced, hands = self._forced, len(self._own)
        per_ev, held = per_match(np.ones(hands), self._to_evs[:hands]), forced.held
        self.allow(forced.other_evs * forced.matches)
        price, rows = -forced.share, np.arange(hands, dtype=np.int32)
        # `cheapest` scales the costs so that the largest is 1.
        scale = float((held * self._to_evs[:hands]).max())
        self._highs.addCol(price / scale, -np.inf, np.inf, hands, rows, -per_ev)
        strategies = self.strategies(self.cheapest(held))

        duals = np.abs(np.array(self._highs.getSolution().row_dual))
        starts = np.cumsum([0, *(len(next(iter(terms.values()))) for terms, _ in self._rows)])
        for state in forced.root.walk():
            if state.seat == forced.seat and not state.is_over:
                mass = np.zeros((len(state.menu), hands))
                if state.is_choice:
                    firsts = [starts[self._row_blocks[child.key]] for child in state.children]
                    mass = np.array([duals[first : first + hands] for first in firsts])
                mass[mass < _RESIDUE] = 0
                mass[0] += ~mass.any(0)
                strategies[state.key] = mass / mass.sum(0)
        taking = np.minimum(per_match(duals[:hands] * scale * per_ev, held), 1)
        return Assumed(taking * (taking > _RESIDUE), strategies)

    def _at_least(self, value: int, state: State, sequence: int) -> None:
        super()._at_least(value, state, sequence)
        self._row_blocks[state.key] = len(self._rows) - 1
