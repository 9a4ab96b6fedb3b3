"""The two kinds of answer that are saved, and all that the store needs to tell them apart."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec

from solver.errors import InputError
from trainer.records.decision import Decision, DrillRecord, HandRecord, Record, Verdict
from trainer.records.quiz import Marking, Question, QuizRecord
from trainer.records.wording import habit_of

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


class DrillExtras(msgspec.Struct, frozen=True):
    """What a drill has besides its answers."""

    drill: DrillRecord
    passed: bool
    quiet_hands: tuple[HandRecord, ...]  # those with no decision


def record_type(kind: str) -> type[Saved]:
    return _TYPES[kind][0]


def decoded(row: Mapping[str, Any], drill: DrillRecord) -> Saved:
    """From a row whose question and verdict are JSON."""
    record, question, verdict = _TYPES[drill.kind]
    try:
        parts = {
            "drill": drill,
            "question": msgspec.json.decode(row["question"], type=question),
            "verdict": msgspec.json.decode(row["verdict"], type=verdict),
        }
        return msgspec.convert({**row, **parts}, record)
    except msgspec.MsgspecError as error:
        raise InputError(f"the saved answer {row['id']} cannot be read: {error}") from None


def habit(record: Saved) -> str | None:
    """The kind of mistake, if it was one."""
    if record.verdict.grade == "correct":
        return None
    return habit_of(record) if isinstance(record, Record) else record.habit
