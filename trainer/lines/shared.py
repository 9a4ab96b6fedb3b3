"""How a command gets its deck and its store, and starts a drill or the app."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from solver.errors import InputError
from solver.progress import Report
from trainer.decks.catalogue import load_any_deck
from trainer.decks.deck import Deck
from trainer.decks.preflop import PreflopDeck
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.folders import Folders
from trainer.lines.output import showing_progress, warn
from trainer.store.store import Store

if TYPE_CHECKING:
    from trainer.drill.source import Source

AnyTopic = TypeVar("AnyTopic", bound=Topic)

deck_argument = click.argument("deck_name", metavar="DECK")
plain_option = click.option(
    "--plain", is_flag=True, help="Line by line, for screen readers and pipes."
)


def deck_named(reference: str) -> Deck | PreflopDeck:
    return warned(load_any_deck(reference, Folders.from_environment().decks))


def warned(topic: AnyTopic) -> AnyTopic:
    for warning in topic.warnings:
        warn(warning)
    return topic


def open_context() -> Context:
    folders = Folders.from_environment()
    store = click.get_current_context().with_resource(closing(Store(folders.data)))
    store.database.listen(warn)
    return Context(folders, store, warn=warn)


def open_app(command: str, destination: object, flag: str = " --plain") -> None:
    """Open the full-screen app there. With no terminal, suggest `command` with `flag` instead."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise InputError(f"the full-screen trainer needs a terminal; try `{command}{flag}`")
    click.get_current_context().obj(destination)  # `trainer.cli` put the app's launcher there.


def play_by_line(
    make: Callable[[Context, Report], Source],
    as_json: bool,
    asks_guess: bool = False,
    preface: Callable[[Source], None] | None = None,
) -> None:
    """Make a source while showing its progress, and then play it line by line."""
    from trainer.lines import line_by_line  # It needs numpy, which Home opens without.

    with showing_progress() as report:
        source = make(open_context(), report)
    line_by_line.run(source, as_json, asks_guess, preface)


def write_new(path: Path, content: bytes, makes_folder: bool) -> None:
    try:
        if makes_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError("is already there, and was left as it is", file=path) from None
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=path) from None
