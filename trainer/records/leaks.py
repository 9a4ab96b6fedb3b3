"""What the player was seen to do, and the leaks that it shows."""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

import msgspec

from trainer.records.wording import count, pot_share


class Observation(NamedTuple):
    """Finished hands that went the same way for the player."""

    seat: int
    hand: str
    line: str
    times: int
    scripted: int = 0  # How many opening actions were played for the player.


LeakKind = Literal[
    "under-bluffing",
    "over-bluffing",
    "under-defending",
    "over-defending",
    "size tell",
    "missing value",
    "betting too thin",
    "weak checking range",
]


class Leak(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: LeakKind
    seat: int
    line: str
    text: str
    cost: float  # chips a hand, in that seat
    street: str = ""  # Set instead of a line, if the leak pools all the lines of a street.


class LeakReport(msgspec.Struct, frozen=True):
    hands: int
    leaks: tuple[Leak, ...]  # costliest first
    price: float  # What all the leaks cost, in chips a hand over both seats.
    starting_pot: float
    is_enough: bool  # Whether there were enough hands for "no leak" to mean something.
    is_floor: bool = False  # whether the prices leave out what an opponent gains by adapting

    @property
    def score(self) -> str:
        """The leak as a share of the pot a hand, or a short reason why there is none."""
        if self.leaks:
            price = pot_share(self.price / self.starting_pot)
            return ("found" if price == "0.0%" else f"{price}+") if self.is_floor else price
        return "none" if self.is_enough else "?"

    @property
    def lines(self) -> list[str]:
        hands = count(self.hands, "hand")
        if not self.hands:
            return ["Leaks are looked for only in hands against gto or the shark."]
        if not self.leaks:
            return [
                f"No leak shows in {hands}."
                if self.is_enough
                else f"Too few hands to show a leak: {self.hands:,}."
            ]
        texts = [leak.text for leak in self.leaks]
        if self.is_floor or (len(texts) == 1 and math.isclose(self.price, self.leaks[0].cost)):
            return texts
        return [*texts, f"In all, over your {hands}, that costs {self.score} of the pot a hand."]
