"""How well real preflop decisions are graded: `python benchmarks/real_preflop.py`.

Small tables are solved at their own stacks and sizes, and their decisions are then graded as real
ones are, against the nearest shipped game. A decision counts as often as it comes up, and each of
its actions counts alike. It takes about a minute, and less once the tables are in the cache.
"""

from __future__ import annotations

import functools
import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.game.payoffs import Floats
from solver.holdem.cards import CELLS
from solver.preflop.all_ins import PRIOR
from solver.preflop.game import BIG_BLIND, CLASSES, PreflopGame
from solver.preflop.nodes import Action, Node, read_line, start_of
from solver.preflop.outlook import by_sequence, outlooks
from solver.preflop.payoffs import Payoffs, Ranges
from solver.preflop.regrets import Regrets
from solver.preflop.tree import Tree
from solver.table.table import positions
from trainer.decks.preflop import preflop_deck_from
from trainer.decks.solutions import load_preflop
from trainer.features.hands.preflop_grades import grade_decision
from trainer.features.hands.preflop_ranges import band
from trainer.features.hands.records import HandHistory, Move, Player
from trainer.records.grades import MISTAKES

RAKE = {"rake": 5, "rake_cap": 3}
TABLES: dict[str, dict[str, object]] = {
    "opens of 4": {"stacks": [100] * 3, "raises": [4, "3x", "2.3x"], **RAKE},
    "opens of 2": {"stacks": [100] * 3, "raises": [2, "4.5x", "2.5x"], **RAKE},
    "250 deep": {"stacks": [250] * 3, "raises": [3, "3.5x", "2.5x"], **RAKE},
    "unequal, four seats": {"stacks": [75, 130, 45, 100], "raises": [3, "3x", "2.3x"], **RAKE},
    "25 deep, antes": {"stacks": [25] * 3, "raises": [2.5, "2.6x"], "ante": 0.25},
    "a short stack": {"stacks": [7, 40, 22], "raises": [2, "3x"], "big_blind_ante": 1},
    "13 deep, no ante": {"stacks": [13] * 3, "raises": [2]},
    "heads-up, 70 deep": {"stacks": [70] * 2, "raises": [3, "3x", "2.3x"], **RAKE},
}
LIMPED = PreflopGame((100,) * 4, raises=(4.5, "3x"), rake=0.05, rake_cap=3)
LIMPS = {"a loose limper": (0.04, 0.55), "a tight limper": (0.02, 0.25)}
SAMPLES = 250
RIGHT, CLEARLY_WRONG = 0.01, 0.5  # exact losses, in big blinds
CACHE = Path(tempfile.gettempdir()) / "akq-real-preflop"

load = functools.cache(lambda deck: load_preflop(deck, CACHE))


class Exact(NamedTuple):
    node: Node
    evs: Floats  # [action, class]
    present: Floats  # each class's chance of being there
    tried: dict[Node, Floats]  # the node after each action that is graded, and the action's EVs


def listed(node: Node, evs: Floats, present: Floats) -> Exact:
    return Exact(node, evs, present, dict(zip(node.children, evs, strict=True)))


def as_history(end: Node, seat: int, cards: str) -> HandHistory:
    """A line of a solved game, as a history in which the player holds `cards` in `seat`."""
    game, first = end.game, end.path()[0].table
    order = sorted(game.seats, key=lambda each: (each - first.button - 1) % len(game.stacks))
    names = positions(len(order))
    players = tuple(
        Player(
            *(names[at], game.stacks[at], first.wagered[at] / BIG_BLIND),
            *(first.dead[at] / BIG_BLIND, cards if at == seat else None),
        )
        for at in order
    )
    moves = tuple(
        Move(
            order.index(before.seat),
            "raise" if after.raisers != before.raisers else after.line[-1].kind,
            after.put_in(before.seat) - before.put_in(before.seat),
        )
        for before, after in itertools.pairwise(end.path())
    )
    return HandHistory(
        *("Solved", "1", "2025-01-01 00:00:00", "", not game.rake, 1.0),
        *(players, order.index(seat), (), (moves,), end.pot, 0.0),
    )


def solved(table: dict[str, object]) -> Iterator[Exact]:
    solution = load(preflop_deck_from(table, "exact", "exact"))
    for node in filter(solution.has_grounds, solution.choices(1e-3)):
        yield listed(node, solution.evs(node), solution.present(node))


def after_a_limp(start: float, end: float) -> Iterator[Exact]:
    """The first decision of each other seat, solved against a limp with a fixed range."""
    limp = start_of(LIMPED).child(Action("c", "call", 1), room=3)
    firsts = np.ones((4, len(PRIOR)))
    firsts[0] = band(start, end).weights
    found = outlooks(*replies(limp, firsts))
    for node in (limp, limp.children[0], limp.children[0].children[0]):
        yield listed(node, found[node.key][0].astype(float), PRIOR)


def own_calls() -> Iterator[Exact]:
    """A limp and a cold call by the player, with the replies solved against a fixed range."""
    solution = load(preflop_deck_from(TABLES["unequal, four seats"], "exact", "exact"))
    for line, held in (("", (0.03, 0.4)), ("f", (0.05, 0.6)), ("r3bb r9bb", (0.015, 0.1))):
        node = read_line(solution.game, line)
        after = node.child(Action("c", "call", node.table.bet / BIG_BLIND), room=3)
        firsts = np.array([solution.reach(node, seat) + 1e-6 for seat in node.game.seats])
        firsts[node.seat] = band(*held).weights
        payoffs, ranges, strategies = replies(after, firsts)
        payoffs.refresh(ranges)
        evs = by_sequence(payoffs, ranges, node.seat, strategies[node.seat])[0, 0]
        evs /= ranges.chance_of(payoffs.seats[node.seat].others_at([after]))[0]
        yield Exact(node, np.vstack([solution.evs(node), evs]), PRIOR, {after: evs})


def replies(start: Node, firsts: Floats) -> tuple[Payoffs, Ranges, list[Floats]]:
    regrets = Regrets(payoffs := Payoffs(Tree(start.game, start=start)), firsts)
    for _ in range(200):
        regrets.iterate()
    strategies = regrets.settled()
    return payoffs, Ranges.played(payoffs.tree, strategies, firsts), strategies


def compare(decisions: list[Exact]) -> Floats:
    """For each sampled action: the error, the margin, the exact loss, and 1 for a mistake."""
    weights = np.concatenate([each.present for each in decisions])
    rows = []
    for drawn in np.random.default_rng(1).choice(len(weights), SAMPLES, p=weights / weights.sum()):
        (node, evs, _, tried), hand = decisions[drawn // len(CLASSES)], drawn % len(CLASSES)
        number = sum(each.seat == node.seat for each in node.path()[:-1])
        for child, own in tried.items():
            history = as_history(child, node.seat, CELLS[CLASSES[hand]][0])
            if isinstance(graded := grade_decision(history, number), str):
                continue
            exact = evs[:, hand].max() - own[hand]
            least, most = graded.bounds if graded.guessed else (graded.lost, graded.lost)
            error = max(least - exact, exact - most, 0)
            rows.append((error, graded.margin, exact, graded.grade in MISTAKES))
    return np.array(rows)


def main() -> None:
    tables = {name: [*solved(table)] for name, table in TABLES.items()}
    tables |= {name: [*after_a_limp(*each)] for name, each in LIMPS.items()}
    tables["own limps, cold calls"] = [*own_calls()]
    results = {name: compare(decisions) for name, decisions in tables.items()}
    results["all"] = np.concatenate([*results.values()])
    print(f"{'':22}actions  median error  median margin  inside it  false alarms  found")
    for name, rows in results.items():
        errors, margins, exact, is_mistake = rows.T
        false, found = is_mistake[exact < RIGHT].mean(), is_mistake[exact > CLEARLY_WRONG].mean()
        print(
            f"{name:22}{len(rows):7}{np.median(errors):12.3f}bb{np.median(margins):13.3f}bb"
            f"{np.mean(errors <= margins + 1e-3):11.1%}{false:14.2%}{found:7.0%}"
        )


if __name__ == "__main__":
    main()
