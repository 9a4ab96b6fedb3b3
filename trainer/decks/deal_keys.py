"""The keys of a deck that say who holds what: toy cards or a board, and the two ranges."""

from __future__ import annotations

import math
import re

from solver.holdem.card_text import CardTextError, read_board
from solver.holdem.cards import Board
from solver.holdem.ranges import read_range, without
from trainer.decks.game_spec import Weights
from trainer.decks.keys import Keys

_LEAST_WEIGHT = 1e-6  # of a toy card, beside the largest in the range
_MOST_WEIGHT = 1e12


def read_river(keys: Keys) -> Board:
    try:
        board = read_board(keys.text("board"))
    except CardTextError as error:
        keys.fail("board", str(error))
    if len(board) != 5:
        keys.fail("board", f"a river has five cards, and this has {len(board)}")
    return board


def read_river_range(keys: Keys, board: Board) -> Weights:
    try:
        parsed = read_range(keys.text("range", "random"))
    except CardTextError as error:
        keys.fail("range", str(error))
    for warning in parsed.warnings:
        keys.warn("range", warning)
    if not (weights := without(parsed.weights, board)):
        keys.fail("range", "every hand in it holds a card of the board")
    return tuple(weights.items())


def can_be_dealt(oop: Weights, ip: Weights) -> bool:
    """Whether some pair of hands shares no card."""
    return any(_cards(mine).isdisjoint(_cards(theirs)) for mine, _ in oop for theirs, _ in ip)


def _cards(hand: str) -> set[str]:
    return {hand[at : at + 2] for at in range(0, len(hand), 2)}


def _ranks(text: str) -> str:
    return text.upper().replace("10", "T")


def read_cards(keys: Keys) -> str:
    cards = re.sub(r"(?<=J)10|10(?=9)", "T", re.sub(r"[\s,]", "", keys.text("cards")).upper())
    if odd := re.search(r"[^A-Z1-9]", cards):
        keys.fail("cards", f'{odd[0]!r} is not a card; use a letter or 1 to 9 each, as in "AKQJT9"')
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        keys.fail("cards", f"{twice} is there twice; each card is listed once, best first")
    if len(cards) < 2:
        keys.fail("cards", "a game needs at least two cards")
    return cards


def read_toy_range(keys: Keys, cards: str) -> Weights:
    text = re.sub(r"\s*:\s*", ":", keys.text("range", cards))
    weights: dict[str, float] = {}
    tokens = re.findall(r"[^\s,;]+", cards if text.lower() in ("random", "any") else text)
    if decimal_comma := re.search(r":0,\d+", text):
        keys.fail("range", f"{decimal_comma[0][1:]!r} could be one weight; use a decimal point")
    for token in tokens:
        names, has_weight, written = token.partition(":")
        weight = _read_weight(keys, token, written) if has_weight else 1.0
        if weight > 1 and not all(":" in other for other in tokens):
            keys.fail("range", f"{token!r} is ambiguous; a weight beside plain cards is at most 1")
        if not names or not set(_ranks(names)) <= set(cards):
            keys.fail("range", f"{token!r} is not among the cards {cards}")
        for card in _ranks(names):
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
