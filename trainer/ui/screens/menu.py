"""What Home offers. Each item brings its own row, key and help."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainer.decks.catalogue import course
from trainer.drills.context import Context
from trainer.drills.course import next_step
from trainer.puzzles.rating import CAVEAT, Ratings
from trainer.records.tally import DrillTally, total
from trainer.records.wording import count
from trainer.ui import destinations as to


class Item(NamedTuple):
    key: str
    title: str
    tagline: str
    about: str
    destination: to.Destination | Callable[[], to.Destination]
    # In place of the tagline, unless it is empty. It is worked out after the first frame.
    news: Callable[[Context, Sequence[DrillTally]], str] | None = None


def _course_news(context: Context, drills: Sequence[DrillTally]) -> str:
    step = next_step(course(), drills)
    return f"Step {step.step}, {step.title}: {step.tagline}" if drills else ""


def _puzzle_news(context: Context, drills: Sequence[DrillTally]) -> str:
    ratings = Ratings(context.store.stats.puzzle_attempts())
    advice = f"; the theme to work on is {ratings.weakest}" if ratings.weakest else ""
    return f"Rating {ratings.overall}{advice}" if ratings.rated else ""


def _rush_news(context: Context, drills: Sequence[DrillTally]) -> str:
    best = context.store.stats.rush_best()
    return f"Three minutes or three misses; your best is {best}" if best else ""


def _progress_news(context: Context, drills: Sequence[DrillTally]) -> str:
    tally = total(drills)
    if (lost := tally.pots_per_100) is None:
        return ""
    return f"{count(tally.hands, 'hand')} played; EV lost {lost:.1f}% of the pot a hand"


COURSE = Item(
    "c",
    "Course",
    "From a three-card game to hold'em, one idea a step",
    "Each step is a short lesson, some hands to practise it on, and a test. Nothing is locked: "
    "to take another step, pick it under Decks.",
    to.TakeStep(),
    _course_news,
)
# A line is drawn between the groups.
MENU: list[list[Item]] = [
    [
        COURSE,
    ],
    [
        Item(
            "z",
            "Puzzles",
            "One decision each, at your level, without end",
            "Both ranges are on the screen, and one answer is clearly right. They follow your "
            f"rating, and lean to your weakest theme. {CAVEAT}",
            to.Puzzles(),
            _puzzle_news,
        ),
        Item(
            "u",
            "Rush",
            "Three minutes or three misses, harder as it goes",
            "Solve as many puzzles as you can. The clock runs only while a puzzle is open, and "
            "your rating is not at stake. You can go over the misses afterwards.",
            to.Puzzles(is_rush=True),
            _rush_news,
        ),
    ],
    [
        Item(
            "d",
            "Decks",
            "Any game, in the seat and against the villain you choose",
            "Drill any deck of the course, or one of your own. You can also read its lesson, and "
            "walk through its solution.",
            to.Decks(),
        ),
    ],
    [
        Item(
            "p",
            "Progress",
            "What your mistakes cost, and where",
            "Your results over time, the ideas and habits that cost you most, and the mistakes "
            "of each drill.",
            to.History(),
            _progress_news,
        ),
    ],
]
