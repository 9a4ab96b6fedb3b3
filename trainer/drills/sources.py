"""From a deck or a quiz to the source that deals it."""

from __future__ import annotations

from solver.progress import Report, quiet
from trainer.decks.deck import Deck
from trainer.decks.topic import Topic
from trainer.drills.context import Context
from trainer.drills.deck_source import DeckSource
from trainer.drills.options import Options
from trainer.drills.quiz_source import QuizSource
from trainer.drills.source import Source


def source_for(topic: Topic, options: Options, context: Context, report: Report = quiet) -> Source:
    """It may have to solve a deck."""
    if isinstance(topic, Deck):
        return DeckSource(topic, options, context, report)
    return QuizSource(topic, options, context)
