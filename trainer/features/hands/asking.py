"""Asking at the command line who the player is."""

from __future__ import annotations

import sys

import click

from solver.errors import printable
from trainer.features.hands.question import Question
from trainer.features.hands.store import HandStore
from trainer.records.wording import count

_MOST_LISTED = 20


def ask_who(question: Question, store: HandStore, may_ask: bool) -> None:
    """Ask in a terminal. For any hands that are still nobody's, say to give `--player`."""
    if question.hands and may_ask and _has_terminal():
        _ask(question, store)
    if question.hands:
        click.echo(question.advice, err=True)


def _has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _ask(question: Question, store: HandStore) -> None:
    names = question.names
    listed = {str(number): name for number, name in enumerate([*names][:_MOST_LISTED], 1)}
    click.echo(question.lead)
    for number, name in listed.items():
        click.echo(f"{number:>4}  {name} ({count(names[name], 'hand')})")
    prompt = "Your number or name, or Enter if you only watched"
    while typed := click.prompt(prompt, "", show_default=False).strip():
        if question.answer(store, listed.get(typed, typed)):
            return
        click.echo(f"Nobody in them is called {printable(typed)}.")
