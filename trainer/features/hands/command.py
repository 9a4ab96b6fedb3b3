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
@click.option(
    "--grade", "wanted", metavar="ID|all", help="Grade that hand, or all, largest pot first."
)
@click.option(
    "--minutes",
    type=click.FloatRange(min=0),
    metavar="N",
    help="With --grade all: stop after this long. The next run goes on from there.",
)
@click.option("--my-range", metavar="RANGE", help="With --grade ID: a range's name, or its text.")
@click.option("--villain-range", metavar="RANGE", help="The same for the opponent.")
@click.option("--again", is_flag=True, help="With --grade: use the named ranges as they are now.")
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
    minutes: float | None,
    my_range: str | None,
    villain_range: str | None,
    again: bool,
    players: tuple[str, ...],
    plain: bool,
    as_json: bool,
) -> None:
    """Read and grade your own hands, from PokerStars, GGPoker or a room like them.

    A PATH is a hand-history file, a folder, a zip archive, or - for standard input. With none,
    it takes the hands that are already saved.
    """
    number = None if wanted is None else wanted.strip().removeprefix("#").upper()
    if minutes is not None and (number is None or math.isnan(minutes)):
        raise InputError("--minutes takes a number, and goes with --grade all")
    if players and not paths:
        raise InputError("--player goes with a PATH, since names are not saved")
    if again and number is None:
        raise InputError("--again goes with --grade")
    if (my_range, villain_range) != (None, None) and number in (None, _ALL):
        raise InputError("a range is for one hand, so give its number with --grade ID")
    from trainer.features.hands.printing import Run

    run = Run(open_context(), paths, as_json, players)
    if number is None:
        run.list_hands()
    elif number == _ALL:
        run.grade_all(math.inf if minutes is None else minutes, again)
    else:
        run.grade_one(number, my_range, villain_range, again)
