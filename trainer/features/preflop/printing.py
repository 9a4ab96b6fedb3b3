"""`akq solve` and `akq grade`, for a deck that is played before the flop."""

from __future__ import annotations

import textwrap
import time

import click

from solver.errors import InputError, located
from solver.holdem.cards import CELLS
from solver.preflop.game import CLASSES, read_class
from solver.preflop.nodes import read_line
from solver.preflop.solve import solve
from trainer.decks.preflop import PreflopDeck
from trainer.decks.solutions import shortfall_of
from trainer.features.preflop import telling
from trainer.features.preflop.build import range_text
from trainer.features.preflop.problem import PreflopProblem
from trainer.features.preflop.records import figure
from trainer.features.preflop.spot import Solved, Spot, load_solved
from trainer.folders import Folders
from trainer.lines.output import print_json, showing_progress, warn

_SELDOM = 0.005  # The text leaves out decisions that are reached less often than this.


def print_solution(deck: PreflopDeck, target_percent: float | None, as_json: bool) -> None:
    game, began = deck.game, time.perf_counter()
    target = {"target": target_percent / 100 * game.blinds_and_antes} if target_percent else {}
    with showing_progress() as report:
        solution = solve(game, report, **target)
    seconds, reached = time.perf_counter() - began, 100 * solution.exploitability
    if target_percent and reached > target_percent:
        warn(f"The target was not met: the solver stopped at {reached:.2g}% of the pot.")
    elif shortfall := shortfall_of(solution):
        warn(shortfall)
    values = dict(zip(game.positions, solution.values().tolist(), strict=True))
    solved = Solved(deck, solution)
    nodes = [node for node in solution.start.walk() if not node.is_over]
    if as_json:
        print_json(
            {
                "value": values,
                "ev_unit": deck.unit,
                "rake": -sum(values.values()) if game.rake else 0.0,
                "gap": solution.gap,
                "exploitability": reached,
                "seconds": seconds,
                "nodes": {node.key: _node(solved.at(node)) for node in nodes if node.is_choice},
            }
        )
        return
    unit = "prize money" if game.payouts else "big blinds a hand"
    listed = (f"{position} {figure(value, deck.pot / 10)}" for position, value in values.items())
    click.echo(f"{deck.title}\nValue, in {unit}: {', '.join(listed)}")
    click.echo(f"Exploitable by {reached:.2g}% of the blinds and antes, after {seconds:.2f} s")
    spots = solved.spots(_SELDOM)
    for spot in sorted(spots, key=lambda spot: (len(spot.node.entered), spot.node.seat)):
        _print_spot(spot)
    click.echo(
        "\nDecisions that come up less than once in 200 hands are left out; --json has them."
    )


def print_grade(deck: PreflopDeck, hand: str, line: str, as_json: bool) -> None:
    name = read_class(hand)
    with located(key=f"line {line!r}"):
        end = read_line(deck.game, line)
    if (node := end.parent) is None:
        raise InputError('the line is empty; give every action from the start, as in "f a c"')
    if not node.is_choice:
        raise InputError(f"line {line!r}: the last action is forced, so it has no grade")
    with showing_progress() as report:
        solved = load_solved(deck, Folders.from_environment().cache, report, warn)
    problem, answer = PreflopProblem(solved.reached(node), CELLS[name][0]), end.line[-1].label
    problem.prepare(answer)
    verdict = problem.mark(answer)
    if as_json:
        print_json(problem.verdict_facts(verdict) | {"seat": node.position, "hand": name})
    else:
        told = problem.told(verdict, in_full=True, is_counted=False)
        click.echo("\n".join([f"{problem.question.brief}.", *told]))


def _node(spot: Spot) -> dict[str, object]:
    solution, node = spot.solution, spot.node
    has_grounds, equities = solution.has_grounds(node), solution.equities(node)
    unknown = [[None] * len(node.actions)] * len(CLASSES)
    columns = {
        "strategy": solution.strategy(node).T.tolist(),
        "ev": spot.evs.T.tolist() if has_grounds else unknown,
        "equity": equities.tolist()
        if has_grounds and equities is not None
        else [None] * len(CLASSES),
    }
    return {
        "player": node.position,
        "actions": [action.label for action in node.actions],
        "frequencies": solution.shares(node).tolist() if solution.present(node).any() else None,
        **{key: dict(zip(CLASSES, rows, strict=True)) for key, rows in columns.items()},
    }


def _print_spot(spot: Spot) -> None:
    node = spot.node
    click.echo(f"\n{node.position}, {telling.situation(node)}" + f" ({node.key})" * bool(node.key))
    for move, chances, share in list(zip(spot.moves, spot.chances, spot.frequencies, strict=True))[
        1:
    ]:
        hands = range_text((chances * spot.is_held).round(2)) or "no hands"
        text = f"{move.name} {share:.1%}: {hands}"
        click.echo(
            textwrap.fill(
                text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
            )
        )
