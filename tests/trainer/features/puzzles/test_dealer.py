from collections import Counter
from functools import cache
from statistics import fmean

import pytest

from benchmarks.puzzles import HABITS
from tests.helpers import fresh_grader
from trainer.features.puzzles.dealer import Dealer, Wish
from trainer.features.puzzles.records import POSTFLOP_THEMES as THEMES
from trainer.features.puzzles.search import difficulty_of

load = cache(fresh_grader)


def dealt(puzzles, seed=0, difficulty=1100, themes=THEMES, seen=None):
    dealer = Dealer(seed, seen or {}, load, pytest.fail)
    return [dealer.deal(dict.fromkeys(themes, Wish(1, difficulty))) for _ in range(puzzles)]


def most_right(puzzles):
    """By any one habit."""
    asked = [([a.label for a in p.actions], p.node.state.menu[p.right].label) for p in puzzles]
    return max(sum(habit(labels) == right for labels, right in asked) for habit in HABITS.values())


@pytest.mark.slow
@pytest.mark.parametrize("count", [40, 300])
def test_no_repeat_comes_and_no_habit_pays(count):
    puzzles = dealt(count)
    assert len({each.id for each in puzzles}) == count
    assert most_right(puzzles) <= 0.55 * count
    for theme in THEMES:
        assert (own := [each for each in puzzles if each.theme == theme])
        assert most_right(own) <= len(own) / 2 + 1.5
    origins = Counter(each.node.grader.deck.name for each in puzzles)
    assert origins[""] >= count / 5 and len(origins) > 5


@pytest.mark.slow
def test_it_deals_near_the_difficulty_wanted():
    for wanted in (850, 1350):
        puzzles = dealt(8, difficulty=wanted, themes=["bluffing"])
        assert fmean(each.difficulty for each in puzzles) == pytest.approx(wanted, abs=100)


@pytest.mark.slow
def test_a_seed_deals_the_same_puzzles_but_for_those_seen_before():
    def ids(seed, seen=None):
        return [each.id for each in dealt(4, seed, themes=["thin value"], seen=seen)]

    assert (first := ids(1)) == ids(1) != ids(2)
    assert not {*first} & {*ids(1, {puzzle: at for at, puzzle in enumerate(first, 1)})}


def test_a_narrower_gap_is_harder():
    (puzzle,) = dealt(1, difficulty=900, themes=["bluffing"])
    puzzle.node.losses = puzzle.node.losses / 4
    assert (
        difficulty_of(puzzle.node, puzzle.index, puzzle.right, puzzle.choices) > puzzle.difficulty
    )
