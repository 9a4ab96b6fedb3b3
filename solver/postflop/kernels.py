"""The numba kernels of discounted CFR+ (Xu and others, 2024) for large ranges, in sequence form.

A pass over a board has three steps. It carries the opponent's reach down to the exits, sweeps along
the hands to find what each exit pays, and carries those values back up through the seat's nodes.

In the first and last steps the sixteen lanes hold a block of hands. In the sweep they hold a batch
of exits, so the arrays are transposed in between. `arrays.py` describes them all.
"""

from __future__ import annotations

from typing import cast

import numpy as np

from solver.jit.kernel import inlined, kernel
from solver.postflop.arrays import CARD_ROWS, LEAST_REGRET, Links, Scratch, Side
from solver.postflop.gadget import ALLOWED, BASE, FLOOR, GADGET_ROWS, OWED, STEP, STRENGTH
from solver.postflop.lanes import (
    HALF,
    LEAST_PACKED,
    WIDTH,
    Cursor,
    Lanes,
    add_rows_to_columns,
    add_to,
    columns_to_rows,
    fields,
    keep_rolled,
    larger,
    load,
    prefetch,
    rows_from,
    rows_to_columns,
    spread,
    store,
    table_from,
)

# What a pass does for its seat. UPDATE improves the seat's strategy. The other two play against the
# opponent's average strategy: BEST values a best response, and AVERAGE the seat's own average.
UPDATE, BEST, AVERAGE = range(3)
# The halves of a pass: carrying the opponent's reach to the exits, and the values back from them.
DOWN, UP = 1, 2

Span = tuple[int, int]  # the first, and the last + 1

_ZERO = cast(int, np.intp(0))  # numba would compile each callee once more for a literal 0.
_LEAST_SCALE = 1e-14  # With the least regret, it keeps a reach from being denormal, which is slow.
# With a pair (d, i), iteration t keeps t^1.5 / (t^1.5 + d) of the regrets, and its inertia is
# i × t^0.75. A river alone has plain discounted CFR+, for which the gadgets' steps are tuned.
_BEFORE_THE_RIVER, _RIVER_OF_MANY, _RIVER_ALONE = (2.5, 0.75), (2.5, 0.5), (1.5, 0.0)


@inlined
def _least_stored(side: Side) -> float:
    return LEAST_PACKED if side.regret.itemsize == 2 else LEAST_REGRET


@inlined
def _play_current(side: Side, line: Cursor, at: int, kept: float, added: float) -> None:
    """Fill `line` with a block's reach under its current strategy, and add that to the average."""
    regrets, sums = rows_from(side.regret, at), rows_from(side.strategy_sum, at)
    next_regrets, next_sums = rows_from(regrets, side.actions), rows_from(sums, side.actions)
    least_scale, old, new = spread(line, _LEAST_SCALE), spread(line, kept), spread(line, added)
    least = spread(line, LEAST_PACKED if side.regret.itemsize == 2 else 0.0)
    for node in range(len(side.nodes)):
        before, first, last, _ = fields(side.nodes, node)
        prefetch(next_regrets, first)
        prefetch(next_sums, first)
        head, second = load(regrets, first), load(regrets, first + 1)
        total = head + second
        for action in range(first + 2, last):
            keep_rolled()
            prefetch(next_regrets, action)
            prefetch(next_sums, action)
            total = total + load(regrets, action)
        scale = larger(load(line, before) / total, least_scale)
        _follow(line, sums, first, scale * head, old, new, least)
        _follow(line, sums, first + 1, scale * second, old, new, least)
        for action in range(first + 2, last):
            keep_rolled()
            _follow(line, sums, action, scale * load(regrets, action), old, new, least)


@inlined
def _follow(
    line: Cursor, sums: Cursor, action: int, reach: Lanes, old: Lanes, new: Lanes, least: Lanes
) -> None:
    store(line, action, reach)
    store(sums, action, larger(load(sums, action) * old + reach * new, least))


@inlined
def _play_average(side: Side, line: Cursor, at: int) -> None:
    """Fill `line` with a block's reach under its average strategy."""
    sums = rows_from(side.strategy_sum, at)
    for node in range(len(side.nodes)):
        before, first, last, _ = fields(side.nodes, node)
        prefetch(sums, side.actions + first)
        total = spread(line, 0.0)
        for action in range(first, last):
            keep_rolled()
            total = total + load(sums, action)
        scale = load(line, before) / total
        for action in range(first, last):
            keep_rolled()
            store(line, action, scale * load(sums, action))


@inlined
def _descend(
    side: Side, links: Links, line: Cursor, board: int, reach: Cursor, job: int, done: float
) -> None:
    """Fill `reach` with the seat's reach at each exit."""
    # Iteration t has weight t^4 in the average. A float32 rounds best if the sum is left to grow,
    # but a packed sum has to stay within its range.
    kept, added = 1.0, ((done + 1) / 30) ** 4
    if side.regret.itemsize == 2:
        kept = (done / (done + 1)) ** 5
        added = (1 - kept) / links.heaviest
    stride = links.stride
    count, first_block, _, _ = fields(side.boards, board)
    store(line, side.actions, spread(line, 0.0))  # The other seat writes over this row of zeros.
    entry_batches = (len(side.entry_rows) + WIDTH - 1) // WIDTH
    parent = rows_from(links.entry_reach, fields(links.boards, board)[0] * entry_batches * stride)
    for block in range((count + WIDTH - 1) // WIDTH):
        if links.is_first:
            store(line, side.entry_rows[0], load(side.weights, first_block + block))
        else:
            hands = table_from(side.hands, board * stride + block * WIDTH)
            for entry in range(0, len(side.entry_rows), HALF):
                batch = rows_from(parent, entry // WIDTH * stride)
                columns_to_rows(batch, hands, line, side.entry_rows, entry)
        if job == UPDATE:
            _play_current(side, line, (first_block + block) * side.actions, kept, added)
        else:
            _play_average(side, line, (first_block + block) * side.actions)
        for column in range(0, len(side.exit_rows), HALF):
            square = rows_from(reach, column // WIDTH * stride + block * WIDTH)
            rows_to_columns(square, None, line, side.exit_rows, column)


@inlined
def _add_up(
    by_card: Cursor, hands: Cursor, reach: Cursor, first: int, last: int, total: Lanes
) -> Lanes:
    """Add the reach of some opposing hands to the total, and to each of their cards."""
    for hand in range(first, last):
        keep_rolled()
        mass = load(reach, hand)
        high, low, _, _ = fields(hands, hand)
        total = total + mass
        add_to(by_card, high, mass)
        add_to(by_card, low, mass)
    return total


@inlined
def _sweep(
    own: Side, other: Side, links: Links, scratch: Scratch, board: int, reaches: Cursor
) -> None:
    """Total the opponent's reach by card, and on a river find what each hand beats.

    A hand's wins less its losses are the hands below it, plus those not above it, less all of them.
    `scratch.shown` gets the sum of the first two.
    """
    _, _, first_tie, last_tie = fields(own.boards, board)
    mine = table_from(own.hands, board * links.stride)
    theirs = table_from(other.hands, board * links.stride)
    for batch in range(len(links.stakes)):
        by_card = rows_from(scratch.by_card, batch * (CARD_ROWS + 1))
        shown = rows_from(scratch.shown, batch * links.stride)
        reach = rows_from(reaches, batch * links.stride)
        total, counted, first = spread(shown, 0.0), _ZERO, _ZERO
        for card in range(CARD_ROWS):
            store(by_card, card, total)
        for tie in range(first_tie, last_tie):
            last, below, not_above, _ = fields(own.ties, tie)
            total = _add_up(by_card, theirs, reach, counted, below, total)
            for hand in range(first, last):
                keep_rolled()
                high, low, _, _ = fields(mine, hand)
                store(shown, hand, total - load(by_card, high) - load(by_card, low))
            total = _add_up(by_card, theirs, reach, below, not_above, total)
            for hand in range(first, last):
                keep_rolled()
                high, low, _, _ = fields(mine, hand)
                add_to(shown, hand, total - load(by_card, high) - load(by_card, low))
            first, counted = last, not_above
        total = _add_up(by_card, theirs, reach, counted, fields(other.boards, board)[0], total)
        store(by_card, CARD_ROWS, total)


@inlined
def _gather(own: Side, other: Side, links: Links, scratch: Scratch, board: int) -> None:
    """Fill `scratch.shown` with each exit's mean value over the next cards.

    Only canonical hands are passed to the next street, so the others copy their reach and value.
    """
    stride, batches = links.stride, len(links.stakes)
    for batch in range(batches):
        reach = rows_from(links.exit_reach, (board * batches + batch) * stride)
        for hand in range(fields(other.boards, board)[0]):
            store(reach, hand, load(reach, fields(other.canonical, board * stride + hand)[0]))
        for hand in range(fields(own.boards, board)[0]):
            canonical, parts, _, _ = fields(own.canonical, board * stride + hand)
            total = spread(reach, 0.0)
            for slot in range(board * links.slots, (board + 1) * links.slots):
                keep_rolled()
                row = (slot * batches + batch) * stride + canonical
                total = total + load(links.exit_values, row)
            store(scratch.shown, batch * stride + hand, total / spread(reach, parts))


@inlined
def _collect(
    own: Side, links: Links, scratch: Scratch, board: int, block: int, reaches: Cursor
) -> None:
    """Fill `scratch.line` with what the exits and folds pay a block of hands, by sequence."""
    line, stride = rows_from(scratch.line, 0), links.stride
    values, matches = rows_from(scratch.squares, 0), rows_from(scratch.squares, WIDTH)
    hands = table_from(own.hands, board * stride + block * WIDTH)
    at_showdown = spread(line, 1.0 if links.is_last else 0.0)
    for column in range(0, len(own.exit_rows), HALF):
        if column % WIDTH == 0:
            batch = column // WIDTH
            by_card = rows_from(scratch.by_card, batch * (CARD_ROWS + 1))
            shown = rows_from(scratch.shown, batch * stride + block * WIDTH)
            reach = rows_from(reaches, batch * stride)
            total, stakes = load(by_card, CARD_ROWS), load(links.stakes, batch)
            for lane in range(WIDTH):
                high, low, twin, _ = fields(hands, lane)
                met = total - load(by_card, high) - load(by_card, low)
                store(values, lane, stakes * (load(shown, lane) - at_showdown * met))
                # The opponent's copy of this hand was taken away twice, once for each card.
                store(matches, lane, met + load(reach, twin))
        columns_to_rows(values, None, line, own.exit_rows, column)
        columns_to_rows(matches, None, line, own.match_rows, column)
    for term in range(len(own.terms)):
        row, base, plus, minus = fields(own.terms, term)
        factor = spread(line, own.factors[term])
        store(line, row, load(line, base) + factor * (load(line, plus) - load(line, minus)))


@inlined
def _learn(own: Side, line: Cursor, at: int, discount: float, inertia: float) -> None:
    """Update each node's regrets, from the last node back.


    The old regrets are first scaled up, if need be, to `inertia` times the largest new one. A hand
    that has had little regret would otherwise swing wholly to another action on one iteration in
    which the reply to that action is poor, and set the solve back by many iterations. With
    inertia, a node is also valued by its strategy after the update, which the seat will play next.
    """
    regrets = rows_from(own.regret, at)
    next_regrets = rows_from(regrets, own.actions)
    least, zero, one = spread(line, _least_stored(own)), spread(line, 0.0), spread(line, 1.0)
    least_kept, kept_a_regret = spread(line, discount), spread(line, discount * inertia)
    for node in range(len(own.nodes) - 1, -1, -1):
        before, first, last, _ = fields(own.nodes, node)
        prefetch(next_regrets, first)
        head, second = load(regrets, first), load(regrets, first + 1)
        # Values are counted from the first action's, so that small differences are not lost.
        base = load(line, first)
        gain = load(line, first + 1) - base
        total, gains, best = head + second, second * gain, larger(gain, zero)
        for action in range(first + 2, last):
            keep_rolled()
            prefetch(next_regrets, action)
            regret, more = load(regrets, action), load(line, action) - base
            total, gains, best = total + regret, gains + regret * more, larger(best, more)
        share = one / total
        gains = gains * share
        kept = larger(least_kept, (best - gains) * (share * kept_a_regret))
        head, second = (
            larger(head * kept - gains, least),
            larger(second * kept + (gain - gains), least),
        )
        store(regrets, first, head)
        store(regrets, first + 1, second)
        new_total, new_gains = head + second, second * gain
        for action in range(first + 2, last):
            keep_rolled()
            more = load(line, action) - base
            regret = larger(load(regrets, action) * kept + (more - gains), least)
            store(regrets, action, regret)
            new_total, new_gains = new_total + regret, new_gains + regret * more
        add_to(line, before, base + (new_gains / new_total if inertia else gains))


@inlined
def _value_average(own: Side, line: Cursor, at: int) -> None:
    """Value each node by the average strategy, from the last one back."""
    sums = rows_from(own.strategy_sum, at)
    for node in range(len(own.nodes) - 1, -1, -1):
        before, first, last, _ = fields(own.nodes, node)
        total = value = spread(line, 0.0)
        for action in range(first, last):
            keep_rolled()
            total = total + load(sums, action)
        for action in range(first, last):
            keep_rolled()
            value = value + load(sums, action) / total * load(line, action)
        add_to(line, before, value)


@inlined
def _value_best(own: Side, line: Cursor) -> None:
    """Value each node by its best action, from the last one back."""
    for node in range(len(own.nodes) - 1, -1, -1):
        before, first, last, _ = fields(own.nodes, node)
        best = larger(load(line, first), load(line, first + 1))
        for action in range(first + 2, last):
            keep_rolled()
            best = larger(best, load(line, action))
        add_to(line, before, best)


@inlined
def _reweigh(own: Side, block: int) -> None:
    """Set a block's weights from its values, as `Gadget` describes."""
    gadget, at, value = own.gadget, block * GADGET_ROWS, load(own.values, block)
    zero, gain = spread(gadget, 0.0), value - load(gadget, at + ALLOWED)
    owed = larger(load(gadget, at + OWED) + load(gadget, at + STEP) * gain, zero)
    store(gadget, at + OWED, owed)
    paid = larger(value - load(gadget, at + FLOOR), zero)
    store(own.weights, block, load(gadget, at + BASE) + owed + load(gadget, at + STRENGTH) * paid)


@inlined
def _deliver(own: Side, links: Links, line: Cursor, board: int, block: int) -> None:
    """Add a block's values at the entries to the board's slot in the street before."""
    _, slot, copies, opens_slot = fields(links.boards, board)
    batches, stride = (len(own.entry_rows) + WIDTH - 1) // WIDTH, links.stride
    values = rows_from(links.entry_values, slot * batches * stride)
    if opens_slot and block == 0:
        for row in range(batches * stride):
            store(values, row, spread(line, 0.0))
    if copies > 1:
        for row in own.entry_rows:
            store(line, row, load(line, row) * spread(line, copies))
    hands = table_from(own.hands, board * stride + block * WIDTH)
    for entry in range(0, len(own.entry_rows), HALF):
        batch = rows_from(values, entry // WIDTH * stride)
        add_rows_to_columns(batch, hands, line, own.entry_rows, entry)


@inlined
def _ascend(
    own: Side, links: Links, scratch: Scratch, board: int, reach: Cursor, job: int, done: float
) -> None:
    """Carry the values at the exits back to the entries."""
    count, first_block, _, _ = fields(own.boards, board)
    line, age = rows_from(scratch.line, 0), done * np.sqrt(done)
    damping, inertia = _RIVER_OF_MANY if links.is_last else _BEFORE_THE_RIVER
    if links.is_first and links.is_last:
        damping, inertia = _RIVER_ALONE
    discount, inertia = age / (age + damping), inertia * np.sqrt(age)
    store(line, own.actions, spread(line, 0.0))
    # Even a board that blocks the whole range may have a slot to open.
    for block in range(max((count + WIDTH - 1) // WIDTH, 1)):
        _collect(own, links, scratch, board, block, reach)
        at = (first_block + block) * own.actions
        if job == BEST or not count:
            _value_best(own, line)
        elif job == AVERAGE:
            _value_average(own, line, at)
        else:
            _learn(own, line, at, discount, inertia)
        if not links.is_first:
            _deliver(own, links, line, board, block)
        elif count:
            store(own.values, first_block + block, load(line, own.entry_rows[0]))
            if job == UPDATE and len(own.gadget):
                _reweigh(own, first_block + block)


@kernel
def traverse(
    oop: Side,
    ip: Side,
    links: Links,
    scratch: Scratch,
    boards: Span,
    passes: Span,
    halves: int,
    job: int,
) -> None:
    """Pass over some boards of one street. An iteration is two passes: OOP's, and then IP's."""
    for number in range(passes[0], passes[1]):
        own, other = (oop, ip) if number % 2 == 0 else (ip, oop)
        done = float(number // 2)
        for board in range(boards[0], boards[1]):
            reach = rows_from(scratch.reach, 0)
            if not links.is_last:
                reach = rows_from(links.exit_reach, board * len(links.stakes) * links.stride)
            if halves & DOWN:
                _descend(other, links, rows_from(scratch.line, 0), board, reach, job, done)
            if halves & UP:
                if not links.is_last:
                    _gather(own, other, links, scratch, board)
                _sweep(own, other, links, scratch, board, reach)
                _ascend(own, links, scratch, board, reach, job, done)
