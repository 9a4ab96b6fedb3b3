"""`akq opponents`."""

from __future__ import annotations

import click

from solver.errors import InputError
from trainer.features.ladder.entry import Match, Run
from trainer.features.ladder.opponents import finished_matches, ladder, opponent_named
from trainer.features.ladder.run.rules import NAME, best_run
from trainer.lines.output import json_option, print_json, print_table
from trainer.lines.shared import (
    open_app,
    open_context,
    plain_option,
    play_by_line,
)
from trainer.records.wording import count


@click.command("opponents")
@click.argument("name", required=False)
@click.option("--seed", type=int, help="Fixes the hands, and the villain's cards.")
@click.option("--guess", is_flag=True, help="With --json: ask who the mystery villain was.")
@click.option("--best-run", "only_best", is_flag=True, help="Print your best run's points.")
@plain_option
@json_option
def opponents_command(
    name: str | None, seed: int | None, guess: bool, only_best: bool, plain: bool, as_json: bool
) -> None:
    """List the opponents with your medals, or play the one named. `run` is the endless run."""
    if only_best and name is not None:
        raise InputError("--best-run plays nothing, so it takes no name")
    if only_best:
        _print_best_run(as_json)
    elif name is None:
        _print_ladder(as_json)
    elif name.strip().lower() == NAME:
        _play(Run(seed), NAME, "For a new run", plain, as_json, asks_guess=False)
    else:
        match, again = Match(opponent_named(name), seed), "For a rematch with new hands"
        _play(match, match.opponent.name, again, plain, as_json, guess or not as_json)


def _play(
    played: Match | Run, name: str, again: str, plain: bool, as_json: bool, asks_guess: bool
) -> None:
    if not (plain or as_json):
        open_app(f"akq opponents {name}", played)
        return
    play_by_line(played.source, as_json, asks_guess)
    if not as_json:
        click.echo(f"{again}: akq opponents {name} --plain")


def _print_best_run(as_json: bool) -> None:
    best = best_run(open_context().store)
    if as_json:
        print_json({"best": best})
    else:
        click.echo(
            "You have no run yet." if best is None else f"Your best run is {count(best, 'point')}."
        )


def _print_ladder(as_json: bool) -> None:
    matches = finished_matches(open_context().store)
    bests = {opponent: opponent.best(matches) for opponent in ladder().values()}
    if as_json:
        print_json(
            [
                {
                    key: getattr(opponent, key)
                    for key in ("name", "villain", "deck", "plays", "marks")
                }
                | {"hands": opponent.length, "matches": len(opponent.among(matches))}
                | {"score": best, "medal": opponent.medal(best)}
                for opponent, best in bests.items()
            ]
        )
        return
    rows = [
        (
            opponent.name,
            opponent.habit,
            opponent.medal(best) or "-",
            "-" if best is None else opponent.brief(best),
        )
        for opponent, best in bests.items()
    ]
    print_table([("Name", "How it plays", "Medal", "Best match"), *rows], "<<<<")
    click.echo("\nA flawed villain's medal goes by your score, out of 100, for using its flaw.")
    click.echo("The shark's goes by what it won, in per cent of the pot a hand.")
    click.echo("To play a match: akq opponents NAME")
    click.echo(f"For the endless run of made-up villains: akq opponents {NAME}")
