"""888. Its words are English, but its amounts and cards follow the language of the client.

It states neither the pot nor the rake, so the rake is what is missing from the wins. The check of
the money is then that this could be a rake: nothing in a tournament, and little in a cash game.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from trainer.features.hands.sites.layout import Block, Layout
from trainer.features.hands.sites.ledger import Heading, Ledger
from trainer.features.hands.sites.notation import (
    LOCAL_MONEY,
    HandError,
    cents,
    currency_of,
    does_not_add_up,
    other_game,
    time_in,
)
from trainer.features.hands.sites.transcript import Transcript, Wording, seats_in
from trainer.features.hands.unclaimed import Read

# As shares of the pot. Real hands pay up to 6.25%, and those for play money up to 10%.
_MOST_RAKE, _MOST_PLAY_RAKE = 0.07, 0.1
_GAME = re.compile(
    rf"[^/]+/(?P<blind>{LOCAL_MONEY}) Blinds (?P<game>.+?)(?: Jackpot table)? - \*\*\*"
    r"(?: (?P<day>\d\d?) (?P<month>\d\d?) (?P<year>\d{4}) (?P<time>.+))?"
)
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.*) \( {LOCAL_MONEY} \)")
_WORDING = Wording(
    {
        "posts ante [#]": "dead",
        "posts small blind [#]": "small blind",
        "posts big blind [#]": "big blind",
        "folds": "fold",
        "checks": "check",
        "calls [#]": "call",
        "bets [#]": "bet",
        "raises [#]": "raise",
    }
)
_DEAD_BLIND = re.compile(rf"(.+) posts dead blind \[{LOCAL_MONEY} \+ {LOCAL_MONEY}\]")
_COLLECTED = re.compile(rf"(.+) collected \[ {LOCAL_MONEY} \]")
_CARDS = re.compile(
    r"(?:\*\* Dealing (?P<street>flop|turn|river) \*\*|Dealt to (?P<dealt>.+)"
    r"|(?P<shown>.+) (?:shows|mucks)) \[ (?P<cards>[^\[\]]+) \]"
)


class _Language(NamedTuple):
    ranks: str  # from the ace to the jack
    suits: str = "s h d c"
    puts_sign_first: bool = False  # as in "$ 10"

    @property
    def cards(self) -> dict[str, str]:
        """Each card as it is written, and its usual name."""
        ranks = dict(zip(self.ranks.split(), "AKQJ", strict=True))
        ranks |= {rank: rank for rank in "T98765432"} | {"10": "T"}
        suits = [*zip(self.suits.split(), "shdc", strict=True)]
        return {a + b: rank + suit for a, rank in ranks.items() for b, suit in suits}


_RUSSIAN = "\u0422 \u041a \u0414 \u0412"
_LANGUAGES = (
    _Language("A K Q J"),
    _Language("A K Q J", "Pik Herz Karo Kreuz"),  # German
    _Language("A K Q J", "p c d t"),  # Spanish, in which "c" is hearts
    _Language("E K D Kn"),  # Swedish
    _Language("A H V B", puts_sign_first=True),  # Dutch, whose queen is the French jack
    _Language(_RUSSIAN),
    # An old Russian file is in a Windows code page, which an editor may take for the Western one.
    _Language(_RUSSIAN.encode("cp1251").decode(errors="surrogateescape")),
    _Language(_RUSSIAN.encode("cp1251").decode("cp1252")),
)
_DECKS = [(language, language.cards) for language in _LANGUAGES]


def _read(block: Block) -> Read:
    game = _GAME.fullmatch(block.lines[0] if block.lines else "")
    if game and game["game"] != "No Limit Holdem":
        raise other_game(game["game"])
    play, summary = block.split_at(LAYOUT.summary)
    if not game or len(play) < 2:
        raise HandError("it does not name a game and its blinds")
    heading = _heading(game, is_tournament=play[1].startswith("Tournament #"))
    hand = Transcript(heading, seats_in(play, _SEAT))
    with_cards = {line: found for line in play + summary if (found := _CARDS.fullmatch(line))}
    deck = _deck_of(with_cards.values(), game["blind"])
    for line in play:
        if line in with_cards:
            _enter_cards(hand, with_cards[line], deck)
        elif not hand.read_action(line, _WORDING) and (found := _DEAD_BLIND.fullmatch(line)):
            seat = hand.seat_of(found[1])
            hand.enter(seat, "dead", cents(found[2]))
            hand.enter(seat, "both blinds", cents(found[3]))
    hand.ledger.end_betting()
    for line in summary:
        if line in with_cards and with_cards[line]["shown"]:
            _enter_cards(hand, with_cards[line], deck)
        elif found := _COLLECTED.fullmatch(line):
            hand.enter(hand.seat_of(found[1], "is paid"), "win", cents(found[2]))
    _check_money(hand.ledger, heading)
    return hand.finish(LAYOUT.site, block.id or "")


def _heading(game: re.Match[str], is_tournament: bool) -> Heading:
    if is_tournament and not cents(game[2]):
        raise HandError("it has no blinds: the clock ran out, and everyone was put all-in")
    # Some clients leave the date out.
    played_at = time_in(game.expand(r"\g<year>/\g<month>/\g<day> \g<time>")) if game["day"] else ""
    currency = "" if is_tournament else currency_of(game["blind"])  # Chips have a sign here too.
    return Heading(played_at, currency, is_tournament, cents(game[2]))


def _deck_of(lines: Iterable[re.Match[str]], amount: str) -> dict[str, str]:
    """Find the first language that has every card of the hand."""
    written = {card for found in lines for card in found["cards"].split(", ")}
    for language, deck in _DECKS:
        if written <= deck.keys() and (amount[-1].isdigit() or not language.puts_sign_first):
            return deck
    raise HandError("its cards are in a language that is not read; set the client to English")


def _enter_cards(hand: Transcript, found: re.Match[str], deck: dict[str, str]) -> None:
    cards = tuple(deck[card] for card in found["cards"].split(", "))
    if found["street"]:
        hand.ledger.next_street(found["street"], hand.ledger.board + cards)
    elif found["dealt"]:
        hand.deal(hand.seat_of(found["dealt"], "is dealt cards"), cards)
    else:
        hand.show(found["shown"], cards)


def _check_money(ledger: Ledger, heading: Heading) -> None:
    table, payout = ledger.table, ledger.payout
    # Nothing else would show that a fold is missing, and the positions would then be wrong.
    if len(table.dealt_in) < len(table.stacks):
        raise does_not_add_up("a player neither calls nor folds")
    won = payout.collected.total()
    # A few hands pay an uncalled bet back as a part of the win.
    missing = table.pot - won + (payout.unlisted.total() if won > table.pot else 0)
    most_rake = round(table.pot * (_MOST_RAKE if heading.currency else _MOST_PLAY_RAKE))
    if not heading.is_tournament and 0 < missing <= most_rake:
        payout.rake = missing
    payout.check(stated=None)
    # A last side pot that nobody collects can be small enough to pass for rake.
    most = max(map(table.matched, table.in_hand), default=0)
    if not any(table.matched(seat) == most for seat in payout.collected):
        raise does_not_add_up("nobody collects its last side pot")


LAYOUT = Layout(
    "888",
    " Hand History for Game ",
    re.compile(
        r"\*{5} (?:888|Cassava|Pacific|LuckyAce)[^*]{0,40}"
        r" Hand History for Game (?P<id>\d{1,30}) \*"
    ),
    "** Summary **",
    _read,
)
