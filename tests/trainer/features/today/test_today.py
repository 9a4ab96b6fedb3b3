from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.helpers import grader_of, play, play_out, retry
from trainer.drill.drill import Drill
from trainer.features.today import plan as today
from trainer.features.today.source import TodaySource
from trainer.records.tally import whole_drills

MONDAY = datetime(2027, 3, 1, 12, tzinfo=UTC)


def on(context, days=0, minutes=0):
    when = MONDAY + timedelta(days=days, minutes=minutes)
    return replace(context, clock=lambda: when, zone=UTC)


def rightly(problem):
    asked = problem.question
    actions = getattr(asked, "actions", None) or [each.label for each in problem.state.menu]
    return min(actions, key=lambda each: problem.mark(each).pots_lost)


def err(context, hands):
    return play(context, grader_of("akqjt9"), lambda _: "b400", seat="ip", hands=hands, seed=38)


@pytest.mark.slow
def test_a_day_asks_the_due_mistakes_then_puzzles_then_a_match(context):
    err(on(context), 3)
    due, context = context.store.due_count(MONDAY), on(context, 1)
    assert due and not today.is_done(context)
    drill = play_out(Drill(TodaySource(context, seed=1)), rightly)
    kinds = ["retry" if each.retry_of else each.drill.mode for each in drill.answers]
    assert kinds == ["retry"] * due + ["puzzle"] * today.PUZZLES + ["today"] * 12
    summary = drill.summary()
    assert summary.headline == "Today's practice is done: 2 days in a row."
    retried, puzzles, match, review = summary.notes
    assert f"put {due} of {due}" in retried and "Gold medal" in match
    assert "rose from 1200" in puzzles and "it rose by" in puzzles
    assert review == "Next review: Thursday 4 March."
    assert today.is_done(context) and not today.is_done(on(context, 2))
    assert today.opponent_for_today(context).name == "maniac"
    assert [each.title for each in whole_drills(context.store.stats.tallies())][1:] == ["Today"]


def test_the_next_review_is_told_by_the_players_calendar(context):
    assert today.next_review(context) == "There is nothing to review."
    first = next(each for each in err(on(context), 1).answers if not each.is_correct)
    assert "1 mistake, due now" in today.next_review(on(context))
    best = first.verdict.best.action.label
    for minutes in (1, 20, 2 * 24 * 60):
        retry(on(context, 0, minutes), first, best)
    due = context.store.next_due()
    before = (due.date() - MONDAY.date()).days
    assert today.next_review(on(context, before - 1)) == "Next review: tomorrow."
    assert today.next_review(on(context, before - 2)) == f"Next review: {due:%A} {due.day} March."


def test_only_the_costliest_mistakes_come_and_stopping_early_is_not_done(context, akq_json):
    err(context, 12)
    play(context, grader_of("akq"), lambda _: "b400", seat="ip", hands=3, seed=38)
    due = context.store.due(context.clock())
    assert len(due) > today.MOST_MISTAKES
    typed = "".join(f"{each.record.verdict.best.action.label}\n" for each in due[:5])
    events = akq_json("today", "--seed", 1, typed=typed)
    *retries, puzzle = (each for each in events if each["event"] == "decision")
    assert [each["hand"] for each in retries] == [each.record.question.hand for each in due[:5]]
    summary = events[-1]
    assert "puzzle" in puzzle and (summary["put_right"], summary["streak"]) == (5, 1)
    assert not summary["finished"] and not today.is_done(context)
