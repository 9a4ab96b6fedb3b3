"""The keys of a deck that say who holds what: toy cards or a board, and the two ranges."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence

from solver.game.betting import IP
from solver.game.deal import Deal, Weights
from solver.game.holdem_deal import HoldemDeal
from solver.game.toy_deal import ToyDeal, card_letters
from solver.holdem.card_text import read_board
from solver.holdem.cards import FULL_BOARD, Board, streets_left
from solver.holdem.ranges import ParsedRange, without
from solver.words import rounds
from trainer.decks.keys import Keys

_LEAST_WEIGHT = 1e-6  # the least that a toy card may weigh, relative to the heaviest
_MOST_WEIGHT = 1e12

RangeReader = Callable[[str], ParsedRange]


def read_deal(keys: Keys, seats: Sequence[Keys], streets: int, read: RangeReader) -> Deal:
    """Read a hold'em deal if the deck has a `board`, or a toy deal if it has `cards`."""
    if ("board" in keys) == ("cards" in keys):
        cause = "give one of these, not both" if "board" in keys else "this key is missing"
        keys.fail("cards", f'{cause}: cards = "AKQ" is a toy game, board = "Kh7d3h9d4d" a river')
    deal = (
        _read_holdem(keys, seats, streets, read)
        if "board" in keys
        else _read_toy(keys, seats, streets)
    )
    if not deal.can_be_dealt:
        cause = "each of its hands shares a card with each of OOP's"
        seats[IP].fail("range", f"{cause}, so no hand can be dealt")
    return deal


def _read_holdem(keys: Keys, seats: Sequence[Keys], streets: int, read: RangeReader) -> Deal:
    with keys.reading("board"):
        board = read_board(keys.text("board"))
    if not 3 <= len(board) <= FULL_BOARD:
        keys.fail("board", f"a board has three, four or five cards, and this has {len(board)}")
    left = streets_left(board)
    if "streets" in keys and streets != len(left):
        keys.fail("streets", f"a {left[0]} has {rounds(len(left))} of betting; leave this key out")
    oop, ip = (_read_holdem_range(seat, board, read) for seat in seats)
    return HoldemDeal((oop, ip), board)


def _read_holdem_range(keys: Keys, board: Board, read: RangeReader) -> Weights:
    with keys.reading("range"):
        parsed = read(keys.text("range", "random"))
    for warning in parsed.warnings:
        keys.warn("range", warning)
    if not (weights := without(parsed.weights, board)):
        keys.fail("range", "every hand in it holds a card of the board")
    return tuple(weights.items())


def _read_toy(keys: Keys, seats: Sequence[Keys], streets: int) -> Deal:
    cards = _read_cards(keys)
    oop, ip = (_read_toy_range(seat, cards) for seat in seats)
    held = {name for name, _ in (*oop, *ip)}
    return ToyDeal((oop, ip), (), "".join(card for card in cards if card in held), streets, cards)


def _read_cards(keys: Keys) -> str:
    cards = re.sub(r"(?<=J)10|10(?=9)", "T", re.sub(r"[\s,]", "", keys.text("cards")).upper())
    if odd := re.search(r"[^A-Z1-9]", cards):
        keys.fail("cards", f'{odd[0]!r} is not a card; use a letter or 1 to 9 each, as in "AKQJT9"')
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        keys.fail("cards", f"{twice} is there twice; each card is listed once, best first")
    if len(cards) < 2:
        keys.fail("cards", "a game needs at least two cards")
    return cards


def _read_toy_range(keys: Keys, cards: str) -> Weights:
    text = ":".join(part.strip() for part in keys.text("range", cards).split(":"))
    weights: dict[str, float] = {}
    tokens = re.findall(r"[^\s,;]+", cards if text.lower() in ("random", "any") else text)
    if decimal_comma := re.search(r":0,\d+", text):
        keys.fail("range", f"{decimal_comma[0][1:]!r} could be one weight; use a decimal point")
    has_plain_cards = not all(":" in token for token in tokens)
    for token in dict.fromkeys(tokens):
        names, has_weight, written = token.partition(":")
        weight = _read_weight(keys, token, written) if has_weight else 1.0
        if weight > 1 and has_plain_cards:
            keys.fail("range", f"{token!r} is ambiguous; a weight beside plain cards is at most 1")
        if not names or not set(card_letters(names)) <= set(cards):
            keys.fail("range", f"{token!r} is not among the cards {cards}")
        for card in card_letters(names):
            if weights.setdefault(card, weight) != weight:
                keys.fail("range", f"{card} is given two different weights")
    if not any(weights.values()):
        keys.fail("range", "holds no hand")
    for card, weight in weights.items():
        if 0 < weight < _LEAST_WEIGHT * max(weights.values()):
            keys.fail(
                "range", f"{card} weighs under a millionth of the heaviest hand; leave it out"
            )
    return tuple((card, weights[card]) for card in cards if weights.get(card))


def _read_weight(keys: Keys, token: str, written: str) -> float:
    try:
        weight = float(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
    except ValueError:
        weight = math.nan
    if not 0 <= weight <= _MOST_WEIGHT:
        keys.fail("range", f"{token!r} needs a weight of 0 or more, as in A:0.5")
    return weight
