"""`akq today`."""

from __future__ import annotations

import click

from trainer.features.today.entry import Today
from trainer.lines.output import json_option
from trainer.lines.shared import open_app, plain_option, play_by_line


@click.command("today")
@click.option("--seed", type=int, help="Fixes the puzzles and the cards, given the same history.")
@plain_option
@json_option
def today_command(seed: int | None, plain: bool, as_json: bool) -> None:
    """Play the day's practice: mistakes that are due, some puzzles, and a match."""
    if plain or as_json:
        from trainer.features.today.source import TodaySource

        play_by_line(lambda context, report: TodaySource(context, seed, report), as_json)
    else:
        open_app("akq today", Today(seed))
