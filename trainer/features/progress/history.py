"""Leaks, habits and costs over the saved drills of one deck, or of all decks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from solver.progress import Report, quiet
from trainer.decks.deck import deck_of
from trainer.drill.context import Context
from trainer.grading.leaks.by_street import street_leaks
from trainer.grading.leaks.report import leak_report
from trainer.records.leaks import LeakReport
from trainer.records.tally import PUZZLES, TABLE, Cost, DrillTally, Habit, Score

_WHOLE_HANDS_STUDIED = 1000  # Only the latest, since each of their verdicts has to be read.


@dataclass(frozen=True)
class Study:
    concepts: list[Cost]
    habits: list[Habit]
    scores: list[Score]
    slips: list[tuple[str, int]]
    leaks: LeakReport | None  # This field and the next are filled only for one deck.
    results: list[tuple[float, float, float]]  # actual and expected winnings in pots, and weight


def leaks_over(drill_id: str, context: Context, report: Report = quiet) -> LeakReport | None:
    """Find the leaks in all the saved hands of a drill's game. A quiz gives None."""
    if (drill := context.store.drill(drill_id)).kind != "deck":
        return None
    deck = deck_of(drill)
    if deck.game.deal.has_cards_to_come:
        return _whole_hand_leaks([drill.game_hash], deck.game.rules.pot, context)
    if not (observations := context.store.stats.observations(deck.game_hash)):
        return LeakReport(0, (), 0.0, deck.game.rules.pot, is_enough=False)
    return leak_report(observations, context.grader(deck, report).equilibrium)


def _whole_hand_leaks(games: Sequence[str], pot: float, context: Context) -> LeakReport:
    return street_leaks(context.store.decisions(games, _WHOLE_HANDS_STUDIED), pot)


def leaks_of_deck(
    played: Sequence[DrillTally], context: Context, report: Report = quiet
) -> LeakReport | None:
    """Find the leaks in one deck's drills, which are several games if it draws its pot and bet."""
    return _pooled(_leaks_by_game(played, context, report), played, context)


def study(played: Sequence[DrillTally] | None, context: Context, report: Report = quiet) -> Study:
    """Study one deck's drills, or all drills. This is slow, and any thread may call it."""
    stats = context.store.stats
    games = list({drill.game_hash for drill in played}) if played else None
    reports = _leaks_by_game(played or (), context, report)
    return Study(
        concepts=stats.concepts(games),
        habits=stats.habits(games),
        scores=stats.scores(games),
        slips=stats.slips(games),
        leaks=_pooled(reports, played or (), context),
        results=[
            (won / reports[game].starting_pot, expected / reports[game].starting_pot, weight)
            for game, won, expected, weight in stats.results(list(reports))
        ],
    )


def _leaks_by_game(
    played: Sequence[DrillTally], context: Context, report: Report
) -> dict[str, LeakReport]:
    latest = {drill.game_hash: drill.id for drill in played if drill.deck not in (PUZZLES, TABLE)}
    reports = {game: leaks_over(drill_id, context, report) for game, drill_id in latest.items()}
    return {game: found for game, found in reports.items() if found}


def _pooled(
    reports: dict[str, LeakReport], played: Sequence[DrillTally], context: Context
) -> LeakReport | None:
    """Combine, weighted by hands, the reports of a deck's draws, whose right plays differ."""
    # Each flop at the table is a game of its own, and reading them all would take too long.
    if flops := [each.game_hash for each in played if (each.deck, each.kind) == (TABLE, "deck")]:
        return _whole_hand_leaks(flops, 1.0, context)
    if len(reports) < 2:
        return next(iter(reports.values()), None)
    titles, each = {drill.game_hash: drill.title for drill in played}, reports.values()
    hands, pot = sum(found.hands for found in each), reports[played[-1].game_hash].starting_pot
    if all(found.is_floor for found in each):  # These are whole hands, whose leaks pool over flops.
        return _whole_hand_leaks(list(reports), pot, context)
    pots = sum(found.hands * found.price / found.starting_pot for found in each) / max(hands, 1)
    leaks = [
        (leak.cost / found.starting_pot, replace(leak, text=f"{titles[game]}. {leak.text}"))
        for game, found in reports.items()
        for leak in found.leaks
    ]
    return LeakReport(
        hands,
        tuple(leak for _, leak in sorted(leaks, key=lambda pair: -pair[0])),
        pots * pot,
        pot,
        is_enough=2 * sum(found.hands for found in each if found.is_enough) > hands,
    )
