"""A game written as a deck's keys, which is how it is saved and told from other games."""

from __future__ import annotations

import hashlib
import json

from solver.game.betting import ALL_IN, IP, SEAT_NAMES, Sizes
from solver.game.game import Game


def definition_of(game: Game) -> str:
    """JSON that `read_game` reads back. Equal games give equal text."""
    rules = game.rules
    table: dict[str, object] = {
        **game.deal.keys,
        "pot": rules.pot,
        "stack": rules.stack,
        "max_raises": rules.max_raises,
        "streets": rules.streets,
        "fixed_sizes": rules.fixed_sizes,
    }
    for seat, name in enumerate(SEAT_NAMES):
        later = zip(game.deal.street_names[1:], rules.later_sizes, strict=False)
        table[name] = {
            "range": game.deal.range_text(seat),
            "bets": "any" if game.any_size and seat == IP else _size_texts(rules.bets[seat]),
            "raises": _size_texts(rules.raises[seat]),
            **{
                street: {"bets": _size_texts(bets[seat]), "raises": _size_texts(raises[seat])}
                for street, (bets, raises) in later
            },
        }
    return json.dumps(table)


def hash_of(definition: str) -> str:
    return hashlib.sha256(definition.encode()).hexdigest()[:24]


def _size_texts(sizes: Sizes) -> list[str]:
    return ["all-in" if size == ALL_IN else f"{size!r}%" for size in sizes]
