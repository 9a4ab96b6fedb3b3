"""The one place that chooses an engine."""

from __future__ import annotations

import math

from solver.game.best_response import Strategies
from solver.game.betting import State
from solver.game.engine import Engine
from solver.game.game import Game
from solver.game.toy_deal import ToyDeal
from solver.postflop.engine import PostflopEngine
from solver.toy.engine import ToyEngine

_MOST_COMBOS_FOR_MATRICES = 16
_MOST_PAYOFFS_IN_A_PROGRAM = 150_000  # pairs of hands times ends of the betting


class _UnrakedRiverEngine(PostflopEngine):
    """A river that CFR solves, but that can fall back on one linear program if it is not large."""

    def exact_strategies(self, start: State) -> Strategies | None:
        ends = sum(state.is_over for state in start.walk())
        if ends * math.prod(map(len, self.payoffs.weights)) > _MOST_PAYOFFS_IN_A_PROGRAM:
            return None
        return ToyEngine(self.game).exact_strategies(start)


def engine_for(game: Game, threads: int = 1) -> Engine:
    """Matrices and linear programs are exact, so they are used wherever they are quick enough.

    The programs assume that one seat wins what the other loses, which rake makes untrue.
    """
    deal = game.deal
    if deal.has_cards_to_come or game.rules.is_raked:
        return PostflopEngine(game, threads)
    is_small = isinstance(deal, ToyDeal) or max(map(len, deal.weights)) <= _MOST_COMBOS_FOR_MATRICES
    return (ToyEngine if is_small else _UnrakedRiverEngine)(game, threads)
