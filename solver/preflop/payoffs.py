"""What each class wins where the betting ends, against the other seats' ranges.

A seat's cards change what each other seat can hold. The others' cards affect each other only in
a three-way showdown, so a player who has folded tells nothing about those still in.
"""

from __future__ import annotations

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from solver.game.payoffs import Floats
from solver.preflop.all_ins import (
    OUTCOMES,
    PRIOR,
    THREE_WAY_ERROR,
    Singles,
    chances_seen,
    heads_up,
    in_measures,
    reordered,
    three_way,
)
from solver.preflop.game import BIG_BLIND, CLASSES
from solver.preflop.nodes import Node
from solver.preflop.realisation import FlopPot, Realisation, shipped
from solver.preflop.tree import Indices, RowAdder, Tree
from solver.table.pots import prizes, winnings_by_order

_WIN, _TIE, _LOSS = (OUTCOMES[2].index(places) for places in ((0, 1), (0, 0), (1, 0)))
# Three-way flops are not measured. A seat is given the mean of what the betting would add against
# each opponent alone, and the error is assumed to be this many times a two-way flop's.
_MULTIWAY_DOUBT = 2


def flop_pots(end: Node) -> list[FlopPot]:
    """Each pair of seats that can bet against each other after the flop."""
    able = [seat for seat in end.in_hand if end.behind(seat)]
    return [FlopPot.between(end, *pair) for pair in itertools.combinations(able, 2)]


def results_of(end: Node, realisation: Realisation | None = None) -> Floats:
    """What each seat ends with at a showdown, as [outcome, seat]: net chips, or else its prize.

    Where there is betting to come, the rake is what the whole hand is expected to pay.
    """
    game, table, players = end.game, end.table, end.in_hand
    rake, cap = game.rake, game.rake_cap
    if rake and (flops := flop_pots(end)):
        rake, cap = 1.0, max((realisation or shipped()).rake(flop, game) for flop in flops)
    rows = []
    for net in winnings_by_order(table, _orders(tuple(players)), rake, cap * BIG_BLIND):
        if game.payouts:
            stacks = [stack + won for stack, won in zip(table.stacks, net, strict=True)]
            rows.append(prizes(stacks, game.payouts, table.stacks))
        else:
            rows.append([won / BIG_BLIND for won in net])
    return np.array(rows)


@functools.cache
def _orders(players: tuple[int, ...]) -> list[list[list[int]]]:
    """For each outcome, the seats in each place."""
    return [
        [[s for s, own in zip(players, places, strict=True) if own == place] for place in range(3)]
        for places in OUTCOMES[len(players)]
    ]


class Ranges:
    """Every seat's reach, and the chance of each sequence as an opposing class sees it.

    Both are [sequence, class], with the sequences of all seats in one array.
    """

    def __init__(self, tree: Tree, reaches: Sequence[Floats]) -> None:
        self._tree, self.reach = tree, np.concatenate(reaches)
        self.chances = chances_seen(self.reach)

    @classmethod
    def played(cls, tree: Tree, strategies: Sequence[Floats], firsts: Floats) -> Ranges:
        """`firsts` is each seat's reach at the start of the tree."""
        seats = zip(tree.seats, strategies, firsts, strict=True)
        return cls(tree, [own.reach(strategy, first) for own, strategy, first in seats])

    def set(self, seat: int, reach: Floats) -> None:
        rows = slice(first := self._tree.offsets[seat], first + len(reach))
        self.reach[rows], self.chances[rows] = reach, chances_seen(reach)

    def chance_of(self, rows: Indices) -> Floats:
        """The chance that several seats all play their sequences, which are [seat, node]."""
        chance: Floats = self.chances.take(rows[0], 0)
        for each in rows[1:]:
            chance *= self.chances.take(each, 0)
        return chance


class Payoffs:
    """The payoffs of a whole tree. Call `refresh` before asking for a seat's values."""

    def __init__(
        self,
        tree: Tree,
        on_step: Callable[[], None] = lambda: None,
        realisation: Realisation | None = None,
    ) -> None:
        self.tree, self.realisation = tree, realisation or shipped()
        self.results: dict[str, Floats] = {}
        for end in tree.ends:
            self.results[end.key] = results_of(end, self.realisation)
            on_step()
        self.flops = {end.key: flop_pots(end) for end in tree.ends}
        self.seats = [SeatPayoffs(self, seat) for seat in tree.game.seats]

    def refresh(self, ranges: Ranges) -> None:
        """Work out the payoffs that involve three hands, which are costly but change slowly."""
        means = self.means(ranges) if self.tree.game.payouts else {}
        for seat in self.seats:
            seat.refresh(ranges, means)

    def gains(self, ranges: Ranges, strategies: Sequence[Floats]) -> list[float]:
        """What each seat's best response to these ranges wins a hand, over its strategy."""
        self.refresh(ranges)
        gains = []
        for own, payoffs, strategy in zip(self.tree.seats, self.seats, strategies, strict=True):
            values = payoffs.values(ranges)
            gain = own.back_up(values.copy(), None)[0] - own.back_up(values, strategy)[0]
            gains.append(max(float(gain @ PRIOR), 0.0))
        return gains

    def means(self, ranges: Ranges) -> dict[str, Floats]:
        """By the key of each end, every seat's result on average over the ranges there."""
        tree = self.tree
        means: dict[str, Floats] = {}
        for players in OUTCOMES:
            ends = [end for end in tree.ends if len(end.in_hand) == players]
            rows = (tree.rows_of(ends, [e.in_hand[at] for e in ends]) for at in range(players))
            results = np.array([self.results[end.key] for end in ends])
            if ends:
                found = _mean_results([ranges.reach[each] for each in rows], results)
                means |= {end.key: mean for end, mean in zip(ends, found, strict=True)}
        for end in tree.ends:
            for flop in self.flops[end.key]:
                oop, ip = ranges.reach[tree.rows_of([end, end], flop.seats)]
                gains = _stakes(end, flop) @ (oop @ _gains(self.realisation, flop.kind, True))
                won = gains @ (ip * PRIOR) / (chances_seen(oop) @ (ip * PRIOR))
                means[end.key][list(flop.seats)] += (-won, won)
        return means

    def expected(self, ranges: Ranges) -> Floats:
        """Each seat's EV over its whole range, once the start of the tree is reached."""
        tree, chances = self.tree, np.ones(len(self.tree.ends))
        rows = tree.sequences_at(tree.ends) + tree.offsets[:, None]
        held = {seat: ranges.reach[rows[seat]] * PRIOR for seat in tree.start.in_hand}
        sizes = {seat: each.sum(1) for seat, each in held.items()}
        for size in sizes.values():
            chances *= size
        # All seats must weigh the ends alike for their values to add up, so each pair of ranges
        # adds its own card removal.
        for one, other in itertools.combinations(held, 2):
            met = (held[one] * ranges.chances[rows[other]]).sum(1)
            chances *= met / (sizes[one] * sizes[other])
        means = self.means(ranges)
        values: Floats = chances @ np.array([means[end.key] for end in tree.ends]) / chances.sum()
        return values


def _stakes(end: Node, flop: FlopPot) -> list[float]:
    """The chips by which each of a realisation's tables of gains is multiplied."""
    return [depth * flop.pot / (len(end.in_hand) - 1) for depth in flop.depths]


def _mean_results(held: Sequence[Floats], results: Floats) -> Floats:
    """Average `results`, [row, outcome, seat], over one, two or three ranges in each row."""
    own = held[0] * PRIOR
    if len(held) == 3:
        amounts = in_measures(results.transpose(0, 2, 1).reshape(-1, results.shape[1]))
        results = amounts.reshape(len(own), -1, amounts.shape[1]).transpose(0, 2, 1)
        weights = np.einsum("rmc,rc->rm", three_way(held[1], held[2], amounts.shape[1]), own)
        weights /= weights[:, :1]
    elif len(held) == 2:
        meets, wins, ties = heads_up()
        tables = {_WIN: wins, _TIE: ties, _LOSS: wins.T}
        weights = np.stack([(own @ (meets * tables[at]) * held[1]).sum(1) for at in range(3)], 1)
        weights /= weights.sum(1, keepdims=True)
    else:
        weights = np.ones((len(own), 1))
    means: Floats = np.einsum("ro,ros->rs", weights, results)
    return means


class _Term(NamedTuple):
    """A part of some leaves' payoffs that depends on one opponent's class."""

    tables: Floats  # [table, opponent's class, own class], weighted by the chance of that meeting
    leaves: Indices
    opponents: Indices  # the opponent's sequence at each of those leaves
    stakes: Singles  # [table, leaf]


# A leaf's row, the opponent there, and the stake on each table.
_Stake = tuple[int, int, Sequence[float]]


class SeatPayoffs:
    """One seat's payoffs at its *leaves*: the nodes past which its result cannot change."""

    def __init__(self, payoffs: Payoffs, seat: int) -> None:
        tree = payoffs.tree
        self._tree, self._seat = tree, seat
        # With prizes, a seat that has folded still gains when others knock each other out.
        leaves = tree.ends if tree.game.payouts else [n for n in tree.nodes if _settles(n, seat)]
        self._leaves, self._others = leaves, self.others_at(leaves)
        self._to_sequences = RowAdder(tree.sequences_at(leaves)[seat])
        self._base = np.zeros((len(leaves), len(CLASSES)), np.float32)  # without the terms
        self._errors = np.zeros((len(leaves), 1))
        self._terms: list[_Term] = []
        self._folded = [row for row, leaf in enumerate(leaves) if seat not in leaf.in_hand]
        for row in self._folded:
            leaf = leaves[row]
            self._base[row] = -leaf.put_in(seat)
            if len(leaf.in_hand) == 3 and tree.game.payouts:
                self._errors[row] = THREE_WAY_ERROR * np.ptp(payoffs.results[leaf.key][:, seat])
        self._add_showdowns(payoffs)
        self._add_flops(payoffs)

    def others_at(self, nodes: Sequence[Node]) -> Indices:
        """The sequences at these nodes of the other seats that the tree starts with."""
        tree = self._tree
        others = [seat for seat in tree.start.in_hand if seat != self._seat]
        rows: Indices = (tree.sequences_at(nodes) + tree.offsets[:, None])[others]
        return rows

    def _add_showdowns(self, payoffs: Payoffs) -> None:
        seat, has_prizes = self._seat, bool(self._tree.game.payouts)
        two_way: list[_Stake] = []
        rows, results, opponents = [], [], []
        for row, leaf in enumerate(self._leaves):
            if seat not in (players := leaf.in_hand):
                continue
            own = payoffs.results[leaf.key][_own_first(len(players), players.index(seat)), seat]
            others = [each for each in players if each != seat]
            if len(players) == 3:
                rows.append(row)
                results.append(own)
                opponents.append(others)
            elif len(players) == 2:
                self._base[row] = own[_LOSS]
                win, tie = own[_WIN] - own[_LOSS], own[_TIE] - own[_LOSS]
                two_way.append((row, others[0], (win, tie - win / 2) if has_prizes else (win,)))
            else:
                self._base[row] = own[0]
        if two_way:  # In chips a tie is worth half a win, so the table of equities is enough.
            self._add_term(_showdowns()[: 1 + has_prizes], two_way)
        self._three_way = np.array(rows, np.intp)
        if rows:
            leaves = [self._leaves[row] for row in rows]
            self._opponents = [self._tree.rows_of(leaves, s) for s in zip(*opponents, strict=True)]
            self._amounts = in_measures(np.array(results)).astype(np.float32)
            self._errors[rows, 0] = THREE_WAY_ERROR * np.ptp(results, 1)

    def _add_flops(self, payoffs: Payoffs) -> None:
        realisation = payoffs.realisation
        stakes: dict[tuple[int, bool, int], list[_Stake]] = defaultdict(list)
        for row, leaf in enumerate(self._leaves):
            flops = (flop for flop in payoffs.flops.get(leaf.key, ()) if self._seat in flop.seats)
            # A leaf may stand only once in a term, so its second opponent goes in another.
            for nth, flop in enumerate(flops):
                side = flop.seats.index(self._seat)
                stake = (row, flop.seats[1 - side], _stakes(leaf, flop))
                stakes[flop.kind, bool(side), nth].append(stake)
                doubt = _MULTIWAY_DOUBT if len(leaf.in_hand) > 2 else 1
                error = doubt * realisation.errors[flop.kind] * flop.pot
                self._errors[row] = max(self._errors[row, 0], error)
        for (kind, in_position, _), each in stakes.items():
            self._add_term(_gains(realisation, kind, in_position), each)

    def _add_term(self, tables: Floats, stakes: list[_Stake]) -> None:
        rows, opponents, amounts = zip(*stakes, strict=True)
        sequences = self._tree.rows_of([self._leaves[row] for row in rows], opponents)
        self._terms.append(
            _Term(tables, np.array(rows), sequences, np.array(amounts, np.float32).T)
        )

    def refresh(self, ranges: Ranges, means: dict[str, Floats]) -> None:
        for row in self._folded if means else ():
            self._base[row] = means[self._leaves[row].key][self._seat]
        if len(self._three_way):
            first, second = (ranges.reach[rows] for rows in self._opponents)
            weights = three_way(first, second, self._amounts.shape[1])
            totals = np.einsum("rmc,rm->rc", weights, self._amounts)
            self._base[self._three_way] = totals / weights[:, 0]

    def values(self, ranges: Ranges) -> Floats:
        """Each sequence's counterfactual value from the leaves that it leads straight to."""
        payoffs = self._base.astype(ranges.reach.dtype)
        for tables, leaves, opponents, stakes in self._terms:
            met = np.einsum("tlc,tl->lc", ranges.reach.take(opponents, 0) @ tables, stakes)
            met /= ranges.chances.take(opponents, 0)
            payoffs[leaves] += met
        return self._by_sequence(ranges, payoffs)

    def errors(self, ranges: Ranges) -> Floats:
        """Like `values`, but of how far each payoff may be out."""
        return self._by_sequence(ranges, self._errors)

    def multiway(self, ranges: Ranges) -> Floats:
        """Like `values`, but of seeing a flop with two others."""
        crowded = [len(leaf.in_hand) > 2 and leaf.sees_flop for leaf in self._leaves]
        return self._by_sequence(ranges, np.array(crowded, float)[:, None])

    def _by_sequence(self, ranges: Ranges, payoffs: Floats) -> Floats:
        weighted = ranges.chance_of(self._others)
        weighted *= payoffs
        count = self._tree.seats[self._seat].sequence_count
        totals = np.zeros((count, len(CLASSES)), weighted.dtype)
        self._to_sequences.add(totals, weighted)
        return totals


def _settles(node: Node, seat: int) -> bool:
    """Whether the seat has just folded, or has stayed to the end."""
    if seat in node.table.folded:
        return node.parent is not None and node.parent.seat == seat
    return node.is_over


@functools.cache
def _own_first(players: int, own: int) -> list[int]:
    return reordered((own, *(each for each in range(players) if each != own)))


def _weighted(tables: Sequence[Floats]) -> Floats:
    """Turn tables of [own class, opponent's] into those of a `_Term`."""
    weighted: Floats = np.array(
        [(table * heads_up().meets).T for table in tables], np.float32, order="C"
    )
    return weighted


@functools.cache
def _showdowns() -> Floats:
    return _weighted([heads_up().equities, heads_up().ties])


@functools.lru_cache(32)
def _gains(realisation: Realisation, kind: int, in_position: bool) -> Floats:
    depths = range(len(FlopPot((0, 1), kind, 1, 1).depths))
    return _weighted([realisation.gains(kind, in_position, depth) for depth in depths])
