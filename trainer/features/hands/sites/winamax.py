"""Winamax. It has no line for an uncalled bet, which it pays back as a part of the win."""

from __future__ import annotations

import re

from trainer.features.hands.sites.layout import Block, Layout
from trainer.features.hands.sites.ledger import Heading
from trainer.features.hands.sites.notation import (
    LOCAL_MONEY,
    HandError,
    cents,
    currency_of,
    does_not_add_up,
    other_game,
    time_in,
)
from trainer.features.hands.sites.transcript import Transcript, Verb, Wording, seats_in
from trainer.features.hands.unclaimed import Read

_GAME = re.compile(
    rf" - HandId: #[\d-]+ - (?P<game>[^()]+) \((?:[^/()]+/){{1,2}}(?P<blind>{LOCAL_MONEY})\) - "
)
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \({LOCAL_MONEY}(?:, [^()]*)?\)")
_VERBS: dict[str, Verb] = {
    "posts ante #": "dead",
    "posts small blind #": "small blind",
    "posts big blind #": "big blind",
    "posts small blind # out of position": "missed blinds",
    "posts big blind # out of position": "both blinds",
    "folds": "fold",
    "checks": "check",
    "calls #": "call",
    "bets #": "bet",
    "raises # to #": "raise to",
    "collected # from": "win",
}
_ENDING = r" and is all-in| (?:main |side )?pot(?: \d+)?"
_WORDING = Wording(_VERBS, after=_ENDING)
# Old files say that the big blind bets, when it raises.
_PREFLOP_WORDING = Wording({**_VERBS, "bets #": "raise"}, after=_ENDING)
_DROP = re.compile(rf"(?:Hold-up|Escape) to Pot ?: total {LOCAL_MONEY}", re.I)
_TOTAL = re.compile(rf"Total pot {LOCAL_MONEY}(?P<unit>[kM]?) \| (?:No rake|Rake {LOCAL_MONEY})")
_UNITS = {"k": 1000, "M": 1_000_000}
_CHIP = 100


def _read(block: Block) -> Read:
    heading = _heading(block)
    play, summary = block.split_at(LAYOUT.summary)
    hand = Transcript(heading, seats_in(play, _SEAT))
    for line in play:
        wording = _WORDING if hand.ledger.board else _PREFLOP_WORDING
        if not hand.read_line(line, wording) and (found := _DROP.fullmatch(line)):
            hand.ledger.table.added += cents(found[1])
    hand.ledger.end_betting()
    if not (total := _TOTAL.fullmatch(summary[0] if summary else "")):
        raise HandError("it is cut short")
    payout = hand.ledger.payout
    payout.rake, stated = cents(total[3] or "0"), cents(total[1])
    # A large total is rounded, as in "17.68k".
    unit = _UNITS.get(total["unit"], 1)
    if abs(stated * unit - payout.collected.total()) >= unit:
        raise does_not_add_up("its summary gives another pot than is collected")
    if heading.is_tournament:
        _undo_rounding(hand)
    payout.check(stated=None)
    return hand.finish(LAYOUT.site, block.id or "")


def _heading(block: Block) -> Heading:
    if not (found := _GAME.search(block.heading)):
        raise HandError("its first line does not name a game and its blinds")
    if found["game"].lower() != "holdem no limit":
        raise other_game(found["game"])
    is_tournament = block.heading.startswith("Tournament")
    currency = "" if is_tournament else currency_of(found["blind"])
    return Heading(time_in(block.heading[found.end() :]), currency, is_tournament, cents(found[3]))


def _undo_rounding(hand: Transcript) -> None:
    """Old tournaments allowed a bet of half a chip, but wrote the win as a whole number."""
    payout = hand.ledger.payout
    due = hand.ledger.table.pot + payout.unlisted.total()
    over = payout.collected.total() - due
    if due % _CHIP and abs(over) < _CHIP:
        halved = [seat for seat, chips in payout.unlisted.items() if chips % _CHIP]
        if len(seats := halved or [*payout.collected]) == 1:
            payout.collected[seats[0]] -= over


LAYOUT = Layout(
    "Winamax",
    "Winamax Poker - ",
    re.compile(r"Winamax Poker - (?=.{1,300}? - HandId: #(?P<id>\d[\d-]{0,60}\d))"),
    "*** SUMMARY ***",
    _read,
)
