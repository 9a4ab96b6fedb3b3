"""The preflop solver's speed, and its three-way equities against deals of real cards.

python benchmarks/preflop.py [--speed | --sizes]
"""

from __future__ import annotations

import argparse
import random
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from solver.game.payoffs import Floats
from solver.holdem.cards import CELLS, COMBOS
from solver.preflop.game import PreflopGame
from solver.preflop.make_all_ins import CARD_BITS, CLASS_OF, hand_ranks_on, random_boards
from solver.preflop.nodes import read_line
from solver.preflop.solve import solve
from trainer.decks.catalogue import preflop_deck
from trainer.decks.solutions import load_preflop

_USUAL = (2.5, "3.5x", "2.3x")
_TIMED = {
    "six seats, 100 deep, raked": PreflopGame((100,) * 6, raises=_USUAL, rake=0.05, rake_cap=3),
    "six unequal seats, antes, smallest raises": PreflopGame(
        (30, 60, 100, 150, 220, 300), ante=0.5, raises=(2, 3, 4), rake=0.05, rake_cap=3
    ),
    "heads-up, all-in or fold": PreflopGame((10, 10)),
    "nine seats, all-in or fold": PreflopGame((10,) * 9, ante=0.125),
    "nine unequal seats, nine prizes": PreflopGame(
        (5, 12, 20, 8, 30, 15, 3, 9, 11), big_blind_ante=1, payouts=(30, 20, 14, 10, 8, 6, 5, 4, 3)
    ),
}
_SAMPLED = (
    PreflopGame((4, 4, 4, 4), ante=0.125),
    PreflopGame((20,) * 5),
    PreflopGame((20, 4, 25, 12), payouts=(50, 30, 20)),
)
_TYPED = {
    "": (2, 3.2, 6, 100),
    "f f f": (2, 3.2, 6, 100),
    "f f r2.5bb": (5, 12, 30, 100),
    "f r2.5bb f r8.75bb f f": (15, 26, 45),
}
_SPOTS_A_GAME, _BATCHES, _BATCH = 4, 100, 1000
_ONE_OF_EACH = [COMBOS.index(combos[0]) for combos in CELLS.values()]


def speed() -> None:
    for name, game in _TIMED.items():
        began = time.process_time()
        solution = solve(game)
        seconds, size = time.process_time() - began, len(solution.to_bytes())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{name}: {seconds:.1f} s, gap {solution.gap:.1e}, {size:,} bytes, {peak} MB so far")
        first_in = (read_line(game, "f " * seat) for seat in game.seats[:-1])
        played = (f"{node.position} {1 - solution.shares(node)[0]:.1%}" for node in first_in)
        print("  first in:", ", ".join(played), flush=True)


def sizes() -> None:
    """Load the `preflop` deck, and price raises that it does not list."""
    began = time.process_time()
    with TemporaryDirectory() as cache:
        solution = load_preflop(preflop_deck("preflop"), Path(cache))
    print(f"Loading takes {time.process_time() - began:.2f} s.")
    for line, totals in _TYPED.items():
        node = read_line(solution.game, line)
        for total in totals:
            began = time.process_time()
            gains = solution.price(node, node.raise_to(total)).evs - solution.evs(node).max(0)
            seconds, most = time.process_time() - began, gains[solution.reach(node) > 0].max()
            print(f"{line!r}, to {total}: {seconds:.2f} s, and a class gains at most {most:.2f}bb")


def dealt_equities(spots: list[list[Floats]]) -> Floats:
    """Each class's share of the pot against each pair of ranges, over random deals."""
    rng, rows = np.random.default_rng(1), np.arange(_BATCH)
    shares, deals = np.zeros((2, len(spots), len(CELLS)))
    for _ in range(_BATCHES):
        ranks = hand_ranks_on(random_boards(rng, _BATCH))
        own = ranks[:, _ONE_OF_EACH]
        for spot, ranges in enumerate(spots):
            weights = (each[CLASS_OF] / each[CLASS_OF].sum() for each in ranges)
            one, two = (rng.choice(len(COMBOS), _BATCH, p=each) for each in weights)
            first, second = ranks[rows, one, None], ranks[rows, two, None]
            fits = (CARD_BITS[one] & CARD_BITS[two] == 0)[:, None] & (first >= 0) & (second >= 0)
            held = (CARD_BITS[one] | CARD_BITS[two])[:, None]
            fits = fits & (own >= 0) & (held & CARD_BITS[_ONE_OF_EACH] == 0)
            wins = fits & (own >= first) & (own >= second)
            shares[spot] += (wins / (1 + (own == first) + (own == second))).sum(0)
            deals[spot] += fits.sum(0)
    equities: Floats = shares / deals
    return equities


def three_way_error() -> None:
    spots, claimed = [], []
    for game in _SAMPLED:
        solution = solve(game)
        nodes = [n for n in solution.start.walk() if n.is_choice and len(n.opponents) == 2]
        for node in random.Random(0).sample(nodes, _SPOTS_A_GAME):
            spots.append([solution.reach(node, seat) for seat in node.opponents])
            claimed.append(solution.equities(node))
    errors = 100 * np.abs(np.array(claimed) - dealt_equities(spots))
    print(
        f"Three-way equity over {len(spots)} spots, in points, with the deals' own noise:"
        f" mean error {errors.mean():.2f}, 99 in 100 within {np.quantile(errors, 0.99):.2f},"
        f" worst {errors.max():.2f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", action="store_true", help="time the solves instead")
    parser.add_argument("--sizes", action="store_true", help="time loading and typed sizes instead")
    asked = parser.parse_args()
    (speed if asked.speed else sizes if asked.sizes else three_way_error)()
