"""The numba kernels of discounted CFR+ (Xu and others, 2024) for large ranges, in sequence form.

Hands go through a seat's nodes sixteen at a time. Showdowns are instead summed along the hands, so
there the sixteen lanes hold terminals of the tree, and the arrays are transposed in between.
"""

from __future__ import annotations

from typing import Any, cast

import numba
import numpy as np

from solver.jit import Function, kernel
from solver.postflop.lanes import (
    HALF,
    WIDTH,
    Lanes,
    add_columns,
    add_to,
    copy_to_columns,
    larger,
    load,
    prefetch,
    spread,
    store,
)
from solver.postflop.layout import (
    ALLOWED,
    FLOOR,
    GADGET_ROWS,
    LEAST_REGRET,
    OWED,
    STEP,
    STRESS,
    Rows,
    Side,
    Table,
)

_ZERO = cast(int, np.intp(0))  # numba would compile each callee once more for a literal 0


def _inner(function: Function) -> Function:
    """For kernels only. It has no wrapper for Python, and counts no references."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", forceinline=True, **options)(function))


@_inner
def _add_up(by_card: Rows, others: Table, reach: Rows, at: int, first: int, last: int) -> Lanes:
    """The total reach of some opposing hands, which is also added to each of their cards."""
    total = spread(reach, 0.0)
    for other in range(first, last):
        mass, high, low = load(reach, at + other), others[other, 0], others[other, 1]
        total = total + mass
        add_to(by_card, high, mass)
        add_to(by_card, low, mass)
    return total


@_inner
def _value_terminals(own: Side, reach: Rows) -> None:
    """Fill `own.terminals` with each hand's value at each one, from the opponent's reach there."""
    hands, others, terminals, by_card = own.hands, own.others, own.terminals, own.by_card
    for batch in range(len(own.stakes) // 2):
        mine, theirs = batch * len(hands), batch * len(others)
        total, counted, first = spread(terminals, 0.0), _ZERO, _ZERO
        for card in range(len(by_card)):
            store(by_card, card, total)
        has_showdown = batch < own.showdown_batches
        # Wins less losses are the hands below, plus those not above, less all of them.
        for level in range(len(own.ties) if has_showdown else 0):
            last, below, not_above = own.ties[level, 0], own.ties[level, 1], own.ties[level, 2]
            total = total + _add_up(by_card, others, reach, theirs, counted, below)
            for hand in range(first, last):
                blocked = load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1])
                store(terminals, mine + hand, total - blocked)
            total = total + _add_up(by_card, others, reach, theirs, below, not_above)
            for hand in range(first, last):
                blocked = load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1])
                add_to(terminals, mine + hand, total - blocked)
            first, counted = last, not_above
        total = total + _add_up(by_card, others, reach, theirs, counted, len(others))
        shown, folded = load(own.stakes, 2 * batch), load(own.stakes, 2 * batch + 1)
        for hand in range(len(hands)):
            met = total - (load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1]))
            # The opponent's copy of this hand was taken away for both cards.
            value = folded * (met + load(reach, theirs + hands[hand, 2]))
            if hand < first:
                value = value + shown * (load(terminals, mine + hand) - met)
            store(terminals, mine + hand, value)


@_inner
def _collect(own: Side, block: int) -> None:
    """Fill `own.line` with what the terminals pay a block of hands, by their sequence."""
    line = own.line
    for sequence in range(len(line)):
        store(line, sequence, spread(line, 0.0))
    for first in range(0, len(own.terminal_sequences), HALF):
        row = first // WIDTH * len(own.hands) + block * WIDTH
        for ahead in range(HALF):  # The batches lie too far apart for the processor to guess.
            prefetch(own.terminals, row + len(own.hands) + first % WIDTH + ahead)
        add_columns(own.terminals, row, own.terminal_sequences, first, line, 0)


@_inner
def _deliver(own: Side, block: int, reach: Rows, at: int) -> None:
    """Fill `own.terminals` with a block's reach, which is given by sequence from row `at`."""
    for first in range(0, len(own.terminal_sequences), HALF):
        row = first // WIDTH * len(own.hands) + block * WIDTH
        copy_to_columns(own.terminals, row, own.terminal_sequences, first, reach, at)


@_inner
def _update(own: Side, block: int, discount: float) -> None:
    """Add to the regrets, from the last node back. The strategy is in proportion to them."""
    nodes, line, regret, scales = own.nodes, own.line, own.regret, own.scales
    at, zero, one = block * len(line), spread(line, 0.0), spread(line, 1.0)
    kept, least = spread(line, discount), spread(line, LEAST_REGRET)
    for node in range(len(nodes) - 1, -1, -1):
        before, first, last = nodes[node, 0], nodes[node, 1], nodes[node, 2]
        mean, total = zero, zero
        for sequence in range(first, last):
            mean = mean + load(line, sequence) * load(regret, at + sequence)
        mean = mean * load(scales, block * len(nodes) + node)
        add_to(line, before, mean)
        for sequence in range(first, last):
            owed = larger(load(regret, at + sequence) * kept + (load(line, sequence) - mean), zero)
            store(regret, at + sequence, owed)
            prefetch(own.strategy_sum, at + sequence)
            prefetch(regret, at + sequence + len(line))
            total = total + owed
        # With no regret at all, take the first action. A masked store is far slower than this.
        lacking = larger(least - total, zero)
        add_to(regret, at + first, lacking)
        store(scales, block * len(nodes) + node, one / (total + lacking))


@_inner
def _reweigh(own: Side, block: int) -> None:
    """Set a block's weights as `Gadget` says, from the values that `_update` left in `line`."""
    gadget, at, value, zero = (
        own.gadget,
        block * GADGET_ROWS,
        load(own.line, 0),
        spread(own.line, 0.0),
    )
    gain = value - load(gadget, at + ALLOWED)
    owed = larger(load(gadget, at + OWED) + load(gadget, at + STEP) * gain, zero)
    store(gadget, at + OWED, owed)
    paid = larger(value - load(gadget, at + FLOOR), zero)
    store(own.weights, block, owed + load(gadget, at + STRESS) * paid)


@_inner
def _play(own: Side, block: int, weight: float) -> None:
    """Follow the current strategy to the terminals, and add it to the average."""
    nodes, line, regret, strategy_sum = own.nodes, own.line, own.regret, own.strategy_sum
    at, share = block * len(line), spread(line, weight)
    store(line, 0, load(own.weights, block))
    for node in range(len(nodes)):
        arriving = load(line, nodes[node, 0]) * load(own.scales, block * len(nodes) + node)
        for sequence in range(nodes[node, 1], nodes[node, 2]):
            reach = arriving * load(regret, at + sequence)
            store(line, sequence, reach)
            add_to(strategy_sum, at + sequence, share * reach)
    add_to(strategy_sum, at, share * load(line, 0))
    _deliver(own, block, line, _ZERO)


@_inner
def _best_value(own: Side, other: Side) -> float:
    """The most that a seat wins against the other's average strategy."""
    nodes, line, sequences, value = own.nodes, own.line, len(other.line), 0.0
    for block in range(len(other.weights)):
        _deliver(other, block, other.strategy_sum, block * sequences)
    _value_terminals(own, other.terminals)
    all_weights = float(other.strategy_sum[0, 0]) / float(other.weights[0, 0])
    for block in range(len(own.weights)):
        _collect(own, block)
        for node in range(len(nodes) - 1, -1, -1):
            best = load(line, nodes[node, 1])
            for sequence in range(nodes[node, 1] + 1, nodes[node, 2]):
                best = larger(best, load(line, sequence))
            add_to(line, nodes[node, 0], best)
        store(line, 0, load(line, 0) * load(own.weights, block))
        for lane in range(WIDTH):
            value += line[0, lane]
    return value / all_weights


@kernel
def advance(oop: Side, ip: Side, done: int, times: int) -> tuple[float, float]:
    """Make `times` more iterations after `done`, and give each seat's best-response value."""
    for step in range(2 * done - 1, 2 * (done + times)):
        own, other = (oop, ip) if step % 2 == 0 else (ip, oop)
        count = float(max(step, 0) // 2)
        age = count * np.sqrt(count)
        # The first pass only lays out IP's reach, which the last best response overwrote.
        is_update = step >= 2 * done
        if is_update:
            _value_terminals(own, other.terminals)
        for block in range(len(own.weights)):
            if is_update:
                _collect(own, block)
                _update(own, block, age / (age + 1.5))
                if len(own.gadget):
                    _reweigh(own, block)
            _play(own, block, (count + 1) ** 4 if is_update else 0.0)
    oop_best = ip_best = 0.0
    for seat in range(2):  # A loop, so that the code is compiled once.
        own, other = (oop, ip) if seat == 0 else (ip, oop)
        oop_best, ip_best = ip_best, _best_value(own, other)
    return oop_best, ip_best
