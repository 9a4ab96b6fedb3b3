"""`akq course`."""

from __future__ import annotations

import click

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
@plain_option
@json_option
def course_command(
    name: str | None, seed: int | None, test: bool, plain: bool, as_json: bool
) -> None:
    """Play a deck's step of the course, or the next step. `opening` is five guided hands."""
    step = TakeStep(name and step_named(name), seed, test)
    if plain or as_json:
        play_by_line(step.source, as_json)
    else:
        open_app(f"akq course {name or ''}".strip(), step)
