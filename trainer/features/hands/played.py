"""A hand that was really played, and its grades."""

from __future__ import annotations

import msgspec

from trainer.records.answer import DecisionAnswer

REAL = "real"  # the mode of the drill that such a hand's answers are saved under


class PlayedHand(msgspec.Struct, frozen=True, kw_only=True):
    """Heads-up hold'em. The pot, the stack, the ranges and the action start on `street`."""

    board: str  # every card that was seen
    street: str = "flop"
    pot: float
    stack: float  # the effective one
    unit: str = ""
    ranges: tuple[str, str]  # as text, by seat
    seat: int  # the player's
    cards: str
    action: str  # both seats', as a line writes it; it needs no cards
    raiser: int | None = None  # the seat that raised last before the flop, if that is known
    title: str = ""


class GradedHand(msgspec.Struct, frozen=True):
    answers: tuple[DecisionAnswer, ...]  # one for each choice that the player had
    streets: tuple[str, ...]  # of each answer
    line: str  # the whole action, with exact sizes and the cards dealt
    notes: tuple[str, ...]  # what had to be assumed
