"""Hold'em cards and two-card combos by name (`Ah`, `AhKh`), and which suits are interchangeable."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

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

Swap = dict[str, str]  # what each card becomes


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


class Runout(NamedTuple):
    """A board, which stands for all those that differ from it by a swap of suits."""

    board: Board
    parent: int  # the index of the board that it grew from, on the street before
    copies: int  # how many of that board's next cards it stands for
    swaps: list[Swap]  # the swaps that change nothing on this board, the identity first


def swap_to(suits: Sequence[str]) -> Swap:
    """The swap that turns each of `SUITS` into the suit at the same index of `suits`."""
    return {card: card[0] + suits[SUITS.index(card[1])] for card in CARDS}


def swapped(combo: str, swap: Swap) -> str:
    first, second = cards_of(combo)
    return combo_of(swap[first], swap[second])


def runouts_by_street(board: Board, ranges: Sequence[Mapping[str, object]]) -> list[list[Runout]]:
    """List the boards of each street, from this one to the river.

    Boards that differ only by suit are merged, but only if every range treats those suits alike.
    """
    streets = [[Runout(board, 0, 1, harmless_swaps(board, ranges))]]
    for _ in range(FULL_BOARD - len(board)):
        streets.append(
            [child for at in range(len(streets[-1])) for child in _next(streets[-1], at)]
        )
    return streets


def harmless_swaps(board: Board, ranges: Sequence[Mapping[str, object]]) -> list[Swap]:
    """The swaps of suits that change neither the board nor any range, the identity first."""
    identity, *others = (
        swap_to(order)
        for order in itertools.permutations(SUITS)
        if all(card[0] + order[SUITS.index(card[1])] in board for card in board)
    )
    return [identity] + [
        swap
        for swap in others
        if all(each.get(swapped(combo, swap)) == each[combo] for each in ranges for combo in each)
    ]


def _next(street: list[Runout], parent: int) -> list[Runout]:
    board, _, _, swaps = street[parent]
    found, seen = [], set(board)
    for card in CARDS:
        if card not in seen:
            copies = {swap[card] for swap in swaps}
            seen |= copies
            keeping = [swap for swap in swaps if swap[card] == card]
            found.append(Runout((*board, card), parent, len(copies), keeping))
    return found
