"""The Winning Poker Network (Americas Cardroom and others), which changed its layout in 2019.

Both layouts state the pot after the rake, and may give a win only in the summary.
"""

from __future__ import annotations

import re
from itertools import pairwise

from trainer.features.hands.sites.layout import Block, Layout
from trainer.features.hands.sites.ledger import Heading
from trainer.features.hands.sites.notation import (
    LOCAL_MONEY,
    HandError,
    cards_in,
    cents,
    currency_of,
    other_game,
    time_in,
)
from trainer.features.hands.sites.pokerstars.headings import DEAL, SUMMARY
from trainer.features.hands.sites.pokerstars.payments import outcomes_in, read_summary
from trainer.features.hands.sites.transcript import Transcript, Wording, seats_in
from trainer.features.hands.unclaimed import Read

_SITE = "WPN"
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \({LOCAL_MONEY}\)(?:\.| [a-z ]+)?")
_CAP_TABLE = re.compile(r"\(Cap\)|- CAP\b", re.I)
_CAP = 30  # big blinds. No hand states it.

_GAME = re.compile(
    r"(?P<tournament>.*Tournament #\d+ - )?(?P<game>[^()]+?) ?\((?P<limit>[\w ]+ Limit)\) - "
    rf"(?:Level \d+ \()?[^/]+/(?P<blind>{LOCAL_MONEY})\)? ?- (?P<time>.*)"
)
_WORDING = Wording(
    {
        "posts ante #": "dead",
        "posts the small blind #": "small blind",
        "posts the big blind #": "big blind",
        "posts dead #": "missed blinds",
        "posts #": "both blinds",
        "straddles #": "straddle",
        "folds": "fold",
        "checks": "check",
        "calls #": "call",
        "bets #": "bet",
        "raises # to #": "raise to",
        "caps #": "all-in",
        "collected # from": "win",
    },
    after=r" and is all-in| (?:main |side )?pot[-\d ]*",
)
_MUCKED = re.compile(r" (?:mucked|showed) \[([^\[\]]+)\]")

_OLD_GAME = re.compile(
    rf"Game ID: \d+ {LOCAL_MONEY}/{LOCAL_MONEY} (?P<table>.*)\((?P<game>[^()]+)\)(?: \d+-max)?"
)
_OLD_WORDING = Wording(
    {
        "ante (#)": "dead",
        "posts ante (#)": "dead",
        "has small blind (#)": "small blind",
        "has big blind (#)": "big blind",
        "posts (#)": "both blinds",
        "posts (#) as a dead bet": "dead",
        "straddle (#)": "straddle",
        "folds": "fold",
        "checks": "check",
        "calls (#)": "call",
        "bets (#)": "bet",
        "raises (#)": "raise",
        "allin (#)": "all-in",
        "caps (#)": "all-in",
    },
    before="Player ",
)
_OLD_CARD = re.compile(r"Player (.+) received (?:a card\.|card: \[(\w+)\])")
_OLD_BIG_BLIND = re.compile(rf"Player .* has big blind \({LOCAL_MONEY}\)")
_OLD_SMALL_BLIND = re.compile(rf"Player .* has small blind \({LOCAL_MONEY}\)")
_OLD_POT = re.compile(rf"Pot: {LOCAL_MONEY}(?:\. Rake {LOCAL_MONEY})?(?:\. JP fee {LOCAL_MONEY})?")
_OLD_OUTCOME = re.compile(
    r"\*?Player (.*) (?:shows:|mucks \(|does not show cards|doesn't show cards)"
    rf"(?:.*\[(\w+ \w+)\])?.*Collects: {LOCAL_MONEY}\. .*"
)
_OLD_JACKPOT_TABLE = re.compile(r"\bJP\)")
_OLD_JACKPOT_FEE = 25  # cents. The oldest hands take it from the pot without saying so.
_OLD_LIMITED = re.compile(r"\b(?:PL|FL|(?:Pot|Fixed)[ -]Limit)\b")


def _read(block: Block) -> Read:
    if not (game := _GAME.fullmatch(block.heading)):
        raise HandError("its first line does not name a game and its blinds")
    if (game["game"], game["limit"]) != ("Holdem", "No Limit"):
        raise other_game(f"{game['game']} {game['limit']}")
    play, summary = block.split_at(SUMMARY)
    if DEAL not in play:
        raise HandError("it has no deal")
    is_tournament, blind = bool(game["tournament"]), cents(game[5])
    cap = None if is_tournament else _cap_at(play[0], blind)
    heading = Heading(time_in(game["time"]), currency_of(game["blind"]), is_tournament, blind, cap)
    hand, deal = Transcript(heading, seats_in(play, _SEAT)), play.index(DEAL)
    for line in play[:deal]:  # Any cards dealt here only draw for the button.
        hand.read_action(line, _WORDING)
    for line in play[deal:]:
        hand.read_line(line, _WORDING)
    hand.ledger.end_betting()
    outcomes = outcomes_in(summary, hand.seats, hand.ledger.seat_numbers)
    # The summary can give only a part of a win, so it counts only if no other line gives one.
    payout = hand.ledger.payout
    unpaid = {seat: said for seat, said in outcomes.items() if seat not in payout.collected}
    read_summary(payout, summary, unpaid, sold=set())
    for seat, said in outcomes.items():
        if found := _MUCKED.search(said):
            hand.ledger.show(seat, cards_in(found[1]))
    return hand.finish(_SITE, block.number or "")


def _read_old(block: Block) -> Read:
    game = _OLD_GAME.fullmatch(block.lines[0] if block.lines else "")
    if game and not re.fullmatch("Hold.em", game["game"]):
        raise other_game(game["game"])
    play, summary = block.split_at(OLD_LAYOUT.summary)
    if not game:
        raise HandError("it does not name a game and its blinds")
    if not (pot := _OLD_POT.fullmatch(summary[0] if summary else "")):
        raise HandError("it is cut short")
    _refuse_limits(game, play)
    # Only a cash game's summary has a rake, even if that is 0. "PM" tables are for play money.
    is_tournament, blind = pot[2] is None, cents(game[2])
    currency = "" if is_tournament or game["table"].startswith("PM") else "$"
    cap = None if is_tournament else _cap_at(game["table"], blind)
    heading = Heading(time_in(block.heading), currency, is_tournament, blind, cap)
    hand = Transcript(heading, seats_in(play, _SEAT))
    _read_old_play(hand, play)
    for found in filter(None, map(_OLD_OUTCOME.fullmatch, summary)):
        if won := cents(found[3]):
            hand.enter(hand.seat_of(found[1], "is paid"), "win", won)
        hand.show(found[1], cards_in(found[2] or ""))
    payout, stated = hand.ledger.payout, cents(pot[1])
    payout.rake = cents(pot[2] or "0") + cents(pot[3] or "0")
    missing = hand.ledger.table.pot - stated - payout.rake
    if missing == _OLD_JACKPOT_FEE and _OLD_JACKPOT_TABLE.search(game["table"]):
        payout.rake += missing
    payout.check(stated)
    return hand.finish(_SITE, block.number or "")


def _read_old_play(hand: Transcript, play: list[str]) -> None:
    face_up: dict[int, list[str]] = {}
    deal = next((at for at, line in enumerate(play) if _OLD_CARD.fullmatch(line)), 0)
    _read_old_posts(hand, play[:deal])
    for line in play[deal:]:
        if found := _OLD_CARD.fullmatch(line):
            hand.ledger.table.dealt_in.add(seat := hand.seat_of(found[1], "is dealt cards"))
            if found[2]:
                face_up.setdefault(seat, []).extend(cards_in(found[2]))
        else:
            hand.read_line(line, _OLD_WORDING)
    for seat, cards in face_up.items():
        hand.deal(seat, cards)
    hand.ledger.end_betting()


def _read_old_posts(hand: Transcript, lines: list[str]) -> None:
    """A post of a player's last chips is written only as all-in. Its place shows which it is."""
    posts = [*filter(None, map(_OLD_WORDING.action_in, lines))]
    verbs = [verb for _, verb, _ in posts]
    if "big blind" not in verbs and verbs[-1:] == ["all-in"]:
        verbs[-1] = "big blind"
    if "small blind" not in verbs and ("all-in", "big blind") in pairwise(verbs):
        verbs[verbs.index("big blind") - 1] = "small blind"
    for (name, _, amount), verb in zip(posts, verbs, strict=True):
        hand.enter(hand.seat_of(name), "dead" if verb == "all-in" else verb, amount)


def _refuse_limits(game: re.Match[str], play: list[str]) -> None:
    """The old layout does not name the betting, but a limit game's stakes are twice its blinds."""
    if named := _OLD_LIMITED.search(game["table"]):
        raise other_game(f"Hold'em {named[0]}")
    small, big = (
        next((cents(found[1]) for found in map(blind.fullmatch, play) if found), None)
        for blind in (_OLD_SMALL_BLIND, _OLD_BIG_BLIND)
    )
    stakes = cents(game[1]), cents(game[2])
    # A big blind can also be all-in for just that much, but then the small blind is in full.
    if big == stakes[0] != stakes[1] and small != big:
        raise other_game("Hold'em Fixed Limit")


def _cap_at(table: str, big_blind: int) -> int | None:
    return _CAP * big_blind if _CAP_TABLE.search(table) else None


LAYOUT = Layout(
    _SITE,
    "Hand #",
    re.compile(r"Hand #(?P<id>\d{1,30}) - (?=.{1,200}\w\([\w ]+ Limit\) - )"),
    SUMMARY,
    _read,
)
OLD_LAYOUT = Layout(
    _SITE,
    "Game started at: ",
    re.compile(r"Game started at: (?=\d{4}/)"),
    "------ Summary ------",
    _read_old,
    number=re.compile(r"Game ID: (\d{1,30}) "),
)
