"""`akq explore`."""

from __future__ import annotations

import click

from trainer.lines.shared import (
    deck_argument,
    deck_named,
    open_app,
)
from trainer.ui.destinations import Explore


@click.command()
@deck_argument
def explore(deck_name: str) -> None:
    """Walk a deck's solution, and try other frequencies."""
    deck = deck_named(deck_name)
    open_app(f"akq solve {deck_name}", Explore(deck), flag="")
