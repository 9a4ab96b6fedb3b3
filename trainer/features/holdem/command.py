"""`akq range`, `akq ranges` and `akq equity`."""

from __future__ import annotations

import math
from collections.abc import Mapping

import click

from solver.errors import InputError, located, printable
from solver.game.sizes import read_chips
from solver.holdem.card_text import quoted, read_board
from solver.holdem.cards import CELLS, COMBOS, RANKS, Board, live_combos
from solver.holdem.ranges import live_on, read_range, without, write_range
from trainer.decks.preflop_ranges import MODEL_WRITTEN, load_ranges, shipped_ranges
from trainer.decks.solved_games import nearest_game
from trainer.folders import Folders
from trainer.lines.output import json_option, print_json, print_table, showing_progress, warn
from trainer.lines.shared import write_new
from trainer.records import wording

_board = click.option(
    "--board", "board_text", default="", metavar="CARDS", help='The board, such as "Kh 7d 3h".'
)


@click.command("range")
@click.argument("text")
@_board
@json_option
def range_command(text: str, board_text: str, as_json: bool) -> None:
    """Expand a hold'em range, such as "22+, A2s+, KQo:0.5".

    Hands that hold a card of the board are left out.
    """
    board, given = read_board(board_text), _read(text)
    weights = live_on(given, board)
    weight = math.fsum(weights.values())
    share = weight / len(live_on(dict.fromkeys(COMBOS, 1.0), board))
    if as_json:
        print_json(
            {
                "combos": len(weights),
                "weight": weight,
                "share": share,
                "board": board,
                "text": write_range(weights),
                "weights": weights,
            }
        )
        return
    click.echo(f"{_size(weights)}: {share:.1%} of all hands{_on(board)}")
    if removed := len(given) - len(weights):
        click.echo(f"The board removes {wording.count(removed, 'combo')}.")
    click.echo()
    _print_grid(weights, board)
    click.echo(f"\n{write_range(given)}")


@click.command("equity")
@click.argument("first_text", metavar="RANGE")
@click.argument("second_text", metavar="RANGE")
@_board
@json_option
def equity_command(first_text: str, second_text: str, board_text: str, as_json: bool) -> None:
    """Work out the exact equity of one hold'em range against another.

    For example: akq equity AsQs "JJ+, AK". The board has 3, 4 or 5 cards; without one, the hands
    are all-in before the flop.
    """
    board = read_board(board_text)
    ranges = _read(first_text, "first range"), _read(second_text, "second range")
    from solver.equity.all_in import equity  # Home opens without numpy.

    with showing_progress() as report:
        found = equity(*ranges, board, report)
    live = [without(weights, board) for weights in ranges]
    if as_json:
        print_json({**found._asdict(), "board": board, "combos": [len(each) for each in live]})
        return
    # Rounding could leave a loss that never happens just below 0.
    shares = found, (1 - found.equity, max(0.0, 1 - found.win - found.tie), found.tie)
    rows = [("Range", "Equity", "Win", "Tie", "")]
    for weights, left, parts in zip(ranges, live, shares, strict=True):
        pot, win, tie = (f"{part:.2%}" for part in parts)
        rows.append((_shortened(write_range(weights)), pot, win, tie, _size(left)))
    click.echo(f"All-in{_on(board) or ' before the flop'}")
    print_table(rows, "<>>><")


def _read(text: str, name: str = "") -> dict[str, float]:
    with located(key=name):
        parsed = read_range(text)
    for warning in parsed.warnings:
        warn(str(InputError(warning, key=name)))
    return parsed.weights


def _print_grid(weights: Mapping[str, float], board: Board) -> None:
    marks = []
    for cell in CELLS:
        held = [weights.get(combo, 0.0) for combo in live_combos(cell, board)]
        marks.append(_mark(cell, math.fsum(held) / len(held)) if held else "")
    side = len(RANKS)
    rows = [[rank, *marks[side * row : side * (row + 1)]] for row, rank in enumerate(RANKS)]
    print_table([["", *(f"{rank:<3}" for rank in RANKS)], *rows], "<" * (side + 1))
    click.echo("Suited hands are above the diagonal. A percentage marks a hand held in part.")


def _mark(cell: str, share: float) -> str:
    if share in (0, 1):
        return cell if share else "."
    return "<1%" if share < 0.005 else f"{min(share, 0.99):.0%}"


def _size(weights: Mapping[str, float]) -> str:
    combos, weight = wording.count(len(weights), "combo"), math.fsum(weights.values())
    return combos if weight == len(weights) else f"{combos}, weight {weight:,.5g}"


def _on(board: Board) -> str:
    return f" on {' '.join(board)}" if board else ""


def _shortened(text: str, width: int = 24) -> str:
    return text if len(text) <= width else text[: width - 3].rsplit(" ", 1)[0] + "..."


@click.command("ranges")
@click.argument("name", required=False)
@click.option(
    "--depth",
    default="100",
    metavar="BB",
    help="The stacks, in big blinds. The nearest solved game is used.  [default: 100]",
)
@click.option("--antes", is_flag=True, help="Prefer a tournament with antes to a cash game.")
@click.option("--copy", is_flag=True, help="Write a copy, whose edited ranges replace these.")
@json_option
def ranges_command(name: str | None, depth: str, antes: bool, copy: bool, as_json: bool) -> None:
    """List the named preflop ranges, or print one. They come from the solved games."""
    path = Folders.from_environment().ranges
    game = nearest_game(6, _read_depth(depth), antes, is_raked=not antes)
    if copy:
        write_new(path, shipped_ranges(game.name).as_file().encode(), makes_folder=True)
        if as_json:
            print_json({"path": str(path)})
        else:
            click.echo(printable(f"Wrote {path}.\nEdit it, and check it with: akq ranges"))
        return
    ranges = load_ranges(path).in_game(game.name)
    listed = ranges.all if name is None else [ranges.named(name)]
    note = (
        f"These go to the flop in {game.name}, the nearest solved game.\n"
        f"Hands that go all-in instead are left out. To see those: akq explore {game.name}"
    )
    if any(each.is_model_written for each in listed):
        note += f"\nA range is {MODEL_WRITTEN} where no solved game takes its action."
    if as_json:
        rows = [
            {"name": each.name, "range": each.text, "share": each.share}
            | {"own": each.is_own, "source": each.source}
            for each in listed
        ]
        print_json({"ranges": rows, "game": game.name, "note": note})
    elif name is not None:
        click.echo(f"{listed[0].label}, {listed[0].share:.0%} of hands:\n{listed[0].text}")
    else:
        table = [(each.name, f"{each.share:.0%}", each.source) for each in listed]
        print_table([("Name", "Hands", "Source"), *table], "<><")
        click.echo(f"\n{note}\nOther stacks: akq ranges --depth 40. Your own: akq ranges --copy")


def _read_depth(text: str) -> float:
    depth, unit = read_chips(text) or (0.0, "")
    if unit not in ("", "bb") or not 0 < depth < math.inf:
        raise InputError(f"--depth is a number of big blinds, such as 40, not {quoted(text)}")
    return depth
