"""Which puzzles a player is ready for: those of the steps of the course that they have reached."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from trainer.decks.catalogue import steps
from trainer.decks.preflop import BUILT_IN as PREFLOP
from trainer.decks.quizzes import quizzes
from trainer.features.puzzles.records import THEMES, Attempt, Theme

# The deck that first teaches each theme, and each kind of game.
_TAUGHT_BY: dict[Theme, str] = {
    "bluffing": "clairvoyance",
    "bluff-catching": "clairvoyance",
    "value sizing": "akq",
    "raising": "akqjt9-raises",
    "thin value": "thirteen",
    "exploiting": "exploit",
    "blockers": "river-catch",
}
MANY_CARDS, RAISES, HOLDEM, CARDS_TO_COME = "akqjt9", "akqjt9-raises", "river-akqjt9", "turn-draw"
_STEPS_A_MISS_COSTS = 2  # Guessing is right half the time, and so gets nowhere.


def step_of(deck: str) -> int:
    return steps()[deck].step


def step_teaching(theme: Theme) -> int:
    return step_of(_TAUGHT_BY[theme])


def themes_at(step: int) -> list[Theme]:
    return [theme for theme in THEMES if step_teaching(theme) <= step]


def step_reached(passed: Collection[str], attempts: Iterable[Attempt]) -> int:
    """The step after the furthest deck passed or, if later, the furthest that puzzles have earned.

    Each right answer earns a step, so a strong player need not take the course.
    """
    decks = (name for name in passed if name in steps() and name not in (*quizzes(), *PREFLOP))
    reached, earned = 1 + max(map(step_of, decks), default=0), 1
    for attempt in attempts:
        earned = earned + 1 if attempt.is_right else max(earned - _STEPS_A_MISS_COSTS, 1)
        reached = max(reached, earned)
    return reached


def what_is_to_come(step: int) -> str:
    if step >= step_of(HOLDEM):
        return ""
    return "Hold'em puzzles come as you pass steps of the course, or keep answering well here."
