"""`akq stats`."""

from __future__ import annotations

import click

from trainer.lines.output import json_option
from trainer.lines.shared import open_context


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show your progress."""
    from trainer.features.progress.printing import print_stats

    context = open_context()
    context.store.database.check()
    print_stats(context, as_json)
