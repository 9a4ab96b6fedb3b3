"""A game as a deck states it. Ranking a river's hands waits until the game is needed."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property

from solver.game.betting import ALL_IN, IP, Rules, Sizes
from solver.game.game import Game, river_range, toy_range
from solver.holdem.cards import Board

SEAT_NAMES = ("oop", "ip")

Weights = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class GameSpec:
    rules: Rules
    cards: str  # of a toy game, best first
    board: Board
    ranges: tuple[Weights, Weights]
    any_size: bool

    @cached_property
    def game(self) -> Game:
        oop, ip = (
            river_range(self.board, weights)
            if self.board
            else toy_range(self.cards, weights, self.rules.streets)
            for weights in map(dict, self.ranges)
        )
        return Game(self.rules, (oop, ip), self.any_size, self.board)

    def written(self) -> str:
        """Its keys as JSON. Equal games give equal text, and `read_game` reads it back."""
        rules = self.rules
        table: dict[str, object] = {
            **({"board": "".join(self.board)} if self.board else {"cards": self.cards}),
            "pot": rules.pot,
            "stack": rules.stack,
            "max_raises": rules.max_raises,
            "streets": rules.streets,
            "fixed_sizes": rules.fixed_sizes,
        }
        for seat, name in enumerate(SEAT_NAMES):
            table[name] = {
                "range": self._range_text(self.ranges[seat]),
                "bets": "any" if self.any_size and seat == IP else _size_texts(rules.bets[seat]),
                "raises": _size_texts(rules.raises[seat]),
            }
        return json.dumps(table)

    def _range_text(self, weights: Weights) -> str:
        if self.board:
            from solver.holdem.ranges import write_range  # kept off the path to the first frame

            return write_range(dict(weights))
        return ",".join(f"{card}:{weight!r}" for card, weight in weights)


def _size_texts(sizes: Sizes) -> list[str]:
    return ["all-in" if size == ALL_IN else f"{size!r}%" for size in sizes]
