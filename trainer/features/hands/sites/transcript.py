"""What is common to the sites that write a hand line by line, and call its players by name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from trainer.features.hands.sites.ledger import Heading, Ledger, Post
from trainer.features.hands.sites.notation import (
    LOCAL_MONEY,
    HandError,
    cards_in,
    cents,
    does_not_add_up,
)
from trainer.features.hands.unclaimed import Read

# The amount of "raise to" and of "straddle" is the total. Any other is the chips that are added.
Verb = (
    Literal["fold", "check", "call", "bet", "raise", "raise to", "all-in", "return", "win"] | Post
)

# Many sites write these lines alike. A board that is run more than once has numbered streets.
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER)(?: 1)? \*\*\*:?(.*)")
_DEALT = re.compile(r"Dealt to (.+) \[([^\[\]]+)\]")
_SHOWN = re.compile(r"(.+?) shows \[([^\[\]]+)\](?: \(.*)?")
_UNCALLED = re.compile(rf"Uncalled bet \({LOCAL_MONEY}\) returned to ?(.*)")
_AMOUNT = re.compile(LOCAL_MONEY)


class Wording:
    """How a site says what a player does. In each phrase, `#` stands for an amount."""

    def __init__(self, verbs: Mapping[str, Verb], before: str = "", after: str = "") -> None:
        """`before` stands before the player's name, and the pattern `after` may end the line."""
        self._verbs = verbs
        phrases = "|".join(re.escape(each).replace(r"\#", LOCAL_MONEY) for each in verbs)
        self._line = re.compile(rf"{before}(.*?) ({phrases})(?:{after})?")

    def action_in(self, line: str) -> tuple[str, Verb, int] | None:
        """The player's name, what they do, and the last amount in the line."""
        if not (found := self._line.fullmatch(line)):
            return None
        figures = _AMOUNT.findall(found[2])
        return (
            found[1],
            self._verbs[_AMOUNT.sub("#", found[2])],
            cents(figures[-1]) if figures else 0,
        )


class Seat(NamedTuple):
    number: int
    name: str
    stack: int


def seats_in(lines: Iterable[str], pattern: re.Pattern[str]) -> list[Seat]:
    """Read the lines that match. The pattern's groups are the number, the name and the stack."""
    matches = filter(None, map(pattern.fullmatch, lines))
    return [Seat(int(found[1]), found[2], cents(found[3])) for found in matches]


class Transcript:
    """A `Ledger` with the players' names, which go no further than this."""

    def __init__(self, heading: Heading, seats: Sequence[Seat]) -> None:
        self.ledger = Ledger(heading, [(seat.number, seat.stack) for seat in seats])
        self.seats: dict[str, int] = {}  # by name
        for index, seat in enumerate(seats):
            self.seats[seat.name] = self.seats[seat.name.strip()] = index
        if len({*self.seats.values()}) < len(seats):
            raise HandError("two of its seats have the same name")
        self.dealt_face_up: list[int] = []

    def seat_of(self, name: str, does: str = "acts") -> int:
        if name not in self.seats:
            raise does_not_add_up(f"a player who has no seat {does}")
        return self.seats[name]

    def read_line(self, line: str, wording: Wording) -> bool:
        """Enter an action, or any line that many sites write alike. Returns whether it was one."""
        if self.read_action(line, wording):
            return True
        if found := _STREET.fullmatch(line):
            self.ledger.next_street(found[1].lower(), cards_in(found[2]))
        elif found := _DEALT.fullmatch(line):
            self.deal(self.seat_of(found[1], "is dealt cards"), cards_in(found[2]))
        elif found := _SHOWN.fullmatch(line):
            self.show(found[1], cards_in(found[2]))
        elif found := _UNCALLED.fullmatch(line):
            self.enter(self.seat_of(found[2], "is paid"), "return", cents(found[1]))
        return found is not None

    def read_action(self, line: str, wording: Wording) -> bool:
        if action := wording.action_in(line):
            name, verb, amount = action
            self.enter(self.seat_of(name), verb, amount)
        return action is not None

    def enter(self, seat: int, verb: Verb, amount: int = 0) -> None:
        ledger = self.ledger
        match verb:
            case "fold" | "check" | "call" | "bet" | "raise":
                ledger.act(seat, verb, amount)
            case "raise to":
                ledger.raise_to(seat, amount)
            case "all-in":
                ledger.go_all_in(seat, amount)
            case "return":
                ledger.give_back(seat, amount)
            case "win":
                ledger.payout.collected[seat] += amount
            case _:
                ledger.post(seat, verb, amount)

    def deal(self, seat: int, cards: Sequence[str]) -> None:
        """Enter cards that are dealt face up, as the player's own are."""
        self.ledger.deal(seat, cards)
        self.dealt_face_up.append(seat)

    def show(self, name: str, cards: Sequence[str]) -> None:
        if name in self.seats:
            self.ledger.show(self.seats[name], cards)

    def hero(self) -> int | None:
        """The player's own seat, if the hand shows which it is."""
        return self.dealt_face_up[0] if len({*self.dealt_face_up}) == 1 else None

    def finish(self, site: str, number: str) -> Read:
        if (hero := self.hero()) is not None:
            return self.ledger.finish(site, number, hero)
        names = {seat: [name.strip()] for name, seat in self.seats.items()}
        return self.ledger.unclaimed(site, number, names)
