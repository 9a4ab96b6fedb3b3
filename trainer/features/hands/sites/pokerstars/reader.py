"""Reading one hand's lines into a `Ledger`.

A line counts as a player's only if it starts with a name from the hand's list of seats, so names
may hold anything. An unknown line is passed over, and the check of the money shows if it mattered.
"""

from __future__ import annotations

import re
from functools import lru_cache

from trainer.features.hands.sites.layout import Block
from trainer.features.hands.sites.notation import MONEY, HandError, cards_in, cents, does_not_add_up
from trainer.features.hands.sites.pokerstars.headings import DEAL, GG, STARS, SUMMARY, read_heading
from trainer.features.hands.sites.pokerstars.payments import outcomes_in, read_deal, read_summary
from trainer.features.hands.sites.transcript import Seat, Transcript, Verb
from trainer.features.hands.unclaimed import Read

_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \({MONEY} in chips(?:, [^()]*)?\)([^:]*)", re.I)
_TITLES = (DEAL, "*** SHOW DOWN ***", "*** SHOWDOWN ***")
_STREET = re.compile(r"\*\*\* (?:(\w+) )?(FLOP|TURN|RIVER) \*\*\*(.*)", re.I)
# What a player does is put in lower case before it is matched.
_ACTION = re.compile(
    r"(calls|bets|raises|bet & muck|all-?in|return|posts [a-z &]+?|post now|post dead|straddles?)"
    rf" ((?:\S+ )?to )?{MONEY}(?: and .*)?"
)
_VERBS: dict[str, Verb] = {
    "calls": "call",
    "bets": "bet",
    "raises": "raise to",
    "allin": "all-in",
    "all-in": "all-in",
    "return": "return",
    "posts small blind": "small blind",
    "posts the small blind": "small blind",
    "posts big blind": "big blind",
    "posts the big blind": "big blind",
    "posts auto big blind": "big blind",
    "post now": "big blind",
    "posts small & big blinds": "both blinds",
    "posts small and big blinds": "both blinds",
    "post dead": "both blinds",
}
_SHOWN = re.compile(r"\b(?:shows|showed|folds) \[(\w{2,3}) (\w{2,3})\]", re.I)
_DEALT = re.compile(r"Dealt to (.+) \[([^\[\]]*)\]", re.I)
_UNCALLED = re.compile(rf"Uncalled bet (?:of )?\(?{MONEY}\)? returned to (.+)", re.I)
_COLLECTED = re.compile(
    rf"(.+) (?:collected|wins) \(?{MONEY}\)? from (?:the )?(?:\w+ )?pot[-\d .]*", re.I
)
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {MONEY}(?: \|.*)?", re.I)
_DROP = re.compile(rf"(?:Cash Drop to Pot ?: total|STP added:|Splash dropped) {MONEY}", re.I)
_SIDE_DEAL = re.compile("insurance|cash(?:e[sd])? ?out", re.I)
_OTHER_LAYOUT = "it is from another site, in a layout that is not read, or it is not in English"


def read(block: Block) -> Read:
    if block.id is None:
        raise HandError("its first line, which has its number, is missing or not in English")
    if block.site is None or not (block.site in (STARS, GG) or _has_layout(block)):
        raise HandError(_OTHER_LAYOUT)
    return _Hand(block, block.site).read(block.id)


def _has_layout(block: Block) -> bool:
    """Whether a hand's lines are like PokerStars'. Some rooms copy only its first line."""
    names = {seat[2].strip() for seat in map(_SEAT.fullmatch, block.lines) if seat}
    said = (line.rpartition(": ") for line in block.lines)
    return DEAL in block.lines and any(
        name in names and _is_action(words.lower().removesuffix(".")) for name, _, words in said
    )


class _Hand(Transcript):
    def __init__(self, block: Block, site: str) -> None:
        heading = read_heading(block.heading)
        lines, self._summary = block.split_at(SUMMARY)
        if "hand cancelled" in map(str.lower, lines):
            raise HandError("the site cancelled it")
        if DEAL not in lines:
            raise HandError("it has no deal")
        self._site = site
        self._marked_hero: int | None = None
        self._sold: set[int] = set()  # the seats that cashed out as PokerStars does it
        seats: list[Seat] = []
        start = 0
        for number, line in enumerate(lines[: lines.index(DEAL)], 1):
            if found := _SEAT.fullmatch(line):
                if "[hero]" in found[4].lower():
                    self._marked_hero = len(seats)
                seats.append(Seat(int(found[1]), found[2], cents(found[3])))
                start = number
        super().__init__(heading, seats)
        self._play = lines[start:]

    def read(self, number: str) -> Read:
        ledger = self.ledger
        for line in self._play:
            name, _, said = line.rpartition(": ")
            if name in self.seats:
                self._read_action(self.seats[name], said.lower().removesuffix("."))
            else:
                self._read_event(line)
        ledger.end_betting()
        outcomes = outcomes_in(self._summary, self.seats, ledger.seat_numbers)
        read_summary(ledger.payout, self._summary, outcomes, self._sold)
        for seat, said in outcomes.items():
            self._read_shown(seat, said)
        return self.finish(self._site, number)

    def _read_action(self, seat: int, said: str) -> None:
        ledger = self.ledger
        if said == "folds":
            ledger.act(seat, "fold")
        elif said == "checks":
            ledger.act(seat, "check")
        elif action := _action_of(said):
            self.enter(seat, *action)
        elif said == "bet & muck folds":
            ledger.muck(seat)
        elif said.startswith(("folds ", "shows ")):
            if said.startswith("folds"):
                ledger.act(seat, "fold")
            self._read_shown(seat, said)
        else:
            read_deal(ledger.payout, seat, said)

    def _read_event(self, line: str) -> None:
        """Read a line that does not start with a player's name and a colon."""
        ledger, seats = self.ledger, self.seats
        if line[0] == "*" and (found := _STREET.fullmatch(line)):
            if (found[1] or "FIRST").upper() == "FIRST":
                # Some converters add the rake so far, in braces.
                ledger.next_street(found[2].lower(), cards_in(found[3].partition("{")[0]))
        elif line in _TITLES or (line[9:] in seats and line[:9].lower() == "dealt to "):
            return
        elif (found := _DEALT.fullmatch(line)) and found[1] in seats:
            if cards := cards_in(found[2]):
                self.deal(seats[found[1]], cards)
        elif found := _UNCALLED.fullmatch(line):
            ledger.give_back(self.seat_of(found[2], "is paid"), cents(found[1]))
        elif found := _COLLECTED.fullmatch(line):
            ledger.payout.collected[self.seat_of(found[1], "is paid")] += cents(found[2])
        elif found := _CASHED_OUT.fullmatch(line):
            self._sold.add(seat := self.seat_of(found[1], "is paid"))
            ledger.payout.cash_outs[seat] += cents(found[2])
        elif found := _DROP.fullmatch(line):
            ledger.table.added += cents(found[1])
        elif _is_action(line.rpartition(": ")[2].lower()) and " said, " not in line:
            raise does_not_add_up("a player who has no seat acts")
        elif _SIDE_DEAL.search(line) and (names := [*filter(line.startswith, seats)]):
            name = max(names, key=len)
            read_deal(ledger.payout, seats[name], line[len(name) :].strip(": "))

    def _read_shown(self, seat: int, said: str) -> None:
        if "[" in said and (shown := _SHOWN.search(said)):
            self.ledger.show(seat, cards_in(" ".join(shown.groups())))

    def hero(self) -> int | None:
        """Find the player's own seat, even in a file that shows everyone's cards."""
        dealt = self.dealt_face_up
        for seat in (self._marked_hero, self.seats.get("Hero"), self.seats.get("HERO")):
            if seat in dealt:
                return seat
        # PokerStars and GGPoker list the player's cards first. Other rooms list them by seat.
        return dealt[0] if dealt and self._site in (STARS, GG) else super().hero()


def _is_action(said: str) -> bool:
    return said in ("folds", "checks") or _action_of(said) is not None


@lru_cache(4096)
def _action_of(said: str) -> tuple[Verb, int] | None:
    if not (found := _ACTION.fullmatch(said)):
        return None
    verb, is_total, figure = found.groups()
    if verb == "bet & muck":  # GGPoker's bet that gives up the hand if it is called
        verb = "raises" if is_total else "bets"
    return "straddle" if "straddle" in verb else _VERBS.get(verb, "dead"), cents(figure)
