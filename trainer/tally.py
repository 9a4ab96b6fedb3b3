"""Totals that add up across drills and decks, so they are in pots and not in chips."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from trainer.records import Grade


@dataclass(frozen=True)
class Tally:
    hands: int = 0
    grades: Mapping[Grade, int] = field(default_factory=dict)
    pots_lost: float = 0.0

    def __add__(self, other: Tally) -> Tally:
        grades = Counter(self.grades) + Counter(other.grades)
        return Tally(self.hands + other.hands, grades, self.pots_lost + other.pots_lost)

    @property
    def decisions(self) -> int:
        return sum(self.grades.values())

    @property
    def pots_per_100(self) -> float | None:
        return 100 * self.pots_lost / self.hands if self.hands else None

    @property
    def accuracy(self) -> float | None:
        return self.grades.get("correct", 0) / self.decisions if self.decisions else None


@dataclass(frozen=True)
class DrillTally:
    id: str
    deck: str
    title: str
    game_hash: str
    tally: Tally


def total(drills: Iterable[DrillTally]) -> Tally:
    return sum((drill.tally for drill in drills), Tally())


def by_game(drills: Iterable[DrillTally]) -> dict[str, list[DrillTally]]:
    """By hash, since a deck's file can change, and two files can share a name."""
    games: dict[str, list[DrillTally]] = {}
    for drill in drills:
        games.setdefault(drill.game_hash, []).append(drill)
    return games
