"""How exploitable a solution may be, as a share of the pot."""

from __future__ import annotations

from solver.game.footprint import is_small
from solver.game.game import Game

TOY_TARGET, RIVER_TARGET = 5e-6, 5e-4
_LARGE_PLAY_TARGET = 5e-5


def default_target(game: Game) -> float:
    return RIVER_TARGET if game.board else TOY_TARGET


def play_target(game: Game) -> float:
    """What a solution for play must reach, replies included. CFR goes further if that is cheap."""
    return TOY_TARGET if is_small(game.deal) else _LARGE_PLAY_TARGET
