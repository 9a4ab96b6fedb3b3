"""`akq opponents`."""

from __future__ import annotations

import click

from trainer.features.ladder.entry import Match
from trainer.features.ladder.opponents import ladder, opponent_named
from trainer.features.ladder.stats import finished_matches
from trainer.lines.output import json_option, print_json, print_table
from trainer.lines.shared import (
    open_app,
    open_context,
    plain_option,
    play_by_line,
)


@click.command("opponents")
@click.argument("name", required=False)
@click.option("--seed", type=int, help="Fixes the hands, and the villain's cards.")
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
    match = Match(opponent_named(name), seed)
    if plain or as_json:
        play_by_line(match.source, as_json, asks_guess=guess or not as_json)
        if not as_json:
            click.echo(f"For a rematch with new hands: akq opponents {match.opponent.name} --plain")
    else:
        open_app(f"akq opponents {match.opponent.name}", match)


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
