"""What the commands share: their arguments, the deck, the store and the app."""

from __future__ import annotations

import sys
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

import click

from solver.errors import InputError
from trainer.decks.catalogue import load_deck
from trainer.decks.deck import Deck
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.folders import Folders
from trainer.lines.output import warn
from trainer.store.store import Store

if TYPE_CHECKING:
    from trainer.ui.destinations import Destination

AnyTopic = TypeVar("AnyTopic", bound=Topic)

deck_argument = click.argument("deck_name", metavar="DECK")
plain_option = click.option(
    "--plain", is_flag=True, help="Line by line, for screen readers and pipes."
)


def deck_named(reference: str) -> Deck:
    return warned(load_deck(reference, Folders.from_environment().decks))


def warned(topic: AnyTopic) -> AnyTopic:
    for warning in topic.warnings:
        warn(warning)
    return topic


def open_context() -> Context:
    folders = Folders.from_environment()
    store = click.get_current_context().with_resource(closing(Store(folders.data)))
    store.listen(warn)
    return Context(folders, store, warn=warn)


def open_app(command: str, opening: Destination | None, flag: str = " --plain") -> None:
    """`command`, with `flag`, is the one to suggest where there is no terminal."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise InputError(f"the full-screen trainer needs a terminal; try `{command}{flag}`")
    from trainer.app.launch import run_app

    run_app(opening)
