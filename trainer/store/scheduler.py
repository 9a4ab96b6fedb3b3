"""Spaced review: each kind of mistake is a card, which FSRS schedules."""

from __future__ import annotations

from typing import NamedTuple

import fsrs

from trainer.records.answer import AnyAnswer
from trainer.records.grades import Grade

_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)  # Its fuzz would draw on global randomness.
_RATINGS: dict[Grade, fsrs.Rating] = {"correct": fsrs.Rating.Good, "inaccuracy": fsrs.Rating.Hard}


class ReviewCard(NamedTuple):
    answer_id: str  # the latest first attempt that went wrong
    due: float  # seconds since 1970
    schedule: str  # FSRS's own record


def reviewed(card: ReviewCard | None, record: AnyAnswer) -> ReviewCard | None:
    """The card after this answer to its question, or None if the answer changes nothing."""
    now, is_right = record.answered_at, record.is_correct
    # Getting it right again and again in one sitting does not show that it has been learnt.
    if is_right and (card is None or card.due > now.timestamp()):
        return None
    before = fsrs.Card.from_json(card.schedule) if card else fsrs.Card(card_id=0, due=now)
    is_new_mistake = record.retry_of is None and not is_right
    # Nor is it forgotten afresh each time that it is dealt before its first review.
    if (
        is_new_mistake
        and card
        and before.last_review
        and card.due == before.last_review.timestamp()
    ):
        return card._replace(answer_id=record.id)
    rating = _RATINGS.get(record.verdict.grade, fsrs.Rating.Again)
    after, _ = _SCHEDULER.review_card(before, rating, now)
    if is_new_mistake:
        return ReviewCard(record.id, now.timestamp(), after.to_json())
    return ReviewCard(
        card.answer_id if card else record.retry_of or record.id,
        after.due.timestamp(),
        after.to_json(),
    )
