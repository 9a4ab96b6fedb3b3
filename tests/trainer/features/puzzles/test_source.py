from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.helpers import answer, play_out, retry
from trainer.decks.flops import flops
from trainer.drill.drill import Drill
from trainer.features.puzzles import games, streets
from trainer.features.puzzles.rating import START, Ratings, puzzle_attempts
from trainer.features.puzzles.rush import Countdown, RushSource
from trainer.features.puzzles.source import PuzzleSource


def right(problem):
    return problem.mark(problem.question.actions[0]).best.action.label


def wrong(problem):
    return next(each for each in problem.question.actions if each != right(problem))


def played(source, choose):
    with closing(source):
        return play_out(Drill(source), choose)


def saved_ratings(context):
    return Ratings(puzzle_attempts(context.store))


class Clock:
    now = datetime(2030, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.now

    def move(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.mark.parametrize("theme", ["value sizing", "blockers", "exploiting"])
def test_a_miss_comes_back_and_its_retry_is_not_rated(context, theme):
    drill = played(PuzzleSource(context, 2, theme, seed=1), wrong)
    assert context.store.due_count(context.clock() + timedelta(days=30)) == 2
    for first in drill.answers:
        again = retry(context, first, first.verdict.best.action.label)
        assert again.card_key == first.card_key and again.is_correct
    assert saved_ratings(context).history == drill.source.ratings.history
    assert drill.source.rating < START


def test_an_answer_given_with_the_hint_is_not_rated(context):
    drill = Drill(PuzzleSource(context, 1, "bluffing", seed=1))
    drill.begin(drill.draw())
    assert "bluff" in drill.hint()
    answer(drill, right(drill.exercise.problem))
    assert drill.source.rating == saved_ratings(context).overall == START


@pytest.mark.slow
def test_a_flop_and_then_its_turn_supply_puzzles_that_can_be_retried(context, monkeypatch):
    monkeypatch.setattr(games, "shipped_with_cards_to_come", lambda: [flops()["flop-k88"].deck])
    monkeypatch.setattr(streets, "_DUE_EVERY", 7)
    monkeypatch.setattr("trainer.features.puzzles.dealer._FOR_ITS_GAME", 0)
    monkeypatch.setattr("trainer.features.puzzles.source.fitting", lambda rating: 1500)
    monkeypatch.setattr(PuzzleSource, "step", 99)
    drill = played(PuzzleSource(context, 16, "bluff-catching", seed=1), wrong)
    on_it = [each for each in drill.answers if each.question.origin == "flop-k88"]
    by_street = {each.question.note.partition(" with the ")[2]: each for each in on_it}
    assert {*by_street} == {"turn and river to come.", "river to come."}
    for first in by_street.values():
        assert first.verdict.ev_lost - 2 * first.verdict.margin >= 0.02 * first.question.pot
        again = retry(context, first, first.verdict.best.action.label)
        assert again.card_key == first.card_key and again.is_correct


@pytest.mark.slow
def test_a_rush_gets_harder_ends_at_the_third_miss_and_keeps_its_best(context, monkeypatch):
    monkeypatch.setattr(games, "shipped_with_cards_to_come", list)
    script = iter([right] * 6 + [wrong, right, wrong, right, wrong])
    drill = played(RushSource(context, theme="bluffing", seed=1), lambda p: next(script)(p))
    difficulties = [each.question.difficulty for each in drill.answers]
    assert len(difficulties) == 11 and max(difficulties[:2]) < min(difficulties[-2:])
    assert drill.summary().facts == {"rating": START, "score": 8, "best": 8}
    later = played(RushSource(context, theme="bluffing", seed=1), wrong).summary()
    assert later.notes == ("That was your third miss. Your best is 8.",)
    assert len(later.mistakes) == 3 and saved_ratings(context).rated == 0
    with closing(RushSource(context, 1, is_timed=False)) as untimed:
        assert untimed.best_before == 0


def test_a_rush_ends_when_its_three_minutes_are_up(context):
    with closing(RushSource(replace(context, clock=(clock := Clock())), 2)) as rush:
        rush.countdown.start()
        clock.move(179)
        assert rush.has_next(1)
        clock.move(1)
        assert not rush.has_next(1)


def test_the_countdown_stands_while_stopped_and_gains_nothing_from_a_clock_put_back():
    countdown = Countdown(180, clock := Clock())
    for seconds, step in ((50, countdown.start), (10, countdown.stop), (99, countdown.start)):
        clock.move(seconds)
        step()
    clock.move(-3600)
    assert countdown.read() == 170
    clock.move(5)
    assert countdown.read() == 165
