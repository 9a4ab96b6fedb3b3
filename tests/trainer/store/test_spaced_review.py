from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.helpers import grader_of, play, retry
from trainer.records.tally import total


class Clock:
    now = datetime(2030, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.now


@pytest.fixture
def context(context):
    return replace(context, clock=Clock())


def check_every_ace(context, villain="gto"):
    grader = grader_of("clairvoyance")
    return play(context, grader, lambda _: "x", seat="ip", hands=10, seed=1, villain=villain)


def retry_due(context, action):
    (mistake,) = context.store.due(context.clock())
    return retry(context, mistake.record, action)


def wait_until_due(context):
    waited = timedelta()
    while not context.store.due_count(context.clock() + waited):
        waited = 1.1 * waited + timedelta(seconds=10)
    context.clock.now += waited
    return waited


def test_a_kind_of_mistake_is_one_card_for_each_villain(context):
    assert check_every_ace(context).tally.blunder > 1
    assert context.store.due_count(context.clock()) == 1
    check_every_ace(context, "station")
    assert context.store.due_count(context.clock()) == 2


def test_a_card_comes_back_ever_later_until_it_is_missed(context):
    check_every_ace(context)
    waits = []
    for _ in range(5):
        assert retry_due(context, "b50").verdict.grade == "correct"
        waits.append(wait_until_due(context))
    assert timedelta() < waits[0] and waits == sorted(waits) and waits[-1] > timedelta(days=7)
    retry_due(context, "x")
    assert wait_until_due(context) < timedelta(days=2)


def test_getting_it_right_in_a_drill_counts_once_a_sitting(context):
    check_every_ace(context)
    play(context, grader_of("clairvoyance"), lambda _: "b50", seat="ip", hands=30, seed=2)
    assert timedelta() < wait_until_due(context) < timedelta(days=2)


def test_retries_move_no_statistic(context):
    drill, stats = check_every_ace(context), context.store.stats

    def statistics():
        game = drill.source.deck.game_hash
        return (
            total(stats.tallies()),
            [stats.concepts([game]), stats.habits([game]), stats.misses(game)],
            [stats.observations(game), stats.results([game]), stats.latest(game, "gto", 10)],
        )

    before = statistics()
    retry_due(context, "x")
    wait_until_due(context)
    retry_due(context, "b50")
    assert (statistics(), stats.retry_count()) == (before, 2)


def test_review_deals_what_is_due_with_the_answer_hidden(akq, akq_json):
    akq_json("play", "clairvoyance", "--seat", "ip", "--hands", 10, "--seed", 1, typed="x\n" * 10)
    assert akq_json("stats")[0]["due"] == 1
    asked, graded, summary = akq_json("review", typed="b50\n")
    assert (asked["hand"], graded["grade"], summary["mistakes"]) == ("A", "correct", 1)
    assert not {"best", "ev", "why"} & asked.keys()
    assert "Nothing is due" in akq("review", "--plain").stdout
    assert akq_json("review", "--all")[-1]["mistakes"] > 1


def test_a_mistake_made_under_a_clock_that_was_ahead_is_not_put_off(context):
    check_every_ace(context)
    retry_due(context, "b50")
    context.clock.now -= timedelta(days=3650)
    assert context.store.due_count(context.clock()) == 1
    retry_due(context, "b50")
    assert timedelta() < wait_until_due(context) < timedelta(days=30)
