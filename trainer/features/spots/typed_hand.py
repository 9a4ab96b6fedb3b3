"""One real hand from the text of the spot form."""

from __future__ import annotations

from contextlib import suppress

from solver.errors import InputError, located
from solver.game.betting import IP, OOP, SEATS, Rules, State
from solver.holdem.card_text import quoted, read_combo
from solver.holdem.cards import STREET_NAMES, streets_left
from trainer.features.hands.action import read_played
from trainer.features.hands.played_deck import board_on, decisions_of, played_deck
from trainer.features.hands.records import Spot
from trainer.features.spots.fields import Fields

_SEAT_WORDS = {
    **dict.fromkeys(("oop", "out of position", "first"), OOP),
    **dict.fromkeys(("ip", "in position", "last"), IP),
}


def typed_hand(fields: Fields) -> Spot:
    """Read the form's hand. If it cannot be graded, raise InputError with the field as key."""
    fields.require("board", "oop.range", "ip.range", "pot", "stack", "cards", "seat", "action")
    for seat in SEATS:
        fields.range(seat)
    with located(key="cards"):
        cards = read_combo(fields.text["cards"])
    end, (pot, stack, unit), named = action_of(fields), fields.amounts, fields.named_range(OOP)
    hand = Spot(
        board="".join(fields.board),
        street=streets_left(end.rules.board)[0],
        pot=pot,
        stack=stack,
        unit=unit,
        ranges=(fields.range_text(OOP), fields.range_text(IP)),
        seat=seat_of(fields),
        cards=cards,
        action=end.key,
        raiser=IP if named and "call" in named.name.lower() else None,
        title=fields.text["title"],
    )
    if not decisions_of(played_deck(hand)[1], hand.seat):
        raise InputError("you have no decision in it to grade", key="action")
    return hand


def seat_of(fields: Fields) -> int:
    fields.require("seat")
    seats = _SEAT_WORDS | {fields.position(seat).lower(): seat for seat in SEATS}
    if (word := " ".join(fields.text["seat"].lower().split())) not in seats:
        cause = f"{quoted(word)} is no seat; write OOP if you act first after the flop, or else IP"
        raise InputError(cause, key="seat")
    return seats[word]


def action_of(fields: Fields) -> State:
    """The state where the typed action ends.

    It needs no ranges, and is quick enough for each key.
    """
    fields.require("board", "pot", "stack")
    board, typed = fields.board, fields.text["street"].lower()
    if typed or len(streets_left(board)) == len(STREET_NAMES):
        return _read_from(next((s for s in STREET_NAMES if s.startswith(typed)), typed), fields)
    with suppress(InputError):  # Action that needs every card can only have started on the flop.
        if (end := _read_from(STREET_NAMES[0], fields)).street_start.board == board:
            return end
    raise InputError("say where the pot and the action start: flop, turn or river", key="street")


def _read_from(street: str, fields: Fields) -> State:
    with located(key="board"):
        board = board_on(street, fields.board)
    pot, stack, unit = fields.amounts
    for key, amount in (("pot", pot), ("stack", stack)):
        if not amount:
            raise InputError("must be above 0", key=key)
    rules = Rules(pot, stack, streets=len(streets_left(board)), unit=unit, board=board)
    seat = seat_of(fields)
    with located(key="action"):
        return read_played(State(rules), fields.text["action"], fields.board, seat)
