"""Which suits are interchangeable, and so which runouts need solving only once."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solver.holdem.cards import CARDS, FULL_BOARD, SUITS, Board, cards_of, combo_of

Swap = dict[str, str]  # what each card becomes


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
    identity, *others = map(swap_to, itertools.permutations(SUITS))
    return [identity] + [
        swap
        for swap in others
        if all(swap[card] in board for card in board)
        and all(each.get(swapped(combo, swap)) == each[combo] for each in ranges for combo in each)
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
