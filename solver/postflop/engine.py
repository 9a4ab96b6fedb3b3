"""The engine for hold'em ranges that are too large for matrices, or have cards to come."""

from __future__ import annotations

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import ALL_IN, State
from solver.game.engine import Engine, Found, Locked, Step
from solver.game.matchups import SweptMatchups
from solver.game.payoffs import Floats
from solver.game.reply_rule import Subgame
from solver.postflop.continuation import best_continuation
from solver.postflop.precision import Precision, precision_for
from solver.progress import Report


class PostflopEngine(Engine):
    """Each method imports its own module, as they all load numba."""

    matchups = SweptMatchups
    precision = "<f4"
    play_target = 5e-5
    mix_tolerance = 1e-3
    curve_sizes = (10, 25, 50, 75, 100, 150, 250, ALL_IN)
    curve_work = 0

    def bytes_a_number(self, target: float) -> int:
        return np.dtype(self._precision_for(target)).itemsize

    def warm_up(self, target: float) -> None:
        from solver.postflop.cfr import warm_up

        warm_up(self._precision_for(target), self.game.deal.has_cards_to_come)

    def solve(self, target: float, polish: bool, report: Report) -> Found:
        from solver.postflop import multi_street, river

        if self.game.deal.has_cards_to_come:
            start, precision = State(self.game.rules), self._precision_for(target)
            return multi_street.solve(start, self.payoffs, target, precision, self.threads, report)
        # Whoever asks for more precision than play has is shown the prices that play would use.
        polish = polish or target < self.play_target
        return river.solve(self.game, self.payoffs, target, polish, report)

    def reply_to(self, after: State, reach: Floats, allowed: Floats, on_step: Step) -> Strategies:
        from solver.postflop.replies import reply_to

        return reply_to(Subgame(self.payoffs, 1 - after.seat, after, reach), allowed, on_step)

    def minimax(self, root: State, seat: int, reach: Floats) -> Strategies:
        from solver.postflop.replies import minimax

        return minimax(Subgame(self.payoffs, 1 - seat, root, reach), lambda: None)

    def best_continuation(
        self, root: State, reach: Floats, locked: Locked, elsewhere: Floats, on_step: Step
    ) -> Strategies:
        subgame = Subgame(self.payoffs, 1 - root.seat, root, reach)
        return best_continuation(subgame, locked, elsewhere, on_step)

    def _precision_for(self, target: float) -> Precision:
        return precision_for(self.game.rules, self.payoffs, target)
