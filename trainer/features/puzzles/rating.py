"""The player's rating, by Elo's rule with a step that shrinks as answers add up, and best rush.

Neither is saved. Both are worked out from the answers, so an import rebuilds them.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from trainer.features.puzzles.records import POSTFLOP_THEMES, RATED, RUSH, THEMES, Attempt, Theme
from trainer.store.stats import PUZZLE_ANSWERS
from trainer.store.store import Store

START = 1200
AIM = 0.75  # the share of puzzles that the player should get right
CAVEAT = "The rating is personal: it has not been calibrated against other players."
_POINTS_FOR_TEN_TO_ONE = 400
# The nth answer moves the rating by about this many points divided by n, as in a running mean.
_STEP = _POINTS_FOR_TEN_TO_ONE / math.log(10) / (AIM * (1 - AIM))
_START_COUNTS_AS, _LEAST_STEP = 8, 24
_THEME_START_COUNTS_AS, _LEAST_THEME_STEP = 20, 20
_FEWEST_TO_JUDGE = 10  # rated answers, before a theme is called weak


class ThemeRating(NamedTuple):
    name: Theme
    rating: int
    puzzles: int
    correct: int


def chance(rating: float, difficulty: float) -> float:
    """The chance that a player of this rating answers correctly."""
    return 1 / (1 + math.pow(10, (difficulty - rating) / _POINTS_FOR_TEN_TO_ONE))


def fitting(rating: float) -> float:
    """The difficulty at which the chance is `AIM`."""
    return rating - _POINTS_FOR_TEN_TO_ONE * math.log10(AIM / (1 - AIM))


class Ratings:
    """A theme's rating is the overall one plus an offset, so an unplayed theme keeps up."""

    def __init__(self, attempts: Iterable[Attempt] = ()) -> None:
        self.history = [START]  # the start, and the overall rating after each rated answer
        self.change: int | None = None  # from the latest answer; None if that was not rated
        self.seen: dict[str, int] = {}  # each puzzle, with the count of answers when it last came
        self._overall, self._offsets = float(START), dict.fromkeys(THEMES, 0.0)
        self._tried, self._right, self._answers = Counter[Theme](), Counter[Theme](), 0
        for attempt in attempts:
            self.add(attempt)

    def add(self, attempt: Attempt) -> None:
        theme, is_first, self.change = attempt.theme, attempt.puzzle not in self.seen, None
        self._answers += 1
        self.seen[attempt.puzzle] = self._answers
        if not (attempt.is_rated and is_first):
            return
        surprise = attempt.is_right - chance(self.of(theme), attempt.difficulty)
        step = max(_STEP / (self.rated + _START_COUNTS_AS), _LEAST_STEP)
        theme_step = max(_STEP / (self._tried[theme] + _THEME_START_COUNTS_AS), _LEAST_THEME_STEP)
        self._overall += step * surprise
        # The offsets sum to 0, so the overall rating is the themes' mean. An answer after the flop
        # moves only those themes, as it says nothing of how the player does before it.
        among = POSTFLOP_THEMES if theme in POSTFLOP_THEMES else THEMES
        for each in among:
            self._offsets[each] += theme_step * surprise * ((each == theme) - 1 / len(among))
        self._tried[theme] += 1
        self._right[theme] += attempt.is_right
        self.change = round(self._overall) - self.overall
        self.history.append(round(self._overall))

    @property
    def overall(self) -> int:
        return self.history[-1]

    @property
    def news(self) -> str:
        if self.change is None:
            return "This answer is not rated."
        return f"Your rating is now {self.overall} ({self.change:+})."

    @property
    def rated(self) -> int:
        return len(self.history) - 1

    def of(self, theme: Theme) -> float:
        return self._overall + self._offsets[theme]

    @property
    def themes(self) -> list[ThemeRating]:
        """The themes that have a rated answer."""
        return [
            ThemeRating(name, round(self.of(name)), self._tried[name], self._right[name])
            for name in THEMES
            if self._tried[name]
        ]

    @property
    def weakest(self) -> Theme | None:
        """The lowest-rated theme that has a miss, once there are enough answers to tell."""
        missed = [theme for theme in THEMES if self._right[theme] < self._tried[theme]]
        return min(missed, key=self.of, default=None) if self.rated >= _FEWEST_TO_JUDGE else None


def puzzle_attempts(store: Store) -> list[Attempt]:
    """The first attempts at puzzles, oldest first."""
    keys = (f"json_extract(question, '$.{key}')" for key in ("puzzle", "theme", "difficulty"))
    rows = store.database.rows(
        f"SELECT {', '.join(keys)}, grade = 'correct', mode = :rated AND NOT is_hinted "
        f"FROM {PUZZLE_ANSWERS} AND answers.kind IN ('puzzle', 'preflop-puzzle') "
        "ORDER BY answers.rowid",
        rated=RATED,
    )
    return [Attempt._make(row) for row in rows]


def rush_best(store: Store, mode: str = RUSH) -> int:
    """The most puzzles solved in one rush."""
    scores = (
        f"SELECT sum(grade = 'correct') FROM {PUZZLE_ANSWERS} AND mode = :mode "
        "GROUP BY coalesce(part_of, drills.id)"
    )
    return max((score for (score,) in store.database.rows(scores, mode=mode)), default=0)
