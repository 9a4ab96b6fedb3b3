"""Ignition, Bovada and Bodog. Players are called by their positions, and all cards are shown.

The rake is what the winners do not get, as it is seldom stated. Zone Poker states no pot either.
"""

from __future__ import annotations

import re
from itertools import groupby
from typing import NamedTuple

from solver.holdem.cards import Board
from trainer.features.hands.records import HandHistory
from trainer.features.hands.sites.layout import Block, Layout
from trainer.features.hands.sites.ledger import Heading, Post
from trainer.features.hands.sites.notation import (
    LOCAL_MONEY,
    HandError,
    cards_in,
    cents,
    currency_of,
    does_not_add_up,
    other_game,
    time_in,
)
from trainer.features.hands.sites.transcript import Seat, Transcript, Verb

_DEAL, _SUMMARY = "*** HOLE CARDS ***", "*** SUMMARY ***"
_CLOCKWISE = ("Small Blind", "Big Blind", "UTG", *(f"UTG+{n}" for n in range(1, 8)), "Dealer")
_NAME = r"(Small Blind|Big Blind|UTG(?:\+[1-7])?|Dealer) *(\[ME\])?"
_SEAT = re.compile(rf"Seat \d+: {_NAME} \(({LOCAL_MONEY}) in chips\)")
_SAID = re.compile(rf"{_NAME} *: (.+)")
_GAME = re.compile(r"\b(HOLDEM|OMAHA|7CARD)(?:ZonePoker)?( HiLo)?", re.I)
_LIMIT = re.compile(r"(?:Fixed|Pot) Limit", re.I)
_LEVEL = re.compile(rf"Level \d+ \({LOCAL_MONEY}/{LOCAL_MONEY}\)")
_STAKES = re.compile(rf"Table Info: .*Stakes: {LOCAL_MONEY}-{LOCAL_MONEY}, ")
_STREET = re.compile(r"(?:\*\*\* (?:FLOP|TURN|RIVER) \*\*\*|Card to the table) (\[.*)")
_STREETS = {3: "flop", 4: "turn", 5: "river"}
_DEALT = re.compile(r"Card dealt to a spot (\[.*\])")
# A remark such as "(timeout)" can follow the verb. What a player does is matched in lower case.
_ACTION = re.compile(rf"([a-z/ -]+?) ?(\([a-z -]+\))? {LOCAL_MONEY}(?: to {LOCAL_MONEY})?")
_VERBS: dict[str, Verb] = {
    "ante chip": "dead",
    "small blind": "small blind",
    "ante/small blind": "small blind",
    "big blind": "big blind",
    "big blind/bring in": "big blind",
    "posts chip": "both blinds",  # It is live up to the big blind, and the rest is dead.
    "posts dead chip": "both blinds",
    "call": "call",
    "calls": "call",
    "bets": "bet",
    "bets chip info": "bet",
    "raises": "raise",
    "all-in": "all-in",
    "return uncalled portion of bet": "return",
    "hand result": "win",
    "hand result-side pot": "win",
}
_TOTAL = re.compile(rf"Total Pot ?\({LOCAL_MONEY}\)")
_WON = re.compile(rf"Seat[+ ]\d+: ?{_NAME} {LOCAL_MONEY}(?: +with| \[D)")
_ODD_BIG_BLINDS = {2: 5, 10: 25}  # in cents, by the small blind. Any other is twice it.
_MOST_RAKE = 0.06  # of the pot. The site takes 5%, and rounds it.


class _Action(NamedTuple):
    name: str
    verb: Verb
    amount: int


def _read(block: Block) -> HandHistory:
    game, limit = _GAME.search(block.heading), _LIMIT.search(block.heading)
    if game and (limit or game[1].upper() != "HOLDEM"):
        name = {"HOLDEM": "Hold'em", "OMAHA": "Omaha", "7CARD": "Stud"}[game[1].upper()]
        raise other_game(f"{limit[0]} {name}" if limit else name)
    time = time_in(block.heading)
    if not game:
        raise HandError("its first line does not name no-limit hold'em")
    lines, summary = block.split_at(_SUMMARY)
    board = next((cards_in(line[6:]) for line in summary if line.startswith("Board [")), ())
    # For some months of 2012, only the summary gave the board.
    unlisted = () if any(map(_STREET.fullmatch, lines)) else board
    if not unlisted:  # The client sometimes writes a line several times over.
        lines = [line for line, _ in groupby(lines)]
    if _DEAL not in lines:
        raise HandError("it has no deal")
    if lines.count(_DEAL) > 1:
        raise HandError("it is cut short, and runs into another hand")
    opening, play = lines[: lines.index(_DEAL)], lines[lines.index(_DEAL) + 1 :]
    listed = [*filter(None, map(_SEAT.fullmatch, opening))]
    # In a tournament a seat's number is the entrant's, so the positions give the order.
    seats = [Seat(_CLOCKWISE.index(each[1]), each[1], cents(each[4])) for each in listed]
    posts = _posts_in(opening, [seat.name for seat in seats])
    is_tournament = "Tournament #" in block.heading
    sign = currency_of(listed[0][3]) if listed and not is_tournament else ""
    big_blind = _big_blind(block, posts, seats)
    hand = Transcript(Heading(time, sign, is_tournament, big_blind), seats)
    for post in posts:
        hand.enter(hand.seat_of(post.name), post.verb, post.amount)
    _read_play(hand, play, unlisted)
    _read_summary(hand, summary, block.lines, is_tournament)
    hero = next((seat for seat, each in enumerate(listed) if each[2]), None)
    is_dealt_in = hero in hand.ledger.table.dealt_in
    return hand.ledger.finish(block.site or "", block.id or "", hero if is_dealt_in else None)


def _action_in(line: str) -> _Action | None:
    if not (said := _SAID.fullmatch(line)):
        return None
    name, words = said[1], said[3].lower()
    if words.startswith(("fold", "check")):
        return _Action(name, "fold" if words[0] == "f" else "check", 0)
    if not (found := _ACTION.fullmatch(words)) or not (verb := _VERBS.get(found[1])):
        return None
    # A raise gives the chips added and then its total. Until 2012 it gave only the total.
    if (verb == "raise" or "raise" in (found[2] or "")) and not found[4]:
        verb = "raise to"
    return _Action(name, verb, cents(found[3]))


def _posts_in(opening: list[str], names: list[str]) -> list[_Action]:
    """The forced bets. One that takes a player's last chip says only "All-in"."""
    actions = [*filter(None, map(_action_in, opening))]
    blinds: dict[str, Post] = {"Big Blind": "big blind", "Small Blind": "small blind"}
    if len(names) == 2:
        blinds["Dealer"] = "small blind"
    ante = max((each.amount for each in actions if each.verb == "dead"), default=0)
    posts: list[_Action] = []
    for action in actions:
        earlier = [at for at, each in enumerate(posts) if each.name == action.name]
        if action.verb == "return" and earlier:  # Nobody could match that much of the post.
            post = posts[earlier[-1]]
            posts[earlier[-1]] = post._replace(amount=max(post.amount - action.amount, 0))
        elif action.verb == "all-in":
            is_ante = not earlier and action.amount <= ante
            verb = "dead" if is_ante else blinds.get(action.name, "both blinds")
            posts.append(action._replace(verb=verb))
        else:
            posts.append(action)
    return posts


def _big_blind(block: Block, posts: list[_Action], seats: list[Seat]) -> int:
    """The size of the big blind. What is posted counts first, as the level can be out of step."""
    behind = {seat.name: seat.stack for seat in seats}
    for post in posts:
        behind[post.name] = behind.get(post.name, 0) - post.amount
    whole = {post.verb: post.amount for post in reversed(posts) if behind[post.name]}
    stated = _LEVEL.search(block.heading) or next(
        filter(None, map(_STAKES.match, block.lines)), None
    )
    small = whole.get("small blind", 0)
    size = whole.get("big blind") or (
        cents(stated[2]) if stated else _ODD_BIG_BLINDS.get(small, 2 * small)
    )
    if not size:
        raise HandError("nobody posts a whole blind, so its stakes are not known")
    return size


def _read_play(hand: Transcript, lines: list[str], unlisted: Board) -> None:
    """`unlisted` is the board of a hand that has no line for a new street."""
    ledger, table = hand.ledger, hand.ledger.table
    waiting = [
        (street, unlisted[:size]) for size, street in _STREETS.items() if unlisted[size - 1 :]
    ]
    board: Board = ()
    for line in lines:
        if action := _action_in(line):
            if waiting and action.verb not in ("return", "win") and table.to_act is None:
                ledger.next_street(*waiting.pop(0))
            hand.enter(hand.seat_of(action.name), action.verb, action.amount)
        elif (said := _SAID.fullmatch(line)) and (dealt := _DEALT.fullmatch(said[3])):
            hand.deal(hand.seat_of(said[1]), cards_in(dealt[1]))
        elif found := _STREET.fullmatch(line):
            cards = cards_in(found[1])
            board = board + cards if len(cards) == 1 else cards
            ledger.next_street(_STREETS.get(len(board), "flop"), board)
    for street, cards in waiting:
        ledger.next_street(street, cards)
    ledger.end_betting()


def _read_summary(
    hand: Transcript, summary: list[str], lines: list[str], is_tournament: bool
) -> None:
    table, payout = hand.ledger.table, hand.ledger.payout
    for found in filter(None, map(_WON.match, summary)):
        seat, won = hand.seat_of(found[1], "is paid"), cents(found[3])
        if payout.collected[seat] != won:  # Two equal side pots look like one line written twice.
            paid = (each for each in map(_action_in, lines) if each and each.name == found[1])
            if sum(each.amount for each in paid if each.verb == "win") != won:
                raise does_not_add_up("its summary gives another win than its actions do")
            payout.collected[seat] = won
    total = next(filter(None, map(_TOTAL.match, summary)), None)
    stated, won = cents(total[1]) if total else None, payout.collected.total()
    if table.street and not is_tournament:
        rake = (stated or table.pot) - won
        payout.rake = rake if 0 <= rake <= table.pot * _MOST_RAKE + 1 else 0
    payout.check(stated)


LAYOUTS = tuple(
    Layout(site, site, re.compile(rf"{site}{ending} Hand #(?P<id>\d{{1,30}})"), _SUMMARY, _read)
    for site, ending in (("Ignition", ""), ("Bovada", ""), ("Bodog", r"(?:\.\w{2,3}| \w{2,6})?"))
)
