"""What Home offers. Each item brings its own row, key and help."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainer.decks.catalogue import course
from trainer.drill.context import Context
from trainer.drill.course import next_step
from trainer.features.hands.overview import whole_overview
from trainer.features.ladder.rungs import MEDALS, ladder, next_rung
from trainer.features.puzzles.rating import CAVEAT, Ratings
from trainer.features.today import plan as today
from trainer.features.today.streak import streak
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


def _today_news(context: Context, drills: Sequence[DrillTally]) -> str:
    if not drills:
        return ""
    due, days = context.store.due_count(context.clock()), streak(context)
    what = "Done for today" if today.is_done(context) else today.contents(due)
    return what + f"; {days} days in a row" * (days > 1)


def _opponents_news(context: Context, drills: Sequence[DrillTally]) -> str:
    matches, rungs = context.store.stats.matches(), ladder().values()
    medals = Counter(rung.medal(rung.best(matches)) for rung in rungs)
    won = ", ".join(f"{medals[medal]} {medal}" for medal in MEDALS if medals[medal])
    return won and f"{won}; next: {next_rung(matches).full_title}"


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


def _hands_news(context: Context, drills: Sequence[DrillTally]) -> str:
    overview = whole_overview(context.store.real_hands)
    return overview.counts if overview.total else ""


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
        Item(
            "t",
            "Today",
            "Five minutes: your mistakes, some puzzles and a match",
            "About five minutes: the mistakes that are due for another try, a few puzzles at your "
            "level, and a short match against a villain with a flaw.",
            to.Today(),
            _today_news,
        ),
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
        Item(
            "a",
            "Opponents",
            "Find each villain's flaw, and win a medal from it",
            "Short matches against villains who fold, call or bluff too much, a mystery, and a "
            "shark that learns your habits. Medals go by your decisions, not by the cards.",
            to.Opponents(),
            _opponents_news,
        ),
    ],
    [
        Item(
            "w",
            "Hold'em",
            "Whole hands, flop to river, against the solver",
            "Real hands on solved flops, with every decision graded. You can narrow them to a "
            "street, a seat or a kind of pot.",
            to.WholeHands(),
        ),
        Item(
            "d",
            "Decks",
            "Any game, in the seat and against the villain you choose",
            "Drill any deck of the course, or one of your own. You can also read its lesson, and "
            "walk through its solution.",
            to.Decks(),
        ),
        Item(
            "g",
            "Your hands",
            "Grade the hands you really played, and drill the mistakes",
            "Add hand histories from PokerStars or GGPoker. Each pot that was heads-up on the "
            "flop is solved with the sizes that were bet, and your decisions are graded.",
            to.YourHands(),
            _hands_news,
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
