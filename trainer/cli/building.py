"""`akq build`."""

from __future__ import annotations

from typing import Any

import click

from solver.errors import located
from trainer.decks.deck import Deck
from trainer.decks.preflop import PreflopDeck
from trainer.features.builds.entry import Build
from trainer.features.preflop.entry import BuildRange
from trainer.folders import Folders
from trainer.lines.output import json_option, print_json, showing_progress, warn
from trainer.lines.shared import (
    deck_argument,
    deck_named,
    open_app,
    plain_option,
    play_by_line,
)


@click.command("build")
@deck_argument
@click.option(
    "--line",
    metavar="LINE",
    help='The actions before it, such as "x b50".  [default: the first choice that matters]',
)
@click.option(
    "--play",
    metavar="TEXT",
    help='Grade this strategy and save nothing, such as "A = b50; Q = b50:1/4".',
)
@plain_option
@json_option
def build_command(
    deck_name: str, line: str | None, play: str | None, plain: bool, as_json: bool
) -> None:
    """Say what every hand does at one decision, and see what a perfect opponent wins from it."""
    deck = deck_named(deck_name)
    build = BuildRange(deck, line) if isinstance(deck, PreflopDeck) else Build(deck, line)
    if play is not None:
        _grade_and_print(deck, line, play, as_json)
    elif plain or as_json:
        play_by_line(build.source, as_json)
    else:
        open_app(f"akq build {deck_name}", build)


def _grade_and_print(deck: Deck | PreflopDeck, line: str | None, play: str, as_json: bool) -> None:
    from trainer.features.builds.source import build_at
    from trainer.features.preflop.build import range_at
    from trainer.features.preflop.spot import load_solved
    from trainer.grading.grader import load_grader

    cache = Folders.from_environment().cache
    with showing_progress() as report:
        problem: Any = (
            range_at(load_solved(deck, cache, report, warn), line)
            if isinstance(deck, PreflopDeck)
            else build_at(load_grader(deck, cache, report, warn), line, report)
        )
    with located(key="--play"):
        answer = problem.read(play)
    problem.prepare(answer)
    verdict = problem.mark(answer)
    if as_json:
        where = {key: problem.facts[key] for key in ("seat", "line")}
        print_json(where | problem.verdict_facts(verdict))
    else:
        click.echo("\n".join([problem.situation, *problem.told(verdict, in_full=True)]))
