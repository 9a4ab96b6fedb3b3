"""The `akq` command."""

from trainer.cli.commands import main
from trainer.features.builds.command import build_command
from trainer.features.hands.command import hands_command
from trainer.features.holdem.equity_command import equity_command, range_command
from trainer.features.holdem.ranges_command import ranges_command
from trainer.features.puzzles.command import puzzles_command
from trainer.features.today.command import opponents_command, today_command
from trainer.features.transfer.command import export_command, import_command
from trainer.features.transfer.reset import reset_command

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
