"""Totals of the player's hands: how many are graded, why the rest are not, and the EV lost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.holdem.cards import STREET_NAMES
from trainer.features.hands.gradings import OTHER_DEPTH, GradedDecision, SavedHand
from trainer.features.hands.records import HandHistory
from trainer.features.hands.store import HandStore
from trainer.records.decision import CONCEPTS
from trainer.records.grades import DEPENDS, MISTAKES
from trainer.records.wording import aligned, count

_UNSOLVED = "the solver could not grade it"


class Loss(NamedTuple):
    name: str  # of a street, or a kind of decision
    decisions: int
    mistakes: int
    big_blinds: float


def losses(decisions: Iterable[GradedDecision], by: str, names: Iterable[str]) -> list[Loss]:
    """Total the decisions by the field of `GradedDecision` named `by`, in the order of `names`."""
    groups: dict[str, list[GradedDecision]] = {name: [] for name in names}
    for each in decisions:
        groups.setdefault(getattr(each, by), []).append(each)
    return [
        Loss(name, len(of), sum(e.grade in MISTAKES for e in of), sum(e.lost for e in of))
        for name, of in groups.items()
        if of
    ]


@dataclass
class Totals:
    """The losses in one kind of game, cash or tournaments. The two are never added together."""

    name: str
    decisions: list[GradedDecision] = field(default_factory=list)

    @property
    def by_street(self) -> list[Loss]:
        return losses(self.decisions, "street", STREET_NAMES)

    @property
    def by_kind(self) -> list[Loss]:
        return losses(self.decisions, "concept", CONCEPTS)

    @property
    def rows(self) -> list[str]:
        """Lines of text: a heading, a table by street, and a table by kind of decision."""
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
        return [f"{self.name}:", *aligned(rows[1:], "<>>>")]


@dataclass
class Overview:
    reasons: Counter[str] = field(default_factory=Counter)  # why hands cannot be graded
    graded: int = 0
    waiting: int = 0
    depends: int = 0  # decisions with that grade
    withheld: int = 0  # hands with saved grades that no longer count
    cash: Totals = field(default_factory=lambda: Totals("Cash games"))
    tournaments: Totals = field(default_factory=lambda: Totals("Tournaments"))

    def add(self, saved: SavedHand) -> None:
        hand, grading = saved.hand, saved.grading
        if saved.reason:
            self.reasons[OTHER_DEPTH if saved.lacks_ranges else hand.reason or _UNSOLVED] += 1
        elif saved.is_graded:
            self.graded += 1
        else:
            self.waiting += 1
        self.withheld += bool(saved.withheld)
        decided = [each for each in saved.standing if each.grade != DEPENDS]
        self.depends += len(saved.standing) - len(decided)
        if grading and grading.played.unit == "bb":  # A typed hand may be in other units.
            is_tournament = isinstance(hand, HandHistory) and hand.is_tournament
            (self.tournaments if is_tournament else self.cash).decisions += decided

    @property
    def total(self) -> int:
        return self.graded + self.waiting + self.reasons.total()

    @property
    def not_graded(self) -> list[tuple[str, int]]:
        """Each reason not to grade a hand, with its number of hands, commonest first."""
        return self.reasons.most_common()

    @property
    def totals(self) -> list[Totals]:
        return [each for each in (self.cash, self.tournaments) if each.decisions]

    @property
    def counts(self) -> str:
        graded = f"{self.graded:,} of {count(self.total, 'hand')} graded"
        return graded + f", {self.waiting:,} waiting" * bool(self.waiting)

    @property
    def reason_rows(self) -> list[str]:
        rows = [(f"{number:,}", reason) for reason, number in self.not_graded]
        return aligned(rows, "><") if rows else []

    @property
    def left_out(self) -> str:
        """Say what the totals leave out. It is empty if they leave out nothing."""
        parts = {
            f"{count(self.depends, 'decision')} where the villain's range is a guess": self.depends,
            f"old grades in {count(self.withheld, 'hand')} to grade again": self.withheld,
        }
        return ", and ".join(text for text, number in parts.items() if number)


def overview_of(hands: Iterable[SavedHand]) -> Overview:
    overview = Overview()
    for saved in hands:
        overview.add(saved)
    return overview


def whole_overview(store: HandStore) -> Overview:
    """Total every saved hand. Those that can never be graded are only counted, not read."""
    overview = overview_of(store.hands(store.gradable()))
    overview.reasons.update({reason: n for reason, n in store.reasons().items() if reason})
    return overview
