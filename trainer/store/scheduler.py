"""Spaced review: each kind of mistake is a card, which FSRS schedules."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import NamedTuple

import fsrs

from trainer.records.grades import DEPENDS, Grade

# A sitting repeats its own misses, so FSRS's steps of minutes are off: with them, the same cards
# would be due again before the rest had a turn. Its fuzz would draw on global randomness.
_SCHEDULER = fsrs.Scheduler(
    learning_steps=(), relearning_steps=(timedelta(days=1),), enable_fuzzing=False
)
_RATINGS: dict[Grade, fsrs.Rating] = {"correct": fsrs.Rating.Good, "inaccuracy": fsrs.Rating.Hard}


class ReviewCard(NamedTuple):
    answer_id: str  # the latest first attempt that went wrong
    due: float  # seconds since 1970
    schedule: str  # FSRS's own record
    reviewed: float  # when that was last changed


def reviewed(
    card: ReviewCard | None, answer_id: str, retry_of: str | None, grade: Grade, now: datetime
) -> ReviewCard | None:
    """The card after this answer to its question, or None if the answer changes nothing."""
    if grade == DEPENDS:
        # It makes no card. As a retry, though, it shows that the mistake was not repeated.
        if retry_of is None:
            return None
        grade = "correct"
    moment, is_right = now.timestamp(), grade == "correct"
    # Getting it right again and again in one sitting does not show that it has been learnt.
    if is_right and (card is None or card.reviewed <= moment < card.due):
        return None
    is_new_mistake = retry_of is None and not is_right
    # Repeating a mistake before its first review changes the example, but is not a new lapse.
    if is_new_mistake and card and card.due - card.reviewed < 1:
        return card._replace(answer_id=answer_id)
    before = fsrs.Card.from_json(card.schedule) if card else fsrs.Card(card_id=0, due=now)
    if before.last_review:  # If the clock has gone back, no time has passed.
        before.last_review = min(before.last_review, now)
    after, _ = _SCHEDULER.review_card(before, _RATINGS.get(grade, fsrs.Rating.Again), now)
    if is_new_mistake:
        return ReviewCard(answer_id, moment, after.to_json(), moment)
    example = card.answer_id if card else retry_of or answer_id
    return ReviewCard(example, after.due.timestamp(), after.to_json(), moment)
