"""`akq review`."""

from __future__ import annotations

import click

from trainer.features.review.entry import Mistakes
from trainer.lines.output import json_option
from trainer.lines.shared import (
    open_app,
    open_context,
    plain_option,
)


@click.command()
@click.option("--last", is_flag=True, help="The mistakes of the last drill, due or not.")
@click.option("--all", "everything", is_flag=True, help="The costliest mistakes, due or not.")
@plain_option
@json_option
def review(last: bool, everything: bool, plain: bool, as_json: bool) -> None:
    """Retry the mistakes that are due, costliest first."""
    context = open_context()
    drills = context.store.stats.tallies() if last else []
    drill_id, only_due = drills[-1].id if drills else None, not (last or everything)
    mistakes = context.store.mistakes(drill_id)
    asked = context.store.due(context.clock()) if only_due else mistakes
    if not mistakes and not as_json:
        click.echo("No mistakes to review.")
    elif plain and not (asked or as_json):
        click.echo("Nothing is due. `akq review --all --plain` has the earlier mistakes.")
    elif plain or as_json:
        from trainer.features.review.source import ReviewSource
        from trainer.lines import line_by_line

        line_by_line.run(ReviewSource(asked, context), as_json)
    else:
        open_app("akq review", Mistakes(drill_id, asks_due=only_due))
