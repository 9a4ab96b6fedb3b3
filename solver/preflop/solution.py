"""A solved preflop game, and what can be asked of it. None of this needs numba.

An array's last axis is the classes, in the order of `CLASSES`. An EV is a seat's net winnings over
the whole hand, or with payouts its expected prize.
"""

from __future__ import annotations

import itertools
import lzma
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.game.payoffs import Floats
from solver.preflop.all_ins import OUTCOMES, PRIOR, heads_up, three_way
from solver.preflop.game import PreflopGame
from solver.preflop.nodes import Node
from solver.preflop.payoffs import Payoffs, Ranges
from solver.preflop.tree import Tree

STEPS = 1000  # A solution's chances are whole numbers of these parts, so storing it loses nothing.
_LEAST_RANGE = 1e-4  # A smaller share of all hands is not a range that play can be judged against.
_FIRST_SHARES = np.array([(places[0] == 0) / places.count(0) for places in OUTCOMES[3]])


class Leak(NamedTuple):
    """What a strategy at one node costs, each time that the node is reached."""

    loss: float  # while the others play as solved
    exploited: float  # what the others gain besides, if each changes to its best response

    @property
    def total(self) -> float:
        return max(self.loss + self.exploited, 0.0)


class Solution:
    def __init__(self, payoffs: Payoffs, strategies: Sequence[Floats]) -> None:
        self._payoffs, self._tree, self._strategies = payoffs, payoffs.tree, list(strategies)
        self.game, self.start = self._tree.game, self._tree.start
        owns = zip(self._tree.seats, strategies, strict=True)
        self._ranges = Ranges([own.reach(strategy) for own, strategy in owns])
        # What each seat's best response wins a hand, over its strategy.
        self.gains = tuple(payoffs.gains(self._ranges, strategies))
        self.gap = max(self.gains)
        self._values, self._errors = [], []
        for own, paid, strategy in zip(self._tree.seats, payoffs.seats, strategies, strict=True):
            self._values.append(own.back_up(paid.values(self._ranges), strategy))
            self._errors.append(own.back_up(paid.errors(self._ranges), strategy))

    @property
    def exploitability(self) -> float:
        """The gap, as a share of the blinds and antes."""
        return self.gap / self.game.chip_value / self.game.blinds_and_antes

    def strategy(self, node: Node) -> Floats:
        """[action, class]. A class that never gets here takes its best action."""
        if not node.is_choice:
            return np.ones((1, len(PRIOR)))
        own: Floats = self._strategies[node.seat][self._tree.index[node.key]]
        return own[: len(node.actions)]

    def evs(self, node: Node) -> Floats:
        """[action, class], for every class, whether or not it gets here. The node is a choice."""
        return self._at(node, self._values)

    def reach(self, node: Node, seat: int | None = None) -> Floats:
        """Each class's chance of playing as the seat has. It is the seat to act by default."""
        seat = node.seat if seat is None else seat
        reach: Floats = self._plain_reaches[seat][self._tree.sequences[node.key][seat]]
        return reach

    def present(self, node: Node) -> Floats:
        """The chance that a hand gets here with the seat to act holding each class."""
        return PRIOR * self.reach(node) * self._others_chance(node, node.seat)

    def shares(self, node: Node) -> Floats:
        """The share of the seat's range here that takes each action, by its combos."""
        held = PRIOR * self._traced_reach(node, node.seat)
        shares: Floats = self.strategy(node) @ held / held.sum()
        return shares

    def has_grounds(self, node: Node) -> bool:
        """False after an action that another seat never takes. The EVs then rest on no range."""
        others = (seat for seat in node.in_hand if seat != node.seat)
        return all(self.reach(node, seat) @ PRIOR >= _LEAST_RANGE for seat in others)

    def margins(self, node: Node) -> Floats:
        """[action, class]: how far an action's loss against the class's best one may be out."""
        evs, errors = self.evs(node), self._at(node, self._errors)
        best, losses = evs.argmax(0)[None], evs.max(0) - evs
        margins: Floats = np.hypot(errors, np.take_along_axis(errors, best, 0))
        margins += (losses * self.strategy(node)).sum(0)
        np.put_along_axis(margins, best, 0.0, 0)
        return margins

    def multiway_chances(self, node: Node) -> Floats:
        """[action, class]: the chance of going on to a three-way flop, which is only estimated."""
        return self._at(node, self._multiway)

    def equities(self, node: Node, seat: int | None = None) -> Floats | None:
        """Each class's share of a showdown with the other seats that have chosen to play.

        If none has, it is against any two cards. It is None against more than two.
        """
        seat = node.seat if seat is None else seat
        ranges = [self._traced_reach(node, other) for other in node.playing if other != seat]
        if len(ranges) > 2:
            return None
        if len(ranges) == 2:
            weights = three_way(ranges[0][None], ranges[1][None])[0]
            shares: Floats = _FIRST_SHARES @ weights / weights.sum(0)
        else:
            met = heads_up().meets * (ranges[0] if ranges else 1)
            shares = (met * heads_up().equities).sum(1) / met.sum(1)
        return shares

    def chance_of(self, later: Node, node: Node) -> Floats:
        """For each class to act at `node`, the chance that the others play on to `later`."""
        return self._others_chance(later, node.seat) / self._others_chance(node, node.seat)

    def values(self, node: Node | None = None) -> Floats:
        """Each seat's EV over its whole range, from the start or else once a node is reached."""
        node, tree = node or self.start, self._tree
        ends = [each for each in node.walk() if each.is_over]
        sequences, chances = tree.sequences_at(ends), np.ones(len(ends))
        held = {s: self._ranges.reaches[s][sequences[s]] * PRIOR for s in node.in_hand}
        sizes = {seat: each.sum(1) for seat, each in held.items()}
        for size in sizes.values():
            chances *= size
        # All seats must weigh the ends alike for their values to add up, so each pair of ranges
        # adds its own card removal.
        for one, other in itertools.combinations(held, 2):
            met = (held[one] * self._ranges.chances[other][sequences[other]]).sum(1)
            chances *= met / (sizes[one] * sizes[other])
        values: Floats = chances @ np.array([self._means[end.key] for end in ends]) / chances.sum()
        return values

    def leak(self, node: Node, strategy: Floats) -> Leak:
        """The cost of playing `strategy`, [action, class], at a choice that the seat reaches."""
        seat, present = node.seat, self.present(node)
        if not present.any():
            return Leak(0.0, 0.0)
        lost = ((self.strategy(node) - strategy) * self.evs(node)).sum(0)
        locked = self._strategies[seat].copy()
        locked[self._tree.index[node.key], : len(node.actions)] = strategy
        ranges = Ranges(self._ranges.reaches)
        ranges.set(seat, self._tree.seats[seat].reach(locked))
        gains = self._payoffs.gains(ranges, self._strategies)
        more = sum(gains[other] - self.gains[other] for other in self.game.seats if other != seat)
        return Leak(float(lost @ present / present.sum()), max(float(more / present.sum()), 0.0))

    def to_bytes(self) -> bytes:
        chances = np.concatenate([each.ravel() for each in self._strategies])
        return lzma.compress(np.rint(chances * STEPS).astype("<u2").tobytes(), preset=3)

    @classmethod
    def from_bytes(cls, game: PreflopGame, data: bytes) -> Solution:
        """Raises ValueError if the bytes are damaged, or are of a game with another tree."""
        try:
            steps = np.frombuffer(lzma.decompress(data), "<u2")
        except lzma.LZMAError as error:
            raise ValueError("the stored solution is damaged") from error
        tree = Tree(game)
        parts = np.split(steps, np.cumsum([np.prod(own.shape) for own in tree.seats])[:-1])
        strategies = [part.reshape(own.shape) for part, own in zip(parts, tree.seats, strict=True)]
        for own, strategy in zip(tree.seats, strategies, strict=True):
            if ((strategy * own.offered).sum(1) != STEPS).any():
                raise ValueError("the stored solution is of another game")
        return cls(Payoffs(tree), [strategy / STEPS for strategy in strategies])

    @cached_property
    def _multiway(self) -> list[Floats]:
        seats = zip(self._tree.seats, self._payoffs.seats, self._strategies, strict=True)
        return [own.back_up(paid.multiway(self._ranges), played) for own, paid, played in seats]

    @cached_property
    def _means(self) -> dict[str, Floats]:
        return self._payoffs.means(self._ranges)

    @cached_property
    def _plain_reaches(self) -> list[Floats]:
        owns = zip(self._tree.seats, self._strategies, strict=True)
        return [own.reach(strategy, trace=0.0) for own, strategy in owns]

    def _traced_reach(self, node: Node, seat: int) -> Floats:
        reach: Floats = self._ranges.reaches[seat][self._tree.sequences[node.key][seat]]
        return reach

    def _others_chance(self, node: Node, seat: int) -> Floats:
        chance: Floats = self._ranges.others_chance(seat, self._tree.sequences_at([node]))[0]
        return chance

    def _at(self, node: Node, counterfactual: Sequence[Floats]) -> Floats:
        by_node = self._tree.seats[node.seat].by_node(counterfactual[node.seat])
        totals: Floats = by_node[self._tree.index[node.key], : len(node.actions)]
        return totals / self._others_chance(node, node.seat)
