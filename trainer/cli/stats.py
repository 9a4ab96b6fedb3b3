"""`akq stats`."""

from __future__ import annotations

import click

from trainer import wording
from trainer.cli.json_voice import leak_keys
from trainer.cli.output import print_json, print_table, showing_progress
from trainer.history import leaks_over
from trainer.plan import World
from trainer.records import GRADES, LeakReport
from trainer.review import deck_of
from trainer.tally import DrillTally, Tally, by_game, total


def print_stats(world: World, as_json: bool) -> None:
    drills, retries = world.store.tallies(), world.store.retry_count()
    games = [(played, _leaks(played[-1], world)) for played in by_game(drills).values()]
    if as_json:
        decks = [_deck_keys(played, leaks, world) for played, leaks in games]
        overall = {"drills": len(drills), "retries": retries, "decks": decks}
        print_json(_keys(total(drills)) | overall)
        return
    if not drills:
        click.echo("No hands played yet. Type `akq` to start.")
        return
    rows = [(*_row(played[-1].deck, played), wording.leak_score(leaks)) for played, leaks in games]
    heading = ("Deck", "Drills", "Hands", "Decisions", "Correct", "EV lost", "Leak")
    print_table([heading, *rows, (*_row("All", drills), "")], "<>>>>>>")
    click.echo("\nBoth scores are shares of the pot a hand, on first attempts; ? is too few hands.")
    if retries:
        click.echo(f"Retries, which are not counted above: {retries:,}.")
    for played, leaks in games:
        if leaks.leaks:
            click.echo("\n".join([f"\nLeaks in {played[-1].title}:", *wording.leak_lines(leaks)]))


def _leaks(drill: DrillTally, world: World) -> LeakReport:
    deck, sightings = deck_of(world.store.drill(drill.id)), world.store.sightings(drill.game_hash)
    with showing_progress() as report:
        return leaks_over(sightings, deck, world.folders, report)


def _deck_keys(played: list[DrillTally], leaks: LeakReport, world: World) -> dict[str, object]:
    last, results = played[-1], world.store.results(played[-1].game_hash)
    return {
        "name": last.deck,
        "title": last.title,
        "drills": len(played),
        **_keys(total(played)),
        **leak_keys(leaks),
        "won": sum(won for won, _ in results),
        "expected": sum(expected for _, expected in results),
    }


def _keys(tally: Tally) -> dict[str, object]:
    return {
        "hands": tally.hands,
        "decisions": tally.decisions,
        "grades": {grade: tally.grades.get(grade, 0) for grade in GRADES},
        "pots_lost": tally.pots_lost,
        "pots_lost_per_100": tally.pots_per_100,
    }


def _row(name: str, drills: list[DrillTally]) -> tuple[str, ...]:
    tally = total(drills)
    accuracy = "-" if tally.accuracy is None else wording.share(tally.accuracy)
    lost = "-" if tally.pots_per_100 is None else f"{tally.pots_per_100:.2f}%"
    return name, f"{len(drills):,}", f"{tally.hands:,}", f"{tally.decisions:,}", accuracy, lost
