"""A tree and two large ranges, laid out for the river kernels."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.best_response import Strategies
from solver.game.betting import OOP, SEATS, State
from solver.game.matchups import NO_CARD, Ints, RangeArrays
from solver.game.payoffs import Floats, Payoffs, per_match, stake_of
from solver.game.reply_rule import Subgame
from solver.postflop.lanes import HALF, WIDTH

Rows = NDArray[np.floating[Any]]  # [row, WIDTH]
Table = NDArray[np.int32]
Precision = type[np.float32] | type[np.float64]

GADGET_ROWS = 5
ALLOWED, FLOOR, STEP, STRESS, OWED = range(GADGET_ROWS)
LEAST_REGRET = 1e-20  # of a node in all, so that its reciprocal is finite
_LEAST_WEIGHT = 1e-12  # of a range; less could underflow in float32
_FEW_PAIRS = 0.01  # with fewer, card removal would cancel too many of a float32's digits
_CACHE_LINE = 64


class Side(NamedTuple):
    """One seat. A *sequence* is its own actions along a line; sequence 0 is the empty one.

    Hands stand weakest first in *blocks* of WIDTH, padded with at least one of weight 0.
    Terminals stand in *batches* of WIDTH, showdowns first. Money is in starting pots.
    """

    nodes: Table  # [node, (the sequence before it, the first after it, the last + 1)], top down
    terminal_sequences: Table  # [terminal], padded to a multiple of HALF
    showdown_batches: int
    stakes: Rows  # [batch, (won at a showdown, won by a fold)]
    hands: Table  # [hand, (card, card, the same hand in the other range or else padding)]
    others: Table  # the other seat's `hands`
    ties: Table  # [hand rank, (own hands up to it, opposing hands below it, and up to it)]
    weights: Rows  # [block]
    gadget: Rows  # [block, GADGET_ROWS]; empty where the weights are fixed
    regret: Rows  # [block, sequence]
    scales: Rows  # [block, node]: what scales the regrets to chances
    strategy_sum: Rows  # [block, sequence]: the weighted sum of each iteration's reach
    terminals: Rows  # [batch, hand]: values, and then reach, with an terminal in each lane
    line: Rows  # [sequence], scratch
    by_card: Rows  # [card], scratch


@dataclass(frozen=True)
class Gadget:
    """Lets the player's range follow its values, so that the villain's play meets the reply rule.

    On each iteration a hand enters with its deck weight times

        owed + stress × (EV + the most that it can lose),

    where `owed` has just grown by `step` × (EV − allowed), and is never negative. The second term
    is the slope of the rule's second sum. The first is a Lagrange multiplier: it settles where the
    hand gains nothing. Where some gain cannot be avoided it grows in proportion to that gain, which
    is the slope of the first sum, and comes to outweigh the second.
    """

    subgame: Subgame
    allowed: Floats  # as `BestResponse.values`
    step: float

    def rows(self) -> dict[int, Floats]:
        """By hand, in the kernels' units: both ranges add up to 1, and values are in pots, counted
        from an even split and totalled over the villain's range.
        """
        subgame, total = self.subgame, self.subgame.reach.sum()
        weights, matches = subgame.payoffs.weights[subgame.player], subgame.matches / total
        # The floor keeps rounding from passing for the EV of a hand that meets almost nothing.
        per_ev = per_match(weights / weights.sum(), np.maximum(matches, _FEW_PAIRS * matches.max()))
        return {
            ALLOWED: self.allowed / total / subgame.root.rules.pot - matches / 2,
            FLOOR: -(subgame.most_lost + 0.5) * matches,
            STEP: self.step * per_ev,
            STRESS: subgame.stress * per_ev,
        }


class Sequences:
    """A tree in sequence form, for one seat."""

    def __init__(self, root: State, seat: int) -> None:
        self.nodes: list[tuple[int, int, int]] = []
        self.count = 1
        self.of_node: dict[str, slice] = {}
        self.forced_nodes: list[str] = []
        terminals, pending = [], [(root, 0)]
        for state, sequence in pending:
            if state.is_over:
                terminals.append((state, sequence))
            elif state.seat == seat and state.is_choice:
                first, self.count = self.count, self.count + len(state.menu)
                self.nodes.append((sequence, first, self.count))
                self.of_node[state.key] = slice(first, self.count)
                pending += zip(state.children, range(first, self.count), strict=True)
            else:
                if state.seat == seat:
                    self.forced_nodes.append(state.key)
                pending += ((child, sequence) for child in state.children)
        self.terminals = sorted(terminals, key=lambda terminal: not terminal[0].is_showdown)


class Layout:
    def __init__(
        self,
        root: State,
        payoffs: Payoffs,
        reaches: tuple[Floats, Floats],
        precision: Precision,
        gadget: Gadget | None = None,
    ) -> None:
        """Only the hands with some reach at `root` take part."""
        self._reaches = reaches
        self._totals = [float(reach.sum()) for reach in reaches]
        met = float(payoffs.matches(OOP, reaches[1]) @ reaches[0])
        # The share of pairs that can be dealt. If none can, every value is 0 at any scale.
        self.pairs = met / self._totals[0] / self._totals[1] or 1.0
        self._precision = precision if self.pairs > _FEW_PAIRS else np.float64
        self._order = [
            _weakest_first(hands, reach)
            for hands, reach in zip(payoffs.hands, reaches, strict=True)
        ]
        hands = [
            RangeArrays(each.cards[order], each.hand_rank[:, order])
            for each, order in zip(payoffs.hands, self._order, strict=True)
        ]
        tables = [_table(hands[seat], hands[1 - seat]) for seat in SEATS]
        self._sequences = [Sequences(root, seat) for seat in SEATS]
        player = gadget.subgame.player if gadget else None
        self.sides = [
            self._side(seat, tables, _ties(hands[seat], hands[1 - seat]), seat == player)
            for seat in SEATS
        ]
        if gadget:
            seat = gadget.subgame.player
            for row, by_hand in gadget.rows().items():
                self._fill(seat, self.sides[seat].gadget[row::GADGET_ROWS], by_hand)

    def _fill(self, seat: int, blocks: Rows, by_hand: Floats) -> None:
        order = self._order[seat]
        blocks.flat[: len(order)] = by_hand[order]

    def strategies(self, seat: int) -> Strategies:
        """The average so far. A hand that is absent takes the first action."""
        side, order, sequences = self.sides[seat], self._order[seat], self._sequences[seat]
        strategy_sum = np.zeros((sequences.count, len(self._reaches[seat])))
        by_sequence = side.strategy_sum.reshape(-1, sequences.count, WIDTH).transpose(1, 0, 2)
        strategy_sum[:, order] = by_sequence.reshape(sequences.count, -1)[:, : len(order)]
        found = {key: np.ones((1, strategy_sum.shape[1])) for key in sequences.forced_nodes}
        for key, rows in sequences.of_node.items():
            mass = strategy_sum[rows]
            mass[0] += ~mass.any(0)
            found[key] = mass / mass.sum(0)
        return found

    def _side(self, seat: int, tables: list[Table], ties: Table, has_gadget: bool) -> Side:
        sequences, hands = self._sequences[seat], tables[seat]
        blocks, batches = len(hands) // WIDTH, math.ceil(len(sequences.terminals) / WIDTH)
        cards = int(max(table[:, 0].max() for table in tables)) + 1
        stakes, weights, gadget, regret, strategy_sum, scales, *scratch = self._allocate(
            2 * batches,
            blocks,
            blocks * GADGET_ROWS * has_gadget,
            *[blocks * sequences.count] * 2,
            *(blocks * len(sequences.nodes), batches * len(hands), sequences.count, cards),
        )
        for place, (terminal, _) in enumerate(sequences.terminals):
            stake = stake_of(terminal) * (1 if terminal.is_showdown or seat == OOP else -1)
            stakes[2 * (place // WIDTH) + (not terminal.is_showdown), place % WIDTH] = stake
        nodes = np.array(sequences.nodes, dtype=np.int32).reshape(-1, 3)
        regret[:] = LEAST_REGRET
        counts = (nodes[:, 2] - nodes[:, 1])[:, None]
        scales.reshape(blocks, len(nodes), WIDTH)[:] = 1 / (LEAST_REGRET * counts)
        self._fill(
            seat, weights, np.maximum(self._reaches[seat] / self._totals[seat], _LEAST_WEIGHT)
        )
        return Side(
            nodes,
            np.array(
                [sequence for _, sequence in sequences.terminals]
                + [0] * (-len(sequences.terminals) % HALF),
                np.int32,
            ),
            math.ceil(sum(terminal.is_showdown for terminal, _ in sequences.terminals) / WIDTH),
            stakes,
            hands,
            tables[1 - seat],
            ties,
            weights,
            gadget,
            regret,
            scales,
            strategy_sum,
            *scratch,
        )

    def _allocate(self, *row_counts: int) -> list[Rows]:
        """Zeroed, and aligned so that no load straddles two cache lines."""
        size = sum(row_counts) * WIDTH
        memory = np.zeros(size + _CACHE_LINE, self._precision)
        skip = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
        rows = memory[skip : skip + size].reshape(-1, WIDTH)
        bounds = itertools.accumulate(row_counts, initial=0)
        return [rows[first:last] for first, last in itertools.pairwise(bounds)]


def _weakest_first(hands: RangeArrays, reach: Floats) -> Ints:
    present = np.flatnonzero(reach)
    return present[np.argsort(hands.hand_rank[-1, present], kind="stable")]


def _table(own: RangeArrays, other: RangeArrays) -> Table:
    table = np.full((len(own) // WIDTH * WIDTH + WIDTH, 3), NO_CARD, dtype=np.int32)
    table[: len(own), :2], table[: len(own), 2] = own.cards, own.twins_in(other)
    return table


def _ties(own: RangeArrays, other: RangeArrays) -> Table:
    mine, theirs = own.hand_rank[-1], other.hand_rank[-1]
    levels = np.unique(mine)
    marks = [
        mine.searchsorted(levels + 1),
        theirs.searchsorted(levels),
        theirs.searchsorted(levels + 1),
    ]
    return np.column_stack(marks).astype(np.int32)
