"""Printing: results on standard output, progress and warnings on standard error."""

from __future__ import annotations

import json
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from solver.progress import Progress, Report
from trainer.records.wording import aligned

_BAR_WIDTH = 20
_SECONDS_BETWEEN_LINES = 2.0
_SECONDS_BETWEEN_REDRAWS = 0.1

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def print_json(document: object) -> None:
    click.echo(json.dumps(document, allow_nan=False))


def print_table(rows: Sequence[Sequence[str]], alignment: str, indent: str = "") -> None:
    for row in aligned(rows, alignment):
        click.echo(indent + row)


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


@contextmanager
def showing_progress() -> Iterator[Report]:
    """Show progress as one redrawn line on a terminal, and as an occasional line elsewhere."""
    on_terminal = sys.stderr.isatty()
    pause = _SECONDS_BETWEEN_REDRAWS if on_terminal else _SECONDS_BETWEEN_LINES
    stage, shown_at, drawn = "", 0.0, 0

    def redraw(line: str) -> None:
        # Spaces clear the last line, as an old Windows console prints escape codes as text.
        nonlocal drawn
        line = line[: shutil.get_terminal_size().columns - 1]
        click.echo(f"\r{line:<{drawn}}\r", err=True, nl=False)
        drawn = len(line)

    def report(progress: Progress) -> None:
        nonlocal stage, shown_at
        if progress.stage == stage and time.monotonic() - shown_at < pause:
            return
        stage, shown_at = progress.stage, time.monotonic()
        bar = ""
        if progress.done is not None:
            bar = f" [{'#' * round(_BAR_WIDTH * progress.done):<{_BAR_WIDTH}}]"
        line = f"{stage}{bar}" + (f": {progress.detail}" if progress.detail else "")
        if on_terminal:
            redraw(line)
        else:
            click.echo(line, err=True)

    try:
        yield report
    finally:
        if on_terminal and stage:
            redraw("")
