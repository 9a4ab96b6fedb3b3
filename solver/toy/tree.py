"""A betting tree laid out in flat arrays, for the CFR kernels."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import State
from solver.game.matchups import DenseMatchups, Ints
from solver.game.payoffs import Floats, Payoffs, stake_of

NOBODY = -1


@dataclass(frozen=True)
class Tree:
    """Nodes in breadth-first order, so that a node's children stand together, after it.

    A leaf pays OOP `stake[leaf] * outcomes[outcome[leaf]]` and IP the opposite. Stakes are in
    starting pots, counted from an even split, which makes the game zero-sum.
    """

    states: list[State]
    actor: Ints
    first_child: Ints
    child_count: Ints
    outcome: Ints
    stake: Floats
    outcomes: Floats  # [outcome, OOP's hand, IP's hand]
    weights: tuple[Floats, Floats]

    def strategies(self, chances: Floats) -> Strategies:
        """Make strategies from `chances[node, hand]`, each node's chance of being chosen."""
        return {
            state.key: chances[first : first + count, : len(self.weights[state.seat])].copy()
            for state, first, count in zip(
                self.states, self.first_child, self.child_count, strict=True
            )
            if count
        }


def build_tree(root: State, payoffs: Payoffs) -> Tree:
    matchups = DenseMatchups(*payoffs.hands)
    states, first_child = [root], []
    for state in states:
        first_child.append(len(states))
        states.extend(state.children)
    return Tree(
        states=states,
        actor=np.array([NOBODY if s.is_over else s.seat for s in states], dtype=np.int64),
        first_child=np.array(first_child, dtype=np.int64),
        child_count=np.array([len(s.children) for s in states], dtype=np.int64),
        outcome=np.array([1 + s.street if s.is_showdown else 0 for s in states], dtype=np.int64),
        stake=np.array([stake_of(s) for s in states]),
        outcomes=np.array([matchups.meets, *matchups.beats]),
        weights=payoffs.weights,
    )
