"""The `akq` command."""

from trainer.cli.build import build_command
from trainer.cli.commands import main
from trainer.cli.export import export_command, import_command
from trainer.cli.hands import hands_command
from trainer.cli.holdem import equity_command, range_command
from trainer.cli.practice import opponents_command, today_command
from trainer.cli.puzzles import puzzles_command
from trainer.cli.ranges import ranges_command
from trainer.cli.reset import reset_command

main.add_command(build_command)
main.add_command(today_command)
main.add_command(puzzles_command)
main.add_command(opponents_command)
main.add_command(range_command)
main.add_command(ranges_command)
main.add_command(equity_command)
main.add_command(hands_command)
main.add_command(export_command)
main.add_command(import_command)
main.add_command(reset_command)

__all__ = ["main"]
