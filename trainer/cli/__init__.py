"""The `akq` command."""

from trainer.cli.build import build_command
from trainer.cli.commands import main
from trainer.cli.holdem import equity_command, range_command

main.add_command(build_command)
main.add_command(range_command)
main.add_command(equity_command)

__all__ = ["main"]
