"""The ranges that the two players of a real hand take to the flop."""

from __future__ import annotations

from functools import lru_cache

from solver.preflop.nodes import Node
from trainer.decks.preflop import PreflopDeck
from trainer.decks.preflop_ranges import Move, NamedRange, PreflopRanges, shipped_ranges
from trainer.decks.solutions import shipped_preflop
from trainer.decks.solved_games import flop_range
from trainer.features.hands.gradings import depth
from trainer.features.hands.preflop_lines import Walk, line_to_flop
from trainer.features.hands.records import HandHistory

_MOVES: dict[str, Move] = {"fold": "fold", "check": "check", "call": "call", "raise": "raise"}


def flop_ranges(hand: HandHistory, named: PreflopRanges) -> list[NamedRange]:
    """By seat, the ranges that the nearest solved game takes to the flop by this line.

    If it never plays the line, they are its named ranges. One that the player has edited wins.
    """
    players, line = hand.players, line_to_flop(hand)
    game = line.deck if line else Walk(hand, depth(hand)).deck
    named = named.in_game(game.name)
    moves = [(players[move.player].position, _MOVES[move.kind]) for move in hand.streets[0]]
    by_name = [named.after(players[at].position, moves, len(players)) for at in hand.on_flop]
    if line is None:
        return by_name
    return [
        usual if usual.is_own else _solved(game, line.end, seat)
        for usual, seat in zip(by_name, line.seats, strict=True)
    ]


@lru_cache(1024)
def _solved(game: PreflopDeck, end: Node, seat: int) -> NamedRange:
    return flop_range(shipped_preflop(game), end, seat, shipped_ranges(game.name))
