"""The shipped games that real tables are compared with, and the ranges that they take to a flop."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING

from solver.holdem.cards import CELLS
from solver.holdem.ranges import write_range
from solver.preflop.game import PreflopGame
from solver.preflop.nodes import Node
from solver.table.table import positions
from trainer.decks.catalogue import preflop_deck
from trainer.decks.preflop import SOLVED_GAMES, PreflopDeck
from trainer.decks.preflop_ranges import Move, NamedRange, PreflopRanges

if TYPE_CHECKING:
    from solver.game.payoffs import Floats
    from solver.preflop.solution import Solution

# A game with the wrong antes, or the wrong rake, is as far off as one this many times too deep.
_WRONG_ANTES, _WRONG_RAKE = 1.45, 1.1
_WEIGHT_STEPS = 10


@cache
def solved_games() -> tuple[PreflopDeck, ...]:
    return tuple(map(preflop_deck, SOLVED_GAMES))


def nearest_game(
    seats: int, depth: float, has_antes: bool = False, is_raked: bool = False
) -> PreflopDeck:
    """The solved game most like a table. `depth` is its effective stack in big blinds."""
    return _by_nearness(seats, depth, has_antes, is_raked)[0]


def games_like(game: PreflopGame) -> list[PreflopDeck]:
    """All the solved games, with the nearest to this one first."""
    return _by_nearness(len(game.stacks), min(game.stacks), _has_antes(game), bool(game.rake))


def _has_antes(game: PreflopGame) -> bool:
    return bool(game.ante or game.big_blind_ante)


def _by_nearness(seats: int, depth: float, has_antes: bool, is_raked: bool) -> list[PreflopDeck]:
    """Any table of three or more is taken to be like a six-handed one."""

    def distance(deck: PreflopDeck) -> tuple[bool, float]:
        game = deck.game
        far = abs(math.log(game.stacks[0] / depth))
        far += math.log(_WRONG_ANTES) * (has_antes != _has_antes(game))
        far += math.log(_WRONG_RAKE) * (is_raked != bool(game.rake))
        return (len(game.stacks) == 2) != (seats == 2), far

    return sorted(solved_games(), key=distance)


def flop_range(solution: Solution, end: Node, seat: int, named: PreflopRanges) -> NamedRange:
    """The range that a seat takes to the flop by this very line, unless the player has their own.

    If the solution almost never takes the line, it is the named range for the seat's action.
    """
    players = len(end.game.stacks)
    usual = named.after(positions(players)[seat], moves_to(end), players)
    text = range_text(solution.reach(end, seat))
    if usual.is_own or not text:
        return usual
    return NamedRange(usual.name, text, game=games_like(end.game)[0].name)


def moves_to(node: Node) -> list[tuple[str, Move]]:
    """The betting that led to a node, as `PreflopRanges.after` takes it."""
    if (parent := node.parent) is None:
        return []
    return [*moves_to(parent), (positions(len(node.game.stacks))[parent.seat], node.line[-1].kind)]


def range_text(reach: Floats) -> str:
    """Write each class's chance to the nearest tenth. It is empty if there are only traces."""
    # The inner rounding keeps a chance that is halfway between two steps from going either way.
    steps = (round(round(float(chance), 7) * _WEIGHT_STEPS) for chance in reach)
    weights = (step / _WEIGHT_STEPS for step in steps)
    cells = zip(CELLS.values(), weights, strict=True)
    return write_range({combo: weight for combos, weight in cells for combo in combos})
