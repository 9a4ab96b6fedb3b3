"""Errors against known values, as shares of the pot: `python benchmarks/accuracy.py`."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

import numpy as np

from solver.game.best_response import FixedResponse, exploitability
from solver.game.betting import IP, OOP
from solver.postflop.pruning import worst_loss
from solver.solve import solve, solve_for_play
from trainer.decks.catalogue import built_in_decks, load_deck
from trainer.decks.deck import deck_from_table
from trainer.decks.solutions import load_equilibrium

_KNOWN = Path(__file__).parent.parent / "tests" / "solver"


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
            loss = worst_loss(found.start, found.payoffs, found.strategies)
            print(
                f"{known['name']}, {purpose}: value off by {error:.1e}; "
                f"exploitable by {solved.exploitability:.1e}; worst action played loses {loss:.1e}"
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
        evs = found.responses[IP].evs(turn, actions)[:, place] / turn.rules.pot
        closed_form = (wins + 5 * sizes / (1 + sizes) - slope * sizes) / 5
        print(
            f"{hand}, {len(sizes)} typed sizes: off by at most {abs(evs - closed_form).max():.1e}"
        )


if __name__ == "__main__":
    report_values("toy_games.json")
    report_values("rivers.json")
    with tempfile.TemporaryDirectory() as folder:
        report_shipped(Path(folder))
        report_curves(Path(folder))
