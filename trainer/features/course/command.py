"""`akq course`."""

from __future__ import annotations

from functools import partial

import click

from solver.errors import InputError
from trainer.features.course.entry import TakeStep
from trainer.features.course.steps import step_named
from trainer.lines.output import json_option
from trainer.lines.shared import (
    open_app,
    plain_option,
    play_by_line,
)


@click.command("course")
@click.argument("name", metavar="[DECK]", required=False)
@click.option("--seed", type=int, help="Fixes the cards dealt.")
@click.option("--test", is_flag=True, help="Go straight to the tests, which pass the step.")
@click.option(
    "--discover/--no-discover",
    default=None,
    help="Find the step's idea by hand first. By default, only the first time at a terminal.",
)
@plain_option
@json_option
def course_command(
    name: str | None,
    seed: int | None,
    test: bool,
    discover: bool | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Play a deck's step of the course, or the next step. `opening` is five guided hands."""
    if test and discover:
        raise InputError("--test goes straight to the tests, so it cannot go with --discover")
    step = TakeStep(name and step_named(name), seed, test, False if test else discover)
    if plain or as_json:
        from trainer.features.discoveries.by_line import discover_by_line  # It needs numpy.

        preface = partial(discover_by_line, as_json=as_json, is_wanted=step.discovers)
        play_by_line(step.source, as_json, preface=preface)
    else:
        open_app(f"akq course {name or ''}".strip(), step)
