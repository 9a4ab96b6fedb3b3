"""The questions that a class missed most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from trainer.features.pupils.pupil import FirstAttempt, Pupil

MOST_LISTED = 10


class HardQuestion(NamedTuple):
    deck: str
    question: str
    missed: int  # answers
    asked: int
    missed_by: list[str]  # pupils' names
    pupils_asked: int
    usual_mistake: str


def hardest(pupils: Sequence[Pupil]) -> list[HardQuestion]:
    """Rank by how many pupils missed it, so that one pupil's long drill does not fill the list.

    An answer that is in two files, such as a pupil's older and newer exports, counts once.
    """
    by_question: dict[str, dict[str, tuple[str, FirstAttempt]]] = {}
    for pupil in pupils:
        for key, attempt in pupil.attempts.items():
            by_question.setdefault(attempt.card_key, {}).setdefault(key, (pupil.name, attempt))
    found = []
    for answers in by_question.values():
        if misses := [(name, each) for name, each in answers.values() if each.slip]:
            example = misses[0][1]
            found.append(
                HardQuestion(
                    deck=example.deck,
                    question=example.question,
                    missed=len(misses),
                    asked=len(answers),
                    missed_by=list(dict.fromkeys(name for name, _ in misses)),
                    pupils_asked=len({name for name, _ in answers.values()}),
                    usual_mistake=Counter(str(each.slip) for _, each in misses).most_common()[0][0],
                )
            )
    found.sort(key=lambda each: (-len(each.missed_by), -each.missed, each.asked, each.question))
    return found[:MOST_LISTED]
