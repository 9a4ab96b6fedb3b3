"""What the entries of a PokerNow log say, and cutting them into hands.

A player is written `"name @ id"`. The name may hold anything and may change, so the id counts.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from trainer.features.hands.sites.layout import MOST_LINES
from trainer.features.hands.sites.notation import cards_in
from trainer.features.hands.sites.pokernow.rows import STACKS, START, Row

AMOUNT = r"(\d(?:[\d,.]{0,20}\d)?)"
OWN_CARDS = "Your hand is "
END = re.compile(r"-- ending hand #(\d{1,20})")
NEW_ID = re.compile(r"The player .* changed the ID from ([\w-]+) to ([\w-]+) because")
BIG_BLIND = re.compile(rf"The game's big blind was changed from \S+ to {AMOUNT}")

_SAID = re.compile(r'.* @ ([\w-]+)"? (.*)')
_SEAT = re.compile(rf'#(\d\d?) "?(.{{1,200}}?) @ ([\w-]+)"? \({AMOUNT}\)(?: \| |$)')
_SUITS = {"♠": "s", "♥": "h", "♦": "d", "♣": "c"}
# A spreadsheet on Windows takes the file for Windows-1252, and may save the suits as it saw them.
_SUITS |= {sign.encode().decode("cp1252").strip(): letter for sign, letter in _SUITS.items()}
_SUIT = re.compile(f"({'|'.join(sorted(_SUITS, key=len, reverse=True))})\ufe0f?")


def cards_of(text: str) -> tuple[str, ...]:
    return cards_in(_SUIT.sub(lambda found: _SUITS[found[1]], text).rstrip("."))


def seats_of(entry: str) -> list[tuple[str, str, str, str]]:
    """Each seat's number, name, id and stack, from the entry that lists the stacks."""
    return _SEAT.findall(entry)


def said_by(entry: str) -> tuple[str, str]:
    """The id of the player whom an entry starts with, and the rest. Other entries give nothing."""
    if entry.startswith(("The ", STACKS, START)) or not (found := _SAID.fullmatch(entry)):
        return "", ""
    return found[1], found[2]


def in_hands(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Group the rows by hand. A hand's group runs on to the next hand, as cards are shown late."""
    hand: list[Row] = []
    has_stacks = False
    for row in rows:
        is_stacks = row.entry.startswith(STACKS)
        if hand and (row.entry.startswith(START) or (is_stacks and has_stacks)):
            yield hand
            hand, has_stacks = [], False
        has_stacks |= is_stacks
        if len(hand) <= MOST_LINES:
            hand.append(row)
    if hand:
        yield hand
