"""Reading the hands of a PokerNow log. Every bet, call and raise gives the street's total."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial

from solver.holdem.cards import Board
from trainer.features.hands.sites.layout import MOST_LINES
from trainer.features.hands.sites.ledger import Found, Heading, Ledger, Post
from trainer.features.hands.sites.notation import (
    HandError,
    bomb_pot,
    cents,
    does_not_add_up,
    other_game,
    utc_time,
)
from trainer.features.hands.sites.pokernow.entries import (
    AMOUNT,
    BIG_BLIND,
    END,
    NEW_ID,
    OWN_CARDS,
    cards_of,
    in_hands,
    said_by,
    seats_of,
)
from trainer.features.hands.sites.pokernow.rows import STACKS, Log, Row
from trainer.features.hands.sites.pokernow.survey import Survey
from trainer.features.hands.unclaimed import Read, claimed, stamped

SITE = "PokerNow"

_START = re.compile(r"-- starting hand #(\d{1,20}) +(?:\(id: \w+\) +)?\(?([^()]*)")
_STREET = re.compile(r"(flop|turn|river)(?: \((second \w+)\))?: (.*)", re.I)
_UNCALLED = re.compile(rf'Uncalled bet of {AMOUNT} returned to .* @ ([\w-]+)"?')
_PAYS = re.compile(rf"(calls|bets|raises to|collected|posts an? [a-z ]+ of) {AMOUNT}(.*)")
_POSTS: dict[str, Post] = {
    "posts a small blind of": "small blind",
    "posts a big blind of": "big blind",
    "posts a straddle of": "straddle",
}
_FULL_BIG_BLIND = re.compile(rf'" posts a big blind of {AMOUNT}$')


def hands(lines: Iterable[str]) -> Iterator[Found]:
    with closing(Log(lines)) as log:
        for part in log.parts():
            survey, big_blind = Survey(in_hands(log.rows(part))), 0
            for rows in in_hands(log.rows(part)):
                start = _START.match(rows[0].entry)
                if start or any(END.match(row.entry) or STACKS in row.entry for row in rows):
                    number = start[1] if start else None
                    yield Found(rows[0].line, number, partial(_read, rows, survey, big_blind))
                big_blind = _big_blind_after(rows) or big_blind
        if log.undated:
            yield Found(log.undated, None, _refuse_undated)


def _refuse_undated() -> Read:
    raise HandError("its time is missing or rewritten; use the log as PokerNow gave it")


def _big_blind_after(rows: list[Row]) -> int:
    """The last big blind that these rows set or post in full, for a later one that is all-in."""
    for row in reversed(rows):
        if "big blind" in row.entry and (
            found := BIG_BLIND.match(row.entry) or _FULL_BIG_BLIND.search(row.entry)
        ):
            with suppress(HandError):
                return cents(found[1])
    return 0


def _read(rows: list[Row], survey: Survey, last_big_blind: int) -> Read:
    if not (start := _START.match(rows[0].entry)):
        raise HandError("its first line, which has its number, is missing")
    number, game = start[1], start[2].strip(" -")
    if not game:
        raise HandError("its first line does not name its game")
    if not re.fullmatch("No Limit Texas Hold.em", game):
        raise other_game(game[:60])
    entries = [row.entry for row in rows]
    if [found[1] for found in map(END.match, entries) if found] != [number]:
        is_long = len(rows) > MOST_LINES
        raise HandError(f"it is over {MOST_LINES:,} lines" if is_long else "it is cut short")
    return _Hand(entries, utc_time(rows[0].at), survey, last_big_blind).read(number)


class _Hand:
    def __init__(self, entries: list[str], time: str, survey: Survey, last_big_blind: int) -> None:
        self._entries, self._survey = [(each, *said_by(each)) for each in entries[1:]], survey
        seats = seats_of(next((each for each in entries if each.startswith(STACKS)), ""))
        self._seats = {player: seat for seat, (_, _, player, _) in enumerate(seats)}
        self._seated = [*self._seats]
        for change in filter(None, map(NEW_ID.match, entries)):  # Logging in changes an id at once.
            if change[1] in self._seats:
                self._seats.setdefault(change[2], self._seats[change[1]])
        self._stacks = [(int(number), cents(stack)) for number, _, _, stack in seats]
        if any(said.endswith("(bomb pot bet)") for _, _, said in self._entries):
            raise bomb_pot()
        heading = Heading(time, "", survey.is_tournament, self._big_blind(last_big_blind))
        self._ledger = Ledger(heading, self._stacks)
        self._ledger.table.dealt_in.update(self._seats.values())  # The log lists nobody else.
        self._own_cards: Board = ()

    def read(self, number: str) -> Read:
        ledger, survey, seated = self._ledger, self._survey, self._seated
        for entry, player, said in self._entries:
            if player:
                self._read_action(player, said)
            else:
                self._read_event(entry)
        ledger.end_betting()
        ledger.payout.check(None)
        players = survey.candidates(seated) if self._own_cards else survey.own_among(seated)
        names = {
            self._seats[player]: [*survey.names[player], player]
            + [f"{name} @ {player}" for name in survey.names[player]]
            for player in players or seated
        }
        hand = stamped(ledger.unclaimed(SITE, number, names, self._own_cards))
        is_sure = bool(players) and len(hand.claimants) == 1
        return claimed(hand.hand, hand.claimants[0]) if is_sure else hand

    def _big_blind(self, last: int) -> int:
        """The size of the big blind, which is more than was posted if its player is all-in."""
        paid = [0] * len(self._stacks)
        for _, player, said in self._entries:
            if said.startswith("posts ") and (found := _PAYS.match(said)):
                seat, amount = self._seat(player), cents(found[2])
                paid[seat] += amount
                if _POSTS.get(found[1]) == "big blind" and amount:
                    if paid[seat] < self._stacks[seat][1]:
                        return amount
                    last = last and max(last, amount)
        if not last:
            raise HandError("nobody posts a whole big blind, and the log does not give its size")
        return last

    def _read_action(self, player: str, said: str) -> None:
        ledger = self._ledger
        if said in ("folds", "checks"):
            ledger.act(self._seat(player), "fold" if said == "folds" else "check")
        elif found := _PAYS.match(said):
            seat, verb, amount = self._seat(player), found[1], cents(found[2])
            added = amount - ledger.table.wagered[seat]
            if verb == "collected":  # A prize for a side game does not come from the pot.
                ledger.payout.collected[seat] += amount * found[3].startswith(" from pot")
            elif verb == "posts a missed big blind of":  # It tops up a small blind, and is live.
                ledger.post(seat, "both blinds", max(added, 0))
            elif verb.startswith("posts"):
                ledger.post(seat, _POSTS.get(verb, "dead"), amount)
            elif verb == "calls":
                ledger.act(seat, "call" if added else "check", added)
            else:  # The call of an all-in is sometimes written as a raise.
                ledger.go_all_in(seat, added)
        elif said.startswith("shows a ") and player in self._seats:
            cards = cards_of(said.removeprefix("shows a "))
            if len(cards) == 2:
                ledger.show(self._seats[player], cards)

    def _read_event(self, entry: str) -> None:
        if re.match(r"(?:Your hand|Flop).*\w\?", entry):
            raise HandError("its suits were lost when it was saved; use UTF-8, or the original log")
        if entry.startswith(OWN_CARDS):
            self._own_cards = cards_of(entry.removeprefix(OWN_CARDS))
        elif found := _STREET.fullmatch(entry):
            if found[2] == "second board":
                raise other_game("hold'em with two boards")
            if not found[2]:
                self._ledger.next_street(found[1].lower(), cards_of(found[3]))
        elif found := _UNCALLED.fullmatch(entry):
            self._ledger.give_back(self._seat(found[2]), cents(found[1]))

    def _seat(self, player: str) -> int:
        if player not in self._seats:
            raise does_not_add_up("a player who has no seat acts")
        return self._seats[player]
