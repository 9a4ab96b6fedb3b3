"""What a hand has made of a flop, and what it draws to."""

from __future__ import annotations

import itertools
from enum import IntEnum
from typing import NamedTuple

from solver.holdem.cards import VALUES, Board, cards_of
from solver.holdem.draws import Draw as Draw
from solver.holdem.draws import draws_of
from solver.holdem.hand_rank import Category, best_hand

CLASSES = (
    "pairs or better",
    "flush draws",
    "open-enders",
    "gutshots",
    "ace high",
    "backdoor draws",
    "air",
)
_ACE = VALUES["A"]


class Showing(IntEnum):
    """What the hand adds to the board. A pair on the board is nobody's."""

    NOTHING = 0
    ACE_HIGH = 1
    LOW_POCKET_PAIR = 2  # under two cards of the board
    PAIR = 3
    TOP_PAIR = 4  # or an overpair
    MORE = 5


class FlopHand(NamedTuple):
    showing: Showing
    flush: Draw
    straight: Draw
    values: tuple[int, ...]  # of its own two cards, the higher first

    @property
    def classes(self) -> tuple[str, ...]:
        """All that fit it, the best first."""
        fits = (
            self.showing >= Showing.LOW_POCKET_PAIR,
            self.flush == Draw.FULL,
            self.straight == Draw.FULL,
            self.straight == Draw.GUTSHOT,
            self.showing == Showing.ACE_HIGH,
            Draw.BACKDOOR in (self.flush, self.straight),
        )
        return tuple(itertools.compress(CLASSES, fits)) or CLASSES[-1:]


def flop_hand(combo: str, flop: Board) -> FlopHand:
    hole, draws = cards_of(combo), draws_of(combo, flop)
    return FlopHand(_showing(hole, flop), draws.flush, draws.straight, tuple(_values(hole)))


def texture_of(flop: Board) -> str:
    if len({card[0] for card in flop}) < len(flop):
        return "paired"
    return ("monotone", "two-tone", "rainbow")[len({card[1] for card in flop}) - 1]


def _values(cards: Board) -> list[int]:
    return sorted((VALUES[card[0]] for card in cards), reverse=True)


def _showing(hole: Board, flop: Board) -> Showing:
    mine, shared = _values(hole), _values(flop)
    category = best_hand((*hole, *flop)).category
    is_pocket_pair = mine[0] == mine[1]
    paired = {value for value in mine if is_pocket_pair or value in shared}
    if not paired and category < Category.STRAIGHT:
        return Showing.ACE_HIGH if mine[0] == _ACE else Showing.NOTHING
    has_trips = any((mine + shared).count(value) >= 3 for value in paired)
    is_board_trips = shared[0] == shared[2] and is_pocket_pair  # Any pair fills up there.
    if not is_board_trips and (category >= Category.STRAIGHT or has_trips or len(paired) == 2):
        return Showing.MORE
    if max(paired) >= shared[0]:
        return Showing.TOP_PAIR
    return Showing.LOW_POCKET_PAIR if is_pocket_pair and mine[0] < shared[1] else Showing.PAIR
