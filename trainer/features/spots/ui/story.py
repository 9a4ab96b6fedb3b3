"""A typed hand told back to the player, as the spot form understands it."""

from __future__ import annotations

import copy
import itertools
from contextlib import suppress

from textual.content import Content

from solver.errors import InputError
from solver.game.betting import State
from solver.holdem.card_text import read_combo
from solver.holdem.cards import cards_of, streets_left
from solver.holdem.hand_names import describe
from trainer.features.spots.fields import LABELS, Fields
from trainer.features.spots.typed_hand import action_of, seat_of
from trainer.records.wording import SEAT_LABELS, chips, move

_EXAMPLE = """\
Your hand is told back here as you type it. For example:

  Board       Kc 8s 4h 9d 2s
  OOP range   BB call vs BTN      IP range   BTN open
  Pot         5.5bb               Stack      97.5bb
  Your cards  7s6s                Your seat  OOP        Starts on  flop
  Action      check, bet 2bb, call / check, check / bet 7bb, fold"""


def story_of(fields: Fields) -> Content:
    if not fields.text["action"]:
        return Content.styled(_EXAMPLE, "$muted")
    lines, last = [], None
    try:
        end: State | None = action_of(fields)
    except InputError as error:
        end = _before_last_words(fields)
        last = Content.styled(f"{LABELS[error.key]}: {error.cause}", "$warning")
    if end:
        seat = seat_of(fields)
        lines = [Content(_holding(fields, seat, end)), *_streets(end, seat)]
        last = last or Content.styled(_next(end, seat), "$muted")
    return Content("\n").join([*lines, *([last] if last else [])])


def _before_last_words(fields: Fields) -> State | None:
    """Read the action without its last words, so that a half-typed word hides nothing."""
    words, shorter = fields.text["action"].split(), copy.copy(fields)
    for count in range(1, 5):
        shorter.text = fields.text | {"action": " ".join(words[:-count])}
        with suppress(InputError):
            return action_of(shorter)
    return None


def _holding(fields: Fields, seat: int, end: State) -> str:
    with suppress(InputError):
        cards, board = read_combo(fields.text["cards"]), end.street_start.board
        if {*cards_of(cards)}.isdisjoint(fields.board):
            made = f"{describe(cards, board)} on the {streets_left(board)[0]}"
            return f"You are {SEAT_LABELS[seat]} with {cards} ({made})."
    return f"You are {SEAT_LABELS[seat]}."


def _streets(end: State, seat: int) -> list[Content]:
    told = []
    for start, states in itertools.groupby(end.history(), lambda state: state.street_start):
        moves = [
            move(after, "You" if after.parent.seat == seat else "Villain")
            for after in states
            if after.parent and not after.line[-1].card
        ]
        cards = " ".join(start.cards[-1:] or start.board)
        heading = f"{streets_left(start.board)[0].capitalize()} {cards}"
        pot = f"  pot {chips(start.pot, start.rules)}\n"
        told.append(Content.assemble((heading, "bold"), (pot, "$muted"), "  ", ". ".join(moves)))
    return told


def _next(end: State, seat: int) -> str:
    if end.is_over:
        return "That ends the hand. Enter grades it."
    if end.awaits_card:
        return f"Go on with the {streets_left(end.board)[1]}, or press Enter to grade this much."
    actor = "You are" if end.seat == seat else "The villain is"
    return f"{actor} to act. Go on, or press Enter to grade this much."
