"""Totals of the player's hands: how many are graded, why the rest are not, and the EV lost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.features.hands.decisions import PREFLOP, STREETS
from trainer.features.hands.gradings import OTHER_DEPTH, SavedHand
from trainer.features.hands.records import HandHistory
from trainer.features.hands.store import HandStore
from trainer.records.decision import CONCEPTS
from trainer.records.grades import DEPENDS, MISTAKES, Grade
from trainer.records.wording import aligned, count

_UNSOLVED = "the solver could not grade it"


class Loss(NamedTuple):
    name: str  # of a street, or a kind of decision
    decisions: int
    mistakes: int
    big_blinds: float


@dataclass
class Totals:
    """The losses in one kind of game, cash or tournaments. The two are never added together."""

    name: str
    _streets: dict[str, Loss] = field(default_factory=dict)
    _kinds: dict[str, Loss] = field(default_factory=dict)

    def add(self, street: str, kind: str, grade: Grade, lost: float, decisions: int = 1) -> None:
        for losses, name in ((self._streets, street), (self._kinds, kind)):
            _, made, mistakes, before = losses.get(name, Loss(name, 0, 0, 0.0))
            mistakes += decisions * (grade in MISTAKES)
            losses[name] = Loss(name, made + decisions, mistakes, before + lost)

    @property
    def by_street(self) -> list[Loss]:
        return _in_order(self._streets, STREETS)

    @property
    def by_kind(self) -> list[Loss]:
        return _in_order(self._kinds, (PREFLOP, *CONCEPTS))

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


def _in_order(losses: dict[str, Loss], names: Iterable[str]) -> list[Loss]:
    return [losses[name] for name in dict.fromkeys([*names, *losses]) if name in losses]


@dataclass
class PreflopCounts:
    """These count decisions, where the rest of an overview counts hands."""

    graded: int = 0
    waiting: int = 0
    not_graded: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> int:
        return self.graded + self.waiting + self.not_graded.total()


@dataclass
class Overview:
    preflop: PreflopCounts = field(default_factory=PreflopCounts)
    reasons: Counter[str] = field(default_factory=Counter)  # why hands cannot be graded
    graded: int = 0
    quick: int = 0  # graded hands that have had only the first pass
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
            self.quick += bool(grading and grading.is_quick)
        else:
            self.waiting += 1
        self.withheld += bool(saved.withheld)
        decided = [each for each in saved.standing if each.grade != DEPENDS]
        self.depends += len(saved.standing) - len(decided)
        if grading and grading.played.unit == "bb":  # A typed hand may be in other units.
            is_tournament = isinstance(hand, HandHistory) and hand.is_tournament
            for each in decided:
                self._totals(is_tournament).add(each.street, each.concept, each.grade, each.lost)

    def add_preflop(
        self, is_tournament: bool, grade: Grade | None, reason: str | None, times: int, lost: float
    ) -> None:
        if grade:
            self.preflop.graded += times
        elif reason:
            self.preflop.not_graded[reason] += times
        else:
            self.preflop.waiting += times
        if grade == DEPENDS:
            self.depends += times
        elif grade:
            self._totals(is_tournament).add(PREFLOP, PREFLOP, grade, lost, times)

    def _totals(self, is_tournament: bool) -> Totals:
        return self.tournaments if is_tournament else self.cash

    @property
    def total(self) -> int:
        return self.graded + self.waiting + self.reasons.total()

    @property
    def totals(self) -> list[Totals]:
        return [each for each in (self.cash, self.tournaments) if each.by_street]

    @property
    def counts(self) -> str:
        graded = f"{self.graded:,} of {count(self.total, 'hand')} graded"
        return graded + f", {self.waiting:,} waiting" * bool(self.waiting)

    @property
    def rows(self) -> list[str]:
        """Lines of text that say what is graded, and why the rest is not."""
        early, told = self.preflop, []
        if early.total:
            graded = f"{early.graded:,} of {count(early.total, 'decision')} graded"
            graded += f", {early.waiting:,} waiting" * bool(early.waiting)
            told += _with_reasons(f"Before the flop: {graded}.", early.not_graded)
        return told + _with_reasons(f"After the flop: {self.counts}.", self.reasons)

    @property
    def left_out(self) -> str:
        """Say what the totals leave out. It is empty if they leave out nothing."""
        parts = {
            f"{count(self.depends, 'decision')} where the villain's range is a guess": self.depends,
            f"old grades in {count(self.withheld, 'hand')} to grade again": self.withheld,
        }
        return ", and ".join(text for text, number in parts.items() if number)


def _with_reasons(heading: str, reasons: Counter[str]) -> list[str]:
    if not reasons:
        return [heading]
    rows = aligned([(f"{number:,}", why) for why, number in reasons.most_common()], "><")
    return [f"{heading} The rest cannot be:", *(f"  {row}" for row in rows)]


def whole_overview(store: HandStore, keys: Collection[str] | None = None) -> Overview:
    """Total the hands with these keys, or all. Only those with a flop to grade are read."""
    overview = Overview()
    for saved in store.hands(key for key in store.gradable() if keys is None or key in keys):
        overview.add(saved)
    overview.reasons.update({reason: n for reason, n in store.reasons(keys).items() if reason})
    for row in store.preflop_totals(keys):
        overview.add_preflop(*row)
    return overview
