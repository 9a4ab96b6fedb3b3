"""`akq puzzles`."""

from __future__ import annotations

from contextlib import closing
from functools import partial

import click

from trainer.decks.deck import MOST_HANDS
from trainer.features.puzzles.records import THEMES, theme_named
from trainer.lines.output import json_option
from trainer.lines.shared import open_app, open_context, plain_option


@click.command("puzzles")
@click.option(
    "--hands", type=click.IntRange(1, MOST_HANDS), help="How many.  [default: until you stop]"
)
@click.option("--theme", metavar="NAME", help=f"Only one of: {', '.join(THEMES)}.")
@click.option("--seed", type=int, help="Fixes the puzzles, given the same history and answers.")
@click.option("--rush", is_flag=True, help="Three minutes or three misses, harder as it goes.")
@plain_option
@json_option
def puzzles_command(
    hands: int | None, theme: str | None, seed: int | None, rush: bool, plain: bool, as_json: bool
) -> None:
    """Solve rated puzzles: one decision each, with both ranges in view."""
    theme = None if theme is None else theme_named(theme)
    if not (plain or as_json):
        from trainer.features.puzzles.entry import Puzzles

        open_app("akq puzzles" + " --rush" * rush, Puzzles(theme, hands, seed, rush))
        return
    from trainer.features.puzzles.rush import RushSource
    from trainer.features.puzzles.source import PuzzleSource
    from trainer.lines import line_by_line

    context = open_context()
    make = partial(RushSource, is_timed=False) if rush else PuzzleSource
    with closing(make(context, hands, theme, seed)) as source:
        line_by_line.run(source, as_json)
