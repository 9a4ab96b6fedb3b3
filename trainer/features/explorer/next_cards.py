"""Which of the cards that may come next help which seat."""

from __future__ import annotations

from statistics import fmean

from solver.equilibrium import Equilibrium
from solver.game.betting import IP, OOP, State
from trainer.records.wording import SEAT_LABELS, percent

_NOTABLE = 0.015  # of the pot; a card that moves less is a blank
_MOST_NAMED = 8


class NextCards:
    """`shares` has, for each card, the share of the pot that OOP's range goes on to win."""

    def __init__(self, equilibrium: Equilibrium, due: State) -> None:
        self.live = due.cards_left
        self.shares = equilibrium.card_shares(due)  # empty if a seat never gets here
        self._usual = fmean(self.shares.values()) if self.shares else 0.0

    def shift(self, card: str) -> float | None:
        """How far the card moves OOP's share from its share on the average card."""
        return self.shares[card] - self._usual if card in self.shares else None

    def helped_by(self, card: str) -> int | None:
        if abs(shift := self.shift(card) or 0) < _NOTABLE:
            return None
        return OOP if shift > 0 else IP

    def best_for(self, seat: int) -> list[str]:
        helping = [card for card in self.shares if self.helped_by(card) == seat]
        return sorted(helping, key=lambda card: -abs(self.shift(card) or 0))[:_MOST_NAMED]

    def about(self, card: str) -> str:
        if card not in self.live:
            return "is on the board."
        if card not in self.shares:
            return "has no figure, as the solution never gets here with it."
        seat = self.helped_by(card)
        helps = "changes little" if seat is None else f"helps {SEAT_LABELS[seat]}"
        mine, usual = (1 - s if seat == IP else s for s in (self.shares[card], self._usual))
        return (
            f"{helps}: {SEAT_LABELS[seat or OOP]} wins {percent(mine)} of the pot, "
            f"against {percent(usual)} on the average card."
        )
