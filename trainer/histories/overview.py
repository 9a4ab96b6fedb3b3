"""What the player's hands come to: how many are graded, why the rest are not, and the losses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from solver.holdem.cards import STREET_NAMES
from trainer.records.decision import CONCEPTS
from trainer.records.grading import Grading, Loss, SavedHand, losses
from trainer.records.wording import aligned, count
from trainer.store.real_hands import RealHands

_UNSOLVED = "the solver could not grade it"


@dataclass(frozen=True)
class Overview:
    reasons: Counter[str | None] = field(default_factory=Counter)  # None counts the gradable hands
    gradings: list[Grading] = field(default_factory=list)

    def add(self, saved: SavedHand) -> None:
        self.reasons[saved.hand.reason] += 1
        self.gradings.extend([saved.grading] if saved.grading else [])

    @property
    def total(self) -> int:
        return self.reasons.total()

    @property
    def graded(self) -> int:
        return sum(not each.failure for each in self.gradings)

    @property
    def waiting(self) -> int:
        return self.reasons[None] - len(self.gradings)

    @property
    def not_graded(self) -> list[tuple[str, int]]:
        """Commonest first."""
        found = Counter({reason: n for reason, n in self.reasons.items() if reason})
        found[_UNSOLVED] = len(self.gradings) - self.graded
        return (+found).most_common()

    @property
    def by_street(self) -> list[Loss]:
        return losses(self.gradings, "street", STREET_NAMES)

    @property
    def by_kind(self) -> list[Loss]:
        return losses(self.gradings, "concept", CONCEPTS)

    @property
    def counts(self) -> str:
        graded = f"{self.graded:,} of {count(self.total, 'hand')} graded"
        return graded + f", {self.waiting:,} waiting" * bool(self.waiting)

    @property
    def reason_rows(self) -> list[str]:
        rows = [(f"{number:,}", reason) for reason, number in self.not_graded]
        return aligned(rows, "><") if rows else []

    @property
    def loss_rows(self) -> list[str]:
        """A table by street, a blank row, and a table by kind of decision."""
        rows: list[tuple[str, ...]] = []
        for name, totals in (("Street", self.by_street), ("Kind", self.by_kind)):
            rows += [("", "", "", ""), (name, "Decisions", "Mistakes", "EV lost")]
            rows += [
                (
                    each.name,
                    f"{each.decisions:,}",
                    f"{each.mistakes:,}",
                    f"{each.big_blinds:,.2f}bb",
                )
                for each in totals
            ]
        return aligned(rows[1:], "<>>>") if self.by_street else []


def overview_of(hands: Iterable[SavedHand]) -> Overview:
    overview = Overview()
    for saved in hands:
        overview.add(saved)
    return overview


def whole_overview(store: RealHands) -> Overview:
    return Overview(Counter(store.reasons()), store.gradings())
