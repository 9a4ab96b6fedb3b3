"""`akq stats`."""

from __future__ import annotations

import click

from trainer import wording
from trainer.cli.output import print_json, print_table
from trainer.records import GRADES
from trainer.store import Store
from trainer.tally import Tally, by_deck, total


def print_stats(store: Store, as_json: bool) -> None:
    drills, retries = store.tallies(), store.retry_count()
    decks = by_deck(drills)
    if as_json:
        per_deck = [
            {"name": name, "title": played[-1].title, "drills": len(played)} | _keys(total(played))
            for name, played in decks.items()
        ]
        overall = {"drills": len(drills), "retries": retries, "decks": per_deck}
        print_json(_keys(total(drills)) | overall)
    elif not drills:
        click.echo("No hands played yet. Type `akq` to start.")
    else:
        print_table(
            [
                ("Deck", "Drills", "Hands", "Decisions", "Correct", "EV lost"),
                *(_row(name, len(played), total(played)) for name, played in decks.items()),
                _row("All", len(drills), total(drills)),
            ],
            "<>>>>>",
        )
        click.echo("\nEV lost is in starting pots per 100 hands, on first attempts.")
        if retries:
            click.echo(f"Retries, which are not counted above: {retries:,}.")


def _keys(tally: Tally) -> dict[str, object]:
    return {
        "hands": tally.hands,
        "decisions": tally.decisions,
        "grades": {grade: tally.grades.get(grade, 0) for grade in GRADES},
        "pots_lost": tally.pots_lost,
        "pots_lost_per_100": tally.pots_per_100,
    }


def _row(name: str, drills: int, tally: Tally) -> tuple[str, ...]:
    accuracy = "-" if tally.accuracy is None else wording.share(tally.accuracy)
    lost = "-" if tally.pots_per_100 is None else f"{tally.pots_per_100:.2f}"
    return name, f"{drills:,}", f"{tally.hands:,}", f"{tally.decisions:,}", accuracy, lost
