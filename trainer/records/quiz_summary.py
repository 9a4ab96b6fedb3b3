"""What a run of answers adds up to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from trainer.records.quiz import QuizRecord
from trainer.store.stats import Score


def by_concept(answers: Sequence[QuizRecord]) -> list[Score]:
    asked = Counter(each.verdict.concept for each in answers)
    right = Counter(each.verdict.concept for each in answers if each.verdict.grade == "correct")
    return [Score(name, times, right[name]) for name, times in asked.items()]


def slips(answers: Sequence[QuizRecord]) -> list[tuple[str, int]]:
    """The kinds of mistake, commonest first."""
    return Counter(each.habit for each in answers if each.verdict.grade != "correct").most_common()
