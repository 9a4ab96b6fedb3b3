"""The topics that deal from many games: `holdem` from the shipped flops, and `table`."""

from __future__ import annotations

import json
from dataclasses import dataclass

from solver.errors import InputError, suggest
from trainer.decks.topic import Topic
from trainer.records.tally import HOLDEM, TABLE
from trainer.records.villain import BLURBS, FLAWS, GTO

STREETS = ("flop", "turn", "river")
PREFLOP = "preflop"
VILLAINS = (GTO, *FLAWS)


@dataclass(frozen=True)
class Holdem(Topic):
    kind = "deck"

    @property
    def options(self) -> tuple[str, ...]:
        return (*super().options, "seat", "street", "pot", "villain", "strength", "roll")

    @property
    def rules(self) -> list[str]:
        return ["The flops start from the solved ranges of a six-handed cash game."]

    @property
    def definition(self) -> str:
        return json.dumps({"deals from": "flops"})

    def villain_named(self, name: str) -> str:
        if name.lower() in VILLAINS:
            return name.lower()
        if name.lower() in BLURBS:
            raise InputError(
                f"{name.lower()} needs many hands on one board, so name a flop, such as flop-k73"
            )
        raise InputError(f"no villain is named {name!r}; {suggest(name, VILLAINS)}")


ALL_FLOPS = Holdem(
    name=HOLDEM,
    title="Hold'em",
    tagline="Whole hands, flop to river",
    lesson=(
        "You are dealt a hand on a solved flop, 100 big blinds deep, and play it to the end. "
        "Before each decision, ask whose range the board suits, and then what your own hand wants: "
        "calls from worse hands, folds from better ones, or a cheap next card."
    ),
    hands=10,
    mark=None,
)


@dataclass(frozen=True)
class FullTable(Topic):
    kind = "deck"

    @property
    def options(self) -> tuple[str, ...]:
        return (*super().options, "seat", "roll")

    @property
    def definition(self) -> str:
        return json.dumps({"deals from": "the blinds"})


FULL_TABLE = FullTable(
    name=TABLE,
    title="Full table",
    tagline="Whole hands from the blinds, against five solved seats",
    lesson=(
        "Six players have 100 big blinds each, and the button moves every hand. The fewer players "
        "are left behind you, the more hands you can play. After the flop, remember what the "
        "betting before it says about each range, and ask whose range the board suits."
    ),
    hands=12,
    mark=None,
)
