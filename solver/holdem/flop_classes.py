"""The broad classes that a range falls into on a flop, and the flop's texture."""

from __future__ import annotations

import itertools

from solver.holdem.cards import Board, cards_of
from solver.holdem.draws import Draw, draws_of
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


def classes_of(combo: str, flop: Board) -> tuple[str, ...]:
    """Every class that fits the combo, best first. A pair on the board does not count."""
    draws, high, low = draws_of(combo, flop), combo[0], combo[2]
    is_made = (
        high == low
        or any(card[0] in (high, low) for card in flop)
        or best_hand((*cards_of(combo), *flop)).category >= Category.STRAIGHT
    )
    fits = (
        is_made,
        draws.flush == Draw.FULL,
        draws.straight == Draw.FULL,
        draws.straight == Draw.GUTSHOT,
        high == "A" and not is_made,
        Draw.BACKDOOR in (draws.flush, draws.straight),
    )
    return tuple(itertools.compress(CLASSES, fits)) or CLASSES[-1:]


def texture_of(flop: Board) -> str:
    if len({card[0] for card in flop}) < len(flop):
        return "paired"
    return ("monotone", "two-tone", "rainbow")[len({card[1] for card in flop}) - 1]
