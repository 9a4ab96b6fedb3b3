"""Hold'em cards and two-card combos, by name: `Ah`, `AhKh`."""

from __future__ import annotations

import itertools

RANKS = "AKQJT98765432"
SUITS = "shdc"
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
# A combo is named higher rank first, and a pair in the order of the suits.
COMBOS = tuple(first + second for first, second in itertools.combinations(CARDS, 2))
VALUES = {rank: 14 - index for index, rank in enumerate(RANKS)}
STREET_NAMES = ("flop", "turn", "river")
FLOP_CARDS, FULL_BOARD = 3, 5

_INDICES = {card: index for index, card in enumerate(CARDS)}

Board = tuple[str, ...]


def streets_left(board: Board) -> tuple[str, ...]:
    """The name of the board's own street, followed by the names of the streets to come."""
    return STREET_NAMES[len(board) - FULL_BOARD - 1 :]


def combo_of(first: str, second: str) -> str:
    return first + second if _INDICES[first] < _INDICES[second] else second + first


def cards_of(combo: str) -> tuple[str, str]:
    return combo[:2], combo[2:]


def cell_of(combo: str) -> str:
    """The combo's cell in the 13×13 grid, such as `AA`, `AKs` or `AKo`."""
    high, high_suit, low, low_suit = combo[0], combo[1], combo[2], combo[3]
    return high + low + ("" if high == low else "s" if high_suit == low_suit else "o")


def _cells() -> dict[str, tuple[str, ...]]:
    """Map each cell to its combos, row by row, with the suited hands above the diagonal."""
    found: dict[str, list[str]] = {
        row + column if y == x else f"{row}{column}s" if y < x else f"{column}{row}o": []
        for y, row in enumerate(RANKS)
        for x, column in enumerate(RANKS)
    }
    for combo in COMBOS:
        found[cell_of(combo)].append(combo)
    return {cell: tuple(combos) for cell, combos in found.items()}


CELLS = _cells()


def live_combos(cell: str, board: Board) -> list[str]:
    """The cell's combos that hold no card of the board."""
    return [combo for combo in CELLS[cell] if {*cards_of(combo)}.isdisjoint(board)]
