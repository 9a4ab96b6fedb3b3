"""The numba kernels of CFR for large ranges, in sequence form.

Hands go through a seat's turns sixteen at a time. Showdowns are instead summed along the hands, so
there the sixteen lanes hold ends of the tree, and squares of 16 × 16 are transposed in between.
"""

from __future__ import annotations

from solver.compiling import kernel
from solver.lanes import WIDTH, add_to, if_positive, larger, load, spread, store, transpose
from solver.river_layout import ENTER, LEAVE, Rows, Side

_LEAST_REGRET = 1e-30  # so that its reciprocal is finite


@kernel
def _value_ends(own: Side, reach: Rows) -> None:
    """Fill `own.ends` with each hand's value at each end, from the opponent's reach there."""
    hands, others, ties, ends, by_card = own.hands, own.others, own.ties, own.ends, own.by_card
    zero = spread(ends, 0.0)
    for batch in range(len(own.stakes) // 2):
        mine, theirs = batch * len(hands), batch * len(others)
        for card in range(len(by_card)):
            store(by_card, card, zero)
        total, other, first = zero, 0, 0
        has_showdown = batch < own.showdown_batches
        for tie in range(len(ties) if has_showdown else 0):
            last, weaker, no_stronger = ties[tie, 0], ties[tie, 1], ties[tie, 2]
            while other < weaker:
                mass = load(reach, theirs + other)
                total = total + mass
                add_to(by_card, others[other, 0], mass)
                add_to(by_card, others[other, 1], mass)
                other += 1
            for hand in range(first, last):
                blocked = load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1])
                store(ends, mine + hand, total - blocked)
            while other < no_stronger:
                mass = load(reach, theirs + other)
                total = total + mass
                add_to(by_card, others[other, 0], mass)
                add_to(by_card, others[other, 1], mass)
                other += 1
            for hand in range(first, last):
                blocked = load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1])
                add_to(ends, mine + hand, total - blocked)
            first = last
        while other < len(others):
            mass = load(reach, theirs + other)
            total = total + mass
            add_to(by_card, others[other, 0], mass)
            add_to(by_card, others[other, 1], mass)
            other += 1
        shown, folded = load(own.stakes, 2 * batch), load(own.stakes, 2 * batch + 1)
        for hand in range(len(hands)):
            met = total - (load(by_card, hands[hand, 0]) + load(by_card, hands[hand, 1]))
            # The opponent's copy of this hand was taken away for both cards.
            value = folded * (met + load(reach, theirs + hands[hand, 2]))
            if has_showdown:
                value = value + shown * (load(ends, mine + hand) - met)
            store(ends, mine + hand, value)


@kernel
def _collect(own: Side, block: int) -> None:
    """Fill `own.line` with what the ends pay a block of hands, by the run that leads to them."""
    line, square, end_runs = own.line, own.square, own.end_runs
    for run in range(len(line)):
        store(line, run, spread(line, 0.0))
    if own.may_leave:
        store(line, LEAVE, load(own.leaving, block))
    for first in range(0, len(end_runs), WIDTH):
        transpose(own.ends, first // WIDTH * len(own.hands) + block * WIDTH, square, 0)
        for end in range(first, min(first + WIDTH, len(end_runs))):
            add_to(line, end_runs[end], load(square, end - first))


@kernel
def _deliver(own: Side, block: int, reach: Rows, at: int) -> None:
    """Fill `own.ends` with a block's reach, which is given by run from row `at`."""
    square, end_runs = own.square, own.end_runs
    for first in range(0, len(end_runs), WIDTH):
        for end in range(first, min(first + WIDTH, len(end_runs))):
            store(square, end - first, load(reach, at + end_runs[end]))
        transpose(square, 0, own.ends, first // WIDTH * len(own.hands) + block * WIDTH)


@kernel
def _play(own: Side, block: int, weight: float) -> None:
    """Follow the current strategy to the ends, and add it to the average."""
    turns, line, strategy, played = own.turns, own.line, own.strategy, own.played
    at, share = block * len(line), spread(line, weight)
    store(line, 0, load(own.weights, block))
    for turn in range(len(turns)):
        arriving = load(line, turns[turn, 0])
        for run in range(turns[turn, 1], turns[turn, 2]):
            store(line, run, arriving * load(strategy, at + run))
        if turn == 0 and own.may_leave:
            add_to(line, ENTER, load(own.forced, block))
    for run in range(len(line)):
        add_to(played, at + run, share * load(line, run))
    _deliver(own, block, line, 0)


@kernel
def _update(own: Side, block: int, discount: float) -> None:
    turns, line, regret, strategy = own.turns, own.line, own.regret, own.strategy
    at, zero, one = block * len(line), spread(line, 0.0), spread(line, 1.0)
    kept, least = spread(line, discount), spread(line, _LEAST_REGRET)
    for turn in range(len(turns) - 1, -1, -1):
        first, last = turns[turn, 1], turns[turn, 2]
        mean, total = zero, zero
        for run in range(first, last):
            mean = mean + load(line, run) * load(strategy, at + run)
        add_to(line, turns[turn, 0], mean)
        for run in range(first, last):
            owed = larger(load(regret, at + run) * kept + (load(line, run) - mean), zero)
            store(regret, at + run, owed)
            total = total + owed
        scale = one / total
        for run in range(first, last):
            chance = load(regret, at + run) * scale
            store(strategy, at + run, if_positive(total - least, chance, load(strategy, at + run)))


@kernel
def iterate(oop: Side, ip: Side, done: int, times: int) -> None:
    """Update the seats in turn, after `done` iterations."""
    for turn in range(2 * done - 1, 2 * (done + times)):
        own, other = (oop, ip) if turn % 2 == 0 else (ip, oop)
        count = float(turn // 2)
        # The first pass only lays out IP's reach, which a convergence check overwrites.
        is_update = turn >= 2 * done
        if is_update:
            _value_ends(own, other.ends)
        for block in range(len(own.weights)):
            if is_update:
                _collect(own, block)
                _update(own, block, count**1.5 / (count**1.5 + 1.5))
            _play(own, block, (count + 1) ** 4 if is_update else 0.0)


@kernel
def best_value(own: Side, other: Side) -> float:
    """The most that a seat wins against the other's `played`, which is not scaled to 1."""
    for block in range(len(other.weights)):
        _deliver(other, block, other.played, block * len(other.line))
    _value_ends(own, other.ends)
    turns, line, value = own.turns, own.line, 0.0
    scale = other.played[0, 0] / other.weights[0, 0]
    for block in range(len(own.weights)):
        _collect(own, block)
        if own.may_leave:
            store(line, LEAVE, load(line, LEAVE) * spread(line, scale))
        for turn in range(len(turns) - 1, -1, -1):
            best = load(line, turns[turn, 1])
            for run in range(turns[turn, 1] + 1, turns[turn, 2]):
                best = larger(best, load(line, run))
            add_to(line, turns[turn, 0], best)
        for lane in range(WIDTH):
            value += own.weights[block, lane] * line[0, lane]
            if own.may_leave:
                value += own.forced[block, lane] * line[ENTER, lane]
    if other.may_leave:
        for block in range(len(other.weights)):
            for lane in range(WIDTH):
                left = other.played[block * len(other.line) + LEAVE, lane]
                value -= left * other.leaving[block, lane]
    return float(value / scale)
