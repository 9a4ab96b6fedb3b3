"""The keys of a deck that make up its game: reading them, and writing them in one fixed form."""

from __future__ import annotations

import itertools
import json
import math
import re

from solver.betting import (
    ALL_IN,
    IP,
    MIN_BET_PERCENT,
    OOP,
    SEATS,
    IllegalActionError,
    Rules,
    Sizes,
    State,
)
from solver.game import QUICK_SIZES, Game, Range, toy_range
from solver.lines import read_size
from trainer.deck_keys import Keys

SEAT_NAMES = ("oop", "ip")
GAME_KEYS = ("cards", "board", "pot", "stack", "max_raises", "streets", "fixed_sizes", *SEAT_NAMES)
_SEAT_KEYS = ("range", "bets", "raises")

_FEWEST_CHIPS, _MOST_CHIPS = 0.001, 1e12
_MOST_POTS_BEHIND = 1_000
_MOST_STREETS, _MOST_RAISES, _MOST_SIZES = 6, 20, 200
_MOST_NODES = 20_000
_LEAST_WEIGHT = 1e-6  # beside the largest in the range


def read_game(keys: Keys) -> Game:
    if "board" in keys:
        keys.fail("board", 'this version plays toy games only; give cards, such as "AKQJT9"')
    cards = _read_cards(keys)
    seats = [keys.table(name, _SEAT_KEYS) for name in SEAT_NAMES]
    any_size = _says_any(seats[IP].raw("bets", []))
    pot = keys.number("pot", _FEWEST_CHIPS, _MOST_CHIPS)
    stack = keys.number("stack", _FEWEST_CHIPS, _MOST_CHIPS)
    if not 1 / _MOST_POTS_BEHIND <= stack / pot <= _MOST_POTS_BEHIND:
        keys.fail("stack", f"must be within a factor of {_MOST_POTS_BEHIND:,} of the pot")
    rules = Rules(
        pot=pot,
        stack=stack,
        bets=(
            _read_sizes(seats[OOP], "bets"),
            QUICK_SIZES if any_size else _read_sizes(seats[IP], "bets"),
        ),
        raises=(_read_sizes(seats[OOP], "raises"), _read_sizes(seats[IP], "raises")),
        max_raises=keys.whole("max_raises", 0, _MOST_RAISES, default=3),
        streets=keys.whole("streets", 1, _MOST_STREETS, default=1),
        fixed_sizes=keys.flag("fixed_sizes"),
    )
    if any_size and (obstacle := _obstacle_to_any(rules)):
        seats[IP].fail("bets", f'"any" needs a half-street game without raises, but {obstacle}')
    oop, ip = (_read_range(seats[seat], cards, rules.streets) for seat in SEATS)
    if all(mine.blocks(theirs) for mine in oop for theirs in ip):
        seats[IP].fail("range", "both seats hold only the same card, so no hand can be dealt")
    if next(itertools.islice(State(rules).walk(), _MOST_NODES, None), None):
        keys.fail(
            "streets, max_raises, bets, raises",
            f"these make a tree of over {_MOST_NODES:,} nodes; cut sizes, raises or streets",
        )
    return Game(rules, (oop, ip), any_size)


def read_draws(deck: Keys, game: Game) -> tuple[tuple[float, float], ...]:
    """Every pair of the pots and bets that `[draw]` lists."""
    if "draw" not in deck:
        return ()
    keys = deck.table("draw", ("pots", "bets"))
    if game.any_size or max(map(len, game.rules.bets)) != 1 or "villains" in deck:
        deck.fail(
            "draw", "needs a deck with one listed bet size a seat, and no villains of its own"
        )
    pots, bets = keys.raw("pots"), _read_sizes(keys, "bets")
    if not (isinstance(pots, list) and 0 < len(pots) <= _MOST_SIZES):
        keys.fail("pots", "must be a list of pots, such as [20, 60]")
    if not bets or ALL_IN in bets:
        keys.fail("bets", "must be a list of sizes in per cent, such as [50, 100]")
    numbers = [keys.with_value("pots", pot).number("pots", _FEWEST_CHIPS, 1e9) for pot in pots]
    return tuple(itertools.product(numbers, bets))


def write_game(game: Game) -> str:
    """The game's keys as JSON. Equal games give equal text, and `read_game` reads it back."""
    rules = game.rules
    holdings = sorted((*game.deal[OOP], *game.deal[IP]), key=lambda h: h.strength, reverse=True)
    table: dict[str, object] = {
        "cards": "".join(dict.fromkeys(holding.name for holding in holdings)),
        "pot": rules.pot,
        "stack": rules.stack,
        "max_raises": rules.max_raises,
        "streets": rules.streets,
        "fixed_sizes": rules.fixed_sizes,
    }
    for seat, name in enumerate(SEAT_NAMES):
        table[name] = {
            "range": ",".join(f"{holding.name}:{holding.weight!r}" for holding in game.deal[seat]),
            "bets": "any" if game.any_size and seat == IP else _write_sizes(rules.bets[seat]),
            "raises": _write_sizes(rules.raises[seat]),
        }
    return json.dumps(table)


def _write_sizes(sizes: Sizes) -> list[str]:
    return ["all-in" if size == ALL_IN else f"{size!r}%" for size in sizes]


def _says_any(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() == "any"


def _obstacle_to_any(rules: Rules) -> str | None:
    if rules.bets[OOP]:
        return "oop.bets is not empty"
    if rules.raises[OOP] and rules.max_raises:
        return "oop.raises is not empty"
    if rules.streets > 1:
        return f"streets is {rules.streets}"
    return "fixed_sizes is true" if rules.fixed_sizes else None


def _ranks(text: str) -> str:
    return text.upper().replace("10", "T")


def _read_cards(keys: Keys) -> str:
    cards = re.sub(r"(?<=J)10|10(?=9)", "T", re.sub(r"[\s,]", "", keys.text("cards")).upper())
    if odd := re.search(r"[^A-Z1-9]", cards):
        keys.fail("cards", f'{odd[0]!r} is not a card; use a letter or 1 to 9 each, as in "AKQJT9"')
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        keys.fail("cards", f"{twice} is there twice; each card is listed once, best first")
    if len(cards) < 2:
        keys.fail("cards", "a game needs at least two cards")
    return cards


def _read_range(keys: Keys, cards: str, streets: int) -> Range:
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
    return toy_range(cards, weights, streets)


def _read_weight(keys: Keys, token: str, written: str) -> float:
    try:
        weight = float(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
    except ValueError:
        weight = math.nan
    if not 0 <= weight <= _MOST_CHIPS:
        keys.fail("range", f"{token!r} needs a weight of 0 or more, as in A:0.5")
    return weight


def _read_sizes(keys: Keys, key: str) -> Sizes:
    listed = keys.raw(key, [])
    if _says_any(listed):
        keys.fail(key, 'only ip.bets may be "any"')
    if not isinstance(listed, list):
        keys.fail(key, f'must be a list, such as [50, "all-in"], not {listed!r}')
    if len(listed) > _MOST_SIZES:
        keys.fail(key, f"lists {len(listed)} sizes, and the most is {_MOST_SIZES}")
    sizes = set()
    for entry in listed:
        if _says_any(entry):
            keys.fail(key, '"any" stands alone, without brackets: bets = "any"')
        if isinstance(entry, str) and "," in entry:
            keys.fail(key, f"{entry!r} is ambiguous; list sizes apart, and use a decimal point")
        try:
            size = read_size(str(entry))
        except IllegalActionError as error:
            keys.fail(key, str(error))
        if key == "bets" and size < MIN_BET_PERCENT:
            keys.fail(key, f"the minimum bet is {MIN_BET_PERCENT:g}% of the pot, not {size:g}%")
        sizes.add(size)
    return tuple(sorted(sizes))
