"""A preflop game's tree as flat arrays, so that a pass over it is a few numpy calls.

Each seat's actions are numbered apart, as *sequences*. Sequence 0 is the start of the hand, and
action `a` at the seat's node `n` is sequence `1 + n * width + a`. A seat's *strategy* is an array
[node, action, class], and its *reach* is [sequence, class]: the chance that it plays that way.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from solver.game.payoffs import Floats
from solver.preflop.game import CLASSES, PreflopGame
from solver.preflop.nodes import Node, start_of

Indices = NDArray[np.intp]

# Every action keeps this chance, so that an EV is defined even after one that is never taken.
TRACE = 1e-9
_NODES_BETWEEN_STEPS = 1000


class Tree:
    def __init__(self, game: PreflopGame, on_step: Callable[[], None] = lambda: None) -> None:
        self.game, self.start = game, start_of(game)
        nodes = []
        for count, node in enumerate(self.start.walk()):
            nodes.append(node)
            if count % _NODES_BETWEEN_STEPS == 0:
                on_step()
        self.nodes = nodes
        self.ends = [node for node in nodes if node.is_over]
        choices = [node for node in nodes if node.is_choice]
        self.width = max((len(node.actions) for node in choices), default=1)
        # A seat's nodes stand in order of how often it has chosen before.
        by_seat: list[list[Node]] = [[] for _ in game.seats]
        for node in sorted(choices, key=_own_choices_before):
            by_seat[node.seat].append(node)
        self.index = {node.key: at for own in by_seat for at, node in enumerate(own)}
        self.sequences = {"": (0,) * len(game.stacks)}  # by a node's key, each seat's last
        for node in nodes:
            for action, child in enumerate(node.children):
                last = list(self.sequences[node.key])
                if node.is_choice:
                    last[node.seat] = 1 + self.index[node.key] * self.width + action
                self.sequences[child.key] = tuple(last)
        self.seats = [SeatTree(self, seat, own) for seat, own in enumerate(by_seat)]

    def sequences_at(self, nodes: Sequence[Node]) -> Indices:
        """Each seat's last sequence at each of the nodes, as [seat, node]."""
        rows = np.array([self.sequences[node.key] for node in nodes], np.intp)
        return np.ascontiguousarray(rows.reshape(len(nodes), len(self.game.stacks)).T)


class SeatTree:
    """One seat's choices."""

    def __init__(self, tree: Tree, seat: int, nodes: list[Node]) -> None:
        self.nodes, self.shape = nodes, (len(nodes), tree.width, len(CLASSES))
        self.sequence_count = 1 + len(nodes) * tree.width
        counts = np.array([len(node.actions) for node in nodes], int)
        self.offered = (np.arange(tree.width) < counts[:, None])[:, :, None]  # [node, action, 1]
        self.parents = tree.sequences_at(nodes)[seat]
        sizes = [len([*same]) for _, same in itertools.groupby(nodes, _own_choices_before)]
        bounds = itertools.pairwise(itertools.accumulate(sizes, initial=0))
        self._levels = [slice(*each) for each in bounds]
        self._to_parents = [RowAdder(self.parents[level]) for level in self._levels]

    def by_node(self, by_sequence: Floats) -> Floats:
        """A view of a [sequence, class] array as [node, action, class]."""
        return by_sequence[1:].reshape(self.shape)

    def normalised(self, weights: Floats) -> Floats:
        """The strategy in proportion to these weights, and an even one where they are all 0."""
        weights = weights + 1e-200 * self.offered
        weights /= weights.sum(1, keepdims=True)
        return weights

    def reach(self, strategy: Floats, trace: float = TRACE) -> Floats:
        reach = np.ones((self.sequence_count, len(CLASSES)))
        after = self.by_node(reach)
        for level in self._levels:
            after[level] = reach[self.parents[level], None] * (strategy[level] + trace)
        return reach

    def back_up(self, values: Floats, strategy: Floats | None) -> Floats:
        """Add to each sequence's own value that of the choices which follow it, in place.

        With no strategy, each later choice is the best one.
        """
        after = self.by_node(values)
        for level, adder in zip(self._levels[::-1], self._to_parents[::-1], strict=True):
            if strategy is None:
                adder.add(values, np.where(self.offered[level], after[level], -np.inf).max(1))
            else:
                adder.add(values, np.einsum("nac,nac->nc", after[level], strategy[level]))
        return values


class RowAdder:
    """Does `totals[targets] += rows` where targets repeat, several times faster than `add.at`."""

    def __init__(self, targets: Indices) -> None:
        self._targets, slots = np.unique(targets, return_inverse=True)
        self._cells = (slots[:, None] * len(CLASSES) + np.arange(len(CLASSES))).ravel()

    def add(self, totals: Floats, rows: Floats) -> None:
        totals[self._targets] += np.bincount(self._cells, rows.ravel()).reshape(-1, len(CLASSES))


def _own_choices_before(node: Node) -> int:
    seat, count, earlier = node.seat, 0, node.parent
    while earlier:
        count += earlier.is_choice and earlier.seat == seat
        earlier = earlier.parent
    return count
