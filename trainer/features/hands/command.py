"""`akq hands`: its arguments and flags."""

from __future__ import annotations

import math
from pathlib import Path

import click

from solver.errors import InputError
from trainer.lines.output import json_option
from trainer.lines.shared import open_context, plain_option

_ALL = "ALL"


@click.command("hands")
@click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path, readable=False)
)
@click.option("--grade", "wanted", metavar="ID|all", help="Grade that hand, or all of them.")
@click.option(
    "--street",
    type=click.Choice(["preflop"], case_sensitive=False),
    help="With --grade: only the decisions before the flop.",
)
@click.option("--quick", is_flag=True, help="With --grade: stop after the quick first pass.")
@click.option("--list", "lists_all", is_flag=True, help="List every hand, not just the costliest.")
@click.option(
    "--minutes",
    type=click.FloatRange(min=0),
    metavar="N",
    help="With --grade all: stop after this long. The next run goes on from there.",
)
@click.option("--my-range", metavar="RANGE", help="With --grade ID: a range's name, or its text.")
@click.option("--villain-range", metavar="RANGE", help="The same for the opponent.")
@click.option("--again", is_flag=True, help="With --grade: use the ranges as they are now.")
@click.option(
    "--player",
    "players",
    metavar="NAME",
    multiple=True,
    help="Your name at the table, for hands that do not say. Repeat it for other names.",
)
@plain_option
@json_option
def hands_command(
    paths: tuple[Path, ...],
    wanted: str | None,
    street: str | None,
    quick: bool,
    lists_all: bool,
    minutes: float | None,
    my_range: str | None,
    villain_range: str | None,
    again: bool,
    players: tuple[str, ...],
    plain: bool,
    as_json: bool,
) -> None:
    """Read and grade your own hands, from your poker site's hand histories.

    It reads PokerStars, GGPoker and rooms like them, Winamax, 888, WPN (ACR), Ignition (Bovada),
    PokerNow and Open Hand History.

    A PATH is a hand-history file, a folder, a zip archive, or - for standard input. With none,
    it takes the hands that are already saved.
    """
    number = None if wanted is None else wanted.strip().removeprefix("#").upper()
    if minutes is not None and (number is None or math.isnan(minutes)):
        raise InputError("--minutes takes a number, and goes with --grade all")
    if players and not paths:
        raise InputError("--player goes with a PATH, since names are not saved")
    for flag, is_given in (("--again", again), ("--quick", quick), ("--street", street)):
        if is_given and number is None:
            raise InputError(f"{flag} goes with --grade")
    if (my_range, villain_range) != (None, None) and number in (None, _ALL):
        raise InputError("a range is for one hand, so give its number with --grade ID")
    if (my_range, villain_range) != (None, None) and street:
        raise InputError("a range is for the flop, so it does not go with --street preflop")
    from trainer.features.hands.printing import Choices, Run

    run = Run(
        open_context(), paths, players, Choices(as_json, lists_all, again, quick, bool(street))
    )
    if number is None:
        run.list_hands()
    elif number == _ALL:
        run.grade_all(math.inf if minutes is None else minutes)
    else:
        run.grade_one(number, my_range, villain_range)
