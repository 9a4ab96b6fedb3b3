"""Raises that a preflop game does not list: how the others reply, and what each class gets.

The replies are solved for the size. The raiser starts with the range of the listed raises nearest
to it. A class that would gain over its equilibrium EV then joins that range, for as long as it
gains, so the others cannot be caught out by a size that only aces would choose.

A price is solved at the rungs of a ladder of sizes, and is a straight line between two rungs. The
listed raises are rungs too, so prices move smoothly and meet the listed ones exactly.
"""

from __future__ import annotations

import bisect
import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.game.payoffs import Floats
from solver.preflop.all_ins import PRIOR
from solver.preflop.game import MOST_IN_A_POT
from solver.preflop.nodes import Action, Node
from solver.preflop.outlook import Outlook, by_sequence
from solver.preflop.payoffs import Payoffs, Ranges
from solver.preflop.realisation import Realisation
from solver.preflop.regrets import AVERAGING_POWER, Regrets
from solver.preflop.tree import Tree

_RUNG = 1.25  # Each rung of the ladder is this many times the one below.
_LEAST_ITERATIONS, _MOST_ITERATIONS = 100, 200
_WORK = 25_000  # iterations times choices
_STRAY = 1e-4  # Every class is in the raiser's range at least this often.
# The range's weights average 1. In an iteration, a class that gains the blinds by an open adds this
# much to its weight, for each doubling from the nearest listed size, and less in a larger pot. A
# faster rate makes the range swing.
_JOINING_RATE = 0.6
_LEAST_DOUBLINGS = 0.5  # A nearer size still needs enough of a rate to hold the replies in place.


class Replies(NamedTuple):
    """The solved tree after a raise."""

    payoffs: Payoffs
    ranges: Ranges
    strategies: list[Floats]
    chances: Floats  # how often each class is taken to make the raise


class Sizes:
    """The unlisted raises at one choice. `reaches` is each seat's there, as [seat, class]."""

    def __init__(
        self, node: Node, reaches: Floats, strategy: Floats, outlook: Outlook, fit: Realisation
    ) -> None:
        self._node, self._strategy, self._outlook, self._fit = node, strategy, outlook, fit
        self._reaches = reaches / reaches.max(1, keepdims=True)
        self._listed = {a.total: at for at, a in enumerate(node.actions) if a.kind == "raise"}
        self._anchor = min(self._listed)
        self._least, self._most = node.raise_limits
        # For speed, a price lets only one more seat enter the pot after the raise.
        self._room = min(len(node.entered | {node.seat}) + 1, MOST_IN_A_POT, node.room)
        self._solved: dict[float, Floats] = {}

    def price(self, total: float) -> tuple[Floats, Floats]:
        """Each class's EV of a raise to `total`, and how far that may be out."""
        ladder = self._ladder
        above = bisect.bisect_left(ladder, total)
        figures = self._at_rung(ladder[above])
        if ladder[above] > total:
            share = (ladder[above] - total) / (ladder[above] - ladder[above - 1])
            figures = figures + share * (self._at_rung(ladder[above - 1]) - figures)
        return figures[0], figures[1]

    def replies(self, action: Action) -> Replies:
        """The play after the raise, in the tree that a hand goes on in."""
        return self._solve(self._node.after(action), self._outlook.evs.max(0))

    @cached_property
    def _ladder(self) -> list[float]:
        ends = {self._least, self._most, *self._listed}
        down, up = (math.log(end / self._anchor, _RUNG) for end in (self._least, self._most))
        powers = range(math.ceil(down + 0.25), math.floor(up - 0.25) + 1)
        between = {round(self._anchor * _RUNG**power, 2) for power in powers if power}
        return sorted(ends | between)

    def _at_rung(self, total: float) -> Floats:
        """The EVs and their errors, as [2, class]."""
        if total in self._listed:
            return np.array([each[self._listed[total]] for each in self._outlook[:2]])
        if total not in self._solved:
            shift = self._nearness(total) * self._shortfall
            start = self._node.child(self._node.raise_to(total), self._room)
            evs, errors = self._figures(self._solve(start, self._outlook.evs.max(0) - shift))
            # The further from the listed size, the less its shortfall says about this one's.
            doubt = np.abs(self._shortfall) * min(_doublings(total, self._anchor), 1)
            errors = np.hypot(errors, doubt * self._nearness(total))
            self._solved[total] = np.array([evs + shift, errors])
        return self._solved[total]

    def _nearness(self, total: float) -> float:
        """1 up to the smallest listed raise, and from there down to 0 at all-in."""
        if total <= self._anchor:
            return 1.0
        return math.log(self._most / total) / math.log(self._most / self._anchor)

    @cached_property
    def _shortfall(self) -> Floats:
        """What the smaller tree misses of the listed raise's EV. It is added to nearby sizes."""
        at = self._listed[self._anchor]
        replies = self._solve(self._node.child(self._node.actions[at], self._room), None)
        shortfall: Floats = self._outlook.evs[at] - self._figures(replies)[0]
        return shortfall

    def _usual_chances(self, total: float) -> Floats:
        """How often each class makes the listed raises, of which the nearer counts for more."""
        small, large = (self._strategy[self._listed[end(self._listed)]] for end in (min, max))
        nearness = self._nearness(total)
        chances: Floats = nearness * small + (1 - nearness) * large + _STRAY
        return chances

    def _solve(self, start: Node, targets: Floats | None) -> Replies:
        """A class that beats its target joins the range. With no targets, the range is fixed."""
        seat, total, firsts = self._node.seat, start.line[-1].total, self._reaches.copy()
        payoffs = Payoffs(Tree(start.game, start=start), realisation=self._fit)
        reach, usual = self._reaches[seat], self._usual_chances(total)
        usual /= (usual * reach) @ PRIOR
        firsts[seat] = usual * reach
        regrets = Regrets(payoffs, firsts)
        others = regrets.ranges.chance_of(payoffs.seats[seat].others_at([start]))[0]
        distance = max(min(_doublings(total, each) for each in self._listed), _LEAST_DOUBLINGS)
        rate = _JOINING_RATE * distance / math.sqrt(self._node.pot * start.game.blinds_and_antes)
        iterations = min(
            max(_WORK // (len(payoffs.tree.index) + 1), _LEAST_ITERATIONS), _MOST_ITERATIONS
        )
        joined, chances = np.zeros((2, len(PRIOR)))
        for iteration in range(1, iterations + 1):
            regrets.iterate()
            if targets is not None:
                gains = regrets.start_values[seat] / others - targets
                joined = np.maximum(joined + rate * gains, 0)
                firsts[seat] = (usual + joined) * reach
            chances += iteration**AVERAGING_POWER * (usual + joined)
        chances /= chances.max()
        firsts[seat] = chances * reach
        strategies = regrets.settled()
        return Replies(
            payoffs, Ranges.played(payoffs.tree, strategies, firsts), strategies, chances
        )

    def _figures(self, replies: Replies) -> Floats:
        (payoffs, ranges, strategies, _), seat = replies, self._node.seat
        payoffs.refresh(ranges)
        others = ranges.chance_of(payoffs.seats[seat].others_at([payoffs.tree.start]))
        figures: Floats = by_sequence(payoffs, ranges, seat, strategies[seat])[:2, 0] / others
        return figures


def _doublings(one: float, other: float) -> float:
    return abs(math.log2(one / other))
