"""A tree, its boards and two ranges, laid out for the kernels."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import SEATS, State
from solver.game.matchups import RangeArrays
from solver.game.payoffs import Floats, Payoffs
from solver.game.streets import Street, streets_from
from solver.holdem.cards import CARDS, Board, Runout, runouts_by_street
from solver.postflop.arrays import (
    CARD_ROWS,
    FEW_PAIRS,
    LEAST_REGRET,
    Links,
    Precision,
    Rows,
    Scratch,
    Side,
    share_dealt,
)
from solver.postflop.boards import Boards, Int16s, boards_of, numbered, one_river, swapped_hands
from solver.postflop.gadget import GADGET_ROWS, Gadget
from solver.postflop.lanes import SCALE, WIDTH, packed, unpacked
from solver.postflop.order import Order, canonical_table, hands_table, order_of, ties_table
from solver.postflop.sequences import Sequences, showdown_stake

_LEAST_WEIGHT = 1e-12  # as a share of a range. Less could underflow in float32.
_CACHE_LINE = 64
_ROWS_AT_ONCE = 1_000_000  # Filling gigabytes in one call would hold up Ctrl-C.
_TURN_SLOTS = 8  # This is also the most threads that a turn can use.

# For each state where a card is due, [card, hand]: the chips won beyond half the starting pot,
# totalled over the opponent's reach.
ByExit = dict[State, Floats]


class Stage(NamedTuple):
    """All that is kept for one street."""

    street: Street
    sequences: Sequence[Sequences]
    sides: Sequence[Side]
    links: Links
    indices: Sequence[Int16s]  # by seat, [board, hand]: the index of its canonical hand


class Layout:
    """The arrays of one solve, and the mapping between their rows and the deal's hands."""

    def __init__(
        self,
        root: State,
        payoffs: Payoffs,
        reaches: tuple[Floats, Floats],
        precision: Precision,
        gadget: Gadget | None = None,
    ) -> None:
        """Lay out the game from `root`. Only the hands with some reach there take part."""
        self._reaches, self._gadget = reaches, gadget
        self._totals = [float(reach.sum()) for reach in reaches]
        self._heaviest = max(float(r.max()) / t for r, t in zip(reaches, self._totals, strict=True))
        self._pairs = share_dealt(payoffs, reaches)
        self.precision = precision if self._pairs > FEW_PAIRS else np.float64
        self._floats = np.float64 if self.precision is np.float64 else np.float32
        self._present = [np.flatnonzero(reach) for reach in reaches]
        self._hands = [
            RangeArrays(each.cards[present], each.hand_rank[:, present])
            for each, present in zip(payoffs.hands, self._present, strict=True)
        ]
        self._names = [[payoffs.deal[s][at].name for at in self._present[s]] for s in SEATS]
        self._stride = _whole(max(map(len, self._hands))) * WIDTH + 1
        self._pot = root.rules.pot
        self.is_raked = root.rules.is_raked
        self.runouts: list[list[Runout]] = []
        self.stages: list[Stage] = []
        streets = streets_from(root)
        for street, boards in zip(streets, self._boards(payoffs, len(streets)), strict=True):
            self.stages.append(self._stage(street, boards, len(streets) - len(self.stages) - 1))
        for seat in SEATS:
            self.weigh(seat, reaches[seat])
        if gadget:
            self.load(gadget)
        self.work = sum(map(_work, self.stages))

    def weigh(self, seat: int, reach: Floats, out_of: float | None = None) -> None:
        """Set the seat's range at the root. It may leave out hands, but add none."""
        self._totals[seat] = float(out_of or reach.sum())
        weights = np.maximum(reach / self._totals[seat], _LEAST_WEIGHT)
        self._fill(seat, self.stages[0].sides[seat].weights, weights)

    def load(self, gadget: Gadget) -> None:
        seat = gadget.subgame.player
        for row, by_hand in gadget.rows().items():
            self._fill(seat, self.stages[0].sides[seat].gadget[row::GADGET_ROWS], by_hand)

    def scratch(self) -> Scratch:
        rows = max(each.rows for stage in self.stages for each in stage.sequences)
        batches = len(self.stages[-1].links.stakes)
        counts = (2 * rows, batches * (CARD_ROWS + 1), *[batches * self._stride] * 2)
        return Scratch(*map(self._rows, counts))

    def strategies(self, seat: int, street: int = 0, board: int = 0) -> Strategies:
        """The seat's average strategy so far. A hand that is absent takes the first action."""
        stage = self.stages[street]
        side, of_node = stage.sides[seat], stage.sequences[seat].of_node
        count, first = side.boards[board, :2].tolist()
        blocks = _whole(count)
        stored = side.strategy_sum[first * side.actions : (first + blocks) * side.actions]
        stored = unpacked(stored) if stored.dtype == np.uint16 else stored
        by_index = np.zeros((side.actions, self._stride))
        by_index[:, : blocks * WIDTH] = (
            stored.reshape(blocks, side.actions, WIDTH)
            .transpose(1, 0, 2)
            .reshape(side.actions, blocks * WIDTH)
        )
        sums = self._by_hand(seat, by_index[:, stage.indices[seat][board]])
        found = {}
        for node in stage.street.nodes:
            if node.key in of_node:
                mass = sums[of_node[node.key]]
                mass[0] += ~mass.any(0)
                found[node.key] = mass / mass.sum(0)
            elif node.seat == seat:
                found[node.key] = np.ones((1, sums.shape[1]))
        return found

    def value(self, seat: int) -> float:
        """What the seat won in its last pass, in pots beyond an even split."""
        side = self.stages[0].sides[seat]
        return float(np.vdot(side.values.astype(float), side.weights)) / self._pairs

    def values(self, seat: int) -> Floats:
        """As `value`, but for each hand, in chips, and totalled over the opponent's reach."""
        values = self.stages[0].sides[seat].values.flat[self._first_indices[seat]]
        by_hand: Floats = self._by_hand(seat, values[None])[0]
        return by_hand * (self._pot * self._totals[1 - seat])

    def adopt(self, strategies: Strategies) -> None:
        """Replace the first street's average strategies with these."""
        for seat, side in enumerate(self.stages[0].sides):
            by_index = np.ones((side.actions, len(side.weights) * WIDTH))
            for key, rows in self.stages[0].sequences[seat].of_node.items():
                by_index[rows, self._first_indices[seat]] = strategies[key][:, self._present[seat]]
            blocks = by_index.reshape(side.actions, len(side.weights), WIDTH).transpose(1, 0, 2)
            sums = blocks.reshape(-1, WIDTH)
            is_packed = self.precision is np.uint16
            side.strategy_sum[:] = packed(sums) if is_packed else np.maximum(sums, LEAST_REGRET)

    def second_street_apart(self, seat: int) -> Stage:
        """A copy of the second street that keeps the seat's values apart, by board and by hand."""
        stage = self.stages[1]
        count, sides = len(stage.links.boards), list(stage.sides)
        boards, hands = stage.links.boards.copy(), sides[seat].hands.copy()
        boards[:, 1], boards[:, 2:] = np.arange(count), 1
        hands[:, 3] = np.tile(SCALE * np.arange(self._stride), count)
        sides[seat] = sides[seat]._replace(hands=hands)
        values = self._rows(count * _whole(len(stage.street.entries)) * self._stride)
        return stage._replace(
            sides=sides, links=stage.links._replace(boards=boards, entry_values=values)
        )

    def by_card(self, seat: int, apart: Stage) -> ByExit:
        """Read the values that a pass has left in a stage from `second_street_apart`."""
        exits, names = len(apart.street.entries), self._names[seat]
        by_board = apart.links.entry_values.reshape(len(self.runouts[1]), -1, self._stride, WIDTH)
        found = np.zeros((exits, len(CARDS), len(self._reaches[seat])), self._floats)
        holes, swaps = numbered(names), self.runouts[0][0].swaps
        images = [self._present[seat][swapped_hands(holes, swap)] for swap in swaps]
        for runout, values, indices in zip(
            self.runouts[1], by_board, apart.indices[seat], strict=True
        ):
            own = values[:, indices].transpose(0, 2, 1).reshape(-1, len(names))[:exits]
            for swap, image in zip(swaps, images, strict=True):
                found[:, CARDS.index(swap[runout.board[-1]]), image] = own
        found *= self._pot * self._totals[1 - seat]
        by_exit = zip(self.stages[0].street.exits, found, strict=True)
        return {state: values for state, values in by_exit if state.awaits_card}

    def _fill(self, seat: int, blocks: Rows, by_hand: Floats) -> None:
        blocks.flat[self._first_indices[seat]] = by_hand[self._present[seat]]

    def _by_hand(self, seat: int, of_present: Floats) -> Floats:
        whole = np.zeros((len(of_present), len(self._reaches[seat])))
        whole[:, self._present[seat]] = of_present
        return whole

    def _boards(self, payoffs: Payoffs, streets: int) -> list[Boards]:
        if streets == 1:
            return [one_river([hands.hand_rank[-1] for hands in self._hands])]
        ranges = [
            dict(zip(self._names[seat], self._reaches[seat][self._present[seat]], strict=True))
            for seat in SEATS
        ]
        bounds = []
        if self._gadget:
            names = (hand.name for hand in payoffs.deal[self._gadget.subgame.player])
            bounds.append(dict(zip(names, self._gadget.allowed, strict=True)))
        self.runouts = self._runouts(payoffs.deal.board, ranges + bounds)
        return [boards_of(runouts, [list(each) for each in ranges]) for runouts in self.runouts]

    def _runouts(self, board: Board, ranges: Sequence[Mapping[str, object]]) -> list[list[Runout]]:
        return runouts_by_street(board, ranges)

    def _stage(self, street: Street, boards: Boards, streets_after: int) -> Stage:
        sequences = [Sequences(street, seat, not self.stages) for seat in SEATS]
        orders = [order_of(hand_ranks, self._stride) for hand_ranks in boards.hand_ranks]
        indices = [order.indices for order in orders]
        if not self.stages:
            self._first_indices = [each[0] for each in indices]
        if streets_after:
            indices = [np.take_along_axis(indices[s], boards.canonical[s], 1) for s in SEATS]
        sides = [self._side(s, sequences[s], boards, orders, indices[s]) for s in SEATS]
        return Stage(street, sequences, sides, self._links(street, boards, streets_after), indices)

    def _side(
        self, seat: int, sequences: Sequences, boards: Boards, orders: list[Order], indices: Int16s
    ) -> Side:
        own, other, mine = orders[seat], orders[1 - seat], self._hands[seat]
        twins = mine.twins_in(self._hands[1 - seat])
        # The first street has none before it, and never reads that field.
        earlier = self.stages[-1].indices[seat] if self.stages else indices
        hands = hands_table(own, other, mine.cards, twins, earlier, boards.parents)
        canonical = ties = hands[:0]
        tie_bounds = np.zeros(len(own.counts) + 1, int)
        if boards.cards_left:
            canonical = canonical_table(own, indices, boards.cards_left)
        else:
            ties, tie_bounds = ties_table(own, other)

        blocks = -(-own.counts // WIDTH)
        table = np.array([own.counts, blocks.cumsum() - blocks, tie_bounds[:-1], tie_bounds[1:]])
        regret = self._rows(int(blocks.sum()) * sequences.actions, self.precision)
        if self.precision is not np.uint16:  # A packed 0 already means the least regret.
            for first in range(0, len(regret), _ROWS_AT_ONCE):
                regret[first : first + _ROWS_AT_ONCE] = LEAST_REGRET
        first_blocks = 0 if self.stages else int(blocks.sum())
        has_gadget = self._gadget is not None and self._gadget.subgame.player == seat
        return Side(
            sequences.actions,
            sequences.nodes,
            sequences.entry_rows,
            sequences.exit_rows,
            sequences.match_rows,
            sequences.terms,
            sequences.factors.astype(self._floats),
            np.ascontiguousarray(table.T, np.int32),
            hands,
            ties,
            canonical,
            regret,
            self._rows(len(regret), self.precision),
            self._rows(first_blocks),
            self._rows(first_blocks),
            self._rows(first_blocks * GADGET_ROWS * has_gadget),
        )

    def _links(self, street: Street, boards: Boards, streets_after: int) -> Links:
        count, batches = len(boards.parents), _whole(len(street.exits))
        stakes = self._rows(batches)
        stakes.reshape(-1)[: len(street.exits)] = [
            0.0 if state.is_fold else 1.0 if streets_after else showdown_stake(state)
            for state in street.exits
        ]
        before = self.stages[-1].links if self.stages else None
        slot = (
            np.arange(count) * before.slots // count
            if before and before.slots > 1
            else boards.parents
        )
        table = np.array([boards.parents, slot, boards.copies, slot != np.roll(slot, 1)])
        table[3, 0] = True
        slots = _TURN_SLOTS if count == 1 and streets_after == 1 else 1
        kept = count * batches * self._stride if streets_after else 0
        reach, values = self._rows(kept), self._rows(kept * slots)
        return Links(
            self._stride,
            self._heaviest,
            before is None,
            not streets_after,
            self._gadget is not None,
            np.ascontiguousarray(table.T, np.int32),
            stakes,
            slots,
            reach,
            values,
            before.exit_reach if before else reach,
            before.exit_values if before else values,
        )

    def _rows(self, count: int, precision: Precision | None = None) -> Rows:
        """Rows of zeros, aligned so that no load straddles two cache lines."""
        if not count:
            return np.empty((0, WIDTH), precision or self._floats)
        memory: Rows = np.zeros(count * WIDTH + _CACHE_LINE, precision or self._floats)
        skip = -memory.__array_interface__["data"][0] % _CACHE_LINE // memory.itemsize
        return memory[skip : skip + count * WIDTH].reshape(count, WIDTH)


def _work(stage: Stage) -> int:
    """The cost of an iteration. Each block counts its sequences and the ends of the betting."""
    ends = len(stage.street.exits) + sum(node.wagers > 0 for node in stage.street.nodes)
    return sum(
        int((-(-side.boards[:, 0] // WIDTH)).sum()) * (side.actions + 1 + _whole(ends) * WIDTH)
        for side in stage.sides
    )


def _whole(count: int) -> int:
    """The number of blocks or batches that hold so many hands or exits."""
    return math.ceil(count / WIDTH)
