"""Leaks over all the drills that have been played of a game."""

from __future__ import annotations

from solver.progress import Report, quiet
from trainer.decks import Deck
from trainer.folders import Folders
from trainer.leaks.report import leak_report
from trainer.records import LeakReport, Sighting
from trainer.solutions import load_equilibrium


def leaks_over(
    sightings: list[Sighting], deck: Deck, folders: Folders, report: Report = quiet
) -> LeakReport:
    if not sightings:
        return LeakReport(0, (), 0.0, deck.game.rules.pot, is_enough=False)
    return leak_report(sightings, load_equilibrium(deck, folders.cache, report), deck.game.deal)
