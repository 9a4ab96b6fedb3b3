"""A discovery in the line modes, where each setting that is typed is tried and answered."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from click import echo

from solver.errors import InputError
from trainer.drill.source import Source
from trainer.features.discoveries.dial import Dial
from trainer.features.discoveries.discovery import dials_of, is_due, mark_done
from trainer.lines.line_by_line import next_input
from trainer.lines.output import print_json, showing_progress
from trainer.lines.plain_presenter import StoppedError

_SKIP, _QUIT = "skip", ("q", "quit", "exit")


def discover_by_line(source: Source, as_json: bool, is_wanted: bool | None) -> None:
    """Play the discovery of the source's step. Unless it is asked for, only a person gets it.

    A program that types its answers in advance would lose them to the discovery's questions.
    """
    context, topic = source.context, source.topic
    if topic is None or not is_due(context.folders.data, topic.name, is_wanted):
        return
    if not is_wanted and (as_json or not (sys.stdin and sys.stdin.isatty())):
        if not as_json:
            echo("To find this step's idea for yourself first, add --discover.")
        return
    with showing_progress() as report:
        dials = dials_of(topic.name, context, report)
    _play(dials, as_json)
    mark_done(context.folders.data, topic.name)


def _play(dials: Sequence[Dial], as_json: bool) -> None:
    """Ask each question until it is found or the player skips. Quitting raises `StoppedError`."""
    if not as_json:
        echo(f"First, find it out. Nothing here is scored, and {_SKIP} goes on to the lesson.")
    for number, dial in enumerate(dials, 1):
        is_found = False
        _ask(dial, number, len(dials), as_json)
        while not is_found:
            if (typed := next_input().lower()) == _SKIP:
                return
            if typed in _QUIT:
                raise StoppedError
            is_found = _try(dial, typed, as_json)
            if as_json and not is_found:  # A program then answers each question event once.
                _ask(dial, number, len(dials), as_json)


def _ask(dial: Dial, number: int, of: int, as_json: bool) -> None:
    if as_json:
        settings = [each.setting for each in dial.readings]
        keys = {"text": dial.ask, "board": dial.board, "moves": dial.moves, "settings": settings}
        print_json({"event": "discovery", "number": number, "of": of, **keys})
        return
    board = f" The board is {' '.join(dial.board)}." if dial.board else ""
    echo(f"\nQuestion {number} of {of}.{board} {dial.ask}\n{dial.how_to}")


def _try(dial: Dial, typed: str, as_json: bool) -> bool:
    """Tell what a setting does, and return whether it is the one to find."""
    try:
        at = dial.read(typed)
    except InputError as error:
        if as_json:
            print_json({"event": "error", "message": str(error)})
        else:
            echo(f"Not tried: {error}.")
        return False
    reading, is_found = dial.readings[at], at in dial.answers
    if as_json:
        bars = {bar.name: bar.amount for bar in reading.bars}
        keys = {"measure": dial.measure, "picture": dial.picture, "bars": bars}
        more = {"found": is_found, "coach": dial.reply(at)}
        print_json({"event": "reading", **reading._asdict(), **keys, **more})
    else:
        bars_told = "; ".join(f"{bar.name}, {bar.text}" for bar in reading.bars)
        echo(f"{reading.says}\n{dial.picture}: {bars_told.replace('×', 'times')}.")
        echo(dial.reply(at))
    return is_found
