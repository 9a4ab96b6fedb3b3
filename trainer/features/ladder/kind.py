"""The read's entry in the table of question kinds."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import msgspec

from solver.errors import InputError
from solver.progress import Report
from trainer.decks.deck import deck_of
from trainer.drill.context import Context
from trainer.drill.kind import Kind, SavedDeck, as_retry
from trainer.features.ladder.run.records import Read, ReadVerdict
from trainer.records.answer import Answer

if TYPE_CHECKING:
    from trainer.drill.exercise import Exercise


def _pose_again(
    first: Answer[Read, ReadVerdict], variant: int, context: Context, report: Report
) -> Exercise:
    from trainer.drill.exercise import LoneQuestion
    from trainer.features.ladder.run.problem import LESSON, ReadProblem

    topic = replace(deck_of(first.drill), lesson=LESSON)
    asked = first.question
    if variant:  # Reorder the showdowns, so that the revealing one is not where it was.
        turn = 1 + variant % max(len(asked.watched) - 1, 1)
        asked = msgspec.structs.replace(asked, watched=asked.watched[turn:] + asked.watched[:turn])
    return LoneQuestion(posed=ReadProblem(asked), topic=topic, **as_retry(first))


def _check(record: Answer[Read, ReadVerdict], deck: SavedDeck) -> None:
    asked = record.question
    shown = [showdown for each in asked.watched for showdown in each.showdowns]
    for showdown in shown:
        deck.check_hand(0, showdown.card)
    proved = {showdown.shows for showdown in shown} - {None}
    if proved != {*asked.flaws} or len(proved) != len(asked.flaws) or len(proved) not in (1, 2):
        raise InputError("its showdowns do not show its flaws")


KINDS = [Kind(Read, "trainer.features.ladder.ui.read_view:ReadView", _pose_again, _check)]
