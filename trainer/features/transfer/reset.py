"""`akq reset`: a fresh start, with the old progress kept."""

from __future__ import annotations

import click

from trainer.features.hands.store import HandStore
from trainer.lines.output import json_option, print_json
from trainer.lines.shared import open_context
from trainer.records.wording import count


@click.command("reset")
@json_option
def reset_command(as_json: bool) -> None:
    """Start afresh, keeping a copy of your progress.

    Your decks and ranges stay as they are.
    """
    store = open_context().store
    answers, hands = len(store.answer_ids()), HandStore(store).count()
    kept = store.reset()  # It asks for no confirmation, since nothing is deleted.
    if as_json:
        print_json({"copy": kept and str(kept), "answers": answers, "own_hands": hands})
    elif kept:
        held = count(answers, "answer") + (f" and {hands:,} of your own hands" if hands else "")
        click.echo(f"Your progress starts afresh. The old progress, with {held}, is kept as {kept}")
        click.echo(f"To go back, quit akq and copy that file into {kept.parent.parent}")
    else:
        click.echo("There is no progress to reset.")
