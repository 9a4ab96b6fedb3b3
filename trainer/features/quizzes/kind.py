"""The quizzes' entries in the table of question kinds."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from solver.errors import InputError
from solver.holdem.cards import CARDS, cards_of
from solver.holdem.ranges import read_range, without
from solver.progress import Report
from trainer.decks.topic import quizzes
from trainer.drill.context import Context
from trainer.drill.kind import Kind, as_retry, check_numbers
from trainer.features.quizzes.records import AllIn, Defence, Marking, QuizQuestion, Sum
from trainer.records.answer import Answer

if TYPE_CHECKING:
    from trainer.drill.exercise import Exercise

_read_range = lru_cache(64)(read_range)  # An export repeats the same few ranges.


def _pose_again(
    first: Answer[QuizQuestion, Marking], variant: int, context: Context, report: Report
) -> Exercise:
    from trainer.drill.exercise import LoneQuestion
    from trainer.features.quizzes.source import pose
    from trainer.features.quizzes.variation import varied

    quiz = quizzes()[first.drill.deck]
    asked = varied(first.question, variant) if variant else first.question
    return LoneQuestion(posed=pose(asked), topic=quiz, **as_retry(first))


def _check_wager(record: Answer[Sum | Defence, Marking], deck: None) -> None:
    check_numbers(record.question.wager)
    pot, bet, raise_to = msgspec.structs.astuple(record.question.wager)
    _check_amounts(pot, bet, *([] if raise_to is None else [raise_to - bet]))


def _check_all_in(record: Answer[AllIn, Marking], deck: None) -> None:
    asked = record.question
    _check_amounts(asked.to_call, asked.pot - asked.to_call)
    _check_cards(tuple(cards_of(asked.hand)), 2, asked.against)


def _check_defence(record: Answer[Defence, Marking], deck: None) -> None:
    asked = record.question
    _check_wager(record, deck)
    _check_cards(asked.board, 3 if asked.board else 0, asked.range)


def _check_amounts(*amounts: float) -> None:
    if min(amounts) <= 0:
        raise InputError("its pot or bet is out of range")


def _check_cards(cards: tuple[str, ...], count: int, range_text: str) -> None:
    if not len(cards) == len({*cards} & {*CARDS}) == count:
        raise InputError(f"{' '.join(cards)!r} is not {count} different cards")
    if not without(_read_range(range_text).weights, cards):
        raise InputError("its range is empty")


_UI = "trainer.features.quizzes.ui"
KINDS = [
    Kind(Sum, f"{_UI}.sum_view:SumView", _pose_again, _check_wager, "quiz"),
    Kind(AllIn, f"{_UI}.all_in_view:AllInView", _pose_again, _check_all_in, "quiz"),
    Kind(Defence, f"{_UI}.defence_view:DefenceView", _pose_again, _check_defence, "quiz"),
]
