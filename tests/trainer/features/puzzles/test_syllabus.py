from contextlib import closing

import pytest

from tests.trainer.features.puzzles.test_source import played, right, wrong
from trainer.decks.deck import deck_of
from trainer.features.puzzles.games import step_of, step_reached
from trainer.features.puzzles.records import Attempt
from trainer.features.puzzles.rush import RushSource
from trainer.features.puzzles.source import PuzzleSource


def boards(drill):
    return [deck_of(each.drill).game.deal.board for each in drill.answers]


@pytest.mark.parametrize(
    ("source", "seed"), [(PuzzleSource, 1), (PuzzleSource, 2), (RushSource, 3)]
)
def test_a_new_player_who_misses_gets_only_the_first_steps_puzzles(context, source, seed):
    drill = played(source(context, 6, seed=seed), wrong)
    assert not any(boards(drill))
    for asked in (each.question for each in drill.answers):
        assert asked.theme in ("bluffing", "bluff-catching")
        assert asked.origin in ("", "clairvoyance")
        assert not any(action.startswith("r") for action in asked.actions)


def test_passes_and_right_answers_both_move_the_step_on():
    def attempts(*results):
        return [Attempt("", "bluffing", 900, bool(each), True) for each in results]

    assert step_reached({"mine.toml", "arithmetic"}, []) == 1
    assert step_reached({"clairvoyance", "kuhn"}, []) == step_of("kuhn") + 1
    assert step_reached((), attempts(1, 0) * 50) == 2
    assert step_reached((), attempts(*[1] * 10, 0, 0)) == 11


@pytest.mark.slow
def test_a_strong_player_meets_holdem_without_the_course(context):
    drill = played(PuzzleSource(context, 19, seed=1), right)
    assert not any(boards(drill)[:10]) and any(boards(drill))
    with closing(PuzzleSource(context, 1)) as later:
        assert later.step == 20


def test_a_theme_is_dealt_whatever_the_course_has_reached(context):
    drill = played(PuzzleSource(context, 1, "blockers", seed=1), wrong)
    assert drill.answers[0].question.theme == "blockers" and all(boards(drill))
