"""The one place that chooses an engine."""

from __future__ import annotations

from solver.game.engine import Engine
from solver.game.game import Game
from solver.game.toy_deal import ToyDeal
from solver.postflop.engine import PostflopEngine
from solver.toy.engine import ToyEngine

_MOST_COMBOS_FOR_MATRICES = 16


def engine_for(game: Game, threads: int = 1) -> Engine:
    """Matrices and linear programs are exact, so they are used wherever they are quick enough.

    The programs assume that one seat wins what the other loses, which rake makes untrue.
    """
    deal = game.deal
    is_small = isinstance(deal, ToyDeal) or max(map(len, deal.weights)) <= _MOST_COMBOS_FOR_MATRICES
    fits_programs = is_small and not deal.has_cards_to_come and not game.rules.is_raked
    return (ToyEngine if fits_programs else PostflopEngine)(game, threads)
