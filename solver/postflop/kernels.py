"""The numba kernels of discounted CFR+ (Xu and others, 2024) for large ranges, in sequence form.

Hands go through a seat's turns sixteen at a time. Showdowns are instead summed along the hands, so
there the sixteen lanes hold ends of the tree, and the arrays are transposed in between.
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
from solver.postflop.layout import ENTER, LEAST_REGRET, LEAVE, Rows, Side, Table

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
def _value_ends(own: Side, reach: Rows) -> None:
    """Fill `own.ends` with each hand's value at each end, from the opponent's reach there."""
    hands, others, ends, by_card = own.hands, own.others, own.ends, own.by_card
    for batch in range(len(own.stakes) // 2):
        mine, theirs = batch * len(hands), batch * len(others)
        total, counted, first = spread(ends, 0.0), _ZERO, _ZERO
        for card in range(len(by_card)):
            store(by_card, card, total)
        has_showdown = batch < own.showdown_batches
        # Wins less losses are the hands below, plus those not above, less all of them.
        for level in range(len(own.ties) if has_showdown else 0):
            last, below, not_above = own.ties[level, 0], own.ties[level, 1], own.ties[level, 2]
            total = total + _add_up(by_card, others, reach, theirs, counted, below)
            for hand in range(first, last):
                blocked = load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1])
                store(ends, mine + hand, total - blocked)
            total = total + _add_up(by_card, others, reach, theirs, below, not_above)
            for hand in range(first, last):
                blocked = load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1])
                add_to(ends, mine + hand, total - blocked)
            first, counted = last, not_above
        total = total + _add_up(by_card, others, reach, theirs, counted, len(others))
        shown, folded = load(own.stakes, 2 * batch), load(own.stakes, 2 * batch + 1)
        for hand in range(len(hands)):
            met = total - (load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1]))
            # The opponent's copy of this hand was taken away for both cards.
            value = folded * (met + load(reach, theirs + hands[hand, 2]))
            if hand < first:
                value = value + shown * (load(ends, mine + hand) - met)
            store(ends, mine + hand, value)


@_inner
def _collect(own: Side, block: int, leaving_counts: float) -> None:
    """Fill `own.line` with what the ends pay a block of hands, by the run that leads to them."""
    line = own.line
    for run in range(len(line)):
        store(line, run, spread(line, 0.0))
    if own.may_leave:
        store(line, LEAVE, load(own.leaving, block) * spread(line, leaving_counts))
    for first in range(0, len(own.end_runs), HALF):
        row = first // WIDTH * len(own.hands) + block * WIDTH
        for ahead in range(HALF):  # The batches lie too far apart for the processor to guess.
            prefetch(own.ends, row + len(own.hands) + first % WIDTH + ahead)
        add_columns(own.ends, row, own.end_runs, first, line, 0)


@_inner
def _deliver(own: Side, block: int, reach: Rows, at: int) -> None:
    """Fill `own.ends` with a block's reach, which is given by run from row `at`."""
    for first in range(0, len(own.end_runs), HALF):
        row = first // WIDTH * len(own.hands) + block * WIDTH
        copy_to_columns(own.ends, row, own.end_runs, first, reach, at)


@_inner
def _update(own: Side, block: int, discount: float) -> None:
    """Add to the regrets, from the last turn back. The strategy is in proportion to them."""
    turns, line, regret, scales = own.turns, own.line, own.regret, own.scales
    at, zero, one = block * len(line), spread(line, 0.0), spread(line, 1.0)
    kept, least = spread(line, discount), spread(line, LEAST_REGRET)
    for turn in range(len(turns) - 1, -1, -1):
        before, first, last = turns[turn, 0], turns[turn, 1], turns[turn, 2]
        mean, total = zero, zero
        for run in range(first, last):
            mean = mean + load(line, run) * load(regret, at + run)
        mean = mean * load(scales, block * len(turns) + turn)
        add_to(line, before, mean)
        for run in range(first, last):
            owed = larger(load(regret, at + run) * kept + (load(line, run) - mean), zero)
            store(regret, at + run, owed)
            prefetch(own.played, at + run)
            prefetch(regret, at + run + len(line))
            total = total + owed
        # With no regret at all, take the first action. A masked store is far slower than this.
        lacking = larger(least - total, zero)
        add_to(regret, at + first, lacking)
        store(scales, block * len(turns) + turn, one / (total + lacking))


@_inner
def _play(own: Side, block: int, weight: float) -> None:
    """Follow the current strategy to the ends, and add it to the average."""
    turns, line, regret, played = own.turns, own.line, own.regret, own.played
    at, share = block * len(line), spread(line, weight)
    store(line, 0, load(own.weights, block))
    for turn in range(len(turns)):
        arriving = load(line, turns[turn, 0]) * load(own.scales, block * len(turns) + turn)
        for run in range(turns[turn, 1], turns[turn, 2]):
            reach = arriving * load(regret, at + run)
            store(line, run, reach)
            add_to(played, at + run, share * reach)
        if turn == 0 and own.may_leave:
            add_to(line, ENTER, load(own.forced, block))
            add_to(played, at + ENTER, share * load(own.forced, block))
    add_to(played, at, share * load(line, 0))
    _deliver(own, block, line, _ZERO)


@_inner
def _best_value(own: Side, other: Side) -> float:
    """The most that a seat wins against the other's average strategy."""
    turns, line, runs, value = own.turns, own.line, len(other.line), 0.0
    for block in range(len(other.weights)):
        _deliver(other, block, other.played, block * runs)
        for lane in range(WIDTH if other.may_leave else 0):
            value -= float(other.played[block * runs + LEAVE, lane]) * other.leaving[block, lane]
    _value_ends(own, other.ends)
    all_weights = float(other.played[0, 0]) / float(other.weights[0, 0])
    for block in range(len(own.weights)):
        _collect(own, block, all_weights)
        for turn in range(len(turns) - 1, -1, -1):
            best = load(line, turns[turn, 1])
            for run in range(turns[turn, 1] + 1, turns[turn, 2]):
                best = larger(best, load(line, run))
            add_to(line, turns[turn, 0], best)
        store(line, 0, load(line, 0) * load(own.weights, block))
        if own.may_leave:
            add_to(line, 0, load(line, ENTER) * load(own.forced, block))
        for lane in range(WIDTH):
            value += line[0, lane]
    return value / all_weights


@kernel
def advance(oop: Side, ip: Side, done: int, times: int) -> tuple[float, float]:
    """Make `times` more iterations after `done`, and give each seat's best-response value."""
    for turn in range(2 * done - 1, 2 * (done + times)):
        own, other = (oop, ip) if turn % 2 == 0 else (ip, oop)
        count = float(max(turn, 0) // 2)
        age = count * np.sqrt(count)
        # The first pass only lays out IP's reach, which the last best response overwrote.
        is_update = turn >= 2 * done
        if is_update:
            _value_ends(own, other.ends)
        for block in range(len(own.weights)):
            if is_update:
                _collect(own, block, 1.0)
                _update(own, block, age / (age + 1.5))
            _play(own, block, (count + 1) ** 4 if is_update else 0.0)
    oop_best = ip_best = 0.0
    for seat in range(2):  # A loop, so that the code is compiled once.
        own, other = (oop, ip) if seat == 0 else (ip, oop)
        oop_best, ip_best = ip_best, _best_value(own, other)
    return oop_best, ip_best
