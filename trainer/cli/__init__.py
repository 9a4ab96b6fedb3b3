"""The `akq` command. Its subcommands are in this package and in each feature's `command.py`."""

from __future__ import annotations

import io
import sys
from typing import Any

import click

from solver.errors import InputError
from trainer.cli import building, commands
from trainer.discovery import feature_modules
from trainer.lines.shared import open_app
from trainer.ui.destinations import Destination


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly.
        except OSError as error:
            raise click.ClickException(str(error)) from None
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="akq-trainer", prog_name="akq")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A poker theory trainer. With no command, it opens in the terminal.

    DECK is a built-in name (see `akq decks`) or the path of a TOML file.
    """
    ctx.obj = _launch
    if ctx.invoked_subcommand is None:
        open_app("akq play akq", None)


def _launch(destination: Destination | None) -> None:
    from trainer.app.app import run_app

    run_app(destination)


for _module in (commands, building, *feature_modules("command")):
    for _each in vars(_module).values():
        if isinstance(_each, click.Command):
            main.add_command(_each)
