"""The numba kernels of discounted CFR+ (Xu and others, 2024) for large ranges, in sequence form.

A pass over a board has three steps. It carries the opponent's reach down to the exits, sweeps along
the hands to find what each exit pays, and carries those values back up through the seat's nodes.

In the first and last steps the sixteen lanes hold a block of hands. In the sweep they hold a batch
of exits, so the arrays are transposed in between. `arrays.py` describes them all. Two blocks
or two batches go through each step together, as a pair of cursors.
"""

from __future__ import annotations

from typing import cast

import numpy as np

from solver.jit.kernel import inlined, kernel
from solver.postflop.arrays import (
    CARD_ROWS,
    EARLIER,
    HIGH,
    LEAST_REGRET,
    LOW,
    TWIN,
    Links,
    Rows,
    Scratch,
    Side,
)
from solver.postflop.gadget import ALLOWED, BASE, FLOOR, GADGET_ROWS, OWED, STEP, STRENGTH
from solver.postflop.lanes import (
    LEAST_PACKED,
    SCALE,
    WIDTH,
    Cursor,
    Lanes,
    add_to,
    add_to_square,
    fields,
    keep_rolled,
    larger,
    load,
    load_square,
    prefetch,
    rows_from,
    spread,
    store,
    store_square,
    table_from,
    transposed,
)

# What a pass does for its seat. UPDATE improves the seat's strategy. The other two play against the
# opponent's average strategy: BEST values a best response, and AVERAGE the seat's own average.
UPDATE, BEST, AVERAGE = range(3)
# The halves of a pass: carrying the opponent's reach to the exits, and the values back from them.
DOWN, UP = 1, 2

Span = tuple[int, int]  # the first, and the last + 1
Pair = tuple[Cursor, Cursor]

_ZERO = cast(int, np.intp(0))  # numba would compile each callee once more for a literal 0.
_LEAST_SCALE = 1e-14  # With the least regret, it keeps a reach from being denormal, which is slow.
# With a pair (d, i), iteration t keeps t^1.5 / (t^1.5 + d) of the regrets, and its inertia is
# i × t^0.75. A river with a gadget has plain discounted CFR+, for which its steps are tuned.
_BEFORE_THE_RIVER, _RIVER_OF_MANY = (2.5, 0.75), (2.5, 0.5)
_RIVER_ALONE, _RIVER_WITH_GADGET = (6.0, 0.5), (1.5, 0.0)


@inlined
def _pair(array: Rows, row: int, step: int) -> Pair:
    return rows_from(array, row), rows_from(array, row + step)


@inlined
def _lines(scratch: Scratch, more: int) -> Pair:
    """A line for a block, and one for the next. If `more` is 0 there is none, and they are one."""
    return _pair(scratch.line, _ZERO, more * (len(scratch.line) // 2))


@inlined
def _least_stored(side: Side) -> float:
    return LEAST_PACKED if side.regret.itemsize == 2 else LEAST_REGRET


@inlined
def _play_current(side: Side, line: Pair, at: int, step: int, kept: float, added: float) -> None:
    """Fill `line` with the reach under the current strategy, and add that to the average.

    The first block's rows begin at `at`, and the second's are `step` further on.
    """
    regrets, sums = _pair(side.regret, at, step), _pair(side.strategy_sum, at, step)
    next_regrets = _pair(side.regret, at + step + side.actions, side.actions)
    next_sums = _pair(side.strategy_sum, at + step + side.actions, side.actions)
    least_scale, adds = spread(line, _LEAST_SCALE), added > 0
    least = spread(line, LEAST_PACKED if side.regret.itemsize == 2 else 0.0)
    weights = spread(line, kept), spread(line, added), least
    for node in range(len(side.nodes)):
        before, first, last, _ = fields(side.nodes, node)
        prefetch(next_regrets, first)
        if adds:
            prefetch(next_sums, first)
        head, second = load(regrets, first), load(regrets, first + 1)
        total = head + second
        for action in range(first + 2, last):
            keep_rolled()
            prefetch(next_regrets, action)
            if adds:
                prefetch(next_sums, action)
            total = total + load(regrets, action)
        scale = larger(load(line, before) / total, least_scale)
        _follow(line, sums, first, scale * head, weights, adds)
        _follow(line, sums, first + 1, scale * second, weights, adds)
        for action in range(first + 2, last):
            keep_rolled()
            _follow(line, sums, action, scale * load(regrets, action), weights, adds)


@inlined
def _follow(
    line: Pair, sums: Pair, action: int, reach: Lanes, weights: tuple[Lanes, ...], adds: bool
) -> None:
    old, new, least = weights
    store(line, action, reach)
    if adds:
        store(sums, action, larger(load(sums, action) * old + reach * new, least))


@inlined
def _play_average(side: Side, line: Pair, at: int, step: int) -> None:
    """Fill `line` with a block's reach under its average strategy."""
    sums = _pair(side.strategy_sum, at, step)
    for node in range(len(side.nodes)):
        before, first, last, _ = fields(side.nodes, node)
        prefetch(sums, 2 * side.actions + first)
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
    side: Side, links: Links, scratch: Scratch, board: int, reach: Cursor, job: int, done: float
) -> None:
    """Fill `reach` with the seat's reach at each exit."""
    # Iteration t has weight t^4 in the average. A float32 rounds best if the sum is left to grow,
    # but a packed sum has to stay within its range.
    kept, added = 1.0, ((done + 1) / 30) ** 4
    if side.regret.itemsize == 2:
        kept = (done / (done + 1)) ** 5
        added = (1 - kept) / links.heaviest
    if not links.averages:
        added = 0.0
    stride = links.stride
    count, first_block, _, _ = fields(side.boards, board)
    both = _lines(scratch, _ZERO + 1)
    store(both, side.actions, spread(both, 0.0))  # The other seat writes over this row of zeros.
    entry_batches = (len(side.entry_rows) + WIDTH - 1) // WIDTH
    parent = rows_from(links.entry_reach, fields(links.boards, board)[0] * entry_batches * stride)
    blocks = (count + WIDTH - 1) // WIDTH
    for block in range(0, blocks, 2):
        more = int(block + 1 < blocks)
        lines, at = _lines(scratch, more), (first_block + block) * side.actions
        for each in range(block, block + 1 + more):
            keep_rolled()
            line = lines[0] if each == block else lines[1]
            if links.is_first:
                store(line, side.entry_rows[0] // SCALE, load(side.weights, first_block + each))
                continue
            hands = table_from(side.hands, board * stride + each * WIDTH)
            for batch in range(entry_batches):
                keep_rolled()
                square = load_square(rows_from(parent, batch * stride), hands, EARLIER)
                store_square(line, side.entry_rows, batch * WIDTH, transposed(square))
        if job == UPDATE:
            _play_current(side, lines, at, more * side.actions, kept, added)
        else:
            _play_average(side, lines, at, more * side.actions)
        for each in range(block, block + 1 + more):
            keep_rolled()
            line = lines[0] if each == block else lines[1]
            for batch in range(len(links.stakes)):
                keep_rolled()
                square = transposed(load_square(line, side.exit_rows, batch * WIDTH))
                store_square(rows_from(reach, batch * stride + each * WIDTH), None, 0, square)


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
    own: Side, other: Side, links: Links, board: int, reach: Cursor, by_card: Cursor, shown: Cursor
) -> None:
    """Total the opponent's reach by card, and on a river find what each hand beats.

    A hand's wins less its losses are the hands below it, plus those not above it, less all of them.
    `shown` gets the sum of the first two.
    """
    _, _, first_tie, last_tie = fields(own.boards, board)
    mine = table_from(own.hands, board * links.stride)
    theirs = table_from(other.hands, board * links.stride)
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
    # The lanes that fill the last block play as the nuts. In a warm start they share their regrets
    # with the best hands of other rivers.
    for hand in range(first, -(-first // WIDTH) * WIDTH):
        keep_rolled()
        store(shown, hand, total + total)


@inlined
def _sweep_batches(
    own: Side, other: Side, links: Links, scratch: Scratch, board: int, reach: Cursor
) -> None:
    """Sweep the batches in pairs, and then any that is left over."""
    stride, cards, batches = links.stride, CARD_ROWS + 1, len(links.stakes)
    for batch in range(0, batches - 1, 2):
        by_card = _pair(scratch.by_card, batch * cards, cards)
        shown = _pair(scratch.shown, batch * stride, stride)
        _sweep(own, other, links, board, _pair(reach, batch * stride, stride), by_card, shown)
    if batches % 2:
        last = batches - 1
        its_cards = rows_from(scratch.by_card, last * cards)
        its_shown = rows_from(scratch.shown, last * stride)
        _sweep(own, other, links, board, rows_from(reach, last * stride), its_cards, its_shown)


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
    own: Side, links: Links, scratch: Scratch, line: Cursor, board: int, block: int, reaches: Cursor
) -> None:
    """Fill `line` with what the exits pay a block of hands, and with their matches."""
    stride = links.stride
    hands = table_from(own.hands, board * stride + block * WIDTH)
    at_showdown = spread(line, 1.0 if links.is_last else 0.0)
    for batch in range(len(links.stakes)):
        keep_rolled()
        by_card = rows_from(scratch.by_card, batch * (CARD_ROWS + 1))
        met = load(by_card, CARD_ROWS) - load_square(by_card, hands, HIGH)
        met = met - load_square(by_card, hands, LOW)
        shown = load_square(rows_from(scratch.shown, batch * stride + block * WIDTH), None, 0)
        values = load(links.stakes, batch) * (shown - at_showdown * met)
        store_square(line, own.exit_rows, batch * WIDTH, transposed(values))
        # The opponent's copy of this hand was taken away twice, once for each card.
        matches = met + load_square(rows_from(reaches, batch * stride), hands, TWIN)
        store_square(line, own.match_rows, batch * WIDTH, transposed(matches))


@inlined
def _add_terms(own: Side, line: Pair) -> None:
    """Add what the folds pay, and take away the rake."""
    for term in range(len(own.terms)):
        row, base, plus, minus = fields(own.terms, term)
        factor = spread(line, own.factors[term])
        store(line, row, load(line, base) + factor * (load(line, plus) - load(line, minus)))


@inlined
def _learn(own: Side, line: Pair, at: int, step: int, discount: float, inertia: float) -> None:
    """Update each node's regrets, from the last node back.

    The old regrets are first scaled up, if need be, to `inertia` times the largest new one. A hand
    that has had little regret would otherwise swing wholly to another action on one iteration in
    which the reply to that action is poor, and set the solve back by many iterations. With
    inertia, a node is also valued by its strategy after the update, which the seat will play next.
    """
    regrets = _pair(own.regret, at, step)
    next_regrets = _pair(own.regret, at + step + own.actions, own.actions)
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
def _value_average(own: Side, line: Pair, at: int, step: int) -> None:
    """Value each node by the average strategy, from the last one back."""
    sums = _pair(own.strategy_sum, at, step)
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
def _value_best(own: Side, line: Pair) -> None:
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
            store(line, row // SCALE, load(line, row // SCALE) * spread(line, copies))
    hands = table_from(own.hands, board * stride + block * WIDTH)
    for batch in range(batches):
        keep_rolled()
        square = transposed(load_square(line, own.entry_rows, batch * WIDTH))
        add_to_square(rows_from(values, batch * stride), hands, EARLIER, square)


@inlined
def _ascend(
    own: Side, links: Links, scratch: Scratch, board: int, reach: Cursor, job: int, done: float
) -> None:
    """Carry the values at the exits back to the entries."""
    count, first_block, _, _ = fields(own.boards, board)
    age = done * np.sqrt(done)
    damping, inertia = _RIVER_OF_MANY if links.is_last else _BEFORE_THE_RIVER
    if links.is_first and links.is_last:
        damping, inertia = _RIVER_WITH_GADGET if links.has_gadget else _RIVER_ALONE
    discount, inertia = age / (age + damping), inertia * np.sqrt(age)
    both = _lines(scratch, _ZERO + 1)
    store(both, own.actions, spread(both, 0.0))
    # Even a board that blocks the whole range may have a slot to open.
    blocks = max((count + WIDTH - 1) // WIDTH, 1)
    for block in range(0, blocks, 2):
        more = int(block + 1 < blocks)
        lines, at = _lines(scratch, more), (first_block + block) * own.actions
        for each in range(block, block + 1 + more):
            keep_rolled()
            line = lines[0] if each == block else lines[1]
            _collect(own, links, scratch, line, board, each, reach)
        _add_terms(own, lines)
        if job == BEST or not count:
            _value_best(own, lines)
        elif job == AVERAGE:
            _value_average(own, lines, at, more * own.actions)
        else:
            _learn(own, lines, at, more * own.actions, discount, inertia)
        for each in range(block, block + 1 + more):
            keep_rolled()
            line = lines[0] if each == block else lines[1]
            if not links.is_first:
                _deliver(own, links, line, board, each)
            elif count:
                store(own.values, first_block + each, load(line, own.entry_rows[0] // SCALE))
                if job == UPDATE and len(own.gadget):
                    _reweigh(own, first_block + each)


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
            if not fields(links.boards, board)[2]:  # It has no copies.
                continue
            reach = rows_from(scratch.reach, 0)
            if not links.is_last:
                reach = rows_from(links.exit_reach, board * len(links.stakes) * links.stride)
            if halves & DOWN:
                _descend(other, links, scratch, board, reach, job, done)
            if halves & UP:
                if not links.is_last:
                    _gather(own, other, links, scratch, board)
                _sweep_batches(own, other, links, scratch, board, reach)
                _ascend(own, links, scratch, board, reach, job, done)
