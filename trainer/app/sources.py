"""From a deck or a quiz to the source that deals it."""

from __future__ import annotations

from solver.progress import Report, quiet
from trainer.decks.catalogue import course, load_deck, load_topic
from trainer.decks.deck import Deck
from trainer.decks.holdem import Holdem
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.drill.course import next_step
from trainer.drill.deck_source import DeckSource
from trainer.drill.options import Options
from trainer.drill.source import Source
from trainer.features.course.opening import OpeningSource
from trainer.features.course.source import StepSource
from trainer.features.course.steps import OPENING, step_named, steps
from trainer.features.holdem.source import HoldemSource
from trainer.features.quizzes.source import QuizSource


def source_for(topic: Topic, options: Options, context: Context, report: Report = quiet) -> Source:
    """It may have to solve a deck."""
    if isinstance(topic, Deck):
        return DeckSource(topic, options, context, report)
    if isinstance(topic, Holdem):
        return HoldemSource(options, context)
    return QuizSource(topic, options, context)


def step_source(
    name: str | None, context: Context, seed: int | None = None, report: Report = quiet
) -> Source:
    """Of that step of the course, or of the first that is not passed."""
    name = step_named(name) if name else next_step(course(), context.store.stats.tallies()).name
    if name == OPENING:
        return OpeningSource(context, report)
    if steps()[name].tests:
        return StepSource(load_deck(name), context, seed, report)
    return QuizSource(load_topic(name), Options(seed=seed), context)
