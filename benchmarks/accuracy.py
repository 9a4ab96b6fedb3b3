"""Errors against known values, as shares of the pot: `python benchmarks/accuracy.py`."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import FixedResponse, exploitability
from solver.game.betting import OOP, Action, State
from solver.game.payoffs import Floats
from solver.solve import solve, solve_for_play
from trainer.decks.catalogue import built_in_decks, load_deck
from trainer.decks.deck import deck_from_table
from trainer.decks.solutions import load_equilibrium

_KNOWN = Path(__file__).parent.parent / "tests" / "solver"


def prices(found: Equilibrium, state: State, actions: Sequence[Action]) -> Floats:
    """[action, hand], in pots."""
    for action in actions:
        found.prepare(state.after(action))
    return found.responses[state.seat].evs(state, actions) / state.rules.pot


def first_decisions(start: State) -> list[State]:
    """OOP's, and IP's after each action of OOP's."""
    return [state for state in (start, *start.children) if state.is_choice]


def report_values(file_name: str) -> None:
    for known in json.loads((_KNOWN / file_name).read_text()):
        game = deck_from_table(known["deck"], known["name"], known["name"]).game
        for purpose, solved in (
            ("at the default target", solve(game, game.deal.default_target)),
            ("for play", solve_for_play(game)),
        ):
            found = solved.equilibrium
            play = FixedResponse(found.payoffs, OOP, found.strategy, found.strategy)
            error = abs(play.value(found.start) - known["oop_value"]) / game.rules.pot
            print(
                f"{known['name']}, {purpose}: value off by {error:.1e}; "
                f"exploitable by {solved.exploitability:.1e}"
            )


def report_shipped(cache: Path) -> None:
    for deck in built_in_decks():
        found = load_equilibrium(deck, cache)
        reached = exploitability(found.start, found.payoffs, found.strategy)
        print(f"{deck.name}: exploitable by {reached:.1e}; sizes {found.start.rules.found_bets}")


def report_curves(cache: Path) -> None:
    found = load_equilibrium(load_deck("akqjt9"), cache)
    turn = found.start.children[0]
    for place, (hand, largest, wins, slope) in enumerate([("A", 4, 5, 1), ("K", 1.5, 4, 3)]):
        sizes = np.geomspace(0.01, largest, 300)
        actions = [turn.wager(100 * float(size)) for size in sizes]
        evs = prices(found, turn, actions)[:, place]
        closed_form = (wins + 5 * sizes / (1 + sizes) - slope * sizes) / 5
        print(
            f"{hand}, {len(sizes)} typed sizes: off by at most {abs(evs - closed_form).max():.1e}"
        )


def report_jumps(cache: Path) -> None:
    """A price that is continuous moves a tenth as far over a tenth of the step; a jump does not."""
    for deck in built_in_decks():
        if deck.game.deal.board:
            continue
        found, steps = load_equilibrium(deck, cache), []
        for state in first_decisions(found.start):
            if state.takes_any_size and found.responses[state.seat].opponent_reach(state).any():
                sizes = np.arange(state.min_percent, min(state.max_percent, 200), 0.1).round(2)
                evs = prices(found, state, [state.wager(float(size)) for size in sizes])
                steps.append(np.nanmax(abs(np.diff(evs, axis=0))))
        if steps:
            print(f"{deck.name}: between sizes 0.1% apart, a price moves by {max(steps):.1e}")


if __name__ == "__main__":
    report_values("toy_games.json")
    report_values("rivers.json")
    with tempfile.TemporaryDirectory() as folder:
        report_shipped(Path(folder))
        report_curves(Path(folder))
        report_jumps(Path(folder))
