"""The source that deals each kind of topic."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solver.progress import Report, quiet
from trainer.decks.deck import Deck
from trainer.decks.holdem import PREFLOP, FullTable, Holdem
from trainer.decks.preflop import PreflopDeck
from trainer.decks.topic import Topic
from trainer.drill.context import Context, Options

if TYPE_CHECKING:
    from trainer.drill.source import Source


def source_for(topic: Topic, options: Options, context: Context, report: Report = quiet) -> Source:
    """This may have to solve a deck. The imports wait until now, so Home opens without numpy."""
    from trainer.drill.deck_source import DeckSource
    from trainer.features.holdem.source import HoldemSource
    from trainer.features.preflop.source import PreflopSource
    from trainer.features.quizzes.source import QuizSource
    from trainer.features.table.source import TableSource

    if isinstance(topic, Deck):
        return DeckSource(topic, options, context, report)
    if isinstance(topic, PreflopDeck):
        return PreflopSource(topic, options, context, report)
    if isinstance(topic, FullTable) or options.street == PREFLOP:
        return TableSource(options, context, report)
    if isinstance(topic, Holdem):
        return HoldemSource(options, context)
    return QuizSource(topic, options, context)
