"""`akq review`."""

from __future__ import annotations

import click

from trainer.decks.deck import MOST_HANDS
from trainer.features.review.entry import Mistakes
from trainer.features.review.sitting import SITTING
from trainer.lines.output import json_option
from trainer.lines.shared import open_app, open_context, plain_option


@click.command()
@click.option("--last", is_flag=True, help="The mistakes of the last drill, due or not.")
@click.option("--all", "everything", is_flag=True, help="The costliest mistakes, due or not.")
@click.option(
    "--hands",
    type=click.IntRange(1, MOST_HANDS),
    default=SITTING,
    show_default=True,
    help="The most mistakes to retry.",
)
@plain_option
@json_option
def review(last: bool, everything: bool, hands: int, plain: bool, as_json: bool) -> None:
    """Retry the mistakes that are due, costliest first. One that you miss comes back."""
    context = open_context()
    drills = context.store.stats.tallies() if last else []
    drill_id, only_due = drills[-1].id if drills else None, not (last or everything)
    mistakes = context.store.mistakes(drill_id)
    waiting = sorted(mistakes, key=lambda each: each.put_right)
    asked = context.store.due(context.clock(), hands) if only_due else waiting[:hands]
    if not mistakes and not as_json:
        click.echo("No mistakes to review.")
    elif plain and not (asked or as_json):
        click.echo("Nothing is due. `akq review --all --plain` has the earlier mistakes.")
    elif plain or as_json:
        from trainer.features.review.source import ReviewSource
        from trainer.lines import line_by_line

        line_by_line.run(ReviewSource(asked, context), as_json)
    else:
        open_app("akq review", Mistakes(drill_id, asks_due=only_due, sitting=hands))
