import random
from statistics import fmean

import pytest

from trainer.features.puzzles.rating import AIM, START, Ratings, chance, fitting
from trainer.features.puzzles.records import THEMES, Attempt


def after(puzzles, skill, seed, weak_theme=None):
    """A player who is as good as `skill` says, and is dealt what fits the rating."""
    rng, ratings, right = random.Random(f"{seed} {skill}"), Ratings(), []
    for number in range(puzzles):
        theme = rng.choice(THEMES)
        difficulty = round(fitting(ratings.of(theme)))
        right.append(rng.random() < chance(skill - 400 * (theme == weak_theme), difficulty))
        ratings.add(Attempt(str(number), theme, difficulty, right[-1], True))
    return ratings, right


def test_three_skills_settle_in_order_within_60_puzzles():
    runs = [
        [after(60, skill, seed)[0].overall for skill in (900, 1200, 1500)] for seed in range(50)
    ]
    assert all(weak < middling < strong for weak, middling, strong in runs)


@pytest.mark.parametrize("skill", [800, 1700])
def test_it_finds_the_level_where_three_in_four_are_right(skill):
    runs = [after(300, skill, seed) for seed in range(10)]
    assert fmean(ratings.overall for ratings, _ in runs) == pytest.approx(skill, abs=60)
    assert fmean(each for _, right in runs for each in right[60:]) == pytest.approx(AIM, abs=0.03)


def test_it_names_the_weak_theme_but_not_before_it_can_tell():
    named = [after(200, 1300, seed, "raising")[0].weakest for seed in range(20)]
    assert named.count("raising") >= 18
    assert after(9, 600, 0)[0].weakest is None and after(30, 9000, 0)[0].weakest is None


def test_only_a_first_attempt_without_help_counts():
    first = Attempt("a", "bluffing", 1200, True, True)
    ratings = Ratings([first])
    assert ratings.overall > START and ratings.news.endswith(f"(+{ratings.overall - START}).")
    for attempt in (first._replace(is_right=False), first._replace(puzzle="b", is_rated=False)):
        ratings.add(attempt)
        assert (ratings.rated, ratings.news) == (1, "This answer is not rated.")
