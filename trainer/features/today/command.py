"""`akq today` and `akq opponents`."""

from __future__ import annotations

import click

from trainer.features.ladder.rungs import ladder, rung_named
from trainer.lines.output import json_option, print_json, print_table, showing_progress
from trainer.lines.shared import open_app, open_context, plain_option


@click.command("today")
@click.option("--seed", type=int, help="Fixes the puzzles and the cards, given the same history.")
@plain_option
@json_option
def today_command(seed: int | None, plain: bool, as_json: bool) -> None:
    """Play the day's practice: mistakes that are due, some puzzles, and a match."""
    if plain or as_json:
        from trainer.features.today.source import TodaySource
        from trainer.lines import line_by_line

        with showing_progress() as report:
            source = TodaySource(open_context(), seed, report)
        line_by_line.run(source, as_json)
    else:
        from trainer.ui.destinations import Today

        open_app("akq today", Today(seed))


@click.command("opponents")
@click.argument("name", required=False)
@click.option("--seed", type=int, help="Fixes the order of the hands, and the villain's cards.")
@click.option("--guess", is_flag=True, help="With --json: ask who the mystery villain was.")
@plain_option
@json_option
def opponents_command(
    name: str | None, seed: int | None, guess: bool, plain: bool, as_json: bool
) -> None:
    """List the ladder of opponents with your medals, or play a match against the one named."""
    if name is None:
        _print_ladder(as_json)
        return
    rung = rung_named(name)
    if plain or as_json:
        from trainer.features.ladder.source import MatchSource
        from trainer.lines import line_by_line

        with showing_progress() as report:
            source = MatchSource(rung, open_context(), seed, report)
        line_by_line.run(source, as_json, asks_guess=guess or not as_json)
    else:
        from trainer.ui.destinations import Match

        open_app(f"akq opponents {rung.name}", Match(rung, seed))


def _print_ladder(as_json: bool) -> None:
    matches = open_context().store.stats.matches()
    bests = {rung: rung.best(matches) for rung in ladder().values()}
    if as_json:
        print_json(
            [
                {key: getattr(rung, key) for key in ("name", "villain", "deck", "plays", "marks")}
                | {"hands": rung.length, "matches": len(rung.among(matches))}
                | {"score": best, "medal": rung.medal(best)}
                for rung, best in bests.items()
            ]
        )
        return
    rows = [
        (rung.name, rung.habit, rung.medal(best) or "-", "-" if best is None else rung.brief(best))
        for rung, best in bests.items()
    ]
    print_table([("Name", "How it plays", "Medal", "Best match"), *rows], "<<<<")
    click.echo("\nA flawed villain's medal goes by the share of the profit on offer that you took.")
    click.echo("The shark's goes by what it won, in per cent of the pot a hand.")
    click.echo("To play a match: akq opponents NAME")
