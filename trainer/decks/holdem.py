"""The topic `holdem`, which deals from all the shipped flops instead of from one game."""

from __future__ import annotations

import json
from dataclasses import dataclass

from solver.errors import InputError, suggest
from trainer.decks.preflop_ranges import CAVEAT
from trainer.decks.topic import Topic
from trainer.records.tally import HOLDEM
from trainer.records.villain import BLURBS, FLAWS, GTO

STREETS = ("flop", "turn", "river")
VILLAINS = (GTO, *FLAWS)


@dataclass(frozen=True)
class Holdem(Topic):
    kind = "deck"

    @property
    def options(self) -> tuple[str, ...]:
        return (*super().options, "seat", "street", "pot", "villain", "strength", "roll")

    @property
    def rules(self) -> list[str]:
        return [CAVEAT]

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
