"""Reading one of the player's own hands back from an export, trusting nothing in it."""

from __future__ import annotations

import msgspec

from solver.errors import InputError
from solver.holdem.cards import CARDS, COMBOS, FULL_BOARD, STREET_NAMES
from trainer.features.hands.decisions import PREFLOP, Decision, decisions_in
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.records import HandHistory, Spot

_ENTRIES = msgspec.json.Decoder(SavedHand)
_LEAST, _MOST = 0.01, 1e25  # of an amount
_MOST_GRADINGS = 1_000_000
_COMBOS, _CARDS = frozenset(COMBOS), frozenset(CARDS)


def read_saved_hand(written: msgspec.Raw) -> SavedHand:
    if not written:
        raise InputError("it has neither an answer nor a hand")
    entry = _ENTRIES.decode(written)
    hand = entry.hand
    if len(hand.board) > FULL_BOARD or len(hand.board) != len(_CARDS.intersection(hand.board)):
        raise InputError("its board is not up to five different cards")
    if isinstance(hand, HandHistory):
        _check_history(hand)
    else:
        _check_played(hand.played)
    if entry.gradings and hand.reason:
        raise InputError("it has grades, but is not a hand that can be graded")
    for grading in entry.gradings:
        _check_played(grading.played)
        if not 0 < grading.number < _MOST_GRADINGS or not all(
            0 <= loss < _MOST
            for each in grading.decisions
            for loss in (each.lost, each.margin or 0, each.doubt, *(each.bounds or ()))
        ):
            raise InputError("its grading's number or EV lost is out of range")
        if not all(0 <= chance <= 1 for e in grading.decisions for chance in e.chances or ()):
            raise InputError("a frequency in its grading is not between 0 and 1")
    if entry.preflop:
        _check_preflop(entry.preflop, decisions_in(hand) if isinstance(hand, HandHistory) else [])
    return entry


def _check_preflop(graded: tuple[Decision, ...], made: list[Decision]) -> None:
    facts = {(e.number, e.street, e.position, e.cards, e.action) for e in made}
    for each in graded:
        fact = each.number, each.street, each.position, each.cards, each.action
        if each.street != PREFLOP or fact not in facts:
            raise InputError("it grades a decision before the flop that the hand does not have")
        shares = each.folds, each.calls, each.raises, each.price, each.won
        amounts = each.lost, each.least_lost, each.most_lost, each.margin, each.pot_size
        if not all(0 <= (share or 0) <= 1 for share in shares) or not all(
            0 <= (amount or 0) < _MOST for amount in amounts
        ):
            raise InputError("a figure of its grades before the flop is out of range")


def _check_history(hand: HandHistory) -> None:
    moves = [move for street in hand.streets for move in street]
    seats = {move.player for move in moves} | ({hand.hero} if hand.hero is not None else set())
    if not seats <= {*range(len(hand.players))}:
        raise InputError("it names a player that it does not list")
    if len(hand.streets) != max(len(hand.board) - 1, 1) or len(hand.board) in (1, 2):
        raise InputError("its streets do not fit its board")
    if not all(player.cards in _COMBOS for player in hand.players if player.cards is not None):
        raise InputError("a player's cards are not two cards")
    amounts = [hand.pot, abs(hand.won), hand.dropped, *(move.chips for move in moves)]
    amounts += [amount for p in hand.players for amount in (p.stack, p.blind, p.dead)]
    if not (min(amounts) >= 0 and max(amounts) < _MOST and _LEAST <= hand.big_blind < _MOST):
        raise InputError("an amount in it is out of range")
    if hand.rake is not None and not 0 <= hand.rake <= hand.pot:
        raise InputError("its rake is not between nothing and the whole pot")
    if any(move.kind == "bet" for move in hand.streets[0]):
        raise InputError("it has a bet before the flop, where there are only raises")


def _check_played(played: Spot) -> None:
    """Check a spot's seat, street and cards. The rest is checked when its game is made."""
    if played.seat not in (0, 1) or played.street not in STREET_NAMES:
        raise InputError("its seat or street is out of range")
    if played.cards not in _COMBOS:
        raise InputError("its cards are not two cards")
