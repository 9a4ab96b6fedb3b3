"""The two kinds of answer that are saved, and all that the store needs to tell them apart."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec

from trainer.quiz.records import Marking, Question, QuizRecord
from trainer.records import Decision, DrillRecord, HandRecord, Record, Verdict
from trainer.wording import habit_of

Saved = Record | QuizRecord
# By the kind of drill: its records, and their questions and verdicts.
_TYPES: Mapping[str, tuple[type[Saved], Any, Any]] = {
    "deck": (Record, Decision, Verdict),
    "quiz": (QuizRecord, Question, Marking),
}


class Mistake(msgspec.Struct, frozen=True):
    record: Saved
    ending: HandRecord | None  # None if the hand was left unfinished, and in a quiz
    put_right: bool  # whether the latest retry was correct


def decoded(row: Mapping[str, Any], drill: DrillRecord) -> Saved:
    """From a row whose question and verdict are JSON."""
    record, question, verdict = _TYPES[drill.kind]
    parts = {
        "drill": drill,
        "question": msgspec.json.decode(row["question"], type=question),
        "verdict": msgspec.json.decode(row["verdict"], type=verdict),
    }
    return msgspec.convert({**row, **parts}, record)


def habit(record: Saved) -> str | None:
    """The kind of mistake, if it was one."""
    if record.verdict.grade == "correct":
        return None
    return habit_of(record) if isinstance(record, Record) else record.habit
