"""Cards, boards and combos as players type or paste them."""

from __future__ import annotations

import re
import unicodedata

from solver.errors import InputError
from solver.holdem.cards import FULL_BOARD, Board, combo_of

# Patterns for text that has been through `tidy`, to be matched in any letter case.
RANK = "(?:10|[2-9TJQKA])"
SUIT = "[shdc♠♥♦♣]"

_LONGEST_QUOTE = 40
_LOOKALIKES = str.maketrans(
    dict(zip("♤♡❤♢♧、", "♠♥♥♦♣,", strict=True))
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\"'`\u2018\u2019\u201a\u201c\u201d\u201e«»", " ")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    # These marks are invisible: byte order, soft hyphen, joiners, direction and emoji style.
    | dict.fromkeys("\ufeff\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
)
_SUIT_LETTERS = dict(zip("♠♥♦♣", "shdc", strict=True))
_CARD = re.compile(f"({RANK}) ?({SUIT})", re.IGNORECASE | re.ASCII)
_CARD_OR_OTHER = re.compile(
    rf"{_CARD.pattern}|[^\s,;:.|/\\_+&·•()\[\]{{}}<>-]+", re.IGNORECASE | re.ASCII
)


def read_board(text: str) -> Board:
    """Read up to five cards, keeping the order in which they are given."""
    cards = _read_cards(text, "board", "Kh 7d 3h")
    if len(cards) > FULL_BOARD:
        raise InputError(
            f"a board has at most {FULL_BOARD} cards, and {quoted(' '.join(cards))} has"
            f" {len(cards)}"
        )
    return cards


def read_combo(text: str) -> str:
    cards = _read_cards(text, "hand", "AhKh")
    if len(cards) != 2:
        raise InputError(f"a hand is two cards, such as AhKh, not {quoted(text)}")
    return combo_of(*cards)


def read_card(text: str) -> str | None:
    """Read one card, bare or in brackets. Returns None if the text is anything else."""
    found = _CARD.fullmatch(tidy(text).strip(" []()"))
    return rank_letter(found[1]) + suit_letter(found[2]) if found else None


def tidy(text: str) -> str:
    """Remove the marks that word processors and web pages add, and make all spaces single."""
    return re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).translate(_LOOKALIKES))


def rank_letter(written: str) -> str:
    return "T" if written == "10" else written.upper()


def suit_letter(written: str) -> str:
    return _SUIT_LETTERS.get(written, written.lower())


def quoted(text: str) -> str:
    """Quote a piece of the player's text for a message, cutting it short if it is long."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def _read_cards(text: str, noun: str, example: str) -> tuple[str, ...]:
    cards: list[str] = []
    for found in _CARD_OR_OTHER.finditer(tidy(text)):
        if not found[1]:
            raise InputError(
                f"{quoted(found[0])} in the {noun} is not a card: give each card a rank (2 to 9,"
                f" T, J, Q, K, A) and then a suit (s, h, d, c), as in {example}"
            )
        card = rank_letter(found[1]) + suit_letter(found[2])
        if card in cards:
            raise InputError(f"the {noun} has {card} twice")
        cards.append(card)
    return tuple(cards)
