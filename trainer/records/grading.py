"""One grading of one of the player's own hands. Of several, the last stands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from trainer.records.grades import GRADES, Grade
from trainer.records.played import PlayedHand
from trainer.records.real_hand import OwnHand

OWN_RANGE = "as typed"  # the name of one that the player gave as text


class Judged(msgspec.Struct, frozen=True):
    """A decision in brief. The saved answer has the whole verdict."""

    answer_id: str
    street: str
    concept: str
    action: str  # as a line writes it, as is `best`
    best: str
    ev_lost: float  # in the hand's unit
    grade: Grade


class Grading(msgspec.Struct, frozen=True):
    id: str  # and of the drill that its answers are saved under
    number: int  # 1 the first time that the hand is graded
    played: PlayedHand  # with the ranges that were assumed
    range_names: tuple[str, str]  # by seat
    is_by_position: bool  # False if the player chose a range
    decisions: tuple[Judged, ...] = ()
    line: str = ""  # with exact sizes and the cards dealt
    notes: tuple[str, ...] = ()
    failure: str | None = None  # why the solver could not grade it

    @property
    def lost(self) -> float:
        return sum(each.ev_lost for each in self.decisions)

    @property
    def costliest(self) -> Judged | None:
        """Of its mistakes."""
        mistakes = (each for each in self.decisions if each.grade != GRADES[0])
        return max(mistakes, key=lambda each: each.ev_lost, default=None)


class SavedHand(NamedTuple):
    hand: OwnHand
    grading: Grading | None

    @property
    def is_graded(self) -> bool:
        return bool(self.grading and not self.grading.failure)

    @property
    def reason(self) -> str | None:
        return self.hand.reason or (self.grading.failure if self.grading else None)


class HandEntry(msgspec.Struct, frozen=True):
    """A hand in an export."""

    hand: OwnHand
    gradings: tuple[Grading, ...]


class Loss(NamedTuple):
    name: str  # of a street, or a kind of decision
    decisions: int
    mistakes: int
    big_blinds: float


def losses(gradings: Iterable[Grading], by: str, names: Iterable[str]) -> list[Loss]:
    """`by` is a field of `Judged`. A hand that was typed in other units is left out."""
    groups: dict[str, list[Judged]] = {name: [] for name in names}
    for grading in gradings:
        for each in grading.decisions if grading.played.unit == "bb" else ():
            groups.setdefault(getattr(each, by), []).append(each)
    return [
        Loss(name, len(of), sum(e.grade != GRADES[0] for e in of), sum(e.ev_lost for e in of))
        for name, of in groups.items()
        if of
    ]
