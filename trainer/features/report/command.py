"""`akq report`: its flags."""

from __future__ import annotations

import click

from trainer.lines.output import json_option, print_json
from trainer.lines.shared import open_context, plain_option


@click.command("report")
@click.option("--position", metavar="P", help="Only your decisions in this seat, such as BB.")
@click.option("--street", metavar="S", help="preflop, flop, turn or river.")
@click.option(
    "--pot", metavar="KIND", help="unopened, limped, single-raised, three-bet or four-bet."
)
@click.option("--stakes", metavar="TEXT", help="Only these blinds, such as 0.05/0.10, or NL10.")
@click.option("--since", metavar="DATE", help="Only hands from this day on, such as 2025-08-01.")
@click.option("--tournaments", is_flag=True, help="Report on tournaments instead of cash games.")
@plain_option
@json_option
def report_command(
    position: str | None,
    street: str | None,
    pot: str | None,
    stakes: str | None,
    since: str | None,
    tournaments: bool,
    plain: bool,
    as_json: bool,
) -> None:
    """Rank the leaks in your saved hands. `akq hands PATH --grade all` saves and grades them."""
    from trainer.features.report import filters, printing
    from trainer.features.report.report import HandsReport, stakes_played

    store = open_context().store
    chosen = filters.Filters(
        is_tournament=tournaments,
        position=None if position is None else filters.position_named(position),
        street=None if street is None else filters.street_named(street),
        pot=None if pot is None else filters.pot_named(pot),
        since=None if since is None else filters.date_named(since),
        stakes=None if stakes is None else filters.stakes_named(stakes, stakes_played(store)),
    )
    report = HandsReport(store, chosen)
    if as_json:
        print_json(printing.document(report))
    else:
        click.echo("\n".join(printing.lines(report)))
