"""A preflop game's tree as flat arrays, so that a pass over it is a few numpy calls.

Each seat's actions are numbered apart, as *sequences*. Sequence 0 is the start of the tree, and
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
    """A game's whole tree, or the part of it from `start` on."""

    def __init__(
        self,
        game: PreflopGame,
        on_step: Callable[[], None] = lambda: None,
        start: Node | None = None,
    ) -> None:
        self.game, self.start = game, start or start_of(game)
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
        self.sequences = {self.start.key: (0,) * len(game.stacks)}  # each seat's last, at a node
        for node in nodes:
            for action, child in enumerate(node.children):
                last = list(self.sequences[node.key])
                if node.is_choice:
                    last[node.seat] = 1 + self.index[node.key] * self.width + action
                self.sequences[child.key] = tuple(last)
        self.seats = [SeatTree(self, seat, own) for seat, own in enumerate(by_seat)]
        # Where each seat's sequences begin, when those of all seats stand in one array.
        self.offsets = np.cumsum([0, *(own.sequence_count for own in self.seats[:-1])])

    def sequences_at(self, nodes: Sequence[Node]) -> Indices:
        """Each seat's last sequence at each of the nodes, as [seat, node]."""
        rows = np.array([self.sequences[node.key] for node in nodes], np.intp)
        return np.ascontiguousarray(rows.reshape(len(nodes), len(self.game.stacks)).T)

    def rows_of(self, nodes: Sequence[Node], seats: Sequence[int]) -> Indices:
        """One seat's last sequence at each node, numbered among those of all seats."""
        own = [self.sequences[node.key][seat] for node, seat in zip(nodes, seats, strict=True)]
        rows: Indices = np.array(own, np.intp) + self.offsets[list(seats)]
        return rows

    def by_key(self, strategies: Sequence[Floats]) -> dict[str, Floats]:
        """Each choice's [action, class], from each seat's [node, action, class]."""
        return {
            node.key: rows[: len(node.actions)]
            for own, strategy in zip(self.seats, strategies, strict=True)
            for node, rows in zip(own.nodes, strategy, strict=True)
        }

    def by_seat(self, strategy_at: Callable[[Node], Floats]) -> list[Floats]:
        """The reverse of `by_key`."""
        strategies = [np.zeros(own.shape) for own in self.seats]
        for own, strategy in zip(self.seats, strategies, strict=True):
            for node, rows in zip(own.nodes, strategy, strict=True):
                rows[: len(node.actions)] = strategy_at(node)
        return strategies


class SeatTree:
    """One seat's choices."""

    def __init__(self, tree: Tree, seat: int, nodes: list[Node]) -> None:
        self.nodes, self.shape = nodes, (len(nodes), tree.width, len(CLASSES))
        self.sequence_count = 1 + len(nodes) * tree.width
        counts = np.array([len(node.actions) for node in nodes], int)
        self.offered = (np.arange(tree.width) < counts[:, None])[:, :, None]  # [node, action, 1]
        self.is_offered = self.offered.astype(np.float32)  # the same, to multiply by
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
        weights = weights + 1e-30 * self.is_offered
        weights *= 1 / weights.sum(1, keepdims=True)
        return weights

    def reach(self, strategy: Floats, first: Floats | float = 1.0, trace: float = TRACE) -> Floats:
        """`first` is the seat's reach at the start of the tree."""
        reach = np.empty((self.sequence_count, len(CLASSES)), strategy.dtype)
        reach[0], after = first, self.by_node(reach)
        # Several traces in a row would underflow in single precision.
        least = float(np.finfo(strategy.dtype).tiny) ** 0.5 / TRACE if trace else 0.0
        for level in self._levels:
            np.add(strategy[level], trace, out=after[level])
            after[level] *= np.maximum(reach[self.parents[level], None], least)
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
    """Does `totals[targets] += rows` where targets repeat, many times faster than `add.at`."""

    def __init__(self, targets: Indices) -> None:
        order = np.argsort(targets, kind="stable")
        distinct, firsts, counts = np.unique(targets[order], return_index=True, return_counts=True)
        # Targets with the same number of rows are summed together.
        self._groups = [
            (distinct[counts == count], order[firsts[counts == count] + np.arange(count)[:, None]])
            for count in {*counts.tolist()}
        ]

    def add(self, totals: Floats, rows: Floats) -> None:
        for targets, sources in self._groups:
            totals[targets] += rows.take(sources, 0).sum(0)


def _own_choices_before(node: Node) -> int:
    seat, count, earlier = node.seat, 0, node.parent
    while earlier:
        count += earlier.is_choice and earlier.seat == seat
        earlier = earlier.parent
    return count
