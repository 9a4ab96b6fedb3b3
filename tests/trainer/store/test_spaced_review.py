from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from solver.game.lines import read_action
from tests.helpers import grader_of, play
from trainer.drills.review import Retry
from trainer.records.tally import total


class Clock:
    now = datetime(2030, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.now


@pytest.fixture
def world(world):
    return replace(world, clock=Clock())


def check_every_ace(world, villain="gto"):
    grader = grader_of("clairvoyance")
    return play(world, grader, lambda _: "x", seat="ip", hands=10, seed=1, villain=villain)


def retry(world, action):
    (mistake,) = world.store.due(world.clock())
    again = Retry(mistake.record, grader_of("clairvoyance"), world)
    return again.answer(read_action(again.state, action))


def wait_until_due(world):
    waited = timedelta()
    while not world.store.due_count(world.clock() + waited):
        waited = 1.1 * waited + timedelta(seconds=10)
    world.clock.now += waited
    return waited


def test_a_kind_of_mistake_is_one_card_for_each_villain(world):
    assert check_every_ace(world).tally.blunder > 1
    assert world.store.due_count(world.clock()) == 1
    check_every_ace(world, "station")
    assert world.store.due_count(world.clock()) == 2


def test_a_card_comes_back_ever_later_until_it_is_missed(world):
    check_every_ace(world)
    waits = []
    for _ in range(5):
        assert retry(world, "b50").verdict.grade == "correct"
        waits.append(wait_until_due(world))
    assert timedelta() < waits[0] and waits == sorted(waits) and waits[-1] > timedelta(days=7)
    retry(world, "x")
    assert wait_until_due(world) < timedelta(hours=1)


def test_getting_it_right_in_a_drill_counts_once_a_sitting(world):
    check_every_ace(world)
    play(world, grader_of("clairvoyance"), lambda _: "b50", seat="ip", hands=30, seed=2)
    assert timedelta() < wait_until_due(world) < timedelta(hours=1)


def test_retries_move_no_statistic(world):
    drill, ledger = check_every_ace(world), world.store.ledger

    def statistics():
        game = drill.deck.game_hash
        return (
            total(ledger.tallies()),
            [query(game) for query in (ledger.concepts, ledger.habits, ledger.misses)],
            [ledger.sightings(game), ledger.results(game), ledger.latest(game, "gto", 10)],
        )

    before = statistics()
    retry(world, "x")
    wait_until_due(world)
    retry(world, "b50")
    assert (statistics(), ledger.retry_count()) == (before, 2)


def test_review_deals_what_is_due_with_the_answer_hidden(akq, akq_json):
    akq_json("play", "clairvoyance", "--seat", "ip", "--hands", 10, "--seed", 1, typed="x\n" * 10)
    assert akq_json("stats")[0]["due"] == 1
    asked, graded, summary = akq_json("review", typed="b50\n")
    assert (asked["hand"], graded["grade"], summary["mistakes"]) == ("A", "correct", 1)
    assert not {"best", "ev", "why"} & asked.keys()
    assert "Nothing is due" in akq("review", "--plain").stdout
    assert akq_json("review", "--all")[-1]["mistakes"] > 1
