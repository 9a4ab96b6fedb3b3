"""What a hand draws to on a flop or a turn. A draw made of board cards alone does not count."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from solver.holdem.cards import CARDS, FULL_BOARD, RANKS, VALUES, Board, cards_of
from solver.holdem.hand_rank import straight_top

_HIGH_FLUSH_CARDS = 4  # of those that are not on the board


class Draw(IntEnum):
    NONE = 0
    BACKDOOR = 1  # needs both the turn and the river
    GUTSHOT = 2  # one rank makes a straight
    FULL = 3  # a flush draw, or two ranks that each make a straight


class Draws(NamedTuple):
    flush: Draw = Draw.NONE
    straight: Draw = Draw.NONE
    flush_name: str = ""
    straight_name: str = ""
    outs: tuple[str, ...] = ()  # the next cards that make the flush or the straight

    @property
    def names(self) -> list[str]:
        """The names of the draws, with the one that is likelier to complete first."""
        named = [(self.flush, self.flush_name), (self.straight, self.straight_name)]
        return [name for kind, name in sorted(named, key=lambda each: -each[0]) if kind]


def draws_of(combo: str, board: Board) -> Draws:
    """Find the combo's draws, leaving out any that would not improve on its made hand."""
    hole = cards_of(combo)
    suits = [card[1] for card in (*hole, *board)]
    suit = max((card[1] for card in hole), key=suits.count)
    missing, to_come = FULL_BOARD - suits.count(suit), FULL_BOARD - len(board)
    if not to_come or missing <= 0:
        return Draws()
    flush, flush_name = Draw.NONE, ""
    if missing == 1:
        flush, flush_name = Draw.FULL, _flush_draw_name(hole, board, suit)
    elif missing == to_come:
        flush, flush_name = Draw.BACKDOOR, "backdoor flush draw"
    straight, straight_name, ranks = _straight_draw(combo[::2], "".join(c[0] for c in board))
    outs = tuple(
        card
        for card in (CARDS if ranks or missing == 1 else ())
        if (card[0] in ranks or (missing == 1 and card[1] == suit)) and card not in hole + board
    )
    return Draws(flush, straight, flush_name, straight_name, outs)


def _flush_draw_name(hole: Board, board: Board, suit: str) -> str:
    unseen = [rank + suit for rank in RANKS if rank + suit not in board]
    indices = [unseen.index(card) for card in hole if card in unseen]
    if min(indices) == 0:
        return "nut flush draw"
    is_low = len(indices) == 1 and indices[0] >= _HIGH_FLUSH_CARDS
    return "low flush draw" if is_low else "flush draw"


@lru_cache(4096)
def _straight_draw(hole: str, board: str) -> tuple[Draw, str, str]:
    """Return the kind of straight draw, its name, and the ranks that complete it."""
    own, shared = ([VALUES[rank] for rank in ranks] for ranks in (hole, board))
    if straight_top(held := own + shared):
        return Draw.NONE, "", ""
    tops = {
        rank: top
        for rank, value in VALUES.items()
        if (top := straight_top([*held, value])) > straight_top([*shared, value])
    }
    if len(tops) == 1:
        return Draw.GUTSHOT, "gutshot", "".join(tops)
    if tops:
        high, low = max(tops, key=tops.__getitem__), min(tops, key=tops.__getitem__)
        is_open = (VALUES[high] - VALUES[low]) % len(RANKS) == 5  # The ace may be the low end.
        return Draw.FULL, "open-ender" if is_open else "double gutshot", "".join(tops)
    # Most hands have some way to a straight by the river. Only three in a row is named.
    runs = ({*own, value} for value in shared if len(shared) == 3)
    if any(len(run) == 3 and max(run) - min(run) == 2 for run in runs):
        return Draw.BACKDOOR, "backdoor straight draw", ""
    return Draw.NONE, "", ""
