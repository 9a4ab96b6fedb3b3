"""A study of all the drills that have been played, of one game or of every one."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass

from solver.progress import Report, quiet
from trainer.analysis.leaks.report import leak_report
from trainer.decks.deck import Deck
from trainer.decks.solutions import load_equilibrium
from trainer.drills.review import deck_of
from trainer.folders import Folders
from trainer.records.decision import LeakReport
from trainer.records.tally import DrillTally
from trainer.store.stats import Cost, Score
from trainer.store.store import Store


@dataclass(frozen=True)
class Study:
    concepts: list[Cost]
    habits: list[Cost]
    scores: list[Score]
    slips: list[tuple[str, int]]
    leaks: LeakReport | None  # these two are for one deck only
    results: list[tuple[float, float, float]]


def leaks_over(deck: Deck, store: Store, folders: Folders, report: Report = quiet) -> LeakReport:
    if not (observations := store.stats.observations(deck.game_hash)):
        return LeakReport(0, (), 0.0, deck.game.rules.pot, is_enough=False)
    return leak_report(observations, load_equilibrium(deck, folders.cache, report), deck.game.deal)


def study(like: DrillTally | None, folders: Folders, report: Report = quiet) -> Study:
    """Of the game of that drill, or of all. It opens its own store, so any thread may call it."""
    with closing(Store(folders.data)) as store:
        stats, game = store.stats, like.game_hash if like else None
        leaks, results = None, []
        if like and not like.is_quiz:
            leaks = leaks_over(deck_of(store.drill(like.id)), store, folders, report)
            results = stats.results(like.game_hash)
        costs = stats.concepts(game), stats.habits(game)
        return Study(*costs, stats.scores(game), stats.slips(game), leaks, results)
