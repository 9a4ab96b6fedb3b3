"""`akq stats`."""

from __future__ import annotations

import click

from trainer.cli.json_presenter import leak_keys
from trainer.cli.output import print_json, print_table, showing_progress
from trainer.drills.context import Context
from trainer.drills.history import leaks_over
from trainer.records import wording
from trainer.records.leaks import LeakReport
from trainer.records.tally import DrillTally, Tally, by_game, total


def print_stats(context: Context, as_json: bool) -> None:
    drills, retries = context.store.stats.tallies(), context.store.stats.retry_count()
    concepts, habits = context.store.stats.concepts(None), context.store.stats.habits(None)
    scores, slips = context.store.stats.scores(None), context.store.stats.slips(None)
    due = context.store.due_count(context.clock())
    games = [(played, _leaks(played[-1], context)) for played in by_game(drills).values()]
    if as_json:
        decks = [_deck_keys(played, leaks, context) for played, leaks in games]
        overall = {"drills": len(drills), "retries": retries, "due": due, "decks": decks}
        overall |= {
            "concepts": [each._asdict() for each in concepts],
            "habits": [each._asdict() for each in habits],
            "questions": sum(each.times for each in scores),
            "scores": [each._asdict() for each in scores],
            "slips": [{"name": name, "times": times} for name, times in slips],
        }
        print_json(_keys(total(drills)) | overall)
        return
    if not drills:
        click.echo("No hands played yet. Type `akq` to start.")
        return
    rows = [
        (*_row(played[-1].deck, played), leaks.score if leaks else "-") for played, leaks in games
    ]
    heading = ("Deck", "Drills", "Hands", "Decisions", "Correct", "EV lost", "Leak")
    print_table([heading, *rows, (*_row("All", drills), "")], "<>>>>>>")
    click.echo("\nBoth scores are shares of the pot a hand, on first attempts; ? is too few hands.")
    if scores:
        click.echo("A question with no EV counts as a decision, but not as a hand or in EV lost.")
    if retries:
        click.echo(f"Retries, which are not counted above: {retries:,}.")
    if due:
        click.echo(f"Due for `akq review`: {wording.count(due, 'card')}.")
    for title, costs in (("Concept", concepts), ("Costliest habits", habits)):
        if costs:
            click.echo()
            lines = [(cost.name, f"{cost.times:,}", f"{cost.pots_lost:.2f}") for cost in costs]
            print_table([(title, "Decisions", "Pots lost"), *lines], "<>>")
    if scores:
        click.echo()
        lines = [
            (name, f"{times:,}", wording.share(right / times)) for name, times, right in scores
        ]
        print_table([("Quiz topic", "Questions", "Correct"), *lines], "<>>")
    if slips:
        click.echo()
        print_table([("Commonest slips", "Times"), *((n, f"{t:,}") for n, t in slips)], "<>")
    for played, leaks in games:
        if leaks and leaks.leaks:
            click.echo("\n".join([f"\nLeaks in {played[-1].title}:", *leaks.lines]))


def _leaks(drill: DrillTally, context: Context) -> LeakReport | None:
    with showing_progress() as report:
        return leaks_over(drill.id, context, report)


def _deck_keys(
    played: list[DrillTally], leaks: LeakReport | None, context: Context
) -> dict[str, object]:
    last, results = played[-1], context.store.stats.results(played[-1].game_hash)
    keys: dict[str, object] = {
        "name": last.deck,
        "kind": last.kind,
        "title": last.title,
        "drills": len(played),
        "passed": any(drill.passed for drill in played),
        **_keys(total(played)),
    }
    if leaks is None:
        unpriced = {} if total(played).hands else {"pots_lost": None}
        return keys | unpriced | leak_keys(None) | {"won": None, "expected": None}
    return keys | {
        **leak_keys(leaks),
        "won": sum(won for won, _, _ in results),
        "expected": sum(expected for _, expected, _ in results),
    }


def _keys(tally: Tally) -> dict[str, object]:
    return {
        "hands": tally.hands,
        "decisions": tally.decisions,
        "grades": tally.grades,
        "pots_lost": tally.pots_lost,
        "pots_lost_per_100": tally.pots_per_100,
    }


def _row(name: str, drills: list[DrillTally]) -> tuple[str, ...]:
    tally = total(drills)
    accuracy = "-" if tally.accuracy is None else wording.share(tally.accuracy)
    lost = "-" if tally.pots_per_100 is None else f"{tally.pots_per_100:.2f}%"
    return name, f"{len(drills):,}", f"{tally.hands:,}", f"{tally.decisions:,}", accuracy, lost
