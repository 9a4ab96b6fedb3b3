"""The deal of a toy game: one card each, from a short deck."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from solver.errors import InputError
from solver.game.betting import SEAT_NAMES
from solver.game.deal import Deal, Holding, Range, Weights
from solver.words import listing, rough_share, rounds


@dataclass(frozen=True)
class ToyDeal(Deal):
    default_target = 5e-6

    cards: str  # best first
    streets: int = 1
    listed: str = field(default="", compare=False)  # the cards, with any that nobody holds

    @property
    def rule(self) -> str:
        return (
            f"Each seat is dealt one card, never the same one. After {rounds(self.streets)} of "
            "betting the better card wins; ranges list the best first."
        )

    @property
    def keys(self) -> dict[str, str]:
        return {"cards": self.cards}

    def cards_of(self, hand: str) -> tuple[str, ...]:
        return (hand,)

    def read_hand(self, text: str) -> str:
        return card_letters(text.strip())

    def with_hand(self, seat: int, hand: str, weight: float) -> Deal:
        if hand not in (listed := list(self.listed or self.cards)):
            raise InputError(
                f"{hand!r} is not a card of this deck; choose from {', '.join(listed)}"
            )
        ranges = [dict(each) for each in self.weights]
        ranges[seat][hand] = weight
        oop, ip = (tuple((c, each[c]) for c in listed if c in each) for each in ranges)
        held = "".join(card for card in listed if card in self.cards + hand)
        return replace(self, weights=(oop, ip), cards=held)

    def select(self, seat: int, text: str | None) -> tuple[str, ...]:
        held = [name for name, _ in self.weights[seat]]
        hands = held if text is None else re.findall(r"[^\s,]", card_letters(text))
        if not hands or not set(hands) <= set(held):
            raise InputError(f"{SEAT_NAMES[seat]} acts here, and holds {', '.join(held)}")
        return tuple(hands)

    def range_text(self, seat: int) -> str:
        return ",".join(f"{card}:{weight!r}" for card, weight in self.weights[seat])

    def range_in_words(self, seat: int) -> str:
        first, *rest = [f"{name} ({share})" if share else name for name, share in dealt(self[seat])]
        return listing([first.replace(")", " of the time)"), *rest])

    def _ranked(self, weights: Weights) -> Range:
        given = dict(weights)
        return tuple(
            Holding(card, given[card], (card,), (len(self.cards) - index,) * self.streets, card)
            for index, card in enumerate(self.cards)
            if card in given
        )

    def _why_absent(self, seat: int, hand: str) -> str:
        return f"choose from {', '.join(holding.name for holding in self[seat])}"


def card_letters(text: str) -> str:
    return text.upper().replace("10", "T")


def dealt(holdings: Range) -> list[tuple[str, str]]:
    """Each card with its share of the range, such as "17%". Equal shares are left empty."""
    whole = sum(each.weight for each in holdings)
    is_even = len({each.weight for each in holdings}) == 1
    return [(each.name, "" if is_even else rough_share(each.weight / whole)) for each in holdings]
