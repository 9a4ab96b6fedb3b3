"""The 169 classes of starting hand, in the order of the 13×13 grid."""

from __future__ import annotations

from solver.errors import InputError, located
from solver.holdem.card_text import quoted
from solver.holdem.cards import CELLS, cell_of
from solver.holdem.range_hands import combos_named

CLASSES = tuple(CELLS)
CLASS_INDEX = {name: index for index, name in enumerate(CLASSES)}
COMBO_COUNTS = tuple(len(combos) for combos in CELLS.values())


def read_class(text: str) -> str:
    """The class of a hand that is written as a class (`AKs`) or as two cards (`AhKh`)."""
    with located(key="hand"):
        named = sorted({cell_of(combo) for combo in combos_named(text.strip())}, reverse=True)
        if len(named) > 1:
            raise InputError(f"{quoted(text)} is more than one hand; write one, such as {named[0]}")
    return named[0]
