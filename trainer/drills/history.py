"""A study of all the drills that have been played, of one game or of every one."""

from __future__ import annotations

from dataclasses import dataclass

from solver.progress import Report, quiet
from trainer.analysis.leaks.report import leak_report
from trainer.decks.deck import deck_of
from trainer.drills.context import Context
from trainer.records.leaks import LeakReport
from trainer.records.tally import Cost, DrillTally, Score


@dataclass(frozen=True)
class Study:
    concepts: list[Cost]
    habits: list[Cost]
    scores: list[Score]
    slips: list[tuple[str, int]]
    leaks: LeakReport | None  # these two are for one deck only
    results: list[tuple[float, float, float]]


def leaks_over(drill_id: str, context: Context, report: Report = quiet) -> LeakReport | None:
    """Over all the saved hands of that drill's game; None if it was a quiz."""
    if (drill := context.store.drill(drill_id)).kind != "deck":
        return None
    deck = deck_of(drill)
    if not (observations := context.store.stats.observations(deck.game_hash)):
        return LeakReport(0, (), 0.0, deck.game.rules.pot, is_enough=False)
    return leak_report(observations, context.grader(deck, report).equilibrium, deck.game.deal)


def study(like: DrillTally | None, context: Context, report: Report = quiet) -> Study:
    """Of the game of that drill, or of all. It is slow, and any thread may call it."""
    stats, game = context.store.stats, like.game_hash if like else None
    return Study(
        concepts=stats.concepts(game),
        habits=stats.habits(game),
        scores=stats.scores(game),
        slips=stats.slips(game),
        leaks=leaks_over(like.id, context, report) if like else None,
        results=stats.results(game) if game else [],
    )
