"""`akq ranges`: the named preflop ranges, and a copy of them for the player to edit."""

from __future__ import annotations

import click

from solver.errors import printable
from trainer.cli.new_deck import write_new
from trainer.decks.preflop_ranges import CAVEAT, SHIPPED_RANGES, load_ranges
from trainer.folders import Folders
from trainer.lines.output import json_option, print_json, print_table


@click.command("ranges")
@click.argument("name", required=False)
@click.option("--copy", is_flag=True, help="Write a copy to edit. It replaces the shipped ranges.")
@json_option
def ranges_command(name: str | None, copy: bool, as_json: bool) -> None:
    """List the named preflop ranges, or print one. They are assumptions, not solved."""
    path = Folders.from_environment().ranges
    if copy:
        write_new(path, SHIPPED_RANGES.read_bytes(), makes_folder=True)
        if as_json:
            print_json({"path": str(path)})
        else:
            click.echo(printable(f"Wrote {path}.\nEdit it, and check it with: akq ranges"))
        return
    ranges = load_ranges(path)
    listed = ranges.all if name is None else [ranges.named(name)]
    if as_json:
        rows = [
            {"name": each.name, "range": each.text, "share": each.share, "own": each.is_own}
            for each in listed
        ]
        print_json({"ranges": rows, "note": CAVEAT})
    elif name is not None:
        click.echo(f"{listed[0].label}, {listed[0].share:.0%} of hands:\n{listed[0].text}")
    else:
        table = [
            (each.name, f"{each.share:.0%}", "yours" if each.is_own else "model-written")
            for each in listed
        ]
        print_table([("Name", "Hands", "Source"), *table], "<><")
        click.echo(f"\n{CAVEAT} To replace them: akq ranges --copy")
