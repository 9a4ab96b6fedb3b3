"""Totals that add up across drills and decks, so they are in pots and not in chips."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from trainer.records.grades import GRADES, Grade


class Tally(NamedTuple):
    """Counts are as played. Rates are weighted, which undoes how a focused drill deals.

    A quiz's question is a decision, and is also a hand only if it has an EV to lose.
    """

    hands: int = 0
    correct: int = 0
    inaccuracy: int = 0
    mistake: int = 0
    blunder: int = 0
    pots_lost: float = 0.0
    weighted_hands: float = 0.0
    weighted_decisions: float = 0.0
    weighted_correct: float = 0.0
    weighted_lost: float = 0.0

    def with_hand(self, weight: float) -> Tally:
        return add([self, Tally(hands=1, weighted_hands=weight)])

    def with_decision(self, grade: Grade, pots_lost: float, weight: float) -> Tally:
        a, b, c, d = (int(grade == each) for each in GRADES)
        return add(
            [self, Tally(0, a, b, c, d, pots_lost, 0, weight, weight * a, weight * pots_lost)]
        )

    @property
    def grades(self) -> dict[Grade, int]:
        return {grade: getattr(self, grade) for grade in GRADES}

    @property
    def decisions(self) -> int:
        return sum(self.grades.values())

    @property
    def pots_per_100(self) -> float | None:
        return 100 * self.weighted_lost / self.weighted_hands if self.hands else None

    @property
    def accuracy(self) -> float | None:
        return self.weighted_correct / self.weighted_decisions if self.decisions else None


class DrillTally(NamedTuple):
    id: str
    started_at: str
    deck: str
    title: str
    game_hash: str
    villain: str
    passed: bool
    kind: str  # as in `DrillRecord`
    tally: Tally


class Cost(NamedTuple):
    name: str
    times: int
    pots_lost: float  # weighted, as for `Tally`


class Score(NamedTuple):
    name: str
    times: int
    correct: int


def add(tallies: Iterable[Tally]) -> Tally:
    return Tally._make(map(sum, zip(Tally(), *tallies, strict=True)))


def total(drills: Iterable[DrillTally]) -> Tally:
    return add(drill.tally for drill in drills)


def by_game(drills: Iterable[DrillTally]) -> dict[str, list[DrillTally]]:
    """By hash, since a deck's file can change, and two files can share a name."""
    games: dict[str, list[DrillTally]] = {}
    for drill in drills:
        games.setdefault(drill.game_hash, []).append(drill)
    return games
