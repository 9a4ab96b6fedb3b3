"""Open Hand History, a standard in JSON that trackers and converters write for many sites.

Each hand is the value of a key "ohh". The text is cut at those keys, so the hands may stand alone,
in a row or in an array, only one is held at a time, and a damaged one spoils no other.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import msgspec

from solver.errors import printable
from solver.holdem.cards import Board
from solver.table.table import BettingError
from trainer.features.hands.sites.ledger import Found, Heading, Ledger, Post
from trainer.features.hands.sites.notation import (
    HandError,
    bomb_pot,
    cards_in,
    cents,
    does_not_add_up,
    other_game,
    utc_time,
)
from trainer.features.hands.unclaimed import Read, stamped

_LONGEST_HAND = 1_000_000  # characters
_LONGEST_NAME = 60  # of a site or a game, and of a hand's number
_KEY = re.compile(r'"ohh"\s*:')
_KEY_ROOM = 20  # A key can be split between two pieces of a long line.
_NUMBER = re.compile(r'"game_number"\s*:\s*"?([\w.:-]{1,60})')
_DECIMAL_COMMA = re.compile(r'("\s*:\s*\d+),(?=\d)')
_SIGNS = {"USD": "$", "CAD": "$", "AUD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "INR": "₹"}
_LIMITS = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
_POSTS: dict[str, Post] = {
    "post ante": "dead",
    "post sb": "small blind",
    "post bb": "big blind",
    "post extra blind": "both blinds",  # It is live up to the big blind, and the rest is dead.
}
_OUTSIDE_THE_BETTING = (
    *("dealt cards", "shows cards", "mucks cards", "sits down", "stands up", "added chips"),
    *("player adjustment", "payout"),
)
_STREETS = ("flop", "turn", "river")

Amount = float | str | None
Id = int | str
Cards = list[str | None] | str | None


class _Player(msgspec.Struct):
    id: Id
    seat: int
    starting_stack: Amount
    name: str | None = None
    display: str | None = None


class _Action(msgspec.Struct):
    action: str
    player_id: Id | None = None
    amount: Amount = None
    cards: Cards = None


class _Round(msgspec.Struct):
    street: str
    cards: Cards = None
    actions: list[_Action] | None = None


class _Win(msgspec.Struct):
    player_id: Id
    win_amount: Amount = None
    cashout_amount: Amount = None


class _Pot(msgspec.Struct):
    amount: Amount
    player_wins: list[_Win]
    rake: Amount = None
    jackpot: Amount = None


class _Limit(msgspec.Struct):
    bet_type: str
    bet_cap: Amount = None


class _Game(msgspec.Struct):
    game_type: str
    bet_limit: _Limit


class _Record(_Game):
    game_number: Id
    start_date_utc: str
    big_blind_amount: Amount
    players: list[_Player]
    rounds: list[_Round]
    pots: list[_Pot]
    site_name: str | None = None
    currency: str | None = None
    tournament: bool | None = None
    tournament_info: dict[str, Any] | None = None
    hero_player_id: Id | None = None
    flags: list[str] | None = None


def is_standard(start: Sequence[str]) -> bool:
    return bool(re.search(r'\{\s*"ohh"\s*:', "".join(start)))


def hands(pieces: Iterable[str]) -> Iterator[Found]:
    for line, text in _texts(pieces):
        number = _NUMBER.search(text)
        yield Found(line, number[1] if number else None, partial(_read, text))


def _texts(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield the text from each key "ohh" to the next, with the line on which it starts."""
    held: list[str] = []
    line, start, size, tail = 1, 0, 0, ""
    for piece in pieces:
        if tail:
            piece, tail = tail + piece, ""
        if '"ohh"' in piece:
            *ended, piece = _KEY.split(piece)
            for text in ended:
                if start:
                    yield start, "".join([*held, text])
                held, start, size = [], line, 0
        if piece.endswith("\n"):
            line += 1
        else:
            piece, tail = piece[:-_KEY_ROOM], piece[-_KEY_ROOM:]
        if (size := size + len(piece)) <= _LONGEST_HAND:
            held.append(piece)
    if start:
        yield start, "".join([*held, tail])


def _read(text: str) -> Read:
    record = _record_in(text)
    try:
        return _Hand(record, are_raises_totals=False).read()
    except (HandError, BettingError) as error:
        # By the standard a raise gives the chips added, but some converters give its total.
        try:
            return _Hand(record, are_raises_totals=True).read()
        except (HandError, BettingError):
            raise error from None


def _record_in(text: str) -> _Record:
    decode = json.JSONDecoder().raw_decode
    try:
        try:
            value, _ = decode(text.lstrip())
        except json.JSONDecodeError:
            value, _ = decode(_DECIMAL_COMMA.sub(r"\1.", text.lstrip()))
    except (ValueError, RecursionError):
        raise HandError("it is cut short, or its JSON is damaged") from None
    try:
        game = msgspec.convert(value, _Game)
        limit = _LIMITS.get(game.bet_limit.bet_type.upper(), game.bet_limit.bet_type)
        if (limit, re.sub(r"\W", "", game.game_type).lower()) != ("no-limit", "holdem"):
            raise other_game(f"{limit} {game.game_type}"[:_LONGEST_NAME])
        return msgspec.convert(value, _Record, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise HandError(f"it does not follow Open Hand History: {error}") from None


class _Hand:
    def __init__(self, record: _Record, are_raises_totals: bool) -> None:
        self._record, self._are_raises_totals = record, are_raises_totals
        if "bomb_pot" in map(str.lower, record.flags or ()):
            raise bomb_pot()
        if not (big_blind := _cents(record.big_blind_amount)):
            raise HandError("its big blind is 0")
        is_tournament = record.tournament
        if is_tournament is None:
            is_tournament = bool(record.tournament_info)
        sign = "" if is_tournament else _SIGNS.get((record.currency or "").upper(), "")
        time, cap = utc_time(record.start_date_utc), _cents(record.bet_limit.bet_cap) or None
        self._ledger = Ledger(
            Heading(time, sign, is_tournament, big_blind, cap),
            [(player.seat, _cents(player.starting_stack)) for player in record.players],
        )
        self._seats = {str(player.id): seat for seat, player in enumerate(record.players)}
        if len(self._seats) < len(record.players):
            raise HandError("two of its players have the same id")
        self._dealt_face_up: set[int] = set()

    def read(self) -> Read:
        record, ledger = self._record, self._ledger
        board: Board = ()
        streets: set[str] = set()  # A street comes again if the board is run twice.
        for each in record.rounds:
            if (street := each.street.lower()) in _STREETS and street not in streets:
                streets.add(street)
                cards = _cards(each.cards)
                board = board + cards if len(cards) == 1 else cards
                ledger.next_street(street, board)
            for action in each.actions or ():
                self._read_action(action)
        ledger.end_betting()
        self._read_pots()
        site = _label(record.site_name or "Unnamed room")
        number = _label(str(record.game_number))
        hero = self._seats.get(str(record.hero_player_id))
        if hero is None and len(self._dealt_face_up) == 1:
            (hero,) = self._dealt_face_up
        if hero is not None:
            return ledger.finish(site, number, hero if hero in ledger.table.dealt_in else None)
        names = [[*filter(None, (each.name, each.display))] for each in record.players]
        return stamped(ledger.unclaimed(site, number, dict(enumerate(names))))

    def _read_action(self, action: _Action) -> None:
        ledger, table, amount = self._ledger, self._ledger.table, _cents(action.amount)
        verb = " ".join(action.action.lower().split())
        if verb in ("add to pot", "added to pot"):
            table.added += amount
        elif verb in ("fold", "check"):
            ledger.act(self._seat(action.player_id), "fold" if verb == "fold" else "check")
        elif verb == "call":
            ledger.act(self._seat(action.player_id), "call" if amount else "check", amount)
        elif verb in ("bet", "raise"):
            seat = self._seat(action.player_id)
            added = amount - table.wagered[seat] * self._are_raises_totals
            ledger.go_all_in(seat, added)  # Some write the call of an all-in as a raise.
        elif verb == "straddle":
            seat = self._seat(action.player_id)
            total = amount + table.wagered[seat] * (not self._are_raises_totals)
            ledger.post(seat, "straddle", total)
        elif verb == "post dead":  # Some write both missed blinds as one such post.
            kind: Post = "both blinds" if amount > table.big_blind else "dead"
            ledger.post(self._seat(action.player_id), kind, amount)
        elif verb in _POSTS:
            ledger.post(self._seat(action.player_id), _POSTS[verb], amount)
        elif verb == "dealt cards" and (cards := _cards(action.cards)):
            ledger.deal(seat := self._seat(action.player_id), cards)
            self._dealt_face_up.add(seat)
        elif verb in ("shows cards", "mucks cards") and len(cards := _cards(action.cards)) == 2:
            ledger.show(self._seat(action.player_id), cards)
        elif verb not in _OUTSIDE_THE_BETTING:
            raise HandError(f"it has an action that is not known: {_label(action.action)}")

    def _read_pots(self) -> None:
        payout, pots = self._ledger.payout, self._record.pots
        wins = [(self._seat(win.player_id), win) for pot in pots for win in pot.player_wins]
        for seat, win in wins:
            if cash_out := _cents(win.cashout_amount):
                payout.cash_outs[seat] += cash_out
        for seat, win in wins:
            if seat in payout.cash_outs:
                payout.kept += _cents(win.win_amount)
            else:
                payout.collected[seat] += _cents(win.win_amount)
        payout.rake = sum(_cents(pot.rake) + _cents(pot.jackpot) for pot in pots)
        payout.check(sum(_cents(pot.amount) for pot in pots))

    def _seat(self, player: Id | None) -> int:
        if str(player) not in self._seats:
            raise does_not_add_up("a player who has no seat acts or is paid")
        return self._seats[str(player)]


def _cents(amount: Amount) -> int:
    if not amount:
        return 0
    if isinstance(amount, str):
        return cents(amount.strip())
    if not 0 < amount < 1e15 or abs(amount * 100 - round(amount * 100)) > 0.01:
        raise HandError(f"the amount {amount:g} cannot be read")
    return round(amount * 100)


def _cards(cards: Cards) -> Board:
    """The cards that are face up. A hidden one is left out, or written as `??` or `XX`."""
    text = cards if isinstance(cards, str) else " ".join(filter(None, cards or ()))
    return tuple(card for card in cards_in(text) if card.strip("?X*"))


def _label(text: str) -> str:
    return " ".join(printable(text[:_LONGEST_NAME]).split())
