"""The numba kernels of discounted CFR+ (Xu and others, 2024) for large ranges, in sequence form.

Hands go through a seat's nodes sixteen at a time. Showdowns are instead summed along the hands, so
there the sixteen lanes hold exits of the tree, and the arrays are transposed in between.
"""

from __future__ import annotations

from typing import Any, cast

import numba
import numpy as np

from solver.jit.kernel import Function, kernel
from solver.postflop.arrays import CARD_ROWS, LEAST_REGRET, Links, Rows, Scratch, Side, Table
from solver.postflop.gadget import ALLOWED, BASE, FLOOR, GADGET_ROWS, OWED, STEP, STRESS
from solver.postflop.lanes import (
    HALF,
    WIDTH,
    Lanes,
    add_rows_to_columns,
    add_to,
    columns_to_rows,
    fields,
    larger,
    load,
    prefetch,
    rows_to_columns,
    spread,
    store,
)

# What a pass does for its seat. UPDATE improves the seat's strategy. The other two play against the
# opponent's average strategy: BEST values a best response, and AVERAGE the seat's own average.
UPDATE, BEST, AVERAGE = range(3)
DOWN, UP = 1, 2  # its halves: the opponent's reach to the exits, and the values back from them

Span = tuple[int, int]  # the first, and the last + 1

_LEAST_SCALE = 1e-14  # With the least regret, it keeps a reach from being denormal, which is slow.
_INERTIA = 0.2  # times the iterations
_ZERO = cast(int, np.intp(0))  # numba would compile each callee once more for a literal 0


def _inner(function: Function) -> Function:
    """For kernels only. It has no wrapper for Python, and counts no references."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", forceinline=True, **options)(function))


@_inner
def _play(side: Side, line: Rows, source: Rows, at: int, kept: float, added: float) -> None:
    """Follow a strategy, which is in proportion to `source`, and add it to the average."""
    least, old, new = (
        spread(line, _LEAST_SCALE if added else 0.0),
        spread(line, kept),
        spread(line, added),
    )
    sums = side.strategy_sum
    for node in range(len(side.nodes)):
        before, first, last, _ = fields(side.nodes, node)
        prefetch(source, at + side.actions + first)
        prefetch(source, at + side.actions + last - 1)
        head, second = load(source, at + first), load(source, at + first + 1)
        total = head + second
        for action in range(first + 2, last):
            total = total + load(source, at + action)
        scale = larger(load(line, before) / total, least)
        store(line, first, scale * head)
        store(line, first + 1, scale * second)
        for action in range(first + 2, last):
            store(line, action, scale * load(source, at + action))
    if added:
        for action in range(side.actions):
            prefetch(sums, at + side.actions + action)
            store(sums, at + action, load(sums, at + action) * old + load(line, action) * new)


@_inner
def _descend(
    side: Side,
    links: Links,
    scratch: Scratch,
    board: int,
    reach: Rows,
    top: int,
    source: Rows,
    kept: float,
    added: float,
) -> None:
    """Fill `reach`, from row `top`, with the seat's reach at each exit."""
    line, stride = scratch.line, links.stride
    count, first_block, _, _ = fields(side.boards, board)
    store(line, side.actions, spread(line, 0.0))  # The other seat uses its row of zeros too.
    entry_batches = (len(side.entry_rows) + WIDTH - 1) // WIDTH
    parent = fields(links.boards, board)[0] * entry_batches * stride
    for block in range((count + WIDTH - 1) // WIDTH):
        if links.is_first:
            store(line, side.entry_rows[0], load(side.weights, first_block + block))
        else:
            for entry in range(0, len(side.entry_rows), HALF):
                row, at = parent + entry // WIDTH * stride, board * stride + block * WIDTH
                columns_to_rows(
                    links.entry_reach, row, side.hands, at, line, side.entry_rows, entry
                )
        _play(side, line, source, (first_block + block) * side.actions, kept, added)
        for column in range(0, len(side.exit_rows), HALF):
            row = top + column // WIDTH * stride + block * WIDTH
            rows_to_columns(reach, row, None, 0, line, side.exit_rows, column)


@_inner
def _add_up(
    by_card: Rows, cards: int, hands: Table, at: int, reach: Rows, top: int, first: int, last: int
) -> Lanes:
    """The total reach of some opposing hands, which is also added to each of their cards."""
    total = spread(reach, 0.0)
    for hand in range(first, last):
        mass = load(reach, top + hand)
        high, low, _, _ = fields(hands, at + hand)
        total = total + mass
        add_to(by_card, cards + high, mass)
        add_to(by_card, cards + low, mass)
    return total


@_inner
def _sweep(
    own: Side, other: Side, links: Links, scratch: Scratch, board: int, reach: Rows, top: int
) -> None:
    """Total the opponent's reach by card, and on a river find what each hand beats.

    Wins less losses are the hands below, plus those not above, less all of them. `shown` gets the
    first two.
    """
    by_card, shown, at = scratch.by_card, scratch.shown, board * links.stride
    _, _, first_tie, last_tie = fields(own.boards, board)
    for batch in range(len(links.stakes)):
        cards, mine = batch * (CARD_ROWS + 1), batch * links.stride
        total, counted, first = spread(shown, 0.0), _ZERO, _ZERO
        for card in range(CARD_ROWS):
            store(by_card, cards + card, total)
        for tie in range(first_tie, last_tie):
            last, below, not_above, _ = fields(own.ties, tie)
            total = total + _add_up(
                by_card, cards, other.hands, at, reach, top + mine, counted, below
            )
            for hand in range(first, last):
                high, low, _, _ = fields(own.hands, at + hand)
                store(
                    shown,
                    mine + hand,
                    total - (load(by_card, cards + high) + load(by_card, cards + low)),
                )
            total = total + _add_up(
                by_card, cards, other.hands, at, reach, top + mine, below, not_above
            )
            for hand in range(first, last):
                high, low, _, _ = fields(own.hands, at + hand)
                add_to(
                    shown,
                    mine + hand,
                    total - (load(by_card, cards + high) + load(by_card, cards + low)),
                )
            first, counted = last, not_above
        count = fields(other.boards, board)[0]
        total = total + _add_up(by_card, cards, other.hands, at, reach, top + mine, counted, count)
        store(by_card, cards + CARD_ROWS, total)


@_inner
def _gather(own: Side, other: Side, links: Links, shown: Rows, board: int) -> None:
    """Fill `shown` with each exit's value over the next cards. Hands follow their stand-ins."""
    stride, batches, reach = links.stride, len(links.stakes), links.exit_reach
    for batch in range(batches):
        top = (board * batches + batch) * stride
        for hand in range(fields(other.boards, board)[0]):
            stand_in = fields(other.stand_ins, board * stride + hand)[0]
            store(reach, top + hand, load(reach, top + stand_in))
        for hand in range(fields(own.boards, board)[0]):
            stand_in, parts, _, _ = fields(own.stand_ins, board * stride + hand)
            total = spread(shown, 0.0)
            for slot in range(board * links.slots, (board + 1) * links.slots):
                total = total + load(
                    links.exit_values, (slot * batches + batch) * stride + stand_in
                )
            store(shown, batch * stride + hand, total / spread(shown, parts))


@_inner
def _collect(
    own: Side,
    links: Links,
    scratch: Scratch,
    board: int,
    block: int,
    reach: Rows,
    top: int,
    source: Rows,
) -> None:
    """Fill `line` with what the exits and folds pay a block of hands, by their sequence."""
    line, squares, by_card, stride = scratch.line, scratch.squares, scratch.by_card, links.stride
    at_showdown = spread(line, 1.0 if links.is_last else 0.0)
    for column in range(0, len(own.exit_rows), HALF):
        if column % WIDTH == 0:
            batch = column // WIDTH
            cards, stakes = batch * (CARD_ROWS + 1), load(links.stakes, batch)
            total = load(by_card, cards + CARD_ROWS)
            for lane in range(WIDTH):
                hand = block * WIDTH + lane
                high, low, twin, _ = fields(own.hands, board * stride + hand)
                met = total - (load(by_card, cards + high) + load(by_card, cards + low))
                shown = load(scratch.shown, batch * stride + hand)
                store(squares, lane, stakes * (shown - at_showdown * met))
                # The opponent's copy of this hand was taken away for both cards.
                store(squares, WIDTH + lane, met + load(reach, top + batch * stride + twin))
        columns_to_rows(squares, 0, None, 0, line, own.exit_rows, column)
        columns_to_rows(squares, WIDTH, None, 0, line, own.match_rows, column)
    ahead = (fields(own.boards, board)[1] + block + 1) * own.actions
    for term in range(len(own.terms)):
        prefetch(source, ahead + term)  # There are about as many terms as actions.
        row, base, added, _ = fields(own.terms, term)
        store(line, row, load(line, base) + spread(line, own.factors[term]) * load(line, added))


@_inner
def _back_up(
    own: Side, line: Rows, source: Rows, at: int, is_update: bool, discount: float, inertia: float
) -> None:
    """Value each node by a strategy, from the last one back, and add to the regrets.

    With `inertia`, the old regrets are first scaled up to that many times the largest new one. A
    hand that has had little regret would otherwise swing wholly to an unused action on one
    iteration in which the reply to it is poor, and set the solve back by a hundred.
    """
    least, one = spread(line, LEAST_REGRET), spread(line, 1.0)
    for node in range(len(own.nodes) - 1, -1, -1):
        before, first, last, _ = fields(own.nodes, node)
        head, second = load(source, at + first), load(source, at + first + 1)
        base = load(line, first)
        gain = load(line, first + 1) - base
        total, gains = head + second, second * gain
        for action in range(first + 2, last):
            share = load(source, at + action)
            total, gains = total + share, gains + share * (load(line, action) - base)
        gains = gains / total
        mean = base + gains
        add_to(line, before, mean)
        if is_update:
            kept = spread(line, discount)
            if inertia:
                most = least
                for action in range(first, last):
                    most = larger(most, load(line, action) - mean)
                kept = kept * larger(one, most * spread(line, inertia) / total)
            store(source, at + first, larger(head * kept - gains, least))
            store(source, at + first + 1, larger(second * kept + (gain - gains), least))
            for action in range(first + 2, last):
                owed = load(source, at + action) * kept + (load(line, action) - mean)
                store(source, at + action, larger(owed, least))


@_inner
def _back_up_best(nodes: Table, line: Rows) -> None:
    for node in range(len(nodes) - 1, -1, -1):
        before, first, last, _ = fields(nodes, node)
        best = larger(load(line, first), load(line, first + 1))
        for action in range(first + 2, last):
            best = larger(best, load(line, action))
        add_to(line, before, best)


@_inner
def _reweigh(own: Side, block: int) -> None:
    """Set a block's weights from its values, as `Gadget` says."""
    gadget, at, value = own.gadget, block * GADGET_ROWS, load(own.values, block)
    zero, gain = spread(gadget, 0.0), value - load(gadget, at + ALLOWED)
    owed = larger(load(gadget, at + OWED) + load(gadget, at + STEP) * gain, zero)
    store(gadget, at + OWED, owed)
    paid = larger(value - load(gadget, at + FLOOR), zero)
    store(own.weights, block, load(gadget, at + BASE) + owed + load(gadget, at + STRESS) * paid)


@_inner
def _deliver(own: Side, links: Links, scratch: Scratch, board: int, block: int) -> None:
    """Add a block's values at the entries to its slot of the street before."""
    line, values, stride = scratch.line, links.entry_values, links.stride
    _, slot, copies, opens_slot = fields(links.boards, board)
    batches, at = (len(own.entry_rows) + WIDTH - 1) // WIDTH, board * stride + block * WIDTH
    if opens_slot and block == 0:
        for row in range(slot * batches * stride, (slot + 1) * batches * stride):
            store(values, row, spread(line, 0.0))
    if copies > 1:
        for row in own.entry_rows:
            store(line, row, load(line, row) * spread(line, copies))
    for entry in range(0, len(own.entry_rows), HALF):
        row = (slot * batches + entry // WIDTH) * stride
        add_rows_to_columns(values, row, own.hands, at, line, own.entry_rows, entry)


@_inner
def _ascend(
    own: Side,
    links: Links,
    scratch: Scratch,
    board: int,
    reach: Rows,
    top: int,
    job: int,
    done: float,
) -> None:
    """Take the values at the exits back to the entries."""
    count, first_block, _, _ = fields(own.boards, board)
    source, age = own.regret if job == UPDATE else own.strategy_sum, done * np.sqrt(done)
    discount, inertia = age / (age + 1.5), 0.0 if links.is_last else _INERTIA * done
    store(scratch.line, own.actions, spread(scratch.line, 0.0))
    # Even a board that blocks the whole range may have a slot to open.
    for block in range(max((count + WIDTH - 1) // WIDTH, 1)):
        _collect(own, links, scratch, board, block, reach, top, source)
        if job == BEST or not count:
            _back_up_best(own.nodes, scratch.line)
        else:
            at = (first_block + block) * own.actions
            _back_up(own, scratch.line, source, at, job == UPDATE, discount, inertia)
        if not links.is_first:
            _deliver(own, links, scratch, board, block)
        elif count:
            store(own.values, first_block + block, load(scratch.line, own.entry_rows[0]))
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
        # Iteration t weighs t^4. A float32 rounds best if the sum is left to grow, but a packed
        # one has to stay within its range.
        kept, added = 1.0, ((done + 1) / 30) ** 4
        if own.regret.itemsize == 2:
            kept = (done / (done + 1)) ** 5
            added = (1 - kept) / links.heaviest
        if job != UPDATE:
            added = 0.0
        for board in range(boards[0], boards[1]):
            reach = scratch.reach if links.is_last else links.exit_reach
            top = 0 if links.is_last else board * len(links.stakes) * links.stride
            if halves & DOWN:
                source = other.regret if job == UPDATE else other.strategy_sum
                _descend(other, links, scratch, board, reach, top, source, kept, added)
            if halves & UP:
                if not links.is_last:
                    _gather(own, other, links, scratch.shown, board)
                _sweep(own, other, links, scratch, board, reach, top)
                _ascend(own, links, scratch, board, reach, top, job, done)
