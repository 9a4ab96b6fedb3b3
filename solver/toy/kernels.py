"""The numba kernels of predictive CFR+ (Farina, Kroer and Sandholm, 2021).

Nodes are in breadth-first order, so that a node's children stand together, after it. A leaf pays a
seat `stake[leaf] * outcomes[seat, outcome[leaf]]`. Stakes are in starting pots, counted from an
even split, which makes the game zero-sum.

Shapes, for N nodes and H hands (the shorter range is padded with weight 0):
    actor, first_child, child_count, outcome, stake    [N]
    outcomes    [seat, outcome, opponent's hand, own hand]
    weights     [seat, H]
    the rest    [N, H]; a row of a strategy or of regrets is for the action leading to that node
"""

from __future__ import annotations

from typing import NamedTuple

from solver.game.matchups import Ints
from solver.game.payoffs import Floats
from solver.jit.kernel import kernel


class Arrays(NamedTuple):
    actor: Ints
    first_child: Ints
    child_count: Ints
    outcome: Ints
    stake: Floats
    outcomes: Floats
    weights: Floats
    reach: Floats  # scratch
    value: Floats  # scratch


@kernel
def _value_leaves(tree: Arrays, seat: int, strategy: Floats) -> None:
    """Fill `reach` with the opponent's, and `value` at the leaves with the seat's."""
    actor, first_child, child_count, outcome, stake, outcomes, weights, reach, value = tree
    nodes, hands = reach.shape
    for hand in range(hands):
        reach[0, hand] = weights[1 - seat, hand]
    for node in range(nodes):
        for child in range(first_child[node], first_child[node] + child_count[node]):
            if actor[node] == seat:
                for hand in range(hands):
                    reach[child, hand] = reach[node, hand]
            else:
                for hand in range(hands):
                    reach[child, hand] = reach[node, hand] * strategy[child, hand]
        if child_count[node] == 0:
            for hand in range(hands):
                value[node, hand] = 0.0
            for other in range(hands):
                mass = reach[node, other] * stake[node]
                if mass != 0.0:
                    for hand in range(hands):
                        value[node, hand] += mass * outcomes[seat, outcome[node], other, hand]


@kernel
def iterate(
    tree: Arrays, strategy: Floats, regret: Floats, strategy_sum: Floats, times: int
) -> None:
    """Update the seats alternately, adding each strategy's reach to `strategy_sum`."""
    actor, first_child, child_count, _, _, _, _, reach, value = tree
    nodes, hands = reach.shape
    for step in range(2 * times):
        seat = step % 2
        _value_leaves(tree, seat, strategy)
        for node in range(nodes - 1, -1, -1):
            first, end = first_child[node], first_child[node] + child_count[node]
            if first == end:
                continue
            for hand in range(hands):
                mean = 0.0
                if actor[node] != seat:
                    for child in range(first, end):
                        mean += value[child, hand]
                        strategy_sum[child, hand] += reach[child, hand]
                    value[node, hand] = mean
                    continue
                for child in range(first, end):
                    mean += value[child, hand] * strategy[child, hand]
                value[node, hand] = mean
                # The prediction is that the regret just seen will come again.
                total = 0.0
                for child in range(first, end):
                    gain = value[child, hand] - mean
                    regret[child, hand] = max(0.0, regret[child, hand] + gain)
                    total += max(0.0, regret[child, hand] + gain)
                if total > 0.0:
                    for child in range(first, end):
                        # Bracketed as above: a total can be all rounding, and must still match.
                        predicted = regret[child, hand] + (value[child, hand] - mean)
                        strategy[child, hand] = max(0.0, predicted) / total


@kernel
def normalise(tree: Arrays, mass: Floats, fallback: Floats, strategy: Floats) -> None:
    """Make a strategy in proportion to `mass`, or copy `fallback` where there is none."""
    nodes, hands = mass.shape
    for node in range(nodes):
        first, end = tree.first_child[node], tree.first_child[node] + tree.child_count[node]
        for hand in range(hands):
            total = 0.0
            for child in range(first, end):
                total += mass[child, hand]
            for child in range(first, end):
                share = mass[child, hand] / total if total > 0.0 else fallback[child, hand]
                strategy[child, hand] = share


@kernel
def restart(
    tree: Arrays, start: Floats, strategy: Floats, regret: Floats, strategy_sum: Floats
) -> None:
    """Go on from the strategy `start`. Regrets keep their totals, which set the step size."""
    nodes, hands = start.shape
    for node in range(nodes):
        first, end = tree.first_child[node], tree.first_child[node] + tree.child_count[node]
        for hand in range(hands):
            total = 0.0
            for child in range(first, end):
                total += regret[child, hand]
            for child in range(first, end):
                strategy[child, hand] = start[child, hand]
                regret[child, hand] = total * start[child, hand]
                strategy_sum[child, hand] = 0.0


@kernel
def best_value(tree: Arrays, seat: int, strategy: Floats) -> float:
    """The most the seat can win. It tells CFR when to stop; `best_response` makes the report."""
    actor, first_child, child_count, _, _, _, weights, _, value = tree
    nodes, hands = value.shape
    _value_leaves(tree, seat, strategy)
    for node in range(nodes - 1, -1, -1):
        first, end = first_child[node], first_child[node] + child_count[node]
        if first == end:
            continue
        for hand in range(hands):
            best = value[first, hand]
            for child in range(first + 1, end):
                if actor[node] == seat:
                    best = max(best, value[child, hand])
                else:
                    best += value[child, hand]
            value[node, hand] = best
    total = 0.0
    for hand in range(hands):
        total += weights[seat, hand] * value[0, hand]
    return total
