"""A solved preflop game, and what can be asked of it.

An array's last axis is the classes, in the order of `CLASSES`. An EV is a seat's net winnings over
the whole hand, or with payouts its expected prize. Nodes and their EVs are worked out when they are
first asked for, and so is the play after a raise that the game does not list.
"""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.game.payoffs import Floats
from solver.preflop import surprise
from solver.preflop.all_ins import PRIOR, chances_seen, heads_up, three_way
from solver.preflop.game import MOST_IN_A_POT, PreflopGame
from solver.preflop.nodes import Action, Node, start_of
from solver.preflop.outlook import Outlook, outlooks
from solver.preflop.payoffs import Payoffs, Ranges, flop_pots
from solver.preflop.realisation import Realisation, shipped
from solver.preflop.regrets import STEPS
from solver.preflop.sizes import Sizes
from solver.preflop.stored import Stored, in_steps
from solver.preflop.tree import TRACE, Tree

_LEAST_RANGE = 1e-4  # A smaller share of all hands is not a range that play can be judged against.
_PLAYED = 0.05  # An action that a class takes this often is part of its strategy.
_RAREST_LINE = 3e-4  # Less likely lines are left out of a surprise, so that it is quick to find.
# The estimate for a three-way flop takes too much off a hand's equity. This share of what it takes
# is in doubt, since by that much it can leave the worst hands with less than nothing.
_THREE_WAY_EXCESS = 0.6


class Leak(NamedTuple):
    """What a strategy at one node costs, each time that the node is reached."""

    loss: float  # while the others play as solved
    exploited: float  # what the others gain besides, if each changes to its best response

    @property
    def total(self) -> float:
        return max(self.loss + self.exploited, 0.0)


class Price(NamedTuple):
    """One action's row of `Solution.evs` and of `Solution.margins`."""

    evs: Floats
    margins: Floats


class Solution:
    def __init__(self, game: PreflopGame, stored: Stored, realisation: Realisation) -> None:
        self.game, self.start = game, start_of(game)
        self._stored, self._realisation = stored, realisation
        # What each seat's best response wins a hand, over its strategy.
        self.gains = tuple(stored.gains)
        self.gap = max(self.gains)
        # These are all by a node's key, and grow as more is asked.
        self._steps, self._outlooks = dict(stored.steps), dict(stored.trunk)
        self._sizes: dict[str, Sizes] = {}
        self._unlisted: dict[str, Floats] = {}  # each class's chance of the raise that led there
        self._surprises: dict[str, Floats] = {}
        self._last_payoffs: Payoffs | None = None

    @property
    def exploitability(self) -> float:
        """The gap, as a share of the blinds and antes."""
        return self.gap / self.game.chip_value / self.game.blinds_and_antes

    def choices(self, least: float = 1e-4) -> Iterator[Node]:
        """The choices that at least this share of hands reach, each before those that follow it."""
        pending = [(self.start, np.ones((len(self.game.stacks), len(PRIOR))))]
        while pending:
            node, reaches = pending.pop()
            if node.is_over or _present(reaches, node.seat).sum() < least:
                continue
            if node.is_choice:
                yield node
            for child, chances in zip(node.children[::-1], self.strategy(node)[::-1], strict=True):
                pending.append((child, after := reaches.copy()))
                after[node.seat] *= chances

    def strategy(self, node: Node) -> Floats:
        """[action, class]. A class that never gets here takes its best action."""
        if not node.is_choice:
            return np.ones((1, len(PRIOR)))
        if node.key not in self._steps:
            self._chances_of_last(_branch_start(node))
        return self._steps[node.key] / STEPS

    def evs(self, node: Node) -> Floats:
        """[action, class], for every class, whether or not it gets here. The node is a choice."""
        if self.game.payouts:
            return self._outlook(node).evs
        # The estimate for a three-way flop can be under nothing, but a player can always give up.
        dead = node.put_in(node.seat) - node.actions[0].total
        least = [[-dead - action.total] for action in node.actions]
        return np.maximum(self._outlook(node).evs, least)

    def reach(self, node: Node, seat: int | None = None) -> Floats:
        """Each class's chance of playing as the seat has. It is the seat to act by default."""
        reach: Floats = self._reaches(node, trace=0.0)[node.seat if seat is None else seat]
        return reach

    def present(self, node: Node) -> Floats:
        """The chance that a hand gets here with the seat to act holding each class."""
        return _present(self._reaches(node, trace=0.0), node.seat)

    def shares(self, node: Node) -> Floats:
        """The share of the seat's range here that takes each action, by its combos."""
        held = PRIOR * self._reaches(node)[node.seat]
        shares: Floats = self.strategy(node) @ held / held.sum()
        return shares

    def has_grounds(self, node: Node) -> bool:
        """False after an action that another seat never takes. The EVs then rest on no range."""
        sizes = self._reaches(node, trace=0.0) @ PRIOR
        return all(sizes[seat] >= _LEAST_RANGE for seat in node.in_hand if seat != node.seat)

    def margins(self, node: Node) -> Floats:
        """[action, class]: how far an action's loss against the class's best one may be out.

        At an equilibrium the actions that a class plays are level. So whatever one of them seems
        to lose is the solve's own error, and is inside its margin. An action that it does not play
        may be worth more than is shown, by its surprise.
        """
        evs, errors, _ = self._outlook(node)
        is_played = self.strategy(node) >= _PLAYED
        usual = self._margins(node, errors, self._surprises_at(node) * ~is_played)
        margins: Floats = np.maximum(usual, (evs.max(0) - evs) * is_played)
        np.put_along_axis(margins, evs.argmax(0)[None], 0.0, 0)
        return margins

    def price(self, node: Node, action: Action) -> Price:
        """What an action at a choice is worth, listed or not. See `Node.raise_to`."""
        if action in node.actions:
            at = node.actions.index(action)
            return Price(self.evs(node)[at], self.margins(node)[at])
        evs, errors = self._sizes_at(node).price(action.total)
        # The replies were solved to hold every class to its equilibrium EV. What a class still
        # gains shows how far they fell short, and is no ground for calling the listed play wrong.
        gains = evs - self.evs(node).max(0)
        # The surprise is scaled from a listed raise's. It grows with the size, but like the error
        # it shrinks again as the raise nears all-in and fewer flops are seen.
        at = [each.kind for each in node.actions].index("raise")
        by_error = errors / np.maximum(self._outlook(node).errors[at], TRACE)
        scale = np.minimum(action.total / node.actions[at].total, by_error)
        margins = self._margins(node, errors, scale * self._surprises_at(node)[at])
        return Price(evs, np.maximum(margins, gains))

    def multiway_chances(self, node: Node) -> Floats:
        """[action, class]: the chance of going on to a three-way flop, which is only estimated."""
        return self._outlook(node).multiway

    def equities(self, node: Node, seat: int | None = None) -> Floats | None:
        """Each class's share of a showdown with the other seats that have chosen to play.

        If none has, it is against any two cards. It is None against more than two.
        """
        seat = node.seat if seat is None else seat
        ranges = self._reaches(node)[[other for other in node.playing if other != seat]]
        if len(ranges) > 2:
            return None
        if len(ranges) == 2:
            weight, won = three_way(ranges[:1], ranges[1:], measures=2)[0].astype(float)
            shares: Floats = won / weight
        else:
            met = heads_up().meets * (ranges[0] if len(ranges) else 1)
            shares = (met * heads_up().equities).sum(1) / met.sum(1)
        return shares

    def chance_of(self, later: Node, node: Node) -> Floats:
        """For each class to act at `node`, the chance that the others play on to `later`."""
        then, now = (_others_chance(self._reaches(each), node.seat) for each in (later, node))
        return then / now

    def values(self, node: Node | None = None) -> Floats:
        """Each seat's EV over its whole range, from the start or else once a node is reached."""
        if node is None or node.parent is None:
            return np.array(self._stored.values)
        payoffs, strategies, firsts = self._play_from(node)
        return payoffs.expected(Ranges.played(payoffs.tree, strategies, firsts))

    def leak(self, node: Node, strategy: Floats) -> Leak:
        """The cost of playing `strategy`, [action, class], at a choice that the seat reaches."""
        seat, present = node.seat, self.present(node)
        if not present.any():
            return Leak(0.0, 0.0)
        lost = ((self.strategy(node) - strategy) * self.evs(node)).sum(0)
        payoffs, strategies, firsts = self._play_from(_branch_start(node))
        tree, locked = payoffs.tree, [*strategies]
        locked[seat] = strategies[seat].copy()
        locked[seat][tree.index[node.key], : len(node.actions)] = strategy
        before, after = (
            payoffs.gains(Ranges.played(tree, played, firsts), strategies)
            for played in (strategies, locked)
        )
        more = sum(after[other] - before[other] for other in tree.start.in_hand if other != seat)
        met = _present(
            self._reaches(node, trace=0.0)[tree.start.in_hand], tree.start.in_hand.index(seat)
        )
        return Leak(float(lost @ present / present.sum()), max(float(more / met.sum()), 0.0))

    def to_bytes(self) -> bytes:
        return self._stored.to_bytes(self.game, self._realisation)

    @classmethod
    def from_bytes(cls, game: PreflopGame, data: bytes) -> Solution:
        """Raises ValueError if the bytes are damaged, or are of another game or fit of flops."""
        return cls(game, Stored.from_bytes(game, shipped(), data), shipped())

    def _margins(self, node: Node, errors: Floats, surprises: Floats) -> Floats:
        """The margins of actions that meet these errors, against each class's best action.

        The two actions' errors are taken to be independent. An error is a root mean square, so it
        takes in an action's surprise, as far as that exceeds the best one's. To this is added what
        the solution's own play loses here, with that class or on average, which shows how
        unsettled it is.
        """
        outlook, held = self._outlook(node), PRIOR * self._reaches(node)[node.seat]
        best = outlook.of_best()
        losses = ((best.evs - outlook.evs) * self.strategy(node)).sum(0)
        unsettled = np.maximum(losses, losses @ held / held.sum())
        of_best = np.take_along_axis(self._surprises_at(node), outlook.evs.argmax(0)[None], 0)[0]
        hidden = np.maximum(surprises - of_best, 0)
        margins: Floats = np.sqrt(errors**2 + best.errors**2 + hidden**2) + unsettled
        return margins

    def _surprises_at(self, node: Node) -> Floats:
        """[action, class]: the surprise that follows each action, on average over its flops."""
        if node.key not in self._surprises:
            seat, rows = node.seat, []
            for action in node.actions:
                rows.append(total := np.zeros(len(PRIOR)))
                for end, chance, reach in self._ends_after(node.child(action, node.room), seat):
                    for flop in (each for each in flop_pots(end) if seat in each.seats):
                        gains = surprise.shipped().gains(flop, seat == flop.seats[1], reach)
                        # As with the realisation, a three-way flop takes the mean of two.
                        total += chance * gains * flop.pot / (len(end.in_hand) - 1)
                if action.kind == "call":
                    np.maximum(total, self._three_way_doubt(node, action), out=total)
            self._surprises[node.key] = np.array(rows)
        return self._surprises[node.key]

    def _three_way_doubt(self, node: Node, call: Action) -> Floats | float:
        """How much more a call may be worth, if it makes three players for the flop."""
        end, at = node.child(call, node.room), node.actions.index(call)
        while not end.is_over:
            end = end.child(end.actions[0], end.room)
        if len(end.in_hand) < MOST_IN_A_POT or not end.sees_flop:
            return 0.0
        if (equities := self.equities(end, node.seat)) is None:
            return 0.0
        taken_off = np.maximum(equities * end.pot - end.put_in(node.seat) - self.evs(node)[at], 0)
        doubt: Floats = _THREE_WAY_EXCESS * self.multiway_chances(node)[at] * taken_off
        return doubt

    def _ends_after(self, start: Node, seat: int) -> Iterator[tuple[Node, Floats, Floats]]:
        """The likely ends that a seat stays to, each class's chance of each, and its reach.

        It makes nodes of its own, which are freed, so that the game's tree does not grow.
        """
        pending = [(start, np.ones(len(PRIOR)), self._reaches(start))] if self.game.raises else []
        while pending:
            node, chance, reaches = pending.pop()
            if seat not in node.in_hand:
                continue
            if node.is_over:
                yield node, chance, reaches[seat]
                continue
            strategy = self.strategy(node)
            own = reaches[node.seat] * (strategy + TRACE)
            if node.seat != seat:
                strategy = chances_seen(own) / chances_seen(reaches[node.seat])
            for action, later, reach in zip(node.actions, chance * strategy, own, strict=True):
                if later.max() >= _RAREST_LINE:
                    pending.append((node.child(action, node.room), later, after := reaches.copy()))
                    after[node.seat] = reach

    def _reaches(self, node: Node, trace: float = TRACE) -> Floats:
        """Every seat's reach, as [seat, class]."""
        reaches = np.ones((len(self.game.stacks), len(PRIOR)))
        for before, after in itertools.pairwise(node.path()):
            if before.is_choice:
                reaches[before.seat] *= self._chances_of_last(after) + trace
        return reaches

    def _chances_of_last(self, node: Node) -> Floats:
        """Each class's chance of the action that led here. After an unlisted one, this solves."""
        before, action = node.parent, node.line[-1]
        assert before
        if action in before.actions:
            chances: Floats = self.strategy(before)[before.actions.index(action)]
            return chances
        if node.key not in self._unlisted:
            payoffs, ranges, strategies, chances = self._sizes_at(before).replies(action)
            self._outlooks |= outlooks(payoffs, ranges, strategies)
            self._steps |= in_steps(payoffs.tree, strategies)
            self._unlisted[node.key] = chances
        return self._unlisted[node.key]

    def _own(self, node: Node) -> Node:
        """This game's node for the line. A caller's may be of the same table with other prizes."""
        return functools.reduce(Node.after, node.line, self.start)

    def _sizes_at(self, node: Node) -> Sizes:
        if node.key not in self._sizes:
            known = self._reaches(node), self.strategy(node), self._outlook(node)
            self._sizes[node.key] = Sizes(self._own(node), *known, self._realisation)
        return self._sizes[node.key]

    def _outlook(self, node: Node) -> Outlook:
        self.strategy(node)  # After an unlisted raise, this also finds the outlooks.
        if node.key not in self._outlooks:
            trunk = self._stored.trunk
            root = next(each for each in node.path() if each.is_choice and each.key not in trunk)
            payoffs, strategies, firsts = self._play_from(root)
            ranges = Ranges.played(payoffs.tree, strategies, firsts)
            self._outlooks |= outlooks(payoffs, ranges, strategies)
        return Outlook(*self._outlooks[node.key].astype(float))

    def _play_from(self, node: Node) -> tuple[Payoffs, list[Floats], Floats]:
        """The payoffs and strategies of the tree from a node on, and each seat's reach there."""
        payoffs = self._last_payoffs
        if payoffs is None or payoffs.tree.start.key != node.key:
            # A copy of the node has children of its own, which are freed with the payoffs.
            start = dataclasses.replace(self._own(node))
            payoffs = Payoffs(Tree(self.game, start=start), realisation=self._realisation)
            self._last_payoffs = payoffs
        return payoffs, payoffs.tree.by_seat(self.strategy), self._reaches(node)


def _branch_start(node: Node) -> Node:
    """The node after the line's last unlisted raise, or else the start of the hand."""
    while node.parent and node.line[-1] in node.parent.actions:
        node = node.parent
    return node


def _others_chance(reaches: Floats, seat: int) -> Floats:
    chance: Floats = np.delete(chances_seen(reaches), seat, 0).prod(0)
    return chance


def _present(reaches: Floats, seat: int) -> Floats:
    present: Floats = PRIOR * reaches[seat] * _others_chance(reaches, seat)
    return present
