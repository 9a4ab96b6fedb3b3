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
from solver.preflop.all_ins import OUTCOMES, PRIOR, THREE_WAY_ERROR, heads_up, reordered, three_way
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
    """Each seat's reach, and the chance of each of its sequences as an opposing class sees it."""

    def __init__(self, reaches: Sequence[Floats]) -> None:
        self.reaches = list(reaches)
        self.chances = [reach @ heads_up().meets.T for reach in reaches]

    def set(self, seat: int, reach: Floats) -> None:
        self.reaches[seat], self.chances[seat] = reach, reach @ heads_up().meets.T

    def others_chance(self, seat: int, sequences: Indices) -> Floats:
        """The chance that all the others play their `sequences`, as [node, the seat's class]."""
        first, *rest = (other for other in range(len(self.chances)) if other != seat)
        chance: Floats = self.chances[first][sequences[first]]
        for other in rest:
            chance *= self.chances[other][sequences[other]]
        return chance

    def of(self, tree: Tree, nodes: Sequence[Node], seats: Sequence[int]) -> Floats:
        """The reach of one seat at each node, as [node, class]."""
        rows = [
            self.reaches[s][tree.sequences[n.key][s]] for n, s in zip(nodes, seats, strict=True)
        ]
        return np.array(rows).reshape(len(nodes), len(CLASSES))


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
        tree, means = self.tree, {}
        for players in OUTCOMES:
            ends = [end for end in tree.ends if len(end.in_hand) == players]
            held = [ranges.of(tree, ends, [e.in_hand[at] for e in ends]) for at in range(players)]
            for end, chances in zip(ends, _outcome_chances(held), strict=True):
                means[end.key] = chances @ self.results[end.key]
        for end in tree.ends:
            for flop in self.flops[end.key]:
                oop, ip = ranges.of(tree, [end, end], flop.seats)
                won = sum(
                    stake * (oop @ _gains(self.realisation, flop.kind, True, depth)) @ (ip * PRIOR)
                    for depth, stake in enumerate(_stakes(end, flop))
                ) / (heads_up().meets @ oop @ (ip * PRIOR))
                means[end.key][list(flop.seats)] += (-won, won)
        return means


def _stakes(end: Node, flop: FlopPot) -> list[float]:
    """The chips by which each of a realisation's tables of gains is multiplied."""
    return [depth * flop.pot / (len(end.in_hand) - 1) for depth in flop.depths]


def _outcome_chances(held: Sequence[Floats]) -> Floats:
    """The chance of each outcome between one, two or three ranges, as [row, outcome]."""
    own = held[0] * PRIOR
    if len(held) == 3:
        weights = np.einsum("roc,rc->ro", three_way(held[1], held[2]), own)
    elif len(held) == 2:
        meets, wins, ties = heads_up()
        tables = {_WIN: wins, _TIE: ties, _LOSS: wins.T}
        weights = np.stack([(own @ (meets * tables[at]) * held[1]).sum(1) for at in range(3)], 1)
    else:
        weights = np.ones((len(own), 1))
    chances: Floats = weights / weights.sum(1, keepdims=True)
    return chances


class _Term(NamedTuple):
    """A part of some leaves' payoffs that depends on one opponent's class."""

    table: Floats  # [opponent's class, own class], weighted by the chance of that meeting
    opponent: int
    rows: Indices  # of the leaves
    sequences: Indices  # the opponent's, at those leaves
    stakes: Floats  # [row, 1]


class SeatPayoffs:
    """One seat's payoffs at its *leaves*: the nodes past which its result cannot change."""

    def __init__(self, payoffs: Payoffs, seat: int) -> None:
        tree, results = payoffs.tree, payoffs.results
        self._tree, self._seat = tree, seat
        # With prizes, a seat that has folded still gains when others knock each other out.
        leaves = tree.ends if tree.game.payouts else [n for n in tree.nodes if _settles(n, seat)]
        self._leaves, self._sequences = leaves, tree.sequences_at(leaves)
        self._to_sequences = RowAdder(self._sequences[seat])
        self._base = np.zeros((len(leaves), len(CLASSES)))  # the payoffs without their terms
        self._errors = np.zeros((len(leaves), 1))
        self._folded: list[int] = []
        self._three_way: list[int] = []
        three_way_results, stakes = [], defaultdict(list)
        for row, leaf in enumerate(leaves):
            players = leaf.in_hand
            if seat not in players:
                self._folded.append(row)
                self._base[row] = -leaf.put_in(seat)
                if len(players) == 3 and tree.game.payouts:
                    self._errors[row] = THREE_WAY_ERROR * np.ptp(results[leaf.key][:, seat])
                continue
            own, others = results[leaf.key][:, seat], [each for each in players if each != seat]
            own = own[_own_first(len(players), players.index(seat))]
            if len(players) == 3:
                self._three_way.append(row)
                three_way_results.append(own)
                self._errors[row] = THREE_WAY_ERROR * np.ptp(own)
            elif len(players) == 2:
                self._base[row] = own[_LOSS]
                stakes["wins", others[0]].append((row, own[_WIN] - own[_LOSS]))
                stakes["ties", others[0]].append((row, own[_TIE] - own[_LOSS]))
            else:
                self._base[row] = own[0]
        self._three_way_results = np.array(three_way_results, np.float32)
        self._terms = [self._term(_weighted(name), s, each) for (name, s), each in stakes.items()]
        self._add_flops(payoffs)

    def _add_flops(self, payoffs: Payoffs) -> None:
        realisation, stakes = payoffs.realisation, defaultdict(list)
        for row, leaf in enumerate(self._leaves):
            players = len(leaf.in_hand)
            for flop in payoffs.flops.get(leaf.key, ()):
                if self._seat not in flop.seats:
                    continue
                side = flop.seats.index(self._seat)
                for depth, stake in enumerate(_stakes(leaf, flop)):
                    stakes[flop.kind, bool(side), depth, flop.seats[1 - side]].append((row, stake))
                doubt = _MULTIWAY_DOUBT if players > 2 else 1
                error = doubt * realisation.errors[flop.kind] * flop.pot
                self._errors[row] = max(self._errors[row, 0], error)
        for (kind, in_position, depth, opponent), each in stakes.items():
            table = _gains(realisation, kind, in_position, depth)
            self._terms.append(self._term(table, opponent, each))

    def _term(self, table: Floats, opponent: int, stakes: list[tuple[int, float]]) -> _Term:
        rows, amounts = map(np.array, zip(*stakes, strict=True))
        sequences = self._sequences[opponent, rows]
        return _Term(table, opponent, rows, sequences, amounts[:, None])

    def refresh(self, ranges: Ranges, means: dict[str, Floats]) -> None:
        for row in self._folded if means else ():
            self._base[row] = means[self._leaves[row].key][self._seat]
        if leaves := [self._leaves[row] for row in self._three_way]:
            others = [[each for each in leaf.in_hand if each != self._seat] for leaf in leaves]
            weights = three_way(
                *(ranges.of(self._tree, leaves, s) for s in zip(*others, strict=True))
            )
            totals = np.einsum("roc,ro->rc", weights, self._three_way_results)
            self._base[self._three_way] = totals / weights.sum(1)

    def values(self, ranges: Ranges) -> Floats:
        """Each sequence's counterfactual value from the leaves that it leads straight to."""
        payoffs = self._base.copy()
        for table, opponent, rows, sequences, stakes in self._terms:
            met = ranges.reaches[opponent][sequences] @ table
            payoffs[rows] += stakes * met / ranges.chances[opponent][sequences]
        return self._by_sequence(ranges, payoffs)

    def errors(self, ranges: Ranges) -> Floats:
        """Like `values`, but of how far each payoff may be out."""
        return self._by_sequence(ranges, self._errors)

    def multiway(self, ranges: Ranges) -> Floats:
        """Like `values`, but of seeing a flop with two others."""
        crowded = [leaf.sees_flop and len(leaf.in_hand) > 2 for leaf in self._leaves]
        return self._by_sequence(ranges, np.array(crowded, float)[:, None])

    def _by_sequence(self, ranges: Ranges, payoffs: Floats) -> Floats:
        weighted = ranges.others_chance(self._seat, self._sequences)
        weighted *= payoffs
        totals = np.zeros((self._tree.seats[self._seat].sequence_count, len(CLASSES)))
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


@functools.cache
def _weighted(name: str) -> Floats:
    table: Floats = {"wins": heads_up().wins, "ties": heads_up().ties}[name]
    return np.ascontiguousarray((table * heads_up().meets).T)


@functools.lru_cache(32)
def _gains(realisation: Realisation, kind: int, in_position: bool, depth: int) -> Floats:
    return np.ascontiguousarray((realisation.gains(kind, in_position, depth) * heads_up().meets).T)
