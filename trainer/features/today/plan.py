"""What the day's practice holds, and when the next review is due. Home uses it, so no numpy."""

from __future__ import annotations

from datetime import timedelta

from solver.words import listing
from trainer.drill.context import Context
from trainer.features.ladder.opponents import Opponent, finished_matches, ladder, next_opponent
from trainer.features.review.sitting import portion
from trainer.records.tally import DAILY_MATCH
from trainer.records.villain import FLAWS
from trainer.records.wording import count

MOST_MISTAKES, PUZZLES, LEAK_HANDS = 5, 5, 5


def opponent_for_today(context: Context) -> Opponent:
    """Choose today's match from the flawed villains. The mystery and the shark take too long."""
    short = [opponent for opponent in ladder().values() if opponent.villain in FLAWS]
    return next_opponent(finished_matches(context.store), short)


def is_done(context: Context) -> bool:
    """Whether a day's practice was played to its end on today's date."""
    today = context.local(context.clock()).date()
    return any(
        match.mode == DAILY_MATCH
        and context.local(match.ended_at, match.utc_offset).date() == today
        for match in finished_matches(context.store)
    )


def contents(mistakes: int, has_leak: bool = False) -> str:
    review = [portion(mistakes, MOST_MISTAKES)] if mistakes else []
    leak = [f"{count(LEAK_HANDS, 'hand')} for your costliest leak"] * has_leak
    return listing([*review, count(PUZZLES, "puzzle"), *leak, "a match"], "and")


def next_review(context: Context) -> str:
    now, due = context.local(context.clock()), context.store.next_due()
    if waiting := context.store.due_count(now):
        return f"Next review: {count(waiting, 'mistake')}, due now or at your next practice."
    if due is None:
        return "There is nothing to review."
    due = context.local(due)
    if due.date() == now.date():
        return f"Next review: today, from {due:%H:%M}."
    if due.date() == now.date() + timedelta(days=1):
        return "Next review: tomorrow."
    return f"Next review: {due:%A} {due.day} {due:%B}."
